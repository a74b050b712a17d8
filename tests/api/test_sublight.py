"""A system is not its port: ships that are out at sublight, and flying in and out."""

import pytest

from tests.commands.chat import command
from tests.support.table import DAY, HOUR

MISSED_BY_12_HOURS = {"astrogation": 1, "mishap_row": 2, "sublight": 12}


def fly(client, ship, status=201, **fields):
    return client.post("/v1/sublight", {"ship": ship, **fields}, status)


def hours_out(table, ship="Mynock"):
    return table.gm.ship(ship).get("sublight_hours", 0)


def fly_out(table, ship, hours=6, **fields):
    fly(table.gm, ship, hours=hours, **fields)
    table.advance(hours * HOUR)


@pytest.fixture
def stranded(d6):
    """Mynock has just come out 12 hours from Geonosis."""
    d6.add_ship("Mynock", "Tatooine", party=True, consumables="1 month")
    d6.gm.jump("Mynock", "Geonosis", rolls=MISSED_BY_12_HOURS)
    d6.advance()
    assert hours_out(d6) == 12
    return d6


@pytest.fixture(params=["saga", "d6"])
def port(request, new_table):
    table = new_table(request.param)
    table.add_ship("Mynock", "Geonosis", party=True)
    table.add_ship("Tug", "Geonosis")
    return table


def test_flying_in_takes_the_hours_with_any_drive_and_stops_the_clock(stranded):
    stranded.edit_ship("Mynock", drives={"main": "burnt_out"})
    flight = fly(stranded.player, "Mynock")
    assert flight["arrives_at"] - flight["started_at"] == 12 * HOUR
    assert stranded.player.ship("Mynock")["status"] == "at_sublight"
    assert "sublight" in [each["kind"] for each in stranded.player.items("/v1/agenda")]
    stranded.advance()
    assert stranded.gm.get("/v1/clock")["now"] == flight["arrives_at"]
    assert hours_out(stranded) == 0
    assert stranded.player.happenings()[-2:] == ["sublight.started", "sublight.completed"]
    assert [each["status"] for each in stranded.player.items("/v1/sublight")] == ["completed"]


def test_stopping_on_the_way_keeps_the_hours_that_are_left(stranded):
    flight = fly(stranded.player, "Mynock")
    stranded.advance("4h 30m")
    assert hours_out(stranded) == 8
    assert stranded.player.delete(f"/v1/sublight/{flight['id']}")["sublight_hours"] == 8
    stranded.advance("1 day")
    assert fly(stranded.player, "Mynock")["hours"] == 8


def test_out_there_supplies_are_used_and_cannot_be_restocked(stranded):
    left = stranded.gm.ship("Mynock")["supplies_seconds"]
    assert stranded.player.post("/v1/restocks", {"ship": "Mynock"}, 409)["code"] == "not_in_port"
    quote = stranded.player.quote("Mynock", "Tatooine")
    trip = quote["calculation_seconds"] + quote["travel_seconds"]
    assert quote["supplies_spare_seconds"] == left - trip
    fly(stranded.player, "Mynock")
    stranded.advance("2 days")
    assert stranded.gm.ship("Mynock")["supplies_seconds"] == left - 12 * HOUR
    stranded.player.post("/v1/restocks", {"ship": "Mynock"})


@pytest.mark.parametrize(("due_in", "is_there"), [("30m", False), ("12h", True)])
def test_a_deadline_is_met_only_in_port(stranded, due_in, is_there):
    deadline = {"in": due_in, "note": "Deliver", "ship": "Mynock", "place": "Geonosis"}
    stranded.gm.post("/v1/agenda", deadline)
    fly(stranded.player, "Mynock")
    stranded.advance("1 day")
    [due] = [each for each in stranded.gm.events() if each["type"] == "agenda.due"]
    assert due["data"]["met"] is is_there


def test_a_quote_or_a_plan_to_the_same_system_points_to_flying_in(stranded):
    assert "12 hours" in stranded.player.quote("Mynock", "Geonosis")["timing"]
    plan = stranded.player.post("/v1/plans", {"ship": "Mynock", "to": "Geonosis"}, 409)
    assert plan["code"] == "not_in_port" and "/v1/sublight" in plan["detail"]


