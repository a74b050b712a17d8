import pytest

from tests.support.table import DAY, assert_refused

SURE = 100


@pytest.fixture
def chase(table):
    table.add_ship("Prey", hyperdrive=2, astrogation=SURE)
    table.add_ship("Hunter", astrogation=SURE, mechanics=SURE)
    return table


def pursue(table, ship="Hunter", quarry="Prey", status=201, **fields):
    return table.gm.post("/v1/pursuits", {"ship": ship, "quarry": quarry, **fields}, status)


def state(table, pursuit):
    now = table.gm.get(f"/v1/pursuits/{pursuit['id']}")
    return now["status"], now["reason"], len(now["legs"])


def flee(table, *places, **fields):
    for place in places:
        table.gm.jump("Prey", place, squares=2, **fields)
        table.advance("4d")


def test_a_pursuer_that_gets_there_first_waits_and_then_catches(chase):
    chase.gm.jump("Prey", "Tatooine")
    pursuit = pursue(chase)
    assert (pursuit["status"], len(pursuit["legs"])) == ("following", 1)
    chase.advance("20d")
    assert state(chase, pursuit) == ("waiting", None, 1)
    assert_refused(chase.gm.jump("Hunter", "Naboo", 409), "busy", "pursuit")
    caught = chase.advance("20d")["events"][-1]
    assert (caught["type"], caught["at"]) == ("pursuit.caught", 26 * DAY)
    assert chase.gm.ship("Hunter")["standing_order"] is None


def test_a_quarry_that_is_already_here_is_caught_at_once(chase):
    assert pursue(chase)["status"] == "caught"


def test_a_pursuit_follows_a_trail_of_many_legs_in_one_advance(chase):
    flee(chase, "One", "Two", "Three", "Four", posted=False)
    pursuit = pursue(chase)
    caught = chase.advance("100d")["events"][-1]
    assert (caught["type"], caught["at"]) == ("pursuit.caught", (16 + 8) * DAY)
    assert state(chase, pursuit) == ("caught", None, 4)


def test_a_quarry_that_came_out_elsewhere_is_lost_once_both_are_out(chase):
    chase.gm.jump("Prey", "Tatooine", roll=10)
    pursuit = pursue(chase)
    chase.advance("25d")
    assert state(chase, pursuit) == ("waiting", None, 1)
    assert chase.advance("1d")["events"][-1]["type"] == "pursuit.lost"
    assert state(chase, pursuit) == ("lost", "quarry_misjumped", 1)


def test_after_failing_on_a_posted_course_it_repairs_and_takes_up_the_trail(chase):
    flee(chase, "One", "Two")
    pursuit = pursue(chase, rolls={"astrogation": 2, "overstress": 1})
    types = [event["type"] for event in chase.advance("100d")["events"]]
    assert types[:5] == [
        "jump.dropped_out",
        "ship.engine_stressed",
        "repair.started",
        "repair.checked",
        "repair.completed",
    ]
    assert state(chase, pursuit) == ("caught", None, 3)


def test_after_failing_on_an_unposted_course_it_is_lost(chase):
    flee(chase, "One", posted=False)
    pursuit = pursue(chase, rolls={"astrogation": 22, "overstress": 100})
    chase.advance("100d")
    assert state(chase, pursuit) == ("lost", "misjumped", 1)


def test_a_pursuer_that_cannot_repair_is_lost(chase):
    flee(chase, "One")
    chase.edit_ship("Hunter", mechanics=-10)
    pursuit = pursue(chase, rolls={"astrogation": 2, "overstress": 1})
    chase.advance("100d")
    assert state(chase, pursuit) == ("lost", "cannot_repair", 1)


def test_a_cold_trail_is_lost(chase):
    flee(chase, "One")
    flee(chase, "Two", posted=False)
    chase.gm.patch("/v1/campaign", {"house_rules": {"trace_lifetime": "5d"}})
    pursuit = pursue(chase)
    chase.advance("100d")
    assert state(chase, pursuit) == ("lost", "trail_cold", 1)


def test_a_pursuit_gives_up_at_max_legs(chase):
    flee(chase, "One", "Two", "Three")
    pursuit = pursue(chase, max_legs=2)
    chase.advance("100d")
    assert state(chase, pursuit) == ("lost", "max_legs", 2)


