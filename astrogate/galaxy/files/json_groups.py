"""JSON that lists its worlds under their squares, sectors or regions."""

from collections.abc import Iterator
from typing import Any

from astrogate.common.pacing import paced
from astrogate.common.text import series
from astrogate.galaxy.files.cells import squares_in
from astrogate.galaxy.files.grid_columns import mostly
from astrogate.galaxy.files.headings import LANE_WORDS, LOCATING, SECRECY, words
from astrogate.galaxy.files.json_records import Record, entry, has_role, is_names, name_of, table_of
from astrogate.galaxy.files.table import Table
from astrogate.rules.places import parse_region

SPOKEN = {"region": "regions", "sector": "sectors", "grid": "grid squares"}
KEYS_LOOKED_AT = 200


def is_grouped(value: list[Any] | Record, key: str | None) -> bool:
    if words(key) & LANE_WORDS:
        return False
    groups = [each for each in _items(value) if isinstance(each, dict) and _members(each)]
    if has_role(key, "sector", "region"):
        return bool(groups)
    if isinstance(value, dict):
        return bool(_what_keys_are(value))
    return any(not name_of(group) and _facts(group) for group in groups)


def grouped_table(value: list[Any] | Record, key: str | None) -> Table:
    guessed: dict[str, None] = {}
    worlds = list(enumerate(_worlds(value, _role_under(key), {}, guessed), 1))
    table = table_of(worlds, None)
    what = series([SPOKEN[role] for role in guessed])
    return table._replace(guess=f"The JSON's keys were read as {what}.") if guessed else table


def borders_in(value: list[Any] | Record) -> list[Record]:
    """The borders of sectors that list their neighbours beside their worlds."""
    named = value.items() if isinstance(value, dict) else (("", each) for each in value)
    return [
        {"name": name_of(group) or name, key: group[key]}
        for name, group in paced(named)
        if isinstance(group, dict)
        for key in group
        if has_role(key, "adjacent")
    ]


def _worlds(value: Any, role: str | None, facts: Record, guessed: Record) -> Iterator[Record]:
    """The worlds within a value. `role` is what its items or keys are known to be."""
    if isinstance(value, list):
        for each in paced(value):
            if isinstance(each, dict) and _members(each) and (role or not name_of(each)):
                own = {role: name_of(each)} if role and name_of(each) else {}
                yield from _within(each, facts | own, guessed)
            elif not role:
                yield _completed(each if isinstance(each, dict) else {"name": each}, facts)
    elif not isinstance(value, dict):
        yield _completed({"name": value}, facts)
    elif _members(value):
        yield from _within(value, facts, guessed)
    elif name_of(value):
        yield _completed(value, facts)
    else:
        keys_are = role or _what_keys_are(value)
        for key, inner in paced(value.items()):
            if own_role := keys_are or ("sector" if _is_group(inner) else None):
                guessed |= {} if role else {own_role: None}
                yield from _worlds(inner, None, facts | {own_role: key}, guessed)
            else:
                yield _completed(entry(key, inner), facts)


def _within(group: Record, facts: Record, guessed: Record) -> Iterator[Record]:
    for key in _members(group):
        yield from _worlds(group[key], _role_under(key), facts | _facts(group), guessed)


def _completed(world: Record, facts: Record) -> Record:
    """A world with the facts of the group that lists it, where it gives none of its own."""
    return world | {key: fact for key, fact in facts.items() if world.get(key) in (None, "")}


def _what_keys_are(value: Record) -> str | None:
    keys = [key[:80] for key, _ in zip(value, range(KEYS_LOOKED_AT), strict=False)]
    if mostly(parse_region, keys):
        return "region"
    # Ids such as `p1` and `p2` look like squares, but have one letter and no dash.
    like_ids = len({key[:1] for key in keys}) == 1 and not any("-" in key for key in keys)
    has_squares = mostly(
        lambda key: isinstance(value.get(key), str) and squares_in(value[key]), keys
    )
    return "grid" if mostly(squares_in, keys) and not (like_ids or has_squares) else None


def _role_under(key: str | None) -> str | None:
    return next((role for role in ("sector", "region") if has_role(key, role)), None)


def _members(group: Record) -> list[str]:
    """The keys under which it lists worlds or sectors."""
    return [
        key
        for key, each in group.items()
        if isinstance(each, list | dict)
        and has_role(key, "planet", "system", "sector")
        and key.lower().endswith("s")
    ]


def _facts(group: Record) -> Record:
    return {
        key: each
        for key, each in group.items()
        if has_role(key, *LOCATING, *SECRECY) and not isinstance(each, list | dict)
    }


def _is_group(value: Any) -> bool:
    if not isinstance(value, dict):
        return isinstance(value, list)
    is_by_name = all(
        (isinstance(each, dict) or (isinstance(each, str) and squares_in(each)) or is_names(each))
        and not has_role(key, *LOCATING, "order")
        for key, each in value.items()
    )
    return bool(value) and (is_by_name or bool(_members(value)))


def _items(value: list[Any] | Record) -> list[Any]:
    return (value if isinstance(value, list) else list(value.values()))[:KEYS_LOOKED_AT]
