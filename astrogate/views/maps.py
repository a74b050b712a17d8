"""The map as it is shown. A player's `galaxy` has no secrets in it to leave out."""

from collections.abc import Sequence
from typing import Annotated, NotRequired, TypedDict

from astrogate.common.pacing import paced
from astrogate.common.types import doc
from astrogate.galaxy.galaxy import Galaxy
from astrogate.galaxy.map_data import USUAL_DISCOUNT, Band, Lane, sector_key
from astrogate.rules.places import Development

SYSTEMS_LISTED = 100


class SystemView(TypedDict):
    name: str
    grid: str | None
    sector: str | None
    region: Annotated[str | None, doc("As the map wrote it.")]
    development: Development | None
    charted: bool | None
    hidden: bool
    neighbours: Annotated[dict[str, Band], doc("The systems whose distance the GM has stored.")]
    surroundings: NotRequired[Annotated[str, doc("What is there, if it was a discovery.")]]
    region_assumed: NotRequired[Annotated[bool, doc("It has just been given its sector's region.")]]


class LaneView(TypedDict):
    name: str
    systems: Sequence[str]
    discount: int
    private: bool


class SectorView(TypedDict):
    name: str
    adjacent: Annotated[list[str], doc("Every neighbour, whichever side named the border.")]
    named_by: Annotated[list[str], doc("The neighbours whose own `adjacent` names this sector.")]
    systems: Annotated[list[str], doc(f"Its first {SYSTEMS_LISTED} worlds, by name.")]
    system_count: int


ForEachName = Annotated[list[str | None], doc("One for each of `names`.")]


class DrawingView(TypedDict):
    names: Annotated[list[str], doc("Every system, in order of name.")]
    grids: ForEachName
    sectors: ForEachName
    regions: ForEachName
    hidden: Annotated[list[str], doc("The names that players cannot find.")]
    lanes: list[LaneView]


def system_view(galaxy: Galaxy, key: str) -> SystemView:
    system, near = galaxy.systems[key], galaxy.neighbours.get(key, {})
    shown: SystemView = {
        "name": system.name,
        "grid": system.grid,
        "sector": system.sector,
        "region": system.region,
        "development": system.development,
        "charted": system.charted,
        "hidden": key in galaxy.hidden,
        "neighbours": {galaxy.systems[other].name: near[other] for other in sorted(near)},
    }
    return shown | {"surroundings": system.surroundings} if system.surroundings else shown


def lane_view(lane: Lane) -> LaneView:
    return {
        "name": lane.name,
        "systems": lane.systems,
        "discount": lane.discount or USUAL_DISCOUNT,
        "private": lane.private,
    }


def known_sectors(galaxy: Galaxy, to_gm: bool) -> dict[str, str]:
    """Names by key. Players know a sector only by a world of theirs in it."""
    return galaxy.all_sector_names if to_gm else galaxy.sector_names


def sector_view(galaxy: Galaxy, key: str, known: dict[str, str]) -> SectorView:
    neighbours = sorted(galaxy.borders.neighbours.get(key, set()) & known.keys())
    naming = [
        other
        for other in neighbours
        if other in galaxy.sectors and key in map(sector_key, galaxy.sectors[other].adjacent)
    ]
    worlds = galaxy.keys_by_sector.get(key, [])
    return {
        "name": known[key],
        "adjacent": [known[other] for other in neighbours],
        "named_by": [known[other] for other in naming],
        "systems": [galaxy.systems[each].name for each in worlds[:SYSTEMS_LISTED]],
        "system_count": len(worlds),
    }


def drawing_view(galaxy: Galaxy) -> DrawingView:
    systems = [galaxy.systems[key] for key in paced(galaxy.keys)]
    return {
        "names": [each.name for each in paced(systems)],
        "grids": [each.grid for each in paced(systems)],
        "sectors": [each.sector for each in paced(systems)],
        "regions": [each.region for each in paced(systems)],
        "hidden": [galaxy.systems[key].name for key in sorted(galaxy.hidden)],
        "lanes": [lane_view(galaxy.lanes[key]) for key in paced(galaxy.lane_names)],
    }
