"""Migrating an older format: whole, whatever is killed, and safe from the release that wrote it."""

import io
import json
import shutil
import signal
import subprocess
import sys
import tarfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from msgspec.structs import replace

from astrogate.campaign.records.ship import Ship
from astrogate.store import keys, upgrades
from astrogate.store.format import FORMAT_VERSION, format_of
from tests.archive.games import Opened, all_that_is_seen, imported, serving
from tests.support.releases import RELEASES
from tests.support.stack import Api, RedisServer, Worker, environment, eventually
from tests.support.table import Table, over_http

FOLDER = Path(__file__).parent / "format-1"
TOKENS = json.loads((FOLDER / "tokens.json").read_text())
SAGA = keys.campaign_keys(TOKENS["saga"]["id"])
LAST_COMMITS = {release.format: release.commit for release in RELEASES.values()}

# Redis scans in another order at each start, and not every record has an index entry, so the
# worker dies on seeing a half-built index and not after a count of pages.
DYING_WORKER = """
import os, runpy
from astrogate.store import link, migration
migration.PAGE, call = 1, link.Link.call
def call_and_die(self, command):
    reply = call(self, command)
    if migration.MIGRATE.sha in command and call(self, ("KEYS", "*:rebuilt_entries")):
        os.kill(os.getpid(), 9)
    return reply
link.Link.call = call_and_die
runpy.run_module("worker.jobs", run_name="__main__")
"""
# On Flask's own server, since the release's HTTP layer needs packages that we no longer install.
RELEASED_API = """
import sys
sys.path.insert(0, sys.argv[1])
from astrogate.settings import Settings
from service.app import create_app
create_app(Settings.from_environment()).run(port=int(sys.argv[2]))
"""


@pytest.fixture
def old_redis(tmp_path):
    shutil.copy(FOLDER / "dump.rdb", tmp_path)
    with RedisServer("--dir", tmp_path) as redis:
        yield redis


def formats(redis):
    versions = (
        redis.client.hget(keys.campaign_keys(made["id"]).records, keys.VERSION_FIELD)
        for made in TOKENS.values()
    )
    return {format_of(version) for version in versions}


def assert_as_an_import_has_it(redis, rules="saga"):
    send = serving(redis)
    copy = imported(send, (FOLDER / f"{rules}.json").read_bytes())
    assert all_that_is_seen(Opened(send, TOKENS[rules])) == all_that_is_seen(copy)


def test_the_indexes_are_rebuilt_from_the_records(old_redis):
    old_redis.client.delete(SAGA.entries)
    old_redis.client.zadd(SAGA.entries, {"s\x1fstale\x1fs:stale": 0})
    assert_as_an_import_has_it(old_redis)


@pytest.mark.parametrize("name", ["saga", "d6", "fleet"])
def test_format_2_is_migrated_with_the_indexes_that_an_import_builds(name, tmp_path):
    folder = FOLDER.with_name("format-2")
    shutil.copy(folder / "dump.rdb", tmp_path)
    with RedisServer("--dir", tmp_path) as redis:
        send = serving(redis)
        migrated = Opened(send, json.loads((folder / "tokens.json").read_text())[name])
        copy = imported(send, (folder / f"{name}.json").read_bytes())
        assert all_that_is_seen(migrated) == all_that_is_seen(copy)
        assert format_of(stored(redis, migrated)[keys.VERSION_FIELD.encode()]) == FORMAT_VERSION
        indexes = [
            # A copy has tokens of its own.
            {it for it in redis.client.zrange(entries, 0, -1) if b"\x1fk:" not in it}
            for entries in (keys.campaign_keys(table.id).entries for table in (migrated, copy))
        ]
        assert indexes[0] == indexes[1]


def test_a_migration_that_is_killed_finishes_on_the_next_start(old_redis):
    command = [sys.executable, "-P", "-c", DYING_WORKER]
    died = subprocess.run(command, env=environment(old_redis.url), timeout=60)
    assert died.returncode == -signal.SIGKILL
    assert 1 in formats(old_redis) and old_redis.client.keys("*:rebuilt_entries")
    with Worker(old_redis.url):
        eventually(lambda: formats(old_redis) == {FORMAT_VERSION})
    assert not old_redis.client.keys("*:rebuilt_entries")
    for rules in TOKENS:
        assert_as_an_import_has_it(old_redis, rules)


