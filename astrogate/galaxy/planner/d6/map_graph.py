"""A map as a graph for the D6 rules, without the differences that they cannot see.

Worlds with the same square, sector, lanes and kind of space are one *group*. A leg goes from a
*hub* to a hub, and a group has a hub for its square and one for its sector, in open space and
again on each of its lanes. A leg between two hubs may overprice a pair of worlds, by taking no
notice of a sector or lane that they share. It never underprices one, and the hubs of that sector
or lane give the true price, so the best way through hubs is the best way there is.

A world with stored neighbours is a group by itself, with one more hub for the legs to them. No
band is dearer than a leg between squares, but some are dearer than one within a sector. A world
with such a neighbour has hubs of its own in its sector, which do not lead to that neighbour.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, product
from typing import NamedTuple
from weakref import WeakKeyDictionary

from astrogate.common.pacing import lock_for, paced
from astrogate.common.text import fold
from astrogate.galaxy.galaxy import Galaxy
from astrogate.galaxy.map_data import USUAL_DISCOUNT, Band
from astrogate.galaxy.planner.d6.stand_ins import Likenesses, stand_ins
from astrogate.rules.contract import HouseRules
from astrogate.rules.d6.endpoints import (
    USUAL_DEVELOPMENT,
    counted_region,
    is_charted,
    mapped_development,
)
from astrogate.rules.d6.travel import estimated_sectors
from astrogate.rules.places import Development, Place, Square

OPEN_SPACE = ""
STOP_NAME = "\0stop"
CACHED_RINGS = 20_000
CACHED_CELLS = 4_000
CACHED_LINKS = 20_000
GRAPHS_A_MAP = 4


class Cell(NamedTuple):
    """Part of a lane or of open space: a sector, or else a square and a set of borders."""

    lane: str
    sector: str = ""
    square: Square | None = None
    borders: str | None = None
    world: str = ""
    """It holds only this world: in its sector, or else for the legs to its neighbours."""

    @property
    def is_by_distance(self) -> bool:
        return not (self.sector or self.world)


@dataclass(frozen=True, eq=False, slots=True)
class Span:
    """All that a leg's cost depends on, other than where it starts. Equal ones are one object."""

    sectors: int
    discount: int
    kind: int
    band: Band | None


Hubs = tuple[int, ...]
Links = list[tuple[Span, Hubs]]
"""The hubs within reach, by the leg that leads to them."""


span_of = cache(Span)


@cache
def _steps(sectors: int) -> list[Square]:
    """From a square to each of those that the grid puts that many sectors away."""
    across, here = range(-sectors, sectors + 1), Square(0, 0)
    around = map(Square._make, product(across, repeat=2))
    return [step for step in around if estimated_sectors(here, step) == sectors]


