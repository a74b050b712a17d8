"""The odds of a course, and whether its risk of losing a crew's ship has been accepted."""

from collections.abc import Sequence

from msgspec.structs import replace

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.order_types import Departure
from astrogate.campaign.records.jump import Jump, PlottedCourse
from astrogate.campaign.records.ship import Course, Ship
from astrogate.campaign.records.viewer import Viewer
from astrogate.campaign.world.convoys import Convoy, escorts
from astrogate.campaign.world.visibility import has_crew
from astrogate.common.text import percent
from astrogate.common.types import Json
from astrogate.errors import Conflict, Fix
from astrogate.rules.contract import Escort

LOSS = "destroyed"
"""The member of a rule set's odds that is the chance of losing any ship."""
CANNOT_FAIL = 1_000_000
"""A lead over the DC that no roll can lose."""
TAKE_THE_RISK = Fix("To take the risk, give it as `accept_risk`.", console="")


class TooRisky(Conflict):
    def __init__(
        self, risk: float, cause: str, fix: Fix = TAKE_THE_RISK, course: Course | None = None
    ) -> None:
        """`course` is that of the one leg that is meant, if it is known where that leads."""
        super().__init__(cause, fix=fix, code="too_risky")
        self.risk, self.course = risk, course


def odds_of(
    turn: Turn, ship: Ship, course: PlottedCourse, others: Sequence[Escort] | None = None
) -> Json:
    plot = replace(course.plot, dc=-CANNOT_FAIL) if course.sure else course.plot
    others = escorts(turn, course.convoy) if others is None else others
    return turn.rules.odds(plot, ship.vessel, turn.house, others)


def risk_in(odds: Json) -> float:
    return float(odds.get(LOSS, 0))


def risk_of(turn: Turn, ship: Ship, course: PlottedCourse, knows_course: bool) -> float:
    """An unknown course counts as the easiest there could be, so that the figure tells nothing."""
    plot = course.plot if turn.rules.wrecked_by else None
    if plot and not knows_course:
        lead = turn.get(Jump, course.lead) if course.lead else None
        plot = turn.rules.distances.easiest(plot, bool(lead and not lead.known_course.posted))
    return risk_in(odds_of(turn, ship, replace(course, plot=plot))) if plot else 0


def accepted_risk(turn: Turn, ship: Ship, convoy: Convoy, given: float | None = None) -> float:
    """The most that these ships are sent into without a question. `given` is the order's own."""
    if given is not None:
        return given
    return turn.house.confirm_above if risks_a_crew(turn, ship, convoy) else 1


def risks_a_crew(turn: Turn, ship: Ship, convoy: Convoy) -> bool:
    """Ships in a hangar come to no harm, so they do not count."""
    return has_crew(turn, ship) or any(has_crew(turn, each) for each in convoy)


def judge_leg(
    turn: Turn, ship: Ship, course: PlottedCourse, order: Departure, asker: Viewer | None = None
) -> float | None:
    """Do what the order's `if_risky` says, and give the `accept_risk` of any later legs.

    With no `asker`, it goes by what the ship's own crew knows of the course.
    """
    accepted = accepted_risk(turn, ship, course.convoy, order.accept_risk)
    if not order.if_risky or accepted >= 1:
        return order.accept_risk
    knows = course.known_to(asker or Viewer("player", ships=(ship.name,), ship_ids=(ship.ship_id,)))
    risk = risk_of(turn, ship, course, knows)
    even = "" if knows else ", even if the course is the easiest that there could be"
    cause = f"{losing(ship.name, bool(course.convoy), risk)}{even}."
    line = Course(course.origin, course.to) if knows else None
    return judge(order, risk, accepted, cause, course=line)


def judge(
    order: Departure,
    risk: float,
    accepted: float,
    cause: str,
    fix: Fix = TAKE_THE_RISK,
    course: Course | None = None,
) -> float | None:
    """Refuse the order if it says to ask about this risk, or else give its `accept_risk`."""
    if risk <= accepted or not order.if_risky:
        return order.accept_risk
    if order.if_risky == "ask":
        raise TooRisky(risk, cause, fix, course)
    return risk


def losing(ship: str, in_convoy: bool, risk: float) -> str:
    what = f"a ship of {ship}'s convoy" if in_convoy else ship
    return f"The risk of losing {what} is {percent(risk)}"
