"""A voyage: a plan that the workers fly."""

from typing import ClassVar, Literal

from astrogate.campaign.records.activity import StandingOrder
from astrogate.campaign.records.riders import Member, ShipRef
from astrogate.campaign.records.viewer import Viewer
from astrogate.common.references import (
    PlaceKey,
    PlainJson,
    TypedPlace,
)
from astrogate.common.types import Value
from astrogate.rules.places import Place


class PlanRequest(Value, frozen=True):
    """What a plan is asked for."""

    to: Place
    min_chance: float
    via: tuple[Place, ...] = ()
    avoid: tuple[TypedPlace, ...] = ()
    fields: PlainJson = {}
    """The circumstances that the legs are ordered with."""
    by_gm: bool = False
    convoy: tuple[Member, ...] = ()


class PlannedLeg(Value, frozen=True):
    """An order, and what it came to when it was planned."""

    heading: Place
    fields: PlainJson
    origin: PlaceKey
    """The key of the place that it leaves from."""
    to: Place
    dc: int
    chance: float
    seconds: int


class Voyage(StandingOrder, frozen=True, kw_only=True):
    prefix: ClassVar[str] = "g"
    noun: ClassVar[str] = "voyage"
    ongoing: ClassVar[dict[str, str]] = {"under_way": "voyaging"}

    status: Literal["under_way", "completed", "halted", "called_off"]
    request: PlanRequest
    """What is left of it."""
    origin: PlaceKey
    """The key of the place that the request's fields describe."""
    hidden_goal: bool = False
    ahead: tuple[PlannedLeg, ...] = ()
    """The legs that are not yet ordered."""
    chance: float | None = None
    """Of the plan that it is flying, when that was made. None while it has no plan."""
    surveyed: bool = False
    """It has begun a survey since its last leg."""
    because_of: ShipRef | None = None
    """The member of its convoy that `reason` is about."""

    @property
    def only_for(self) -> str:
        return self.ship

    def plan_is_known_to(self, viewer: Viewer) -> bool:
        """Whether the viewer may see its legs.

        The GM's plan is withheld even if it holds no secret, or its absence would tell.
        """
        return viewer.is_gm or (viewer.crews(self) and not self.request.by_gm)
