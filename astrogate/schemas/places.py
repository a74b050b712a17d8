"""Fields that name a place."""

from typing import Any

from astrogate.common.types import Json
from astrogate.limits import NAME_LENGTH
from astrogate.schemas.controls import shown_as
from astrogate.schemas.fields import A_NAME, NAME_SCHEMA, Fields, Strict, flag, read_name

A_PLACE = "A system, a grid square or any other name, or a ship for where it is."


def _read_place(value: Any) -> str | Json | None:
    if isinstance(value, dict) and list(value) == ["ship"]:
        ship = read_name(value["ship"])
        return {"ship": ship} if ship else None
    return read_name(value)


def place(doc: str = A_PLACE, **options: Any) -> Strict:
    return name_or_ship(doc, "a place", **options)


def name_or_ship(doc: str, what: str, **options: Any) -> Strict:
    beside = {
        "type": "object",
        "properties": {"ship": NAME_SCHEMA},
        "required": ["ship"],
        "additionalProperties": False,
    }
    return Strict(
        doc,
        f'{what} ({A_NAME}) or {{"ship": NAME}}',
        {"anyOf": [NAME_SCHEMA, beside]},
        _read_place,
        plainly=f"the name of {what}, of up to {NAME_LENGTH} characters",
        **options,
    )


def off_map_field() -> Fields:
    doc = "A name that is close to one on the map is meant as typed."
    return {"off_map": shown_as(flag(doc), "Off the map")}


def from_field() -> Fields:
    return {"from": place("As if the ship were at rest there.")}
