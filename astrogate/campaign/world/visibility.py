"""Who can see which ship and which activity. What is out of sight does not exist."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import merge
from itertools import chain, groupby, islice, takewhile

from astrogate.campaign.core.turn import A, Turn
from astrogate.campaign.records.activity import PARTY_UNFINISHED, Activity, Pursuit, unfinished
from astrogate.campaign.records.jump import POSTED_ARRIVALS, Jump
from astrogate.campaign.records.record import R, index, just_before, position
from astrogate.campaign.records.riders import ShipRef
from astrogate.campaign.records.ship import (
    PARTY_BY_KNOWLEDGE,
    PARTY_SHIPS,
    SHIPS,
    Ship,
    party_at,
    ships_at,
)
from astrogate.campaign.records.viewer import BEHIND_THE_SCENES, PARTY, Viewer, crew_feed
from astrogate.campaign.world.carriers import carried, outermost
from astrogate.common.matching import alike
from astrogate.common.pacing import paced
from astrogate.common.text import fold, key_of
from astrogate.errors import Forbidden, NotFound, Slip, listed_at
from astrogate.limits import ALSO_HERE, PAGE
from astrogate.rules.places import Place

SAMPLES_A_TRIP = 20


def has_crew(turn: Turn, ship: Ship | ShipRef) -> bool:
    return ship.party or ship.key in turn.head.named_ships


def carries_a_crew(turn: Turn, ships: list[Ship]) -> bool:
    """Whether any of these ships, or any that is aboard them, is a crew's."""
    return any(has_crew(turn, each) for each in ships + carried(turn, *ships))


def crewed_ships(turn: Turn, page: int = PAGE) -> Iterator[Ship]:
    yield from turn.scan(Ship, PARTY_SHIPS, page=page)
    yield from (ship for ship in turn.named_ships() if not ship.party)


def story_feeds(turn: Turn, viewer: Viewer) -> list[str]:
    """The feeds of the crews whose story the viewer follows. Empty if it has no ship."""
    if not any(crewed_ships(turn, page=1) if viewer.is_gm else own_ships(turn, viewer, page=1)):
        return []
    if not viewer.is_gm:
        return viewer.own_feeds
    return [PARTY, BEHIND_THE_SCENES, *(crew_feed(each.ship_id) for each in turn.named_ships())]


def concerns_a_crew(turn: Turn, activity: Activity) -> bool:
    riders = activity.riders if isinstance(activity, Jump) else ()
    leader = ShipRef(activity.ship, activity.ship_id, activity.party)
    return any(has_crew(turn, each) for each in (leader, *riders))


def is_secret(turn: Turn, activity: Activity) -> bool:
    """Whether stopping the clock at its timer would tell the players what they may not know."""
    if concerns_a_crew(turn, activity):
        return False
    ship = turn.ship_of(activity)
    if not isinstance(activity, Jump):
        # A repair on a voyage would tell that a leg has gone wrong.
        return ship.unseen or bool(ship.standing_order)
    if hides_a_ship(turn, activity) and crews_at(turn, activity.as_it_will_go.comes_out):
        return False
    # Once it has left, `next_posted_arrival` has its plotted time in place of its real one.
    is_public = activity.known_course.is_public and not activity.departed_seq
    return ship.unseen or not is_public or _is_pursuing(turn, ship)


def next_posted_arrival(turn: Turn) -> int | None:
    """When the players next expect another ship to arrive, however its jump really ends."""
    for jump in turn.scan(Jump, POSTED_ARRIVALS, position(turn.now + 1) + position(0)):
        ship = turn.get(Ship, key_of(jump.ship))
        seen_to_end = ship and ship.location and onlookers(turn, ship, ship.location)
        if not (seen_to_end or concerns_a_crew(turn, jump) or (ship and _is_pursuing(turn, ship))):
            return jump.known_course.arrives_at
    return None


def _is_pursuing(turn: Turn, ship: Ship) -> bool:
    return bool(ship.standing_order and isinstance(turn.record(ship.standing_order), Pursuit))


def hides_a_ship(turn: Turn, jump: Jump) -> bool:
    return turn.ship_of(jump).hidden or any(each.hidden for each in jump.members)


def crews_at(turn: Turn, place: Place) -> list[Ship]:
    """Some of the crewed ships at a place, if there are any."""
    named = [ship for ship in turn.named_ships() if ship.is_at(place) and not ship.party]
    party = turn.scan(Ship, party_at(place), page=ALSO_HERE)
    return list(islice(chain(party, named), ALSO_HERE))


