"""Plotting a Saga jump: squares, days, the DC and what modifies the check."""

from fractions import Fraction
from math import ceil

from msgspec import convert

from astrogate.common.durations import DAY
from astrogate.common.text import count
from astrogate.common.types import Json, Value
from astrogate.errors import Conflict, Fix, Forbidden, Invalid
from astrogate.rules.contract import (
    FollowedJump,
    HouseRules,
    Modifier,
    OffTheMap,
    Plot,
    PlotInputs,
    Route,
)
from astrogate.rules.following import inherit
from astrogate.rules.places import Square
from astrogate.rules.saga.sheet import itemised, sheet_of
from astrogate.rules.vessel import DriveName

IN_COMBAT = -5
MOVING = -5
RUSHED_A_STEP = -5
SLOWED_A_DAY = +1
UNPOSTED = -10
FOLLOWING_UNPOSTED = -20

STEPS = 3
STEPS_WHEN_FOLLOWING = 2
DIAGONALS = "double"
THE_COURSE = ("squares", "stop_after")


class Order(Value, frozen=True):
    drive: DriveName = "main"
    posted: bool = True
    bonus: int = 0
    squares: int | None = None
    stop_after: int | None = None
    in_combat: bool = False
    moving: bool = False
    rushed: int = 0
    slowed_days: int = 0


def squares_between(start: Square, end: Square, diagonals: str = DIAGONALS) -> int:
    across, down = abs(start.column - end.column), abs(start.row - end.row)
    return max(1, across + down if diagonals == "double" else max(across, down))


def days(squares: int, hyperdrive: Fraction, slowed_days: int = 0) -> Fraction:
    return squares * hyperdrive + slowed_days


def difficulty(travel_days: Fraction) -> int:
    return ceil(travel_days)


def circumstances(order: Order, slowed_days: int) -> tuple[Modifier, ...]:
    return itemised(
        in_combat=IN_COMBAT * order.in_combat,
        moving=MOVING * order.moving,
        rushed=RUSHED_A_STEP * order.rushed,
        slowed=SLOWED_A_DAY * slowed_days,
        unposted=UNPOSTED * (not order.posted),
        bonus=order.bonus,
    )


def inherited(lead: FollowedJump) -> tuple[Modifier, ...]:
    """All that the quarry carried but its own bonus, with its -10 for not posting made -20."""
    handed_down = (each for each in lead.plot.modifiers if each.name != "bonus")
    return inherit(lead, handed_down, FOLLOWING_UNPOSTED)


def plot(inputs: PlotInputs) -> Plot:
    order = convert(inputs.order, Order)
    hyperdrive = inputs.vessel.drive(order.drive).rating
    assert hyperdrive is not None
    if inputs.lead:
        return _follow(inputs, inputs.lead, order, hyperdrive)
    to_go = _squares_to_go(inputs, order)
    squares = order.stop_after or to_go
    if squares > to_go:
        raise Invalid("stop_after", f"The whole way is {count(to_go, 'square')}: stop after fewer.")
    travel_days = days(squares, hyperdrive, order.slowed_days)
    basis = {"pace": str(hyperdrive), "slowed_days": order.slowed_days}
    return Plot(
        dc=difficulty(travel_days),
        travel_seconds=ceil(travel_days * DAY),
        modifiers=circumstances(order, order.slowed_days),
        drive=order.drive,
        distance={"squares": squares},
        figures={"rounds": STEPS - order.rushed},
        basis=basis | {"beyond": to_go - squares} if squares < to_go else basis,
        reach=Fraction(squares, to_go) if squares < to_go else None,
    )


def _squares_to_go(inputs: PlotInputs, order: Order) -> int:
    route = inputs.route
    known = _known_squares(route, inputs.house)
    if order.squares and known and order.squares != known and not inputs.by_gm:
        raise Forbidden(
            f"The way is {count(known, 'square')}, and only the GM may overrule the map. "
            "Leave `squares` out.",
            code="overrules_map",
        )
    if order.squares and route.from_base and route.origin.reached and not inputs.by_gm:
        base, flown = route.origin.reached.base, route.origin.reached.distance
        least = (_known_squares(route.from_base, inputs.house) or 0) - flown
        if order.squares < least:
            raise Forbidden(
                f"The ship has come {count(flown, 'square')} from {base.name}, so the way is at "
                f"least {count(least, 'square')}. Give that many `squares` or more, or ask the GM.",
                code="overrules_map",
            )
    if squares := order.squares or known:
        return squares
    raise OffTheMap(
        "squares",
        "",
        Fix(
            "Give the distance as `squares`.",
            "Add the distance, as in “5 squares”.",
            "Fill in the distance.",
        ),
        code="not_on_map",
    )


def _known_squares(route: Route, house: HouseRules) -> int | None:
    if route.remembered:
        return int(route.remembered["squares"])
    if (start := route.origin.square) and (end := route.destination.square):
        return squares_between(start, end, house.own.get("diagonals", DIAGONALS))
    return None


def _follow(inputs: PlotInputs, lead: FollowedJump, order: Order, hyperdrive: Fraction) -> Plot:
    for field in THE_COURSE:
        if field in inputs.order:
            raise Invalid(field, f"A follower flies the quarry's course: leave `{field}` out.")
    if order.rushed >= STEPS_WHEN_FOLLOWING:
        raise Invalid("rushed", "A follower skips plotting, so it can rush only once.")
    if not lead.posted and not sheet_of(inputs.vessel).trained_pilot:
        raise Conflict(
            "The course was not posted, and an untrained pilot cannot read it.",
            code="untrained_pilot",
        )
    squares = lead.plot.distance["squares"]
    return Plot(
        dc=lead.plot.dc,
        travel_seconds=ceil(days(squares, hyperdrive, order.slowed_days) * DAY),
        modifiers=inherited(lead) + circumstances(order, slowed_days=0),
        drive=order.drive,
        distance={"squares": squares},
        figures={"rounds": STEPS_WHEN_FOLLOWING - order.rushed},
        basis={name: lead.plot.basis[name] for name in ("pace", "slowed_days")},
    )


def describe(plot: Plot, knows_course: bool) -> str:
    rounds = count(plot.figures["rounds"], "round")
    if not knows_course:
        return f"The jump takes {rounds} to set up."
    return f"The jump covers {count(squares_of(plot), 'square')} and takes {rounds} to set up."


def squares_of(plot: Plot) -> int:
    return int(plot.distance["squares"])


def whole_way(plot: Plot) -> Json:
    return {"squares": squares_of(plot) + plot.basis.get("beyond", 0)}


def rest_of(onward: Json, share: Fraction) -> Json:
    return {"squares": ceil(onward["squares"] * share)}
