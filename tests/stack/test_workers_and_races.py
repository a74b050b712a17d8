"""The API on gunicorn, with real workers, under many clients at once."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from rq import Queue
from rq import Worker as RqWorker
from rq.serializers import JSONSerializer

from astrogate.campaign.gm.ships import put_ship
from astrogate.campaign.order_types import ShipEdit
from astrogate.campaign.records.viewer import GM
from astrogate.engine.group_commit import Decision, GroupCommit
from astrogate.settings import Settings
from astrogate.store import keys, schedule
from service.app import create_app
from tests.support.stack import ADMIN_TOKEN, Api, RedisServer, Worker, eventually
from tests.support.table import DAY, Table, in_process, over_http

pytestmark = pytest.mark.xdist_group("stack")
ORDER = {"ship": "Falcon", "to": "Tatooine"}


@pytest.fixture(scope="module")
def two_processes(redis_server, worker):
    with Api(redis_server.url, processes=2, ASTROGATE_RATE_LIMIT="0") as api:
        yield over_http(api.url)


def together(clients, call):
    with ThreadPoolExecutor(clients) as pool:
        return list(pool.map(call, range(clients)))


def test_32_racing_orders_for_one_ship_give_one_jump(two_processes):
    table = Table(two_processes)
    table.add_ship()
    replies = together(32, lambda _: table.gm.request("POST", "/v1/jumps", ORDER))
    assert Counter(reply.status for reply in replies) == {201: 1, 409: 31}
    assert table.gm.happenings() == ["jump.departed"]


def test_racing_repeats_of_one_key_all_get_the_first_reply(two_processes):
    table = Table(two_processes)
    table.add_ship()
    jumps = together(16, lambda _: table.gm.post("/v1/jumps", ORDER, 201, key="jump"))
    together(
        16, lambda _: table.gm.post("/v1/clock/advance", {"by": "30d"}, 200, key="on", wait=30)
    )
    assert all(jump == jumps[0] for jump in jumps)
    assert table.gm.get("/v1/clock")["now"] == 30 * DAY


def test_64_clients_on_one_campaign_all_get_answers(two_processes):
    table = Table(two_processes)

    def play(number):
        table.add_ship(f"Ship {number}", party=True)
        jump = table.player.jump(f"Ship {number}", "Tatooine", roll=20)
        assert jump in table.player.items("/v1/jumps", ship=f"Ship {number}")

    together(64, play)
    assert len(table.advance()["events"]) == 64


def test_an_advance_is_an_rq_job_that_waits_for_a_worker():
    with RedisServer() as redis:
        table = Table(in_process(create_app(Settings(redis.url, ADMIN_TOKEN))))
        table.add_ship()
        table.gm.jump("Falcon", "Tatooine", roll=20)
        accepted = table.gm.post("/v1/clock/advance", {"by": "30d"}, 202, wait=0.1)
        assert (accepted["now"], accepted["events"]) == (0, [])
        queue = Queue("astrogate", redis.client, serializer=JSONSerializer)

        def jobs_done():
            return sum(each.successful_job_count for each in RqWorker.all(queue=queue))

        with Worker(redis.url):
            assert eventually(jobs_done) == 1
        # Had the job left anything undone, this read would settle it and make a new version.
        version = redis.client.hget(f"astrogate:c:{table.id}:records", "~version")
        assert table.gm.happenings() == ["jump.departed", "jump.arrived"]
        assert redis.client.hget(f"astrogate:c:{table.id}:records", "~version") == version


def test_a_worker_settles_more_campaigns_than_one_lease_holds():
    with RedisServer() as redis:
        send = in_process(create_app(Settings(redis.url, ADMIN_TOKEN)))
        tables = [Table(send) for _ in range(schedule.CAMPAIGNS_A_LEASE + 5)]
        for table in tables:
            table.add_ship()
            table.gm.jump("Falcon", "Tatooine", roll=20)
            table.gm.post("/v1/clock/advance", {"by": "30d"}, 202, wait=0)
        with Worker(redis.url):
            eventually(lambda: not redis.client.zcard(keys.DUE))
        for table in tables:
            assert table.gm.happenings() == ["jump.departed", "jump.arrived"]


def test_without_a_worker_requests_settle_a_batch_and_orders_wait_for_the_rest():
    with RedisServer() as redis:
        table = Table(in_process(create_app(Settings(redis.url, ADMIN_TOKEN))))
        table.add_ship(drives={"main": "stressed"})
        table.gm.post("/v1/repairs", {"ship": "Falcon", "rolls": {"mechanics": [1] * 1000}})
        table.gm.post("/v1/clock/advance", {"by": "2000d"}, 202, wait=0)
        refused = table.gm.request("PUT", "/v1/ships/Tug", {"location": "Naboo"})
        assert (refused.status, refused.headers["Retry-After"]) == (503, "1")
        assert 0 < table.gm.get("/v1/clock")["now"] < 1000 * DAY
        assert table.gm.post("/v1/undo")["now"] == 0
        assert table.gm.items("/v1/repairs")[0]["tries"] == 0


def test_a_broken_record_is_pushed_back_and_the_rest_go_on(redis_server, app, worker):
    table = Table(in_process(app))
    for name in ("Broken", "Sound"):
        table.add_ship(name)
        table.gm.jump(name, "Tatooine", roll=20)
    redis_server.client.hset(f"astrogate:c:{table.id}:records", "s:broken", "{}")
    assert [event["ship"] for event in table.advance("30d")["events"]] == ["Sound"]
    assert "pushed back" in worker.log


def test_a_campaign_that_is_never_idle_keeps_few_records_in_memory(app, table, monkeypatch):
    monkeypatch.setattr("astrogate.defaults.CACHED_RECORDS", 20)
    store, kept = app.extensions["astrogate"].engine.store, []

    def add_ship(turn):
        kept.append(len(turn.base.stored))
        put_ship(turn, GM, f"Ship {len(kept)}", ShipEdit.of({"location": "Hoth"}))

    waiting = store.snapshot(table.id)
    group = GroupCommit(store, 0, waiting)
    for _ in range(50):
        # Under load, each order is admitted before the one ahead of it is committed.
        step, waiting = Decision(waiting, add_ship), store.snapshot(table.id)
        assert group([step]) == [None]
    assert len(table.gm.items("/v1/ships")) == 50
    assert max(kept) <= 20
