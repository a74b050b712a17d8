"""Whether a ship can take an order, and whether this viewer may supply these rolls."""

from astrogate.campaign.core.turn import A, Turn
from astrogate.campaign.order_types import ShipOrder
from astrogate.campaign.records.activity import Activity, StandingOrder
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import Viewer
from astrogate.campaign.world.carriers import carriers_of
from astrogate.campaign.world.visibility import seen_activity
from astrogate.common.commands import order_to
from astrogate.common.text import count, spoken
from astrogate.errors import Conflict, Fix, Forbidden
from astrogate.rules.dice import Supplied
from astrogate.rules.vessel import DriveName


def check_not_destroyed(turn: Turn, ship: Ship) -> None:
    if turn.rules.wrecked_by and turn.rules.destroyed(ship.vessel):
        field, _ = turn.rules.wrecked_by
        raise Conflict(
            f"{ship.name} is destroyed.",
            fix=Fix(f"The GM can set its `{field}`.", f"The GM can type “mend {ship.name}”."),
            code="destroyed",
        )


def check_not_aboard(ship: Ship, may_launch: bool = True) -> None:
    if ship.aboard:
        can_launch = may_launch and bool(ship.location)
        raise Conflict(
            f"{ship.name} is aboard a carrier.",
            fix=Fix(
                "Launch it first, with POST /v1/dockings.",
                f"Type “launch {ship.name}” first." if can_launch else "It must be launched first.",
                "Launch it first.",
                (order_to(ship.name, "launch"),) * can_launch,
            ),
            code="aboard_carrier",
        )


def check_free(turn: Turn, ship: Ship) -> None:
    check_not_destroyed(turn, ship)
    # The party cannot launch itself from another's carrier.
    check_not_aboard(ship, all(it.party or not ship.party for it in carriers_of(turn, ship)[:1]))
    check_idle(turn, ship)


def check_idle(turn: Turn, ship: Ship) -> None:
    if not ship.activity:
        return
    activity = turn.need(Activity, ship.activity)
    if not isinstance(activity, Jump):
        raise _busy(turn, activity)
    if activity.status == "waiting" and activity.ship_id == ship.ship_id:
        raise Conflict(
            f"{ship.name} is waiting for a roll.",
            fix=Fix(
                "Answer it with POST /v1/checks.",
                f"Type “roll {ship.name}”, with the total if you have rolled it.",
                "Give that roll first.",
                (order_to(ship.name, "roll"),),
            ),
            code="waiting_for_roll",
        )
    doing = "calculating a jump" if activity.status == "calculating" else "in hyperspace"
    raise Conflict(
        f"{ship.name} is already {doing}.",
        fix=Fix(
            "Let the time pass, or interrupt that jump.",
            f"Let the time pass, or type “stop {ship.name}”.",
        ),
        code="in_hyperspace",
    )


def check_together(ship: Ship, other: Ship) -> None:
    if not ship.is_at(other.location):
        raise Conflict(f"{ship.name} is not where {other.name} is.", code="not_together")
    if not ship.is_with(other):
        raise Conflict(
            f"{ship.name} and {other.name} are in one system, but hours apart at sublight.",
            fix=Fix(
                "Bring them together with POST /v1/sublight.",
                f"Type “sublight {ship.name} to {other.name}”, or fly both in.",
                "Fly one to the other, or both in.",
            ),
            code="not_together",
        )


def check_in_port(ship: Ship) -> None:
    if ship.sublight_hours and ship.location:
        raise Conflict(
            f"{ship.name} is {count(ship.sublight_hours, 'sublight hour')} out from port.",
            fix=Fix(
                "Fly in with POST /v1/sublight.",
                f"Type “sublight {ship.name}” to fly in.",
                "Choose “Fly in”.",
                (order_to(ship.name, "sublight", "Fly in"),),
            ),
            code="not_in_port",
        )


