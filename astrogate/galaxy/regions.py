"""Refusing a misspelt region, which would be saved with no effect. A GM may still invent one."""

from collections.abc import Iterable

from astrogate.common.matching import alike
from astrogate.common.pacing import paced
from astrogate.common.text import spoken
from astrogate.errors import Invalid, Slip
from astrogate.galaxy.galaxy import Galaxy
from astrogate.rules.places import REGION_NAMES, REGIONS, parse_region, plain_name

PARTS_OF_REGIONS = frozenset(("hutt space", "corporate sector", "tingel arm", "wild space"))
AS_ALIKE_AS_A_SLIP = 0.85


def regions_like(name: str, known: Iterable[str] = REGION_NAMES) -> list[str]:
    return [each.title() for each in alike(plain_name(name), known, 1, AS_ALIKE_AS_A_SLIP)]


def check_region(galaxy: Galaxy, name: str) -> None:
    """Refuse a system's region if it looks like a slip for a known one."""
    if not parse_region(name) and plain_name(name) not in (on_map := _on_map(galaxy)):
        _refuse("region", name, regions_like(name, [*REGION_NAMES, *on_map]))


def check_ruled_region(galaxy: Galaxy, name: str) -> None:
    """Refuse a slip in the house rule `regions`, which takes the rules' names or the map's."""
    on_map = _on_map(galaxy)
    usable = [*map(spoken, REGIONS), *sorted(PARTS_OF_REGIONS), *on_map]
    if name not in usable:
        region = parse_region(name)
        same = [it for it in on_map if parse_region(it) == region and it not in PARTS_OF_REGIONS]
        meant = [it.title() for it in same[:1]] if region else regions_like(name, usable)
        _refuse("house_rules/regions", name.title(), meant)


def _on_map(galaxy: Galaxy) -> list[str]:
    return sorted(set(map(plain_name, paced(galaxy.region_names))))


def _refuse(field: str, name: str, meant: list[str]) -> None:
    if meant:
        raise Invalid(
            field,
            f"No world of the map is in {name}.",
            slip=Slip(name, meant),
            code="no_such_region",
        )
