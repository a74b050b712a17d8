"""Commands that move a ship, or ask what that would take."""

from collections.abc import Callable
from typing import Any

from astrogate import limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.world.courses import is_hidden
from astrogate.campaign.world.maps import galaxy_for
from astrogate.campaign.world.visibility import crewed_ship
from astrogate.common.types import Json
from astrogate.errors import Conflict
from astrogate.galaxy.planner.trip import without
from astrogate.rules.places import Place
from astrogate.views.cards.card import Card, private, split
from astrogate.views.cards.courses import (
    jump_working_card,
    plan_card,
    quote_card,
    quote_working_card,
    repair_working_card,
)
from service.api.listing import ACTIVITY_ROUTES
from service.chat import answers, deadly
from service.chat.answers import Report, body_of, carry_out, for_both
from service.chat.calls import Answer, Asker, ChatCall, TurnCall
from service.chat.commands.ambushes import lower
from service.chat.parsing.grammar import Command, Verb
from service.routes.jumps import interrupt_jump, order_jump, quote_jump
from service.routes.plans_and_voyages import VOYAGES, order_voyage, plan_trip
from service.routes.ships import get_ship
from service.routes.traces_and_pursuits import list_traces, order_pursuit

WITH_DEADLINES = ("summary", "caveat", "timing", "deadlines", "missed_elsewhere")
"""The fields of a quote or a plan that the GM's own deadlines change."""


def quote(call: TurnCall, command: Command) -> Answer:
    return ask(call, command, quote_card)


def plan(call: ChatCall, command: Command) -> Json:
    """The search is made outside any turn, where it holds up none of the campaign's orders."""
    reply = call.reply(ask(Asker.of(call, repeatable=None), command, plan_card))
    return call.answer(lambda turn: reply)


def ask(call: Asker, command: Command, card_of: Callable[[Turn, Any, Json], Card]) -> Answer:
    """A quote or a plan is public only if the players, asking the same, would get the same."""
    body = body_of(call, command)

    def asking(who: Asker) -> Json:
        shown: Json = who.send(command.route, body)
        return shown

    def is_secret(turn: Turn) -> bool:
        # To the players a hidden system is just another name, which the card would repeat.
        galaxy = galaxy_for(turn, call.viewer)
        named = (body.get("from"), body.get("to"), *body.get("via", ()), *body.get("avoid", ()))
        return any(isinstance(name, str) and is_hidden(galaxy, Place(name)) for name in named)

    def card(answer: Json) -> Card:
        made = call.read(lambda turn: card_of(turn, answer, body))
        # The buttons would fly the ship as it is saved, and not as it was tried out.
        return made._replace(actions=(), why="") if call.body.get("sheet") else made

    shown = asking(call)
    own = card(shown)
    theirs = None if call.read(is_secret) else call.as_players(asking, shown)
    if not theirs or without(theirs, WITH_DEADLINES) != without(shown, WITH_DEADLINES):
        return shown, [private(call.viewer, own)]
    return shown, split(call.viewer, own, own if theirs == shown else card(theirs))


def why(call: TurnCall, command: Command) -> Answer:
    if command.fields.keys() & {"to", "follow"}:
        return ask(call, command, lambda turn, quote, _: quote_working_card(turn, quote))
    return for_both(call, lambda who: _latest(who, command.fields["ship"]))


def _latest(call: TurnCall, name: str) -> Report:
    ship = call.send(get_ship, name=name)
    doing = ship.get("activity")
    if not doing or doing["kind"] not in ("jump", "repair"):
        traces = call.send(list_traces, query={"ship": ship["name"], "last": 1})["items"]
        if not traces or "status" not in ship:
            raise Conflict(
                f"{ship['name']} has made no jump whose working you can see. "
                f"For that of a quote, type “why {ship['name']} to PLACE”."
            )
        doing = {"kind": "jump", "id": traces[0]["id"]}
    shown = call.send(ACTIVITY_ROUTES[doing["kind"]].one, id=doing["id"])
    card_of = jump_working_card if doing["kind"] == "jump" else repair_working_card
    return shown, card_of(call.turn, shown)


