"""The kinds of slot: how each knows its value in a text, and what it gives the route."""

import re
from functools import partial
from typing import Any

from astrogate.campaign.records.ship import Ship
from astrogate.campaign.world.gravity_wells import all_interdictions
from astrogate.common.commands import quoted
from astrogate.common.text import fold
from service.chat.parsing import areas, fleets, new_names, texts, things, times, values
from service.chat.parsing.cursor import Cursor, Kind, Read
from service.chat.parsing.names import EVERY_SHIP, Names, containing, numbered
from service.chat.parsing.words import NotUnderstood, unquoted

_ARRIVING = re.compile("arrives?|arrival|gets? there|comes? out")


def _ship(names: Names, typed: str, departed: bool = False) -> str | list[str] | None:
    if ship := names.ship(typed):
        return ship.name
    if fold(typed) in EVERY_SHIP:
        return names.every_ship(typed)
    if fold(typed) == "the ship":
        return None
    owner = re.sub("['’]s$", "", typed)
    found = names.complete(typed, departed) or names.complete(owner, departed)
    return found or numbered(typed) or names.of_a_kind(typed) or typed


def _waiting(names: Names, typed: str) -> str | list[str] | None:
    """The roll may be named as well: `roll mechanics 17`."""
    rolls = {"roll", "check", *names.turn.rules.rolls}
    name = " ".join(word for word in typed.split() if fold(word) not in rolls)
    return _ship(names, typed if names.ship(typed) else name) if name or names.ship(typed) else None


def _quarry(names: Names, typed: str) -> str | list[str] | None:
    return _ship(names, typed, departed=True)


def _bare(typed: str) -> str:
    return re.sub("(?i)^(?:(?:of|for|to) )?(?:the )?(?:planet )?| system$", "", typed)


def _place(names: Names, typed: str) -> str:
    return names.place(typed) or names.place(_bare(typed)) or typed


def _chart(names: Names, typed: str) -> str:
    return names.charted(typed) or names.charted(_bare(typed)) or typed


def _place_or_ship(names: Names, typed: str) -> Any:
    place = _place(names, typed)
    if names.is_place(place):
        return place
    ship = names.complete(typed, whole_words=True)
    if not ship and (near := [s for s in names.in_sight if containing(s, [typed], True)]):
        raise NotUnderstood(
            f"{typed} is neither a place nor a ship, but there is a ship named {near[0]}. "
            f"Give that name, or for a place off the map use quotes: {quoted(typed)}.",
            code="ship_not_place",
        )
    return {"ship": ship} if ship else typed


def _anything(names: Names, typed: str) -> str | list[str] | None:
    if ship := names.ship(typed):
        return ship.name
    bare = _bare(typed)
    found = (names.on_map(each) for each in (typed, bare, re.sub("(?i) sector$", "", bare)))
    return next(filter(None, found), None) or _ship(names, typed)


def _own_ships(names: Names) -> list[Ship]:
    return names.own_ships


def _busy_ships(names: Names) -> list[Ship]:
    own = names.own_ships
    return [ship for ship in own if ship.activity or ship.standing_order] or own


def _interdictors(names: Names) -> list[Ship]:
    return names.turn.ships(sorted({fold(each.ship) for each in all_interdictions(names.turn)}))


def _waiting_ships(names: Names) -> list[Ship]:
    names.turn.prefetch_activities(names.own_ships)
    doing = ((ship, names.turn.activity_of(ship)) for ship in names.own_ships)
    return [
        ship for ship, activity in doing if activity and activity.waiting_for
    ] or names.own_ships


def _rate(cursor: Cursor, at: int) -> Read:
    read = partial(values.rate, lengths=cursor.names.turn.house)
    if found := cursor.words.longest(at, times.MOST_WORDS, read):
        return Read(*found)
    raise NotUnderstood("Give a speed such as `1 hour a minute`, or `x60`.")


