"""A game time as a date, in the campaign's form. Every date that is written can be read back."""

import re
from contextlib import suppress
from typing import Literal, NamedTuple, Protocol

from astrogate.common.durations import DAY, HOUR, MINUTE, Duration, Lengths
from astrogate.common.text import fold
from astrogate.common.types import Value
from astrogate.errors import Invalid

PLAIN_MONTH, PLAIN_YEAR = 30, 365
GALACTIC_MONTH, GALACTIC_YEAR = 35, 368

_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9}"
_DAY = re.compile(rf"(?:on )?day ?(?P<day>{_NUMBER})(?![0-9])(?P<rest>.*)")
_YEAR = re.compile(rf"(?:, ?| )(?:of |in )?(?P<year>{_NUMBER}) ?(?P<era>[ab]by)\b")
_TIME = re.compile(
    r"(?P<hour>[0-9]{1,2})"
    r"(?::(?P<minute>[0-5][0-9])(?::(?P<second>[0-5][0-9]))?)?(?: ?(?P<half>am|pm))?"
)
_WRITTEN = re.compile(
    rf"\bDay (?:{_NUMBER})(?:, [0-9]{{1,9}} [AB]BY)?(?:, [0-9]{{2}}(?::[0-9]{{2}}){{1,2}})?\b"
)


class Calendar(Value, frozen=True):
    """The galactic date on which the campaign starts. A year's days count from 1."""

    year: int
    era: Literal["ABY", "BBY"]
    day: int

    @property
    def days_since_yavin(self) -> int:
        return _signed(self.year, self.era) * GALACTIC_YEAR + self.day - 1


class Date(NamedTuple):
    """A date as it was typed. Only a campaign can say what game time it is."""

    day: int
    seconds: int = 0
    year: int | None = None
    """Negative before the Battle of Yavin."""


When = Duration | Date
"""A game time: how long after the campaign's start, or its date."""


class Reckoning(Lengths, Protocol):
    """The house rules that dates depend on."""

    @property
    def calendar(self) -> Calendar | None: ...


def write_date(time: int, calendar: Calendar | None) -> str:
    """`Day 25`, `Day 25, 14:00` or `Day 135, 2 ABY`. Midnight and whole minutes go unsaid."""
    days, seconds = divmod(time, DAY)
    text = f"Day {days:,}"
    if calendar:
        year, day = divmod(calendar.days_since_yavin + days, GALACTIC_YEAR)
        text = f"Day {day + 1}, {abs(year)} {'BBY' if year < 0 else 'ABY'}"
    if seconds:
        text += f", {seconds // HOUR:02}:{seconds % HOUR // MINUTE:02}"
    return f"{text}:{seconds % MINUTE:02}" if seconds % MINUTE else text


def parse_date(text: str) -> Date | None:
    """Read what `write_date` writes, and its like: `day 25 at 2pm`, `Day 135 14:00 2ABY`."""
    date = _DAY.fullmatch(fold(text).rstrip("."))
    if not date:
        return None
    year, rest = None, date["rest"]
    if found := _YEAR.search(rest):
        year = _signed(_number(found["year"]), found["era"].upper())
        rest = rest[: found.start()] + rest[found.end() :]
    seconds = time_of_day(re.sub("^(?:, ?| )(?:at )?", "", rest)) if rest else 0
    return None if seconds is None else Date(_number(date["day"]), seconds, year)


def game_time(when: When, house: Reckoning, now: int, field: str) -> int:
    """Seconds from the campaign's start: negative for a date before it.

    Under a calendar, a date without a year is in the year that it is now.
    """
    if isinstance(when, Duration):
        return when.seconds(house)
    calendar = house.calendar
    if not calendar:
        if when.year is not None:
            raise Invalid(
                field,
                f"This campaign has no calendar, and today is {write_date(now - now % DAY, None)}. "
                "Leave the year out, or set the house rule `calendar`.",
            )
        return when.day * DAY + when.seconds
    if not 1 <= when.day <= GALACTIC_YEAR:
        today = write_date(now - now % DAY, calendar)
        raise Invalid(field, f"A year has the days 1 to {GALACTIC_YEAR}. Today is {today}.")
    start = calendar.days_since_yavin
    year = (start + now // DAY) // GALACTIC_YEAR if when.year is None else when.year
    return (year * GALACTIC_YEAR + when.day - 1 - start) * DAY + when.seconds


def dates_in(text: str, house: Reckoning) -> dict[str, int]:
    """The game time of each date in a text that is written as `write_date` writes it."""
    found = {}
    for written in _WRITTEN.findall(text):
        date = parse_date(written)
        with suppress(Invalid):
            time = game_time(date, house, 0, "") if date else -1
            if time >= 0 and write_date(time, house.calendar) == written:
                found[written] = time
    return found


def time_of_day(text: str) -> int | None:
    """Read `14:00` or `2pm`, as seconds from midnight."""
    time = _TIME.fullmatch(text)
    # A bare number, as in `Day 25, 2`, could be an hour or a year.
    if not time or not (time["minute"] or time["half"]):
        return None
    hour = int(time["hour"])
    if hour not in (range(1, 13) if time["half"] else range(24)):
        return None
    if time["half"]:
        hour = hour % 12 + (12 if time["half"] == "pm" else 0)
    return hour * HOUR + int(time["minute"] or 0) * MINUTE + int(time["second"] or 0)


def _number(text: str) -> int:
    return int(text.replace(",", ""))


def _signed(year: int, era: str) -> int:
    return -year if era == "BBY" else year
