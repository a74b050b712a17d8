"""A command that is being read, and what begins at each of its words.

A known name wins over any keyword or option within it.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from astrogate.campaign.records.ship import Ship
from astrogate.common.types import Json
from service.chat.parsing.grammar import Grammar, Slot, Verb
from service.chat.parsing.names import Names, ship_addresses
from service.chat.parsing.options import Match
from service.chat.parsing.words import Piece, Run, Words, unquoted

FILLERS = frozenset(("please", "now", "and", "then", ""))
Finder = Callable[[Names, str], str | None]
"""Gives a name of the map as the map spells it, if it is there."""


class Read(NamedTuple):
    value: Any
    end: int
    field: str | None = None
    """The field that it fills, if that is not the slot's own."""


class Kind(NamedTuple):
    """A kind of slot. A name has `resolve`, and runs on to the next keyword or option."""

    placeholder: str
    resolve: Callable[[Names, str], Any] | None = None
    """Gives the field's value for a name, a list for several, or None if it names nothing."""
    read: Callable[["Cursor", int], Read] | None = None
    """For what is not a name: gives the value that begins at a word."""
    begins: Callable[["Cursor", int], bool] | None = None
    """Whether such a value begins at a word. If not, the word may be a later slot's."""
    ships: bool = False
    """A known ship's name is taken whole, whatever words it holds."""
    places: Finder | None = None
    """The same for the names that this finds."""
    many: bool = False
    """Its value is a list."""
    repeats: bool = False
    """It may be given again, for another field."""
    default: Callable[[Names], list[Ship]] | None = None
    """When it is left out, it is the only one of these ships."""


class Keyword(NamedTuple):
    slot: Slot
    end: int


class Cursor:
    def __init__(
        self, grammar: Grammar, verb: Verb, words: Words, names: Names, kinds: Mapping[str, Kind]
    ) -> None:
        self.grammar, self.verb, self.words, self.names = grammar, verb, words, names
        self.kinds = kinds
        self.options = verb.options(names.turn.campaign.rules)
        self.fields: Json = {}
        self.outer: Json = {}
        """The fields of the commands that hold this one, as `every week` holds `remind`."""
        self.open = list(verb.slots)
        """The slots that are still to be filled."""
        self.ends: dict[str, int] = {}
        """Where the value of each field that a reader gave ends."""
        self._matches: dict[int, Match | None] = {}

    def option(self, at: int) -> Match | None:
        if at not in self._matches:
            self._matches[at] = self.options.match(self.words, at)
        return self._matches[at]

    def is_changed_by(self, option: Match) -> bool:
        """Whether the option matters. A GM's note is secret anyway, so there that word does not."""
        usual = ({"audience": "gm"} if self.names.viewer.is_gm else {}) | self.verb.fixed
        return bool(option.path) and (usual | self.fields).get(option.path[0]) != option.value

    def marker(self, at: int) -> Keyword | Match | None:
        """The keyword or the option that begins there."""
        if at >= self.words.count:
            return None
        if (slot := self.verb.by_keyword.get(":")) in self.open and self.words.follows_colon(at):
            assert slot
            return Keyword(slot, at)
        later = next((slot for slot in self.open if slot.kind == "later"), None)
        if later and self.words.keys[at] in ("tomorrow", "tonight"):
            return Keyword(later, at)
        option, slot = self.option(at), self.slot_named(at)
        if slot and option:
            # `with backup` is an option, unless there is a ship named Backup Plan.
            name = self.value_at(slot, at + 1)
            slot = slot if name.whole and name.end >= option.end else None
        return Keyword(slot, at + 1) if slot else option

    def slot_named(self, at: int) -> Slot | None:
        key = self.words.keys[at]
        slot = self.verb.by_keyword.get(key)
        if not slot and self.words.gap_before(at + 1) == "=":
            slot = next((each for each in self.open if each.field == key), None)
        if not slot or not (slot in self.open or self.kinds[slot.kind].many):
            return None
        # In `remind day 5 every man for himself`, the note begins with `every`.
        is_doubtful = self.verb.takes_text or slot.kind == "later"
        return None if is_doubtful and not self.begins(slot, at + 1) else slot

    def begins(self, slot: Slot, at: int) -> bool:
        begins = self.kinds[slot.kind].begins
        return slot.required or not begins or (at < self.words.count and begins(self, at))

    def value_at(self, slot: Slot, at: int) -> Piece:
        kind = self.kinds[slot.kind]
        return self.piece(at, kind.ships, kind.places, places_first=True)

    def piece(
        self, at: int, ships: bool, places: Finder | None, places_first: bool = False
    ) -> Piece:
        """The longest known or quoted name that begins there, or else the one word."""
        words, names = self.words, self.names
        possible = words.possible_names(at) if ships or places else []
        found = None
        for name, end in possible:
            if places and (spelt := places(names, name)):
                found = Piece(at, end, "place", spelt)
                break
        if ships and not (found and places_first):
            names.turn.prefetch(ship_addresses(possible))
            for name, end in possible:
                if (not found or end >= found.end) and (ship := names.ship(name)):
                    found = Piece(at, end, "ship", ship.name)
                    break
            if (several := names.several(words, at)) and (not found or several.end > found.end):
                found = several
        if not found and at < words.count and (end := words.end_of_quote(at)):
            return Piece(at, end, "quoted", unquoted(words.typed(at, end)))
        return found or Piece(at, at + 1)

    def run(
        self, first: Piece, ships: bool = False, places: Finder | None = None, in_list: bool = False
    ) -> Run:
        """Up to the next comma, keyword or option. Known `ships` or `places` in it stay whole."""
        words, run = self.words, [first]
        while (at := run[-1].end) < words.count:
            key, ends_whole, marker = words.keys[at], run[-1].whole, self.marker(at)
            if isinstance(marker, Keyword) or (in_list and key in ("and", "&")):
                break
            if words.follows_comma(at):
                break
            is_last = at + 1 == words.count
            if key in FILLERS and (is_last or (ends_whole and self.marker(at + 1))):
                break
            piece = self.piece(at, ships, places)
            if marker and piece.end <= marker.end:
                break
            run.append(piece)
            words.check_name_length(first.start, piece.end)
        return run

    def text_of(self, run: Run) -> str:
        return unquoted(self.words.typed(run[0].start, run[-1].end))
