import pytest

from astrogate.errors import Conflict
from astrogate.rules.d6 import RULES
from astrogate.rules.dice import Dice
from astrogate.rules.places import Place
from tests.rules.d6.table import HOME, HOUR, USUAL, after, house, mishap, modifiers, plot, ship

ADRIFT = Place("Deep space 1", "L-9", "deep_space", region="Core")


def onward(flight, **order):
    return plot(**{"start": ADRIFT, "way": {"remembered": flight.ending.onward}} | order)


def repair(state, rules=USUAL, **order):
    return RULES.repairs.plan(order, ship(state=state), "main", HOME, rules)


def test_the_next_jump_has_the_rest_of_the_hours_and_sectors():
    plotted = onward(mishap(12, plotted=plot(sectors=3), distance=10, truncated=10))
    assert modifiers(plotted) == {"sectors": 10, "from_uncharted": 5}
    assert plotted.travel_seconds == 15 * 4 * HOUR


def test_the_jump_back_on_course_takes_the_rolled_hours():
    plotted = onward(mishap(4, plotted=plot(sectors=3), off_course=5))
    assert (plotted.dc, plotted.travel_seconds) == (21, 5 * 4 * HOUR)


def test_a_ship_that_never_left_has_the_same_jump_ahead():
    first = plot(proximity="same_system")
    again = onward(mishap(3, plotted=first), start=HOME)
    assert (again.dc, again.travel_seconds) == (first.dc, first.travel_seconds)


def test_the_ship_remembers_what_it_was_told_of_a_place_off_the_map():
    nowhere = Place("Nowhere")
    told = {"region": "outer_rim", "development": "industrial"}
    flight = mishap(4, plotted=plot(end=nowhere, sectors=2, destination=told), off_course=1)
    again = onward(flight, start=Place("Deep space 2", kind="deep_space"), end=nowhere, by_gm=False)
    assert again.travel_seconds == 1 * 2 * 4 * HOUR


def test_a_lost_ship_reaches_only_an_adjacent_system_until_it_has_surveyed():
    flight = mishap(12, piloting=30, truncated=7)
    lost = after(flight)
    with pytest.raises(Conflict, match="lost in deep space"):
        onward(flight, vessel=lost)
    assert plot(lost, start=ADRIFT, proximity="adjacent_system").dc == 21
    assert onward(flight, vessel=after(flight, ship(long_range_sensors=True))).dc == 26
    assert onward(flight, vessel=lost.without_notes()).dc == 26
    assert onward(flight, vessel=lost.surveyed(ADRIFT)).dc == 21


def test_a_survey_takes_an_hour_in_open_space_and_a_week_in_a_system():
    assert RULES.surveys.seconds(ADRIFT, USUAL) == HOUR
    assert RULES.surveys.seconds(HOME, house(5)) == 5 * 24 * HOUR


def test_a_place_is_charted_once():
    twice = ship().surveyed(HOME).surveyed(Place("HOME"))
    assert twice.sheet["private_charts"] == ["Home"]


@pytest.mark.parametrize(
    ("state", "jumps"),
    [("light_damage", True), ("heavy_damage", True), ("disabled", False), ("burnt_out", False)],
)
def test_a_damaged_drive_is_a_moderate_repair_of_an_hour_a_try(state, jumps):
    terms = repair(state)
    assert (terms.dc, terms.seconds_per_check, terms.successes_needed) == (11, HOUR, 1)
    assert RULES.can_jump(ship(state=state), "main") is jumps


def test_an_overloaded_drive_needs_facilities():
    with pytest.raises(Conflict, match="facilities"):
        repair("overloaded")
    terms = repair("overloaded", facilities=True)
    assert (terms.dc, terms.seconds_per_check) == (21, 24 * HOUR)


def test_a_repair_that_no_roll_can_pass_is_refused():
    with pytest.raises(Conflict, match="at most 12"):
        repair("disabled", house(wild_die="off"), dc=13)


@pytest.mark.parametrize(("roll", "success"), [(8, False), (9, True)])
def test_a_repair_check_adds_the_bonus(roll, success):
    dice = Dice(b"test", {"repair": [roll]})
    assert RULES.repairs.check(repair("disabled", bonus=2), ship(), USUAL, dice).success is success
