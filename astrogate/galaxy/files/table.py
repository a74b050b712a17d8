"""Every kind of file is first made into tables of text."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from astrogate.common.pacing import paced
from astrogate.galaxy.files.cells import squares_in
from astrogate.galaxy.files.export import is_export
from astrogate.galaxy.files.headings import may_name_worlds, roles
from astrogate.galaxy.files.markup import MAY_HAVE_MARKUP, plain_text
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
    """The workbook hides this sheet."""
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


def below_header(rows: Sequence[Row], sheet: str | None = None) -> Table:
    """The table that begins at the header. Without a header, every row is kept."""
    bracketed = {number: cells for number, cells in paced(rows) if "[[" in "".join(cells)}
    if rows and not is_export(rows[0][1]):
        rows = list(map(_without_markup, paced(rows)))
    opening = [cells for _, cells in rows[:ROWS_ABOVE_HEADER]]
    at = _header_among(opening)
    if at is None:
        return Table([""] * max(map(len, opening), default=0), rows, sheet, titles=())
    return Table(
        opening[at], rows[at + 1 :], sheet, rows[at][0], titles=rows[:at], bracketed=bracketed
    )


def _without_markup(row: Row) -> Row:
    number, cells = row
    return (
        (number, tuple(map(plain_text, cells))) if MAY_HAVE_MARKUP.search(" ".join(cells)) else row
    )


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
