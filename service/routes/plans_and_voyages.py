"""Plans, and the voyages that fly them."""

from typing import cast

from astrogate.campaign.activities import plans, voyages
from astrogate.campaign.activities.plans import Plan, PlanInputs
from astrogate.campaign.agenda.deadlines import Commitments, commitments
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.order_types import PlanOrder
from astrogate.campaign.records.voyage import Voyage
from astrogate.common.types import Json
from astrogate.galaxy.planner.effort import Effort
from astrogate.schemas.plans import plan_form, voyage_form
from astrogate.views.plans import PlanView, plan_view
from astrogate.views.voyages import VoyageView
from service.api.calls import Call
from service.api.listing import act_and_show, activity_routes
from service.api.routing import named_ship, route

EXAMPLE = {"ship": "Falcon", "to": "Tatooine", "min_chance": 0.9}


def _work_out(call: Call, alternatives: bool) -> tuple[Plan, Commitments]:
    def look(turn: Turn) -> tuple[PlanInputs, Commitments]:
        inputs = plans.plan_inputs(turn, call.viewer, PlanOrder.of(call.body))
        return inputs, commitments(turn, call.viewer, inputs.ship, inputs.request.convoy)

    inputs, to_fit = call.read(look)
    return plans.work_out(inputs, Effort(), alternatives), to_fit


@route(
    "POST",
    "/v1/plans",
    "player",
    {200: PlanView},
    body=plan_form,
    prefetch=named_ship,
    example=EXAMPLE,
)
def plan_trip(call: Call) -> PlanView:
    """Find the best way to a place, without ordering it.

    Under Saga that is the fewest jumps that reach `min_chance`, and under D6 the least time. When
    nothing reaches it, the plan is the safest. Post each leg's `order` to /v1/jumps in turn, or
    send the same body to /v1/voyages.
    """
    if first := call.first_reply():
        return cast(PlanView, first)
    plan, to_fit = _work_out(call, alternatives=True)
    shown = plan_view(plan, call.body, to_fit)
    return call.answer(lambda turn: shown) if call.repeatable else shown


@route(
    "POST",
    "/v1/voyages",
    "player",
    {201: VoyageView},
    body=voyage_form,
    prefetch=named_ship,
    example=EXAMPLE,
)
def order_voyage(call: Call) -> Json:
    """Order a ship to fly the best plan, leg after leg.

    The first leg is ordered at once, with any `rolls`, and the workers fly the rest. After a
    failure the crew repairs the drive and plans again.
    """
    if first := call.first_reply():
        return cast(Json, first)
    plan, _ = _work_out(call, alternatives=False)
    call.refresh()
    return act_and_show(call, voyages.start, PlanOrder.of(call.body), plan)


CALLING_OFF = "Call a voyage off. A leg in hyperspace is flown to its end; one not begun is void."
VOYAGES = activity_routes(Voyage, VoyageView, __name__, (voyages.stop, CALLING_OFF))
