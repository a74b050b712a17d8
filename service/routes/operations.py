"""Probes, and the API's own description."""

from flask import Response

from astrogate.rules.vessel import Json
from astrogate.schemas.shown import shape, string
from service.calls import Call
from service.routing import File, route

HEALTH = shape("Health", {"status": string()})


@route("GET", "/healthz", "anyone", {200: HEALTH})
def liveness(call: Call) -> Json:
    """Whether the process is alive, with or without Redis."""
    return {"status": "ok"}


@route("GET", "/readyz", "anyone", {200: HEALTH})
def readiness(call: Call) -> Json:
    """Whether the process can reach Redis."""
    call.services.engine.store.link.call(("PING",))
    return {"status": "ok"}


@route("GET", "/openapi.yaml", "anyone", {200: File("application/yaml", "This document.")})
def get_openapi(call: Call) -> Response:
    """This document."""
    from service.openapi import document

    return Response(document(), mimetype="application/yaml")
