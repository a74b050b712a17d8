"""Questions about the map, and about who is where on it."""

from collections.abc import Iterator
from itertools import islice

from astrogate.campaign.activities.charts import list_charts
from astrogate.campaign.notes.lookup import notes_at, notes_on
from astrogate.campaign.records.note import Notes
from astrogate.campaign.records.ship import Ship, ships_at
from astrogate.campaign.world import visibility
from astrogate.campaign.world.charts import crew_map
from astrogate.common.pacing import paced
from astrogate.common.text import fold, series, spoken
from astrogate.common.types import Json
from astrogate.errors import Conflict, NotFound, Slip
from astrogate.galaxy.galaxy import Galaxy
from astrogate.galaxy.map_data import sector_key
from astrogate.galaxy.nearest import systems_around
from astrogate.rules.places import Place, parse_region, parse_square, plain_name
from astrogate.views.cards.card import Card, Fact, private
from astrogate.views.cards.reference import lane_card, lanes_card, sector_card, system_card
from astrogate.views.maps import SystemView
from astrogate.views.words import capitalised, sentences, spoken_place
from service.chat.answers import Report, for_both
from service.chat.calls import Answer, TurnCall
from service.chat.commands import groups, notes, reports
from service.chat.parsing.grammar import Command, Verb
from service.chat.parsing.names import Names, only_ship
from service.routes.map_lanes import get_lane, list_lanes
from service.routes.map_sectors import get_sector
from service.routes.map_systems import get_system

MOST_NEARBY = 8
MOST_LISTED = 20


def where(call: TurnCall, command: Command) -> Answer:
    names, typed = Names(call.turn, call.viewer), command.fields.get("name")
    if command.fields.get("here") and not typed:
        typed = names.here().name
    if not typed or names.ship(typed):
        return reports.status(call, command._replace(fields={"ship": typed}))
    if names.galaxy.find(typed):
        return for_both(call, lambda who: system_report(who, typed))
    if names.lane(typed):
        return for_both(call, lambda who: lane_report(who, typed))
    if names.on_map(typed):
        return systems(call, command)
    if ships := _ships_at(call, Place(typed)):
        card = Card(typed, "It is not a system of the map.", (("Ships", series(ships)),))
        return {}, [private(call.viewer, card)]
    raise _unknown(names, typed, f"There is no ship or place named {typed}.")


def _unknown(names: Names, typed: str, cause: str) -> NotFound:
    names.galaxy.refuse_ambiguous(typed)
    close = [*names.ships_like(typed), *names.galaxy.suggest(typed)]
    return NotFound(cause, slip=Slip(typed, close), code="not_on_map")


def system_report(call: TurnCall, name: str, saved: SystemView | None = None) -> Report:
    shown = saved or call.send(get_system, name=name)
    lanes = crew_map(call.turn, call.viewer).lanes_through.get(fold(shown["name"]), {})
    ships = _ships_at(call, Place(shown["name"]))
    chart = (
        list_charts(call.turn, call.viewer, None).get(fold(shown["name"]))
        if shown["hidden"]
        else None
    )
    names = [lane.name for lane in lanes.values()]
    card = system_card(shown, names, ships, chart.ships if chart else [])
    found = [] if saved else notes_at(call.turn, call.viewer, Place(shown["name"]))
    return shown, notes.showing(call, card, found)


def lane_report(call: TurnCall, name: str) -> Report:
    shown = call.send(get_lane, name=name)
    return shown, lane_card(shown)


def sector_report(call: TurnCall, name: str) -> Report:
    shown = call.send(get_sector, name=name)
    found = notes_on(call.turn, call.viewer, [Notes("sector", area_key=sector_key(name))])
    return shown, notes.showing(call, sector_card(shown), found)


