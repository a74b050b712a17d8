"""Reading the event feed."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import islice, takewhile
from operator import itemgetter

from msgspec.structs import replace

from astrogate import limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.event import CLOCK_EVENTS, Event, UndoneEvents, events_for
from astrogate.campaign.records.jump import Corrections, Jump
from astrogate.campaign.records.record import Record, decode, position
from astrogate.campaign.records.viewer import Viewer
from astrogate.campaign.world.visibility import merged, story_feeds

EVENTS_A_TRIP = 100


def numbered(turn: Turn, numbers: Iterable[int]) -> list[Event]:
    """The events with those numbers, read in one trip."""
    addresses = [Event.address_for(number) for number in numbers]
    turn.prefetch(addresses)
    return [turn.need(Event, address) for address in addresses]


def events_after(turn: Turn, viewer: Viewer, after: int, most: int) -> list[Event]:
    """The viewer's next events, at a cost that does not depend on how many others there are."""
    last = turn.head.events
    if after >= last:
        return []
    if viewer.is_gm:
        return numbered(turn, range(after + 1, min(last, after + most) + 1))
    indexes = map(events_for, viewer.feeds)
    return list(islice(merged(turn, Event, indexes, position(after), most), most))


def page_after(turn: Turn, viewer: Viewer, after: int, most: int) -> list[Event]:
    """The viewer's next events, ending early with the one that makes them too large for a reply."""
    page: list[Event] = []
    size = 0
    while len(page) < most:
        wanted = min(most - len(page), EVENTS_A_TRIP)
        events = events_after(turn, viewer, page[-1].number if page else after, wanted)
        for event in events:
            page.append(event)
            size += len(event.subject)
            if size > limits.PAGE_OF_EVENTS_BYTES:
                return page
        if len(events) < wanted:
            break
    return page


def crews_news(turn: Turn, viewer: Viewer, after: int, until: int, most: int) -> list[Event]:
    """Like `events_after`, but only what befalls the viewer's crews, and only up to that time."""
    indexes = map(events_for, story_feeds(turn, viewer))
    events = islice(merged(turn, Event, indexes, position(after), most), most)
    return list(takewhile(lambda event: event.at <= until, events))


def latest_events(turn: Turn, viewer: Viewer, most: int) -> list[Event]:
    if viewer.is_gm:
        return events_after(turn, viewer, max(0, turn.head.events - most), most)
    newest_first = merged(turn, Event, map(events_for, viewer.feeds), "", most, reverse=True)
    return list(islice(newest_first, most))[::-1]


def end_of_advance(turn: Turn, after: int) -> Event | None:
    """The event that closes the advance which began after that event."""
    return turn.first(Event, CLOCK_EVENTS, position(after))


def is_undone(turn: Turn, event: Event) -> bool:
    return event.type != "campaign.undone" and bool(undone_span(turn, event))


def undone_span(turn: Turn, event: Event) -> tuple[int, int] | None:
    """The first and the last number of the run of undone events that it is in."""
    if event.number > turn.head.last_undone:
        return None
    spans = turn.need(UndoneEvents, UndoneEvents.address_for()).spans
    begun = bisect_right(spans, event.number, key=itemgetter(0))
    return spans[begun - 1] if begun and event.number <= spans[begun - 1][1] else None


def subject_of(turn: Turn, event: Event) -> Record:
    """The record as it stood, or as it would have if the GM had made no mistake."""
    subject = decode(event.kind, event.subject)
    if event.number > turn.campaign.last_corrected or not isinstance(subject, Jump):
        return subject
    corrected = turn.need(Corrections, Corrections.address_for()).until
    jump = (
        turn.get(Jump, subject.serial) if event.number <= corrected.get(subject.serial, 0) else None
    )
    if not jump or is_undone(turn, event):
        return subject
    return replace(
        subject,
        plotted_course=jump.known_course,
        unamended=None,
        flight=replace(jump.flight, ask=subject.flight.ask or jump.flight.ask),
        landing=jump.landing,
        riders_know=jump.riders_know,
    )
