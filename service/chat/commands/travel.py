"""Commands that move a ship, or ask what that would take."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

from astrogate import limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.viewer import GM
from astrogate.campaign.world.courses import is_hidden
from astrogate.campaign.world.maps import galaxy_for
from astrogate.campaign.world.risk import TooRisky
from astrogate.campaign.world.visibility import crewed_ship
from astrogate.common.types import Json
from astrogate.errors import Conflict
from astrogate.galaxy.planner.trip import without
from astrogate.rules.places import Place
from astrogate.schemas.forms import Form, form
from astrogate.schemas.jumps import quote_form
from astrogate.schemas.ships import sheet_fields
from astrogate.views.cards.card import Card, private, split
from astrogate.views.cards.courses import (
    jump_working_card,
    plan_card,
    quote_card,
    quote_working_card,
    repair_working_card,
)
from astrogate.views.courses import QuoteView
from astrogate.views.pursuits import PursuitView
from service.api.listing import ACTIVITY_ROUTES
from service.chat import answers, deadly
from service.chat.answers import Report, body_of, carry_out, for_both
from service.chat.calls import Answer, Asker, ChatCall, TurnCall
from service.chat.commands import groups
from service.chat.commands.ambushes import lower
from service.chat.parsing import things
from service.chat.parsing.grammar import Command, Verb
from service.chat.parsing.names import Names, only_ship
from service.routes.jumps import interrupt_jump, order_jump, quote_jump
from service.routes.plans_and_voyages import VOYAGES, order_voyage, plan_trip
from service.routes.ships import edit_ship, get_ship, put_ship
from service.routes.traces_and_pursuits import edit_pursuit, list_traces, order_pursuit

WITH_DEADLINES = ("summary", "caveat", "timing", "deadlines", "missed_elsewhere")
"""The fields of a quote or a plan that the GM's own deadlines change."""


def quote(call: TurnCall, command: Command) -> Answer:
    """Quote a jump. It may try another hyperdrive, and with `from` it needs no ship."""
    fields = dict(command.fields)
    tried = {"hyperdrive": fields.pop("hyperdrive")} if "hyperdrive" in fields else {}
    if "ship" not in fields:
        fields["ship"], *fields["with"] = fields.get("with") or [_any_ship(call)]
    if not tried:
        return ask(call, command._replace(fields=fields), quote_card)
    name = crewed_ship(call.turn, call.viewer, fields["ship"]).name
    # The turn is thrown away, so a player may try it too.
    rating = replace(call, viewer=GM).send(edit_ship, tried, name=name)["hyperdrive"]

    def card_of(turn: Turn, shown: QuoteView, body: Json) -> Card:
        card = quote_card(turn, shown, body)
        return card._replace(facts=(*card.facts, ("Hyperdrive", f"x{rating}")), actions=(), why="")

    return ask(call, command._replace(fields=fields), card_of)


def _any_ship(call: TurnCall) -> str:
    """One of the token's own, or for a GM who has no single one a plain ship made for the turn."""
    own = Names(call.turn, call.viewer).own_ships
    if not call.viewer.is_gm or len(own) == 1:
        return only_ship(own[:1], "quote Falcon from Hoth to Naboo")
    sheet = {"location": "Anywhere", "off_map": True, "party": True}
    return call.send(put_ship, sheet, name="A plain ship")["name"]


def how_far(call: TurnCall, command: Command) -> Answer:
    """A quote, with the working that gives the distance."""
    own = Names(call.turn, call.viewer).own_ships
    ship = (
        _any_ship(call)
        if "from" in command.fields
        else only_ship(own, "how far is Hoth from Naboo")
    )

    def card_of(turn: Turn, shown: QuoteView, body: Json) -> Card:
        card = quote_card(turn, shown, body)
        return card._replace(text=card.working, working=(), why="")

    return ask(call, command._replace(fields={"ship": ship} | command.fields), card_of)


def plan_within(call: TurnCall, command: Command) -> Answer:
    return ask(call, command, plan_card)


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
                f"For that of a quote, type “why {ship['name']} to PLACE”.",
                code="no_such_trace",
            )
        doing = {"kind": "jump", "id": traces[0]["id"]}
    shown = call.send(ACTIVITY_ROUTES[doing["kind"]].one, id=doing["id"])
    card_of = jump_working_card if doing["kind"] == "jump" else repair_working_card
    return shown, card_of(call.turn, shown)


def resume(call: ChatCall, command: Command) -> Json:
    if not _too_risky_pursuit(call, command):
        return deadly.voyage(call, _resumed(call, command))

    def decide(turn: Turn) -> Json:
        return call.reply(resume_within(TurnCall.of(call, repeatable=None, turn=turn), command))

    return call.act(decide)


