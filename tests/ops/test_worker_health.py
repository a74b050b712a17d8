from threading import Event

import pytest
import requests
from rq import Queue
from rq.serializers import JSONSerializer

from astrogate import defaults
from astrogate.settings import Misconfigured, Settings
from astrogate.store import keys
from astrogate.store.connection import connect
from astrogate.store.link import Link
from tests.support.stack import RedisServer, free_port
from worker import probes
from worker.jobs import Worker


@pytest.fixture
def redis():
    with RedisServer() as server:
        yield connect(Settings(server.url))


def test_a_stuck_loop_fails_liveness_and_stopping_fails_readiness(redis):
    port, stopping = free_port(), Event()
    with probes.Probes(port, Link(redis), stopping) as server:
        server.start()

        def probe(path):
            return requests.get(f"http://127.0.0.1:{port}{path}")

        probes.heartbeat("sender")
        assert probe("/healthz").ok and probe("/readyz").ok
        probes.HEARTBEATS.labels("sender").dec(defaults.STUCK_SECONDS + 1)
        assert probe("/healthz").status_code == 503
        assert probe("/healthz").json()["detail"] == "The sender loop is stuck."
        stopping.set()
        assert probe("/readyz").status_code == 503
        with pytest.raises(Misconfigured, match="its own ASTROGATE_PROBE_PORT"):
            probes.Probes(port, Link(redis), stopping)
        server.shutdown()


def test_a_worker_told_to_stop_as_it_takes_a_job_does_that_one_and_leaves_the_next(
    redis, tmp_path, monkeypatch
):
    queue, stopping = Queue(keys.QUEUE, redis, serializer=JSONSerializer), Event()
    for name in ("first", "second"):
        queue.enqueue("os.mkdir", str(tmp_path / name))
    take = Queue.dequeue_any
    monkeypatch.setattr(Queue, "dequeue_any", lambda *a, **k: stopping.set() or take(*a, **k))
    Worker(redis, stopping, Event()).work(logging_level="WARNING")
    assert [path.name for path in tmp_path.iterdir()] == ["first"]
    assert len(queue) == 1


def test_the_timekeeper_is_held_back_until_no_job_is_queued(redis, tmp_path):
    queue, stopping, idle = Queue(keys.QUEUE, redis, serializer=JSONSerializer), Event(), Event()
    for name in ("first", "second"):
        queue.enqueue("os.mkdir", str(tmp_path / name))
    done_when_idle = []
    idle.set = lambda: done_when_idle.append(len([*tmp_path.iterdir()])) or stopping.set()
    Worker(redis, stopping, idle).work(logging_level="WARNING")
    assert done_when_idle == [2]
