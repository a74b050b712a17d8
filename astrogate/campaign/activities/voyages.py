"""A standing order to fly a plan, leg after leg."""

from contextlib import suppress

from msgspec.structs import replace

from astrogate import limits
from astrogate.campaign.activities import plans, repairs, sublight, surveys
from astrogate.campaign.activities.plans import Itinerary, Leg, Plan
from astrogate.campaign.core import clock, quota
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.jumps import flights
from astrogate.campaign.order_types import Departure, PlanOrder, SurveyOrder
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.ship import IN_PORT, Ship
from astrogate.campaign.records.viewer import GM, PLAYERS, Viewer
from astrogate.campaign.records.voyage import PlannedLeg, Voyage
from astrogate.campaign.world.charts import secrets_known
from astrogate.campaign.world.convoys import as_member, members_of
from astrogate.campaign.world.courses import as_mapped, is_hidden
from astrogate.campaign.world.gravity_wells import is_held
from astrogate.campaign.world.maps import galaxy_for
from astrogate.campaign.world.preconditions import begin_calling_off, has_working_drive
from astrogate.campaign.world.risk import TooRisky, judge, judge_leg, losing, risks_a_crew
from astrogate.campaign.world.standing_orders import because_of, cancel_pending_leg, finish
from astrogate.campaign.world.visibility import carries_a_crew, crews_at
from astrogate.common.text import fold
from astrogate.common.types import Json
from astrogate.errors import Conflict, Fix, Refusal
from astrogate.galaxy.planner import planner_for
from astrogate.galaxy.planner.effort import Effort
from astrogate.galaxy.planner.trip import Hop, without
from astrogate.rules.dice import Supplied
from astrogate.rules.places import Place
from astrogate.rules.vessel import DriveName

HALTS = ("caught", "cannot_repair", "pulled_out", "moved", "interdicted")


def start(
    turn: Turn, viewer: Viewer, order: PlanOrder, plan: Plan, unattended: bool = False
) -> Voyage:
    """Start a voyage on a plan that was made beforehand, or on a new one if things have changed.

    Nobody has judged the first leg of an `unattended` order, so that is judged like the others.
    """
    inputs = plans.plan_inputs(turn, viewer, order)
    if inputs != plan.inputs:
        plan = plans.work_out(inputs, Effort(plans.STEPS_IN_A_TURN), alternatives=False)
    ship, request = inputs.ship, inputs.request
    if not plan.is_worth_flying:
        raise Conflict(
            f"No way was found that {ship.name} has a chance on.",
            fix=Fix("POST /v1/plans shows the jumps.", "“plan” shows the jumps.", ""),
            code="no_way",
        )
    if plan.is_late and inputs.most_seconds:
        raise Conflict(
            f"No way arrives by {turn.date(turn.now + inputs.most_seconds)}. "
            "Give a later `arrive_by`, or leave it out.",
            code="too_late",
        )
    assert ship.location
    first, risk = (
        plans.price(turn, ship, request, plan.best.legs[0].hop),
        plan.risk_to_accept(plan.best),
    )
    accepted = judge(order, risk, inputs.accepted_risk, _too_risky(plan, risk))
    if unattended:
        judge_leg(turn, ship, first.course, replace(order, if_risky="ask"))
    voyage = Voyage(
        **turn.ownership(ship),
        status="under_way",
        request=request,
        accept_risk=accepted,
        origin=ship.location.key,
        hidden_goal=is_hidden(inputs.galaxy, request.to),
    )
    turn.undo_label = f"{ship.name}'s voyage"
    turn.add(voyage)
    ship = turn.put(replace(ship, standing_order=voyage.address))
    for _, member in members_of(turn, request.convoy):
        turn.put(replace(member, standing_order=voyage.address))
    _fly(turn, _with_plan(_called_at(voyage, ship), plan.best), ship, first, order.rolls)
    return turn.need(Voyage, voyage.address)


def _too_risky(plan: Plan, risk: float) -> str:
    ship, convoy = plan.inputs.ship.name, plan.inputs.request.convoy
    is_safest = "" if plan.best.meets_min_chance else " That is the safest way that was found."
    return f"{losing(ship, bool(convoy), risk)}.{is_safest}"


def stop(turn: Turn, viewer: Viewer, identifier: str) -> Voyage:
    voyage = begin_calling_off(turn, viewer, Voyage, identifier)
    return cancel_pending_leg(turn, _end(turn, voyage, "called_off"))


