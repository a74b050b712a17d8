"""Carrying a command out."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, cast

from astrogate.campaign.core.turn import Turn
from astrogate.common.text import series
from astrogate.common.types import Json
from astrogate.errors import Forbidden, Invalid
from service.chat import answers, deadly
from service.chat.calls import ChatCall, TurnCall
from service.chat.commands.table import GRAMMAR
from service.chat.parsing.grammar import Command
from service.chat.parsing.names import Names, ship_addresses
from service.chat.parsing.parser import Parser
from service.chat.parsing.slips import suggestions_as_actions, unknown_command
from service.chat.parsing.words import Words

LONGEST_TEXT = 500
_words = lru_cache(maxsize=256)(Words)
"""A text is needed twice: before the token is checked, and after."""


def run(call: ChatCall) -> Json:
    words = _words(call.body["text"])
    verb, _ = GRAMMAR.verb_at(words)
    if not verb:
        raise call.read(lambda turn: unknown_command(GRAMMAR, words, Names(turn, call.viewer), 0))
    if verb.gm_only and not call.viewer.is_gm:
        raise Forbidden(f"Only the GM may use “{verb.name}”.")
    sheet = call.body.get("sheet")
    if sheet and not verb.takes_sheet:
        taking = [f"`{each.name}`" for each in GRAMMAR.verbs.values() if each.takes_sheet]
        raise Invalid("sheet", f"A sheet goes with {series(taking, 'or')}.")

    def read(turn: Turn) -> Command:
        parser = Parser(GRAMMAR, words, Names(turn, call.viewer))
        return parser.command(call.body.get("fields", {}))

    def decide(turn: Turn) -> Json:
        within, command = TurnCall.of(call, repeatable=None, turn=turn), read(turn)
        if sheet:
            answers.save_sheet(within, str(command.fields["ship"]), sheet)
        with suggestions_as_actions(within, command):
            return call.reply(verb.run(within, command))

    if verb.turn == "commit":
        try:
            return call.act(decide, always=verb.always and call.viewer.is_gm)
        except deadly.TooRisky as refusal:
            raise deadly.with_safer_way(call, refusal) from None
    if verb.turn == "discard":
        return call.answer(lambda turn: decide(turn.branch()))
    # A repeat is not read again, since its names may mean something else by now.
    if call.is_answered and any(slot.kind == "own" for slot in verb.slots):
        return call.act(lambda turn: {})
    command = call.read(read)
    with suggestions_as_actions(call, command):
        return cast(Json, verb.run(call, command))


def likely_ships(body: Any, path: Mapping[str, str]) -> list[str]:
    """Whatever could be the first name, to be read along with the token."""
    text = body.get("text") if isinstance(body, dict) else None
    if not isinstance(text, str) or len(text) > LONGEST_TEXT:
        return []
    words = _words(text)
    return ship_addresses(words.possible_names(GRAMMAR.verb_at(words)[1]))
