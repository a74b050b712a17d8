"""Commands for notes, tables and rolls."""

import re
from collections.abc import Iterable

from astrogate import limits
from astrogate.campaign.notes import lookup
from astrogate.campaign.notes.dice_codes import parse_dice
from astrogate.campaign.notes.lookup import Found
from astrogate.common.commands import Action, quoted
from astrogate.common.text import count, fold
from astrogate.common.types import Json
from astrogate.errors import NotFound
from astrogate.views.cards.card import Card, private
from astrogate.views.cards.notes import note_card, notes_card, table_card, tables_card, with_notes
from astrogate.views.notes import NoteView, note_view
from service.chat import answers
from service.chat.answers import Report, for_both
from service.chat.calls import Answer, TurnCall
from service.chat.parsing import things
from service.chat.parsing.grammar import Command, Verb
from service.chat.parsing.names import Names
from service.chat.parsing.words import NotUnderstood
from service.routes.notes_and_tables import (
    add_note,
    delete_note,
    delete_table,
    edit_note,
    get_table,
    list_notes,
    list_tables,
    make_roll,
    put_table,
)

MOST_LISTED = 20
MOST_NAMED = 4
LONGEST_QUOTED = 60
_WITH_DICE = re.compile(r"(?i)(.+?),? \(?([0-9]*d[0-9%][^ )]*)\)?")
"""`Loot 2d6` or `Loot (2d6)`."""


def showing(call: TurnCall, card: Card, found: Iterable[Found]) -> Card:
    """A ship's or a system's card, with those notes."""
    return with_notes(card, [note_view(each, call.turn, call.viewer) for each in found])


def _about(call: TurnCall, command: Command) -> lookup.About:
    return things.meant(Names(call.turn, call.viewer), command.fields["about"])


def _query(about: lookup.About) -> Json:
    return {"hyperspace": True} if isinstance(about, str) else about


def note(call: TurnCall, command: Command) -> Answer:
    body = command.fields | {"about": _about(call, command)}
    if body.get("audience") == "gm" and not call.viewer.is_gm:
        body["audience"] = "crew"
    shown = call.send(add_note, body)
    # Even a shared note is not posted: it is for when the crew gets there.
    return shown, [private(call.viewer, note_card("Noted", shown))]


def notes(call: TurnCall, command: Command) -> Answer:
    about = _about(call, command) if "about" in command.fields else {}
    query = (
        {"at": about["system"]} if isinstance(about, dict) and "system" in about else _query(about)
    )

    def listed(who: TurnCall) -> Report:
        page = who.send(list_notes, query=query | {"limit": MOST_LISTED})
        return page, notes_card(page["items"], bool(page["next"]))

    if about:
        return for_both(call, listed)
    # All of them at once would give away what is waiting at worlds that the crew has yet to see.
    page, card = listed(call)
    return page, [private(call.viewer, card)]


def _find(call: TurnCall, command: Command) -> NoteView:
    """The one note about the thing that has all of the words."""
    about, words = command.fields["about"], fold(command.fields.get("text", "")).split()
    page = call.send(list_notes, query=_query(_about(call, command)) | {"limit": limits.PAGE})
    found = [it for it in page["items"] if all(word in fold(it["text"]) for word in words)]
    found = [it for it in found if fold(it["text"]).split() == words] or found
    if not found:
        raise NotFound(f"No note about {about} has those words.", code="no_such_id")
    if len({each["text"] for each in found}) > 1:
        beginnings = (each["text"][:LONGEST_QUOTED] for each in found[:MOST_NAMED])
        raise NotUnderstood(
            f"{count(len(found), 'note')} about {about} fit. Give some of its words after a colon.",
            *(f"{command.verb.name} {about}: {each}" for each in beginnings),
        )
    return found[0]


def remove_note(call: TurnCall, command: Command) -> Answer:
    shown = call.send(delete_note, id=_find(call, command)["id"])
    return shown, [private(call.viewer, note_card("Note deleted", shown))]


def share_note(call: TurnCall, command: Command) -> Answer:
    shown = call.send(edit_note, {"audience": "players"}, id=_find(call, command)["id"])
    return shown, [private(call.viewer, note_card("Note shared", shown))]


def table(call: TurnCall, command: Command) -> Answer:
    name = command.fields["name"]
    if "text" in command.fields:
        body = {"text": command.fields["text"]}
        if (found := _WITH_DICE.fullmatch(name)) and parse_dice(found[2]):
            name, body["dice"] = found[1], found[2]
        shown = call.send(put_table, body, name=name)
    else:
        shown = call.send(get_table, name=name)
    card = table_card(shown)._replace(actions=(Action("Roll", f"dice {quoted(shown['name'])}"),))
    return shown, [private(call.viewer, card)]


def tables(call: TurnCall, command: Command) -> Answer:
    page = call.send(list_tables, query={"limit": limits.TABLES})
    return page, [private(call.viewer, tables_card(page["items"]))]


def remove_table(call: TurnCall, command: Command) -> Answer:
    name = call.send(get_table, name=command.fields["name"])["name"]
    call.send(delete_table, name=name)
    return {}, [private(call.viewer, Card(name, "The table is deleted. “undo” brings it back."))]


def roll(call: TurnCall, command: Command) -> Answer:
    return answers.carry_out(call, make_roll, command.fields)


PUBLIC: dict[str, Json] = {
    word: {"audience": "players"}
    for word in ("players", "for players", "for the players", "to players", "public", "shared")
}
ONE_NOTE = "[on|about] {about:thing} : {text:verbatim}?"

VERBS = (
    Verb(
        "note",
        "[on|about] {about:thing} : {text:verbatim}",
        "Tatooine: Jabba takes bribes",
        "Add a note that shows when a crew gets there. The GM's is secret without “players”.",
        note,
        words={**PUBLIC, "secret": {"audience": "gm"}, "once": {"once": True}},
        aliases=("add note", "new note"),
        instead=things.a_reminder,
    ),
    Verb(
        "notes",
        "[on|about|at|for] {about:thing}?",
        "Tatooine",
        "The notes about a system, sector, region or ship, or hyperspace.",
        notes,
        turn="discard",
    ),
    Verb(
        "share note",
        ONE_NOTE,
        "Tatooine: bribes",
        "Let the players read the note that has those words.",
        share_note,
    ),
    Verb(
        "delete note",
        ONE_NOTE,
        "Tatooine: bribes",
        "Delete it.",
        remove_note,
        aliases=("remove note",),
    ),
    Verb(
        "table",
        "{name:table} : {text:verbatim}?",
        "Encounters: pirates, 3x nothing",
        "Make or replace a table, or without rows show it. Rows may follow on their own lines.",
        table,
        aliases=("add table", "new table", "show table"),
        gm_only=True,
    ),
    Verb("tables", "", "", "List the tables.", tables, turn="discard", gm_only=True),
    Verb(
        "dice",
        "{roll:table}",
        "2d6",
        "Roll dice, or for the GM a table, as “roll” does. The GM's is secret without “public”.",
        roll,
        aliases=("roll on", "roll table"),
        words={**PUBLIC, "secret": {"audience": "gm"}},
    ),
    Verb(
        "delete table",
        "{name:table}",
        "Encounters",
        "Delete a table.",
        remove_table,
        aliases=("remove table",),
        gm_only=True,
    ),
)
