"""The values that a command can hold. Each reader gives None for text that is not its kind."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from astrogate.common.durations import Lengths, parse_dice_length, parse_duration
from astrogate.common.text import figure, fold
from astrogate.rules.vessel import parse_rating
from astrogate.schemas.fields import Strict
from service.chat.parsing.words import Words

MOST_WORDS = 8
NOTHING = object()
"""What `none` is read as, since None means that nothing could be read."""

_MINUS = "-−–—"
_SIGN = f"[{_MINUS}+]"
_NUMBER = re.compile(rf"({_SIGN})? ?((?:[0-9]{{1,9}}[.,]|\.)?[0-9]{{1,9}})")
# In `roll 17 +2` the second number is a bonus, so a sum has its sign between spaces or digits.
_SUM = re.compile(rf"{_SIGN}?[0-9]{{1,9}}(?:(?:{_SIGN}| {_SIGN} )[0-9]{{1,9}})*")
_TERM = re.compile(rf"(?:{_SIGN} ?)?[0-9]+")
_PER = re.compile(r"(?<!half) (?:(?:for|to|in) )?(?:an?|per|every|each) |(?<=[a-z]) ?[/=] ?")
_ANSWERS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def may_begin(key: str) -> bool:
    """Whether a value that needs no name can begin with this word. A lone dash has no key."""
    return not key[:1].isalpha() or (key[0] == "x" and not key[1:2].isalpha())


def number(text: str) -> int | float | None:
    found = _NUMBER.fullmatch(text)
    if not found or re.search(",[0-9]{3}", text):
        return None
    value = float(found[2].replace(",", ".")) * (-1 if found[1] not in (None, "+") else 1)
    return int(value) if value.is_integer() else value


def signed(text: str) -> int | float | None:
    return None if text[:1].isdigit() or text[:1] == "." else number(text)


def total(text: str) -> int | None:
    """A roll: `17`, or `12+5`."""
    if not _SUM.fullmatch(text):
        return None
    return sum(int(number(term) or 0) for term in _TERM.findall(text))


def percentage(text: str) -> float | None:
    value = number(text[:-1].rstrip()) if text.endswith("%") else None
    return None if value is None else value / 100


def chance(text: str) -> float | None:
    """`80%`, `80` or `0.8`."""
    value = number(text)
    return percentage(text) if value is None else value / 100 if value > 1 else value


def rating(text: str) -> object:
    """`x2` or `2x`, and `x0` for no drive."""
    read = parse_rating(text) if re.search("[x×]", text, re.I) else None
    return None if read is None else text if read else NOTHING


def length(text: str) -> str | None:
    """A length of time, or dice for one. Nobody at a table means bare seconds."""
    written = text.lower().removeprefix("+")
    is_read = not written.isdigit() and (parse_duration(written) or parse_dice_length(written))
    return written if is_read else None


def yes_or_no(text: str) -> bool | None:
    return _ANSWERS.get(text.lower())


def is_answer(words: Words, at: int) -> bool:
    """In `cached no shadow` and `cached on backup`, the second word belongs to the third."""
    is_last = at + 1 == words.count or words.follows_comma(at + 1)
    return words.keys[at] not in ("no", "on") or is_last or words.gap_before(at) != " "


def is_time(field: Strict) -> bool:
    return field.read("1 day") is not None


def is_chance(field: Strict) -> bool:
    return (field.json_schema.get("type"), field.json_schema.get("maximum")) == ("number", 1)


def rate(text: str, lengths: Lengths) -> int | float | None:
    """The clock's: `60`, `x60`, `real time`, `1 hour a minute` or `1 week per real day`."""
    if re.fullmatch("(?:in )?real[ -]?time", fold(text)):
        return 1
    said = re.sub(r"\b(?:(?:in[ -])?game|real(?:[ -](?:world|life|time))?) ", "", fold(text))
    game, *real = _PER.split(said.removesuffix(" of time"), maxsplit=1)
    if not real:
        return number(game.strip("x×"))
    spans = [parse_duration(length(it) or length(f"1 {it}") or "") for it in (game, *real)]
    passes, takes = (span.seconds(lengths) if span else 0 for span in spans)
    return figure(Fraction(passes, takes)) if passes and takes else None


def row_reader_for(field: Strict) -> Callable[[str], Any]:
    """The reader of one row of a field that is a table, such as `Inner Rim 50%`, or `none`."""

    def read(text: str) -> Any:
        words = [] if "," in text else text.replace(":", " ").split()
        for cut in range(1, len(words)):
            value = " ".join(words[cut:])
            amount = number(value.removesuffix("%"))
            row = {" ".join(words[:cut]): value if amount is None else amount}
            if field.read(row) is not None:
                return row
        return {} if text.lower() == "none" else None

    return read


def reader_for(field: Strict) -> Callable[[str], Any]:
    """The reader of a field that reads text in its own way, such as a dice code or a rating."""
    timed = is_time(field)

    def read(text: str) -> Any:
        if timed and (written := length(text)):
            return written
        if field.allow_none and text.lower() in ("none", "never", "off", "0", "x0"):
            return None if timed and text == "0" else NOTHING
        if timed:
            return None
        # The route says best what is wrong with a value such as `x200`.
        is_attempt = " " not in text and any(map(str.isdigit, text))
        return text if is_attempt or field.read(text) is not None else None

    return read
