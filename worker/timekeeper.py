"""Turning campaigns that are due into RQ jobs. Every worker has one, and none leads."""

import logging
from threading import Event, Thread
from time import sleep

from redis import RedisError
from rq import Queue

from astrogate import defaults
from astrogate.store import keys, schedule
from astrogate.store.link import Link, StoreUnavailable
from worker import probes
from worker.settle import listener, settle_campaigns


def report_queue_failure(error: RedisError) -> None:
    """Log a failure through the libraries' log, which says a thing once a minute."""
    logging.getLogger("worker").warning("The job queue cannot use Redis: %s", error)


class Timekeeper(Thread):
    """Queues the campaigns that are due.

    It hands each lease straight to the shared queue, so it stops without holding any.
    """

    def __init__(self, queue: Queue, link: Link, stopping: Event, idle: Event) -> None:
        super().__init__(name="timekeeper")
        self._queue = queue
        self._stopping = stopping
        self._idle = idle
        """Clear while this process has jobs to run, which take what falls due by themselves."""
        self._link = link
        self._listener = listener()
        self.failure: Exception | None = None

    def run(self) -> None:
        try:
            self._keep_time()
        except Exception as error:
            self.failure = error
            self._stopping.set()

    def finish(self) -> None:
        """Wait for it to stop, and raise what stopped it if that was a failure."""
        self._stopping.set()
        self._idle.set()
        self._listener.close()
        self.join()
        if self.failure:
            raise self.failure

    def _keep_time(self) -> None:
        with self._listener.subscribe(keys.DUE) as wakeup:
            while not self._stopping.is_set():
                probes.heartbeat("timekeeper")
                if not self._idle.wait(defaults.JOB_POLL_SECONDS):
                    continue
                wakeup.clear()
                try:
                    wakeup.wait(self._enqueue_due())
                except StoreUnavailable:
                    sleep(defaults.REDIS_RETRY_SECONDS)
                except RedisError as error:
                    report_queue_failure(error)
                    sleep(defaults.REDIS_RETRY_SECONDS)

    def _enqueue_due(self) -> float:
        """Queue what is due, and give the seconds until it is worth looking again."""
        leased = schedule.lease(self._link, self._queue.key)
        if not leased:
            return defaults.JOB_STARTS_SECONDS
        if not leased.campaign_ids:
            return leased.wait_seconds
        # Given none, RQ would make two trips, each with its sync.
        pipeline = self._queue.connection.pipeline()
        self._queue.enqueue(
            settle_campaigns,
            leased.campaign_ids,
            description="settle campaigns",
            job_timeout=defaults.JOB_SECONDS,
            result_ttl=0,
            failure_ttl=defaults.FAILED_JOB_SECONDS,
            pipeline=pipeline,
        )
        pipeline.execute()
        return defaults.JOB_STARTS_SECONDS
