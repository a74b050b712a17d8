"""From a request to a plan. A search chooses the legs, and real plotting prices them."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from astrogate import limits
from astrogate.campaign.core.changes import Blank
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.jumps import flights, plotting
from astrogate.campaign.order_types import Departure, PlanOrder
from astrogate.campaign.records.cached_jump import CachedJump
from astrogate.campaign.records.head import Campaign, Head
from astrogate.campaign.records.jump import PlottedCourse
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import GM, PLAYERS, Viewer
from astrogate.campaign.records.voyage import PlanRequest
from astrogate.campaign.world.charts import cached_jumps_of, crew_map, known_ways, secrets_known
from astrogate.campaign.world.convoys import at_convoy_pace, escorts, gather
from astrogate.campaign.world.courses import as_mapped
from astrogate.campaign.world.gravity_wells import circumstances_of_leaving, is_in_gravity_well
from astrogate.campaign.world.maps import galaxy_for
from astrogate.campaign.world.places import place_meant
from astrogate.campaign.world.preconditions import (
    check_can_jump,
    check_free,
    check_in_port,
    check_may_order,
    check_no_standing_order,
    is_sure,
)
from astrogate.campaign.world.risk import CANNOT_FAIL, accepted_risk, odds_of, risk_in
from astrogate.campaign.world.visibility import crewed_ship
from astrogate.common.pacing import give_way
from astrogate.common.text import fold
from astrogate.common.types import Json
from astrogate.errors import Fix, Invalid, Refusal, Slip, Unprocessable
from astrogate.galaxy.galaxy import Galaxy
from astrogate.galaxy.planner import planner_for
from astrogate.galaxy.planner.avoiding import check_known, systems_in
from astrogate.galaxy.planner.effort import Effort
from astrogate.galaxy.planner.risk import reaches
from astrogate.galaxy.planner.trip import Found, Hop, Planner, Trip, without
from astrogate.rules.contract import Escort
from astrogate.rules.places import Place

NOT_FOR_THE_LEGS = (
    "ship",
    "from",
    "to",
    "via",
    "avoid",
    "min_chance",
    "arrive_by",
    "rolls",
    "with",
    "accept_risk",
    "if_risky",
)
STEPS_IN_A_TURN = 1_000_000
"""Nothing else happens in this process meanwhile, so it is less than a plan by itself may take."""
STEPS_A_TIMER = 500
SURE_TO_PASS = Departure(rolls={"astrogation": [10**9]})


class PlanInputs(NamedTuple):
    """All that a plan depends on, so that it can be worked out away from the campaign."""

    campaign: Campaign
    galaxy: Galaxy
    ship: Ship
    request: PlanRequest
    most_seconds: int | None = None
    """How long the trip may take, when the safest way that is in time is asked for."""
    escorts: tuple[Escort, ...] = ()
    gravity_well: bool = False
    cached: tuple[CachedJump, ...] = ()
    accepted_risk: float = 1
    leg_by_leg: bool = False
    """The order has an `accept_risk`, which is a limit for each leg and not for the whole way."""


class Leg(NamedTuple):
    hop: Hop
    course: PlottedCourse
    odds: Json


class Itinerary(NamedTuple):
    legs: list[Leg]
    meets_min_chance: bool

    @property
    def chance(self) -> float:
        # Rounded, so that a product which is exactly `min_chance` does not show as just under it.
        return float(f"{prod(leg.odds['success'] for leg in self.legs):.14g}")

    @property
    def seconds(self) -> int:
        return sum(leg.course.plot.total_seconds for leg in self.legs)

    @property
    def risk(self) -> float:
        """The chance of losing a ship. Each leg counts as tried until it passes or is fatal."""
        lost = 0.0
        for leg in self.legs:
            if fatal := risk_in(leg.odds):
                lost += (1 - lost) * fatal / (fatal + leg.odds["success"])
        return lost


class Plan(NamedTuple):
    inputs: PlanInputs
    best: Itinerary
    alternatives: list[Itinerary]
    exhaustive: bool

    def risk_to_accept(self, way: Itinerary) -> float:
        """What is asked about now. Each later leg is judged again when it is rolled."""
        return risk_in(way.legs[0].odds) if self.inputs.leg_by_leg else way.risk

    @property
    def is_worth_flying(self) -> bool:
        """Whether a voyage may fly it.

        The safest way will do for want of a better, but only if it is known to be the safest.
        """
        return bool(self.best.chance) and (self.best.meets_min_chance or self.exhaustive)

    @property
    def is_late(self) -> bool:
        """Whether the best way arrives after the time that was asked for."""
        limit = self.inputs.most_seconds
        return limit is not None and self.best.seconds > limit


def plan_inputs(turn: Turn, viewer: Viewer, order: PlanOrder) -> PlanInputs:
    ship = crewed_ship(turn, viewer, order.ship)
    check_may_order(turn, viewer, order)
    if order.redirect:
        raise Invalid(
            "redirect",
            "A plan starts in real space.",
            Fix(
                "Redirect with POST /v1/jumps.",
                "Use “jump” to redirect.",
                "Order a jump to redirect.",
            ),
        )
    if order.start:
        ship = plotting.as_if_at(turn, viewer, ship, order)
    check_no_standing_order(turn, ship)
    check_free(turn, ship)
    convoy, order = gather(turn, viewer, ship, order)
    check_can_jump(turn, ship, order.drive)
    galaxy = crew_map(turn, viewer)
    to = plotting.destination(turn, viewer, ship, order.to, order)
    via = [_waypoint(turn, viewer, ship, name, f"via/{n}") for n, name in enumerate(order.via)]
    if via and (claims := planner_for(turn.rules.name).whole_way_fields(order.given)):
        raise Invalid(
            claims[0], f"`{claims[0]}` describes one jump all the way. Leave it or `via` out."
        )
    if ship.is_at(to) and not via:
        check_in_port(ship)
    avoid = tuple(order.avoid)
    check_known(galaxy, avoid)
    for place in (*via, to):
        if fold(place.name) in map(fold, avoid):
            raise Invalid("avoid", f"The trip goes to {place.name}, so it cannot avoid it.")
    fields = without(order.given, NOT_FOR_THE_LEGS)
    request = PlanRequest(to, order.min_chance, tuple(via), avoid, fields, viewer.is_gm, convoy)
    inputs = inputs_for(turn, ship, request, order.accept_risk)
    return inputs._replace(most_seconds=_time_allowed(turn, order))


def _time_allowed(turn: Turn, order: PlanOrder) -> int | None:
    if not order.arrive_by:
        return None
    seconds = turn.game_time(order.arrive_by, "arrive_by") - turn.now
    if seconds <= 0:
        raise Invalid("arrive_by", f"It is {turn.date(turn.now)} already. Give a later time.")
    return seconds


def inputs_for(
    turn: Turn, ship: Ship, request: PlanRequest, accept_risk: float | None = None
) -> PlanInputs:
    in_well = is_in_gravity_well(turn, ship, request.convoy)
    if in_well:
        request = replace(request, fields=request.fields | circumstances_of_leaving(turn, ship))
    galaxy, others = galaxy_for(turn, GM), escorts(turn, request.convoy)
    accepted = accepted_risk(turn, ship, request.convoy, accept_risk)
    cached = tuple(cached_jumps_of(turn, ship))
    inputs = PlanInputs(turn.campaign, galaxy, ship, request, None, others, in_well, cached)
    return inputs._replace(accepted_risk=accepted, leg_by_leg=accept_risk is not None)


def plan_within_turn(turn: Turn, ship: Ship, request: PlanRequest) -> Itinerary | None:
    """Plan a trip inside the decision, with limited effort.

    For a standing order that needs a way on, if there is one that is worth flying.
    """
    effort = Effort(STEPS_IN_A_TURN)
    try:
        plan = work_out(inputs_for(turn, ship, request), effort, alternatives=False)
        return plan.best if plan.is_worth_flying else None
    except Refusal:
        return None
    finally:
        turn.work_done += 1 + effort.spent // STEPS_A_TIMER


def navigator(request: PlanRequest) -> Viewer:
    """Whose say the legs are plotted with."""
    return GM if request.by_gm else PLAYERS


def charted_map(inputs: PlanInputs) -> Galaxy:
    """The ship's own map, whoever asks, with any hidden system that the trip names."""
    request = inputs.request
    named = (place.key for place in (inputs.ship.location, *request.via, request.to) if place)
    hidden = inputs.galaxy.hidden.intersection(named)
    return inputs.galaxy.with_charts(secrets_known(inputs.galaxy, inputs.ship) | hidden)


