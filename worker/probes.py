"""Liveness, readiness and metrics for the background processes, on one port."""

import socket
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from time import time

from msgspec import json
from prometheus_client import Gauge

from astrogate import defaults
from astrogate.settings import Misconfigured
from astrogate.store.link import Link, StoreUnavailable
from astrogate.store.redis_stats import redis_gauges
from astrogate.telemetry.metrics import OWN_COUNTS
from astrogate.telemetry.metrics_page import MEDIA_TYPE, counts, metrics_page

HEARTBEAT = "astrogate_loop_beat_timestamp_seconds"
HEARTBEATS = Gauge(HEARTBEAT, "When a loop last went round.", ["loop"], registry=OWN_COUNTS)


def heartbeat(loop: str) -> None:
    """Say that a loop is going round, with or without Redis."""
    HEARTBEATS.labels(loop).set(time())


def stuck_loops() -> list[str]:
    heartbeats = (
        each for metric in counts() if metric.name == HEARTBEAT for each in metric.samples
    )
    return [
        each.labels["loop"] for each in heartbeats if time() - each.value > defaults.STUCK_SECONDS
    ]


class Probes(ThreadingHTTPServer):
    def __init__(self, port: int, link: Link, stopping: Event) -> None:
        self.link = link
        self.stopping = stopping
        super().__init__(("", port), _Handler, bind_and_activate=False)
        self.socket.close()
        both = socket.has_dualstack_ipv6()
        family = socket.AF_INET6 if both else socket.AF_INET
        try:
            self.socket = socket.create_server(("", port), family=family, dualstack_ipv6=both)
        except OSError as error:
            raise Misconfigured(
                f"Port {port} cannot be used: {error.strerror}. Give each worker on a machine its "
                "own ASTROGATE_PROBE_PORT, or none."
            ) from None

    def start(self) -> None:
        Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, request: object, address: object) -> None:
        """Log nothing. A prober that has given up is no news."""

    def why_not_alive(self) -> str:
        return " ".join(f"The {loop} loop is stuck." for loop in stuck_loops())

    def why_not_ready(self) -> str:
        if self.stopping.is_set():
            return "This worker is stopping."
        try:
            self.link.check_reachable()
        except (StoreUnavailable, Misconfigured) as error:
            return str(error)
        return ""


class _Handler(BaseHTTPRequestHandler):
    server: Probes
    timeout = defaults.PROBE_TIMEOUT_SECONDS

    def do_GET(self) -> None:
        match self.path.partition("?")[0]:
            case "/healthz":
                self._report(self.server.why_not_alive())
            case "/readyz":
                self._report(self.server.why_not_ready())
            case "/metrics":
                self._reply(200, metrics_page(redis_gauges(self.server.link)), MEDIA_TYPE)
            case _:
                self._report("A worker has /healthz, /readyz and /metrics.", 404)

    def log_message(self, format: str, *arguments: object) -> None:
        """Log nothing. Probes come every few seconds, and would drown the log."""

    def _report(self, trouble: str, status: int = 503) -> None:
        body = {"status": "failed", "detail": trouble} if trouble else {"status": "ok"}
        self._reply(status if trouble else 200, json.encode(body), "application/json")

    def _reply(self, status: int, body: bytes, media_type: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", media_type)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
