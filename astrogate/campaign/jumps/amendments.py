"""Changing a jump in flight: in secret, or openly to correct a mistake."""

from msgspec.structs import replace

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.jumps import plotting, revisions, riders
from astrogate.campaign.jumps.events import tell_the_gm
from astrogate.campaign.jumps.orders import unfinished_jump
from astrogate.campaign.jumps.replays import changes_the_past, played_out, with_rolls
from astrogate.campaign.order_types import Amendment, Departure
from astrogate.campaign.records.activity import Pursuit, unfinished
from astrogate.campaign.records.jump import Corrections, Jump, PlottedCourse
from astrogate.campaign.records.riders import ShipRef
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import GM, Viewer
from astrogate.campaign.world.charts import cached_jumps_of
from astrogate.campaign.world.convoys import with_drive
from astrogate.campaign.world.gravity_wells import circumstances_of_leaving
from astrogate.campaign.world.preconditions import check_can_jump
from astrogate.campaign.world.visibility import current_activities, has_crew
from astrogate.common.dates import When
from astrogate.common.types import Json
from astrogate.errors import Conflict, Fix, Invalid
from astrogate.rules.dice import Supplied

ITS_OWN_FIELDS = ("to", "arrives_at", "rolls", "correct", "off_map")


def amend(turn: Turn, viewer: Viewer, identifier: str, changes: Amendment) -> Jump:
    jump = unfinished_jump(turn, viewer, identifier)
    fields = {key: value for key, value in changes.given.items() if key not in ITS_OWN_FIELDS}
    if fields and not changes.correct:
        field = next(iter(fields))
        raise Invalid(
            field,
            f"`{field}` needs the jump plotted again.",
            Fix(
                "Add `correct: true`.",
                "Use “correct” in place of “amend”.",
                "Make it a correction.",
            ),
            code="needs_correction",
        )
    if changes.correct and not changes.to and (fields or changes.rolls or changes.arrives_at):
        _check_not_rerouted_in_secret(jump)
    turn.undo_label = f"amending {jump.ship}'s jump"
    plotted = jump.plotted_course
    if changes.correct and (changes.to or fields):
        jump = _with_order(turn, jump, fields, new_destination=bool(changes.to))
        plotted = _plotted_again(turn, jump, changes)
    elif changes.to:
        to = plotting.destination(turn, viewer, turn.ship_of(jump), changes.to, changes)
        plot = replace(plotted.plot, reach=None)
        plotted = replace(plotted, to=to, towards=None, course=None, plot=plot, rerouted=True)
    if changes.arrives_at:
        plotted = _arriving(turn, jump, plotted, changes.arrives_at)
    jump = _with_rolls(jump, changes.rolls)
    if changes.correct:
        _correct(turn, jump, plotted)
    else:
        _change_in_secret(turn, jump, plotted)
    return turn.need(Jump, jump.address)


def _check_not_rerouted_in_secret(jump: Jump) -> None:
    known, real = jump.known_course.to, jump.plotted_course.to
    if known.key != real.key:
        raise Conflict(
            f"{jump.ship} has been sent to {real.name} in secret, and a correction is shown to "
            f"all. Name its destination as well: {known.name} or {real.name}.",
            code="secret_destination",
        )


def _change_in_secret(turn: Turn, jump: Jump, plotted: PlottedCourse) -> None:
    """Change a jump in secret. The DC stays, and players learn of it only as the jump ends."""
    told = [turn.ship_of(jump), *(riders.rider_ships(turn, jump) if jump.riders_know else ())]
    is_known = jump.plotted_course.is_public or any(has_crew(turn, ship) for ship in told)
    if plotted != jump.plotted_course and is_known:
        jump = replace(jump, unamended=jump.known_course)
    _go_on_with(turn, replace(jump, plotted_course=plotted))


def _correct(turn: Turn, jump: Jump, plotted: PlottedCourse) -> None:
    """Rewrite a jump as if it had been ordered so, with its trace, events and followers."""
    pending = [(jump, plotted)]
    followers: dict[int | None, list[Jump]] = {}
    if plotted != jump.plotted_course or jump.unamended:
        for each in turn.scan(Jump, unfinished(Jump.prefix), page=1000):
            followers.setdefault(each.plotted_course.lead, []).append(each)
    until = dict((turn.get(Corrections) or Corrections()).until)
    while pending:
        jump, plotted = pending.pop()
        until[jump.serial] = turn.head.events
        if jump.status == "calculating" and plotted.departs_at != jump.plotted_course.departs_at:
            jump = replace(jump, due=turn.timer(plotted.departs_at))
        for pursuit in current_activities(turn, turn.ship_of(jump)):
            if isinstance(pursuit, Pursuit) and plotted.lead:
                turn.put(replace(pursuit, bound_for=plotted.to))
        jump = replace(jump, plotted_course=plotted, unamended=None)
        _go_on_with(turn, riders.with_riders(turn, jump, turn.ship_of(jump)))
        pending += [
            (each, _plotted_again(turn, each, Amendment()))
            for each in followers.get(jump.serial, ())
        ]
    turn.put(Corrections(until))
    turn.put(replace(turn.campaign, last_corrected=max(until.values())))


