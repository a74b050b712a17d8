"""Commands for the agenda and the recap."""

import re
from collections.abc import Iterator
from typing import Any

from astrogate import limits
from astrogate.campaign.world.risk import TooRisky
from astrogate.common.commands import Action, quoted
from astrogate.common.dates import parse_date
from astrogate.common.text import fold
from astrogate.common.types import Json
from astrogate.errors import NotFound
from astrogate.views.agenda import AgendaItemView
from astrogate.views.cards.agenda import agenda_card, entry_card, recap_card
from astrogate.views.cards.card import Message, private, split
from astrogate.views.recap import LINES
from astrogate.views.words import capitalised
from service.api.routing import Route
from service.chat import deadly
from service.chat.answers import (
    Report,
    for_both,
)
from service.chat.calls import Answer, TurnCall
from service.chat.parsing import things
from service.chat.parsing.grammar import Command, Verb
from service.chat.parsing.words import NotUnderstood, two_readings
from service.routes.agenda import (
    cancel_entry,
    edit_entry,
    get_entry,
    get_recap,
    list_agenda,
    schedule,
)
from service.routes.jumps import (
    order_jump,
)
from service.routes.plans_and_voyages import order_voyage
from service.routes.ships import get_ship

ORDERS: dict[Route[Any] | None, str] = {order_jump: "jump", order_voyage: "voyage"}
MOST_LISTED = 12
MOST_NAMED = 4


def add_entry(call: TurnCall, command: Command) -> Answer:
    body = _body(command)
    if "every" in body and not {"at", "in"} & body.keys():
        body["in"] = body["every"]
    if not {"at", "in"} & body.keys():
        raise NotUnderstood(
            "Say when, as in “remind day 30”, “remind players in 3 days” or “every 10 days remind”."
            " A note about a place has a colon: “note Tatooine: Jabba takes bribes”."
        )
    if "place" in body or "note" in body:
        note = body.get("note", "Deadline").removeprefix("to ").removeprefix("that ")
        body["note"] = capitalised(note)
    try:
        return _told(call, call.send(schedule, body), "On the agenda")
    except TooRisky as risky:
        safer = risky.fix.actions or _safer(call, command, body)
        raise deadly.Question(command, risky, "", *safer, label="Schedule it anyway") from None


def _body(command: Command) -> Json:
    """`on`, `in` and `every` hold another command, and may hold each other."""
    body = _with_time(command.fields)
    inner: Command | None = body.pop("order", None)
    if not inner:
        return body
    if kind := ORDERS.get(inner.verb.route):
        return body | {kind: deadly.to_be_judged(inner).fields}
    if inner.verb.run is not add_entry:
        raise NotUnderstood(
            f"“{inner.verb.name}” cannot be scheduled. A jump, a voyage or a reminder can."
        )
    more = _body(inner)
    if body.keys() & more.keys():
        raise NotUnderstood("The command says twice when it is due. Say it once.")
    return body | more


def _safer(call: TurnCall, command: Command, body: Json) -> Iterator[Action]:
    """The same entry as a voyage, and for the GM's timetable without dice."""
    words = command.words
    if "to" in body.get("jump", {}) and "jump" in words.keys:
        at = words.keys.index("jump")
        yield Action("As a voyage", words.replaced(at, at + 1, "voyage"))
    if "every" in body and call.viewer.is_gm:
        yield Action("Without dice", words.with_word("no dice"))


def _with_time(fields: Json) -> Json:
    """The fields with a length of time as `in`, since at a table it counts from now."""
    body = dict(fields)
    if "at" in body and not parse_date(body["at"]):
        body["in"] = body.pop("at")
    return body


def change(call: TurnCall, command: Command) -> Answer:
    body = _with_time(command.fields)
    entry = _find(call, body.pop("entry"))
    return _told(call, call.send(edit_entry, body, id=str(entry["id"])), "On the agenda")


def unschedule(call: TurnCall, command: Command) -> Answer:
    entry = _find(call, command.fields["entry"], command.fields.get("kind"))
    players_know = _players_know(call, entry)
    shown = call.send(cancel_entry, id=str(entry["id"]))
    card = entry_card("Off the agenda", shown)._replace(actions=())
    return shown, split(call.viewer, card, card if players_know else None)


def _find(call: TurnCall, typed: str, kind: str | None = None) -> AgendaItemView:
    """By its id, or by words that only it has in its date and text."""
    query = {"entries_only": True, "limit": limits.AGENDA}
    wanted = [rf"(?<!\w){re.escape(word)}(?![0-9])" for word in fold(typed).strip('"').split()]
    found = [
        entry
        for entry in call.send(list_agenda, query=query)["items"]
        if kind in (None, entry["kind"])
        if typed == entry["id"] or all(re.search(word, fold(_line(entry))) for word in wanted)
    ]
    if not found:
        raise NotFound(
            f"Nothing on the agenda mentions “{typed}”. Type “agenda” to list it.",
            code="no_such_id",
        )
    if len(found) > 1:
        named = " ".join(_line(entry) for entry in found[:MOST_NAMED])
        raise NotUnderstood(
            f"Several entries match. Give more of the words, or the day. {named}",
            code="ambiguous_name",
        )
    return found[0]


def _line(entry: AgendaItemView) -> str:
    return f"{entry['date']}: {entry['summary']}"


def _players_know(call: TurnCall, entry: AgendaItemView) -> bool:
    return bool(call.as_players(lambda who: who.send(get_entry, id=str(entry["id"])), entry))


def _told(call: TurnCall, entry: AgendaItemView, title: str) -> Answer:
    card = entry_card(title, entry)
    if _players_know(call, entry):
        # Its button would be refused to all but one of them.
        return entry, [Message("players", card._replace(actions=()))]
    secret = " (GM only)" if call.viewer.is_gm else ""
    return entry, [private(call.viewer, card._replace(title=title + secret))]


