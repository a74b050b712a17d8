"""An API that runs short of temporary space or of open files."""

import socket
import sys
import tracemalloc
from contextlib import ExitStack

import pytest
import requests

from astrogate.common.machine import raise_open_file_limit
from tests.cli.small_disk import small_disk
from tests.support.stack import Api
from tests.support.table import Table, over_http

SPOOL_SOONER = (
    "from astrogate import defaults; defaults.EXPORT_MEMORY_BYTES = 20_000; import service.__main__"
)


def test_a_large_export_moves_to_the_disk_while_it_is_being_made(table, monkeypatch):
    held = []

    def write_export(records):
        for _ in range(20):
            yield b" " * 1_000_000
            held.append(tracemalloc.get_traced_memory()[0])
        yield b"{}"

    monkeypatch.setattr("astrogate.defaults.EXPORT_MEMORY_BYTES", 2_000_000)
    monkeypatch.setattr("astrogate.archive.file.write_export", write_export)
    tracemalloc.start()
    try:
        assert table.gm.request("GET", "/v1/campaign/export").status == 200
    finally:
        tracemalloc.stop()
    assert len(held) == 20 and max(held) < 10_000_000


def test_with_no_temporary_space_a_small_export_works_and_a_large_one_names_it(
    redis_server, tmp_path
):
    with small_disk(tmp_path / "disk", "256k") as disk:
        api = Api(redis_server.url)
        api.env["TMPDIR"] = str(disk.path)
        options = api.command[api.command.index("service") + 1 :]
        api.command = [*disk.enter, sys.executable, "-P", "-c", SPOOL_SOONER, *options]
        with api:
            table = Table(over_http(api.url))
            disk.fill()
            assert table.gm.request("GET", "/v1/campaign/export").status == 200
            for number in range(100):
                table.add_ship(f"Ship {number} " + "x" * 60)
            assert "TMPDIR" in table.gm.get("/v1/campaign/export", 503)["detail"]
            assert table.admin.request("GET", "/metrics").status == 200
            disk.make_room()
            assert table.gm.request("GET", "/v1/campaign/export").status == 200


@pytest.mark.parametrize(("limit", "connections"), [("-S -n 1024", 1100), ("-n 200", 250)])
def test_more_idle_connections_than_the_limit_of_files_fail_no_request(
    redis_server, limit, connections
):
    raise_open_file_limit()
    api = Api(redis_server.url)
    api.command = ["sh", "-c", f'ulimit {limit} && exec "$@"', "sh", *api.command]
    with api, ExitStack() as stack:
        table = Table(over_http(api.url))
        for _ in range(connections):
            stack.enter_context(socket.create_connection(("127.0.0.1", api.port)))
        headers = {"Authorization": f"Bearer {table.gm.token}"}
        for path in ("/", "/console/main.js", "/v1/campaign/export"):
            assert requests.get(api.url + path, headers=headers, timeout=30).status_code == 200
        assert api.log.count('"error"') == 0
