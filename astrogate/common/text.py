"""Names as people type them, and the small pieces that sentences are made of."""

import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

_PLAIN_PUNCTUATION = str.maketrans("‘’ʼ“”‐‑–—", "'''\"\"----")


def fold(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    if not name.isascii():
        letters = unicodedata.normalize("NFKD", name).translate(_PLAIN_PUNCTUATION)
        name = "".join(letter for letter in letters if not _is_accent(letter))
    return " ".join(name.casefold().split())


key_of = lru_cache(maxsize=4096)(fold)
"""`fold`, for a name that is known to be short."""


@lru_cache(maxsize=64)
def keys_of(names: tuple[str, ...]) -> frozenset[str]:
    """Each name's `fold`. A ship's thousand charts are asked about many times in one request."""
    return frozenset(map(key_of, names))


def _is_accent(letter: str) -> bool:
    # Other combining marks, such as Japanese voicing, make a different letter.
    return "\u0300" <= letter <= "\u036f"


def one_line(typed: str) -> str | None:
    """Free text on one line, so that it cannot pass for a line of a card. None if unprintable."""
    line = " ".join(typed.split())
    return line if fold(line) and line.replace("\u200d", "").isprintable() else None


def figure(value: Fraction | int) -> int | float:
    """An exact number as JSON shows it."""
    return value.numerator if value.denominator == 1 else float(value)


def count(amount: Fraction | int, noun: str, plural: str = "") -> str:
    shown = f"{amount.numerator:,}" if amount.denominator == 1 else f"{round(float(amount), 2):,}"
    return f"{shown} {noun if amount == 1 else plural or noun + 's'}"


def percent(chance: float) -> str:
    """Write a chance as a percentage. It never rounds a risk away, or a slim chance."""
    if 0 < chance < 0.001:
        return "under 0.1%"
    return "over 99.9%" if 0.999 < chance < 1 else f"{round(chance * 100, 1):g}%"


def series(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def spoken(identifier: str) -> str:
    return identifier.replace("_", " ")


def did_you_mean(names: Sequence[str]) -> str:
    return f" Did you mean {series(names, 'or')}?" if names else ""
