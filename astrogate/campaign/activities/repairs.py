"""Repairing a drive, check by check as time passes."""

from msgspec.structs import replace

from astrogate import limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.order_types import RepairOrder
from astrogate.campaign.records.activity import Repair
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import Viewer, crew_feeds
from astrogate.campaign.world.preconditions import (
    begin_calling_off,
    check_has_drive,
    check_idle,
    check_may_order,
    check_not_destroyed,
    is_sure,
)
from astrogate.campaign.world.standing_orders import call_off_standing_order, wake
from astrogate.campaign.world.visibility import crewed_ship, has_crew
from astrogate.common.types import Json
from astrogate.errors import Conflict, Forbidden, Refusal
from astrogate.rules.contract import roll_needed
from astrogate.rules.places import Place
from astrogate.rules.vessel import DriveName

HANGAR = Place("Hangar")
OPEN_SPACE = Place("Open space", kind="deep_space")


def order_repair(turn: Turn, viewer: Viewer, order: RepairOrder) -> Repair:
    ship = crewed_ship(turn, viewer, order.ship)
    check_may_order(turn, viewer, order)
    if order.dc and not viewer.is_gm:
        raise Forbidden("Only the GM sets a repair's DC. Leave `dc` out.", code="gm_only")
    check_not_destroyed(turn, ship)
    check_idle(turn, ship)
    only_backup = ship.vessel.main.state == "ok" != ship.vessel.backup.state
    drive = order.drive or ("backup" if only_backup else "main")
    turn.undo_label = f"{ship.name}'s repair"
    return _begin(
        turn, ship, drive, order, {} if viewer.is_gm else turn.rules.claims_in(order.given)
    )


def begin_unless_hopeless(turn: Turn, ship: Ship, drive: DriveName, sure: bool | None) -> bool:
    """Start a repair, and say whether one could start.

    For a standing order, which is woken when the repair is over.
    """
    try:
        _begin(turn, ship, drive, RepairOrder(sure=sure), {})
    except Refusal:
        return False
    return True


def _begin(turn: Turn, ship: Ship, drive: DriveName, order: RepairOrder, claims: Json) -> Repair:
    check_has_drive(ship, drive)
    if ship.vessel.drive(drive).state == "ok":
        raise Conflict(f"{ship.name}'s {drive} drive needs no repair.", code="no_repair_needed")
    fields = order.given | turn.rules.repairs.in_hangar if ship.aboard else order.given
    terms = turn.rules.repairs.plan(fields, ship.vessel, drive, _workplace(ship), turn.house)
    repair = Repair(
        **turn.ownership(ship),
        due=turn.timer(turn.now + terms.seconds_per_check),
        terms=terms,
        started_at=turn.now,
        throw=turn.next_throw(),
        supplied=tuple(order.rolls.get(terms.roll, ())),
        successes=ship.vessel.drive(drive).successes,
        claims=claims,
        sure=is_sure(ship, order),
    )
    turn.put(replace(ship, activity=repair.address))
    return _tell(turn, "repair.started", turn.add(repair))


def _workplace(ship: Ship) -> Place:
    place = HANGAR if ship.aboard else ship.location
    assert place
    return OPEN_SPACE if ship.sublight_hours and not ship.aboard else place


def on_due(turn: Turn, repair: Repair) -> None:
    asks = turn.house.crew_rolls == "ask" and has_crew(turn, turn.ship_of(repair))
    if repair.supplied:
        check(turn, replace(repair, supplied=repair.supplied[1:]), repair.supplied[0])
    elif repair.sure or repair.status == "waiting" or not asks:
        check(turn, repair, None)
    else:
        _tell(
            turn, "check.needed", turn.put(replace(repair, status="waiting", due=turn.ask_timer()))
        )


def check(turn: Turn, repair: Repair, total: int | None) -> None:
    ship, terms = turn.ship_of(repair), repair.terms
    sure = {terms.roll: roll_needed(terms.dc, terms.modifiers)} if repair.sure else None
    dice = turn.dice(f"{repair.throw} {repair.tries}", {terms.roll: [total]}, sure=sure)
    result = turn.rules.repairs.check(terms, ship.vessel, turn.house, dice)
    successes = repair.successes + result.success
    repair = replace(
        repair, tries=repair.tries + 1, successes=successes, check=result, rolls=dice.take()
    )
    if repair.status == "waiting" and result.success:
        _tell(turn, "check.passed", replace(repair, status="under_way", due=None))
    if successes >= terms.successes_needed:
        vessel = ship.vessel.with_drive(terms.drive, state="ok", repair_dc=None, successes=0)
        turn.put(replace(ship, vessel=vessel))
        repair = _end(turn, replace(repair, status="completed"))
        _tell(turn, "repair.checked", repair)
        _tell(turn, "repair.completed", repair)
        return
    ship = turn.put(replace(ship, vessel=ship.vessel.with_drive(terms.drive, successes=successes)))
    if repair.tries >= limits.REPAIR_TRIES:
        _tell(turn, "repair.checked", _end(turn, replace(repair, status="given_up")))
        turn.happened_to_crew |= has_crew(turn, ship)
        call_off_standing_order(turn, ship, "cannot_repair")
    else:
        due = turn.timer(turn.now + terms.seconds_per_check)
        _tell(turn, "repair.checked", turn.put(replace(repair, status="under_way", due=due)))


def follow_ship(turn: Turn, ship: Ship) -> None:
    """Give a repair the terms of its ship's new place.

    For a ship that has been moved, docked or launched.
    """
    if isinstance(repair := turn.activity_of(ship), Repair):
        _move(turn, repair, _workplace(ship))


def _move(turn: Turn, repair: Repair, place: Place) -> None:
    """The work goes on under the new place's terms, as far along to its next check as it was."""
    old = repair.terms
    try:
        terms = turn.rules.repairs.moved(old, turn.ship_of(repair).vessel, place, turn.house)
    except Refusal:
        call_off(turn, repair)
        return
    due = repair.due
    if due and repair.status == "under_way":
        left = (due.at - turn.now) * terms.seconds_per_check // old.seconds_per_check
        due = turn.timer(turn.now + max(1, left))
    turn.put(replace(repair, terms=terms, due=due))


def stop(turn: Turn, viewer: Viewer, identifier: str) -> Repair:
    repair = begin_calling_off(turn, viewer, Repair, identifier)
    call_off_standing_order(turn, turn.ship_of(repair), "repair_called_off")
    return call_off(turn, repair)


def call_off(turn: Turn, repair: Repair, reason: str | None = None) -> Repair:
    return _tell(turn, "repair.called_off", _end(turn, replace(repair, status="called_off")))


def _end(turn: Turn, repair: Repair) -> Repair:
    wake(turn, turn.put(replace(turn.ship_of(repair), activity=None)))
    return turn.put(replace(repair, due=None, supplied=()))


def _tell(turn: Turn, event_type: str, repair: Repair) -> Repair:
    turn.emit(event_type, replace(repair, supplied=()), crew_feeds(repair))
    return repair
