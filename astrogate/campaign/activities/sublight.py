"""Flying at sublight within a system: in to its port, out from it, or to another ship."""

from collections.abc import Sequence

from msgspec.structs import replace

from astrogate.campaign.activities import repairs
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.jumps.catches import look_for_catches
from astrogate.campaign.order_types import SublightOrder
from astrogate.campaign.records.activity import Sublight
from astrogate.campaign.records.ship import IN_PORT, Ship, Spot
from astrogate.campaign.records.viewer import Viewer, crew_feeds
from astrogate.campaign.world.carriers import carried, outermost
from astrogate.campaign.world.preconditions import (
    begin_calling_off,
    check_free,
    check_in_port,
    check_no_standing_order,
    check_together,
)
from astrogate.campaign.world.standing_orders import call_off_standing_order, wake
from astrogate.campaign.world.visibility import crewed_ship, seen_ship
from astrogate.common.durations import HOUR
from astrogate.common.text import fold
from astrogate.errors import Conflict, Fix, Invalid

GIVE_HOURS = Fix(
    "To fly out, give `hours`.", "To fly out, say how far, as in “6 hours to the belt”."
)


def order_flight(turn: Turn, viewer: Viewer, order: SublightOrder) -> Sublight:
    named = (crewed_ship(turn, viewer, name) for name in (order.ship, *order.convoy))
    ships = list({ship.ship_id: ship for ship in named}.values())
    for ship in ships:
        check_no_standing_order(turn, ship)
        check_free(turn, ship)
        check_together(ship, ships[0])
    turn.undo_label = f"{ships[0].name}'s flight at sublight"
    if isinstance(order.to, dict):
        other = seen_ship(turn, viewer, order.to["ship"])
        _check_can_reach(turn, ships[0], other, order)
        # Crews read where they fly to, also when it is the GM who sends them.
        return fly(turn, ships, other.spot, None if other.unseen else other.name)
    return fly(turn, ships, _goal(turn, ships[0], order.hours, order.to))


def _goal(turn: Turn, ship: Ship, hours: int | None, label: str | None) -> Spot:
    assert ship.location
    if hours:
        check_in_port(ship)
        return Spot(hours, turn.next_serial(), label)
    if label and fold(label) not in (fold(ship.location.name), "port"):
        raise Invalid("hours", f"Nothing says how far {label} is.", GIVE_HOURS)
    if not ship.sublight_hours:
        raise Conflict(f"{ship.name} is not out at sublight.", fix=GIVE_HOURS, code="already_there")
    return IN_PORT


def _check_can_reach(turn: Turn, ship: Ship, other: Ship, order: SublightOrder) -> None:
    if order.hours:
        raise Invalid("hours", f"Where {other.name} is says how far it is. Leave `hours` out.")
    if not ship.is_at(other.location):
        raise Conflict(
            f"{other.name} is not where {ship.name} is. Jump there first.", code="not_together"
        )
    if ship.is_with(other):
        raise Conflict(f"{ship.name} is beside {other.name} already.", code="already_there")
    if flight_of(turn, other):
        raise Conflict(f"{other.name} is under way. Wait until it has stopped.", code="busy")


def fly(turn: Turn, ships: Sequence[Ship], goal: Spot, target: str | None = None) -> Sublight:
    """Each of these ships, which are free and together, has its own flight. Gives the first's."""
    hours = ships[0].sublight_hours
    # Under way they are with nobody else, and not in port.
    under_way = Spot(hours or goal.hours, turn.next_serial())
    flights = []
    for ship in ships:
        assert ship.location
        ends_at = turn.now + (hours + goal.hours) * HOUR
        flight = Sublight(
            **turn.ownership(ship),
            due=turn.timer(ends_at),
            place=ship.location,
            start=ship.spot,
            goal=goal,
            target=target,
            started_at=turn.now,
            ends_at=ends_at,
        )
        flights.append(turn.add(flight))
        turn.emit("sublight.started", flight, crew_feeds(flight))
        put_at(turn, replace(turn.need(Ship, ship.address), activity=flight.address), under_way)
    return flights[0]


def flight_of(turn: Turn, ship: Ship) -> Sublight | None:
    """The ship's own, or its carrier's."""
    activity = turn.activity_of(outermost(turn, ship)) if ship.sublight_hours else None
    return activity if isinstance(activity, Sublight) else None


def spot_now(turn: Turn, ship: Ship) -> Spot:
    """Where a ship would be if it stopped now. Its record says only where it last stopped."""
    flight = flight_of(turn, ship)
    if not flight:
        return ship.spot
    if turn.now == flight.started_at:
        return flight.start
    hours = flight.hours_out_at(turn.now)
    return replace(ship.spot, hours=hours) if hours else IN_PORT


def put_at(turn: Turn, ship: Ship, spot: Spot) -> None:
    """Move a ship to a spot, with whatever it carries. Repairs and pursuits take notice."""
    ships = [turn.put(each.placed(spot)) for each in (ship, *carried(turn, ship))]
    repairs.follow_ship(turn, ships[0])
    for each in ships:
        look_for_catches(turn, each)


def on_due(turn: Turn, flight: Sublight) -> None:
    _end(turn, replace(flight, status="completed"), flight.goal)


def stop(turn: Turn, viewer: Viewer, identifier: str) -> Sublight:
    flight = begin_calling_off(turn, viewer, Sublight, identifier)
    call_off_standing_order(turn, turn.ship_of(flight), "interrupted")
    return call_off(turn, flight)


def call_off(turn: Turn, flight: Sublight, reason: str | None = None) -> Sublight:
    stopped = replace(flight, status="called_off", ends_at=turn.now)
    return _end(turn, stopped, spot_now(turn, turn.ship_of(flight)))


def _end(turn: Turn, flight: Sublight, spot: Spot) -> Sublight:
    flight = turn.put(replace(flight, due=None))
    turn.emit(f"sublight.{flight.status}", flight, crew_feeds(flight))
    put_at(turn, replace(turn.ship_of(flight), activity=None), spot)
    wake(turn, turn.ship_of(flight))
    return flight
