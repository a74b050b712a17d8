"""A standing order to follow one ship, leg after leg."""

from contextlib import suppress

from msgspec.structs import replace

from astrogate.campaign.activities import plans, repairs, sublight, surveys
from astrogate.campaign.core import quota
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.jumps import flights, plotting
from astrogate.campaign.jumps.catches import catch
from astrogate.campaign.jumps.landings import pick_up_trail
from astrogate.campaign.jumps.remaining_course import knows_route
from astrogate.campaign.jumps.traces import (
    ColdTrail,
    check_warm,
    onward_trace,
    quarry_of,
    trace_to_follow,
)
from astrogate.campaign.order_types import Departure, PlanOrder, PursuitOrder, SurveyOrder
from astrogate.campaign.records.activity import Pursuit
from astrogate.campaign.records.jump import Jump, PlottedCourse
from astrogate.campaign.records.riders import ShipRef
from astrogate.campaign.records.ship import IN_PORT, Ship, Trail
from astrogate.campaign.records.viewer import GM, Viewer, crew_feeds
from astrogate.campaign.records.voyage import PlanRequest
from astrogate.campaign.world.beacons import beacon_between
from astrogate.campaign.world.convoys import with_drive
from astrogate.campaign.world.gravity_wells import check_not_held, is_held
from astrogate.campaign.world.preconditions import (
    begin_calling_off,
    check_can_jump,
    check_free,
    check_may_order,
    check_no_standing_order,
    has_working_drive,
    unfinished_activity,
)
from astrogate.campaign.world.risk import TooRisky, judge_leg
from astrogate.campaign.world.standing_orders import cancel_pending_leg, finish
from astrogate.campaign.world.visibility import crewed_ship, in_sight
from astrogate.common.text import fold
from astrogate.common.types import Json
from astrogate.errors import Conflict, Invalid, NotFound, Refusal
from astrogate.galaxy.planner.trip import without
from astrogate.rules.places import Place

EVERY_LEG = ("posted", "drive", "blind", "sure")


def start(turn: Turn, viewer: Viewer, order: PursuitOrder) -> Pursuit:
    ship = crewed_ship(turn, viewer, order.ship)
    check_may_order(turn, viewer, order)
    check_no_standing_order(turn, ship)
    check_free(turn, ship)
    quarry = turn.get(Ship, fold(order.quarry))
    if quarry and quarry.ship_id == ship.ship_id:
        raise Invalid("quarry", f"{ship.name} cannot pursue itself. Name another ship.")
    trace, beacon = None, quarry and beacon_between(turn, ship, quarry)
    if not (beacon or (quarry and quarry.is_at(ship.location) and in_sight(turn, viewer, quarry))):
        check_can_jump(turn, ship, order.drive)
        trace = trace_to_follow(turn, viewer, ship, order.quarry, "quarry")
        quarry = turn.get(Ship, quarry_of(trace, viewer, order.quarry).key)
    if not quarry or (trace and quarry.ship_id not in trace.ship_ids):
        raise NotFound(
            "The ship that left that trace is gone. Follow the trace with a jump.",
            code="no_such_trace",
        )
    pursuit = Pursuit(
        **turn.ownership(ship),
        status="following",
        quarry=quarry.name,
        quarry_id=quarry.ship_id,
        max_legs=order.max_legs,
        tail=order.tail,
        by_gm=viewer.is_gm,
        accept_risk=order.accept_risk,
        order={field: order.given[field] for field in EVERY_LEG if field in order.given},
    )
    turn.undo_label = f"{ship.name}'s pursuit"
    turn.add(pursuit)
    turn.put(replace(quarry, chased=True))
    ship = turn.put(replace(ship, standing_order=pursuit.address))
    turn.emit("pursuit.started", pursuit, crew_feeds(pursuit))
    if trace:
        _follow(turn, viewer, pursuit, ship, trace, order)
    elif not catch(turn, pursuit) and not _closes_in(turn, pursuit) and beacon:
        if beacon.signal and not ship.is_at(beacon.signal):
            check_can_jump(turn, ship, order.drive)
            _home_in(turn, viewer, pursuit, ship, beacon.signal, order)
        else:
            turn.put(replace(pursuit, status="waiting"))
    return turn.need(Pursuit, pursuit.address)


def stop(turn: Turn, viewer: Viewer, identifier: str) -> Pursuit:
    pursuit = begin_calling_off(turn, viewer, Pursuit, identifier)
    return cancel_pending_leg(turn, finish(turn, pursuit, "called_off"))


