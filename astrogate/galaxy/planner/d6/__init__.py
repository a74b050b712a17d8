"""D6 plans: the least time that reaches the chance, over worlds, lanes and time added to legs."""

from contextlib import suppress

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
from astrogate.rules.d6.astrogation import is_lost

TRIES_FOR_AN_ALTERNATIVE = 3
ADDS_TIME = "A plan chooses the time to add to each leg. Leave it out, and set `min_chance`."


def search(trip: Trip, effort: Effort, alternatives: bool) -> Found:
    allowed = risk_allowed(trip.min_chance)
    # Leaving out the legs that no plan worth showing can hold keeps the search small.
    most_risk = allowed + HALVING * alternatives
    tradeoff, exhaustive = None, False
    with suppress(Exhausted):
        tradeoff = Tradeoff(Tariff(PLANNER, trip, most_risk, effort))
        safest = tradeoff.safest()
        if safest and safest.risk <= allowed:
            tradeoff.quickest(allowed)
        else:
            most_risk = safest.risk + HALVING if safest else IMPOSSIBLE - 1
            wider = Tradeoff(Tariff(PLANNER, trip, most_risk, effort))
            safest, tradeoff = wider.safest(), wider
        exhaustive = True
        if alternatives and safest and safest.risk > allowed:
            tradeoff.close_in(safest.risk + A_LITTLE_BOLDER, TRIES_FOR_AN_ALTERNATIVE)
    if not tradeoff or not (best := tradeoff.best_known(allowed)):
        return Found([], [], exhaustive)
    most_risk = min(most_risk, max(best.risk, allowed) + HALVING)
    others = worth_showing(tradeoff.known, best, most_risk) if alternatives else []
    return Found(tradeoff.hops(best), [tradeoff.hops(way) for way in others], exhaustive)


PLANNER = Planner(
    search,
    first_leg=("mass_shadow",),
    from_the_origin=("origin",),
    whole_way=("proximity", "sectors", "trade_route", "trade_route_discount", "cached"),
    last_leg=("destination",),
    chooses={
        "travel_hours_added": ADDS_TIME,
        "calculation_minutes_added": ADDS_TIME,
        "redirect": "A plan starts in real space. Redirect with POST /v1/jumps, or wait.",
    },
    must_survey=is_lost,
)