def _waypoint(turn: Turn, viewer: Viewer, ship: Ship, name: str, field: str) -> Place:
    place = place_meant(turn, viewer, name, field, off_map=True, ship=ship)
    if not (place.grid or place.reached or place.key in galaxy_for(turn, GM).systems):
        slip = Slip(name, crew_map(turn, viewer).suggest(name))
        raise Invalid(field, f"{name} is not on the map.", slip=slip, code="not_on_map")
    return place


def work_out(inputs: PlanInputs, effort: Effort, alternatives: bool = True) -> Plan:
    trip, planner = _trip(inputs), planner_for(inputs.campaign.rules)
    found = _search(planner, trip, inputs.ship, effort, alternatives)
    last = len(trip.stages) - 1
    # Where nothing has a chance, the plain jumps show how hopeless it is, or say what is lacking.
    hops = found.best or [
        Hop(to, planner.fields(trip.order, stage == 0, stage == last))
        for stage, (_, to) in enumerate(trip.stages)
    ]
    if len(hops) > limits.LEGS:
        raise Unprocessable(
            f"The best way takes {len(hops)} jumps, and a plan has at most {limits.LEGS}. "
            "Plan a part of the trip.",
            code="too_many_legs",
        )
    others = [_rehearse(inputs, it) for it in found.alternatives if len(it) <= limits.LEGS]
    return Plan(inputs, _rehearse(inputs, hops), others, found.exhaustive)


