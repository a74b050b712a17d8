"""Commands for flights at sublight, charts and cached jumps."""

from astrogate import limits
from astrogate.campaign.world.courses import marked_point
from astrogate.common.commands import quoted
from astrogate.common.text import fold, series
from astrogate.common.types import Json
from astrogate.errors import NotFound, listed_at
from astrogate.views.cards.card import Card, private
from astrogate.views.charts import ChartView, spoken_chart
from astrogate.views.words import capitalised, some_of
from service.chat import answers
from service.chat.answers import Shown, carry_out, messages_since, told
from service.chat.calls import Answer, TurnCall
from service.chat.parsing.grammar import Command, Verb
from service.chat.parsing.names import Names
from service.routes.charts import (
    cache_jump,
    forget_cached_jump,
    give_charts,
    list_cached_jumps,
    list_charts,
    take_chart,
)
from service.routes.sublight import order_sublight

MOST_LISTED = 25


def fly(call: TurnCall, command: Command) -> Answer:
    """Order a flight at sublight. Without hours, `to` may name a ship to fly to."""
    body, names = dict(command.fields), Names(call.turn, call.viewer)
    to = body.get("to")
    if to and "hours" not in body and not names.is_place(to) and (ship := names.complete(to)):
        body["to"] = {"ship": ship}
    return carry_out(call, command.route, body)


def give(call: TurnCall, command: Command) -> Answer:
    """Quotes say that a name is meant as typed."""
    names = Names(call.turn, call.viewer)
    unknown = [name for name in command.fields["charts"] if not names.charted(name)]
    off_map = bool(unknown) and all(map(command.words.has_quoted, unknown))
    before = call.turn.head.events
    ship = call.send(command.route, {"off_map": off_map} | command.fields)
    # A crew that hands a chart on does not hear what the other crew is told.
    done = Card(ship["name"], f"It has charts of {series(command.fields['charts'])}.")
    return ship, messages_since(call.turn, call.viewer, before) or [private(call.viewer, done)]


def take(call: TurnCall, command: Command) -> Answer:
    whose = {"ship": command.fields["ship"]}
    *_, ship = (call.send(take_chart, query=whose, name=name) for name in command.fields["charts"])
    gone = f"It no longer has charts of {series(command.fields['charts'])}."
    return ship, [private(call.viewer, Card(ship["name"], gone))]


def _whose(command: Command) -> Json:
    return {"ship": ship} if (ship := command.fields.get("ship")) else {}


def charts(call: TurnCall, command: Command) -> Answer:
    """List the charts, to the asker alone, since another crew may read the chat."""

    def about(chart: ChartView) -> str:
        kind = f"secret {chart['kind']}" if chart["secret"] else chart["kind"]
        # Only its mark tells a point from others in its square.
        exactly = f". Type it as “{chart['name']}”" if marked_point(chart["name"]) else ""
        return f"{kind.capitalize()}, held by {some_of(chart['ships'])}{exactly}"

    page = call.send(list_charts, query={"limit": MOST_LISTED, **_whose(command)})
    facts = tuple(
        (capitalised(spoken_chart(call.turn, each["name"])), about(each)) for each in page["items"]
    )
    return page, [private(call.viewer, Card("Charts", _note(page, "charts of its own"), facts))]


def _note(page: Shown, things: str) -> str:
    if not page["items"]:
        return f"No ship has {things}."
    return f"These are the first {MOST_LISTED}." if page["next"] else ""


def cached(call: TurnCall, command: Command) -> Answer:
    page = call.send(list_cached_jumps, query={"limit": MOST_LISTED, **_whose(command)})
    facts = tuple(
        (
            f"{each['from']['name']} to {each['to']['name']}",
            each["ship"] + ("" if each["ready"] else f", ready {call.turn.date(each['ready_at'])}"),
        )
        for each in page["items"]
    )
    return page, [private(call.viewer, Card("Cached jumps", _note(page, "a jump cached"), facts))]


def uncache(call: TurnCall, command: Command) -> Answer:
    """Forget a cached jump, or without `from` every one to that place."""
    fields = command.fields
    page = call.send(list_cached_jumps, query={"limit": limits.PAGE, **_whose(command)})
    ids = [
        each["id"]
        for each in page["items"]
        if fold(each["to"]["name"]) == fold(fields["to"])
        and fold(fields.get("from") or each["from"]["name"]) == fold(each["from"]["name"])
    ]
    if not ids:
        raise NotFound(
            f"{fields['ship']} has no such jump cached.",
            fix=listed_at("/v1/cached-jumps", f"cached {quoted(fields['ship'])}"),
            code="no_such_id",
        )
    forget_all = (call.send(forget_cached_jump, id=each) for each in ids)
    return told(call.turn, call.viewer, lambda: list(forget_all)[-1])


CHARTS = "[%s] {ship:own+} [chart|charts|coordinates] {charts:charts}"
CHART_WORDS: dict[str, Json] = {word: {} for word in ("a", "the", "its")}

VERBS = (
    Verb(
        "sublight",
        "{ship:own+} to|towards {to:name}? with {with:ships}?",
        "Falcon 6 hours to the belt",
        "Fly in to port, or out for some hours, or to a ship in the system.",
        fly,
        order_sublight,
        aliases=("fly in", "fly out", "land"),
        words={"in": {}, "out": {}},
    ),
    Verb(
        "cache",
        "{ship:own+} [to] {to:place_or_ship} from {from:place}?",
        "Falcon to Yavin",
        "Work a jump out ahead, so that it loads in a minute.",
        answers.order,
        cache_jump,
        words={"jump": {}, "coordinates": {}},
    ),
    Verb(
        "cached",
        "[for|of] {ship:ship}?",
        "",
        "The cached jumps.",
        cached,
        aliases=("cached jumps",),
        turn="discard",
    ),
    Verb(
        "uncache",
        "{ship:own+} [to] {to:place} from {from:place}?",
        "Falcon to Yavin",
        "Forget a cached jump.",
        uncache,
    ),
    Verb("charts", "[for|of] {ship:ship}?", "", "The crew's own charts.", charts, turn="discard"),
    Verb(
        "give",
        CHARTS % "to" + " from {from:ship}?",
        "Falcon chart Ilum",
        "Copy a chart to a ship beside yours. The GM can give any chart.",
        give,
        give_charts,
        words=CHART_WORDS,
    ),
    Verb(
        "take",
        CHARTS % "from",
        "Falcon chart Ilum",
        "Take a chart away.",
        take,
        gm_only=True,
        words=CHART_WORDS,
    ),
)
