"""Probes, metrics, and the API's own description."""

from typing import TypedDict

from flask import Response

from astrogate.errors import Unavailable
from astrogate.store.redis_stats import redis_gauges
from astrogate.telemetry.metrics_page import MEDIA_TYPE, metrics_page
from service.api.calls import Call
from service.api.routing import File, route


class Health(TypedDict):
    status: str


@route("GET", "/healthz", "anyone", {200: Health})
def liveness(call: Call) -> Health:
    """Whether the process is alive, with or without Redis."""
    return {"status": "ok"}


@route("GET", "/readyz", "anyone", {200: Health})
def readiness(call: Call) -> Health:
    """Whether the process can reach Redis, and is not stopping."""
    if call.services.listener.closed:
        raise Unavailable("This server is stopping.", code="stopping")
    call.services.engine.store.link.check_reachable()
    return {"status": "ok"}


@route("GET", "/metrics", "admin", {200: File("text/plain", "Prometheus's text format.")})
def metrics(call: Call) -> Response:
    """Metrics for Prometheus, summed over the server's processes.

    They show what every table is doing, secrets included. To scrape them with no token, give the
    server a `--metrics-port`.
    """
    page = metrics_page(redis_gauges(call.services.engine.store.link))
    return Response(page, content_type=MEDIA_TYPE)


@route("GET", "/openapi.yaml", "anyone", {200: File("application/yaml", "This document.")})
def get_openapi(call: Call) -> Response:
    """This document."""
    from service.api.openapi import document

    return Response(document(), mimetype="application/yaml")
