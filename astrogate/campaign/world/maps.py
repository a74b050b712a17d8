"""The campaign's map.

`Campaign.map` holds its `id` and the number of `edits` since it was last stored whole. A process
that has seen that id needs nothing more, and one that has seen the map before needs one edit.
"""

from msgspec.structs import replace

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.map import MapEdit, WholeMap, map_id
from astrogate.campaign.records.viewer import GM, Viewer
from astrogate.campaign.world.map_cache import MapCache
from astrogate.common.pacing import give_way, lock_for
from astrogate.errors import Conflict
from astrogate.galaxy.edits import Edit, edited
from astrogate.galaxy.galaxy import Galaxy
from astrogate.galaxy.starter import starter_galaxy

STARTER = ""
MOST_EDITS = 500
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
    number = len(_edit_addresses(turn)) + 1
    if number > MOST_EDITS:
        galaxy = edited(galaxy_for(turn, GM), [edit])
        replace_map(turn, galaxy, WholeMap.of(galaxy), what)
    else:
        record = turn.add(MapEdit(number, id_of_map(turn), edit))
        turn.put(replace(turn.campaign, map={"id": map_id(record), "edits": number}))


def replace_map(turn: Turn, galaxy: Galaxy, whole: WholeMap, what: str) -> None:
    """`whole` is `galaxy` packed, which for a large map is best done before the turn."""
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
