"""Letting no game time pass while `serve` was stopped: `python -m worker.resume_clocks MS`.

`serve` runs this before the API and the workers, with the real time at which it last ran.
"""

import sys

from msgspec.structs import replace

from astrogate.bootstrap import run, start_engine
from astrogate.campaign.core.turn import Turn
from astrogate.settings import Settings
from astrogate.store.campaigns import Store
from astrogate.store.snapshot import Snapshot
from worker.all_campaigns import for_all_campaigns


def resume(store: Store, snapshots: list[Snapshot], stopped_at_ms: int) -> None:
    """Restart running clocks from where they stopped.

    Doing it twice does no harm: a clock that was set after the stop has not run since.
    """
    commits = []
    for snapshot in snapshots:
        turn = Turn(snapshot, snapshot.real_ms)
        if (clock := turn.head.clock).rate:
            game_time = max(turn.now, clock.bound_for(stopped_at_ms))
            turn.update_head(clock=replace(clock, game_time=game_time, real_ms=turn.real_ms))
            commits.append(store.prepare(snapshot, turn))
    # No other process is running yet, so none of these can meet a conflict.
    store.commit_all(commits)


def main(settings: Settings) -> None:
    store = start_engine(settings).store
    for_all_campaigns(store, lambda snapshots: resume(store, snapshots, int(sys.argv[1])))


if __name__ == "__main__":
    run(main)
