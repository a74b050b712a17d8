"""CSV, TSV and the tables of a Markdown file."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import islice, pairwise
from statistics import median_low

from astrogate import limits
from astrogate.common.pacing import paced
from astrogate.errors import Unprocessable
from astrogate.galaxy.files.markup import plain_text
from astrogate.galaxy.files.table import (
    ROWS_ABOVE_HEADER,
    Row,
    Table,
    below_header,
    filled,
    likeness_to_header,
)
from astrogate.galaxy.map_data import at_most

SEPARATORS = ",;\t|"
OPENING = 32_000
_RULE = re.compile(r"(?m)^(?=[^\n]*\|)[ \t|:]*+-[- \t|:]*+\r?$")
"""The line under the header of a Markdown table."""
_PIPE = re.compile(r"(?<!\\)\|(?![^\[\]|]{1,80}\]\])")
"""Between two cells, so neither escaped nor within a link such as `[[Yavin 4|Yavin]]`."""


def text_tables(text: str) -> list[Table]:
    if "|" in text[:OPENING] and _RULE.search(text, 0, OPENING):
        return _markdown_tables(text)
    return [_delimited_table(text)]


def _markdown_tables(text: str) -> list[Table]:
    """Each table is a sheet, named for the heading or the line of text above it."""
    at_most(limits.CELLS, text.count("|") + text.count("\n"), "cells")
    lines = text.splitlines()
    at_most(limits.ROWS, len(lines), "rows")
    found: list[tuple[list[Row], list[Row]]] = []
    headings: list[tuple[int, Row]] = []
    caption: list[Row] = []
    for number, (line, following) in paced(enumerate(pairwise([*lines, ""]), 1)):
        if "|" in line and _RULE.match(following):
            found.append(([*(row for _, row in headings), *caption], []))
        if line.startswith("#"):
            level = len(line) - len(line.lstrip("#"))
            headings = [*(it for it in headings if it[0] < level), (level, _title(number, line))]
            caption = []
        elif "|" not in line:
            caption = [_title(number, line)] if line.strip() else caption
        elif found and not _RULE.match(line) and any(cells := _cells(line)):
            found[-1][1].append((number, cells))
            caption = []
    tables: list[Table] = []
    for titles, rows in paced(found):
        table = below_header(rows, titles[-1][1][0] if titles else f"Table {len(tables) + 1}")
        tables.append(table._replace(titles=[*titles, *(table.titles or ())]))
    return [tables[0]._replace(sheet=None)] if len(tables) == 1 else tables


def _title(number: int, line: str) -> Row:
    return number, [plain_text(line.strip("#: ")[: limits.NAME_LENGTH])]


def _cells(line: str) -> tuple[str, ...]:
    cells = _PIPE.split(line.strip().removeprefix("|").removesuffix("|"))
    return tuple(cell.strip().replace("\\|", "|") for cell in cells)


def _delimited_table(text: str) -> Table:
    separator = max(SEPARATORS, key=lambda each: _fit(text[:OPENING], each))
    line_ends = max(text.count("\n"), text.count("\r"))
    at_most(limits.CELLS, text.count(separator) + line_ends, "cells")
    rows = list(islice(filled(_records(text, separator)), limits.ROWS + 1))
    at_most(limits.ROWS, len(rows), "rows")
    return below_header(rows)


def _fit(opening: str, separator: str) -> tuple[int, int]:
    """How well a separator fits: by the best header that it gives, then by a usual row's cells."""
    reader = csv.reader(StringIO(opening, newline=""), delimiter=separator)
    rows = [cells for _, cells in islice(filled(reader), ROWS_ABOVE_HEADER)] or [[]]
    return max(map(likeness_to_header, rows)), median_low(map(len, rows))


def _records(text: str, separator: str) -> Iterator[list[str]]:
    lines = list(paced(StringIO(text, newline="")))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 0
    try:
        for cells in reader:
            if reader.line_num > start + 1:
                # A stray quote would swallow the rows after it without a word.
                spanned = lines[start : reader.line_num]
                next(csv.reader(spanned, reader.dialect, strict=True))
            start = reader.line_num
            yield cells
    except csv.Error:
        raise Unprocessable(
            f'Line {start + 1:,} has a quotation mark (") that is never closed, or a cell of more '
            f"than {csv.field_size_limit():,} characters. Mend that line.",
            code="unreadable_map",
        ) from None
