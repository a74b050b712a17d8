from fractions import Fraction

import pytest

from astrogate.rules.contract import EarlyExit, PendingCheck
from astrogate.rules.d6 import RULES
from tests.rules.d6.table import HOUR, after, fly, mishap, rolled

CREW = RULES.asked_in_flight
HEAVY = {"damage": 19, "hull": 10, "system_hit": 1}


@pytest.mark.parametrize(
    ("row", "roll", "dc"),
    [(8, "piloting", 21), (9, "fine_tune", 21), (12, "piloting", 11), (15, "piloting", 21)],
)
def test_a_crew_check_waits_for_the_table_once_the_mishap_is_told(row, roll, dc):
    flight = mishap(row, asked=CREW)
    assert (flight.ask, flight.ending) == (
        PendingCheck(5 * HOUR, roll, dc, may_shut_off=row < 10),
        None,
    )
    assert [beat.events for beat in flight.beats] == [("jump.mishap",)]


def test_shutting_down_a_damaged_drive_waits_too():
    assert mishap(15, asked=CREW, piloting=21, system_hit=4).ask == PendingCheck(
        5 * HOUR, "survival", 16
    )


def test_a_table_that_is_asked_may_fly_on_with_heavy_damage():
    assert mishap(8, asked=CREW, piloting=1, **HEAVY).ask
    assert mishap(8, asked=CREW, piloting=[1, 21], **HEAVY).ending.result == "arrived"


def test_the_table_may_shut_off_instead_of_rolling():
    flight = mishap(8, asked=CREW, cut=EarlyExit(7 * HOUR, instead_of_rolling=True), truncated=7)
    ending = flight.ending
    assert (ending.result, ending.after, ending.share) == ("mishap", 7 * HOUR, Fraction(1, 2))
    assert "piloting" not in rolled(flight)
    assert flight.beats[-1].after == ending.after


def test_shutting_off_does_not_avoid_a_mass_shadow():
    flight = mishap(12, asked=CREW, cut=EarlyExit(5 * HOUR, instead_of_rolling=True))
    assert "piloting" in rolled(flight)


def test_a_good_jump_cut_short_is_in_deep_space_at_the_share_of_the_time():
    ending = fly(astrogation=30, cut=EarlyExit(3 * HOUR)).ending
    assert (ending.result, ending.after, ending.share) == ("interrupted", 3 * HOUR, Fraction(3, 10))
    assert (ending.onward["hours"], ending.onward["sectors"]) == ("7", 1)


@pytest.mark.parametrize("row", [4, 5, 8, 9, 11, 12, 15, 16, 17, 18, 19, 20])
def test_a_mishap_still_to_come_strikes_at_the_cut_and_gains_no_ground(row):
    flight = mishap(row, asked=CREW, cut=EarlyExit(HOUR), truncated=10)
    assert flight.ending.facts["mishaps"][0]["row"] == row
    assert {beat.after for beat in flight.beats} == {HOUR}
    assert (flight.ending.result, flight.ending.share) == ("interrupted", Fraction(1, 10))


def test_a_cut_does_not_dodge_the_damage():
    assert after(mishap(19, cut=EarlyExit(HOUR), **HEAVY)).sheet["damage"] == "heavy"


def test_going_off_course_at_a_cut_adds_to_the_rest_of_the_way():
    assert mishap(4, cut=EarlyExit(HOUR), off_course=3).ending.onward["hours"] == "12"
