"""One message on its way to one subscriber: addressed, signed and posted."""

from base64 import b64encode
from collections.abc import Callable
from datetime import UTC, datetime
from secrets import token_bytes
from time import monotonic
from typing import NamedTuple

import standardwebhooks

from astrogate import __version__
from astrogate.campaign.records.webhook import Attempt, Webhook
from astrogate.outbound import discord, slack
from astrogate.outbound.http_client import Answer, HttpClient
from astrogate.outbound.urls import target_of

HEADERS = {"Content-Type": "application/json", "User-Agent": f"Astrogate/{__version__}"}


class Message(NamedTuple):
    event_id: str
    type: str
    body: bytes
    number: int = 0
    """The number of its last event."""
    events: int = 1
    """A message to Discord may hold several. The id and the type are then the first one's."""


def post(
    client: HttpClient,
    campaign_id: str,
    webhook: Webhook,
    message: Message,
    real_us: int,
    last_check: Callable[[], None] = lambda: None,
) -> tuple[Answer, Attempt]:
    """Posts the message once. The caller renumbers the attempt if it was not the first."""
    target, headers = target_of(webhook.url), HEADERS
    if webhook.format == "standard":
        # The two ids are unique only within their campaign.
        message_id = f"msg_{campaign_id}_{webhook.id}_{message.event_id}"
        headers = headers | _signature_headers(webhook, message_id, message.body, real_us)
    elif webhook.format == "discord":
        target, headers = (
            discord.native_target(target),
            headers | {"User-Agent": discord.USER_AGENT},
        )
    started = monotonic()
    answer = client.post(target, headers, message.body, last_check)
    if webhook.format == "discord":
        answer = discord.with_thread_error(answer)
    elif webhook.format == "slack":
        answer = slack.with_cause(answer)
    return answer, Attempt(
        real_us=real_us,
        event=message.event_id,
        type=message.type,
        number=1,
        outcome="failed" if answer.error else "delivered",
        duration_ms=round((monotonic() - started) * 1000),
        status=answer.status,
        error=answer.error,
        events=message.events,
    )


def new_secret() -> str:
    return f"whsec_{b64encode(token_bytes(32)).decode()}"


def _signature_headers(
    webhook: Webhook, message_id: str, body: bytes, real_us: int
) -> dict[str, str]:
    """Signs as the Standard Webhooks specification says, with each secret that is in force."""
    seconds = real_us // 1_000_000
    moment, text = datetime.fromtimestamp(seconds, UTC), body.decode()
    signatures = (
        standardwebhooks.Webhook(secret).sign(message_id, moment, text)
        for secret in webhook.secrets_at(real_us // 1000)
    )
    return {
        "webhook-id": message_id,
        "webhook-timestamp": str(seconds),
        "webhook-signature": " ".join(signatures),
    }
