"""Asking before an order that needs confirmation. The route judges, and `anyway` accepts."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from astrogate.campaign.world.risk import TooRisky, risk_in
from astrogate.common.commands import Action
from astrogate.common.text import percent
from astrogate.common.types import Json
from astrogate.errors import Fix, Refusal
from astrogate.views.words import rough_duration
from service.chat import answers
from service.chat.calls import Answer, Asker, ChatCall, TurnCall
from service.chat.parsing.grammar import Command
from service.routes.plans_and_voyages import plan_trip

ANYWAY = {"anyway": {"anyway": True}}
"""The word, for a command's entry in the table."""


class Question(TooRisky):
    def __init__(
        self, command: Command, risky: TooRisky, advice: str = "", *safer: Action, label: str = ""
    ) -> None:
        self.command, self.risky = command, risky
        label = label or f"{command.verb.name.capitalize()} anyway"
        how = "To take the risk, add “anyway”."
        fix = Fix(how, how, actions=(*safer, Action(label, command.words.with_word("anyway"))))
        # A dialog's fields are not in the text, so its client has to ask in its own way.
        fix = Fix(how, "") if command.is_prefilled else fix
        super().__init__(risky.risk, f"{risky.cause} Nothing is ordered yet. {advice}".strip(), fix)


def to_be_judged(command: Command) -> Command:
    fields = dict(command.fields)
    fields["if_risky"] = "accept" if fields.pop("anyway", False) else "ask"
    return command._replace(fields=fields)


@contextmanager
def asking(command: Command) -> Iterator[Command]:
    try:
        yield to_be_judged(command)
    except TooRisky as risky:
        raise Question(command, risky) from None


def order(call: TurnCall, command: Command) -> Answer:
    with asking(command) as judged:
        return answers.order(call, judged)


def voyage(call: ChatCall, command: Command) -> Json:
    with asking(command) as judged:
        return answers.voyage(call, judged)


def with_safer_way(call: ChatCall, question: Question) -> Question:
    """Say what a voyage would reach. The search is made outside the refused order's turn."""
    command = question.command
    if command.verb.name != "jump" or "to" not in command.fields or call.body.get("sheet"):
        return question
    asker = Asker.of(call, repeatable=None)
    with suppress(Refusal):
        plan = asker.send(plan_trip, answers.body_of(asker, command))
        risk, legs = risk_in(dict(plan["odds"])), len(plan["legs"])
        if risk >= question.risk:
            return Question(command, question.risky, "No safer way was found.")
        advice = (
            f"{f'A voyage of {legs} jumps' if legs > 1 else 'A more careful jump'} takes "
            f"{rough_duration(plan['total_seconds'])}, with a {percent(plan['chance'])} chance "
            f"that all goes well and a risk of {percent(risk)}."
        )
        safely = Action("Fly the safe way", command.words.replaced(0, 1, "voyage").strip())
        return Question(command, question.risky, advice, safely)
    return question
