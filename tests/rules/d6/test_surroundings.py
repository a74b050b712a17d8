from fractions import Fraction

import pytest

from tests.rules.d6.table import after, mishap, plot

SURVIVED = {"damage": 1, "hull": 30, "system_hit": 1}


def dropped(truncated, **rolls):
    return mishap(12, piloting=30, truncated=truncated, **rolls)


def seen(truncated, **rolls):
    return dropped(truncated, **rolls).ending.facts["surroundings"]


@pytest.mark.parametrize(
    ("row", "own", "rolls"),
    [
        (2, {"kind": "small_black_hole", "diameter_km": 3}, {}),
        (3, {"kind": "brown_dwarf", "has_planets": True}, {"dwarf_system": 90}),
        (3, {"kind": "brown_dwarf", "has_planets": False}, {"dwarf_system": 91}),
    ],
)
def test_a_dark_hazard_is_orbited_or_drifts_and_has_a_bounty(row, own, rolls):
    close = {"sublight_hours": 1, "in_orbit": True, "charted": True, "bounty": 400}
    far = {"sublight_hours": 2, "in_orbit": False, "drift_speed": 5, "charted": False}
    assert seen(row, sublight=3, hazard_charted=90, bounty=4, **rolls) == own | close
    uncharted = seen(row, sublight=4, drift=5, hazard_charted=91, bounty=4, **rolls)
    assert uncharted == own | far | {"bounty": 4000}


@pytest.mark.parametrize(("drift", "speed"), [(1, 0), (6, 5)])
def test_interstellar_debris(drift, speed):
    expected = {"kind": "interstellar_debris", "diameter_km": 4, "drift_speed": speed}
    assert seen(4, debris_diameter=4, drift=drift) == expected


def test_stellar_debris():
    assert seen(5, sublight=9) == {"kind": "stellar_debris", "sublight_hours": 9}


@pytest.mark.parametrize(("roll", "radiation"), [(3, "dangerous"), (4, "possible"), (5, "none")])
def test_a_stellar_body_burns_those_who_are_close(roll, radiation):
    expected = {"sublight_hours": roll - 2, "in_orbit": True, "radiation": radiation}
    assert seen(6, sublight=roll) == {"kind": "stellar_body"} | expected


def test_deep_space_leaves_the_ship_lost_by_its_last_beat():
    flight = dropped(7)
    assert flight.ending.facts["surroundings"] == {"kind": "deep_space", "lost": True}
    assert (flight.beats[-1].effect, flight.beats[-1].after) == (
        {"lost": True},
        flight.ending.after,
    )


def test_a_dwarf_planet_has_a_star_or_leaves_the_ship_lost():
    rolls = {"dwarf_diameter": 7, "bounty": 2, "system_distance": 17}
    both = {"kind": "uncharted_dwarf_planet", "diameter_km": 700, "bounty": 200}
    housed = seen(8, dwarf_has_star=50, dwarf_distance=2, **rolls)
    assert housed == both | {"sublight_hours": 1, "lost": False, "system_hours": 17}
    rogue = dropped(8, dwarf_has_star=51, dwarf_distance=1, **rolls)
    assert rogue.ending.facts["surroundings"] == both | {"sublight_hours": 0, "lost": True}
    assert after(rogue).notes == {"lost": True}


def test_each_planet_of_a_system_has_its_own_distance():
    expected = {"kind": "mid_system", "planets": [0, 5, 10], "system_status": "inhabited"}
    assert seen(9, planets=3, sublight=[2, 7, 12], system_status=100) == expected


@pytest.mark.parametrize(("row", "kind"), [(9, "mid_system"), (10, "planet"), (11, "moon")])
@pytest.mark.parametrize(
    ("region", "roll", "status"),
    [
        ("outer_rim", 10, "unknown"),
        ("outer_rim", 11, "uncharted"),
        ("outer_rim", 55, "uncharted"),
        ("outer_rim", 56, "uninhabited"),
        ("outer_rim", 91, "uninhabited"),
        ("outer_rim", 92, "inhabited"),
        ("mid_rim", 1, "uncharted"),
        ("expansion_region", 1, "uncharted"),
        ("inner_rim", 55, "uninhabited"),
        ("inner_core", 1, "uninhabited"),
        ("colonies", 92, "inhabited"),
    ],
)
def test_the_nearer_region_sets_a_floor_on_how_well_a_system_is_known(
    row, kind, region, roll, status
):
    plotted = plot(destination={"region": region})
    there = seen(row, plotted=plotted, distance=11, system_status=roll)
    assert (there["kind"], there["system_status"]) == (kind, status)
    assert seen(row, plotted=plotted, distance=9, system_status=1)["system_status"] == "uninhabited"


@pytest.mark.parametrize(
    ("which", "roll", "share", "result"),
    [(90, 7, None, "mishap"), (90, 2, None, "arrived"), (91, 2, Fraction(0), "mishap")],
)
def test_another_ship_is_met_at_one_end_or_the_other(which, roll, share, result):
    ending = dropped(12, other_ship=which, sublight=roll).ending
    assert (ending.share, ending.result, ending.facts["sublight_hours"]) == (
        share,
        result,
        roll - 2,
    )


@pytest.mark.parametrize(
    ("row", "field", "least"),
    [
        (2, "sublight_hours", 0),
        (3, "sublight_hours", 0),
        (5, "sublight_hours", 2),
        (6, "sublight_hours", 0),
        (8, "sublight_hours", 0),
        (8, "system_hours", 5),
        (9, "planets", [0, 0]),
        (12, "sublight_hours", 0),
    ],
)
def test_a_direct_impact_ends_as_near_as_the_dice_allow(row, field, least):
    far = {"sublight": [12, 12], "dwarf_distance": 2, "system_distance": 30}
    flight = mishap(20, truncated=row, dwarf_has_star=1, planets=2, **far, **SURVIVED)
    assert flight.ending.facts["surroundings"][field] == least


def test_only_a_ship_that_survives_is_told_how_to_find_its_way():
    assert "survey" in dropped(7).beats[-1].text
    assert "survey" not in dropped(7, mishap_row=20, damage=200).beats[-1].text
