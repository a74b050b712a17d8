"""Putting a command whose words come in another order into the order of its pattern."""

from contextlib import suppress

from astrogate.common.commands import quoted
from astrogate.errors import Refusal
from service.chat.parsing.grammar import Grammar
from service.chat.parsing.names import Names
from service.chat.parsing.options import SYNONYMS
from service.chat.parsing.times import stands_alone, time_at
from service.chat.parsing.words import MOST_WORDS_IN_A_NAME, Words, unquoted

ADDING = ("add", "new", "create", "make")
CAUSING = ("have", "let", "make", "tell", "order")


def in_usual_order(grammar: Grammar, words: Words, names: Names, at: int) -> Words:
    """The same words, unless those from there begin with a secret, a ship or a time."""
    if moved := _with_secret_last(grammar, words, at):
        return moved
    if grammar.verb_at(words, at)[0]:
        return words
    time = time_at(words, at)
    is_timed = time and time[1] < words.count and stands_alone(time[0])
    later = Words(words.replaced(at, at, "on")) if is_timed else words
    return _with_verb_first(grammar, words, names, at) or later


def _with_secret_last(grammar: Grammar, words: Words, at: int) -> Words | None:
    """`add a secret system Keep at R-16`. With a capital, `Hidden World` may be a name."""
    start = at + (words.key(at) in ADDING)
    start += start > at and words.key(start) == "a"
    noun = words.typed(start + 1, start + 2) if start + 2 < words.count else ""
    if words.key(start) not in SYNONYMS[0] or f"add {noun}" not in grammar.by_word:
        return None
    return Words(f"{words.replaced(at, start + 1, 'add')}, {words.keys[start]}")


def _with_verb_first(grammar: Grammar, words: Words, names: Names, at: int) -> Words | None:
    """`Falcon jumps to Hoth`, `have Slave I follow Falcon`."""
    start = at + (words.keys[at] in CAUSING)
    for end in range(min(start + MOST_WORDS_IN_A_NAME, words.count - 1), start, -1):
        found = _verb_after_a_ship(grammar, words, names, end)
        # `Falcon is at Hoth?` must not put it there.
        if not found or (words.text.endswith("?") and grammar.verbs[found[0]].turn != "discard"):
            continue
        if ships := _ships(words, names, start, end):
            name, rest = found
            actor = next(slot for slot in grammar.verbs[name].slots if slot.field == "ship")
            if actor.positional:
                return Words(words.replaced(at, rest, f"{name} {ships}"))
            return Words(f"{words.replaced(at, rest, name)} {actor.keywords[0]} {ships}")
    return None


def _verb_after_a_ship(
    grammar: Grammar, words: Words, names: Names, at: int
) -> tuple[str, int] | None:
    """The command's name, and where the words that stand for it end."""
    at += words.keys[at] in ("to", "will") and at + 1 < words.count
    key = words.keys[at]
    for verb in grammar.verbs.values():
        if key in verb.after_ship:
            return verb.name, at + (key not in verb.by_keyword)
    for word in (key, key.removesuffix("s"), key.removesuffix("es")):
        plain = Words(f"{word} {words.typed(at + 1, min(at + 3, words.count))}")
        found, length = grammar.verb_at(plain) if plain.count else (None, 0)
        # In `Falcon hides Ox` the first ship is not the one that the GM's command would take.
        if found and found.slots and found.slots[0].field == "ship" and not found.gm_only:
            return found.name, at + length
    sheet = grammar.verbs["ship"].options(names.turn.campaign.rules)
    return ("ship", at) if sheet.match(words, at) and words.keys[at - 1] != "to" else None


def _ships(words: Words, names: Names, start: int, end: int) -> str | None:
    """The ship or the ships that those words are, as a command must hold them."""
    typed = words.typed(start, end)
    with suppress(Refusal):
        if (several := names.several(words, start)) and several.end == end:
            return typed
        name = unquoted(typed)
        ship = names.ship(name)
        if ship or (not words.end_of_quote(start) and (name := names.complete(name) or "")):
            return quoted(ship.name if ship else name)
    return None
