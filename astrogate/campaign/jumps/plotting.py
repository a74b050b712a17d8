"""From a request to a plotted jump. Quotes, orders and standing orders all come this way."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from msgspec.structs import replace

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.jumps.traces import quarry_of, trace_to_follow
from astrogate.campaign.order_types import Departure, Destination, JumpOrder, PlaceOrder
from astrogate.campaign.records.jump import Jump, Owner, PlottedCourse
from astrogate.campaign.records.riders import ShipRef
from astrogate.campaign.records.ship import IN_PORT, Course, Ship
from astrogate.campaign.records.viewer import GM, Viewer
from astrogate.campaign.world.charts import cached_jumps_of, charts_of, known_ways
from astrogate.campaign.world.convoys import (
    Convoy,
    as_member,
    at_convoy_pace,
    gather,
    jumping_ships,
    members_of,
)
from astrogate.campaign.world.courses import along, as_announced, as_mapped, point_on
from astrogate.campaign.world.gravity_wells import circumstances_of_leaving, is_in_gravity_well
from astrogate.campaign.world.maps import galaxy_for
from astrogate.campaign.world.off_map import measured_goal, measured_point
from astrogate.campaign.world.places import place_meant
from astrogate.campaign.world.preconditions import (
    check_can_jump,
    check_free,
    check_not_aboard,
    has_working_drive,
    is_sure,
)
from astrogate.errors import Conflict, Fix, Invalid, Slip, Unprocessable
from astrogate.rules.contract import Escort, FollowedJump, JumpingShip, OffTheMap, Plot, PlotInputs
from astrogate.rules.places import Place
from astrogate.rules.vessel import DriveName

EITHER = Fix(
    "Give either `to`, a place, or `follow`, a ship or a trace's id.",
    "Give either “to” and a place, or “after” and a ship.",
    "Choose either a destination or a ship to follow.",
)


def propose(turn: Turn, viewer: Viewer, ship: Ship, order: JumpOrder) -> PlottedCourse:
    if bool(order.to) == bool(order.follow):
        raise Invalid("to", "", EITHER)
    if order.redirect:
        return _redirect(turn, viewer, ship, order)
    check_free(turn, ship)
    convoy, order = gather(turn, viewer, ship, order)
    check_can_jump(turn, ship, order.drive)
    if order.follow:
        trace = trace_to_follow(turn, viewer, ship, order.follow, "follow")
        return follow(
            turn, viewer, ship, trace, order, quarry_of(trace, viewer, order.follow), convoy
        )
    assert ship.location and order.to
    goal = destination(turn, viewer, ship, order.to, order)
    return towards(turn, viewer, ship, ship.location, goal, order, convoy)


def destination(
    turn: Turn, viewer: Viewer, ship: Ship, to: Destination, order: PlaceOrder
) -> Place:
    return place_meant(turn, viewer, to, "to", order.off_map, ship)


def as_if_at(turn: Turn, viewer: Viewer, ship: Ship, order: Departure) -> Ship:
    """The ship at rest at the order's `from`, for a quote or a plan."""
    assert order.start
    place = place_meant(turn, viewer, order.start, "from", order.off_map, ship)
    if not ship.is_at(place):
        ship = replace(
            ship.placed(IN_PORT),
            vessel=ship.vessel.without_notes(),
            remaining_courses={},
            location=place,
        )
    return replace(ship, activity=None, standing_order=None, aboard=None)


def towards(
    turn: Turn,
    viewer: Viewer,
    ship: Ship,
    origin: Place,
    goal: Place,
    order: Departure,
    convoy: Convoy = (),
    others: Sequence[Escort] | None = None,
) -> PlottedCourse:
    """Plot a course to a place.

    `others` are the convoy's other ships, where they are not to be taken as they are now.
    """
    ships = jumping_ships(turn, viewer, ship, order.drive, convoy, others)
    return _as_it_leaves(
        turn,
        viewer,
        ship,
        order,
        convoy,
        lambda ship, order: _towards(turn, viewer, ship, origin, goal, order, ships),
    )


