"""Forming a convoy: who may join it, and the drive that sets its pace."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.order_types import Departure
from astrogate.campaign.records.riders import Member
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import Viewer
from astrogate.campaign.world.preconditions import (
    check_can_jump,
    check_free,
    check_no_standing_order,
    check_together,
    has_working_drive,
)
from astrogate.campaign.world.visibility import crewed_ship
from astrogate.common.text import fold
from astrogate.errors import Conflict, Invalid
from astrogate.rules.contract import Escort, JumpingShip
from astrogate.rules.vessel import DriveName

D = TypeVar("D", bound=Departure)
Convoy = tuple[Member, ...]


def gather(turn: Turn, viewer: Viewer, leader: Ship, order: D) -> tuple[Convoy, D]:
    """The members that an order names, and the order as it holds for the leader.

    In a convoy, `drive: backup` is for the ships whose main drive is out.
    """
    if not order.convoy:
        return (), order
    turn.prefetch(Ship.address_for(fold(name)) for name in order.convoy)
    members: dict[int, Member] = {}
    for number, name in enumerate(order.convoy):
        ship = crewed_ship(turn, viewer, name)
        if ship.ship_id == leader.ship_id:
            raise Invalid(f"with/{number}", f"{ship.name} leads the convoy. Name it only once.")
        if ship.ship_id in members:
            raise Invalid(f"with/{number}", f"{ship.name} is in the list twice. Name it only once.")
        if not order.start:
            _check_can_join(turn, ship, leader)
        on_backup = order.drive == "backup" and not has_working_drive(turn, ship, "main")
        drive: DriveName = "backup" if on_backup else "main"
        check_can_jump(turn, ship, drive)
        members[ship.ship_id] = as_member(ship, drive)
    convoy = tuple(members.values())
    if any(each.drive == "backup" for each in convoy) and has_working_drive(turn, leader, "main"):
        order = with_drive(order, "main")
    return convoy, order


def with_drive(order: D, drive: DriveName) -> D:
    return replace(order, drive=drive, given=order.given | {"drive": drive})


def _check_can_join(turn: Turn, ship: Ship, leader: Ship) -> None:
    if ship.aboard and ship.key in leader.carries:
        raise Conflict(
            f"{ship.name} is aboard {leader.name}, and goes with it. Take it off the convoy.",
            code="already_aboard",
        )
    check_no_standing_order(turn, ship)
    check_free(turn, ship)
    if ship.location and leader.location and not ship.is_at(leader.location):
        raise Conflict(
            f"{ship.name} is at {ship.location.name}, and a convoy leaves from one place. "
            f"Bring it to {leader.location.name} first, or take it off the convoy.",
            code="not_together",
        )
    if ship.location and leader.location:
        check_together(ship, leader)


def as_member(ship: Ship, drive: DriveName) -> Member:
    rating = ship.vessel.drive(drive).rating
    assert rating
    return Member(ship.name, ship.ship_id, ship.party, ship.hidden, rating=rating, drive=drive)


def members_of(turn: Turn, convoy: Iterable[Member]) -> list[tuple[Member, Ship]]:
    """Those that are still in the convoy, each with its ship as it is now."""
    members = [each for each in convoy if not each.left]
    if not members:
        return []
    return list(zip(members, turn.ships(each.key for each in members), strict=True))


def escorts(turn: Turn, convoy: Convoy) -> tuple[Escort, ...]:
    """The members as the rules see them."""
    return tuple(Escort(ship.vessel, member.drive) for member, ship in members_of(turn, convoy))


def jumping_ships(
    turn: Turn,
    viewer: Viewer,
    leader: Ship,
    drive: DriveName,
    convoy: Convoy,
    others: Sequence[Escort] | None,
) -> list[JumpingShip]:
    """The whole convoy for the rules' `plot`, whose refusals must not name a hidden ship."""
    ships = [JumpingShip(leader.name, leader.vessel, drive)]
    if others is None:
        convoy, others = tuple(each for each in convoy if not each.left), escorts(turn, convoy)
    for member, escort in zip(convoy, others, strict=True):
        name = "A ship of the convoy" if member.hidden and not viewer.crews(member) else member.ship
        ships += [] if member.left else [JumpingShip(name, escort.vessel, escort.drive)]
    return ships


def at_convoy_pace(leader: Ship, drive: DriveName, convoy: Convoy) -> Ship:
    """The leader as the course is plotted for it: with the worst drive of them all."""
    own = leader.vessel.drive(drive).rating
    if not convoy or not own:
        return leader
    worst = max(own, *(each.rating for each in convoy))
    return replace(leader, vessel=leader.vessel.with_drive(drive, rating=worst))
