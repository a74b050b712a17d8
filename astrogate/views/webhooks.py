"""A subscription and its log, which only the GM sees."""

from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired, TypedDict

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.event import Event
from astrogate.campaign.records.event_types import EVENT_TYPES
from astrogate.campaign.records.webhook import (
    TEST_EVENT,
    Attempt,
    Audience,
    DisabledReason,
    Format,
    Outcome,
    Progress,
    Webhook,
    progress_of,
)
from astrogate.campaign.world.feed import page_after
from astrogate.common.text import count
from astrogate.common.types import doc, one_of
from astrogate.outbound.urls import target_of
from astrogate.views.common import timestamp

MOST_COUNTED = 200
DISABLED: dict[DisabledReason, str] = {
    "by_gm": "Switched off. Enable it to send what it has missed.",
    "gone": "The subscriber says that this address is gone. Give a new URL to send what is left.",
    "kept_failing": "Disabled after three days of failure. Enable it to send what it has missed.",
    "needs_thread": "Discord needs a thread to post in. {error}",
    "forbidden": "Slack forbids these posts. {error} Enable it once that is mended.",
    "imported": "An export holds no addresses. Give its URL to start it again.",
}


class WebhookView(TypedDict):
    id: str
    url: Annotated[str | None, doc("Often a secret itself. Null after an import.")]
    host: Annotated[str | None, doc("The part of the URL that is safe to show.")]
    format: Format
    audience: Audience
    events: Annotated[Sequence[str], doc("Types and families such as `jump.*`. Empty for all.")]
    label: str | None
    enabled: bool
    status: Literal["active", "failing", "disabled"]
    disabled_reason: DisabledReason | None
    cursor: Annotated[str, doc("The last event dealt with, or `0`.")]
    caught_up: bool
    waiting: NotRequired[
        Annotated[int, doc(f"Unless active: its events among the next {MOST_COUNTED} unsent.")]
    ]
    failures: Annotated[int, doc("Attempts at the next event so far.")]
    last_error: Annotated[str | None, doc("Why the latest of them failed, or else the last test.")]
    next_attempt_at: Annotated[str | None, doc("While an event waits to be tried again.")]
    passed_over: Annotated[
        list[str], doc("The ids of the latest events that it rejected while it took others.")
    ]
    summary: Annotated[str, doc("Its state in words, and what to do about it.")]


class WebhookWithSecretView(WebhookView):
    secret: Annotated[str, doc("Shown only this once.")]


class DeliveryView(TypedDict):
    timestamp: str
    event: Annotated[str, doc("The event's id, or the first one's.")]
    events: Annotated[int, doc("How many the message held. Only Discord gets more than one.")]
    type: Annotated[str, one_of((*EVENT_TYPES, TEST_EVENT))]
    attempt: Annotated[int, doc("1 for the first at that event.")]
    outcome: Annotated[Outcome, doc("What has `failed` is tried again only by a replay.")]
    status: Annotated[int | None, doc("The subscriber's HTTP status.")]
    error: str | None
    duration_ms: int


def webhook_view(webhook: Webhook, turn: Turn, stored: Progress | None) -> WebhookView:
    progress = progress_of(webhook, stored)
    error = progress.error or _test_error(webhook, progress)
    retrying = progress.failures and not webhook.disabled
    shown: WebhookView = {
        "id": webhook.id,
        "url": webhook.url or None,
        "host": target_of(webhook.url).origin.host if webhook.url else None,
        "format": webhook.format,
        "audience": webhook.audience,
        "events": webhook.events,
        "label": webhook.label,
        "enabled": not webhook.disabled,
        "status": "disabled" if webhook.disabled else "failing" if error else "active",
        "disabled_reason": webhook.disabled,
        "cursor": turn.public_id(Event, progress.cursor) if progress.cursor else "0",
        "caught_up": progress.cursor >= turn.head.events,
        "failures": progress.failures,
        "last_error": error,
        "next_attempt_at": timestamp(progress.not_before_ms) if retrying else None,
        "passed_over": [turn.public_id(Event, number) for number in progress.passed_over],
        "summary": _state(webhook, progress) + _passed_over(len(progress.passed_over)),
    }
    if shown["status"] != "active":
        unsent = page_after(turn, webhook.viewer, progress.cursor, MOST_COUNTED)
        shown["waiting"] = sum(map(webhook.wants, unsent))
    return shown


def _test_error(webhook: Webhook, progress: Progress) -> str | None:
    test = webhook.failed_test
    return test.error if test and test.real_ms > progress.delivered_ms else None


def _passed_over(events: int) -> str:
    if not events:
        return ""
    them = "it" if events == 1 else "them"
    return f" The subscriber rejected {count(events, 'event')}. A replay can send {them} again."


def _state(webhook: Webhook, progress: Progress) -> str:
    if webhook.disabled:
        # An edit clears the error.
        return " ".join(DISABLED[webhook.disabled].format(error=progress.error or "").split())
    if progress.failures:
        return f"The subscriber is failing, and will be tried again. {progress.error}"
    if error := _test_error(webhook, progress):
        return f"The last test failed. {error}"
    if webhook.audience == "gm":
        return "Sends what the GM sees, secrets included."
    return "Sends what the players may know."


def attempt_view(attempt: Attempt) -> DeliveryView:
    return {
        "timestamp": timestamp(attempt.real_us // 1000) or "",
        "event": attempt.event,
        "events": attempt.events,
        "type": attempt.type,
        "attempt": attempt.number,
        "outcome": attempt.outcome,
        "status": attempt.status,
        "error": attempt.error,
        "duration_ms": attempt.duration_ms,
    }
