"""What one ship knows of the map's secrets, and of the ways to places off it."""

from msgspec.structs import replace

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.ship import RemainingCourse, Ship
from astrogate.campaign.records.viewer import GM
from astrogate.campaign.world.maps import galaxy_for
from astrogate.common.text import fold, key_of
from astrogate.galaxy.galaxy import Galaxy
from astrogate.rules.places import Place

MOST_KNOWN_PLACES = 10


def charts_of(rules: str, ship: Ship) -> set[str]:
    """The keys of the hidden systems and private lanes that serve the ship, among others."""
    return {*map(key_of, ship.vessel.charts)}.difference(ship.false_charts)


def after_survey(turn: Turn, ship: Ship, place: Place) -> Ship:
    """The ship with its new chart.

    Charting a place of its own naming must not hand a crew the secret of that name.
    """
    key = fold(place.name)
    is_namesake = place.apart or key in galaxy_for(turn, GM).lanes
    if is_namesake and key not in charts_of(turn.campaign.rules, ship):
        ship = replace(ship, false_charts=tuple(sorted({*ship.false_charts, key})))
    return replace(ship, vessel=ship.vessel.surveyed(place))


def known_ways(galaxy: Galaxy, ship: Ship, origin: Place) -> dict[str, RemainingCourse]:
    """The ways from where the ship is that it needs no map for, by the key of their end."""
    if not ship.known_places and not origin.reached:
        return ship.remaining_courses
    mapped = galaxy.systems
    ways = {
        place.key: RemainingCourse(dict(place.reached.way))
        for place in ship.known_places
        if place.reached and place.reached.origin == origin.key and place.key not in mapped
    }
    if origin.reached and origin.reached.origin:
        ways[origin.reached.origin] = RemainingCourse(dict(origin.reached.way))
    return ways | ship.remaining_courses


def known_places_with(ship: Ship, place: Place) -> tuple[Place, ...]:
    if not (place.reached and place.reached.origin):
        return ship.known_places
    others = [known for known in ship.known_places if known.key != place.key]
    return (*others, place)[-MOST_KNOWN_PLACES:]
