"""A real nginx in front of the API, under a path, set up as the operations page says."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
from playwright.sync_api import expect

from astrogate import limits
from astrogate.settings import Settings
from tests.console.tab import Tab
from tests.deploy.files import OPERATIONS
from tests.support.browser import scroll_until_drawn
from tests.support.programs import program
from tests.support.stack import Api, Process, free_port
from tests.support.table import Table, over_http

pytestmark = pytest.mark.xdist_group("proxy")
LOCATION = re.search(r"(?s)```nginx\n(.*?)```", OPERATIONS)[1]
FOLDERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Nginx(Process):
    def __init__(self, api):
        super().__init__([program("nginx"), "-p", ".", "-e", "stderr", "-c", "nginx.conf"])
        port = free_port()
        self.url = f"http://127.0.0.1:{port}/nav"
        (self.folder / "nginx.conf").write_text(f"""
            daemon off; master_process off; pid nginx.pid; events {{}}
            http {{
                access_log off; {"".join(f"{name}_temp_path {name};" for name in FOLDERS)}
                server {{ listen 127.0.0.1:{port}; {LOCATION.replace("8420", str(api.port))} }}
            }}""")

    def is_ready(self):
        return requests.get(f"{self.url}/healthz", timeout=30).ok


@pytest.fixture(scope="module")
def url(api):
    with Nginx(api) as nginx:
        yield nginx.url


@pytest.fixture
def table(url):
    made = Table(over_http(url))
    made.add_ship(party=True)
    return made


def test_the_console_plays_and_follows_the_game(url, table, context):
    tab = Tab(context.new_page(), url, table.gm.token)
    tab.select("Falcon")
    tab.command("jump Falcon to Tatooine roll 40")
    expect(tab.log).to_contain_text("Tatooine")
    table.advance()
    expect(tab.log).to_contain_text("drops out of hyperspace")
    assert tab.faults == []


@pytest.mark.parametrize("path", ["/docs", "/docs/"])
def test_the_reference_is_shown_and_its_requests_stay_under_the_path(url, context, path):
    page, asked = context.new_page(), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(url + path)
    health = page.locator(".opblock-get", has=page.locator("[data-path='/healthz']"))
    scroll_until_drawn(health)
    health.locator(".opblock-summary-control").click()
    health.get_by_role("button", name="Execute").click()
    expect(health.locator(".live-responses-table .response")).to_contain_text("200")
    expect(health.locator(".curl-command")).to_contain_text(f"{url}/healthz")
    assert [each for each in asked if not each.startswith((f"{url}/", "data:"))] == []


def test_a_long_poll_brings_the_news(table):
    after = table.player.get("/v1/events", last=0)["next"]
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(table.player.get, "/v1/events", after=after, wait=limits.WAIT_SECONDS)
        assert table.player.get("/v1/events", after=after, wait=0.3)["items"] == []
        table.gm.jump("Falcon", "Hoth")
        assert poll.result()["items"][0]["ship"] == "Falcon"


def test_the_largest_body_and_the_longest_wait_fit(table):
    rows = "".join(f"World {number},L-9,{'x' * 1000}\n" for number in range(1400))
    table.gm.put("/v1/galaxy", data=f"name,grid,notes\n{rows}")
    assert table.gm.get("/v1/systems/World 1399")["grid"] == "L-9"
    assert f"client_max_body_size {limits.IMPORT_BYTES // limits.MIB}m;" in LOCATION
    assert int(re.search(r"proxy_read_timeout (\d+)s", LOCATION)[1]) > limits.WAIT_SECONDS


def test_names_and_the_tabletops_addresses_come_through(url, table):
    for name in ("TIE/ln #2?", "100% Tatóoine"):
        assert table.add_ship(name)["name"] == name
    manifest = requests.get(f"{url}/clients/foundry/module.json", timeout=30).json()
    assert manifest["download"] == f"{url}/clients/foundry/astrogate.zip"


def test_an_idle_connection_outlasts_a_load_balancers_unless_the_setting_says_less(redis_server):
    assert Settings(redis_server.url).keep_alive_seconds > 600
    with (
        Api(redis_server.url, ASTROGATE_KEEP_ALIVE_SECONDS="1") as api,
        socket.create_connection(("127.0.0.1", api.port), timeout=30) as connection,
    ):
        connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n")
        assert b"Connection: keep-alive" in connection.makefile("rb").read()