def follow(
    turn: Turn,
    viewer: Viewer,
    ship: Ship,
    trace: Jump,
    order: Departure,
    quarry: ShipRef,
    convoy: Convoy = (),
    others: Sequence[Escort] | None = None,
) -> PlottedCourse:
    """Plot a course along a trace. The quarry is the ship on it that the follower is after."""
    ships = jumping_ships(turn, viewer, ship, order.drive, convoy, others)
    return _as_it_leaves(
        turn,
        viewer,
        ship,
        order,
        convoy,
        lambda ship, order: _follow(turn, viewer, ship, trace, order, quarry, ships),
    )


def _as_it_leaves(
    turn: Turn,
    viewer: Viewer,
    ship: Ship,
    order: Departure,
    convoy: Convoy,
    plot: Callable[[Ship, Departure], PlottedCourse],
) -> PlottedCourse:
    """Plot at the convoy's pace, and under the gravity well if the ship is in one."""
    in_well = is_in_gravity_well(turn, ship, convoy)
    if in_well:
        order = replace(order, given=order.given | circumstances_of_leaving(turn, ship))
    plotted = plot(at_convoy_pace(ship, order.drive, convoy), order)
    if not viewer.is_gm and (claims := turn.rules.claims_in(order.given)):
        plotted = replace(plotted, claims=claims)
    return replace(plotted, convoy=convoy, gravity_well=in_well) if convoy or in_well else plotted


def _towards(
    turn: Turn,
    viewer: Viewer,
    ship: Ship,
    origin: Place,
    goal: Place,
    order: Departure,
    ships: Sequence[JumpingShip],
) -> PlottedCourse:
    galaxy = galaxy_for(turn, GM)
    origin = as_mapped(galaxy, origin)
    route = galaxy.route(origin, goal, charts_of(ship))
    if ship.cached_jumps and ship.location:
        ready = (each.way for each in cached_jumps_of(turn, ship) if not each.due)
        route = route._replace(cached=(origin.key, goal.key) in ready)
    if origin.reached:
        route = route._replace(from_base=galaxy.route(as_mapped(galaxy, origin.reached.base), goal))
    course = None
    if not ship.location:
        route = route._replace(in_hyperspace=True)
    elif remaining := known_ways(galaxy, ship, origin).get(goal.key):
        route, course = route._replace(remembered=remaining.onward), remaining.course
    plot = _plot(
        turn,
        viewer,
        PlotInputs(order.given, ship.vessel, route, turn.house, viewer.is_gm, ships=ships),
    )
    if not goal.grid and goal.key not in galaxy.systems:
        goal = measured_goal(turn, route, plot)
    if not plot.reach:
        return _plotted_course(turn, ship, order, origin, goal, plot, course)
    line = course or Course(origin, goal)
    hop = replace(line, reach=along(line, plot.reach))
    stop = measured_point(turn, point_on(turn, hop, hop.reach), origin, plot, Fraction(1))
    return replace(_plotted_course(turn, ship, order, origin, stop, plot, hop), towards=goal)


def _follow(
    turn: Turn,
    viewer: Viewer,
    ship: Ship,
    trace: Jump,
    order: Departure,
    quarry: ShipRef,
    ships: Sequence[JumpingShip],
) -> PlottedCourse:
    theirs = trace.known_course
    owner = theirs.copied_from or (
        None if theirs.announced else Owner(trace.ship_id, trace.party, True)
    )
    if owner and not theirs.posted:
        owner = replace(owner, posted=False)
    lead = FollowedJump(
        quarry.ship, theirs.plot, theirs.posted, bool(owner and not viewer.crews(owner))
    )
    route = galaxy_for(turn, GM).route(theirs.origin, theirs.to, ())
    plot = turn.rules.plot(
        PlotInputs(order.given, ship.vessel, route, turn.house, viewer.is_gm, lead, ships)
    )
    ours = _plotted_course(turn, ship, order, theirs.origin, theirs.to, plot, theirs.course, owner)
    rider_id = None if quarry.ship_id == trace.ship_id else quarry.ship_id
    return replace(ours, lead=trace.serial, quarry=quarry.ship, quarry_id=rider_id)


