"""D6 plans: the least time that reaches the chance, over worlds, lanes and time added to legs."""

from contextlib import suppress

from astrogate.galaxy.planner.d6.fares import TIME_ADDED
from astrogate.galaxy.planner.d6.tariff import Tariff
from astrogate.galaxy.planner.d6.tradeoff import Tradeoff
from astrogate.galaxy.planner.effort import Effort, Exhausted
from astrogate.galaxy.planner.risk import (
    A_LITTLE_BOLDER,
    HALVING,
    IMPOSSIBLE,
    risk_allowed,
    worth_showing,
)
from astrogate.galaxy.planner.trip import Found, Planner, Trip

TRIES_FOR_AN_ALTERNATIVE = 2


def search(trip: Trip, effort: Effort, alternatives: bool) -> Found:
    allowed = risk_allowed(trip.min_chance)
    # Leaving out the legs that no plan worth showing can hold keeps the search small.
    most_risk = allowed + HALVING * alternatives
    tradeoff, exhaustive, others = None, False, []
    with suppress(Exhausted):
        tradeoff = Tradeoff(Tariff(PLANNER, trip, most_risk, effort))
        safest = tradeoff.safest()
        if not safest or safest.risk > allowed:
            most_risk = safest.risk + HALVING if safest else IMPOSSIBLE - 1
            wider = Tradeoff(Tariff(PLANNER, trip, most_risk, effort))
            safest, tradeoff = wider.safest(), wider
        if not safest:
            return Found([], [])
        allowed = max(allowed, safest.risk)
        tradeoff.close_in(allowed)
        found, exhaustive = tradeoff.quickest(allowed), True
        if alternatives:
            tradeoff.close_in(found.risk + A_LITTLE_BOLDER, TRIES_FOR_AN_ALTERNATIVE)
            shown = worth_showing(tradeoff.known, found, min(most_risk, allowed + HALVING))
            # Found again, so that each is the very plan that asking for its chance would give.
            others = [tradeoff.hops(tradeoff.quickest(way.risk)) for way in shown]
    best = tradeoff.best_known(allowed) if tradeoff else None
    return Found(tradeoff.hops(best) if tradeoff and best else [], others, exhaustive)


PLANNER = Planner(
    search,
    first_leg=("mass_shadow",),
    from_the_origin=("origin",),
    whole_way=(
        "proximity",
        "sectors",
        "trade_route",
        "trade_route_discount",
        "cached",
        *TIME_ADDED,
    ),
    last_leg=("destination",),
    chooses=("redirect",),
)
