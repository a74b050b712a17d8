"""A jump. Once it has departed it is also the trace that it leaves."""

from fractions import Fraction
from functools import lru_cache
from typing import ClassVar, Literal

from msgspec.structs import replace

from astrogate import limits
from astrogate.campaign.records.activity import JUMP_PREFIX, Activity, AwaitedRoll, jump_addresses
from astrogate.campaign.records.interdiction import Ambush
from astrogate.campaign.records.record import (
    Entry,
    FirstIn,
    Read,
    Record,
    Stored,
    Subject,
    index,
    position,
)
from astrogate.campaign.records.riders import Member, ShipRef
from astrogate.campaign.records.ship import Course, party_at, ships_at
from astrogate.campaign.records.viewer import EVERYONE, Crewed, Viewer, crew_feed, crew_feeds
from astrogate.common.references import (
    PlainJson,
    ShipMention,
    Text,
)
from astrogate.common.types import Value
from astrogate.rules.contract import Escort, Flight, HouseRules, Plot
from astrogate.rules.places import Place
from astrogate.rules.vessel import Vessel

UNANNOUNCED = "-"
POSTED_ARRIVALS = "d>"
"""Posted jumps by their plotted time of arrival, of those that have not ended on time."""


def traces(feed: str) -> str:
    return index("d", feed)


def traces_from(feed: str, place: Place) -> str:
    """The index of the traces that begin at a place.

    The feed is `EVERYONE` or `UNANNOUNCED`, so that players never pass over secret traces.
    """
    return index("d@", feed, place.key)


def traces_of(feed: str, ship_id: int) -> str:
    return index("d=", feed, crew_feed(ship_id))


def departures(ship_id: int, place: Place) -> str:
    return index("d", crew_feed(ship_id), place.key)


@lru_cache(maxsize=256)
def _trace_indexes(origin: Place, feeds: tuple[str, ...], *ship_ids: int) -> list[str]:
    """The indexes that list a trace.

    Each change to a jump asks twice, for the record as it was and as it is.
    """
    audience = EVERYONE if EVERYONE in feeds else UNANNOUNCED
    indexes = [traces_from(audience, origin), *map(traces, {audience, *feeds})]
    for ship_id in ship_ids:
        indexes += [traces_of(audience, ship_id), departures(ship_id, origin)]
    return indexes


def ambushed_by(interdiction: int) -> str:
    return index("i>", position(interdiction))


class Owner(Stored, frozen=True):
    """The ship whose crew plotted a course that is not public."""

    ship_id: int
    party: bool = False
    posted: bool = False
    """It was posted, and every copy of it too. Only players have not been told."""


class PlottedCourse(Value, frozen=True, kw_only=True):
    """A jump as it is plotted: all that a quote shows."""

    origin: Place
    to: Place
    plot: Plot
    rating: Fraction
    departs_at: int
    towards: Place | None = None
    """Where a shorter hop is heading."""
    course: Course | None = None
    """Only where it is not simply the line from `origin` to `to`."""
    posted: bool = True
    announced: bool = True
    """Players hear of the departure from anywhere."""
    outright: bool = False
    """The order said `posted: true`."""
    lead: int | None = None
    quarry: ShipMention | None = None
    copied_from: Owner | None = None
    """The course comes, at any remove, from one that was not public."""
    rerouted: bool = False
    """The GM changed `to`, so the plot's distance is no longer that of the line."""
    convoy: tuple[Member, ...] = ()
    """The other ships that jump on it. `rating` is then the worst of all their drives."""
    quarry_id: int | None = None
    """The ship that is followed, where that did not lead its jump."""
    sure: bool = False
    """Its checks pass without dice."""
    gravity_well: bool = False
    """It leaves from under an interdictor's field."""
    claims: PlainJson = {}
    """The fields of a player's order for which their word was taken."""

    @property
    def arrives_at(self) -> int:
        return self.departs_at + self.plot.travel_seconds

    @property
    def line(self) -> Course:
        return self.course or Course(self.origin, self.to)

    @property
    def is_public(self) -> bool:
        return self.announced and not self.copied_from

    def known_to(self, viewer: Viewer) -> bool:
        """Whether a viewer who is aboard knows where the course leads."""
        return not self.copied_from or viewer.crews(self.copied_from)


class Replay(Value, frozen=True):
    """What it takes to play the jump again. Dropped when the jump is over."""

    vessel: Vessel
    throw: int
    house: HouseRules = HouseRules()
    supplied: dict[Text, list[int | None]] = {}
    asks: bool = False
    unharmed: Vessel | None = None
    """The ship without what this jump has done to it so far."""
    order: PlainJson | None = None
    """The circumstances that it was ordered with. Format 1 did not keep them."""
    convoy: tuple[Escort, ...] = ()


class Witness(Stored, frozen=True):
    ship: ShipMention
    ship_id: int
    party: bool = False


