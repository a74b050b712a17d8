"""A map as one viewer knows it."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping
from functools import cached_property
from itertools import filterfalse

from msgspec.structs import replace

from astrogate.common.pacing import give_way, lock_for, paced
from astrogate.common.text import fold, series
from astrogate.errors import Unprocessable
from astrogate.galaxy.borders import Borders
from astrogate.galaxy.map_data import (
    USUAL_DISCOUNT,
    Band,
    Lane,
    MapData,
    Neighbours,
    Sector,
    sector_key,
    stem,
)
from astrogate.galaxy.search import Names
from astrogate.rules.contract import Route
from astrogate.rules.places import Place, Square, parse_square, plain_name

SUGGESTIONS = 3
NAMESAKES_LISTED = 10
MOST_CHARTED_COPIES = 8


class Galaxy:
    """Never changed once made, so requests share one. Indexes are built when first needed.

    `systems`, `lanes`, `sectors` and `hidden` go by folded name. A lane holds only systems that
    are on this map, spelt as the map spells them, and at least two.
    """

    def __init__(
        self,
        systems: Iterable[Place] | Mapping[str, Place],
        lanes: Iterable[Lane] = (),
        sectors: Iterable[Sector] = (),
        hidden: Iterable[str] = (),
        names: Names | None = None,
        neighbours: Iterable[Neighbours] = (),
    ) -> None:
        self.systems: Mapping[str, Place] = (
            systems
            if isinstance(systems, Mapping)
            else {fold(it.name): it for it in paced(systems)}
        )
        self.lanes: Mapping[str, Lane] = {
            fold(lane.name): lane for lane in map(self._on_map, paced(lanes)) if lane.joins_worlds
        }
        self.sectors: Mapping[str, Sector] = {
            sector_key(each.name): each for each in paced(sectors)
        }
        self.hidden = frozenset(key for key in map(fold, paced(hidden)) if key in self.systems)
        self.neighbours: dict[str, dict[str, Band]] = {}
        """For each system that has any, its neighbours. Of two bands for a pair, the last holds."""
        for one, other, band in paced(neighbours):
            if one != other and one in self.systems and other in self.systems:
                self.neighbours.setdefault(one, {})[other] = band
                self.neighbours.setdefault(other, {})[one] = band
        self.names = names or Names(sorted(self.systems))
        give_way()
        self.keys = self.names.keys
        """The folded names of the systems, in order."""
        self._with_charts: dict[frozenset[str], Galaxy] = {}

    @classmethod
    def of(cls, data: MapData) -> "Galaxy":
        return cls(data.systems, data.lanes, data.sectors, data.hidden, neighbours=data.neighbours)

    def data(self) -> MapData:
        """The map as it is stored. Its systems are in order of name, so loading sorts nothing."""
        return MapData(
            tuple(map(self.systems.__getitem__, paced(self.keys))),
            tuple(self.lanes.values()),
            tuple(self.sectors.values()),
            tuple(sorted(self.hidden)),
            self.pairs,
        )

    @cached_property
    def pairs(self) -> tuple[Neighbours, ...]:
        """Each pair of neighbours once, in order."""
        return tuple(
            Neighbours(one, other, band)
            for one in paced(sorted(self.neighbours))
            for other, band in sorted(self.neighbours[one].items())
            if one < other
        )

    @property
    def public(self) -> "Galaxy":
        """The map without what is hidden from players."""
        return self.with_charts(())

    def with_charts(self, keys: Iterable[str]) -> "Galaxy":
        """The public map, and those of its secrets that are named."""
        charts = self.secrets.intersection(keys)
        if len(charts) == len(self.secrets):
            return self
        kept = self._with_charts
        if galaxy := kept.get(charts):
            return galaxy
        with lock_for((self, charts)):
            galaxy = kept[charts] = kept.get(charts) or self._without(self.secrets - charts)
        if len(kept) > MOST_CHARTED_COPIES + 1:
            del kept[next(filter(None, kept))]
        return galaxy

    def find(self, name: str) -> Place | None:
        return self.systems.get(fold(name))

    def place(self, name: str) -> Place:
        """A system of the map, a grid square, or any other name."""
        if system := self.find(name):
            return system
        if square := parse_square(name):
            grid = str(square)
            return Place(grid, grid, "deep_space", region=self._square_regions.get(grid))
        self.refuse_ambiguous(name)
        return Place(name)

    def namesakes(self, name: str) -> list[Place]:
        """The systems called `NAME (something)`."""
        keys = self.names.beginning(f"{fold(name)} (")
        return [self.systems[key] for key in keys if key.endswith(")")]

    def refuse_ambiguous(self, name: str) -> None:
        if len(namesakes := self.namesakes(name)) > 1:
            names = [system.name for system in namesakes[:NAMESAKES_LISTED]]
            raise Unprocessable(
                f"The map has {len(namesakes):,} worlds called {stem(names[0])}. "
                f"Say which: {series(names, 'or')}.",
                code="ambiguous_name",
            )

    def search(self, typed: str, most: int) -> list[Place]:
        """Best match first. With nothing typed, every system in order of name."""
        return [self.systems[key] for key in self.names.best_matches(fold(typed), most)]

    def suggest(self, name: str) -> list[str]:
        return [system.name for system in self.search(name, SUGGESTIONS)]

    def likely_meant(self, name: str) -> list[str]:
        return [self.systems[key].name for key in self.names.likely_meant(fold(name), SUGGESTIONS)]

    def route(
        self, origin: Place, destination: Place, charts: Container[str] | None = None
    ) -> Route:
        """What the map says of a jump. With `charts`, only those keys' private lanes count."""
        apart = self.borders.apart(origin.sector, destination.sector)
        band = self.neighbours.get(origin.key, {}).get(destination.key)
        if lane := self.lane_between(origin, destination, charts):
            return Route(origin, destination, lane.name, lane.discount, apart, band=band)
        return Route(origin, destination, sectors_apart=apart, band=band)

    def lane_between(
        self, origin: Place, destination: Place, charts: Container[str] | None = None
    ) -> Lane | None:
        """The fastest lane with both ends on it."""
        start, end = origin.key, destination.key
        if start != end and (arriving := self.lanes_through.get(end)):
            for key, lane in self.lanes_through.get(start, {}).items():
                if key in arriving and (charts is None or not lane.private or key in charts):
                    return lane
        return None

    @cached_property
    def keys_by_square(self) -> dict[Square, list[str]]:
        """The systems of each square, in order of name. The squares are in no order."""
        keys = defaultdict(list)
        for key in paced(self.keys):
            if square := self.systems[key].square:
                keys[square].append(key)
        return dict(keys)

    @cached_property
    def keys_by_sector(self) -> dict[str, list[str]]:
        """The systems of each sector, in order of name."""
        keys = defaultdict(list)
        for key in paced(self.keys):
            if sector := self.systems[key].sector:
                keys[sector_key(sector)].append(key)
        return dict(keys)

    @cached_property
    def sector_names(self) -> dict[str, str]:
        """The sectors that have a system, by folded name and in that order."""
        names = {system.sector for system in paced(self.systems.values())}
        return _in_order({sector_key(name): name for name in paced(sorted(filter(None, names)))})

    @cached_property
    def all_sector_names(self) -> dict[str, str]:
        """The sectors' names by key, with those that only have borders."""
        return _in_order(self.borders.names | self.sector_names)

    @cached_property
    def region_names(self) -> list[str]:
        """The regions as the map writes them, in order."""
        return sorted(filter(None, {system.region for system in paced(self.systems.values())}))

    @cached_property
    def lane_names(self) -> dict[str, str]:
        return _in_order({key: lane.name for key, lane in self.lanes.items()})

    @cached_property
    def borders(self) -> Borders:
        return Borders(self.sectors.values())

    @cached_property
    def lanes_through(self) -> Mapping[str, Mapping[str, Lane]]:
        """For each system on a lane, its lanes by folded name, the fastest first."""
        through: dict[str, dict[str, Lane]] = defaultdict(dict)
        for key, lane in paced(sorted(self.lanes.items(), key=_fastest_first)):
            for name in lane.systems:
                through[fold(name)][key] = lane
        return dict(through)

    def _on_map(self, lane: Lane) -> Lane:
        stops = (system.name for system in map(self.find, lane.systems) if system)
        return replace(lane, systems=tuple(stops))

    @cached_property
    def secrets(self) -> frozenset[str]:
        """The keys of the hidden systems and the private lanes."""
        return self.hidden.union(key for key, lane in self.lanes.items() if lane.private)

    def _without(self, secrets: frozenset[str]) -> "Galaxy":
        lanes = [lane for key, lane in self.lanes.items() if not (lane.private and key in secrets)]
        hidden = self.hidden & secrets
        systems, keys = dict(self.systems), list(filterfalse(hidden.__contains__, paced(self.keys)))
        for key in hidden:
            del systems[key]
        sectors = self.sectors.values()
        return Galaxy(systems, lanes, sectors, self.hidden - hidden, Names(keys), self.pairs)

    @cached_property
    def _square_regions(self) -> dict[str, str]:
        """The region that most of a square's systems have. Spellings of one region vote as one."""
        spellings = Counter((each.grid, each.region) for each in paced(self.systems.values()))
        known = [(grid, region, n) for (grid, region), n in spellings.items() if grid and region]
        votes: Counter[tuple[str, str]] = Counter()
        for grid, region, n in known:
            votes[grid, plain_name(region)] += n
        known.sort(key=lambda entry: (votes[entry[0], plain_name(entry[1])], entry[1]))
        return {grid: region for grid, region, _ in known}


def _in_order(names: dict[str, str]) -> dict[str, str]:
    return {key: names[key] for key in paced(sorted(names))}


def _fastest_first(entry: tuple[str, Lane]) -> tuple[int, str]:
    key, lane = entry
    return -(lane.discount or USUAL_DISCOUNT), key
