"""How far a jump goes, and how long it spends in hyperspace."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple

from astrogate.common.durations import HOUR, spoken_duration
from astrogate.common.text import count, figure, fold
from astrogate.common.types import Json
from astrogate.errors import Fix, Forbidden, Invalid
from astrogate.rules.contract import OffTheMap, PlotInputs, Route
from astrogate.rules.d6.endpoints import Endpoint, overrule
from astrogate.rules.d6.sheet import Order
from astrogate.rules.places import Development, Square


class Distance(NamedTuple):
    proximity: str
    hours: Fraction | int
    sectors: int = 0


PROXIMITIES = {
    way.proximity: way
    for way in (
        Distance("same_system", hours=1),
        Distance("adjacent_system", hours=2),
        Distance("same_sector", hours=4),
        Distance("across_sector", hours=6),
        Distance("border_world", hours=7, sectors=1),
        Distance("adjacent_sector", hours=10, sectors=1),
    )
}
TWO_SECTORS = 18
THREE_SECTORS = 30
EACH_FURTHER_SECTOR = 16

DEVELOPMENT_PERCENT: dict[Development, int] = {
    "industrial": 100,
    "developing": 150,
    "fringe": 175,
    "charted_only": 200,
    "uncharted": 400,
}
TRADE_ROUTE_DISCOUNT = 15
SHORTEST_CUT_JUMP = HOUR


def across_sectors(sectors: int) -> Distance:
    if sectors < 2:
        return PROXIMITIES["adjacent_sector" if sectors else "same_sector"]
    hours = TWO_SECTORS if sectors == 2 else THREE_SECTORS + EACH_FURTHER_SECTOR * (sectors - 3)
    return Distance("distant_sector", hours, sectors)


def estimated_sectors(start: Square, end: Square) -> int:
    return max(1, abs(start.column - end.column), abs(start.row - end.row))


def is_adjacent(way: Distance) -> bool:
    return not way.sectors and way.hours <= PROXIMITIES["adjacent_system"].hours


def distance_of(inputs: PlotInputs, order: Order) -> tuple[Distance, bool]:
    """The way, and whether it is an estimate."""
    known, estimated = _mapped_distance(inputs.route)
    if order.proximity and order.sectors:
        raise Invalid("sectors", "Give `proximity` or `sectors`, not both.")
    if order.proximity or order.sectors:
        field = "proximity" if order.proximity else "sectors"
        given = (
            across_sectors(order.sectors) if order.sectors else PROXIMITIES[order.proximity or ""]
        )
        if not known and not inputs.by_gm:
            _check_far_enough(inputs.route, given)
        known, estimated = overrule(field, given, known, inputs.by_gm), False
    if not known:
        raise OffTheMap(
            "sectors",
            "",
            Fix(
                "Give the distance as `proximity` or `sectors`, and the `region` of the `origin` "
                "or `destination` that the map lacks.",
                "Add the distance and the region, as in “3 sectors, destination region outer rim”.",
                "Fill in the distance, and the region that the map lacks.",
            ),
            code="not_on_map",
        )
    return known, estimated


def _check_far_enough(route: Route, claimed: Distance) -> None:
    reached = route.origin.reached
    from_base = _mapped_distance(route.from_base)[0] if route.from_base else None
    if reached and from_base and claimed.sectors < (least := from_base.sectors - reached.distance):
        raise Forbidden(
            f"The ship has come {count(reached.distance, 'sector')} from {reached.base.name}, so "
            f"the way is at least {count(least, 'sector')}. Give that many `sectors` or more, "
            "or ask the GM.",
            code="overrules_map",
        )


def _mapped_distance(route: Route) -> tuple[Distance | None, bool]:
    origin, destination = route.origin, route.destination
    if left := route.remembered:
        return Distance(left["proximity"], Fraction(left["hours"]), left["sectors"]), False
    if origin.key == destination.key:
        return PROXIMITIES["same_system"], False
    if route.band:
        return PROXIMITIES[route.band], False
    if route.sectors_apart is not None:
        return across_sectors(route.sectors_apart), False
    if (sector := fold(origin.sector or "")) and sector == fold(destination.sector or ""):
        return PROXIMITIES["same_sector"], True
    if (start := origin.square) and (end := destination.square):
        return across_sectors(estimated_sectors(start, end)), True
    return None, False


def trade_route_discount(inputs: PlotInputs, order: Order) -> int:
    """The percentage that a trade route saves, or 0 when the jump takes none."""
    route, given = inputs.route, order.trade_route_discount
    if order.trade_route is False and given:
        raise Invalid("trade_route_discount", "Only a trade route has a discount: leave it out.")
    if order.trade_route is False or not (order.trade_route or route.lane or given):
        return 0
    discount = overrule("trade_route_discount", given, route.lane_discount, inputs.by_gm)
    return discount or TRADE_ROUTE_DISCOUNT


def course_hours(
    way: Distance, origin: Endpoint, destination: Endpoint, discount: int
) -> tuple[Fraction, Json]:
    """The hours on a x1 drive, and the same itemised."""
    worse_region = max(origin.zone.percent_added, destination.zone.percent_added)
    space = 100 - discount if discount else 100 + worse_region
    leaving = DEVELOPMENT_PERCENT[origin.development]
    reaching = DEVELOPMENT_PERCENT[destination.development]
    hours = Fraction(
        way.hours.numerator * space * leaving * reaching, way.hours.denominator * 100**3
    )
    return hours, {
        "base_hours": figure(way.hours),
        "trade_route" if discount else "region": space / 100,
        "origin": leaving / 100,
        "destination": reaching / 100,
    }


def travel_seconds(
    course: Fraction, hyperdrive: Fraction, hours_added: Fraction | int, clamp: bool = False
) -> int:
    """The travel time with the hours added or cut.

    With `clamp`, a cut past the floor stops there, since a refusal would betray the distance.
    """
    usual = Fraction(
        course.numerator * hyperdrive.numerator * HOUR, course.denominator * hyperdrive.denominator
    )
    if not hours_added:
        return ceil(usual)
    seconds = usual + hours_added * HOUR
    if hours_added > 0 or seconds >= SHORTEST_CUT_JUMP:
        return ceil(seconds)
    if clamp:
        return min(ceil(usual), SHORTEST_CUT_JUMP)
    raise Invalid(
        "travel_hours_added",
        f"The jump takes {spoken_duration(ceil(usual))} and cannot be cut below "
        f"{spoken_duration(SHORTEST_CUT_JUMP)}.",
    )
