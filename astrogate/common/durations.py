"""Lengths of game time: whole seconds, read from and written as text."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache
from math import ceil
from typing import NamedTuple, Protocol

from astrogate import limits

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

# Each unit is a field of `Duration`, and how many of that field it makes.
_UNITS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), ("fixed", 1)),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), ("fixed", MINUTE)),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), ("fixed", HOUR)),
    **dict.fromkeys(("d", "day", "days"), ("fixed", DAY)),
    **dict.fromkeys(("w", "wk", "wks", "week", "weeks"), ("weeks", 1)),
    **dict.fromkeys(("mo", "mos", "month", "months"), ("months", 1)),
    **dict.fromkeys(("y", "yr", "yrs", "year", "years"), ("years", 1)),
}
_DECIMAL = r"(?:[0-9]+(?:[.,][0-9]+)?|\.[0-9]+)"
_AMOUNT = rf"(?:(?:[0-9]+ )?[0-9]+/[1-9][0-9]*|{_DECIMAL})"
_TERM = re.compile(rf"({_AMOUNT}) ?([a-z]+)")
_TERMS = re.compile(rf"(?:{_TERM.pattern}(?:,? (?:and )?|,)?)+")
_ISO = re.compile(rf"p((?:{_DECIMAL}[ymwd])*)(?:t((?:{_DECIMAL}[hms])+))?")
_FRACTION_SIGN = re.compile("[¼-¾⅐-⅞]")
_DICE = re.compile(
    r"(?P<count>[0-9]{1,3})?d(?P<sides>[0-9]{1,4})?(?: ?(?P<plus>[+-] ?[0-9]{1,4}))?"
    r"(?P<gap> ?)(?P<unit>[a-z]+)"
)
_ANY_DICE = re.compile(
    r"(?<![a-z])[0-9]*d[0-9]+(?![0-9]*(?:h|hrs?|m|mins?|s|secs?)(?![a-z])|[0-9]*[.,/][0-9])"
)
"""`2d6h` is two days and six hours, but `2d6 hours` is dice."""
_SMALL = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMERALS = {word: number for number, word in enumerate(_SMALL.split(), 1)} | {
    word: 10 * number for number, word in enumerate(_TENS.split(), 2)
}
_NUMERAL = re.compile(
    rf"\b({'|'.join(NUMERALS)})(?:(?<=ty)[ -]({'|'.join(_SMALL.split()[:9])}))?\b"
)
_IN_FIGURES = [
    (re.compile(words), figures)
    for words, figures in (
        (r"\bstandard ", ""),
        (r"^(?:a )?couple(?: of)? ", "2 "),
        (r"^(?:a|1) fortnight", "2 weeks"),
        (r"^(?:a )?half(?: an?)? ", "1/2 "),
        (r"^a quarter of an? ", "1/4 "),
        # Elsewhere, as in `3 days a week of mourning`, an article begins no amount.
        (r"^an? |(?<= and )an? (?=min|hour|day|week|month)", "1 "),
        (r"([0-9]+) ?([a-z]+) and a half$", r"\1 1/2 \2"),
        (r"([0-9]+) and a half ", r"\1 1/2 "),
    )
]
_THOUSANDS_OR_DECIMAL = re.compile(r"(?<![0-9.,])([1-9][0-9]{0,2}),([0-9]{3})(?![0-9,])")


class Lengths(Protocol):
    """The units whose length depends on the campaign's house rules."""

    @property
    def days_per_week(self) -> int: ...

    @property
    def days_per_month(self) -> int: ...

    @property
    def days_per_year(self) -> int: ...


class Duration(NamedTuple):
    """Weeks, months and years are kept apart, since their lengths are house rules."""

    fixed: Fraction
    weeks: Fraction = Fraction(0)
    months: Fraction = Fraction(0)
    years: Fraction = Fraction(0)

    def seconds(self, house: Lengths) -> int:
        days = (
            self.weeks * house.days_per_week
            + self.months * house.days_per_month
            + self.years * house.days_per_year
        )
        return ceil(self.fixed + days * DAY)


