"""Setting the game clock. No timer is touched: `settling` runs those that the clock has passed."""

from msgspec.structs import replace

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.event import ClockChange
from astrogate.campaign.records.head import Advance, Clock
from astrogate.campaign.records.record import HELD, Timed
from astrogate.campaign.records.viewer import EVERYONE


def is_behind(turn: Turn) -> bool:
    head = turn.head
    overdue = head.next_due is not None and head.next_due <= head.clock.bound_for(turn.real_ms)
    return overdue or head.clock.advance is not None or head.clock.stopping or head.undoing > 0


def keep_up(turn: Turn) -> None:
    """Move the settled time up to the clock, in a campaign that is not behind."""
    bound_for = turn.head.clock.bound_for(turn.real_ms)
    if bound_for > turn.now:
        turn.update_head(now=bound_for)


def is_coming_to_rest(turn: Turn) -> bool:
    """Whether no time will pass after this second, until the GM says so."""
    clock = turn.head.clock
    return clock.stopping and (not clock.rate or pauses_on_stopping(turn))


def pauses_on_stopping(turn: Turn) -> bool:
    return not turn.head.clock.advance or turn.house.pause_for_party


def release_held(turn: Turn) -> list[Timed]:
    """Make due the timers that waited for time to move again."""
    held = list(turn.scan(Timed, HELD))
    return [turn.put(replace(each, held=False, due=turn.timer(turn.now))) for each in held]


def advance_to(turn: Turn, to: int, stop_for_party: bool) -> None:
    pending = Advance(turn.now, to, stop_for_party)
    turn.update_head(clock=Clock(to, turn.real_ms, turn.head.clock.rate, pending))
    if turn.head.next_due is None or turn.head.next_due > to:
        turn.update_head(now=to)
        complete_advance(turn)


def complete_advance(turn: Turn) -> None:
    clock = turn.head.clock
    assert clock.advance
    turn.update_head(clock=replace(clock, advance=None))
    _tell(turn, passed=turn.now - clock.advance.start)


def set_rate(turn: Turn, rate: int | float) -> None:
    """Run or pause the clock.

    Pausing stops at the settled time, though an advance that was accepted still happens.
    """
    clock = turn.head.clock
    if rate == clock.rate:
        return
    if rate:
        turn.undo_label = "running the clock"
        release_held(turn)
    game_time = clock.advance.to if clock.advance else turn.now
    turn.update_head(clock=Clock(game_time, turn.real_ms, rate, clock.advance))
    if not clock.advance:
        _tell(turn)


def stop_here(turn: Turn, pause: bool) -> None:
    clock = turn.head.clock
    turn.update_head(clock=Clock(turn.now, turn.real_ms, 0 if pause else clock.rate, clock.advance))
    if clock.advance:
        complete_advance(turn)
    else:
        _tell(turn)


def _tell(turn: Turn, passed: int = 0) -> None:
    turn.emit("clock.changed", ClockChange(turn.head.clock.rate, passed), onlookers=(EVERYONE,))
