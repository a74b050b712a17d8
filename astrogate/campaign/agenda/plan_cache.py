"""The plans of scheduled voyages. A timetable asks for the same one again and again."""

from collections import OrderedDict
from hashlib import blake2b

from msgspec.structs import replace

from astrogate.campaign.activities.plans import Itinerary, Plan, PlanInputs, work_out
from astrogate.campaign.records.record import encode
from astrogate.errors import Refusal
from astrogate.galaxy.planner.effort import Effort

MOST_PLANS = 1000

_plans: OrderedDict[bytes, tuple[Itinerary, bool] | Refusal] = OrderedDict()


def cached_plan(inputs: PlanInputs, effort: Effort) -> Plan:
    """The same plan or refusal as `work_out` gives, without alternatives."""
    # The campaign names its map by id. What is blanked here changes from trip to trip, and no plan
    # depends on it.
    campaign = replace(inputs.campaign, agenda=0, ships=0)
    ship = replace(inputs.ship, arrived_seq=0, supplies=None, due=None)
    question = inputs._asdict() | {"campaign": campaign, "ship": ship, "galaxy": None}
    key = blake2b(encode(question)).digest()
    if not (found := _plans.pop(key, None)):
        try:
            plan = work_out(inputs, effort, alternatives=False)
            found = plan.best, plan.exhaustive
        except Refusal as refusal:
            found = _copy(refusal)
    _plans[key] = found
    if len(_plans) > MOST_PLANS:
        _plans.popitem(last=False)
    if isinstance(found, Refusal):
        raise _copy(found)
    return Plan(inputs, found[0], [], found[1])


def _copy(refusal: Refusal) -> Refusal:
    """One that has been raised would keep its turn in memory, through its traceback."""
    return Refusal(refusal.cause, refusal.errors, refusal.fix, code=refusal.code, slip=refusal.slip)
