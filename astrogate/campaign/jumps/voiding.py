"""Cancelling a jump, as if it had never been ordered."""

from msgspec.structs import replace

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.jumps import riders
from astrogate.campaign.jumps.events import emit_jump_event
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.world.standing_orders import wake


def void(turn: Turn, jump: Jump, reason: str | None = None) -> None:
    """Cancel a jump. The ship is back as it was, and the trace is gone."""
    void_redirect(turn, jump)
    ship = turn.ship_of(jump)
    if jump.redirects:
        turn.put(replace(turn.need(Jump, Jump.address_for(jump.redirects)), redirected_by=None))
    elif jump.departed_seq:
        vessel = (jump.replay and jump.replay.unharmed) or ship.vessel
        ship = turn.put(
            replace(
                ship, vessel=vessel, location=jump.plotted_course.origin.on_arrival, activity=None
            )
        )
    else:
        ship = turn.put(replace(ship, activity=None))
    if not jump.redirects:
        riders.put_back(turn, jump)
    seen_by = jump.trace_feeds if jump.departed_seq else ()
    over = replace(
        jump,
        status="void",
        due=None,
        replay=None,
        redirected_by=None,
        ambush=None,
        void_because=reason,
    )
    emit_jump_event(turn, "jump.voided", turn.put(over), seen_by)
    for each in [ship, *riders.rider_ships(turn, jump)]:
        if jump.departed_seq and each.supplies:
            supplies = each.supplies.as_at(jump.plotted_course.departs_at)
            turn.put(replace(each, supplies=supplies, due=None))
        wake(turn, each)


def void_redirect(turn: Turn, jump: Jump) -> None:
    """Cancel the new course that is being calculated for a jump that ends."""
    if jump.redirected_by:
        redirect = turn.need(Jump, Jump.address_for(jump.redirected_by))
        over = replace(
            redirect, status="void", due=None, replay=None, ambush=None, void_because="too_late"
        )
        emit_jump_event(turn, "jump.voided", turn.put(over))
