"""The GM's sector borders, and distances across them."""

from collections import defaultdict, deque
from collections.abc import Iterable
from functools import lru_cache

from astrogate.galaxy.chart import Sector, sector_key, stem

REMEMBERED_ORIGINS = 64


class Borders:
    """A border runs both ways, whichever of its two sectors names it."""

    def __init__(self, sectors: Iterable[Sector]) -> None:
        self.names: dict[str, str] = {}
        self.neighbours: dict[str, set[str]] = defaultdict(set)
        for sector in sectors:
            key = sector_key(sector.name)
            self.names[key] = sector.name
            for name in sector.adjacent:
                other = sector_key(name)
                self.names.setdefault(other, name)
                self.neighbours[key].add(other)
                self.neighbours[other].add(key)
        self.neighbours = dict(self.neighbours)
        self._key = lru_cache(maxsize=4096)(self._find_key)
        self._distances = lru_cache(maxsize=REMEMBERED_ORIGINS)(self._walk)

    def apart(self, one: str | None, other: str | None) -> int | None:
        """The fewest borders between two different sectors, where borders join them."""
        if not (self.neighbours and one and other):
            return None
        return self._distances(self._key(one)).get(self._key(other)) or None

    def _find_key(self, sector: str) -> str:
        # Maps write a subsector as `Javin (Anoat)`. It has Javin's borders unless it has its own.
        key = sector_key(sector)
        return key if key in self.neighbours else stem(key)

    def _walk(self, start: str) -> dict[str, int]:
        distances, frontier = {start: 0}, deque([start])
        while frontier:
            here = frontier.popleft()
            for there in self.neighbours.get(here, ()):
                if there not in distances:
                    distances[there] = distances[here] + 1
                    frontier.append(there)
        return distances
