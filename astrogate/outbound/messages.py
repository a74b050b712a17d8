"""One message on its way to one subscriber: addressed, signed and posted."""

from collections.abc import Callable
from time import monotonic
from typing import NamedTuple

from astrogate import __version__
from astrogate.campaign.records.webhook import Attempt, Webhook
from astrogate.outbound import discord
from astrogate.outbound.http_client import Answer, HttpClient
from astrogate.outbound.signing import signature_headers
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
    """The attempt is written as if it were the only one."""
    target, headers = target_of(webhook.url), HEADERS
    if webhook.format == "standard":
        # The two ids are unique only within their campaign.
        message_id = f"msg_{campaign_id}_{webhook.id}_{message.event_id}"
        headers = headers | signature_headers(webhook, message_id, message.body, real_us)
    elif webhook.format == "discord":
        target, headers = (
            discord.native_target(target),
            headers | {"User-Agent": discord.USER_AGENT},
        )
    started = monotonic()
    answer = client.post(target, headers, message.body, last_check)
    if webhook.format == "discord":
        answer = discord.with_thread_error(answer)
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
