"""What a rule set is given, and what it answers. The rest of Astrogate knows only this.

Every `Json` here holds JSON values only, since it is stored as it stands. No text names the
destination: whoever follows an unposted course must not learn it.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple, final

from astrogate.common import dates
from astrogate.common.references import ShipMention
from astrogate.common.types import Json, Value
from astrogate.errors import Invalid
from astrogate.rules.dice import Dice, Roll
from astrogate.rules.places import Place
from astrogate.rules.sheet import Audience, Sheet, ShipField, declared_fields
from astrogate.rules.vessel import DriveName, DriveState, Vessel


class HouseRules(Value, frozen=True):
    days_per_week: int = 7
    blind: bool = False
    player_rolls: bool = True
    crew_rolls: Literal["auto", "ask"] = "auto"
    ask_timeout: int | None = None
    trace_lifetime: int | None = None
    follow_misjumps: bool = False
    pause_for_party: bool = False
    own: Json = {}
    """The rule set's own house rules. Defaults are left out."""
    calendar: dates.Calendar | None = None
    confirm_above: float = 0.1

    @property
    def days_per_month(self) -> int:
        return dates.GALACTIC_MONTH if self.calendar else dates.PLAIN_MONTH

    @property
    def days_per_year(self) -> int:
        return dates.GALACTIC_YEAR if self.calendar else dates.PLAIN_YEAR


class Modifier(Value, frozen=True):
    name: str
    value: int
    applies_to: Literal["roll", "dc"] = "roll"
    ship: ShipMention | None = None
    """The ship that a follower inherits this from."""


def roll_needed(dc: int, modifiers: Sequence[Modifier]) -> int:
    """The least that dice and skill must come to."""
    return dc - sum(each.value for each in modifiers if each.applies_to == "roll")


class Plot(Value, frozen=True):
    """A jump before any die is thrown."""

    dc: int
    travel_seconds: int
    calculation_seconds: int = 0
    modifiers: tuple[Modifier, ...] = ()
    drive: DriveName = "main"
    distance: Json = {}
    """Fields of the reply that say how far it is, kept from those who do not know the course."""
    figures: Json = {}
    """The rule set's other fields of the reply."""
    basis: Json = {}
    """What the rule set needs in order to fly or follow this jump. Never shown."""
    reach: Fraction | None = None
    """The share of the way that is plotted, when it is not all of it."""

    @property
    def total_seconds(self) -> int:
        return self.calculation_seconds + self.travel_seconds

    @property
    def roll_needed(self) -> int:
        return roll_needed(self.dc, self.modifiers)


class FollowedJump(NamedTuple):
    """The jump that is being followed."""

    ship: str
    plot: Plot
    posted: bool
    secret: bool
    """The follower does not know where it goes, so no refusal may depend on the distance."""


class Route(NamedTuple):
    origin: Place
    destination: Place
    lane: str | None = None
    """A lane of the map with both ends on it."""
    lane_discount: int | None = None
    sectors_apart: int | None = None
    """By the GM's own sector borders, where they join the two ends."""
    remembered: Json | None = None
    """The `onward` of the jump that left the ship here, if it was bound for this destination."""
    in_hyperspace: bool = False
    """A redirect: `origin` is the ship's point on its present course."""
    from_base: "Route | None" = None
    """For an origin that was `reached`: the way to the destination from its base."""
    band: str | None = None
    """How far apart the two ends are, where the GM has made them neighbours."""
    cached: bool = False
    """The ship has worked this jump out ahead."""


class JumpingShip(NamedTuple):
    name: str
    vessel: Vessel
    drive: DriveName


class PlotInputs(NamedTuple):
    """Everything that a jump is plotted from."""

    order: Json
    """The request's fields, validated, with defaults left out."""
    vessel: Vessel
    """The ship that makes the check. In a convoy its drive has the worst rating of them all."""
    route: Route
    house: HouseRules
    by_gm: bool = True
    lead: FollowedJump | None = None
    ships: Sequence[JumpingShip] = ()
    """Every ship that would jump, as it really is, the leader first. A plot may refuse any."""


class OffTheMap(Invalid):
    """The map lacks a fact and the request does not give it. The caller adds suggestions."""


class Check(Value, frozen=True):
    roll: int
    total: int
    success: bool


class Beat(Value, frozen=True):
    """Something that happens during a jump. Its rolls stay secret until then."""

    after: int
    """Seconds after the departure."""
    text: str = ""
    """The narrator fills in `$Ship` and `$ship`, and `$Leader` for a convoy's leader alone."""
    events: tuple[str, ...] = ()
    """Of `jump.mishap`, `ship.engine_stressed`, `ship.damaged` and `ship.destroyed`."""
    rolls: tuple[Roll, ...] = ()
    effect: Json = {}
    """What `RuleSet.apply_effect` does to the ship."""
    aftermath: bool = False
    """It is told after the ending."""
    convoy: tuple["Beat", ...] = ()
    """What the same moment does to each other ship of a convoy, in their order, if anything."""
    gist: str = ""
    """For a recap, if `text` has details that matter only at the time."""

    @property
    def all_rolls(self) -> list[Roll]:
        """Its rolls and its convoy's, in the order in which they were made."""
        return [roll for beat in (self, *self.convoy) for roll in beat.rolls]


