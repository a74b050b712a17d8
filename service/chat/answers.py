"""What the commands' handlers share: calling a route, and addressing the cards of its reply."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.event import Event
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import EVERYONE, PLAYERS, Viewer
from astrogate.campaign.world import feed
from astrogate.campaign.world.visibility import crewed_ship, current_activities, seen_ship
from astrogate.common.text import fold
from astrogate.common.types import Json
from astrogate.errors import Conflict
from astrogate.views.cards.card import Card, Message, private, split
from astrogate.views.cards.status import Doing
from astrogate.views.messages import event_messages
from astrogate.views.ships import ShipView
from service.api.listing import ACTIVITY_ROUTES
from service.api.routing import Route
from service.chat.calls import Answer, Asker, ChatCall, TurnCall
from service.chat.parsing.grammar import Command
from service.routes.jumps import JUMPS
from service.routes.ships import edit_ship, put_ship

Shown = Mapping[str, Any]
"""The reply of a route that a command's row in the table names."""
Report = tuple[Shown, Card]


def order(call: TurnCall, command: Command) -> Answer:
    """Send the fields to the command's route, and tell of what happens."""
    return carry_out(call, command.route, body_of(call, command))


def body_of(call: Asker, command: Command) -> Json:
    """The body for the command's route.

    Where the route takes no `from`, that only says where the speaker believes the ship to be.
    """
    body, form = dict(command.fields), command.verb.form_under(call.rules)
    if "from" in body and form and "from" not in form.fields:
        origin = body.pop("from")
        ship = call.read(lambda turn: seen_ship(turn, call.viewer, body["ship"]))
        if ship.location and fold(ship.location.name) != fold(str(origin)):
            raise Conflict(
                f"{ship.name} is at {ship.location.name}, not at {origin}.", code="not_there"
            )
    return body


def save_sheet(call: TurnCall, name: str, sheet: Json) -> ShipView:
    exists = call.turn.get(Ship, fold(name))
    return call.send(edit_ship if exists else put_ship, sheet, name=name)


def voyage(call: ChatCall, command: Command) -> Json:
    def with_cards(turn: Turn, decide: Callable[[], Json]) -> Json:
        return call.reply(told(turn, call.viewer, decide))

    reply: Json = replace(call, around=with_cards).send(command.route, body_of(call, command))
    return reply


def carry_out(call: TurnCall, route: Route[Any], body: Json, **names: str) -> Answer:
    if call.is_quiet:
        return call.send(route, body, {}, **names), []
    return told(call.turn, call.viewer, lambda: call.send(route, body, {}, **names))


def told(turn: Turn, viewer: Viewer, decide: Callable[[], Shown]) -> Answer:
    """Make a decision, with the cards of its events."""
    before = turn.head.events
    shown = decide()
    return shown, messages_since(turn, viewer, before) or [private(viewer, _done(turn, shown))]


def messages_since(turn: Turn, viewer: Viewer, before: int) -> list[Message]:
    """The cards of the events after that number."""
    events = feed.numbered(turn, range(before + 1, turn.head.events + 1))
    return event_messages(turn, viewer, events, [event for event in events if _slips_away(event)])


def _done(turn: Turn, shown: Shown) -> Card:
    done = f"Done: {turn.undo_label}." if turn.undo_label else "Done."
    return Card("Astrogate", shown.get("summary", done))


def _slips_away(event: Event) -> bool:
    """An order for another's unposted course has no public part. The feed tells who saw it."""
    known = EVERYONE in event.onlookers or PLAYERS.hears(event.crew)
    return event.type == "jump.departed" and not known


def on_jump(call: TurnCall, command: Command) -> Answer:
    """Send the fields to the command's route, for the jump that the ship is making."""
    body = dict(command.fields)
    ship = crewed_ship(call.turn, call.viewer, body.pop("ship"))
    jumps = [each for each in current_activities(call.turn, ship) if isinstance(each, Jump)]
    if not jumps:
        raise Conflict(f"{ship.name} is not making a jump.", code="not_in_hyperspace")
    jump_id = call.turn.public_id(Jump, jumps[0].serial)
    return carry_out(call, command.route, body, id=jump_id)


def doings(call: TurnCall, ship: ShipView, standing_order: bool = False) -> Doing:
    """The replies for a ship's activity, and if wanted for its standing order."""
    references = [ship.get("standing_order") if standing_order else None, ship.get("activity")]
    found = {
        each["kind"]: call.send(ACTIVITY_ROUTES[each["kind"]].one, id=each["id"])
        for each in references
        if each
    }
    jump = found.pop("jump", None)
    if not jump and "status" in ship and not ship["location"]:
        # It is aboard a carrier, whose jump is not its own activity.
        query = {"ship": ship["name"], "active": True}
        jump = next(iter(call.send(JUMPS.page, query=query)["items"]), None)
    return Doing(jump, found.pop("repair", None), found.pop("voyage", None), list(found.values()))


def for_both(call: TurnCall, report: Callable[[TurnCall], Report]) -> Answer:
    shown, own = report(call)
    theirs = call.as_players(report, (shown, own))
    # An empty card would only tell the players that the GM is looking at something.
    return shown, split(call.viewer, own, theirs[1] if theirs and theirs[1].facts else None)
