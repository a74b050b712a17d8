"""Times as they are said at a table: `in 3 days at 14:00`, `tomorrow`, `day 5 at noon`."""

import re
from functools import lru_cache
from typing import NamedTuple, NoReturn

from astrogate.campaign.core.turn import Turn
from astrogate.common.dates import GALACTIC_MONTH, GALACTIC_YEAR, Date, parse_date, time_of_day
from astrogate.common.durations import DAY, HOUR, ambiguity, parse_duration, units_in
from astrogate.common.matching import within_typos
from astrogate.common.text import fold
from service.chat.parsing import values
from service.chat.parsing.cursor import Cursor, Read
from service.chat.parsing.words import NotUnderstood, Words

MOST_WORDS = 12
UNITS = ("minute", "hour", "day", "week", "month", "year")
DAYS = {"today": 0, "tomorrow": 1, "the day after tomorrow": 2, "yesterday": -1}
HOURS = {
    "midnight": 0,
    "dawn": 6,
    "sunrise": 6,
    "morning": 8,
    "noon": 12,
    "midday": 12,
    "afternoon": 15,
    "dusk": 18,
    "sunset": 18,
    "evening": 18,
    "night": 21,
    "nightfall": 21,
}
_WITH_AN_HOUR = {"tonight": "today night", "last night": "yesterday night"}
_AROUND_A_LENGTH = re.compile(
    r"(?:(?:in|after|within|for) )?(?:(?:the )?(?P<step>next|last|past) )?(?P<length>.+?)"
    r"(?:'s?)?(?: (?P<after>from now|later|time|ago))?"
)


class Time(NamedTuple):
    """A length, a date or a day counted from today, and an hour of that day. Any may be absent."""

    length: str = ""
    """As the API takes it."""
    date: Date | None = None
    days: int | None = None
    hour: int | None = None
    """In seconds."""
    is_past: bool = False


@lru_cache(maxsize=4096)
def spoken_time(text: str) -> Time | None:
    text = text.lower().replace("’", "'")
    text = _WITH_AN_HOUR.get(text, text)
    if whole := _day(text):
        return whole
    if (hour := _hour(text)) is not None:
        return Time(hour=hour)
    words = text.split()
    for cut in range(1, len(words)):
        head, tail = " ".join(words[:cut]).rstrip(","), " ".join(words[cut:])
        for day_text, hour_text in ((head, tail), (tail, head)):
            if (hour := _hour(hour_text)) is not None and (day := _day(day_text)):
                return None if day.hour is not None else day._replace(hour=hour)
    return None


def _day(text: str) -> Time | None:
    if text in DAYS:
        return Time(days=DAYS[text], is_past=DAYS[text] < 0)
    if date := parse_date(text.removeprefix("the ")):
        return Time(date=date._replace(seconds=0), hour=date.seconds or None)
    if not (found := _AROUND_A_LENGTH.fullmatch(text)):
        return None
    length = values.length(found["length"])
    if found["step"] and found["length"] in UNITS:
        length = f"1 {found['length']}"
    is_past = found["step"] in ("last", "past") or found["after"] == "ago"
    return Time(length, is_past=is_past) if length else None


def _hour(text: str) -> int | None:
    said = re.sub("^(?:at|in the|this|the) ", "", text)
    if said in HOURS:
        return HOURS[said] * HOUR
    if found := re.fullmatch(r"at ([0-9]{2})([0-9]{2})(?: hours)?", text):
        said = ":".join(found.groups())
    elif found := re.fullmatch(r"at ([0-9]{1,2})|(?:at )?([0-9]{1,2}) o'?clock", text):
        said = f"{found[1] or found[2]}:00"
    return time_of_day(said)


def time_at(words: Words, at: int) -> tuple[Time, int] | None:
    # In `at 9` the word before makes it an hour, even where that word was taken as a keyword.
    with_at = words.longest(at - 1, 4, spoken_time) if words.keys[at - 1] == "at" else None
    return words.longest(at, MOST_WORDS, spoken_time) or with_at


def stands_alone(time: object) -> bool:
    """Whether it needs no keyword to be a time: `tomorrow` does not, and `3 days` does."""
    return isinstance(time, Time) and not time.is_past and bool(time.days is not None or time.date)


def begins(cursor: Cursor, at: int) -> bool:
    """Not in `every week remind 2 hours of drills`, where the command has a time already."""
    found = time_at(cursor.words, at)
    repeats = "every" in cursor.fields | cursor.outer
    return bool(found and not (repeats and cursor.words.key(found[1]) == "of"))


def begins_a_period(cursor: Cursor, at: int) -> bool:
    return bool(period_at(cursor.words, at))


def future(cursor: Cursor, at: int) -> Read:
    """A length of time from now, or a date."""
    time, end = _needed(cursor, at)
    if time.is_past:
        raise NotUnderstood("That time has passed. Give one that is still to come.")
    if time.hour is None and (time.length or time.days):
        return Read(time.length or f"{time.days} days", end)
    return Read(_written(cursor.names.turn, time), end)


