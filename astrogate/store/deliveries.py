"""Each subscription's progress and log of attempts. None of it touches a campaign's version."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import json

from astrogate import defaults, limits
from astrogate.campaign.core.turn import CAMPAIGN, HEAD
from astrogate.campaign.records.record import decode, position
from astrogate.campaign.records.webhook import WEBHOOKS, Attempt, Progress, Webhook
from astrogate.store import keys
from astrogate.store.link import Command, Link, Script
from astrogate.store.migration import in_todays_format
from astrogate.store.packing import unpack
from astrogate.store.snapshot import Gone, Page, Snapshot, read_command

_SUBSCRIPTIONS = Page(WEBHOOKS, limits.WEBHOOKS + 1)
RECORD = Script("delivery_record")

SENDING = "astrogate:sending"
"""When each campaign next needs a sender: the end of its lease, or its next retry."""
SENDERS = "astrogate:senders"
"""Who holds each campaign's lease."""

_progress = json.Decoder(Progress).decode
_attempt = json.Decoder(Attempt).decode


class LeaseLost(Exception):
    """Another sender may be serving the campaign by now."""


class DeliveryKeys(NamedTuple):
    progress: str
    attempts: str


def delivery_keys(campaign_id: str) -> DeliveryKeys:
    return DeliveryKeys(*(f"astrogate:c:{campaign_id}:{name}" for name in DeliveryKeys._fields))


def progress(link: Link, campaign_id: str) -> dict[str, Progress]:
    return read_progress(link.call(progress_command(campaign_id)))


def progress_command(campaign_id: str) -> Command:
    return ("HGETALL", delivery_keys(campaign_id).progress)


def read_progress(fields: list[bytes]) -> dict[str, Progress]:
    pairs = zip(fields[::2], fields[1::2], strict=True)
    return {webhook_id.decode(): _progress(stored) for webhook_id, stored in pairs}


def attempts(
    link: Link, campaign_id: str, webhook_id: str, before_us: int | None, most: int
) -> list[Attempt]:
    """A webhook's log, the latest first."""
    first, end = _bounds(webhook_id)
    end = end if before_us is None else f"({webhook_id} {position(before_us)}"
    key = delivery_keys(campaign_id).attempts
    lines = link.call(("ZREVRANGEBYLEX", key, end, first, "LIMIT", 0, most))
    return [_attempt(line.split(b" ", 2)[2]) for line in lines]


def record(
    link: Link,
    campaign_id: str,
    webhook: Webhook,
    attempt: Attempt | None,
    progress: Progress | None = None,
    holder: str = "",
) -> bool:
    """Log an attempt, and store the progress. Says whether the subscription is still as given."""
    line = attempt and f"{webhook.id} {position(attempt.real_us)} ".encode() + json.encode(attempt)
    command = RECORD(
        (keys.campaign_keys(campaign_id).records, *delivery_keys(campaign_id), SENDERS),
        *(campaign_id, holder, webhook.address, webhook.id),
        json.encode(progress) if progress else "",
        *(line or "", *_bounds(webhook.id), defaults.WEBHOOK_ATTEMPTS_KEPT),
    )
    stored = link.call(command)
    if stored is None:
        raise LeaseLost
    return bool(stored) and decode(webhook.address, unpack(stored)) == webhook


def wake_sender(link: Link, campaign_id: str, real_ms: int) -> None:
    """Have a sender look at the campaign's subscriptions, though it has no new event."""
    link.call_all([("ZADD", keys.OUTBOX, "NX", real_ms, campaign_id), ("PUBLISH", keys.OUTBOX, "")])


def delete(link: Link, campaign_id: str, webhook_id: str) -> None:
    own = delivery_keys(campaign_id)
    link.call_all(
        [("HDEL", own.progress, webhook_id), ("ZREMRANGEBYLEX", own.attempts, *_bounds(webhook_id))]
    )


def deletion_commands(campaign_id: str) -> list[Command]:
    """The commands that delete a campaign's deliveries.

    To follow the deletion of the campaign's records, after which nothing here is written.
    """
    return [
        ("UNLINK", *delivery_keys(campaign_id)),
        ("ZREM", SENDING, campaign_id),
        ("HDEL", SENDERS, campaign_id),
    ]


def _bounds(webhook_id: str) -> tuple[str, str]:
    return f"[{webhook_id} ", f"({webhook_id}!"


class _FeedSnapshot(Snapshot):
    """Events never change, so it reads on through commits. Starting over would hold up orders."""

    def _read(self, addresses: Sequence[str], page: Page | None = None) -> None:
        reply = self._link.call(read_command(self.campaign_id, addresses, page))
        if reply is None:
            raise Gone
        self.add_reply(reply, addresses, page)


def read_subscriptions(link: Link, campaign_id: str) -> tuple[Snapshot, dict[str, Progress]]:
    """The subscriptions and their progress, in one trip. Read nothing more from it but events."""
    wanted = (HEAD, CAMPAIGN)
    commands = [read_command(campaign_id, wanted, _SUBSCRIPTIONS), progress_command(campaign_id)]
    reply, progress = link.call_all(commands)
    reply = in_todays_format(link, campaign_id, commands[0], reply)
    if reply is None:
        raise Gone
    snapshot = _FeedSnapshot(link, campaign_id, reply[0], reply[1])
    snapshot.add_reply(reply, wanted, _SUBSCRIPTIONS)
    return snapshot, read_progress(progress)
