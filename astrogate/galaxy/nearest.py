"""The systems that are nearest to a square."""

from collections.abc import Iterator
from functools import partial
from heapq import merge
from itertools import groupby
from weakref import WeakKeyDictionary

from astrogate.common.pacing import paced
from astrogate.galaxy.galaxy import Galaxy
from astrogate.rules.places import Place, Square

_LANDMARKS: WeakKeyDictionary[Galaxy, dict[Square, tuple[Place, int]]] = WeakKeyDictionary()


def nearest_system(galaxy: Galaxy, square: Square) -> tuple[Place, int] | None:
    """The nearest system, and how many squares away it is when a diagonal counts as one."""
    known = _LANDMARKS.setdefault(galaxy, {})
    if square not in known and (keys := galaxy.keys_by_square):
        found = min(keys, key=lambda at: (_apart(square, at), at))
        # That with the most lanes, as the table is likeliest to know it.
        lanes = galaxy.lanes_through
        landmark = max(paced(keys[found]), key=lambda key: (len(lanes.get(key, ())), key))
        squares = max(abs(found.column - square.column), abs(found.row - square.row))
        known[square] = galaxy.systems[landmark], squares
    return known.get(square)


def systems_around(galaxy: Galaxy, square: Square) -> Iterator[Place]:
    """Every system by its distance from a square, and then by name."""
    keys, apart = galaxy.keys_by_square, partial(_apart, square)
    for _, ring in groupby(sorted(keys, key=apart), apart):
        yield from (galaxy.systems[key] for key in merge(*(keys[at] for at in ring)))


def _apart(one: Square, other: Square) -> int:
    """The square of the straight distance, which is enough to sort by."""
    return (one.column - other.column) ** 2 + (one.row - other.row) ** 2
