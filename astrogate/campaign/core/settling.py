"""Running the timers that are due, in order, each at its own game time."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import islice, takewhile

from msgspec.structs import replace

from astrogate.campaign.core import clock, quota
from astrogate.campaign.core.changes import Changes, Interrupted
from astrogate.campaign.core.handlers import after_changes, fire, reads_before
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.record import TIMERS, Due, Read, Timed
from astrogate.common.durations import HOUR
from astrogate.common.pacing import give_way

FIRST_PAGE = 4
BATCH = 400
PUSH_BACK = HOUR

Failed = Callable[[Timed, Exception], None]


def settle(turn: Turn, failed: Failed, most: int = BATCH) -> None:
    """Bring the campaign up to its clock, or as far as `most` timers take it."""
    if not clock.is_behind(turn):
        clock.keep_up(turn)
        return
    goal = _goal(turn)
    timers = TimerQueue(turn)
    while turn.work_done < most:
        record = timers.first()
        if (not record or _due(record) > turn.now) and _stops_for_party(turn):
            break
        if not record or _due(record) > goal:
            turn.update_head(now=max(turn.now, goal))
            if not turn.head.clock.advance:
                break
            clock.complete_advance(turn)
            goal = _goal(turn)
        elif _fire(turn, record, goal, failed) and _watches_party(turn):
            turn.update_head(clock=replace(turn.head.clock, stopping=True))
    earliest = timers.first()
    turn.update_head(next_due=_due(earliest) if earliest else None)


def run_due_now(turn: Turn, failed: Failed) -> None:
    """Run what an order has made due at this very second, such as a pursuit looking again."""
    after_changes(turn)
    head = turn.head
    if head.next_due is None or head.next_due > turn.now or head.clock.advance or head.undoing:
        return
    timers = TimerQueue(turn)
    while turn.work_done < BATCH:
        record = timers.first()
        if not record or _due(record) > turn.now:
            turn.update_head(next_due=_due(record) if record else None)
            return
        _fire(turn, record, turn.now, failed)


def reads_ahead(turn: Turn, most: int) -> Iterator[list[Read]]:
    """What the timers that are due will need, in rounds. Each is read before the next is known."""
    timers, goal = islice(turn.scan(Timed, TIMERS, page=FIRST_PAGE), most), _goal(turn)
    due = takewhile(lambda timer: _due(timer) <= goal, timers)
    reads = [read for timer in due for read in reads_before(turn, timer)]
    yield reads
    records = (turn.record(read) for read in reads if isinstance(read, str))
    yield [read for record in records if record for read in record.reads_next()]


def _goal(turn: Turn) -> int:
    setting = turn.head.clock
    return setting.advance.to if setting.advance else setting.bound_for(turn.real_ms)


def _due(record: Timed) -> int:
    assert record.due
    return record.due.at


def _fire(turn: Turn, record: Timed, goal: int, failed: Failed) -> bool:
    """Run one timer, and say whether something happened to a crew."""
    turn.update_head(now=max(turn.now, _due(record)))
    turn.work_done += 1
    give_way()
    branch = turn.branch()
    try:
        fire(branch, record)
    except Interrupted:
        raise
    except Exception as error:
        # One broken record must not stop its campaign's clock.
        failed(record, error)
        turn.put(replace(record, due=turn.timer(goal + PUSH_BACK)))
    else:
        turn.work_done += quota.bytes_added(turn, branch) // quota.BYTES_A_TIMER
        turn.merge(branch)
        return branch.happened_to_crew
    return False


def _watches_party(turn: Turn) -> bool:
    setting = turn.head.clock
    if setting.advance:
        return setting.advance.stop_for_party
    return bool(setting.rate) and turn.house.pause_for_party


def _stops_for_party(turn: Turn) -> bool:
    """Stop the clock if it is to stop, and say so.

    Asked once everything due at this second has happened.
    """
    setting = turn.head.clock
    if setting.stopping:
        clock.stop_here(turn, clock.pauses_on_stopping(turn))
    return setting.stopping


class TimerQueue:
    """Unlike a scan of the index, it does not pass again over the timers that have fired."""

    def __init__(self, changes: Changes) -> None:
        self._changes = changes
        self._stored = changes.base.listings(Timed, TIMERS, "", False, FIRST_PAGE)
        self._heap: list[tuple[Due, str]] = []
        self._writes_seen = 0
        self._last_stored = self._take_stored()

    def first(self) -> Timed | None:
        changes, heap = self._changes, self._heap
        for address in changes.writes[self._writes_seen :]:
            if isinstance(record := changes.after[address], Timed) and record.due:
                heappush(heap, (record.due, address))
        self._writes_seen = len(changes.writes)
        while heap:
            due, address = heap[0]
            if isinstance(record := changes.record(address), Timed) and record.due == due:
                return record
            if heappop(heap) == self._last_stored:
                self._last_stored = self._take_stored()
        return None

    def _take_stored(self) -> tuple[Due, str] | None:
        """The heap holds one at a time, since the store has them in order."""
        for _, address in self._stored:
            if address not in self._changes.after:
                due = self._changes.need(Timed, address).due
                assert due
                heappush(self._heap, (due, address))
                return due, address
        return None
