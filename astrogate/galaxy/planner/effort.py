"""A bound on one search's work. It counts steps, not time, so a plan is the same on any machine."""

from astrogate.common.pacing import give_way

MOST_STEPS = 4_000_000


class Exhausted(Exception):
    """The search must make do with what it has found."""


class Effort:
    """Counts a search's steps. One is about the work of weighing a leg; cached work is free."""

    def __init__(self, most: int = MOST_STEPS) -> None:
        self.spent = 0
        self._most = most

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.spent > self._most:
            raise Exhausted
        give_way()
