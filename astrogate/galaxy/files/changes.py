"""How a map differs from the one before it."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from astrogate.common.pacing import paced
from astrogate.common.text import fold, spoken
from astrogate.galaxy.galaxy import Galaxy
from astrogate.galaxy.map_data import Lane, Sector, sector_key
from astrogate.rules.places import Place

What = Literal["systems", "lanes", "sectors"]
How = Literal["added", "changed", "removed"]
Things = Mapping[str, Place | Lane | Sector]
Fact = str | int | bool | tuple[str, ...] | None


class Difference(NamedTuple):
    field: str
    before: Fact
    after: Fact


class Change(NamedTuple):
    what: What
    how: How
    names: list[str]


def changes(old: Galaxy, new: Galaxy) -> list[Change]:
    keys = old.neighbours.keys() | new.neighbours.keys()
    moved = {key for key in keys if old.neighbours.get(key) != new.neighbours.get(key)}
    every = (
        *_compare("systems", old.systems, new.systems, (old.hidden ^ new.hidden) | moved),
        *_compare("lanes", old.lanes, new.lanes),
        *_compare("sectors", old.sectors, new.sectors),
    )
    return [change for change in every if change.names]


def made_public(old: Galaxy, new: Galaxy) -> list[str]:
    """Every hidden system and private lane that players can now see."""
    systems = (new.systems.get(key) for key in sorted(old.hidden - new.hidden))
    lanes = (new.lanes.get(key) for key, lane in old.lanes.items() if lane.private)
    names = [system.name for system in systems if system]
    return names + [lane.name for lane in lanes if lane and not lane.private]


def made_hidden(old: Galaxy, new: Galaxy) -> list[str]:
    """Every system and lane that is secret now, and was public or not on the map."""
    names = [new.systems[key].name for key in sorted(new.hidden - old.hidden)]
    was_private = {key for key, lane in old.lanes.items() if lane.private}
    return names + [
        it.name for key, it in new.lanes.items() if it.private and key not in was_private
    ]


def differences(old: Galaxy, new: Galaxy, what: What, name: str) -> list[Difference]:
    """What differs in a system, a lane or a sector that both maps have."""
    key = sector_key(name) if what == "sectors" else fold(name)
    before, after = (getattr(galaxy, what)[key] for galaxy in (old, new))
    facts = [(it, getattr(before, it), getattr(after, it)) for it in before.__struct_fields__]
    if what == "systems":
        facts.append(("hidden", key in old.hidden, key in new.hidden))
        facts.append(("neighbours", _neighbours(old, key), _neighbours(new, key)))
    return [Difference(*fact) for fact in facts if fact[1] != fact[2]]


def _neighbours(galaxy: Galaxy, key: str) -> tuple[str, ...]:
    near = sorted(galaxy.neighbours.get(key, {}).items())
    return tuple(f"{galaxy.systems[other].name}: {spoken(band)}" for other, band in near)


def _compare(
    what: What, old: Things, new: Things, also_changed: frozenset[str] = frozenset()
) -> Iterator[Change]:
    added, changed = [], []
    for key, thing in paced(new.items()):
        if key not in old:
            added.append(thing.name)
        elif old[key] != thing or key in also_changed:
            changed.append(thing.name)
    yield Change(what, "added", added)
    yield Change(what, "changed", changed)
    yield Change(what, "removed", [it.name for key, it in paced(old.items()) if key not in new])
