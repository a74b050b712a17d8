"""The GM's edits to ships."""

from collections.abc import Callable

from msgspec.structs import replace

from astrogate import limits
from astrogate.campaign.activities import pursuits, repairs, supplies
from astrogate.campaign.activities.pursuits import lose
from astrogate.campaign.core.handlers import call_off, lose_ship
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.gm import tokens
from astrogate.campaign.gm.moves import move_ship, spot_meant
from astrogate.campaign.gm.refits import refitted, stripped
from astrogate.campaign.gm.renames import records_naming, rename_ship
from astrogate.campaign.jumps import revisions
from astrogate.campaign.jumps.ambushes import lower_interdictions_of
from astrogate.campaign.jumps.catches import spring_trap
from astrogate.campaign.order_types import ShipEdit
from astrogate.campaign.records.activity import Activity, Pursuit, Repair
from astrogate.campaign.records.agenda import AgendaEntry
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.record import Record
from astrogate.campaign.records.references import references
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import Viewer
from astrogate.campaign.world.carriers import empty_hangar, update_hangar
from astrogate.campaign.world.charts import tell_of_charts
from astrogate.campaign.world.groups import check_is_no_group
from astrogate.campaign.world.places import place_meant
from astrogate.campaign.world.standing_orders import (
    call_off_standing_order,
    cancel_pending_leg,
    pursuers,
    wake,
)
from astrogate.campaign.world.visibility import current_activities, no_such_ship, seen_ship
from astrogate.common.text import fold
from astrogate.common.types import Json
from astrogate.errors import Conflict, Fix, Invalid
from astrogate.rules.vessel import Vessel


def put_ship(turn: Turn, viewer: Viewer, name: str, edit: ShipEdit) -> tuple[Ship, bool]:
    """Make the ship, or replace its sheet. Also says whether it is new."""
    ship = turn.get(Ship, fold(name))
    if ship:
        # The path may spell the name another way.
        return _edit(
            turn, viewer, ship, replace(edit, rename=edit.rename or name), anew=True
        ), False
    if edit.rename:
        raise no_such_ship(turn, viewer, name)
    check_is_no_group(turn, name)
    if not edit.location:
        raise Invalid("location", "Give the place where the new ship is.")
    if turn.campaign.ships >= limits.SHIPS:
        raise Conflict(
            f"A campaign has at most {limits.SHIPS:,} ships. Delete one first.",
            code="limit_reached",
        )
    place = place_meant(turn, viewer, edit.location, "location", edit.off_map)
    ship_id = turn.next_serial()
    vessel = refitted(turn.rules, stripped(turn.rules, Vessel()), edit.given)
    party, hidden = bool(edit.party), bool(edit.hidden)
    ship = Ship(name, ship_id, vessel, place, ship_id, party, hidden)
    ship = ship.placed(spot_meant(turn, edit.location))
    ship = turn.put(supplies.edited(turn, ship, edit, anew=True))
    turn.put(replace(turn.campaign, ships=turn.campaign.ships + 1))
    tokens.add_to_tokens(turn, ship)
    turn.undo_label = f"adding {name}"
    return ship, True


def patch_ship(turn: Turn, viewer: Viewer, name: str, edit: ShipEdit) -> Ship:
    return _edit(turn, viewer, seen_ship(turn, viewer, name), edit)


def _edit(turn: Turn, viewer: Viewer, ship: Ship, edit: ShipEdit, anew: bool = False) -> Ship:
    def edited(vessel: Vessel) -> Vessel:
        return refitted(turn.rules, stripped(turn.rules, vessel) if anew else vessel, edit.given)

    turn.undo_label = f"editing {ship.name}"
    party = ship.party if edit.party is None else edit.party
    hidden = ship.hidden if edit.hidden is None else edit.hidden
    before, is_revealed = ship.vessel, ship.hidden and not hidden
    ship = supplies.edited(turn, ship, edit, anew)
    if "private_charts" in edit.given:
        # Whatever the GM lists is granted.
        ship = replace(ship, false_charts=())
    ship = turn.put(replace(ship, vessel=edited(ship.vessel), party=party, hidden=hidden))
    if edit.rename and edit.rename != ship.name:
        if edit.given.keys() == {"rename"}:
            turn.undo_label = f"renaming {ship.name} to {edit.rename}"
        check_is_no_group(turn, edit.rename)
        tokens.check_name_is_free(turn, ship, edit.rename)
        ship = rename_ship(turn, ship, edit.rename)
        tokens.follow_renames(turn)
    had = {*map(fold, before.charts)}
    tell_of_charts(turn, ship, [name for name in ship.vessel.charts if fold(name) not in had])
    for activity in current_activities(turn, ship):
        if activity.ship_id == ship.ship_id:
            turn.put(replace(activity, party=ship.party))
    update_hangar(turn, ship)
    revisions.note_riders(turn, ship)
    if ship.vessel != before:
        _refit_jumps(turn, ship, edited)
    if edit.location:
        place = place_meant(turn, viewer, edit.location, "location", edit.off_map, ship)
        move_ship(turn, turn.need(Ship, ship.address), place, spot_meant(turn, edit.location))
    _stop_what_cannot_go_on(turn, turn.need(Ship, ship.address), before)
    if turn.rules.destroyed(ship.vessel):
        _strip_wreck(turn, turn.need(Ship, ship.address))
    if is_revealed:
        spring_trap(turn, turn.need(Ship, ship.address))
    return turn.need(Ship, ship.address)