def resume_within(call: TurnCall, command: Command) -> Answer:
    pursuit = _too_risky_pursuit(call, command)
    if not pursuit or not (risk := pursuit["risk"]):
        return deadly.order(call, _resumed(call, command))
    if not command.fields.get("anyway"):
        raise deadly.Question(command, TooRisky(risk, pursuit["summary"]), label="Go anyway")
    return carry_out(call, edit_pursuit, {"accept_risk": risk}, id=pursuit["id"])


def _pursuit(call: Asker, command: Command) -> PursuitView | None:
    order = call.send(get_ship, name=command.fields["ship"]).get("standing_order")
    if not order or order["kind"] != "pursuit":
        return None
    pursuit: PursuitView = call.send(ACTIVITY_ROUTES["pursuit"].one, id=order["id"])
    return pursuit


def _too_risky_pursuit(call: Asker, command: Command) -> PursuitView | None:
    pursuit = _pursuit(call, command)
    return pursuit if pursuit and pursuit["risk"] else None


def spring(call: TurnCall, command: Command) -> Answer:
    pursuit = _pursuit(call, command)
    if not pursuit:
        ship = call.send(get_ship, name=command.fields["ship"])["name"]
        raise Conflict(f"{ship} is tailing no ship. “tail” sets it on one.", code="already_over")
    if pursuit["status"] != "tailing":
        raise Conflict(
            f"{pursuit['ship']} is not beside {pursuit['quarry']}. Wait until it has caught up.",
            code="not_together",
        )
    return carry_out(call, edit_pursuit, {"tail": False}, id=pursuit["id"])


def _resumed(call: Asker, command: Command) -> Command:
    name = call.send(get_ship, name=command.fields["ship"])["name"]
    query = {"ship": name, "limit": limits.PAGE}
    while (page := call.send(VOYAGES.page, query=query))["next"]:
        query["after"] = page["next"]
    if not page["items"] or not (order := page["items"][-1]["resume"]):
        raise Conflict(
            f"{name} has no halted voyage that you can take up. “voyage” begins one.",
            code="already_over",
        )
    voyage = command.grammar.verbs["voyage"]
    return command._replace(verb=voyage, fields=order | command.fields)


def stop(call: TurnCall, command: Command) -> Answer:
    """A pursuit or a voyage first, which leaves the leg under way to a second `stop`.

    A ship that is doing nothing else lowers its field.
    """
    record = crewed_ship(call.turn, call.viewer, command.fields["ship"])
    is_idle = not (record.activity or record.standing_order or "what" in command.fields)
    if record.interdicting and is_idle and call.viewer.is_gm:
        return lower(call, command)
    name = record.name
    ship = call.send(get_ship, name=name)
    wanted = command.fields.get("what")
    doings = (ship["standing_order"], ship["activity"])
    doing = next((each for each in doings if each and wanted in (None, each["kind"])), None)
    if not doing:
        what = f"has no {wanted}" if wanted else "is doing nothing"
        raise Conflict(f"{name} {what} that can be stopped.", code="already_over")
    return carry_out(
        call, ACTIVITY_ROUTES[doing["kind"]].call_off or interrupt_jump, {}, id=doing["id"]
    )


def by_way_of(trip: str) -> Callable[[Command], Command]:
    """`to Dagobah then Sullust` goes to Sullust via Dagobah, which takes the command `trip`.

    With a time, as in `to Sullust in 3 days`, it is scheduled.
    """

    def refine(command: Command) -> Command:
        fields = dict(command.fields)
        if later := fields.pop("then", None):
            stops = [*fields.get("via", ()), fields.get("to"), *later[:-1]]
            fields |= {"via": stops, "to": later[-1]}
        verb = command.grammar.verbs[trip] if "via" in fields else command.verb
        when, order = fields.pop("when", None), command._replace(verb=verb, fields=fields)
        later = {"at": when, "order": order}
        return order._replace(verb=command.grammar.verbs["on"], fields=later) if when else order

    return refine


def _or_an_entry(command: Command) -> Command:
    """`cancel the spice reminder` takes an entry off the agenda."""
    if command.fields.get("what") not in ("note", "deadline"):
        return command
    words = str(command.fields["ship"]).removeprefix("the ")
    return command._replace(
        verb=command.grammar.verbs["unschedule"],
        fields={"entry": words, "kind": command.fields["what"]},
    )


@cache
def _quote_options(rules: str) -> Form:
    tried = {"hyperdrive": sheet_fields(rules)["hyperdrive"]}
    return form("QuoteOptions", {**quote_form(rules).fields, **tried})