def test_the_gms_move_puts_a_ship_in_port_and_can_be_undone(stranded):
    fly(stranded.player, "Mynock")
    assert stranded.edit_ship("Mynock", location="Geonosis")["status"] == "idle"
    assert hours_out(stranded) == 0
    stranded.gm.post("/v1/undo")
    assert (hours_out(stranded), stranded.gm.ship("Mynock")["status"]) == (12, "at_sublight")


def test_a_ship_that_the_gm_puts_beside_another_is_out_there_with_it(stranded):
    assert stranded.add_ship("Tug", {"ship": "Mynock"})["sublight_hours"] == 12
    stranded.add_ship("Barge", "Hoth")
    stranded.edit_ship("Barge", location={"ship": "Mynock"})
    for ship in ("Tug", "Barge"):
        stranded.gm.post("/v1/dockings", {"ship": ship, "carrier": "Mynock"})


def test_a_voyage_flies_in_by_itself_with_its_convoy(d6):
    for ship in ("Mynock", "Tug"):
        d6.add_ship(ship, "Tatooine", astrogation="8D")
    order = {"ship": "Mynock", "to": "Geonosis", "with": ["Tug"], "rolls": MISSED_BY_12_HOURS}
    d6.gm.post("/v1/voyages", order)
    d6.advance("30 days")
    events = d6.gm.events()
    out, done = (
        next(each["at"] for each in events if each["type"] == kind)
        for kind in ("jump.dropped_out", "voyage.completed")
    )
    assert done - out == 12 * HOUR
    assert hours_out(d6) == hours_out(d6, "Tug") == 0


def test_ships_see_each_other_but_dock_and_join_only_when_together(port):
    fly_out(port, "Tug", to="the belt")
    assert port.player.ship("Tug").keys() == {"name", "location", "sublight_hours"}
    assert port.gm.ship("Tug")["sublight_label"] == "the belt"
    fly_out(port, "Mynock", to="the belt")
    docking = {"ship": "Tug", "carrier": "Mynock"}
    assert port.gm.post("/v1/dockings", docking, 409)["code"] == "not_together"
    assert port.gm.quote("Mynock", "Naboo", 409, **{"with": ["Tug"]})["code"] == "not_together"
    assert fly(port.player, "Mynock", to={"ship": "Tug"})["hours"] == 12
    port.advance("12h")
    port.gm.post("/v1/dockings", docking)


def test_ships_that_fly_out_together_stay_together(port):
    fly_out(port, "Mynock", **{"with": ["Tug"]})
    port.gm.quote("Mynock", "Naboo", **{"with": ["Tug"]})


def test_a_ship_that_is_launched_on_the_way_is_left_there(port):
    port.gm.post("/v1/dockings", {"ship": "Tug", "carrier": "Mynock"})
    fly(port.gm, "Mynock", hours=10)
    port.advance("3h")
    port.gm.post("/v1/dockings", {"ship": "Tug", "carrier": None})
    port.advance("1 day")
    assert (hours_out(port, "Tug"), hours_out(port)) == (3, 10)


def test_a_pursuit_flies_to_its_quarry(port):
    fly_out(port, "Mynock")
    pursuit = port.gm.post("/v1/pursuits", {"ship": "Tug", "quarry": "Mynock"})
    port.advance("5h")
    assert port.gm.get(f"/v1/pursuits/{pursuit['id']}")["status"] == "following"
    port.advance("1h")
    assert port.gm.get(f"/v1/pursuits/{pursuit['id']}")["status"] == "caught"


def test_a_pursuit_follows_a_quarry_that_jumps_before_it_is_reached(port):
    fly_out(port, "Mynock")
    pursuit = port.gm.post("/v1/pursuits", {"ship": "Tug", "quarry": "Mynock"})
    port.gm.jump("Mynock", "Tatooine", roll=500)
    port.advance("2h")
    assert len(port.gm.get(f"/v1/pursuits/{pursuit['id']}")["legs"]) == 1
    assert port.gm.ship("Tug")["status"] == "in_hyperspace"


