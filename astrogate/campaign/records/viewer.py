"""Tokens, and the feeds that say who may know of something."""

from typing import ClassVar, Literal, Protocol

from astrogate.campaign.records.record import Entry, Record, position
from astrogate.common.references import (
    ShipMention,
    Text,
)

EVERYONE = "*"
PARTY = "+"
BEHIND_THE_SCENES = "!"
"""No player reads this feed. It lists the secrets that belong in the GM's story of the crews."""
TOKENS = "k"


def crew_feed(ship_id: int) -> str:
    return f"={ship_id:x}"


class Crewed(Protocol):
    """A ship, or something that a ship does."""

    @property
    def ship_id(self) -> int: ...

    @property
    def party(self) -> bool: ...


def crew_feeds(of: Crewed) -> tuple[str, ...]:
    return (crew_feed(of.ship_id), PARTY) if of.party else (crew_feed(of.ship_id),)


class Viewer(Record, frozen=True):
    """The holder of a token. Its id is the token's hash; the token itself is never stored."""

    prefix: ClassVar[str] = "k"
    undoable: ClassVar[bool] = False

    role: Literal["gm", "player"]
    id: Text = ""
    serial: int = 0
    label: Text | None = None
    ships: tuple[ShipMention, ...] = ()
    """The ships that it crews. With none named, it crews the party's."""
    ship_ids: tuple[int, ...] = ()
    """Every ship that has borne one of those names since the token was made."""
    spectator: bool = False
    """It crews no ship, and so sees only what every crew is told."""

    @property
    def key(self) -> str:
        return self.id

    def entries(self) -> list[Entry]:
        return [(TOKENS, position(self.serial))]

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    @property
    def crews_the_party(self) -> bool:
        return not (self.ships or self.spectator)

    @property
    def own_feeds(self) -> list[str]:
        return [PARTY] if self.crews_the_party else [crew_feed(each) for each in self.ship_ids]

    @property
    def feeds(self) -> list[str]:
        return [EVERYONE, *self.own_feeds]

    def crews(self, subject: Crewed) -> bool:
        if self.is_gm:
            return True
        return subject.party if self.crews_the_party else subject.ship_id in self.ship_ids

    def hears(self, feeds: tuple[str, ...]) -> bool:
        return self.is_gm or EVERYONE in feeds or any(feed in feeds for feed in self.own_feeds)


GM = Viewer("gm")
PLAYERS = Viewer("player")
