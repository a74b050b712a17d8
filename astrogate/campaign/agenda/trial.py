"""Refusing a scheduled order that could never be valid, by trying it on a copy of the campaign."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from astrogate.campaign.activities import plans
from astrogate.campaign.agenda.entries import all_entries
from astrogate.campaign.agenda.running import plan_order
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.jumps import orders
from astrogate.campaign.jumps.plotting import EITHER
from astrogate.campaign.order_types import JumpOrder
from astrogate.campaign.records.agenda import AgendaEntry, entries_naming
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.world.maps import galaxy_for
from astrogate.campaign.world.places import place_meant
from astrogate.campaign.world.preconditions import (
    check_has_drive,
    check_may_supply,
    check_not_destroyed,
)
from astrogate.campaign.world.visibility import crewed_ship, seen_ship
from astrogate.errors import Conflict, Forbidden, Invalid, Refusal, Unprocessable
from astrogate.rules.places import Place


def check_possible(turn: Turn, entry: AgendaEntry) -> None:
    try:
        _check_possible(turn, entry)
    except Unprocessable as wrong:
        wrong.errors = [it._replace(pointer=f"/{entry.kind}{it.pointer}") for it in wrong.errors]
        raise


def _check_possible(turn: Turn, entry: AgendaEntry) -> None:
    viewer, order = entry.acts_as, JumpOrder.of(entry.order)
    ships = [crewed_ship(turn, viewer, name) for name in entry.ships]
    check_may_supply(turn, viewer, order.rolls)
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
            _try_from(turn.branch(), entry, ships, origin)
        except Conflict:
            return  # The state of the game forbids it today, and that may change.
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            return
    if not refusals:
        return
    # An order that is refused only for where the ship is now works from its own destination.
    goal = isinstance(order.to, str) and galaxy_for(turn, viewer).find(order.to)
    if goal and not isinstance(refusals[0], Forbidden):
        with suppress(Refusal):
            _try_from(turn.branch(), entry, ships, goal)
            return
    raise refusals[0]


def _likely_origins(turn: Turn, entry: AgendaEntry, ship: Ship) -> Iterator[Place]:
    """Where the ship is or is bound, then where its other scheduled orders take it."""
    viewer, jump = entry.acts_as, turn.activity_of(ship)
    if ship.location:
        yield ship.location
    elif isinstance(jump, Jump):
        course = jump.known_course
        yield course.to if viewer.crews(jump) and course.known_to(viewer) else course.origin
    for other in all_entries(turn, entries_naming(ship.name)):
        to = other.order.get("to")
        if other.ship_id == ship.ship_id and other.author == entry.author and isinstance(to, str):
            with suppress(Refusal):
                yield place_meant(turn, viewer, to, "to", True, ship)


def _try_from(copy: Turn, entry: AgendaEntry, ships: list[Ship], origin: Place) -> None:
    """As if its ships were idle there, with working drives."""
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
    viewer = entry.acts_as
    if entry.kind == "voyage":
        inputs = plans.plan_inputs(copy, viewer, plan_order(entry))
        if origin.grid and inputs.request.to.grid:
            return
    # A place off the map is reached by one jump, if the order gives its distance.
    orders.quote(copy, viewer, JumpOrder.of(entry.order))
