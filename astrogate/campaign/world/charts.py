"""What one ship knows of the map's secrets, and of the ways to places off it."""

from collections.abc import Sequence

from msgspec.structs import replace

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.cached_jump import CachedJump
from astrogate.campaign.records.ship import ChartsGained, RemainingCourse, Ship
from astrogate.campaign.records.viewer import GM, PLAYERS, Viewer, crew_feeds
from astrogate.campaign.world.maps import galaxy_for
from astrogate.campaign.world.visibility import has_crew, sample_ships
from astrogate.common.pacing import give_way
from astrogate.common.text import fold, key_of, keys_of
from astrogate.errors import Conflict
from astrogate.galaxy.galaxy import Galaxy
from astrogate.rules.places import Place

MOST_KNOWN_PLACES = 10


def charts_of(ship: Ship) -> frozenset[str]:
    """The keys of its private charts, without those that only share a secret's name."""
    return keys_of(ship.vessel.charts).difference(ship.false_charts)


def secrets_known(galaxy: Galaxy, ship: Ship) -> frozenset[str]:
    """The keys of the private lanes that serve the ship, and of the hidden systems it can find."""
    give_way()
    if not galaxy.secrets:
        return frozenset()
    own = charts_of(ship)
    lanes = (galaxy.lanes[key] for key in galaxy.lanes.keys() & own)
    stops = [key_of(name) for lane in lanes for name in lane.systems]
    here = [ship.location.key] if ship.location else []
    return galaxy.secrets.intersection(own) | galaxy.hidden.intersection(
        (*stops, *ship.visited, *here)
    )


def crew_map(turn: Turn, viewer: Viewer) -> Galaxy:
    """The map with the secrets that the viewer's ships know. It is for that viewer alone.

    `PLAYERS` stands for the whole table, which shares the party's only if there is no other crew.
    """
    galaxy = galaxy_for(turn, GM)
    if viewer.is_gm or not galaxy.secrets:
        return galaxy
    ships = () if viewer == PLAYERS and has_other_crews(turn) else sample_ships(turn, viewer)
    return galaxy.with_charts(key for ship in ships for key in secrets_known(galaxy, ship))


def has_other_crews(turn: Turn) -> bool:
    return not all(ship.party for ship in turn.named_ships())


def tell_of_charts(turn: Turn, ship: Ship, names: Sequence[str], giver: Ship | None = None) -> None:
    if names:
        seen = giver.name if giver and not giver.unseen else None
        turn.emit("chart.gained", ChartsGained(ship.name, tuple(names), seen), crew_feeds(ship))


def tell_of_new_system(turn: Turn, ship: Ship) -> None:
    """Tell a crew of the hidden system that it has come to, if it did not know the way."""
    galaxy, place = galaxy_for(turn, GM), ship.location
    if place and place.key in galaxy.hidden and has_crew(turn, ship):
        knew = place.key in secrets_known(galaxy, replace(ship, location=None))
        tell_of_charts(turn, ship, [galaxy.systems[place.key].name] * (not knew))


def cached_jumps_of(turn: Turn, ship: Ship) -> list[CachedJump]:
    addresses = [CachedJump.address_for(serial) for serial in ship.cached_jumps]
    turn.prefetch(addresses)
    return [turn.need(CachedJump, address) for address in addresses]


def after_survey(turn: Turn, ship: Ship, place: Place) -> Ship:
    """The ship with its new chart.

    Charting a place of its own naming must not hand a crew the secret of that name.
    """
    key = fold(place.name)
    is_namesake = place.apart or key in galaxy_for(turn, GM).lanes
    if is_namesake and key not in charts_of(ship):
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


def unnamed_place(turn: Turn, ship: Ship) -> Place:
    if not ship.location:
        raise Conflict(
            f"{ship.name} is in hyperspace. Wait until it comes out.", code="in_hyperspace"
        )
    if system := galaxy_for(turn, GM).systems.get(ship.location.key):
        raise Conflict(
            f"{ship.name} is at {system.name}, which is on the map already. "
            "Rename that system, or give the new one a square.",
            code="already_charted",
        )
    return ship.location
