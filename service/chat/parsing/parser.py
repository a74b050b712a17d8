"""Reading a command by its pattern. Each word goes to a slot or an option, or is refused."""

from itertools import takewhile
from typing import Any

from astrogate.common.commands import quoted
from astrogate.common.dates import parse_date
from astrogate.common.text import spoken
from astrogate.common.types import Json
from astrogate.errors import Invalid
from service.chat.parsing import slips
from service.chat.parsing.cursor import FILLERS, Cursor, Finder, Keyword, Kind
from service.chat.parsing.grammar import Command, Grammar, Slot, Verb
from service.chat.parsing.names import MOST_LISTED, Names, check_how_many, which_ship, with_stems
from service.chat.parsing.slots import KINDS, fits
from service.chat.parsing.word_order import in_usual_order
from service.chat.parsing.words import NotUnderstood, Piece, Run, Words


class Parser(Cursor):
    def __init__(self, grammar: Grammar, words: Words, names: Names, at: int = 0) -> None:
        words = in_usual_order(grammar, words, names, at)
        verb, self.start = grammar.verb_at(words, at)
        if not verb:
            raise slips.unknown_command(grammar, words, names, at)
        while verb.instead and (other := verb.instead(names, words, self.start)):
            verb = grammar.verbs[other]
        # A command within another is scheduled, and that is done for each ship.
        group = names.group_at(words, self.start) if verb.for_group and not at else None
        if verb.for_group and group and not _is_listed(words, group[1], names):
            verb = _verb_for_group(verb, words, group[1], names)
        super().__init__(grammar, verb, words, names, KINDS)
        self.unplaced: list[list[Run]] = []
        """Names, or lists of them, without a keyword. Their slots are known only at the end."""
        self.awaited: Slot | None = None
        """The slot whose keyword ends the text."""
        self.last_named: Slot | None = None
        self.grouped: dict[str, set[str]] = {}
        """By field, the ships that only their group's name put there."""

    def command(self, given: Json) -> Command:
        """`given` is what the client adds, such as a dialog's fields. The text wins over it."""
        given = self._checked(given)
        self.read_words()
        fields = self.verb.fixed | given | self.fields
        for slot in self.verb.slots:
            if slot.required and not fields.get(slot.field) and slot.alternative not in fields:
                fields[slot.field] = self._default(slot, fields)
        # The ship that gives the order is left out of a group that it is in.
        if (ship := self.fields.get("ship")) in list(self.grouped.get("with", ())):
            others = [name for name in fields.pop("with") if name != ship]
            fields |= {"with": others} if others else {}
        grouped = frozenset(self.grouped.get("ship" if "ship" in self.fields else "with", ()))
        command = Command(self.verb, fields, self.words, self.grammar, bool(given), grouped)
        return self.verb.refine(command) if self.verb.refine else command

    def read_words(self) -> None:
        at = self.start
        while at < self.words.count:
            at = self._read_next(at)
        self._place_names()

    def inner_command(self, at: int) -> Command | None:
        """A date that ends the text is this command's, if it follows one of its keywords."""
        if self.fields.keys() & self.outer.keys():
            raise NotUnderstood("The command says twice when it is due. Say it once.")
        words, (verb, _) = self.words, self.grammar.verb_at(self.words, at)
        for start in range(at + 1, 0 if verb and verb.takes_text else words.count - 1):
            slot, rest = self.slot_named(start), words.typed(start + 1, words.count)
            if slot and parse_date(rest):
                self._fill(slot, start + 1)
                words = Words(words.text[: words.starts[start]])
                break
        inner = Parser(self.grammar, words, self.names, at)
        inner.outer = self.outer | self.fields
        if inner.verb.takes_text:
            inner.open = [slot for slot in inner.open if slot.field not in inner.outer]
        return inner.command({})

    def _checked(self, given: Json) -> Json:
        """A route checks its own fields, but the handlers read the slots before that."""
        slots = {slot.field: KINDS[slot.kind] for slot in self.verb.slots}
        checked = {field: value for field, value in given.items() if value is not None}
        for field, value in checked.items():
            if type(value) is int and field in slots and slots[field].placeholder == "TIME":
                checked[field] = value = f"{value} seconds"
            if field not in slots and not self.verb.route:
                raise Invalid(f"fields/{field}", f"“{self.verb.name}” takes no field {field}.")
            if field in slots and not fits(slots[field], value):
                raise Invalid(f"fields/{field}", f"Give the field {field} as its route takes it.")
        return checked

    def _read_next(self, at: int) -> int:
        words, is_first = self.words, at == self.start
        if is_first and self.open and self.open[0].kind.startswith("new_"):
            return self._fill(self.open[0], at)
        marker = self.marker(at)
        free = [slot for slot in self.open if slot.positional and self.begins(slot, at)]
        # A value that says what it is, as a time does, needs no turn among the names.
        plain = next((it for it in free if KINDS[it.kind].begins and not it.required), None)
        is_keyword = isinstance(marker, Keyword)
        if plain and (not marker or (is_keyword and KINDS[plain.kind].placeholder == "TIME")):
            return self._fill(plain, at)
        if isinstance(marker, Keyword) and not is_first:
            return self._fill(marker.slot, marker.end)
        free = [slot for slot in free if slot is not plain][len(self.unplaced) :]
        kinds = [KINDS[slot.kind] for slot in free]
        begins_a_text = free and free[0].kind == "text"
        # An option that no comma sets apart may be the text's first word. Its reader asks.
        if begins_a_text and not (marker and (is_keyword or self._stands_apart(at, marker.end))):
            self._place_names()
            return self._fill(free[0], at)
        ships, places = _sought(kinds)
        piece = self.piece(at, ships or (is_first and any(kind.ships for kind in kinds)), places)
        # A name that is no longer than the keyword or option is a name only at the start.
        # In `note players Hoth`, there is room for one name, and so not for the players' ships.
        wins_tie = is_first and not (piece.what == "ships" and kinds and kinds[0].read)
        if marker and not (piece.whole and piece.end + wins_tie > marker.end):
            if isinstance(marker, Keyword):
                return self._fill(marker.slot, marker.end)
            self._set(marker.path, marker.value)
            return marker.end
        if words.keys[at] in FILLERS and not piece.whole:
            return at + 1
        if not free:
            if time := next((it for it in self.open if it.positional and it.kind == "time"), None):
                return self._fill(time, at)
            raise slips.stray(self, at, at + 1)
        if kinds[0].read or kinds[0].many or free[0].kind == "command":
            self._place_names()
            return self._fill(free[0], at)
        if piece.what == "place" and not kinds[0].places and kinds[-1].many:
            return self._fill(free[-1], at)
        runs = self._runs(free[0], piece, *_sought(kinds[1:]))
        if kinds[1:] and kinds[1].many:
            # In `give Falcon Ilum, Hoth`, the first place begins the next slot's list.
            runs[-1] = [*takewhile(lambda it: it is piece or it.what != "place", runs[-1])] or runs[
                -1
            ]
        if not piece.whole and self._has_place() and not self.names.complete(self.text_of(runs[0])):
            # After the destination, unknown words are likelier to be a slip than a ship.
            raise slips.stray(self, at, at + 1)
        if piece.what != "quoted" or piece.name or len(runs[0]) > 1:
            self.unplaced.append(runs)
        return runs[-1][-1].end

    def _stands_apart(self, start: int, end: int) -> bool:
        words = self.words
        is_quoted = end < words.count and words.end_of_quote(end)
        is_parted = is_quoted or words.follows_comma(end) or words.follows_colon(end)
        return bool(is_parted) and not words.follows_colon(start)

    def _has_place(self) -> bool:
        return "to" in self.fields or any(runs[-1][-1].what == "place" for runs in self.unplaced)

    def _fill(self, slot: Slot, at: int) -> int:
        kind, words = KINDS[slot.kind], self.words
        if slot in self.open and not kind.repeats:
            self.open.remove(slot)
        if at == words.count:
            self.awaited = slot
            return at
        if slot.kind == "command":
            self.fields[slot.field] = self.inner_command(at)
            return words.count
        if kind.read:
            value, end, field = kind.read(self, at)
            if isinstance(value, list) and not (slot.each or kind.many):
                raise _more_than_one(words.typed(at, end))
            if value is not None:
                self._set((field or slot.field,), value)
                self.ends[field or slot.field] = end
            return end
        piece = self.value_at(slot, at)
        if not piece.whole and words.keys[at] in (*slot.keywords, "to") and at + 1 < words.count:
            piece = self.value_at(slot, at + 1)
        runs = self._runs(slot, piece, False, kind.places)
        self._name(slot, runs)
        return runs[-1][-1].end

    def _runs(self, slot: Slot, first: Piece, ships: bool, places: Finder | None) -> list[Run]:
        """One name, or the names of a list. The other arguments are as for `run`."""
        words, kind = self.words, KINDS[slot.kind]
        in_list = kind.many or (slot.each and (first.what != "place" or bool(kind.places)))
        runs = [self.run(first, ships, places, in_list)]
        while in_list and (start := words.after_separator(runs[-1][-1].end)):
            piece, marker = self.value_at(slot, start), self.marker(start)
            if not piece.whole and words.keys[start] in FILLERS:
                break
            if marker and not (piece.whole and piece.end >= marker.end):
                break
            # In `jump Falcon, Naboo` the second name is the next slot's.
            if places and not kind.places and self.piece(start, True, places).what == "place":
                break
            runs.append(self.run(piece, ships, places, in_list))
            check_how_many(len(runs) * kind.ships)
        return runs

    def _place_names(self) -> None:
        lists, self.unplaced = self.unplaced, []
        slots = [slot for slot in self.open if slot.positional and KINDS[slot.kind].resolve]
        if len(lists) > len(slots):
            extra = lists[len(slots)][0][0]
            raise slips.stray(self, extra.start, extra.end)
        if len(lists) == 1 and len(slots) > 1:
            *earlier, last = lists[0]
            ours, theirs = self._split(last, slots[0], slots[1], is_listed=bool(earlier))
            lists = [[*earlier, ours] if ours else earlier, [theirs] if theirs else []]
        for slot, runs in zip(slots, lists, strict=False):
            if runs:
                self.open.remove(slot)
                self._name(slot, runs)

    def _split(self, run: Run, first: Slot, second: Slot, is_listed: bool) -> tuple[Run, Run]:
        """Two slots' names, where no word parts them. Either may be missing."""
        names, wants_place = self.names, KINDS[second.kind].places
        may_skip, text = bool(KINDS[first.kind].default) and not is_listed, self.text_of
        if KINDS[first.kind].places:
            return run, []
        if wants_place and run[0].what != "ship" and wants_place(names, text(run)):
            return [], run
        if len(run) > 1 and run[0].what in ("ship", "ships", "quoted"):
            return run[:1], run[1:]
        if run[0].what == "ships":
            return run, []
        departed = "quarry" in (first.kind, second.kind)
        ship = run[0].name if run[0].what == "ship" else None
        if not ship and run[0].what != "quoted":
            ship = names.complete(text(run), departed)
        if ship:
            acts = wants_place or not may_skip or [each.name for each in names.own_ships] == [ship]
            return (run, []) if acts else ([], run)
        for cut in range(len(run) - 1, 0, -1):
            if (wants_place and wants_place(names, text(run[cut:]))) or names.complete(
                text(run[:cut])
            ):
                return run[:cut], run[cut:]
        return ([], run) if may_skip else (run, [])

    def _name(self, slot: Slot, runs: list[Run]) -> None:
        kind, self.last_named = KINDS[slot.kind], slot
        found: list[Any] = []
        for run in runs:
            is_number = found and self.text_of(run).isdigit()
            value = self.text_of(run) if is_number else self._value(slot, run)
            if (slot.field == "location" or kind.places is Names.sector) and isinstance(value, str):
                slips.refuse_more_than_a_place(self, run)
            if run[0].what == "ships" and run[0].name and isinstance(value, list):
                self.grouped.setdefault(slot.field, set()).update(set(value) - set(found))
            found += value if isinstance(value, list) else [value] if value else []
        if kind.ships and all(isinstance(each, str) for each in found):
            found = with_stems(found)
        if kind.many and found:
            self.fields.setdefault(slot.field, []).extend(found)
        elif len(found) > 1 and not slot.each:
            raise _more_than_one(self.words.typed(runs[0][0].start, runs[-1][-1].end))
        elif found:
            self.fields[slot.field] = found if len(found) > 1 else found[0]

    def _value(self, slot: Slot, run: Run) -> Any:
        kind, names = KINDS[slot.kind], self.names
        assert kind.resolve
        if len(run) > 1 or not run[0].whole:
            slips.refuse_mistyped_option(self, run)
            name = self.text_of(run)
            return kind.resolve(names, name) if name else None
        _, _, what, name, members = run[0]
        if what == "ships" and name and slot.kind == "members":
            return name
        if what == "ships":
            return [kind.resolve(names, member) for member in members]
        if what == "quoted" and not names.ship(name):
            # A name in quotes is exact, so that an old button never finds another ship.
            form = self.verb.form_under(names.turn.campaign.rules)
            if kind.places and name and form and {"off_map", slot.field} <= form.fields.keys():
                self.fields["off_map"] = True
            return name
        return name if what == ("place" if kind.places else "ship") else kind.resolve(names, name)

    def _set(self, path: tuple[str, ...], value: Any) -> None:
        if not path:
            return
        fields = self.fields
        for group in path[:-1]:
            fields = fields.setdefault(group, {})
        if fields.setdefault(path[-1], value) != value:
            raise NotUnderstood(f"The command gives “{spoken(path[-1])}” two values. Give it one.")

    def _default(self, slot: Slot, fields: Json) -> str:
        kind, verb, words = KINDS[slot.kind], self.verb, self.words
        if kind.default and (others := fields.pop("with", None)):
            # In `jump to Naboo with Falcon`, the Falcon is the ship that jumps.
            fields.update({"with": others[1:]} if others[1:] else {})
            return str(others[0])
        if kind.default and len(ships := kind.default(self.names)) == 1:
            return ships[0].name
        if kind.default:
            chosen = {
                ship.name: words.replaced(self.start, self.start, quoted(ship.name))
                for ship in ships[:MOST_LISTED]
            }
            # With a word that is no known place, the ship is not all that is wrong.
            if isinstance(to := fields.get("to"), str) and not self.names.is_place(to):
                chosen = dict.fromkeys(chosen, "")
            raise which_ship(chosen, f"{verb.name} {verb.example}")
        what = f"The {kind.placeholder.lower()} is missing."
        if slot not in self.open:
            raise NotUnderstood(f"{what} For example: {verb.name} {verb.example}")
        at = self.start if slot is verb.slots[0] else words.count
        wanted = f"{''.join(slot.keywords[:1])} {kind.placeholder}"
        raise NotUnderstood(what, form=words.replaced(at, at, wanted))


