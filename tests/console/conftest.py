import pytest

from tests.console.seat import Seat
from tests.support.table import Table, over_http


@pytest.fixture(scope="session")
def window(browser):
    """One profile for all, since a new one costs a second. What it keeps is keyed by campaign."""
    with browser.new_context() as context:
        context.set_default_timeout(30_000)
        context.new_page()  # Or the window would close with each test's last tab.
        yield context


@pytest.fixture
def sit(window):
    """Open a link in a new tab. No tab may raise, break the policy or leave the server."""
    seats = []

    def open_link(url, token, **options):
        seats.append(Seat(window, url, token, **options))
        return seats[-1]

    yield open_link
    for seat in seats:
        seat.page.close()
    assert [fault for seat in seats for fault in seat.faults] == []


@pytest.fixture
def campaign(api, sit):
    """A new campaign on the shared server, whose `open` gives a client's tab."""

    def start(rules="saga", **house_rules):
        table = Table(over_http(api.url), rules, **house_rules)
        table.open = lambda client, **options: sit(api.url, client.token, **options)
        return table

    return start
