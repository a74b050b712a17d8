"""Making a group, changing all its ships at once, and sending them to a place."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from astrogate import limits
from astrogate.campaign.activities import plans, voyages
from astrogate.campaign.activities.plans import Plan, PlanInputs
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.gm.ships import patch_ship
from astrogate.campaign.jumps import orders
from astrogate.campaign.order_types import GroupOrder, JumpOrder, PlanOrder, ShipEdit
from astrogate.campaign.records.group import Group, GroupMember
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import GM
from astrogate.campaign.world.carriers import carried, carriers_of, outermost
from astrogate.campaign.world.groups import named_group, ships_of
from astrogate.campaign.world.maps import galaxy_for
from astrogate.campaign.world.places import place_meant
from astrogate.campaign.world.preconditions import (
    check_can_jump,
    check_free,
    check_no_standing_order,
    has_working_drive,
)
from astrogate.campaign.world.risk import odds_of
from astrogate.campaign.world.visibility import listed_ships
from astrogate.common.commands import quoted
from astrogate.common.text import fold
from astrogate.common.types import Json
from astrogate.errors import Conflict, Fix, Invalid, Refusal
from astrogate.galaxy.planner import planner_for
from astrogate.galaxy.planner.effort import Effort
from astrogate.galaxy.planner.trip import without
from astrogate.rules.places import Place


def put_group(turn: Turn, name: str, names: Sequence[str]) -> tuple[Group, bool]:
    """Make the group, or replace its list. Also says whether it is new."""
    if ship := turn.get(Ship, fold(name)):
        raise Conflict(f"There is a ship named {ship.name}. Use another name.", code="name_taken")
    if not names:
        raise Invalid("ships", "Give at least one ship.")
    old = turn.get(Group, fold(name))
    if not old and (system := galaxy_for(turn, GM).find(name)):
        cause = f"There is a system named {system.name}. Use another name."
        raise Conflict(cause, code="name_taken")
    if not old and turn.campaign.groups >= limits.GROUPS:
        raise Conflict(
            f"A campaign has at most {limits.GROUPS} groups. Delete one first.",
            code="limit_reached",
        )
    if not old:
        _count(turn, +1)
    kept = {member.key: member for member in old.members} if old else {}
    ships = listed_ships(turn, GM, "ships", names)
    members = tuple({it.key: kept.get(it.key, GroupMember(it.name)) for it in ships}.values())
    turn.undo_label = f"{'changing' if old else 'making'} the group {name}"
    group = replace(old, name=name, members=members) if old else Group(name, members)
    return turn.put(group), not old


def delete_group(turn: Turn, name: str) -> None:
    group = named_group(turn, name)
    turn.undo_label = f"deleting the group {group.name}"
    _remove(turn, group)


def drop_member(turn: Turn, group: Group, ship: Ship) -> None:
    """Take a deleted ship out of a group. A group goes with its last ship."""
    if members := tuple(each for each in group.members if each.key != ship.key):
        turn.put(replace(group, members=members))
    else:
        _remove(turn, group)


def _remove(turn: Turn, group: Group) -> None:
    turn.delete(group)
    _count(turn, -1)


def _count(turn: Turn, change: int) -> None:
    turn.put(replace(turn.campaign, groups=turn.campaign.groups + change))


def edit_ships(turn: Turn, name: str, edit: ShipEdit) -> Group:
    """A ship that is docked in another of the group is moved with it, and stays aboard."""
    group = named_group(turn, name)
    keys = {member.key for member in group.members}
    ships = ships_of(turn, group.members)
    turn.prefetch_activities(ships + carried(turn, *ships))
    for ship in ships:
        is_carried = any(carrier.key in keys for carrier in carriers_of(turn, ship))
        patch_ship(turn, GM, ship.name, replace(edit, location=None) if is_carried else edit)
    turn.undo_label = f"editing the ships of {group.name}"
    return group


def jump(turn: Turn, name: str, order: GroupOrder) -> Group:
    """The ships that are together jump as one convoy."""
    group = named_group(turn, name)
    goal, ships = _setting_out(turn, group, order)

    def place_of(ship: Ship) -> tuple[str, int, int]:
        return ship.location.key if ship.location else "", ship.spot.hours, ship.spot.serial

    due: dict[int, int] = {}
    fields = without(order.given, ("except",))
    for _, together in groupby(sorted(ships, key=place_of), place_of):
        convoy = list(together)
        leader = best_navigator(turn, convoy, fields)
        flown = orders.order_jump(turn, GM, _led_by(leader, convoy, fields))
        course = flown.plotted_course
        due |= dict.fromkeys(flown.ship_ids, course.departs_at + course.plot.travel_seconds)
    turn.undo_label = f"the jump of {group.name}"
    return _note_sent(turn, group, goal, order, due)


def best_navigator(turn: Turn, ships: Sequence[Ship], course: Json) -> Ship:
    """The one to lead these ships: it has the best chance on `course`, a jump's fields.

    Skill decides among equals, and where no such jump could be ordered now. Then the first does.
    """

    def merit(leader: Ship) -> tuple[float, float]:
        try:
            quoted_jump = orders.quote(turn, GM, _led_by(leader, ships, course))
            chance = odds_of(turn, *quoted_jump)["success"]
        except Refusal:
            chance = -1
        return chance, turn.rules.navigation_skill(leader.vessel)

    vessels = [ship.vessel for ship in ships]
    unlike = [ship for at, ship in enumerate(ships) if ship.vessel not in vessels[:at]]
    return max(unlike, key=merit) if unlike[1:] else unlike[0]


def _led_by(leader: Ship, ships: Sequence[Ship], course: Json) -> JumpOrder:
    others = [each.name for each in ships if each is not leader]
    return JumpOrder.of(course | {"ship": leader.name} | ({"with": others} if others else {}))


def trips(turn: Turn, name: str, order: GroupOrder) -> list[PlanInputs]:
    """What `plan_each` needs to plan a scattering, away from the campaign."""
    _, ships = _setting_out(turn, named_group(turn, name), order)
    return [plans.plan_inputs(turn, GM, _voyage(turn, order, ship)) for ship in ships]


def plan_each(all_inputs: list[PlanInputs]) -> dict[int, Plan]:
    """By ship id. Ships of one kind at one place share a search."""
    searched: list[tuple[PlanInputs, Plan]] = []
    found = {}
    for inputs in all_inputs:
        nameless = replace(
            inputs.ship, name="", ship_id=0, arrived_seq=0, supplies=None, due=None, carries=()
        )
        question = inputs._replace(ship=nameless)
        plan = next((plan for asked, plan in searched if asked == question), None)
        if not plan:
            plan = plans.work_out(inputs, Effort(), alternatives=False)
            searched.append((question, plan))
        found[inputs.ship.ship_id] = plan._replace(inputs=inputs)
    return found


def scatter(turn: Turn, name: str, order: GroupOrder, planned: dict[int, Plan]) -> Group:
    """Each ship flies a voyage of its own."""
    group = named_group(turn, name)
    goal, ships = _setting_out(turn, group, order)
    deadline = turn.game_time(order.arrive_by, "arrive_by") if order.arrive_by else None
    due = {}
    for ship in ships:
        trip = _voyage(turn, order, ship)
        inputs, plan = plans.plan_inputs(turn, GM, trip), planned.get(ship.ship_id)
        if not plan or plan.inputs != inputs:
            plan = plans.work_out(inputs, Effort(plans.STEPS_IN_A_TURN), alternatives=False)
        expected = turn.now + plan.best.seconds
        if deadline is not None and expected > deadline:
            cause = f"No way was found for {ship.name} that arrives by {turn.date(deadline)}."
            raise Conflict(cause, fix=_without(ship, "Give a later date, or "), code="too_late")
        voyages.start(turn, GM, trip, plan)
        due[ship.ship_id] = deadline or expected
    turn.undo_label = f"scattering {group.name}"
    return _note_sent(turn, group, goal, order, due)


def _voyage(turn: Turn, order: GroupOrder, ship: Ship) -> PlanOrder:
    """As in a convoy, `drive: backup` is for the ships whose main drive is out."""
    fields = without(order.given, ("except",)) | {"ship": ship.name}
    if has_working_drive(turn, ship, "main"):
        fields.pop("drive", None)
    if not planner_for(turn.rules.name).trades_time_for_safety:
        fields.pop("arrive_by", None)
    return PlanOrder.of(fields)


def _setting_out(turn: Turn, group: Group, order: GroupOrder) -> tuple[Place, list[Ship]]:
    """The goal, and the ships that have to fly there under their own power."""
    goal = place_meant(turn, GM, order.to, "to", order.off_map)
    sent = _sent(turn, group, order)
    keys = {ship.key for ship in sent}
    flying = [
        ship
        for ship in sent
        if not ship.is_at(goal) and not any(it.key in keys for it in carriers_of(turn, ship))
    ]
    if not flying:
        raise Conflict(
            f"No ship of {group.name} is left to send to {goal.name}.", code="already_there"
        )
    for ship in flying:
        try:
            check_no_standing_order(turn, ship)
            check_free(turn, ship)
            check_can_jump(
                turn, ship, "main" if has_working_drive(turn, ship, "main") else order.drive
            )
        except Refusal as refusal:
            raise Conflict(refusal.cause, fix=_without(ship), code=refusal.code) from None
    return goal, flying


def _sent(turn: Turn, group: Group, order: GroupOrder) -> list[Ship]:
    left_out = {ship.key for ship in listed_ships(turn, GM, "except", order.left_out)}
    ships = ships_of(turn, (each for each in group.members if each.key not in left_out))
    return [ship for ship in ships if not turn.rules.destroyed(ship.vessel)]


def _without(ship: Ship, lead_in: str = "No ship was sent. You can ") -> Fix:
    send = f"{lead_in}send the others"
    return Fix(
        f"{send} by naming it in `except`.",
        f"{send} by adding “except {quoted(ship.name)}”.",
        f"{send} by ticking it under “Leave behind”.",
    )


def _note_sent(
    turn: Turn, group: Group, goal: Place, order: GroupOrder, due: dict[int, int]
) -> Group:
    """A ship in a hangar is due with its carrier, and one that is there already is due now."""
    times = {
        ship.key: due.get(outermost(turn, ship).ship_id, turn.now)
        for ship in _sent(turn, group, order)
    }
    members = tuple(replace(each, due=times.get(each.key)) for each in group.members)
    return turn.put(replace(group, members=members, sent_to=goal, sent_seq=turn.next_serial()))
