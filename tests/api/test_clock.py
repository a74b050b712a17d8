import time
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import ANY

import pytest

from tests.support.stack import eventually
from tests.support.table import DAY, HOUR


@pytest.mark.parametrize(
    ("duration", "seconds"),
    [
        (90, 90),
        ("90", 90),
        ("3d 4h", 3 * DAY + 4 * HOUR),
        ("30 min", 1800),
        ("1 week", 5 * DAY),
        ("P3D", 3 * DAY),
        ("P1WT30M", 5 * DAY + 1800),
        (" 2 Days, 1 hour and 0.5s ", 2 * DAY + HOUR + 1),
    ],
)
def test_a_duration_is_seconds_or_text(new_table, duration, seconds):
    assert new_table(days_per_week=5).advance(duration)["now"] == seconds


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"by": 1, "to": 5},
        {"by": -1},
        {"by": "3 parsecs"},
        {"by": "3 moons"},
        {"by": 1.5},
        {"by": "40000d"},
        {"to": "40000d"},
        {"next": False},
    ],
)
def test_a_wrong_advance_changes_nothing(table, body):
    assert table.gm.post("/v1/clock/advance", body, 422)["errors"]
    assert table.gm.get("/v1/clock")["now"] == 0


def test_a_past_time_or_nothing_to_come_changes_nothing(table):
    table.advance(100)
    unmoved = {"now": 100, "date": "Day 0, 00:01:40", "events": [], "next": None}
    assert table.advance(to=40) == table.advance() == unmoved
    assert len(table.gm.events()) == 1


def test_ties_go_in_the_order_of_ordering(table):
    names = ["C", "A", "B"]
    for name in names:
        table.add_ship(name)
        table.gm.jump(name, "Tatooine", roll=20)
    assert [event["ship"] for event in table.advance()["events"]] == names


@pytest.mark.real_stack
def test_a_running_clock_brings_a_ship_in_by_itself_and_never_early(table):
    table.add_ship(hyperdrive=0.25)
    table.gm.patch("/v1/clock", {"rate": DAY})
    jump = table.gm.jump("Falcon", "Far", squares=1, roll=20)
    # The trip takes a quarter of a second, so the feed may already go past the departure.
    (cursor,) = [each["id"] for each in table.gm.events() if each["type"] == "jump.departed"]
    (event,) = table.gm.get("/v1/events", after=cursor, wait=20)["items"]
    assert (event["type"], event["at"]) == ("jump.arrived", jump["arrives_at"])
    assert event["timestamp"] >= jump["eta"]
    paused = table.gm.patch("/v1/clock", {"rate": 0})["now"]
    time.sleep(0.02)
    assert table.player.get("/v1/clock") == {"now": paused, "date": ANY, "rate": 0}


@pytest.fixture
def traffic(table):
    for name, squares in (("Early", 1), ("Falcon", 2), ("Same", 2), ("Late", 3)):
        table.add_ship(name, party=name == "Falcon", hyperdrive=0.1)
        table.gm.jump(name, name, squares=squares, roll=20)
    return table


def test_an_advance_can_stop_where_something_befalls_the_party(traffic):
    stopped = traffic.advance("30d", stop_for_party=True)
    assert [event["ship"] for event in stopped["events"]] == ["Early", "Falcon", "Same"]
    assert stopped["now"] == traffic.gm.get("/v1/clock")["now"] == DAY // 5
    assert traffic.advance("30d", stop_for_party=True)["now"] == DAY // 5 + 30 * DAY


@pytest.mark.real_stack
def test_a_running_clock_can_pause_where_something_befalls_the_party(traffic):
    traffic.gm.patch("/v1/campaign", {"house_rules": {"pause_for_party": True}})
    traffic.gm.patch("/v1/clock", {"rate": DAY})
    eventually(lambda: traffic.player.get("/v1/clock")["rate"] == 0)
    assert traffic.player.get("/v1/clock")["now"] == DAY // 5
    assert traffic.gm.ship("Late")["status"] == "in_hyperspace"


@pytest.mark.real_stack
def test_a_long_poll_wakes_only_for_what_its_token_may_see(table):
    table.add_ship("Smuggler")
    table.add_ship("Trader")
    with ThreadPoolExecutor() as pool:
        polling = pool.submit(table.player.get, "/v1/events", wait=20)
        table.gm.jump("Smuggler", "Naboo", posted=False)
        time.sleep(0.1)
        assert not polling.done()
        table.gm.jump("Trader", "Naboo")
        page = polling.result(10)
    assert [event["ship"] for event in page["items"]] == ["Trader"]
    quiet = table.player.get("/v1/events", after=page["next"], wait=0.05)
    assert quiet == {"items": [], "next": page["next"]}


def test_the_feed_reads_the_same_in_pages_or_from_its_tail(traffic):
    traffic.advance("1d")
    for client in (traffic.gm, traffic.player):
        whole = client.events()
        assert client.items("/v1/events", limit=2) == whole
        assert client.get("/v1/events", last=3)["items"] == whole[-3:]
    traffic.gm.get("/v1/events", 422, after="0123456789abcdef")
