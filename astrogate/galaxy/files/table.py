"""Every kind of file is first made into tables of text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from astrogate.common.pacing import paced
from astrogate.galaxy.files import secrecy
from astrogate.galaxy.files.cells import squares_in, tidy
from astrogate.galaxy.files.export import is_export
from astrogate.galaxy.files.headings import letters, may_name_worlds, roles
from astrogate.galaxy.files.markup import MARKUP_SIGNS, plain_text
from astrogate.limits import NAME_LENGTH
from astrogate.rules.places import parse_region

Row = tuple[int, Sequence[str]]
"""The number that a spreadsheet shows beside a row, and its cells."""

ROWS_ABOVE_HEADER = 30
CELLS_LOOKED_AT = 100


class Table(NamedTuple):
    header: Sequence[str]
    """Blank where the file has none."""
    rows: Sequence[Row]
    sheet: str | None = None
    """The sheet, or the key of a JSON object, that the rows are under."""
    header_row: int = 1
    hidden: bool = False
    """The workbook hides this sheet, or the page has it under a heading such as `GM`."""
    guess: str | None = None
    """What was assumed in making the table."""
    not_worlds: str | None = None
    """Why no row can be a world, where the file's format tells."""
    titles: Sequence[Row] | None = None
    """The rows above the header. None for JSON's records, among which no row is a band."""
    bracketed: Mapping[int, Sequence[str]] = {}
    """The rows with `[[`, as they were written. In a note, that is a roll and no wiki link."""


def filled(rows: Iterable[Sequence[str]]) -> Iterable[Row]:
    """The rows that have text, numbered. The garbage collector soon stops looking at tuples."""
    numbered = enumerate(map(tuple, paced(rows)), 1)
    return ((number, cells) for number, cells in numbered if any_text(cells))


def any_text(cells: Sequence[str]) -> bool:
    return bool("".join(cells).strip())


def likeness_to_header(cells: Sequence[str]) -> int:
    """How many different usual headings a row has."""
    cells = cells[:CELLS_LOOKED_AT]
    if _width(cells) < 2:
        return 0
    known = {roles(text) or may_name_worlds(text) for text in cells} - {False}
    return 0 if len(known) < 3 and _gives_a_place(cells) else len(known)


def tables_in(rows: Sequence[Row], sheet: str | None = None) -> list[Table]:
    """The tables of a sheet, or of a CSV file. Other headings further down begin another."""
    starts = [0] if rows and is_export(rows[0][1]) else [0, *_later_starts(rows)]
    if len(starts) == 1:
        return [below_header(rows, sheet)]
    tables = []
    for start, end in pairwise([*starts, len(rows)]):
        number, cells = rows[start]
        title = tidy("".join(cells))[:NAME_LENGTH] if _width(cells) == 1 else f"From row {number}"
        name = (f"{sheet}: {title}" if start else sheet) if sheet else title
        tables.append(below_header(rows[start:end], name))
    return tables


def _later_starts(rows: Sequence[Row]) -> Iterator[int]:
    """Where each later table begins: at its header, or at the titles above that."""
    header: list[str] = []
    last_of_table = since_blank = 0
    if rows and rows[-1][0] - rows[0][0] < len(rows):
        rows = rows[:ROWS_ABOVE_HEADER]  # None is blank, so none further down is set apart.
    for at, (number, cells) in paced(enumerate(rows)):
        since_blank = since_blank + 1 if at and number == rows[at - 1][0] + 1 else 0
        is_set_apart = since_blank < 3
        if not (is_set_apart or at < ROWS_ABOVE_HEADER):
            last_of_table = at if header else 0
        elif _is_header(cells, rows[last_of_table][1] if last_of_table else (), is_set_apart):
            headings = [letters(text) for text in cells if text]
            if last_of_table and headings != header:
                yield last_of_table + 1
            if headings != header:
                header, last_of_table = headings, 0
        elif header and _width(cells) > 1:
            last_of_table = at


def _is_header(cells: Sequence[str], above: Sequence[str], is_set_apart: bool) -> bool:
    """`Hoth, Planet, Secret` is a world, although two of its cells are usual headings."""
    texts = [text for text in cells[:CELLS_LOOKED_AT] if text and not secrecy.is_plain(text)]
    if texts and not roles(texts[0]):
        texts = [text for text in texts if text not in above] if is_set_apart else []
    return likeness_to_header(texts) > 1 and not _gives_a_place(texts)


def below_header(rows: Sequence[Row], sheet: str | None = None) -> Table:
    """The table that begins at the header. Without a header, every row is kept."""
    bracketed: dict[int, Sequence[str]] = {}
    if rows and not is_export(rows[0][1]):
        rows = list(rows)
        for index, (number, cells) in enumerate(paced(rows)):
            if MARKUP_SIGNS.search(text := "".join(cells)):
                rows[index] = number, tuple(map(plain_text, cells))
                bracketed |= {number: cells} if "[[" in text else {}
    opening = [cells for _, cells in rows[:ROWS_ABOVE_HEADER]]
    at = _header_among(opening)
    if at is None and secrecy.is_mark(sheet or "") and set(map(len, opening)) == {1}:
        # A bare list under `Secret worlds` needs no header.
        return Table(["Name"], [row for row in paced(rows) if not roles(row[1][0])], sheet)
    if at is None:
        return Table([""] * max(map(len, opening), default=0), rows, sheet, titles=())
    header, titles = _with_upper_row(opening[at], rows[:at])
    return Table(header, rows[at + 1 :], sheet, rows[at][0], titles=titles, bracketed=bracketed)


def _with_upper_row(header: Sequence[str], titles: Sequence[Row]) -> tuple[list[str], list[Row]]:
    """The header and the titles. In a header of two rows, `Secret` may stand over its column."""
    if not titles:
        return list(header), []
    number, upper = titles[-1]
    joined, left = [], []
    first = next(index for index, heading in enumerate(header) if heading)
    for index, (above, heading) in enumerate(zip_longest(upper, header, fillvalue="")):
        is_over_column = index > first and (heading or _width(upper) > 1) and above != heading
        moves = is_over_column and secrecy.is_mark(above) and not roles(heading)
        joined.append(f"{above} {heading}".strip() if moves else heading)
        left.append("" if moves or above == heading else above)
    return joined, [*titles[:-1], (number, left)]


def _header_among(rows: list[Sequence[str]]) -> int | None:
    """Which row is the header. A cell that says `Planet` among the worlds does not make one."""
    scores = [likeness_to_header(cells) for cells in rows]
    if max(scores, default=0) < 2:
        first_place = next((at for at, cells in enumerate(rows) if _gives_a_place(cells)), None)
        rows = rows[:first_place]
    widest = max(map(_width, rows), default=0)
    ranks = [(score, _width(cells) == widest) for score, cells in zip(scores, rows, strict=False)]
    return ranks.index(max(ranks)) if widest > 1 else None


def _width(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))


def _gives_a_place(cells: Sequence[str]) -> bool:
    facts = [text for text in cells[:CELLS_LOOKED_AT] if text]
    return len(facts) > 1 and any(squares_in(text) or parse_region(text[:80]) for text in facts)
