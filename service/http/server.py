"""Running the application under gunicorn."""

import os
from collections.abc import Callable
from time import monotonic
from typing import Any

import gevent
from flask import Flask
from gevent.lock import Semaphore
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from astrogate import defaults, limits
from astrogate.bootstrap import tune_garbage_collector
from astrogate.common.machine import raise_open_file_limit
from astrogate.common.pacing import set_pause
from astrogate.engine.resolution import resolve
from astrogate.rules import RULE_SETS
from astrogate.settings import Address
from astrogate.telemetry.metrics_folder import FOLDER_VARIABLE
from service.http.worker import DrainingWorker

A_MOMENT = 1e-6
"""The shortest pause that polls the sockets, which `sleep(0)` does not."""


class TimeSlices:
    """Pauses long requests, so that only one slice of their work lies between two polls."""

    def __init__(self) -> None:
        self._queue = Semaphore()
        self._ends = 0.0
        self._worker = 0

    def pause(self) -> None:
        # A slice is one request's own, or a stream of short requests would pause for nothing.
        worker = id(gevent.getcurrent())
        if worker == self._worker:
            if monotonic() <= self._ends:
                return
            with self._queue:
                gevent.sleep(A_MOMENT)
        self._worker, self._ends = worker, monotonic() + defaults.TIME_SLICE_SECONDS


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, make_app: Callable[[], Flask], options: dict[str, object]) -> None:
        self._make_app = make_app
        self._options = options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        app = self._make_app()
        tune_garbage_collector()
        set_pause(TimeSlices().pause)
        gevent.spawn_later(defaults.WARM_UP_AFTER_SECONDS, _warm_up)
        return app


class JsonLogger(Logger):  # type: ignore[misc]
    """Sends gunicorn's entries to our own log."""

    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        self.error_log.handlers.clear()
        self.error_log.propagate = True


def _warm_up() -> None:
    """Makes the tables of odds, which is slow, before the first player needs them."""
    for rules in RULE_SETS:
        resolve(rules, {"from": "Coruscant", "to": "Corellia"})


def serve(
    make_app: Callable[[], Flask], addresses: list[Address], processes: int, keep_alive_seconds: int
) -> None:
    room = max(1, raise_open_file_limit() - defaults.SPARE_FILES)
    options = {
        "bind": [
            f"[{host}]:{port}" if ":" in host else f"{host}:{port}" for host, port in addresses
        ],
        "workers": processes,
        "worker_class": DrainingWorker,
        "worker_connections": min(defaults.CONNECTIONS_A_PROCESS, room),
        "keepalive": keep_alive_seconds,
        "graceful_timeout": defaults.API_GRACE_SECONDS + 2 * defaults.LINGER_SECONDS,
        "limit_request_line": limits.URL_BYTES + len("OPTIONS  HTTP/1.1\r\n"),
        "limit_request_field_size": limits.HEADER_BYTES,
        "limit_request_fields": limits.HEADERS,
        # No caller, not even one on this machine, may set SCRIPT_NAME by a header.
        "forwarded_allow_ips": "",
        # Python would look for a temporary folder by writing to it, which fails on a full disk.
        "worker_tmp_dir": os.environ[FOLDER_VARIABLE],
        # A file would overtake the head that `JoinedWrites` holds back.
        "sendfile": False,
        "control_socket_disable": True,
        "logger_class": JsonLogger,
        "loglevel": "warning",
    }
    Server(make_app, options).run()
