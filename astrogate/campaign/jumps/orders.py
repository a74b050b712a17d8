"""What people do with jumps: order, quote, interrupt and void them."""

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.jumps import flights
from astrogate.campaign.jumps.plotting import as_if_at, propose
from astrogate.campaign.jumps.replays import with_rolls
from astrogate.campaign.jumps.voiding import void
from astrogate.campaign.order_types import JumpOrder
from astrogate.campaign.records.jump import Jump, PlottedCourse
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import Viewer
from astrogate.campaign.world.preconditions import (
    check_may_order,
    check_may_supply,
    check_no_standing_order,
)
from astrogate.campaign.world.risk import judge_leg
from astrogate.campaign.world.standing_orders import call_off_standing_order, halt_voyage
from astrogate.campaign.world.visibility import crewed_ship, seen_activity
from astrogate.errors import Conflict, Fix, Forbidden, Invalid
from astrogate.rules.dice import Supplied


def quote(turn: Turn, viewer: Viewer, order: JumpOrder) -> tuple[Ship, PlottedCourse]:
    ship = crewed_ship(turn, viewer, order.ship)
    check_may_order(turn, viewer, order)
    if order.start and (order.follow or order.redirect):
        raise Invalid("from", "`from` goes only with `to`, for a ship in real space. Leave it out.")
    if order.start:
        ship = as_if_at(turn, viewer, ship, order)
    check_no_standing_order(turn, ship)
    return ship, propose(turn, viewer, ship, order)


def order_jump(turn: Turn, viewer: Viewer, order: JumpOrder) -> Jump:
    ship, plotted = quote(turn, viewer, order)
    judge_leg(turn, ship, plotted, order, viewer)
    turn.undo_label = f"{ship.name}'s jump"
    return flights.launch(turn, ship, plotted, order)


def interrupt(turn: Turn, viewer: Viewer, identifier: str, rolls: Supplied) -> Jump:
    jump = unfinished_jump(turn, viewer, identifier)
    check_may_supply(turn, viewer, rolls)
    turn.undo_label = f"interrupting {jump.ship}'s jump"
    if jump.status == "calculating" or not viewer.is_gm:
        call_off_standing_order(turn, turn.ship_of(jump), "interrupted")
    if jump.status == "calculating":
        void(turn, jump)
    else:
        check = {roll.name for roll in jump.flight.rolls}
        to_come = {name: totals for name, totals in rolls.items() if name not in check}
        flights.cut(turn, with_rolls(jump, to_come))
        halt_voyage(turn, turn.ship_of(jump), "pulled_out")
    return turn.need(Jump, jump.address)


def void_jump(turn: Turn, viewer: Viewer, identifier: str) -> Jump:
    jump = unfinished_jump(turn, viewer, identifier)
    turn.undo_label = f"voiding {jump.ship}'s jump"
    call_off_standing_order(turn, turn.ship_of(jump), "leg_voided")
    void(turn, jump)
    return turn.need(Jump, jump.address)


def unfinished_jump(turn: Turn, viewer: Viewer, identifier: str) -> Jump:
    jump = seen_activity(turn, viewer, Jump, identifier)
    if not viewer.crews(jump):
        raise Forbidden(
            "This token's ship only goes along on that jump. Ask the GM.", code="not_your_ship"
        )
    if not jump.replay:
        state = "is void" if jump.status == "void" else "has ended"
        raise Conflict(
            f"That jump {state}.",
            fix=Fix(
                "The GM can undo, or set the ship's `location`.",
                "The GM can use “undo” or “move”.",
                "The GM can undo, or move the ship.",
            ),
            code="already_over",
        )
    return jump
