"""Where a Saga trip stops: at systems that lie on the way, and otherwise in deep space."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest
from typing import NamedTuple
from weakref import WeakKeyDictionary

from astrogate.common.pacing import give_way, paced
from astrogate.galaxy.galaxy import Galaxy
from astrogate.galaxy.planner.saga.line import Line
from astrogate.galaxy.planner.trip import Hop, Planner, Trip
from astrogate.rules.places import Place, Square
from astrogate.rules.saga.astrogation import DIAGONALS, squares_between

LISTS_A_SQUARE = 32
"""Only the choice between equally good plans depends on it."""


class StopList(NamedTuple):
    systems: int
    evenness: int
    """A failed jump wastes its whole time, so short ones are better."""
    stops: tuple[tuple[int, Place | None], ...]
    """How far along the line each is, and its system."""
    anchor: tuple[int, Place]
    """The latest stop that is a place, from which the next system is measured."""

    def score(self) -> tuple[int, int]:
        return self.systems, self.evenness

    def on_to(self, square: int) -> "StopList":
        length = square - (self.stops[-1][0] if self.stops else 0)
        stops = (*self.stops, (square, None))
        return StopList(self.systems, self.evenness - length**2, stops, self.anchor)

    def at(self, place: Place) -> "StopList":
        """The same list, with its latest stop made at that place."""
        stop = self.stops[-1][0], place
        return StopList(self.systems + 1, self.evenness, (*self.stops[:-1], stop), stop)


class Stops:
    def __init__(self, planner: Planner, trip: Trip, line: Line) -> None:
        self._planner, self._trip, self._line = planner, trip, line
        self._diagonals = trip.house.own.get("diagonals", DIAGONALS)
        self._waypoints = dict(zip(line.waypoints, trip.waypoints, strict=True))
        self._on_the_way: dict[int, list[Place]] = defaultdict(list)
        for stage in range(len(trip.stages)):
            for squares, system in self._systems(stage):
                self._on_the_way[line.waypoints[stage] + squares].append(system)

    def hops(self, jumps: int) -> list[Hop]:
        lists = {0: [StopList(0, 0, (), (0, self._trip.waypoints[0]))]}
        for left in range(jumps, 0, -1):
            arriving: dict[int, list[StopList]] = defaultdict(list)
            for square, here in lists.items():
                for further in self._line.best_hops(square, left):
                    arriving[further] += [stop_list.on_to(further) for stop_list in here]
                    give_way()
            lists = {square: self._stop(square, here) for square, here in arriving.items()}
        return list(self._orders(lists[self._line.waypoints[-1]][0]))

    def _stop(self, square: int, arriving: list[StopList]) -> list[StopList]:
        """The best list for each anchor, and those that can end at a system in this square."""
        by_anchor = {
            stop_list.anchor: stop_list for stop_list in sorted(arriving, key=StopList.score)
        }
        lists = nlargest(LISTS_A_SQUARE, by_anchor.values(), key=StopList.score)
        if waypoint := self._waypoints.get(square):
            return [lists[0].at(waypoint)]
        at_systems = []
        for system in self._on_the_way.get(square, ()):
            able = (
                stop_list
                for stop_list in lists
                if self._is_on_the_way(stop_list.anchor, square, system)
            )
            if stop_list := next(able, None):
                at_systems.append(stop_list.at(system))
            give_way()
        return nlargest(LISTS_A_SQUARE, at_systems + lists, key=StopList.score)

    def _is_on_the_way(self, anchor: tuple[int, Place], square: int, system: Place) -> bool:
        along, place = anchor
        return along in self._waypoints or self._between(place, system) == square - along

    def _systems(self, stage: int) -> Iterator[tuple[int, Place]]:
        """One for each square on a shortest way, with its distance from the stage's start."""
        trip, (start, end) = self._trip, self._trip.stages[stage]
        whole = self._line.waypoints[stage + 1] - self._line.waypoints[stage]
        mapped = self._between(start, end)
        if not (start.square and end.square) or trip.order.get("squares", mapped) != mapped:
            return
        remembered = {} if stage else trip.remembered
        first, last, diagonals = start.square, end.square, self._diagonals
        on_the_way = {
            square: squares
            for square in trip.galaxy.keys_by_square
            if (squares := squares_between(first, square, diagonals)) < whole
            and squares + squares_between(square, last, diagonals) == whole
        }
        ranked = {square: _best_first(trip.galaxy, square) for square in on_the_way}
        for square in sorted(ranked, key=lambda square: ranked[square][0]):
            squares = on_the_way[square]
            for *_, key in ranked[square]:
                log = remembered.get(key, {"squares": squares})
                if key not in trip.avoid and log["squares"] == squares:
                    yield squares, trip.galaxy.systems[key]
                    break

    def _between(self, one: Place, other: Place) -> int:
        start, end = one.square, other.square
        return squares_between(start, end, self._diagonals) if start and end else 0

    def _orders(self, stop_list: StopList) -> Iterator[Hop]:
        trip, begun, stretch = self._trip, 0, []
        for along, place in stop_list.stops:
            stretch.append(along)
            if not place:
                continue
            last = along == self._line.waypoints[-1]
            # A crew sees what a hop is heading towards, so name only a hidden system's square.
            square = place.grid if len(stretch) > 1 and place.key in trip.galaxy.hidden else None
            for stop in stretch:
                fields = self._planner.fields(trip.order, begun == 0, last)
                if square:
                    fields["squares"] = along - begun
                if stop == along:
                    yield Hop(place, fields)
                else:
                    towards = trip.galaxy.place(square) if square else place
                    yield Hop(towards, fields | {"stop_after": stop - begun})
                begun = stop
            stretch = []


Rank = tuple[bool, int, str]
_RANKS: WeakKeyDictionary[Galaxy, tuple[dict[str, int], dict[Square, list[Rank]]]]
_RANKS = WeakKeyDictionary()


def _best_first(galaxy: Galaxy, square: Square) -> list[Rank]:
    """A square's systems: the public before the hidden, and those on a lane first."""
    if galaxy not in _RANKS:
        _RANKS[galaxy] = {key: at for at, key in enumerate(galaxy.lanes_through)}, {}
    on_lanes, ranks = _RANKS[galaxy]
    if square not in ranks:
        ranks[square] = sorted(
            (key in galaxy.hidden, on_lanes.get(key, len(on_lanes)), key)
            for key in paced(galaxy.keys_by_square[square])
        )
    return ranks[square]