def onlookers(turn: Turn, ship: Ship, place: Place) -> tuple[str, ...]:
    """The crews that see the ship at the place."""
    return () if ship.unseen else _crews_at(turn, place, ship.party)


def is_watching(turn: Turn, viewer: Viewer, place: Place) -> bool:
    """Whether the viewer can see any ship at the place."""
    return viewer.is_gm or viewer.hears(_crews_at(turn, place))


def _crews_at(turn: Turn, place: Place, party_is_there: bool = False) -> tuple[str, ...]:
    feeds = tuple(crew_feed(other.ship_id) for other in turn.named_ships() if other.is_at(place))
    return (*feeds, PARTY) if party_is_there or turn.first(Ship, party_at(place)) else feeds


def onlookers_of_any(turn: Turn, ships: Iterable[Ship], place: Place) -> tuple[str, ...]:
    """The crews that see any of these ships, which are together."""
    seen = next((ship for ship in ships if not ship.unseen), None)
    return onlookers(turn, seen, place) if seen else ()


def in_sight(turn: Turn, viewer: Viewer, ship: Ship) -> bool:
    if viewer.crews(ship):
        return True
    return ship.location is not None and viewer.hears(onlookers(turn, ship, ship.location))


def own_ships(turn: Turn, viewer: Viewer, after: str = "", page: int = PAGE) -> Iterator[Ship]:
    """The ships that the token names, or else the party's."""
    if viewer.crews_the_party:
        return turn.scan(Ship, PARTY_SHIPS, after, page=page)
    return iter(turn.ships(key for key in sorted(map(fold, viewer.ships)) if key > after))


def sample_ships(turn: Turn, viewer: Viewer) -> list[Ship]:
    """Enough of its own ships to tell where they all are and which secrets they know, by name.

    Of the party's ships that are alike in that, only the first is read.
    """
    if not viewer.crews_the_party:
        return list(own_ships(turn, viewer))
    firsts: dict[str, str] = {}
    while True:
        listings = turn.listings(
            Ship, PARTY_BY_KNOWLEDGE, next(reversed(firsts), ""), False, SAMPLES_A_TRIP
        )
        page = list(islice(listings, SAMPLES_A_TRIP))
        for knowledge, address in page:
            firsts.setdefault(knowledge, address)
        if len(page) < SAMPLES_A_TRIP:
            return [turn.need(Ship, address) for address in sorted(firsts.values())]


def party_like(turn: Turn, sample: Ship) -> Iterator[Ship]:
    """The party's ships that one of `sample_ships` stands for."""
    knowledge = sample.knowledge
    listings = turn.listings(Ship, PARTY_BY_KNOWLEDGE, just_before(knowledge), False, 2)
    same = takewhile(lambda listing: listing[0] == knowledge, listings)
    return (turn.need(Ship, address) for _, address in same)


def visible_ships(turn: Turn, viewer: Viewer, after: str = "", page: int = PAGE) -> Iterator[Ship]:
    if viewer.is_gm:
        return turn.scan(Ship, SHIPS, after, page=page)
    places = {ships_at(ship.location) for ship in sample_ships(turn, viewer) if ship.location}
    nearby = (ship for ship in merged(turn, Ship, places, after, page) if not ship.unseen)
    ships = merge(own_ships(turn, viewer, after, page), nearby, key=lambda ship: ship.key)
    return (next(same) for _, same in groupby(ships, key=lambda ship: ship.key))


def seen_ship(turn: Turn, viewer: Viewer, name: str) -> Ship:
    ship = turn.get(Ship, fold(name))
    if ship and in_sight(turn, viewer, ship):
        return ship
    raise no_such_ship(turn, viewer, name)


def crewed_ship(turn: Turn, viewer: Viewer, name: str) -> Ship:
    ship = seen_ship(turn, viewer, name)
    if not viewer.crews(ship):
        raise Forbidden(f"This token does not crew {ship.name}. Ask the GM.", code="not_your_ship")
    return ship


def listed_ships(turn: Turn, viewer: Viewer, field: str, names: Sequence[str]) -> Iterator[Ship]:
    """The ships that a field of the GM's order lists. A wrong name is refused by its place."""
    turn.prefetch(Ship.address_for(fold(name)) for name in names)
    for number, name in enumerate(names):
        ship = turn.get(Ship, fold(name))
        if not ship:
            raise no_such_ship(turn, viewer, name).of_field(f"{field}/{number}")
        yield ship


