"""What a catch, a void, an undo or a later order leaves behind."""

import pytest
from msgspec.structs import replace

from astrogate import limits
from astrogate.campaign.core.undo import latest_step
from tests.support.table import DAY


def voyage(table, **fields):
    table.add_ship(sure=True, party=True)
    started = table.gm.post("/v1/voyages", {"ship": "Falcon", "to": "Corellia", **fields})
    return lambda: table.gm.get(f"/v1/voyages/{started['id']}")


def test_a_voyage_that_is_caught_at_its_end_is_complete(table):
    shown = voyage(table)
    table.add_ship("Hunter", "Corellia")
    table.gm.post("/v1/beacons", {"ship": "Hunter", "quarry": "Falcon"})
    table.gm.post("/v1/pursuits", {"ship": "Hunter", "quarry": "Falcon"})
    table.advance("30d")
    assert "pursuit.caught" in table.gm.happenings()
    assert (shown()["status"], shown()["resume"]) == ("completed", None)


@pytest.mark.parametrize("via", [[], ["Kuat"]])
def test_a_voyage_whose_ship_is_moved_to_its_end_is_complete(table, via):
    shown = voyage(table, via=via)
    table.edit_ship("Falcon", location="Corellia")
    assert (shown()["status"], shown()["resume"]) == ("completed", None)


def test_a_round_trip_is_not_complete_when_its_ship_is_put_back(table):
    shown = voyage(table, to="Coruscant", via=["Kuat"])
    table.edit_ship("Falcon", location="Coruscant")
    assert shown()["resume"]["via"] == ["Kuat"]


def test_a_halted_voyage_is_not_resumed_from_its_own_end(table):
    shown = voyage(table)
    table.edit_ship("Falcon", location="Kuat")
    assert shown()["resume"]
    table.edit_ship("Falcon", location="Corellia")
    assert not shown()["resume"]
    table.gm.post("/v1/commands", {"text": "resume Falcon"}, 409)


@pytest.mark.parametrize("flown", ["2d", "5d", "9d"])
def test_a_void_gives_back_the_supplies_and_their_warnings(table, flown):
    for name in ("Falcon", "Escort"):
        table.add_ship(name, party=True, consumables="10d", supplies_seconds="6d")
    jump = table.gm.jump("Falcon", "Tatooine", roll=40, **{"with": ["Escort"]})
    table.advance(flown)
    table.edit_ship("Falcon", astrogation=3)
    assert ("supplies" in table.player.get("/v1/recap")["markdown"]) == (flown != "2d")
    table.gm.delete(f"/v1/jumps/{jump['id']}")
    assert [it["supplies_seconds"] for it in table.gm.items("/v1/ships")] == [6 * DAY] * 2
    assert "supplies" not in table.player.get("/v1/recap")["markdown"]
    table.gm.jump("Falcon", "Tatooine", roll=40)
    assert table.advance()["events"][0]["type"] == "ship.supplies_low"


@pytest.fixture
def interdict(table):
    table.add_ship("Grappler", hidden=True)
    table.add_ship("Envoy", party=True)
    table.add_ship("Trader")
    return lambda **whom: table.gm.post("/v1/interdictions", {"ship": "Grappler", **whom})


@pytest.mark.parametrize("first", [{}, {"spares": ["Trader"]}, {"targets": ["Envoy", "Trader"]}])
def test_a_ship_that_a_second_order_spares_is_free(table, interdict, first):
    interdict(**first)
    interdict(spares=["Envoy"])
    table.player.quote("Envoy", "Hoth")
    table.gm.quote("Trader", "Hoth", 409)
    assert table.player.happenings() == ["gravity_well.lifted"]
    table.gm.post("/v1/undo")
    table.player.quote("Envoy", "Hoth", 409)


def test_the_gm_is_told_of_another_field_that_takes_a_spared_ship(table, interdict):
    table.add_ship("Second")
    table.gm.post("/v1/interdictions", {"ship": "Second"})
    assert "Also, Second has a field up" in interdict(spares=["Envoy"])["summary"]


def test_a_crew_is_told_when_the_last_well_that_holds_it_is_lowered(table, interdict):
    first, second = interdict(), interdict(targets=["Envoy"])
    table.gm.delete(f"/v1/interdictions/{first['id']}")
    assert not table.player.happenings()
    table.gm.delete(f"/v1/interdictions/{second['id']}")
    [told] = table.player.events()
    assert told["summary"] == "The gravity well at Coruscant is gone."
    assert "Grappler" not in str(told)


def test_a_crew_that_leaves_with_the_interdictor_hears_of_no_well(table, interdict):
    interdict()
    table.gm.jump("Grappler", "Hoth", **{"with": ["Envoy"]})
    assert "gravity_well.lifted" not in table.gm.happenings()


def test_a_deadline_at_a_square_is_met_anywhere_in_it(table):
    table.add_ship(party=True)
    due = {"note": "Meet", "ship": "Falcon", "in": "20d"}
    for square in ("R-16", "R-17"):
        table.player.post("/v1/agenda", due | {"place": square})
    [deadline] = table.player.quote("Falcon", "Tatooine")["deadlines"]
    assert deadline["spare_seconds"] == 7 * DAY
    table.gm.jump("Falcon", "Tatooine", roll=40)
    events = table.advance("20d")["events"]
    assert [it["data"]["met"] for it in events if it["type"] == "agenda.due"] == [True, False]