def check_no_standing_order(turn: Turn, ship: Ship) -> None:
    if not ship.standing_order:
        return
    order = turn.need(StandingOrder, ship.standing_order)
    if order.ship_id != ship.ship_id:
        raise Conflict(
            f"{ship.name} is on a convoy's voyage. Let it finish, or call it off.", code="in_convoy"
        )
    raise _busy(turn, order)


def _busy(turn: Turn, activity: Activity) -> Conflict:
    path = f"{activity.path()}/{turn.public_id(type(activity), activity.serial)}"
    return Conflict(
        f"{activity.ship} is busy with a {activity.spoken()}.",
        fix=Fix(
            f"Let it finish, or call it off with DELETE {path}.",
            f"Let it finish, or type “stop {activity.ship}”.",
            "Let it finish, or call it off first.",
            (order_to(activity.ship, "stop", f"Stop the {activity.spoken()}"),),
        ),
        code="busy",
    )


def unfinished_activity(turn: Turn, viewer: Viewer, kind: type[A], identifier: str) -> A:
    activity = seen_activity(turn, viewer, kind, identifier)
    if activity.is_over:
        raise Conflict(f"That {kind.spoken()} is already over.", code="already_over")
    return activity


def begin_calling_off(turn: Turn, viewer: Viewer, kind: type[A], identifier: str) -> A:
    """Find what the viewer wants stopped, and make stopping it a step that can be undone."""
    activity = unfinished_activity(turn, viewer, kind, identifier)
    turn.undo_label = f"calling off {activity.ship}'s {kind.spoken()}"
    return activity


def has_working_drive(turn: Turn, ship: Ship, drive: DriveName) -> bool:
    return bool(ship.vessel.drive(drive).rating) and turn.rules.can_jump(ship.vessel, drive)


def check_has_drive(ship: Ship, drive: DriveName) -> None:
    if ship.vessel.drive(drive).rating is None:
        field = "hyperdrive" if drive == "main" else "backup_hyperdrive"
        command = f"ship {ship.name} {'x2' if drive == 'main' else 'backup x12'}"
        raise Conflict(
            f"{ship.name} has no {drive} drive.",
            fix=Fix(f"The GM can set its `{field}`.", f"The GM can give it one: “{command}”."),
            code="no_drive",
        )


def check_can_jump(turn: Turn, ship: Ship, drive: DriveName) -> None:
    check_has_drive(ship, drive)
    vessel = ship.vessel
    if not turn.rules.can_jump(vessel, drive):
        other: DriveName = "backup" if drive == "main" else "main"
        usable = has_working_drive(turn, ship, other)
        raise Conflict(
            f"{ship.name}'s {drive} drive is {spoken(vessel.drive(drive).state)}.",
            fix=Fix(
                f"Repair it with POST /v1/repairs{f', or jump with `drive: {other}`' * usable}.",
                f"Type “repair {ship.name}”{f', or add “{other}” to use that drive' * usable}.",
                f"Repair it{f', or choose the {other} drive' * usable}.",
                (order_to(ship.name, "repair", options=f"{drive} drive"),),
            ),
            code="drive_unusable",
        )


def is_sure(ship: Ship, order: ShipOrder) -> bool:
    return bool(ship.vessel.sheet.get("sure")) if order.sure is None else order.sure


def check_may_order(turn: Turn, viewer: Viewer, order: ShipOrder) -> None:
    """Refuse what a player may not say about the order's dice."""
    if order.sure is not None and not viewer.is_gm:
        raise Forbidden("Only the GM may do without dice. Leave `sure` out.", code="gm_only")
    check_may_supply(turn, viewer, order.rolls)


def check_may_supply(turn: Turn, viewer: Viewer, rolls: Supplied) -> None:
    if viewer.is_gm:
        return
    for name in rolls:
        if not turn.house.player_rolls:
            raise Forbidden(
                "In this campaign players do not supply rolls. Leave the roll out.",
                code="rolls_not_allowed",
            )
        if not turn.rules.rolls[name].by_crew:
            raise Forbidden(
                f"Only the GM may supply the `{name}` roll. Leave it out.", code="gm_only"
            )
