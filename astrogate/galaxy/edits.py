"""Small changes to a map. Each spells out all its consequences, so replaying it takes no rule."""

from bisect import bisect_left, insort
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from astrogate import limits
from astrogate.common.text import fold
from astrogate.common.types import Value
from astrogate.errors import Fix, Invalid, Slip, Unprocessable
from astrogate.galaxy.galaxy import Galaxy
from astrogate.galaxy.map_data import (
    Band,
    Lane,
    Neighbours,
    Sector,
    at_most,
    check_lanes,
    check_neighbours,
    sector_key,
)
from astrogate.galaxy.regions import check_region
from astrogate.limits import SYSTEMS
from astrogate.rules.places import Place, plain_name

K = TypeVar("K")
T = TypeVar("T")
NOWHERE = Place("")


class Edit(Value, frozen=True):
    """A change to a map's systems, lanes and sectors, by folded name. None deletes."""

    systems: dict[str, Place | None] = {}
    hidden: dict[str, bool] = {}
    lanes: dict[str, Lane | None] = {}
    sectors: dict[str, Sector | None] = {}
    neighbours: tuple[tuple[str, str, Band | None], ...] = ()


def edited(galaxy: Galaxy, edits: Sequence[Edit]) -> Galaxy:
    systems, lanes, sectors = dict(galaxy.systems), dict(galaxy.lanes), dict(galaxy.sectors)
    hidden = dict.fromkeys(galaxy.hidden, True)
    keys, pairs = list(galaxy.keys), {(one, other): band for one, other, band in galaxy.pairs}
    for edit in edits:
        for key, system in edit.systems.items():
            if system and key not in systems:
                insort(keys, key)
            elif key in systems and not system:
                del keys[bisect_left(keys, key)]
        _update(systems, edit.systems)
        _update(lanes, edit.lanes)
        _update(sectors, edit.sectors)
        _update(pairs, {(min(a, b), max(a, b)): band for a, b, band in edit.neighbours})
        hidden |= edit.hidden
    added = (key for edit in edits for key in edit.systems if key not in galaxy.systems)
    names = galaxy.names.changed(keys, added)
    secret, near = filter(hidden.get, hidden), (Neighbours(*at, it) for at, it in pairs.items())
    made = Galaxy(systems, lanes.values(), sectors.values(), secret, names, near)
    _hand_on_indexes(galaxy, made, {key for edit in edits for key in edit.systems})
    return made


def _hand_on_indexes(old: Galaxy, new: Galaxy, changed: set[str]) -> None:
    """Update the old map's indexes for the new one, since making them afresh is slow."""
    squares, same_sectors = dict(old.keys_by_square), True
    for key in changed:
        before, after = (each.systems.get(key, NOWHERE) for each in (old, new))
        same_sectors &= before.sector == after.sector
        if before.square:
            squares[before.square] = [each for each in squares[before.square] if each != key]
        if after.square:
            squares[after.square] = sorted([*squares.get(after.square, ()), key])
    new.keys_by_square = {square: keys for square, keys in squares.items() if keys}
    if same_sectors:
        new.sector_names = old.sector_names


def _update(things: dict[K, T], changes: Mapping[K, T | None]) -> None:
    for key, thing in changes.items():
        if thing is None:
            things.pop(key, None)
        else:
            things[key] = thing


def put_system(galaxy: Galaxy, name: str, fields: Mapping[str, Any]) -> Edit:
    """The edit that adds or changes a system. Fields that are left out stay as they are."""
    system = galaxy.find(name)
    if not system:
        galaxy.refuse_ambiguous(name)
        at_most(SYSTEMS, len(galaxy.systems) + 1, "systems")
        system = Place(name, region=_region_of_sector(galaxy, fields.get("sector")))
    if region := fields.get("region"):
        check_region(galaxy, region)
    facts, key = dict(fields), system.key
    given = facts.pop("neighbours", {})
    hidden = facts.pop("hidden", key in galaxy.hidden)
    facts["name"] = _new_name(galaxy.systems, system.name, facts.pop("rename", None))
    changed = replace(system, **facts)
    lanes: dict[str, Lane | None] = {}
    if changed.name != system.name:
        for at, lane in galaxy.lanes_through.get(key, {}).items():
            stops = (changed.name if stop == system.name else stop for stop in lane.systems)
            lanes[at] = replace(lane, systems=tuple(stops))
    return Edit(
        {key: None, changed.key: changed},
        {key: False, changed.key: hidden},
        lanes,
        neighbours=_changed_neighbours(galaxy, key, changed.key, given),
    )


