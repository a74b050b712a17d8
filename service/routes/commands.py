"""Chat commands, and the event feed as chat cards."""

from typing import Any, get_args

from flask import Response
from msgspec import json

from astrogate.refusals import Refusal, Unavailable
from astrogate.rules.vessel import Json
from astrogate.rules.words import spoken
from astrogate.schemas.fields import Strict, choice, text
from astrogate.schemas.forms import form
from astrogate.schemas.shown import integer, listing, mapping, nested, one_of, shape, string
from astrogate.views.cards.card import Audience, Card, private
from astrogate.views.cards.formats import FORMATS, message_view
from service import problems
from service.calls import Call
from service.chat import commands
from service.chat.options import form_of
from service.chat.steps import Command
from service.chat.verbs import JUMPS, VERBS
from service.chat.waiting import messages_of
from service.routes import events
from service.routing import File, route


def _object(doc: str) -> Strict:
    def read(value: Any) -> Json | None:
        return value if isinstance(value, dict) else None

    return Strict(doc, "a JSON object", {"type": "object"}, read)


def _format() -> Strict:
    return choice("The chat that the cards are written for. Default `text`.", FORMATS)


COMMAND_FORM = form(
    "Command",
    {
        "text": text(
            "The command as it was typed. `help` lists them.",
            f"a command of up to {commands.LONGEST_TEXT} characters",
            str,
            longest=commands.LONGEST_TEXT,
            required=True,
        ),
        "format": _format(),
        "fields": _object("Fields of the command's route, for what the text does not say."),
        "sheet": _object("GM: ship fields to save with an order, or to try out with a quote."),
    },
)
CARD_QUERY = form("CardQuery", {**events.QUERY.fields, "format": _format()})
MESSAGE = shape(
    "Message",
    {
        "audience": one_of(get_args(Audience), "Only `players` may be shown to everyone."),
        "content": string("Escaped for the chat, and ready to post."),
        "event": string("The event that it tells of. Post it once for each audience.", null=True),
        "dice": listing(nested(shape("Die", {"sides": integer(), "face": integer()}))),
    },
)
ANSWER = shape(
    "CommandReply",
    {
        "messages": listing(nested(MESSAGE)),
        "data": mapping(doc="The route's reply: never post it."),
    },
)
REFUSED = File(problems.MEDIA_TYPE, "A problem. A refused command's also has `messages`.")
CARDS = shape(
    "CardList", {"items": listing(nested(MESSAGE)), "next": string("Always the place to resume.")}
)
COMMANDS = shape(
    "CommandList",
    {
        "commands": listing(
            nested(shape("Verb", {"name": string(), "example": string(), "about": string()}))
        ),
        "circumstances": listing(
            nested(
                shape(
                    "Circumstance",
                    {"field": string(), "label": string(), "hint": string(), "schema": mapping()},
                )
            ),
            "A jump's simple fields under this campaign's rules, to build a form from.",
        ),
    },
)


@route(
    "POST",
    "/v1/commands",
    "player",
    {200: ANSWER, 403: REFUSED, 404: REFUSED, 409: REFUSED, 422: REFUSED},
    body=COMMAND_FORM,
    prefetch=commands.likely_ships,
    example={"text": "jump Falcon to Tatooine unposted", "format": "text"},
)
def run_command(call: Call) -> Response:
    """Carry out a chat command, and answer with cards.

    A refusal has the status that its route would give, and its card in `messages`. The reply to
    a repeated `Idempotency-Key` has the header `Idempotent-Replayed: true`.
    """
    command = Command.of(call)
    try:
        reply = commands.run(command)
    except Unavailable:
        raise
    except Refusal as refusal:
        response = problems.problem(refusal)
        told = private(call.viewer, Card("Astrogate", refusal.detail))
        messages = [message_view(told, call.body.get("format", "text"))]
        response.set_data(json.encode(json.decode(response.get_data()) | {"messages": messages}))
        return response
    headers = {"Idempotent-Replayed": "true"} if command.is_repeat else {}
    return Response(json.encode(reply), headers=headers, content_type="application/json")


@route("GET", "/v1/commands", "player", {200: COMMANDS})
def list_commands(call: Call) -> Json:
    """The commands that this token may give, and the circumstances of a jump."""
    allowed = [verb for verb in VERBS.values() if call.viewer.is_gm or not verb.gm_only]
    simple = {
        name: field
        for name, field in form_of(JUMPS, call.rules).fields.items()
        if isinstance(field, Strict)
        and ("enum" in field.json_schema or field.json_schema.get("type", "string") != "string")
    }
    return {
        "commands": [{"name": v.name, "example": v.example, "about": v.about} for v in allowed],
        "circumstances": [
            {
                "field": name,
                "label": spoken(name).capitalize(),
                "hint": field.metadata["description"],
                "schema": field.json_schema,
            }
            for name, field in simple.items()
        ],
    }


@route("GET", "/v1/cards", "player", {200: CARDS}, query=CARD_QUERY)
def list_cards(call: Call) -> Json:
    """The event feed as chat cards.

    It is read like `/v1/events`. An event gives up to two cards, and a change of the clock none.
    """
    chat = call.query.pop("format", "text")
    page = call.forward("GET", "/v1/events", query=call.query)
    messages = messages_of(call, page["items"])
    return {"items": [message_view(message, chat) for message in messages], "next": page["next"]}
