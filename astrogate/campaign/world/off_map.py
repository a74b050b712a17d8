"""Keeping track of how far a ship has gone where the map cannot say."""

from fractions import Fraction
from math import ceil

from msgspec.structs import replace

from astrogate.campaign.core.turn import Turn
from astrogate.rules.contract import Plot, Route
from astrogate.rules.places import Place, Reached


def measured_goal(turn: Turn, route: Route, plot: Plot) -> Place:
    """A destination that is off the map, as this jump reaches it."""
    origin, goal = route.origin, route.destination
    known, ours = goal.reached, origin.reached
    if goal.key == origin.key or (route.remembered and known and ours and known.base == ours.base):
        return goal
    reached = _after(origin, ceil(turn.rules.distances.of(plot) / (plot.reach or Fraction(1))))
    if way := turn.rules.distances.whole_way(plot):
        reached = replace(reached, origin=origin.key, way=tuple(way.items()))
    return replace(turn.rules.distances.as_plotted(goal, plot), reached=reached)


def measured_point(turn: Turn, point: Place, origin: Place, plot: Plot, share: Fraction) -> Place:
    """A point at that share of a jump."""
    if point.grid:
        return point
    return replace(point, reached=_after(origin, ceil(turn.rules.distances.of(plot) * share)))


def _after(origin: Place, distance: int) -> Reached:
    before = origin.reached or Reached(origin, 0)
    return Reached(before.base, before.distance + distance)