def _region_of_sector(galaxy: Galaxy, sector: str | None) -> str | None:
    """The region of a sector's systems, if those that have one agree."""
    keys = galaxy.keys_by_sector.get(sector_key(sector), ()) if sector else ()
    named = filter(None, (galaxy.systems[key].region for key in keys))
    regions = {plain_name(region): region for region in named}
    return regions.popitem()[1] if len(regions) == 1 else None


def _changed_neighbours(
    galaxy: Galaxy, key: str, new_key: str, given: Mapping[str, Band | None]
) -> tuple[tuple[str, str, Band | None], ...]:
    old = galaxy.neighbours.get(key, {})
    bands: dict[str, Band | None] = {**old} if new_key != key else {}
    for name, band in given.items():
        other = fold(_stop(galaxy, name, "neighbours"))
        if other == key:
            raise Invalid("neighbours", f"{name} cannot be its own neighbour.")
        bands[other] = band
    if added := [other for other, band in bands.items() if band and other not in old]:
        counts = [len(old) + len(added), *(len(galaxy.neighbours.get(it, ())) + 1 for it in added)]
        check_neighbours(len(galaxy.pairs) + len(added), max(counts))
    left = [(key, other, None) for other in old if new_key != key]
    return (*left, *((new_key, other, band) for other, band in bands.items()))


def _new_name(others: Mapping[str, Place | Lane], name: str, rename: str | None) -> str:
    if rename and fold(name) not in others:
        raise Invalid(
            "rename", f"{name} is not on the map, so it cannot be renamed.", code="not_on_map"
        )
    if rename and fold(rename) != fold(name) and (other := others.get(fold(rename))):
        raise Invalid(
            "rename", f"The map already has {other.name}. Use another name.", code="name_taken"
        )
    return " ".join(rename.split()) if rename else name


def delete_system(galaxy: Galaxy, system: Place) -> Edit:
    """The edit that deletes a system. Its lanes stay, if they still join two worlds."""
    lanes: dict[str, Lane | None] = {}
    for key, lane in galaxy.lanes_through.get(system.key, {}).items():
        rest = replace(lane, systems=tuple(stop for stop in lane.systems if stop != system.name))
        lanes[key] = rest if rest.joins_worlds else None
    parted = tuple((system.key, other, None) for other in galaxy.neighbours.get(system.key, ()))
    return Edit({system.key: None}, {system.key: False}, lanes, neighbours=parted)


def put_lane(galaxy: Galaxy, name: str, fields: Mapping[str, Any]) -> Edit:
    key = fold(name)
    lane = galaxy.lanes.get(key, Lane(name, ()))
    names = fields.get("systems", lane.systems)
    stops = tuple(_stop(galaxy, each, f"systems/{at}") for at, each in enumerate(names))
    facts = {**fields, "systems": stops}
    facts["name"] = _new_name(galaxy.lanes, lane.name, facts.pop("rename", None))
    lane = replace(lane, **facts)
    if not lane.joins_worlds:
        raise Invalid("systems", "Give the worlds along the lane in order, at least two.")
    lanes = {**galaxy.lanes, key: lane}.values()
    check_lanes([len(each.systems) for each in lanes])
    return Edit(lanes={key: None, fold(lane.name): lane})


def _stop(galaxy: Galaxy, name: str, field: str) -> str:
    if system := galaxy.find(name):
        return system.name
    try:
        galaxy.refuse_ambiguous(name)
    except Unprocessable as ambiguous:
        raise ambiguous.of_field(field) from None
    slip = Slip(name, galaxy.suggest(name))
    fix = None if slip.suggestions else Fix("Add it first.")
    raise Invalid(field, f"{name} is not on the map.", fix, slip=slip, code="not_on_map")


def put_sector(galaxy: Galaxy, name: str, adjacent: Sequence[str]) -> Edit:
    """The edit that sets a sector's borders. Those that its neighbours name stay."""
    key = sector_key(name)
    at_most(limits.SECTORS, len(galaxy.sectors) + (key not in galaxy.sectors), "sectors")
    return Edit(sectors={key: Sector.bordering(name, adjacent)})


def delete_borders(galaxy: Galaxy, key: str) -> Edit:
    sectors: dict[str, Sector | None] = {key: None}
    for other in sorted(galaxy.borders.neighbours.get(key, ())):
        if sector := galaxy.sectors.get(other):
            rest = tuple(name for name in sector.adjacent if sector_key(name) != key)
            sectors[other] = replace(sector, adjacent=rest)
    return Edit(sectors=sectors)