def edit_pursuit(turn: Turn, viewer: Viewer, identifier: str, changes: Json) -> Pursuit:
    """Change a pursuit. If the GM thereby has a hidden ship catch its quarry, that reveals it."""
    pursuit = pursuits.edit(turn, viewer, identifier, changes)
    if pursuit.status == "caught":
        if viewer.is_gm:
            _edit(turn, viewer, turn.ship_of(pursuit), ShipEdit.of({"hidden": False}))
        turn.undo_label = f"{pursuit.ship}'s catch"
    return pursuit


def _refit_jumps(turn: Turn, ship: Ship, edited: Callable[[Vessel], Vessel]) -> None:
    for jump in current_activities(turn, ship):
        if isinstance(jump, Jump) and jump.ship_id != ship.ship_id:
            revisions.refit_member(turn, jump, ship, edited)
        elif isinstance(jump, Jump) and (replay := jump.replay):
            unharmed = replay.unharmed and edited(replay.unharmed)
            jump = turn.put(replace(jump, replay=replace(replay, unharmed=unharmed)))
            revisions.refit(turn, jump, unharmed or ship.vessel)


def _stop_what_cannot_go_on(turn: Turn, ship: Ship, before: Vessel) -> None:
    activity = turn.activity_of(ship)
    destroyed = turn.rules.destroyed(ship.vessel)
    if isinstance(activity, Repair):
        drive = ship.vessel.drive(activity.terms.drive)
        if destroyed or drive.state != before.drive(activity.terms.drive).state or not drive.rating:
            call_off(turn, activity)
    elif destroyed and isinstance(activity, Jump) and not ship.location:
        raise Conflict(
            f"{ship.name} is in hyperspace.",
            fix=Fix(
                "Give the wreck a `location` as well.", "Say where the wreck is, with “at PLACE”."
            ),
            code="in_hyperspace",
        )
    elif destroyed and activity:
        call_off(turn, activity)
    elif destroyed:
        wake(turn, ship)


def _strip_wreck(turn: Turn, ship: Ship, is_deleted: bool = False) -> None:
    """Lower its interdictions, and leave its ships beside it."""
    lower_interdictions_of(turn, ship)
    for each in empty_hangar(turn, turn.need(Ship, ship.address), is_deleted):
        repairs.follow_ship(turn, each)


def delete_ship(turn: Turn, viewer: Viewer, name: str) -> list[AgendaEntry]:
    """Delete a ship, and give what goes off the agenda. Its finished jumps stay."""
    ship = seen_ship(turn, viewer, name)
    turn.undo_label = f"deleting {ship.name}"
    for pursuit in pursuers(turn, ship):
        cancel_pending_leg(turn, lose(turn, pursuit, "quarry_gone"))
    call_off_standing_order(turn, ship, "ship_deleted")
    if ship.aboard:
        _strip_wreck(turn, ship, is_deleted=True)
    ship = revisions.take_out(turn, turn.need(Ship, ship.address))
    if ship.activity:
        call_off(turn, turn.need(Activity, ship.activity))
    _strip_wreck(turn, turn.need(Ship, ship.address))
    lost = [each for each in records_naming(turn, "ship", ship.key) if _needs(each, ship)]
    for record in lost:
        lose_ship(turn, record, ship)
    turn.delete(ship)
    turn.put(replace(turn.campaign, ships=turn.campaign.ships - 1))
    entries = (each for each in lost if isinstance(each, AgendaEntry))
    return sorted(entries, key=lambda entry: (entry.at, entry.serial))


def _needs(record: Record, ship: Ship) -> bool:
    return any(each.kind.needed and each.key == ship.key for each in references(record))
