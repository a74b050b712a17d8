"""Traces and pursuits."""

from itertools import islice

from msgspec.structs import replace

from astrogate import limits
from astrogate.campaign.activities import pursuits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.gm import ships
from astrogate.campaign.jumps import traces
from astrogate.campaign.order_types import PursuitOrder
from astrogate.campaign.records.activity import Pursuit
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.world.places import place_as_typed
from astrogate.common.types import Json
from astrogate.schemas.fields import name, whole
from astrogate.schemas.jumps import PURSUIT_EDIT_FORM, WITNESSES_FORM, pursuit_form
from astrogate.views.courses import TraceView
from astrogate.views.jump_filter import trace_view
from astrogate.views.pursuits import PursuitView
from service.api.calls import Call
from service.api.listing import (
    Page,
    act_and_show,
    activity_routes,
    limit_of,
    list_query,
    page,
    serial_after,
)
from service.api.routing import named_ship, route

TRACE_QUERY = list_query(
    "TraceQuery",
    **{"from": name("Only those from this place."), "ship": name("Only this ship's.")},
    last=whole("In place of paging: only this many of the latest.", 1, limits.PAGE),
)


@route("GET", "/v1/traces", "player", {200: Page[TraceView]}, query=TRACE_QUERY)
def list_traces(call: Call) -> Page[TraceView]:
    """List departures, the oldest first.

    A player sees posted courses, and those departures that one of its ships saw.
    """
    viewer, query = call.viewer, call.query

    def look(turn: Turn) -> Page[TraceView]:
        origins = []
        if "from" in query:
            # A crew may have seen ships leave a hidden system, or a place that only has its name.
            origin = place_as_typed(turn, viewer, query["from"], "from")
            origins = [origin, replace(origin, apart=not origin.apart)]
        if last := query.get("last"):
            found = traces.visible_traces(turn, viewer, 0, last, origins, query.get("ship"), True)
            latest = [trace_view(jump, turn, viewer) for jump in islice(found, last)]
            return {"items": latest[::-1], "next": None}
        after, size = serial_after(call, turn, Jump), limit_of(call) + 1
        return page(
            call,
            traces.visible_traces(turn, viewer, after, size, origins, query.get("ship")),
            lambda jump: trace_view(jump, turn, viewer),
            lambda jump: turn.public_id(Jump, jump.departed_seq),
        )

    return call.read(look)


@route("GET", "/v1/traces/{id}", "player", {200: TraceView})
def get_trace(call: Call) -> TraceView:
    """One trace."""
    viewer, wanted = call.viewer, call.path["id"]
    return call.read(lambda turn: trace_view(traces.seen_trace(turn, viewer, wanted), turn, viewer))


@route(
    "PATCH",
    "/v1/traces/{id}",
    "gm",
    {200: TraceView},
    body=WITNESSES_FORM,
    example={"witnesses": ["Falcon"]},
)
def name_witnesses(call: Call) -> TraceView:
    """Say which further ships saw a departure."""

    def decide(turn: Turn) -> TraceView:
        trace = traces.name_witnesses(turn, call.viewer, call.path["id"], call.body["witnesses"])
        return trace_view(trace, turn, call.viewer)

    return call.act(decide)


@route(
    "POST",
    "/v1/pursuits",
    "player",
    {201: PursuitView},
    body=pursuit_form,
    prefetch=named_ship,
    example={"ship": "Slave I", "quarry": "Falcon", "posted": False},
)
def order_pursuit(call: Call) -> Json:
    """Order a ship to follow another, leg after leg.

    The first leg is ordered at once, and the workers fly the rest. `posted`, `drive`, `blind`
    and `sure` hold for every leg; the other circumstances and `rolls` are the first leg's.
    """
    return act_and_show(call, pursuits.start, PursuitOrder.of(call.body))


@route(
    "PATCH",
    "/v1/pursuits/{id}",
    "player",
    {200: PursuitView},
    body=PURSUIT_EDIT_FORM,
    keyed=True,
    example={"accept_risk": 0.5},
)
def edit_pursuit(call: Call) -> Json:
    """Change the risk that a pursuit takes, or whether it tails.

    One that waits as `too_risky` looks again at once. With `tail: false`, one that is `tailing`
    catches its quarry, and the GM's call also reveals a hidden pursuer.
    """
    return act_and_show(call, ships.edit_pursuit, call.path["id"], call.body)


CALLING_OFF = "Call a pursuit off. A leg under way is flown to its end."
activity_routes(Pursuit, PursuitView, __name__, (pursuits.stop, CALLING_OFF))