class MapGraph:
    def __init__(self, galaxy: Galaxy, house: HouseRules) -> None:
        self.kinds: list[Place] = []
        """A charted world of each kind of space, for pricing."""
        self.worlds: list[list[Place]] = []
        """Of each group, the best known first."""
        self.on_public_charts: list[bool] = []
        self.hubs_of: list[list[int]] = []
        self.group_of: dict[str, int] = {}
        self.hubs: list[tuple[Cell, int]] = []
        self.groups_at: list[list[int]] = []
        self._by_grid = lru_cache(maxsize=CACHED_RINGS)(self._find_by_grid)
        self._by_borders = lru_cache(maxsize=CACHED_CELLS)(self._find_by_borders)
        self.links = lru_cache(maxsize=CACHED_LINKS)(self._find_links)
        self.groups_in: dict[str, list[int]] = defaultdict(list)
        """By folded sector."""
        self._house, self._borders = house, galaxy.borders
        self._lanes_through = galaxy.lanes_through
        self._discounts = {key: it.discount or USUAL_DISCOUNT for key, it in galaxy.lanes.items()}
        self._neighbours, self._kept_apart = _neighbours_that_count(galaxy)
        self._facts_of: list[Hashable] = []
        """Of each group: all that a leg's cost depends on, but for stored neighbours."""
        self._in_sector: dict[Cell, list[Cell]] = defaultdict(list)
        self._kinds: dict[object, int] = {}
        self._hubs: dict[Cell, dict[int, int]] = defaultdict(dict)
        self._group_worlds(galaxy)
        self.stands_in_for = stand_ins(*self._worlds_by_sector(galaxy))
        self.usual_stops = [self.public_stop(group) for group in paced(range(len(self.worlds)))]
        """A world of each group, except where another sector or world is sure to do as well."""
        for sector in paced(chain.from_iterable(self.stands_in_for.values())):
            for group in self.groups_in[sector]:
                self.usual_stops[group] = None
        for group in paced(self._with_a_better_twin()):
            self.usual_stops[group] = None
        self._cells: dict[tuple[str, tuple[int, int] | str], list[Cell]] = defaultdict(list)
        self._cells_on: dict[str, list[Cell]] = defaultdict(list)
        for cell in paced(self._hubs):
            self._cells_on[cell.lane].append(cell)
            if cell.sector:
                self._in_sector[Cell(cell.lane, cell.sector)].append(cell)
            for address in (cell.square, cell.borders):
                if address:
                    self._cells[cell.lane, address].append(cell)
        squares = {cell.square for cell in self._hubs if cell.square} or {Square(0, 0)}
        self._grid_extent = max(1, *(max(it) - min(it) for it in zip(*squares, strict=True)))
        self._joined: dict[str, str] = {}
        """One sector that stands for all those that borders join."""
        for key in paced(self._borders.neighbours):
            if key not in self._joined:
                self._joined |= dict.fromkeys(self._borders.within(key), key)
        self.extent = max(len(self._joined), self._grid_extent)
        """No two worlds of the map are more sectors apart."""

    def _find_links(self, cell: Cell, most_sectors: int) -> Links:
        """By the GM's borders where they join two sectors, and otherwise by the grid."""
        if cell.sector:
            apart = self._kept_apart.get(cell.world, ())
            others = self._in_sector.get(Cell(cell.lane, cell.sector), ())
            return self._gather((0, other) for other in others if other.world not in apart)
        if cell.world:
            return self._to_neighbours(cell.world)
        if not cell.square:
            links = []
        elif cell.lane:
            links = self._along_lane(cell, most_sectors)
        else:
            reach = range(1, min(most_sectors, self._grid_extent) + 1)
            links = [link for sectors in reach for link in self._by_grid(cell, sectors)]
        return links + self._by_borders(cell, most_sectors) if cell.borders else links

    def public_stop(self, group: int) -> Place | None:
        return self.worlds[group][0] if self.on_public_charts[group] else None

    def cells_of(self, place: Place) -> Iterator[Cell]:
        sector, square = fold(place.sector or ""), place.square
        borders = self._borders.key(place.sector)
        key = place.key
        if key in self._neighbours:
            yield Cell(OPEN_SPACE, world=key)
        for lane in (OPEN_SPACE, *self._lanes_through.get(key, ())):
            if sector:
                yield Cell(lane, sector, world=key if key in self._kept_apart else "")
            if square or borders:
                yield Cell(lane, "", square, borders)

    def _group_worlds(self, galaxy: Galaxy) -> None:
        kind_of = lru_cache(maxsize=None)(self._kind_of)
        groups: dict[object, int] = {}
        on_lanes = Counter(
            Cell(lane, fold(galaxy.systems[key].sector or ""))
            for key, lanes in paced(self._lanes_through.items())
            for lane in lanes
        )
        for key in paced(sorted(galaxy.keys, key=galaxy.hidden.__contains__)):
            world = galaxy.systems[key]
            development = mapped_development(world)
            kind, public = (
                kind_of(world.region, development),
                is_charted(world.charted, development),
            )
            facts = world.grid, world.sector, kind, public, *self._lanes_through.get(key, ())
            alike = key if key in self._neighbours else facts
            group = self.group_of[key] = groups.setdefault(alike, len(groups))
            if group == len(self.worlds):
                self.worlds.append([])
                self._facts_of.append(facts)
                if sector := fold(world.sector or ""):
                    self.groups_in[sector].append(group)
                self.on_public_charts.append(public)
                # A lane with one stop in a sector has no leg within it.
                cells = (
                    at
                    for at in self.cells_of(world)
                    if not at.sector or on_lanes[Cell(at.lane, at.sector)] != 1
                )
                self.hubs_of.append([self._join(at, kind, group) for at in cells])
            self.worlds[group].append(world)

    def _worlds_by_sector(self, galaxy: Galaxy) -> tuple[Likenesses, Likenesses]:
        """What another sector must have to stand in for each, and what each has to offer."""
        needs: Likenesses = defaultdict(set)
        offers: Likenesses = defaultdict(set)
        for sector, groups in paced(self.groups_in.items()):
            for group in paced(groups):
                if world := self.public_stop(group):
                    hubs = [hub for hub in self.hubs_of[group] if self.hubs[hub][0].is_by_distance]
                    lanes = self._lanes_through.get(key := fold(world.name), ())
                    kind = self.hubs[self.hubs_of[group][0]][1]
                    likeness = (kind, key in galaxy.hidden, *hubs, *lanes)
                    needs[sector].add(key if self._has_a_short_cut(key) else likeness)
                    if key not in self._kept_apart:
                        offers[sector].add(likeness)
        return needs, offers

    def _nearer(self, key: str) -> set[str]:
        """The neighbours that are no further than the map alone would make them."""
        return self._neighbours.get(key, {}).keys() - self._kept_apart.get(key, ())

    def _has_a_short_cut(self, key: str) -> bool:
        """A hop to a world that is just like this one gets a ship nowhere."""
        facts = self._facts_of[self.group_of[key]]
        return any(self._facts_of[self.group_of[other]] != facts for other in self._nearer(key))

    def _with_a_better_twin(self) -> Iterator[int]:
        """The groups whose neighbours give them nothing that a like world of their sector lacks."""
        twins: dict[Hashable, int] = {}
        for group, (world, *_) in enumerate(self.worlds):
            if world.sector and (
                self.usual_stops[group] and fold(world.name) not in self._kept_apart
            ):
                twins.setdefault(self._facts_of[group], group)
        for key in self._neighbours:
            group = self.group_of[key]
            is_of_use = self._has_a_short_cut(key) or self._nearer(key) & self._kept_apart.keys()
            if not is_of_use and twins.get(self._facts_of[group], group) != group:
                yield group

    def _kind_of(self, region: str | None, development: Development | None) -> int:
        zone = counted_region(region, self._house)
        usual = zone and USUAL_DEVELOPMENT[zone.region]
        facts = zone and zone.percent_added, usual, development or usual
        if facts not in self._kinds:
            self._kinds[facts] = len(self.kinds)
            self.kinds.append(
                Place(STOP_NAME, region=region, development=development, charted=True)
            )
        return self._kinds[facts]

    def _join(self, cell: Cell, kind: int, group: int) -> int:
        hub = self._hubs[cell].setdefault(kind, len(self.hubs))
        if hub == len(self.hubs):
            self.hubs.append((cell, kind))
            self.groups_at.append([])
        self.groups_at[hub].append(group)
        return hub

    def _find_by_grid(self, cell: Cell, sectors: int) -> Links:
        """Exactly that far away, so that ships of any reach share the answer."""
        assert cell.square
        column, row = cell.square
        return self._gather(
            (sectors, other)
            for across, down in _steps(sectors)
            for other in self._cells.get((cell.lane, (column + across, row + down)), ())
            if not (other.borders and self._across_borders(cell.borders, other.borders))
        )

    def _along_lane(self, cell: Cell, most_sectors: int) -> Links:
        """Most lanes have far fewer stops than there are squares within reach."""
        assert cell.square
        return self._gather(
            (sectors, other)
            for other in self._cells_on[cell.lane]
            if other.square
            and (sectors := estimated_sectors(cell.square, other.square)) <= most_sectors
            and not self._across_borders(cell.borders, other.borders)
        )

    def _find_by_borders(self, cell: Cell, most_sectors: int) -> Links:
        assert cell.borders
        return self._gather(
            (sectors, other)
            for borders, sectors in self._borders.within(cell.borders, most_sectors).items()
            for other in self._cells.get((cell.lane, borders), ())
            if sectors
        )

    def _to_neighbours(self, key: str) -> Links:
        links = defaultdict(list)
        for other, band in self._neighbours[key].items():
            shared = self._lanes_through.get(key, {}).keys() & self._lanes_through.get(other, ())
            discount = max(map(self._discounts.__getitem__, shared), default=0)
            for kind, hub in self._hubs[Cell(OPEN_SPACE, world=other)].items():
                links[span_of(0, discount, kind, band)].append(hub)
        return [(span, tuple(hubs)) for span, hubs in links.items()]

    def _gather(self, near: Iterable[tuple[int, Cell]]) -> Links:
        links = defaultdict(list)
        for sectors, cell in near:
            for kind, hub in self._hubs.get(cell, {}).items():
                links[sectors, self._discounts.get(cell.lane, 0), kind].append(hub)
        return [(span_of(*span, None), tuple(hubs)) for span, hubs in links.items()]

    def _across_borders(self, one: str | None, other: str | None) -> bool:
        return bool(one and other and one != other and self._joined[one] == self._joined[other])


