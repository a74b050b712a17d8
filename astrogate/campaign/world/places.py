"""The place that a request means by a name."""

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.order_types import Destination
from astrogate.campaign.records.ship import Ship, ships_at
from astrogate.campaign.records.viewer import GM, Viewer
from astrogate.campaign.world.charts import crew_map, known_ways, secrets_known
from astrogate.campaign.world.courses import as_mapped, marked_point
from astrogate.campaign.world.maps import galaxy_for
from astrogate.campaign.world.visibility import in_sight, sample_ships, seen_ship
from astrogate.common.text import fold
from astrogate.errors import Conflict, Fix, Invalid, Slip, Unprocessable
from astrogate.rules.places import Place


def place_meant(
    turn: Turn,
    viewer: Viewer,
    given: Destination,
    field: str,
    off_map: bool,
    ship: Ship | None = None,
) -> Place:
    """The place that a request names. `ship` is the one that would go there, with what it knows."""
    if not isinstance(given, str):
        return _beside(turn, seen_ship(turn, viewer, given["ship"]))
    if system := _system(turn, viewer, given, ship):
        return system
    place = place_as_typed(turn, viewer, given, field)
    if place.kind == "deep_space":
        return (_as_a_ship_has_it(turn, viewer, place) or place) if marked_point(given) else place
    for known in ship.known_places if ship else ():
        if known.key == place.key:
            return known
    if occupied := _as_a_ship_has_it(turn, viewer, place):
        return occupied
    if not off_map and not (ship and _knows_the_way(turn, ship, place.key)):
        _refuse_a_slip(turn, viewer, given, field)
    return place


def known_place(turn: Turn, viewer: Viewer, name: str, field: str) -> Place:
    """A system that the viewer knows of, or a place off the map where it sees a ship."""
    galaxy = galaxy_for(turn, viewer)
    place = galaxy.find(name) or _system(turn, viewer, name, None)
    if place := place or _as_a_ship_has_it(turn, viewer, place_as_typed(turn, viewer, name, field)):
        return place
    slip = Slip(name, galaxy.suggest(name))
    raise Invalid(field, f"{name} is not on the map.", slip=slip, code="not_on_map")


def place_as_typed(turn: Turn, viewer: Viewer, name: str, field: str) -> Place:
    try:
        place = marked_point(name) or galaxy_for(turn, viewer).place(name)
    except Unprocessable as ambiguous:
        raise ambiguous.of_field(field) from None
    is_namesake = not viewer.is_gm and place.key in galaxy_for(turn, GM).hidden
    return Place(name, apart=True) if is_namesake else place


def _system(turn: Turn, viewer: Viewer, name: str, ship: Ship | None) -> Place | None:
    galaxy = galaxy_for(turn, GM)
    system = galaxy.find(name)
    if not system or viewer.is_gm or system.key not in galaxy.hidden:
        return system
    if ship and system.key in secrets_known(galaxy, ship):
        return system
    if ship and _knows_the_way(turn, ship, system.key):
        return system
    holders = [it for it in sample_ships(turn, viewer) if system.key in secrets_known(galaxy, it)]
    if not ship or not holders or any(each.is_at(system) for each in holders):
        return system if holders else None
    raise Conflict(
        f"{ship.name} has no chart of {system.name}, though {holders[0].name} has.",
        fix=Fix(
            "When they are together, copy it with POST /v1/charts.",
            f"When they are together, type “give {ship.name} chart {system.name}”.",
            "When they are together, copy it under “Charts”.",
        ),
        code="no_such_chart",
    )


def _knows_the_way(turn: Turn, ship: Ship, key: str) -> bool:
    return bool(ship.location and key in known_ways(galaxy_for(turn, GM), ship, ship.location))


def _beside(turn: Turn, ship: Ship) -> Place:
    if not ship.location:
        raise Conflict(
            f"{ship.name} is in hyperspace. Wait until it comes out.", code="in_hyperspace"
        )
    return as_mapped(galaxy_for(turn, GM), ship.location)


def _as_a_ship_has_it(turn: Turn, viewer: Viewer, place: Place) -> Place | None:
    """The place as a ship that is there has it. A player goes only by its own ships."""
    ships = turn.scan(Ship, ships_at(place), page=1) if viewer.is_gm else sample_ships(turn, viewer)
    return next((each.location for each in ships if each.is_at(place)), None)


def _refuse_a_slip(turn: Turn, viewer: Viewer, name: str, field: str) -> None:
    as_typed = Fix(
        "If it is meant as typed, give `off_map: true`.",
        chat="If it is meant as typed, put it in quotes.",
        console="If it is meant as typed, choose “Off the map”.",
    )
    if meant := crew_map(turn, viewer).likely_meant(name):
        raise Invalid(
            field, f"{name} is not on the map.", as_typed, slip=Slip(name, meant), code="not_on_map"
        )
    # A jump to such a name is refused for want of a distance.
    other = turn.get(Ship, fold(name)) if field != "to" else None
    if other and in_sight(turn, viewer, other):
        fix = Fix(
            'For where it is, give {"ship": NAME}. For a place so named, add `off_map: true`.',
            chat="Name the place where it is, or put the name in quotes for a place of that name.",
            console="Name the place where it is, or choose “Off the map” for a place of that name.",
        )
        raise Invalid(field, f"{other.name} is a ship, not a place.", fix, code="ship_not_place")
