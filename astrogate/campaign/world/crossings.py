"""The squares that a jump passes through, and when."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from astrogate.campaign.records.jump import PlottedCourse
from astrogate.campaign.world.courses import along, square_on
from astrogate.rules.places import Square


class Progress(NamedTuple):
    """A ship's way along its plotted course."""

    plotted: PlottedCourse
    pace: Fraction = Fraction(1)
    """The share of that course that it covers in the whole travel time."""

    def square_after(self, seconds: int) -> str | None:
        line, whole = self.plotted.line, self.plotted.plot.travel_seconds
        if not (seconds and self.pace):
            return self.plotted.origin.grid
        share = self.pace * Fraction(min(seconds, whole), whole)
        if share == 1:
            return self.plotted.to.grid
        start, end = line.start.square, line.end.square
        return str(square_on(start, end, along(line, share))) if start and end else None

    def squares(self) -> dict[str, Fraction]:
        """Each square of the whole line, in order, with the share of it at which it begins."""
        start, end = self.plotted.line.start.square, self.plotted.line.end.square
        if start and end:
            return _squares_crossed(start, end)
        return {str(end): Fraction(1)} if end else {}

    def first_second_in(self, grid: str, since: int, until: int) -> int | None:
        line = self.plotted.line
        speed = (line.reach - line.begun) * self.pace / self.plotted.plot.travel_seconds
        if not speed:
            return None
        at_the_edge = max(since, ceil((self.squares()[grid] - line.begun) / speed))
        # The very edge may still belong to the square before.
        seconds = range(at_the_edge, min(at_the_edge + 1, until) + 1)
        return next((each for each in seconds if self.square_after(each) == grid), None)

    def squares_between(self, since: int, until: int) -> Iterator[str]:
        return (
            grid for grid in self.squares() if self.first_second_in(grid, since, until) is not None
        )


@lru_cache(maxsize=4096)
def _squares_crossed(start: Square, end: Square) -> dict[str, Fraction]:
    """The squares of a line, each with the share of it at which it begins.

    A square that the line touches only at a corner is not crossed.
    """
    steps = abs(end.column - start.column), abs(end.row - start.row)
    edges = {Fraction(2 * step + 1, 2 * whole) for whole in steps for step in range(whole)}
    return {
        str(square_on(start, end, (begins + ends) / 2)): begins
        for begins, ends in pairwise(sorted({Fraction(0), *edges, Fraction(1)}))
    }
