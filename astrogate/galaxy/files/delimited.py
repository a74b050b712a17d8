"""CSV and TSV."""

import csv
from collections.abc import Iterator
from io import StringIO
from itertools import islice
from statistics import median_low

from astrogate import limits
from astrogate.common.pacing import paced
from astrogate.errors import Unprocessable
from astrogate.galaxy.files.table import (
    ROWS_ABOVE_HEADER,
    Table,
    below_header,
    filled,
    likeness_to_header,
)
from astrogate.galaxy.size_checks import at_most

SEPARATORS = ",;\t|"
OPENING = 32_000


def delimited_table(text: str) -> Table:
    separator = max(SEPARATORS, key=lambda each: _fit(text[:OPENING], each))
    line_ends = max(text.count("\n"), text.count("\r"))
    at_most(limits.CELLS, text.count(separator) + line_ends, "cells")
    rows = list(islice(filled(_records(text, separator)), limits.ROWS + 1))
    at_most(limits.ROWS, len(rows), "rows")
    return below_header(rows)


def _fit(opening: str, separator: str) -> tuple[int, int]:
    """The best header that it gives, and failing that the most cells in a usual row."""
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
