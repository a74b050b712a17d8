"""JSON: the lists of records in a document, however they are wrapped."""

import re
from collections.abc import Iterator
from itertools import islice
from json import JSONDecoder
from typing import Any

from msgspec import json

from astrogate import limits
from astrogate.common.pacing import give_way, paced
from astrogate.errors import Unprocessable
from astrogate.galaxy.files.geojson import feature_tables
from astrogate.galaxy.files.headings import LOCATING, NAMING
from astrogate.galaxy.files.json_groups import borders_in, grouped_table, is_grouped
from astrogate.galaxy.files.json_records import (
    Record,
    cell_of,
    entry,
    has_role,
    is_entry,
    is_names,
    name_of,
    table_of,
)
from astrogate.galaxy.files.secrecy import says_secret
from astrogate.galaxy.files.table import Table, below_header, filled
from astrogate.galaxy.map_data import at_most

DEEPEST = 4
OBJECTS_LOOKED_AT = 1000
_BETWEEN_DOCUMENTS = re.compile("[\\s\ufeff]*")


def json_tables(text: str) -> list[Table]:
    at_most(limits.CELLS, sum(map(text.count, ",[{")), "values")
    try:
        tables = list(_all_tables(list(_documents(text))))
    except RecursionError:
        raise Unprocessable(
            "This JSON is nested too deeply to be a map.", code="unreadable_map"
        ) from None
    at_most(limits.CELLS, sum(len(each.header) * len(each.rows) for each in tables), "cells")
    return tables


def buried_worlds(text: str) -> str | None:
    """The keys that lead to a world within another record, which is deeper than is read."""
    paths = ((path, each) for document in _documents(text) for path, each in _objects(document, ()))
    for path, record in islice(paths, OBJECTS_LOOKED_AT):
        if len(path) > 1 and name_of(record) and any(has_role(key, *LOCATING) for key in record):
            return ".".join(path)
    return None


def _objects(value: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Record]]:
    if isinstance(value, dict) and len(path) < 3 * DEEPEST:
        yield path, value
        for key, inner in paced(value.items()):
            yield from _objects(inner, (*path, key))
    elif isinstance(value, list):
        for inner in paced(value):
            yield from _objects(inner, path) if isinstance(inner, dict) else ()


def _documents(text: str) -> Iterator[Any]:
    """Each document in the text. JSON Lines has several, as have files sent one after the other."""

    def with_a_pause(record: Record) -> Record:
        give_way()
        return record

    # Python and pandas write NaN for a blank, which only the standard reader takes.
    decoder, at = JSONDecoder(object_hook=with_a_pause, parse_constant=lambda _: None), 0
    while (space := _BETWEEN_DOCUMENTS.match(text, at)) and space.end() < len(text):
        try:
            document, at = decoder.raw_decode(text, space.end())
            json.encode(document)  # It lets half a surrogate pair through, which no reply can hold.
        except ValueError as error:
            raise Unprocessable(
                f"This JSON cannot be read. Mend it: {error}.", code="unreadable_map"
            ) from None
        yield document


def _all_tables(documents: list[Any]) -> Iterator[Table]:
    """The tables of all the documents. One GeoJSON file's lines may go through another's points."""
    features, others = [], []
    for document in paced(documents):
        if isinstance(document, dict) and isinstance(document.get("features"), list):
            features += document["features"]
        else:
            others.append(document)
    yield from _tables(features and {"features": features}, None, DEEPEST)
    if len(others) > 1 and all(map(_is_a_line, paced(others))):
        others = [others]
    for document in others:
        yield from _tables(document, None, DEEPEST)


def _is_a_line(document: Any) -> bool:
    """Whether it is one line of JSON Lines: a record, or a row of cells."""
    if isinstance(document, list):
        return not any(isinstance(each, list | dict) for each in document)
    return not isinstance(document, dict) or not _wraps_records(document)


def _tables(value: Any, key: str | None, depth: int) -> Iterator[Table]:
    if not (value and depth and isinstance(value, list | dict)):
        return
    give_way()
    at_most(limits.ROWS, len(value), "rows")
    features = value.get("features") if isinstance(value, dict) else _features_in(value)
    if features and isinstance(features, list) and not is_names(features):
        at_most(limits.ROWS, len(features), "rows")
        yield from feature_tables(features, key)
    elif is_grouped(value, key):
        yield grouped_table(value, key)._replace(sheet=key if says_secret(key) else None)
        if has_role(key, "sector") and (borders := borders_in(value)):
            yield _numbered(borders, key)
    elif isinstance(value, dict):
        yield from _tables_in_object(value, key, depth)
    elif all(isinstance(each, list) for each in value):
        yield below_header(list(filled([cell_of(cell) for cell in row] for row in value)), key)
    elif says_secret(key) or not is_names(value):
        yield _numbered(value, key)


def _tables_in_object(value: Record, key: str | None, depth: int) -> Iterator[Table]:
    if name_of(value) and not _wraps_records(value):
        yield _numbered([value], key)
    elif _is_by_column(value):
        yield _numbered([dict(zip(value, row, strict=True)) for row in zip(*value.values())], key)  # noqa: B905
    elif all(map(is_names, value.values())) and not any(has_role(at, "hidden") for at in value):
        members = "adjacent" if has_role(key, "sector", "adjacent") else "stops"
        yield _numbered([{"name": name, members: names} for name, names in value.items()], key)
    elif 2 * sum(map(is_entry, paced(value.values()))) > len(value):
        yield _numbered([entry(name, each) for name, each in paced(value.items())], key)
    else:
        for inner_key, inner in value.items():
            yield from _tables(inner, inner_key, depth - 1)


def _numbered(records: list[Any], key: str | None) -> Table:
    return table_of(list(enumerate(paced(records), 1)), key)


def _features_in(records: list[Any]) -> list[Any]:
    first = records[0]
    return records if isinstance(first, dict) and first.get("type") == "Feature" else []


def _is_by_column(value: Record) -> bool:
    """Whether it has a list for each column, as in `{"name": [...], "grid": [...]}`."""
    lengths = {len(each) if isinstance(each, list) else 0 for each in value.values()}
    has_both = all(any(has_role(key, *of) for key in value) for of in (NAMING, LOCATING))
    return len(lengths) == 1 and has_both and all(map(_is_cells, value.values()))


def _is_cells(value: Any) -> bool:
    return isinstance(value, list) and _is_a_line(value)


def _wraps_records(value: Record) -> bool:
    """Whether it holds lists of records. Its own name is then only the document's title."""
    if value.get("type") == "Feature":
        return False
    members = [*value.values()]
    members += [inner for each in members if isinstance(each, dict) for inner in each.values()]
    by_name = any(isinstance(value[key], dict) and has_role(key, "stops") for key in value)
    return by_name or not all(_is_cells(each) for each in members if isinstance(each, list))
