"""The event feed."""

from typing import Annotated, TypedDict

from astrogate import limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.event import Event
from astrogate.campaign.world import feed
from astrogate.common.pacing import paced
from astrogate.common.types import doc
from astrogate.schemas.fields import number, whole
from astrogate.views.events import EventView, event_view
from service.api.calls import Call
from service.api.listing import limit_of, list_query, serial_after
from service.api.routing import route

START = "0"
EVENTS_AWAITED = 4
"""An arrival with its notes, and the clock's event."""
QUERY = list_query(
    "EventQuery",
    wait=number("Seconds to wait when there is nothing new. Default 0.", 0, limits.WAIT_SECONDS),
    last=whole("In place of `after`: start with this many of the latest events.", 0, limits.PAGE),
)


class EventList(TypedDict):
    items: list[EventView]
    next: Annotated[str, doc("Always the place to resume.")]


@route("GET", "/v1/events", "player", {200: EventList}, query=QUERY)
def list_events(call: Call) -> EventList:
    """What has happened, in order.

    Pass each reply's `next` as `after`, with a `wait`, to follow the game as it goes.
    """
    viewer = call.viewer

    def shown(turn: Turn, events: list[Event]) -> EventList:
        items = [event_view(event, turn, viewer) for event in paced(events)]
        return {
            "items": items,
            "next": items[-1]["id"] if items else call.query.get("after") or START,
        }

    def newer(turn: Turn) -> EventList:
        after = serial_after(call, turn, Event)
        return shown(turn, feed.page_after(turn, viewer, after, limit_of(call)))

    def latest(turn: Turn) -> EventList:
        most = call.query["last"]
        page = shown(turn, feed.latest_events(turn, viewer, max(1, most)))
        return page if most else page | {"items": []}

    def news(turn: Turn) -> EventList | None:
        page = newer(turn)
        return page if page["items"] else None

    if "last" in call.query and not call.query.get("after"):
        return call.read(latest)
    page, last = call.read(lambda turn: (newer(turn), turn.head.events))
    if page["items"] or not call.query.get("wait"):
        return page
    awaited = [Event.address_for(last + 1 + each) for each in range(EVENTS_AWAITED)]
    return call.wait(call.query["wait"], news, awaited=awaited) or page
