"""What has been read from a file, and what the GM should be told about it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from astrogate.rules.places import Place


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


@dataclass
class Findings:
    rows: int = 0
    worlds: list[WorldRow] = field(default_factory=list)
    lanes: list[LaneRow] = field(default_factory=list)
    sectors: list[SectorRow] = field(default_factory=list)
    skipped: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)
    unread_columns: dict[str, None] = field(default_factory=dict)

    def skip(self, source: Source, reason: str) -> None:
        self.skipped.append(Remark(source, reason))

    def note(self, source: Source, reason: str) -> None:
        """The row was used, though not just as it was written."""
        self.notes.append(Remark(source, reason))
