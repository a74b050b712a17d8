"""Commands that only look: `status` and `traces`."""

from astrogate.campaign.notes.lookup import notes_of_ship
from astrogate.views.cards.status import fleet_card, ship_card, traces_card
from service.chat.answers import Report, doings, for_both
from service.chat.calls import Answer, TurnCall
from service.chat.commands import groups, notes
from service.chat.parsing.grammar import Command, Verb
from service.chat.parsing.names import Names
from service.routes.ships import get_ship, list_ships
from service.routes.traces_and_pursuits import list_traces

MOST_SHIPS = 20
MOST_TRACES = 10


def own_status(call: TurnCall, command: Command) -> Answer:
    own = Names(call.turn, call.viewer).own_ships
    only = {"ship": own[0].name} if len(own) == 1 else {}
    return status(call, command._replace(fields=only | command.fields), is_own=True)


def status(call: TurnCall, command: Command, is_own: bool = False) -> Answer:
    def fleet(who: TurnCall) -> Report:
        page = who.send(list_ships, query={"limit": MOST_SHIPS, "party": is_own})
        ships = [(ship, doings(who, ship)) for ship in page["items"]]
        return page, fleet_card(who.turn, ships, bool(page["next"]))

    def one_ship(who: TurnCall) -> Report:
        ship = who.send(get_ship, name=command.fields["ship"])
        card = ship_card(who.turn, ship, doings(who, ship, standing_order=True))
        found = notes_of_ship(who.turn, who.viewer, who.turn.ship_called(ship["name"]))
        return ship, notes.showing(who, card, found)

    return for_both(call, one_ship if command.fields.get("ship") else fleet)


def traces(call: TurnCall, command: Command) -> Answer:
    query = command.fields | {"last": MOST_TRACES}
    if query.pop("here", False):
        query["from"] = Names(call.turn, call.viewer).here().name

    def latest(who: TurnCall) -> Report:
        page = who.send(list_traces, query=query)
        return page, traces_card(who.turn, page["items"])

    return for_both(call, latest)


VERBS = (
    Verb(
        "status",
        "[of|for] {ship:ship+}?",
        "Falcon",
        "One ship, or without a name all of them.",
        status,
        aliases=("ships", "fleet", "sheet", "stats"),
        turn="discard",
        words={"all": {}},
        for_group=groups.STATUS,
    ),
    Verb(
        "where are we",
        "[of|for|with] {ship:ship+}?",
        "",
        "The status of your own ships.",
        own_status,
        aliases=(
            *(
                "where am i",
                "eta",
                "how long left",
                "are we there yet",
                "when do we arrive",
                "how long until we arrive",
            ),
            *("supplies", "what is wrong", "what's wrong", "damage report"),
        ),
        turn="discard",
    ),
    Verb(
        "traces",
        "[of|by] {ship:quarry}? [from|at] {from:place}?",
        "from Coruscant",
        "The latest departures.",
        traces,
        aliases=("trace", "departures", "who left"),
        words={"here": {"here": True}},
        turn="discard",
    ),
)
