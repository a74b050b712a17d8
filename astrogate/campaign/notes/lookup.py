"""What a note can be about, and finding the notes that a viewer may read."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from heapq import merge
from itertools import groupby, islice
from typing import NamedTuple

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.note import NOTES, Note, Notes, notes_for
from astrogate.campaign.records.record import position
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import GM, Viewer
from astrogate.campaign.world.charts import crew_map
from astrogate.campaign.world.courses import as_mapped
from astrogate.campaign.world.maps import galaxy_for
from astrogate.campaign.world.places import known_place
from astrogate.campaign.world.visibility import in_sight, sample_ships, seen_ship
from astrogate.common.matching import alike
from astrogate.common.text import key_of, spoken
from astrogate.common.types import Json
from astrogate.errors import Invalid, NotFound, Slip, listed_at
from astrogate.galaxy.galaxy import SUGGESTIONS, Galaxy
from astrogate.galaxy.map_data import sector_key, stem
from astrogate.galaxy.regions import PARTS_OF_REGIONS
from astrogate.rules.places import REGION_NAMES, Place, parse_region, plain_name

About = str | Json
"""`hyperspace`, or one of `system`, `sector`, `region` and `ship` with a name."""
HYPERSPACE = Notes("hyperspace")


class Found(NamedTuple):
    on: Notes
    note: Note


def about_system(place: Place) -> Notes:
    return Notes("system", Place(place.name, apart=place.apart, renamed=place.renamed))


def about_ship(ship: Ship) -> Notes:
    return Notes("ship", ship=ship.name, ship_id=ship.ship_id)


def region_key(name: str) -> str:
    """One key for all of a region's spellings. Hutt Space is not all of the Outer Rim."""
    region = parse_region(name)
    return (
        spoken(region) if region and plain_name(name) not in PARTS_OF_REGIONS else plain_name(name)
    )


def regions_of(galaxy: Galaxy) -> dict[str, str]:
    """The regions of the rules and of the map, by key."""
    names = (*(name.title() for name in reversed(REGION_NAMES)), *galaxy.region_names)
    return {region_key(name): name for name in names}


@lru_cache(maxsize=1024)
def around(place: Place) -> tuple[Notes, ...]:
    """The things whose notes show at a place: itself, its sector and its region."""
    things = [about_system(place)]
    if place.sector:
        key = sector_key(place.sector)
        things += [Notes("sector", area_key=each) for each in dict.fromkeys((key, stem(key)))]
    if place.region:
        whole = parse_region(place.region)
        keys = dict.fromkeys((region_key(place.region), spoken(whole or "")))
        things += [Notes("region", area_key=each) for each in keys if each]
    return tuple(things)


def thing_meant(turn: Turn, viewer: Viewer, about: About, field: str) -> Notes:
    """The empty record for the thing that a request names, if the viewer may see that thing."""
    if isinstance(about, str):
        return HYPERSPACE
    [(topic, name)] = about.items()
    if topic == "ship":
        return about_ship(seen_ship(turn, viewer, name))
    if topic == "system":
        return about_system(known_place(turn, viewer, name, field))
    galaxy = crew_map(turn, viewer)
    names = galaxy.all_sector_names if topic == "sector" else regions_of(galaxy)
    key = sector_key(name) if topic == "sector" else region_key(name)
    if key not in names:
        slip = Slip(name, [names[each] for each in alike(key, names, SUGGESTIONS, 0.7)])
        raise Invalid(field, f"The map has no {topic} called {name}.", slip=slip, code="not_on_map")
    return Notes("sector" if topic == "sector" else "region", area=names[key], area_key=key)


def stored(turn: Turn, things: Iterable[Notes]) -> list[Notes]:
    """The records of those things that have notes, read in one trip."""
    addresses = [each.address for each in things] if turn.campaign.notes else []
    turn.prefetch(addresses)
    return [found for found in map(turn.record, addresses) if isinstance(found, Notes)]


class Sight:
    """Which things a viewer may see. What its ships know is worked out once, if it is needed."""

    def __init__(self, turn: Turn, viewer: Viewer) -> None:
        self._turn, self._viewer = turn, viewer

    def has(self, on: Notes) -> bool:
        turn, viewer = self._turn, self._viewer
        if viewer.is_gm or on.topic == "hyperspace":
            return True
        if on.ship:
            return in_sight(turn, viewer, turn.ship_called(on.ship))
        galaxy = self._galaxy
        if on.place and on.place.key in galaxy.systems:
            return True
        if on.area_key in (galaxy.all_sector_names if on.topic == "sector" else regions_of(galaxy)):
            return True
        return on.key in self._around_its_ships

    @cached_property
    def _galaxy(self) -> Galaxy:
        return crew_map(self._turn, self._viewer)

    @cached_property
    def _around_its_ships(self) -> set[str]:
        places = {it.location for it in sample_ships(self._turn, self._viewer) if it.location}
        return {each.key for place in places for each in around(place)}


def notes_on(turn: Turn, viewer: Viewer, things: Iterable[Notes]) -> list[Found]:
    seen = filter(Sight(turn, viewer).has, stored(turn, things))
    return [Found(on, note) for on in seen for note in on.notes if viewer.hears(note.feeds)]


def notes_at(turn: Turn, viewer: Viewer, place: Place) -> list[Found]:
    """The notes that would show there, less those that have had their one turn."""
    things = around(as_mapped(galaxy_for(turn, GM), place)) if turn.campaign.notes else ()
    return [each for each in notes_on(turn, viewer, things) if not each.note.shown]


def notes_of_ship(turn: Turn, viewer: Viewer, ship: Ship) -> list[Found]:
    """The same for a ship that the viewer sees, and for where it is."""
    own = notes_on(turn, viewer, [about_ship(ship)] if ship.noted else [])
    here = notes_at(turn, viewer, ship.location) if ship.location else []
    return [each for each in own if not each.note.shown] + here


def notes_after(turn: Turn, viewer: Viewer, after: int, page: int) -> Iterator[Found]:
    """The viewer's notes, the oldest first."""
    indexes = [NOTES] if viewer.is_gm else map(notes_for, viewer.feeds)
    listings = (turn.listings(Notes, name, position(after), False, page) for name in indexes)
    sight, listed = Sight(turn, viewer), (each for each, _ in groupby(merge(*listings)))
    while batch := [(at, turn.need(Notes, address)) for at, address in islice(listed, page)]:
        if not viewer.is_gm:
            turn.ships(key_of(on.ship) for _, on in batch if on.ship)
        for at, on in batch:
            if sight.has(on):
                yield Found(on, next(note for note in on.notes if position(note.serial) == at))
        # Many may be about things that are out of sight.
        page *= 2


def seen_note(turn: Turn, viewer: Viewer, identifier: str) -> Found:
    serial = turn.number_of(Notes, identifier)
    found = next(notes_after(turn, GM, serial - 1, 1), None) if serial else None
    if found and found.note.serial == serial and found in notes_on(turn, viewer, [found.on]):
        return found
    lists = listed_at("/v1/notes", "notes")
    raise NotFound("There is no note with that id.", fix=lists, code="no_such_id")
