"""What export, import and deletion do to Redis, and what they do while it is busy or full."""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Event

import pytest

from astrogate.store import registry
from astrogate.store.link import Link
from tests.archive.games import (
    add_webhook,
    all_that_is_seen,
    d6_game,
    exported,
    imported,
    saga_game,
    serving,
)
from tests.support.stack import ADMIN_TOKEN, Worker, eventually
from tests.support.table import Client, Table


def keys_of(server):
    return sorted(key.decode() for key in server.client.keys("astrogate:*"))


def fill(server):
    server.client.config_set("maxmemory", 1)


def test_an_export_is_one_version_while_orders_keep_coming(redis_server, table, monkeypatch):
    monkeypatch.setattr("astrogate.store.archives.PAGE", 2)
    other_api = serving(redis_server)
    elsewhere, numbers, done = Client(other_api, table.gm.token), count(), Event()

    def give_orders():
        while not done.is_set():
            name = f"Ship{next(numbers)}"
            elsewhere.put(f"/v1/ships/{name}", {"location": "Naboo"}, 201)
            elsewhere.jump(name, "Hoth", roll=40)

    def export_after(events):
        eventually(lambda: len(table.gm.events()) > events)
        return exported(table)

    with ThreadPoolExecutor() as pool:
        givers = [pool.submit(give_orders) for _ in range(2)]
        try:
            files = [export_after(events) for events in (5, 10, 15)]
        finally:
            done.set()
    assert [giver.result() for giver in givers] == [None, None]
    for file in files:
        records = json.loads(file)["records"]
        ships = [record for address, record in records.items() if address.startswith("s:")]
        assert len(ships) == records["campaign:"]["ships"]
        assert sum("activity" in ship for ship in ships) == records["head:"]["events"]
        imported(table.send, file)


def test_a_full_redis_refuses_writes_and_serves_reads_exports_and_deletion(own_send, own_redis):
    table = d6_game(own_send)
    seen, file, keys = all_that_is_seen(table), exported(table), keys_of(own_redis)
    fill(own_redis)
    assert "Redis is full" in table.gm.put("/v1/ships/New", {"location": "Hoth"}, 503)["detail"]
    assert (
        "Redis is full" in table.admin.post("/v1/campaigns/import", None, 503, data=file)["detail"]
    )
    table.admin.post("/v1/campaigns", {"name": "Another"}, 503, key="once")
    assert (all_that_is_seen(table), exported(table), keys_of(own_redis)) == (seen, file, keys)
    table.admin.delete(f"/v1/campaigns/{table.id}", 204)
    assert keys_of(own_redis) == ["astrogate:format"]
    own_redis.client.config_set("maxmemory", 0)
    table.admin.post("/v1/campaigns", {"name": "Another"}, 201, key="once")


@pytest.fixture
def after_third_chunk(monkeypatch):
    def arrange(happen):
        chunks, call = count(1), Link.call

        def calling(link, command):
            reply = call(link, command)
            if registry.STAGE.sha in command and next(chunks) == 3:
                happen()
            return reply

        monkeypatch.setattr(registry, "CHUNK_BYTES", 1)
        monkeypatch.setattr(Link, "call", calling)

    return arrange


def lose_chunks(server):
    server.client.delete(*server.client.keys("astrogate:c:*"))


@pytest.mark.parametrize("mishap", [fill, lose_chunks])
def test_an_import_that_fails_halfway_leaves_nothing(
    send, own_send, own_redis, after_third_chunk, mishap
):
    file, admin = exported(d6_game(send)), Client(own_send, ADMIN_TOKEN)
    after_third_chunk(lambda: mishap(own_redis))
    admin.post("/v1/campaigns/import", None, 503, data=file)
    assert keys_of(own_redis) == ["astrogate:format"]


def test_chunks_are_unseen_and_expire_until_the_last(send, own_send, own_redis, after_third_chunk):
    file, halfway = exported(d6_game(send)), []

    def look():
        halfway.extend(own_redis.client.ttl(key) for key in own_redis.client.keys("astrogate:c*"))

    after_third_chunk(look)
    imported(own_send, file)
    assert halfway and all(0 < seconds <= 120 for seconds in halfway)
    assert {own_redis.client.ttl(key) for key in keys_of(own_redis)} == {-1}


def test_a_repeated_import_makes_no_second_campaign(send, own_send, own_redis):
    file, admin = exported(d6_game(send)), Client(own_send, ADMIN_TOKEN)
    admin.post("/v1/campaigns/import", None, 201, data=file, key="once")
    keys = keys_of(own_redis)
    admin.post("/v1/campaigns/import", None, 409, data=file, key="once")
    assert keys_of(own_redis) == keys


def test_deletion_leaves_no_key_whoever_races_it(own_send, own_redis):
    def give_orders(table, name):
        for number in count():
            order = {"ship": name, "to": ("Hoth", "Naboo")[number % 2], "squares": 1}
            if table.gm.request("POST", "/v1/jumps", order, key=f"{name}{number}").status == 401:
                return

    with Worker(own_redis.url), ThreadPoolExecutor() as pool:
        for table in (saga_game(own_send), Table(own_send), Table(own_send)):
            for name in "AB":
                table.add_ship(name, hyperdrive=0.1, astrogation=40)
            add_webhook(table)
            table.gm.patch("/v1/clock", {"rate": 86_400})
            givers = [pool.submit(give_orders, table, name) for name in "AB"]
            eventually(lambda table=table: "jump.arrived" in table.gm.happenings())
            table.admin.delete(f"/v1/campaigns/{table.id}", 204)
            assert [giver.result() for giver in givers] == [None, None]
            table.admin.delete(f"/v1/campaigns/{table.id}", 404)
    assert keys_of(own_redis) == ["astrogate:format"]
