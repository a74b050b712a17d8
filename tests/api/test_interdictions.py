"""Interdiction fields, a jump's position, and who else is there when it comes out."""

import pytest

from tests.support.random_play import everything
from tests.support.table import DAY, assert_refused, ship_path

# From Coruscant to Tatooine, 13 days at x1, the line comes into O-13 exactly half way.
HALF_WAY = 13 * DAY // 2
UNHARMED = {"overstress": 100}


def interdict(table, status=201, ship="Grappler", **fields):
    return table.gm.post("/v1/interdictions", {"ship": ship, **fields}, status)


def outcome(client, jump):
    return client.get(f"/v1/jumps/{jump['id']}")["outcome"]


@pytest.fixture
def trap(table):
    table.add_ship("Gundark", party=True, astrogation=40, mechanics=40)
    table.add_ship("Grappler", "O-13", astrogation=40)
    return table


@pytest.mark.parametrize("field_first", [True, False])
def test_a_field_pulls_a_ship_out_as_it_comes_into_the_square(trap, field_first):
    if field_first:
        assert interdict(trap)["grid"] == "O-13"
    jump = trap.gm.jump("Gundark", "Tatooine", rolls={"overstress": 1})
    if not field_first:
        trap.advance("2d")
        strikes = interdict(trap, targets=["Gundark"])["strikes"]
        assert [(it["ship"], it["at"]) for it in strikes] == [("Gundark", HALF_WAY)]
    assert outcome(trap.gm, jump)["interdicted_by"] == "Grappler"
    assert outcome(trap.player, jump) is None
    assert trap.advance()["now"] == HALF_WAY
    ended = outcome(trap.player, jump)
    assert (ended["result"], ended["interdicted_by"]) == ("interrupted", "Grappler")
    gundark = trap.player.ship("Gundark")
    assert gundark["location"] == trap.gm.ship("Grappler")["location"]
    assert gundark["drives"]["main"] == "stressed"
    (dropped,) = [it for it in trap.player.events() if it["type"] == "jump.dropped_out"]
    assert dropped["data"]["also_here"] == ["Grappler"]


def test_a_field_that_is_raised_around_a_ship_takes_it_at_once(trap):
    jump = trap.gm.jump("Gundark", "Tatooine")
    trap.advance(HALF_WAY + 60)
    interdict(trap)
    assert outcome(trap.player, jump)["at"] == HALF_WAY + 60


def test_the_gm_is_told_that_a_course_misses_and_which_squares_it_crosses(trap):
    jump = trap.gm.jump("Gundark", "Tatooine")
    trap.advance("10d")
    (miss,) = interdict(trap, targets=["Gundark"])["misses"]
    assert miss == {"ship": "Gundark", "squares": ["Q-14", "Q-15", "R-15", "R-16"]}
    trap.advance()
    assert outcome(trap.gm, jump)["result"] == "arrived"


def test_a_jump_is_met_where_it_really_is_and_its_crew_sees_the_plotted_course(trap):
    interdict(trap)
    short = trap.gm.jump("Gundark", "Tatooine", roll=3, rolls=UNHARMED)
    trap.advance("12d")
    path = f"/v1/jumps/{short['id']}"
    assert (trap.gm.get(path)["position"], trap.player.get(path)["position"]) == ("M-10", "R-15")
    trap.advance()
    assert outcome(trap.gm, short)["result"] == "fell_short"
    assert trap.gm.get(path)["position"] is None


def test_the_first_field_met_takes_it_unless_that_one_goes_down(trap):
    trap.add_ship("Snare", "M-10")
    interdict(trap)
    near = interdict(trap, ship="Snare")
    jump = trap.gm.jump("Gundark", "Tatooine")
    assert outcome(trap.gm, jump)["interdicted_by"] == "Snare"
    trap.gm.delete(f"/v1/interdictions/{near['id']}")
    assert outcome(trap.gm, jump)["interdicted_by"] == "Grappler"
    trap.gm.jump("Grappler", "Hoth")
    assert trap.gm.items("/v1/interdictions") == []
    assert trap.advance()["now"] > HALF_WAY


