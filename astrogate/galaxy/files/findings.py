"""What has been read from a file, and what the GM should be told about it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from astrogate.error_codes import Code
from astrogate.errors import Fix, Unprocessable
from astrogate.galaxy.map_data import Band, MapNote
from astrogate.rules.places import Place

SAY_WHICH = Fix(
    "A map has a column headed `name`, and one headed `grid`, `sector` or `region`. Change the "
    'headings, or say which column is which, as in ?columns={"Body":"name","Where":"grid"}.',
    console="If it is a map, choose below which column holds the names, and which the squares, "
    "sectors or regions.",
)


class Source(NamedTuple):
    row: int
    sheet: str | None


class Remark(NamedTuple):
    source: Source
    reason: str


class WorldRow(NamedTuple):
    source: Source
    place: Place
    hidden: bool | None
    notes: tuple[MapNote, ...] | None = None
    """None if the file has no column for them."""


class LaneRow(NamedTuple):
    source: Source
    name: str
    stops: list[str]
    position: float
    """Where these stops come among the other rows of the same lane."""
    discount: int | None
    private: bool | None


class SectorRow(NamedTuple):
    source: Source
    name: str
    adjacent: list[str]


class NeighbourRow(NamedTuple):
    source: Source
    one: str
    other: str
    band: Band


class ColumnRead(NamedTuple):
    label: str
    role: str
    guessed: bool
    in_doubt: bool


class TableRead(NamedTuple):
    sheet: str | None
    columns: list[ColumnRead]
    first_rows: list[tuple[int, list[str]]]
    read: bool


@dataclass
class Findings:
    rows: int = 0
    worlds: list[WorldRow] = field(default_factory=list)
    updates: list[WorldRow] = field(default_factory=list)
    """Rows with no square, sector or region. They can only change a world that is on the map."""
    lanes: list[LaneRow] = field(default_factory=list)
    sectors: list[SectorRow] = field(default_factory=list)
    neighbours: list[NeighbourRow] | None = None
    """None if the file has no column for them."""
    world_notes: dict[str, list[MapNote]] = field(default_factory=dict)
    """By the key of the world, once the rows have been put on the map."""
    skipped: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)
    tables: list[TableRead] = field(default_factory=list)
    unread_columns: dict[str, None] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)
    """What may explain why the file gave no map."""
    questions: list[tuple[str, Fix]] = field(default_factory=list)
    """What only the GM can settle, and how to. The file is refused with the first."""

    @property
    def unread_sheets(self) -> list[str]:
        return list(dict.fromkeys(it.sheet for it in self.tables if it.sheet and not it.read))

    def ask(self, question: str, fix: Fix | str) -> None:
        self.questions.append((question, Fix(fix) if isinstance(fix, str) else fix))

    def skip(self, source: Source, reason: str) -> None:
        self.skipped.append(Remark(source, reason))

    def note(self, source: Source, reason: str) -> None:
        """Report a guess, or a row that was used though not just as it was written."""
        self.notes.append(Remark(source, reason))


class Unclear(Unprocessable):
    """The file has tables, and might be a map if the GM said how to read them."""

    def __init__(
        self,
        cause: str,
        tables: Sequence[TableRead],
        fix: Fix = SAY_WHICH,
        code: Code = "unclear_map",
    ) -> None:
        super().__init__(cause, fix=fix, code=code)
        self.tables = tables