class Ending(Value, frozen=True):
    """Where and how a jump ends. It comes after the last beat."""

    after: int
    result: Literal["arrived", "fell_short", "mishap", "interrupted"]
    share: Fraction | None = None
    """How much of the plotted way was made good: 0 is the origin, None all of it."""
    off_course: bool = False
    """The ship is at a point of its own near there, and not on the course."""
    text: str = ""
    aside: str = ""
    """More text, for those who know the course."""
    facts: Json = {}
    """The rule set's fields of `outcome`."""
    distance: Json = {}
    """Further fields of `outcome`, for those who know the course."""
    onward: Json | None = None
    """What to remember for the next jump to the plotted destination."""
    beyond: Json | None = None
    """The same for the place that a shorter hop was heading towards."""

    @property
    def sublight_hours(self) -> int:
        """How far out from its place the ship is. Any rule set may give it among the `facts`."""
        return int(self.facts.get("sublight_hours", 0))


class PendingCheck(Value, frozen=True):
    """A check that waits for the table. It comes after the last beat."""

    after: int
    roll: str
    dc: int
    may_shut_off: bool = False
    """The crew can end the danger by shutting the drive off, in place of rolling."""
    would_shut_off: bool = False
    """A crew left to itself would do that now."""


class Flight(Value, frozen=True):
    """A jump played out, up to its ending or to a check that the table must roll."""

    check: Check
    rolls: tuple[Roll, ...]
    """The rolls of the astrogation check."""
    beats: tuple[Beat, ...] = ()
    ending: Ending | None = None
    ask: PendingCheck | None = None

    @property
    def stops_after(self) -> int:
        last = self.ending or self.ask
        assert last
        return last.after


class EarlyExit(NamedTuple):
    """The ship leaves its jump early. Nothing waits for the table after this."""

    after: int
    instead_of_rolling: bool = False
    """The jump was waiting for the table, which shut the drive off."""
    by_interdiction: bool = False
    """It comes out beside an interdictor, wherever the rules would have put it."""


class Escort(Value, frozen=True):
    """A ship that jumps on another's check, and the drive that it uses."""

    vessel: Vessel
    drive: DriveName


class RepairTerms(Value, frozen=True):
    drive: DriveName
    roll: str
    dc: int
    successes_needed: int
    seconds_per_check: int
    modifiers: tuple[Modifier, ...] = ()


class RollKind(NamedTuple):
    """A roll that the table may supply, and the totals that it can show."""

    lowest: int
    highest: int
    by_crew: bool = False
    players_see: Literal["total", "die", "nothing"] = "total"
    """For a roll that is not the crew's. It must look the same whether or not the GM supplied it,
    so only a roll of one die, whose face is its total, can show its `die`."""
    harmless: int | None = None
    """What a `sure` ship gets, where passing its checks does not spare it this roll."""


SKILL_CHECK = RollKind(-1000, 1000, by_crew=True)


class StarterShip(NamedTuple):
    """The ship that `astrogate serve` puts at Coruscant in the first campaign."""

    sheet: Json
    first_jump_to: str
    """A system of the starter map that it will probably reach."""


class Repairs(NamedTuple):
    """How a drive is repaired."""

    plan: Callable[[Json, Vessel, DriveName, Place, HouseRules], RepairTerms]
    chance: Callable[[RepairTerms, Vessel, HouseRules], float]
    """The chance that one check succeeds."""
    check: Callable[[RepairTerms, Vessel, HouseRules, Dice], Check]
    moved: Callable[[RepairTerms, Vessel, Place, HouseRules], RepairTerms] = lambda terms, *_: terms
    """The terms of a repair that goes on at another place. It refuses if that is hopeless."""
    in_hangar: Json = {}
    """The fields that being aboard a carrier adds to the order."""


class Distances(NamedTuple):
    """How a ship remembers ways that the map cannot measure. By default it remembers none."""

    of: Callable[[Plot], int] = lambda plot: 0
    """How far a jump goes, in the unit in which a player may claim a distance."""
    whole_way: Callable[[Plot], Json] = lambda plot: {}
    """What to remember, as `Route.remembered`, of the way to a place off the map."""
    rest_of: Callable[[Json, Fraction], Json | None] = lambda onward, share: None
    """What is remembered of a way once that share of it is left, if anything."""
    as_plotted: Callable[[Place, Plot], Place] = lambda place, plot: place
    """A destination off the map, with the facts that it was plotted with."""
    easiest: Callable[[Plot, bool], Plot | None] = lambda plot, unposted: None
    """A follower's plot if the course that it does not know were the easiest there could be."""


