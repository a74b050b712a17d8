from itertools import pairwise

import pytest

from tests.support.table import DAY


def net(jump):
    return sum(modifier["value"] for modifier in jump["modifiers"])


@pytest.fixture
def chase(table):
    """A has left: 6 squares at x2, in combat, unposted."""
    for name, hyperdrive in (("A", 2), ("B", 1), ("C", 3)):
        table.add_ship(name, hyperdrive=hyperdrive)
    table.lead = table.gm.jump("A", "Far", squares=6, in_combat=True, posted=False, roll=40)
    return table


def test_the_worked_example_of_a_b_and_c(chase):
    assert (chase.lead["dc"], net(chase.lead)) == (12, -15)
    posted = chase.gm.quote("B", follow="A", moving=True)
    assert (posted["dc"], net(posted), posted["travel_seconds"]) == (12, -30, 6 * DAY)
    assert net(chase.gm.jump("B", follow="A", moving=True, posted=False, roll=60)) == -40
    third = chase.gm.jump("C", follow="b", roll=70)
    assert (third["dc"], net(third), third["travel_seconds"]) == (12, -50, 18 * DAY)
    assert [(each["inherited_from"], each["value"]) for each in third["modifiers"]] == [
        ("A", -5),
        ("A", -20),
        ("B", -5),
        ("B", -20),
    ]
    arrivals = [(event["ship"], event["at"]) for event in chase.advance("30d")["events"]]
    assert arrivals == [("B", 6 * DAY), ("A", 12 * DAY), ("C", 18 * DAY)]


def test_a_long_chain_adds_up_what_came_from_further_back_than_three_ships(chase):
    for ship in "DEF":
        chase.add_ship(ship)
    for quarry, ship in pairwise("ABCDEF"):
        last = chase.gm.jump(ship, follow=quarry, posted=False, roll=500)
    assert [
        (each.get("inherited_from"), each["name"], each["value"]) for each in last["modifiers"]
    ] == [
        ("C", "in_combat", -5),
        ("C", "following_unposted", -60),
        ("D", "following_unposted", -20),
        ("E", "following_unposted", -20),
        (None, "unposted", -10),
    ]


def test_a_bonus_counts_but_is_not_handed_down_and_added_days_earn_nothing(chase):
    second = chase.gm.jump("B", follow=chase.lead["id"], bonus=4, slowed_days=2)
    assert (second["dc"], net(second), second["travel_seconds"]) == (12, -21, 8 * DAY)
    assert net(chase.gm.quote("C", follow="B")) == -25


def test_a_follower_can_rush_only_once(chase):
    assert chase.gm.quote("B", follow="A", rushed=1)["rounds"] == 1
    assert (
        chase.gm.quote("B", status=422, follow="A", rushed=2)["errors"][0]["pointer"] == "/rushed"
    )


def test_a_follower_who_fails_goes_by_the_quarrys_drive_and_stresses_its_own(chase):
    failed = chase.gm.jump("C", follow="A", roll=32, rolls={"overstress": 29})
    assert failed["outcome"]["squares_covered"] == 3
    assert failed["outcome"]["engine_stressed"]


def test_a_follow_that_cannot_be_made_says_why(chase):
    def refusal(ship):
        return chase.gm.quote(ship, status=409, follow="A")["code"]

    chase.add_ship("Away", "Corellia")
    assert refusal("Away") == "not_together"
    chase.add_ship("Late")
    assert refusal("Late") == "not_a_witness"
    chase.edit_ship("B", trained_pilot=False)
    assert refusal("B") == "untrained_pilot"
    chase.gm.patch("/v1/campaign", {"house_rules": {"trace_lifetime": "1d"}})
    chase.advance("1d")
    chase.gm.quote("C", follow="A")
    chase.advance(1)
    assert refusal("C") == "cold_trail"


def test_the_gm_can_name_a_witness(chase):
    chase.add_ship("Late", party=True)
    assert chase.player.items("/v1/traces") == []
    path = f"/v1/traces/{chase.lead['id']}"
    assert chase.gm.patch(path, {"witnesses": ["late"]})["witnesses"] == ["Late"]
    assert chase.player.get(path)["to"] is None
    chase.player.jump("Late", follow="A")
    assert chase.gm.patch(path, {"witnesses": ["Nobody"]}, 422)["errors"]


@pytest.mark.parametrize("by_jumping", [True, False])
def test_a_witness_that_leaves_and_comes_back_still_saw_it_go(chase, by_jumping):
    for place in ("Corellia", "Coruscant"):
        if by_jumping:
            chase.gm.jump("B", place, roll=30)
            chase.advance("10d")
        else:
            chase.edit_ship("B", location=place)
    chase.gm.jump("B", follow="A")


def test_a_ship_on_the_trail_can_follow_the_next_trace_too(chase):
    chase.advance()
    chase.gm.jump("A", "Farther", squares=1, posted=False, roll=40)
    chase.add_ship("Late", "Far")
    chase.gm.jump("Late", status=409, follow="A")
    chase.gm.jump("B", follow="A", roll=60)
    chase.advance("6d")
    assert chase.gm.quote("B", follow="A")["to"]["name"] == "Farther"


@pytest.mark.parametrize("follow_misjumps", [False, True])
def test_a_follower_reaches_the_plotted_destination_unless_the_house_says(
    new_table, follow_misjumps
):
    table = new_table(follow_misjumps=follow_misjumps)
    table.add_ship("A")
    table.add_ship("B")
    table.gm.jump("A", "Tatooine", roll=5)
    table.gm.jump("B", follow="A", roll=20)
    table.advance()
    expected = table.gm.ship("A")["location"]["name"] if follow_misjumps else "Tatooine"
    assert table.gm.ship("B")["location"]["name"] == expected


def test_traces_are_found_by_place_and_by_ship(chase):
    chase.gm.jump("B", "Corellia", roll=30)
    chase.advance()
    chase.gm.jump("B", "Coruscant", roll=30)

    def found(**query):
        traces = chase.gm.items("/v1/traces", limit=1, **query)
        return [(trace["ship"], trace["from"]["name"]) for trace in traces]

    assert found() == [("A", "Coruscant"), ("B", "Coruscant"), ("B", "Corellia")]
    assert found(**{"from": "coruscant"}) == [("A", "Coruscant"), ("B", "Coruscant")]
    assert found(ship="b") == [("B", "Coruscant"), ("B", "Corellia")]
    assert found(ship="B", **{"from": "Corellia"}) == [("B", "Corellia")]


def test_d6_followers_inherit_the_dc_with_20_in_place_of_10(d6):
    for name in "ABC":
        d6.add_ship(name)
    lead = d6.gm.jump("A", "Tatooine", posted=False, roll=99)
    d6.advance()
    second = d6.gm.jump("B", follow="A", mass_shadow=True, posted=False, roll=200)
    d6.advance()
    third = d6.gm.quote("C", follow="B")
    assert (lead["dc"], second["dc"], third["dc"]) == (61, 71 + 15 + 10, 71 + 15 + 20)


def test_under_follow_misjumps_a_follower_ends_where_the_quarry_really_did(new_table):
    table = new_table(follow_misjumps=True)
    table.add_ship("A")
    table.add_ship("B")
    lead = table.gm.jump("A", "Tatooine", roll=10)
    table.gm.jump("B", follow="A", roll=20)
    table.advance("4d")
    table.gm.post(f"/v1/jumps/{lead['id']}/interruption")
    table.advance("30d")
    assert table.gm.ship("B")["location"] == table.gm.ship("A")["location"]
