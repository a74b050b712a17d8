"""Ships that jump together, on one order and one check."""

import json

import pytest

from tests.support.random_play import everything
from tests.support.table import DAY, assert_refused, ship_path

NAMES = ("Mule", "Ox", "Yak")
TOGETHER = {"with": ["Ox", "Yak"]}


@pytest.fixture
def herd(table):
    for name, rating in zip(NAMES, (1, 2, 0.5), strict=True):
        table.add_ship(name, hyperdrive=rating, astrogation=12, mechanics=40, party=True)
    return table


@pytest.fixture
def d6_herd(d6):
    for name, rating in zip(NAMES, (1, 2, 0.5), strict=True):
        d6.add_ship(name, hyperdrive=rating, astrogation="9D", hull="5D", party=True)
    return d6


def places(table, names=NAMES):
    return {(table.gm.ship(name)["location"] or {}).get("name") for name in names}


def states(table):
    return [table.gm.ship(name)["drives"]["main"] for name in NAMES]


def test_the_worst_drive_sets_the_time_and_all_come_out_together(herd):
    quote = herd.player.quote("Mule", "Tatooine", **TOGETHER)
    assert (quote["with"], quote["dc"], quote["travel_seconds"]) == (["Ox", "Yak"], 26, 26 * DAY)
    assert quote["odds"]["engine_stressed"] == pytest.approx(0.65 * (1 - 0.91 * 0.81 * 0.96))
    jump = herd.player.jump("Mule", "Tatooine", roll=26, **TOGETHER)
    assert jump["with"] == ["Ox", "Yak"]
    assert {herd.player.ship(name)["status"] for name in NAMES} == {"in_hyperspace"}
    assert herd.player.items("/v1/jumps", ship="Yak") == [jump]
    assert herd.advance()["now"] == 26 * DAY
    assert places(herd) == {"Tatooine"}
    assert herd.gm.happenings() == ["jump.departed", "jump.arrived"]


def test_after_a_failure_each_ship_rolls_overstress_on_its_own_drive(herd):
    rolls = {"overstress": [10, 19, 5]}
    herd.gm.jump("Mule", "Tatooine", roll=14, rolls=rolls, **TOGETHER)
    herd.advance()
    assert len(places(herd)) == 1
    assert states(herd) == ["ok", "stressed", "ok"]
    (stressed,) = [it for it in herd.player.events() if it["type"] == "ship.engine_stressed"]
    assert stressed["ship"] == "Ox"
    assert herd.player.quote("Yak", "Tatooine")["squares"] == 6
    assert herd.player.post("/v1/repairs", {"ship": "Ox"})["dc"] == 26


def test_every_d6_blow_is_rolled_again_and_an_overload_is_the_leaders_alone(d6_herd):
    collision = {"mishap_row": 18, "damage": [20, 40, 20], "hull": [20] * 3, "system_hit": [1, 1]}
    d6_herd.gm.jump("Mule", "Corellia", roll=1, rolls=collision, **TOGETHER)
    d6_herd.advance("30d")
    assert [d6_herd.gm.ship(it)["damage"] for it in NAMES] == ["heavy", "destroyed", "heavy"]
    assert len(places(d6_herd)) == 1
    d6_herd.gm.post("/v1/undo")
    d6_herd.gm.post("/v1/undo")
    overload = {"mishap_row": 17, "system_hit": [1, 1, 1]}
    d6_herd.gm.jump("Mule", "Corellia", roll=1, rolls=overload, **TOGETHER)
    d6_herd.advance("30d")
    assert states(d6_herd) == ["overloaded", "ok", "ok"]
    assert {d6_herd.gm.ship(name)["damage"] for name in NAMES} == {"heavy"}


