"""Finding and rewriting the ships and places in a record, by the types of its fields."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from types import UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin

from msgspec import Struct
from msgspec.structs import fields, replace

from astrogate.campaign.records.record import Entry, R, Record, index
from astrogate.common.references import NO_REFERENCE, Refers, WithKeys
from astrogate.common.text import key_of
from astrogate.rules.places import Place
from astrogate.rules.vessel import Vessel

BY_TYPE = {Place: Refers("place", "copy"), Vessel: Refers("charts", "copy")}

Visit = Callable[[Refers, Any, int | None], Any]
"""Takes a reference's kind, its value and its ship's id. Gives that value, or another."""
Walk = Callable[[Any, Visit, int | None], Any]


class Reference(NamedTuple):
    kind: Refers
    value: Any
    ship_id: int | None

    @property
    def key(self) -> str:
        return key_in(self.kind, self.value)


def key_in(kind: Refers, value: Any) -> str:
    key: str = value.key if kind.by == "copy" else value if kind.by == "key" else key_of(value)
    return key


def rewritten(record: R, visit: Visit, charts: bool = False) -> R:
    """The record with each reference as `visit` gives it. Unchanged, it is the very same.

    It visits the ships and places, or else the `charts`, of which a ship may have hundreds.
    """
    return _walk_struct(charts, record, visit, None) if record.follows_renames else record


def references(record: Record) -> list[Reference]:
    """The ships and places that it names."""
    found = []

    def note(kind: Refers, value: Any, ship_id: int | None) -> Any:
        found.append(Reference(kind, value, ship_id))
        return value

    rewritten(record, note)
    return found


@lru_cache(maxsize=4096)
def referring_to(what: str, key: str, history: bool = False) -> str:
    """The index of the records that name a ship or a place, the oldest first."""
    return index(f"{'<' if history else '>'}{what[0]}", key)


def index_entries(record: Record) -> set[Entry]:
    """The record's own entries, and one for each ship and place that it names."""
    entries = set(record.entries())
    if record.follows_renames:
        history, key = record.is_history, record.key
        age = f"{len(key):x}{key}" if history else ""

        def note(kind: Refers, value: Any, _: int | None) -> Any:
            entries.add((referring_to(kind.to, key_in(kind, value), history), age))
            return value

        rewritten(record, note)
    return entries


def _walk_struct(charts: bool, struct: Any, visit: Visit, _: int | None) -> Any:
    own, walks = _walks_of(struct.__class__, charts)
    for name, id_name, walk in walks:
        if old := getattr(struct, name):
            new = walk(old, visit, id_name and getattr(struct, id_name))
            if new is not old:
                struct = replace(struct, **{name: new})
    return visit(own, struct, None) if own else struct


def _is_wanted(part: Any, charts: bool) -> bool:
    kind = part if isinstance(part, Refers) else BY_TYPE.get(part)
    return kind is not None and (kind.to == "charts") == charts


@cache
def _walks_of(
    kind: type[Struct], charts: bool
) -> tuple[Refers | None, list[tuple[str, Any, Walk]]]:
    """What it is a reference to, and each field that can hold one, with its id's field."""
    ids = {name.removesuffix("_id"): name for name in kind.__struct_fields__ if name[-3:] == "_id"}
    walks = ((each.name, _walk_for(each.type, charts)) for each in fields(kind))
    own = BY_TYPE[kind] if _is_wanted(kind, charts) else None
    return own, [(name, ids.get(name), walk) for name, walk in walks if walk is not _stay]


def _walk_for(hint: Any, charts: bool) -> Walk:
    """The function that visits a type's references."""
    if not any(_is_wanted(part, charts) for part in parts_of(hint)):
        return _stay
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        mark = arguments[-1]
        return _walk_keys(mark, charts) if isinstance(mark, WithKeys) else _walk_one(mark)
    if origin in (Union, UnionType):
        return _walk_either([each for each in arguments if each is not type(None)], charts)
    if origin is dict:
        return _walk_dict(*(_walk_for(each, charts) for each in arguments))
    if origin is list or arguments[1:] == (...,):
        return _walk_items(_walk_for(arguments[0], charts))
    assert issubclass(hint, Struct), f"References within {hint} cannot be found."
    return partial(_walk_struct, charts)


def parts_of(hint: Any, seen: frozenset[type] = frozenset()) -> Iterator[Any]:
    """Every type and mark of a reference within a type, at any depth."""
    if get_origin(hint) is Annotated:
        mark = get_args(hint)[-1]
        if isinstance(mark, WithKeys):
            yield from (part for each in mark.types.values() for part in parts_of(each, seen))
        elif mark != NO_REFERENCE:
            yield mark
    elif arguments := get_args(hint):
        yield from (part for each in arguments for part in parts_of(each, seen))
    elif hint not in seen:
        yield hint
        if isinstance(hint, type) and issubclass(hint, Struct):
            yield from (
                part for each in fields(hint) for part in parts_of(each.type, seen | {hint})
            )


def _stay(value: Any, visit: Visit, ship_id: int | None) -> Any:
    return value


def _walk_one(kind: Refers) -> Walk:
    return lambda value, visit, ship_id: visit(kind, value, ship_id)


def _walk_items(walk: Walk) -> Walk:
    def walk_items(old: Any, visit: Visit, _: int | None) -> Any:
        new = type(old)([walk(each, visit, None) for each in old])
        return old if new == old else new

    return walk_items


def _walk_dict(walk_key: Walk, walk_value: Walk) -> Walk:
    def walk_dict(old: Any, visit: Visit, _: int | None) -> Any:
        new = {walk_key(key, visit, None): walk_value(it, visit, None) for key, it in old.items()}
        return old if new == old else new

    return walk_dict


def _walk_keys(mark: WithKeys, charts: bool) -> Walk:
    walks = {key: _walk_for(hint, charts) for key, hint in mark.types.items()}

    def walk_keys(old: Any, visit: Visit, _: int | None) -> Any:
        new = old | {
            key: walk(old[key], visit, None) for key, walk in walks.items() if old.get(key)
        }
        return old if new == old else new

    return walk_keys


def _walk_either(choices: list[Any], charts: bool) -> Walk:
    if len(choices) == 1:
        return _walk_for(choices[0], charts)
    walks = [(_class_of(each), _walk_for(each, charts)) for each in choices]

    def walk_either(value: Any, visit: Visit, ship_id: int | None) -> Any:
        walk = next((walk for kind, walk in walks if isinstance(value, kind)), _stay)
        return walk(value, visit, ship_id)

    return walk_either


def _class_of(hint: Any) -> Any:
    return (
        _class_of(get_args(hint)[0]) if get_origin(hint) is Annotated else get_origin(hint) or hint
    )
