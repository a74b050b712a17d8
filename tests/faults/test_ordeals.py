"""Short runs of the fault test. What they assert is in audit.py and `Ordeal.verdict`."""

from tests.faults.ordeal import run
from tests.faults.stores import Lone, Replicated


def test_nothing_is_lost_when_each_part_is_killed_paused_or_left_without_a_reply():
    figures = run(Lone, lambda ordeal: ordeal.cluster.worker_faults + ordeal.store.faults)
    assert len(figures["faults"]) == 7
    assert figures["orders"] > 50


def test_nothing_is_lost_through_a_sentinel_failover():
    figures = run(Replicated, lambda ordeal: [ordeal.store.kill_master])
    assert figures["faults"]["kill_master"] == 1
    assert figures["orders"] > 30
