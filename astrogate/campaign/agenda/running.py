"""What happens when an entry on the agenda falls due."""

from fractions import Fraction
from itertools import takewhile

from msgspec.structs import replace

from astrogate import limits
from astrogate.campaign.activities import plans, voyages
from astrogate.campaign.agenda import entries
from astrogate.campaign.agenda.coming import START, entries_after
from astrogate.campaign.agenda.deadlines import lies_in
from astrogate.campaign.agenda.plan_cache import cached_plan
from astrogate.campaign.core import clock, quota
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.jumps import orders
from astrogate.campaign.jumps.riders import jump_carrying
from astrogate.campaign.notes.rolling import NOTHING, filled_in
from astrogate.campaign.order_types import JumpOrder, PlanOrder
from astrogate.campaign.records.agenda import AgendaEntry
from astrogate.campaign.records.record import encode
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import EVERYONE, GM
from astrogate.campaign.world.courses import as_mapped, is_hidden
from astrogate.campaign.world.maps import galaxy_for
from astrogate.campaign.world.risk import TooRisky
from astrogate.campaign.world.visibility import carries_a_crew, current_activities, has_crew
from astrogate.common.durations import Duration
from astrogate.common.text import fold, spoken
from astrogate.common.types import Json
from astrogate.errors import Conflict, Invalid, Refusal
from astrogate.galaxy.planner import planner_for
from astrogate.galaxy.planner.effort import Effort
from astrogate.rules.places import Place

FIELD_BYTES = 512
"""Enough for any name."""
REPEATS_LOOKED_AT = 100
NO_ROOM = "The campaign is close to its quota, so players' entries no longer repeat or give orders."


def on_due(turn: Turn, entry: AgendaEntry) -> None:
    if entries.is_revoked(turn, entry):
        entries.remove_revoked(turn, entry)
        return
    if entry.author and (entry.every or entry.is_order) and quota.is_kept_for_gm(turn.head):
        _tell(turn, "agenda.failed", replace(entry, every=None, failure=NO_ROOM))
        entries.remove(turn, entry)
        return
    ship = turn.need(Ship, entry.ship_address) if entry.ship else None
    if any(_is_about_to_finish(turn, name) for name in entry.ships):
        # A ship that arrives at this very second is in time, and free to leave again.
        turn.put(replace(entry, due=turn.timer(turn.now)))
        return
    if not ship or not entry.is_order:
        _remind(turn, entry, ship)
    elif clock.is_coming_to_rest(turn) and _moves_a_crew(turn, entry):
        # As with a voyage's next leg, the table gets its stop in port first.
        turn.put(replace(entry, due=None, held=True))
        return
    else:
        _give_order(turn, entry, ship)
    if again := next_time(entry):
        turn.put(replace(entry, at=again, due=turn.timer(again)))
    else:
        entries.remove(turn, entry)


def next_time(entry: AgendaEntry) -> int | None:
    again = entry.at + entry.every if entry.every else None
    return again if again and (entry.until is None or again <= entry.until) else None


def is_secret(turn: Turn, entry: AgendaEntry) -> bool:
    """Whether going to the next thing passes over the entry.

    An order is as secret as the jump that it starts. The GM's own notes do stop the clock.
    """
    if not entry.is_order:
        return next_reminder(turn, entry) is None
    ship, to = turn.need(Ship, entry.ship_address), entry.order.get("to")
    if _moves_a_crew(turn, entry):
        return False
    if is_there_already(turn, entry, ship):
        # Only the GM hears that it does not happen.
        return True
    if entry.order.get("posted"):
        return False
    # A course that is followed is public only if its quarry's turns out to be.
    if ship.unseen or "posted" in entry.order or not to:
        return True
    target = turn.get(Ship, fold(to["ship"])) if isinstance(to, dict) else None
    ends = (_bound_for(turn, ship), _bound_for(turn, target) if target else Place(str(to)))
    return any(is_hidden(galaxy_for(turn, GM), end) for end in ends)


def _bound_for(turn: Turn, ship: Ship) -> Place:
    """Where a ship is, or where it will come out."""
    jump = jump_carrying(turn, ship)
    place = jump.as_it_will_go.comes_out if jump else ship.location
    assert place
    return place


def check_advance(turn: Turn, to: int, field: str) -> None:
    most_each = 1 + (to - turn.now) // limits.QUICKEST_REPEAT
    if turn.campaign.agenda * most_each <= limits.AGENDA_RUNS:
        return
    due = takewhile(lambda entry: entry.at <= to, entries_after(turn, START, page=16))
    runs = sum(entry.runs_by(to) for entry in due)
    if runs > limits.AGENDA_RUNS:
        raise Invalid(
            field,
            f"That advance would run {runs:,} entries of the agenda, and one advance runs at most "
            f"{limits.AGENDA_RUNS:,}. Advance by less, or remove some that repeat.",
            code="too_many_runs",
        )


