"""Plotting a D6 jump, or following another ship's: the DC and everything that changes it."""

from fractions import Fraction
from math import ceil

from msgspec import convert, to_builtins
from msgspec.structs import replace

from astrogate.common.text import figure
from astrogate.common.types import Json
from astrogate.errors import Conflict, Forbidden, Invalid
from astrogate.rules.contract import FollowedJump, Modifier, Plot, PlotInputs
from astrogate.rules.d6 import travel
from astrogate.rules.d6.calculation import MOST_FOR_TIME_ADDED, Calculation, calculation
from astrogate.rules.d6.codes import DIFFICULT
from astrogate.rules.d6.damage import HEAVILY_DAMAGED_DRIVE
from astrogate.rules.d6.endpoints import Endpoint, endpoints, implied
from astrogate.rules.d6.sheet import D6Sheet, Order, itemised, net, on_the_roll, sheet_of
from astrogate.rules.following import inherit
from astrogate.rules.vessel import Vessel

BASE_DIFFICULTY = DIFFICULT
TRADE_ROUTE = -5
EACH_SECTOR = +5
SAME_SYSTEM = +5
FROM_UNCHARTED = +5
TO_UNCHARTED = +15
MASS_SHADOW = +15
ALREADY_IN_HYPERSPACE = +30
EACH_HOUR_CUT = +2
EACH_HOUR_CUT_ON_A_LANE = +4
HOURS_ADDED_FOR_EACH_POINT = 2
UNPOSTED = +10
FOLLOWING_UNPOSTED = +20

THE_COURSE = (
    "proximity",
    "sectors",
    "origin",
    "destination",
    "trade_route",
    "trade_route_discount",
)


