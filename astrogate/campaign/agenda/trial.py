"""Trying a scheduled order on a copy of the campaign: whether it can be valid, and how risky."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from math import ceil

from msgspec.structs import replace

from astrogate.campaign.activities import plans
from astrogate.campaign.agenda.entries import all_entries, may_see
from astrogate.campaign.agenda.plan_cache import cached_plan
from astrogate.campaign.agenda.running import is_there_already, plan_order
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.jumps import orders
from astrogate.campaign.jumps.plotting import EITHER
from astrogate.campaign.order_types import Departure, JumpOrder
from astrogate.campaign.records.agenda import AgendaEntry, entries_naming
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import Viewer
from astrogate.campaign.records.voyage import Voyage
from astrogate.campaign.world.charts import crew_map
from astrogate.campaign.world.places import place_meant
from astrogate.campaign.world.preconditions import (
    check_has_drive,
    check_may_order,
    check_not_destroyed,
)
from astrogate.campaign.world.risk import TAKE_THE_RISK, TooRisky, judge, losing, risk_of
from astrogate.campaign.world.visibility import crewed_ship, has_crew, seen_ship
from astrogate.common.commands import Action, order_to
from astrogate.common.durations import DAY
from astrogate.common.text import count, fold
from astrogate.errors import Conflict, Fix, Forbidden, Invalid, Refusal, Unprocessable, relabelled
from astrogate.galaxy.planner.effort import Effort
from astrogate.galaxy.planner.trip import without
from astrogate.rules.places import Place

LABELS = {"sure": "No dice", "min_chance": "Min chance"}


def check_possible(turn: Turn, entry: AgendaEntry) -> None:
    try:
        _check_possible(turn, entry)
    except Unprocessable as wrong:
        wrong.errors = [it._replace(pointer=f"/{entry.kind}{it.pointer}") for it in wrong.errors]
        raise


def _check_possible(turn: Turn, entry: AgendaEntry) -> None:
    viewer, order = entry.acts_as, JumpOrder.of(entry.order)
    ships = [crewed_ship(turn, viewer, name) for name in entry.ships]
    check_may_order(turn, viewer, order)
    check_has_drive(ships[0], order.drive)
    check_not_destroyed(turn, ships[0])
    if bool(order.to) == bool(order.follow):
        raise Invalid("to", "", EITHER)
    if order.follow:
        # The trace may not exist yet, and a player may not learn whether the ship does.
        if viewer.is_gm and turn.number_of(Jump, order.follow) is None:
            seen_ship(turn, viewer, order.follow)
        return
    refusals: list[Refusal] = []
    for origin in _likely_origins(turn, entry, ships[0]):
        try:
            _try_from(turn, entry, ships, origin)
        except Conflict:
            return  # The state of the game forbids it today, and that may change.
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            return
    if not refusals:
        return
    # An order that is refused only for where the ship is now works from its own destination.
    goal = isinstance(order.to, str) and crew_map(turn, viewer).find(order.to)
    if goal and not isinstance(refusals[0], Forbidden):
        with suppress(Refusal):
            _try_from(turn, entry, ships, goal)
            return
    raise refusals[0]


def with_risk_judged(turn: Turn, entry: AgendaEntry) -> AgendaEntry:
    """Do what the order's `if_risky` says. One that repeats is judged by a year of it, and asks."""
    order = Departure.of(entry.order)
    ships = [crewed_ship(turn, entry.acts_as, name) for name in entry.ships]
    is_watched = entry.every or any(has_crew(turn, ship) for ship in ships)
    accepted = order.accept_risk
    if accepted is None:
        accepted = turn.house.confirm_above if is_watched else 1
    if entry.every and not order.if_risky:
        order = replace(order, if_risky="ask")
    kept = without(entry.order, ("if_risky",))
    if not (turn.rules.wrecked_by and order.if_risky and accepted < 1):
        return replace(entry, order=kept)
    risk, cause = _expected_risk(turn, entry, _likely_origins(turn, entry, ships[0]))
    fix = _safer_repeats(entry) if entry.every else TAKE_THE_RISK
    taken = judge(order, risk, accepted, cause, fix)
    if entry.every and order.if_risky == "ask":
        _check_next_trip(turn, entry, ships[0], accepted)
    return replace(entry, order=kept if taken is None else kept | {"accept_risk": taken})


def _check_next_trip(turn: Turn, entry: AgendaEntry, ship: Ship, accepted: float) -> None:
    """Ask about the repeat that follows this one, which was judged before its start was known."""
    repeats = (it for it in _other_orders(turn, entry, ship) if it.author == entry.author)
    waits = [((it.at - entry.at) % it.every, it.serial, it) for it in repeats if it.every]
    if not waits or "accept_risk" in (following := min(waits)[-1]).order:
        return
    risk, cause = _expected_risk(turn, following, _goals(turn, ship, [entry], entry.acts_as))
    if risk > accepted:
        identifier = turn.public_id(AgendaEntry, following.serial)
        ways = [Action("Take that one off", f"unschedule {identifier}")]
        if not entry.author:
            ways.append(order_to(following.ships[0], "ship", "No dice for the ship", "no dice"))
        change = "Change that entry first."
        fix = Fix(f"{change} {TAKE_THE_RISK.api}", console=change, actions=tuple(ways))
        trip = f"the {following.kind} that repeats from {turn.date(following.at)}"
        raise TooRisky(risk, f"This changes where {trip} begins. {cause}", fix)


