"""The Flask application."""

import re
from functools import partial

from flask import Flask, Response, request
from werkzeug.routing import BaseConverter

from astrogate.bootstrap import start_engine
from astrogate.settings import Settings
from astrogate.store.pubsub import Listener
from service import console, docs
from service.api.calls import Services
from service.api.dispatch import dispatch
from service.api.problems import problem
from service.api.routing import Route
from service.http.access_log import ROUTE, with_access_log
from service.http.browser_headers import with_cors
from service.http.metrics_port import with_metrics_port
from service.routes.index import ROUTES


class AnyName(BaseConverter):
    """A name may hold slashes, even first or doubled."""

    regex = "(?s:.+)"
    part_isolating = False
    weight = 200


def create_app(
    settings: Settings, log_requests: bool = False, metrics_port: int | None = None
) -> Flask:
    engine = start_engine(settings)
    services = Services(settings, engine, Listener(engine.store.link))
    for_reads = services
    if settings.replicas:
        for_reads = services._replace(engine=start_engine(settings._replace(replicas=0)))
    app = Flask(__name__, static_folder=None)
    app.extensions["astrogate"] = services
    app.url_map.merge_slashes = False
    app.url_map.converters["name"] = AnyName
    for route in ROUTES:
        rule = url_rule(route.path)
        view = partial(_serve, for_reads if _only_reads(route) else services, route)
        app.add_url_rule(rule, f"{route.method} {route.path}", view, methods=[route.method])
    app.register_blueprint(console.blueprint)
    app.register_blueprint(docs.blueprint)
    app.register_error_handler(Exception, problem)
    wrapped = with_access_log(with_cors(app.wsgi_app), log_requests)
    if metrics_port:
        wrapped = with_metrics_port(wrapped, metrics_port, engine.store.link)
    app.wsgi_app = wrapped  # type: ignore[method-assign, assignment]
    return app


def url_rule(path: str) -> str:
    return re.sub(r"\{(\w+)\}", r"<\1>", path.replace("{name}", "<name:name>"))


def _only_reads(route: Route[object]) -> bool:
    """These need not wait for a replica. The feed does, or a cursor could pass a lost event."""
    return route.method == "GET" and route.path != "/v1/events"


def _serve(services: Services, route: Route[object], /, **path: str) -> Response:
    request.environ[ROUTE] = route.path
    return dispatch(services, route, request, path)
