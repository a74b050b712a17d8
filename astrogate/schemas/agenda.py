"""Requests about the agenda."""

from functools import cache
from typing import Any

from astrogate import limits
from astrogate.common.types import Json
from astrogate.schemas.fields import Fields, Strict, choice, duration, name, read_name
from astrogate.schemas.forms import Form, group
from astrogate.schemas.jumps import accept_risk_field, jump_form
from astrogate.schemas.notes import line_of_text, named_schema
from astrogate.schemas.places import off_map_field, place
from astrogate.schemas.plans import voyage_form
from astrogate.schemas.rule_fields import form_for
from astrogate.schemas.times import game_time

_EVERYONE_OR_GM = choice("", ("gm", "players"))


def _read_audience(value: Any) -> str | Json | None:
    if isinstance(value, dict) and list(value) == ["ship"]:
        return {"ship": ship} if (ship := read_name(value["ship"])) else None
    chosen: str | None = _EVERYONE_OR_GM.read(value)
    return chosen


def _entry_fields(rules: str) -> Fields:
    return {
        "at": game_time("When it is due: a date, or a game time."),
        "in": duration("Or how long from now.", rolled=True),
        "every": duration("It repeats this often: at least an hour.", allow_none=True),
        "until": game_time("The last time at which it may repeat.", allow_none=True),
        "note": line_of_text("What to be reminded of. `[[2d6]]` is rolled.", limits.NOTE_LENGTH),
        "audience": Strict(
            "Who hears of a note. Default: `gm` for the GM's. One crew hears only when it is due.",
            '`gm`, `players` or {"ship": NAME}',
            {"anyOf": [_EVERYONE_OR_GM.json_schema, named_schema("ship")]},
            _read_audience,
            plainly="the GM, the players, or one ship's crew",
        ),
        "ship": name("With `place`, makes the note a deadline for this ship.", allow_none=True),
        "place": place(
            "Where that ship is due. Another ship stands for where it is now.", allow_none=True
        ),
        **off_map_field(),
        "jump": group("The body for POST /v1/jumps, to be ordered then.", jump_form(rules)),
        "voyage": group("The body for POST /v1/voyages, to be ordered then.", voyage_form(rules)),
        **accept_risk_field(),
    }


@cache
def entry_form(rules: str) -> Form:
    return form_for(rules, "AgendaEntry", _entry_fields)
