"""Reading a line, and offering for a refused one only the commands that would be understood."""

from collections.abc import Iterator
from typing import Any

from astrogate.common.commands import Action, quoted
from astrogate.common.matching import within_typos
from astrogate.common.text import fold
from astrogate.common.types import Json
from astrogate.errors import Refusal
from service.chat.parsing.grammar import Command, Grammar
from service.chat.parsing.names import Names
from service.chat.parsing.parser import Parser
from service.chat.parsing.slots import KINDS
from service.chat.parsing.words import MOST_WORDS_IN_A_NAME, NotUnderstood, Words, unquoted


def read(grammar: Grammar, words: Words, names: Names, given: Json) -> Command:
    try:
        return Parser(grammar, words, names).command(given)
    except NotUnderstood as refusal:
        # Another verb gives every word another meaning, so all its names must be known ones.
        is_strict = refusal.code == "unknown_command"

        def is_sound(text: str) -> bool:
            command = _parsed(grammar, text, names, given)
            return bool(command and (not is_strict or _knows_its_names(command, names)))

        raise refusal.keeping(is_sound, as_buttons=not given) from None


def respelt(grammar: Grammar, words: Words, names: Names, refusal: Refusal) -> tuple[Action, ...]:
    """The command again, once for each name that the refusal suggests for a mistyped one."""
    typed, suggestions = refusal.slip
    stretches = list(_stretches(words, typed)) if suggestions else []
    if len(stretches) != 1:
        return ()
    [(start, end)], actions = stretches, []
    is_quoted = bool(words.end_of_quote(start))
    for name in suggestions:
        is_ship = not names.is_place(name) and bool(names.ship(name))
        if (is_ship and is_quoted) or _drops_words(typed, name):
            continue
        text = words.replaced(start, end, quoted(name) if is_ship or is_quoted else name)
        command = _parsed(grammar, text, names, {})
        if command and not any(name in it for it in _names_in(command) if isinstance(it, list)):
            actions.append(Action(name, command.words.text))
    return tuple(actions)


def _parsed(grammar: Grammar, text: str, names: Names, given: Json) -> Command | None:
    try:
        command = Parser(grammar, Words(text), names).command(given)
    except Refusal:
        return None
    return command if names.viewer.is_gm or not command.verb.gm_only else None


def _stretches(words: Words, typed: str) -> Iterator[tuple[int, int]]:
    for start in range(words.count):
        for end in range(start + 1, min(start + MOST_WORDS_IN_A_NAME, words.count) + 1):
            if unquoted(words.typed(start, end)) == typed:
                yield start, end
                break


def _drops_words(typed: str, name: str) -> bool:
    """Whether more was typed than a name, as in `everything near Echo Two`."""
    longer = len(fold(typed).removeprefix("the ").split()) > len(name.split())
    ours, theirs = (fold(each).replace(" ", "") for each in (typed, name))
    # The 3 of `Falcon 3` is no slip of the finger.
    drops_a_number = ours[-1:].isdigit() and not theirs[-1:].isdigit()
    return longer and (drops_a_number or not within_typos(1, ours, [theirs]))


def _names_in(command: Command) -> Iterator[Any]:
    """The values of its slots, and of those of a command within it."""
    for slot in command.verb.slots:
        value = command.fields.get(slot.field)
        if isinstance(value, Command):
            yield from _names_in(value)
        elif value and (KINDS[slot.kind].ships or KINDS[slot.kind].places):
            yield value


def _knows_its_names(command: Command, names: Names) -> bool:
    listed = (it if isinstance(it, list) else [it] for it in _names_in(command))
    return all(
        not isinstance(name, str) or names.on_map(name) or names.complete(name, departed=True)
        for each in listed
        for name in each
    )
