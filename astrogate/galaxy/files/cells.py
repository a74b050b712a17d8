"""What people write in one cell."""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import isfinite

from msgspec import DecodeError, json

from astrogate.common.text import fold
from astrogate.galaxy.map_data import LEAST_DISCOUNT, MOST_DISCOUNT, is_placeholder
from astrogate.limits import NAME_LENGTH
from astrogate.rules.places import parse_square

# A spreadsheet saves TRUE and FALSE in its own language.
TRUE = "wahr vrai verdadero verdadeiro vero waar sant sann sand tosi prawda pravda igaz истина"
FALSE = "falsch faux falso onwaar falskt usann falsk epatosi fałsz nepravda hamis ложь"
YES = frozenset(f"true yes y t 1 x [x] ✓ ✔ ✅ ☑ √ ja oui si sim {TRUE}".split())
NO = frozenset((*f"false no n f 0 ☐ nein nee non nao {FALSE}".split(), "[ ]"))
LIST_SEPARATORS = tuple(
    re.compile(each) for each in (r"[\r\n]", "-?>|→", r"\|", ";", ",(?! The(?:,|$))", " [-–—] ")
)

_UNSEEN = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\xad"))
_LETTER_AND_NUMBER = re.compile(r'^[\[(]?"?([A-Za-z])"?, ?"?([0-9]{1,2})"?[\])]?$')
# Where lists are separated by semicolons, a spreadsheet starts a new cell after each.
_BEFORE_FORMULA = r"""(?=[\s"']{0,80}[-=+@＝＋－＠])"""
_FORMULA = re.compile(f"(^|;){_BEFORE_FORMULA}")
_DEFUSED = re.compile(f"(^|;)'{_BEFORE_FORMULA}")


class Unusable(Exception):
    """Why a row cannot be used."""


def defused(text: str) -> str:
    """The text with an apostrophe before whatever a spreadsheet would run as a formula."""
    return _FORMULA.sub(r"\1'", text)


def restored(text: str) -> str:
    return _DEFUSED.sub(r"\1", text) if "'" in text else text


def as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def quoted(text: str) -> str:
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:40])
    return f"`{shown}{'…' if len(text) > 40 else ''}`"


def tidy(text: str) -> str:
    return " ".join((text if text.isascii() else text.translate(_UNSEEN)).split())


def read_name(text: str) -> str:
    name = tidy(text)
    if len(name) > NAME_LENGTH:
        raise Unusable(f"{quoted(name)} is longer than {NAME_LENGTH} characters.")
    if name.isascii() and name.isprintable():
        return name
    if not name.replace("\u200d", "").isprintable() or (name and not fold(name)):
        raise Unusable(f"{quoted(name)} has a character that cannot be printed.")
    return name


def yes_or_no(text: str) -> bool | None:
    """Read a cell as yes or no. It is None for any other text."""
    word = fold(text[:20]).removesuffix(".0").rstrip(".!\ufe0f")
    return word in YES if word in YES or word in NO else None


def read_number(text: str) -> float | None:
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        return None
    return number if isfinite(number) else None


def read_discount(text: str) -> int | None:
    if is_placeholder(text):
        return None
    if (number := read_number(text.rstrip("%"))) is not None:
        # A spreadsheet stores 15% as 0.15.
        percent = round(number * 100, 6) if number < 1 else number
        if percent in range(LEAST_DISCOUNT, MOST_DISCOUNT + 1):
            return int(percent)
    raise Unusable(
        f"The discount {quoted(text)} is not a percentage from {LEAST_DISCOUNT} to {MOST_DISCOUNT}."
    )


def squares_in(text: str) -> tuple[str, ...]:
    """The squares that a cell names: one in `l9` or `["L", 9]`, and two in `Q-7/Q-8`."""
    return _squares_in(text) if len(text) <= NAME_LENGTH else ()


@lru_cache(maxsize=4096)
def _squares_in(text: str) -> tuple[str, ...]:
    text = _LETTER_AND_NUMBER.sub(r"\1-\2", text)
    parts = re.split(r"[/,;&\n]| or | and ", text.translate(_UNSEEN).replace("−", "-"))
    squares = [
        parse_square(tidy(part).strip("()*?").removesuffix(".0").replace(" - ", "-"))
        for part in parts
    ]
    return tuple(map(str, squares)) if all(squares) else ()


def split_list(text: str) -> list[str]:
    """The names in a cell: a JSON list, or text split at the plainest separator that it has."""
    try:
        parts: Sequence[str] = json.decode(text, type=list[str])
    except (DecodeError, RecursionError):
        separator = next((each for each in LIST_SEPARATORS if each.search(text)), None)
        parts = separator.split(text) if separator else [text]
    return [name for part in parts if part and (name := tidy(part))]


def joined_list(names: Sequence[str], separator: str) -> str:
    """The names in one cell. It is a JSON list if the separator would not read back rightly."""
    text = separator.join(names)
    return text if split_list(text) == list(names) else json.encode(names).decode()
