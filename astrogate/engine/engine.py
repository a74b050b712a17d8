"""Read, decide, commit."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from astrogate import defaults
from astrogate.campaign.core import clock, settling
from astrogate.campaign.core.settling import FIRST_PAGE
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.record import TIMERS
from astrogate.common.batching import Batcher
from astrogate.engine.group_commit import (
    FEWEST_TIMERS,
    STILL_UNDOING,
    Decision,
    GroupCommit,
    read_ahead,
    settled,
)
from astrogate.errors import Unavailable
from astrogate.store import schedule
from astrogate.store.campaigns import Store
from astrogate.store.failures import StoreFull
from astrogate.store.link import StoreUnavailable
from astrogate.store.snapshot import Gone, Page, Snapshot, Stale
from astrogate.telemetry import metrics

T = TypeVar("T")


class Engine:
    def __init__(self, store: Store, quota_bytes: int) -> None:
        self.store = store
        self.quota_bytes = quota_bytes
        self._groups: WeakValueDictionary[str, Batcher[Decision, Any]] = WeakValueDictionary()

    def act(
        self,
        snapshot: Snapshot,
        decide: Callable[[Turn], T],
        even_if_behind: bool = False,
        even_if_full: bool = False,
        by_gm: bool = True,
    ) -> T:
        """Commit a decision. It may be made several times, so it must change nothing else."""
        decision = Decision(snapshot, decide, True, even_if_behind, even_if_full, by_gm)
        return cast(T, self._run(decision))

    def read(self, snapshot: Snapshot, look: Callable[[Turn], T], settles: bool = True) -> T:
        """Look at one version of a campaign, as of its settled time."""
        turn = Turn(snapshot, snapshot.real_ms)
        try:
            if not clock.is_behind(turn):
                clock.keep_up(turn)
                return look(turn)
            if turn.head.undoing:
                snapshot = self._fresh_snapshot(snapshot)
            elif not settles:
                return look(turn)
        except Stale:
            pass
        try:
            return cast(T, self._run(Decision(snapshot, look, settles, True, True)))
        except StoreFull:
            if not settles:
                raise
            return self.read(snapshot, look, settles=False)

    def settle(self, campaign_ids: Sequence[str]) -> None:
        """Run one batch of timers for each campaign. One that is still behind stays due."""
        store = self.store
        snapshots = store.snapshots(campaign_ids, Page(TIMERS, FIRST_PAGE))
        schedule.remove(store.link, list({*campaign_ids} - {s.campaign_id for s in snapshots}))
        most = max(FEWEST_TIMERS, settling.BATCH // max(1, len(snapshots)))
        read_ahead(store, snapshots, most)
        commits, contested = [], []
        for snapshot in snapshots:
            try:
                commits.append(store.prepare(snapshot, settled(snapshot, most, self.quota_bytes)))
            except Stale:
                contested.append(snapshot)
            except StoreUnavailable:
                raise
            except Exception as error:
                self._push_back(snapshot, error)
        committed = store.commit_all(commits)
        contested += [
            commit.snapshot for commit, ok in zip(commits, committed, strict=True) if not ok
        ]
        for snapshot in contested:
            metrics.conflict()
            try:
                fresh = store.snapshot(snapshot.campaign_id)
                self.act(fresh, lambda turn: None, even_if_behind=True, even_if_full=True)
            except (Gone, Unavailable):
                continue

    def _push_back(self, snapshot: Snapshot, error: Exception) -> None:
        if not isinstance(error, Gone):
            metrics.pushed_back(snapshot.campaign_id, "campaign", error)
            schedule.push_back(self.store.link, snapshot.campaign_id, snapshot.real_ms)

    def _run(self, decision: Decision) -> Any:
        campaign_id = decision.snapshot.campaign_id
        group = self._groups.get(campaign_id)
        if group is None:
            group = Batcher(
                GroupCommit(self.store, self.quota_bytes, decision.snapshot),
                defaults.ORDERS_A_COMMIT,
            )
            group = self._groups.setdefault(campaign_id, group)
        while (result := group.run(decision)) is STILL_UNDOING:
            # The old snapshot holds all that has been put back so far.
            decision = decision._replace(snapshot=self._fresh_snapshot(decision.snapshot))
        return result

    def _fresh_snapshot(self, snapshot: Snapshot) -> Snapshot:
        return self.store.snapshot(snapshot.campaign_id, snapshot.asked[2:])
