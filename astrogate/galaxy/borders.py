"""The GM's sector borders, and distances across them."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from math import inf

from astrogate.common.pacing import paced
from astrogate.galaxy.map_data import Sector, sector_key, stem

REMEMBERED_ORIGINS = 64


class Borders:
    """Which sectors touch. A border runs both ways, whichever of its two sectors names it."""

    def __init__(self, sectors: Iterable[Sector]) -> None:
        self.names: dict[str, str] = {}
        self.neighbours: dict[str, set[str]] = defaultdict(set)
        for sector in paced(sectors):
            key = sector_key(sector.name)
            self.names[key] = sector.name
            for name in sector.adjacent:
                other = sector_key(name)
                self.names.setdefault(other, name)
                self.neighbours[key].add(other)
                self.neighbours[other].add(key)
        self.neighbours = dict(self.neighbours)
        self.key = lru_cache(maxsize=4096)(self._find_key)
        """The key under which a sector has borders, if it has any."""
        self._distances = lru_cache(maxsize=REMEMBERED_ORIGINS)(self.within)

    def apart(self, one: str | None, other: str | None) -> int | None:
        """The fewest borders between two different sectors, where borders join them."""
        if self.neighbours and (start := self.key(one)) and (end := self.key(other)):
            return self._distances(start).get(end) or None
        return None

    def within(self, start: str, most: float = inf) -> dict[str, int]:
        """The sectors at most that many borders away, with how many."""
        distances, ring, crossed = {start: 0}, {start}, 0
        while ring and (crossed := crossed + 1) <= most:
            ring = {there for here in ring for there in self.neighbours[here]}.difference(distances)
            # Sorted, so that every process breaks a tie between plans alike.
            distances |= dict.fromkeys(sorted(ring), crossed)
        return distances

    def _find_key(self, sector: str | None) -> str | None:
        # Maps write a subsector as `Javin (Anoat)`. It has Javin's borders unless it has its own.
        key = sector_key(sector or "")
        return next((each for each in (key, stem(key)) if each in self.neighbours), None)