def edit(turn: Turn, viewer: Viewer, identifier: str, changes: Json) -> Pursuit:
    """Change its `accept_risk` or `tail`. One that was waiting for that goes on at once."""
    pursuit = unfinished_activity(turn, viewer, Pursuit, identifier)
    if not changes:
        raise Invalid("tail", "Give `tail` or `accept_risk`.")
    turn.undo_label = f"changing {pursuit.ship}'s pursuit"
    pursuit = turn.put(replace(pursuit, **changes))
    if pursuit.risk is not None or pursuit.status == "tailing":
        on_due(turn, pursuit)
    return turn.need(Pursuit, pursuit.address)


def call_off(turn: Turn, pursuit: Pursuit, reason: str | None = None) -> None:
    if reason == "cannot_repair":
        lose(turn, pursuit, reason)
    else:
        finish(turn, pursuit, "called_off", reason)


def lose(turn: Turn, pursuit: Pursuit, reason: str) -> Pursuit:
    return finish(turn, pursuit, "lost", reason)


def on_due(turn: Turn, pursuit: Pursuit) -> None:
    told = pursuit.risk
    pursuit = turn.put(replace(pursuit, due=None, reason=None, risk=None))
    ship = turn.ship_of(pursuit)
    if turn.rules.destroyed(ship.vessel):
        lose(turn, pursuit, "destroyed")
    elif not (catch(turn, pursuit) or _closes_in(turn, pursuit) or ship.activity):
        try:
            if reason := _next_step(turn, pursuit, ship):
                lose(turn, pursuit, reason)
        except TooRisky as leg:
            pursuit = turn.put(
                replace(
                    pursuit,
                    status="waiting",
                    reason="too_risky",
                    risk=leg.risk,
                    risky_leg=leg.course,
                )
            )
            if leg.risk != told:
                turn.emit("pursuit.waiting", pursuit, crew_feeds(pursuit))


def _closes_in(turn: Turn, pursuit: Pursuit) -> bool:
    """Fly at sublight to a quarry in the same system. Says whether that is all to do for now."""
    ship, quarry = turn.ship_of(pursuit), turn.ship_called(pursuit.quarry)
    if not ship.is_at(quarry.location):
        if flight := sublight.flight_of(turn, ship):
            # Its end has the pursuit look again.
            sublight.call_off(turn, flight)
        return bool(flight)
    cancel_pending_leg(turn, pursuit)
    ship, theirs = turn.ship_of(pursuit), sublight.flight_of(turn, quarry)
    # It does not know where a ship that is flying out will stop.
    goal = (ship.spot if theirs.goal.hours else IN_PORT) if theirs else quarry.spot
    status = "waiting" if goal == ship.spot and not ship.activity else "following"
    pursuit = turn.need(Pursuit, pursuit.address)
    turn.put(replace(pursuit, status=status, found_seq=pursuit.found_seq or turn.next_serial()))
    if goal != ship.spot and not ship.activity:
        sublight.fly(turn, [ship], goal, None if theirs else quarry.name)
    return True


def _next_step(turn: Turn, pursuit: Pursuit, ship: Ship) -> str | None:
    """Wait, repair or fly the next leg, or else say why the pursuit is lost."""
    quarry = turn.ship_called(pursuit.quarry)
    if beacon := beacon_between(turn, ship, quarry):
        if beacon.signal and not ship.is_at(beacon.signal):
            return _next_leg(turn, pursuit, ship, None, beacon.signal)
        turn.put(replace(pursuit, status="waiting", lead=None))
        return None
    if pursuit.found_seq:
        trace = None
        with suppress(Refusal):
            trace = trace_to_follow(turn, GM, ship, quarry.name, "quarry")
        if trace and trace.departed_seq > pursuit.found_seq:
            return _next_leg(turn, pursuit, ship, trace)
        return "trail_cold"
    if not pursuit.lead:
        return "beacon_removed"
    lead = turn.need(Jump, Jump.address_for(pursuit.lead))
    if not lead.is_trace:
        return "trail_voided"
    if ship.trail != pursuit.trail:
        if not ship.is_at(pursuit.bound_for):
            goes_on = pursuit.knows_route or _latest_leg(turn, pursuit).interdicted_by
            return _next_leg(turn, pursuit, ship, None) if goes_on else "misjumped"
        ship = turn.put(replace(ship, trail=pursuit.trail))
        pick_up_trail(turn, ship)
    if not lead.is_over:
        turn.put(replace(pursuit, status="waiting"))
        return None
    if trace := onward_trace(turn, ship):
        return _next_leg(turn, pursuit, ship, trace)
    return "trail_cold" if ship.is_at(lead.comes_out) else "quarry_misjumped"


