"""An RQ worker with its timekeeper: `python -m worker.jobs`."""

import gc
import sys
from contextlib import suppress
from threading import Thread
from time import sleep

from redis import RedisError
from rq import Queue, SimpleWorker
from rq.serializers import JSONSerializer

from astrogate.observe import start_logging
from astrogate.settings import CONFIGURATION_ERROR, Misconfigured, Settings
from astrogate.store import keys
from astrogate.store.connection import connect
from astrogate.store.link import Link, StoreAway
from worker.settle import engine
from worker.timekeeper import RETRY_SECONDS, keep_time

WORKER_SECONDS = 30


class Worker(SimpleWorker):
    max_connection_wait_time = 1.0
    stopping = False

    def handle_warm_shutdown_request(self) -> None:
        self.stopping = True


def main() -> None:
    settings = Settings.from_environment()
    start_logging()
    link = engine().store.link
    with suppress(StoreAway):
        link.call(("PING",))
    gc.freeze()
    queue = Queue(keys.QUEUE, connect(settings), serializer=JSONSerializer)
    Thread(target=keep_time, args=(Link(connect(settings)), queue), daemon=True).start()
    while True:
        # RQ gives up on some connection errors.
        with suppress(RedisError):
            redis = connect(settings)
            # RQ waits on the queue for longer than our own commands may take.
            redis.connection_pool.connection_kwargs["socket_timeout"] = WORKER_SECONDS
            worker = Worker(
                [keys.QUEUE], connection=redis, serializer=JSONSerializer, worker_ttl=WORKER_SECONDS
            )
            try:
                worker.work(logging_level="WARNING")
            finally:
                if worker.stopping:
                    sys.exit()
        sleep(RETRY_SECONDS)


if __name__ == "__main__":
    try:
        main()
    except Misconfigured as error:
        print(error, file=sys.stderr)
        sys.exit(CONFIGURATION_ERROR)
