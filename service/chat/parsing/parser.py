"""Reading a command by its pattern. A known name wins over any keyword or option within it."""

from typing import Any, NamedTuple

from astrogate.common.dates import parse_date
from astrogate.common.text import spoken
from astrogate.common.types import Json
from astrogate.errors import Invalid, Unprocessable
from service.chat.parsing import slips
from service.chat.parsing.grammar import Command, Grammar, Slot, Verb
from service.chat.parsing.names import Names, ship_addresses
from service.chat.parsing.options import Match
from service.chat.parsing.slots import KINDS, Kind, only_ship
from service.chat.parsing.words import NotUnderstood, Piece, Run, Words, unquoted

FILLERS = frozenset(("please", "now", "and", "then", ""))


class Keyword(NamedTuple):
    slot: Slot
    end: int


class Parser:
    def __init__(self, grammar: Grammar, words: Words, names: Names, at: int = 0) -> None:
        self.grammar, self.words, self.names = grammar, words, names
        verb, self._start = grammar.verb_at(words, at)
        if not verb:
            raise slips.unknown_command(grammar, words, names, at)
        self.verb: Verb = verb
        self.options = self.verb.options(names.turn.campaign.rules)
        self.fields: Json = {}
        self._open = list(self.verb.slots)
        self._unplaced: list[Run] = []
        """Names without a keyword. Which slots they fill is known only at the end."""
        self._matches: dict[int, Match | None] = {}

    def command(self, given: Json) -> Command:
        """`given` is what the client adds, such as a dialog's fields. The text wins over it."""
        given = self._checked(given)
        at = self._start
        while at < self.words.count:
            at = self._read_next(at)
        self._place_names()
        fields = self.verb.fixed | given | self.fields
        for slot in self.verb.slots:
            if slot.required and not fields.get(slot.field) and slot.alternative not in fields:
                fields[slot.field] = self._default(slot, fields)
        return Command(self.verb, fields, self.words, self.grammar, bool(given))

    def inner_command(self, at: int) -> Command:
        """A date that ends the text is this command's, if it follows one of its keywords."""
        words, (verb, _) = self.words, self.grammar.verb_at(self.words, at)
        takes_any_text = verb and any(slot.kind == "text" for slot in verb.slots)
        for start in range(at + 1, 0 if takes_any_text else words.count - 1):
            slot, rest = self._slot_named(start), words.typed(start + 1, words.count)
            if slot and parse_date(rest):
                self._fill(slot, start + 1)
                words = Words(words.text[: words.starts[start]])
                break
        return Parser(self.grammar, words, self.names, at).command({})

    def option(self, at: int) -> Match | None:
        if at not in self._matches:
            self._matches[at] = self.options.match(self.words, at)
        return self._matches[at]

    def marker(self, at: int) -> Keyword | Match | None:
        """The keyword or the option that begins there."""
        option, slot = self.option(at), self._slot_named(at)
        if slot and option:
            # `with backup` is an option, unless there is a ship named Backup Plan.
            name = self.value_at(slot, at + 1)
            slot = slot if name.whole and name.end >= option.end else None
        return Keyword(slot, at + 1) if slot else option

    def value_at(self, slot: Slot, at: int) -> Piece:
        kind = KINDS[slot.kind]
        return self._piece(at, kind.ships, kind.places, places_first=True)

    def _piece(self, at: int, ships: bool, places: bool, places_first: bool = False) -> Piece:
        """The longest known or quoted name that begins there, or else the one word."""
        words, names = self.words, self.names
        possible = words.possible_names(at) if ships or places else []
        place = None
        for name, end in possible if places else ():
            if spelt := names.place(name):
                place = Piece(at, end, "place", spelt)
                break
        if ships and not (place and places_first):
            names.turn.prefetch(ship_addresses(possible))
            for name, end in possible:
                if (not place or end >= place.end) and (ship := names.ship(name)):
                    return Piece(at, end, "ship", ship.name)
        if not place and at < words.count and (end := words.end_of_quote(at)):
            return Piece(at, end, "quoted", unquoted(words.typed(at, end)))
        return place or Piece(at, at + 1)

    def _checked(self, given: Json) -> Json:
        """A route checks its own fields, but the handlers read the slots before that."""
        slots = {slot.field: KINDS[slot.kind] for slot in self.verb.slots}
        checked = {field: value for field, value in given.items() if value is not None}
        for field, value in checked.items():
            if type(value) is int and slots.get(field) is KINDS["time"]:
                checked[field] = value = f"{value} seconds"
            if field not in slots and not self.verb.route:
                raise Invalid(f"fields/{field}", f"“{self.verb.name}” takes no field {field}.")
            if field in slots and not slots[field].fits(value):
                raise Invalid(f"fields/{field}", f"Give the field {field} as its route takes it.")
        return checked

    def _slot_named(self, at: int) -> Slot | None:
        key = self.words.keys[at]
        slot = self.verb.by_keyword.get(key)
        if not slot and self.words.gap_before(at + 1) == "=":
            slot = next((each for each in self._open if each.field == key), None)
        return slot if slot and (slot in self._open or KINDS[slot.kind].many) else None

    def _read_next(self, at: int) -> int:
        is_first = at == self._start
        if is_first and self._open and self._open[0].kind.startswith("new_"):
            return self._fill(self._open[0], at)
        marker = self.marker(at)
        if isinstance(marker, Keyword) and not is_first:
            return self._fill(marker.slot, marker.end)
        free = [slot for slot in self._open if slot.positional][len(self._unplaced) :]
        kinds = [KINDS[slot.kind] for slot in free]
        ships, places = _sought(kinds)
        piece = self._piece(at, ships or (is_first and any(kind.ships for kind in kinds)), places)
        # A name that is no longer than the keyword or option is a name only at the start.
        if marker and not (piece.whole and piece.end + is_first > marker.end):
            if isinstance(marker, Keyword):
                return self._fill(marker.slot, marker.end)
            self._set(marker.path, marker.value)
            return marker.end
        begins_a_text = free and free[0].kind == "text"
        if self.words.keys[at] in FILLERS and not piece.whole and not begins_a_text:
            return at + 1
        if not free:
            raise slips.stray(self, at, at + 1)
        if kinds[0].read or kinds[0].many:
            self._place_names()
            return self._fill(free[0], at)
        run = self._run(piece, *_sought(kinds[1:]))
        if not piece.whole and self._has_place() and not self.names.complete(self._text(run)):
            # After the destination, unknown words are likelier to be a slip than a ship.
            raise slips.stray(self, at, at + 1)
        if piece.what != "quoted" or piece.name or len(run) > 1:
            self._unplaced.append(run)
        return run[-1].end

    def _has_place(self) -> bool:
        return "to" in self.fields or any(run[-1].what == "place" for run in self._unplaced)

    def _text(self, run: Run) -> str:
        return unquoted(self.words.typed(run[0].start, run[-1].end))

    def _fill(self, slot: Slot, at: int) -> int:
        kind, words = KINDS[slot.kind], self.words
        if slot in self._open:
            self._open.remove(slot)
        if at == words.count:
            return at
        if kind.read:
            value, end = kind.read(self, at)
            if value is not None:
                self._set((slot.field,), value)
            return end
        piece: Piece | None = self.value_at(slot, at)
        while piece:
            run = self._run(piece, False, kind.places, kind.many)
            self._name(slot, run)
            at = run[-1].end
            piece = self._next_in_list(slot, at) if kind.many else None
        return at

    def _next_in_list(self, slot: Slot, at: int) -> Piece | None:
        words = self.words
        start = at + (words.key(at) == "and")
        if start == words.count or not (start > at or words.follows_comma(at)):
            return None
        piece, marker = self.value_at(slot, start), self.marker(start)
        return None if marker and not (piece.whole and piece.end >= marker.end) else piece

    def _run(self, first: Piece, ships: bool, places: bool, in_list: bool = False) -> Run:
        """Up to the next keyword or option. Known `ships` or `places` within it stay whole."""
        words, run = self.words, [first]
        while (at := run[-1].end) < words.count:
            key, ends_whole, marker = words.keys[at], run[-1].whole, self.marker(at)
            if isinstance(marker, Keyword) or (in_list and key == "and"):
                break
            if (in_list or ends_whole) and words.follows_comma(at):
                break
            if ends_whole and key in FILLERS and (at + 1 == words.count or self.option(at + 1)):
                break
            piece = self._piece(at, ships, places)
            if marker and piece.end <= marker.end:
                break
            run.append(piece)
            words.check_name_length(first.start, piece.end)
        return run

    def _place_names(self) -> None:
        runs, self._unplaced = self._unplaced, []
        slots = [slot for slot in self._open if slot.positional]
        if len(runs) > len(slots):
            extra = runs[len(slots)][0]
            raise slips.stray(self, extra.start, extra.end)
        if len(runs) == 1 and len(slots) > 1 and KINDS[slots[1].kind].resolve:
            runs = list(self._split(runs[0], *slots[:2]))
        for slot, run in zip(slots, runs, strict=False):
            if run:
                self._open.remove(slot)
                self._name(slot, run)

    def _split(self, run: Run, first: Slot, second: Slot) -> tuple[Run, Run]:
        """Two slots' names, where no word parts them. Either may be missing."""
        names, wants_place = self.names, KINDS[second.kind].places
        may_skip, text = bool(KINDS[first.kind].default), self._text
        if wants_place and run[0].what != "ship" and names.is_place(text(run)):
            return [], run
        if len(run) > 1 and run[0].what in ("ship", "quoted"):
            return run[:1], run[1:]
        if ship := names.complete(text(run), departed="quarry" in (first.kind, second.kind)):
            acts = wants_place or not may_skip or [each.name for each in names.own_ships] == [ship]
            return (run, []) if acts else ([], run)
        for cut in range(len(run) - 1, 0, -1):
            if names.is_place(text(run[cut:])) or names.complete(text(run[:cut])):
                return run[:cut], run[cut:]
        return ([], run) if may_skip else (run, [])

    def _name(self, slot: Slot, run: Run) -> None:
        kind = KINDS[slot.kind]
        value = self._value(kind, run)
        if slot.field == "location" and isinstance(value, str):
            slips.refuse_more_than_a_place(self, run)
        if value and kind.many:
            self.fields.setdefault(slot.field, []).append(value)
        elif value:
            self.fields[slot.field] = value

    def _value(self, kind: Kind, run: Run) -> Any:
        assert kind.resolve
        if len(run) > 1 or not run[0].whole:
            slips.refuse_mistyped_option(self, run)
            name = self._text(run)
            return kind.resolve(self.names, name) if name else None
        _, _, what, name = run[0]
        if what == ("place" if kind.places else "ship"):
            return name
        if what == "quoted" and kind.places and name and not self.names.ship(name):
            form = self.verb.form_under(self.names.turn.campaign.rules)
            self.fields.update({"off_map": True} if form and "off_map" in form.fields else {})
            return name
        return kind.resolve(self.names, name) if name else None

    def _set(self, path: tuple[str, ...], value: Any) -> None:
        if not path:
            return
        fields = self.fields
        for group in path[:-1]:
            fields = fields.setdefault(group, {})
        if fields.setdefault(path[-1], value) != value:
            raise Unprocessable(f"The command gives “{spoken(path[-1])}” two values. Give it one.")

    def _default(self, slot: Slot, fields: Json) -> str:
        kind, verb = KINDS[slot.kind], self.verb
        if kind.default and (others := fields.pop("with", None)):
            # In `jump to Naboo with Falcon`, the Falcon is the ship that jumps.
            fields.update({"with": others[1:]} if others[1:] else {})
            return str(others[0])
        if kind.default:
            return only_ship(kind.default(self.names), f"{verb.name} {verb.example}")
        what = f"The {kind.placeholder.lower()} is missing."
        if slot not in self._open:
            raise NotUnderstood(f"{what} For example: {verb.name} {verb.example}")
        at = self._start if slot is verb.slots[0] else self.words.count
        wanted = f"{''.join(slot.keywords[:1])} {kind.placeholder}"
        raise NotUnderstood(what, self.words.replaced(at, at, wanted))


def _sought(kinds: list[Kind]) -> tuple[bool, bool]:
    """Whether to look for ships, and for places, where no keyword says which comes.

    A ship that stands for a place is not looked for, since that would take a read each time.
    """
    ships = places = False
    for kind in kinds:
        ships |= kind.ships and not kind.places
        places |= kind.places
    return ships, places