def plot(inputs: PlotInputs) -> Plot:
    order = convert(inputs.order, Order)
    sheet = sheet_of(inputs.vessel)
    if order.waive_range and not inputs.by_gm:
        raise Forbidden(
            "Only the GM may waive the range of the sensors. Leave `waive_range` out.",
            code="gm_only",
        )
    if inputs.lead:
        return _follow(inputs, inputs.lead, order, sheet)
    way, estimated = travel.distance_of(inputs, order)
    origin, destination = endpoints(inputs, order, sheet)
    if not (sheet.long_range_sensors or order.waive_range or travel.is_adjacent(way)):
        _beyond_adjacent_systems(inputs, destination)
    discount = travel.trade_route_discount(inputs, order)
    course, items = travel.course_hours(way, origin, destination, discount)
    work = calculation(inputs, order, sheet.nav_computer, destination.charted)
    added = _hours_added(order)
    modifiers = itemised(
        trade_route=TRADE_ROUTE if discount else 0,
        sectors=EACH_SECTOR * way.sectors,
        same_system=SAME_SYSTEM * (way.proximity == "same_system"),
        from_uncharted=FROM_UNCHARTED * (not origin.charted),
        to_uncharted=TO_UNCHARTED * (not destination.charted),
        travel_time_added=-min(max(0, added) // HOURS_ADDED_FOR_EACH_POINT, MOST_FOR_TIME_ADDED),
        calculation_time_added=work.relief,
    ) + increases(inputs, order, work, time_cut(added, on_a_lane=bool(discount)))
    distance = {
        "proximity": way.proximity,
        "sectors": way.sectors,
        "origin": _facts(origin),
        "destination": _facts(destination),
        "travel_time": items,
        "assumed": [*(["proximity"] * estimated), *origin.assumed, *destination.assumed],
    }
    basis: Json = {"hours": str(way.hours), "course": str(course)}
    remembered = inputs.route.remembered or {}
    if told := remembered.get("destination", {}) | to_builtins(implied(order.destination)):
        basis["destination"] = told
    return _plotted(inputs, order, work, modifiers, course, distance, basis)


def time_cut(hours_added: Fraction | int, on_a_lane: bool) -> int:
    return ceil(max(0, -hours_added) * (EACH_HOUR_CUT_ON_A_LANE if on_a_lane else EACH_HOUR_CUT))


def increases(
    inputs: PlotInputs, order: Order, work: Calculation, cut: int
) -> tuple[Modifier, ...]:
    """What the ship's own plight and haste add, whether it leads or follows."""
    heavily_damaged = inputs.vessel.drive(order.drive).state == "heavy_damage"
    return itemised(
        mass_shadow=MASS_SHADOW * order.mass_shadow,
        already_in_hyperspace=ALREADY_IN_HYPERSPACE * inputs.route.in_hyperspace,
        travel_time_cut=cut,
        calculation_time_cut=work.penalty,
        damaged_drive=HEAVILY_DAMAGED_DRIVE * heavily_damaged,
        unposted=UNPOSTED * (not order.posted),
    )


def is_lost(vessel: Vessel) -> bool:
    """Whether it can reach only an adjacent system until it has surveyed where it is."""
    return bool(vessel.notes.get("lost")) and not sheet_of(vessel).long_range_sensors


def inherited(lead: FollowedJump) -> tuple[Modifier, ...]:
    """All that made the quarry's DC, with its +10 for not posting made +20."""
    handed_down = (each for each in lead.plot.modifiers if each.applies_to == "dc")
    return inherit(lead, handed_down, FOLLOWING_UNPOSTED)


def on_easiest_course(plot: Plot, unposted: bool) -> Plot:
    """A follower's own modifiers, on a trade route that crosses no sector."""
    own = tuple(each for each in plot.modifiers if not each.ship)
    dc = BASE_DIFFICULTY + TRADE_ROUTE + FOLLOWING_UNPOSTED * unposted + net(own, "dc")
    return replace(plot, dc=dc, modifiers=own)


def _follow(inputs: PlotInputs, lead: FollowedJump, order: Order, sheet: D6Sheet) -> Plot:
    for field in THE_COURSE:
        if field in inputs.order:
            raise Invalid(field, f"A follower flies the quarry's course: leave `{field}` out.")
    if order.cached and lead.secret:
        raise Invalid("cached", "Nobody has cached the coordinates of an unknown course.")
    work = calculation(inputs, order, sheet.nav_computer, charted=True)
    modifiers = inherited(lead)
    added = _hours_added(order)
    cut = time_cut(added, on_a_lane="trade_route" in lead.plot.distance["travel_time"])
    if lead.secret and (for_the_lane := cut - time_cut(added, on_a_lane=False)):
        # Among the crew's own modifiers, the higher rate would tell them that it is a trade route.
        modifiers += (Modifier("travel_time_cut", for_the_lane, "dc", lead.ship),)
        cut -= for_the_lane
    modifiers += increases(inputs, order, work, cut)
    course = Fraction(lead.plot.basis["course"])
    return _plotted(inputs, order, work, modifiers, course, lead.plot.distance, lead.plot.basis)


def _plotted(
    inputs: PlotInputs,
    order: Order,
    work: Calculation,
    modifiers: tuple[Modifier, ...],
    course: Fraction,
    distance: Json,
    basis: Json,
) -> Plot:
    hyperdrive = inputs.vessel.drive(order.drive).rating
    assert hyperdrive is not None
    added = _hours_added(order)
    secret = bool(inputs.lead and inputs.lead.secret)
    own_items = {"hyperdrive": figure(hyperdrive), "hours_added": figure(added)}
    return Plot(
        dc=BASE_DIFFICULTY + net(modifiers, "dc"),
        travel_seconds=travel.travel_seconds(course, hyperdrive, added, clamp=secret),
        calculation_seconds=work.seconds,
        modifiers=modifiers + on_the_roll(order.bonus),
        drive=order.drive,
        distance=distance | {"travel_time": distance["travel_time"] | own_items},
        figures={"calculation": work.method},
        basis=basis,
    )


def _beyond_adjacent_systems(inputs: PlotInputs, destination: Endpoint) -> None:
    if is_lost(inputs.vessel):
        raise Conflict(
            "The ship is lost in deep space, and without `long_range_sensors` it can reach only an "
            "adjacent system. Survey where it is first, or have the GM give `waive_range`.",
            code="lost_in_deep_space",
        )
    if not destination.charted:
        raise Conflict(
            "The destination is uncharted for this ship, and its sensors can fix only an adjacent "
            "system. It needs charts or `long_range_sensors`, or the GM's `waive_range`.",
            code="out_of_sensor_range",
        )


def _hours_added(order: Order) -> Fraction | int:
    hours = order.travel_hours_added
    return hours if isinstance(hours, int) else Fraction(str(hours))


def _facts(end: Endpoint) -> Json:
    return {"region": end.zone.region, "development": end.development, "charted": end.charted}
