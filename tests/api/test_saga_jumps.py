import pytest

from tests.support.table import DAY, assert_refused


def modifiers(reply):
    return {modifier["name"]: modifier["value"] for modifier in reply["modifiers"]}


def test_the_reply_to_a_jump_has_the_documented_fields(table):
    table.add_ship()
    jump = table.gm.jump("Falcon", "Tatooine", in_combat=True, roll=14, rolls={"overstress": 61})
    expected = {
        "ship": "Falcon",
        "status": "in_hyperspace",
        "posted": True,
        "from": {"name": "Coruscant", "grid": "L-9", "kind": "system"},
        "to": {"name": "Tatooine", "grid": "R-16", "kind": "system"},
        "squares": 13,
        "dc": 13,
        "modifiers": [{"name": "in_combat", "value": -5, "applies_to": "roll"}],
        "calculation_seconds": 0,
        "travel_seconds": 13 * DAY,
        "departs_at": 0,
        "arrives_at": 13 * DAY,
        "check": {"roll": 14, "total": 9, "success": False},
    }
    assert {field: jump[field] for field in expected} == expected
    outcome = {"result": "fell_short", "at": 13 * DAY, "squares_covered": 9}
    assert jump["outcome"].items() >= (outcome | {"engine_stressed": False}).items()
    assert jump["rolls"][0] == {"name": "astrogation", "total": 14, "supplied": True}
    assert "14 minus 5 makes 9, against DC 13" in jump["summary"]
    assert "9 squares, with 4 to go" in jump["summary"]


def test_thrown_rolls_show_their_faces(table):
    table.add_ship(astrogation=8, hyperdrive=10)
    check, overstress = table.gm.jump("Falcon", "Tatooine")["rolls"]
    assert (check["dice"], check["total"]) == ("1d20+8", check["faces"][0] + 8)
    assert (overstress["dice"], overstress["faces"]) == ("1d100", [overstress["total"]])


def test_a_ship_arrives_when_its_days_are_up(table):
    table.add_ship(hyperdrive=3)
    jump = table.gm.jump("Falcon", "Far", squares=10, roll=30)
    assert (jump["travel_seconds"], jump["dc"]) == (30 * DAY, 30)
    assert table.advance(30 * DAY - 1)["events"] == []
    assert table.gm.ship("Falcon")["location"] is None
    (event,) = table.advance("1 week")["events"]
    assert (event["type"], event["at"], event["ship"]) == ("jump.arrived", 30 * DAY, "Falcon")
    assert event["summary"] == "Falcon drops out of hyperspace at Far."
    ship = table.gm.ship("Falcon")
    assert (ship["status"], ship["location"]["name"]) == ("idle", "Far")


@pytest.mark.parametrize(("slowed", "days", "total"), [(0, 30, 17), (4, 34, 21)])
def test_a_failed_jump_takes_the_whole_time_and_remembers_the_rest(table, slowed, days, total):
    table.add_ship(hyperdrive=3)
    order = {"squares": 10, "slowed_days": slowed, "rolls": {"overstress": 100}}
    jump = table.gm.jump("Falcon", "Far", roll=17, **order)
    assert (jump["dc"], jump["check"]["total"]) == (days, total)
    assert jump["outcome"]["squares_covered"] == 5
    (event,) = table.advance()["events"]
    assert (event["type"], event["at"]) == ("jump.dropped_out", days * DAY)
    location = table.gm.ship("Falcon")["location"]
    assert location["kind"] == "deep_space"
    assert "Far" not in location["name"]
    assert table.gm.quote("Falcon", "Far")["squares"] == 5


def test_a_jump_that_gets_nowhere_ends_where_it_began(table):
    table.add_ship(hyperdrive=3)
    table.gm.jump("Falcon", "Tatooine", roll=2, rolls={"overstress": 100})
    table.advance()
    assert table.gm.ship("Falcon")["location"]["name"] == "Coruscant"


@pytest.mark.parametrize(
    ("hyperdrive", "squares", "dc", "seconds"),
    [(0.8, 7, 6, 483_840), (1.1, 50, 55, 55 * DAY), ("x1/3", 3, 1, DAY), ("x.75", 1, 1, 64_800)],
)
def test_days_are_exact_and_the_dc_rounds_up(table, hyperdrive, squares, dc, seconds):
    table.add_ship(hyperdrive=hyperdrive)
    quote = table.gm.quote("Falcon", "Far", squares=squares)
    assert (quote["dc"], quote["travel_seconds"]) == (dc, seconds)


