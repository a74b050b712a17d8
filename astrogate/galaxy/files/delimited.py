"""CSV, TSV and the tables of a Markdown file."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import StringIO
from itertools import islice, pairwise
from statistics import median_low

from astrogate import limits
from astrogate.common.pacing import paced
from astrogate.errors import Unprocessable
from astrogate.galaxy.files import secrecy
from astrogate.galaxy.files.markup import plain_text
from astrogate.galaxy.files.table import (
    ROWS_ABOVE_HEADER,
    Row,
    Table,
    below_header,
    filled,
    likeness_to_header,
    tables_in,
)
from astrogate.galaxy.map_data import at_most

SEPARATORS = ",;\t|"
OPENING = 32_000
_RULE = re.compile(r"(?m)^(?=[^\n]*\|)[ \t|:>]*+-[- \t|:]*+\r?$")
"""The line under the header of a Markdown table."""
_PIPE = re.compile(r"(?<!\\)\|(?![^\[\]|]{1,80}\]\])")
"""Between two cells, so neither escaped nor within a link such as `[[Yavin 4|Yavin]]`."""


def text_tables(text: str) -> list[Table]:
    if "|" in text[:OPENING] and _RULE.search(text, 0, OPENING):
        return _markdown_tables(text)
    return _delimited_tables(text)


def _markdown_tables(text: str) -> list[Table]:
    """Each table is a sheet, named for the heading or the line of text above it."""
    at_most(limits.CELLS, text.count("|") + text.count("\n"), "cells")
    lines = [line.lstrip("> \t") for line in paced(text.splitlines())]
    at_most(limits.ROWS, len(lines), "rows")
    found: list[tuple[list[Row], list[Row]]] = []
    headings: list[tuple[int, Row]] = []
    between: list[Row] = []
    """The lines since the last row of a table."""
    in_comment = False
    for number, (line, following) in paced(enumerate(pairwise([*lines, ""]), 1)):
        is_row = bool(_PIPE.search(line)) and not line.startswith("#")
        if is_row and _RULE.match(following) and not in_comment:
            found.append((_titles([row for _, row in headings], between), []))
            between = []
        if line.startswith("#"):
            level = len(line) - len(line.lstrip("#"))
            headings = [*(it for it in headings if it[0] < level), (level, _title(number, line))]
        if not is_row:
            between += [_title(number, line)] if line.strip("-=*_<!> ") else []
        elif found and not _RULE.match(line) and any(cells := _cells(line)):
            # Text between two rows may be a band. A row that is commented out is left unusable.
            found[-1][1].extend([*between, (number, [line] if in_comment else cells)])
            between = []
        in_comment = (in_comment or line.startswith("<!--")) and "-->" not in line
    if found:
        found[-1][1].extend(row for row in between if row[1][0].startswith(("[^", "†")))
    tables_under = Counter(number for titles, _ in found for number, _ in titles)
    tables: list[Table] = []
    for titles, rows in paced(found):
        table = below_header(rows, titles[-1][1][0] if titles else f"Table {len(tables) + 1}")
        own = (cells[0] for number, cells in titles[:-1] if tables_under[number] < len(found))
        is_secret = any(secrecy.says_secret(title, one_of_several=True) for title in own)
        tables.append(table._replace(titles=[*titles, *(table.titles or ())], hidden=is_secret))
    return [tables[0]._replace(sheet=None)] if len(tables) == 1 else tables


def _titles(headings: list[Row], between: list[Row]) -> list[Row]:
    """A table's headings, and of the text under them the last line and any that says `Secret`."""
    text = [row for row in between if not headings or row[0] > headings[-1][0]]
    return [*headings, *[row for row in text[:-1] if secrecy.is_mark(row[1][0])][-1:], *text[-1:]]


def _title(number: int, line: str) -> Row:
    return number, [plain_text(line.strip("#: ")[: limits.NAME_LENGTH])]


def _cells(line: str) -> tuple[str, ...]:
    cells = _PIPE.split(line.strip().removeprefix("|").removesuffix("|"))
    return tuple(cell.strip().replace("\\|", "|") for cell in cells)


def _delimited_tables(text: str) -> list[Table]:
    separator = max(SEPARATORS, key=lambda each: _fit(text[:OPENING], each))
    line_ends = max(text.count("\n"), text.count("\r"))
    at_most(limits.CELLS, text.count(separator) + line_ends, "cells")
    rows = list(islice(filled(_records(text, separator)), limits.ROWS + 1))
    at_most(limits.ROWS, len(rows), "rows")
    return tables_in(rows)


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