def test_several_pursuers_each_catch_one_quarry(chase):
    chase.add_ship("Slow", hyperdrive=5, astrogation=SURE)
    flee(chase, "One", "Two")
    for ship in ("Slow", "Hunter"):
        pursue(chase, ship)
    events = chase.advance("100d")["events"]
    caught = [
        (each["ship"], each["at"] // DAY) for each in events if each["type"] == "pursuit.caught"
    ]
    assert caught == [("Hunter", 12), ("Slow", 28)]


def test_a_pursuer_is_itself_caught_at_a_stop_and_goes_on(chase):
    chase.add_ship("Law", astrogation=SURE)
    flee(chase, "One", "Two")
    first = pursue(chase)
    second = pursue(chase, "Law", "Hunter")
    chase.advance("2d")
    assert state(chase, second) == ("caught", None, 1)
    chase.advance("2d")
    assert state(chase, first) == ("caught", None, 2)


def test_two_ships_that_pursue_each_other_come_to_an_end(chase):
    flee(chase, "One")
    chase.gm.jump("Hunter", "One", squares=2)
    chase.advance()
    chase.gm.jump("Hunter", "Coruscant", squares=2)
    chase.advance()
    pursuits = [pursue(chase), pursue(chase, "Prey", "Hunter")]
    chase.advance("1000d")
    assert {state(chase, pursuit)[0] for pursuit in pursuits} <= {"caught", "lost"}
    assert chase.advance("1000d")["events"] == []


def test_deleting_either_ship_ends_the_pursuit(chase):
    chase.add_ship("Other", astrogation=SURE)
    chase.gm.jump("Prey", "Tatooine")
    first, second = pursue(chase), pursue(chase, "Other")
    chase.gm.delete("/v1/ships/Other")
    assert state(chase, second) == ("called_off", "ship_deleted", 1)
    chase.gm.delete("/v1/ships/Prey")
    assert state(chase, first) == ("lost", "quarry_gone", 1)
    assert [event["ship"] for event in chase.advance("100d")["events"]] == ["Hunter"]


def test_voiding_either_jump_ends_the_pursuit(chase):
    chase.add_ship("Other", astrogation=SURE)
    lead = chase.gm.jump("Prey", "Tatooine")
    first, second = pursue(chase), pursue(chase, "Other")
    chase.gm.delete(f"/v1/jumps/{second['legs'][0]}")
    assert state(chase, second) == ("called_off", "leg_voided", 1)
    chase.advance("20d")
    chase.gm.delete(f"/v1/jumps/{lead['id']}")
    assert state(chase, first) == ("lost", "trail_voided", 1)


def test_a_pursuit_that_is_called_off_finishes_its_leg(chase):
    flee(chase, "One", "Two")
    pursuit = pursue(chase)
    assert chase.gm.delete(f"/v1/pursuits/{pursuit['id']}")["status"] == "called_off"
    chase.advance("100d")
    assert chase.gm.ship("Hunter")["location"]["name"] == "One"


def test_a_d6_pursuer_catches_a_quarry_that_is_still_calculating(d6):
    for name in ("Prey", "Hunter"):
        d6.add_ship(name, astrogation="30D")
    d6.advance(to=d6.gm.jump("Prey", "Tatooine", roll=99)["departs_at"])
    pursuit = pursue(d6)
    d6.advance(to=d6.gm.items("/v1/jumps")[0]["arrives_at"])
    d6.gm.jump("Prey", "Naboo", calculation_minutes_added=60)
    assert d6.advance()["events"][-1]["type"] == "pursuit.caught"
    assert state(d6, pursuit) == ("caught", None, 1)


def test_hiding_the_quarry_from_players_does_not_unpost_its_course(chase):
    chase.edit_ship("Prey", hidden=True)
    flee(chase, "One")
    pursuit = pursue(chase, rolls={"astrogation": 2, "overstress": 100})
    chase.advance("100d")
    assert state(chase, pursuit) == ("caught", None, 2)


@pytest.mark.parametrize("row", [4, 12, 17])
def test_a_d6_pursuer_goes_on_when_off_course_lost_or_down_to_its_backup(d6, row):
    d6.add_ship("Prey")
    d6.add_ship("Hunter", astrogation="30D", backup_hyperdrive=9)
    d6.gm.jump("Prey", "Naboo", roll=99)
    d6.advance("60d")
    rolls = {"astrogation": 1, "mishap_row": row, "piloting": 30, "truncated": 7, "system_hit": 1}
    pursuit = pursue(d6, rolls=rolls | {"off_course": 5})
    d6.advance("3000d")
    assert state(d6, pursuit) == ("caught", None, 2)


def test_calling_a_pursuit_off_stops_a_leg_that_has_not_left(d6):
    for name in ("Prey", "Hunter"):
        d6.add_ship(name)
    d6.gm.jump("Prey", "Naboo")
    d6.advance()
    d6.gm.delete(f"/v1/pursuits/{pursue(d6)['id']}")
    assert d6.gm.ship("Hunter")["status"] == "idle"
