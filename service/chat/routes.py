"""Chat commands, and the event feed as chat cards."""

from flask import Response
from msgspec import json

from astrogate import defaults
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.event import Event
from astrogate.campaign.world import feed
from astrogate.errors import Invalid, NotFound, Refusal, Unavailable, listed_at
from astrogate.schemas.fields import flag, text
from astrogate.schemas.forms import form
from astrogate.views.cards.card import Message, private
from astrogate.views.cards.formats import message_view
from astrogate.views.cards.refusals import refusal_card
from astrogate.views.messages import event_messages
from service.api import problems
from service.api.calls import Call
from service.api.routing import route
from service.chat import running, shapes
from service.chat.calls import ChatCall
from service.chat.commands.clock import messages_of
from service.chat.commands.help import verb_view
from service.chat.commands.table import GRAMMAR
from service.chat.parsing.completions import completions
from service.chat.parsing.names import Names
from service.routes import events

CARD_QUERY = form(
    "CardQuery",
    {
        **events.QUERY.fields,
        "format": shapes.format_field(),
        "until": text("The id of the last event to read, from any token's feed.", "a cursor", str),
        "digests": flag("False for every card, however many. Default true."),
    },
)


@route(
    "POST",
    "/v1/commands",
    "player",
    {200: shapes.CommandReply, **dict.fromkeys((403, 404, 409, 413, 422), shapes.RefusedCommand)},
    body=shapes.COMMAND_FORM,
    prefetch=running.likely_ships,
    example={"text": "jump Falcon to Tatooine unposted", "format": "text"},
)
def run_command(call: Call) -> Response:
    """Carry out a chat command, and answer with cards.

    Several lines are carried out together or not at all, and get one card.
    A refusal has the status that its route would give, and its card in `messages`. The reply to
    a repeated `Idempotency-Key` has the header `Idempotent-Replayed: true`.
    """
    command = ChatCall.of(call, button=call.body.get("button"))
    try:
        reply = running.run(command)
    except Unavailable:
        raise
    except Refusal as refusal:
        response = problems.problem(refusal)
        told = private(call.viewer, refusal_card(refusal))
        messages = [message_view(told, call.body.get("format", "text"), call.house)]
        response.set_data(json.encode(json.decode(response.get_data()) | {"messages": messages}))
        return response
    headers = {"Idempotent-Replayed": "true"} if command.is_repeat else {}
    return Response(json.encode(reply), headers=headers, content_type="application/json")


@route("GET", "/v1/commands", "player", {200: shapes.CommandList})
def list_commands(call: Call) -> shapes.CommandList:
    """The commands that this token may give, with their slots and options under its rules."""
    return {"commands": [verb_view(verb, call.rules) for verb in GRAMMAR.allowed(call.viewer)]}


@route("GET", "/v1/completions", "player", {200: shapes.CompletionList}, query=shapes.PART_QUERY)
def list_completions(call: Call) -> shapes.CompletionList:
    """Ways to go on from a part of a command, the likeliest first.

    They name only what this token may see.
    """
    typed = call.query.get("text", "")
    found = call.read(lambda turn: completions(GRAMMAR, Names(turn, call.viewer), typed))
    return {"items": [{"text": text, "label": label} for text, label in found]}


@route("GET", "/v1/cards", "player", {200: shapes.CardList}, query=CARD_QUERY)
def list_cards(call: Call) -> shapes.CardList:
    """The event feed as chat cards.

    It is read like `/v1/events`. Each thing that happens gives at most one card for each audience,
    and a page with many gives a digest. Undone events and the clock's give none.
    """
    chat = call.query.pop("format", "text")
    until, digests = call.query.pop("until", None), call.query.pop("digests", True)
    page = call.send(events.list_events, query=call.query)

    def cut_short(turn: Turn) -> events.EventList:
        if not (last := turn.number_of(Event, str(until))):
            raise Invalid("until", "No event has that id.", code="no_such_id")
        items = [it for it in page["items"] if (turn.number_of(Event, it["id"]) or 0) <= last]
        return page if len(items) == len(page["items"]) else {"items": items, "next": str(until)}

    if until:
        call.refresh()
        page = call.read(cut_short)
    messages = messages_of(call, page["items"], digests)
    return {
        "items": [message_view(message, chat, call.house) for message in messages],
        "next": page["next"],
    }


@route("GET", "/v1/cards/{id}", "player", {200: shapes.EventCards}, query=shapes.FORMAT_QUERY)
def get_cards(call: Call) -> shapes.EventCards:
    """One event's cards."""

    def look(turn: Turn) -> list[Message]:
        if not (number := turn.number_of(Event, call.path["id"])):
            return []
        # The events that follow may be part of the same happening.
        events = feed.events_after(turn, call.viewer, number - 1, defaults.EVENTS_IN_A_HAPPENING)
        run = [each for each in events if each.real_ms == events[0].real_ms]
        told = event_messages(turn, call.viewer, run, digests=False)
        return [message for message in told if message.event == call.path["id"]]

    if not (messages := call.read(look)):
        raise NotFound(
            "No event with that id has a card.", fix=listed_at("/v1/cards"), code="no_such_id"
        )
    chat = call.query.get("format", "text")
    return {"messages": [message_view(message, chat, call.house) for message in messages]}
