"""What happened, who may know of it, and what it takes to go back."""

from typing import ClassVar

from msgspec import Raw

from astrogate.campaign.records.agenda import AgendaEntry
from astrogate.campaign.records.record import Entry, Record, Subject, index, position
from astrogate.campaign.records.viewer import EVERYONE

CLOCK_EVENTS = "ec"


def events_for(feed: str) -> str:
    return index("e", feed)


def agenda_events(only_public: bool) -> str:
    return index("ea", EVERYONE) if only_public else "ea"


class Event(Record, frozen=True):
    prefix: ClassVar[str] = "e"
    follows_renames: ClassVar[bool] = False
    undoable: ClassVar[bool] = False

    number: int
    type: str
    at: int
    real_ms: int
    kind: str
    subject: Raw
    """A record of that kind, as it stood."""
    crew: tuple[str, ...] = ()
    onlookers: tuple[str, ...] = ()
    beats: tuple[int, int] | None = None
    """The stretch of a jump's story that it tells."""

    @property
    def key(self) -> str:
        return str(self.number)

    @property
    def is_history(self) -> bool:
        return True

    def entries(self) -> list[Entry]:
        indexes = [events_for(feed) for feed in self.crew + self.onlookers]
        if self.kind == ClockChange.prefix:
            indexes.append(CLOCK_EVENTS)
        elif self.kind == AgendaEntry.prefix:
            indexes += {agenda_events(False), agenda_events(EVERYONE in self.crew + self.onlookers)}
        place = position(self.number)
        return [(name, place) for name in indexes]


class ClockChange(Subject, frozen=True):
    """The subject of `clock.changed` and `campaign.undone`."""

    prefix: ClassVar[str] = "clock"

    rate: int | float
    passed: int = 0
    undone: str | None = None


class QuotaUse(Subject, frozen=True):
    """The subject of `campaign.nearly_full` and `campaign.full`."""

    prefix: ClassVar[str] = "quota"

    bytes: int
    quota_bytes: int


class UndoneEvents(Record, frozen=True):
    """The events that undo has taken back. They stay in the feed, and are never rewritten."""

    prefix: ClassVar[str] = "undone"
    undoable: ClassVar[bool] = False

    spans: tuple[tuple[int, int], ...] = ()
    """The first and the last number of each run of them, in order."""

    @property
    def is_history(self) -> bool:
        return True


class UndoPart(Record, frozen=True):
    """Records as they were before one commit. A step's first part also says what the step was."""

    prefix: ClassVar[str] = "u"
    follows_renames: ClassVar[bool] = False
    undoable: ClassVar[bool] = False
    counts_to_quota: ClassVar[bool] = False

    step: int
    part: int
    before: dict[str, Raw]
    label: str = ""
    now: int = 0
    throws: int = 0
    events: int | None = None
    """How many there were before the step. Format 1 did not note it."""
    reply: str | None = None
    """The address of the reply that was kept for the step's request."""

    @property
    def key(self) -> str:
        return f"{self.step}.{self.part}"

    @property
    def is_history(self) -> bool:
        return True


class Reply(Record, frozen=True):
    """The answer to a request with an `Idempotency-Key`. The store forgets it after a day."""

    prefix: ClassVar[str] = "r"
    follows_renames: ClassVar[bool] = False
    undoable: ClassVar[bool] = False
    counts_to_quota: ClassVar[bool] = False

    id: str
    fingerprint: str
    result: Raw
    withheld: bool = False
    undone: bool = False

    @property
    def key(self) -> str:
        return self.id
