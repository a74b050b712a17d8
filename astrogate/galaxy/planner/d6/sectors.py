"""The GM's sector borders, walked only as far as a jump can reach."""

from math import inf

from astrogate.galaxy.borders import Borders
from astrogate.galaxy.chart import sector_key, stem


def bordered(borders: Borders, sector: str | None) -> str | None:
    """The key under which a sector has borders, if it has any."""
    key = sector_key(sector or "")
    return next((each for each in (key, stem(key)) if each in borders.neighbours), None)


def within(borders: Borders, start: str, most: float = inf) -> dict[str, int]:
    """The sectors at most that many borders away, with how many."""
    distances, ring, crossed = {start: 0}, {start}, 0
    while ring and (crossed := crossed + 1) <= most:
        ring = {there for here in ring for there in borders.neighbours[here]}.difference(distances)
        # Sorted, so that every process breaks a tie between plans alike.
        distances |= dict.fromkeys(sorted(ring), crossed)
    return distances
