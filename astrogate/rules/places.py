"""Places, and the facts about them that the rules ask for."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from msgspec.structs import replace

from astrogate.common.references import PlaceKey
from astrogate.common.text import fold, key_of, spoken
from astrogate.common.types import Value

Region = Literal[
    "inner_core",
    "core",
    "colonies",
    "inner_rim",
    "expansion_region",
    "mid_rim",
    "outer_rim",
    "unknown_space",
]
Development = Literal["industrial", "developing", "fringe", "charted_only", "uncharted"]
REGIONS: tuple[Region, ...] = get_args(Region)
DEVELOPMENTS: tuple[Development, ...] = get_args(Development)

REGION_NAMES: dict[str, Region] = {
    **{spoken(region): region for region in REGIONS},
    "deep core": "inner_core",
    "core worlds": "core",
    "expansion": "expansion_region",
    "hutt space": "outer_rim",
    "corporate sector": "outer_rim",
    "tingel arm": "outer_rim",
    "wild space": "unknown_space",
    "unknown region": "unknown_space",
    "unknown regions": "unknown_space",
}
_DEVELOPMENT_NAMES = {spoken(development): development for development in DEVELOPMENTS}
_SQUARE = re.compile(r"([a-z]) ?-? ?([1-9][0-9]?|0[1-9])")


class Square(NamedTuple):
    column: int
    row: int

    def __str__(self) -> str:
        return f"{chr(ord('A') + self.column)}-{self.row}"


class Reached(Value, frozen=True):
    """How a ship came to a place that has no square."""

    base: "Place"
    """The last place on its way that was not reached like this."""
    distance: int
    """Flown since then, in squares or whatever the rule set counts."""
    origin: PlaceKey | None = None
    """The key of the place that the jump left from, where `way` is known."""
    way: tuple[tuple[str, str | int], ...] = ()
    """The rule set's `whole_way` between the two."""


class Place(Value, frozen=True):
    """Somewhere a ship can be. Two places are the same when their names fold alike."""

    name: str
    grid: str | None = None
    kind: Literal["system", "deep_space"] = "system"
    sector: str | None = None
    region: str | None = None
    """As the map wrote it, so that a house rule can count Hutt Space its own way."""
    development: Development | None = None
    charted: bool | None = None
    surroundings: str | None = None
    """What is outside, for a place where a mishap left a ship."""
    reached: Reached | None = None
    apart: bool = False
    """A crew made the name up, and it is not the hidden system that has it too."""
    renamed: str | None = None
    """The secret name of a hidden system that players knew as `name`. Only `key` may use it."""
    bounty: int | None = None
    """The credits that are paid for a scan of the hazard that is there."""

    @property
    def key(self) -> str:
        # No name holds a control character.
        return f"{key_of(self.name)}\x1d" if self.apart else key_of(self.renamed or self.name)

    @property
    def on_arrival(self) -> "Place":
        """As a ship that is there knows it."""
        return replace(self, name=self.renamed, renamed=None) if self.renamed else self

    @property
    def square(self) -> Square | None:
        return parse_square(self.grid) if self.grid else None


@lru_cache(maxsize=4096)
def parse_square(text: str) -> Square | None:
    """Read `L-9`, `l9` or `L 09`."""
    found = _SQUARE.fullmatch(fold(text))
    return Square(ord(found[1]) - ord("a"), int(found[2])) if found else None


@lru_cache(maxsize=1024)
def plain_name(text: str) -> str:
    """`The Mid-Rim Territories` and `mid_rim` are both `mid rim`."""
    words = " ".join(re.split(r"[\s_-]+", fold(text)))
    return words.removeprefix("the ").removesuffix(" territories")


def _letters(text: str) -> str:
    """`Expansion Regions` is the Expansion Region, and `MidRim` the Mid Rim."""
    words = plain_name(text).removesuffix(" territory").replace(" ", "")
    # `Unknown` alone is a blank, not the Unknown Regions.
    return re.sub("(?<!unknown)region$", "", words.removesuffix("s")).removesuffix("s")


_REGIONS_BY_LETTERS = {_letters(name): region for name, region in REGION_NAMES.items()}


@lru_cache(maxsize=1024)
def parse_region(text: str) -> Region | None:
    return _REGIONS_BY_LETTERS.get(_letters(text))


def parse_development(text: str) -> Development | None:
    return _DEVELOPMENT_NAMES.get(plain_name(text))
