"""From an arrival being due to its webhook, at 100 a second, with 500 clients long-polling."""

import asyncio
import json
import sys
import time
from contextlib import suppress
from random import Random
from statistics import median

from bench.common import (
    ALLOW_LOOPBACK,
    WORLDS,
    Row,
    add_notes,
    add_ships,
    new_campaigns,
    of_checkout,
    percentile,
    say,
    show,
    stack,
)
from bench.load import LENGTH, replies, request, send_all
from bench.webhooks import Subscribers, seconds_of
from tests.support.stack import Worker

CAMPAIGNS = 100
POLLERS_EACH = 5
SECONDS = 10
ROUNDS = 3
LEAD_SECONDS = 4
A_DAY_A_SECOND = 86_400
ARRIVED = "jump.arrived"


def launch(port, tokens):
    """Each campaign has an arrival every second, at a random moment. Gives when each is due."""
    dice, orders = Random(), []
    for second in range(SECONDS):
        add_ships(port, [(token, f"Ship-{second}") for token in tokens], party=True)
        order = {"ship": f"Ship-{second}", "to": WORLDS[second % len(WORLDS)], "sure": True}
        jumps = replies(port, [request("POST", "/v1/jumps", token, order) for token in tokens])
        for token, jump in zip(tokens, jumps, strict=True):
            arrives_at = int((LEAD_SECONDS + second + dice.random()) * A_DAY_A_SECOND)
            orders.append(
                request("PATCH", f"/v1/jumps/{jump['id']}", token, {"arrives_at": arrives_at})
            )
    send_all(port, orders)
    run = {"rate": A_DAY_A_SECOND}
    send_all(port, [request("PATCH", "/v1/clock", token, run) for token in tokens])
    pages = replies(port, [request("GET", "/v1/jumps", token) for token in tokens])
    return {jump["id"]: seconds_of(jump["eta"]) for page in pages for jump in page["items"]}


async def poll(port, token, heard):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    query = "last=0"
    while True:
        writer.write(request("GET", f"/v1/events?{query}", token))
        head = await reader.readuntil(b"\r\n\r\n")
        page = json.loads(await reader.readexactly(int(LENGTH.search(head)[1])))
        heard += [(time.time(), event) for event in page["items"] if event["type"] == ARRIVED]
        query = f"after={page['next']}&wait=30"


async def listen(port, tokens, until):
    heard = []
    with suppress(TimeoutError):
        async with asyncio.timeout(until - time.time()):
            await asyncio.gather(*(poll(port, token, heard) for token in tokens * POLLERS_EACH))
    return heard


def one_round(checkout):
    """The milliseconds by which each arrival was late: at its webhook, and at each long poll."""
    with (
        stack(checkout, **ALLOW_LOOPBACK) as ours,
        of_checkout(checkout, Worker(ours.redis.url, "sender", **ALLOW_LOOPBACK)),
        Subscribers() as hooks,
    ):
        tokens = new_campaigns(ours.port, CAMPAIGNS)
        add_notes(ours.port, tokens)
        subscriptions = [
            request("POST", "/v1/webhooks", token, {"url": url, "events": [ARRIVED]})
            for token, url in zip(tokens, hooks.urls * CAMPAIGNS, strict=False)
        ]
        send_all(ours.port, subscriptions)
        due = launch(ours.port, tokens)
        say(f"Listening to {len(due):,} arrivals over {SECONDS} s")
        polled = asyncio.run(listen(ours.port, tokens, max(due.values()) + 2))
        posted = hooks.take(len(due))
    assert len(polled) == len(due) * POLLERS_EACH
    return [
        [(at - due[event["data"]["id"]]) * 1000 for at, event in heard]
        for heard in (posted, polled)
    ]


def row(what, rounds):
    """One stall of the machine decides a round's p99, so every round's is shown."""
    p99s = [percentile(late, 0.99) for late in rounds]
    p50 = median(percentile(late, 0.5) for late in rounds)
    each = ", ".join(f"{p99:.0f}" for p99 in p99s)
    earliest = min(map(min, rounds))
    return Row(
        what, f"p99 {median(p99s):.0f} ms ({each}), median {p50:.0f} ms, earliest {earliest:.1f} ms"
    )


def measure(checkout=None):
    posted, polled = zip(*(one_round(checkout) for _ in range(ROUNDS)), strict=True)
    return [
        row("From due to webhook, 100 a second, 500 long polls", posted),
        row("From due to long poll", polled),
    ]


if __name__ == "__main__":
    show(measure(*sys.argv[1:]))
