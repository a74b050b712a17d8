"""How long the astrogator works before the jump, and what hurry or care does to the DC."""

from math import ceil
from typing import NamedTuple

from astrogate.common.durations import DAY, HOUR, MINUTE, spoken_duration
from astrogate.errors import Invalid
from astrogate.rules.contract import PlotInputs
from astrogate.rules.d6.damage import LIGHTLY_DAMAGED_DRIVE_TIMES
from astrogate.rules.d6.sheet import Order

CACHED = MINUTE
SENSOR_READINGS = DAY
MOST_FOR_TIME_ADDED = 10


class Method(NamedTuple):
    name: str
    seconds: int | None
    """None is a week, whose length is a house rule."""
    floor: int = HOUR
    cut_for_each_point: int = HOUR
    added_for_each_point: int | None = None


# By whether a nav computer is used, and whether the destination is charted.
METHODS = {
    (True, True): Method("nav_computer", 30 * MINUTE, MINUTE, 2 * MINUTE, HOUR),
    (False, True): Method("by_hand", 24 * HOUR),
    (True, False): Method("nav_computer_uncharted", 24 * HOUR),
    (False, False): Method("by_hand_uncharted", None),
}


class Calculation(NamedTuple):
    method: str
    seconds: int
    penalty: int = 0
    relief: int = 0


def calculation(inputs: PlotInputs, order: Order, nav_computer: bool, charted: bool) -> Calculation:
    slowed = inputs.vessel.drive(order.drive).state == "light_damage"
    times = LIGHTLY_DAMAGED_DRIVE_TIMES if slowed else 1
    added = order.calculation_minutes_added * MINUTE
    fits = inputs.route.cached and charted and not added
    if order.cached or (fits and order.cached is None):
        if not charted:
            raise Invalid("cached", "Coordinates can be cached only for a charted destination.")
        if added:
            raise Invalid(
                "calculation_minutes_added",
                "The time to load cached coordinates cannot be changed: leave one of them out.",
            )
        return Calculation("cached", CACHED * times)
    method = METHODS[nav_computer, charted]
    usual = (method.seconds or inputs.house.days_per_week * DAY) * times
    if usual + added < method.floor:
        raise Invalid(
            "calculation_minutes_added",
            f"The calculation takes {spoken_duration(usual)} and cannot be cut below "
            f"{spoken_duration(method.floor)}.",
        )
    seconds = usual + added + (0 if charted else SENSOR_READINGS)
    if added < 0:
        return Calculation(method.name, seconds, penalty=ceil(-added / method.cut_for_each_point))
    points = added // method.added_for_each_point if method.added_for_each_point else 0
    return Calculation(method.name, seconds, relief=-min(points, MOST_FOR_TIME_ADDED))
