"""The map's lanes."""

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.gm.renames import rename_charts
from astrogate.campaign.world.maps import edit_map, galaxy_for
from astrogate.common.text import fold
from astrogate.galaxy import edits
from astrogate.galaxy.files.cells import tidy
from astrogate.galaxy.galaxy import Galaxy
from astrogate.schemas import maps as schemas
from astrogate.views.maps import LaneView, lane_view
from service.api.calls import Call
from service.api.listing import LIST_QUERY, Page
from service.api.map_lookups import key_among, page_by_name, seen_galaxy
from service.api.routing import route

LANE = "/v1/lanes/{name}"


@route("GET", "/v1/lanes", "player", {200: Page[LaneView]}, query=LIST_QUERY)
def list_lanes(call: Call) -> Page[LaneView]:
    """List the lanes, by name."""
    galaxy = seen_galaxy(call)
    return page_by_name(call, list(galaxy.lane_names), lambda key: lane_view(galaxy.lanes[key]))


@route("GET", LANE, "player", {200: LaneView})
def get_lane(call: Call) -> LaneView:
    """One lane."""
    galaxy = seen_galaxy(call)
    return lane_view(galaxy.lanes[_lane_key(galaxy, call.path["name"])])


@route(
    "PUT",
    LANE,
    "gm",
    {201: LaneView, 200: LaneView},
    body=schemas.LANE_FORM,
    example={"systems": ["Nal Hutta", "Rodia", "Tatooine"], "discount": 10},
)
def put_lane(call: Call) -> tuple[LaneView, int]:
    """Add a lane, or change one.

    Fields left out stay as they are. In D6, a jump with both ends on a lane is by trade route.
    """

    def decide(turn: Turn) -> tuple[LaneView, int]:
        galaxy = galaxy_for(turn, call.viewer)
        edit = edits.put_lane(galaxy, tidy(call.path["name"]), call.body)
        [lane] = filter(None, edit.lanes.values())
        if old := galaxy.lanes.get(fold(call.path["name"])):
            rename_charts(turn, old.name, lane.name)
        edit_map(turn, edit, f"editing the lane {lane.name}")
        return lane_view(lane), 200 if old else 201

    return call.act(decide)


@route("DELETE", LANE, "gm", {204: None})
def delete_lane(call: Call) -> None:
    """Delete a lane. Its systems stay."""

    def decide(turn: Turn) -> None:
        galaxy = galaxy_for(turn, call.viewer)
        key = _lane_key(galaxy, call.path["name"])
        edit_map(turn, edits.Edit(lanes={key: None}), f"deleting the lane {galaxy.lanes[key].name}")

    call.act(decide)


def _lane_key(galaxy: Galaxy, name: str) -> str:
    return key_among(galaxy.lane_names, fold(name), "lane", name)