def no_such_ship(turn: Turn, viewer: Viewer, name: str) -> NotFound:
    # Neighbours in the alphabet, so that a typo costs the same in a large fleet.
    start = "" if turn.campaign.ships <= 200 or not viewer.is_gm else fold(name)[:2]
    ships = islice(visible_ships(turn, viewer, start, page=200), 200)
    names = [ship.name for ship in ships]
    meant = alike(name, names, 3, 0.7, parts=True)
    fix = None if meant else listed_at("/v1/ships", "status")
    return NotFound(
        f"There is no ship named {name}.", fix=fix, slip=Slip(name, meant), code="no_such_ship"
    )


def _knows_of(viewer: Viewer, activity: Activity) -> bool:
    # A jump's feeds take a pass over its riders, which its leader's crew does not need.
    return viewer.crews(activity) or viewer.hears(activity.feeds())


def seen_activity(turn: Turn, viewer: Viewer, kind: type[A], identifier: str) -> A:
    serial = turn.number_of(kind, identifier)
    activity = turn.get(kind, serial) if serial else None
    if activity and _knows_of(viewer, activity):
        return activity
    raise NotFound(
        f"There is no {kind.spoken()} with that id.",
        fix=listed_at(kind.path()),
        code="no_such_id",
    )


def visible_activities(
    turn: Turn, viewer: Viewer, kind: type[A], after: int, page: int, ship: str | None = None
) -> Iterator[A]:
    if ship is not None:
        named = turn.get(Ship, fold(ship))
        if not named or not viewer.crews(named):
            return iter(())
        indexes = [index(kind.prefix, crew_feed(named.ship_id))]
    elif viewer.is_gm:
        indexes = [kind.prefix]
    else:
        indexes = [index(kind.prefix, feed) for feed in viewer.own_feeds]
    found = merged(turn, kind, indexes, position(after), page)
    return (activity for activity in found if _knows_of(viewer, activity))


def unfinished_activities(
    turn: Turn, viewer: Viewer, kind: type[A], after: int, page: int, ship: str | None = None
) -> Iterator[A]:
    if viewer.is_gm and ship is None:
        return turn.scan(kind, unfinished(kind.prefix), position(after), page=page)
    if viewer.crews_the_party and ship is None:
        start = index(kind.prefix, position(after))
        listings = turn.listings(kind, PARTY_UNFINISHED, start, False, page)
        of_kind = takewhile(lambda listing: listing[1].startswith(kind.address_for()), listings)
        return (turn.need(kind, address) for _, address in of_kind)
    ships = own_ships(turn, viewer) if ship is None else turn.ships([fold(ship)])
    found = activities_felt(turn, viewer, *filter(viewer.crews, ships))
    wanted = (each for each in found if isinstance(each, kind) and each.serial > after)
    return iter(sorted(wanted, key=lambda each: each.serial))


def activities_felt(turn: Turn, viewer: Viewer, *ships: Ship) -> list[Activity]:
    """What the ships and their carriers are in the middle of, of what their crew may know.

    Each is listed and checked once, since one jump may carry thousands of them.
    """
    turn.prefetch_activities(ships)
    found = []
    for ship in paced(ships):
        found += current_activities(turn, ship)
        if ship.aboard:
            carriers = current_activities(turn, outermost(turn, ship))
            found += [each for each in carriers if isinstance(each, Jump)]
    distinct = {each.serial: each for each in found}
    return [each for each in distinct.values() if _knows_of(viewer, each)]


def current_activities(turn: Turn, ship: Ship) -> list[Activity]:
    """All that the ship is in the middle of."""
    found = [turn.need(Activity, address) for address in ship.activity_addresses]
    if found and isinstance(found[0], Jump) and found[0].redirected_by:
        found.append(turn.need(Jump, Jump.address_for(found[0].redirected_by)))
    return found


def merged(
    turn: Turn, kind: type[R], indexes: Iterable[str], after: str, page: int, reverse: bool = False
) -> Iterator[R]:
    """The records of several indexes, in order and each once."""
    each = (turn.listings(kind, name, after, reverse, page) for name in indexes)
    return (turn.need(kind, address) for (_, address), _ in groupby(merge(*each, reverse=reverse)))
