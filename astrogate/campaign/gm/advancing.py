"""Letting time pass: by so much, to a date, or to the next thing that happens."""

from astrogate import limits
from astrogate.campaign.agenda.running import check_advance, next_reminder
from astrogate.campaign.core import clock, handlers
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.order_types import AdvanceOrder
from astrogate.campaign.records.agenda import AgendaEntry
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.record import TIMERS, Timed
from astrogate.campaign.world.visibility import concerns_a_crew, crewed_ships, next_posted_arrival
from astrogate.common.commands import Action
from astrogate.common.durations import spoken_duration
from astrogate.errors import Conflict, Fix, Invalid


def advance(turn: Turn, order: AdvanceOrder) -> None:
    given = [field for field in ("by", "to", "next") if getattr(order, field)]
    if len(given) != 1:
        raise Invalid(given[-1] if given else "by", "Give exactly one of `by`, `to` and `next`.")
    if order.by:
        to = turn.now + turn.length(order.by)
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
    keeps_secrets = not secrets_too and any(crewed_ships(turn, page=1))
    goal = next_posted_arrival(turn) if keeps_secrets else None
    for record in turn.scan(Timed, TIMERS):
        assert record.due
        if goal is not None and goal <= record.due.at:
            break
        if not (keeps_secrets and handlers.is_secret(turn, record)):
            stop = _stop_for(turn, record, record.due.at, keeps_secrets)
            goal = stop if goal is None else min(goal, stop)
    if goal is not None:
        return goal
    if released or not turn.first(Timed, TIMERS):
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


def _stop_for(turn: Turn, record: Timed, due: int, keeps_secrets: bool) -> int:
    """A timer's own time, except that a departure, or a roll of nothing, is not worth a stop."""
    if isinstance(record, AgendaEntry) and not record.is_order:
        return max(due, next_reminder(turn, record) or due)
    if not isinstance(record, Jump) or record.departed_seq:
        return due
    if keeps_secrets and record.known_course.is_public and not concerns_a_crew(turn, record):
        return record.known_course.arrives_at
    return due + record.next_moment
