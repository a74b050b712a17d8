"""What one viewer knows of a jump or an event, with None for what it does not.

`jump_filter.py` and `events.py` make these from the records. Whatever words a jump is given only
these, so it has no secret to let slip. A new field of a record is secret until it is added here.
"""

from fractions import Fraction
from typing import Literal

from astrogate.common.commands import Action
from astrogate.common.types import Json, Value
from astrogate.rules.contract import Check, Modifier, PendingCheck
from astrogate.rules.places import Place
from astrogate.rules.vessel import DriveName
from astrogate.views.common import RollView
from astrogate.views.timing import TimingView
from astrogate.views.words import Text

JumpStatus = Literal["calculating", "in_hyperspace", "waiting", "ended", "void"]
Result = Literal["arrived", "fell_short", "mishap", "interrupted"]

LEAVING = ("jump.ordered", "jump.departed")
ENDINGS = ("jump.arrived", "jump.dropped_out")


class KnownCourse(Value, frozen=True, kw_only=True):
    ship: str
    """The ship that the viewer knows the jump by: the leader, unless that is hidden."""
    others: list[str]
    """The rest of its convoy."""
    posted: bool
    origin: Place
    to: Place | None
    towards: Place | None
    following: str | None
    drive: DriveName
    rating: Fraction | None
    """Of the drive that sets the pace."""
    distance: Json
    figures: Json
    description: str | None
    """The rule set's words on the distance. None for a crew that only goes along."""
    modifiers: tuple[Modifier, ...]
    dc: int | None
    calculation_seconds: int
    travel_seconds: int | None
    departs_at: int
    gravity_well: bool
    claims: Json

    @property
    def arrives_at(self) -> int | None:
        return None if self.travel_seconds is None else self.departs_at + self.travel_seconds


class KnownQuote(Value, frozen=True):
    course: KnownCourse
    odds: Json | None
    timing: TimingView | None
    needs_confirmation: bool = False


class KnownBeat(Value, frozen=True):
    after: int
    text: str = ""
    """It still has the rules' placeholders for the ship."""
    events: tuple[str, ...] = ()
    rolls: tuple[RollView, ...] = ()
    aftermath: bool = False
    gist: str = ""
    convoy: tuple[tuple[str, "KnownBeat"], ...] = ()
    """What the same moment does to other ships, each with its name."""


class KnownEnding(Value, frozen=True, kw_only=True):
    result: Result
    after: int
    at: int
    place: Place
    text: str
    aside: str
    figures: Json
    """The rule set's fields of `outcome`."""
    by_interdiction: bool
    interdictor: str | None


class Company(Value, frozen=True):
    """The ships that a jump finds where it comes out."""

    seen: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()
    met_by_a_crew: bool = False
    lurking: tuple[str, ...] = ()
    """For the GM: the jump's own hidden ships, if they have come out beside `crews`."""
    crews: tuple[str, ...] = ()


class KnownJump(Value, frozen=True, kw_only=True):
    """For the GM, and for those aboard."""

    id: str
    status: JumpStatus
    course: KnownCourse
    leads: bool
    """The viewer crews the leading ship."""
    leader_is_seen: bool
    has_departed: bool
    blind: bool
    check: Check | None
    rolls: tuple[RollView, ...]
    """Of the check."""
    beats: tuple[KnownBeat, ...]
    played: int
    """How many of the beats have happened. Only the GM has later ones."""
    ending: KnownEnding | None
    ask: PendingCheck | None
    """The roll that it waits for."""
    void_because: str | None
    company: Company
    position: str | None = None

    @property
    def ship(self) -> str:
        return self.course.ship

    @property
    def is_over(self) -> bool:
        return self.status in ("ended", "void")

    @property
    def goes_on_as_plotted(self) -> bool:
        """Whether nothing is known to be ahead of it but an ordinary arrival."""
        is_ordinary = not self.ending or self.ending.result == "arrived"
        return is_ordinary and len(self.beats) <= self.played

    @property
    def is_wreck(self) -> bool:
        return any("ship.destroyed" in beat.events for beat in self.beats)


class Sighting(Value, frozen=True, kw_only=True):
    """A jump as those outside see it leave, or else come out."""

    id: str | None = None
    ship: str
    others: list[str]
    origin: Place | None = None
    to: Place | None = None
    """Where it is bound, if its course is public."""
    posted: bool | None = None
    departed_at: int | None = None
    comes_out: Place | None = None
    company: Company = Company()


class Leg(Value, frozen=True, kw_only=True):
    """A jump's place in a voyage."""

    goal: Place | None
    number: int
    ahead: int | None = None
    """How many more jumps are planned."""
    chance: float | None = None
    is_last: bool = False


class Chase(Value, frozen=True):
    """The ships that could set off after a jump, and the commands for that."""

    ships: tuple[str, ...] = ()
    actions: tuple[Action, ...] = ()


class KnownEvent(Value, frozen=True, kw_only=True):
    """An event about a jump has `jump`, for the narrator. Any other has its `text` ready."""

    number: int
    type: str
    at: int
    real_ms: int
    kind: str
    """Of its subject, such as `jump` or `repair`."""
    serial: int
    """Its subject's, or that of the jump which it is about. It is never shown."""
    ship: str | None
    others: list[str] = []
    """The rest of that ship's convoy."""
    is_activity: bool
    for_the_crew: bool
    """The viewer hears of it as the GM or the ship's crew, and not as an onlooker."""
    is_own: bool
    """It happens to one of the crews whose story the viewer follows."""
    is_far: bool
    """There are such crews, and it happens out of their sight."""
    jump: KnownJump | Sighting | None = None
    beats: tuple[int, int] | None = None
    """The stretch of the jump's beats that it tells."""
    leg: Leg | None = None
    chase: Chase = Chase()
    text: Text = ""
    rolls: tuple[RollView, ...] = ()
    """Of a repair's check."""
    carrier: str | None = None
    """Of a docking or a launch."""
    failure: str | None = None
    """Why a scheduled order was not given."""
    ways_on: tuple[Action, ...] = ()
