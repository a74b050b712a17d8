from unittest.mock import Mock

import pytest

from tests.console.tab import Tab
from tests.support.table import Table, over_http

SIGN_OUT = """() => {
  sessionStorage.clear();
  dispatchEvent(new Event("reopen"));
}"""


class Window:
    """One profile for all tests, whose tabs open one test's link after another's.

    Loading the console costs more than most tests, and it starts anew with each link. A tab in
    which a test has run a script of its own is closed.
    """

    def __init__(self, context, url):
        self._context, self._url, self._free = context, url, []

    def page_for(self, url):
        if url == self._url and self._free:
            return self._free.pop()
        page = self._context.new_page()
        page.evaluate = Mock(wraps=page.evaluate)
        return page

    def take_back(self, tab):
        page = tab.page
        if page.is_closed() or page.evaluate.called or page.url != f"{self._url}/":
            page.close()
            return
        page.main_frame.evaluate(SIGN_OUT)
        page.unroute_all(behavior="ignoreErrors")
        session = self._context.new_cdp_session(page)
        session.send("Page.resetNavigationHistory")
        session.detach()
        self._free.append(page)


@pytest.fixture(scope="session")
def window(browser, api):
    """What the profile itself keeps is keyed by campaign."""
    with browser.new_context() as context:
        context.set_default_timeout(30_000)
        context.new_page()  # Or the window would close with a test's last tab.
        yield Window(context, api.url)


@pytest.fixture
def visit(window):
    """Open a link in a tab. No tab may raise, break the policy or leave the server."""
    tabs = []

    def open_link(url, token, **options):
        tabs.append(Tab(window.page_for(url), url, token, **options))
        return tabs[-1]

    yield open_link
    for tab in tabs:
        window.take_back(tab)
        tab.stop_listening()
    assert [fault for tab in tabs for fault in tab.faults] == []


@pytest.fixture
def campaign(api, visit):
    """A new campaign on the shared server, whose `open` gives a client's tab."""

    def start(rules="saga", **house_rules):
        table = Table(over_http(api.url), rules, **house_rules)
        table.open = lambda client, **options: visit(api.url, client.token, **options)
        return table

    return start
