"""What a trip is told to avoid: systems, or all those of a square, a sector or a region."""

from collections.abc import Sequence
from functools import cache

from astrogate.common.pacing import paced
from astrogate.common.text import fold
from astrogate.errors import Fix, Invalid, Slip
from astrogate.galaxy.galaxy import Galaxy
from astrogate.galaxy.map_data import sector_key, stem
from astrogate.galaxy.regions import PARTS_OF_REGIONS
from astrogate.rules.places import parse_region, parse_square, plain_name


def check_known(galaxy: Galaxy, names: Sequence[str]) -> None:
    """Refuse a name that the map lacks, since it would quietly avoid nothing."""
    for number, name in enumerate(names):
        if not (
            galaxy.find(name)
            or galaxy.namesakes(name)
            or parse_square(name)
            or parse_region(name)
            or sector_key(name) in map(stem, galaxy.sector_names)
            or sector_key(name) in galaxy.sector_names
        ):
            is_lane = fold(name) in galaxy.lanes
            slip = Slip(name, () if is_lane else galaxy.suggest(name))
            raise Invalid(
                f"avoid/{number}",
                f"{name} is no system, square, sector or region of the map.",
                Fix("A lane is no place to stop. Name worlds on it.") if is_lane else None,
                slip=slip,
                code="not_on_map",
            )


def systems_in(galaxy: Galaxy, names: Sequence[str]) -> frozenset[str]:
    """The systems to avoid. `Alderaan` means the system, and `Alderaan sector` the sector."""
    keys = {fold(name) for name in names if galaxy.find(name)}
    areas = [name for name in names if not galaxy.find(name)]
    if not areas:
        return frozenset(keys)
    keys.update(system.key for name in areas for system in galaxy.namesakes(name))
    grids = {str(square) for square in map(parse_square, areas) if square}
    sectors, regions = set(map(sector_key, areas)), set(map(plain_name, areas))
    # `Outer Rim` takes in Hutt Space, which the rules count as part of it, but not the reverse.
    whole_regions = set(filter(None, map(parse_region, regions - PARTS_OF_REGIONS)))

    @cache
    def in_sector(sector: str | None) -> bool:
        return bool(sector and {sector_key(sector), stem(sector_key(sector))} & sectors)

    @cache
    def in_region(name: str | None) -> bool:
        return bool(name and (plain_name(name) in regions or parse_region(name) in whole_regions))

    for key, system in paced(galaxy.systems.items()):
        if system.grid in grids or in_sector(system.sector) or in_region(system.region):
            keys.add(key)
    return frozenset(keys)
