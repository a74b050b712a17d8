"""A subscription, and what the sender keeps beside it, outside the campaign's version."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from astrogate.campaign.records.event import Event
from astrogate.campaign.records.record import Entry, Record, position
from astrogate.campaign.records.viewer import GM, PLAYERS, Viewer
from astrogate.common.types import Value

WEBHOOKS = "wh"
TEST_EVENT = "webhook.test"

Format = Literal["standard", "discord", "slack"]
Audience = Literal["players", "gm"]
DisabledReason = Literal["by_gm", "gone", "kept_failing", "needs_thread", "forbidden", "imported"]
Outcome = Literal["delivered", "retrying", "failed", "disabled"]


class OldSecret(Value, frozen=True):
    secret: str
    until_ms: int


class FailedTest(Value, frozen=True):
    real_ms: int
    error: str


class Webhook(Record, frozen=True):
    prefix: ClassVar[str] = "wh"
    follows_renames: ClassVar[bool] = False
    undoable: ClassVar[bool] = False

    id: str
    serial: int
    start: int
    """The event after which it began, or after which its latest replay did."""
    url: str = ""
    secret: str = ""
    old_secrets: tuple[OldSecret, ...] = ()
    format: Format = "standard"
    audience: Audience = "players"
    events: tuple[str, ...] = ()
    """Types, and families such as `jump.*`. With none named, everything."""
    label: str | None = None
    disabled: DisabledReason | None = None
    replays: int = 0
    edits: int = 0
    resend: tuple[int, ...] = ()
    resend_through: int = 0
    """Of the events up to this one, the latest replay sends only those in `resend`."""
    failed_test: FailedTest | None = None

    @property
    def key(self) -> str:
        return self.id

    def entries(self) -> list[Entry]:
        return [(WEBHOOKS, position(self.serial))]

    @property
    def viewer(self) -> Viewer:
        return GM if self.audience == "gm" else PLAYERS

    def wants(self, event: Event) -> bool:
        if event.number <= self.resend_through and event.number not in self.resend:
            return False
        return not self.events or event.type in self.events or family(event.type) in self.events

    def secrets_at(self, real_ms: int) -> list[str]:
        return [self.secret, *(old.secret for old in self.old_secrets if real_ms < old.until_ms)]


def family(event_type: str) -> str:
    return f"{event_type.partition('.')[0]}.*"


class Progress(Value, frozen=True):
    """How far a subscription has got, as of so many replays and edits."""

    cursor: int
    """Every event up to this one has been dealt with."""
    replays: int = 0
    edits: int = 0
    delivered_ms: int = 0
    passed_over: tuple[int, ...] = ()
    """The latest events that it rejected while it took others."""
    sent_early: int = 0
    """An event past the cursor that it took when it had rejected an earlier one."""
    not_before_ms: int = 0
    retry_after_event: int = 0
    """If set, any event after this one ends the wait."""
    failures: int = 0
    """Of the next event, as is all below."""
    rejections: int = 0
    waited_ms: int = 0
    error: str | None = None

    def moved_to(self, cursor: int) -> "Progress":
        """The progress at that cursor, with no failure and no wait."""
        early = self.sent_early if self.sent_early > cursor else 0
        return Progress(
            cursor, self.replays, self.edits, self.delivered_ms, self.passed_over, early
        )

    def is_unsent(self, number: int) -> bool:
        return number > self.cursor and number != self.sent_early

    def next_try_ms(self, latest_event: int) -> int:
        return 0 if 0 < self.retry_after_event < latest_event else self.not_before_ms


def progress_of(webhook: Webhook, stored: Progress | None) -> Progress:
    """How far a webhook has got.

    A replay moves the cursor back, and an edit ends the wait for a retry.
    """
    if not stored:
        return Progress(webhook.start, webhook.replays, webhook.edits)
    if stored.replays != webhook.replays:
        earlier = tuple(number for number in stored.passed_over if number <= webhook.start)
        return Progress(webhook.start, webhook.replays, webhook.edits, stored.delivered_ms, earlier)
    if stored.edits != webhook.edits:
        return replace(stored.moved_to(stored.cursor), edits=webhook.edits)
    return stored


class Attempt(Value, frozen=True):
    """A line of the log. It holds nothing that the subscriber wrote, which could echo its URL."""

    real_us: int
    event: str
    type: str
    number: int
    outcome: Outcome
    duration_ms: int
    status: int | None = None
    error: str | None = None
    events: int = 1