def _expected_risk(turn: Turn, entry: AgendaEntry, origins: Iterable[Place]) -> tuple[float, str]:
    """The risk of its trip, or of a year of them if it repeats, and that as a sentence."""
    ships = turn.ships(map(fold, entry.ships))
    (risk, seconds), when = _expected_trip(turn, entry, ships, origins), ""
    if entry.every:
        year = turn.house.days_per_year * DAY
        trips = min(entry.runs_by(entry.at + year - 1), ceil(year / max(1, seconds)))
        risk, when = 1 - (1 - risk) ** trips, f" within a year, over {count(trips, 'trip')}"
    return risk, f"{losing(ships[0].name, len(ships) > 1, risk)}{when}."


def _safer_repeats(entry: AgendaEntry) -> Fix:
    safer = "Make it a voyage" if entry.kind == "jump" else "Raise its `min_chance`"
    safer += "." if entry.author else ", or give `sure: true` to fly it without dice."
    return Fix(f"{safer} {TAKE_THE_RISK.api}", console=relabelled(safer, LABELS.__getitem__))


def _expected_trip(
    turn: Turn, entry: AgendaEntry, ships: list[Ship], origins: Iterable[Place]
) -> tuple[float, int]:
    """Its risk and its seconds, from the first of those places at which it could be ordered."""
    viewer, order = entry.acts_as, JumpOrder.of(entry.order)
    for origin in origins if order.to else ():
        copy = _idle_at(turn, ships, origin)
        if is_there_already(copy, entry, copy.need(Ship, ships[0].address)):
            continue
        with suppress(Refusal):
            if entry.kind == "voyage":
                inputs = plans.plan_inputs(copy, viewer, plan_order(entry))
                best = cached_plan(inputs, Effort(plans.STEPS_IN_A_TURN)).best
                return best.risk, best.seconds
            ship, course = orders.quote(copy, viewer, order)
            return risk_of(copy, ship, course, True), course.plot.total_seconds
    return 0, 0


def _other_orders(turn: Turn, entry: AgendaEntry, ship: Ship) -> list[AgendaEntry]:
    return [
        other
        for other in all_entries(turn, entries_naming(ship.name))
        if other.serial != entry.serial and other.is_order and may_see(turn, entry.acts_as, other)
    ]


def _goals(
    turn: Turn, ship: Ship, entries: Iterable[AgendaEntry], viewer: Viewer
) -> Iterator[Place]:
    for entry in entries:
        if isinstance(to := entry.order.get("to"), str):
            with suppress(Refusal):
                yield place_meant(turn, viewer, to, "to", True, ship)


def _likely_origins(turn: Turn, entry: AgendaEntry, ship: Ship) -> Iterator[Place]:
    """Where the ship's earlier orders end, the latest first, then where it is, then the rest."""
    viewer, others = entry.acts_as, _other_orders(turn, entry, ship)
    yield from _goals(turn, ship, (it for it in reversed(others) if it.at <= entry.at), viewer)
    voyage = turn.record(ship.standing_order) if ship.standing_order else None
    if isinstance(voyage, Voyage) and voyage.plan_is_known_to(viewer):
        yield voyage.request.to
    if isinstance(jump := turn.activity_of(ship), Jump):
        course = jump.known_course
        yield course.to if viewer.crews(jump) and course.known_to(viewer) else course.origin
    if ship.location:
        yield ship.location
    yield from _goals(turn, ship, (it for it in others if it.at > entry.at), viewer)


def _idle_at(turn: Turn, ships: list[Ship], origin: Place) -> Turn:
    """A copy of the campaign in which the ships are idle there, with working drives.

    It has no interdictions, or the answer would tell a player of one that lies ahead.
    """
    copy = turn.branch()
    copy.put(replace(turn.campaign, interdicted=()))
    for ship in ships:
        vessel = ship.vessel.with_drive("main", state="ok").with_drive("backup", state="ok")
        copy.put(
            replace(
                ship,
                vessel=vessel,
                location=origin,
                activity=None,
                standing_order=None,
                aboard=None,
            )
        )
    return copy


def _try_from(turn: Turn, entry: AgendaEntry, ships: list[Ship], origin: Place) -> None:
    viewer, copy = entry.acts_as, _idle_at(turn, ships, origin)
    if entry.kind == "voyage":
        inputs = plans.plan_inputs(copy, viewer, plan_order(entry))
        if origin.grid and inputs.request.to.grid:
            return
    # A place off the map is reached by one jump, if the order gives its distance.
    orders.quote(copy, viewer, JumpOrder.of(entry.order))
