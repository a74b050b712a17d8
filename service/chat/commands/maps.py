"""Commands for the map: `where is`, `nearby`, and the GM's systems, lanes and sectors."""

from itertools import islice

from astrogate.campaign.records.ship import Ship, ships_at
from astrogate.campaign.world import visibility
from astrogate.campaign.world.maps import galaxy_for
from astrogate.common.text import did_you_mean, fold, series
from astrogate.common.types import Json
from astrogate.errors import Conflict, NotFound
from astrogate.galaxy.nearest import systems_around
from astrogate.rules.places import Place
from astrogate.views.cards.card import Card, private
from astrogate.views.cards.reference import lane_card, lanes_card, sector_card, system_card
from astrogate.views.maps import SystemView
from astrogate.views.words import capitalised, sentences, spoken_place
from service.chat.answers import Report, for_both
from service.chat.calls import Answer, TurnCall
from service.chat.commands import reports
from service.chat.parsing.grammar import Command, Verb
from service.chat.parsing.names import Names
from service.chat.parsing.slots import only_ship
from service.routes.map_lanes import delete_lane, get_lane, list_lanes, put_lane
from service.routes.map_sectors import get_sector, put_sector
from service.routes.map_systems import delete_system, get_system, put_system

MOST_NEARBY = 8
MOST_LANES = 20
BAND_SLOTS = {
    "adjacent": "adjacent_system",
    "near": "same_sector",
    "across": "across_sector",
    "border": "border_world",
    "beyond": "adjacent_sector",
    "orbits": "same_system",
    "estimate": None,
}
"""The keywords of `system` that give neighbours, and the band that each stands for."""


def where(call: TurnCall, command: Command) -> Answer:
    names, typed = Names(call.turn, call.viewer), command.fields.get("name")
    if typed and names.galaxy.find(typed) and not names.ship(typed):
        return for_both(call, lambda who: _system(who, typed))
    if typed and not names.ship(typed) and (ships := _ships_at(call, Place(typed))):
        card = Card(typed, "It is not a system of the map.", (("Ships", series(ships)),))
        return {}, [private(call.viewer, card)]
    if typed and not names.ship(typed):
        names.galaxy.refuse_ambiguous(typed)
        close = did_you_mean([*names.ships_like(typed), *names.galaxy.suggest(typed)])
        raise NotFound(f"There is no ship or system named {typed}.{close}")
    return reports.status(call, command._replace(fields={"ship": typed}))


def nearby(call: TurnCall, command: Command) -> Answer:
    names, what = Names(call.turn, call.viewer), command.fields.get("name")
    what = what or {"ship": only_ship(names.own_ships, "nearby Falcon")}
    return for_both(call, lambda who: _nearby(who, what))


def _nearby(call: TurnCall, what: str | Json) -> Report:
    galaxy = galaxy_for(call.turn, call.viewer)
    if isinstance(what, dict):
        ship = visibility.seen_ship(call.turn, call.viewer, what["ship"])
        if not ship.location:
            raise Conflict(f"{ship.name} is in hyperspace. Name a system: nearby Tatooine")
        here = ship.location
    else:
        here = galaxy.place(what)
    if not (square := here.square):
        close = did_you_mean(galaxy.suggest(here.name)) if isinstance(what, str) else ""
        raise Conflict(f"{here.name} has no square on the map.{close}")
    others = (each for each in systems_around(galaxy, square) if each.key != here.key)
    systems = list(islice(others, MOST_NEARBY))
    facts = []
    for system in systems:
        lane = galaxy.lane_between(here, system)
        facts.append((system.name, f"{system.grid}, on the {lane.name}" if lane else system.grid))
    ships, place = _ships_at(call, here), capitalised(spoken_place(call.turn, here))
    there = f"{series(ships)} {'is' if len(ships) == 1 else 'are'} there." if ships else ""
    card = Card(
        f"{place}: nearby",
        sentences(f"It is in square {square}.", there),
        tuple((name, str(fact)) for name, fact in facts),
    )
    return {"items": [call.send(get_system, name=each.name) for each in systems]}, card


def _ships_at(call: TurnCall, place: Place) -> list[str]:
    turn, viewer = call.turn, call.viewer
    if not visibility.is_watching(turn, viewer, place):
        return []
    there = turn.scan(Ship, ships_at(place), page=reports.MOST_SHIPS)
    seen = (ship.name for ship in there if visibility.in_sight(turn, viewer, ship))
    return list(islice(seen, reports.MOST_SHIPS))


