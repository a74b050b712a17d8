"""A Saga trip as a line of squares, and the best chance of covering it in so many jumps."""

from bisect import bisect_right
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate, takewhile
from typing import NamedTuple

from astrogate import limits
from astrogate.common.types import Json
from astrogate.galaxy.planner.effort import Effort
from astrogate.galaxy.planner.risk import risk_of
from astrogate.galaxy.planner.trip import Planner, Trip
from astrogate.rules.contract import Plot, PlotInputs
from astrogate.rules.saga.astrogation import plot
from astrogate.rules.saga.flight import odds
from astrogate.rules.saga.sheet import D20


class Split(NamedTuple):
    cost: int
    """In jumps."""
    risk: int


class Line:
    """Chances are whole numbers here: the ways in which so many d20s can all pass."""

    def __init__(self, planner: Planner, trip: Trip) -> None:
        self._trip = trip
        last = len(trip.stages) - 1
        lengths = [
            self._plot(stage, planner.fields(trip.order, stage == 0, stage == last)).distance
            for stage in range(last + 1)
        ]
        self.waypoints = list(accumulate((each["squares"] for each in lengths), initial=0))
        """How many squares along the line each is."""
        longest = max(each["squares"] for each in lengths)
        longest_first = min(longest, trip.order.get("stop_after", longest))
        self._first = self._faces(planner.fields(trip.order, True, False), longest_first)
        self._later = self._faces(planner.fields(trip.order, False, False), longest)
        self._ways = [[0] * self.waypoints[-1] + [1]]
        """For each number of jumps, the best from each square with at most that many."""

    def safer_splits(self, effort: Effort) -> Iterator[Split]:
        """Each number of jumps that does better than any fewer."""
        best = Fraction(0)
        for jumps in range(1, limits.LEGS + 1):
            fewer = self._ways[-1]
            ways = [self._best(square, fewer) for square in range(len(fewer) - 1)]
            self._ways.append([*ways, fewer[-1] * D20])
            if (chance := Fraction(ways[0], D20**jumps)) > best:
                best = chance
                yield Split(jumps, risk_of(float(chance)))
            if best == 1 or self._ways[-1] == [each * D20 for each in fewer]:
                return
            effort.spend(len(ways) * (4 + len(self._later.worth_trying) // 2))

    def best_hops(self, square: int, jumps: int) -> Iterator[int]:
        """The squares to which the next of that many jumps can go without losing any chance."""
        faces = (self._later if square else self._first).passing
        best, fewer = self._ways[jumps][square], self._ways[jumps - 1]
        for length in range(1, min(len(faces), self._room(square)) + 1):
            if faces[length - 1] * fewer[square + length] == best:
                yield square + length

    def _best(self, square: int, fewer: list[int]) -> int:
        faces, room = self._later if square else self._first, self._room(square)
        lengths = (length if length < room else room for length in faces.worth_trying)
        return max([faces.passing[each - 1] * fewer[square + each] for each in lengths], default=0)

    def _room(self, square: int) -> int:
        """The squares to the next waypoint, which no jump goes past."""
        return self.waypoints[bisect_right(self.waypoints, square)] - square

    def _faces(self, fields: Json, longest: int) -> "Faces":
        plots = (self._plot(0, fields | {"squares": n}, by_gm=True) for n in range(1, longest + 1))
        chances = (odds(each, self._trip.vessel, self._trip.house)["success"] for each in plots)
        passing = [round(chance * D20) for chance in takewhile(bool, chances)]
        longest_for = {faces: length for length, faces in enumerate(passing, 1)}
        return Faces(passing, list(longest_for.values()))

    def _plot(self, stage: int, fields: Json, by_gm: bool = False) -> Plot:
        trip = self._trip
        route = trip.route(stage, trip.waypoints[stage + 1])
        return plot(PlotInputs(fields, trip.vessel, route, trip.house, by_gm or trip.by_gm))


class Faces(NamedTuple):
    passing: list[int]
    """How many faces pass a jump of 1 square, of 2, and so on while any does."""
    worth_trying: list[int]
    """The longest jump at each chance: being further on never hurts."""
