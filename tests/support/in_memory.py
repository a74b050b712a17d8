"""The whole service in this thread, with no Redis, worker process or Flask application.

The routes, forms, engine and store are the product's. Timers run as soon as they are due.
"""

from contextlib import contextmanager
from functools import cache
from io import BytesIO
from time import sleep
from types import SimpleNamespace
from urllib.parse import unquote

from werkzeug import Request
from werkzeug.exceptions import HTTPException
from werkzeug.routing import Map, Rule

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.wiring import wire_handlers
from astrogate.engine.engine import Engine
from astrogate.errors import Refusal
from astrogate.settings import Settings
from astrogate.store.campaigns import Store
from astrogate.store.snapshot import Gone
from astrogate.telemetry import metrics
from service.api.calls import Services
from service.api.dispatch import dispatch
from service.api.problems import problem
from service.api.routing import ROUTES
from service.app import AnyName, url_rule
from tests.support.memory_link import MemoryLink
from tests.support.stack import ADMIN_TOKEN
from tests.support.table import Reply


@cache
def _urls():
    rules = [Rule(url_rule(path), endpoint=(verb, path), methods=[verb]) for verb, path in ROUTES]
    return Map(rules, converters={"name": AnyName}, merge_slashes=False).bind("localhost")


def route_of(method, path):
    """The method and the path's template, which are the route's key in `ROUTES`."""
    return _urls().match(unquote(path), method)[0]


class InMemory:
    """A `send` for `Table`. A fault in a route or a timer is raised to the test."""

    closed = False

    def __init__(self, **settings):
        wire_handlers()
        settings = Settings("", ADMIN_TOKEN, rate_limit=0)._replace(**settings)
        self.link = MemoryLink()
        self.engine = Engine(Store(self.link), settings.quota_bytes)
        self.services = Services(settings, self.engine, listener=self)
        self.has_worker = True

    def __call__(self, method, target, headers, data):
        path, _, query = target.partition("?")
        path, data = unquote(path), data.encode() if isinstance(data, str) else data or b""
        environ = {
            "REQUEST_METHOD": method,
            "PATH_INFO": path.encode().decode("latin-1"),
            "QUERY_STRING": query,
            "CONTENT_LENGTH": str(len(data)),
            "wsgi.input": BytesIO(data),
            **{f"HTTP_{name.upper().replace('-', '_')}": text for name, text in headers.items()},
        }
        # Cards tell one request's events from the next one's by their real time.
        self.link.real_us += 1000 * (method != "GET")
        with _failing_loudly():
            try:
                key, named = _urls().match(path, method)
                response = dispatch(self.services, ROUTES[key], Request(environ), named)
            except (Refusal, Gone, HTTPException) as error:
                response = problem(error)
            with response:
                reply = Reply(response.status_code, response.headers, response.get_data())
            self._work()
        return reply

    def pass_real_time(self, seconds):
        """Otherwise it moves only by a millisecond with each request that may change something."""
        self.link.real_us += round(seconds * 1_000_000)
        with _failing_loudly():
            self._work()

    def turn(self, table):
        """The campaign's records, to look at."""
        snapshot = self.engine.store.snapshot(table.id)
        return Turn(snapshot, snapshot.real_ms)

    @contextmanager
    def subscribe(self, channel, looked_at):
        """As the pub/sub listener does: a request that waits lets the worker run."""

        def wait(seconds):
            if seconds and not self._work():
                sleep(min(seconds, 0.005))

        yield SimpleNamespace(wait=wait, clear=lambda: None)

    def _work(self):
        worked = False
        while self.has_worker and (due := self.link.due_campaigns()):
            self.engine.settle(due)
            worked = True
        return worked


@contextmanager
def _failing_loudly():
    def pushed_back(campaign_id, record, error):
        raise TimerFailed(record) from error

    # `mock.patch` would take a tenth of a short request's time.
    usual, metrics.pushed_back = metrics.pushed_back, pushed_back
    try:
        yield
    finally:
        metrics.pushed_back = usual


class TimerFailed(BaseException):
    """Not an `Exception`, which the engine would catch so that other timers go on."""
