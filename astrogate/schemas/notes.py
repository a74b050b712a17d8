"""Requests about notes, tables and rolls."""

from typing import Any

from marshmallow import pre_load
from msgspec import json

from astrogate import limits
from astrogate.common.text import one_line
from astrogate.common.types import Json
from astrogate.schemas.fields import NAME_SCHEMA, Strict, choice, flag, name, read_name, text, whole
from astrogate.schemas.forms import form

TOPICS = ("system", "sector", "region", "ship")


def _read_about(value: Any) -> str | Json | None:
    if isinstance(value, dict) and len(value) == 1:
        [(topic, typed)] = value.items()
        return {topic: read_name(typed)} if topic in TOPICS and read_name(typed) else None
    return "hyperspace" if value == "hyperspace" else None


def named_schema(topic: str) -> Json:
    members = {"properties": {topic: NAME_SCHEMA}, "required": [topic]}
    return {"type": "object", **members, "additionalProperties": False}


def line_of_text(doc: str, longest: int, **options: Any) -> Strict:
    expected = f"text of 1 to {longest:,} printable characters"
    return text(doc, expected, one_line, longest=longest, **options)


NOTE_FORM = form(
    "NoteFields",
    {
        "about": Strict(
            "What it is about.",
            '`hyperspace` or {"system": NAME}, or that with `sector`, `region` or `ship`',
            {"anyOf": [*map(named_schema, TOPICS), {"type": "string", "enum": ["hyperspace"]}]},
            _read_about,
            plainly="the name of a system, a sector, a region or a ship",
        ),
        "text": line_of_text(
            "`[[2d6]]`, or for the GM `[[Table]]`, is rolled when it shows.", limits.GM_NOTE_LENGTH
        ),
        "audience": choice(
            "Default: `gm` for the GM's, and `crew` for a player's.", ("gm", "players", "crew")
        ),
        "once": flag("It shows by itself only the first time. Giving this again renews it."),
    },
)

_TOTALS = (-limits.TABLE_TOTALS, limits.TABLE_TOTALS)
ROW_FORM = form(
    "TableRowFields",
    {
        "text": line_of_text(
            "A row of only `nothing` makes no event.", limits.ROW_LENGTH, required=True
        ),
        "weight": whole(
            "Without `dice`: how often it comes up. Default 1.", 1, limits.TABLE_TOTALS
        ),
        "from": whole("With `dice`: its lowest total.", *_TOTALS),
        "to": whole("Its highest total. Default: `from`.", *_TOTALS),
    },
)


def _read_rows(value: Any) -> list[Json] | None:
    fits = isinstance(value, list) and len(value) <= limits.TABLE_ROWS
    return ROW_FORM.load(value, many=True) if fits else None


def _take_foundrys_export(self: Any, data: Any, **kwargs: Any) -> Any:
    return (
        {"text": json.encode(data).decode()} if type(data) is dict and "results" in data else data
    )


ROW_SCHEMA = {
    "type": "object",
    "properties": {
        key: {**each.json_schema, **each.metadata}
        for key, each in ROW_FORM.fields.items()
        if isinstance(each, Strict)
    },
    "required": ["text"],
    "additionalProperties": False,
}
TABLE_FIELDS: dict[str, Any] = {
    "rows": Strict(
        "Each with a weight, or each with a range.",
        f"a list of up to {limits.TABLE_ROWS:,} rows",
        {"type": "array", "items": ROW_SCHEMA, "maxItems": limits.TABLE_ROWS},
        _read_rows,
    ),
    "dice": name("Such as `2d6`. Default: the dice that fit the ranges.", allow_none=True),
    "text": text(
        "Or as text: one line with commas, lines such as `1-3 pirates`, or Foundry's export.",
        "the table as text",
        str,
        longest=limits.TABLE_BYTES,
    ),
    "take_foundrys_export": pre_load(_take_foundrys_export),
}
TABLE_FORM = form("TableFields", TABLE_FIELDS)

ROLL_FORM = form(
    "RollOrder",
    {
        "roll": name("A dice code such as `2d6+1`, or for the GM a table's name.", required=True),
        "audience": choice(
            "Default: `gm` for the GM's roll, and `players` for a player's.", ("gm", "players")
        ),
    },
)
