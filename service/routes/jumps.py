"""Jumps, their quotes, and the checks that they wait for."""

from astrogate.campaign.activities import checks
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.jumps import amendments, orders
from astrogate.campaign.order_types import Amendment, CheckAnswer, JumpOrder
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.viewer import GM
from astrogate.campaign.world.maps import galaxy_for
from astrogate.common.types import Json
from astrogate.engine import resolution
from astrogate.engine.resolution import ResolvedJumpView
from astrogate.schemas.jumps import (
    CHECK_FORM,
    amendment_form,
    interruption_form,
    jump_form,
    quote_form,
    resolution_form,
)
from astrogate.views.courses import QuoteView, quote_view
from astrogate.views.jump_filter import known_quote
from astrogate.views.jumps import JumpView
from astrogate.views.repairs import RepairView
from service.api.calls import Call
from service.api.listing import act_and_show, activity_routes
from service.api.routing import named_ship, route, ship_and_destination

EXAMPLE = {"ship": "Falcon", "to": "Corellia"}
PATH = "/v1/jumps/{id}"


@route(
    "POST",
    "/v1/jumps",
    "player",
    {201: JumpView},
    body=jump_form,
    prefetch=ship_and_destination,
    example=EXAMPLE,
)
def order_jump(call: Call) -> Json:
    """Order a jump.

    The dice are thrown now. The GM sees the outcome at once, and players see each roll and what
    comes of it only when it happens.
    """
    return act_and_show(call, orders.order_jump, JumpOrder.of(call.body))


@route(
    "POST",
    "/v1/quotes",
    "player",
    {200: QuoteView},
    body=quote_form,
    prefetch=ship_and_destination,
    example=EXAMPLE,
)
def quote_jump(call: Call) -> QuoteView:
    """A jump's figures and exact odds, without ordering it."""
    viewer, order = call.viewer, JumpOrder.of(call.body)

    def look(turn: Turn) -> QuoteView:
        ship, course = orders.quote(turn, viewer, order)
        return quote_view(known_quote(ship, course, turn, viewer, order.accept_risk), turn)

    return call.answer(look)


@route(
    "POST",
    "/v1/resolutions",
    "player",
    {200: ResolvedJumpView},
    body=resolution_form,
    example={"from": "Coruscant", "to": "Tatooine", "hyperdrive": 2},
)
def resolve_jump(call: Call) -> ResolvedJumpView:
    """Resolve a whole jump in one call, storing nothing.

    It uses the campaign's map and house rules, but not its ships or its dice.
    """

    def look(turn: Turn) -> ResolvedJumpView:
        scratch = resolution.scratch_turn(
            call.rules, turn.house, galaxy_for(turn, GM), now=turn.now
        )
        return resolution.resolve_order(scratch, call.viewer, call.body)

    return call.answer(look)


JUMPS = activity_routes(Jump, JumpView, __name__)


@route("POST", f"{PATH}/interruption", "player", {200: JumpView}, body=interruption_form)
def interrupt_jump(call: Call) -> Json:
    """Pull the ship out of hyperspace, or shut its drive off.

    While the ship is still calculating, this calls the jump off.
    """
    return act_and_show(call, orders.interrupt, call.path["id"], call.body.get("rolls", {}))


@route(
    "PATCH",
    PATH,
    "gm",
    {200: JumpView},
    body=amendment_form,
    keyed=True,
    example={"rolls": {"astrogation": 20}},
)
def amend_jump(call: Call) -> Json:
    """Change a jump in flight.

    Only the GM hears of it, and the DC and the distance stay as plotted. With `correct`, it is
    plotted again and changes for everyone. New `rolls` stand for the astrogation check and for
    rolls that have not yet had their moment.
    """
    return act_and_show(call, amendments.amend, call.path["id"], Amendment.of(call.body))


@route("DELETE", PATH, "gm", {200: JumpView})
def void_jump(call: Call) -> Json:
    """Void a jump that has not ended.

    The ship is back as it was, and the trace is gone.
    """
    return act_and_show(call, orders.void_jump, call.path["id"])


@route(
    "POST",
    "/v1/checks",
    "player",
    {200: (JumpView, RepairView)},
    body=CHECK_FORM,
    prefetch=named_ship,
    example={"ship": "Falcon", "roll": 17},
)
def answer_check(call: Call) -> Json:
    """Answer the roll that a ship is waiting for.

    The reply is the jump or the repair that was waiting.
    """
    return act_and_show(call, checks.answer, CheckAnswer.of(call.body))