def systems(call: TurnCall, command: Command) -> Answer:
    """Those of a sector, a region or a square, or else the map's first."""
    names, area = Names(call.turn, call.viewer), command.fields.get("name", "")
    if command.fields.get("own_sector") and not (area := names.here().sector or ""):
        raise Conflict("This place is in no known sector. Try “nearby”.", code="not_on_map")
    if names.sector(area):
        return for_both(call, lambda who: sector_report(who, area))
    if system := names.galaxy.find(area):
        area = system.grid or area

    def listed(who: TurnCall) -> Report:
        found = list(islice(_systems_in(crew_map(who.turn, who.viewer), area), MOST_LISTED + 1))
        if not found and area and not names.on_map(area):
            raise _unknown(names, area, f"The map has no sector, region or square called {area}.")
        more = f"These are the first {MOST_LISTED}." if found[MOST_LISTED:] else ""
        facts = tuple((it.name, it.grid or "no square") for it in found[:MOST_LISTED])
        card = Card(area or "Systems", more if found else "The map has no system there.", facts)
        return {"items": [who.send(get_system, name=name) for name, _ in facts]}, card

    # A hidden system's square is a secret too.
    if system and system.key in names.galaxy.hidden:
        shown, card = listed(call)
        return shown, [private(call.viewer, card)]
    return for_both(call, listed)


def _systems_in(galaxy: Galaxy, area: str) -> Iterator[Place]:
    square, region = parse_square(area), parse_region(area)
    keys = galaxy.keys_by_square.get(square, []) if square else paced(galaxy.keys)
    for system in map(galaxy.systems.__getitem__, keys):
        its = system.region or ""
        # Hutt Space counts as the Outer Rim, but the Outer Rim is not all Hutt Space.
        is_within = region and parse_region(its) == region and plain_name(area) == spoken(region)
        if square or not area or is_within or plain_name(its) == plain_name(area):
            yield system


def who_is_at(call: TurnCall, command: Command) -> Answer:
    """List the ships at a place, or without one wherever the token's own ships are."""
    names, what = Names(call.turn, call.viewer), command.fields.get("name")
    if isinstance(what, str) and not names.is_place(what) and not _ships_at(call, Place(what)):
        raise _unknown(names, what, f"{what} is not on the map.")
    own = (ship.location for ship in names.own_ships if ship.location)
    places = [_place(call, what)] if what else list({it.key: it for it in own}.values())
    if not places:
        raise Conflict(
            "No ship of yours is at a place. Name one: who is at Tatooine", code="in_hyperspace"
        )

    def seen(who: TurnCall) -> Report:
        there = {capitalised(spoken_place(who.turn, it)): _ships_at(who, it) for it in places}
        facts = tuple((place, series(ships)) for place, ships in there.items() if ships)
        nobody = f"No ship is in sight at {series(list(there), 'or')}."
        return there, Card("Ships", "" if facts else nobody, facts)

    return for_both(call, seen)


def nearby(call: TurnCall, command: Command) -> Answer:
    names, what = Names(call.turn, call.viewer), command.fields.get("name")
    what = what or {"ship": only_ship(names.own_ships, "nearby Falcon")}
    return for_both(call, lambda who: _nearby(who, what))


def _place(call: TurnCall, what: str | Json) -> Place:
    if isinstance(what, str):
        return crew_map(call.turn, call.viewer).place(what)
    ship = visibility.seen_ship(call.turn, call.viewer, what["ship"])
    if not ship.location:
        raise Conflict(f"{ship.name} is in hyperspace. Name a system.", code="in_hyperspace")
    return ship.location


