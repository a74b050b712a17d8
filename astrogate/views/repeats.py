"""Folding a thing that happens again and again into one line, for the recap and for digests."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from typing import Generic, TypeVar

from astrogate.campaign.core.turn import Turn
from astrogate.common.durations import DAY, HOUR
from astrogate.views.known import KnownEvent
from astrogate.views.words import rough_date, rough_duration

T = TypeVar("T")
LEAST_FOR_A_TIMETABLE = 3
EVERY = {HOUR: "hour", DAY: "day"}


class Repeats(Generic[T]):
    """Gathers things, in order of time or against it, into runs that are each told once.

    Those that are part of the story make a run only when they keep to a timetable.
    """

    def __init__(self) -> None:
        self._runs: list[list[tuple[int, T]]] = []
        self._latest: dict[Hashable, list[list[tuple[int, T]]]] = {}

    def __len__(self) -> int:
        return len(self._runs)

    def __iter__(self) -> Iterator[tuple[T, list[int]]]:
        """Each run's latest thing, with the times of all in order."""
        for run in self._runs:
            yield max(run[-1], run[0], key=lambda it: it[0])[1], sorted(at for at, _ in run)

    def add(self, thing: T, at: int, same: Hashable, is_story: bool = False) -> None:
        runs = self._latest.setdefault(same, [])
        earlier = [each for run in runs[-2:] for each in run[-2:]][-2:]
        times = [time for time, _ in earlier] + [at]
        on_time = len(times) == LEAST_FOR_A_TIMETABLE and len(_gaps(times)) == 1
        if runs and (not is_story or on_time):
            if is_story and len(runs[-1]) == 1 and len(runs[-2]) == 1:
                second = runs.pop()
                self._runs = [run for run in self._runs if run is not second]
                runs[-1] += second
            runs[-1].append((at, thing))
        else:
            runs.append([(at, thing)])
            self._runs.append(runs[-1])


def is_story(event: KnownEvent) -> bool:
    """Whether it is worth telling each time: a crew's own doing, or a chase."""
    return event.kind == "pursuit" or (event.is_own and event.kind != "agenda")


def _gaps(times: Sequence[int]) -> set[int]:
    return {later - earlier for earlier, later in pairwise(times)}


def how_often(turn: Turn, times: Sequence[int]) -> str:
    """What to add to the telling of a run's latest thing."""
    first, last = times[0], times[-1]
    if first == last:
        return ""
    if len(times) == 2:
        return f"That also happened on {rough_date(turn, first)}."
    gap = (last - first) // (len(times) - 1)
    about = "" if len(_gaps(times)) == 1 else "about "
    every = EVERY.get(gap) or rough_duration(gap)
    return f"That is {len(times):,} times since {rough_date(turn, first)}, {about}every {every}."
