"""Groups of ships, and the forms that other commands take for a whole group."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from astrogate import limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.world.groups import with_groups_opened
from astrogate.common.types import Json
from astrogate.errors import NotFound
from astrogate.views.cards.card import Card, private
from astrogate.views.cards.groups import group_card, groups_card
from service.chat import deadly
from service.chat.answers import carry_out, told
from service.chat.calls import Answer, Asker, ChatCall, TurnCall
from service.chat.parsing.grammar import Command, Verb
from service.chat.parsing.words import NotUnderstood
from service.routes import groups


def define(call: TurnCall, command: Command) -> Answer:
    name, ships = command.fields["name"], command.fields.get("ships")
    if not ships:
        return _shown(call, call.send(groups.get_group, name=name))
    shown, status = call.forward(groups.put_group, {"ships": ships}, name=name)
    return _shown(call, shown, "A new group." if status == 201 else "")


def include(call: TurnCall, command: Command) -> Answer:
    group = call.send(groups.get_group, name=command.fields["name"])
    ships = [*group["ships"], *command.fields["ships"]]
    return _shown(call, call.send(groups.put_group, {"ships": ships}, name=group["name"]))


def exclude(call: TurnCall, command: Command) -> Answer:
    group = call.send(groups.get_group, name=command.fields["name"])
    leaving = with_groups_opened(call.turn, command.fields["ships"])
    if stranger := next((it for it in leaving if it not in group["ships"]), None):
        raise NotFound(f"{group['name']} has no ship named {stranger}.", code="no_such_ship")
    if not (ships := [it for it in group["ships"] if it not in leaving]):
        raise NotUnderstood(f"That would leave no ship. Type “delete group {group['name']}”.")
    return _shown(call, call.send(groups.put_group, {"ships": ships}, name=group["name"]))


def status(call: TurnCall, command: Command) -> Answer:
    return _shown(call, call.send(groups.get_group, name=command.fields["ship"]))


def list_all(call: TurnCall, command: Command) -> Answer:
    page = call.send(groups.list_groups, query={"limit": limits.GROUPS})
    return page, [private(call.viewer, groups_card(page["items"]))]


def delete(call: TurnCall, command: Command) -> Answer:
    name = call.send(groups.get_group, name=command.fields["ship"])["name"]
    call.send(groups.delete_group, name=name)
    return {}, [private(call.viewer, Card(name, "The group is deleted. Its ships stay."))]


def refuse_to_delete(call: TurnCall, command: Command) -> Answer:
    name = command.fields["ship"]
    raise NotUnderstood(
        f"{name} is a group. “delete group {name}” leaves its ships. To delete those, name them."
    )


def edit(call: TurnCall, command: Command) -> Answer:
    name, sheet = _name_and_body(command)
    if not sheet:
        return status(call, command)
    return _shown(call, call.send(groups.edit_group_ships, sheet, name=name))


def send(call: TurnCall, command: Command) -> Answer:
    with deadly.asking(command) as judged:
        name, body = _name_and_body(judged)
        return _with_group_card(call, carry_out(call, command.route, body, name=name))


def scatter(call: ChatCall, command: Command) -> Json:
    """The plans are made outside the turn, where they hold up none of the campaign's orders."""

    def with_cards(turn: Turn, decide: Callable[[], Json]) -> Json:
        return call.reply(_with_group_card(call, told(turn, call.viewer, decide)))

    with deadly.asking(command) as judged:
        name, body = _name_and_body(judged)
        reply: Json = replace(call, around=with_cards).send(command.route, body, name=name)
    return reply


def _name_and_body(command: Command) -> tuple[str, Json]:
    body = dict(command.fields)
    return body.pop("ship"), body


def _shown(call: Asker, group: Any, note: str = "") -> Answer:
    return group, [private(call.viewer, group_card(group, note))]


def _with_group_card(call: Asker, answer: Answer) -> Answer:
    shown, messages = answer
    return shown, [*messages, *_shown(call, shown)[1]]


GROUP = "{ship:group}"
SENDING = f"{GROUP} [to|for|towards|->|→|>] {{to:place_or_ship}} except|but {{except:members}}?"
FROM_PLAYERS: dict[str, Json] = {f"from {it}": {} for it in ("players", "the players", "the party")}
TO_PLAYERS: dict[str, Json] = {f"to {it}": {} for it in ("players", "the players", "the party")}


def _editing(name: str, pattern: str, example: str, **more: Any) -> Verb:
    return Verb(name, pattern, example, "", edit, groups.edit_group_ships, **more)


# What `jump`, `status` and the others become when a group stands in the place of a ship.
JUMP = Verb("jump", SENDING, "Rebels to Hoth", "", send, groups.jump_group, words=deadly.ANYWAY)
STATUS = Verb("status", GROUP, "Rebels", "", status, turn="discard")
DELETE = Verb("delete", GROUP, "Rebels", "", refuse_to_delete)
EDIT = _editing(
    "ship", f"{GROUP} at|to|in|on|beside {{location:place_or_ship}}? like {{like:model}}?", "Rebels"
)
MOVE = _editing(
    "move", f"{GROUP} [to|at|in|on|beside|->|→] {{location:place_or_ship}}", "Rebels to Hoth"
)
HIDE = _editing("hide", GROUP, "Rebels", fixed={"hidden": True}, words=FROM_PLAYERS)
REVEAL = _editing("reveal", GROUP, "Rebels", fixed={"hidden": False}, words=TO_PLAYERS)

VERBS = (
    Verb(
        "group",
        "{name:group} : {ships:members}?",
        "Rebels: Mule, Ox",
        "Give a name to several ships. It then stands for them in your commands.",
        define,
        aliases=("add group", "new group"),
        gm_only=True,
    ),
    Verb(
        "include",
        "{ships:members} in|to|into {name:group}",
        "Yak in Rebels",
        "Put more ships in a group, as “add Yak to Rebels” does.",
        include,
        gm_only=True,
    ),
    Verb(
        "exclude",
        "{ships:members} from {name:group}",
        "Yak from Rebels",
        "Take ships out of a group, as “remove Yak from Rebels” does.",
        exclude,
        gm_only=True,
    ),
    Verb("groups", "", "", "List the groups.", list_all, turn="discard", gm_only=True),
    Verb(
        "scatter",
        f"{SENDING} by|before {{arrive_by:date}}? via|through {{via:places}}? "
        "avoid|avoiding {avoid:places}?",
        "Rebels to Tatooine by day 140",
        "Send each ship of a group on a voyage of its own.",
        scatter,
        groups.scatter_group,
        within=send,
        turn="none",
        words=deadly.ANYWAY | {"arrive": {}, "arriving": {}},
        gm_only=True,
    ),
    Verb(
        "delete group",
        GROUP,
        "Rebels",
        "Forget a group. Its ships stay.",
        delete,
        aliases=("ungroup", "disband", "remove group"),
        gm_only=True,
    ),
)
