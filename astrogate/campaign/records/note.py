"""Notes on places and ships, the GM's tables, and what comes of rolling on them."""

from typing import ClassVar, Literal, Self

from msgspec.structs import replace

from astrogate.campaign.records.activity import jump_addresses
from astrogate.campaign.records.record import Entry, Record, Stored, Subject, Timed, index, position
from astrogate.campaign.records.riders import ShipRef
from astrogate.campaign.records.viewer import EVERYONE, Viewer
from astrogate.common.references import ShipName, Text
from astrogate.common.text import key_of
from astrogate.rules.dice import Roll
from astrogate.rules.places import Place

Topic = Literal["system", "sector", "region", "ship", "hyperspace"]
Audience = Literal["gm", "players", "crew"]
NOTES = "n"


def notes_for(feed: str) -> str:
    return index(NOTES, feed)


def notes_rolling(table_key: str) -> str:
    return index("n[", table_key)


class Note(Stored, frozen=True):
    serial: int
    text: Text
    audience: Audience = "gm"
    crew: tuple[Text, ...] = ()
    """The feeds of the crew that wrote it. Empty for the GM's."""
    tables: tuple[Text, ...] = ()
    """The keys of the tables that its text names."""
    once: bool = False
    shown: bool = False
    """It was for `once`, and has had its turn."""
    imported: bool = False
    """It came with a map, so the next import of that world's notes replaces it."""

    @property
    def feeds(self) -> tuple[str, ...]:
        return {"gm": (), "players": (EVERYONE,), "crew": self.crew}[self.audience]

    def is_changeable_by(self, viewer: Viewer) -> bool:
        return viewer.hears(self.crew)


class Notes(Record, frozen=True):
    """All the notes about one thing. They are one record, so an arrival reads them by address."""

    prefix: ClassVar[str] = NOTES

    topic: Topic
    place: Place | None = None
    area: Text = ""
    """The name of a sector or a region."""
    area_key: Text = ""
    ship: ShipName | None = None
    ship_id: int = 0
    notes: tuple[Note, ...] = ()

    @property
    def key(self) -> str:
        return f"{self.topic}:{self.place.key if self.place else self.ship_id or self.area_key}"

    @property
    def name(self) -> str:
        return self.place.name if self.place else self.ship or self.area or self.topic

    @property
    def told_to(self) -> Literal["gm"]:
        """Players are shown a note only while they may see the thing itself."""
        return "gm"

    def joined_with(self, other: Self) -> Self:
        return replace(self, notes=other.notes + self.notes)

    def reads_next(self) -> list[str]:
        tables = [Table.address_for(key) for note in self.notes for key in note.tables]
        return [TableList.address_for(), *tables] if tables else []

    def entries(self) -> list[Entry]:
        entries = [(notes_rolling(key), "") for note in self.notes for key in note.tables]
        for note in self.notes:
            indexes = (NOTES, *map(notes_for, note.feeds))
            entries += [(name, position(note.serial)) for name in indexes]
        return entries


class HalfWay(Timed, frozen=True, kw_only=True):
    """The timer for the notes about hyperspace on one jump. It lasts as long as the jump."""

    prefix: ClassVar[str] = "halfway"

    jump: int

    @property
    def key(self) -> str:
        return str(self.jump)

    def refers_to(self) -> list[str]:
        return jump_addresses(self.jump)

    def reads_when_due(self) -> tuple[str, ...]:
        return (*self.refers_to(), Notes("hyperspace").address)


class Row(Stored, frozen=True):
    """It is drawn by any total from `lowest` to `highest`."""

    text: Text
    lowest: int
    highest: int


class Table(Record, frozen=True):
    prefix: ClassVar[str] = "table"

    name: Text
    rows: tuple[Row, ...]
    dice: Text | None = None
    """None for a table of weights, whose rows then divide one large die between them."""

    @property
    def key(self) -> str:
        return key_of(self.name)


class Listed(Stored, frozen=True):
    name: Text
    rows: int
    dice: Text | None = None
    tables: tuple[Text, ...] = ()
    """The keys of the tables that its rows name."""


class TableList(Record, frozen=True):
    """Every table in brief, so that checking a name or a ring reads no rows."""

    prefix: ClassVar[str] = "tables"

    by_key: dict[Text, Listed] = {}


class RollCount(Record, frozen=True):
    """How many rolls each audience has been shown. A secret roll shifts no public one."""

    prefix: ClassVar[str] = "rolls"

    by_audience: dict[Text, int] = {}


class ShownNote(Subject, frozen=True):
    """The subject of `note.shown`."""

    prefix: ClassVar[str] = "shown"

    serial: int
    topic: Topic
    name: str
    text: str
    """With its rolls filled in."""
    ships: tuple[ShipRef, ...]
    """Of the jump that it shows on. A viewer is told of the first that it may see."""
    is_news: bool = False
    """It is no standing description, which would say the same on every visit."""


class MadeRoll(Subject, frozen=True):
    """The subject of `roll.made`."""

    prefix: ClassVar[str] = "rolled"

    name: str
    """The dice code, or the table's name."""
    total: int
    rolls: tuple[Roll, ...] = ()
    text: str | None = None
    """None for plain dice."""
    by: str | None = None
    """The label of a player's token."""
