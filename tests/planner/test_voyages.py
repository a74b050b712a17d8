"""Voyages, flown leg by leg."""

import json

import pytest

from tests.support.table import DAY

TRIP = {"ship": "Falcon", "to": "Tatooine", "min_chance": 1}
SAGA = {"party": True, "hyperdrive": 2, "astrogation": 8, "mechanics": 30}
D6 = {"party": True, "astrogation": "10D", "repair": "10D", "piloting": "10D"}
BOTH = [("saga", SAGA), ("d6", D6)]


def set_out(client, status=201, **fields):
    return client.post("/v1/voyages", TRIP | fields, status)


def latest(client, voyage):
    return client.get(f"/v1/voyages/{voyage['id']}")


def flown(client, voyage):
    return [client.get(f"/v1/jumps/{leg}") for leg in latest(client, voyage)["legs"]]


def ending(client, voyage):
    voyage = latest(client, voyage)
    return voyage["status"], voyage["reason"]


@pytest.mark.parametrize(("rules", "sheet"), BOTH)
def test_a_voyage_flies_its_plan_leg_by_leg(new_table, rules, sheet):
    table = new_table(rules)
    table.add_ship(**sheet)
    plan = table.player.post("/v1/plans", TRIP | {"via": ["Naboo"]})
    voyage = table.player.post("/v1/voyages", plan["voyage"], 201)
    assert [leg["to"] for leg in voyage["ahead"]] == [leg["to"] for leg in plan["legs"][1:]]
    assert table.player.ship("Falcon")["standing_order"] == {"kind": "voyage", "id": voyage["id"]}
    assert table.player.items("/v1/voyages", active="true") == [voyage]
    table.player.jump("Falcon", "Naboo", 409)
    table.advance(400 * DAY)
    for jump, leg in zip(flown(table.player, voyage), plan["legs"], strict=True):
        assert jump["to"]["name"].startswith(leg["to"]["name"]) and jump["dc"] == leg["dc"]
    [event] = [each for each in table.player.events() if each["type"].startswith("voyage.")]
    assert (event["type"], event["at"]) == ("voyage.completed", plan["total_seconds"])
    assert event["data"] == latest(table.player, voyage)
    assert table.player.ship("Falcon")["standing_order"] is None


def test_after_a_failure_it_repairs_and_plans_again_without_the_first_legs_circumstances(table):
    table.add_ship(**SAGA)
    voyage = set_out(table.gm, in_combat=True, rolls={"astrogation": 1, "overstress": 1})
    table.advance(400 * DAY)
    first, *rest = flown(table.gm, voyage)
    assert first["outcome"]["result"] == "fell_short"
    assert not any(jump["modifiers"] for jump in rest)
    assert sum(jump["squares"] for jump in rest) == 13
    assert "repair.completed" in table.gm.happenings()
    assert ending(table.gm, voyage) == ("completed", None)


def test_it_keeps_a_distance_that_the_map_lacks_through_a_failure(table):
    table.add_ship(**SAGA)
    rolls = {"astrogation": 3, "overstress": 100}
    voyage = set_out(table.gm, to="Far Point", squares=10, rolls=rolls)
    table.advance(400 * DAY)
    assert sum(jump["outcome"]["squares_covered"] for jump in flown(table.gm, voyage)) == 10
    assert table.gm.ship("Falcon")["location"]["name"] == "Far Point"


@pytest.mark.parametrize(
    ("rolls", "happens", "ends"),
    [
        ({"mishap_row": 3}, "repair.completed", ("completed", None)),
        ({"mishap_row": 12, "truncated": 7}, "survey.completed", ("completed", None)),
        ({"mishap_row": 17}, "voyage.halted", ("halted", "cannot_repair")),
        ({"mishap_row": 20, "damage": 99}, "voyage.halted", ("halted", "destroyed")),
    ],
)
def test_a_d6_crew_mends_what_it_can_and_otherwise_halts(d6, rolls, happens, ends):
    d6.add_ship(**D6)
    voyage = set_out(d6.gm, rolls={"astrogation": 1, **rolls})
    d6.advance(400 * DAY)
    assert happens in d6.player.happenings()
    assert ending(d6.player, voyage) == ends


