"""The kinds of slot: how each knows its value in a text, and what it gives the route."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from astrogate.campaign.records.ship import Ship
from astrogate.common.commands import quoted
from astrogate.common.dates import parse_date
from astrogate.common.durations import ambiguity
from astrogate.common.text import fold, series
from astrogate.errors import Unprocessable
from service.chat.parsing import new_names, values
from service.chat.parsing.names import MOST_LISTED, Names, containing
from service.chat.parsing.words import NotUnderstood

if TYPE_CHECKING:
    from service.chat.parsing.parser import Parser

UNITS = ("minutes", "hours", "days", "weeks", "months", "years")
_CHATTER = re.compile(
    r"^(?:is|of|for|all|here)\b|['’]s\b|\b(?:(?:hyper)?drive|roll|jump|out)$", re.IGNORECASE
)
"""What people say around a ship's name: where is the Falcon, repair Falcon's drive."""


class Kind(NamedTuple):
    """A name has `resolve`, and runs on to the next keyword or option. Any other has `read`."""

    placeholder: str
    resolve: Callable[[Names, str], Any] | None = None
    """Gives the field's value for a name, or None if the words name nothing."""
    read: Callable[["Parser", int], tuple[Any, int]] | None = None
    """Gives the value that begins at a word, and where it ends."""
    ships: bool = False
    """A known ship's name is taken whole, whatever words it holds."""
    places: bool = False
    """The same for a place. Quotes round an unknown one say that it is off the map."""
    many: bool = False
    default: Callable[[Names], list[Ship]] | None = None
    """When it is left out, it is the only one of these ships."""

    def fits(self, value: Any) -> bool:
        """Whether a client's own value has the shape of one that would be read from a text."""
        if self.many:
            return isinstance(value, list) and all(isinstance(each, str) for each in value)
        if isinstance(value, dict) and self.resolve is _place_or_ship:
            return list(value) == ["ship"] and isinstance(value["ship"], str)
        return self.read is not _command and isinstance(value, str)


def _ship(names: Names, typed: str, departed: bool = False) -> str | None:
    if found := names.complete(typed, departed):
        return found
    bare = _CHATTER.sub("", typed).strip()
    return (names.complete(bare, departed) or typed) if bare else None


def _waiting(names: Names, typed: str) -> str | None:
    """The roll may be named as well: `roll mechanics 17`."""
    rolls = names.turn.rules.rolls
    name = " ".join(word for word in typed.split() if fold(word) not in rolls)
    return _ship(names, typed if names.ship(typed) else name)


def _quarry(names: Names, typed: str) -> str | None:
    return _ship(names, typed, departed=True)


def _place(names: Names, typed: str) -> str:
    bare = re.sub("(?i)^(?:of )?(?:the )?| system$", "", typed)
    return names.place(typed) or names.place(bare) or typed


def _place_or_ship(names: Names, typed: str) -> Any:
    place = _place(names, typed)
    if names.is_place(place):
        return place
    ship = names.complete(typed, whole_words=True)
    if not ship and (near := [s for s in names.in_sight if containing(s, [typed], True)]):
        raise NotUnderstood(
            f"{typed} is neither a place nor a ship, but there is a ship named {near[0]}. "
            f"Give that name, or for a place off the map use quotes: {quoted(typed)}."
        )
    return {"ship": ship} if ship else typed


def _ship_or_place(names: Names, typed: str) -> str | None:
    place = _place(names, typed)
    return place if names.is_place(place) else _ship(names, typed)


def _own_ships(names: Names) -> list[Ship]:
    return names.own_ships


def _waiting_ships(names: Names) -> list[Ship]:
    doing = ((ship, names.turn.activity_of(ship)) for ship in names.own_ships)
    return [
        ship for ship, activity in doing if activity and activity.waiting_for
    ] or names.own_ships


def only_ship(ships: list[Ship], example: str) -> str:
    if len(ships) == 1:
        return ships[0].name
    choice = series([ship.name for ship in ships[:MOST_LISTED]], "or")
    raise Unprocessable(f"Say which ship{f': {choice}' if ships else ''}. For example: {example}")