@pytest.mark.parametrize(("diagonals", "squares"), [("double", 13), ("single", 7)])
def test_a_diagonal_costs_what_the_house_says(new_table, diagonals, squares):
    table = new_table(diagonals=diagonals)
    table.add_ship()
    assert table.gm.quote("Falcon", "Tatooine")["squares"] == squares
    assert table.gm.quote("Falcon", "r16")["squares"] == squares
    assert table.gm.quote("Falcon", "L-9")["squares"] == 1


def test_the_five_modifiers_stack(table):
    table.add_ship()
    order = {"in_combat": True, "moving": True, "rushed": 2, "slowed_days": 3, "posted": False}
    quote = table.gm.quote("Falcon", "Tatooine", bonus=2, **order)
    assert modifiers(quote) == {
        "in_combat": -5,
        "moving": -5,
        "rushed": -10,
        "slowed": 3,
        "unposted": -10,
        "bonus": 2,
    }
    assert (quote["rounds"], quote["calculation_seconds"]) == (1, 0)
    assert "+2 as a bonus" in quote["working"][-1]


def test_slowing_down_does_not_move_the_odds(table):
    table.add_ship(astrogation=2)
    odds = [table.gm.quote("Falcon", "Tatooine", slowed_days=days)["odds"] for days in (0, 9)]
    assert odds == [{"success": 0.5, "engine_stressed": 0.045}] * 2


@pytest.mark.parametrize(("percentile", "stressed"), [(29, True), (30, False)])
def test_overstress_is_strictly_below_ten_times_the_rating(table, percentile, stressed):
    table.add_ship(hyperdrive=3)
    table.gm.jump("Falcon", "Tatooine", roll=10, rolls={"overstress": percentile})
    assert table.gm.ship("Falcon")["drives"]["main"] == "ok"
    types = [event["type"] for event in table.advance()["events"]]
    assert types == ["jump.dropped_out"] + ["ship.engine_stressed"] * stressed
    assert table.gm.ship("Falcon")["drives"]["main"] == ("stressed" if stressed else "ok")


def test_a_stressed_drive_cannot_jump_but_the_backup_can(table):
    table.add_ship(backup_hyperdrive="x12", drives={"main": "stressed"})
    assert_refused(
        table.gm.jump("Falcon", "Tatooine", status=409), "drive_unusable", "`drive: backup`"
    )
    table.edit_ship("Falcon", drives={"main": "ok"})
    assert table.gm.jump("Falcon", "Tatooine", drive="backup", roll=20)["dc"] == 156
    table.advance()
    assert table.gm.ship("Falcon")["drives"] == {"main": "ok", "backup": "stressed"}


def test_a_ship_without_the_drive_cannot_jump(table):
    table.add_ship(hyperdrive="None")
    assert_refused(table.gm.jump("Falcon", "Tatooine", status=409), "no_drive", "main")


def test_shorter_hops_add_up_to_the_whole_way(table):
    table.add_ship()
    hop = table.gm.jump("Falcon", "Tatooine", stop_after=5, roll=5)
    assert (hop["squares"], hop["dc"], hop["to"]["kind"]) == (5, 5, "deep_space")
    assert hop["towards"]["name"] == "Tatooine"
    assert table.advance()["events"][0]["type"] == "jump.arrived"
    table.gm.jump("Falcon", "Tatooine", stop_after=5, roll=2, rolls={"overstress": 100})
    table.advance()
    assert table.gm.jump("Falcon", "Tatooine", roll=6)["squares"] == 6
    table.advance()
    assert table.gm.ship("Falcon")["location"]["name"] == "Tatooine"


def test_ships_at_one_point_of_a_course_are_at_one_place(table):
    table.add_ship("Hopper")
    table.add_ship("Misjumper")
    table.gm.jump("Misjumper", "Tatooine", roll=7, rolls={"overstress": 100})
    for squares in (3, 4):
        table.gm.jump("Hopper", "Tatooine", stop_after=squares, roll=20)
        table.advance("1 week")
    assert table.gm.ship("Hopper")["location"] == table.gm.ship("Misjumper")["location"]
    assert table.gm.ship("Hopper")["location"]["grid"] == "O-13"


def test_a_rescue_goes_to_the_stranded_ship(table):
    table.add_ship("Stranded")
    table.add_ship("Tug", "Tatooine")
    table.gm.jump("Stranded", "Tatooine", roll=7)
    assert table.gm.jump("Tug", {"ship": "Stranded"}, status=409)["code"] == "in_hyperspace"
    table.advance()
    table.gm.jump("Tug", {"ship": "stranded"}, roll=20)
    table.advance()
    assert table.gm.ship("Tug")["location"] == table.gm.ship("Stranded")["location"]


