"""Answering a check that waits for the table."""

from msgspec.structs import replace

from astrogate.campaign.core import handlers
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.order_types import CheckAnswer
from astrogate.campaign.records.activity import Activity
from astrogate.campaign.records.viewer import Viewer
from astrogate.campaign.world.preconditions import check_may_supply
from astrogate.campaign.world.visibility import crewed_ship, crewed_ships, current_activities
from astrogate.errors import Conflict


def answer(turn: Turn, viewer: Viewer, order: CheckAnswer) -> Activity:
    ship = crewed_ship(turn, viewer, order.ship)
    activity = turn.activity_of(ship)
    if not activity or not viewer.crews(activity) or not (wanted := activity.waiting_for):
        raise Conflict(f"{ship.name} is not waiting for a roll.", code="not_waiting")
    if order.roll is not None:
        check_may_supply(turn, viewer, {wanted.roll: [order.roll]})
    turn.undo_label = f"{ship.name}'s {wanted.roll} roll"
    handlers.answer(turn, activity, order.roll)
    return turn.need(Activity, activity.address)


def start_timeouts(turn: Turn) -> None:
    """Reset the timers of the checks that wait for the table.

    A new `ask_timeout` runs from now for the checks that are already waiting.
    """
    for ship in list(crewed_ships(turn)):
        for activity in current_activities(turn, ship):
            if activity.waiting_for:
                turn.put(replace(activity, due=turn.ask_timer()))
