"""The webhook sender: `python -m worker.sender`. Any number may run."""

import gc

from gevent import monkey

gc.disable()  # Until `run`. Imports make no garbage, and looking for it slows the start.
monkey.patch_all()

import signal  # noqa: E402

import gevent  # noqa: E402

from astrogate import defaults  # noqa: E402
from astrogate.bootstrap import run, start_engine, tune_garbage_collector  # noqa: E402
from astrogate.common.machine import raise_open_file_limit  # noqa: E402
from astrogate.outbound.guard import Guard  # noqa: E402
from astrogate.outbound.http_client import HttpClient  # noqa: E402
from astrogate.settings import Settings  # noqa: E402
from worker.webhooks.dispatcher import Dispatcher  # noqa: E402


def main(settings: Settings) -> None:
    dispatcher = Dispatcher(start_engine(settings), HttpClient(Guard(settings.webhook_allow)))
    # Each subscriber that hangs holds a socket, and each name server that hangs a thread.
    raise_open_file_limit()
    gevent.get_hub().threadpool.maxsize = defaults.SENDER_LOOKUPS
    for number in (signal.SIGTERM, signal.SIGINT):
        gevent.signal_handler(number, dispatcher.stop)
    tune_garbage_collector()
    dispatcher.run()


if __name__ == "__main__":
    run(main)
