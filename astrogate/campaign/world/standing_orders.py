"""What pursuits and voyages share: being woken to look again, and being ended."""

from typing import Any, TypeVar

from msgspec.structs import replace

from astrogate.campaign.core.handlers import call_off
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.activity import Pursuit, StandingOrder, pursuers_of
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.riders import ref_to
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import crew_feeds
from astrogate.campaign.records.voyage import Voyage

S = TypeVar("S", bound=StandingOrder)


def pursuers(turn: Turn, ship: Ship) -> list[Pursuit]:
    if not ship.chased:
        return []
    pursuits = list(turn.scan(Pursuit, pursuers_of(ship.ship_id), page=200))
    turn.prefetch(pursuit.ship_address for pursuit in pursuits)
    return pursuits


def wake(turn: Turn, ship: Ship) -> None:
    """Have the ship's standing order, and those after it, look again.

    They do so on a timer, which lets all else that is due at this second happen first.
    """
    for pursuit in pursuers(turn, ship):
        if turn.ship_of(pursuit).location:
            _set_due(turn, pursuit)
    if ship.standing_order:
        _set_due(turn, turn.need(StandingOrder, ship.standing_order))


def wake_left_behind(turn: Turn, ship: Ship) -> None:
    """Wake the pursuers that had found a ship in the system which it jumps out of."""
    for pursuit in pursuers(turn, ship):
        if pursuit.found_seq:
            _set_due(turn, pursuit)


def _set_due(turn: Turn, order: StandingOrder) -> None:
    if not order.due:
        turn.put(replace(order, due=turn.timer(turn.now)))


def finish(turn: Turn, order: S, status: str, reason: str | None = None, **changes: Any) -> S:
    """End a standing order. A leg or repair that is under way goes on."""
    order = turn.put(replace(order, status=status, reason=reason, due=None, held=False, **changes))
    members = order.request.convoy if isinstance(order, Voyage) else ()
    for ship in [turn.ship_of(order), *turn.ships(each.key for each in members)]:
        turn.put(replace(ship, standing_order=None))
    crew = crew_feeds(order)
    others = tuple(feed for feed in order.feeds() if feed not in crew)
    turn.emit(f"{order.noun}.{status}", order, crew, others)
    return order


def because_of(order: S, ship: Ship) -> S:
    """An order that is about to end, with the member of its convoy that is the cause, if any."""
    if isinstance(order, Voyage) and ship.ship_id != order.ship_id:
        return replace(order, because_of=ref_to(ship))
    return order


def call_off_standing_order(turn: Turn, ship: Ship, reason: str) -> None:
    if ship.standing_order:
        call_off(turn, because_of(turn.need(StandingOrder, ship.standing_order), ship), reason)


def halt_voyage(turn: Turn, ship: Ship, reason: str) -> None:
    """Halt the voyage of a ship that has been taken off its way, unless that is its end."""
    voyage = turn.record(ship.standing_order) if ship.standing_order else None
    if isinstance(voyage, Voyage) and (voyage.request.via or not ship.is_at(voyage.request.to)):
        call_off(turn, because_of(voyage, ship), reason)


def cancel_pending_leg(turn: Turn, order: S) -> S:
    """Cancel a leg that is still being calculated."""
    leg = turn.get(Jump, order.legs[-1]) if order.legs else None
    if leg and leg.status == "calculating":
        call_off(turn, leg)
    return order
