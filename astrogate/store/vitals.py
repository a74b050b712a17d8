"""How Redis is doing, and how much work waits in it."""

from typing import NamedTuple

from astrogate.store import keys
from astrogate.store.fitness import Info
from astrogate.store.link import Link

QUEUES = {"timers": keys.DUE, "webhooks": keys.OUTBOX}


class Backlog(NamedTuple):
    campaigns: int
    seconds: float


class Vitals(NamedTuple):
    used_bytes: int
    max_bytes: int
    persistent: bool
    replicas: int
    campaigns: int
    backlogs: dict[str, Backlog]


def read_vitals(link: Link) -> Vitals:
    text, (seconds, microseconds), campaigns = link.call_all(
        [("INFO",), ("TIME",), ("ZCARD", keys.CAMPAIGNS)]
    )
    info, now_ms = Info.parse(text), int(seconds) * 1000 + int(microseconds) // 1000
    backlogs = {queue: _backlog(link, key, now_ms) for queue, key in QUEUES.items()}
    return Vitals(
        info.used_bytes, info.max_bytes, info.persistent, info.replicas, campaigns, backlogs
    )


def _backlog(link: Link, key: str, now_ms: int) -> Backlog:
    count, first = link.call_all(
        [("ZCOUNT", key, "-inf", now_ms), ("ZRANGE", key, 0, 0, "WITHSCORES")]
    )
    return Backlog(count, max(0, now_ms - float(first[1])) / 1000 if first else 0)
