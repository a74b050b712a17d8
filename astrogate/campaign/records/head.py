"""The two records that every request reads: the campaign's settings, and its counters and clock."""

from math import ceil
from typing import ClassVar

from astrogate.campaign.records.record import Record
from astrogate.common.references import (
    PlainJson,
    Text,
)
from astrogate.common.types import Value
from astrogate.rules.contract import HouseRules

DAY_MS = 86_400_000


class Campaign(Record, frozen=True):
    prefix: ClassVar[str] = "campaign"

    name: Text
    rules: Text
    seed: Text
    house: HouseRules = HouseRules()
    ships: int = 0
    map: PlainJson = {}
    """Which map is in force. Empty for the starter map."""
    last_corrected: int = 0
    """No later event tells of a jump that has been corrected since."""
    agenda: int = 0
    """How many entries it has."""
    interdicted: tuple[Text, ...] = ()
    """The squares in which a field is up."""
    groups: int = 0
    notes: int = 0
    crews_notes: int = 0
    noted_ships: int = 0
    """How many notes it has, how many of them players wrote, and how many ships have any."""
    noted_hyperspace: bool = False
    """Hyperspace has notes. Every jump asks, and this spares it a trip to the store."""


class Advance(Value, frozen=True):
    """An advance that is accepted and not yet settled."""

    start: int
    to: int
    stop_for_party: bool = False


class Clock(Value, frozen=True):
    """Where game time is bound for. How far it has been settled is `Head.now`."""

    game_time: int = 0
    """The game time at `real_ms`."""
    real_ms: int = 0
    rate: int | float = 0
    advance: Advance | None = None
    stopping: bool = False
    """Something has happened to the party, and the clock stops once this second is settled."""

    def bound_for(self, real_ms: int) -> int:
        return self.game_time + int(max(0, real_ms - self.real_ms) * self.rate / 1000)

    def real_ms_at(self, game_time: int) -> int | None:
        """When the clock gets there, if it ever does."""
        if game_time <= self.game_time:
            return self.real_ms
        if not self.rate:
            return None
        return self.real_ms + ceil((game_time - self.game_time) * 1000 / self.rate)


class KeptReplyBytes(Value, frozen=True):
    """The bytes of the replies that were kept on one real day, and on the day before it."""

    day: int = 0
    today: int = 0
    yesterday: int = 0

    def plus(self, size: int, real_ms: int) -> "KeptReplyBytes":
        day = real_ms // DAY_MS
        if day <= self.day:
            return KeptReplyBytes(self.day, self.today + size, self.yesterday)
        return KeptReplyBytes(day, size, self.today if day == self.day + 1 else 0)

    def recent(self, real_ms: int) -> int:
        current = self.plus(0, real_ms)
        return current.today + current.yesterday


class Head(Record, frozen=True):
    prefix: ClassVar[str] = "head"
    undoable: ClassVar[bool] = False
    counts_to_quota: ClassVar[bool] = False

    clock: Clock = Clock()
    now: int = 0
    next_due: int | None = None
    """No timer is due before this. One that was cancelled may leave it too early."""
    serial: int = 0
    """Numbers records and orders moments within one second. Never goes back."""
    throws: int = 0
    """Orders that have used dice."""
    events: int = 0
    bytes: int = 0
    named_ships: tuple[Text, ...] = ()
    """The keys of the ships that tokens name. It is worked out from the tokens."""
    undo_top: int = 0
    undo_parts: tuple[int, ...] = ()
    """How many `UndoPart` records each step that can be undone has, the latest step last."""
    undo_bytes: tuple[int, ...] = ()
    undo_kept: tuple[Text, ...] = ()
    """The addresses of large records of which the latest step has its copy already."""
    undoing: int = 0
    """How many parts of step `undo_top + 1`, which has been undone, are still to be put back."""
    last_undone: int = 0
    """No later event has been taken back, so most readers of the feed need not look."""
    kept: KeptReplyBytes = KeptReplyBytes()
    """For the players."""
    gm_kept: KeptReplyBytes = KeptReplyBytes()
    quota_warnings: int = 0
    """How many of the quota's marks the GM has been told of."""
    webhooks: int = 0
    created_ms: int = 0
    played_ms: int = 0
    """The real time of the latest order, edit, advance or undo."""

    @property
    def used_bytes(self) -> int:
        """The bytes that count towards the quota. Kept replies have allowances of their own."""
        return self.bytes + sum(self.undo_bytes)

    @property
    def needs_attention_ms(self) -> int | None:
        """The real time at which a worker should next look at the campaign."""
        if self.clock.advance or self.clock.stopping or self.undoing:
            return self.clock.real_ms
        return None if self.next_due is None else self.clock.real_ms_at(self.next_due)
