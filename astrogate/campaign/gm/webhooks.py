"""Making and changing subscriptions. Undo never touches them."""

import re
from typing import cast

from msgspec.structs import replace

from astrogate import defaults, limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.event import Event
from astrogate.campaign.records.head import Head
from astrogate.campaign.records.record import Record
from astrogate.campaign.records.webhook import (
    WEBHOOKS,
    DisabledReason,
    FailedTest,
    Format,
    OldSecret,
    Progress,
    Webhook,
    progress_of,
)
from astrogate.common.types import Json
from astrogate.errors import Conflict, Invalid, NotFound, Unprocessable, listed_at

ONE_WAY_TO_REPLAY = "Give `from` or `after`, with the id of an event, or else `passed_over: true`."

_DISCORD_PATH = r"/api(/v\d+)?/webhooks/[^/]+/[^/?]+"
SERVICES: dict[Format, re.Pattern[str]] = {
    "slack": re.compile(r"https://hooks\.slack(-gov)?\.com/services/"),
    "discord": re.compile(rf"https://((ptb|canary)\.)?discord(app)?\.com{_DISCORD_PATH}"),
}
DISCORD_FOR_SLACK = re.compile(rf"https?://[^/]+{_DISCORD_PATH}/slack\b")


def service_of(url: str) -> Format | None:
    return next((name for name, pattern in SERVICES.items() if pattern.match(url)), None)


def with_discord_recognised(record: Record) -> Record:
    """Give a Discord address Discord's own format.

    Discord takes Slack's format at an address of its own, but reads markup in the names.
    """
    if (
        isinstance(record, Webhook)
        and record.format == "slack"
        and DISCORD_FOR_SLACK.match(record.url)
    ):
        return replace(record, format="discord")
    return record


def all_webhooks(turn: Turn) -> list[Webhook]:
    return list(turn.scan(Webhook, WEBHOOKS, page=limits.WEBHOOKS + 1))


def find(turn: Turn, webhook_id: str) -> Webhook:
    webhook = turn.get(Webhook, webhook_id)
    if not webhook:
        raise NotFound(
            "There is no webhook with that id.", fix=listed_at("/v1/webhooks"), code="no_such_id"
        )
    return webhook


def with_url(webhook: Webhook) -> Webhook:
    if not webhook.url:
        raise Conflict(
            "That webhook was imported without its address. Give it a `url` first.",
            code="no_address",
        )
    return webhook


def subscribe(turn: Turn, fields: Json, secret: str) -> Webhook:
    """Add a webhook, which hears of what happens from now on."""
    if turn.head.webhooks >= limits.WEBHOOKS:
        raise Conflict(
            f"A campaign has at most {limits.WEBHOOKS} webhooks. Delete one first.",
            code="limit_reached",
        )
    turn.update_head(webhooks=turn.head.webhooks + 1)
    serial = turn.next_serial()
    blank = Webhook(turn.public_id(Webhook, serial), serial, turn.head.events)
    return turn.add(_changed(blank, fields, secret))


def edit(turn: Turn, webhook: Webhook, fields: Json, spare_secret: str) -> Webhook:
    return turn.put(_changed(replace(webhook, edits=webhook.edits + 1), fields, spare_secret))


def _changed(webhook: Webhook, fields: Json, spare_secret: str) -> Webhook:
    changes = {name: value for name, value in fields.items() if name != "enabled"}
    if "events" in fields:
        changes["events"] = tuple(dict.fromkeys(fields["events"]))
    if "url" in fields:
        changes |= {"secret": webhook.secret or spare_secret, "failed_test": None}
        service = service_of(fields["url"])
        if service != service_of(webhook.url):
            changes.setdefault("format", service or "standard")
        if webhook.disabled != "by_gm":
            changes["disabled"] = None
    if "enabled" in fields:
        changes["disabled"] = None if fields["enabled"] else "by_gm"
    changed = cast(Webhook, with_discord_recognised(replace(webhook, **changes)))
    return changed if changed.disabled else with_url(changed)


