"""Flights at sublight."""

from astrogate.campaign.activities import sublight
from astrogate.campaign.order_types import SublightOrder
from astrogate.campaign.records.activity import Sublight
from astrogate.common.types import Json
from astrogate.schemas.navigation import SUBLIGHT_FORM
from astrogate.views.sublight import SublightView
from service.api.calls import Call
from service.api.listing import act_and_show, activity_routes
from service.api.routing import named_ship, route


@route(
    "POST",
    Sublight.path(),
    "player",
    {201: SublightView},
    body=SUBLIGHT_FORM,
    prefetch=named_ship,
    example={"ship": "Falcon", "hours": 6, "to": "the belt"},
)
def order_sublight(call: Call) -> Json:
    """Fly at sublight: in to port, out from it, or to another ship in the system.

    It takes no check, and no hyperdrive.
    """
    return act_and_show(call, sublight.order_flight, SublightOrder.of(call.body))


activity_routes(
    Sublight,
    SublightView,
    __name__,
    (sublight.stop, "Stop on the way, at the hours that are left."),
)
