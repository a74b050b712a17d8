"""The ways to go on from a part of a command, among the names that the viewer may see."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice, takewhile
from typing import NamedTuple

from astrogate import limits
from astrogate.campaign.notes.rolling import all_tables
from astrogate.campaign.records.record import just_before
from astrogate.campaign.world import visibility
from astrogate.campaign.world.groups import all_groups
from astrogate.common.commands import quoted
from astrogate.common.text import fold, spoken
from astrogate.errors import Refusal
from astrogate.galaxy.nearest import systems_around
from astrogate.rules.models import stock
from astrogate.rules.places import REGIONS, Place
from service.chat.parsing.grammar import Command, Grammar, Slot, Verb
from service.chat.parsing.names import Names, ship_addresses
from service.chat.parsing.parser import Parser
from service.chat.parsing.slots import KINDS
from service.chat.parsing.times import UNITS
from service.chat.parsing.words import Words

MOST_WORDS = 4
"""Of a name or an option that is half typed."""
LONGEST_LINE = 40
"""In words. The line is read several times over, at every key."""
USUAL_TIMES = {
    "time": ("1 hour", "1 day", "3 days", "1 week", "tomorrow"),
    "past": ("today", "yesterday", "1 week"),
    "period": ("day", "week", "month"),
    "rate": ("1 hour a minute", "1 day an hour", "real time"),
}


class Completion(NamedTuple):
    text: str
    label: str


def completions(grammar: Grammar, names: Names, typed: str) -> list[Completion]:
    found = _lines(grammar, names, typed, grammar.allowed(names.viewer))
    unique: dict[str, Completion] = {}
    for each in found:
        if len(each.text) <= limits.COMMAND_LENGTH:
            unique.setdefault(each.text, each)
        if len(unique) == limits.COMPLETIONS:
            break
    return list(unique.values())


class _Beginning(Parser):
    """Reads as far as a command within the command."""

    inner_at: int | None = None

    def inner_command(self, at: int) -> Command | None:
        self.inner_at = at
        return None


def _lines(grammar: Grammar, names: Names, typed: str, verbs: list[Verb]) -> Iterator[Completion]:
    words, is_between_words = Words(typed), typed[-1:] in (" ", ",")
    if words.count > LONGEST_LINE or not words.text.isprintable():
        return iter(())
    named = list(_verbs(verbs, fold(words.text) + " " * (is_between_words and words.count > 0)))
    verb, start = grammar.verb_at(words)
    if not words.count or not verb or verb not in verbs:
        return iter(named)
    # In one trip to the store, in place of one for each word of each reading.
    possible = (words.possible_names(at) for at in range(start, words.count))
    names.turn.prefetch(address for each in possible for address in ship_addresses(each))
    further = _further(grammar, names, words, is_between_words, verbs)
    # After `quote `, a ship is likelier than the `repair` of another command.
    if is_between_words and start == words.count:
        return chain(islice(further, max(0, limits.COMPLETIONS - len(named))), named)
    return chain(named, further)


def _further(
    grammar: Grammar, names: Names, words: Words, is_between_words: bool, verbs: list[Verb]
) -> Iterator[Completion]:
    """The ways on, once the command is known."""
    verb, start = grammar.verb_at(words)
    if verb and verb.slots and verb.slots[-1].kind == "command":
        whole = _read(grammar, names, words.text)
        if whole and whole.inner_at is not None:
            head = words.text[: words.starts[whole.inner_at]]
            rest = words.rest(whole.inner_at) + " " * is_between_words
            inner = _lines(grammar, names, rest, [it for it in verbs if it.can_be_scheduled])
            yield from (each._replace(text=head + each.text) for each in inner)
    is_whole, last = True, None
    for cut in range(max(start, words.count - MOST_WORDS), words.count):
        head, part = words.text[: words.starts[cut]], words.rest(cut) + " " * is_between_words
        if not (parser := _read(grammar, names, head)):
            continue
        last = (parser, head, part) if parser.awaited or not last else last
        if ways := list(islice(_ways(parser, verbs, _key(part)), limits.COMPLETIONS)):
            yield from (each._replace(text=head + each.text) for each in ways)
            is_whole = is_between_words or any(_key(each.text) == _key(part) for each in ways)
            break
    else:
        if last and not is_between_words and (slot := last[0].awaited) and KINDS[slot.kind].places:
            similar = filter(None, map(names.galaxy.find, names.galaxy.likely_meant(last[2])))
            yield from (_system(it)._replace(text=last[1] + it.name) for it in similar)
    if is_whole and (parser := _read(grammar, names, words.text)):
        ways_on = _ways(parser, verbs, "")
        yield from (each._replace(text=f"{words.text} {each.text}") for each in ways_on)


def _key(part: str) -> str:
    return fold(part.replace('"', "")) + " " * part.endswith(" ")


def _verbs(verbs: Iterable[Verb], part: str) -> Iterator[Completion]:
    """By their names, and then by their other words."""
    begun = (
        (word, verb)
        for verb in verbs
        for word in [it for it in (verb.name, *verb.aliases) if it.startswith(part)][:1]
    )
    for word, verb in sorted(begun, key=lambda pair: pair[0] != pair[1].name):
        yield Completion(word, f"{word}: {verb.about}")


def _read(grammar: Grammar, names: Names, head: str) -> _Beginning | None:
    with suppress(Refusal):
        parser = _Beginning(grammar, Words(head), names)
        parser.read_words()
        return parser
    return None


def _ways(parser: _Beginning, verbs: list[Verb], part: str) -> Iterator[Completion]:
    """What may follow the words that were read, and begins with `part`."""
    words, slot = parser.words, parser.last_named
    if parser.inner_at is not None or any(
        it.kind in ("text", "verbatim") for it in _filled(parser)
    ):
        return
    if parser.awaited:
        yield from _values(parser, parser.awaited, verbs, part)
        return
    is_listing = words.text.endswith(",") or words.keys[-1] == "and"
    if is_listing and slot and (slot.each or KINDS[slot.kind].many):
        yield from _values(parser, slot, verbs, part)
    positional = [it for it in parser.open if it.positional]
    # A ship that may be left out lets the next slot's value come first.
    skips = bool(positional and KINDS[positional[0].kind].default)
    nearest = positional[: 1 + (skips and bool(part))]
    later = [it for it in nearest if it.keywords and not part and it is not parser.verb.slots[0]]
    yield from chain(*(_values(parser, it, verbs, part) for it in nearest if it not in later))
    for each in sorted(parser.open, key=lambda it: not it.required):
        keyword = next((it for it in each.keywords if it.startswith(part) and it.isalpha()), None)
        is_ruled_out = any(it.alternative == each.field for it in _filled(parser))
        if keyword and not is_ruled_out:
            yield Completion(keyword, f"{keyword} {KINDS[each.kind].placeholder}")
    for phrase, option in parser.verb.usual_options(parser.names.turn.campaign.rules, part):
        if option.path[0] not in parser.fields or len(option.path) > 1:
            yield Completion(phrase, f"{phrase} {(option.takes or '').upper()}".strip())


def _filled(parser: Parser) -> list[Slot]:
    return [slot for slot in parser.verb.slots if slot.field in parser.fields]


def _values(parser: Parser, slot: Slot, verbs: list[Verb], part: str) -> Iterator[Completion]:
    kind, galaxy = KINDS[slot.kind], parser.names.galaxy
    if slot.kind == "command" or slot.field == "command":
        yield from _verbs((it for it in verbs if it.can_be_scheduled or slot.kind == "text"), part)
    ships = _ships(parser, slot, part) if kind.ships or slot.kind == "new_ship" else ()
    is_a_ships = kind.placeholder != "PLACE"
    yield from ships if is_a_ships else ()
    if kind.places in (Names.place, Names.charted, Names.on_map) or slot.kind == "new_system":
        yield from map(_system, _systems(parser, part))
    yield from () if is_a_ships else ships
    named: list[tuple[str, Iterable[str]]] = []
    if slot.kind == "model":
        named.append(
            ("model", (it.name for it in stock().models if fold(it.name).startswith(part)))
        )
    if parser.names.viewer.is_gm and (slot.kind in ("group", "members") or slot.each):
        groups = all_groups(parser.names.turn)
        named.append(("group", (it.name for it in groups if it.key.startswith(part))))
    if kind.places in (Names.lane, Names.charted, Names.on_map) or slot.kind == "new_lane":
        named.append(("lane", _beginning(galaxy.lane_names, part)))
    if kind.places in (Names.sector, Names.on_map) or slot.kind in ("sector", "area"):
        named.append(("sector", _beginning(galaxy.all_sector_names, part)))
    if slot.kind == "table" and parser.names.viewer.is_gm:
        tables = {key: it.name for key, it in sorted(all_tables(parser.names.turn).items())}
        named.append(("table", _beginning(tables, part)))
    if slot.kind in ("region", "area", "thing"):
        named.append(
            ("region", (spoken(it).title() for it in REGIONS if spoken(it).startswith(part)))
        )
    yield from (Completion(name, f"{name} ({what})") for what, found in named for name in found)
    if kind.placeholder == "TIME" and (amount := part.partition(" ")[0]).isdigit():
        times: Iterable[str] = (f"{amount} {unit}{'s' * (amount != '1')}" for unit in UNITS[1:])
    else:
        times = USUAL_TIMES.get(slot.kind, ())
    yield from (Completion(time, time) for time in times if time.startswith(part))


def _beginning(by_key: dict[str, str], part: str) -> Iterator[str]:
    return (name for key, name in by_key.items() if key.startswith(part))


def _ships(parser: Parser, slot: Slot, part: str) -> Iterator[Completion]:
    """The token's own first. In a small fleet, any word of a name may be the one that is begun."""
    names, default = parser.names, KINDS[slot.kind].default
    known = [ship.name for ship in (default(names) if default else names.own_ships)]
    later: Iterable[str] = ()
    if names.viewer.is_gm or not default:
        known += names.in_sight + (names.departed if slot.kind == "quarry" else [])
        if not names.in_sight:
            page = limits.COMPLETIONS
            ships = visibility.visible_ships(names.turn, names.viewer, just_before(part), page)
            later = (it.name for it in takewhile(lambda it: it.key.startswith(part), ships))
    given = [it if isinstance(it, list) else [it] for it in parser.fields.values()]
    for name in chain((it for it in known if f" {part}" in f" {fold(it)}"), later):
        if not any(name in each for each in given):
            is_a_word = fold(name) in parser.verb.by_keyword or parser.options.match(Words(name), 0)
            yield Completion(quoted(name) if is_a_word else name, name)


def _systems(parser: Parser, part: str) -> Iterable[Place]:
    """The systems to offer. With nothing typed, they are those nearest to the ship."""
    names, galaxy = parser.names, parser.names.galaxy
    if not part:
        named = parser.fields.get("ship")
        ship = names.ship(named) if isinstance(named, str) else next(iter(names.own_ships), None)
        if ship and (here := ship.location) and here.square:
            return (it for it in systems_around(galaxy, here.square) if it.key != here.key)
    keys = galaxy.names.beginning(part) if part else galaxy.keys
    return (galaxy.systems[key] for key in islice(keys, limits.COMPLETIONS))


def _system(system: Place) -> Completion:
    return Completion(system.name, f"{system.name} ({system.grid})" if system.grid else system.name)
