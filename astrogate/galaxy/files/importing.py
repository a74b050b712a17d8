"""From a file's bytes to a map, with every row accounted for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from astrogate import limits
from astrogate.common.pacing import give_way, paced
from astrogate.common.text import fold, series
from astrogate.errors import Fix, TooLarge, Unprocessable
from astrogate.galaxy.files import other_files
from astrogate.galaxy.files.cells import quoted
from astrogate.galaxy.files.columns import Choices
from astrogate.galaxy.files.delimited import text_tables
from astrogate.galaxy.files.findings import SAY_WHICH, Findings, Unclear
from astrogate.galaxy.files.json_tables import buried_worlds, json_tables
from astrogate.galaxy.files.lanes import lay_borders, lay_lanes
from astrogate.galaxy.files.other_files import FORMATS
from astrogate.galaxy.files.reading import read_tables
from astrogate.galaxy.files.table import Table, any_text
from astrogate.galaxy.files.workbook import is_workbook, workbook_tables
from astrogate.galaxy.files.worlds import check_squares, place_worlds
from astrogate.galaxy.galaxy import Galaxy
from astrogate.galaxy.map_data import Neighbours, at_most, check_lanes, check_neighbours
from astrogate.limits import MAP_BYTES, MIB, SYSTEMS

ENCODINGS = ["utf_16", "utf_8", "cp1252"]
_JSON = re.compile(r"""\s*(\{|\[\s*["\[\]{])""")
EMPTY = Galaxy(())
WORLDS_FIRST = Fix(
    "A name with a list of worlds is read as a lane, so import its worlds first. If it is a "
    "sector with its systems, list the systems themselves, each with a `sector`."
)


class Imported(NamedTuple):
    galaxy: Galaxy
    findings: Findings


def import_map(
    data: bytes,
    old: Galaxy = EMPTY,
    merge: bool = False,
    columns: Choices | None = None,
    sheets: Sequence[str] = (),
    far_squares: bool = False,
) -> Imported:
    return lay_out(read_file(data, columns or {}, sheets), old, merge, far_squares)


def read_file(data: bytes, columns: Choices, sheets: Sequence[str]) -> Findings:
    if len(data) > MAP_BYTES:
        raise TooLarge(f"A map's file may be at most {MAP_BYTES // MIB} MiB.", code="too_large")
    other_files.check_bytes(data)
    text = "" if is_workbook(data) else _text_of(data)
    is_json = _JSON.match(text)
    if is_workbook(data):
        tables = workbook_tables(data)
    else:
        tables = json_tables(text) if is_json else text_tables(text)
    found = read_tables(tables, columns, sheets)
    has_map = found.worlds or found.updates or found.lanes or found.sectors
    if is_json and not has_map and (path := buried_worlds(text)):
        raise Unclear(
            f"This JSON has its worlds nested in other records, under {quoted(path)}.",
            found.tables,
            Fix("Save the worlds as a list of their own."),
        )
    if not found.rows:
        raise Unprocessable(
            f"This file has no rows of worlds or lanes. {FORMATS}", code="unreadable_map"
        )
    if not has_map:
        raise Unclear(_why_no_map(tables, found), found.tables)
    return found


def lay_out(found: Findings, old: Galaxy, merge: bool, far_squares: bool) -> Imported:
    """The map that follows `old`. What was secret stays so, unless the file says otherwise."""
    found = replace(found, skipped=found.skipped.copy(), notes=found.notes.copy())
    # A file without worlds would be no map, so it takes the place only of its own kind.
    keep = merge or not found.worlds
    kept = old if keep else EMPTY
    if not far_squares:
        check_squares(found, old)
    worlds = place_worlds(found, old, keep)
    at_most(SYSTEMS, len(worlds.systems), "systems")
    on_map, found.world_notes = Galaxy(worlds.systems), worlds.notes
    lanes, sectors = lay_lanes(found, on_map, old.lanes, merge), lay_borders(found)
    if not (found.worlds or worlds.updated or lanes or sectors):
        raise Unclear(
            _no_row_usable(found), found.tables, WORLDS_FIRST if found.lanes else SAY_WHICH
        )
    if merge or not lanes:
        lanes = {**kept.lanes, **lanes}
    if merge or not sectors:
        sectors = {**kept.sectors, **sectors}
    near = (*(old.pairs if keep or found.neighbours is None else ()), *_neighbours(found, on_map))
    galaxy = Galaxy(
        worlds.systems, lanes.values(), sectors.values(), worlds.hidden, on_map.names, near
    )
    check_neighbours(len(galaxy.pairs), max(map(len, galaxy.neighbours.values()), default=0))
    at_most(limits.SECTORS, len(galaxy.sectors), "sectors")
    check_lanes([len(lane.systems) for lane in paced(galaxy.lanes.values())])
    for remarks in (found.skipped, found.notes):
        remarks.sort(key=lambda remark: (remark.source.sheet or "", remark.source.row))
    return Imported(galaxy, found)


def _neighbours(found: Findings, on_map: Galaxy) -> Iterator[Neighbours]:
    for source, one, other, band in paced(found.neighbours or ()):
        if missing := [name for name in (one, other) if not on_map.find(name)]:
            found.note(source, f"{quoted(missing[0])} is not on the map, so it is no neighbour.")
        else:
            yield Neighbours(fold(one), fold(other), band)


def _text_of(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # Its guess by language misreads short files of alien names, so take the first that decodes.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=10, preemptive_behaviour=False)
    match = min(matches, key=lambda each: ENCODINGS.index(each.encoding), default=None)
    if match is None:
        raise Unprocessable(
            f"This is not text in UTF-8, UTF-16 or Windows-1252. {FORMATS}", code="unreadable_map"
        )
    text = str(match)
    give_way()
    other_files.check_text(text)
    return text


def _why_no_map(tables: list[Table], found: Findings) -> str:
    if not any(any_text(table.header) for table in tables):
        opening = next(" ".join(table.rows[0][1][:9]) for table in tables if table.rows)
        return f"This file begins {quoted(opening)}, and has no header that names its columns."
    return _no_row_usable(found)


def _no_row_usable(found: Findings) -> str:
    causes = dict.fromkeys(found.doubts[:3])
    for source, reason in found.skipped[:1]:
        causes = causes if reason in causes else {f"Row {source.row}: {reason}": None} | causes
    if unread := found.unread_sheets[:10]:
        causes[f"These sheets were not read: {series(list(map(quoted, unread)))}."] = None
    return " ".join(("No row can be used.", *causes))
