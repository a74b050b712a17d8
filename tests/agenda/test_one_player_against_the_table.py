"""Nothing that a player can order, within the limits, takes the GM's room or holds the table up."""

import pytest

from astrogate import limits
from astrogate.campaign.activities import plans
from astrogate.campaign.agenda import plan_cache
from astrogate.campaign.records.jump import Jump
from tests.commands.chat import command
from tests.support.in_memory import InMemory
from tests.support.table import HOUR, Table

QUOTA = 2 * limits.MIB
HOURLY = {"in": "1h", "every": "1h"}
LONG_NAMES = ["星" * 77 + f"{number:03}" for number in range(200)]


def used(table):
    return table.gm.get("/v1/campaign")["bytes"] / QUOTA


@pytest.fixture
def large_order():
    """A table, and a voyage of about 50 KB that is within every limit."""
    table = Table(InMemory(quota_bytes=QUOTA))
    table.add_ship(party=True, astrogation=40)
    worlds = "".join(f"{name},A-1\n" for name in LONG_NAMES)
    table.gm.put("/v1/galaxy", data=f"name,grid\n{worlds}".encode(), merge="true")

    def schedule(to, **times):
        voyage = {"ship": "Falcon", "to": to, "avoid": LONG_NAMES}
        body = str(times | {"voyage": voyage}).replace("'", '"').encode()
        assert len(body) > 45_000
        return table.player.post("/v1/agenda", None, 201, data=body)

    return table, schedule


def test_a_large_order_that_keeps_failing_leaves_small_events(large_order):
    table, schedule = large_order
    for _ in range(10):
        schedule("Coruscant", **HOURLY)
    reply = table.gm.request("POST", "/v1/clock/advance", {"by": "1d"})
    assert len(reply.json["events"]) == 240 and len(reply.content) < 240 * 1500
    assert reply.json["events"][0]["data"]["voyage"] == {"ship": "Falcon", "to": "Coruscant"}

    table.advance("30d")
    assert 0.5 < used(table) < 0.92 and not table.player.items("/v1/agenda")
    table.gm.post("/v1/undo")
    assert used(table) < 1
    table.add_ship("The GM plays on")


def test_undo_keeps_one_copy_of_a_large_record_however_often_it_changes(large_order, monkeypatch):
    monkeypatch.setattr("astrogate.campaign.core.settling.BATCH", 1)
    table, schedule = large_order
    schedule("Coruscant", **HOURLY)
    agendas = []
    for _ in range(2):
        agendas.append(table.gm.items("/v1/agenda"))
        before = used(table)
        table.advance("1d")
        assert (used(table) - before) * QUOTA < 100_000
    for _ in range(2):
        table.gm.post("/v1/undo")
        assert table.gm.items("/v1/agenda") == agendas.pop()


def test_large_orders_that_are_given_stop_at_the_players_share(large_order):
    table, schedule = large_order
    table.edit_ship("Falcon", hyperdrive=0.1)
    schedule("Corellia", **{"in": "1d", "every": "2d"})
    schedule("Coruscant", **{"in": "2d", "every": "2d"})
    table.advance("400d")
    assert not table.player.items("/v1/agenda", entries_only="true")
    assert 0.85 < used(table) < 0.97
    table.add_ship("The GM plays on")


@pytest.mark.parametrize("by_gm", [False, True])
def test_only_the_gms_standing_orders_go_on_into_the_gms_share(by_gm):
    table = Table(InMemory(quota_bytes=QUOTA))
    for name, hyperdrive in ("Falcon", 100), ("Hound", 100), ("Hare", 1):
        table.add_ship(name, party=True, astrogation=99, mechanics=99, hyperdrive=hyperdrive)
    table.player.post("/v1/agenda", {"note": "星" * 500, **HOURLY})
    client = table.gm if by_gm else table.player
    table.gm.post("/v1/voyages", {"ship": "Hare", "to": "Hoth", "via": ["Naboo"]})
    client.post("/v1/voyages", {"ship": "Falcon", "to": "Kuat", "via": ["Bespin"]})
    client.post("/v1/pursuits", {"ship": "Hound", "quarry": "Hare"})
    table.advance("400d")
    table.advance("20 years")
    ended = [each for kind in ("voyages", "pursuits") for each in table.gm.items(f"/v1/{kind}")]
    assert 0.9 < used(table) < 1
    assert [each["reason"] for each in ended] == [None, *[None if by_gm else "kept_for_gm"] * 2]


def test_a_page_of_large_events_ends_early_and_says_where_to_go_on(table, monkeypatch):
    monkeypatch.setattr(limits, "PAGE_OF_EVENTS_BYTES", 20_000)
    table.player.post("/v1/agenda", {"note": "星" * 500, **HOURLY})
    first = table.advance(200 * HOUR)
    assert 1 < len(first["events"]) < 20
    assert len(table.player.get("/v1/events", limit=1000)["items"]) < 20
    rest = table.gm.items("/v1/events", after=first["next"], limit=1000)
    assert [each["at"] for each in first["events"] + rest][:-1] == [
        hour * HOUR for hour in range(1, 201)
    ]


def test_a_voyage_that_cannot_be_planned_is_searched_for_once(table, monkeypatch):
    searches = []

    def counted(*arguments, **options):
        searches.append(arguments)
        return plans.work_out(*arguments, **options)

    monkeypatch.setattr(limits, "LEGS", 2)
    monkeypatch.setattr(plan_cache, "work_out", counted)
    monkeypatch.setattr(plan_cache, "_plans", type(plan_cache._plans)())
    table.add_ship(party=True)
    voyage = {"ship": "Falcon", "to": "Hoth", "via": ["Naboo", "Kuat"]}
    table.player.post("/v1/agenda", {"voyage": voyage, **HOURLY})
    events = table.advance("2d")["events"]
    assert len(events) == 48 and len({each["data"]["reason"] for each in events}) == 1
    assert "at most 2" in events[-1]["data"]["reason"]
    assert len(searches) == 1


@pytest.mark.parametrize("in_chat", [False, True])
def test_the_gm_can_take_an_entry_off_in_the_middle_of_an_advance(table, in_chat):
    entry = table.player.post("/v1/agenda", {"note": "Spam", **HOURLY})
    path = f"/v1/agenda/{entry['id']}"
    table.send.has_worker = False
    table.gm.post("/v1/clock/advance", {"by": "1000d"}, 202, wait=0)
    assert table.player.delete(path, 503)["code"] == "catching_up"
    command(table.gm, "forget Spam") if in_chat else table.gm.delete(path)
    assert table.gm.get("/v1/clock")["now"] == 24_000 * HOUR
    assert table.gm.happenings().count("agenda.due") < 2000


@pytest.mark.parametrize(
    ("path", "query"), [("overview", {}), ("agenda", {}), ("jumps", {"active": "true"})]
)
def test_a_jump_is_looked_at_as_often_however_many_ships_it_carries(
    new_table, monkeypatch, path, query
):
    def looks(fighters):
        table = new_table()
        for name in ["Carrier", *map(str, range(fighters))]:
            table.add_ship(name, party=True)
            if name != "Carrier":
                table.gm.post("/v1/dockings", {"ship": name, "carrier": "Carrier"})
        table.gm.jump("Carrier", "Hoth")
        riders, seen, feeds = table.crew_of(*map(str, range(fighters))), [], Jump.feeds
        with monkeypatch.context() as patched:
            patched.setattr(Jump, "feeds", lambda jump: seen.append(1) or feeds(jump))
            for client in (table.player, riders):
                client.get(f"/v1/{path}", **query)
        return len(seen)

    assert 0 < looks(3) == looks(30)
