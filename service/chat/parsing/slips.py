"""Refusing words that are no command, name or option, with the nearest command that is right."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.viewer import Viewer
from astrogate.common.commands import Action, quoted
from astrogate.common.text import fold, series
from astrogate.errors import NotFound, Refusal, Unprocessable
from service.api.calls import Call
from service.chat.parsing.grammar import Command, Grammar
from service.chat.parsing.names import Names
from service.chat.parsing.words import NotUnderstood, Run, Words, unquoted

if TYPE_CHECKING:
    from service.chat.parsing.parser import Parser

TRAVELLING = ("go", "fly", "travel", "send", "head")


def unknown_command(grammar: Grammar, words: Words, names: Names, at: int) -> NotUnderstood:
    what = f"“{words.typed(at, at + 1)}” is not a command."
    nearest = _nearest_command(grammar, words, names, at)
    return NotUnderstood(what, nearest) if nearest else NotUnderstood(f"{what} “help” lists them.")


def _nearest_command(grammar: Grammar, words: Words, names: Names, at: int) -> str | None:
    keys, verbs = words.keys, grammar.verbs
    if keys[at] in TRAVELLING:
        return words.replaced(at, at + 1, "jump")
    for later in range(at + 1, words.count):
        # The ship may have come first: `Falcon jumps to Hoth`, `Falcon to Hoth`.
        verb = verbs.get(keys[later].removesuffix("s")) or verbs.get(keys[later])
        if (verb or keys[later] == "to") and names.ships_like(ship := words.typed(at, later)):
            if verb:
                return words.replaced(at, later + 1, f"{verb.name} {ship}")
            return words.replaced(at, at, "jump")
    verb = grammar.nearest(keys[at], cutoff=0.74)
    return words.replaced(at, at + 1, verb.name) if verb else None


def stray(
    parser: "Parser", start: int, end: int, nearest: str | None = None, *more: str
) -> NotUnderstood:
    """`nearest` is the option that was probably meant, and `more` are further suggestions."""
    words, options = parser.words, parser.options
    if not nearest:
        nearest, end = options.nearest_at(words, start) or (None, end)
    typed = unquoted(words.typed(start, end))
    what = f"“{typed}” is not understood here."
    if not nearest and (choice := options.choices_at(words, start)):
        return NotUnderstood(f"After “{choice[0]}”, give {series(choice[1], 'or')}.")
    if not nearest:
        return NotUnderstood(f"{what} “help {parser.verb.name}” lists the options.")
    mended = words.replaced(start, end, nearest)
    if options.needs_value(nearest) and not options.match(Words(mended), start):
        what = f"“{typed}” needs a value after it." if fold(typed) == nearest else what
        while any(map(str.isdigit, words.key(end) or "")):
            end += 1
        mended = words.replaced(start, end, f"{nearest} {options.placeholder(nearest)}")
    return NotUnderstood(what, mended, *more)


@contextmanager
def suggestions_as_actions(call: Call, command: Command) -> Iterator[None]:
    """Where a route suggests another name, offer the command with that name in its place."""
    try:
        yield
    except (NotFound, Unprocessable) as refusal:
        offered = call.read(partial(_respelt, call.viewer, command, refusal))
        refusal.fix = refusal.fix._replace(actions=refusal.fix.actions or offered)
        raise


def _respelt(viewer: Viewer, command: Command, refusal: Refusal, turn: Turn) -> tuple[Action, ...]:
    names, text, actions = Names(turn, viewer), command.words.text, []
    for slot in () if command.is_prefilled else command.verb.slots:
        typed = command.fields.get(slot.field)
        if not isinstance(typed, str) or text.count(typed) != 1 or typed not in refusal.cause:
            continue
        if not names.is_place(typed) and not names.ship(typed):
            close = [*names.galaxy.suggest(typed), *names.in_sight]
            suggested = refusal.detail.partition("Did you mean ")[2].partition("?")[0]
            meant = [name for name in close if name in re.split(", | or ", suggested)]
            actions += [Action(name, text.replace(typed, name)) for name in meant]
    return tuple(actions)


def refuse_mistyped_option(parser: "Parser", run: Run) -> None:
    """It must not pass for the end of a name."""
    words, options, is_known = parser.words, parser.options, run[0].whole
    later = [(piece.start, piece.end) for piece in run[1:] if not piece.whole]
    pairs = [(a, b) for (a, _), (at, b) in pairwise(later) if words.keys[at][:1].isalpha()]
    for start, end in (*pairs, *later):
        has_number = (words.key(end) or "")[:1].isdigit() and not parser.option(end)
        typed = unquoted(words.typed(start, end))
        nearest = options.nearest(typed, 0.8, has_number or is_known)
        # In a name that is not known, a capital letter shows that the name goes on.
        first_letter = typed[:1].lower() if is_known else typed[:1]
        if not nearest or nearest[0] != first_letter:
            continue
        if nearest != typed or options.needs_value(nearest):
            name = quoted(words.typed(run[0].start, run[-1].end))
            as_name = [] if is_known else [words.replaced(run[0].start, run[-1].end, name)]
            raise stray(parser, start, end, nearest, *as_name)


def refuse_more_than_a_place(parser: "Parser", run: Run) -> None:
    """Nothing else would show the slip in `at Hoth 2y`, since a ship can be put anywhere."""
    words, start, end = parser.words, run[0].start, run[-1].end
    typed = words.typed(start, end)
    if run[0].what == "place" and len(run) > 1 and not parser.names.is_occupied(typed):
        raise NotUnderstood(
            f"{typed} is not on the map. Quotes take a name as it is typed.",
            *(words.replaced(start, end, each) for each in (run[0].name, quoted(typed))),
        )
