"""Interdiction fields."""

from collections.abc import Collection
from typing import ClassVar, Literal

from astrogate.campaign.records.record import Entry, Record, Stored, Subject, index, position
from astrogate.campaign.records.riders import ShipRef
from astrogate.common.references import (
    ShipName,
    Text,
)
from astrogate.rules.contract import Flight
from astrogate.rules.places import Place


def interdictions_in(grid: str) -> str:
    return index("i@", grid)


class Interdiction(Record, frozen=True):
    """An interdiction that is up. Lowering it deletes it."""

    prefix: ClassVar[str] = "i"

    serial: int
    ship: ShipName
    ship_id: int
    place: Place
    grid: Text
    targets: tuple[ShipRef, ...] = ()
    spares: tuple[ShipRef, ...] = ()

    @property
    def key(self) -> str:
        return str(self.serial)

    @property
    def told_to(self) -> Literal["gm"]:
        return "gm"

    def entries(self) -> list[Entry]:
        place = position(self.serial)
        return [(self.prefix, place), (interdictions_in(self.grid), place)]

    def takes(self, flying: Collection[int], carried: Collection[int]) -> bool:
        """Whether it pulls these ships out. Ships that jump together are all taken, or none is."""
        if self.ship_id in flying:
            return False
        if self.targets:
            return any(each.ship_id in flying or each.ship_id in carried for each in self.targets)
        return not {each.ship_id for each in self.spares}.issuperset(flying)


class Ambush(Stored, frozen=True):
    """How a field will end a jump. It is kept apart, so that nothing else about the jump tells."""

    interdiction: int
    by: ShipRef
    after: int
    """Seconds after the departure."""
    place: Place
    flight: Flight
    """The jump as it goes when it is pulled out there."""


class InterdictionForecast(Subject, frozen=True):
    """An interdiction, with what it is going to do to the jumps under way."""

    prefix: ClassVar[str] = "field"

    interdiction: Interdiction
    strikes: tuple[tuple[str, int], ...] = ()
    """Each ship that it will pull out, and the game time."""
    misses: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Each target in flight that it will not, and the squares still on its way."""
    others: tuple[Interdiction, ...] = ()
    """A few others in its square that take ships which it lets pass."""

    @property
    def ship(self) -> str:
        return self.interdiction.ship


class GravityWell(Subject, frozen=True):
    """The subject of `gravity_well.lifted`. It does not name the source, which may be hidden."""

    prefix: ClassVar[str] = "well"

    place: Place
