"""A jump: all of it for the GM, and for its crew what has happened so far."""

from typing import Annotated, Literal, TypedDict

from msgspec.structs import replace

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.jumps.ambushes import real_progress, seconds_flown
from astrogate.campaign.records.event import Event
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.viewer import Viewer
from astrogate.campaign.world.crossings import Progress
from astrogate.common.types import doc
from astrogate.rules.contract import Ending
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
    event_content,
    place_view,
    real_time_of,
    rolls_for,
    rule_set_fields,
    view,
    with_rule_fields,
)
from astrogate.views.courses import (
    CourseView,
    TraceView,
    course_view,
    knows_course,
    trace_view,
)
from astrogate.views.jump_stories import (
    ENDINGS,
    as_known,
    called_off,
    news_for_the_crew,
    revealed,
    whole_story,
)
from astrogate.views.riders import members_rolls, names_with
from astrogate.views.words import at_place, spoken_place, with_convoy


class Claimed(TypedDict, total=False):
    claims: Claims


class Interdicted(TypedDict, total=False):
    interdicted_by: Annotated[str | None, doc("Only if a field ends it. Null for a hidden ship.")]


@with_rule_fields("outcome")
class OutcomeView(Interdicted):
    result: Literal["arrived", "fell_short", "mishap", "interrupted"]
    at: Annotated[int, doc("The game time at which the jump ends.")]
    location: PlaceView


class OrderedCourseView(CourseView, Claimed):
    calculation_seconds: int
    departs_at: int


class AlsoHere(TypedDict, total=False):
    also_here: Annotated[list[str], doc("In the event of its arrival: the ships that it finds.")]


class JumpView(OrderedCourseView):
    """Those who follow a course unknown to them get its DC and its times only as they leave."""

    id: str
    status: Literal["calculating", "in_hyperspace", "waiting", "ended", "void"]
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


def ordered_course_view(jump: Jump, turn: Turn, viewer: Viewer) -> OrderedCourseView:
    """The figures of a jump that is given `as_known`. A card needs no more of its view."""
    course, knows, leads = jump.plotted_course, knows_course(jump, viewer), viewer.crews(jump)
    timed = knows or (leads and bool(jump.departed_seq))
    claimed: Claimed = {"claims": course.claims} if viewer.is_gm and course.claims else {}
    seen: OrderedCourseView = {
        **claimed,
        **course_view(turn, jump.ship, course, viewer, knows, timed),
        "calculation_seconds": course.plot.calculation_seconds,
        "departs_at": course.departs_at,
    }
    return seen if leads else seen | {"dc": None, "working": []}


@view.register
def jump_view(jump: Jump, turn: Turn, viewer: Viewer) -> JumpView:
    real, jump = jump, as_known(jump, viewer)
    course = ordered_course_view(jump, turn, viewer)
    knows, shown = knows_course(jump, viewer), revealed(jump, viewer)
    arrives_at = None if jump.is_over else course["arrives_at"]
    rolls = rolls_for(turn, viewer, jump.flight.rolls) if shown.check else []
    for beat in shown.beats:
        rolls += [*rolls_for(turn, viewer, beat.rolls), *members_rolls(turn, viewer, jump, beat)]
    return {
        "id": turn.public_id(Jump, jump.serial),
        "status": jump.status,
        **course,
        "eta": None if arrives_at is None else real_time_of(turn, arrives_at),
        "position": _position(turn, real, jump, viewer) if knows else None,
        "check": check_view(shown.check),
        "waiting_for": awaited_roll_view(jump),
        "outcome": _outcome(turn, viewer, jump, shown.ending, knows) if shown.ending else None,
        "rolls": rolls,
        "summary": whole_story(turn, jump, viewer),
    }


def _position(turn: Turn, real: Jump, known: Jump, viewer: Viewer) -> str | None:
    if not real.departed_seq or real.is_over:
        return None
    progress = real_progress(turn, real) if viewer.is_gm else Progress(known.plotted_course)
    return progress.square_after(seconds_flown(turn, real))


def _outcome(turn: Turn, viewer: Viewer, jump: Jump, ending: Ending, knows: bool) -> OutcomeView:
    by = jump.interdicted_by
    field: Interdicted = {"interdicted_by": by.ship or None} if by else {}
    return {
        "result": ending.result,
        "at": jump.plotted_course.departs_at + ending.after
        if jump.ended_at is None
        else jump.ended_at,
        "location": place_view(jump.comes_out),
        **rule_set_fields(ending.distance if knows else dict.fromkeys(ending.distance)),
        **rule_set_fields(
            ending.facts if viewer.is_gm else turn.rules.outcomes.for_players(ending.facts)
        ),
        **field,
    }


@event_content.register
def _(jump: Jump, event: Event, turn: Turn, viewer: Viewer) -> tuple[str, JumpData]:
    found = [each.ship for each in jump.also_here if each.is_seen_by(viewer)]
    also_here: AlsoHere = {"also_here": found} if event.type in ENDINGS else {}
    if viewer.hears(event.crew):
        summary = news_for_the_crew(turn, as_known(jump, viewer), event, viewer)
        shown: JumpAtEventView = {
            **jump_view(jump, turn, viewer),
            "eta": None,
            "position": None,
            **also_here,
        }
        return summary, shown
    if event.type in ENDINGS:
        # That its departure was announced does not make a hidden leader seen as it arrives.
        jump = replace(jump, plotted_course=replace(jump.plotted_course, announced=False))
    name = jump.ships_seen_by(viewer)[0].ship
    others = names_with(name, jump.plotted_course.convoy, viewer)
    ships = with_convoy(name, others)
    if event.type == "jump.departed":
        trace = trace_view(jump, turn, viewer) | {"cold": False}
        bound = (
            f"bound for {spoken_place(turn, jump.known_course.to)}"
            if trace["to"]
            else "on an unknown course"
        )
        origin = spoken_place(turn, jump.plotted_course.origin)
        return f"{ships} jumps to hyperspace from {origin}, {bound}.", trace
    if event.type == "jump.voided":
        return called_off(turn, replace(jump, ship=name), to_the_crew=False), {
            "id": turn.public_id(Jump, jump.serial),
            "ship": name,
        }
    place = jump.comes_out
    summary = f"{ships} drops out of hyperspace {at_place(turn, place)}."
    return summary, {"ship": name, "with": others, "location": place_view(place), **also_here}
