import pytest

from tests.support.table import DAY, HOUR


@pytest.fixture
def stressed(table):
    """A x5 drive, stressed on a DC 20 jump, in open space."""
    table.add_ship(hyperdrive=5, mechanics=15, party=True)
    table.gm.jump("Falcon", "Far", squares=4, roll=10, rolls={"overstress": 1})
    table.advance()
    return table


def repair(client, status=201, **fields):
    return client.post("/v1/repairs", {"ship": "Falcon", **fields}, status)


def test_the_worked_example_of_a_repair(stressed):
    begun = repair(stressed.player, rushed=True, unskilled_aid=3)
    assert (begun["successes_needed"], begun["dc"]) == (5, 20)
    assert sum(modifier["value"] for modifier in begun["modifiers"]) == -12
    assert begun["seconds_per_check"] == 3.5 * DAY


def test_a_repair_goes_on_check_by_check_and_failures_only_cost_time(stressed):
    begun = repair(stressed.gm, docked=True, rolls={"mechanics": [20, 19, 20, 20, 1, 20, 20]})
    assert stressed.gm.ship("Falcon")["status"] == "repairing"
    stressed.gm.jump("Falcon", "Far", status=409)
    events = stressed.advance("30d")["events"]
    assert [event["type"] for event in events] == ["repair.checked"] * 7 + ["repair.completed"]
    assert [event["data"]["successes"] for event in events[:7]] == [1, 1, 2, 3, 3, 4, 5]
    assert events[-1]["at"] == begun["started_at"] + 7 * DAY
    ship = stressed.gm.ship("Falcon")
    assert (ship["status"], ship["drives"]["main"]) == ("idle", "ok")


@pytest.mark.parametrize(
    ("fields", "week", "seconds"),
    [({}, 7, DAY), ({"rushed": True}, 7, 12 * HOUR), ({"docked": False}, 5, 5 * DAY)],
)
def test_a_drive_that_the_gm_stressed_has_dc_15(new_table, fields, week, seconds):
    table = new_table(days_per_week=week)
    table.add_ship(hyperdrive=0.8, mechanics=5, drives={"main": "stressed"})
    begun = repair(table.gm, trained_aid=2, **fields)
    assert (begun["dc"], begun["successes_needed"], begun["seconds_per_check"]) == (15, 1, seconds)
    assert {"name": "trained_aid", "value": 4, "applies_to": "roll"} in begun["modifiers"]


def test_a_hopeless_repair_is_refused_saying_what_would_help(stressed):
    stressed.edit_ship("Falcon", mechanics=5)
    detail = repair(stressed.gm, 409, rushed=True)["detail"]
    assert "only 10 against DC 20" in detail
    assert "`docked`" in detail
    assert "`rushed`" in detail


def test_successes_are_kept_when_a_repair_is_called_off(stressed):
    first = repair(stressed.gm, docked=True, rolls={"mechanics": [20, 20]})
    stressed.advance("2d 5h")
    assert stressed.player.delete(f"/v1/repairs/{first['id']}")["status"] == "called_off"
    assert stressed.advance("9d")["events"] == []
    assert repair(stressed.gm)["successes"] == 2


def test_a_repair_is_given_up_after_1000_tries(stressed):
    begun = repair(stressed.gm, docked=True, rolls={"mechanics": [1] * 1000})
    stressed.advance("2000d")
    ended = stressed.gm.get(f"/v1/repairs/{begun['id']}")
    assert (ended["status"], ended["tries"]) == ("given_up", 1000)
    assert stressed.gm.ship("Falcon")["status"] == "idle"


def test_a_sound_drive_needs_no_repair_and_only_the_gm_sets_the_dc(stressed):
    repair(stressed.player, 403, dc=1)
    repair(stressed.gm)
    stressed.edit_ship("Falcon", drives={"main": "ok"})
    assert stressed.gm.ship("Falcon")["status"] == "idle"
    assert repair(stressed.gm, 409)["code"] == "no_repair_needed"


def test_a_check_waits_for_the_table_while_other_ships_go_on(new_table):
    table = new_table(crew_rolls="ask")
    for name, party in (("Falcon", True), ("Tug", False)):
        table.add_ship(name, party=party, mechanics=20, drives={"main": "stressed"})
        table.gm.post("/v1/repairs", {"ship": name})
    events = table.advance("5d")["events"]
    assert [(event["ship"], event["type"]) for event in events] == [
        ("Falcon", "check.needed"),
        ("Tug", "repair.checked"),
        ("Tug", "repair.completed"),
    ]
    assert table.player.ship("Falcon")["waiting_for"] == {
        "roll": "mechanics",
        "dc": 15,
        "may_shut_off": False,
    }
    assert table.player.post("/v1/checks", {"ship": "Falcon", "roll": 14})["successes"] == 0
    table.player.post("/v1/checks", {"ship": "Falcon"}, 409)
    table.advance()
    thrown = table.player.post("/v1/checks", {"ship": "Falcon"})
    assert (thrown["status"], thrown["rolls"][0]["dice"]) == ("completed", "1d20+20")


def test_an_unanswered_check_is_thrown_after_the_timeout(new_table):
    table = new_table(crew_rolls="ask", ask_timeout="6h")
    table.add_ship(party=True, mechanics=20, drives={"main": "stressed"})
    repair(table.player)
    events = table.advance("2d")["events"]
    assert [(event["type"], event["at"]) for event in events] == [
        ("check.needed", DAY),
        ("check.passed", DAY + 6 * HOUR),
        ("repair.checked", DAY + 6 * HOUR),
        ("repair.completed", DAY + 6 * HOUR),
    ]
