"""The ships that go along on another ship's jump: in its convoy, or in a hangar."""

from fractions import Fraction
from typing import ClassVar

from astrogate.campaign.records.record import Stored, Subject
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import Viewer
from astrogate.common.references import (
    ShipMention,
)
from astrogate.common.text import key_of
from astrogate.rules.contract import Beat
from astrogate.rules.vessel import DriveName


class ShipRef(Stored, frozen=True):
    """A ship that another record names, with what decides who may be told of it."""

    ship: ShipMention
    ship_id: int
    party: bool = False
    hidden: bool = False

    @property
    def key(self) -> str:
        return key_of(self.ship)

    def is_seen_by(self, viewer: Viewer) -> bool:
        return not self.hidden or viewer.crews(self)


def ref_to(ship: Ship) -> ShipRef:
    return ShipRef(ship.name, ship.ship_id, ship.party, ship.unseen)


class Member(ShipRef, frozen=True, kw_only=True):
    """A ship of a convoy, other than its leader."""

    rating: Fraction
    drive: DriveName = "main"
    left: bool = False
    """The GM has taken it out. It keeps its place in the list, since the dice go by that."""


class MemberHarmed(Subject, frozen=True):
    """The subject of a `ship.` event about a convoy's member."""

    prefix: ClassVar[str] = "harmed"

    ship: str
    jump: int
    beat: Beat


class Docking(Subject, frozen=True):
    """The subject of `ship.docked` and `ship.launched`."""

    prefix: ClassVar[str] = "docking"

    ship: str
    carrier: ShipRef
