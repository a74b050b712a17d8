"""All that one page shows of a campaign, and waiting for any of it to change."""

from hashlib import blake2b
from itertools import islice
from typing import Annotated, Any, TypedDict
from weakref import WeakKeyDictionary

from msgspec import json

from astrogate import defaults, limits
from astrogate.campaign.agenda.coming import START, coming
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import Viewer
from astrogate.campaign.world import visibility
from astrogate.campaign.world.beacons import visible_beacons
from astrogate.campaign.world.charts import crew_map
from astrogate.campaign.world.maps import id_of_map
from astrogate.common.text import fold
from astrogate.common.types import doc
from astrogate.galaxy.galaxy import Galaxy
from astrogate.schemas.fields import name, number, text
from astrogate.schemas.forms import form
from astrogate.schemas.rule_fields import rule_fields
from astrogate.views import overview
from astrogate.views.agenda import AgendaItemView, coming_view
from astrogate.views.ambushes import BeaconView, beacon_view
from astrogate.views.campaigns import CampaignView, ClockView, campaign_view, clock_view
from astrogate.views.courses import TraceView
from astrogate.views.overview import JumpUnderWay, LogEntry, ShipDetails
from astrogate.views.pursuits import PursuitView
from astrogate.views.ships import ShipView, read_ahead, ship_view
from service.api.calls import Call
from service.api.listing import Page
from service.api.routing import route
from service.routes import ships

QUERY = form(
    "OverviewQuery",
    {
        "ship": name("The ship to give `details` of. Default: the first that is listed."),
        "q": ships.QUERY.fields["q"],
        "after": ships.QUERY.fields["after"],
        "version": text("That of the overview which the caller has.", "a version", str),
        "wait": number("Seconds to wait for another `version`. Default 0.", 0, limits.WAIT_SECONDS),
    },
)
MOVES_WITH_THE_CLOCK = {
    "now",
    "date",
    "undo_warning",
    "position",
    "supplies_seconds",
    "sublight_hours",
}

_map_digests: WeakKeyDictionary[Galaxy, str] = WeakKeyDictionary()


class Overview(TypedDict):
    version: Annotated[str, doc("Changes when anything here does, and for no other reason.")]
    map_version: Annotated[str, doc("Changes with the map that this token sees.")]
    campaign: CampaignView
    clock: ClockView
    party: Annotated[list[ShipView], doc("The party's ships, or those that a player crews.")]
    page: Annotated[Page[ShipView], doc("As `GET /v1/ships` gives it for `q` and `after`.")]
    details: Annotated[ShipDetails | None, doc("Null if there is no such ship in sight.")]
    jumps: list[JumpUnderWay]
    pursuits: list[PursuitView]
    traces: list[TraceView]
    interdicted: Annotated[list[str], doc("For the GM: the squares in which a field is up.")]
    beacons: list[BeaconView]
    agenda: Annotated[list[AgendaItemView], doc("The soonest of what is coming.")]
    events: Annotated[list[LogEntry], doc("The latest, in order.")]


@route("GET", "/v1/overview", "player", {200: Overview}, query=QUERY)
def get_overview(call: Call) -> Overview:
    """What a page shows of the campaign, as of one moment.

    Pass the reply's `version` with a `wait` to be answered as soon as anything in it changes,
    edits that make no event included. A change that the token may not see does not end the wait.
    """
    if not (call.query.get("wait") and call.query.get("version")):
        return call.read(lambda turn: _overview(call, turn))
    seen: list[Overview] = []

    def has_changed(turn: Turn) -> bool:
        seen[:] = [_overview(call, turn)]
        return bool(seen[0]["version"] != call.query["version"])

    call.wait(call.query["wait"], has_changed, rest=defaults.OVERVIEW_REST_SECONDS)
    return seen[0]


def _overview(call: Call, turn: Turn) -> Overview:
    # During a wait the token may come to crew a new ship.
    viewer = turn.get(Viewer, call.viewer.id) or call.viewer
    size = defaults.OVERVIEW_PAGE
    party = list(islice(visibility.own_ships(turn, viewer, page=size), size))
    read_ahead(turn, party)
    page = ships.page_of_ships(call, turn, viewer)
    first = party[0].name if party else page["items"][0]["name"] if page["items"] else ""
    selected = turn.get(Ship, fold(call.query.get("ship", first)))
    if selected and not visibility.in_sight(turn, viewer, selected):
        selected = None
    jumps = overview.jumps_under_way(turn, viewer, [*party, selected] if selected else party)
    redirects = "redirect" in rule_fields(call.rules).jump
    shown: Overview = {
        "version": "",
        "map_version": _map_version(turn, viewer),
        "campaign": campaign_view(call.campaign_id, turn, viewer, call.quota_bytes),
        "clock": clock_view(turn, viewer),
        "party": [ship_view(ship, turn, viewer) for ship in party],
        "page": page,
        "details": overview.ship_details(selected, turn, viewer, redirects) if selected else None,
        "jumps": jumps,
        "pursuits": overview.pursuits_under_way(turn, viewer),
        "interdicted": list(turn.campaign.interdicted) if viewer.is_gm else [],
        "beacons": [beacon_view(each, turn, viewer) for each in visible_beacons(turn, viewer)],
        "traces": overview.latest_traces(turn, viewer),
        "agenda": [coming_view(each, turn, viewer) for each in coming(turn, viewer, START, size)],
        "events": overview.log(turn, viewer),
    }
    shown["version"] = _digest(_steady(shown) if turn.head.clock.rate else shown)
    return shown


def _steady(shown: Any) -> Any:
    """A reply without what a running clock changes, or any secret commit would seem news."""
    if isinstance(shown, dict):
        return [_steady(value) for key, value in shown.items() if key not in MOVES_WITH_THE_CLOCK]
    return [_steady(value) for value in shown] if isinstance(shown, list) else shown


def _map_version(turn: Turn, viewer: Viewer) -> str:
    """A player's comes from what their own map holds, since the map's id tells of secret edits."""
    if viewer.is_gm:
        return _digest(id_of_map(turn))
    galaxy = crew_map(turn, viewer)
    if galaxy not in _map_digests:
        parts = (galaxy.systems, galaxy.lanes, galaxy.sectors)
        _map_digests[galaxy] = _digest(
            [sorted(part.items()) for part in parts] + [galaxy.pairs, sorted(galaxy.hidden)]
        )
    return _map_digests[galaxy]


def _digest(value: Any) -> str:
    return blake2b(json.encode(value), digest_size=12).hexdigest()
