"""An entry on the agenda: a note, a deadline, or an order that is given later."""

from typing import Annotated, ClassVar, Literal

from astrogate.campaign.records.record import Entry, Record, Stored, Timed, index, position
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import GM, Viewer, crew_feed
from astrogate.common.durations import Duration
from astrogate.common.references import (
    ShipMention,
    ShipName,
    Text,
    TypedPlace,
    TypedShip,
    WithKeys,
)
from astrogate.common.text import key_of
from astrogate.common.types import Json
from astrogate.rules.places import Place

AGENDA = "agenda"
AGENDA_BY_TIME = index(AGENDA, "at")
PLAYERS_ENTRIES = index(AGENDA, "players")
DEADLINES = index(AGENDA, "deadlines")
EntryKind = Literal["note", "deadline", "jump", "voyage"]
OrderBody = Annotated[
    Json,
    WithKeys(
        {
            "ship": ShipName,
            "with": list[ShipName],
            "follow": TypedShip,
            "to": TypedPlace | Annotated[Json, WithKeys({"ship": TypedShip})],
            "via": list[TypedPlace],
            "avoid": list[TypedPlace],
        }
    ),
]


def deadlines_of(ship_id: int) -> str:
    return index(AGENDA, crew_feed(ship_id))


def entries_for(audience: str) -> str:
    """The index of the entries that are for all players, or for crews, in the order of times."""
    return index(AGENDA, "for", audience)


def entries_naming(ship: str) -> str:
    """The index of a ship's entries, in the order of their times."""
    return index(AGENDA, "ship", key_of(ship))


class Author(Stored, frozen=True):
    """The player's token that made an entry. It is copied, since an export has no tokens."""

    serial: int
    label: Text | None = None
    ships: tuple[ShipMention, ...] = ()
    ship_ids: tuple[int, ...] = ()


class AgendaEntry(Timed, frozen=True, kw_only=True):
    prefix: ClassVar[str] = "agenda"

    serial: int
    kind: EntryKind
    at: int
    every: int | None = None
    period: Duration | None = None
    """`every` as it was given, where its length depends on the house rules."""
    first_at: int | None = None
    """The time that it was given, unless that was one period from then."""
    until: int | None = None
    author: Author | None = None
    """None for the GM."""
    audience: Literal["gm", "players", "crew"] = "gm"
    crew_of: ShipName | None = None
    """The ship for whose crew alone a note is."""
    note: Text | None = None
    ship: ShipName | None = None
    ship_id: int = 0
    place: Place | None = None
    """Where a deadline's ship is due."""
    order: OrderBody = {}
    """The body of a jump or a voyage, as its form loaded it."""
    ship_is_there: bool | None = None
    """In an event: whether a deadline was met."""
    failure: Text | None = None
    """In an event: why the order was not given."""
    risk: float | None = None
    """In an event: the risk for which it was not."""
    is_abridged: bool = False
    """In an event: the order's longest fields are left out."""

    @property
    def key(self) -> str:
        return str(self.serial)

    @property
    def told_to(self) -> Literal["gm", "crews", "players"]:
        return "crews" if self.audience == "crew" else self.audience

    @property
    def only_for(self) -> str | None:
        return self.ship if self.audience == "crew" else None

    @property
    def is_order(self) -> bool:
        return self.kind in ("jump", "voyage")

    @property
    def ship_address(self) -> str:
        return Ship.address_for(key_of(self.ship or ""))

    @property
    def ships(self) -> list[str]:
        return [self.ship, *self.order.get("with", ())] if self.ship else []

    @property
    def acts_as(self) -> Viewer:
        """Whose rights it has."""
        author = self.author
        return Viewer("player", ships=author.ships, ship_ids=author.ship_ids) if author else GM

    def runs_by(self, time: int) -> int:
        """How many times it falls due up to that time."""
        last = time if self.until is None else min(time, self.until)
        if last < self.at:
            return 0
        return 1 + (last - self.at) // self.every if self.every else 1

    def entries(self) -> list[Entry]:
        serial = position(self.serial)
        by_time = [AGENDA_BY_TIME, *map(entries_naming, self.ships)]
        if self.audience != "gm":
            by_time.append(entries_for(self.audience))
        entries = [*super().entries(), (AGENDA, serial)]
        entries += [(name, position(self.at) + serial) for name in by_time]
        if self.author:
            entries.append((PLAYERS_ENTRIES, serial))
        if self.kind == "deadline":
            entries += [(DEADLINES, serial), (deadlines_of(self.ship_id), serial)]
        return entries

    def reads_when_due(self) -> tuple[str, ...]:
        return (self.ship_address,) if self.ship else ()


class Revocation(Record, frozen=True):
    """A revoked token. Undo can bring an entry back, but not the token that made it."""

    prefix: ClassVar[str] = "revoked"
    undoable: ClassVar[bool] = False

    serial: int
    last_entry: int
    """Later entries are another token's: an import gives its new ones the first serials again."""

    @property
    def key(self) -> str:
        return str(self.serial)
