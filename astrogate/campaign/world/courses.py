"""Points along a course, and whether players hear of it."""

import re
from fractions import Fraction

from msgspec.structs import replace

from astrogate.campaign.core.ids import keyed
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.jump import PlottedCourse
from astrogate.campaign.records.ship import Course, Ship
from astrogate.campaign.records.viewer import GM
from astrogate.campaign.world.maps import galaxy_for
from astrogate.common.text import fold
from astrogate.galaxy.galaxy import Galaxy
from astrogate.rules.places import Place, Square

HALF = Fraction(1, 2)
_POINT = re.compile(r"(deep space|unnamed system)(?: at ([a-z]-[0-9]{1,2}))? \(([0-9a-f]{8})\)")


def along(course: Course, share: Fraction) -> Fraction:
    """A share of one jump's stretch as a share of the whole line."""
    if course.begun == 0 and course.reach == 1:
        return share
    return course.begun + (course.reach - course.begun) * share


def point_on(turn: Turn, course: Course, share: Fraction, stray: str = "") -> Place:
    """The point at that share of the whole line, or with `stray` one of its own near there."""
    start, end = course.start.square, course.end.square
    grid = str(square_on(start, end, share)) if start and end else None
    # Keyed, so that nobody can work the destination out by trying names.
    identity = "\n".join(("point", course.start.key, course.end.key, str(share), stray))
    mark = keyed(turn.campaign.seed, identity, 4).hex()
    near, far = (course.start, course.end) if share <= HALF else (course.end, course.start)
    return _point(grid, mark, near.region or far.region)


def square_on(start: Square, end: Square, share: Fraction) -> Square:
    return Square(_between(start.column, end.column, share), _between(start.row, end.row, share))


def _between(start: int, end: int, share: Fraction) -> int:
    """The number at that share of the way, to the nearest whole and a half upwards."""
    part, whole = share.as_integer_ratio()
    return start + (2 * (end - start) * part + whole) // (2 * whole)


def _point(grid: str | None, mark: str, region: str | None = None) -> Place:
    where = f" at {grid}" if grid else ""
    return Place(f"Deep space{where} ({mark.upper()})", grid, "deep_space", region=region)


def unmarked(place: Place) -> Place:
    """A point without the mark that tells it from others in its square."""
    is_point = place.name.endswith(")") and _POINT.fullmatch(place.key)
    return replace(place, name=place.name.rpartition(" (")[0]) if is_point else place


def marked_point(name: str) -> Place | None:
    """The point that a name with a mark stands for, without what has been found there."""
    found = _POINT.fullmatch(fold(name))
    if not found:
        return None
    point = _point(found[2] and found[2].upper(), found[3])
    return point if found[1] == "deep space" else as_a_system(point)


def as_a_system(point: Place) -> Place:
    return replace(point, name=point.name.replace("Deep space", "Unnamed system"), kind="system")


def as_mapped(galaxy: Galaxy, place: Place) -> Place:
    """The place as the map has it now, which may have changed since a ship came there."""
    return galaxy.systems.get(place.key, place)


def is_hidden(galaxy: Galaxy, place: Place) -> bool:
    return place.key in galaxy.hidden


def as_announced(turn: Turn, ship: Ship, plotted: PlottedCourse) -> PlottedCourse:
    """The course, with whether players hear of it.

    Only an outright `posted: true` tells the players of something that the GM has hidden.
    """
    galaxy = galaxy_for(turn, GM)
    hidden_goal = not plotted.copied_from and is_hidden(galaxy, plotted.to)
    hidden = ship.hidden or hidden_goal or is_hidden(galaxy, plotted.origin)
    announced = plotted.outright or (plotted.posted and not hidden)
    return plotted if announced == plotted.announced else replace(plotted, announced=announced)