TO = "[to|for|towards|->|→|>] {to:place_or_ship}"
FROM, WITH = "from {from:place}", "with|using {with:ships}?"
WHEN = "on|in|at {when:later}?"
STOPS = "via|through {via:places}? then {then:places}?"
COURSE = f"{TO} or after|follow|following {{follow:quarry}} {STOPS} {WITH}"
TRIP = (
    f"{{ship:own+}} {TO} {STOPS} avoid|avoiding {{avoid:places}}? "
    f"by|before {{arrive_by:date}}? {FROM}? {WITH}"
)
ARRIVE: dict[str, Json] = {"arrive": {}, "arriving": {}}
CHASE = "[with|using] {ship:own+} [after|behind|to|->|→|>] {%s:quarry} from {from:place}?"
DRIVE: dict[str, Json] = {word: {} for word in ("drive", "drives", "hyperdrive", "engines")}

VERBS = (
    Verb(
        "jump",
        f"{{ship:own+}} {COURSE} {FROM}? {WHEN}",
        "Falcon to Tatooine unposted",
        "Order a jump.",
        deadly.order,
        order_jump,
        words=deadly.ANYWAY,
        aliases=("j", "hyperjump", "go", "fly", "head", "travel", "send", "set course"),
        for_group=groups.JUMP,
        instead=things.a_flight,
        refine=by_way_of("voyage"),
        can_be_scheduled=True,
        takes_sheet=True,
    ),
    Verb(
        "quote",
        f"{{ship:own+}} or {FROM} {COURSE}",
        "Falcon to Tatooine",
        "The figures and odds, without jumping.",
        quote,
        quote_jump,
        aliases=(
            *("odds", "q", "how long", "quote jump", "what are odds", "what are chances"),
            *("risk", "chance", "what is risk", "what's risk"),
            *(f"can {who} {do}" for who in ("we", "i") for do in ("jump", "get", "reach", "go")),
        ),
        refine=by_way_of("plan"),
        form=_quote_options,
        words={
            **{f"{verb} it take": {} for verb in ("would", "will", "does")},
            **{word: {} for word in ("is it", "to get", "to jump", "to fly", "to travel")},
        },
        turn="discard",
        takes_sheet=True,
    ),
    Verb(
        "how far",
        "[to] {to:place_or_ship} [from] {from:place_or_ship}?",
        "is Tatooine from Naboo",
        "The distance, and a quote for it.",
        how_far,
        quote_jump,
        aliases=("distance",),
        turn="discard",
        words={word: {} for word in ("is", "is it", "away", "between", "from here")},
    ),
    Verb(
        "why",
        f"{{ship:own}} {TO}? after|follow|following {{follow:quarry}}? {FROM}? {WITH}",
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
        aliases=(
            "route",
            "plot",
            "plot course",
            "plan route",
            "plan trip",
            "safest route",
            "safest way",
            "best route",
        ),
        refine=by_way_of("plan"),
        within=plan_within,
        words=ARRIVE,
        turn="none",
    ),
    Verb(
        "voyage",
        f"{TRIP} {WHEN}",
        "Falcon to Tatooine",
        "Fly that plan, leg by leg.",
        deadly.voyage,
        order_voyage,
        words=deadly.ANYWAY | ARRIVE,
        refine=by_way_of("voyage"),
        aliases=("fly safe way", "take safe way", "take safe route", "fly safely"),
        within=deadly.order,
        can_be_scheduled=True,
        turn="none",
    ),
    Verb(
        "resume",
        "{ship:own+}",
        "Falcon",
        "Take up a halted voyage, or a pursuit that is too risky.",
        resume,
        aliases=("continue",),
        within=resume_within,
        turn="none",
        words={"voyage": {}, "pursuit": {}, **deadly.ANYWAY},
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
        "tail",
        CHASE % "quarry",
        "Falcon with Slave I",
        "Follow a ship wherever it goes, without catching it.",
        deadly.order,
        order_pursuit,
        words=deadly.ANYWAY,
        fixed={"tail": True},
        takes_sheet=True,
    ),
    Verb(
        "spring",
        "[with] {ship:own+}",
        "Slave I",
        "Have a ship catch the one that it is tailing.",
        spring,
        aliases=("spring the trap", "spring trap", "pounce"),
    ),
    Verb(
        "stop",
        "[of] {ship:busy+}",
        "Falcon",
        "Call off what a ship is doing.",
        stop,
        aliases=("cancel", "call off", "abort", "halt"),
        words={
            **{kind: {"what": kind} for kind in ("jump", "repair", "survey", "voyage", "pursuit")},
            "chase": {"what": "pursuit"},
            **{word: {"what": "repair"} for word in ("repairs", "repairing")},
            "reminder": {"what": "note"},
            "deadline": {"what": "deadline"},
        },
        refine=_or_an_entry,
    ),
    Verb(
        "pull out",
        "{ship:busy+}",
        "Falcon",
        "Bring a ship out of hyperspace where it is.",
        answers.on_jump,
        interrupt_jump,
        aliases=("pull", "interrupt", "drop out", "shut off", "shut down", "cut"),
        words=DRIVE | {word: {} for word in ("out", "hyperspace", "jump")},
    ),
)
