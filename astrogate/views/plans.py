"""A plan: its legs, each with the order that flies it, and what it all comes to."""

from math import ceil
from typing import Annotated, TypedDict, cast

from astrogate.campaign.activities.plans import Itinerary, Leg, Plan
from astrogate.campaign.agenda.deadlines import Commitments
from astrogate.campaign.world.courses import unmarked
from astrogate.campaign.world.risk import LOSS
from astrogate.common.text import count, percent, series
from astrogate.common.types import Json, doc
from astrogate.galaxy.planner.trip import without
from astrogate.views.common import (
    FromPlace,
    PlaceView,
    Summary,
    WithShips,
    place_view,
)
from astrogate.views.courses import NeedsConfirmation, OddsView
from astrogate.views.narrator import GRAVITY_WELL
from astrogate.views.timing import TimingView, time_limit_sentence, timing_view
from astrogate.views.words import (
    place_on,
    risk_sentences,
    rough_duration,
    sentences,
    some_of,
)

STOPS_READ_OUT = 12
TIME_ADDED = {
    "calculation_minutes_added": (60, "{} {} to calculate"),
    "travel_hours_added": (3600, "{} {} in hyperspace"),
}


class LegAheadView(TypedDict):
    to: PlaceView
    dc: int
    chance: Annotated[float, doc("Of this leg's check, from 0 to 1.")]


class LegView(FromPlace, LegAheadView):
    calculation_seconds: int
    travel_seconds: int
    order: Annotated[Json, doc("The body for POST /v1/jumps, once the leg before has arrived.")]
    summary: Summary


class AlternativeView(TimingView):
    legs: list[LegView]
    chance: Annotated[float, doc("That every leg's check succeeds.")]
    meets_min_chance: bool
    odds: Annotated[
        OddsView,
        doc("Up to the first leg that fails, but `destroyed` is an estimate for the whole voyage."),
    ]
    needs_confirmation: NeedsConfirmation
    total_seconds: Annotated[int, doc("Calculation and travel.")]
    voyage: Annotated[Json, doc("The body for POST /v1/voyages that flies this plan.")]
    summary: Summary


class PlanView(FromPlace, WithShips, AlternativeView):
    ship: str
    to: PlaceView
    min_chance: float
    caveat: Annotated[str, doc("In what it falls short of what was asked, if it does.")]
    exhaustive: Annotated[bool, doc("False if the search was cut short, and may have missed one.")]
    alternatives: Annotated[list[AlternativeView], doc("Bolder and safer plans, boldest first.")]


def plan_view(plan: Plan, order: Json, commitments: Commitments) -> PlanView:
    ship, request = plan.inputs.ship, plan.inputs.request
    order = without(order, ("from", "arrive_by"))
    if plan.inputs.most_seconds and not plan.is_late:
        order["arrive_by"] = commitments.now + plan.inputs.most_seconds
    best = _itinerary_view(plan, plan.best, order, commitments)
    origin, galaxy = plan.best.legs[0].course.origin, plan.inputs.galaxy.public
    wanted = percent(request.min_chance)
    shortfall = f"Nothing found reaches {wanted}, and this is the safest way."
    if not plan.best.chance:
        shortfall = "No way was found that has any chance."
    others = [each.ship for each in request.convoy]
    ships = f"{ship.name} with {some_of(others)}" if others else ship.name
    trip = f"{ships}, from {place_on(galaxy, origin)} to {place_on(galaxy, request.to)}:"
    caveat = sentences(
        time_limit_sentence(plan, commitments),
        GRAVITY_WELL if plan.inputs.gravity_well else "",
        "" if plan.best.meets_min_chance or "arrive_by" in order else shortfall,
        "" if plan.exhaustive else "The search was cut short, so there may be a better plan.",
    )
    return {
        "ship": ship.name,
        "with": others,
        "from": place_view(origin),
        "to": place_view(request.to),
        "min_chance": request.min_chance,
        **best,
        "exhaustive": plan.exhaustive,
        "alternatives": [
            _itinerary_view(plan, each, order, commitments) for each in plan.alternatives
        ],
        "caveat": caveat,
        "summary": sentences(trip, best["summary"], caveat),
    }


