"""A ship's consumables: when they are used, the warnings as they run low, and restocking."""

from msgspec.structs import replace

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.order_types import ShipEdit, ShipOrder
from astrogate.campaign.records.map import WholeMap
from astrogate.campaign.records.ship import SHIPS_WITH_SUPPLIES, Ship, Supplies, SupplyReport
from astrogate.campaign.records.viewer import GM, Viewer, crew_feeds
from astrogate.campaign.world.maps import galaxy_for
from astrogate.campaign.world.preconditions import check_in_port, check_not_destroyed
from astrogate.campaign.world.visibility import crewed_ship, has_crew
from astrogate.common.durations import spoken_duration
from astrogate.errors import Conflict, Invalid
from astrogate.galaxy.galaxy import Galaxy
from astrogate.limits import PAGE
from astrogate.rules.places import Place

WHOLE_MAP = WholeMap.address_for()
LOW_AT_ONE_IN = 5
WARNINGS = ("ship.supplies_low", "ship.supplies_out")


def is_port(galaxy: Galaxy, place: Place | None) -> bool:
    """Whether the place is a system of the map."""
    return bool(place and place.key in galaxy.systems)


def is_supplied(turn: Turn, ship: Ship) -> bool:
    return bool(ship.aboard) or (
        not ship.sublight_hours and is_port(galaxy_for(turn, GM), ship.location)
    )


def edited(turn: Turn, ship: Ship, edit: ShipEdit, anew: bool) -> Ship:
    """The ship with the supplies that the GM gives. Saving a sheet refills nothing."""
    old = ship.supplies
    capacity = old.capacity if old and not anew else None
    if "consumables" in edit.given:
        capacity = turn.length(edit.consumables) if edit.consumables else None
    if capacity == 0:
        raise Invalid("consumables", "Give how long they last, or null not to count supplies.")
    if not capacity:
        if edit.supplies_seconds:
            raise Invalid("supplies_seconds", "Give the ship's `consumables` as well.")
        return replace(ship, supplies=None, due=None) if old else ship
    left = old.left_at(turn.now) if old else capacity
    left = capacity if old and left == old.capacity else min(left, capacity)
    if edit.supplies_seconds:
        left = turn.length(edit.supplies_seconds)
    if left > capacity:
        raise Invalid(
            "supplies_seconds",
            f"{ship.name} holds {spoken_duration(capacity)} of supplies. Give no more than that, "
            "or raise its `consumables`.",
        )
    if old and (capacity, left) == (old.capacity, old.left_at(turn.now)):
        return ship
    warnings = min(old.warnings, _warnings_earned(capacity, left)) if old else 0
    return replace(ship, supplies=Supplies(capacity, left, warnings=warnings), due=None)


def restock(turn: Turn, viewer: Viewer, order: ShipOrder) -> Ship:
    ship = crewed_ship(turn, viewer, order.ship)
    if not ship.supplies:
        raise Conflict(
            f"{ship.name}'s supplies are not counted. The GM can set its `consumables`.",
            code="supplies_not_counted",
        )
    check_not_destroyed(turn, ship)
    if not is_supplied(turn, ship):
        if is_port(galaxy_for(turn, GM), ship.location):
            check_in_port(ship)
        raise Conflict(
            f"{ship.name} can restock only at a system of the map, or aboard a carrier. "
            "Anywhere else, the GM can set its `supplies_seconds`.",
            code="not_in_port",
        )
    capacity = ship.supplies.capacity
    if ship.supplies.left_at(turn.now) == capacity:
        return ship
    turn.undo_label = f"restocking {ship.name}"
    ship = turn.put(replace(ship, supplies=Supplies(capacity, capacity), due=None))
    _tell(turn, "ship.restocked", ship, capacity)
    return ship


def keep_count(turn: Turn) -> None:
    """Start or stop the count for each ship that has changed, whatever changed it."""
    ships = [each for each in turn.after.values() if type(each) is Ship and each.supplies]
    if WHOLE_MAP in turn.after:
        # Any place may have become a system of the map, or stopped being one.
        ships = list(turn.scan(Ship, SHIPS_WITH_SUPPLIES, page=PAGE))
    for ship in ships:
        _update(turn, ship)


def on_due(turn: Turn, ship: Ship) -> None:
    _update(turn, turn.put(replace(ship, due=None)))


def is_secret(turn: Turn, ship: Ship) -> bool:
    return not has_crew(turn, ship)


def _update(turn: Turn, ship: Ship) -> None:
    old = ship.supplies
    assert old
    left = old.left_at(turn.now)
    in_use = not is_supplied(turn, ship) and not turn.rules.destroyed(ship.vessel)
    warnings = _warnings_earned(old.capacity, left)
    if warnings > old.warnings:
        _tell(turn, WARNINGS[warnings - 1], ship, left)
    needs_timer = in_use and left > 0
    if (in_use, warnings, needs_timer) == (old.since is not None, old.warnings, bool(ship.due)):
        return
    until_warning = left - (0 if warnings else old.capacity // LOW_AT_ONE_IN)
    supplies = Supplies(old.capacity, left, turn.now if in_use else None, warnings)
    due = turn.timer(turn.now + until_warning) if needs_timer else None
    turn.put(replace(ship, supplies=supplies, due=due))


def _warnings_earned(capacity: int, left: int) -> int:
    return 2 if not left else int(left <= capacity // LOW_AT_ONE_IN)


def _tell(turn: Turn, event_type: str, ship: Ship, left: int) -> None:
    assert ship.supplies
    during = None if ship.location else ship.activity
    report = SupplyReport(ship.name, ship.supplies.capacity, left, during)
    turn.emit(event_type, report, crew_feeds(ship))