def unsubscribe(turn: Turn, webhook: Webhook) -> None:
    turn.delete(webhook)
    turn.update_head(webhooks=turn.head.webhooks - 1)


def disable(turn: Turn, tried: Webhook, reason: DisabledReason) -> None:
    """Disable a failing webhook, unless the GM has seen to it since it was tried."""
    webhook = turn.get(Webhook, tried.id)
    if webhook and webhook.edits == tried.edits:
        turn.put(replace(webhook, disabled=reason))


def note_test(turn: Turn, tried: Webhook, error: str | None, stored: Progress | None) -> None:
    """Store the result of a test.

    A test that gets through ends any wait, and enables a webhook that the GM did not disable.
    """
    webhook = turn.get(Webhook, tried.id)
    if not webhook or webhook.url != tried.url:
        return
    if error:
        turn.put(replace(webhook, failed_test=FailedTest(turn.real_ms, error)))
    elif webhook.failed_test or webhook.disabled or progress_of(webhook, stored).failures:
        disabled = webhook.disabled if webhook.disabled == "by_gm" else None
        turn.put(replace(webhook, failed_test=None, disabled=disabled, edits=webhook.edits + 1))


def rotate(turn: Turn, webhook: Webhook, secret: str) -> Webhook:
    until_ms = turn.real_ms + defaults.WEBHOOK_OLD_SECRET_SECONDS * 1000
    retired = OldSecret(with_url(webhook).secret, until_ms)
    live = [old for old in (retired, *webhook.old_secrets) if turn.real_ms < old.until_ms]
    kept = tuple(live[: defaults.WEBHOOK_OLD_SECRETS_KEPT])
    return turn.put(replace(webhook, secret=secret, old_secrets=kept))


def replay(turn: Turn, webhook: Webhook, fields: Json, stored: Progress | None) -> Webhook:
    """Have earlier events sent again.

    The cursor only ever goes back, so that a replay cannot lose what is still unsent.
    """
    if len(fields) != 1:
        raise Unprocessable(ONE_WAY_TO_REPLAY, code="invalid_field")
    if "passed_over" in fields:
        return turn.put(_resending(webhook, fields["passed_over"], progress_of(webhook, stored)))
    [(name, event_id)] = fields.items()
    number = 0 if event_id == "0" else turn.number_of(Event, event_id)
    if number is None:
        raise Invalid(name, "There is no event with that id.", listed_at("/v1/events"))
    asked = max(0, number - 1) if name == "from" else number
    start = min(asked, progress_of(webhook, stored).cursor)
    return turn.put(_restarted(webhook, start))


def _resending(webhook: Webhook, asked: bool, progress: Progress) -> Webhook:
    if not asked:
        raise Invalid("passed_over", ONE_WAY_TO_REPLAY)
    if not progress.passed_over:
        raise Conflict(
            "This webhook has passed over no event. Give `from` to send others again.",
            code="nothing_passed_over",
        )
    # An earlier replay of this kind may still be under way.
    numbers = (*progress.passed_over, *filter(progress.is_unsent, webhook.resend))
    through = max(progress.cursor, webhook.resend_through)
    return _restarted(webhook, min(numbers) - 1, numbers, through)


def _restarted(
    webhook: Webhook, start: int, resend: tuple[int, ...] = (), through: int = 0
) -> Webhook:
    return replace(
        webhook, start=start, replays=webhook.replays + 1, resend=resend, resend_through=through
    )


def portable(record: Record, head: Head) -> Record:
    """A record as it leaves in an export, or arrives in an import.

    A subscription keeps its settings, but nothing with which anyone could post or sign.
    """
    if not isinstance(record, Webhook):
        return record
    private = {"url": "", "secret": "", "old_secrets": (), "failed_test": None}
    return replace(record, **private, disabled="imported", start=head.events)
