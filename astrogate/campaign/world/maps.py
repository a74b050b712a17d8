"""The campaign's map.

`Campaign.map` holds its `id` and the number of `edits` since it was last stored whole. A process
that has seen that id needs nothing more, and one that has seen the map before needs one edit.
"""

from collections import OrderedDict
from threading import Lock

from msgspec.structs import replace

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.map import MapEdit, WholeMap, map_id
from astrogate.campaign.records.ship import Ship, ships_at
from astrogate.campaign.records.viewer import GM, Viewer
from astrogate.common.pacing import give_way, lock_for
from astrogate.errors import Conflict
from astrogate.galaxy.edits import Edit, edited
from astrogate.galaxy.galaxy import Galaxy
from astrogate.galaxy.starter import starter_galaxy
from astrogate.rules.places import Place

MOST_ENTRIES = 300_000
"""Systems, lane stops and borders in all: under 100 MB with their indexes."""
STARTER = ""
MOST_EDITS = 500


class MapCache:
    """Forgets the map that has gone unused the longest."""

    def __init__(self, most: int = MOST_ENTRIES) -> None:
        self._room = most
        self._maps: OrderedDict[str, tuple[Galaxy, int]] = OrderedDict()
        self._lock = Lock()

    def get(self, map_id: str) -> Galaxy | None:
        try:
            self._maps.move_to_end(map_id)
            return self._maps[map_id][0]
        except KeyError:
            return None

    def keep(self, map_id: str, galaxy: Galaxy, superseded: str = "") -> Galaxy:
        stops = sum(len(lane.systems) for lane in galaxy.lanes.values())
        borders = sum(1 + len(sector.adjacent) for sector in galaxy.sectors.values())
        size = 100 + len(galaxy.systems) + stops + borders
        with self._lock:
            for old in (map_id, superseded):
                self._room += self._maps.pop(old, (None, 0))[1]
            while self._maps and self._room < size:
                self._room += self._maps.popitem(last=False)[1][1]
            self._maps[map_id] = galaxy, size
            self._room -= size
        return galaxy


CACHE = MapCache()


class DamagedMap(Conflict):
    def __init__(self) -> None:
        super().__init__(
            "The campaign's stored map is damaged. The GM can import another.", code="damaged_map"
        )


def id_of_map(turn: Turn) -> str:
    return str(turn.campaign.map.get("id", STARTER))


def galaxy_for(turn: Turn, viewer: Viewer) -> Galaxy:
    galaxy = turn.galaxy or _known(id_of_map(turn)) or _load(turn)
    return galaxy if viewer.is_gm else galaxy.public


def edit_map(turn: Turn, edit: Edit, what: str) -> None:
    turn.undo_label = what
    _touch_ships(turn, edit)
    number = len(_edit_addresses(turn)) + 1
    if number > MOST_EDITS:
        galaxy = edited(galaxy_for(turn, GM), [edit])
        replace_map(turn, galaxy, WholeMap.of(galaxy), what)
    else:
        record = turn.add(MapEdit(number, id_of_map(turn), edit))
        turn.put(replace(turn.campaign, map={"id": map_id(record), "edits": number}))


def _touch_ships(turn: Turn, edit: Edit) -> None:
    """Count the ships at a system that comes or goes as changed, since it supplies them."""
    systems = galaxy_for(turn, GM).systems
    for key, system in edit.systems.items():
        if bool(system) != (key in systems):
            for ship in list(turn.scan(Ship, ships_at(Place(key)))):
                if ship.supplies:
                    turn.put(ship)


def replace_map(turn: Turn, galaxy: Galaxy, whole: WholeMap, what: str) -> None:
    """Store a whole new map.

    `whole` is `galaxy` packed, which for a large map is best done before the turn.
    """
    turn.undo_label = what
    addresses = _edit_addresses(turn)
    turn.prefetch([*addresses, whole.address])
    for address in addresses:
        turn.write(address, turn.record(address), None)
    turn.put(whole)
    turn.put(replace(turn.campaign, map={"id": map_id(whole)}))
    CACHE.keep(id_of_map(turn), galaxy)


def _known(wanted: str) -> Galaxy | None:
    return starter_galaxy() if wanted == STARTER else CACHE.get(wanted)


def _edit_addresses(turn: Turn) -> list[str]:
    edits = min(turn.campaign.map.get("edits", 0), MOST_EDITS)
    return [MapEdit.address_for(number) for number in range(1, edits + 1)]


def _load(turn: Turn) -> Galaxy:
    """Walk back to a map that is known, checking each record against the id that led to it."""
    wanted = id_of_map(turn)
    addresses = _edit_addresses(turn)
    edits: list[Edit] = []
    while addresses and not _known(wanted):
        if len(edits) == 1:
            turn.prefetch(addresses)
        record = turn.record(addresses.pop())
        if not isinstance(record, MapEdit) or map_id(record) != wanted:
            raise DamagedMap
        edits.append(record.edit)
        wanted = record.previous
    galaxy = _known(wanted)
    if not galaxy:
        whole = turn.get(WholeMap)
        if not whole or map_id(whole) != wanted:
            raise DamagedMap
        with lock_for(wanted):
            galaxy = _known(wanted) or CACHE.keep(wanted, whole.unpack())
        give_way()
    if not edits:
        return galaxy
    # A run of edits to one large map must not push every other map out of the cache.
    superseded = wanted if addresses else ""
    return CACHE.keep(id_of_map(turn), edited(galaxy, edits[::-1]), superseded)
