"""A plotted course as its own crew sees it, and its trace as others do."""

from typing import Annotated, NotRequired, TypedDict, cast

from msgspec.structs import replace

from astrogate.campaign.agenda.deadlines import commitments
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.jumps.traces import is_cold
from astrogate.campaign.records.jump import Jump, PlottedCourse
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import Viewer
from astrogate.campaign.world.courses import unmarked
from astrogate.campaign.world.risk import accepted_risk, odds_of, risk_in
from astrogate.common.text import figure
from astrogate.common.types import doc
from astrogate.rules.contract import Modifier
from astrogate.rules.vessel import DriveName
from astrogate.views.common import (
    FromPlace,
    ModifierView,
    PlaceView,
    Summary,
    WithShips,
    modifier_view,
    place_view,
    rule_set_fields,
    with_rule_fields,
)
from astrogate.views.riders import names_with
from astrogate.views.timing import NO_TIMING, TimingView, timing_view
from astrogate.views.words import (
    percent,
    risk_sentences,
    rough_duration,
    sentences,
    spoken_modifiers,
    spoken_place,
    with_convoy,
)

GRAVITY_WELL = "A gravity well here counts as a mass shadow."
UNKNOWN_ODDS = "The DC, the time and the risk of losing the ship cannot be known beforehand."
NeedsConfirmation = Annotated[
    bool, doc("It may well cost a crew its ship, so ask the user before ordering it.")
]


@with_rule_fields("odds")
class OddsView(TypedDict):
    success: Annotated[float, doc("From 0 to 1.")]


@with_rule_fields("plot")
class CourseView(FromPlace, WithShips):
    ship: str
    posted: bool
    to: Annotated[PlaceView | None, doc("Null while the crew does not know where it leads.")]
    towards: Annotated[PlaceView | None, doc("Where a shorter hop is heading.")]
    following: Annotated[str | None, doc("The quarry.")]
    drive: DriveName
    modifiers: list[ModifierView]
    dc: int | None
    travel_seconds: int | None
    arrives_at: Annotated[int | None, doc("Always the planned time.")]
    working: Annotated[list[str], doc("How the figures come about, in sentences.")]


class QuoteView(CourseView, TimingView):
    """The figures are null for a course that the crew does not know."""

    calculation_seconds: int | None
    departs_at: int | None
    odds: OddsView | None
    needs_confirmation: NeedsConfirmation
    summary: Summary


class TraceView(FromPlace, WithShips):
    id: str
    ship: str
    to: Annotated[PlaceView | None, doc("Null where the course is not known.")]
    posted: bool
    departed_at: int
    cold: Annotated[bool, doc("It is past the house rule `trace_lifetime`.")]
    witnesses: NotRequired[Annotated[list[str], doc("For the GM: those added by hand.")]]


def knows_course(jump: Jump, viewer: Viewer) -> bool:
    """For a viewer who is aboard. Those who did not know find out by getting there."""
    return jump.plotted_course.known_to(viewer) or (jump.status == "ended" and not jump.landing)


def visible_modifiers(
    plotted_course: PlottedCourse, viewer: Viewer, knows: bool
) -> tuple[Modifier, ...]:
    modifiers = plotted_course.plot.modifiers
    if viewer.is_gm or not plotted_course.quarry:
        return modifiers
    if not knows:
        return tuple(modifier for modifier in modifiers if not modifier.ship)
    # Whom the quarry was following is its own secret.
    return tuple(
        replace(each, ship=plotted_course.quarry) if each.ship else each for each in modifiers
    )


