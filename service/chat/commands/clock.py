"""Commands for the clock, and the cards of what has happened."""

from astrogate import limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.event import Event
from astrogate.campaign.world import feed
from astrogate.common.commands import Action
from astrogate.common.dates import parse_date
from astrogate.common.durations import MINUTE, spoken_duration
from astrogate.common.types import Json
from astrogate.errors import Conflict, Fix
from astrogate.views.cards.card import Card, Message, private
from astrogate.views.cards.status import clock_card
from astrogate.views.events import EventView
from astrogate.views.messages import event_messages
from astrogate.views.words import rough_date
from service.api.calls import Call
from service.chat import deadly
from service.chat.answers import carry_out, doings
from service.chat.calls import Answer, ChatCall, TurnCall
from service.chat.parsing.grammar import Command, Verb
from service.chat.parsing.names import Names
from service.chat.parsing.words import NotUnderstood
from service.routes.clock import advance_clock, get_clock, set_clock, undo_last
from service.routes.ships import get_ship


def advance(call: ChatCall, command: Command) -> Json:
    """The workers do it, so its cards are made afterwards, from the events."""
    body = dict(command.fields)
    if "arrival" in body and body.keys() & {"by", "to", "next"}:
        raise NotUnderstood("The command says twice how far to advance. Say it once.")
    if "arrival" in body:
        ship = body.pop("arrival")
        when = call.read(lambda turn: _arrival(TurnCall.of(call, turn=turn), ship))
        body |= {"to": when, "stop_for_party": True}
    if "to" not in body and parse_date(str(body.get("by"))):
        body["to"] = body.pop("by")
    if not {"by", "to", "next"} & body.keys():
        body["next"] = True
    before = call.read(lambda turn: turn.now)
    shown, status = call.forward(advance_clock, body)
    messages = messages_of(call, shown["events"], crews_until=shown["now"] if shown["next"] else 0)
    note = "Time is still passing: ask for the status in a moment." if status == 202 else ""
    if shown["next"] and not note:
        note = "More has happened than is told here. The log has all of it."
    if shown["now"] <= before and not (note or shown["events"] or call.is_answered or "by" in body):
        why = "That date has already come." if "to" in body else "Nothing is due."
        card = call.read(lambda turn: clock_card(turn, shown["now"], why))
        return call.reply((shown, [private(call.viewer, card)]))
    now, clock = call.read(
        lambda turn: (rough_date(turn, shown["now"]), clock_card(turn, shown["now"]))
    )
    told = [each.card.date for each in messages if each.audience == "players"]
    # The latest card may have said what day it is.
    if status != 202 and not (told and told[-1].endswith(now)):
        messages.append(Message("players", clock))
    if note:
        messages.append(private(call.viewer, Card("Clock", note)))
    return call.reply((shown, messages))


def _arrival(call: TurnCall, name: str) -> int:
    """When the ship's jump is due to end, or without a name the first of the party's."""
    own = [name] if name else [it.name for it in Names(call.turn, call.viewer).own_ships]
    jumps = (doings(call, call.send(get_ship, name=each)).jump for each in own)
    if times := [at for jump in jumps if jump and (at := jump["arrives_at"]) is not None]:
        return min(times)
    whose = f"{name} is not" if name else "No ship of the party is"
    raise Conflict(f"{whose} making a jump.", code="not_in_hyperspace")


def set_rate(call: TurnCall, command: Command) -> Answer:
    """Set the clock's rate, or without one only tell the time."""
    shown = call.send(set_clock, command.fields) if command.fields else call.send(get_clock)
    note = "The clock is paused."
    if rate := shown["rate"]:
        note = f"The clock runs: {spoken_duration(round(rate * MINUTE))} to a real minute."
    elif command.verb.name == "clock" and not command.fields:
        hint = "The clock is paused. To run it, give a speed, as in “clock 1 hour a minute”."
        return shown, [private(call.viewer, clock_card(call.turn, shown["now"], hint))]
    return shown, [Message("players", clock_card(call.turn, shown["now"], note))]


def messages_of(
    call: Call, events: list[EventView], digests: bool = True, crews_until: int = 0
) -> list[Message]:
    """The cards of the events that a route has just listed.

    If that list was cut short, the crews' own news up to a time is added, lest traffic bury it.
    """
    if not events:
        return []

    def look(turn: Turn) -> list[Message]:
        numbers = (turn.number_of(Event, each["id"]) or 0 for each in events)
        told = feed.numbered(turn, numbers)
        if crews_until:
            told += feed.crews_news(turn, call.viewer, told[-1].number, crews_until, limits.PAGE)
        return event_messages(turn, call.viewer, told, digests=digests)

    call.refresh()
    return call.read(look)


def undo(call: TurnCall, command: Command) -> Answer:
    clock = call.send(get_clock)
    if not command.fields.get("anyway") and (warning := clock.get("undo_warning")):
        fix = "To go ahead, type “undo anyway”."
        raise Conflict(
            f"Nothing is undone yet. Undo would take back {clock['undo']}. {warning}",
            fix=Fix(fix, chat=fix, actions=(Action("Undo anyway", "undo anyway"),)),
            code="turns_clock_back",
        )
    return carry_out(call, command.route, {})


VERBS = (
    Verb(
        "date",
        "",
        "",
        "The game's date.",
        set_rate,
        aliases=(
            "time",
            "today",
            "what time is it",
            "what day is it",
            "what is date",
            "what's date",
        ),
        turn="discard",
    ),
    Verb(
        "clock",
        "[at|to|rate] {rate:rate}?",
        "1 hour a minute",
        "Let the clock run by itself.",
        set_rate,
        aliases=("run", "run clock", "start clock", "resume clock", "set clock", "unpause"),
        alone=True,
        gm_only=True,
        words={"the clock": {}, "pause": {"rate": 0}, "off": {"rate": 0}, "stop": {"rate": 0}},
    ),
    Verb(
        "pause",
        "",
        "",
        "Stop the clock.",
        set_rate,
        aliases=("stop clock",),
        gm_only=True,
        always=True,
        fixed={"rate": 0},
        words={"clock": {}},
    ),
    Verb(
        "advance",
        "[by|for] {by:time}? to|until|till {to:moment_or_arrival}?",
        "3 days",
        "Let time pass: without a time, until something happens.",
        advance,
        advance_clock,
        aliases=("wait", "next", "skip", "skip ahead", "fast forward", "rest", "pass"),
        alone=True,
        turn="none",
        gm_only=True,
        words={
            **{word: {} for word in ("clock", "time", "but", "event", "ahead")},
            **{
                f"{to}{what}": {"next": True}
                for to in ("", "to ", "to the ", "until ", "until the ")
                for what in ("next", "done", "repaired", "fixed")
            },
            **{f"{to}any": {"next": "any"} for to in ("", "next ", "to ", "to next ")},
            "arrival": {"arrival": ""},
            "stop for the party": {"stop_for_party": True},
        },
    ),
    Verb(
        "undo",
        "",
        "",
        "Take back the latest step.",
        undo,
        undo_last,
        alone=True,
        gm_only=True,
        always=True,
        words={"that": {}, "last": {}, "it": {}, **deadly.ANYWAY},
    ),
)