def call_off(turn: Turn, voyage: Voyage, reason: str | None = None) -> None:
    ship = turn.ship_of(voyage)
    if (
        reason == "moved"
        and ship.is_at(voyage.request.to)
        and voyage.origin != voyage.request.to.key
    ):
        # The GM has skipped the stops. On a round trip, though, the ship may only be back home.
        voyage = replace(voyage, request=replace(voyage.request, via=()))
    if reason in HALTS and is_at_its_end(turn, voyage):
        ended = _end(turn, _called_at(voyage, ship), "completed")
    else:
        ended = _end(turn, voyage, "halted" if reason in HALTS else "called_off", reason)
    if reason == "caught":
        cancel_pending_leg(turn, ended)


def is_at_its_end(turn: Turn, voyage: Voyage) -> bool:
    """Whether its ship is at its destination, with no stop left to make."""
    ship = turn.get(Ship, fold(voyage.ship))
    return bool(ship and ship.is_at(voyage.request.to) and not _called_at(voyage, ship).request.via)


def _end(turn: Turn, voyage: Voyage, status: str, reason: str | None = None) -> Voyage:
    return finish(turn, voyage, status, reason, ahead=(), chance=None)


def on_due(turn: Turn, voyage: Voyage) -> None:
    ship = turn.ship_of(voyage)
    voyage = turn.put(replace(_called_at(voyage, ship), due=None))
    ships = [ship, *(member for _, member in members_of(turn, voyage.request.convoy))]
    if wreck := next((each for each in ships if turn.rules.destroyed(each.vessel)), None):
        _end(turn, because_of(voyage, wreck), "halted", "destroyed")
    elif isinstance(turn.activity_of(ship), Jump):
        # A trip within one system is at its end before it has left.
        return
    elif ship.is_in_port_at(voyage.request.to) and not voyage.request.via:
        _end(turn, voyage, "completed")
    elif any(each.activity for each in ships):
        return
    elif ship.is_at(voyage.request.to) and not voyage.request.via:
        turn.put(replace(voyage, ahead=(), chance=None))
        sublight.fly(turn, [each for each in ships if each.is_with(ship)], IN_PORT)
    elif voyage.held or (clock.is_coming_to_rest(turn) and _is_stopped_for(turn, ships)):
        turn.put(replace(voyage, held=True))
    else:
        try:
            if reason := _next_step(turn, voyage, ship):
                _end(turn, turn.need(Voyage, voyage.address), "halted", reason)
        except TooRisky as leg:
            _end(turn, replace(voyage, risk=leg.risk), "halted", "too_risky")
            turn.happened_to_crew |= risks_a_crew(turn, ship, voyage.request.convoy)


def _is_stopped_for(turn: Turn, ships: list[Ship]) -> bool:
    """Whether the clock stops for their arrival: they carry a crew, or one hides beside a crew."""
    place = ships[0].location
    lurks = place and any(each.hidden for each in ships) and crews_at(turn, place)
    return bool(lurks) or carries_a_crew(turn, ships)


def _called_at(voyage: Voyage, ship: Ship) -> Voyage:
    via = voyage.request.via
    while via and ship.is_at(via[0]):
        via = via[1:]
    return replace(voyage, request=replace(voyage.request, via=via))


def _next_step(turn: Turn, voyage: Voyage, ship: Ship) -> str | None:
    """Repair, survey or fly the next leg, or else say why the voyage cannot go on."""
    if len(voyage.legs) >= limits.LEGS:
        return "max_legs"
    if not voyage.request.by_gm and quota.is_kept_for_gm(turn.head):
        return "kept_for_gm"
    order = Departure.of(voyage.request.fields)
    drive = order.drive
    if not ship.vessel.drive(drive).rating:
        return "no_drive"
    for member, other in members_of(turn, voyage.request.convoy):
        if reason := _make_ready(turn, other, member.drive, ship, order.sure):
            turn.put(because_of(voyage, other))
            return reason
    members = members_of(turn, voyage.request.convoy)
    convoy = tuple(as_member(other, member.drive) for member, other in members)
    voyage = replace(voyage, request=replace(voyage.request, convoy=convoy))
    convoy_ready = not any(other.activity for _, other in members)
    if is_held(turn, ship, convoy):
        return "gravity_well"
    can_jump = turn.rules.can_jump(ship.vessel, drive)
    if can_jump and convoy_ready and (leg := _as_planned(turn, voyage, ship)):
        _fly_on(turn, voyage, ship, leg)
        return None
    voyage = turn.put(replace(voyage, ahead=(), chance=None))
    if ship.vessel.drive(drive).state != "ok" and repairs.begin_unless_hopeless(
        turn, ship, drive, order.sure
    ):
        return None
    if not can_jump:
        return "cannot_repair"
    if not convoy_ready:
        return None
    if turn.rules.must_survey(ship.vessel) and not voyage.surveyed:
        turn.put(replace(voyage, surveyed=True))
        surveys.order_survey(turn, GM, SurveyOrder(ship=ship.name))
        return None
    itinerary = _plan_again(turn, voyage, ship)
    if not itinerary:
        return "no_route"
    leg = plans.price(turn, ship, voyage.request, itinerary.legs[0].hop)
    _fly_on(turn, _with_plan(voyage, itinerary), ship, leg)
    return None