def time_added(order: Json) -> str:
    """The care that a leg's DC depends on, as in ` with 2 hours more in hyperspace`."""
    added = [
        text.format(rough_duration(ceil(abs(amount) * unit)), "more" if amount > 0 else "less")
        for field, (unit, text) in TIME_ADDED.items()
        if (amount := order.get(field))
    ]
    return f" with {series(added)}" if added else ""


def _itinerary_view(
    plan: Plan, itinerary: Itinerary, order: Json, commitments: Commitments
) -> AlternativeView:
    legs = [_leg_view(plan, leg) for leg in itinerary.legs]
    if "rolls" in order:
        legs[0]["order"]["rolls"] = order["rolls"]
    odds = _odds([leg.odds for leg in itinerary.legs], [leg["chance"] for leg in legs])
    if LOSS in odds:
        odds[LOSS] = itinerary.risk
    seconds, courses = itinerary.seconds, [leg.course for leg in itinerary.legs]
    timing = timing_view(commitments, courses)
    summary = (
        f"{count(len(legs), 'jump')}{_stops(itinerary)}, in {rough_duration(seconds)}. "
        f"The chance that all goes well is {percent(itinerary.chance)}."
    )
    return {
        "legs": legs,
        "chance": itinerary.chance,
        "meets_min_chance": itinerary.meets_min_chance,
        "odds": cast(OddsView, odds | {"success": itinerary.chance}),
        "needs_confirmation": plan.risk_to_accept(itinerary) > plan.inputs.accepted_risk,
        "total_seconds": seconds,
        "voyage": order if itinerary is plan.best else order | {"min_chance": itinerary.chance},
        **timing,
        "summary": sentences(
            summary, risk_sentences(odds, bool(plan.inputs.escorts)), timing["timing"]
        ),
    }


def _odds(of_legs: list[Json], chances: list[float]) -> Json:
    """Of the first leg to fail: what comes after that is another plan."""
    total: Json = {}
    for name, first in of_legs[0].items():
        values = [odds[name] for odds in of_legs]
        if isinstance(first, dict):
            total[name] = _odds(values, chances)
            continue
        so_far = 0.0
        for value, chance in reversed(list(zip(values, chances, strict=True))):
            so_far = value + chance * so_far
        total[name] = min(1.0, so_far)
    return total


def _stops(itinerary: Itinerary) -> str:
    places = [leg.course.to for leg in itinerary.legs[:-1]]
    systems = [place.name for place in places if place.kind == "system"]
    named = systems[:STOPS_READ_OUT]
    if more := len(systems) - len(named):
        named.append(count(more, "more system"))
    if in_space := len(places) - len(systems):
        named.append(f"{count(in_space, 'stop')} in deep space")
    return f", by way of {series(named)}" if named else ""


def _leg_view(plan: Plan, leg: Leg) -> LegView:
    course, fields, chance = leg.course, leg.hop.fields, leg.odds["success"]
    plot, galaxy = course.plot, plan.inputs.galaxy.public
    origin, to, where = course.origin, course.to, place_on(galaxy, course.to)
    if plot.reach:
        where += f", on the way to {place_on(galaxy, leg.hop.to)}"
    # Planning hops until a mark matched would give away where an unposted course was bound. The
    # GM's plan has none either, so that it can be shown to the table.
    origin = origin if plan.inputs.ship.is_at(origin) else unmarked(origin)
    to = unmarked(to) if plot.reach else to
    time = rough_duration(plot.total_seconds)
    convoy: Json = {"with": [each.ship for each in course.convoy]} if course.convoy else {}
    if any(each.drive == "backup" for each in course.convoy):
        convoy["drive"] = "backup"
    return {
        "from": place_view(origin),
        "to": place_view(to),
        "dc": plot.dc,
        "chance": chance,
        "calculation_seconds": plot.calculation_seconds,
        "travel_seconds": plot.travel_seconds,
        "order": {"ship": plan.inputs.ship.name, "to": leg.hop.to.name, **fields, **convoy},
        "summary": f"To {where}: {time}. DC {plot.dc}{time_added(fields)}, {percent(chance)}.",
    }