def test_voiding_puts_every_ship_back_unharmed(d6_herd):
    grazed = {"mishap_row": 15, "distance": 3, "piloting": 30, "system_hit": [1, 1, 1]}
    jump = d6_herd.gm.jump("Mule", "Corellia", roll=1, rolls=grazed, **TOGETHER)
    assert d6_herd.gm.ship("Ox")["status"] == "calculating"
    d6_herd.advance(to=jump["arrives_at"] - 1)
    assert d6_herd.gm.ship("Ox")["damage"] == "light"
    d6_herd.gm.delete(f"/v1/jumps/{jump['id']}")
    assert places(d6_herd) == {"Coruscant"}
    ox = d6_herd.gm.ship("Ox")
    assert (ox["damage"], ox["status"]) == ("none", "idle")


def test_a_redirect_takes_the_whole_convoy(d6_herd):
    first = d6_herd.gm.jump("Mule", "Tatooine", roll=99, **TOGETHER)
    d6_herd.advance(to=first["departs_at"] + 3600)
    assert_refused(d6_herd.gm.jump("Ox", "Kuat", 409, redirect=True), "in_convoy", "Mule")
    assert d6_herd.gm.jump("Mule", "Kuat", roll=200, redirect=True)["with"] == ["Ox", "Yak"]
    d6_herd.advance("100d")
    assert places(d6_herd) == {"Kuat"}


@pytest.mark.parametrize(
    ("edit", "names", "status", "code", "named"),
    [
        ({"location": "Naboo"}, ["Ox"], 409, "not_together", ["Ox", "Naboo"]),
        ({"drives": {"main": "stressed"}}, ["Ox"], 409, "drive_unusable", ["Ox", "stressed"]),
        ({"hyperdrive": None}, ["Ox"], 409, "no_drive", ["Ox", "main"]),
        ({"party": False}, ["Ox"], 403, "not_your_ship", ["Ox"]),
        ({}, ["Ox", "ox"], 422, "invalid_field", ["Ox", "twice"]),
        ({}, ["Mule"], 422, "invalid_field", ["Mule leads"]),
        ({}, ["Oxx"], 404, "no_such_ship", ["Did you mean Ox"]),
        ({}, [str(n) for n in range(101)], 422, "invalid_field", ["100"]),
    ],
)
@pytest.mark.parametrize("path", ["/v1/jumps", "/v1/voyages"])
def test_a_member_that_cannot_come_is_named_and_nothing_changes(
    herd, path, edit, names, status, code, named
):
    herd.edit_ship("Ox", **edit)
    before = everything(herd.gm)
    refusal = herd.player.post(path, {"ship": "Mule", "to": "Kuat", "with": names}, status)
    assert_refused(refusal, code, *named)
    assert everything(herd.gm) == before


def test_backup_drives_are_used_only_when_asked_and_only_where_needed(herd):
    herd.edit_ship("Ox", drives={"main": "stressed"}, backup_hyperdrive=3)
    herd.edit_ship("Mule", backup_hyperdrive=12)
    herd.gm.quote("Mule", "Tatooine", 409, **TOGETHER)
    assert herd.gm.quote("Mule", "Tatooine", drive="backup", **TOGETHER)["dc"] == 39


def test_a_convoy_leaves_one_trace_which_any_name_finds_but_a_hidden_one(herd):
    for name in NAMES:
        herd.edit_ship(name, party=False, hidden=name == "Yak")
    herd.add_ship("Falcon", party=True, astrogation=99)
    herd.gm.jump("Mule", "Tatooine", roll=30, **TOGETHER)
    (trace,) = herd.player.items("/v1/traces")
    assert trace["with"] == ["Ox"]
    assert herd.player.items("/v1/traces", ship="Ox") == [trace]
    assert herd.player.items("/v1/traces", ship="Yak") == []
    herd.player.jump("Falcon", follow="Yak", status=404)
    assert herd.player.jump("Falcon", follow="Ox")["following"] == "Ox"
    herd.advance("30d")
    assert "Yak" not in json.dumps([everything(herd.player), herd.player.events()])


