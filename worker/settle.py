"""The one RQ job. It carries only ids, so one that is lost or doubled does no harm."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import chain
from time import monotonic

from rq import Queue, get_current_job

from astrogate import defaults
from astrogate.bootstrap import new_link, start_engine
from astrogate.engine.engine import Engine
from astrogate.settings import Settings
from astrogate.store import keys, schedule
from astrogate.store.link import Link, StoreUnavailable
from astrogate.store.pubsub import Listener


@cache
def engine() -> Engine:
    return start_engine(Settings.from_environment())


@cache
def lease_link() -> Link:
    """The link for leases. Leases are not replicated, so it has no replica to wait for."""
    return new_link(Settings.from_environment())


@cache
def listener() -> Listener:
    return Listener(lease_link())


def settle_campaigns(campaign_ids: list[str]) -> None:
    """Run the due timers of these campaigns.

    It goes on to those that fall due meanwhile, since a job costs as much as 20 arrivals.
    """
    # The link has logged it, and the campaigns fall due again when their leases end.
    with suppress(StoreUnavailable):
        for batch in chain([campaign_ids], _more_batches()):
            engine().settle(batch)


def _more_batches() -> Iterator[list[str]]:
    job = get_current_job()
    assert job
    queue, ends = Queue(job.origin, job.connection), monotonic() + defaults.JOB_GOES_ON_SECONDS
    with listener().subscribe(keys.DUE) as wakeup:
        while monotonic() < ends and (leased := schedule.lease(lease_link(), queue.key)):
            if leased.campaign_ids:
                yield leased.campaign_ids
            elif leased.wait_seconds > defaults.JOB_WAITS_SECONDS:
                return
            wakeup.wait(leased.wait_seconds)
            wakeup.clear()
