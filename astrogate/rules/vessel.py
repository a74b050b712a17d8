"""A ship as the rules see it."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, Literal, Self

from msgspec.structs import replace

from astrogate.common.text import key_of
from astrogate.common.types import Json, Value
from astrogate.rules.places import Place

DriveName = Literal["main", "backup"]
DriveState = Literal[
    "ok", "stressed", "light_damage", "heavy_damage", "disabled", "burnt_out", "overloaded"
]

_RATING = re.compile(r"(?:class ?)?[x×]? ?([0-9]+/[1-9][0-9]*|[0-9]*\.?[0-9]+) ?[x×]?")


class Drive(Value, frozen=True):
    rating: Fraction | None = None
    state: DriveState = "ok"
    repair_dc: int | None = None
    """Set by rules under which the harm decides how hard the repair is."""
    successes: int = 0
    """Repair checks passed so far."""


class Vessel(Value, frozen=True):
    main: Drive = Drive()
    backup: Drive = Drive()
    sheet: Json = {}
    """The fields that its rule set's `Sheet` declares, as JSON. Defaults are left out."""
    notes: Json = {}
    """What the rule set remembers of where the ship is, such as being lost. Nobody sees it."""

    @property
    def charts(self) -> tuple[str, ...]:
        """The names of the places and lanes that it has private charts of."""
        return tuple(self.sheet.get("private_charts", ()))

    def has_chart(self, name: str) -> bool:
        return key_of(name) in map(key_of, self.charts)

    def with_charts(self, names: Iterable[str]) -> Self:
        """The vessel with those charts in place of its own, each name once."""
        charts = list({key_of(name): name for name in names}.values())
        rest = {field: value for field, value in self.sheet.items() if field != "private_charts"}
        return replace(self, sheet=rest | {"private_charts": charts} if charts else rest)

    def with_chart(self, name: str) -> Self:
        return self if self.has_chart(name) else self.with_charts((*self.charts, name))

    def with_fields(self, **changes: Any) -> Self:
        return replace(self, sheet=self.sheet | changes)

    def without_notes(self) -> Self:
        """Forget the rule set's notes, once the ship has moved on or has surveyed where it is."""
        return replace(self, notes={}) if self.notes else self

    def surveyed(self, place: Place) -> Self:
        return self.with_chart(place.name).without_notes()

    def drive(self, name: DriveName) -> Drive:
        return self.main if name == "main" else self.backup

    def with_drive(self, name: DriveName, **changes: Any) -> Self:
        return replace(self, **{name: replace(self.drive(name), **changes)})


def parse_rating(text: str) -> Fraction | None:
    """Read a hyperdrive as sheets have it: `2`, `x2`, `×.75`, `x3/4`, `Class 2`."""
    found = _RATING.fullmatch(" ".join(text.lower().split()))
    return Fraction(found[1]) if found else None
