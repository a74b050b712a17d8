"""Plain dice as a GM writes them: `2d6`, `d%`, `4D+2`, `2d6*100`, `1d6*10+1d6`."""

import re
from functools import lru_cache
from typing import NamedTuple

from astrogate import limits
from astrogate.rules.dice import Dice

USUAL_SIDES = 6
D66 = "1d6*10+1d6"
_TERM = re.compile(r"([+-])(?:([0-9]{0,4})d(%|[0-9]{0,7})(?:[*x×]([0-9]{1,7}))?|([0-9]{1,7}))")
_BRACKETED = re.compile(r"\(([0-9]*d[0-9]+\*[0-9]+)\)")


class Term(NamedTuple):
    dice: int
    sides: int
    times: int


class DiceCode(NamedTuple):
    terms: tuple[Term, ...]
    plus: int

    def __str__(self) -> str:
        parts = (
            f"{'-' if times < 0 else '+'}{dice}d{sides}{f'*{abs(times)}' * (abs(times) != 1)}"
            for dice, sides, times in self.terms
        )
        return "".join(parts).removeprefix("+") + (f"{self.plus:+}" if self.plus else "")

    def roll(self, dice: Dice) -> int:
        return self.plus + sum(
            it.times * dice.plain("roll", it.dice, it.sides) for it in self.terms
        )

    @property
    def spread(self) -> int:
        """From the lowest total to the highest."""
        return sum(abs(times) * dice * (sides - 1) for dice, sides, times in self.terms)

    def totals(self) -> list[int]:
        """Every total that it can come to, in order."""
        lowest, reachable = self.plus, 1
        for dice, sides, times in self.terms:
            lowest += dice * times * (sides if times < 0 else 1)
            # A bit for each total. Doubling the run of shifts keeps a large die quick.
            done, wanted = 0, dice * (sides - 1)
            while done < wanted:
                more = min(done + 1, wanted - done)
                reachable |= reachable << more * abs(times)
                done += more
        return [lowest + at for at, bit in enumerate(reversed(f"{reachable:b}")) if bit == "1"]


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> DiceCode | None:
    """Read a dice code, or give None. Dice without sides, as in `4D`, have six."""
    code = _BRACKETED.sub(r"\1", "".join(text.lower().split())) if len(text) <= 80 else ""
    code = "+" + (D66 if code == "d66" else code)
    if _TERM.sub("", code):
        return None
    terms, plus = [], 0
    for sign, dice, sides, times, number in _TERM.findall(code):
        if number:
            plus += int(sign + number)
        elif dice or sides:
            faces = 100 if sides == "%" else int(sides or USUAL_SIDES)
            terms.append(Term(int(dice or 1), faces, int(sign + (times or "1"))))
        else:
            return None
    fits = sum(each.dice for each in terms) <= limits.DICE_A_ROLL and all(map(all, terms))
    return DiceCode(tuple(terms), plus) if terms and fits else None
