"""What a planner is given, and what it answers."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import NamedTuple

from astrogate.common.types import Json
from astrogate.galaxy.galaxy import Galaxy
from astrogate.galaxy.planner.effort import Effort
from astrogate.rules.contract import HouseRules, Route
from astrogate.rules.places import Place
from astrogate.rules.vessel import Vessel


class Trip(NamedTuple):
    galaxy: Galaxy
    waypoints: tuple[Place, ...]
    """Where the ship is, each place that it must call at, and its destination."""
    vessel: Vessel
    house: HouseRules
    order: Json
    """A jump's fields, without the ship, the destination and the rolls."""
    min_chance: float
    by_gm: bool = True
    avoid: frozenset[str] = frozenset()
    """The keys of the systems not to stop at."""
    remembered: Mapping[str, Json] = {}
    """What the ship knows of the way from here, by the key of the place that it leads to."""
    most_seconds: int | None = None
    """Asks for the safest way that takes no longer than this, whatever `min_chance` is."""
    cached: frozenset[tuple[str, str]] = frozenset()
    """The keys of the two ends of each jump that the ship has cached."""

    @property
    def stages(self) -> list[tuple[Place, Place]]:
        return list(pairwise(self.waypoints))

    def route(self, stage: int, to: Place) -> Route:
        """One jump from the start of a stage."""
        start = self.waypoints[stage]
        route = self.galaxy.route(start, to)._replace(cached=(start.key, to.key) in self.cached)
        return route if stage else route._replace(remembered=self.remembered.get(to.key))


class Hop(NamedTuple):
    """One leg, as it is ordered."""

    to: Place
    fields: Json


class Found(NamedTuple):
    best: list[Hop]
    """Empty when no way with any chance at all was found."""
    alternatives: list[list[Hop]]
    exhaustive: bool = True
    """The search ran to its end, so there is no better plan."""


class Planner(NamedTuple):
    search: Callable[[Trip, Effort, bool], Found]
    """The flag asks for alternatives."""
    first_leg: tuple[str, ...]
    """The fields that describe the moment of leaving."""
    from_the_origin: tuple[str, ...]
    """Those that describe the origin."""
    whole_way: tuple[str, ...]
    """Those that describe one jump from the origin to the destination."""
    last_leg: tuple[str, ...]
    chooses: tuple[str, ...]
    """Those that no leg is given as they stand."""
    trades_time_for_safety: bool = False
    """Whether it heeds `Trip.most_seconds`."""

    def whole_way_fields(self, order: Json) -> tuple[str, ...]:
        """`trade_route: false` says nothing of the whole way: it keeps every leg off lanes."""
        return tuple(field for field in self.whole_way if order.get(field))

    def fields(self, order: Json, first: bool, last: bool) -> Json:
        """The part of a trip's order that holds for one of its legs."""
        dropped = self.chooses
        dropped += () if first else self.first_leg + self.from_the_origin
        dropped += () if last else self.last_leg
        dropped += () if first and last else self.whole_way_fields(order)
        return without(order, dropped)


def without(order: Json, fields: tuple[str, ...]) -> Json:
    return {field: value for field, value in order.items() if field not in fields}
