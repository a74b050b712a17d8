"""Deciding several orders for one campaign in turn, and committing them together."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest
from time import monotonic
from typing import Any, NamedTuple

from astrogate import defaults
from astrogate.campaign.core import clock, quota, settling, undo
from astrogate.campaign.core.changes import Interrupted
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.record import Read
from astrogate.errors import Unavailable
from astrogate.store.campaigns import Store
from astrogate.store.link import StoreUnavailable
from astrogate.store.snapshot import Snapshot, Stale
from astrogate.telemetry import metrics

FEWEST_TIMERS = 8
STILL_UNDOING = object()
"""A decision's result during a large undo. It has moved that on, and must be made again.

It is no exception, whose traceback would keep each batch in memory.
"""


class Decision(NamedTuple):
    snapshot: Snapshot
    decide: Callable[[Turn], Any]
    settles: bool = True
    even_if_behind: bool = False
    even_if_full: bool = False
    by_gm: bool = True


class GroupCommit:
    """A process's decisions for one campaign, made in turn and committed together."""

    def __init__(self, store: Store, quota_bytes: int, snapshot: Snapshot) -> None:
        self._store = store
        self._quota_bytes = quota_bytes
        self._start_from(snapshot)

    def __call__(self, decisions: list[Decision]) -> list[Any]:
        for decision in decisions:
            self._learn_from(decision.snapshot)
        try:
            return self._commit(decisions)
        finally:
            if len(self._snapshot.stored) > defaults.CACHED_RECORDS:
                self._start_from(self._snapshot.emptied())

    def _commit(self, decisions: list[Decision]) -> list[Any]:
        store, campaign_id = self._store, self._snapshot.campaign_id
        deadline = monotonic() + defaults.COMMIT_DEADLINE_SECONDS
        most, contested = settling.BATCH, False
        while monotonic() < deadline:
            try:
                if contested:
                    self._start_from(store.reserved_snapshot(campaign_id, self._wanted(decisions)))
                turn, results = self._decide(decisions, most)
                if not turn:
                    if contested:
                        store.release_reservation(campaign_id)
                    return results
                if store.commit_all([store.prepare(self._snapshot, turn)])[0]:
                    self._lineage.add(self._snapshot.version)
                    return results
                most = max(FEWEST_TIMERS, most // 2)
                metrics.conflict()
            except Stale:
                pass
            contested = True
        raise Unavailable("The campaign is too busy. Repeat the request.", code="campaign_busy")

    def _start_from(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._lineage = {snapshot.version}
        """The versions from which only our own commits, all cached, lead to the snapshot."""

    def _learn_from(self, theirs: Snapshot) -> None:
        ours = self._snapshot
        if theirs is ours:
            return
        if theirs.version in self._lineage:
            ours.real_us = max(ours.real_us, theirs.real_us)
            for address, stored in theirs.stored.items():
                ours.stored.setdefault(address, stored)
        elif theirs.real_us > ours.real_us:
            self._start_from(theirs)

    def _wanted(self, decisions: list[Decision]) -> list[str]:
        return list(
            dict.fromkeys(address for decision in decisions for address in decision.snapshot.asked)
        )

    def _decide(self, decisions: list[Decision], most: int) -> tuple[Turn | None, list[Any]]:
        """Each decision's result or exception, and the turn if there is anything to commit."""
        snapshot = self._snapshot
        turn = Turn(snapshot, snapshot.real_ms)
        settles = turn.head.undoing > 0 or any(decision.settles for decision in decisions)
        changed = settles and clock.is_behind(turn)
        if changed:
            read_ahead(self._store, [snapshot], most)
            turn = settled(snapshot, most, self._quota_bytes)
        elif not clock.is_behind(turn):
            clock.keep_up(turn)
        results, budget = [], quota.Budget(self._quota_bytes)
        for decision in decisions:
            # A lone decision's changes stand or fall with the turn, which saves merging them.
            branch, start = (turn.branch() if changed or len(decisions) > 1 else turn), turn.head
            try:
                results.append(self._make(decision, branch, budget))
            except Interrupted:
                raise
            except Exception as error:
                results.append(error)
            else:
                changed |= bool(branch.after) or branch.head is not start
                if branch is not turn:
                    turn.merge(branch)
        return (turn if changed else None), results

    def _make(self, decision: Decision, turn: Turn, budget: quota.Budget) -> Any:
        start = turn.head
        if start.undoing:
            return STILL_UNDOING
        if not decision.even_if_behind and clock.is_behind(turn):
            raise Unavailable(
                "The campaign is catching up with its clock. Repeat the request.",
                code="catching_up",
            )
        if not decision.even_if_full:
            budget.check_room(start, decision.by_gm)
        result = decision.decide(turn)
        if turn.undo_label or turn.rewound:
            turn.update_head(played_ms=turn.real_ms)
        if turn.after or turn.undo_label:
            settling.run_due_now(turn, _failure_in(self._snapshot))
            undo.remember(turn, start)
            budget.charge(turn, start, decision.by_gm, decision.even_if_full)
            quota.warn_if_due(turn, self._quota_bytes)
        return result


def read_ahead(store: Store, snapshots: Sequence[Snapshot], most: int) -> None:
    """Read what the due timers of these campaigns will need, in a few trips for all of them."""
    for reads in zip_longest(*(_reads_ahead(each, most) for each in snapshots), fillvalue=()):
        store.prefetch_all(zip(snapshots, reads, strict=True))


def _reads_ahead(snapshot: Snapshot, most: int) -> Iterator[Iterable[Read]]:
    try:
        yield from settling.reads_ahead(Turn(snapshot, snapshot.real_ms), most)
    except StoreUnavailable:
        raise
    except Exception:
        # Only a head start: a record that is broken raises again where that is dealt with.
        return


def settled(snapshot: Snapshot, most: int, quota_bytes: int) -> Turn:
    turn = Turn(snapshot, snapshot.real_ms)
    start = turn.head
    if start.undoing:
        undo.put_back(turn)
        settling.run_due_now(turn, _failure_in(snapshot))
        return turn
    quota.warn_if_due(turn, quota_bytes)
    quota.stop_clock_if_full(turn, quota_bytes)
    settling.settle(turn, _failure_in(snapshot), quota.timers_that_fit(start, quota_bytes, most))
    undo.remember(turn, start)
    return turn


def _failure_in(snapshot: Snapshot) -> settling.Failed:
    return lambda record, error: metrics.pushed_back(snapshot.campaign_id, record.address, error)
