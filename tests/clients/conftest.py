"""The stand-in pages, on an origin of their own, with the module as Foundry would install it."""

import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from threading import Thread
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
import requests

from tests.clients.seats import STAND_INS, Tabs
from tests.support.stack import Api


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def site(api, tmp_path_factory):
    folder = shutil.copytree(STAND_INS, tmp_path_factory.mktemp("tabletop") / "site")
    manifest = requests.get(f"{api.url}/clients/foundry/module.json", timeout=30).json()
    packed = requests.get(manifest["download"], timeout=30).content
    ZipFile(BytesIO(packed)).extractall(folder / "modules" / manifest["id"])
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield SimpleNamespace(url=f"http://localhost:{server.server_port}", folder=folder)
        server.shutdown()


@pytest.fixture(scope="module")
def _tabs(browser, site):
    with browser.new_context() as context:
        yield Tabs(context, site.url)


@pytest.fixture
def tabs(_tabs):
    """A browser in which no script may fail."""
    yield _tabs
    assert not _tabs.clear()


@pytest.fixture(scope="session")
def _second_api(redis_server):
    with Api(redis_server.url) as running:
        yield running


@pytest.fixture
def mortal_api(_second_api):
    """A server that a test may kill."""
    return _second_api if _second_api.popen.poll() is None else _second_api.start()
