"""Declaring a ship's fields. The API, storage, chat, cards and the console all go by this."""

from collections.abc import Callable, Collection
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, Self, get_type_hints

from msgspec import convert, json
from msgspec.structs import fields

from astrogate.common.text import series, spoken
from astrogate.common.types import Value
from astrogate.rules.vessel import Vessel

Audience = Literal["gm", "crew", "onlookers"]
FEWEST_TO_MOST: tuple[Audience, ...] = ("gm", "crew", "onlookers")
NAMES_WRITTEN = 8


class Notation(NamedTuple):
    """Text with a form of its own, such as a dice code."""

    expected: str
    parse: Callable[[str], str | None]
    example: str


class ShipField(NamedTuple):
    """Annotates an attribute of a `Sheet`, whose own default is the field's."""

    label: str
    doc: str
    accepts: range | Collection[str] | Notation | None = None
    """Whole numbers, choices or a notation. A flag and a list of names need none."""
    condition: bool = False
    """Play changes it, so a PUT keeps it and a ship made like this one does not copy it."""
    harm: bool = False
    """Anything but its default is damage, which the GM's `mend` takes away."""
    seen_by: Audience = "crew"
    always_shown: bool = False
    """Brief views show it even at its default."""
    signed: bool = False
    """It is a bonus, written with its sign."""
    hint: str | None = None
    default: Any = None
    """As JSON. `declared_fields` fills it in."""

    def is_seen_by(self, audience: Audience) -> bool:
        return FEWEST_TO_MOST.index(audience) <= FEWEST_TO_MOST.index(self.seen_by)

    def written(self, value: Any) -> str:
        """The value as a card shows it."""
        if isinstance(value, bool):
            return "Yes" if value else "No"
        if isinstance(value, list):
            more = [f"{len(value) - NAMES_WRITTEN:,} more"] * (len(value) > NAMES_WRITTEN)
            return series(value[:NAMES_WRITTEN] + more) or "None"
        if isinstance(value, int):
            return f"{value:+}" if self.signed else f"{value:,}"
        return value if isinstance(self.accepts, Notation) else spoken(value).capitalize()


class Sheet(Value, frozen=True):
    """The fields that a ship has under any rule set. Each rule set adds its own in a subclass."""

    private_charts: Annotated[
        tuple[str, ...],
        ShipField(
            "Private charts",
            "Places and lanes that this ship has charts of.",
            condition=True,
            hint="One place a line.",
        ),
    ] = ()
    sure: Annotated[bool, ShipField("No dice", "Its checks pass without dice.", seen_by="gm")] = (
        False
    )

    @classmethod
    def of(cls, vessel: Vessel) -> Self:
        return convert(vessel.sheet, cls)


@cache
def declared_fields(sheet: type[Sheet]) -> dict[str, ShipField]:
    """By name, the rule set's own first. An attribute that is not declared is an error."""
    hints = get_type_hints(sheet, include_extras=True)
    found = {}
    for each in sorted(fields(sheet), key=lambda each: each.name in Sheet.__struct_fields__):
        declared = getattr(hints[each.name], "__metadata__", [None])[0]
        if not isinstance(declared, ShipField):
            raise TypeError(f"Annotate {sheet.__module__}'s `{each.name}` with a ShipField.")
        if declared.accepts is None and not isinstance(each.default, bool | tuple):
            raise TypeError(f"Say what {sheet.__module__}'s `{each.name}` accepts.")
        found[each.name] = declared._replace(default=json.decode(json.encode(each.default)))
    return found
