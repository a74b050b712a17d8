"""The game clock, and undo."""

from typing import Annotated

from astrogate import defaults, limits
from astrogate.campaign.core import clock, undo
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.gm import advancing
from astrogate.campaign.order_types import AdvanceOrder
from astrogate.campaign.records.event import Event
from astrogate.campaign.world import feed
from astrogate.common.dates import write_date
from astrogate.common.types import Json, doc
from astrogate.schemas.campaigns import ADVANCE_FORM, CLOCK_FORM, NOTHING
from astrogate.schemas.fields import number
from astrogate.schemas.forms import form
from astrogate.views.campaigns import ClockView, clock_view
from astrogate.views.common import Rolled, take_rolled
from astrogate.views.events import EventView, event_view
from astrogate.views.undo import feeds_to_tell
from service.api.calls import Call
from service.api.routing import route

WAIT_QUERY = form(
    "WaitQuery",
    {
        "wait": number(
            f"Seconds to wait for the workers. Default {defaults.ADVANCE_WAIT_SECONDS}.",
            0,
            limits.WAIT_SECONDS,
        )
    },
)


class Advanced(Rolled):
    now: Annotated[int, doc("With a 202: how far it has got.")]
    date: Annotated[str, doc("The same in the campaign's calendar.")]
    events: Annotated[list[EventView], doc("What happened meanwhile: the first page of it.")]
    next: Annotated[str | None, doc("Where the feed has more, the cursor to read on from.")]


class Undone(ClockView):
    undone: Annotated[str, doc("What was taken back.")]


@route("GET", "/v1/clock", "player", {200: ClockView})
def get_clock(call: Call) -> ClockView:
    """The game time, and the rate at which it runs."""
    return call.read(lambda turn: clock_view(turn, call.viewer))


@route(
    "PATCH",
    "/v1/clock",
    "gm",
    {200: ClockView},
    body=CLOCK_FORM,
    example={"rate": 60},
    keyed=True,
)
def set_clock(call: Call) -> ClockView:
    """Run or pause the clock."""

    def decide(turn: Turn) -> ClockView:
        clock.set_rate(turn, call.body["rate"])
        shown = clock_view(turn, call.viewer)
        return shown | {"undo": turn.undo_label or shown["undo"]}

    return call.act(decide, always=not call.body["rate"])


@route(
    "POST",
    "/v1/clock/advance",
    "gm",
    {200: Advanced, 202: Advanced},
    body=ADVANCE_FORM,
    query=WAIT_QUERY,
    example={"next": True},
)
def advance_clock(call: Call) -> tuple[Advanced, int]:
    """Let game time pass.

    The workers run all that falls due. If they are not done in time the reply is 202, and the
    advance still happens.
    """

    def decide(turn: Turn) -> Json:
        after = turn.head.events
        advancing.advance(turn, AdvanceOrder.of(call.body))
        # The one event of an advance in which nothing happened is the clock's own.
        settled = not turn.head.clock.advance and turn.head.events <= after + 1
        cursor = turn.public_id(Event, after)
        return {
            "after": after,
            "cursor": cursor,
            "now": turn.now,
            "settled": settled,
            **take_rolled(turn),
        }

    begun = call.act(decide)
    reached = begun["now"]
    rolled: Rolled = {"rolled": begun["rolled"]} if "rolled" in begun else {}

    def so_far(cursor: str | None) -> Advanced:
        date = write_date(reached, call.campaign.house.calendar)
        return {"now": reached, "date": date, "events": [], "next": cursor, **rolled}

    if begun["settled"]:
        return so_far(None), 200

    def finished(turn: Turn) -> Advanced | None:
        nonlocal reached
        reached = turn.now
        return _report(call, turn, begun["after"])

    if report := call.wait(call.query.get("wait", defaults.ADVANCE_WAIT_SECONDS), finished):
        return {**report, **rolled}, 200
    return so_far(begun["cursor"]), 202


def _report(call: Call, turn: Turn, after: int) -> Advanced | None:
    end = feed.end_of_advance(turn, after)
    if not end:
        return None
    happened = end.number - after - 1
    events = feed.page_after(turn, call.viewer, after, min(happened, limits.PAGE))
    more = turn.public_id(Event, events[-1].number) if len(events) < happened else None
    shown = [event_view(event, turn, call.viewer) for event in events]
    return {"now": end.at, "date": turn.date(end.at), "events": shown, "next": more}


@route("POST", "/v1/undo", "gm", {200: Undone}, body=NOTHING)
def undo_last(call: Call) -> Undone:
    """Take back the latest order, edit or advance.

    All that followed from it goes too, dice included, and the clock is paused. Its events stay
    in the feed, marked `undone`. Tokens and webhooks are not touched.
    """

    def decide(turn: Turn) -> Undone:
        undone = undo.undo(turn, feeds_to_tell(turn))
        return {**clock_view(turn, call.viewer), "undone": undone}

    return call.act(decide, always=True)