def _nearby(call: TurnCall, what: str | Json) -> Report:
    galaxy, here = crew_map(call.turn, call.viewer), _place(call, what)
    if not (square := here.square):
        slip = Slip(here.name, galaxy.suggest(here.name) if isinstance(what, str) else ())
        raise Conflict(f"{here.name} has no square on the map.", slip=slip, code="no_square")
    others = (each for each in systems_around(galaxy, square) if each.key != here.key)
    systems = list(islice(others, MOST_NEARBY))
    facts: list[Fact] = []
    for system in systems:
        lane = galaxy.lane_between(here, system)
        facts.append((system.name, f"{system.grid}{f', on the {lane.name}' if lane else ''}"))
    ships, place = _ships_at(call, here), capitalised(spoken_place(call.turn, here))
    there = f"{series(ships)} {'is' if len(ships) == 1 else 'are'} there." if ships else ""
    card = Card(f"{place}: nearby", sentences(f"It is in square {square}.", there), tuple(facts))
    return {"items": [call.send(get_system, name=each.name) for each in systems]}, card


def _ships_at(call: TurnCall, place: Place) -> list[str]:
    turn, viewer = call.turn, call.viewer
    if not visibility.is_watching(turn, viewer, place):
        return []
    there = turn.scan(Ship, ships_at(place), page=reports.MOST_SHIPS)
    seen = (ship.name for ship in there if visibility.in_sight(turn, viewer, ship))
    return list(islice(seen, reports.MOST_SHIPS))


def lanes(call: TurnCall, command: Command) -> Answer:
    def through(who: TurnCall) -> Report:
        name = who.send(get_system, name=command.fields["name"])["name"]
        found = crew_map(who.turn, who.viewer).lanes_through.get(fold(name), {})
        items = [who.send(get_lane, name=it.name) for it in islice(found.values(), MOST_LISTED)]
        card = lanes_card(items, len(found) > MOST_LISTED)
        return {"items": items}, card if items else Card(name, "No lane runs through it.")

    def listed(who: TurnCall) -> Report:
        page = who.send(list_lanes, query={"limit": MOST_LISTED})
        return page, lanes_card(page["items"], bool(page["next"]))

    return for_both(call, through if command.fields else listed)


VERBS = (
    Verb(
        "where is",
        "[on|about|for] {name:ship_or_place+}?",
        "Tatooine",
        "A system, a sector or a lane of the map, or a ship's status.",
        where,
        aliases=(
            *("where", "where's", "wheres", "where are", "find", "locate", "info", "about"),
            *("what is", "what's", "show", "show me", "look up", "describe", "tell me about"),
        ),
        turn="discard",
        for_group=groups.STATUS,
        words={word: {"here": True} for word in ("here", "this place", "this system")},
    ),
    Verb(
        "who is at",
        "[at|in|on|with|near|beside] {name:place_or_ship}?",
        "Coruscant",
        "The ships in sight at a place, or without one those beside yours.",
        who_is_at,
        aliases=(
            *("who", "who is", "who's", "whos", "who else is", "who is in", "ships at", "ships in"),
            *(
                "ships here",
                "what is here",
                "what's here",
                "what ships are",
                "look",
                "look around",
                "anyone",
                "is anyone",
            ),
        ),
        turn="discard",
        for_group=groups.STATUS,
        words={"here": {}, "there": {}, "around": {}, "nearby": {}},
    ),
    Verb(
        "nearby",
        "[to|of] {name:place_or_ship}?",
        "Falcon",
        "The systems nearest to a ship or a place.",
        nearby,
        aliases=(
            *("near", "nearest", "what is near", "what's near", "what is nearby"),
            *("what's nearby", "systems near", "what systems are near", "what systems are nearby"),
        ),
        turn="discard",
        words={"here": {}, "systems": {}, "system": {}},
    ),
    Verb(
        "systems",
        "[in|at|of] {name:ship_or_place}?",
        "in Arkanis",
        "The systems of a sector, a region or a square.",
        systems,
        aliases=("planets", "worlds", "what is in", "what's in"),
        words={"this sector": {"own_sector": True}},
        turn="discard",
    ),
    Verb(
        "lanes",
        "[through|from|at|to|of] {name:place}?",
        "",
        "The hyperspace lanes.",
        lanes,
        aliases=("routes",),
        turn="discard",
    ),
)