def coming(call: TurnCall, command: Command) -> Answer:
    def listed(who: TurnCall) -> Report:
        page = who.send(list_agenda, query=command.fields | {"limit": MOST_LISTED})
        return page, agenda_card(who.turn, page["items"], bool(page["next"]))

    if ship := command.fields.get("ship"):
        call.send(get_ship, name=ship)
    return for_both(call, listed)


def recap(call: TurnCall, command: Command) -> Answer:
    query = secrets = command.fields
    if call.viewer.is_gm and "since" in query:
        # The GM's page ends where the players' does, so that one button reads on in both.
        theirs = call.as_players(lambda who: who.send(get_recap, query=query), None)
        if theirs and theirs["days"]:
            end = {"until": theirs["next"] - 1} if theirs["next"] else {}
            secrets = query | end | {"limit": 3 * LINES}

    def log(who: TurnCall) -> Report:
        shown = who.send(get_recap, query=secrets if who.viewer.is_gm else query)
        return shown, recap_card(who.turn, shown, query.get("ship"))

    return for_both(call, log)


def _surely_public(command: Command) -> Command:
    """Refuse `remind all guards leave in 3 days`, where a secret note may begin with that word."""
    words = command.words
    note = re.escape(command.fields["note"])
    if found := re.search(rf"(?i)remind ((?:all|party|everyone) {note})", words.text):
        head, tail = words.text[: found.start()], words.text[found.end() :]
        readings = (
            f"remind {quoted(found[1])}",
            f"remind players {quoted(command.fields['note'])}",
        )
        word = found[1].split()[0]
        raise two_readings(word, "part of the note", *(head + it + tail for it in readings))
    return command


REMINDER = (
    "[on|in|at|by|from|starting] {at:time}? every {every:period}? until {until:date}? {note:text}"
)
AUDIENCES: dict[str, Json] = {
    "secret": {"audience": "gm"},
    **{word: {"audience": "players"} for word in ("public", "shared")},
}
LATER = "{at:time} {order:command}"

VERBS = (
    Verb(
        "remind",
        REMINDER,
        "day 30 Jabba's spice is due",
        "Put a note on the agenda. The GM's is secret.",
        add_entry,
        aliases=("remind me", "reminder", "add reminder", "set reminder"),
        instead=things.a_message,
        words=AUDIENCES,
        can_be_scheduled=True,
    ),
    Verb(
        "remind players",
        REMINDER,
        "in 3 days the fair opens",
        "Put a note on the agenda that everyone sees.",
        add_entry,
        aliases=(
            "remind us",
            "remind everyone",
            "remind all",
            "remind party",
            "remind the players",
            "remind the party",
        ),
        words=AUDIENCES,
        can_be_scheduled=True,
        refine=_surely_public,
        fixed={"audience": "players"},
    ),
    Verb(
        "message",
        f"[to] {{audience:crew}} {REMINDER}",
        "Falcon in 3 days the fleet is found",
        "Send one crew a note that takes that long, as “remind” with a ship does.",
        add_entry,
        can_be_scheduled=True,
    ),
    Verb(
        "deadline",
        "{ship:own+} at|to {place:place_or_ship} by|on|in|before|within {at:time}"
        " for|: {note:text}?",
        "Falcon at Tatooine by day 30 for Jabba's spice",
        "Say where a ship is due, so that quotes and plans tell if it is late.",
        add_entry,
        aliases=(
            "deadline for",
            "add deadline",
            "set deadline",
            "add deadline for",
            "set deadline for",
        ),
        words=AUDIENCES,
    ),
    Verb(
        "on",
        LATER,
        "day 20 jump Falcon to Naboo",
        "Order a jump or a voyage for later. “in 3 days” works too.",
        add_entry,
        aliases=("in", "at"),
    ),
    Verb(
        "every",
        "{every:period} from|starting|at {at:time}? until {until:date}? {order:command}",
        "10 days voyage Falcon to Tatooine",
        "Repeat an order or a note. “from day 5” and “until day 90” give its start and end.",
        add_entry,
    ),
    Verb(
        "agenda",
        "[of|for] {ship:ship}?",
        "",
        "What is coming: notes, deadlines, orders, arrivals and repairs.",
        coming,
        aliases=(
            "schedule",
            "coming",
            "upcoming",
            "reminders",
            "deadlines",
            "what's next",
            "what is next",
            *(f"what{be} coming{up}" for be in ("'s", " is") for up in ("", " up")),
        ),
        turn="discard",
    ),
    Verb(
        "reschedule",
        "{entry:name} to|in|for {at:time}",
        "fair to day 35",
        "Move the entry of the agenda that has those words.",
        change,
        aliases=("postpone", "delay", "move reminder", "move deadline"),
    ),
    Verb(
        "unschedule",
        "{entry:text}",
        "fair",
        "Take it off the agenda.",
        unschedule,
        aliases=(
            "forget",
            *(
                f"{verb} {noun}"
                for verb in ("cancel", "delete", "remove")
                for noun in ("reminder", "deadline")
            ),
        ),
        always=True,
    ),
    Verb(
        "share",
        "{entry:text}",
        "spice Tatooine",
        "Let the players see a note or a deadline.",
        change,
        gm_only=True,
        fixed={"audience": "players"},
    ),
    Verb(
        "recap",
        "[since|from] {since:past}? until|till {until:past}? [of|for] {ship:ship}?",
        "since day 12",
        "The ship's log, to read out.",
        recap,
        aliases=("log", "what did i miss", "what did we miss", "what happened"),
        turn="discard",
    ),
)