def _make_ready(
    turn: Turn, ship: Ship, drive: DriveName, leader: Ship, sure: bool | None
) -> str | None:
    """Begin the repair that a convoy's member needs, or else say why it cannot go on."""
    if not ship.is_at(leader.location):
        return "moved"
    if not ship.vessel.drive(drive).rating:
        return "no_drive"
    can_jump = has_working_drive(turn, ship, drive)
    if not can_jump and not repairs.begin_unless_hopeless(turn, ship, drive, sure):
        return "cannot_repair"
    return None


def _as_planned(turn: Turn, voyage: Voyage, ship: Ship) -> Leg | None:
    """The next leg, unless the last one failed or this one is no longer what it was."""
    latest = turn.need(Jump, Jump.address_for(voyage.legs[-1]))
    if not voyage.ahead or latest.status != "ended" or not latest.flight.check.success:
        return None
    if any(is_withdrawn(turn, voyage, each.heading) for each in voyage.ahead):
        return None
    planned = voyage.ahead[0]
    with suppress(Refusal):
        leg = plans.price(turn, ship, voyage.request, Hop(planned.heading, planned.fields))
        if _noted(leg) == planned:
            return leg
    return None


def is_withdrawn(turn: Turn, voyage: Voyage, stop: Place) -> bool:
    """Whether a system that the plan chose is no longer on the map that it was chosen from."""
    request = voyage.request
    chosen = stop.kind == "system" and all(stop.key != it.key for it in (*request.via, request.to))
    galaxy = galaxy_for(turn, GM)
    if not chosen or stop.key not in galaxy.hidden:
        return chosen and stop.key not in galaxy.systems
    ship = turn.get(Ship, fold(voyage.ship))
    return not ship or stop.key not in secrets_known(galaxy, ship)


def _plan_again(turn: Turn, voyage: Voyage, ship: Ship) -> Itinerary | None:
    planner, request = planner_for(turn.rules.name), voyage.request
    assert ship.location
    fields = without(request.fields, planner.first_leg)
    if ship.location.key != voyage.origin or request.to.key in ship.remaining_courses:
        fields = planner.fields(fields, first=False, last=True)
    return plans.plan_within_turn(turn, ship, replace(request, fields=fields))


def order_to_resume(turn: Turn, voyage: Voyage) -> Json:
    """The body of an order for what is left of it, from wherever the ship is now."""
    planner, request = planner_for(turn.rules.name), voyage.request
    galaxy = galaxy_for(turn, GM if request.by_gm else PLAYERS)
    to, *via = (as_mapped(galaxy, place).name for place in (request.to, *request.via))
    order = {"ship": voyage.ship, "to": to, "min_chance": request.min_chance}
    if voyage.accept_risk is not None:
        order["accept_risk"] = voyage.accept_risk
    elif voyage.reason == "too_risky":
        # So that going on anyway accepts this leg, and not all that is left.
        order["accept_risk"] = turn.house.confirm_above
    lists = {
        "via": via,
        "avoid": list(request.avoid),
        "with": [each.ship for each in request.convoy],
    }
    fields = planner.fields(request.fields, first=False, last=True)
    if any(each.drive == "backup" for each in request.convoy):
        fields = fields | {"drive": "backup"}
    return order | {name: names for name, names in lists.items() if names} | fields


def _with_plan(voyage: Voyage, itinerary: Itinerary) -> Voyage:
    return replace(voyage, ahead=tuple(map(_noted, itinerary.legs)), chance=itinerary.chance)


def _noted(leg: Leg) -> PlannedLeg:
    course, plot, chance = leg.course, leg.course.plot, leg.odds["success"]
    return PlannedLeg(*leg.hop, course.origin.key, course.to, plot.dc, chance, plot.total_seconds)


def _fly_on(turn: Turn, voyage: Voyage, ship: Ship, leg: Leg) -> None:
    judge_leg(turn, ship, leg.course, Departure(accept_risk=voyage.accept_risk, if_risky="ask"))
    _fly(turn, voyage, ship, leg)


def _fly(turn: Turn, voyage: Voyage, ship: Ship, leg: Leg, rolls: Supplied | None = None) -> None:
    voyage = replace(voyage, ahead=voyage.ahead[1:], surveyed=False)
    order = Departure.of(leg.hop.fields | {"rolls": rolls or {}})
    flights.launch_leg(turn, voyage, ship, leg.course, order)
