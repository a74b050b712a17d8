"""Calling the code for a kind of record. `campaign/wiring.py` says which code that is.

The layers below an activity must be able to end it, so they cannot import its module.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.activity import Activity
from astrogate.campaign.records.record import Read, Record, Timed
from astrogate.campaign.records.ship import Ship


class Handlers(NamedTuple):
    on_due: Callable[[Turn, Any], object]
    """Does what is due, and clears or resets `due`."""
    call_off: Callable[[Turn, Any, str | None], object] | None = None
    """Ends an activity before its time, for a reason."""
    answer: Callable[[Turn, Any, int | None], object] | None = None
    """Takes the total of the roll that it waits for, or throws it."""
    is_secret: Callable[[Turn, Any], bool] = lambda turn, record: False
    """Whether going to the next thing passes over its timer."""
    reads: Callable[[Turn, Any], Iterable[Read]] = lambda turn, record: ()
    """What to read beforehand that depends on the campaign, beside `reads_when_due`."""


HANDLERS: dict[type[Timed], Handlers] = {}
ON_SHIP_DELETED: dict[type[Record], Callable[[Turn, Any, Ship], object]] = {}
"""For a record that needs a ship which is being deleted. A kind not listed is just deleted."""
AFTER_CHANGES: list[Callable[[Turn], None]] = []
"""Run after each order and each timer, for what follows from a change whatever made it."""


def after_changes(turn: Turn) -> None:
    for follow_up in AFTER_CHANGES:
        follow_up(turn)


def fire(turn: Turn, record: Timed) -> None:
    HANDLERS[type(record)].on_due(turn, record)
    after_changes(turn)


def reads_before(turn: Turn, timer: Timed) -> list[Read]:
    return [*timer.reads_when_due(), *HANDLERS[type(timer)].reads(turn, timer)]


def is_secret(turn: Turn, record: Timed) -> bool:
    return HANDLERS[type(record)].is_secret(turn, record)


def call_off(turn: Turn, activity: Activity, reason: str | None = None) -> None:
    handler = HANDLERS[type(activity)].call_off
    assert handler
    handler(turn, activity, reason)


def answer(turn: Turn, activity: Activity, total: int | None) -> None:
    handler = HANDLERS[type(activity)].answer
    assert handler
    handler(turn, activity, total)


def lose_ship(turn: Turn, record: Record, ship: Ship) -> None:
    if handler := ON_SHIP_DELETED.get(type(record)):
        handler(turn, record, ship)
    elif isinstance(record, Activity):
        call_off(turn, record)
    else:
        turn.delete(record)