class DiceLength(NamedTuple):
    """A length of time that is still to be rolled: `2d6+1 days`."""

    dice: int
    sides: int
    plus: int
    unit: str

    @property
    def plural(self) -> str:
        """Its unit in full, such as `days`."""
        return max((it for it in _UNITS if _UNITS[it] == _UNITS[self.unit]), key=len)

    def of(self, total: int) -> Duration:
        """Its length, when the dice and the `plus` come to that."""
        field, size = _UNITS[self.unit]
        return Duration(**{"fixed": Fraction(0), field: Fraction(size * total)})


@lru_cache(maxsize=4096)
def parse_duration(text: str) -> Duration | None:
    """Read `3d 4h`, `Two months`, `2 1/2 days`, `an hour and a half`, `P3D` or bare seconds."""
    text = _in_figures(text)
    if text.isascii() and text.isdigit():
        return Duration(Fraction(text))
    if iso := _ISO.fullmatch(text):
        days, time = iso.groups("")
        text = days.replace("m", "mo") + time
    elif has_dice(text):
        return None
    if not _TERMS.fullmatch(text) or ambiguity(text):
        return None
    amounts = dict.fromkeys(Duration._fields, Fraction(0))
    for amount, unit in _TERM.findall(text):
        if unit not in _UNITS:
            return None
        field, size = _UNITS[unit]
        amounts[field] += size * sum(map(Fraction, amount.replace(",", ".").split()))
    return Duration(**amounts)


def parse_dice_length(text: str) -> DiceLength | None:
    """Read `2d6 days`, `d4+1 weeks`, or `2D hours` as D6 writes its dice."""
    text = _in_figures(text)
    found = _DICE.fullmatch(text)
    if not found or found["unit"] not in _UNITS:
        return None
    if not (has_dice(text) if found["sides"] else found["count"] and found["gap"]):
        return None
    count, sides = int(found["count"] or 1), int(found["sides"] or 6)
    plus = int((found["plus"] or "0").replace(" ", ""))
    is_sound = 0 < count <= limits.DICE and sides > 1 and count + plus >= 0
    return DiceLength(count, sides, plus, found["unit"]) if is_sound else None


def has_dice(text: str) -> bool:
    return bool(_ANY_DICE.search(text.lower()))


def units_in(text: str) -> list[int]:
    """The rank of each unit that a length of time names, in order: a longer one ranks higher."""
    ranks = list(dict.fromkeys(_UNITS.values()))
    units = (unit for _, unit in _TERM.findall(_in_figures(text)))
    return [ranks.index(_UNITS[unit]) for unit in units if unit in _UNITS]


def _in_figures(text: str) -> str:
    text = _FRACTION_SIGN.sub(lambda sign: " " + unicodedata.normalize("NFKC", sign[0]), text)
    text = " ".join(text.lower().replace("\N{FRACTION SLASH}", "/").split())
    text = _NUMERAL.sub(lambda words: str(NUMERALS[words[1]] + NUMERALS.get(words[2], 0)), text)
    for words, figures in _IN_FIGURES:
        text = words.sub(figures, text)
    return text


def ambiguity(text: str) -> str | None:
    """What to say of an amount such as `1,500`, which is read two ways in different countries."""
    amount = _THOUSANDS_OR_DECIMAL.search(text)
    if not amount:
        return None
    whole, decimal = "".join(amount.groups()), float(".".join(amount.groups()))
    return f"`{amount[0]}` could mean {whole} or {decimal:g}. Write the one that you mean."


@lru_cache(maxsize=1024)
def spoken_duration(seconds: int) -> str:
    """Write a length of time. It has no comma between thousands, so it can be typed back."""
    parts = []
    for noun, length in (("day", DAY), ("hour", HOUR), ("minute", MINUTE), ("second", 1)):
        amount, seconds = divmod(seconds, length)
        if amount:
            parts.append(f"{amount} {noun}{'' if amount == 1 else 's'}")
    return " ".join(parts) or "no time"
