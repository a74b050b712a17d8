"""Refusing words that are no command, name or option, with what may have been meant."""

import re
from itertools import pairwise

from astrogate.common.commands import quoted
from astrogate.common.text import fold, series
from astrogate.rules.models import namesake
from service.chat.parsing.cursor import Cursor
from service.chat.parsing.grammar import Grammar
from service.chat.parsing.names import Names
from service.chat.parsing.words import NotUnderstood, Run, Words, unquoted


def unknown_command(grammar: Grammar, words: Words, names: Names, at: int) -> NotUnderstood:
    what = f"“{words.typed(at, at + 1)}” is not a command."
    nearest = _nearest_command(grammar, words, names, at)
    return NotUnderstood(what, *nearest, otherwise="“help” lists them.", code="unknown_command")


def _nearest_command(grammar: Grammar, words: Words, names: Names, at: int) -> list[str]:
    keys = words.keys
    for later in range(at + 1, min(at + 8, words.count)):
        # `Falcon to Hoth` could be a jump, a voyage or a move.
        if keys[later] == "to" and names.ships_like(words.typed(at, later)):
            return [words.replaced(at, at, "jump")]
    return [words.replaced(at, at + 1, word) for word in grammar.words_like(keys[at])]


def stray(cursor: Cursor, start: int, end: int, *more: str) -> NotUnderstood:
    """Refuse words that fit no slot and no option. `more` are further suggestions."""
    words, options = cursor.words, cursor.options
    near, end = options.nearest_at(words, start) or ([], end)
    typed = unquoted(words.typed(start, end))
    what = f"“{typed}” is not understood here."
    if choice := options.choices_at(words, start):
        return NotUnderstood(f"After “{choice[0]}”, give {series(choice[1], 'or')}.", *more)
    mended = [words.replaced(start, end, phrase) for phrase in near]
    if (
        near
        and (takes := options.offered[near[0]].takes)
        and not options.match(Words(mended[0]), start)
    ):
        what = f"“{typed}” needs a value after it." if fold(typed) == near[0] else what
        while any(map(str.isdigit, words.key(end) or "")):
            end += 1
        form = words.replaced(start, end, f"{near[0]} {takes.upper()}")
        return NotUnderstood(what, *more, form=form)
    advice = f"“help {cursor.verb.name}” lists the options."
    return NotUnderstood(what, *mended, *more, otherwise=advice)


def refuse_mistyped_option(cursor: Cursor, run: Run) -> None:
    """Refuse a name that ends in something like an option."""
    words, options, is_known = cursor.words, cursor.options, run[0].whole
    named = re.sub(r"(?i)^an? | (?:called|named) .*", "", cursor.text_of(run))
    if namesake(named):
        return
    later = [(piece.start, piece.end) for piece in run[1:] if not piece.whole]
    pairs = [(a, b) for (a, _), (at, b) in pairwise(later) if words.keys[at][:1].isalpha()]
    for start, end in (*pairs, *later):
        typed = unquoted(words.typed(start, end))
        has_number = (words.key(end) or "")[:1].isdigit() and not cursor.option(end)
        near = options.nearest(typed, has_number or is_known)
        if near and (near[0] != typed or options.offered[near[0]].takes):
            name = quoted(words.typed(run[0].start, run[-1].end))
            as_name = [] if is_known else [words.replaced(run[0].start, run[-1].end, name)]
            raise stray(cursor, start, end, *as_name)


def refuse_more_than_a_place(cursor: Cursor, run: Run) -> None:
    """Refuse `at Hoth 2y`. Nothing else would, since a ship can be put anywhere."""
    words, start, end = cursor.words, run[0].start, run[-1].end
    typed = words.typed(start, end)
    says_what = words.keys[run[0].end : end] == ["sector"]
    if run[0].what == "place" and run[1:] and not says_what and not cursor.names.is_occupied(typed):
        raise NotUnderstood(
            f"{typed} is not on the map. Quotes take a name as it is typed.",
            *(words.replaced(start, end, each) for each in (run[0].name, quoted(typed))),
            code="not_on_map",
        )
