"""Kinds of `Call` that let a command go through several routes, and still happen once."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from secrets import token_hex
from typing import Any, Self, TypeVar

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.event import Reply
from astrogate.campaign.records.head import Campaign
from astrogate.campaign.records.viewer import PLAYERS
from astrogate.campaign.world.charts import has_other_crews
from astrogate.common.types import Json
from astrogate.errors import Conflict, Refusal
from astrogate.views.cards.card import Card, Message, private
from astrogate.views.cards.formats import message_view
from service.api.calls import Call, first_uses

T = TypeVar("T")
Answer = tuple[Mapping[str, Any], list[Message]]
"""The route's own reply, and the cards."""
FIELDS = [each.name for each in fields(Call)]


@dataclass(slots=True)
class Asker(Call):
    @classmethod
    def of(cls, call: Call, **changes: Any) -> Self:
        return cls(**{name: getattr(call, name) for name in FIELDS} | changes)

    def reply(self, answer: Answer) -> Json:
        shown, messages = self.with_rolls(answer)
        chat = self.body.get("format", "text")
        return {
            "messages": [message_view(message, chat, self.house) for message in messages],
            "data": shown,
        }

    def with_rolls(self, answer: Answer) -> Answer:
        """Adds a card for the dice of a length of time, if any were rolled."""
        shown, messages = answer
        if not (rolls := shown.get("rolled")):
            return answer
        facts = tuple(
            (f"{it['dice']} {it['name']}", f"{it['total']} ({', '.join(map(str, it['faces']))})")
            for it in rolls
        )
        return shown, [private(self.viewer, Card("Rolled", "", facts, tuple(rolls))), *messages]

    def as_players(self, ask: Callable[[Self], T], own: T) -> T | None:
        """What the players would get by asking the same, if anything."""
        if not (self.viewer.is_gm or self.viewer.ships or self.read(has_other_crews)):
            return own
        try:
            return ask(replace(self, viewer=PLAYERS))
        except Refusal:
            return None


@dataclass(slots=True)
class ChatCall(Asker):
    """Notes whether its reply is a repeat, so that of two clients only one posts it."""

    marks: list[str] = field(default_factory=lambda: [token_hex(8)])
    """This request's, then that of the request which made the reply."""
    around: Callable[[Turn, Callable[[], Any]], Any] = lambda turn, decide: decide()
    """What to make of a decision, within its turn."""
    button: str | None = None

    @property
    def is_repeat(self) -> bool:
        return self.marks[0] != self.marks[-1]

    @property
    def is_answered(self) -> bool:
        return bool(self.repeatable and self.snapshot.record(Reply.address_for(self.repeatable.id)))

    def act(self, decide: Callable[[Turn], T], always: bool = False, secret: bool = False) -> T:
        def marked(turn: Turn) -> tuple[str, T]:
            result = self.around(turn, lambda: decide(turn))
            # A button that only asks something can be clicked again.
            if self.button and turn.undo_label and not first_uses(turn, "button", [self.button]):
                raise Conflict(
                    "That button has been used. To do it again, type the command.",
                    code="button_used",
                )
            return self.marks[0], result

        mark, result = Call.act(self, marked, always, secret)
        self.marks.append(mark)
        return result


@dataclass(slots=True, kw_only=True)
class TurnCall(Asker):
    """Works on a turn that is already open.

    So the names, the order and both views of it come from one moment, and are kept as one reply.
    """

    turn: Turn
    is_quiet: bool = False
    """It is one of several orders, whose events are told together afterwards."""

    @property
    def campaign(self) -> Campaign:
        return self.turn.campaign

    def refresh(self, *addresses: str) -> None:
        """The turn sees its own changes already."""

    def read(self, look: Callable[[Turn], T]) -> T:
        return look(self.turn)

    def act(self, decide: Callable[[Turn], T], always: bool = False, secret: bool = False) -> T:
        return decide(self.turn)
