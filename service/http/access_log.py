"""Giving each request an id, a count and a line in the log. This is on every request's path."""

import re
from collections.abc import Iterable
from functools import lru_cache
from os import urandom
from time import gmtime, perf_counter, strftime, time
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from astrogate.telemetry import metrics
from astrogate.telemetry.logs import OUTPUT, REQUEST_ID

ROUTE = "astrogate.route"
"""Where the application notes the template of the route that it chose."""
METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})
PROBES = frozenset({"/healthz", "/readyz", "/metrics"})
_USABLE_ID = re.compile(r"(?!agt_)[A-Za-z0-9_.:=-]{1,64}").fullmatch
_CAMPAIGN = re.compile(r"Bearer agt_([0-9a-f]{16})_").match


def with_access_log(app: WSGIApplication, log_requests: bool) -> WSGIApplication:
    def wrapped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = perf_counter()
        request_id = environ.get("HTTP_X_REQUEST_ID")
        if not (request_id and _USABLE_ID(request_id)):
            # Random, since a serial number would tell players how busy the GM is.
            request_id = urandom(8).hex()
        REQUEST_ID.set(request_id)

        def start(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            seconds, code = perf_counter() - started, status[:3]
            method, route = environ["REQUEST_METHOD"], environ.get(ROUTE, "other")
            if method not in METHODS:
                method = "other"
            metrics.request(method, route, code, seconds)
            if log_requests and route not in PROBES:
                _log(request_id, method, route, code, seconds, environ)
            return start_response(status, [*headers, ("X-Request-Id", request_id)], *error)

        return app(environ, start)

    return wrapped


def _log(
    request_id: str, method: str, route: str, code: str, seconds: float, environ: WSGIEnvironment
) -> None:
    """Writes the line itself, at a tenth of structlog's cost. No value here can need escaping."""
    second, millisecond = divmod(int(time() * 1000), 1000)
    token = _CAMPAIGN(environ.get("HTTP_AUTHORIZATION", ""))
    line = (
        f'{{"event": "request", "method": "{method}", "route": "{route}", "status": {code}, '
        f'"us": {int(seconds * 1e6)}, "campaign": "{token[1] if token else ""}", '
        f'"request_id": "{request_id}", "level": "info", '
        f'"timestamp": "{_clock(second)}.{millisecond:03}Z"}}\n'
    )
    OUTPUT.write(line)


@lru_cache(maxsize=1)
def _clock(second: int) -> str:
    return strftime("%Y-%m-%dT%H:%M:%S", gmtime(second))
