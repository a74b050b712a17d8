"""What Discord asks of those who post to it."""

import re
from collections.abc import Sequence
from contextlib import suppress

from msgspec import DecodeError, Struct, json

from astrogate import __version__
from astrogate.outbound.http_client import Answer
from astrogate.outbound.urls import Target

# Discord wants this shape, with a URL. The project has no home page to name.
USER_AGENT = f"DiscordBot (https://astrogate.invalid, {__version__})"
MOST_CARDS = 10
MOST_CHARACTERS = 6000

NO_THREAD = (
    "This is a forum channel. Add ?thread_id= and the id of one of its posts to the webhook's URL."
)
WRONG_THREAD = "Discord cannot post in that thread. Check the thread_id in the webhook's URL."
THREAD_ERRORS = {220001: NO_THREAD, 10003: WRONG_THREAD, 160005: WRONG_THREAD}
"""By Discord's error code: a forum needs a thread, an unknown channel, a locked thread."""

_WEBHOOK_PATH = re.compile(r"^/api(?:/v\d+)?(/webhooks/[^/]+/[^/]+)(?:/slack)?/?$")


class _Error(Struct):
    code: int


def native_target(target: Target) -> Target:
    """Points the URL at API v10, and adds `wait=true`.

    A URL as Discord's app copies it is served by v6, whose waits are in milliseconds. Without
    `wait=true`, Discord answers before it knows whether it has kept the message.
    """
    path, _, query = target.path.partition("?")
    path = _WEBHOOK_PATH.sub(r"/api/v10\1", path)
    kept = [pair for pair in query.split("&") if pair and not pair.startswith("wait=")]
    return target._replace(path=f"{path}?{'&'.join([*kept, 'wait=true'])}")


def with_thread_error(answer: Answer) -> Answer:
    if answer.error:
        with suppress(DecodeError, RecursionError):
            if failure := THREAD_ERRORS.get(json.decode(answer.body, type=_Error).code):
                return answer._replace(failure=failure, disables="needs_thread")
    return answer


def combined(bodies: Sequence[bytes]) -> tuple[int, bytes]:
    """Joins as many of the first messages as fit in one. Gives how many, and the body."""
    message, count, size = json.decode(bodies[0]), 1, len(bodies[0])
    for body in bodies[1:]:
        # A body has more bytes than Discord counts characters in it.
        cards, size = message["embeds"] + json.decode(body)["embeds"], size + len(body)
        if len(cards) > MOST_CARDS or size > MOST_CHARACTERS:
            break
        message["embeds"], count = cards, count + 1
    return count, json.encode(message)
