"""JSON objects as the rows of a table."""

from collections.abc import Sequence
from typing import Any

from msgspec import json

from astrogate import limits
from astrogate.common.pacing import paced
from astrogate.galaxy.files.cells import as_text, defused, squares_in
from astrogate.galaxy.files.headings import NAMING, letters, names_a_home, roles
from astrogate.galaxy.files.table import Row, Table
from astrogate.galaxy.map_data import at_most

Record = dict[str, Any]


def has_role(key: str | None, *any_of: str) -> bool:
    return any(role in any_of for role in roles(key or ""))


def name_of(record: Record) -> str:
    texts = [(key, each) for key, each in record.items() if isinstance(each, str)]
    for role in (*NAMING, "lane"):
        for key, text in texts:
            if role in roles(key):
                return text
    return next((text for key, text in texts if letters(key) in ("title", "label")), "")


def is_names(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)


def is_entry(value: Any) -> bool:
    """Whether it is a world or a lane under its name, and no wrapper of further records."""
    facts = value if isinstance(value, dict) else {"": value}
    return any(
        (isinstance(each, str) and (roles(key) or squares_in(each)))
        or (has_role(key, "stops") and is_names(each))
        for key, each in facts.items()
    )


def entry(name: str, value: Any) -> Record:
    facts = value if isinstance(value, dict) else {"grid": value}
    is_named = any(has_role(key, "name", "planet") and isinstance(facts[key], str) for key in facts)
    return facts if is_named else facts | {"name": name}


def table_of(records: Sequence[tuple[int, Any]], key: str | None) -> Table:
    """A table of records, each of which comes with its position in the file."""
    columns: dict[str, int] = {}
    rows: list[Row] = []
    for number, record in paced(records):
        flat = _flat(record) if isinstance(record, dict) else {"name": cell_of(record)}
        for heading in flat:
            columns.setdefault(heading, len(columns))
        at_most(limits.COLUMNS, len(columns), "columns")
        at_most(limits.CELLS, len(columns) * len(records), "cells")
        rows.append((number, [flat.get(heading, "") for heading in columns]))
    header = list(columns) or [""]
    for _, cells in paced(rows):
        assert isinstance(cells, list)
        cells += [""] * (len(header) - len(cells))
    return Table(header, rows, key)


def _flat(record: Record) -> dict[str, str]:
    """A record's cells. `{"sector": {"name": N}, "at": {"grid": G}}` has a sector and a grid."""
    flat = {key: cell_of(each) for key, each in record.items() if not isinstance(each, dict)}
    for key, each in record.items():
        if isinstance(each, dict):
            for inner_key, cell in _flat(each).items():
                if not has_role(inner_key, "name"):
                    flat.setdefault(inner_key, cell)
                else:
                    flat.setdefault(key if roles(key) or names_a_home(key) else inner_key, cell)
    return flat


def cell_of(value: Any) -> str:
    if isinstance(value, list):
        names = [name_of(each) if isinstance(each, dict) else as_text(each) for each in value]
        value = json.encode(names).decode()
    # Cells are read as a spreadsheet's, where an apostrophe before `=` is dropped.
    return defused(value) if isinstance(value, str) and "'" in value else as_text(value)
