"""Which ships are aboard which."""

from msgspec.structs import replace

from astrogate import limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.riders import Docking, ref_to
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import crew_feeds
from astrogate.errors import Conflict


def carried(turn: Turn, *carriers: Ship) -> list[Ship]:
    """Every ship aboard these, at any depth. A carrier comes before its own ships."""
    keys = [key for carrier in carriers for key in carrier.carries]
    if not keys:
        return []
    ships = turn.ships(keys)
    return ships + carried(turn, *ships)


def _hangar(turn: Turn, carrier: Ship) -> list[Ship]:
    """The ships that are docked in it. Their own are read ahead, a level to a trip."""
    return carried(turn, carrier)[: len(carrier.carries)]


def carriers_of(turn: Turn, ship: Ship) -> list[Ship]:
    """The carriers that it is aboard: its own first, and the outermost last."""
    if not ship.aboard:
        return []
    carrier = turn.ship_called(ship.aboard)
    return [carrier, *carriers_of(turn, carrier)]


def outermost(turn: Turn, ship: Ship) -> Ship:
    return [ship, *carriers_of(turn, ship)][-1]


def move_to_carrier(turn: Turn, ship: Ship, carrier: Ship | None) -> Ship:
    """Take the ship out of the carrier that it is in, if any, and put it into this one, if any."""
    for old in carriers_of(turn, ship)[:1]:
        if not carrier:
            _tell(turn, "ship.launched", ship, old)
        turn.put(replace(old, carries=tuple(key for key in old.carries if key != ship.key)))
    if carrier:
        carrier = turn.need(Ship, carrier.address)
        turn.put(replace(carrier, carries=(*carrier.carries, ship.key)))
        _tell(turn, "ship.docked", ship, carrier)
    concealed = bool(carrier and carrier.unseen)
    ship = turn.put(replace(ship, aboard=carrier.name if carrier else None, concealed=concealed))
    update_hangar(turn, ship)
    return ship


def _tell(turn: Turn, event_type: str, ship: Ship, carrier: Ship) -> None:
    feeds = crew_feeds(ship) + (() if ship.hidden else crew_feeds(carrier))
    turn.emit(event_type, Docking(ship.name, ref_to(carrier)), tuple(dict.fromkeys(feeds)))


def empty_hangar(turn: Turn, carrier: Ship, frees_its_place: bool = False) -> list[Ship]:
    """Leave its ships beside it, or in the carrier that it is itself aboard."""
    outer = next(iter(carriers_of(turn, carrier)), None)
    if outer and len(outer.carries) - frees_its_place + len(carrier.carries) > limits.HANGAR:
        raise Conflict(
            f"{outer.name} has no room for the ships aboard {carrier.name}: a hangar holds "
            f"{limits.HANGAR}. Launch or move {carrier.name} first.",
            code="limit_reached",
        )
    return [move_to_carrier(turn, ship, outer) for ship in _hangar(turn, carrier)]


def update_hangar(turn: Turn, carrier: Ship) -> None:
    """Hide or show the ships aboard with their carrier, or they would give it away."""
    for ship in _hangar(turn, carrier):
        update_hangar(turn, turn.put(replace(ship, aboard=carrier.name, concealed=carrier.unseen)))
