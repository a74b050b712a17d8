"""Ships, and where they have been."""

from fractions import Fraction
from hashlib import blake2b
from typing import ClassVar, Literal, Self

from msgspec.structs import replace

from astrogate import limits
from astrogate.campaign.records.cached_jump import CachedJump
from astrogate.campaign.records.record import (
    Entry,
    Record,
    Stored,
    Subject,
    Timed,
    encode,
    index,
    position,
)
from astrogate.campaign.records.viewer import PARTY, crew_feed
from astrogate.common.references import (
    KnownSystem,
    PlaceKey,
    PlainJson,
    ShipKey,
    ShipName,
    Text,
)
from astrogate.common.text import key_of
from astrogate.common.types import Value
from astrogate.rules.places import Place
from astrogate.rules.vessel import Vessel

SHIPS = "s"
SHIPS_WITH_SUPPLIES = index(SHIPS, "supplies")
PARTY_SHIPS = index(SHIPS, PARTY)
PARTY_BY_KNOWLEDGE = index(PARTY_SHIPS, "knows")
"""Ships that are at one place and know the same ways have one position."""
PARTY_BY_SUPPLIES = index(PARTY_SHIPS, "supplies")
"""Those that are using their supplies, by when these run out."""
PARTY_BY_CACHED_JUMP = index(PARTY_SHIPS, "cached")
"""A ship is listed at the serial of each of its cached jumps."""


def ships_at(place: Place) -> str:
    return index("s@", place.key)


def party_at(place: Place) -> str:
    return index("+@", place.key)


def others_at(place: Place) -> str:
    """The index of the ships there that are not the party's."""
    return index("o@", place.key)


def unseen_at(place: Place) -> str:
    return index("-@", place.key)


def noted_at(place: Place) -> str:
    return index("n@", place.key)


def stays(ship_id: int, place: Place) -> str:
    return index("y", crew_feed(ship_id), place.key)


class Course(Value, frozen=True):
    """A straight line, and the stretch of it that one jump plots."""

    start: Place
    end: Place
    begun: Fraction = Fraction(0)
    reach: Fraction = Fraction(1)


class RemainingCourse(Value, frozen=True):
    """What a ship that stopped on the way remembers about the rest of it."""

    onward: PlainJson
    course: Course | None = None


class Trail(Stored, frozen=True):
    """The ship came here after that ship, which left the last place at that moment."""

    ship_id: int
    departed_seq: int


class Spot(Value, frozen=True):
    """Where in its system a ship is. Only ships at one spot are together."""

    hours: int = 0
    """At sublight, from the port."""
    serial: int = 0
    """Tells it from other spots that are as far out."""
    label: Text | None = None


IN_PORT = Spot()


class Supplies(Value, frozen=True):
    """A ship's consumables, in seconds."""

    capacity: int
    left: int
    since: int | None = None
    """While they are being used: the time at which that much was left."""
    warnings: int = 0
    """How many of the two warnings the crew has had."""

    def left_at(self, time: int) -> int:
        return self.left if self.since is None else max(0, self.left - (time - self.since))

    def as_at(self, time: int) -> "Supplies":
        """As they were at an earlier time, if they have been in use ever since."""
        return replace(self, left=min(self.capacity, self.left_at(time)), since=None)


