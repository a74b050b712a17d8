"""A jump that a ship has worked out ahead."""

from typing import ClassVar, Literal

from astrogate.campaign.records.record import Entry, Timed, position
from astrogate.common.references import ShipName
from astrogate.rules.places import Place


class CachedJump(Timed, frozen=True, kw_only=True):
    """It is ready once its timer has gone off."""

    prefix: ClassVar[str] = "cached"

    serial: int
    ship: ShipName
    ship_id: int
    origin: Place
    to: Place
    started_at: int
    ready_at: int

    @property
    def key(self) -> str:
        return str(self.serial)

    @property
    def told_to(self) -> Literal["crews"]:
        return "crews"

    @property
    def only_for(self) -> str:
        return self.ship

    @property
    def way(self) -> tuple[str, str]:
        return self.origin.key, self.to.key

    def entries(self) -> list[Entry]:
        return [*super().entries(), (self.prefix, position(self.serial))]