def test_a_repeat_follows_the_calendar_and_the_week(table):
    for first, every in (
        ({"in": "1 year"}, "1 year"),
        ({"at": 9 * DAY}, "1 week"),
        ({"in": 99}, "7d"),
    ):
        table.gm.post("/v1/agenda", {"note": "Rent", "every": every, **first})
    table.gm.patch(
        "/v1/campaign", {"house_rules": {"calendar": "Day 1, 2 ABY", "days_per_week": 5}}
    )
    times = [(it["at"] // DAY, it["every"] // DAY) for it in table.gm.items("/v1/agenda")]
    assert times == [(0, 7), (9, 5), (368, 368)]


def test_every_token_of_a_ship_sees_its_scheduled_trips(table):
    table.add_ship(party=True)
    table.add_ship("Shadow", hidden=True)
    table.add_ship("Ghost")
    own, other = table.crew_of("Falcon", "Shadow"), table.crew_of("Ghost")
    own.post(
        "/v1/agenda", {"in": "1d", "jump": {"ship": "Falcon", "to": "Hoth", "with": ["Shadow"]}}
    )
    table.player.post("/v1/agenda", {"in": "9d", "jump": {"ship": "Falcon", "to": "Kuat"}})
    assert [it["editable"] for it in own.items("/v1/agenda")] == [True, False]
    assert [it["editable"] for it in table.player.items("/v1/agenda")] == [False, True]
    assert not other.items("/v1/agenda")
    table.edit_ship("Shadow", location="Naboo")
    table.advance("1d")
    assert "agenda.failed" in table.player.happenings()
    assert "Shadow is at Naboo" in str(own.events())
    assert "Shadow" not in str([table.player.events(), table.player.items("/v1/agenda")])


def void(table, jump):
    table.gm.delete(f"/v1/jumps/{jump['id']}")


def interrupt(table, jump):
    table.gm.post(f"/v1/jumps/{jump['id']}/interruption", {"rolls": {"overstress": 1}})


def move_another(table, jump):
    table.edit_ship("Ghost", location="Naboo")


@pytest.mark.parametrize("act", [void, interrupt, move_another])
def test_undoing_a_step_of_format_1_takes_back_its_events_and_no_others(table, act):
    table.add_ship()
    table.add_ship("Ghost")
    jump = table.gm.jump("Falcon", "Hoth", roll=40)
    table.advance("1d")
    table.edit_ship("Ghost", location="Kuat")
    earlier = len(table.gm.events())
    act(table, jump)
    engine = table.send.engine
    as_format_1 = lambda turn: turn.put(replace(latest_step(turn), events=None))  # noqa: E731
    engine.act(engine.store.snapshot(table.id), as_format_1)
    table.gm.post("/v1/undo")
    *events, _ = (it.get("undone", False) for it in table.gm.events())
    assert events[earlier:] and all(events[earlier:]) and not any(events[:earlier])


def test_deleting_a_nested_carrier_overfills_no_hangar(table, monkeypatch):
    monkeypatch.setattr(limits, "HANGAR", 3)
    table.add_ship("Base")
    for ship, carrier in (("Tug", "Base"), ("Skiff", "Base"), *((it, "Tug") for it in "ABC")):
        table.add_ship(ship)
        table.gm.post("/v1/dockings", {"ship": ship, "carrier": carrier})
    assert table.gm.delete("/v1/ships/Tug", 409)["code"] == "limit_reached"
    table.gm.delete("/v1/ships/C")
    table.gm.delete("/v1/ships/Tug")
    assert [it["name"] for it in table.gm.items("/v1/ships") if it["status"] == "aboard"] == [
        "A",
        "B",
        "Skiff",
    ]


@pytest.mark.parametrize(
    ("place", "is_met"),
    [("the Outer Rim", True), ("Arkanis sector", True), ("Mid Rim", False), ("Hutt Space", False)],
)
def test_a_deadline_at_a_sector_or_a_region_is_met_anywhere_in_it(table, place, is_met):
    table.add_ship(party=True)
    deadline = {"at": "Day 30", "note": "Spice", "ship": "Falcon", "place": place}
    table.gm.post("/v1/agenda", deadline)
    assert bool(table.gm.quote("Falcon", "Tatooine")["deadlines"]) == is_met
    table.edit_ship("Falcon", location="Tatooine")
    table.advance("30d")
    [due] = [each for each in table.gm.events() if each["type"] == "agenda.due"]
    assert due["data"]["met"] == is_met


@pytest.mark.parametrize("fate", [{"damage": "destroyed"}, {"location": "Hoth"}, None])
def test_a_convoy_resumes_without_the_ship_that_it_lost(d6, fate):
    for name in ("Falcon", "Ox", "Yak"):
        d6.add_ship(name, party=True, sure=True)
    trip = {"ship": "Falcon", "with": ["Ox", "Yak"], "to": "Naboo", "via": ["Corellia"]}
    path = f"/v1/voyages/{d6.player.post('/v1/voyages', trip)['id']}"
    d6.advance()
    for name in ("Falcon", "Ox", "Yak"):
        d6.edit_ship(name, location="Kuat")
    assert d6.player.get(path)["resume"]["with"] == ["Ox", "Yak"]
    d6.edit_ship("Ox", **fate) if fate else d6.gm.delete("/v1/ships/Ox")
    assert d6.player.post("/v1/voyages", d6.player.get(path)["resume"])["with"] == ["Yak"]
    d6.edit_ship("Falcon", damage="destroyed")
    assert d6.player.get(path)["resume"] is None
