"""The fields that take a date: a game time, and the house rule `calendar`."""

from typing import Any

from astrogate import limits
from astrogate.common.dates import GALACTIC_YEAR, Calendar, When, parse_date
from astrogate.common.durations import DAY
from astrogate.schemas.fields import LONGEST_SHORT_TEXT, Strict, duration, whole_number

LAST_YEAR = 100_000
"""The furthest year from Yavin in which a campaign may start."""


def game_time(doc: str, **options: Any) -> Strict:
    """Loads a `When`: a date, or how long after the campaign's start."""
    span = duration("", limits.GAME_TIME)

    def read(value: Any) -> When | None:
        is_text = isinstance(value, str) and len(value) <= LONGEST_SHORT_TEXT
        if date := is_text and parse_date(value):
            in_range = date.day * DAY <= limits.GAME_TIME and abs(date.year or 0) <= 5 * LAST_YEAR
            return date if in_range else None
        when: When | None = span.read(value)
        return when

    expected = (
        "a date such as `Day 25`, `Day 25, 14:00` or `Day 135, 2 ABY`, or the time since the "
        f"campaign's start as {span.expected}"
    )
    seconds, _ = span.json_schema["anyOf"]
    schema = {"anyOf": [seconds, {"type": "string", "examples": ["Day 25, 14:00"]}]}
    plainly = "a date such as `Day 25` or `Day 25, 14:00`"
    return Strict(doc, expected, schema, read, plainly=plainly, **options)


def calendar(doc: str, **options: Any) -> Strict:
    """Loads a `Calendar`, from its parts or from the date written out."""
    expected = (
        'the date on which the campaign starts, as `{"year": 2, "era": "ABY", "day": 120}` or '
        f"`Day 120, 2 ABY`, with a day from 1 to {GALACTIC_YEAR}"
    )
    parts = {
        "type": "object",
        "properties": {
            "year": {"type": "integer", "minimum": 0, "maximum": LAST_YEAR},
            "era": {"type": "string", "enum": ["ABY", "BBY"]},
            "day": {"type": "integer", "minimum": 1, "maximum": GALACTIC_YEAR, "default": 1},
        },
        "required": ["year", "era"],
        "additionalProperties": False,
    }
    schema = {"anyOf": [parts, {"type": "string", "examples": ["Day 120, 2 ABY"]}]}
    plainly = f"a date such as `Day 120, 2 ABY`, with a day from 1 to {GALACTIC_YEAR}"
    return Strict(doc, expected, schema, _read_calendar, plainly=plainly, **options)


def _read_calendar(value: Any) -> Calendar | None:
    if isinstance(value, str) and len(value) <= LONGEST_SHORT_TEXT:
        date = parse_date(value) or parse_date(f"Day 1, {value}")
        if not date or date.year is None or date.seconds:
            return None
        value = {"year": abs(date.year), "era": "BBY" if date.year < 0 else "ABY", "day": date.day}
    if not isinstance(value, dict) or value.keys() - set(Calendar.__struct_fields__):
        return None
    year = whole_number(value.get("year"), 0, LAST_YEAR)
    day = whole_number(value.get("day", 1), 1, GALACTIC_YEAR)
    era = str(value.get("era")).strip().upper()
    if year is None or day is None or era not in ("ABY", "BBY"):
        return None
    return Calendar(year, "BBY" if era == "BBY" and year else "ABY", day)