def _neighbours_that_count(
    galaxy: Galaxy,
) -> tuple[dict[str, dict[str, Band]], dict[str, set[str]]]:
    """Those that differ from the map's estimate, and of them those that make a sector wider."""
    neighbours: dict[str, dict[str, Band]] = defaultdict(dict)
    kept_apart = defaultdict(set)
    for one, other, band in paced(galaxy.pairs):
        sector, theirs = (fold(galaxy.systems[key].sector or "") for key in (one, other))
        in_one_sector = sector and sector == theirs
        if not (in_one_sector and band == "same_sector"):
            neighbours[one][other] = neighbours[other][one] = band
            if in_one_sector and band != "adjacent_system":
                kept_apart[one].add(other)
                kept_apart[other].add(one)
    return dict(neighbours), dict(kept_apart)


_GRAPHS: WeakKeyDictionary[Galaxy, dict[str, MapGraph]] = WeakKeyDictionary()


def graph_of(galaxy: Galaxy, house: HouseRules) -> MapGraph:
    """Kept for as long as the map is. Campaigns that share a map may read its regions apart."""
    kept, regions = _GRAPHS.setdefault(galaxy, {}), repr(house.own.get("regions"))
    with lock_for((galaxy, regions)):
        if regions not in kept:
            graph = MapGraph(galaxy, house)
            if len(kept) >= GRAPHS_A_MAP:
                kept.clear()
            kept[regions] = graph
        return kept[regions]