class Jump(Activity, frozen=True, kw_only=True):
    prefix: ClassVar[str] = JUMP_PREFIX
    noun: ClassVar[str] = "jump"
    ongoing: ClassVar[dict[str, str]] = {
        "calculating": "calculating",
        "in_hyperspace": "in_hyperspace",
        "waiting": "in_hyperspace",
    }

    plotted_course: PlottedCourse
    flight: Flight
    status: Literal["calculating", "in_hyperspace", "waiting", "ended", "void"]
    replay: Replay | None = None
    unamended: PlottedCourse | None = None
    """The course that players knew of before the GM changed it."""
    blind: bool = False
    played: int = 0
    """How many of the flight's beats have happened."""
    told: int = 0
    """How many of those the feed has told."""
    landing: Place | None = None
    """Where it comes out, if that is not where it was bound."""
    ended_at: int | None = None
    void_because: Text | None = None
    arrived_seq: int = 0
    departed_seq: int = 0
    """The moments at which the ship came to its origin and left it."""
    seen_by: tuple[Text, ...] = ()
    unseen: bool = False
    """The ship was hidden as it left, or is while it calculates."""
    witnesses: tuple[Witness, ...] = ()
    redirects: int | None = None
    redirected_by: int | None = None
    carried: tuple[ShipRef, ...] = ()
    """The ships aboard the leader and its convoy."""
    riders_know: bool = False
    """The crews that only go along have been told where to."""
    ambush: Ambush | None = None
    """The interdiction that it will meet. Only the GM may know."""
    interdicted_by: ShipRef | None = None
    also_here: tuple[ShipRef, ...] = ()
    """The ships that it found on coming out. Only the event keeps them."""
    hidden_beside: tuple[ShipRef, ...] = ()
    """The crews that a hidden ship of it came out beside. Only the event keeps them."""

    @property
    def told_to(self) -> Literal["crews", "players"]:
        is_seen = self.party or self.seen_by or self.plotted_course.announced
        return "players" if is_seen else "crews"

    @property
    def members(self) -> list[Member]:
        return [each for each in self.plotted_course.convoy if not each.left]

    @property
    def riders(self) -> list[ShipRef]:
        return [*self.members, *self.carried]

    @property
    def ship_ids(self) -> list[int]:
        return [self.ship_id, *(each.ship_id for each in self.riders)]

    def ships_seen_by(self, viewer: Viewer) -> list[ShipRef]:
        """The ships on it that the viewer may know of.

        The first is the one that the viewer knows the jump by: the leader, unless it hides.
        """
        hides = self.unseen and not self.plotted_course.announced
        leader = ShipRef(self.ship, self.ship_id, self.party, hides)
        return [each for each in (leader, *self.riders) if each.is_seen_by(viewer)] or [leader]

    def feeds(self) -> tuple[str, ...]:
        if not self.plotted_course.convoy and not self.carried:
            return crew_feeds(self)
        ships: list[Crewed] = [self, *self.riders]
        return tuple(dict.fromkeys(feed for ship in ships for feed in crew_feeds(ship)))

    @property
    def next_moment(self) -> int:
        """The seconds after the departure at which the next thing happens to it."""
        beats = self.flight.beats
        after = beats[self.played].after if self.played < len(beats) else self.flight.stops_after
        return min(after, self.ambush.after) if self.ambush else after

    @property
    def as_it_will_go(self) -> "Jump":
        """The jump as its ambush will end it, if it has one."""
        if not (ambush := self.ambush):
            return self
        landing = None if ambush.place.key == self.plotted_course.to.key else ambush.place
        return replace(self, flight=ambush.flight, landing=landing, interdicted_by=ambush.by)

    @property
    def waiting_for(self) -> AwaitedRoll | None:
        ask = self.flight.ask if self.status == "waiting" else None
        return AwaitedRoll(ask.roll, ask.dc, ask.may_shut_off) if ask else None

    @property
    def is_trace(self) -> bool:
        return self.departed_seq > 0 and self.status != "void"

    @property
    def known_course(self) -> PlottedCourse:
        """The course that its trace shows, and that a follower flies."""
        return self.unamended or self.plotted_course

    @property
    def comes_out(self) -> Place:
        return self.landing or self.plotted_course.to

    @property
    def trace_feeds(self) -> tuple[str, ...]:
        if EVERYONE in self.seen_by:
            return (EVERYONE,)
        named = (feed for witness in self.witnesses for feed in crew_feeds(witness))
        return (*self.seen_by, *self.feeds(), *named)

    def refers_to(self) -> list[str]:
        return jump_addresses(self.plotted_course.lead, self.redirects, self.redirected_by)

    def reads_when_due(self) -> list[Read]:
        reads = [*super().reads_when_due()]
        if self.status == "in_hyperspace":
            place = self.comes_out
            reads.append(FirstIn(ships_at(place), limits.ALSO_HERE + 1))
            reads += [] if self.party else [FirstIn(party_at(place), 1)]
        return reads

    def entries(self) -> list[Entry]:
        entries = super().entries()
        if self.is_trace:
            origin, moment = self.plotted_course.origin, position(self.departed_seq)
            indexes = _trace_indexes(origin, self.trace_feeds, *self.ship_ids)
            entries += [(name, moment) for name in indexes]
            course = self.known_course
            is_awaited = self.ended_at is None or self.ended_at < course.arrives_at
            if course.is_public and is_awaited and not self.party:
                when = position(course.arrives_at) + position(self.serial)
                entries.append((POSTED_ARRIVALS, when))
        if self.ambush:
            entries.append((ambushed_by(self.ambush.interdiction), position(self.serial)))
        return entries


class Corrections(Record, frozen=True):
    """The jumps that the GM has corrected, each with the last event that told of it otherwise."""

    prefix: ClassVar[str] = "corrections"

    until: dict[int, int] = {}

    @property
    def is_history(self) -> bool:
        return True


class JumpNotice(Subject, frozen=True):
    """The subject of what only the GM is told about a jump."""

    prefix: ClassVar[str] = "notice"

    serial: int
    ship: str
    to: Place
    arrives_at: int
    succeeds: bool
