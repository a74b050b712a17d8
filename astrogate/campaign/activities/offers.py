"""Which orders a ship can take now, found with the checks that would refuse them.

A gravity well is left out of it: its field may be secret until the crew tries to leave.
"""

from collections.abc import Callable
from itertools import islice
from typing import Literal, NamedTuple

from astrogate import defaults
from astrogate.campaign.activities import cached_jumps, dockings, repairs, supplies, surveys
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.jumps.orders import unfinished_jump
from astrogate.campaign.jumps.plotting import jump_to_redirect
from astrogate.campaign.jumps.riders import jump_carrying
from astrogate.campaign.order_types import Departure, RepairOrder, ShipOrder, SurveyOrder
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.ship import Ship, ships_at
from astrogate.campaign.records.viewer import Viewer
from astrogate.campaign.world.charts import unnamed_place
from astrogate.campaign.world.convoys import gather
from astrogate.campaign.world.gravity_wells import place_for_interdiction
from astrogate.campaign.world.preconditions import (
    check_can_jump,
    check_free,
    check_no_standing_order,
)
from astrogate.campaign.world.visibility import own_ships
from astrogate.errors import Refusal
from astrogate.rules.vessel import DriveName

OrderName = Literal[
    "jump",
    "pursue",
    "redirect",
    "interrupt",
    "repair",
    "survey",
    "sublight",
    "cache",
    "discover",
    "restock",
    "launch",
    "interdict",
]
DRIVES: tuple[DriveName, ...] = ("main", "backup")
CURED_BY_A_FIELD = ("needs_facilities", "check_impossible")
"""The order's own fields can get round these, so it stays on offer."""


class Offers(NamedTuple):
    orders: list[OrderName]
    escorts: list[Ship]
    carriers: list[Ship]
    launches: list[Ship]


def _passes(check: Callable[..., object], *arguments: object) -> bool:
    try:
        check(*arguments)
    except Refusal as refusal:
        return refusal.code in CURED_BY_A_FIELD
    return True


def _is_free(turn: Turn, viewer: Viewer, ship: Ship) -> bool:
    return _passes(check_no_standing_order, turn, ship) and _passes(check_free, turn, ship)


def _has_a_drive(turn: Turn, ship: Ship) -> bool:
    return any(_passes(check_can_jump, turn, ship, drive) for drive in DRIVES)


def _can_jump(turn: Turn, viewer: Viewer, ship: Ship) -> bool:
    return _is_free(turn, viewer, ship) and _has_a_drive(turn, ship)


def _can_redirect(turn: Turn, viewer: Viewer, ship: Ship) -> bool:
    return _passes(check_no_standing_order, turn, ship) and any(
        _passes(jump_to_redirect, turn, viewer, ship, drive) for drive in DRIVES
    )


def _can_interrupt(turn: Turn, viewer: Viewer, ship: Ship) -> bool:
    jump = jump_carrying(turn, ship)
    return bool(jump and _passes(unfinished_jump, turn, viewer, turn.public_id(Jump, jump.serial)))


def _can_repair(turn: Turn, viewer: Viewer, ship: Ship) -> bool:
    orders = (RepairOrder(ship=ship.name, drive=drive) for drive in DRIVES)
    return any(_passes(repairs.order_repair, turn.branch(), viewer, order) for order in orders)


def _can_survey(turn: Turn, viewer: Viewer, ship: Ship) -> bool:
    return _passes(surveys.order_survey, turn.branch(), viewer, SurveyOrder(ship=ship.name))


def _can_restock(turn: Turn, viewer: Viewer, ship: Ship) -> bool:
    return _passes(supplies.restock, turn.branch(), viewer, ShipOrder(ship=ship.name))


def _can_launch(turn: Turn, viewer: Viewer, ship: Ship) -> bool:
    return _passes(dockings.check_move, turn, viewer, ship, None)


def _can_interdict(turn: Turn, viewer: Viewer, ship: Ship) -> bool:
    return viewer.is_gm and _passes(place_for_interdiction, turn, ship)


ORDERS: dict[OrderName, Callable[[Turn, Viewer, Ship], bool]] = {
    "jump": _can_jump,
    "pursue": _is_free,
    "redirect": _can_redirect,
    "interrupt": _can_interrupt,
    "repair": _can_repair,
    "survey": _can_survey,
    "sublight": _is_free,
    "cache": lambda turn, viewer, ship: _passes(cached_jumps.check_can_cache, turn, ship),
    "discover": lambda turn, viewer, ship: viewer.is_gm and _passes(unnamed_place, turn, ship),
    "restock": _can_restock,
    "launch": _can_launch,
    "interdict": _can_interdict,
}


def offers(turn: Turn, viewer: Viewer, ship: Ship) -> Offers:
    if not viewer.crews(ship):
        return Offers([], [], [], [])
    orders = [name for name, can in ORDERS.items() if can(turn, viewer, ship)]
    beside = _commanded_beside(turn, viewer, ship)
    hangar = (each for each in turn.ships(ship.carries) if viewer.crews(each))
    depth = dockings.depth_below(turn, ship)
    return Offers(
        orders,
        [each for each in beside if "jump" in orders and _can_join(turn, viewer, each, ship)],
        [each for each in beside if _passes(dockings.check_move, turn, viewer, ship, each, depth)],
        [each for each in hangar if _can_launch(turn, viewer, each)],
    )


def _can_join(turn: Turn, viewer: Viewer, ship: Ship, leader: Ship) -> bool:
    order = Departure(convoy=[ship.name], drive="backup")
    return _passes(gather, turn, viewer, leader, order)


def _commanded_beside(turn: Turn, viewer: Viewer, ship: Ship) -> list[Ship]:
    """The viewer's ships at the same place.

    The first page of them, so that a large fleet costs no more than a small one.
    """
    if not ship.location:
        return []
    size = defaults.OVERVIEW_PAGE
    if viewer.is_gm:
        ships = turn.scan(Ship, ships_at(ship.location), page=size)
    else:
        ships = own_ships(turn, viewer, page=size)
    found = [it for it in islice(ships, size) if it.is_at(ship.location) and it.key != ship.key]
    turn.prefetch_activities(found)
    return found
