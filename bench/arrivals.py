"""Arrivals a second with 1,000 campaigns due at once, beside one empty RQ job for each."""

import sys
import time
from random import choice
from statistics import median

from rq import Queue

from astrogate.store import keys
from bench.common import WORLDS, Row, add_notes, add_ships, new_campaigns, say, show, stack
from bench.load import request, send_all
from tests.support.stack import Process, Worker

CAMPAIGNS = 1000
ROUNDS = 5
PLAIN_WORKER = (
    "import sys, redis, rq; "
    "rq.SimpleWorker(['plain'], connection=redis.Redis.from_url(sys.argv[1]))"
    ".work(logging_level='WARNING')"
)


def draining_rate(left):
    """From the first one done to the last, so that a process's start-up is not counted."""
    while (first := left()) == CAMPAIGNS:
        time.sleep(0.002)
    started = time.perf_counter()
    while left():
        time.sleep(0.005)
    return first / (time.perf_counter() - started)


def arrivals(ours):
    tokens = new_campaigns(ours.port, CAMPAIGNS)
    add_ships(ours.port, [(token, "Falcon") for token in tokens], astrogation=8, party=True)
    add_notes(ours.port, tokens)
    for path, body in (
        ("/v1/jumps", lambda: {"ship": "Falcon", "to": choice(WORLDS)}),
        ("/v1/clock/advance?wait=0", lambda: {"by": "60d"}),
    ):
        send_all(ours.port, [request("POST", path, token, body()) for token in tokens])
    with Worker(ours.redis.url):
        return draining_rate(lambda: ours.redis.client.zcard(keys.DUE))


def empty_jobs(ours):
    queue = Queue("plain", ours.redis.client)
    queue.enqueue_many([Queue.prepare_data("os.getpid", result_ttl=0) for _ in range(CAMPAIGNS)])
    with Process([sys.executable, "-c", PLAIN_WORKER, ours.redis.url]):
        return draining_rate(lambda: queue.count)


def measure():
    rounds = []
    with stack() as ours:
        ours.worker.kill()
        for number in range(1, ROUNDS + 1):
            mine, plain = arrivals(ours), empty_jobs(ours)
            say(f"Arrivals, round {number} of {ROUNDS}: {mine:,.0f}, empty jobs {plain:,.0f}")
            rounds.append((mine, plain, mine / plain))
    mine, plain, ratio = map(median, zip(*rounds, strict=True))
    result = f"{mine:,.0f}: {ratio:.1f}x a SimpleWorker's empty jobs ({plain:,.0f})"
    return [Row("Arrivals a second, 1,000 campaigns with notes due at once", result)]


if __name__ == "__main__":
    show(measure())