def resume(call: ChatCall, command: Command) -> Json:
    name = call.send(get_ship, name=command.fields["ship"])["name"]
    query = {"ship": name, "limit": limits.PAGE}
    while (page := call.send(VOYAGES.page, query=query))["next"]:
        query["after"] = page["next"]
    if not page["items"] or not (order := page["items"][-1]["resume"]):
        raise Conflict(f"{name} has no halted voyage that you can take up. “voyage” begins one.")
    voyage = command.grammar.verbs["voyage"]
    return deadly.voyage(call, command._replace(verb=voyage, fields=order | command.fields))


def stop(call: TurnCall, command: Command) -> Answer:
    """A pursuit or a voyage first, which leaves the leg under way to a second `stop`.

    A ship that is doing nothing else lowers its field.
    """
    record = crewed_ship(call.turn, call.viewer, command.fields["ship"])
    if record.interdicting and not (record.activity or record.standing_order) and call.viewer.is_gm:
        return lower(call, command)
    name = record.name
    ship = call.send(get_ship, name=name)
    doing = ship["standing_order"] or ship["activity"]
    if not doing:
        raise Conflict(f"{name} is doing nothing that can be stopped.")
    return carry_out(
        call, ACTIVITY_ROUTES[doing["kind"]].call_off or interrupt_jump, {}, id=doing["id"]
    )


TO = "[to|for|towards|->|→|>] {to:place_or_ship}"
FROM_AND_WITH = "from {from:place}? with|using {with:ships}?"
JUMP = f"{{ship:own}} {TO} or after|follow|following {{follow:quarry}} {FROM_AND_WITH}"
TRIP = (
    f"{{ship:own}} {TO} via {{via:places}}? avoid|avoiding {{avoid:places}}? "
    f"by|before {{arrive_by:date}}? {FROM_AND_WITH}"
)
ARRIVE: dict[str, Json] = {"arrive": {}, "arriving": {}}
CHASE = "[with|using] {ship:own} [after|behind|to|->|→|>] {%s:quarry} from {from:place}?"

VERBS = (
    Verb(
        "jump",
        JUMP,
        "Falcon to Tatooine unposted",
        "Order a jump.",
        deadly.order,
        order_jump,
        words=deadly.ANYWAY,
        aliases=("j",),
        takes_sheet=True,
    ),
    Verb(
        "quote",
        JUMP,
        "Falcon to Tatooine",
        "The figures and odds, without jumping.",
        quote,
        quote_jump,
        aliases=("odds", "q"),
        turn="discard",
        takes_sheet=True,
    ),
    Verb(
        "why",
        JUMP.replace("} or ", "}? ").replace("quarry}", "quarry}?"),
        "Falcon",
        "The working of a ship's latest jump, or with a destination that of a quote.",
        why,
        quote_jump,
        aliases=("explain",),
        turn="discard",
    ),
    Verb(
        "plan",
        TRIP,
        "Falcon to Tatooine 80%",
        "Find a safe way, in several jumps if need be.",
        plan,
        plan_trip,
        aliases=("route",),
        words=ARRIVE,
        turn="none",
    ),
    Verb(
        "voyage",
        TRIP,
        "Falcon to Tatooine",
        "Fly that plan, leg by leg.",
        deadly.voyage,
        order_voyage,
        words=deadly.ANYWAY | ARRIVE,
        turn="none",
    ),
    Verb(
        "resume",
        "{ship:own}",
        "Falcon",
        "Take a halted voyage up again.",
        resume,
        aliases=("continue",),
        turn="none",
        words={"voyage": {}, **deadly.ANYWAY},
    ),
    Verb(
        "follow",
        CHASE % "follow",
        "Slave I with Falcon",
        "Jump after a ship that left from here.",
        deadly.order,
        order_jump,
        words=deadly.ANYWAY,
        takes_sheet=True,
    ),
    Verb(
        "pursue",
        CHASE % "quarry",
        "Slave I with Falcon",
        "Follow a ship until it is caught or lost.",
        deadly.order,
        order_pursuit,
        words=deadly.ANYWAY,
        aliases=("chase",),
        takes_sheet=True,
    ),
    Verb(
        "stop",
        "{ship:own}",
        "Falcon",
        "Call off what a ship is doing.",
        stop,
        aliases=("cancel", "call off"),
    ),
    Verb(
        "pull out",
        "{ship:own}",
        "Falcon",
        "Bring a ship out of hyperspace where it is.",
        answers.on_jump,
        interrupt_jump,
        aliases=("pull", "interrupt", "drop out", "shut off"),
    ),
)
