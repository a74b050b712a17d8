"""Finding the trace of a departure, and whether a ship can follow it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile

from msgspec.structs import replace

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.jump import (
    UNANNOUNCED,
    Jump,
    Witness,
    departures,
    traces,
    traces_from,
    traces_of,
)
from astrogate.campaign.records.record import position
from astrogate.campaign.records.riders import ShipRef
from astrogate.campaign.records.ship import Ship, Stay, stays
from astrogate.campaign.records.viewer import EVERYONE, Viewer, crew_feed
from astrogate.campaign.world.visibility import in_sight, listed_ships, merged, no_such_ship
from astrogate.common.durations import spoken_duration
from astrogate.common.text import fold
from astrogate.errors import Conflict, Fix, Invalid, NotFound, listed_at
from astrogate.rules.places import Place

RECALLED = 20


class ColdTrail(Conflict):
    pass


def sees_trace(viewer: Viewer, jump: Jump) -> bool:
    return jump.is_trace and viewer.hears(jump.trace_feeds)


def visible_traces(
    turn: Turn,
    viewer: Viewer,
    after: int,
    page: int,
    origins: Sequence[Place],
    ship: str | None,
    reverse: bool = False,
) -> Iterator[Jump]:
    """The viewer's traces in the order of leaving, past the moment `after` unless it is 0."""
    named = turn.get(Ship, fold(ship)) if ship else None
    if ship and not named:
        return iter(())
    audiences = (EVERYONE, UNANNOUNCED) if viewer.is_gm else (EVERYONE,)
    if named and origins and viewer.is_gm:
        indexes = [departures(named.ship_id, origin) for origin in origins]
    elif named:
        indexes = [traces_of(audience, named.ship_id) for audience in audiences]
    elif origins:
        indexes = [traces_from(audience, origin) for audience in audiences for origin in origins]
    else:
        indexes = [traces(audience) for audience in audiences]
    if not viewer.is_gm:
        indexes += map(traces, viewer.own_feeds)
    keys, start = {origin.key for origin in origins}, position(after) if after else ""
    return (
        jump
        for jump in merged(turn, Jump, indexes, start, page, reverse)
        if (not named or any(it.ship_id == named.ship_id for it in jump.ships_seen_by(viewer)))
        and (not keys or jump.plotted_course.origin.key in keys)
    )


def trace_by_id(turn: Turn, viewer: Viewer, identifier: str) -> Jump | None:
    serial = turn.number_of(Jump, identifier)
    jump = turn.get(Jump, serial) if serial else None
    return jump if jump and sees_trace(viewer, jump) else None


def seen_trace(turn: Turn, viewer: Viewer, identifier: str) -> Jump:
    if trace := trace_by_id(turn, viewer, identifier):
        return trace
    raise NotFound(
        "There is no trace with that id.", fix=listed_at("/v1/traces"), code="no_such_trace"
    )


def trace_to_follow(turn: Turn, viewer: Viewer, ship: Ship, wanted: str, field: str) -> Jump:
    """The trace with that id, or the latest that a ship of that name left here."""
    assert ship.location
    trace = trace_by_id(turn, viewer, wanted) or _latest_trace(turn, viewer, wanted, ship.location)
    quarry = quarry_of(trace, viewer, wanted)
    if quarry.ship_id == ship.ship_id:
        raise Invalid(field, f"{ship.name} cannot follow itself. Name another ship.")
    origin = trace.plotted_course.origin
    if not ship.is_at(origin):
        raise Conflict(
            f"{ship.name} is not there: {quarry.ship} left from {origin.name}, "
            "and a follower must leave from the same place.",
            code="not_together",
        )
    if not saw_it_go(turn, ship, trace):
        raise Conflict(
            f"{ship.name} did not see {quarry.ship} leave {origin.name}. "
            "The GM can name it a witness of the trace.",
            code="not_a_witness",
        )
    check_warm(turn, trace, quarry.ship)
    return trace


def quarry_of(trace: Jump, viewer: Viewer, wanted: str) -> ShipRef:
    """The ship of that name among those that left, or else the one that the trace goes by."""
    ships = trace.ships_seen_by(viewer)
    return next((each for each in ships if each.key == fold(wanted)), ships[0])


