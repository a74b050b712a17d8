"""What a viewer knows of an event: for the feed and webhooks, and for cards and the recap."""

from collections.abc import Collection
from typing import Annotated, NotRequired, TypedDict

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.activity import Activity
from astrogate.campaign.records.event import Event
from astrogate.campaign.records.event_types import EVENT_TYPES
from astrogate.campaign.records.jump import Jump, JumpNotice
from astrogate.campaign.records.note import ShownNote
from astrogate.campaign.records.record import Record
from astrogate.campaign.records.riders import MemberHarmed
from astrogate.campaign.records.viewer import Viewer
from astrogate.campaign.world.feed import is_undone, subject_of
from astrogate.common.types import Json, doc, one_of
from astrogate.views import narrator
from astrogate.views.common import PlaceView, Summary, event_content, place_view, timestamp, view
from astrogate.views.jump_filter import known_jump, sighting
from astrogate.views.jumps import JumpData, jump_data
from astrogate.views.known import KnownEvent, KnownJump, Sighting
from astrogate.views.next_steps import ways_on
from astrogate.views.words import Text, rough_date, sentences, spoken_place


class EventView(TypedDict):
    id: Annotated[str, doc("Also the cursor to read on from.")]
    type: Annotated[str, one_of(EVENT_TYPES)]
    at: Annotated[int, doc("The game time at which it was due.")]
    date: Annotated[str, doc("The same in the campaign's calendar.")]
    timestamp: Annotated[str, doc("The real time at which it was committed.")]
    undone: NotRequired[Annotated[bool, doc("True once undo has taken it back.")]]
    ship: str | None
    summary: Summary
    data: Annotated[
        Json,
        doc(
            "The jump, repair, survey, pursuit or voyage as it stood, or the clock. "
            "Of another crew's jump: its trace, or only `ship` and `location`."
        ),
    ]


@view.register
def event_view(event: Event, turn: Turn, viewer: Viewer) -> EventView:
    subject = subject_of(turn, event)
    summary, data = event_content(subject, event, turn, viewer)
    shown: EventView = {
        "id": turn.public_id(Event, event.number),
        "type": event.type,
        "at": event.at,
        "date": turn.date(event.at),
        "timestamp": timestamp(event.real_ms) or "",
        "ship": data["ship"]
        if isinstance(subject, Jump | ShownNote)
        else getattr(subject, "ship", None),
        "summary": sentences(summary),
        "data": data,
    }
    if is_undone(turn, event):
        shown["undone"] = True
    return shown


@event_content.register
def _(jump: Jump, event: Event, turn: Turn, viewer: Viewer) -> tuple[Text, JumpData]:
    known = known_event(event, jump, turn, viewer)
    assert known.jump
    return narrator.tell(turn, known), jump_data(event.type, known.jump, turn)


def known_event(
    event: Event, subject: Record, turn: Turn, viewer: Viewer, story: Collection[str] = ()
) -> KnownEvent:
    """An event that the viewer hears of, with its `subject_of`. `story` is its `story_feeds`."""
    for_the_crew = viewer.hears(event.crew)
    jump: KnownJump | Sighting | None = None
    text: Text = ""
    if not isinstance(subject, Jump):
        text, data = event_content(subject, event, turn, viewer)
    elif for_the_crew:
        jump = known_jump(subject, turn, viewer)
        data = {"ship": jump.ship, "with": jump.course.others}
    else:
        jump = sighting(subject, event.type, turn, viewer)
        data = {"ship": jump.ship, "with": jump.others}
    return KnownEvent(
        number=event.number,
        type=event.type,
        at=event.at,
        real_ms=event.real_ms,
        kind=subject.noun if isinstance(subject, Activity) else subject.prefix,
        serial=subject.jump if isinstance(subject, MemberHarmed) else getattr(subject, "serial", 0),
        ship=data.get("ship"),
        others=data.get("with", []),
        is_activity=isinstance(subject, Activity),
        for_the_crew=for_the_crew,
        is_own=any(feed in story for feed in event.crew),
        is_far=bool(story) and not any(feed in story for feed in event.crew + event.onlookers),
        jump=jump,
        beats=event.beats,
        text=text,
        rolls=tuple(data["rolls"]) if event.type in ("repair.checked", "roll.made") else (),
        carrier=data.get("carrier"),
        failure=data.get("reason") if event.type == "agenda.failed" else None,
        ways_on=ways_on(event.type, data),
    )


class JumpNoticeView(TypedDict):
    id: str
    ship: str
    to: PlaceView
    arrives_at: int


@event_content.register
def _(notice: JumpNotice, event: Event, turn: Turn, viewer: Viewer) -> tuple[str, JumpNoticeView]:
    ship, to = notice.ship, spoken_place(turn, notice.to)
    if event.type == "jump.off_map":
        summary = (
            f"{ship} has no chart of the hidden system {to}, so it is bound for an unmapped place "
            "of that name. Correct the jump if it should reach the real one."
        )
    else:
        check = "passes" if notice.succeeds else "fails"
        due = rough_date(turn, notice.arrives_at)
        summary = f"{ship} is now bound for {to}, due on {due}, and its check {check}."
    return summary, {
        "id": turn.public_id(Jump, notice.serial),
        "ship": ship,
        "to": place_view(notice.to),
        "arrives_at": notice.arrives_at,
    }
