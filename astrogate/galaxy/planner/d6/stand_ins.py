"""Sectors that a search can leave out.

Where one sector has a world like each of another's (the same square, kind of space, lanes and
borders), any way through the second is matched by one through the first. Most sectors of a large
map lie within a square or two, so most have such a stand-in.
"""

from collections import defaultdict
from collections.abc import Hashable

from astrogate.common.pacing import paced

MOST_COMPARED = 50
Likenesses = dict[str, set[Hashable]]
"""For each sector, all that tells its worlds from one another."""


def stand_ins(needs: Likenesses, offers: Likenesses) -> dict[str, list[str]]:
    """For each sector that must stay, those that it stands in for."""
    kept: dict[str, list[str]] = {}
    having: dict[Hashable, list[str]] = defaultdict(list)
    for sector in paced(sorted(needs, key=lambda each: -len(offers.get(each, ())))):
        worlds = needs[sector]
        candidates = min((having[world] for world in worlds), key=len)[:MOST_COMPARED]
        if larger := next((each for each in candidates if worlds <= offers[each]), None):
            kept[larger].append(sector)
        else:
            kept[sector] = []
            for world in offers.get(sector, ()):
                having[world].append(sector)
    return kept
