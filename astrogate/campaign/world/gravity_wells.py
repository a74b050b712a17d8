"""Leaving a place at which an interdiction field is up."""

from collections.abc import Iterable

from astrogate import limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.interdiction import Interdiction, interdictions_in
from astrogate.campaign.records.riders import Member
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import GM
from astrogate.campaign.world.carriers import carried
from astrogate.campaign.world.courses import as_mapped
from astrogate.campaign.world.maps import galaxy_for
from astrogate.campaign.world.preconditions import check_not_aboard, check_not_destroyed
from astrogate.common.types import Json
from astrogate.errors import Conflict
from astrogate.rules.places import Place


def interdictions_of(turn: Turn, ship: Ship) -> list[Interdiction]:
    if not ship.interdicting:
        return []
    return [each for each in all_interdictions(turn) if each.ship_id == ship.ship_id]


def all_interdictions(turn: Turn) -> list[Interdiction]:
    return list(turn.scan(Interdiction, Interdiction.prefix, page=limits.INTERDICTIONS + 1))


def place_for_interdiction(turn: Turn, ship: Ship) -> tuple[Place, str]:
    """Where the ship would raise a field, and its square. It refuses if the ship cannot."""
    check_not_destroyed(turn, ship)
    check_not_aboard(ship)
    if not ship.location:
        raise Conflict(
            f"{ship.name} is in hyperspace. It can raise a field once it is out.",
            code="in_hyperspace",
        )
    place = as_mapped(galaxy_for(turn, GM), ship.location)
    if not (grid := place.grid):
        raise Conflict(
            f"{ship.name} is at {ship.location.name}, which has no square on the map. "
            "Move it to a system or a square.",
            code="no_square",
        )
    return place, grid


def is_in_gravity_well(turn: Turn, ship: Ship, convoy: Iterable[Member] = ()) -> bool:
    """Whether an interdiction takes the ship as it leaves.

    Only where the ship really is: a quote from elsewhere must not find a field.
    """
    if not turn.campaign.interdicted or not ship.location:
        return False
    grid = as_mapped(galaxy_for(turn, GM), ship.location).grid
    if not grid or grid not in turn.campaign.interdicted:
        return False
    real = turn.get(Ship, ship.key)
    if not real or not real.is_at(ship.location):
        return False
    ships = [real, *turn.ships(each.key for each in convoy if not each.left)]
    flying = {each.ship_id for each in ships}
    aboard = {each.ship_id for each in carried(turn, *ships)}
    interdictions = turn.scan(Interdiction, interdictions_in(grid))
    return any(real.is_at(each.place) and each.takes(flying, aboard) for each in interdictions)


def circumstances_of_leaving(turn: Turn, ship: Ship) -> Json:
    """What a gravity well adds to an order. Under rules where it holds a ship, this refuses."""
    if turn.rules.in_gravity_well is None:
        raise _held(ship)
    return turn.rules.in_gravity_well


def check_not_held(turn: Turn, ship: Ship) -> None:
    if is_held(turn, ship):
        raise _held(ship)


def _held(ship: Ship) -> Conflict:
    return Conflict(
        f"A gravity well holds {ship.name} here. It cannot jump until the field is lowered.",
        code="gravity_well",
    )


def is_held(turn: Turn, ship: Ship, convoy: Iterable[Member] = ()) -> bool:
    return turn.rules.in_gravity_well is None and is_in_gravity_well(turn, ship, convoy)
