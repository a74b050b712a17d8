"""The manifests' own commands, variables, probes and scripts, run as plain processes."""

import re
import shutil
from contextlib import ExitStack

import pytest
import redis
import requests

from tests.deploy.containers import PASSWORD, Pod
from tests.support.stack import eventually, free_port
from tests.support.table import Table, over_http

SENTINEL = "k8s/overlays/sentinel"
PORTS = {"redis": 6379, "sentinel": 26379}
PROBES = ("startupProbe", "livenessProbe", "readinessProbe")
needs_timeout = pytest.mark.skipif(not shutil.which("timeout"), reason="The scripts use it")


def wait_for_probes(pod):
    for probe in PROBES:
        eventually(lambda probe=probe: requests.get(pod.probe_url(probe)).ok, 60, pod.command)


def test_the_base_starts_and_plays():
    port, api_port = free_port(), free_port()
    local = {"astrogate-redis:6379": f"127.0.0.1:{port}", "6379": port}
    metrics_port = free_port()
    with (
        Pod("k8s", "redis", local) as store,
        Pod("k8s", "api", local | {"8420": api_port, "8421": metrics_port}) as api,
        Pod("k8s", "worker", local | {"8421": free_port()}) as worker,
    ):
        eventually(lambda: store.passes("readinessProbe"))
        wait_for_probes(api)
        wait_for_probes(worker)
        table = Table(over_http(f"http://127.0.0.1:{api_port}"))
        table.add_ship()
        table.gm.jump("Falcon", "Hoth", roll=40)
        assert "jump.arrived" in [event["type"] for event in table.advance()["events"]]
        eventually(
            lambda: "/v1/jumps" in requests.get(f"http://127.0.0.1:{metrics_port}/metrics").text
        )
        with pytest.raises(redis.AuthenticationError):
            redis.Redis("127.0.0.1", port, protocol=2, retry=None).ping()


class Replicated(ExitStack):
    def __enter__(self):
        ports = {(kind, n): free_port() for kind in PORTS for n in range(3)}
        self.local = {
            f"astrogate-{kind}-{n}-fixed:{PORTS[kind]}": f"localhost:{port}"
            for (kind, n), port in ports.items()
        }
        self.ports = [ports["redis", n] for n in range(3)]
        self.nodes, self.sentinels = (
            [
                self.enter_context(Pod(SENTINEL, kind, self.local, n, DOWN_AFTER_MS="1000"))
                for n in range(3)
            ]
            for kind in ("redis", "sentinel")
        )
        self.asked = [
            redis.Redis("127.0.0.1", ports["sentinel", n], password=PASSWORD, protocol=2)
            for n in range(3)
        ]
        self.hurry()
        return self

    def hurry(self):
        """Left alone, sentinels take ten seconds to notice a replica."""
        # Their tolerances are multiples of these periods, so shorter ones would spoil failovers.
        haste = ("SENTINEL", "DEBUG", "info-period", 300, "ping-period", 400, "publish-period", 700)
        # A sentinel that has stalled would otherwise do nothing for 30 seconds.
        haste += ("tilt-period", 1000)
        for sentinel in self.asked:
            eventually(lambda sentinel=sentinel: sentinel.execute_command(*haste))

    def master(self):
        """The number of the node that all the sentinels name, once they know all the others."""

        def agreed():
            views = [sentinel.sentinel_master("astrogate") for sentinel in self.asked]
            known = {
                (v["port"], v["flags"], v["num-slaves"], v["num-other-sentinels"]) for v in views
            }
            return known == {(views[0]["port"], "master", 2, 2)} and views[0]["port"]

        return self.ports.index(eventually(agreed, 60, "the sentinels agreeing"))

    def until_ready(self):
        for pod in self.sentinels + self.nodes:
            eventually(lambda pod=pod: pod.passes("readinessProbe"), 60, pod.log)

    def client(self, number):
        return redis.Redis("127.0.0.1", self.ports[number], password=PASSWORD, protocol=2)

    def copy_afresh_without_saving(self, master):
        """Both replicas get empty volumes and sync, but take minutes to write their copy out."""
        for number in {0, 1, 2} - {master}:
            node, usual = self.nodes[number], self.nodes[number].command
            node.kill()
            node.lose_volume()
            node.command = [*usual, "--rdb-key-save-delay", str(200 * 10**6)]
            node.start().command = usual
        self.until_ready()

    def save_at_once(self, but):
        for number in (n for n, node in enumerate(self.nodes) if node is not but):
            for setting in (("rdb-key-save-delay", 0), ("appendonly", "no"), ("appendonly", "yes")):
                self.client(number).config_set(*setting)

    def until_on_disk(self):
        eventually(
            lambda: not any((node.data / "copy-not-written").exists() for node in self.nodes)
        )

    def start_all_but(self, absent):
        for pod in self.sentinels + self.nodes:
            if pod is not self.nodes[absent]:
                pod.start()
        self.hurry()

    def until_a_failover_is_tried(self):
        ends = re.compile("no-good-slave|switch-master")
        seen = [len(sentinel.log) for sentinel in self.sentinels]

        def tried():
            return any(ends.search(s.log, at) for s, at in zip(self.sentinels, seen, strict=True))

        eventually(tried, 60)

    def campaigns(self):
        """What each node holds, once all three are one group again."""
        self.until_ready()
        return [self.client(number).get("campaign") for number in range(3)]