def _system(call: TurnCall, name: str, saved: SystemView | None = None) -> Report:
    shown = saved or call.send(get_system, name=name)
    lanes = galaxy_for(call.turn, call.viewer).lanes_through.get(fold(shown["name"]), {})
    ships = _ships_at(call, Place(shown["name"]))
    return shown, system_card(shown, [lane.name for lane in lanes.values()], ships)


def system(call: TurnCall, command: Command) -> Answer:
    fields = dict(command.fields)
    name = fields.pop("name")
    near = {other: band for key, band in BAND_SLOTS.items() for other in fields.pop(key, ())}
    fields |= {"neighbours": near} if near else {}
    if not fields:
        return for_both(call, lambda who: _system(who, name))
    known = galaxy_for(call.turn, call.viewer).find(name)
    if not known and "grid" not in fields and not command.words.has_quoted(name):
        close = did_you_mean(galaxy_for(call.turn, call.viewer).suggest(name))
        raise NotFound(f"{name} is not on the map.{close} To add it: system {name} at SQUARE")
    return save_system(call, known.name if known else name, fields)


def save_system(call: TurnCall, name: str, fields: Json) -> Answer:
    known = galaxy_for(call.turn, call.viewer).find(name)
    saved = call.send(put_system, fields, name=known.name if known else name)
    _, card = _system(call, saved["name"], saved)
    return saved, [private(call.viewer, card)]


def lane(call: TurnCall, command: Command) -> Answer:
    fields = dict(command.fields)
    name = fields.pop("name")
    known = galaxy_for(call.turn, call.viewer).lanes.get(fold(name))
    shown = call.send(put_lane if fields else get_lane, fields, name=known.name if known else name)
    return shown, [private(call.viewer, lane_card(shown))]


def lanes(call: TurnCall, command: Command) -> Answer:
    def listed(who: TurnCall) -> Report:
        page = who.send(list_lanes, query={"limit": MOST_LANES})
        return page, lanes_card(page["items"], bool(page["next"]))

    return for_both(call, listed)


def sector(call: TurnCall, command: Command) -> Answer:
    fields = dict(command.fields)
    name = fields.pop("name")
    if not fields:
        return for_both(call, lambda who: _sector(who, name))
    shown = call.send(put_sector, fields, name=name)
    return shown, [private(call.viewer, sector_card(shown))]


def _sector(call: TurnCall, name: str) -> Report:
    shown = call.send(get_sector, name=name)
    return shown, sector_card(shown)


def delete(call: TurnCall, command: Command) -> Answer:
    """A system or a lane."""
    get = get_system if command.route is delete_system else get_lane
    name = call.send(get, name=command.fields["name"])["name"]
    call.send(command.route, name=name)
    return {}, [private(call.viewer, Card(name, "It is off the map. “undo” brings it back."))]


VERBS = (
    Verb(
        "where is",
        "{name:ship_or_place}?",
        "Tatooine",
        "A system's square and region, or a ship's status.",
        where,
        aliases=("where", "where's", "wheres", "find"),
        turn="discard",
    ),
    Verb(
        "nearby",
        "[to] {name:place_or_ship}?",
        "Falcon",
        "The systems nearest to a ship or a place.",
        nearby,
        aliases=("near",),
        turn="discard",
    ),
    Verb("lanes", "", "", "The hyperspace lanes.", lanes, turn="discard"),
    Verb(
        "system",
        "{name:new_system} at|grid {grid:square}? sector {sector:name}? region {region:name}?"
        " rename {rename:rename}?" + "".join(f" {it} {{{it}:places}}?" for it in BAND_SLOTS),
        "Verge at F-16 hidden",
        "Add a system to the map, or change it.",
        system,
        put_system,
        aliases=("add system", "new system"),
        gm_only=True,
    ),
    Verb(
        "lane",
        "{name:new_lane} via|through {systems:places}? rename {rename:rename}?",
        "Spice Run via Kessel, Nal Hutta private",
        "Add a lane, or change it.",
        lane,
        put_lane,
        aliases=("add lane", "new lane"),
        gm_only=True,
    ),
    Verb(
        "sector",
        "{name:name} borders {adjacent:names}?",
        "Arkanis borders Savareen, Gaulus",
        "A sector's worlds. The GM can say which sectors it borders.",
        sector,
    ),
    Verb(
        "delete system",
        "{name:place}",
        "Verge",
        "Take a system off the map.",
        delete,
        delete_system,
        gm_only=True,
    ),
    Verb(
        "delete lane",
        "{name:name}",
        "Spice Run",
        "Take a lane off the map.",
        delete,
        delete_lane,
        gm_only=True,
    ),
)
