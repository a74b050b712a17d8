"""The replies for a jump, and the data of its events, from what the viewer knows of it."""

from typing import Annotated, TypedDict

from astrogate.campaign.core.turn import Turn
from astrogate.common.types import doc
from astrogate.views import narrator
from astrogate.views.common import (
    AwaitedRollView,
    CheckView,
    Claims,
    PlaceView,
    RollView,
    Summary,
    WithShips,
    awaited_roll_view,
    check_view,
    place_view,
    real_time_of,
    rule_set_fields,
    with_rule_fields,
)
from astrogate.views.courses import (
    CourseView,
    TraceView,
    course_view,
)
from astrogate.views.known import (
    ENDINGS,
    Company,
    JumpStatus,
    KnownEnding,
    KnownJump,
    Result,
    Sighting,
)


class Claimed(TypedDict, total=False):
    claims: Claims


class Interdicted(TypedDict, total=False):
    interdicted_by: Annotated[str | None, doc("Only if a field ends it. Null for a hidden ship.")]


@with_rule_fields("outcome")
class OutcomeView(Interdicted):
    result: Result
    at: Annotated[int, doc("The game time at which the jump ends.")]
    location: PlaceView


class AlsoHere(TypedDict, total=False):
    also_here: Annotated[list[str], doc("In the event of its arrival: the ships that it finds.")]


class JumpView(CourseView, Claimed):
    """Those who follow a course unknown to them get its DC and its times only as they leave."""

    id: str
    status: JumpStatus
    calculation_seconds: int
    departs_at: int
    eta: Annotated[str | None, doc("`arrives_at` in real time, while the clock runs.")]
    position: Annotated[
        str | None, doc("In flight, its square now: the real one for the GM, else as plotted.")
    ]
    check: Annotated[CheckView | None, doc("Null for players until its moment.")]
    waiting_for: AwaitedRollView | None
    outcome: Annotated[OutcomeView | None, doc("Null for players until the jump ends.")]
    rolls: list[RollView]
    summary: Summary


class JumpAtEventView(JumpView, AlsoHere):
    """A jump as it stood at an event, for its crew and the GM."""


class SeenArrivalView(WithShips, AlsoHere):
    """Another crew's ship comes out of hyperspace."""

    ship: str
    location: PlaceView | None


class SeenVoidingView(TypedDict):
    """Another crew's jump is called off."""

    id: str
    ship: str


JumpData = JumpAtEventView | TraceView | SeenArrivalView | SeenVoidingView


def jump_view(jump: KnownJump, turn: Turn) -> JumpView:
    course, ask = jump.course, jump.ask
    arrives_at = None if jump.is_over else course.arrives_at
    claimed: Claimed = {"claims": course.claims} if course.claims else {}
    rolls = list(jump.rolls)
    for beat in jump.beats:
        rolls += beat.rolls
        rolls += [roll | {"ship": ship} for ship, own in beat.convoy for roll in own.rolls]
    return {
        "id": jump.id,
        "status": jump.status,
        **claimed,
        **course_view(course, turn),
        "calculation_seconds": course.calculation_seconds,
        "departs_at": course.departs_at,
        "eta": None if arrives_at is None else real_time_of(turn, arrives_at),
        "position": jump.position,
        "check": check_view(jump.check),
        "waiting_for": awaited_roll_view(ask),
        "outcome": _outcome(jump.ending) if jump.ending else None,
        "rolls": rolls,
        "summary": narrator.whole_story(turn, jump),
    }


def _outcome(ending: KnownEnding) -> OutcomeView:
    field: Interdicted = {"interdicted_by": ending.interdictor} if ending.by_interdiction else {}
    return {
        "result": ending.result,
        "at": ending.at,
        "location": place_view(ending.place),
        **rule_set_fields(ending.figures),
        **field,
    }


def jump_data(event_type: str, jump: KnownJump | Sighting, turn: Turn) -> JumpData:
    """The `data` of a jump's event."""
    also_here = _also_here(jump.company) if event_type in ENDINGS else AlsoHere()
    if isinstance(jump, KnownJump):
        whole: JumpAtEventView = {**jump_view(jump, turn), "eta": None, **also_here}
        return whole
    if jump.comes_out:
        where = place_view(jump.comes_out)
        arrival: SeenArrivalView = {"ship": jump.ship, "with": jump.others, "location": where}
        return {**arrival, **also_here}
    assert jump.id and jump.origin and jump.posted is not None and jump.departed_at is not None
    if event_type == "jump.voided":
        return SeenVoidingView(id=jump.id, ship=jump.ship)
    trace: TraceView = {
        "id": jump.id,
        "ship": jump.ship,
        "with": jump.others,
        "from": place_view(jump.origin),
        "to": place_view(jump.to),
        "posted": jump.posted,
        "departed_at": jump.departed_at,
        "cold": False,
    }
    return trace


def _also_here(company: Company) -> AlsoHere:
    return {"also_here": [*company.seen, *company.hidden]}