def course_view(
    turn: Turn, ship: str, course: PlottedCourse, viewer: Viewer, knows: bool, timed: bool
) -> CourseView:
    """Without `timed` it has no DC and no times, which would tell how far the course goes."""
    plot, modifiers = course.plot, visible_modifiers(course, viewer, knows)
    drive = f"x{figure(course.rating):g}" + (" backup" if plot.drive == "backup" else "")
    working = [
        "The worst drive of the convoy sets the pace."
        if names_with(ship, course.convoy, viewer)
        else "",
        turn.rules.describe(plot, knows),
        f"It takes {rough_duration(plot.calculation_seconds)} before the ship can leave."
        if plot.calculation_seconds
        else "",
        f"The {drive} drive needs {rough_duration(plot.travel_seconds)}." if timed else "",
        *spoken_modifiers(turn, modifiers),
    ]
    return {
        "ship": ship,
        "with": names_with(ship, course.convoy, viewer),
        "posted": course.posted,
        "from": place_view(course.origin),
        "to": place_view(course.to) if knows else None,
        "towards": place_view(course.towards),
        "following": course.quarry,
        "drive": plot.drive,
        **rule_set_fields(plot.distance if knows else dict.fromkeys(plot.distance)),
        **rule_set_fields(plot.figures),
        "modifiers": [modifier_view(each) for each in modifiers],
        "dc": plot.dc if timed else None,
        "travel_seconds": plot.travel_seconds if timed else None,
        "arrives_at": course.arrives_at if timed else None,
        "working": [sentence for sentence in working if sentence],
    }


def heading(turn: Turn, course: PlottedCourse, knows: bool) -> str:
    to = spoken_place(turn, course.to) if knows else "parts unknown"
    if course.towards:
        to += f", on the way to {spoken_place(turn, course.towards)}"
    following = f", following {course.quarry}" if course.quarry else ""
    return f"from {spoken_place(turn, course.origin)} to {to}{following}"


def odds_view(turn: Turn, ship: Ship, plotted_course: PlottedCourse) -> OddsView:
    return cast(OddsView, odds_of(turn, ship, plotted_course))


def quote_view(turn: Turn, viewer: Viewer, ship: Ship, plotted_course: PlottedCourse) -> QuoteView:
    knows = plotted_course.known_to(viewer)
    if not viewer.is_gm:
        # Quoting hops until a mark matched would give away where an unposted course was bound.
        origin = plotted_course.origin if ship.location else unmarked(plotted_course.origin)
        plotted_course = replace(
            plotted_course,
            origin=origin,
            to=unmarked(plotted_course.to) if plotted_course.towards else plotted_course.to,
        )
    odds = odds_view(turn, ship, plotted_course) if knows else None
    plot, course = plotted_course.plot, heading(turn, plotted_course, knows)
    others = names_with(ship.name, plotted_course.convoy, viewer)
    ships = with_convoy(ship.name, others)
    summary = f"{ships} would jump {course}. {UNKNOWN_ODDS}"
    timing = NO_TIMING
    if odds:
        timing = timing_view(
            commitments(turn, viewer, ship, plotted_course.convoy), [plotted_course]
        )
        time = rough_duration(plot.total_seconds)
        summary = sentences(
            f"{ships} would take {time} {course}.",
            f"Against DC {plot.dc}, the chance of success is {percent(odds['success'])}.",
            risk_sentences(odds, bool(others)),
            GRAVITY_WELL if plotted_course.gravity_well else "",
            timing["timing"],
        )
    return {
        **course_view(turn, ship.name, plotted_course, viewer, knows, timed=knows),
        "calculation_seconds": plot.calculation_seconds if knows else None,
        "departs_at": plotted_course.departs_at if knows else None,
        "odds": odds,
        "needs_confirmation": risk_in(dict(odds or {}))
        > accepted_risk(turn, ship, plotted_course.convoy),
        **timing,
        "summary": summary,
    }


def trace_view(jump: Jump, turn: Turn, viewer: Viewer) -> TraceView:
    plotted_course = jump.plotted_course if viewer.is_gm else jump.known_course
    knows = plotted_course.is_public or (viewer.crews(jump) and knows_course(jump, viewer))
    name = jump.ships_seen_by(viewer)[0].ship
    shown: TraceView = {
        "id": turn.public_id(Jump, jump.serial),
        "ship": name,
        "with": names_with(name, jump.plotted_course.convoy, viewer),
        "from": place_view(plotted_course.origin),
        "to": place_view(plotted_course.to) if knows else None,
        "posted": plotted_course.posted,
        "departed_at": plotted_course.departs_at,
        "cold": is_cold(turn, jump),
    }
    if viewer.is_gm:
        shown["witnesses"] = [witness.ship for witness in jump.witnesses]
    return shown