@pytest.mark.parametrize("how", ["move", "delete", "dock", "wreck"])
def test_a_field_goes_down_with_its_ship(d6, how):
    for name in ("Grappler", "Carrier"):
        d6.add_ship(name)
    interdict(d6)
    requests = {
        "move": ("PATCH", ship_path("Grappler"), {"location": "Hoth"}),
        "wreck": ("PATCH", ship_path("Grappler"), {"damage": "destroyed"}),
        "delete": ("DELETE", ship_path("Grappler")),
        "dock": ("POST", "/v1/dockings", {"ship": "Grappler", "carrier": "Carrier"}),
    }
    d6.gm.call(*requests[how])
    assert d6.gm.items("/v1/interdictions") == []


@pytest.mark.parametrize(
    ("field", "taken"),
    [
        ({"targets": ["Other"]}, False),
        ({"targets": ["Escort"]}, True),
        ({"targets": ["Pod"]}, True),
        ({"spares": ["Gundark"]}, True),
        ({"spares": ["Gundark", "Escort"]}, False),
    ],
)
def test_ships_together_are_all_taken_or_none_is(trap, field, taken):
    for name in ("Escort", "Pod", "Other"):
        trap.add_ship(name)
    trap.gm.post("/v1/dockings", {"ship": "Pod", "carrier": "Escort"})
    interdict(trap, **field)
    trap.gm.jump("Gundark", "Tatooine", **{"with": ["Escort"]})
    trap.advance("20d")
    squares = {trap.gm.ship(name)["location"]["grid"] for name in ("Gundark", "Escort", "Pod")}
    assert squares == {"O-13" if taken else "R-16"}


def test_a_jump_that_begins_in_the_square_is_taken_only_if_it_ends_there(trap):
    trap.gm.put("/v1/systems/Near", {"grid": "L-9", "region": "Core Worlds"})
    trap.edit_ship("Grappler", location="Near")
    interdict(trap)
    assert trap.gm.jump("Gundark", "Tatooine")["outcome"]["result"] == "arrived"
    trap.gm.post("/v1/undo")
    within = trap.gm.jump("Gundark", "Near")
    assert (within["outcome"]["result"], within["outcome"]["at"]) == ("interrupted", DAY)


def test_in_saga_a_voyage_halts_and_the_ship_is_held_until_the_field_is_down(trap):
    trap.edit_ship("Grappler", hidden=True)
    field = interdict(trap)
    trap.gm.post("/v1/voyages", {"ship": "Gundark", "to": "Tatooine", "rolls": UNHARMED}, 201)
    trap.advance("20d")
    assert trap.player.happenings()[-2:] == ["jump.dropped_out", "voyage.halted"]
    assert trap.player.items("/v1/jumps")[0]["outcome"]["interdicted_by"] is None
    (told,) = [it for it in trap.gm.events() if it["type"] == "jump.dropped_out"]
    assert "Grappler is hidden here" in told["summary"]
    for path in ("/v1/jumps", "/v1/quotes", "/v1/plans"):
        detail = trap.player.post(path, {"ship": "Gundark", "to": "Tatooine"}, 409)["detail"]
        assert "gravity well" in detail and "Grappler" not in detail
    trap.gm.delete(f"/v1/interdictions/{field['id']}")
    assert trap.player.quote("Gundark", "Tatooine")["squares"] == 6


@pytest.mark.parametrize("posted", [True, False])
def test_a_pursuit_goes_on_when_it_can_leave(trap, posted):
    trap.add_ship("Hare", astrogation=40)
    field = interdict(trap, targets=["Gundark"])
    trap.gm.jump("Hare", "Tatooine", posted=posted)
    trap.gm.post("/v1/pursuits", {"ship": "Gundark", "quarry": "Hare", "rolls": UNHARMED}, 201)
    trap.advance("30d")
    assert trap.gm.items("/v1/pursuits")[0]["status"] == "waiting"
    trap.gm.delete(f"/v1/interdictions/{field['id']}")
    assert ("Tatooine" in str([everything(trap.player), trap.player.events()])) == posted
    trap.advance("30d")
    assert trap.gm.items("/v1/pursuits")[0]["status"] == "caught"


