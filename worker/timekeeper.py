"""Turning campaigns that are due into RQ jobs. Every worker has one, and none leads."""

from time import sleep

from redis import RedisError
from rq import Queue

from astrogate.observe import log
from astrogate.settings import Misconfigured
from astrogate.store import keys, schedule
from astrogate.store.link import Link, StoreAway
from astrogate.store.news import Listener
from worker.settle import settle_campaigns

JOB_SECONDS = 60
FAILURE_SECONDS = 3600
RETRY_SECONDS = 0.2


def keep_time(link: Link, queue: Queue) -> None:
    with Listener(link).bell(keys.DUE) as bell:
        while True:
            bell.clear()
            try:
                leased = schedule.lease(link, queue.key)
                if leased.campaign_ids:
                    queue.enqueue(
                        settle_campaigns,
                        leased.campaign_ids,
                        description="settle campaigns",
                        job_timeout=JOB_SECONDS,
                        result_ttl=0,
                        failure_ttl=FAILURE_SECONDS,
                    )
            except (StoreAway, RedisError, Misconfigured) as error:
                log.warning("timekeeper cannot use Redis", cause=str(error))
                sleep(RETRY_SECONDS)
            else:
                bell.wait(leased.wait_seconds)
