"""The GM's commands for a jump that has been ordered: amend, correct, void and witness."""

from astrogate.common.text import series
from astrogate.errors import Conflict
from astrogate.views.cards.card import Card, private
from astrogate.views.common import place_of
from astrogate.views.words import spoken_place
from service.chat import answers
from service.chat.answers import on_jump
from service.chat.calls import Answer, TurnCall
from service.chat.parsing.grammar import Command, Verb
from service.chat.parsing.words import NotUnderstood
from service.routes.jumps import amend_jump, void_jump
from service.routes.traces_and_pursuits import list_traces, name_witnesses


def amend(call: TurnCall, command: Command) -> Answer:
    """The players are told of a correction, and of nothing else."""
    if not command.fields.keys() - {"ship", *command.verb.fixed}:
        raise NotUnderstood(
            "Say what to change: `to PLACE`, `arrives day 20` or `roll 17`.",
            form=f"{command.words.text} to PLACE",
        )
    shown, messages = on_jump(call, command)
    if command.fields.get("correct"):
        return shown, messages
    return shown, [message for message in messages if message.audience != "players"] or [
        private(call.viewer, messages[0].card)
    ]


def witness(call: TurnCall, command: Command) -> Answer:
    """Add ships to the witnesses of a ship's latest departure."""
    name = command.fields["ship"]
    traces = call.send(list_traces, query={"ship": name, "last": 1})["items"]
    if not traces:
        raise Conflict(f"No departure of {name} is known.", code="no_such_trace")
    witnesses = [*traces[0]["witnesses"], *command.fields["witnesses"]]
    shown = call.send(command.route, {"witnesses": witnesses}, id=traces[0]["id"])
    origin = spoken_place(call.turn, place_of(shown["from"]))
    told = f"{series(shown['witnesses'])} saw it leave {origin}, and can follow."
    return shown, [private(call.viewer, Card(f"{shown['ship']}: witnesses", told))]


AMEND = (
    "{ship:own+} to {to:place_or_ship}? arrives|arrive|arriving|arrival|due {arrives_at:moment}?"
)

VERBS = (
    Verb(
        "amend",
        AMEND,
        "Falcon to Naboo",
        "Change a jump in flight, in secret: where to, when it arrives, or its roll.",
        amend,
        amend_jump,
        after_ship=("arrives",),
        gm_only=True,
    ),
    Verb(
        "correct",
        AMEND,
        "Falcon to Naboo",
        "The same for a slip: as if it had been ordered so.",
        amend,
        amend_jump,
        gm_only=True,
        fixed={"correct": True},
    ),
    Verb(
        "void",
        "{ship:busy+}",
        "Falcon",
        "Take back a jump in flight, as if it had not been ordered.",
        answers.on_jump,
        void_jump,
        words={"jump": {}},
        gm_only=True,
    ),
    Verb(
        "witness",
        "{witnesses:ships} for|of {ship:ship}",
        "Falcon for Slave I",
        "Say that a ship saw another leave, so that it can follow.",
        witness,
        name_witnesses,
        gm_only=True,
    ),
)
