"""The parts of an overview: what one page shows of a campaign, in a size that does not grow."""

from itertools import islice
from typing import Annotated, TypedDict

from astrogate import defaults
from astrogate.campaign.activities.offers import OrderName, offers
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.gm.interdictions import forecast
from astrogate.campaign.jumps import traces
from astrogate.campaign.jumps.riders import jump_carrying
from astrogate.campaign.notes.lookup import notes_of_ship
from astrogate.campaign.records.activity import Activity, Pursuit
from astrogate.campaign.records.event import ClockChange, Event
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.record import decode, index, position
from astrogate.campaign.records.ship import Course, Ship
from astrogate.campaign.records.viewer import PLAYERS, Viewer, crew_feed
from astrogate.campaign.records.voyage import Voyage
from astrogate.campaign.world import feed
from astrogate.campaign.world.charts import cached_jumps_of
from astrogate.campaign.world.gravity_wells import interdictions_of
from astrogate.campaign.world.visibility import (
    activities_felt,
    has_crew,
    unfinished_activities,
)
from astrogate.common.types import Json, doc
from astrogate.views.ambushes import InterdictionView, interdiction_view
from astrogate.views.charts import CachedJumpView, cached_jump_view
from astrogate.views.common import RollView, Summary, view
from astrogate.views.courses import TraceView
from astrogate.views.events import event_view
from astrogate.views.jump_filter import current_jump_view, trace_view
from astrogate.views.jumps import JumpView
from astrogate.views.known import ENDINGS
from astrogate.views.notes import NoteView, note_view
from astrogate.views.pursuits import PursuitView, pursuit_view
from astrogate.views.ships import ShipView, ship_view, standing_order_known
from astrogate.views.voyages import VoyageView, voyage_view
from astrogate.views.words import capitalised, spoken_place


class JumpUnderWay(JumpView):
    waiting_since: Annotated[int | None, doc("The game time at which it stopped for a roll.")]
    line: Annotated[
        list[list[float]] | None,
        doc("For the GM: its two ends as the rules have them, in squares from the corner of A-1."),
    ]


class LogEntry(TypedDict):
    id: str
    type: str
    at: int
    ship: str | None
    place: Annotated[str | None, doc("Where a ship left from or came out.")]
    summary: Summary
    rolls: Annotated[list[RollView], doc("All of a jump's, once it has ended.")]
    undone: Annotated[bool, doc("Only the GM is sent such entries.")]


class ShipDetails(TypedDict):
    ship: ShipView
    activity: Json | None
    standing: Annotated[Json | None, doc("Its standing order.")]
    carried_on: Annotated[JumpView | None, doc("The jump of the carrier that it is aboard.")]
    fields: Annotated[list[InterdictionView], doc("For the GM: those that it has up.")]
    halted: Annotated[VoyageView | None, doc("A voyage that halted, if it has not jumped since.")]
    place: Annotated[str | None, doc("Its location in words, as its card has it.")]
    latest: Annotated[str | None, doc("The id of its last entry in `events`, as a rider too.")]
    crewed: Annotated[bool, doc("Players crew it.")]
    read_aloud: Annotated[str | None, doc("Its jump so far, as its crew may be told it.")]
    notes: Annotated[list[NoteView], doc("Those about it, and about where it is.")]
    orders: Annotated[list[OrderName], doc("What this token can order it to do now.")]
    can_redirect: Annotated[bool, doc("Whether `orders` has `redirect`.")]
    escorts: Annotated[list[str], doc("The ships that can join it in a convoy.")]
    carriers: Annotated[list[str], doc("The ships that it can dock in.")]
    launches: Annotated[list[str], doc("The ships that can be launched from it.")]
    cached_jumps: list[CachedJumpView]
    followable: Annotated[list[TraceView], doc("The traces that it can follow, the latest first.")]


def jumps_under_way(turn: Turn, viewer: Viewer, first: list[Ship]) -> list[JumpUnderWay]:
    """A page of them, and those of the `first` ships even when the page is full."""
    own = activities_felt(turn, viewer, *filter(viewer.crews, first))
    size = defaults.OVERVIEW_PAGE
    page = islice(unfinished_activities(turn, viewer, Jump, 0, size), size)
    jumps = {jump.serial: jump for jump in (*page, *own) if isinstance(jump, Jump)}
    return [_under_way(jump, turn, viewer) for jump in jumps.values()]


def _under_way(jump: Jump, turn: Turn, viewer: Viewer) -> JumpUnderWay:
    shown = current_jump_view(jump, turn, viewer)
    ask = jump.flight.ask if jump.waiting_for else None
    return {
        **shown,
        "waiting_since": shown["departs_at"] + ask.after if ask else None,
        "line": _ends_of(jump.plotted_course.line) if viewer.is_gm else None,
    }


def _ends_of(line: Course) -> list[list[float]] | None:
    start, end = line.start.square, line.end.square
    if not (start and end):
        return None
    axes = (start.column, end.column), (start.row - 1, end.row - 1)
    return [[float(a + (b - a) * at) + 0.5 for a, b in axes] for at in (line.begun, line.reach)]


def pursuits_under_way(turn: Turn, viewer: Viewer) -> list[PursuitView]:
    size = defaults.OVERVIEW_PAGE
    found = islice(unfinished_activities(turn, viewer, Pursuit, 0, size), size)
    return [pursuit_view(pursuit, turn, viewer) for pursuit in found]