@pytest.mark.parametrize(("rules", "sheet"), BOTH)
def test_a_voyage_halts_where_it_is_caught(new_table, rules, sheet):
    table = new_table(rules)
    table.add_ship(**sheet)
    table.add_ship("Slave I", **sheet | {"party": False, "hyperdrive": 0.1})
    voyage = set_out(table.player)
    [leg] = flown(table.gm, voyage)
    table.advance(to=leg["departs_at"])
    table.gm.post(
        "/v1/pursuits", {"ship": "Slave I", "quarry": "Falcon", "rolls": {"astrogation": 99}}
    )
    table.advance(400 * DAY)
    assert ending(table.player, voyage) == ("halted", "caught")
    assert table.player.ship("Falcon")["location"] == leg["to"]


@pytest.mark.parametrize(
    ("refit", "reason"),
    [
        ({"hyperdrive": "None"}, "no_drive"),
        ({"hyperdrive": 50}, "no_route"),
        ({"astrogation": -18}, "max_legs"),
    ],
)
def test_a_voyage_that_cannot_go_on_halts_and_says_why(table, refit, reason):
    table.add_ship(**SAGA)
    voyage = set_out(table.gm)
    table.edit_ship("Falcon", **refit)
    table.advance(4000 * DAY)
    assert ending(table.player, voyage) == ("halted", reason)


def test_a_ship_caught_while_it_calculates_does_not_leave(d6):
    d6.add_ship(**D6)
    d6.add_ship("Slave I")
    voyage = set_out(d6.player)
    d6.gm.post("/v1/pursuits", {"ship": "Slave I", "quarry": "Falcon"})
    d6.advance(100 * DAY)
    assert ending(d6.player, voyage) == ("halted", "caught")
    assert d6.player.ship("Falcon")["location"]["name"] == "Coruscant"


def test_a_voyage_that_is_called_off_finishes_its_leg_and_undo_brings_it_back(table):
    table.add_ship(**SAGA)
    voyage = set_out(table.player)
    path = f"/v1/voyages/{voyage['id']}"
    table.add_ship("Ghost")
    table.crew_of("Ghost").delete(path, 404)
    assert table.player.delete(path)["status"] == "called_off"
    table.player.delete(path, 409)
    table.advance(100 * DAY)
    [leg] = flown(table.player, voyage)
    assert table.player.ship("Falcon")["location"] == leg["to"]
    table.gm.post("/v1/undo")
    table.gm.post("/v1/undo")
    table.advance(100 * DAY)
    assert ending(table.player, voyage) == ("completed", None)


@pytest.mark.parametrize(
    ("method", "path", "reason"),
    [
        ("DELETE", "/v1/voyages/{id}", None),
        ("DELETE", "/v1/jumps/{}", "leg_voided"),
        ("POST", "/v1/jumps/{}/interruption", "interrupted"),
        ("DELETE", "/v1/ships/Falcon", "ship_deleted"),
    ],
)
def test_a_voyage_that_is_stopped_before_its_leg_leaves_goes_nowhere(d6, method, path, reason):
    d6.add_ship(**D6)
    voyage = set_out(d6.gm)
    d6.gm.call(method, path.format(*voyage["legs"], id=voyage["id"]))
    d6.advance(DAY)
    assert ending(d6.gm, voyage) == ("called_off", reason)
    assert "jump.departed" not in d6.gm.happenings()


def test_it_plans_again_when_the_ship_is_refitted(table):
    table.add_ship(**SAGA)
    voyage = set_out(table.gm)
    table.edit_ship("Falcon", astrogation=40, hyperdrive=0.5)
    table.advance(100 * DAY)
    legs = flown(table.gm, voyage)
    assert len(voyage["ahead"]) > 1
    assert (len(legs), legs[-1]["to"]["name"]) == (2, "Tatooine")