def _go_on_with(turn: Turn, jump: Jump) -> None:
    if changes_the_past(turn, jump):
        raise Conflict(
            "That would change what has already happened. Undo, or void the jump.",
            code="already_happened",
        )
    tell_the_gm(turn, "jump.amended", played_out(turn, jump))
    revisions.revise(turn, jump)


def _with_order(turn: Turn, jump: Jump, fields: Json, new_destination: bool) -> Jump:
    assert jump.replay
    dropped = turn.rules.destination_fields if new_destination else ()
    kept = {key: value for key, value in _order_of(jump).items() if key not in dropped}
    return replace(jump, replay=replace(jump.replay, order=kept | fields))


def _order_of(jump: Jump) -> Json:
    if not jump.replay or jump.replay.order is None:
        raise Conflict(
            f"{jump.ship}'s jump was ordered before Astrogate was upgraded, and cannot be plotted "
            "again. Void it and order it again.",
            code="ordered_before_upgrade",
        )
    return jump.replay.order


def _plotted_again(turn: Turn, jump: Jump, changes: Amendment) -> PlottedCourse:
    old, order = jump.plotted_course, Departure.of(_order_of(jump))
    ship = _as_it_was(turn, jump, order)
    others = jump.replay.convoy if jump.replay else None
    # The order may have asked for backup drives only on behalf of the convoy.
    order = order if "drive" in changes.given else with_drive(order, old.plot.drive)
    if order.drive != old.plot.drive:
        check_can_jump(turn, ship, order.drive)
    if old.gravity_well:
        order = replace(order, given=order.given | circumstances_of_leaving(turn, ship))
    if old.lead and not changes.to:
        lead = turn.need(Jump, Jump.address_for(old.lead))
        quarry = ShipRef(old.quarry or lead.ship, old.quarry_id or lead.ship_id)
        new = plotting.follow(turn, GM, ship, lead, order, quarry, old.convoy, others)
    else:
        goal = old.towards or old.to
        if changes.to:
            goal = plotting.destination(turn, GM, ship, changes.to, changes)
        new = plotting.towards(turn, GM, ship, old.origin, goal, order, old.convoy, others)
    new = replace(new, gravity_well=new.gravity_well or old.gravity_well)
    if jump.status != "calculating":
        return replace(new, departs_at=old.departs_at)
    ordered_at = old.departs_at - old.plot.calculation_seconds
    return replace(new, departs_at=max(turn.now, ordered_at + new.plot.calculation_seconds))


def _as_it_was(turn: Turn, jump: Jump, order: Departure) -> Ship:
    assert jump.replay
    location = None if order.redirect else jump.plotted_course.origin
    ship, course = turn.ship_of(jump), jump.plotted_course
    ordered_at = course.departs_at - course.plot.calculation_seconds
    cached = tuple(it.serial for it in cached_jumps_of(turn, ship) if it.ready_at <= ordered_at)
    return replace(ship, vessel=jump.replay.vessel, location=location, cached_jumps=cached)


def _arriving(turn: Turn, jump: Jump, plotted: PlottedCourse, when: When) -> PlottedCourse:
    if jump.status == "waiting":
        raise Conflict(
            f"{jump.ship} is waiting for a roll. Answer it before changing the time.",
            code="waiting_for_roll",
        )
    arrives_at, earliest = turn.game_time(when, "arrives_at"), max(turn.now, plotted.departs_at + 1)
    if arrives_at < earliest:
        raise Invalid("arrives_at", f"Give {turn.date(earliest)} or later.")
    plot = replace(plotted.plot, travel_seconds=arrives_at - plotted.departs_at)
    return replace(plotted, plot=plot)


def _with_rolls(jump: Jump, rolls: Supplied) -> Jump:
    has_struck = jump.played or jump.status == "waiting"
    if has_struck and any(roll.name in rolls for roll in jump.flight.rolls):
        raise Conflict(
            "The failed check has already struck. Undo, or void the jump.", code="already_happened"
        )
    return with_rolls(jump, rolls) if rolls else jump
