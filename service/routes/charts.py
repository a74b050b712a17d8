"""What ships know of the ways between systems: their charts, and their cached jumps."""

from astrogate.campaign.activities import cached_jumps, charts
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.order_types import ChartOrder, JumpOrder
from astrogate.campaign.records.cached_jump import CachedJump
from astrogate.common.types import Json
from astrogate.schemas.fields import name
from astrogate.schemas.forms import form
from astrogate.schemas.navigation import CACHE_FORM, CHARTS_FORM
from astrogate.views.charts import CachedJumpView, ChartView, cached_jump_view, chart_view
from astrogate.views.ships import ShipView
from service.api.calls import Call
from service.api.listing import Page, act_and_show, limit_of, list_query, page, serial_after
from service.api.map_lookups import page_by_name
from service.api.routing import named_ship, route

OF_A_SHIP = list_query("OwnShipQuery", ship=name("Only this ship's."))
WHOSE = form("ChartHolderQuery", {"ship": name("The ship that loses it.", required=True)})


@route("GET", "/v1/charts", "player", {200: Page[ChartView]}, query=OF_A_SHIP)
def list_charts(call: Call) -> Page[ChartView]:
    """List the crew's charts by name, or for the GM every crew's.

    A hidden system that a ship has been to, or that is a stop on one of its lanes, is among them.
    """

    def look(turn: Turn) -> Page[ChartView]:
        held = charts.list_charts(turn, call.viewer, call.query.get("ship"))
        return page_by_name(call, list(held), lambda key: chart_view(held[key]))

    return call.read(look)


@route(
    "POST",
    "/v1/charts",
    "player",
    {200: ShipView},
    body=CHARTS_FORM,
    prefetch=named_ship,
    example={"ship": "Falcon", "charts": ["Hoth"]},
)
def give_charts(call: Call) -> Json:
    """Give a ship charts. A crew copies its own to a ship beside it, and the GM grants any."""
    return act_and_show(call, charts.give, ChartOrder.of(call.body))


@route("DELETE", "/v1/charts/{name}", "gm", {200: ShipView}, query=WHOSE, keyed=True)
def take_chart(call: Call) -> Json:
    """Take a chart away. The ship forgets the way there, even if it has been there."""
    return act_and_show(call, charts.take, call.query["ship"], call.path["name"])


@route(
    "POST",
    "/v1/cached-jumps",
    "player",
    {201: CachedJumpView},
    body=CACHE_FORM,
    prefetch=named_ship,
    example={"ship": "Falcon", "to": "Corellia"},
)
def cache_jump(call: Call) -> Json:
    """Work a jump out ahead, under the D6 rules.

    It takes the usual calculation time, beside whatever else the ship does. From then on, that jump
    takes a minute to load.
    """
    return act_and_show(call, cached_jumps.cache_jump, JumpOrder.of(call.body))


@route("GET", "/v1/cached-jumps", "player", {200: Page[CachedJumpView]}, query=OF_A_SHIP)
def list_cached_jumps(call: Call) -> Page[CachedJumpView]:
    """List cached jumps, the oldest first."""

    def look(turn: Turn) -> Page[CachedJumpView]:
        after, size = serial_after(call, turn, CachedJump), limit_of(call) + 1
        return page(
            call,
            cached_jumps.visible(turn, call.viewer, call.query.get("ship"), after, size),
            lambda each: cached_jump_view(each, turn, call.viewer),
            lambda each: turn.public_id(CachedJump, each.serial),
        )

    return call.read(look)


@route("DELETE", "/v1/cached-jumps/{id}", "player", {200: CachedJumpView})
def forget_cached_jump(call: Call) -> Json:
    """Forget a cached jump, to make room for another."""
    return act_and_show(call, cached_jumps.forget, call.path["id"])