def plan_order(entry: AgendaEntry) -> PlanOrder:
    body = entry.order
    if "arrive_by" in body:
        body = body | {"arrive_by": Duration(Fraction(body["arrive_by"]))}
    return PlanOrder.of(body)


def _moves_a_crew(turn: Turn, entry: AgendaEntry) -> bool:
    return carries_a_crew(turn, turn.ships(map(fold, entry.ships)))


def _is_about_to_finish(turn: Turn, name: str) -> bool:
    ship = turn.get(Ship, fold(name))
    if not ship:
        return False
    if any(each.due and each.due.at <= turn.now for each in current_activities(turn, ship)):
        return True
    return bool(ship.aboard and _is_about_to_finish(turn, ship.aboard))


def _rolled(turn: Turn, entry: AgendaEntry, at: int) -> str | None:
    """The note as it shows at that time. None if it comes to nothing, and is no deadline."""
    note = filled_in(turn, entry.note or "", f"agenda {at} {entry.crew_of}", not entry.author)
    return NOTHING if note is None and entry.place else note


def next_reminder(turn: Turn, entry: AgendaEntry) -> int | None:
    """When a note next comes to something. It looks only so many repeats ahead."""
    runs = min(REPEATS_LOOKED_AT, entry.runs_by(limits.GAME_TIME))
    times = [entry.at + number * (entry.every or 0) for number in range(runs)]
    last = times[-1] if runs == REPEATS_LOOKED_AT else None
    return next((at for at in times if _rolled(turn, entry, at) is not None), last)


def _remind(turn: Turn, entry: AgendaEntry, ship: Ship | None) -> None:
    note = _rolled(turn, entry, entry.at)
    if note is None:
        return
    is_there = None
    if ship and entry.place:
        here = ship.location and as_mapped(galaxy_for(turn, GM), ship.location)
        is_out = ship.sublight_hours and ship.is_at(entry.place)
        is_there = bool(here and lies_in(here, entry.place) and not is_out)
    _tell(turn, "agenda.due", replace(entry, note=note, ship_is_there=is_there))
    if entry.audience != "gm" or (ship and has_crew(turn, ship)):
        turn.happened_to_crew = True


def _give_order(turn: Turn, entry: AgendaEntry, ship: Ship) -> None:
    attempt, viewer = turn.branch(), entry.acts_as
    effort = Effort(plans.STEPS_IN_A_TURN)
    try:
        if viewer.crews(ship) and is_there_already(turn, entry, ship):
            raise Conflict(f"{ship.name} is at {entry.order['to']} already.", code="already_there")
        if entry.kind == "jump":
            orders.order_jump(attempt, viewer, JumpOrder.of(entry.order | {"if_risky": "ask"}))
        else:
            order = plan_order(entry)
            inputs = plans.plan_inputs(attempt, viewer, order)
            voyages.start(attempt, viewer, order, cached_plan(inputs, effort), unattended=True)
    except Refusal as refusal:
        risk = refusal.risk if isinstance(refusal, TooRisky) else None
        failure = refusal.in_words_of("console", spoken)
        _tell(turn, "agenda.failed", replace(entry, failure=failure, risk=risk))
        turn.happened_to_crew |= risk is not None and _moves_a_crew(turn, entry)
    else:
        turn.merge(attempt)
        turn.happened_to_crew |= attempt.happened_to_crew
    turn.work_done += effort.spent // plans.STEPS_A_TIMER


def is_there_already(turn: Turn, entry: AgendaEntry, ship: Ship) -> bool:
    """Whether the order is to where the ship is. One that gives a distance is meant, and is not."""
    order, to = entry.order, entry.order.get("to")
    is_there = ship.location and isinstance(to, str) and fold(to) == fold(ship.location.name)
    return bool(
        is_there
        and not order.get("via")
        and not planner_for(turn.rules.name).whole_way_fields(order)
    )


def _in_brief(order: Json) -> Json:
    """An event is kept for good, so it leaves out the long lists of an order that may repeat."""
    return {name: value for name, value in order.items() if len(encode(value)) <= FIELD_BYTES}


def _tell(turn: Turn, event_type: str, entry: AgendaEntry) -> None:
    feeds = entries.feeds_of(turn, entry)
    brief = _in_brief(entry.order)
    subject = replace(entry, due=None, order=brief, is_abridged=len(brief) < len(entry.order))
    if EVERYONE in feeds:
        turn.emit(event_type, subject, onlookers=feeds)
    else:
        turn.emit(event_type, subject, crew=feeds)