def test_a_players_voyage_leaves_out_a_stop_that_the_gm_has_since_hidden(d6):
    d6.add_ship(**D6 | {"astrogation": "6D"})
    voyage = set_out(d6.player)
    stop = voyage["ahead"][0]["to"]["name"]
    [system] = d6.gm.get("/v1/systems", q=stop, limit=1)["items"]
    facts = {fact: system[fact] for fact in ("grid", "sector", "region") if system[fact]}
    d6.gm.put(f"/v1/systems/{stop}", facts | {"hidden": True})
    assert stop not in json.dumps(latest(d6.player, voyage))
    d6.advance(400 * DAY)
    assert stop not in [jump["to"]["name"] for jump in flown(d6.player, voyage)]
    assert ending(d6.player, voyage) == ("completed", None)


@pytest.mark.parametrize(("rules", "sheet"), BOTH)
def test_a_crew_learns_of_the_gms_hidden_stops_only_as_it_jumps_to_them(new_table, rules, sheet):
    table = new_table(rules)
    table.add_ship(**sheet)
    for name, grid in (("Shadowport", "W-2"), ("Hideout", "C-20")):
        table.gm.put(f"/v1/systems/{name}", {"grid": grid, "region": "core", "hidden": True})
    table.gm.put("/v1/systems/Halfway", {"grid": "R-6", "region": "core"})
    voyage = set_out(table.gm, to="Hideout", via=["Shadowport"], min_chance=0.99)
    jumped_to = set()
    while "Hideout" not in jumped_to:
        seen = [table.player.get(f"/v1/{path}") for path in ("voyages", "jumps", "events")]
        jumped_to = {jump["to"]["name"] for jump in seen[1]["items"]}
        for secret in {"Shadowport", "Hideout"} - jumped_to:
            assert secret not in json.dumps(seen)
        table.advance()
    table.advance(100 * DAY)
    assert "Shadowport" in jumped_to
    assert latest(table.player, voyage)["to"]["name"] == "Hideout"


def test_a_voyage_looks_the_same_whether_or_not_its_leg_is_doomed(new_table):
    def seen(roll):
        table = new_table(blind=True)
        table.add_ship(**SAGA)
        voyage = set_out(table.player, rolls={"astrogation": roll})
        table.advance(DAY)
        return voyage, latest(table.player, voyage)

    assert seen(1) == seen(28)


def test_it_does_not_show_that_the_gm_has_amended_a_leg_and_goes_on_from_where_that_ends(table):
    table.add_ship(**SAGA)
    voyage = set_out(table.player)
    table.gm.patch(f"/v1/jumps/{voyage['legs'][0]}", {"to": "Bespin"})
    assert latest(table.player, voyage) == voyage
    table.advance(400 * DAY)
    assert flown(table.player, voyage)[1]["from"]["name"] == "Bespin"
    assert ending(table.player, voyage) == ("completed", None)


def test_a_voyage_with_no_chance_is_refused_and_a_repeat_orders_nothing_more(table):
    table.add_ship(hyperdrive=50)
    assert set_out(table.gm, 409)["code"] == "no_way"
    table.edit_ship("Falcon", **SAGA)
    first = table.gm.post("/v1/voyages", TRIP, 201, key="once")
    assert table.gm.post("/v1/voyages", TRIP, 201, key="once") == first
    assert len(table.gm.items("/v1/jumps")) == 1


def test_a_secret_does_not_end_a_voyage_within_one_system_before_it_has_left(d6):
    d6.add_ship(**D6)
    for name in ("Lurker", "Prey"):
        d6.add_ship(name, hidden=True)
    field = d6.gm.post("/v1/interdictions", {"ship": "Lurker", "targets": ["Prey"]})
    voyage = d6.player.post("/v1/voyages", TRIP | {"to": "Coruscant", "min_chance": 0.5})
    d6.gm.delete(f"/v1/interdictions/{field['id']}")
    assert d6.player.get(f"/v1/voyages/{voyage['id']}") == voyage
    d6.advance("30d")
    assert d6.player.get(f"/v1/voyages/{voyage['id']}")["status"] == "completed"
