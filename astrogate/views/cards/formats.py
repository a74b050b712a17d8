"""Writing a card for a chat, so that whatever a name holds stays text there."""

import re
from collections.abc import Callable
from html import escape
from string import punctuation
from typing import Annotated, NamedTuple, TypedDict

from astrogate.common.commands import Action, OwedRoll
from astrogate.common.dates import dates_in
from astrogate.common.types import doc
from astrogate.rules.contract import HouseRules
from astrogate.views.cards.card import Audience, Message
from astrogate.views.common import RollView
from astrogate.views.webhook_bodies import DISCORD_CONTENT, for_discord, within
from astrogate.views.words import sentences

NO_HOUSE_RULES = HouseRules()
MOST_DICE = 40
LEAST_ROOM = 400
"""For the text of a Discord card. Facts make way for it."""

_ENRICHED = re.compile(r"[\[@]|:(?=//)|(?<=www)\.", re.IGNORECASE)
_ENTITIES = {ord(mark): f"&#{ord(mark)};" for mark in punctuation}
_SIDES = re.compile(r"d([0-9]+)")


class DieView(TypedDict):
    sides: int
    face: int


class ActionView(TypedDict):
    label: Annotated[str, doc("Plain text, not escaped for any chat.")]
    text: Annotated[str, doc("The command to send, with the token of whoever clicks.")]


class MessageView(TypedDict):
    audience: Annotated[Audience, doc("Only `players` may be shown to everyone.")]
    content: Annotated[str, doc("Escaped for the chat, and ready to post.")]
    event: Annotated[str | None, doc("The event that it tells of. Post it once for each audience.")]
    dice: list[DieView]
    actions: Annotated[list[ActionView], doc("The commands that would usually come next.")]
    roll_owed: Annotated[bool, doc("The game waits for a roll, which one of `actions` gives.")]
    dates: Annotated[dict[str, int], doc("The game time of each date that the card names.")]


class Written(NamedTuple):
    """A card with its sentences joined."""

    title: str
    text: str
    facts: list[tuple[str, str]]
    working: tuple[str, ...]


def _text(card: Written) -> str:
    facts = (f"{label}: {value}" for label, value in card.facts)
    return "\n".join(filter(None, (card.title, *facts, card.text)))


def _foundry(card: Written) -> str:
    def safe(text: str) -> str:
        # Foundry finds rolls and links in decoded text, but only within one text node.
        return _ENRICHED.sub(lambda found: f"<span>{found[0]}</span>", escape(text))

    rows = "".join(f"<tr><th>{safe(a)}</th><td>{safe(b)}</td></tr>" for a, b in card.facts)
    table = f"<table>{rows}</table>" if rows else ""
    text = f"<p>{safe(card.text)}</p>" if card.text else ""
    working = "".join(f"<p>{safe(line)}</p>" for line in card.working)
    folded = f"<details><summary>Why</summary>{working}</details>" if working else ""
    return f'<div class="astrogate-card"><h4>{safe(card.title)}</h4>{table}{text}{folded}</div>'


def _roll20(card: Written) -> str:
    rows: dict[str, str] = {}
    for label, value in (*card.facts, *((("Log", card.text),) if card.text else ())):
        # A template shows one row for each label, and takes `name` for its title.
        while label in rows or label == "name":
            label += "\xa0"
        rows[label] = value
    cells = (
        f"{{{{{label.translate(_ENTITIES)}={value.translate(_ENTITIES)}}}}}"
        for label, value in {"name": card.title, **rows}.items()
    )
    return " ".join(("&{template:default}", *cells))


def _discord(card: Written) -> str:
    lines = [f"**{for_discord(card.title)}**"]
    lines += [f"**{for_discord(label)}:** {for_discord(value)}" for label, value in card.facts]
    while (room := DISCORD_CONTENT - len("\n".join(lines).encode("utf-16-le")) // 2) < LEAST_ROOM:
        lines.pop()
    return "\n".join([*lines, within(room - 1, for_discord, card.text)]).rstrip()


FORMATS: dict[str, Callable[[Written], str]] = {
    "text": _text,
    "foundry": _foundry,
    "roll20": _roll20,
    "discord": _discord,
}


def message_view(message: Message, chat: str, house: HouseRules = NO_HOUSE_RULES) -> MessageView:
    card = message.card
    title = f"{card.title} ({card.date})" if card.date else card.title
    # A line break would end a whisper.
    text = " ".join(sentences(card.text).splitlines())
    facts = [(label, sentences(value)) for label, value in card.facts]
    written = Written(title, text, facts, card.working)
    content = FORMATS[chat](written)
    why = [Action("Why", card.why)] if card.why and chat != "foundry" else []
    if chat == "roll20" and message.audience != "players":
        content = f"/w gm {content}"
    return {
        "audience": message.audience,
        "content": content,
        "event": message.event,
        "roll_owed": any(isinstance(action, OwedRoll) for action in card.actions),
        "dates": dates_in(_text(written), house),
        "dice": [die for roll in card.rolls for die in _dice(roll)][:MOST_DICE],
        "actions": [{"label": label, "text": text} for label, text in (*card.actions, *why)],
    }


def _dice(roll: RollView) -> list[DieView]:
    # A code such as `4D+2` names no sides.
    sides = _SIDES.search(roll.get("dice", ""))
    return [{"sides": int(sides[1]) if sides else 6, "face": f} for f in roll.get("faces", ())]