def moment(cursor: Cursor, at: int) -> Read:
    """A date. A length of time counts from now, and not as in the API from the start."""
    time, end = _needed(cursor, at)
    return Read(_written(cursor.names.turn, time, time.is_past), end)


def date(cursor: Cursor, at: int) -> Read:
    """`moment`, where a bare length of time could count from anything."""
    found = time_at(cursor.words, at)
    if not found or (found[0].length and not cursor.words.keys[at].isalpha()):
        raise NotUnderstood("Give a date, such as “day 30” or “day 30, 14:00”.")
    return moment(cursor, at)


def past(cursor: Cursor, at: int) -> Read:
    """A date. A length of time counts back from now."""
    if cursor.words.keys[at] in UNITS and not begins(cursor, at):
        time, end = Time(f"1 {cursor.words.keys[at]}"), at + 1
    else:
        time, end = _needed(cursor, at)
    return Read(_written(cursor.names.turn, time, backwards=True), end)


def period(cursor: Cursor, at: int) -> Read:
    """`10 days`, or the `week` of `every week`."""
    length, end = period_at(cursor.words, at) or _refuse(cursor, at)
    return Read(length, end)


def period_at(words: Words, at: int) -> tuple[str, int] | None:
    def read(text: str) -> str | None:
        bare = fold(text).removeprefix("other ")
        return f"{1 if bare == fold(text) else 2} {bare}" if bare in UNITS else values.length(text)

    return words.longest(at, MOST_WORDS, read)


def _needed(cursor: Cursor, at: int) -> tuple[Time, int]:
    time, end = time_at(cursor.words, at) or _refuse(cursor, at)
    is_before_text = any(slot.kind == "text" and slot.positional for slot in cursor.open)
    if is_before_text and end < cursor.words.count and not cursor.words.end_of_quote(end):
        return _before_a_text(cursor.words, at, time, end)
    return time, end


def _before_a_text(words: Words, at: int, time: Time, end: int) -> tuple[Time, int]:
    """Ask where the time's last words may as well be the text's first."""
    shorter = words.longest(at, end - at - 1, spoken_time)
    if not shorter or words.follows_comma(end) or words.follows_colon(end):
        return time, end
    cut = shorter[1]
    if words.follows_colon(cut):
        return shorter
    if time.length != shorter[0].length:
        units = units_in(time.length)
        if units != sorted(set(units), reverse=True):
            return _before_a_text(words, at, *shorter)
        is_doubtful = words.keys[end] == "of"
    else:
        is_doubtful = words.keys[cut] in HOURS and shorter[0].days is None
    if is_doubtful:
        raise NotUnderstood(
            f"It is not clear whether “{words.typed(cut, end)}” is part of the time.",
            *(words.replaced(each, words.count, f'"{words.rest(each)}"') for each in (cut, end)),
            code="two_readings",
        )
    return time, end


def _written(turn: Turn, time: Time, backwards: bool = False) -> str:
    """The date that is meant, with its year and its hour."""
    now, sign = turn.now, -1 if backwards else 1
    if time.date:
        at = turn.game_time(time.date, "at") + (time.hour or 0)
        if turn.house.calendar and time.date.year is None:
            # A day that has only just gone by is a slip, and not that day of the next year.
            is_far = sign * (now - at) > (0 if backwards else GALACTIC_MONTH * DAY)
            at += sign * GALACTIC_YEAR * DAY if is_far else 0
        return turn.date(at if not backwards else max(0, at))
    span = parse_duration(time.length) if time.length else None
    if time.length and not span:
        raise NotUnderstood(f"“{time.length}” cannot be rolled here. Give a fixed time.")
    at = now + (sign * span.seconds(turn.house) if span else (time.days or 0) * DAY)
    if time.hour is not None or (time.days is not None and backwards):
        at += (time.hour or 0) - at % DAY
    if not span and time.days is None and (at > now if backwards else at <= now):
        at += sign * DAY
    return turn.date(max(0, at))


def _refuse(cursor: Cursor, at: int) -> NoReturn:
    words = cursor.words
    what = ambiguity(words.typed(at, words.count)) or (
        "Give a time such as `3 days`, `2 months` or `day 20`."
    )
    amount, unit = words.typed(at, at + 1), words.key(at + 1)
    if values.signed(amount) and not amount.startswith("+"):
        raise NotUnderstood("Time does not run backwards. “undo” takes an advance back.")
    if values.number(amount) is None:
        raise NotUnderstood(what)
    if unit is None or cursor.marker(at + 1):
        raise NotUnderstood(what, words.replaced(at, at + 1, f"{amount} days"))
    # Only a slip of the finger is mended: another unit would change the meaning.
    units = [*(f"{each}s" for each in UNITS), *UNITS]
    close = [units[index] for _, index in within_typos(1, unit, units, 1)]
    raise NotUnderstood(what, *(words.replaced(at + 1, at + 2, each) for each in close))
