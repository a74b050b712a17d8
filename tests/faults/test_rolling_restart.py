import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPConnection
from itertools import count
from threading import Event, local

from tests.faults.cluster import Jobs, start_together
from tests.support.stack import Api, RedisServer, eventually
from tests.support.table import Reply, Table


class Balancer:
    """Like a Kubernetes Service: it picks an API for each new connection, and never retries."""

    def __init__(self, apis):
        self.apis = list(apis)
        self.answered = 0
        self._turns = count()
        self._own = local()

    def send(self, method, target, headers, data):
        connection = getattr(self._own, "connection", None)
        if not connection or not connection.sock:
            apis = self.apis
            port = apis[next(self._turns) % len(apis)].port
            connection = self._own.connection = HTTPConnection("127.0.0.1", port, timeout=60)
        connection.request(method, target, data, headers)
        response = connection.getresponse()
        self.answered += 1
        return Reply(response.status, response.headers, response.read())


def play(table, stopping):
    """Gives how many jumps it made."""
    table.add_ship(location="L-9")
    made = 0
    while not stopping.is_set():
        made += 1
        table.edit_ship("Falcon", location="L-9", drives={"main": "ok"})
        table.gm.jump("Falcon", "L-10", roll=30)
        # An API that is stopping answers 202 rather than wait for the workers.
        table.gm.post("/v1/clock/advance", {"next": True}, wait=30)
        eventually(lambda: table.gm.ship("Falcon")["status"] == "idle")
    return made


def follow(table, stopping):
    heard, after = [], "0"
    while not stopping.is_set():
        page = table.gm.get("/v1/events", after=after, wait=0.5)
        heard, after = heard + page["items"], page["next"]
    return heard


def restart(process):
    process.popen.terminate()
    assert process.popen.wait(15) == 0
    process.start()


def test_a_rolling_restart_under_load_fails_no_request():
    stopping = Event()
    with ExitStack() as stack, ThreadPoolExecutor(6) as pool:
        url = stack.enter_context(RedisServer(durable=True)).url
        apis = [Api(url, processes, ASTROGATE_RATE_LIMIT="0") for processes in (2, 1)]
        workers = [Jobs(url), Jobs(url)]
        start_together(stack, apis + workers)
        balancer = Balancer(apis)
        tables = [Table(balancer.send) for _ in range(3)]
        players = [pool.submit(play, table, stopping) for table in tables]
        followers = [pool.submit(follow, table, stopping) for table in tables]
        try:
            for api, worker in zip(apis, workers, strict=True):
                enough = balancer.answered + 30
                eventually(lambda enough=enough: balancer.answered > enough)
                balancer.apis = [other for other in apis if other is not api]
                time.sleep(0.2)
                with ThreadPoolExecutor(2) as restarts:
                    list(restarts.map(restart, (api, worker)))
                balancer.apis = apis
        finally:
            stopping.set()
        for table, player, follower in zip(tables, players, followers, strict=True):
            made, heard = player.result(), follower.result()
            table.gm.send = Balancer(apis).send
            assert table.gm.happenings().count("jump.arrived") == made > 0
            assert heard == table.gm.events()[: len(heard)] != []