def latest_traces(turn: Turn, viewer: Viewer) -> list[TraceView]:
    size = defaults.OVERVIEW_TRACES
    found = islice(traces.visible_traces(turn, viewer, 0, size, (), None, reverse=True), size)
    return [trace_view(jump, turn, viewer) for jump in found][::-1]


def log(turn: Turn, viewer: Viewer) -> list[LogEntry]:
    return [_log_entry(event, turn, viewer) for event in _log_events(turn, viewer)]


def _log_events(turn: Turn, viewer: Viewer) -> list[Event]:
    size = defaults.OVERVIEW_PAGE
    if viewer.is_gm:
        return feed.latest_events(turn, viewer, size)
    # More are read, so that leaving some out does not move the start of the log.
    latest = feed.latest_events(turn, viewer, 2 * size)
    return [event for event in latest if _stands(turn, event)][-size:]


def _stands(turn: Turn, event: Event) -> bool:
    """An undo is worth telling players only when it has turned their clock back."""
    if event.type != "campaign.undone":
        return not feed.is_undone(turn, event)
    change = decode(event.kind, event.subject)
    return isinstance(change, ClockChange) and change.passed != 0


def _log_entry(event: Event, turn: Turn, viewer: Viewer) -> LogEntry:
    shown = event_view(event, turn, viewer)
    data = shown["data"]
    place = data.get("location") or (data.get("from") if event.type == "jump.departed" else None)
    return {
        "id": shown["id"],
        "type": event.type,
        "at": event.at,
        "ship": shown["ship"],
        "place": place["name"] if place else None,
        "summary": shown["summary"],
        "rolls": data.get("rolls", []) if event.type in ENDINGS else [],
        "undone": shown.get("undone", False),
    }


def ship_details(ship: Ship, turn: Turn, viewer: Viewer, redirects: bool) -> ShipDetails:
    """All that a ship's panel shows. `redirects` is whether these rules have `redirect`."""
    is_own = viewer.crews(ship)
    activity = turn.activity_of(ship) if is_own else None
    standing = standing_order_known(turn, ship, viewer) if is_own else None
    carried_on = jump_carrying(turn, ship) if is_own and ship.aboard else None
    fields = interdictions_of(turn, ship) if viewer.is_gm else []
    crewed = is_own and has_crew(turn, ship)
    offered = offers(turn, viewer, ship)
    orders = [each for each in offered.orders if redirects or each != "redirect"]
    return {
        "ship": ship_view(ship, turn, viewer),
        "activity": view(activity, turn, viewer) if activity else None,
        "standing": view(standing, turn, viewer) if standing else None,
        "carried_on": current_jump_view(carried_on, turn, viewer) if carried_on else None,
        "fields": [interdiction_view(forecast(turn, each), turn, viewer) for each in fields],
        "halted": _halted_voyage(ship, turn, viewer) if is_own and not activity else None,
        "place": capitalised(spoken_place(turn, ship.location)) if ship.location else None,
        "latest": _latest_event(ship, turn, viewer),
        "crewed": crewed,
        "read_aloud": _read_aloud(ship, activity, turn, viewer) if crewed else None,
        "notes": [note_view(each, turn, viewer) for each in notes_of_ship(turn, viewer, ship)],
        "orders": orders,
        "can_redirect": "redirect" in orders,
        "escorts": [each.name for each in offered.escorts],
        "carriers": [each.name for each in offered.carriers],
        "launches": [each.name for each in offered.launches],
        "cached_jumps": [
            cached_jump_view(each, turn, viewer)
            for each in (cached_jumps_of(turn, ship) if is_own else ())
        ],
        "followable": _followable(ship, turn, viewer)
        if is_own and not (activity or ship.aboard)
        else [],
    }


def _latest_event(ship: Ship, turn: Turn, viewer: Viewer) -> str | None:
    for event in reversed(_log_events(turn, viewer)):
        is_aboard = viewer.crews(ship) and crew_feed(ship.ship_id) in event.crew
        if is_aboard and not feed.is_undone(turn, event):
            return turn.public_id(Event, event.number)
    return None


def _halted_voyage(ship: Ship, turn: Turn, viewer: Viewer) -> VoyageView | None:
    own = crew_feed(ship.ship_id)
    voyage = turn.first(Voyage, index(Voyage.prefix, own), reverse=True)
    if not voyage or voyage.status != "halted" or not viewer.hears(voyage.feeds()):
        return None
    since = position(max((voyage.serial, *voyage.legs)))
    has_jumped = turn.first(Jump, index(Jump.prefix, own), since)
    return None if has_jumped else voyage_view(voyage, turn, viewer)


def _read_aloud(ship: Ship, activity: Activity | None, turn: Turn, viewer: Viewer) -> str | None:
    if viewer.is_gm:
        own_crew = Viewer("player", ships=(ship.name,), ship_ids=(ship.ship_id,))
        viewer = PLAYERS if ship.party else own_crew
    return (
        current_jump_view(activity, turn, viewer)["summary"] if isinstance(activity, Jump) else None
    )


def _followable(ship: Ship, turn: Turn, viewer: Viewer) -> list[TraceView]:
    if not ship.location:
        return []
    size = defaults.OVERVIEW_TRACES
    from_here = traces.visible_traces(turn, viewer, 0, size, [ship.location], None, reverse=True)
    return [
        trace_view(trace, turn, viewer)
        for trace in islice(from_here, size)
        if trace.ship_id != ship.ship_id
        and not traces.is_cold(turn, trace)
        and traces.saw_it_go(turn, ship, trace)
    ]
