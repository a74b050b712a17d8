"""The map's systems."""

from astrogate import limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.gm import discoveries
from astrogate.campaign.gm.renames import keep_last_facts
from astrogate.campaign.world.maps import edit_map, galaxy_for
from astrogate.common.text import fold
from astrogate.errors import Invalid, NotFound, Slip
from astrogate.galaxy import edits
from astrogate.galaxy.files.cells import tidy
from astrogate.galaxy.galaxy import Galaxy
from astrogate.rules.places import Place
from astrogate.schemas import maps as schemas
from astrogate.schemas.fields import text
from astrogate.views.maps import SystemView, system_view
from service.api.calls import Call
from service.api.listing import BAD_CURSOR, Page, limit_of, list_query, page
from service.api.map_lookups import cursor_of, key_after, page_by_name, seen_galaxy
from service.api.routing import route

SYSTEM = "/v1/systems/{name}"
SEARCH_QUERY = list_query(
    "SystemQuery", q=text("A name, its beginning, or something like either.", "short text", fold)
)


@route("GET", "/v1/systems", "player", {200: Page[SystemView]}, query=SEARCH_QUERY)
def list_systems(call: Call) -> Page[SystemView]:
    """Search the systems, or list them by name.

    With `q` the best match comes first, typos are forgiven, and there are at most 1,000.
    """
    galaxy, after = seen_galaxy(call), key_after(call)

    def show(key: str) -> SystemView:
        return system_view(galaxy, key)

    if not (typed := call.query.get("q")):
        return page_by_name(call, galaxy.keys, show)
    keys = galaxy.names.best_matches(typed, limits.PAGE if after else limit_of(call) + 1)
    if after and after not in keys:
        raise Invalid("after", BAD_CURSOR)
    start = keys.index(after) + 1 if after else 0
    return page(call, iter(keys[start : limits.PAGE]), show, cursor_of)


@route("GET", SYSTEM, "player", {200: SystemView})
def get_system(call: Call) -> SystemView:
    """One system."""
    galaxy = seen_galaxy(call)
    system = _system(galaxy, call.path["name"])
    return system_view(galaxy, system.key)


@route(
    "PUT",
    SYSTEM,
    "gm",
    {201: SystemView, 200: SystemView},
    body=schemas.SYSTEM_FORM,
    example={"grid": "T-14", "sector": "Galov", "region": "Outer Rim", "hidden": True},
)
def put_system(call: Call) -> tuple[SystemView, int]:
    """Add a system, or change one.

    Fields left out stay as they are, and null clears one. A new system without a `region` gets
    that of its sector's other systems, if they agree.
    """

    def decide(turn: Turn) -> tuple[SystemView, int]:
        old = galaxy_for(turn, call.viewer).find(call.path["name"])
        system = discoveries.put_system(turn, tidy(call.path["name"]), call.body)
        shown = system_view(galaxy_for(turn, call.viewer), system.key)
        if not old and system.region and not call.body.keys() & {"region", "at"}:
            shown["region_assumed"] = True
        return shown, 200 if old else 201

    return call.act(decide)


@route("DELETE", SYSTEM, "gm", {204: None})
def delete_system(call: Call) -> None:
    """Take a system off the map and its lanes. Ships there, or on their way, are not disturbed."""

    def decide(turn: Turn) -> None:
        galaxy = galaxy_for(turn, call.viewer)
        system = _system(galaxy, call.path["name"])
        keep_last_facts(turn, system)
        edit_map(turn, edits.delete_system(galaxy, system), f"deleting {system.name} from the map")

    call.act(decide)


def _system(galaxy: Galaxy, name: str) -> Place:
    if system := galaxy.find(name):
        return system
    galaxy.refuse_ambiguous(name)
    raise NotFound(
        f"{name} is not on the map.", slip=Slip(name, galaxy.suggest(name)), code="not_on_map"
    )
