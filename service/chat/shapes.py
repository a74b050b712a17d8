"""The requests and replies of the chat routes."""

from typing import Annotated, Any, NotRequired, TypedDict

from astrogate import limits
from astrogate.common.types import Json, doc
from astrogate.schemas.fields import Strict, choice, name, text
from astrogate.schemas.forms import form
from astrogate.views.cards.formats import FORMATS, MessageView
from service.api import problems
from service.chat.commands.help import VerbView


def _object(doc: str) -> Strict:
    def read(value: Any) -> Json | None:
        return value if isinstance(value, dict) else None

    return Strict(doc, "a JSON object", {"type": "object"}, read)


def format_field() -> Strict:
    return choice("The chat that the cards are written for. Default `text`.", FORMATS)


COMMAND_FORM = form(
    "Command",
    {
        "text": text(
            f"The command as it was typed, or up to {limits.COMMAND_LINES} of them, one to a line. "
            "`help` lists them.",
            "a command",
            str,
            longest=limits.BODY_BYTES,
            required=True,
        ),
        "format": format_field(),
        "button": name(
            "An id of your own for the button that was clicked. Once it has changed the game, "
            "it is refused for a day, with any token."
        ),
        "fields": _object("Fields of the command's route, for what the text does not say."),
        "sheet": _object("GM: ship fields to save with an order, or to try out with a quote."),
    },
)
PART_QUERY = form(
    "CompletionQuery",
    {
        "text": text(
            "The line so far. A space at its end asks for the next word.",
            f"a line of up to {limits.COMMAND_LENGTH} characters",
            str,
            longest=limits.COMMAND_LENGTH,
        )
    },
)
FORMAT_QUERY = form("FormatQuery", {"format": format_field()})


class EventCards(TypedDict):
    messages: list[MessageView]


class CommandReply(EventCards):
    data: Annotated[Json, doc("The route's reply: never post it.")]


class RefusedCommand(problems.Problem):
    messages: NotRequired[
        Annotated[list[MessageView], doc("Its card. Absent if the request itself is malformed.")]
    ]


class CardList(TypedDict):
    items: list[MessageView]
    next: Annotated[str, doc("Always the place to resume.")]


class CommandList(TypedDict):
    commands: list[VerbView]


class CompletionView(TypedDict):
    text: Annotated[str, doc("The whole line. It may still need more words.")]
    label: Annotated[str, doc("What it adds, to show in a list.")]


class CompletionList(TypedDict):
    items: Annotated[list[CompletionView], doc(f"At most {limits.COMPLETIONS}.")]
