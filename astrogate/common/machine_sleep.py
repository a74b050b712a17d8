"""Noticing that this machine has slept, as a laptop does when its lid is shut."""

import time

from astrogate import defaults


def sleep_mark() -> float:
    """A number that is the same in every process, until the machine sleeps or its clock is set."""
    return time.time() - time.monotonic()


def has_slept(mark: float) -> bool:
    return abs(sleep_mark() - mark) > defaults.SHORTEST_SLEEP_SECONDS
