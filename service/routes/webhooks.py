"""Webhooks."""

import re
from collections.abc import Callable
from functools import cache
from secrets import token_hex
from typing import cast

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.gm import webhooks
from astrogate.campaign.records.webhook import TEST_EVENT, Progress, Webhook
from astrogate.errors import Invalid
from astrogate.outbound import messages
from astrogate.outbound.guard import Guard
from astrogate.outbound.http_client import HttpClient
from astrogate.outbound.urls import target_of
from astrogate.schemas.webhook_payloads import PAYLOADS
from astrogate.schemas.webhooks import (
    EDIT_FORM,
    NO_FIELDS,
    REPLAY_FORM,
    WEBHOOK_FORM,
)
from astrogate.store import deliveries
from astrogate.store.link import Link
from astrogate.views.webhook_bodies import body, trial_event
from astrogate.views.webhooks import (
    DeliveryView,
    WebhookView,
    WebhookWithSecretView,
    attempt_view,
    webhook_view,
)
from service.api.calls import Call
from service.api.listing import BAD_CURSOR, LIST_QUERY, Page, limit_of, page, page_by_serial
from service.api.routing import SECTIONS, route

SECTIONS["webhooks"] = PAYLOADS
ONE = "/v1/webhooks/{id}"
DISCORD_HOST = re.compile(r"(.+\.)?discord(app)?\.(com|gg)")


def _link(call: Call) -> Link:
    return call.services.engine.store.link


def _guard(call: Call) -> Guard:
    return Guard(call.services.settings.webhook_allow)


def _found(call: Call) -> Webhook:
    return call.read(lambda turn: webhooks.find(turn, call.path["id"]))


def _progress(call: Call) -> Progress | None:
    return deliveries.progress(_link(call), call.campaign_id).get(call.path["id"])


def _check_url(call: Call) -> None:
    url = call.body.get("url")
    if not url or webhooks.service_of(url):
        return
    _, host, port = target_of(url).origin
    if DISCORD_HOST.fullmatch(host):
        raise Invalid(
            "url",
            "Give the channel's webhook URL, which starts https://discord.com/api/webhooks/. "
            "Discord has it under Edit Channel, Integrations, Webhooks.",
        )
    if _guard(call).refuses(host, port):
        raise Invalid(
            "url",
            "That address is private, loopback or link-local, so it is not allowed. The server's "
            "operator can allow its network with ASTROGATE_WEBHOOK_ALLOW.",
        )


def _change(
    call: Call, decide: Callable[[Turn, Webhook, Progress | None], Webhook], secret: bool = False
) -> WebhookView:
    stored = _progress(call)

    def shown(turn: Turn) -> WebhookView:
        old = webhooks.find(turn, call.path["id"])
        new = decide(turn, old, stored)
        view = webhook_view(new, turn, stored)
        return (
            view if new.secret == old.secret else WebhookWithSecretView(**view, secret=new.secret)
        )

    changed = call.act(shown, always=True, secret=secret)
    deliveries.wake_sender(_link(call), call.campaign_id, call.snapshot.real_ms)
    return changed


@route(
    "POST",
    "/v1/webhooks",
    "gm",
    {201: WebhookWithSecretView},
    body=WEBHOOK_FORM,
    example={"url": "https://discord.com/api/webhooks/ID/TOKEN", "events": ["jump.*"]},
)
def create_webhook(call: Call) -> WebhookWithSecretView:
    """Have events posted to a URL, from now on."""
    _check_url(call)
    secret = messages.new_secret()

    def decide(turn: Turn) -> WebhookWithSecretView:
        webhook = webhooks.subscribe(turn, call.body, secret)
        return {**webhook_view(webhook, turn, None), "secret": secret}

    return call.act(decide, always=True, secret=True)


@route("GET", "/v1/webhooks", "gm", {200: Page[WebhookView]}, query=LIST_QUERY)
def list_webhooks(call: Call) -> Page[WebhookView]:
    """List the webhooks, without their secrets."""
    # Read after the records, as in `get_webhook`.
    stored = cache(lambda: deliveries.progress(_link(call), call.campaign_id))

    def show(webhook: Webhook, turn: Turn) -> WebhookView:
        return webhook_view(webhook, turn, stored().get(webhook.id))

    return page_by_serial(call, Webhook, webhooks.all_webhooks, show)