def test_a_hidden_leader_is_not_named_to_those_who_see_its_convoy(herd):
    herd.edit_ship("Mule", party=False, hidden=True)
    herd.edit_ship("Ox", party=False)
    herd.add_ship("Falcon", party=True, astrogation=99)
    herd.gm.jump("Mule", "Tatooine", roll=30, **TOGETHER)
    seen = [everything(herd.player), herd.player.jump("Yak", "Kuat", 409)]
    seen.append(herd.player.jump("Falcon", follow="Ox"))
    herd.advance("30d")
    herd.player.get("/v1/recap", 404, ship="Mule")
    assert "Mule" not in json.dumps([seen, everything(herd.player), herd.player.events()])


@pytest.mark.parametrize("posted", [True, False])
def test_a_crew_among_strangers_learns_what_it_feels(herd, posted):
    herd.edit_ship("Mule", party=False)
    ordered = herd.gm.jump("Mule", "Tatooine", roll=4, posted=posted, **TOGETHER)
    (jump,) = herd.player.items("/v1/jumps")
    assert (jump["check"], jump["dc"], jump["modifiers"]) == (None, None, [])
    herd.player.post(f"/v1/jumps/{ordered['id']}/interruption", {}, 403)
    assert herd.advance()["now"] == 26 * DAY
    assert herd.player.happenings()[:2] == ["jump.departed", "jump.dropped_out"]
    assert ("Tatooine" in json.dumps([jump, herd.player.events()])) == posted


def test_a_voyage_waits_for_every_repair_and_brings_all_to_the_end(herd):
    order = {"ship": "Mule", "to": "Tatooine", **TOGETHER}
    plan = herd.player.post("/v1/plans", order)
    assert plan["with"] == ["Ox", "Yak"]
    assert sum(leg["travel_seconds"] for leg in plan["legs"]) == 26 * DAY
    rolls = {"astrogation": 2, "overstress": [100, 1, 1]}
    voyage = herd.gm.post("/v1/voyages", order | {"rolls": rolls}, 201)
    assert voyage["with"] == ["Ox", "Yak"]
    herd.advance("400d")
    assert herd.gm.happenings().count("repair.completed") >= 2
    assert places(herd) == {"Tatooine"}
    assert {herd.gm.ship(name)["standing_order"] for name in NAMES} == {None}


def test_catching_a_member_halts_the_convoy_and_all_its_crews_hear(herd):
    for name in NAMES:
        herd.edit_ship(name, party=False, astrogation=30)
    yaks_crew = herd.crew_of("Yak")
    herd.add_ship("Hound", hyperdrive=0.5, astrogation=99)
    order = {"ship": "Mule", "via": ["Corellia"], "to": "Naboo", **TOGETHER}
    herd.gm.post("/v1/voyages", order, 201)
    herd.gm.post("/v1/pursuits", {"ship": "Hound", "quarry": "Ox"}, 201)
    herd.advance("60d")
    assert places(herd, [*NAMES, "Hound"]) == {"Corellia"}
    assert "pursuit.caught" in yaks_crew.happenings()


def test_the_gm_takes_one_ship_out_and_the_rest_fly_on(herd):
    herd.gm.jump("Mule", "Tatooine", roll=14, rolls={"overstress": [99, 1, 1]}, **TOGETHER)
    herd.advance("1d")
    assert herd.edit_ship("Ox", location="Hoth")["status"] == "idle"
    herd.gm.delete(ship_path("Yak"))
    herd.advance("30d")
    assert places(herd, ["Ox"]) == {"Hoth"}
    assert herd.gm.ship("Ox")["drives"]["main"] == "ok"
    assert herd.gm.items("/v1/jumps")[0]["with"] == []


def test_a_leader_that_is_hidden_on_the_way_is_not_seen_to_arrive(herd):
    for name in NAMES:
        herd.edit_ship(name, party=False)
    herd.add_ship("Falcon", "Tatooine", party=True)
    herd.gm.jump("Mule", "Tatooine", roll=30, **TOGETHER)
    herd.edit_ship("Mule", hidden=True)
    herd.advance("30d")
    arrival = herd.player.events()[-2]
    assert (arrival["ship"], arrival["data"]["with"]) == ("Ox", ["Yak"])
    assert "Mule" not in json.dumps(arrival)
