"""A real sender, and a stand-in for Slack that judges each card with Slack's own validators.

Its refusals follow Slack's changelog of 17 May 2016, on the errors of incoming webhooks.
"""

import json

import pytest
from slack_sdk.errors import SlackObjectFormationError
from slack_sdk.models.blocks import Block

from astrogate.campaign.records.event_types import EVENT_TYPES
from astrogate.outbound.http_client import Answer
from astrogate.outbound.slack import with_cause
from tests.webhooks.hooks import Hook, tick
from tests.webhooks.receiver import answer
from tests.webhooks.test_cards import card

pytestmark = pytest.mark.xdist_group("discord")


def validate(message):
    """The library reads a block that it does not know as None, and drops unknown fields."""
    assert [Block.parse(block).to_dict() for block in message["blocks"]] == message["blocks"]


def channel(handler):
    try:
        validate(json.loads(handler.body))
    except (SlackObjectFormationError, AttributeError, AssertionError):
        return answer(400, b"invalid_payload")(handler)
    return answer(200, b"ok")(handler)


@pytest.mark.parametrize("summary", ["a" * 9000, "&" * 9000, "🚀" * 9000, "<!channel> *x*"])
def test_slacks_validators_take_the_longest_cards(summary):
    validate(card("slack", summary, "gm"))


def test_every_title_fits_a_header_and_a_longer_one_would_not():
    message = card("slack", "It arrives.")
    for kind in EVENT_TYPES.values():
        message["blocks"][0]["text"]["text"] = kind.title
        validate(message)
    message["blocks"][0]["text"]["text"] = "x" * 151
    with pytest.raises(SlackObjectFormationError):
        validate(message)


def test_a_403_disables_it_with_the_cause_and_loses_no_event(game, receiver):
    server = receiver(answer(403, b"action_prohibited"), then=channel)
    hook = Hook(game, server, format="slack")
    tick(game, 2)
    shown = hook.until(status="disabled", disabled_reason="forbidden")
    assert "403 action_prohibited" in shown["last_error"] and "admin" in shown["summary"]
    assert len(server.posts) == 1
    hook.edit(enabled=True)
    assert hook.caught_up()["status"] == "active"
    assert hook.log("status") == [(403,), (200,), (200,)]


@pytest.mark.parametrize(
    ("status", "body", "error"),
    [
        (410, b"channel_is_archived", "Slack answered 410 channel_is_archived. The channel is"),
        (400, b"invalid_payload\n", "Slack answered 400 invalid_payload."),
        (403, b"<h1>Blocked: /services/T0/B0/s3cr3t</h1>", "It answered 403 Forbidden."),
    ],
)
def test_other_refusals_name_only_a_cause_of_slacks_and_keep_their_usual_course(
    status, body, error
):
    read = with_cause(Answer(status, {}, body))
    assert read.error.startswith(error) and not read.disables