def test_a_pursuer_waits_in_port_for_a_quarry_that_is_flying_in(port):
    fly_out(port, "Mynock")
    fly(port.gm, "Mynock")
    port.gm.post("/v1/pursuits", {"ship": "Tug", "quarry": "Mynock"})
    assert port.gm.ship("Tug")["status"] == "idle"
    port.advance()
    assert port.gm.happenings()[-1] == "pursuit.caught"


def test_saga_repairs_out_there_are_in_open_space(table):
    table.add_ship("Mynock", mechanics=20, drives={"main": "stressed"})
    fly_out(table, "Mynock")
    assert table.gm.post("/v1/repairs", {"ship": "Mynock"})["seconds_per_check"] == 7 * DAY


def test_a_jump_that_gets_nowhere_is_no_short_cut_to_port(table):
    table.add_ship("Mynock")
    fly_out(table, "Mynock")
    table.gm.jump("Mynock", "Hoth", rolls={"astrogation": 0, "overstress": 100})
    table.advance()
    assert table.gm.ship("Mynock")["location"]["name"] == "Coruscant"
    assert hours_out(table) == 6


def test_a_ship_that_is_pulled_out_is_beside_the_interdictor(table):
    table.add_ship("Mynock")
    table.add_ship("Warden", "Corellia")
    fly_out(table, "Warden")
    table.gm.post("/v1/interdictions", {"ship": "Warden"})
    table.gm.jump("Mynock", "Corellia", roll=500)
    table.advance("30 days")
    table.gm.post("/v1/dockings", {"ship": "Mynock", "carrier": "Warden"})


@pytest.mark.parametrize(
    ("fields", "status", "code"),
    [
        ({}, 409, "already_there"),
        ({"to": "the belt"}, 422, "invalid_field"),
        ({"hours": 0}, 422, "invalid_field"),
        ({"to": {"ship": "Tug"}}, 409, "already_there"),
        ({"to": {"ship": "Lurker"}}, 404, "no_such_ship"),
        ({"hours": 2, "with": ["Tug"]}, 403, "not_your_ship"),
    ],
)
def test_a_bad_order_is_refused_and_changes_nothing(port, fields, status, code):
    port.add_ship("Lurker", "Geonosis", hidden=True)
    before = port.gm.get("/v1/overview")
    assert fly(port.player, "Mynock", status, **fields)["code"] == code
    assert port.gm.get("/v1/overview") == before


def test_a_wreck_does_not_fly(stranded):
    fly(stranded.gm, "Mynock")
    stranded.advance("2h")
    assert stranded.edit_ship("Mynock", damage="destroyed")["sublight_hours"] == 10
    assert fly(stranded.gm, "Mynock", 409)["code"] == "destroyed"


def test_the_mishaps_card_has_a_button_that_flies_in(d6):
    d6.add_ship("Mynock", "Tatooine", party=True)
    d6.gm.jump("Mynock", "Geonosis", rolls=MISSED_BY_12_HOURS)
    cards = command(d6.gm, "next")["messages"]
    [button] = {it["text"] for card in cards for it in card["actions"] if it["label"] == "Fly in"}
    assert command(d6.player, button)["data"]["hours"] == 12


def test_chat_flies_out_to_a_label_to_a_ship_and_back(port):
    flight = command(port.player, "sublight Mynock 6 hours to the belt")["data"]
    assert (flight["hours"], flight["to"]) == (6, "the belt")
    port.advance()
    assert "6 sublight hours out" in command(port.player, "status")["messages"][0]["content"]
    assert command(port.gm, "sublight Tug to Mynock")["data"]["to"] == "Mynock"
    assert command(port.gm, "stop Tug")["data"]["sublight_hours"] == 0
    assert command(port.player, "fly in")["data"]["sublight_hours"] == 0


def test_a_crew_that_the_gm_sends_to_a_hidden_ship_is_not_told_of_it(table):
    table.add_ship("Mynock", party=True)
    table.add_ship("Shade", hidden=True)
    fly_out(table, "Shade")
    fly(table.gm, "Mynock", to={"ship": "Shade"})
    table.advance("1d")
    seen = str([table.player.events(), table.player.items("/v1/sublight")])
    assert "Shade" not in seen + str(table.player.ship("Mynock"))
    table.gm.post("/v1/dockings", {"ship": "Mynock", "carrier": "Shade"})
