"""The map's sectors and their borders."""

from collections.abc import Mapping

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.world.maps import edit_map, galaxy_for
from astrogate.errors import Unprocessable
from astrogate.galaxy import edits
from astrogate.galaxy.map_data import sector_key
from astrogate.schemas import maps as schemas
from astrogate.views.maps import SectorView, known_sectors, sector_view
from service.api.calls import Call
from service.api.listing import LIST_QUERY, Page
from service.api.map_lookups import key_among, page_by_name, seen_galaxy
from service.api.routing import route

SECTOR = "/v1/sectors/{name}"


@route("GET", "/v1/sectors", "player", {200: Page[SectorView]}, query=LIST_QUERY)
def list_sectors(call: Call) -> Page[SectorView]:
    """List the sectors and their borders, by name.

    Players see those in which they can find a world.
    """
    galaxy = seen_galaxy(call)
    known = known_sectors(galaxy, call.viewer.is_gm)
    return page_by_name(call, list(known), lambda key: sector_view(galaxy, key, known))


@route("GET", SECTOR, "player", {200: SectorView})
def get_sector(call: Call) -> SectorView:
    """One sector's borders."""
    galaxy = seen_galaxy(call)
    known = known_sectors(galaxy, call.viewer.is_gm)
    return sector_view(galaxy, _sector_key(known, call.path["name"]), known)


@route(
    "PUT",
    SECTOR,
    "gm",
    {201: SectorView, 200: SectorView},
    body=schemas.SECTOR_FORM,
    example={"adjacent": ["Savareen", "Gaulus"]},
)
def put_sector(call: Call) -> tuple[SectorView, int]:
    """Say which sectors one borders.

    A border runs both ways, and lasts while either side names it. In D6, where borders join the
    ends of a jump they give its distance, in place of the estimate from the grid.
    """
    if not (name := schemas.SECTOR_NAME.read(call.path["name"])):
        raise Unprocessable("The path must end in the name of a sector.", code="invalid_path")
    key = sector_key(name)

    def decide(turn: Turn) -> tuple[SectorView, int]:
        before = galaxy_for(turn, call.viewer)
        edit = edits.put_sector(before, name, call.body["adjacent"])
        edit_map(turn, edit, f"editing the borders of {name}")
        after = galaxy_for(turn, call.viewer)
        shown = sector_view(after, key, known_sectors(after, to_gm=True))
        return shown, 200 if key in before.sectors else 201

    return call.act(decide)


@route("DELETE", SECTOR, "gm", {204: None})
def delete_sector(call: Call) -> None:
    """Delete all of a sector's borders, whichever side named them. Its systems stay."""

    def decide(turn: Turn) -> None:
        galaxy = galaxy_for(turn, call.viewer)
        known = known_sectors(galaxy, to_gm=True)
        key = _sector_key(known, call.path["name"])
        edit_map(turn, edits.delete_borders(galaxy, key), f"deleting the borders of {known[key]}")

    call.act(decide)


def _sector_key(known: Mapping[str, str], name: str) -> str:
    return key_among(known, sector_key(name), "sector", name)
