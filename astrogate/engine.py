"""Read, decide, commit."""

from collections.abc import Callable, Sequence
from time import monotonic
from typing import Any, NamedTuple, TypeVar, cast
from weakref import WeakValueDictionary

from astrogate import observe
from astrogate.batching import Batcher
from astrogate.campaign import clock, quota, settling, undo
from astrogate.campaign.changes import Interrupted
from astrogate.campaign.records.record import TIMERS
from astrogate.campaign.turn import Turn
from astrogate.refusals import Unavailable
from astrogate.store import schedule
from astrogate.store.campaigns import Store
from astrogate.store.failures import StoreFull
from astrogate.store.link import StoreAway
from astrogate.store.snapshot import Gone, Page, Snapshot, Stale

T = TypeVar("T")
DEADLINE_SECONDS = 5
STEPS_A_COMMIT = 64
FEWEST_TIMERS = 16
MOST_CACHED_RECORDS = 2000


class Step(NamedTuple):
    snapshot: Snapshot
    decide: Callable[[Turn], Any]
    settles: bool = True
    even_if_behind: bool = False
    even_if_full: bool = False


class Engine:
    def __init__(self, store: Store, quota_bytes: int) -> None:
        self.store = store
        self.quota_bytes = quota_bytes
        self._lanes: WeakValueDictionary[str, Batcher[Step, Any]] = WeakValueDictionary()

    def act(
        self,
        snapshot: Snapshot,
        decide: Callable[[Turn], T],
        even_if_behind: bool = False,
        even_if_full: bool = False,
    ) -> T:
        """Commit a decision. It may be made several times, so it must change nothing else."""
        return cast(T, self._run(Step(snapshot, decide, True, even_if_behind, even_if_full)))

    def read(self, snapshot: Snapshot, look: Callable[[Turn], T], settles: bool = True) -> T:
        """Look at one version of a campaign, as of its settled time."""
        turn = Turn(snapshot, snapshot.real_ms)
        try:
            if not clock.is_behind(turn):
                clock.keep_up(turn)
                return look(turn)
            if not settles:
                return look(turn)
        except Stale:
            pass
        try:
            return cast(T, self._run(Step(snapshot, look, settles, True, True)))
        except StoreFull:
            if not settles:
                raise
            return self.read(snapshot, look, settles=False)

    def settle(self, campaign_ids: Sequence[str]) -> None:
        """Run one batch of timers for each campaign. One that is still behind stays due."""
        store = self.store
        snapshots = store.snapshots(campaign_ids, Page(TIMERS, "", False, settling.FIRST_PAGE))
        schedule.forget(store.link, list({*campaign_ids} - {s.campaign_id for s in snapshots}))
        most = max(FEWEST_TIMERS, settling.BATCH // max(1, len(snapshots)))
        commits, contested = [], []
        for snapshot in snapshots:
            try:
                commits.append(store.prepare(snapshot, _settled(snapshot, most, self.quota_bytes)))
            except Stale:
                contested.append(snapshot)
            except StoreAway:
                raise
            except Exception as error:
                self._push_back(snapshot, error)
        stood = store.commit_all(commits)
        contested += [commit.snapshot for commit, ok in zip(commits, stood, strict=True) if not ok]
        for snapshot in contested:
            observe.conflict()
            try:
                fresh = store.snapshot(snapshot.campaign_id)
                self.act(fresh, lambda turn: None, even_if_behind=True, even_if_full=True)
            except (Gone, Unavailable):
                continue

    def _push_back(self, snapshot: Snapshot, error: Exception) -> None:
        if not isinstance(error, Gone):
            observe.pushed_back(snapshot.campaign_id, "campaign", error)
            schedule.push_back(self.store.link, snapshot.campaign_id, snapshot.real_ms)

    def _run(self, step: Step) -> Any:
        campaign_id = step.snapshot.campaign_id
        lane = self._lanes.get(campaign_id)
        if lane is None:
            lane = Batcher(_Lane(self.store, self.quota_bytes, step.snapshot), STEPS_A_COMMIT)
            lane = self._lanes.setdefault(campaign_id, lane)
        return lane.run(step)


class _Lane:
    """A process's steps for one campaign, decided in turn and committed together."""

    def __init__(self, store: Store, quota_bytes: int, snapshot: Snapshot) -> None:
        self._store = store
        self._quota_bytes = quota_bytes
        self._start_from(snapshot)

    def __call__(self, steps: list[Step]) -> list[Any]:
        for step in steps:
            self._learn_from(step.snapshot)
        store, campaign_id = self._store, self._snapshot.campaign_id
        deadline = monotonic() + DEADLINE_SECONDS
        most, contested = settling.BATCH, False
        while monotonic() < deadline:
            try:
                if contested:
                    self._start_from(store.claimed_snapshot(campaign_id, self._wanted(steps)))
                turn, results = self._decide(steps, most)
                if not turn:
                    if contested:
                        store.release_claim(campaign_id)
                    return results
                if store.commit_all([store.prepare(self._snapshot, turn)])[0]:
                    self._lineage.add(self._snapshot.version)
                    return results
                most = max(FEWEST_TIMERS, most // 2)
                observe.conflict()
            except Stale:
                pass
            contested = True
        raise Unavailable("The campaign is too busy. Repeat the request.")

    def _start_from(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._lineage = {snapshot.version}
        """The versions from which only our own commits, all cached, lead to the snapshot."""

    def _learn_from(self, theirs: Snapshot) -> None:
        ours = self._snapshot
        if theirs is ours:
            return
        if theirs.version in self._lineage and not (
            theirs.version == ours.version and len(ours.stored) > MOST_CACHED_RECORDS
        ):
            ours.real_us = max(ours.real_us, theirs.real_us)
            for address, stored in theirs.stored.items():
                ours.stored.setdefault(address, stored)
        elif theirs.real_us > ours.real_us:
            self._start_from(theirs)

    def _wanted(self, steps: list[Step]) -> list[str]:
        return list(dict.fromkeys(address for step in steps for address in step.snapshot.asked))

    def _decide(self, steps: list[Step], most: int) -> tuple[Turn | None, list[Any]]:
        """Each step's result or exception, and the turn if there is anything to commit."""
        snapshot = self._snapshot
        turn = Turn(snapshot, snapshot.real_ms)
        changed = clock.is_behind(turn) and any(step.settles for step in steps)
        if changed:
            turn = _settled(snapshot, most, self._quota_bytes)
        elif not clock.is_behind(turn):
            clock.keep_up(turn)
        results = []
        for step in steps:
            branch = turn.branch()
            try:
                results.append(self._take(step, branch, turn))
            except Interrupted:
                raise
            except Exception as error:
                results.append(error)
            else:
                changed |= bool(branch.after) or branch.head is not turn.head
                turn.merge(branch)
        return (turn if changed else None), results

    def _take(self, step: Step, branch: Turn, turn: Turn) -> Any:
        if not step.even_if_behind and clock.is_behind(turn):
            raise Unavailable("The campaign is catching up with its clock. Repeat the request.")
        if not step.even_if_full:
            quota.check_room(turn, self._quota_bytes)
        result = step.decide(branch)
        if step.even_if_full:
            quota.check_grace(branch, turn, self._quota_bytes)
        if branch.after or branch.undo_label:
            settling.follow_through(branch, _failure_in(self._snapshot))
            undo.remember(branch, turn.head)
        return result


def _settled(snapshot: Snapshot, most: int, quota_bytes: int) -> Turn:
    turn = Turn(snapshot, snapshot.real_ms)
    start = turn.head
    quota.stop_clock_if_full(turn, quota_bytes)
    settling.settle(turn, _failure_in(snapshot), most)
    undo.remember(turn, start)
    return turn


def _failure_in(snapshot: Snapshot) -> settling.Failed:
    return lambda record, error: observe.pushed_back(snapshot.campaign_id, record.address, error)
