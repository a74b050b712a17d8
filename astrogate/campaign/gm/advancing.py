"""Letting time pass: by so much, to a date, or to the next thing that happens."""

from astrogate import limits
from astrogate.campaign.agenda.running import check_advance
from astrogate.campaign.core import clock, handlers
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.order_types import AdvanceOrder
from astrogate.campaign.records.record import TIMERS, Timed
from astrogate.campaign.world.visibility import crewed_ships
from astrogate.common.commands import Action
from astrogate.common.durations import spoken_duration
from astrogate.errors import Conflict, Fix, Invalid


def advance(turn: Turn, order: AdvanceOrder) -> None:
    given = [field for field in ("by", "to", "next") if getattr(order, field)]
    if len(given) != 1:
        raise Invalid(given[-1] if given else "by", "Give exactly one of `by`, `to` and `next`.")
    if order.by:
        to = turn.now + order.by.seconds(turn.house)
    elif order.to:
        to = turn.game_time(order.to, "to")
    else:
        to = _next_thing(turn, secrets_too=order.next == "any")
    if to <= turn.now and not turn.undo_label:
        return
    if to - turn.now > limits.ADVANCE_SECONDS:
        raise Invalid(given[0], "One advance is at most 100 years. Give a nearer time.")
    check_advance(turn, to, given[0])
    if to > turn.now:
        turn.undo_label = f"the advance of {spoken_duration(to - turn.now)}"
    clock.release_held(turn)
    clock.advance_to(turn, to, order.stop_for_party or bool(order.next))


def _next_thing(turn: Turn, secrets_too: bool) -> int:
    # A voyage that waits in port has to leave before anyone knows when it comes out.
    if released := clock.release_held(turn):
        turn.undo_label = "going on from the stop"
    for record in released:
        handlers.fire(turn, turn.need(Timed, record.address))
    earliest = turn.first(Timed, TIMERS)
    if not earliest:
        return turn.now
    if not secrets_too and handlers.is_secret(turn, earliest) and any(crewed_ships(turn)):
        timers = turn.scan(Timed, TIMERS, page=limits.PAGE)
        earliest = next((each for each in timers if not handlers.is_secret(turn, each)), None)
    if earliest and earliest.due:
        return earliest.due.at
    if released:
        return turn.now
    raise Conflict(
        "Only secret things are due, and stopping for one would tell the players of it.",
        fix=Fix(
            'Give `next: "any"` to go there all the same, or advance by a time of your choosing.',
            "Type “advance any” to go there all the same, or advance by a time of your choosing.",
            "You can still go there, or advance by a time of your choosing.",
            (Action("Go there all the same", "advance any"),),
        ),
        code="only_secrets_due",
    )
