"""Docking in a carrier, and launching from it."""

from astrogate import limits
from astrogate.campaign.activities import repairs, sublight
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.jumps.ambushes import lower_interdictions_of
from astrogate.campaign.jumps.revisions import note_riders
from astrogate.campaign.order_types import DockingOrder
from astrogate.campaign.records.activity import Repair
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import Viewer
from astrogate.campaign.world.carriers import carriers_of, move_to_carrier
from astrogate.campaign.world.preconditions import (
    check_idle,
    check_no_standing_order,
    check_not_destroyed,
    check_together,
)
from astrogate.campaign.world.visibility import crewed_ship
from astrogate.errors import Conflict, Forbidden, Invalid


def order_docking(turn: Turn, viewer: Viewer, order: DockingOrder) -> Ship:
    ship = crewed_ship(turn, viewer, order.ship)
    carrier = crewed_ship(turn, viewer, order.carrier) if order.carrier else None
    check_move(turn, viewer, ship, carrier)
    left = carriers_of(turn, ship)[:1]
    if carrier:
        lower_interdictions_of(turn, ship)
    turn.undo_label = f"{'docking' if carrier else 'launching'} {ship.name}"
    spot = sublight.spot_now(turn, ship)
    ship = move_to_carrier(turn, turn.need(Ship, ship.address), carrier)
    if not carrier and spot != ship.spot:
        sublight.put_at(turn, ship, spot)
    for each in [*left, carrier] if carrier else left:
        note_riders(turn, turn.need(Ship, each.address))
    repairs.follow_ship(turn, turn.need(Ship, ship.address))
    return turn.need(Ship, ship.address)


def check_move(
    turn: Turn, viewer: Viewer, ship: Ship, carrier: Ship | None, depth: int | None = None
) -> None:
    """Refuse unless the ship can dock in that carrier, or with None launch.

    A caller that tries many carriers gives the ship's `depth_below`, to read its hangar once.
    """
    left = carriers_of(turn, ship)[:1]
    if left and not viewer.crews(left[0]):
        raise Forbidden(
            f"This token does not crew the ship that carries {ship.name}. Ask the GM.",
            code="not_your_ship",
        )
    if left and not ship.location:
        raise Conflict(
            f"{ship.name} cannot launch in hyperspace. Wait until it comes out.",
            code="in_hyperspace",
        )
    if carrier:
        _check_can_dock(turn, ship, carrier, depth_below(turn, ship) if depth is None else depth)
    elif not left:
        raise Conflict(
            f"{ship.name} is not aboard a carrier, so it cannot launch.", code="not_aboard"
        )


def _check_can_dock(turn: Turn, ship: Ship, carrier: Ship, depth: int) -> None:
    if carrier.ship_id == ship.ship_id:
        raise Invalid("carrier", f"{ship.name} cannot dock in itself. Name another ship.")
    if ship.key in carrier.carries:
        raise Conflict(f"{ship.name} is aboard {carrier.name} already.", code="already_aboard")
    above = [carrier, *carriers_of(turn, carrier)]
    if ship in above:
        raise Conflict(
            f"{carrier.name} is aboard {ship.name}, so it cannot carry it. "
            f"Launch {carrier.name} first.",
            code="carrier_ring",
        )
    check_not_destroyed(turn, carrier)
    check_no_standing_order(turn, ship)
    if not isinstance(turn.activity_of(ship), Repair):
        check_idle(turn, ship)
    if not carrier.location:
        raise Conflict(
            f"{carrier.name} is in hyperspace. Dock {ship.name} once it is out.",
            code="in_hyperspace",
        )
    if ship.location and not ship.is_at(carrier.location):
        raise Conflict(
            f"{ship.name} is at {ship.location.name}, and {carrier.name} is at "
            f"{carrier.location.name}. Bring them to one place first.",
            code="not_together",
        )
    if ship.location:
        check_together(ship, carrier)
    if len(above) + depth > limits.CARRIER_DEPTH:
        raise Conflict(
            f"Docking {ship.name} in {carrier.name} would nest carriers more than "
            f"{limits.CARRIER_DEPTH} deep. Dock it in another ship.",
            code="limit_reached",
        )
    if len(carrier.carries) >= limits.HANGAR:
        raise Conflict(
            f"{carrier.name} carries {limits.HANGAR} ships already. Launch one first.",
            code="limit_reached",
        )


def depth_below(turn: Turn, *ships: Ship) -> int:
    """How many levels of ships they carry. Each level is read in one trip."""
    keys = [key for ship in ships for key in ship.carries]
    return 1 + depth_below(turn, *turn.ships(keys)) if keys else 0
