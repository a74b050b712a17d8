"""Homing beacons."""

from typing import ClassVar

from astrogate.campaign.records.record import Entry, Record, index, position
from astrogate.campaign.records.viewer import crew_feed
from astrogate.common.references import (
    ShipName,
)
from astrogate.rules.places import Place


def beacons_on(ship_id: int) -> str:
    return index("b>", crew_feed(ship_id))


class Beacon(Record, frozen=True):
    """A beacon that is in place. Removing it deletes it."""

    prefix: ClassVar[str] = "b"

    serial: int
    ship: ShipName
    ship_id: int
    """The tracker."""
    quarry: ShipName
    quarry_id: int
    signal: Place | None = None
    """Where the quarry was last known to be."""
    signal_at: int | None = None

    @property
    def key(self) -> str:
        return str(self.serial)

    def entries(self) -> list[Entry]:
        place = position(self.serial)
        return [(self.prefix, place), (beacons_on(self.quarry_id), place)]
