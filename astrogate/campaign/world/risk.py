"""The odds of a course, and whether its risk of losing a crew's ship has been accepted."""

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.jump import PlottedCourse
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.world.convoys import Convoy, escorts
from astrogate.campaign.world.visibility import has_crew
from astrogate.common.types import Json

LOSS = "destroyed"
"""The member of a rule set's odds that is the chance of losing any ship."""


def odds_of(turn: Turn, ship: Ship, course: PlottedCourse) -> Json:
    return turn.rules.odds(course.plot, ship.vessel, turn.house, escorts(turn, course.convoy))


def risk_in(odds: Json) -> float:
    return float(odds.get(LOSS, 0))


def accepted_risk(turn: Turn, ship: Ship, convoy: Convoy) -> float:
    """The most that these ships are sent into without a question."""
    is_crewed = has_crew(turn, ship) or any(has_crew(turn, each) for each in convoy)
    return turn.house.confirm_above if is_crewed else 1
