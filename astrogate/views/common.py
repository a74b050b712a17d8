"""The pieces that all views share.

Each view's `TypedDict` is also its schema in the OpenAPI document, without the `View` in its name.
"""

from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from functools import singledispatch
from typing import Annotated, Any, Literal, NotRequired, TypedDict, TypeVar, cast, overload

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.activity import AwaitedRoll
from astrogate.campaign.records.event import Event
from astrogate.campaign.records.record import Record
from astrogate.campaign.records.viewer import Viewer
from astrogate.campaign.world.courses import unmarked
from astrogate.common.types import Json, doc
from astrogate.rules.contract import Check, Modifier, PendingCheck
from astrogate.rules.dice import Roll
from astrogate.rules.places import Place
from astrogate.views.words import Text

T = TypeVar("T", bound=type)
LAST_REAL_MS = 253_402_300_799_000

RulePart = Literal["plot", "outcome", "odds", "ship"]
RULE_PARTS: dict[type, RulePart] = {}
"""The views to which each rule set adds fields of its own, as to those made from them."""

Claims = Annotated[Json, doc("For the GM: the fields for which a player's word was taken.")]
Summary = Annotated[str, doc("To read aloud.")]


class PlaceView(TypedDict):
    name: str
    grid: str | None
    kind: Literal["system", "deep_space"]
    label: NotRequired[Annotated[str, doc("To show in place of a name that has a point's mark.")]]
    surroundings: NotRequired[Annotated[str, doc("What is outside, where a mishap left a ship.")]]


# `from` cannot be written in a class, so views inherit it.
FromPlace = TypedDict("FromPlace", {"from": PlaceView})
WithShips = TypedDict("WithShips", {"with": Annotated[list[str], doc("The rest of its convoy.")]})


class ModifierView(TypedDict):
    name: str
    value: int
    applies_to: Literal["roll", "dc"]
    inherited_from: NotRequired[Annotated[str, doc("The ship that a follower has it from.")]]


class CheckView(TypedDict):
    roll: int
    total: int
    success: bool


class RollView(TypedDict):
    name: str
    total: int
    ship: NotRequired[Annotated[str, doc("The ship of the convoy, if not its leader.")]]
    dice: NotRequired[str]
    faces: NotRequired[Sequence[int]]
    supplied: NotRequired[bool]
    sure: NotRequired[Annotated[bool, doc("No dice were thrown for it.")]]
    complication: NotRequired[Annotated[bool, doc("The wild die showed a 1.")]]


class Rolled(TypedDict, total=False):
    rolled: Annotated[
        list[RollView],
        doc("For a request that gave dice as a length of time. Each has its unit as its name."),
    ]


class AwaitedRollView(TypedDict):
    roll: str
    dc: int
    may_shut_off: Annotated[
        bool, doc("Interrupting the jump in place of the roll ends the danger.")
    ]


class RuleSetFields(TypedDict):
    """Fields that only the campaign's rule set knows."""


def with_rule_fields(part: RulePart) -> Callable[[T], T]:
    def note(view_type: T) -> T:
        RULE_PARTS[view_type] = part
        return view_type

    return note


def rule_set_fields(fields: Json) -> RuleSetFields:
    """To unpack with `**` into a view that is marked `with_rule_fields`."""
    return cast(RuleSetFields, fields)


@singledispatch
def view(record: Record, turn: Turn, viewer: Viewer) -> Any:
    """A record as this viewer, who is known to be allowed near it, may see it."""
    raise NotImplementedError(record.prefix)


@singledispatch
def event_content(subject: Record, event: Event, turn: Turn, viewer: Viewer) -> tuple[Text, Any]:
    """An event's summary and data.

    Where the GM's summary says more than the players', give its sentences apart.
    """
    data = view(subject, turn, viewer)
    return data["summary"], data


@overload
def place_view(place: Place) -> PlaceView: ...
@overload
def place_view(place: Place | None) -> PlaceView | None: ...
def place_view(place: Place | None) -> PlaceView | None:
    if not place:
        return None
    shown = PlaceView(name=place.name, grid=place.grid, kind=place.kind)
    if (plain := unmarked(place)) is not place:
        shown["label"] = plain.name
    return shown | {"surroundings": place.surroundings} if place.surroundings else shown


def place_of(shown: PlaceView) -> Place:
    """A reply's place, to be put into words."""
    return Place(shown["name"], shown["grid"], shown["kind"])


def modifier_view(modifier: Modifier) -> ModifierView:
    shown = ModifierView(name=modifier.name, value=modifier.value, applies_to=modifier.applies_to)
    return shown | {"inherited_from": modifier.ship} if modifier.ship else shown


def check_view(check: Check | None) -> CheckView | None:
    return {"roll": check.roll, "total": check.total, "success": check.success} if check else None


def roll_view(roll: Roll) -> RollView:
    if roll.sure:
        return {"name": roll.name, "total": roll.total, "sure": True}
    if roll.supplied or not roll.dice:
        return {"name": roll.name, "total": roll.total, "supplied": True}
    shown = RollView(name=roll.name, dice=roll.dice, faces=roll.faces, total=roll.total)
    return shown | {"complication": True} if roll.complication else shown


def take_rolled(turn: Turn) -> Rolled:
    """The lengths of time that have been rolled since the last call, if any."""
    rolls, turn.rolled = turn.rolled, []
    return {"rolled": [roll_view(roll) for roll in rolls]} if rolls else {}


def rolls_for(turn: Turn, viewer: Viewer, rolls: Iterable[Roll]) -> list[RollView]:
    """The rolls that the viewer may see. Players cannot tell which of the GM's were supplied."""
    shown: list[RollView] = []
    for roll in rolls:
        kind = turn.rules.rolls[roll.name]
        if viewer.is_gm or kind.by_crew:
            shown.append(roll_view(roll))
        elif kind.players_see == "die":
            shown.append(roll_view(Roll(roll.name, roll.total, f"1d{kind.highest}", (roll.total,))))
        elif kind.players_see == "total":
            shown.append({"name": roll.name, "total": roll.total})
    return shown


def awaited_roll_view(ask: AwaitedRoll | PendingCheck | None) -> AwaitedRollView | None:
    return {"roll": ask.roll, "dc": ask.dc, "may_shut_off": ask.may_shut_off} if ask else None


def timestamp(real_ms: int | None) -> str | None:
    if real_ms is None or real_ms > LAST_REAL_MS:
        return None
    moment = datetime.fromtimestamp(real_ms / 1000, UTC)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def real_time_of(turn: Turn, game_time: int) -> str | None:
    clock = turn.head.clock
    return timestamp(clock.real_ms_at(game_time)) if clock.rate and game_time > turn.now else None