def test_orders_that_race_the_migration_all_stand(old_redis, monkeypatch):
    monkeypatch.setattr("astrogate.store.migration.PAGE", 1)
    tables = [Opened(serving(old_redis), TOKENS["saga"]) for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda n: tables[n].add_ship(f"New {n}"), range(6)))
    assert len(tables[0].gm.items("/v1/ships")) == 4 + 6


def test_a_full_redis_still_migrates_so_that_it_can_be_read(old_redis):
    old_redis.client.config_set("maxmemory", 1)
    assert Opened(serving(old_redis), TOKENS["saga"]).gm.ship("Falcon")["status"] == "in_hyperspace"
    assert int(old_redis.client.get(keys.FORMAT)) == FORMAT_VERSION


def test_a_damaged_record_does_not_stop_the_rest(old_redis):
    old_redis.client.hset(SAGA.records, "s:hauler", '{"name": 7}')
    ships = Opened(serving(old_redis), TOKENS["saga"]).gm.items("/v1/ships")
    assert [ship["name"] for ship in ships] == ["Courier", "Falcon", "TIE/Señor"]


def test_a_step_reaches_redis_exports_and_undo(old_redis, monkeypatch):
    def join_the_party(record):
        return replace(record, party=True) if isinstance(record, Ship) else record

    monkeypatch.setitem(upgrades.UPGRADES, 2, (join_the_party,))
    send = serving(old_redis)
    for table in Opened(send, TOKENS["saga"]), imported(send, (FOLDER / "saga.json").read_bytes()):
        assert len(table.player.items("/v1/ships")) == 4
        assert table.gm.post("/v1/undo")["undone"] == "Hauler's repair"
        assert table.player.ship("Hauler")["status"] == "idle"


def test_a_campaign_in_a_newer_format_is_left_alone(own_send, own_redis):
    table = Table(own_send)
    own_redis.client.hset(keys.campaign_keys(table.id).records, keys.VERSION_FIELD, "99:abc")
    assert "format 99" in table.gm.put("/v1/ships/New", {"location": "Hoth"}, 503)["detail"]


@pytest.fixture
def released_api(old_redis, tmp_path, old_format):
    root = Path(__file__).parents[2]
    source = subprocess.run(
        ["git", "archive", LAST_COMMITS[old_format]], cwd=root, capture_output=True
    )
    if source.returncode:
        pytest.skip(f"The git history does not reach back to format {old_format}.")
    with tarfile.open(fileobj=io.BytesIO(source.stdout)) as tar:
        tar.extractall(tmp_path / "released")
    api = Api(old_redis.url, processes=0)
    api.command = [sys.executable, "-P", "-c", RELEASED_API, tmp_path / "released", str(api.port)]
    with api:
        yield api


def stored(redis, table):
    return redis.client.hgetall(keys.campaign_keys(table.id).records)


@pytest.mark.parametrize("old_format", LAST_COMMITS)
def test_a_running_older_release_stops_and_can_change_nothing(old_redis, released_api, old_format):
    old_send = over_http(released_api.url)

    def old_order(table, name):
        headers = {"Authorization": f"Bearer {table.gm.token}"}
        return old_send("PUT", f"/v1/ships/{name}", headers, '{"location": "Hoth"}')

    assert old_order(Opened(old_send, TOKENS["saga"]), "Early").status == 201
    send = serving(old_redis)
    tables = [Opened(send, TOKENS["saga"]), Table(send)]
    assert tables[0].gm.ship("Early")
    before = [stored(old_redis, table) for table in tables]

    refused = old_order(tables[0], "Late")
    assert refused.status == 503 and "Upgrade Astrogate" in refused.json["detail"]
    assert old_send("GET", "/readyz", {}, None).status == 503

    # As for a process that connected in the instant before the format was raised.
    old_redis.client.set(keys.FORMAT, old_format)
    with ThreadPoolExecutor() as pool:
        replies = pool.map(lambda table: old_order(table, "Late"), tables)
        assert [reply.status for reply in replies] == [503, 503]
    assert [stored(old_redis, table) for table in tables] == before
    tables[0].add_ship("Late")