def _more_than_one(typed: str) -> NotUnderstood:
    return NotUnderstood(f"“{typed}” is more than one, and there is room for one here.")


def _verb_for_group(verb: Verb, words: Words, start: int, names: Names) -> Verb:
    """The group's own verb, unless the words ask for what only a list of ships can take.

    A group's order may be several jumps, and so has no roll, `via` or later date.
    """
    assert verb.for_group
    own = {key for slot in verb.for_group.slots for key in slot.keywords}
    others = {key for slot in verb.slots if not slot.positional for key in slot.keywords} - own
    options = verb.options(names.turn.campaign.rules)
    for at in range(start, words.count):
        option = options.match(words, at)
        if option.path[:1] == ("rolls",) if option else words.keys[at] in others:
            return verb
    return verb.for_group


def _is_listed(words: Words, end: int, names: Names) -> bool:
    """Whether the name that ends there has another ship or group after it."""
    start = words.after_separator(end)
    if not start:
        return False
    possible = words.possible_names(start)
    return bool(names.several(words, start)) or any(names.complete(it) for it, _ in possible)


def _sought(kinds: list[Kind]) -> tuple[bool, Finder | None]:
    """Whether to look for ships, and how for places, where no keyword says which comes.

    A ship that stands for a place is not looked for, since that would take a read each time.
    """
    ships = any(kind.ships and not kind.places for kind in kinds)
    return ships, next((kind.places for kind in kinds if kind.places), None)