def _redirect(turn: Turn, viewer: Viewer, ship: Ship, order: JumpOrder) -> PlottedCourse:
    if not order.to:
        raise Invalid("follow", "A ship cannot pick up a trail in hyperspace. Give `to`.")
    if order.convoy:
        raise Invalid(
            "with", "A new course is for the ships that are on the old one. Leave `with` out."
        )
    flying = jump_to_redirect(turn, viewer, ship, order.drive)
    plotted = flying.plotted_course if viewer.is_gm else flying.known_course
    share = min(Fraction(1), Fraction(turn.now - plotted.departs_at, plotted.plot.travel_seconds))
    point = point_on(turn, plotted.line, along(plotted.line, share))
    point = measured_point(turn, point, plotted.origin, plotted.plot, share)
    members = members_of(turn, flying.plotted_course.convoy)
    convoy = tuple(as_member(other, member.drive) for member, other in members)
    goal = destination(turn, viewer, ship, order.to, order)
    return towards(turn, viewer, ship, point, goal, order, convoy)


def jump_to_redirect(turn: Turn, viewer: Viewer, ship: Ship, drive: DriveName) -> Jump:
    """The jump that the ship is on. It refuses if that cannot be given a new course."""
    check_not_aboard(ship)
    flying = turn.activity_of(ship)
    if not isinstance(flying, Jump) or flying.status != "in_hyperspace":
        check_free(turn, ship)
        raise Conflict(
            f"{ship.name} is not in hyperspace. Leave `redirect` out.", code="not_in_hyperspace"
        )
    if flying.ship_id != ship.ship_id:
        leader = flying.ships_seen_by(viewer)[0]
        whom = leader.ship if leader.ship_id == flying.ship_id else "its leader"
        raise Conflict(
            f"{ship.name} is in a convoy. Give the new course to {whom}.", code="in_convoy"
        )
    if flying.redirected_by:
        raise Conflict(
            f"{ship.name} is already calculating a new course. Call that off first.", code="busy"
        )
    if not flying.plotted_course.known_to(viewer):
        raise Conflict(
            f"{ship.name} does not know its own course, so it cannot plot from it.",
            code="unknown_course",
        )
    check_can_jump(turn, ship, drive)
    for member, other in members_of(turn, flying.plotted_course.convoy):
        if not has_working_drive(turn, other, member.drive):
            raise Conflict(
                "A ship of the convoy can no longer take a new course. Come out first.",
                code="drive_unusable",
            )
    return flying


def _plot(turn: Turn, viewer: Viewer, inputs: PlotInputs) -> Plot:
    try:
        return turn.rules.plot(inputs)
    except OffTheMap as lack:
        route, galaxy = inputs.route, galaxy_for(turn, viewer)
        errors, causes, slip = [*lack.errors], [], Slip()
        for place in (route.origin, route.destination):
            if place.kind == "system" and not place.grid and not galaxy.find(place.name):
                slip = Slip(place.name, galaxy.suggest(place.name))
                causes.append(f"{place.name} is not on the map.")
                if place is route.destination:
                    errors[:0] = Invalid("to", causes[-1], slip=slip).errors
            elif not place.grid:
                causes.insert(0, f"The map has no square for {place.name}.")
        cause = " ".join(causes) or lack.cause
        raise Unprocessable(cause, errors, lack.fix, code=lack.code, slip=slip) from None


def _plotted_course(
    turn: Turn,
    ship: Ship,
    order: Departure,
    origin: Place,
    to: Place,
    plot: Plot,
    course: Course | None,
    copied_from: Owner | None = None,
) -> PlottedCourse:
    rating = ship.vessel.drive(plot.drive).rating
    assert rating
    plotted = PlottedCourse(
        origin=origin,
        to=to,
        plot=plot,
        rating=rating,
        departs_at=turn.now + plot.calculation_seconds,
        course=course,
        posted=order.posted is not False,
        outright=order.posted is True,
        sure=is_sure(ship, order),
        copied_from=copied_from,
    )
    return as_announced(turn, ship, plotted)
