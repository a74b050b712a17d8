"""The replies for a course: the fields that quotes and jumps share, a quote, and a trace."""

from typing import Annotated, NotRequired, TypedDict, cast

from astrogate.campaign.core.turn import Turn
from astrogate.common.types import doc
from astrogate.rules.vessel import DriveName
from astrogate.views import narrator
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
from astrogate.views.known import KnownCourse, KnownQuote
from astrogate.views.timing import NO_TIMING, TimingView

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
    gravity_well: Annotated[bool, doc("It leaves from under an interdictor's field.")]
    needs_confirmation: NeedsConfirmation
    summary: Summary


class TraceView(FromPlace, WithShips):
    id: str
    ship: str
    to: Annotated[PlaceView | None, doc("Null where the course is not known.")]
    posted: bool
    departed_at: int
    cold: Annotated[bool, doc("It is past the house rule `trace_lifetime`.")]
    amended_to: NotRequired[
        Annotated[PlaceView, doc("For the GM: where it really goes. A follower flies to `to`.")]
    ]
    witnesses: NotRequired[Annotated[list[str], doc("For the GM: those added by hand.")]]


def course_view(course: KnownCourse, turn: Turn) -> CourseView:
    return {
        "ship": course.ship,
        "with": course.others,
        "posted": course.posted,
        "from": place_view(course.origin),
        "to": place_view(course.to),
        "towards": place_view(course.towards),
        "following": course.following,
        "drive": course.drive,
        **rule_set_fields(course.distance),
        **rule_set_fields(course.figures),
        "modifiers": [modifier_view(each) for each in course.modifiers],
        "dc": course.dc,
        "travel_seconds": course.travel_seconds,
        "arrives_at": course.arrives_at,
        "working": list(narrator.working(turn, course)),
    }


def quote_view(quote: KnownQuote, turn: Turn) -> QuoteView:
    course = quote.course
    return {
        **course_view(course, turn),
        "calculation_seconds": course.calculation_seconds if course.to else None,
        "departs_at": course.departs_at if course.to else None,
        "odds": cast(OddsView | None, quote.odds),
        "gravity_well": course.gravity_well,
        "needs_confirmation": quote.needs_confirmation,
        **(quote.timing or NO_TIMING),
        "summary": narrator.quoted(turn, quote),
    }