@needs_timeout
def test_the_sentinel_overlay_keeps_a_campaign_through_every_kind_of_restart():
    api_port = free_port()
    api_ports = {"8420": api_port, "8421": free_port()}
    with Replicated() as store, Pod(SENTINEL, "api", store.local | api_ports) as api:
        table = None

        def add_ship(name):
            ship = {"location": "Hoth"}
            eventually(lambda: table.gm.request("PUT", f"/v1/ships/{name}", ship).status < 300, 60)

        store.until_ready()
        assert store.master() == 0
        wait_for_probes(api)
        table = Table(over_http(f"http://127.0.0.1:{api_port}"))
        add_ship("First")

        # The master comes back at once, but with an empty volume.
        first = store.master()
        store.nodes[first].kill()
        store.nodes[first].lose_volume()
        store.nodes[first].start()
        store.until_ready()
        assert store.master() != first
        add_ship("Second")

        # Everything stops at once, and one sentinel loses its memory.
        for pod in store.nodes + store.sentinels:
            pod.kill()
        store.sentinels[0].lose_volume()
        for pod in store.sentinels[1:]:
            pod.start()
            eventually(lambda pod=pod: pod.passes("readinessProbe"))
        for pod in (store.sentinels[0], *store.nodes):
            pod.start()
        store.hurry()
        store.until_ready()
        third = store.master()
        add_ship("Third")

        # An upgrade: the master hands over before it is stopped.
        store.nodes[third].before_stopping()
        assert store.master() != third
        store.nodes[third].kill()
        add_ship("Fourth")

        names = [ship["name"] for ship in table.gm.items("/v1/ships")]
        assert names == ["First", "Fourth", "Second", "Third"]

        # Pods that get new names wait for the operator, and do not join under two names.
        renamed = {name: at.replace("localhost", "127.0.0.1") for name, at in store.local.items()}
        with Pod(SENTINEL, "redis", renamed, third) as node:
            eventually(lambda: "Waiting for two sentinels" in node.log)
        sentinel = store.sentinels[0]
        sentinel.env["SELF"] = sentinel.env["SELF"].replace("localhost", "127.0.0.1")
        refused = sentinel.run(["sh", "/scripts/start-sentinel.sh"])
        assert (refused.returncode, b"other names" in refused.stdout) == (78, True)


@needs_timeout
def test_a_node_whose_first_copy_never_reached_its_disk_does_not_wipe_the_others():
    with Replicated() as store:
        store.until_ready()
        store.client(store.master()).set("campaign", "a year of play")

        # The master is the last to come back, after the sentinels have tried to replace it.
        first = store.master()
        store.copy_afresh_without_saving(first)
        for pod in store.nodes + store.sentinels:
            pod.kill()
        store.start_all_but(first)
        store.until_a_failover_is_tried()
        store.nodes[first].start()
        assert store.campaigns() == [b"a year of play"] * 3

        # A replica is promoted while its copy is only in memory, and restarts at once.
        second = store.master()
        store.copy_afresh_without_saving(second)
        store.nodes[second].before_stopping()
        promoted = store.nodes[store.master()]
        promoted.kill()
        promoted.start()
        store.save_at_once(but=promoted)
        assert store.campaigns() == [b"a year of play"] * 3

        # The master's volume is gone after everything has stopped, so the operator chooses.
        third = store.master()
        store.until_on_disk()
        for pod in store.nodes + store.sentinels:
            pod.kill()
        store.nodes[third].lose_volume()
        store.start_all_but(third)
        store.nodes[third].start()
        chosen = (third + 1) % 3
        eventually(lambda: store.client(chosen).config_set("replica-priority", 100))
        assert store.campaigns() == [b"a year of play"] * 3
        assert store.master() == chosen
