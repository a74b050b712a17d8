"""Interdiction fields and homing beacons."""

from functools import partial

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.gm import beacons, interdictions
from astrogate.campaign.order_types import BeaconOrder, InterdictionOrder
from astrogate.campaign.records.beacon import Beacon
from astrogate.campaign.records.interdiction import Interdiction
from astrogate.campaign.world.beacons import visible_beacons
from astrogate.campaign.world.gravity_wells import all_interdictions
from astrogate.common.types import Json
from astrogate.schemas.ambushes import BEACON_FORM, INTERDICTION_FORM
from astrogate.views.ambushes import (
    BeaconView,
    InterdictionView,
    beacon_view,
    interdiction_view,
    lowered_view,
    removed_view,
)
from service.api.calls import Call
from service.api.listing import LIST_QUERY, Page, act_and_show, page_by_serial
from service.api.routing import named_ship, route


@route(
    "POST",
    "/v1/interdictions",
    "gm",
    {201: InterdictionView},
    body=INTERDICTION_FORM,
    prefetch=named_ship,
    example={"ship": "Grappler", "targets": ["Falcon"]},
)
def raise_field(call: Call) -> Json:
    """Raise an interdiction field, which pulls out the jumps that come into its square.

    The reply says when it will strike the jumps that are under way, and which targets it misses.
    """
    return act_and_show(call, interdictions.raise_interdiction, InterdictionOrder.of(call.body))


@route("GET", "/v1/interdictions", "gm", {200: Page[InterdictionView]}, query=LIST_QUERY)
def list_fields(call: Call) -> Page[InterdictionView]:
    """The fields that are up, the oldest first."""

    def show(interdiction: Interdiction, turn: Turn) -> InterdictionView:
        return interdiction_view(interdictions.forecast(turn, interdiction), turn, call.viewer)

    return page_by_serial(call, Interdiction, all_interdictions, show)


@route("DELETE", "/v1/interdictions/{id}", "gm", {200: InterdictionView})
def lower_field(call: Call) -> InterdictionView:
    """Lower a field."""
    wanted = call.path["id"]
    return call.act(
        lambda turn: lowered_view(interdictions.lower_interdiction(turn, wanted), turn, call.viewer)
    )


@route(
    "POST",
    "/v1/beacons",
    "gm",
    {201: BeaconView},
    body=BEACON_FORM,
    prefetch=named_ship,
    example={"ship": "Slave I", "quarry": "Falcon"},
)
def plant_beacon(call: Call) -> Json:
    """Plant a homing beacon, which tells the tracker each place where the quarry comes out."""
    return act_and_show(call, beacons.plant, BeaconOrder.of(call.body))


@route("GET", "/v1/beacons", "player", {200: Page[BeaconView]}, query=LIST_QUERY)
def list_beacons(call: Call) -> Page[BeaconView]:
    """The beacons that this token's ships are tracking, the oldest first."""
    find = partial(visible_beacons, viewer=call.viewer)
    return page_by_serial(call, Beacon, find, partial(beacon_view, viewer=call.viewer))


@route("DELETE", "/v1/beacons/{id}", "gm", {200: BeaconView})
def remove_beacon(call: Call) -> BeaconView:
    """Remove a beacon."""
    return call.act(
        lambda turn: removed_view(beacons.remove(turn, call.path["id"]), turn, call.viewer)
    )
