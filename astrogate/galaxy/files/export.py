"""The map as one CSV file that imports back to the same map."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from io import StringIO

from astrogate.common.pacing import paced
from astrogate.galaxy.files.cells import defused, joined_list
from astrogate.galaxy.galaxy import Galaxy
from astrogate.galaxy.map_data import MapNote

HEADER = (
    *("name", "grid", "sector", "region", "development", "charted", "hidden"),
    *("stops", "discount", "adjacent", "distances", "discovered_surroundings"),
    *("notes", "player_notes"),
)
RELEASED_COLUMNS = 10
"""Every release's export begins with these. Further columns go after them."""
ONCE = "(once) "
Notes = Mapping[str, Sequence[MapNote]]


def is_export(header: Sequence[str]) -> bool:
    return tuple(map(str.strip, header[:RELEASED_COLUMNS])) == HEADER[:RELEASED_COLUMNS]


def export_csv(galaxy: Galaxy, notes: Notes | None = None) -> bytes:
    """A row for each system, then for each lane, then for each sector that has borders."""
    file = StringIO()
    writer = csv.writer(file)
    writer.writerow(HEADER)
    for row in paced(_rows(galaxy, notes or {})):
        writer.writerow([*map(_cell, row), *[""] * (len(HEADER) - len(row))])
    text = file.getvalue()
    # Without the mark, Excel misreads accents.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _rows(galaxy: Galaxy, notes: Notes) -> Iterator[tuple[object, ...]]:
    """The rows. What is public has a blank, since `false` would later undo the hiding of it."""
    for key in galaxy.keys:
        each = galaxy.systems[key]
        grid = each.grid if each.grid or each.sector or each.region else "unknown"
        facts = (grid, each.sector, each.region, each.development, each.charted)
        near = sorted(galaxy.neighbours.get(key, {}).items())
        later = [f"{galaxy.systems[other].name}: {band}" for other, band in near if other > key]
        secret, distances = (
            key in galaxy.hidden or None,
            joined_list(later, " | ") if later else None,
        )
        texts = (_lines(notes.get(key, ()), for_players) for for_players in (False, True))
        yield each.name, *facts, secret, None, None, None, distances, each.surroundings, *texts
    no_facts = (None,) * 5
    for _, lane in sorted(galaxy.lanes.items()):
        stops = joined_list(lane.systems, " > ")
        yield lane.name, *no_facts, lane.private or None, stops, lane.discount, None, None, None
    for _, sector in sorted(galaxy.sectors.items()):
        adjacent = joined_list(sector.adjacent, " | ") or "[]"
        yield sector.name, *no_facts, None, None, None, adjacent, None, None


def _lines(notes: Sequence[MapNote], for_players: bool) -> str:
    return "\n".join(ONCE * it.once + it.text for it in notes if it.for_players == for_players)


def _cell(value: object) -> str:
    if isinstance(value, str):
        return defused(value)
    return "" if value is None else str(value).lower()
