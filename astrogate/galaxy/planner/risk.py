"""Risk: minus the logarithm of a chance, as a whole number, so that a trip's is its legs' sum."""

from collections.abc import Iterable
from math import log
from typing import Protocol, TypeVar

from astrogate.limits import LEGS

SCALE = 1 << 40
IMPOSSIBLE = 1 << 60


def risk_of(chance: float) -> int:
    """The risk of a chance. It is 0 only for a certainty."""
    if not chance:
        return IMPOSSIBLE
    return max(1, round(-log(chance) * SCALE)) if chance < 1 else 0


def risk_allowed(min_chance: float) -> int:
    """The most risk that still reaches `min_chance`, with room for each leg's rounding."""
    if not min_chance:
        return IMPOSSIBLE - 1  # Any chance will do, but none will not.
    return risk_of(min_chance) + LEGS if min_chance < 1 else 0


def reaches(chances: Iterable[float], min_chance: float) -> bool:
    return sum(map(risk_of, chances)) <= risk_allowed(min_chance)


HALF_THE_CHANCE = risk_of(1 / 2)
A_LITTLE_BOLDER = risk_of(4 / 5)
TIMES_SAFER = 5
FAIRLY_SAFE = risk_of(9 / 10)


class Candidate(Protocol):
    @property
    def cost(self) -> int: ...

    @property
    def risk(self) -> int: ...


C = TypeVar("C", bound=Candidate)


def pick_alternatives(candidates: Iterable[C], best: C, most_risk: int) -> list[C]:
    """Up to two bolder plans and two safer ones, the quickest first."""
    ranked = sorted([*candidates, best], key=lambda each: (each.cost, each.risk))
    least, most_risk = min(each.risk for each in ranked), min(most_risk, IMPOSSIBLE - 1)
    limits = (most_risk, best.risk + A_LITTLE_BOLDER, min(best.risk // TIMES_SAFER, FAIRLY_SAFE))
    shown = {}
    for limit in (*limits, least):
        quickest = next(each for each in ranked if each.risk <= max(least, min(limit, most_risk)))
        shown[quickest.cost, quickest.risk] = quickest
    better = (each for each in shown.values() if each.cost < best.cost or each.risk < best.risk)
    return [each for each in better if each.risk < IMPOSSIBLE]