class Outcomes(NamedTuple):
    """For rules whose endings have `facts`, or whose failed jumps are slow."""

    for_players: Callable[[Json], Json] = lambda facts: facts
    """An ending's `facts`, without those that would tell of a roll that the GM supplied."""
    halted: Callable[[Ending, Sequence[Beat], Vessel], Json] = lambda ending, *_: ending.facts
    """The `facts` of a jump that the GM stops after those beats, from those of an early exit."""
    pace: Callable[[Flight], Fraction] = lambda flight: Fraction(1)
    """The share of the plotted way that the ship really covers in the whole travel time."""
    as_found: Callable[[Place, Ending], Place] = lambda point, ending: point
    """A point on the way, with what the ship finds there as it comes out."""


class Surveys(NamedTuple):
    """For rules under which a ship charts where it is."""

    seconds: Callable[[Place, HouseRules], int]
    is_needed: Callable[[Vessel], bool]
    """Whether the ship is lost until it has surveyed."""
    is_public: Callable[[Vessel, Place], bool]
    """Whether the public charts give the ship this system of the map."""


class Caching(NamedTuple):
    """For rules under which a ship can work a jump out ahead. `plot` then reads `Route.cached`."""

    capacity: Callable[[Vessel], int]
    working_out: Json
    """The fields of an order that takes the usual calculation time."""
    loading: Json
    """Those of an order that is refused unless the jump could be cached."""


class RuleSet(ABC):
    """One way to play: five methods, some tables, and the parts that it has.

    Everything is pure, and only what throws no dice may refuse.
    """

    name: str
    starter_ship: StarterShip
    rolls: Mapping[str, RollKind]
    repair_roll: str
    """The one of `rolls` that a repair's checks use."""
    sheet: type[Sheet]
    """Declares a ship's fields."""
    drive_states: tuple[DriveState, ...]
    repairs: Repairs

    distances = Distances()
    outcomes = Outcomes()
    surveys: Surveys | None = None
    caching: Caching | None = None

    working_drive_states: tuple[DriveState, ...] = ("ok",)
    wrecked_by: tuple[str, str] | None = None
    """The ship's field and the value of it that make a wreck, under rules that have wrecks."""
    house_defaults: Json = {}
    needs_regions = False
    """Whether a jump needs the region of one of its ends."""
    asked_in_flight: tuple[str, ...] = ()
    """The checks that fall to the crew during a jump."""
    modifier_reasons: Mapping[str, str] = {}
    """What follows "-5 for" in a sentence, where a modifier's name will not do."""
    claims: tuple[str, ...] = ("bonus",)
    """The fields of a jump or a repair that help the crew, and for which its word is taken."""
    in_gravity_well: Json | None = None
    """The fields that an interdictor's field adds to an order. With None it holds the ship."""
    destination_fields: tuple[str, ...] = ()
    """The fields of an order that say something of where it goes."""

    @abstractmethod
    def plot(self, inputs: PlotInputs) -> Plot: ...

    @abstractmethod
    def odds(
        self, plot: Plot, vessel: Vessel, house: HouseRules, convoy: Sequence[Escort] = ()
    ) -> Json:
        """The chance of `success`, and of any ship being `destroyed` under rules where one can."""

    @abstractmethod
    def fly(
        self,
        plot: Plot,
        vessel: Vessel,
        house: HouseRules,
        dice: Dice,
        cut: EarlyExit | None = None,
        convoy: Sequence[Escort] = (),
    ) -> Flight:
        """Play the jump out.

        It is called again, on the vessel as it was, after each answer of the table, for a cut
        and when the GM amends `travel_seconds`. The beats that have happened must come out the
        same, in the same positions.
        """

    @abstractmethod
    def describe(self, plot: Plot, knows_course: bool) -> str:
        """A sentence or two on the distance, and on whatever else the rule set assumed."""

    @abstractmethod
    def apply_effect(self, vessel: Vessel, effect: Json) -> Vessel: ...

    def navigation_skill(self, vessel: Vessel) -> float:
        """A number to rank navigators by, where the odds of a jump do not tell them apart."""
        return 0

    @property
    @final
    def ship_fields(self) -> Mapping[str, ShipField]:
        return declared_fields(self.sheet)

    @final
    def sheet_seen_by(self, audience: Audience, vessel: Vessel) -> Json:
        """Every field that this audience may see, with defaults filled in."""
        return {
            name: vessel.sheet.get(name, field.default)
            for name, field in self.ship_fields.items()
            if field.is_seen_by(audience)
        }

    @final
    def claims_in(self, order: Json) -> Json:
        return {field: order[field] for field in self.claims if order.get(field)}

    @final
    def destroyed(self, vessel: Vessel) -> bool:
        return self.wrecked_by in vessel.sheet.items() if self.wrecked_by else False

    @final
    def can_jump(self, vessel: Vessel, drive: DriveName) -> bool:
        return vessel.drive(drive).state in self.working_drive_states and not self.destroyed(vessel)

    @final
    def must_survey(self, vessel: Vessel) -> bool:
        return bool(self.surveys and self.surveys.is_needed(vessel))
