"""Putting a file's lanes and sector borders on the map. Rows of one name add up."""

from collections import defaultdict, deque
from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from itertools import chain, groupby
from typing import TypeVar

from astrogate import limits
from astrogate.common.pacing import paced
from astrogate.common.text import did_you_mean, fold, series
from astrogate.galaxy.files.cells import quoted
from astrogate.galaxy.files.findings import Findings, LaneRow
from astrogate.galaxy.galaxy import Galaxy
from astrogate.galaxy.map_data import Lane, Sector, at_most, sector_key
from astrogate.rules.places import Place, parse_square

CHOICES_LISTED = 3
FAULTS_LISTED = 10
SLIPS_LOOKED_UP = 100

T = TypeVar("T", bound=Hashable)


class StopFinder:
    """Finds a stop's world: by its name, by that name's letters alone, or by its square."""

    def __init__(self, galaxy: Galaxy) -> None:
        self._galaxy = galaxy
        self._slips = 0

    def world(self, stop: str) -> Place | None:
        if world := self._galaxy.find(stop):
            return world
        return worlds[0] if len(worlds := self._may_be(stop)) == 1 else None

    def is_square(self, stop: str) -> bool:
        return bool(parse_square(stop[:10])) and not self._galaxy.find(stop)

    def fault(self, stop: str) -> str:
        worlds = self._may_be(stop) or self._galaxy.namesakes(stop)
        choices = series([each.name for each in worlds[:CHOICES_LISTED]], "or")
        if self.is_square(stop):
            has = f"{len(worlds):,} worlds. Name one, such as {choices}" if worlds else "no world"
            return f" The square {quoted(stop)} has {has}."
        if choices:
            return f" {quoted(stop)} could be {choices}."
        self._slips += 1
        meant = self._galaxy.likely_meant(stop[:80]) if self._slips <= SLIPS_LOOKED_UP else []
        return f" {quoted(stop)} is not on the map.{did_you_mean(meant)}"

    def _may_be(self, stop: str) -> list[Place]:
        return self._in_square(stop) or self._by_letters.get(_letters(stop), [])

    @cached_property
    def _by_letters(self) -> dict[str, list[Place]]:
        worlds = defaultdict(list)
        for key, world in paced(self._galaxy.systems.items()):
            worlds[_letters(key) or key].append(world)
        return worlds

    def _in_square(self, stop: str) -> list[Place]:
        square = parse_square(stop[:10])
        return self._by_square.get(str(square), []) if square else []

    @cached_property
    def _by_square(self) -> dict[str | None, list[Place]]:
        squares = defaultdict(list)
        for world in paced(self._galaxy.systems.values()):
            squares[world.grid].append(world)
        return squares


def _letters(name: str) -> str:
    """A name without its spaces and punctuation, so that `ord-mantell` is `Ord Mantell`."""
    return "".join(filter(str.isalnum, fold(name)))


def lay_lanes(
    found: Findings, galaxy: Galaxy, old: Mapping[str, Lane], merge: bool
) -> dict[str, Lane]:
    groups: dict[str, list[LaneRow]] = defaultdict(list)
    for row in paced(sorted(found.lanes, key=lambda row: row.position)):
        groups[fold(row.name)].append(row)
    at_most(limits.LANES, len(groups), "lanes")
    at_most(limits.ALL_LANE_STOPS, sum(len(row.stops) for row in found.lanes), "lane stops")
    lanes, finder = {}, StopFinder(galaxy)
    for key, rows in paced(groups.items()):
        stops = _stops(rows, finder, found)
        if not stops:
            continue
        before = old.get(key, Lane(key, ()))
        said = [row.private for row in rows if row.private is not None]
        discount = next((row.discount for row in rows if row.discount), None)
        if merge and _continues(before.systems, stops):
            found.note(rows[0].source, f"These stops were added to the end of {before.name}.")
            stops = joined([before.systems, stops])
        lanes[key] = Lane(
            rows[0].name,
            tuple(stops),
            discount or (before.discount if merge else None),
            any(said) if said else before.private,
        )
    return lanes


def _stops(rows: Sequence[LaneRow], finder: StopFinder, found: Findings) -> list[str]:
    """The stops of one lane's rows, in order. There are none unless they join two worlds."""
    worlds = {stop: finder.world(stop) for row in paced(rows) for stop in row.stops}
    names = {stop: world.name if world else None for stop, world in worlds.items()}
    # Joined first, since two pieces may meet at a world that the map lacks.
    whole = joined([[names[stop] or stop for stop in row.stops] for row in rows])
    stops = joined([list(filter(set(names.values()).__contains__, whole))])
    joins = len(stops) > 1
    for row in paced(rows):
        missing = [stop for stop in row.stops if not names[stop]]
        faults = "".join(map(finder.fault, missing[:FAULTS_LISTED]))
        if not joins:
            found.skip(row.source, f"{row.name} does not join two worlds of the map.{faults}")
        elif faults:
            found.note(row.source, f"{row.name} was kept without some of its stops.{faults}")
    if joins and any(name and finder.is_square(stop) for stop, name in names.items()):
        found.note(rows[0].source, f"{rows[0].name} goes through the one world of each square.")
    return stops if joins else []


def _continues(old: Sequence[str], new: Sequence[str]) -> bool:
    """Whether the new stops meet the old end to end and nowhere else, and so extend them."""
    shared = set(old).intersection(new)
    return len(shared) == 1 and shared <= {old[0], old[-1]} & {new[0], new[-1]}


def joined(pieces: Sequence[Sequence[T]]) -> list[T]:
    """One line from pieces in any order and either way round. Those that share an end meet."""
    pieces = [piece for piece in pieces if piece]
    if len(pieces) > 1 and min(map(len, pieces)) > 1:
        pieces = _end_to_end(pieces)
    return [point for point, _ in groupby(chain.from_iterable(pieces))]


def _end_to_end(pieces: Sequence[Sequence[T]]) -> list[Sequence[T]]:
    unused: dict[tuple[T, ...], None] = {}
    for piece in map(tuple, pieces):
        if piece[::-1] not in unused:
            unused[piece] = None
    meeting: dict[T, deque[tuple[T, ...]]] = defaultdict(deque)
    for piece in unused:
        meeting[piece[0]].append(piece)
        meeting[piece[-1]].append(piece)
    ends = [piece[at] for at in (0, -1) for piece in unused]
    loose_ends = [point for point in ends if len(meeting[point]) == 1]
    in_order: list[Sequence[T]] = []
    for point in (*loose_ends, *ends):
        while meeting[point]:
            if (piece := meeting[point].popleft()) in unused:
                del unused[piece]
                in_order.append(piece if piece[0] == point else piece[::-1])
                point = in_order[-1][-1]
    return in_order


def lay_borders(found: Findings) -> dict[str, Sector]:
    sectors: dict[str, Sector] = {}
    for row in paced(found.sectors):
        key = sector_key(row.name)
        sector = sectors.get(key, Sector(row.name))
        sectors[key] = Sector.bordering(sector.name, [*sector.adjacent, *row.adjacent])
    return sectors