def test_in_d6_a_mishap_to_come_strikes_at_once_and_the_well_is_a_mass_shadow(d6):
    d6.add_ship("Gundark", party=True, long_range_sensors=True)
    d6.add_ship("Grappler", "O-13", hidden=True)
    interdict(d6)
    jump = d6.gm.jump("Gundark", "Tatooine", roll=1, rolls={"mishap_row": 11})
    d6.advance("90d")
    ended = outcome(d6.player, jump)
    assert ended["at"] == jump["departs_at"] + -(-jump["travel_seconds"] // 2)
    assert [it["name"] for it in ended["mishaps"]] == ["badly_off_course"]
    assert ended["location"] == d6.gm.ship("Grappler")["location"]
    quote = d6.player.quote("Gundark", "Tatooine")
    assert "gravity well" in quote["summary"]
    assert "mass_shadow" in [it["name"] for it in quote["modifiers"]]
    plan = d6.player.post("/v1/plans", {"ship": "Gundark", "to": "Tatooine"})
    assert "gravity well" in plan["summary"]
    assert plan["legs"][0]["dc"] == d6.player.post("/v1/quotes", plan["legs"][0]["order"])["dc"]


def test_a_field_that_goes_up_during_the_calculation_calls_the_jump_off(d6):
    d6.add_ship("Gundark", party=True)
    d6.add_ship("Grappler")
    d6.gm.jump("Gundark", "Corellia")
    interdict(d6)
    d6.advance("1d")
    assert "gravity well" in d6.player.events()[-2]["summary"]
    assert d6.gm.ship("Gundark")["status"] == "idle"


@pytest.mark.parametrize(
    ("ship", "fields", "status", "code", "named"),
    [
        ("Gundark", {}, 409, "in_hyperspace", "Gundark"),
        ("Stray", {}, 409, "no_square", "square"),
        (
            "Grappler",
            {"targets": ["Gundark"], "spares": ["Stray"]},
            422,
            "invalid_field",
            "`spares`",
        ),
        ("Grappler", {"targets": ["Grappler"]}, 422, "invalid_field", "own field"),
        ("Grappler", {"targets": ["Gundar"]}, 404, "no_such_ship", "Did you mean Gundark"),
        ("Grappler", {"targets": []}, 422, "invalid_field", "targets"),
    ],
)
def test_a_field_that_cannot_be_is_refused(trap, ship, fields, status, code, named):
    trap.add_ship("Stray", "Nowhere Much")
    trap.gm.jump("Gundark", "Tatooine")
    before = everything(trap.gm)
    assert_refused(interdict(trap, status, ship, **fields), code, named)
    assert everything(trap.gm) == before
    trap.player.get("/v1/interdictions", 403)


def test_a_field_moves_with_its_systems_square(trap):
    trap.gm.put("/v1/systems/Verge", {"grid": "C-3"})
    trap.edit_ship("Grappler", location="Verge")
    interdict(trap)
    jump = trap.gm.jump("Gundark", "Tatooine")
    trap.gm.put("/v1/systems/Verge", {"grid": "O-13"})
    assert [field["grid"] for field in trap.gm.items("/v1/interdictions")] == ["O-13"]
    assert outcome(trap.gm, jump)["at"] == HALF_WAY


def test_hidden_ships_take_no_room_in_a_crews_list_and_the_gm_hears_of_them(trap):
    for number in range(31):
        trap.add_ship(f"Barge {number:02}", "Kuat")
    for name in ("Ambusher", "Zealot"):
        trap.add_ship(name, "Kuat", hidden=True)
    trap.gm.jump("Gundark", "Kuat")
    trap.advance()
    seen, known = (client.events()[-2]["data"]["also_here"] for client in (trap.player, trap.gm))
    assert seen == [f"Barge {number:02}" for number in range(30)]
    assert known == [*seen, "Ambusher", "Zealot"]