def _next_leg(
    turn: Turn, pursuit: Pursuit, ship: Ship, trace: Jump | None, signal: Place | None = None
) -> str | None:
    """Follow the trace or make for the signal, or with neither jump on to where the trace led."""
    if len(pursuit.legs) >= pursuit.max_legs:
        return "max_legs"
    if not pursuit.by_gm and quota.is_kept_for_gm(turn.head):
        return "kept_for_gm"
    judged = {"accept_risk": pursuit.accept_risk, "if_risky": "ask"}
    order = Departure.of(pursuit.order | judged)
    drive = order.drive
    turn.put(replace(pursuit, status="following"))
    if not turn.rules.can_jump(ship.vessel, drive):
        if repairs.begin_unless_hopeless(turn, ship, drive, order.sure):
            return None
        drive = "backup" if drive == "main" else "main"
        order = with_drive(order, drive)
        if not has_working_drive(turn, ship, drive):
            return "cannot_repair"
    if is_held(turn, ship):
        turn.put(replace(pursuit, status="waiting"))
        return None
    if not trace and turn.rules.must_survey(ship.vessel):
        surveys.order_survey(turn, GM, SurveyOrder(ship=ship.name))
        return None
    try:
        check_can_jump(turn, ship, drive)
        if trace:
            check_warm(turn, trace, pursuit.quarry)
            _follow(turn, None, pursuit, ship, trace, order)
        elif signal:
            _home_in(turn, None, pursuit, ship, signal, order)
        else:
            assert ship.location and pursuit.bound_for
            # The posted course is its chart.
            vessel = ship.vessel.surveyed(pursuit.bound_for)
            charted = replace(ship, vessel=vessel)
            plotted = plotting.towards(turn, GM, charted, ship.location, pursuit.bound_for, order)
            if not pursuit.knows_route:
                plotted = _still_unknown(turn, pursuit, plotted)
            _fly(turn, None, pursuit, ship, plotted, order)
    except TooRisky:
        raise
    except ColdTrail:
        return "trail_cold"
    except Refusal:
        return "cannot_follow"
    return None


def _latest_leg(turn: Turn, pursuit: Pursuit) -> Jump:
    return turn.need(Jump, Jump.address_for(pursuit.legs[-1]))


def _still_unknown(turn: Turn, pursuit: Pursuit, rest: PlottedCourse) -> PlottedCourse:
    """The rest of an unposted course that a field cut short. Its crew must not learn the end."""
    modifiers = tuple(
        replace(each, ship=pursuit.quarry) if each.applies_to == "dc" else each
        for each in rest.plot.modifiers
    )
    return replace(
        rest,
        plot=replace(rest.plot, modifiers=modifiers),
        quarry=pursuit.quarry,
        copied_from=_latest_leg(turn, pursuit).plotted_course.copied_from,
    )


def _follow(
    turn: Turn, asker: Viewer | None, pursuit: Pursuit, ship: Ship, trace: Jump, order: Departure
) -> None:
    quarry = ShipRef(pursuit.quarry, pursuit.quarry_id)
    plotted = plotting.follow(turn, asker or GM, ship, trace, order, quarry)
    pursuit = replace(
        pursuit,
        lead=trace.serial,
        trail=Trail(quarry.ship_id, trace.departed_seq),
        bound_for=plotted.to,
        knows_route=knows_route(turn, ship, plotted),
    )
    _fly(turn, asker, pursuit, ship, plotted, order)


def _home_in(
    turn: Turn, asker: Viewer | None, pursuit: Pursuit, ship: Ship, signal: Place, order: Departure
) -> None:
    """Fly the first leg of a plan to a beacon's signal, which serves as the chart of that place."""
    check_not_held(turn, ship)
    charted = replace(ship, vessel=ship.vessel.surveyed(signal))
    fields = without(order.given, ("quarry", "max_legs", "tail", *plans.NOT_FOR_THE_LEGS))
    request = PlanRequest(
        signal, PlanOrder(to=signal.name).min_chance, fields=fields, by_gm=(asker or GM).is_gm
    )
    itinerary = plans.plan_within_turn(turn, charted, request)
    if not itinerary:
        raise Conflict(
            f"No way to {signal.name} was found that {ship.name} has a chance on.", code="no_way"
        )
    leg = plans.price(turn, charted, request, itinerary.legs[0].hop)
    departure = replace(order, given=leg.hop.fields)
    _fly(turn, asker, replace(pursuit, lead=None, bound_for=signal), ship, leg.course, departure)


def _fly(
    turn: Turn,
    asker: Viewer | None,
    pursuit: Pursuit,
    ship: Ship,
    plotted: PlottedCourse,
    order: Departure,
) -> None:
    """Judge a leg's risk and launch it. Only the first leg has an `asker`."""
    accepted = judge_leg(turn, ship, plotted, order, asker)
    pursuit = replace(
        pursuit, status="following", accept_risk=accepted, found_seq=0, tailing_at=None
    )
    flights.launch_leg(turn, pursuit, ship, plotted, order)
