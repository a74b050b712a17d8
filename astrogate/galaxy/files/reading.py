"""From tables to worlds, lanes and borders, with every row and column accounted for."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from astrogate import limits
from astrogate.common.pacing import give_way, paced
from astrogate.common.text import count, did_you_mean, fold, series
from astrogate.errors import Fix
from astrogate.galaxy.files import headings, rows, secrecy
from astrogate.galaxy.files.bands import Bands
from astrogate.galaxy.files.cells import Unusable, quoted
from astrogate.galaxy.files.columns import Choices, Columns
from astrogate.galaxy.files.findings import (
    ColumnRead,
    Findings,
    Source,
    TableRead,
    Unclear,
    WorldRow,
)
from astrogate.galaxy.files.headings import LOCATING, NAMING, NOTES, SECRECY, UNREAD
from astrogate.galaxy.files.sheets import sheets_to_read
from astrogate.galaxy.files.table import Table
from astrogate.galaxy.map_data import at_most
from astrogate.galaxy.regions import regions_like
from astrogate.rules.places import parse_region

OF_WORLDS = (
    *NAMING,
    *LOCATING,
    "development",
    "charted",
    "uncharted",
    *SECRECY,
    "distances",
    "surroundings",
    *NOTES,
)
OF_LANES = ("stops", "lane", "from", "to", "order", "discount", *NAMING, *SECRECY)
OF_SECTORS = ("adjacent", "sector", "name")
FIRST_ROWS = 5
ROWS_WITH_ACCENTS = 3


def read_tables(tables: Sequence[Table], choices: Choices, asked: Sequence[str]) -> Findings:
    """Read the sheets that are `asked` for, or else those that are the map."""
    found = Findings()
    choices = {fold(label): role for label, role in choices.items()}
    unused_choices = dict(choices)
    at_most(limits.ROWS, sum(len(table.rows) for table in tables), "rows")
    sheets = []
    for table in tables:
        give_way()
        at_most(limits.COLUMNS, len(table.header), "columns")
        at_most(limits.CELLS, len(table.header) * len(table.rows), "cells")
        if table.rows:
            sheets.append(Columns(table, choices))
    to_read = sheets_to_read(sheets, asked)
    of_worlds = sum(not why_not for why_not in to_read.values())
    for columns in sheets:
        for label, _ in columns.chosen.values():
            unused_choices.pop(label, None)
        if columns in to_read:
            found.rows += len(columns.table.rows)
            table = columns.table
            several = of_worlds > 1 or bool(of_worlds and to_read[columns])
            is_secret = table.hidden or secrecy.says_secret(table.sheet, several)
            used = _read_rows(columns, to_read[columns], is_secret, found)
            if used or not (columns.has(*NAMING) and to_read[columns]):
                found.questions += columns.questions
            _report(columns, used, found)
        else:
            _pass_over(columns, found)
    _check_sheets(asked, [table.sheet for table in tables if table.sheet], found)
    if unused_choices and sheets:
        labels = dict.fromkeys(column.label for each in found.tables for column in each.columns)
        cause = (
            f"`columns` names {quoted(next(iter(unused_choices)))}, which the file lacks. "
            f"Its columns are {series([quoted(label) for label in islice(labels, 30)])}."
        )
        raise Unclear(cause, found.tables, Fix())
    if found.questions:
        question, fix = found.questions[0]
        raise Unclear(question, found.tables, fix)
    _note_unknown_regions(found)
    return found


def _check_sheets(asked: Sequence[str], names: Sequence[str], found: Findings) -> None:
    known = set(map(fold, names))
    if missing := [name for name in asked if fold(name) not in known]:
        has = (
            f"Its sheets are {series([quoted(it) for it in names[:30]])}."
            if names
            else "It has none."
        )
        cause = f"`sheets` names {quoted(missing[0])}, which the file lacks. {has}"
        raise Unclear(cause, found.tables, Fix())


def _pass_over(columns: Columns, found: Findings) -> None:
    table = columns.table
    found.note(_header_of(table), f"The sheet {quoted(table.sheet or '')} was not read.")
    unread = [ColumnRead(label, UNREAD, False, False) for label in columns.labels]
    found.tables.append(TableRead(table.sheet, unread, _first_rows(table), False))


def _read_rows(
    columns: Columns, not_worlds: str | None, is_secret: bool, found: Findings
) -> tuple[str, ...]:
    """Read a table's rows into `found`, and return the roles that were of use."""
    table = columns.table
    header = [text.strip().lower() for text in table.header]
    worlds, updates = len(found.worlds), len(found.updates)
    lanes, sectors = len(found.lanes), len(found.sectors)
    of_lanes = bool(headings.words(table.sheet) & headings.LANE_WORDS)
    bands, was_doubted = Bands(columns, found), False
    for number, cells in paced(table.rows):
        source = Source(number, table.sheet)
        if bands.take(source, cells):
            continue
        line = rows.Line(source, cells, columns, bands, is_secret)
        square = line.square
        try:
            if cells[0].strip().lower() == header[0] and _is_header_again(cells, header):
                raise Unusable("It repeats the header.")
            if not square and rows.is_sector(line):
                found.sectors.append(rows.read_sector(line))
            elif not square and rows.is_lane(line, of_lanes):
                found.lanes.append(rows.read_lane(line))
            elif not_worlds:
                was_doubted = True
                raise Unusable(not_worlds)
            else:
                rows.read_worlds(line, square, found)
        except Unusable as reason:
            found.skip(line.source, str(reason))
        if len(found.worlds) > limits.SYSTEMS:
            at_most(limits.SYSTEMS, len(found.worlds), "systems")
    own = found.worlds[worlds:]
    if own and not (columns.is_of_worlds or columns.is_export or any(map(_is_in_space, own))):
        not_worlds, was_doubted = "No row has a grid square, a sector or a known region.", True
        for row in paced(own):
            found.skip(row.source, not_worlds)
        del found.worlds[worlds:]
    if not_worlds and was_doubted:
        found.doubts.append(not_worlds)
        found.note(_header_of(table), f"These rows were not read as worlds. {not_worlds}")
    used: tuple[str, ...] = OF_LANES if found.lanes[lanes:] else ()
    used += OF_SECTORS if found.sectors[sectors:] else ()
    has_worlds = found.worlds[worlds:] or found.updates[updates:]
    if is_secret and (has_worlds or used):
        why = "the file marks it so" if table.hidden else "of that name"
        found.note(_header_of(table), f"All under {quoted(table.sheet or '')} is hidden, as {why}.")
    return OF_WORLDS + used if has_worlds else used