def _moment_or_arrival(cursor: Cursor, at: int) -> Read:
    """`until Falcon arrives` gives the field `arrival`: that ship, or "" for the party."""
    words = cursor.words
    for end in () if times.time_at(words, at) else range(at, words.count):
        if found := words.longest(end, 3, lambda typed: _ARRIVING.fullmatch(fold(typed))):
            typed = words.typed(at, end)
            is_ours = fold(typed) in ("", "the", "they", "we", "it", "you", "the party")
            ship = "" if is_ours else _ship(cursor.names, unquoted(typed))
            return Read(ship if isinstance(ship, str) else typed, found[1], "arrival")
    return times.moment(cursor, at)


def _as_typed(names: Names, typed: str) -> str:
    return typed


def fits(kind: Kind, value: Any) -> bool:
    """Whether a client's own value has the shape of one that would be read from a text."""
    if kind.many:
        return isinstance(value, list) and all(isinstance(each, str) for each in value)
    if isinstance(value, dict) and kind.resolve is _place_or_ship:
        return list(value) == ["ship"] and isinstance(value["ship"], str)
    return kind is not KINDS["command"] and isinstance(value, str)


KINDS = {
    # The ship that acts, which may be left out.
    "own": Kind("SHIP", _ship, ships=True, default=_own_ships),
    "busy": Kind("SHIP", _ship, ships=True, default=_busy_ships),
    "interdictor": Kind("SHIP", _ship, ships=True, default=_interdictors),
    "waiting": Kind("SHIP", _waiting, ships=True, default=_waiting_ships),
    "ship": Kind("SHIP", _ship, ships=True),
    "ships": Kind("SHIP", _ship, ships=True, many=True),
    # In this list a group stays a group, with the ships in its hangars.
    "members": Kind("SHIP", _ship, ships=True, many=True),
    "group": Kind("GROUP", read=fleets.group),
    "model": Kind("MODEL", read=fleets.model, begins=fleets.begins_a_model),
    # It may be known only by its trace.
    "quarry": Kind("SHIP", _quarry, ships=True),
    "place": Kind("PLACE", _place, places=Names.place),
    "places": Kind("PLACE", _place, places=Names.place, many=True),
    "charts": Kind("PLACE", _chart, places=Names.charted, many=True),
    "place_or_ship": Kind("PLACE", _place_or_ship, ships=True, places=Names.place),
    # A ship, or any name of the map.
    "ship_or_place": Kind("NAME", _anything, ships=True, places=Names.on_map),
    "lane": Kind("NAME", _chart, places=Names.lane),
    "sector_name": Kind("NAME", _as_typed, places=Names.sector),
    "sector_names": Kind("NAME", _as_typed, places=Names.sector, many=True),
    "square": Kind("SQUARE", read=areas.square),
    "sector": Kind("NAME", read=areas.sector),
    "region": Kind("NAME", read=areas.region),
    "area": Kind("PLACE", read=areas.area, begins=areas.begins, repeats=True),
    "name": Kind("NAME", _as_typed),
    "names": Kind("NAME", _as_typed, many=True),
    "rename": Kind("NAME", read=new_names.rename),
    "new_ship": Kind("NAME", read=new_names.ship, default=_own_ships),
    "new_system": Kind("NAME", read=new_names.system),
    "new_lane": Kind("NAME", read=new_names.lane),
    "time": Kind("TIME", read=times.future, begins=times.begins),
    # The time of an order that is for now unless it has one.
    "later": Kind("TIME", read=times.future, begins=times.begins),
    "moment": Kind("TIME", read=times.moment),
    "moment_or_arrival": Kind("TIME", read=_moment_or_arrival),
    "date": Kind("TIME", read=times.date, begins=times.begins),
    "past": Kind("TIME", read=times.past, begins=times.begins),
    "period": Kind("TIME", read=times.period, begins=times.begins_a_period),
    "rate": Kind("NUMBER", read=_rate),
    "text": Kind("TEXT", read=texts.text),
    "verbatim": Kind("TEXT", read=things.verbatim),
    "thing": Kind("NAME", read=things.thing, ships=True, places=Names.on_map),
    "table": Kind("NAME", read=things.table),
    "crew": Kind("SHIP", read=things.crew, ships=True),
    # The rest of the line, as a `Command`.
    "command": Kind("COMMAND"),
}
