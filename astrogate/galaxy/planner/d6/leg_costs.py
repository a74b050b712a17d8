"""What a D6 leg costs in time and risk, as the rules' own plotting weights it."""

from functools import lru_cache
from typing import NamedTuple

from astrogate.common.durations import HOUR, MINUTE
from astrogate.common.types import Json
from astrogate.errors import Conflict
from astrogate.galaxy.planner.risk import risk_of
from astrogate.galaxy.planner.trip import Trip
from astrogate.rules.contract import OffTheMap, PlotInputs, Route
from astrogate.rules.d6.astrogation import HOURS_ADDED_FOR_EACH_POINT, plot
from astrogate.rules.d6.calculation import METHODS, MOST_FOR_TIME_ADDED
from astrogate.rules.d6.chances import chance_of_at_least
from astrogate.rules.d6.codes import Code, WildDie, wild_die
from astrogate.rules.d6.sheet import code_of, net
from astrogate.rules.places import Place

TIME_ADDED = ("calculation_minutes_added", "travel_hours_added")
CALCULATION_FOR_EACH_POINT = {each.name: each.added_for_each_point for each in METHODS.values()}


class AddedTime(NamedTuple):
    """Time added to a leg, and the risk that is left."""

    seconds: int
    risk: int
    fields: Json


class LegCost:
    """A leg's time, and the ways to add time to it. Many pairs of worlds share one."""

    __slots__ = ("fields", "options", "seconds", "to")

    def __init__(self, seconds: int, options: tuple[AddedTime, ...], fields: Json) -> None:
        self.seconds = seconds
        self.options = options
        self.fields = fields
        self.to: Place | None = None
        """Set where the cost holds for one world only."""


@lru_cache(maxsize=1024)
def time_options(
    needed: int, skill: Code, wild: WildDie, calculation_a_point: int | None, most_risk: int
) -> tuple[AddedTime, ...]:
    """The quickest way to each lower DC that is any safer. Calculating is the cheaper kind."""
    by_calculating = MOST_FOR_TIME_ADDED if calculation_a_point else 0
    found: list[AddedTime] = []
    for points in range(by_calculating + MOST_FOR_TIME_ADDED + 1):
        risk = risk_of(chance_of_at_least(needed - points, skill, wild))
        if risk <= most_risk and not (found and found[-1].risk <= risk):
            calculating = min(points, by_calculating) * (calculation_a_point or 0)
            hours = max(0, points - by_calculating) * HOURS_ADDED_FOR_EACH_POINT
            added = zip(TIME_ADDED, (calculating // MINUTE, hours), strict=True)
            fields = {field: amount for field, amount in added if amount}
            found.append(AddedTime(calculating + hours * HOUR, risk, fields))
    return tuple(found)


def plot_leg(
    trip: Trip, route: Route, fields: Json, first: bool, to_a_stop: bool, most_risk: int
) -> LegCost | None:
    """A leg's cost. None where the ship cannot make the jump, or only at more than that risk."""
    vessel = trip.vessel if first else trip.vessel.without_notes()
    try:
        plotted = plot(PlotInputs(fields, vessel, route, trip.house, trip.by_gm))
    except (Conflict, OffTheMap):
        return None
    if to_a_stop and not plotted.distance["destination"]["charted"]:
        return None
    choices = time_options(
        plotted.dc - net(plotted.modifiers, "roll"),
        code_of(vessel, "astrogation"),
        wild_die(trip.house),
        CALCULATION_FOR_EACH_POINT.get(plotted.figures["calculation"]),
        most_risk,
    )
    if any(map(fields.get, TIME_ADDED)):
        # The order has set its own times, so it is flown as it stands or not at all.
        choices = tuple(added_time for added_time in choices if not added_time.fields)
    seconds = plotted.calculation_seconds + plotted.travel_seconds
    return LegCost(seconds, choices, fields) if choices else None
