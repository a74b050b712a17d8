"""What a ship that stops on the way remembers of the rest of it."""

from fractions import Fraction

from msgspec.structs import replace

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.jump import Jump, PlottedCourse
from astrogate.campaign.records.ship import Course, RemainingCourse, Ship
from astrogate.campaign.world.charts import known_places_with
from astrogate.campaign.world.courses import along
from astrogate.campaign.world.visibility import has_crew
from astrogate.rules.places import Place


def knows_route(turn: Turn, ship: Ship, plotted: PlottedCourse) -> bool:
    owner = plotted.copied_from
    return not owner or (owner.posted and not has_crew(turn, ship))


def known_places_after(turn: Turn, ship: Ship, jump: Jump) -> tuple[Place, ...]:
    plotted = jump.plotted_course
    goal = plotted.towards or plotted.to
    if goal.reached and (not jump.landing or knows_route(turn, ship, plotted)):
        return known_places_with(ship, goal)
    return ship.known_places


def remaining_courses_after(turn: Turn, ship: Ship, jump: Jump) -> dict[str, RemainingCourse]:
    plotted, ending = jump.plotted_course, jump.flight.ending
    assert ending
    courses = dict(ship.remaining_courses) if jump.comes_out.key == plotted.origin.key else {}
    if not (ending.onward or ending.beyond or ship.remaining_courses) or not knows_route(
        turn, ship, plotted
    ):
        return courses
    rest = None
    if not ending.off_course and (ending.share is not None or not jump.landing):
        share = Fraction(1) if ending.share is None else ending.share
        rest = replace(plotted.line, begun=along(plotted.line, share))
        courses |= _farther_along(turn, ship, rest)
    if ending.onward:
        courses[plotted.to.key] = RemainingCourse(ending.onward, rest)
    if ending.beyond and plotted.towards and rest:
        known = ship.remaining_courses.get(plotted.towards.key)
        reach = known.course.reach if known and known.course else Fraction(1)
        courses[plotted.towards.key] = RemainingCourse(ending.beyond, replace(rest, reach=reach))
    return courses


def _farther_along(turn: Turn, ship: Ship, rest: Course) -> dict[str, RemainingCourse]:
    """Other places that it knew the way to, on the line that it has just flown."""
    courses = {}
    for key, remaining in ship.remaining_courses.items():
        way = remaining.course
        if (
            way
            and (way.start, way.end) == (rest.start, rest.end)
            and way.reach > rest.begun >= way.begun
        ):
            left = (way.reach - rest.begun) / (way.reach - way.begun)
            if onward := turn.rules.distances.rest_of(remaining.onward, left):
                courses[key] = RemainingCourse(onward, replace(way, begun=rest.begun))
    return courses