def _search(planner: Planner, trip: Trip, ship: Ship, effort: Effort, alternatives: bool) -> Found:
    """A ship that needs no dice is routed as one whose bonus cannot fail."""
    if not is_sure(ship, Departure.of(trip.order)):
        return planner.search(trip, effort, alternatives)
    found = planner.search(trip._replace(order=trip.order | {"bonus": CANNOT_FAIL}), effort, False)
    return found._replace(best=[Hop(to, without(fields, ("bonus",))) for to, fields in found.best])


def _trip(inputs: PlanInputs) -> Trip:
    ship, request = inputs.ship, inputs.request
    assert ship.location
    galaxy = charted_map(inputs)
    waypoints = [as_mapped(galaxy, ship.location)]
    for place in (*request.via, request.to):
        if place.key != waypoints[-1].key:
            waypoints.append(as_mapped(galaxy, place))
    ways = known_ways(galaxy, ship, waypoints[0])
    return Trip(
        galaxy,
        tuple(waypoints * 2 if len(waypoints) == 1 else waypoints),
        at_convoy_pace(ship, Departure.of(request.fields).drive, request.convoy).vessel,
        inputs.campaign.house,
        request.fields,
        request.min_chance,
        request.by_gm,
        systems_in(galaxy, request.avoid),
        {key: remaining.onward for key, remaining in ways.items()},
        inputs.most_seconds,
        frozenset(each.way for each in inputs.cached if not each.due),
    )


def price(
    turn: Turn, ship: Ship, request: PlanRequest, hop: Hop, others: Sequence[Escort] | None = None
) -> Leg:
    assert ship.location
    viewer = navigator(request)
    to = as_mapped(galaxy_for(turn, GM), hop.to)
    others = escorts(turn, request.convoy) if others is None else others
    course = plotting.towards(
        turn, viewer, ship, ship.location, to, Departure.of(hop.fields), request.convoy, others
    )
    return Leg(hop, course, odds_of(turn, ship, course, others))


def _rehearse(inputs: PlanInputs, hops: list[Hop]) -> Itinerary:
    """Fly the legs on a copy of the ship, with every check passed and no die thrown."""
    ship = replace(
        inputs.ship, standing_order=None, chased=False, trail=None, carries=(), interdicting=False
    )
    campaign = replace(inputs.campaign, interdicted=())
    turn = Turn(Blank(campaign, Head(), ship, *inputs.cached), 0, inputs.galaxy)
    legs = []
    for hop in hops:
        ship = turn.need(Ship, ship.address)
        legs.append(price(turn, ship, inputs.request, hop, inputs.escorts))
        alone = replace(legs[-1].course, convoy=())
        flights.fly_to_the_end(turn, flights.launch(turn, ship, alone, SURE_TO_PASS))
        give_way()
    chances = (leg.odds["success"] for leg in legs)
    return Itinerary(legs, reaches(chances, inputs.request.min_chance))
