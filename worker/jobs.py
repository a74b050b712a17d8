"""An RQ worker with its timekeeper: `python -m worker.jobs`."""

import logging
import signal
import sys
from contextlib import suppress
from threading import Event, Thread
from time import monotonic, sleep

from redis import Redis, RedisError
from redis.client import Pipeline
from rq import Queue, SimpleWorker
from rq.exceptions import DequeueTimeout
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.worker import WorkerStatus

from astrogate import defaults
from astrogate.bootstrap import new_link, run, tune_garbage_collector
from astrogate.settings import Settings
from astrogate.store import keys
from astrogate.store.connection import connect
from worker import probes
from worker.all_campaigns import migrate_all
from worker.settle import engine, lease_link
from worker.timekeeper import Timekeeper, report_queue_failure


class Worker(SimpleWorker):
    """Stops only between jobs. RQ's own signal handler drops a job that it has just taken."""

    def __init__(self, redis: Redis, stopping: Event, idle: Event) -> None:
        super().__init__(
            [keys.QUEUE],
            connection=redis,
            serializer=JSONSerializer,
            worker_ttl=defaults.WORKER_HEARTBEAT_SECONDS,
        )
        self._stopping = stopping
        self._idle = idle

    def execute_job(self, job: Job, queue: Queue) -> None:
        self._idle.clear()
        super().execute_job(job, queue)

    @property
    def connection_timeout(self) -> int:
        return defaults.REDIS_TIMEOUT_SECONDS

    def _install_signal_handlers(self) -> None:
        """Do nothing. `main` has its own, which also work while Redis is away."""

    def subscribe(self) -> None:
        """Do nothing.

        RQ's remote commands are not used, and their thread outlives a worker that fails.
        """

    def check_for_suspension(self, burst: bool) -> None:
        """Do nothing. `rq suspend` is not used, and asking costs a synced write for each job."""

    def heartbeat(self, timeout: int | None = None, pipeline: Pipeline | None = None) -> None:
        """Each job beats with its other writes, so the lone beat after it would only add a sync."""
        if pipeline is not None:
            super().heartbeat(timeout, pipeline)

    def dequeue_job_and_maintain_ttl(
        self, timeout: int | None, max_idle_time: int | None = None
    ) -> tuple[Job, Queue] | None:
        """Take the next job, or on a Redis error none, so that RQ ends `work` quietly."""
        try:
            return self._next_job()
        except RedisError as error:
            report_queue_failure(error)
            return None

    def _next_job(self) -> tuple[Job, Queue] | None:
        """Wait for a job.

        Polls, so as to notice a signal, but writes seldom, since each write is a sync.
        """
        next_heartbeat = 0.0
        while not self._stopping.is_set():
            probes.heartbeat("jobs")
            # Not sooner, or the timekeeper would queue a job behind each job, and cut each short.
            if not self._idle.is_set() and self.queues[0].is_empty():
                self._idle.set()
            with suppress(DequeueTimeout):
                return Queue.dequeue_any(
                    self.queues,
                    defaults.JOB_POLL_SECONDS,
                    self.connection,
                    serializer=self.serializer,
                )
            if monotonic() > next_heartbeat:
                next_heartbeat = monotonic() + defaults.WORKER_HEARTBEAT_SECONDS
                self.set_state(WorkerStatus.IDLE)
                super().heartbeat()
        return None


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """Keep outages out of RQ's log. RQ would log an outage as a crash, with a long traceback."""
    if isinstance(error := sys.exception(), RedisError):
        report_queue_failure(error)
        return False
    return True


def main(settings: Settings) -> None:
    stopping, idle = Event(), Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stopping.set())
    logging.getLogger("rq.worker").addFilter(_is_worth_logging)
    redis = connect(settings)
    if settings.probe_port:
        probes.Probes(settings.probe_port, new_link(settings), stopping).start()
    engine()
    tune_garbage_collector()
    queue = Queue(keys.QUEUE, redis, serializer=JSONSerializer)
    timekeeper = Timekeeper(queue, lease_link(), stopping, idle)
    timekeeper.start()
    Thread(target=migrate_all, args=[engine().store], daemon=True).start()
    try:
        while not stopping.is_set():
            probes.heartbeat("jobs")
            # RQ gives up when Redis fails it.
            try:
                Worker(redis, stopping, idle).work(logging_level="WARNING")
            except RedisError as error:
                report_queue_failure(error)
            if not stopping.is_set():
                redis.connection_pool.disconnect(inuse_connections=False)
                sleep(defaults.REDIS_RETRY_SECONDS)
    finally:
        timekeeper.finish()


if __name__ == "__main__":
    run(main)
