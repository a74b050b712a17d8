"""What a request asks for, once its form has loaded it."""

from functools import cache
from typing import Literal, Self

from msgspec import field
from msgspec.structs import fields

from astrogate.common.dates import When
from astrogate.common.durations import DiceLength, Duration
from astrogate.common.types import Json, Value
from astrogate.rules.vessel import DriveName

Destination = str | Json
"""A place's name, or `{"ship": NAME}`."""


class Order(Value, frozen=True, kw_only=True):
    given: Json = {}
    """The whole request. The rule set reads its own fields from it."""

    @classmethod
    def of(cls, given: Json) -> Self:
        names = _attribute_names(cls)
        return cls(given=given, **{names[key]: given[key] for key in given.keys() & names.keys()})


@cache
def _attribute_names(kind: type[Order]) -> dict[str, str]:
    return {each.encode_name: each.name for each in fields(kind)}


class PlaceOrder(Order, frozen=True, kw_only=True):
    off_map: bool = False
    """A name that is close to one on the map is meant as typed."""


class ShipOrder(PlaceOrder, frozen=True, kw_only=True):
    ship: str = ""
    """Empty in the leg of a standing order, which has its ship already."""
    rolls: dict[str, list[int | None]] = {}
    sure: bool | None = None
    """Its checks pass without dice. None leaves that to the ship's sheet."""


class Departure(ShipOrder, frozen=True, kw_only=True):
    """How a ship leaves, wherever it is going."""

    drive: DriveName = "main"
    posted: bool | None = None
    blind: bool = False
    redirect: bool = False
    start: Destination | None = field(name="from", default=None)
    """For a quote or a plan: as if the ship were there."""
    convoy: list[str] = field(name="with", default_factory=list)
    accept_risk: float | None = None
    if_risky: Literal["ask", "accept"] | None = None


class JumpOrder(Departure, frozen=True, kw_only=True):
    to: Destination | None = None
    follow: str | None = None


class PursuitOrder(Departure, frozen=True, kw_only=True):
    quarry: str
    max_legs: int = 20
    tail: bool | None = None


class PlanOrder(Departure, frozen=True, kw_only=True):
    to: Destination
    via: list[str] = []
    avoid: list[str] = []
    min_chance: float = 0.9
    arrive_by: When | None = None


class GroupOrder(PlaceOrder, frozen=True, kw_only=True):
    to: Destination
    left_out: list[str] = field(name="except", default_factory=list)
    drive: DriveName = "main"
    arrive_by: When | None = None


class RepairOrder(ShipOrder, frozen=True, kw_only=True):
    drive: DriveName | None = None
    dc: int | None = None


class SurveyOrder(ShipOrder, frozen=True, kw_only=True):
    duration: Duration | DiceLength | None = None


class SublightOrder(Order, frozen=True, kw_only=True):
    ship: str
    hours: int | None = None
    to: Destination | None = None
    convoy: list[str] = field(name="with", default_factory=list)


class ChartOrder(PlaceOrder, frozen=True, kw_only=True):
    ship: str
    charts: list[str]
    giver: str | None = field(name="from", default=None)


class CheckAnswer(Order, frozen=True, kw_only=True):
    ship: str
    roll: int | None = None


class DockingOrder(Order, frozen=True, kw_only=True):
    ship: str
    carrier: str | None = None


class InterdictionOrder(Order, frozen=True, kw_only=True):
    ship: str
    targets: list[str] = []
    spares: list[str] = []


class BeaconOrder(Order, frozen=True, kw_only=True):
    ship: str
    quarry: str


class Amendment(PlaceOrder, frozen=True, kw_only=True):
    to: Destination | None = None
    arrives_at: When | None = None
    rolls: dict[str, list[int | None]] = {}
    correct: bool = False


class ShipEdit(PlaceOrder, frozen=True, kw_only=True):
    rename: str | None = None
    location: Destination | None = None
    party: bool | None = None
    hidden: bool | None = None
    consumables: Duration | DiceLength | None = None
    supplies_seconds: Duration | DiceLength | None = None


class AdvanceOrder(Order, frozen=True, kw_only=True):
    by: Duration | DiceLength | None = None
    to: When | None = None
    next: bool | Literal["any"] = False
    stop_for_party: bool = False


class TokenOrder(Order, frozen=True, kw_only=True):
    role: Literal["gm", "player"]
    ships: list[str] = []
    spectator: bool = False
    label: str | None = None


class NoteOrder(Order, frozen=True, kw_only=True):
    about: str | Json | None = None
    text: str | None = None
    audience: Literal["gm", "players", "crew"] | None = None
    once: bool | None = None


class AgendaOrder(PlaceOrder, frozen=True, kw_only=True):
    at: When | None = None
    after: Duration | DiceLength | None = field(default=None, name="in")
    every: Duration | None = None
    until: When | None = None
    note: str | None = None
    audience: str | Json | None = None
    ship: str | None = None
    place: Destination | None = None
    jump: Json | None = None
    voyage: Json | None = None
    accept_risk: float | None = None
