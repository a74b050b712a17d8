"""Campaigns are played in memory, unless a test asks for the real stack.

It does so with the mark `real_stack`, or by using `app`, `api`, `worker` or `redis_server`. One
real Redis and one real RQ worker serve all such tests that need not break them.
"""

from functools import partial
from importlib import import_module
from pkgutil import walk_packages

import pytest
from hypothesis import HealthCheck, settings

import astrogate
from astrogate import defaults, limits
from astrogate.bootstrap import tune_garbage_collector
from astrogate.settings import Settings
from service.app import create_app
from tests.support.browser import browser, context  # noqa: F401
from tests.support.in_memory import InMemory
from tests.support.stack import ADMIN_TOKEN, Api, RedisServer, Worker
from tests.support.table import Table, in_process

WITH_LONG_TESTS = {"cli", "clients", "console", "deploy", "faults", "ops", "stack", "webhooks"}

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")
# Hypothesis draws on the constants of the modules imported so far, so no test may add one.
for module in walk_packages(astrogate.__path__, "astrogate."):
    if not module.name.endswith("__main__"):
        import_module(module.name)


def pytest_configure(config):
    config.addinivalue_line("markers", "real_stack: its `table` has Redis, a worker and Flask")


def pytest_collection_modifyitems(items):
    """Long tests go first, so that no process is left to end the run alone."""
    items.sort(key=lambda item: item.path.parent.name not in WITH_LONG_TESTS)


def pytest_collection_finish():
    tune_garbage_collector()


@pytest.fixture(scope="session")
def redis_server():
    with RedisServer() as server:
        yield server


@pytest.fixture(scope="session")
def worker(redis_server):
    with Worker(redis_server.url) as running:
        yield running


@pytest.fixture(scope="session")
def app(redis_server, worker):
    return create_app(Settings(redis_server.url, ADMIN_TOKEN, rate_limit=0, log_level="warning"))


@pytest.fixture(scope="session")
def api(redis_server, worker):
    """The same service on gunicorn, for browsers and other real clients."""
    with Api(redis_server.url, ASTROGATE_RATE_LIMIT="0") as running:
        yield running


@pytest.fixture
def send(request, monkeypatch):
    if not (
        "redis_server" in request.fixturenames or request.node.get_closest_marker("real_stack")
    ):
        yield InMemory()
        return
    # Chat's `advance` gives no `wait`, and a busy machine may need more than the default.
    monkeypatch.setattr(defaults, "ADVANCE_WAIT_SECONDS", limits.WAIT_SECONDS)
    worker = request.getfixturevalue("worker")
    seen = len(worker.log)
    yield in_process(request.getfixturevalue("app"))
    assert "pushed back" not in worker.log[seen:], worker.log[seen:]


@pytest.fixture
def new_table(send):
    return partial(Table, send)


@pytest.fixture
def table(new_table):
    return new_table()


@pytest.fixture
def d6(new_table):
    return new_table("d6")