def _latest_trace(turn: Turn, viewer: Viewer, name: str, here: Place) -> Jump:
    for origins in ([here], []):
        if trace := next(visible_traces(turn, viewer, 0, 1, origins, name, reverse=True), None):
            return trace
    quarry = turn.get(Ship, fold(name))
    if quarry and in_sight(turn, viewer, quarry):
        raise Conflict(
            f"{quarry.name} has not been seen to leave {here.name}.", code="not_a_witness"
        )
    if viewer.is_gm:
        raise no_such_ship(turn, viewer, name)
    raise NotFound(
        f"No ship named {name} has left a trace.",
        fix=Fix("Give the id of one from GET /v1/traces.", chat="“traces” lists them.", console=""),
        code="no_such_trace",
    )


def saw_it_go(turn: Turn, ship: Ship, trace: Jump) -> bool:
    """Whether a ship that is at the trace's origin saw that departure."""
    if ship.arrived_seq < trace.departed_seq or any(
        seen.ship_id == ship.ship_id for seen in trace.witnesses
    ):
        return True
    if (
        ship.trail
        and ship.trail.ship_id in trace.ship_ids
        and ship.trail.departed_seq < trace.departed_seq
    ):
        return True
    origin, moment = trace.plotted_course.origin, position(trace.departed_seq)
    earlier_stays = (
        turn.first(Jump, departures(ship.ship_id, origin), moment),
        turn.first(Stay, stays(ship.ship_id, origin), moment),
    )
    return any(stay and stay.arrived_seq < trace.departed_seq for stay in earlier_stays)


def is_cold(turn: Turn, trace: Jump) -> bool:
    lifetime = turn.house.trace_lifetime
    if lifetime is None or trace.plotted_course.posted:
        return False
    return turn.now - trace.plotted_course.departs_at > lifetime


def check_warm(turn: Turn, trace: Jump, quarry: str) -> None:
    if is_cold(turn, trace):
        age = spoken_duration(turn.now - trace.plotted_course.departs_at)
        raise ColdTrail(
            f"The trail is cold: {quarry} left {age} ago without posting a course.",
            code="cold_trail",
        )


def onward_trace(turn: Turn, ship: Ship) -> Jump | None:
    """The quarry's latest departure from where its trail has brought the ship."""
    if not ship.trail or not ship.location:
        return None
    trace = turn.first(Jump, departures(ship.trail.ship_id, ship.location), reverse=True)
    return trace if trace and trace.departed_seq > ship.trail.departed_seq else None


def show_to_crew(turn: Turn, trace: Jump, feeds: Iterable[str]) -> None:
    new = [feed for feed in feeds if feed not in trace.trace_feeds]
    if new and EVERYONE not in trace.seen_by:
        turn.put(replace(trace, seen_by=(*trace.seen_by, *new)))


def recall_departures(turn: Turn, ship: Ship) -> None:
    """Let a new crew see the latest of those that the ship has watched from where it is."""
    if ship.location:
        latest = turn.scan(Jump, traces_from(UNANNOUNCED, ship.location), reverse=True)
        for trace in list(
            islice(takewhile(lambda each: each.departed_seq > ship.arrived_seq, latest), RECALLED)
        ):
            if not trace.unseen:
                show_to_crew(turn, trace, [crew_feed(ship.ship_id)])
        if trace_ahead := onward_trace(turn, ship):
            show_to_crew(turn, trace_ahead, [crew_feed(ship.ship_id)])


def name_witnesses(turn: Turn, viewer: Viewer, identifier: str, names: list[str]) -> Jump:
    trace = seen_trace(turn, viewer, identifier)
    witnesses = {
        ship.ship_id: Witness(ship.name, ship.ship_id, ship.party)
        for ship in listed_ships(turn, viewer, "witnesses", names)
    }
    turn.undo_label = f"naming the witnesses of {trace.ship}'s departure"
    return turn.put(replace(trace, witnesses=tuple(witnesses.values())))