@pytest.mark.parametrize(("roll", "covered"), [(30, 5), (17, 2)])
def test_a_ship_pulled_out_has_its_share_of_what_it_would_have_covered(table, roll, covered):
    table.add_ship(hyperdrive=3)
    jump = table.gm.jump("Falcon", "Far", squares=10, roll=roll)
    table.advance("16d")
    ended = table.gm.post(f"/v1/jumps/{jump['id']}/interruption", {"rolls": {"overstress": 1}})
    outcome = {"result": "interrupted", "at": 16 * DAY, "squares_covered": covered}
    assert ended["outcome"].items() >= (outcome | {"engine_stressed": True}).items()
    assert table.advance("30d")["events"] == []
    assert table.gm.happenings() == ["jump.departed", "jump.dropped_out", "ship.engine_stressed"]
    table.gm.post(f"/v1/jumps/{jump['id']}/interruption", {}, 409)


def test_voiding_puts_the_ship_back_and_takes_the_trace(table):
    before = table.add_ship()
    jump = table.gm.jump("Falcon", "Tatooine", roll=1, rolls={"overstress": 1})
    table.advance("1d")
    void = table.gm.delete(f"/v1/jumps/{jump['id']}")
    assert (void["status"], void["outcome"]) == ("void", None)
    table.advance("30d")
    assert table.gm.ship("Falcon") == before
    assert table.gm.items("/v1/traces") == []
    assert table.gm.happenings() == ["jump.departed", "jump.voided"]
    table.gm.delete(f"/v1/jumps/{jump['id']}", 409)


def test_a_mistyped_name_gets_suggestions(table):
    table.add_ship()
    problem = table.gm.jump("Falcon", "Tatoine", status=422)
    assert "Did you mean Tatooine" in problem["detail"]
    assert [error["pointer"] for error in problem["errors"]] == ["/to"]
    assert "Did you mean Falcon" in table.gm.jump("Falcn", "Tatooine", status=404)["detail"]


def test_only_the_gm_overrules_the_map_or_supplies_overstress(table):
    table.add_ship(party=True)
    table.player.jump("Falcon", "Tatooine", status=403, squares=2)
    table.player.jump("Falcon", "Tatooine", status=403, rolls={"overstress": 100})
    assert table.player.quote("Falcon", "Tatooine", squares=13)["squares"] == 13
    assert table.player.quote("Falcon", "Nowhere", squares=2)["squares"] == 2
    table.gm.patch("/v1/campaign", {"house_rules": {"player_rolls": False}})
    table.player.jump("Falcon", "Tatooine", status=403, roll=20)


def test_a_resolution_stores_nothing_and_ends_the_jump(table):
    body = {"from": "Coruscant", "to": "Tatooine", "hyperdrive": "Class 2", "astrogation": 8}
    jump = table.player.post("/v1/resolutions", body | {"rolls": {"astrogation": 26}}, 200)
    assert (jump["status"], jump["outcome"]["result"]) == ("ended", "arrived")
    assert jump["odds"] == {"success": 0.15, "engine_stressed": 0.1615}
    assert table.gm.events() == table.gm.items("/v1/jumps") == table.gm.items("/v1/ships") == []


def test_neither_quotes_nor_resolutions_nor_refusals_use_up_dice(new_table):
    rolls = []
    for meddle in (False, True):
        table = new_table()
        table.add_ship()
        if meddle:
            table.gm.quote("Falcon", "Tatooine")
            table.gm.post("/v1/resolutions", {"from": "Coruscant", "to": "Tatooine"})
            table.gm.jump("Falcon", "Nowhere", status=422)
        rolls.append(table.gm.jump("Falcon", "Tatooine")["rolls"])
    assert rolls[0] == rolls[1]


def test_the_rest_of_the_way_is_remembered_past_an_earlier_hops_point(table):
    table.add_ship()
    rolls = {"overstress": 100}
    point = table.gm.jump("Falcon", "Far", squares=13, stop_after=10, roll=4, rolls=rolls)["to"]
    for hop, left in (({"stop_after": 2}, 7), ({}, 3)):
        table.advance()
        table.gm.jump("Falcon", point["name"], roll=20, **hop)
        table.advance()
        assert table.gm.quote("Falcon", "Far")["squares"] == left
    assert table.gm.ship("Falcon")["location"] == point