def _is_header_again(cells: Sequence[str], header: list[str]) -> bool:
    return [text.strip().lower() for text in cells] == header


def _is_in_space(row: WorldRow) -> bool:
    """Whether a row has a place in the galaxy. A list of shops has names and regions too."""
    return bool(row.place.grid or row.place.sector or parse_region(row.place.region or ""))


def _header_of(table: Table) -> Source:
    return Source(table.header_row, table.sheet)


def _report(columns: Columns, used: tuple[str, ...], found: Findings) -> None:
    table = columns.table
    read = list(_columns_read(columns, used or (*OF_WORLDS, *OF_LANES, *OF_SECTORS)))
    for index, column in enumerate(read):
        if (column.role == UNREAD or not used) and table.header[index].strip():
            found.unread_columns[column.label] = None
    found.doubts += columns.doubts
    if used:
        guesses = [columns.guesses.get(index) for index, each in enumerate(read) if each.guessed]
        guesses += columns.marks_secrets.values()
        for guess in filter(None, (table.guess, *dict.fromkeys(guesses), *columns.doubts)):
            found.note(_header_of(table), guess)
    found.tables.append(TableRead(table.sheet, read, _first_rows(table), True))


def _columns_read(columns: Columns, used: tuple[str, ...]) -> Iterator[ColumnRead]:
    for index, label in enumerate(columns.labels):
        roles = [role for role, found in columns.at.items() if index in found]
        if index not in columns.chosen and columns.sample(index):
            roles = [role for role in used if role in roles]
        if "lane" in roles and not columns.has("name") and columns.at["lane"] == [index]:
            roles = ["lane"]
        only_marks = index in columns.marks_secrets and not roles
        roles = ["hidden"] if only_marks else roles
        yield ColumnRead(
            label,
            [*roles, UNREAD][0],
            only_marks or (bool(roles) and index in columns.guesses),
            label in columns.in_doubt,
        )


def _first_rows(table: Table) -> list[tuple[int, list[str]]]:
    """The first rows, and a few more that have accents, so that a wrong encoding shows."""
    later = paced(islice(table.rows, FIRST_ROWS, None))
    accented = (row for row in later if not "".join(row[1]).isascii())
    shown, width = [*table.rows[:FIRST_ROWS], *islice(accented, ROWS_WITH_ACCENTS)], table.header
    return [
        (number, [text[: limits.NAME_LENGTH] for text in cells[: len(width)]])
        for number, cells in shown
    ]


def _note_unknown_regions(found: Findings) -> None:
    """Note each region that the rules lack, at its first row."""
    times = Counter(row.place.region for row in paced(found.worlds))
    unknown = {region for region in paced(times) if region and not parse_region(region)}
    for source, place, *_ in paced(found.worlds if unknown else ()):
        if (region := place.region) and region in unknown:
            give_way()
            unknown.remove(region)
            alike = regions_like(region)
            worlds = count(times[region], "world")
            found.note(
                source,
                f"The rules have no region {quoted(region)}, given for {worlds}."
                f"{did_you_mean(alike)} In D6 it counts as the region of a jump's other end, "
                "unless the house rule `regions` names it.",
            )
