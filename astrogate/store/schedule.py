"""When each campaign next needs a worker."""

from collections.abc import Sequence
from typing import NamedTuple

from astrogate import defaults
from astrogate.store import keys
from astrogate.store.link import Link, Script
from astrogate.telemetry import metrics

LEASE = Script("lease")
CAMPAIGNS_A_LEASE = 100


class Leased(NamedTuple):
    campaign_ids: list[str]
    wait_seconds: float


def lease(link: Link, queue_key: str) -> Leased | None:
    """Take the campaigns that are due.

    None while a job is waiting for a worker, since its campaigns come first.
    """
    lease_ms = defaults.TIMER_LEASE_SECONDS * 1000
    if not (reply := link.call(LEASE([keys.DUE, queue_key], CAMPAIGNS_A_LEASE, lease_ms))):
        return None
    campaign_ids, wait_ms, late_ms = reply
    if campaign_ids:
        metrics.lateness(late_ms / 1000)
    return Leased([each.decode() for each in campaign_ids], wait_ms / 1000)


def push_back(link: Link, campaign_id: str, real_ms: int) -> None:
    link.call(("ZADD", keys.DUE, "XX", real_ms + defaults.PUSH_BACK_SECONDS * 1000, campaign_id))


def remove(link: Link, campaign_ids: Sequence[str]) -> None:
    """Take campaigns that no longer exist off the schedule."""
    if campaign_ids:
        link.call(("ZREM", keys.DUE, *campaign_ids))
