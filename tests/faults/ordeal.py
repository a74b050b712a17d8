"""The fault test. For a long one: `python -m tests.faults.ordeal --faults 200 [--sentinel]`."""

import json
import time
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from random import Random
from threading import Event

from tests.faults.audit import arrivals, audit
from tests.faults.cluster import Cluster
from tests.faults.games import Chase, Metronome, persistently
from tests.faults.stores import Lone, Replicated
from tests.support.stack import eventually
from tests.support.table import over_http
from tests.webhooks.receiver import Receiver

TAKEOVER_SECONDS = 5
CHASES = 2


class Ordeal:
    """Redis and the workers suffer faults in turn, while the APIs suffer theirs throughout."""

    def __init__(self, store, cluster, say):
        self.store, self.cluster, self.say = store, cluster, say
        urls = [api.url for api in cluster.apis]
        ways = persistently(urls), over_http(urls[0])
        self.metronome = Metronome(*ways, cluster.enter_context(Receiver()))
        self.chases = [Chase(*ways, cluster.enter_context(Receiver())) for _ in range(CHASES)]
        self.faults = Counter()
        self.worker_outages = []
        self.stopping = Event()

    def suffer(self, faults):
        with ThreadPoolExecutor(CHASES + 1) as pool:
            threads = [pool.submit(chase.play, self.stopping) for chase in self.chases]
            threads.append(pool.submit(self._trouble_the_apis))
            try:
                for fault in faults:
                    self._inflict(fault)
                    if any(thread.done() for thread in threads):
                        break
            finally:
                self.stopping.set()
            for thread in threads:
                thread.result()

    def verdict(self):
        """Figures of the run, if every promise was kept."""
        for process in self.cluster.processes:
            for entry in map(json.loads, process.log.splitlines()):
                assert "exception" not in entry, entry
        games = [self.metronome, *self.chases]
        feeds = [audit(game) for game in games]
        landings = arrivals(self.metronome, feeds[0])
        assert all(due <= landed for due, landed in landings)
        takeovers = [
            landed - start
            for start, end in self.worker_outages
            for due, landed in landings
            if start < landed and due < min(end, start + 1)
        ]
        assert takeovers or not self.worker_outages
        assert max(takeovers, default=0) < TAKEOVER_SECONDS
        return {
            "faults": dict(self.faults),
            "orders": sum(len(g.jumps) + len(g.pursuits) + g.advances for g in games),
            "events": sum(map(len, feeds)),
            "deliveries": sum(len(game.delivered()) for game in games),
            "slowest takeover, s": round(max(takeovers, default=0), 2),
        }

    def _inflict(self, fault):
        self.metronome.wind(TAKEOVER_SECONDS)
        started = time.time()
        if fault in self.cluster.worker_faults:
            fault(lambda: self._until_heard_since(min(time.time(), started + 1)))
            self.worker_outages.append((started, time.time()))
        else:
            fault()
            mended = time.time()
            self.metronome.wind(1)
            self._until_heard_since(mended)
        self._count(fault)

    def _until_heard_since(self, moment):
        eventually(lambda: self.metronome.heard_since(moment), 30, "news of the next arrival")

    def _trouble_the_apis(self):
        for fault in cycle(self.cluster.api_faults):
            fault()
            self._count(fault)
            if self.stopping.wait(1.5):
                return

    def _count(self, fault):
        self.faults[fault.__name__] += 1
        self.say(f"{self.faults.total():4} {fault.__name__}")


def run(arrangement, choose, seed=0, say=print):
    """`choose` gives the faults for Redis and the workers, from the ordeal."""
    chance = Random(seed)
    with arrangement(chance) as store, Cluster(store, chance) as cluster:
        ordeal = Ordeal(store, cluster, say)
        ordeal.suffer(choose(ordeal))
        return ordeal.verdict()


def main():
    parser = ArgumentParser(description="Play through faults, and check that nothing is lost.")
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--sentinel", action="store_true", help="with replicas and failovers")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    def at_random(ordeal):
        chance, faults = Random(options.seed), ordeal.store.faults + ordeal.cluster.worker_faults
        while ordeal.faults.total() < options.faults:
            yield chance.choice(faults)

    figures = run(Replicated if options.sentinel else Lone, at_random, options.seed)
    print("Nothing was lost.", json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
