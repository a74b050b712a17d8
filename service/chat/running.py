"""Carrying a command out."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, cast

from astrogate import limits
from astrogate.campaign.core.turn import Turn
from astrogate.common.text import count, series
from astrogate.common.types import Json
from astrogate.errors import Forbidden, Invalid, NotFound, Refusal, Unavailable, Unprocessable
from astrogate.views.cards.card import private
from service.chat import answers, deadly, several
from service.chat.calls import Answer, Asker, ChatCall, TurnCall
from service.chat.commands.table import GRAMMAR
from service.chat.parsing.grammar import Command, Verb
from service.chat.parsing.names import Names, ship_addresses
from service.chat.parsing.reading import read, respelt
from service.chat.parsing.words import Words

_words = lru_cache(maxsize=256)(Words)
"""A text is needed twice: before the token is checked, and after."""


def run(call: ChatCall) -> Json:
    lines = several.lines_of(call.body["text"])
    if len(lines) > 1:
        return _run_lines(call, lines)
    words = _checked(lines[0].text if lines else "")
    if lines and lines[0].fields:
        call.body = call.body | {"fields": lines[0].fields}
    verb, sheet = _verb(call, words), call.body.get("sheet")
    if sheet and not verb.takes_sheet:
        taking = [f"`{each.name}`" for each in GRAMMAR.verbs.values() if each.takes_sheet]
        raise Invalid("sheet", f"A sheet goes with {series(taking, 'or')}.")

    def decide(turn: Turn) -> Json:
        within = TurnCall.of(call, repeatable=None, turn=turn)
        if lines and lines[0].fields:
            several.check_rows(GRAMMAR, Names(turn, call.viewer), lines[0].fields)
        with _respelling(within, words):
            parts = _parts(within, words)
            if sheet:
                answers.save_sheet(within, str(parts[0].fields["ship"]), sheet)
            return call.reply(_carry_out(within, parts))

    if verb.turn == "commit":
        try:
            return call.act(decide, always=verb.always and call.viewer.is_gm)
        except deadly.Question as question:
            raise deadly.with_safer_way(call, question) from None
    if verb.turn == "discard":
        return call.answer(lambda turn: decide(turn.branch()))
    # A repeat is not read again, since its names may mean something else by now.
    if call.is_answered and verb.within:
        return call.act(lambda turn: {})
    with _respelling(call, words):
        parts = _parts(call, words)
        if len(parts) == 1 and parts[0].verb.turn == "none":
            return cast(Json, parts[0].verb.run(call, parts[0]))
    return call.act(decide)


def _checked(line: str) -> Words:
    if len(line) > limits.COMMAND_LENGTH:
        raise Invalid("text", f"A line has at most {limits.COMMAND_LENGTH} characters.")
    return _words(line)


def _verb(call: Asker, words: Words) -> Verb:
    verb = GRAMMAR.verb_at(words)[0] or _parts(call, words)[0].verb
    if verb.gm_only and not call.viewer.is_gm:
        raise Forbidden(f"Only the GM may use “{verb.name}”.", code="gm_only")
    return verb


def _parts(call: Asker, words: Words, fields: Json | None = None) -> list[Command]:
    def look(turn: Turn) -> list[Command]:
        given = fields or call.body.get("fields", {})
        command = read(GRAMMAR, words, Names(turn, call.viewer), given)
        return several.parts_of(command, turn)

    return call.read(look)


def _carry_out(call: TurnCall, parts: list[Command]) -> Answer:
    if len(parts) > 1:
        return several.for_each(call, parts)
    verb = parts[0].verb
    answer: Answer = (verb.within or verb.run)(call, parts[0])
    return answer


@contextmanager
def _respelling(call: Asker, words: Words) -> Iterator[None]:
    """Where a refusal suggests another name, offer the command with that name in its place."""
    try:
        yield
    except (NotFound, Unprocessable) as refusal:
        if refusal.suggestions and not refusal.fix.actions and not call.body.get("fields"):
            wrong = refusal
            offered = call.read(lambda it: respelt(GRAMMAR, words, Names(it, call.viewer), wrong))
            refusal.fix = refusal.fix._replace(actions=offered)
        raise


def _run_lines(call: ChatCall, lines: list[several.Line]) -> Json:
    """One commit, one step to undo and one card. If a line is refused, nothing changes."""
    if len(lines) > limits.COMMAND_LINES:
        raise Invalid("text", f"A command has at most {limits.COMMAND_LINES} lines.")
    if given := next((field for field in ("fields", "sheet") if call.body.get(field)), None):
        raise Invalid(given, f"`{given}` goes with one line, and not with several.")

    def decide(turn: Turn) -> Json:
        within = TurnCall.of(call, repeatable=None, turn=turn)
        short = (_words(line) for _, line, _ in lines if len(line) <= limits.COMMAND_LENGTH)
        turn.prefetch(address for words in short for address in _first_names(words))
        batch, digest, changed = several.Batch(within), several.Digest(), False
        for number, line, fields in lines:
            try:
                words = _checked(line)
                _verb(within, words)
                several.check_rows(GRAMMAR, Names(turn, call.viewer), fields)
                for part in _parts(within, words, fields):
                    turn.undo_label = None
                    digest.add(part, batch.run(part), turn.undo_label)
                    changed = changed or bool(turn.undo_label)
            except Unavailable:
                raise
            except Refusal as refusal:
                raise several.of_line(refusal, number, line) from None
        turn.undo_label = f"the {count(len(lines), 'line')} sent together" if changed else None
        return call.reply(({"lines": len(lines)}, [private(call.viewer, digest.card(len(lines)))]))

    return call.act(decide)


def likely_ships(body: Any, path: Mapping[str, str]) -> list[str]:
    """Whatever could be the first name, to be read along with the token."""
    text = body.get("text") if isinstance(body, dict) else None
    lines = several.lines_of(text) if isinstance(text, str) else []
    if len(lines) != 1 or len(lines[0].text) > limits.COMMAND_LENGTH:
        return []
    return _first_names(_words(lines[0].text))


def _first_names(words: Words) -> list[str]:
    return ship_addresses(words.possible_names(GRAMMAR.verb_at(words)[1]))
