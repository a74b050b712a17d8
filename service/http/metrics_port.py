"""A second port that gives Prometheus the metrics without a token, and serves nothing else."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Response

from astrogate.errors import NotFound
from astrogate.store.link import Link
from astrogate.store.redis_stats import redis_gauges
from astrogate.telemetry.metrics_page import MEDIA_TYPE, metrics_page
from service.api.problems import problem


def with_metrics_port(app: WSGIApplication, port: int, link: Link) -> WSGIApplication:
    def wrapped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # Gunicorn takes this from the socket, so no header can change it.
        if environ["SERVER_PORT"] != str(port):
            return app(environ, start_response)
        if environ["PATH_INFO"] != "/metrics":
            return problem(NotFound("This port has only /metrics.", code="no_such_path"))(
                environ, start_response
            )
        page = metrics_page(redis_gauges(link))
        return Response(page, content_type=MEDIA_TYPE)(environ, start_response)

    return wrapped