@route("GET", ONE, "gm", {200: WebhookView})
def get_webhook(call: Call) -> WebhookView:
    """A webhook, and how it is doing."""

    def look(turn: Turn) -> WebhookView:
        webhook = webhooks.find(turn, call.path["id"])
        # The progress is read last, since a sender stores it before it disables the webhook.
        return webhook_view(webhook, turn, _progress(call))

    return call.read(look)


@route(
    "PATCH",
    ONE,
    "gm",
    {200: (WebhookView, WebhookWithSecretView)},
    body=EDIT_FORM,
    example={"enabled": True},
)
def edit_webhook(call: Call) -> WebhookView:
    """Change, disable or enable a webhook.

    It goes on at once from where it had got to. A `url` also enables one that the GM did not
    switch off, and gives an imported one its new `secret`.
    """
    _check_url(call)
    spare = messages.new_secret()
    return _change(call, lambda turn, webhook, _: webhooks.edit(turn, webhook, call.body, spare))


@route("DELETE", ONE, "gm", {204: None})
def delete_webhook(call: Call) -> None:
    """Delete a webhook and its log."""
    call.act(lambda turn: webhooks.unsubscribe(turn, webhooks.find(turn, call.path["id"])), True)
    deliveries.delete(_link(call), call.campaign_id, call.path["id"])
    deliveries.wake_sender(_link(call), call.campaign_id, call.snapshot.real_ms)


@route("POST", f"{ONE}/secret", "gm", {200: WebhookWithSecretView}, body=NO_FIELDS)
def rotate_webhook_secret(call: Call) -> WebhookView:
    """Make a new signing secret.

    For 24 hours, deliveries are signed with the old one too.
    """
    secret = messages.new_secret()
    return _change(call, lambda turn, old, _: webhooks.rotate(turn, old, secret), secret=True)


@route("POST", f"{ONE}/replay", "gm", {200: WebhookView}, body=REPLAY_FORM, example={"after": "0"})
def replay_webhook(call: Call) -> WebhookView:
    """Send everything again from an event on.

    Earlier events that are still unsent go first. With `passed_over`, only the events that the
    subscriber rejected are sent again.
    """
    return _change(call, lambda turn, old, stored: webhooks.replay(turn, old, call.body, stored))


@route("POST", f"{ONE}/test", "gm", {200: DeliveryView}, body=NO_FIELDS)
def test_webhook(call: Call) -> DeliveryView:
    """Send a `webhook.test` now, once, and say how it went.

    If it gets through, whatever was waiting is sent at once. If not, the webhook shows as failing.
    """
    if first := call.first_reply():
        return cast(DeliveryView, first)
    event_id, link = token_hex(8), _link(call)

    def look(turn: Turn) -> tuple[Webhook, messages.Message]:
        webhook = webhooks.with_url(webhooks.find(turn, call.path["id"]))
        content = body(trial_event(event_id, turn), webhook, turn)
        return webhook, messages.Message(event_id, TEST_EVENT, content)

    webhook, message = call.read(look)
    client, real_us = HttpClient(_guard(call)), call.snapshot.real_us
    _, attempt = messages.post(client, call.campaign_id, webhook, message, real_us)
    deliveries.record(link, call.campaign_id, webhook, attempt)
    stored = _progress(call)
    # The sender may have disabled it meanwhile.
    call.refresh()

    def decide(turn: Turn) -> DeliveryView:
        webhooks.note_test(turn, webhook, attempt.error, stored)
        return attempt_view(attempt)

    shown = call.act(decide, always=True)
    deliveries.wake_sender(link, call.campaign_id, call.snapshot.real_ms)
    return shown


@route("GET", f"{ONE}/deliveries", "gm", {200: Page[DeliveryView]}, query=LIST_QUERY)
def list_deliveries(call: Call) -> Page[DeliveryView]:
    """A webhook's last 100 attempts, the latest first."""
    webhook, after = _found(call), call.query.get("after")
    if after and not re.fullmatch("[0-9]{1,17}", after):
        raise Invalid("after", BAD_CURSOR)
    before, most = int(after) if after else None, limit_of(call) + 1
    found = deliveries.attempts(_link(call), call.campaign_id, webhook.id, before, most)
    return page(call, iter(found), attempt_view, lambda attempt: str(attempt.real_us))
