"""Commands for a ship at rest: repairs, surveys and supplies, and the roll that it waits for."""

from astrogate.common.types import Json
from astrogate.rules import rule_set
from astrogate.views.cards.reference import repair_quote_card
from service.chat import answers
from service.chat.answers import Report, for_both
from service.chat.calls import Answer, TurnCall
from service.chat.parsing import things
from service.chat.parsing.grammar import Command, Verb
from service.routes.agenda import restock
from service.routes.jumps import answer_check
from service.routes.repairs_and_surveys import order_repair, order_survey, quote_repair


def quote(call: TurnCall, command: Command) -> Answer:
    def terms(who: TurnCall) -> Report:
        shown = who.send(quote_repair, command.fields)
        return shown, repair_quote_card(shown)

    return for_both(call, terms)


DRIVE: dict[str, Json] = {"drive": {}}

VERBS = (
    Verb(
        "quote repair",
        "[of|for] {ship:own+}",
        "Falcon",
        "A repair's DC, time and odds, without beginning it.",
        quote,
        quote_repair,
        aliases=("how long to repair", "how long to fix", "repair quote"),
        words=DRIVE,
        turn="discard",
    ),
    Verb(
        "repair",
        "{ship:own+}",
        "Falcon",
        "Repair a drive.",
        answers.order,
        order_repair,
        aliases=("fix",),
        words=DRIVE,
        roll=lambda rules: rule_set(rules).repair_roll,
    ),
    Verb(
        "survey",
        "{ship:own+}",
        "Falcon",
        "Chart where a ship is.",
        answers.order,
        order_survey,
        aliases=("scan",),
        words={word: {} for word in ("here", "system", "this system", "area")},
    ),
    Verb(
        "roll",
        "[for] {ship:waiting}",
        "Falcon 17",
        "Give the roll that a ship waits for. With dice or a table, it rolls those.",
        answers.order,
        answer_check,
        aliases=("rolled", "got", "roll a", "rolled a", "got a"),
        instead=things.a_plain_roll,
    ),
    Verb(
        "restock",
        "{ship:own+}",
        "Falcon",
        "Fill a ship's supplies.",
        answers.order,
        restock,
        aliases=("resupply", "refuel"),
        words={"supplies": {}},
    ),
)
