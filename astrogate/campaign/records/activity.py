"""Things that ships do over time, other than jumping."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil
from typing import ClassVar, Literal, NamedTuple

from astrogate.campaign.records.record import Entry, Read, Timed, index, position
from astrogate.campaign.records.ship import Course, Ship, Spot, Trail
from astrogate.campaign.records.viewer import PARTY, crew_feed, crew_feeds
from astrogate.common.durations import HOUR
from astrogate.common.references import (
    PlaceKey,
    PlainJson,
    ShipName,
    Text,
)
from astrogate.common.text import key_of
from astrogate.rules.contract import Check, RepairTerms
from astrogate.rules.dice import Roll
from astrogate.rules.places import Place


class AwaitedRoll(NamedTuple):
    roll: str
    dc: int
    may_shut_off: bool = False


JUMP_PREFIX = "j"
PARTY_UNFINISHED = index("!", PARTY)
"""The activities under way that the party knows of, by kind and then by age."""


def jump_addresses(*serials: int | None) -> list[str]:
    return [f"{JUMP_PREFIX}:{serial}" for serial in serials if serial]


def unfinished(prefix: str) -> str:
    return f"{prefix}!"


class Activity(Timed, frozen=True, kw_only=True):
    noun: ClassVar[str]
    ongoing: ClassVar[dict[str, str]]
    """Each status in which it is not over, with what its ship is then said to be doing."""

    serial: int
    ship: ShipName
    ship_id: int
    status: str
    party: bool = False

    @classmethod
    def path(cls) -> str:
        """Where the API lists them."""
        return f"/v1/{cls.noun}s"

    @classmethod
    def spoken(cls) -> str:
        """What a sentence calls one."""
        return cls.noun

    @property
    def is_over(self) -> bool:
        return self.status not in self.ongoing

    @property
    def is_history(self) -> bool:
        return self.is_over

    @property
    def told_to(self) -> Literal["crews", "players"]:
        return "players" if self.party else "crews"

    @property
    def waiting_for(self) -> AwaitedRoll | None:
        """The check that it needs the table to roll."""
        return None

    @property
    def key(self) -> str:
        return str(self.serial)

    @property
    def ship_address(self) -> str:
        return Ship.address_for(key_of(self.ship))

    def entries(self) -> list[Entry]:
        place, feeds = position(self.serial), self.feeds()
        entries = [*super().entries(), (self.prefix, place)]
        entries += [(index(self.prefix, feed), place) for feed in feeds]
        if not self.is_over:
            entries.append((unfinished(self.prefix), place))
            if PARTY in feeds:
                entries.append((PARTY_UNFINISHED, index(self.prefix, place)))
        return entries

    def reads_when_due(self) -> Iterable[Read]:
        return (self.ship_address,)

    def feeds(self) -> tuple[str, ...]:
        """Who may know that it exists."""
        return crew_feeds(self)


class Repair(Activity, frozen=True, kw_only=True):
    prefix: ClassVar[str] = "p"
    noun: ClassVar[str] = "repair"
    ongoing: ClassVar[dict[str, str]] = {"under_way": "repairing", "waiting": "repairing"}

    terms: RepairTerms
    started_at: int
    throw: int
    status: Literal["under_way", "waiting", "completed", "called_off", "given_up"] = "under_way"
    supplied: tuple[int | None, ...] = ()
    """The table's rolls that are still to be used."""
    tries: int = 0
    successes: int = 0
    check: Check | None = None
    rolls: tuple[Roll, ...] = ()
    """Of the latest check. The feed has the earlier ones."""
    claims: PlainJson = {}
    """The fields of a player's order for which their word was taken."""
    sure: bool = False

    @property
    def waiting_for(self) -> AwaitedRoll | None:
        return AwaitedRoll(self.terms.roll, self.terms.dc) if self.status == "waiting" else None


class Survey(Activity, frozen=True, kw_only=True):
    prefix: ClassVar[str] = "v"
    noun: ClassVar[str] = "survey"
    ongoing: ClassVar[dict[str, str]] = {"under_way": "surveying"}

    place: Place
    started_at: int
    ends_at: int
    status: Literal["under_way", "completed", "called_off"] = "under_way"
    bounty: int | None = None
    """What the scan is worth, unless the ship has made it before."""


class Sublight(Activity, frozen=True, kw_only=True):
    """A flight within a system. From one spot out there to another, it goes by the port."""

    prefix: ClassVar[str] = "sub"
    noun: ClassVar[str] = "sublight"
    ongoing: ClassVar[dict[str, str]] = {"under_way": "at_sublight"}

    place: Place
    start: Spot
    goal: Spot
    started_at: int
    ends_at: int
    target: Text | None = None
    """The ship that was at its goal, as the crew then knew it."""
    status: Literal["under_way", "completed", "called_off"] = "under_way"

    @classmethod
    def path(cls) -> str:
        return "/v1/sublight"

    @classmethod
    def spoken(cls) -> str:
        return "flight at sublight"

    def hours_out_at(self, time: int) -> int:
        """A part of an hour counts as a whole one."""
        return ceil(Fraction(abs(time - self.started_at - self.start.hours * HOUR), HOUR))


class StandingOrder(Activity, frozen=True, kw_only=True):
    """Orders jumps and repairs by itself. It is due whenever it should look at things again."""

    reason: Text | None = None
    legs: tuple[int, ...] = ()
    accept_risk: float | None = None
    """None leaves it to the house rule `confirm_above`."""
    risk: float | None = None
    """Of the leg that it has found too risky to start."""

    def refers_to(self) -> list[str]:
        return jump_addresses(*self.legs)


def pursuers_of(ship_id: int) -> str:
    return index("q>", crew_feed(ship_id))


class Pursuit(StandingOrder, frozen=True, kw_only=True):
    prefix: ClassVar[str] = "q"
    noun: ClassVar[str] = "pursuit"
    ongoing: ClassVar[dict[str, str]] = dict.fromkeys(
        ("following", "waiting", "tailing"), "pursuing"
    )

    status: Literal["following", "waiting", "tailing", "caught", "lost", "called_off"]
    quarry: ShipName
    quarry_id: int
    max_legs: int
    by_gm: bool = True
    order: PlainJson = {}
    """The fields that every leg is ordered with."""
    lead: int | None = None
    """The quarry's jump that it is on the trail of."""
    trail: Trail | None = None
    bound_for: Place | None = None
    knows_route: bool = False
    found_seq: int = 0
    """The moment at which it found its quarry in the same system, until it jumps again."""
    tail: bool | None = False
    """It stays with its quarry, and does not catch it. With None, while the pursuer is hidden."""
    tailing_at: PlaceKey | None = None
    """Where the GM has been told that it is beside its quarry, until it jumps again."""
    risky_leg: Course | None = None
    """The leg that it has found too risky, if its crew knows where that leads."""
    caught: tuple[Text, ...] = ()
    """The quarry's crew, once it has been caught."""

    def feeds(self) -> tuple[str, ...]:
        return crew_feeds(self) + self.caught

    def refers_to(self) -> list[str]:
        return jump_addresses(*self.legs, self.lead)

    def entries(self) -> list[Entry]:
        entries = super().entries()
        if not self.is_over:
            entries.append((pursuers_of(self.quarry_id), position(self.serial)))
        return entries