class Ship(Timed, frozen=True):
    """A ship. Its timer is for the next warning about its supplies."""

    prefix: ClassVar[str] = "s"

    name: Text
    ship_id: int
    """Tells it from an earlier ship of the same name."""
    vessel: Vessel
    location: Place | None
    arrived_seq: int
    """The moment at which it came to its place."""
    party: bool = False
    hidden: bool = False
    activity: Text | None = None
    """The address of its jump, repair or survey."""
    standing_order: Text | None = None
    """The address of its pursuit or voyage."""
    chased: bool = False
    remaining_courses: dict[PlaceKey, RemainingCourse] = {}
    known_places: tuple[Place, ...] = ()
    """The last few places off the map that it has set out for."""
    false_charts: tuple[Text, ...] = ()
    """Charts from its surveys of places that only share a name with a secret of the map."""
    visited: tuple[KnownSystem, ...] = ()
    """The systems that it has left, or has been shown the way to, the latest last."""
    cached_jumps: tuple[int, ...] = ()
    trail: Trail | None = None
    sublight_hours: int = 0
    """With the next two, its `spot`."""
    spot_serial: int = 0
    spot_label: Text | None = None
    supplies: Supplies | None = None
    aboard: ShipName | None = None
    """Its carrier's name. Its `location` is kept the same as the carrier's."""
    carries: tuple[ShipKey, ...] = ()
    """The keys of the ships that are docked in it."""
    concealed: bool = False
    """It is aboard a hidden ship, at any depth."""
    interdicting: bool = False
    bugged: bool = False
    """A beacon has been planted on it, at some time."""
    noted: bool = False
    """There are notes about it."""

    @property
    def unseen(self) -> bool:
        return self.hidden or self.concealed

    @property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def told_to(self) -> Literal["gm"]:
        """Its crew is told too, but has a right to the names of the places that it knows."""
        return "gm"

    @property
    def knowledge(self) -> str:
        """A digest of where it is, and of all that decides which of the map's secrets it knows."""
        known = (self.location, self.vessel.charts, self.false_charts, self.visited)
        return blake2b(encode(known), digest_size=12).hexdigest()

    @property
    def activity_addresses(self) -> list[str]:
        """Those of its activity and of its standing order, where it has them."""
        return [address for address in (self.activity, self.standing_order) if address]

    def refers_to(self) -> list[str]:
        return [*self.activity_addresses, *map(CachedJump.address_for, self.cached_jumps)]

    def reads_next(self) -> list[str]:
        return [self.standing_order] if self.standing_order else []

    @property
    def spot(self) -> Spot:
        """Ships that came out of hyperspace together are at one, until they fly elsewhere."""
        if not self.sublight_hours:
            return IN_PORT
        return Spot(self.sublight_hours, self.spot_serial or self.arrived_seq, self.spot_label)

    def placed(self, spot: Spot) -> Self:
        if not (spot.hours or self.sublight_hours):
            return self
        return replace(
            self, sublight_hours=spot.hours, spot_serial=spot.serial, spot_label=spot.label
        )

    def having_visited(self, key: str) -> Self:
        if self.visited[-1:] == (key,):
            return self
        others = (each for each in self.visited if each != key)
        return replace(self, visited=(*others, key)[-limits.VISITED :])

    def leaving(self) -> Self:
        """The ship without a place. If that was a system, it remembers the way back."""
        place = self.location
        is_system = place and place.kind == "system" and not place.apart
        return replace(
            self.having_visited(place.key) if place and is_system else self, location=None
        )

    def is_with(self, other: "Ship") -> bool:
        return self.is_at(other.location) and self.spot == other.spot

    def is_in_port_at(self, place: Place | None) -> bool:
        return self.is_at(place) and not self.sublight_hours

    def is_at(self, place: Place | None) -> bool:
        return bool(place and self.location and self.location.key == place.key)

    def entries(self) -> list[Entry]:
        key = self.key
        entries = [*super().entries(), (SHIPS, key)]
        if self.supplies:
            entries.append((SHIPS_WITH_SUPPLIES, key))
        if self.party:
            entries += [(PARTY_SHIPS, key), (PARTY_BY_KNOWLEDGE, self.knowledge)]
            entries += [(PARTY_BY_CACHED_JUMP, position(each)) for each in self.cached_jumps]
            if (supplies := self.supplies) and supplies.since is not None and self.due:
                runs_out = position(supplies.since + supplies.left)
                entries.append((PARTY_BY_SUPPLIES, runs_out + position(self.ship_id)))
        if self.location:
            entries.append((ships_at(self.location), key))
            entries.append(((party_at if self.party else others_at)(self.location), key))
            if self.noted:
                entries.append((noted_at(self.location), key))
            if self.unseen:
                entries.append((unseen_at(self.location), key))
        return entries


class Stay(Record, frozen=True):
    """A stay that the GM ended by moving the ship. A departure records any other."""

    prefix: ClassVar[str] = "y"

    ship_id: int
    place: Place
    arrived_seq: int
    departed_seq: int

    @property
    def key(self) -> str:
        return str(self.departed_seq)

    @property
    def is_history(self) -> bool:
        return True

    def entries(self) -> list[Entry]:
        return [(stays(self.ship_id, self.place), position(self.departed_seq))]


class ShipMoved(Subject, frozen=True):
    """The subject of `ship.moved`."""

    prefix: ClassVar[str] = "moved"

    ship: str
    origin: Place
    to: Place
    seen_arriving: tuple[str, ...]
    """The feeds that may know where it is now. The others only saw it go."""


class ChartsGained(Subject, frozen=True):
    """The subject of `chart.gained`."""

    prefix: ClassVar[str] = "charts"

    ship: str
    charts: tuple[str, ...]
    giver: str | None = None


class SupplyReport(Subject, frozen=True):
    """The subject of the events about a ship's supplies."""

    prefix: ClassVar[str] = "supplies"

    ship: str
    capacity: int
    left: int
    during: str | None = None
    """The address of the jump that the ship is on. Voiding that takes the warning back."""
