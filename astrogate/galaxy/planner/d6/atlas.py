"""A map as the D6 rules see it, without the differences that they cannot see.

Worlds with the same square, sector, lanes and kind of space are one *group*. A leg goes from a
*gate* to a gate, and a group has a gate for its square and one for its sector, in open space and
again on each of its lanes. A leg between two gates may overprice a pair of worlds, by taking no
notice of a sector or lane that they share. It never underprices one, and the gates of that sector
or lane give the true price, so the best way through gates is the best way there is.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple
from weakref import WeakKeyDictionary

from astrogate.galaxy.chart import USUAL_DISCOUNT
from astrogate.galaxy.galaxy import Galaxy
from astrogate.galaxy.planner.d6.sectors import bordered, within
from astrogate.galaxy.planner.effort import Effort
from astrogate.rules.contract import HouseRules
from astrogate.rules.d6.ends import USUAL_DEVELOPMENT, is_charted, mapped_development, zone_of
from astrogate.rules.d6.travel import estimated_sectors
from astrogate.rules.places import Development, Place, Square
from astrogate.rules.words import fold

OPEN_SPACE = ""
A_STOP = "\0stop"
REMEMBERED_CELLS = 10_000
ATLASES_A_MAP = 4


class Cell(NamedTuple):
    """Part of a lane or of open space: a sector, or else a square and a set of borders."""

    lane: str
    sector: str = ""
    square: Square | None = None
    borders: str | None = None


class Span(NamedTuple):
    """All that a leg's price depends on, other than where it starts."""

    sectors: int
    discount: int
    kind: int


Links = list[tuple[Span, list[int]]]
"""The gates within reach, by the leg that leads to them."""


class Atlas:
    def __init__(self, galaxy: Galaxy, house: HouseRules, effort: Effort) -> None:
        self.kinds: list[Place] = []
        """A charted world of each kind of space, for pricing."""
        self.worlds: list[list[Place]] = []
        """Of each group, the best known first."""
        self.on_public_charts: list[bool] = []
        self.gates_of: list[list[int]] = []
        self.group_of: dict[str, int] = {}
        self.gates: list[tuple[Cell, int]] = []
        self.groups_at: list[list[int]] = []
        self.links = lru_cache(maxsize=REMEMBERED_CELLS)(self._links)
        self._house, self._borders = house, galaxy.borders
        self._lanes_through = galaxy.lanes_through
        self._discounts = {key: it.discount or USUAL_DISCOUNT for key, it in galaxy.lanes.items()}
        self._kinds: dict[object, int] = {}
        self._gates: dict[Cell, dict[int, int]] = defaultdict(dict)
        self._group_worlds(galaxy, effort)
        self._cells: dict[tuple[str, Square | str], list[Cell]] = defaultdict(list)
        for cell in self._gates:
            for address in (cell.square, cell.borders):
                if address:
                    self._cells[cell.lane, address].append(cell)
        squares = {cell.square for cell in self._gates if cell.square} or {Square(0, 0)}
        self._bounds = [range(min(axis), max(axis) + 1) for axis in zip(*squares, strict=True)]
        self._joined: dict[str, str] = {}
        """One sector that stands for all those that borders join."""
        for key in self._borders.neighbours:
            if key not in self._joined:
                self._joined |= dict.fromkeys(within(self._borders, key), key)
        self.extent = max(len(self._joined), *map(len, self._bounds))
        """No two worlds of the map are more sectors apart."""

    def cells_of(self, place: Place) -> Iterator[Cell]:
        sector, square = fold(place.sector or ""), place.square
        borders = bordered(self._borders, place.sector)
        for lane in (OPEN_SPACE, *self._lanes_through.get(place.key, ())):
            if sector:
                yield Cell(lane, sector)
            if square or borders:
                yield Cell(lane, "", square, borders)

    def _group_worlds(self, galaxy: Galaxy, effort: Effort) -> None:
        kind_of = lru_cache(maxsize=None)(self._kind_of)
        groups: dict[object, int] = {}
        for key in sorted(galaxy.keys, key=galaxy.hidden.__contains__):
            world = galaxy.systems[key]
            development = mapped_development(world)
            kind, public = (
                kind_of(world.region, development),
                is_charted(world.charted, development),
            )
            facts = world.grid, world.sector, kind, public, *self._lanes_through.get(key, ())
            group = self.group_of[key] = groups.setdefault(facts, len(groups))
            if group == len(self.worlds):
                self.worlds.append([])
                self.on_public_charts.append(public)
                self.gates_of.append([self._join(at, kind, group) for at in self.cells_of(world)])
            self.worlds[group].append(world)
            effort.toil(5)

    def _kind_of(self, region: str | None, development: Development | None) -> int:
        zone = zone_of(region, self._house)
        usual = zone and USUAL_DEVELOPMENT[zone.region]
        facts = zone and zone.percent_added, usual, development or usual
        if facts not in self._kinds:
            self._kinds[facts] = len(self.kinds)
            self.kinds.append(Place(A_STOP, region=region, development=development, charted=True))
        return self._kinds[facts]

    def _join(self, cell: Cell, kind: int, group: int) -> int:
        gate = self._gates[cell].setdefault(kind, len(self.gates))
        if gate == len(self.gates):
            self.gates.append((cell, kind))
            self.groups_at.append([])
        self.groups_at[gate].append(group)
        return gate

    def _links(self, cell: Cell, most_sectors: int) -> Links:
        discount = self._discounts.get(cell.lane, 0)
        links = defaultdict(list)
        for sectors, other in self._near(cell, most_sectors):
            for kind, gate in self._gates.get(other, {}).items():
                links[sectors, kind].append(gate)
        return [(Span(sectors, discount, kind), to) for (sectors, kind), to in links.items()]

    def _near(self, cell: Cell, most: int) -> Iterator[tuple[int, Cell]]:
        """By the GM's borders where they join two sectors, and otherwise by the grid."""
        if cell.sector:
            yield 0, cell
        if cell.borders:
            for borders, sectors in within(self._borders, cell.borders, most).items():
                if sectors:
                    yield from ((sectors, it) for it in self._cells.get((cell.lane, borders), ()))
        if cell.square:
            window = (
                range(max(axis.start, at - most), min(axis.stop, at + most + 1))
                for at, axis in zip(cell.square, self._bounds, strict=True)
            )
            for square in map(Square._make, product(*window)):
                for other in self._cells.get((cell.lane, square), ()):
                    if not self._across_borders(cell.borders, other.borders):
                        yield estimated_sectors(cell.square, square), other

    def _across_borders(self, one: str | None, other: str | None) -> bool:
        return bool(one and other and one != other and self._joined[one] == self._joined[other])


_ATLASES: WeakKeyDictionary[Galaxy, dict[str, Atlas]] = WeakKeyDictionary()


def atlas_of(galaxy: Galaxy, house: HouseRules, effort: Effort) -> Atlas:
    """Kept for as long as the map is. Campaigns that share a map may read its regions apart."""
    kept, regions = _ATLASES.setdefault(galaxy, {}), repr(house.own.get("regions"))
    if regions not in kept:
        atlas = Atlas(galaxy, house, effort)
        if len(kept) >= ATLASES_A_MAP:
            kept.clear()
        kept[regions] = atlas
    return kept[regions]
