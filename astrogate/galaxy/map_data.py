"""What a map is made of, in the form in which it is stored, and the checks of its size."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from msgspec import Struct

from astrogate import limits
from astrogate.common.text import fold
from astrogate.common.types import Value
from astrogate.errors import TooLarge
from astrogate.rules.places import Place, parse_region, plain_name

LEAST_DISCOUNT, USUAL_DISCOUNT, MOST_DISCOUNT = 10, 15, 20
Band = Literal[
    "same_system",
    "adjacent_system",
    "same_sector",
    "across_sector",
    "border_world",
    "adjacent_sector",
]
BANDS: tuple[Band, ...] = get_args(Band)
PLACEHOLDERS = frozenset(
    ("", "[]", "n/a", "#n/a", "na", "nan", "none", "null", "unknown", "tbd", "unspecified")
)


class Lane(Value, frozen=True):
    name: str
    systems: tuple[str, ...]
    """The worlds along it, in order."""
    discount: int | None = None
    """Percent off the travel time, when it is not the rules' usual."""
    private: bool = False

    @property
    def joins_worlds(self) -> bool:
        return len(set(self.systems)) > 1


class Sector(Value, frozen=True):
    name: str
    adjacent: tuple[str, ...] = ()

    @classmethod
    def bordering(cls, name: str, adjacent: Iterable[str]) -> "Sector":
        """A sector with each neighbour once, and without itself among them."""
        others = {sector_key(each): sector_name(each) for each in adjacent}
        others.pop(sector_key(name), None)
        at_most(limits.BORDERS_A_SECTOR, len(others), "borders for one sector")
        return cls(sector_name(name), tuple(others.values()))


class Neighbours(NamedTuple):
    """How far apart the GM says that two systems are. They go by folded name."""

    one: str
    other: str
    band: Band


class MapNote(Value, frozen=True):
    """A note on a world, as a map's file has it. The campaign stores it apart from the map."""

    text: str
    for_players: bool = False
    once: bool = False


class MapData(Struct, frozen=True, omit_defaults=True):
    """A whole map as plain data."""

    systems: tuple[Place, ...] = ()
    lanes: tuple[Lane, ...] = ()
    sectors: tuple[Sector, ...] = ()
    hidden: tuple[str, ...] = ()
    """The names of the systems that players cannot find."""
    neighbours: tuple[Neighbours, ...] = ()


def at_most(most: int, found: int, things: str) -> None:
    if found > most:
        raise TooLarge(
            f"A map may have at most {most:,} {things}. Leave some out.", code="too_large"
        )


def check_lanes(stops: list[int]) -> None:
    at_most(limits.LANES, len(stops), "lanes")
    at_most(limits.LANE_STOPS, max(stops, default=0), "stops on one lane")
    at_most(limits.ALL_LANE_STOPS, sum(stops), "lane stops")


def check_neighbours(pairs: int, most_for_one: int) -> None:
    at_most(limits.NEIGHBOURS, pairs, "pairs of neighbours")
    at_most(limits.NEIGHBOURS_A_SYSTEM, most_for_one, "neighbours for one system")


def parse_band(text: str) -> Band | None:
    return next((band for band in BANDS if plain_name(band) == plain_name(text[:40])), None)


def is_placeholder(text: str) -> bool:
    """Whether it is what people write for a fact that they lack, such as `?` or `n/a`."""
    return text.strip(" ?-–—").lower() in PLACEHOLDERS


def stem(name: str) -> str:
    """A name without its label: `Junction` for `Junction (Vorc)`."""
    return (name.partition(" (")[0] or name) if name.endswith(")") else name


def sector_name(text: str) -> str:
    """The sector in a text: `Mytaranor` in `Kashyyyk Region, Mytaranor sector`."""
    parts = [name for part in text.split(",") if (name := part.strip().rstrip(". "))] or [text]
    name = next((part for part in reversed(parts) if _says_sector(part)), parts[0])
    while _says_sector(name) and not parse_region(name):
        name = name.rsplit(maxsplit=1)[0].rstrip(". ") or name.split()[0]
    return name


def _says_sector(name: str) -> bool:
    return name.lower().endswith(" sector")


@lru_cache(maxsize=4096)
def sector_key(name: str) -> str:
    return fold(sector_name(name))


def region_name(text: str) -> str:
    """The region in a text: `Mid Rim` in `Mid Rim, The Slice`. Any other stays as written."""
    parts = (part.strip().rstrip(". ") for part in text.split(","))
    return next(filter(parse_region, parts), text)