def _time(parser: "Parser", at: int) -> tuple[str, int]:
    words = parser.words
    if found := words.longest(at, values.MOST_WORDS, values.time):
        return found
    what = ambiguity(words.typed(at, words.count)) or (
        "Give a time such as `3 days`, `2 months` or `day 20`."
    )
    amount, unit = words.typed(at, at + 1), words.key(at + 1)
    if values.signed(amount) and not amount.startswith("+"):
        raise NotUnderstood("Time does not run backwards. “undo” takes an advance back.")
    if values.number(amount) is None:
        raise NotUnderstood(what)
    if unit is None or parser.marker(at + 1):
        raise NotUnderstood(what, words.replaced(at, at + 1, f"{amount} days"))
    # Only a slip of the finger is mended: another unit would change the meaning.
    close = get_close_matches(unit, [*UNITS, *(each[:-1] for each in UNITS)], 1, 0.75)
    raise NotUnderstood(what, *(words.replaced(at + 1, at + 2, each) for each in close))


def _any_time(parser: "Parser", at: int) -> tuple[str | None, int]:
    """Nothing, where the words are no time: what follows may be a text."""
    return parser.words.longest(at, values.MOST_WORDS, values.time) or (None, at)


def _period(parser: "Parser", at: int) -> tuple[str, int]:
    """`10 days`, or the `week` of `every week`."""
    unit = parser.words.keys[at]
    return (f"1 {unit}", at + 1) if f"{unit}s" in UNITS else _time(parser, at)


def _date(parser: "Parser", at: int) -> tuple[str, int]:
    """The API would count a length of time from the campaign's start, which nobody means."""
    found = parser.words.longest(at, values.MOST_WORDS, values.time)
    if not found or not parse_date(found[0]):
        raise NotUnderstood("Give a date, such as “day 30” or “day 30, 14:00”.")
    return found


def _rate(parser: "Parser", at: int) -> tuple[int | float, int]:
    read = partial(values.rate, lengths=parser.names.turn.house)
    if found := parser.words.longest(at, values.MOST_WORDS, read):
        return found
    raise NotUnderstood("Give a speed such as `1 hour a minute`, or `x60`.")


def _text(parser: "Parser", at: int) -> tuple[str, int]:
    words = parser.words
    return words.text[words.starts[at] :], words.count


def _command(parser: "Parser", at: int) -> tuple[Any, int]:
    return parser.inner_command(at), parser.words.count


def _as_typed(names: Names, typed: str) -> str:
    return typed


KINDS = {
    "own": Kind("SHIP", _ship, ships=True, default=_own_ships),
    "waiting": Kind("SHIP", _waiting, ships=True, default=_waiting_ships),
    "ship": Kind("SHIP", _ship, ships=True),
    "ships": Kind("SHIP", _ship, ships=True, many=True),
    "quarry": Kind("SHIP", _quarry, ships=True),
    "place": Kind("PLACE", _place, places=True),
    "places": Kind("PLACE", _place, places=True, many=True),
    "place_or_ship": Kind("PLACE", _place_or_ship, ships=True, places=True),
    "ship_or_place": Kind("NAME", _ship_or_place, ships=True, places=True),
    "square": Kind("SQUARE", _as_typed),
    "name": Kind("NAME", _as_typed),
    "rename": Kind("NAME", lambda names, typed: typed.removeprefix("to ")),
    "names": Kind("NAME", _as_typed, many=True),
    "new_ship": Kind("NAME", read=new_names.ship, default=_own_ships),
    "new_system": Kind("NAME", read=new_names.system),
    "new_lane": Kind("NAME", read=new_names.lane),
    "time": Kind("TIME", read=_time),
    "any_time": Kind("TIME", read=_any_time),
    "period": Kind("TIME", read=_period),
    "date": Kind("DATE", read=_date),
    "rate": Kind("NUMBER", read=_rate),
    "text": Kind("TEXT", read=_text),
    "command": Kind("COMMAND", read=_command),
}
"""`own` is the ship that acts, which may be left out. `quarry` may be known only by its trace.
`text` is the rest of the line as typed, and `command` the rest of it as a `Command`."""
