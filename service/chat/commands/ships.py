"""The GM's commands that change a ship."""

from collections.abc import Collection

from astrogate.campaign.world.visibility import seen_ship
from astrogate.common.text import series, spoken
from astrogate.errors import Conflict
from astrogate.views.cards.card import Card, private
from astrogate.views.cards.status import ship_card
from astrogate.views.ships import ShipView
from astrogate.views.words import sentences
from service.chat.answers import messages_since, save_sheet
from service.chat.calls import Answer, TurnCall
from service.chat.commands import groups, maps
from service.chat.parsing import fleets
from service.chat.parsing.grammar import Command, Verb
from service.chat.parsing.names import Names
from service.chat.parsing.words import NotUnderstood
from service.routes.ships import delete_ship, edit_ship, get_ship, list_models


def edit(call: TurnCall, command: Command) -> Answer:
    sheet = dict(command.fields)
    name = sheet.pop("ship")
    names = Names(call.turn, call.viewer)
    if command.verb.name == "add" and (known := names.ship(name)):
        raise Conflict(
            f"There is already a ship named {known.name}. `ship` changes it.", code="already_exists"
        )
    if not sheet and names.ship(name):
        return _told(call, call.send(get_ship, name=name))
    is_new = not names.ship(name)
    return _told(call, save_sheet(call, name, sheet), "A new ship." if is_new else "")


def change(call: TurnCall, command: Command) -> Answer:
    """Edit a ship that is already there."""
    sheet = dict(command.fields)
    name = sheet.pop("ship")
    return _told(call, call.send(edit_ship, sheet, name=name))


def hide(call: TurnCall, command: Command) -> Answer:
    """Hide or reveal a ship, or else a system or a lane."""
    name, hidden = command.fields["name"], command.fields["hidden"]
    names = Names(call.turn, call.viewer)
    if names.galaxy.find(name) and not names.ship(name):
        return maps.save_system(call, name, {"hidden": hidden})
    if names.lane(name) and not names.ship(name):
        return maps.lane(call, command._replace(fields={"name": name, "private": hidden}))
    before = call.turn.head.events
    shown = call.send(edit_ship, {"hidden": hidden}, name=name)
    # Revealing a ship may spring its trap.
    if happened := messages_since(call.turn, call.viewer, before):
        return shown, happened
    return _told(call, shown, "" if hidden else "The players see it when they are beside it.")


def rename(call: TurnCall, command: Command) -> Answer:
    """A ship, or else a system or a lane."""
    name, names = command.fields["name"], Names(call.turn, call.viewer)
    change = {"rename": command.fields["rename"]}
    if names.galaxy.find(name) and not names.ship(name):
        return maps.save_system(call, name, change)
    if names.lane(name) and not names.ship(name):
        return maps.lane(call, command)
    return _told(call, call.send(edit_ship, change, name=name), f"It was called {name}.")


def mend(call: TurnCall, command: Command) -> Answer:
    ship = call.send(get_ship, name=command.fields["ship"])
    declared = call.turn.rules.ship_fields.items()
    parts = {
        "hull": {name: field.default for name, field in declared if field.harm},
        "drive": {"drives": {drive: "ok" for drive, state in ship["drives"].items() if state}},
    }
    named = [part for part in parts if command.fields.get(part)]
    if not all(parts[part] for part in named):
        raise Conflict(
            "These rules do not track damage to a hull. `mend` alone mends the drives.",
            code="not_in_these_rules",
        )
    sheet = {field: value for part in named or parts for field, value in parts[part].items()}
    return _told(call, call.send(edit_ship, sheet, name=ship["name"]), "It is mended.")


def damage(call: TurnCall, command: Command) -> Answer:
    """A drive that is named without a state gets the first that is not sound."""
    sheet, rules = dict(command.fields), call.turn.rules
    name, part = sheet.pop("ship"), sheet.pop("part", None)
    if part and not sheet:
        sheet = {"drives": {part: rules.drive_states[1]}}
    elif part or not sheet:
        states = [f"“drive {spoken(state)}”" for state in rules.drive_states[1:]]
        harms = [
            f"“{spoken(level)}”"
            for field in rules.ship_fields.values()
            if field.harm and isinstance(field.accepts, Collection)
            for level in field.accepts
            if isinstance(level, str) and level != field.default
        ]
        raise NotUnderstood(f"Say what the damage is: {series([*harms, *states], 'or')}.")
    return _told(call, call.send(edit_ship, sheet, name=name))


def delete(call: TurnCall, command: Command) -> Answer:
    typed, names = command.fields["ship"], Names(call.turn, call.viewer)
    if not names.ship(typed) and (name := names.place(typed) or names.lane(typed)):
        what = "lane" if names.lane(typed) else "system"
        raise NotUnderstood(f"{name} is a {what}. Type “delete {what} {name}”.")
    name = seen_ship(call.turn, call.viewer, typed).name
    removed = call.send(delete_ship, name=name) or {}
    told = sentences("The ship is deleted.", removed.get("summary", ""), "“undo” brings it back.")
    return removed, [private(call.viewer, Card(name, told))]


def models(call: TurnCall, command: Command) -> Answer:
    listed = call.send(list_models)
    names = f"{series([model['name'] for model in listed['items']])}."
    how = "“add 4 X-wings at Yavin” and “ship Envoy at Corellia like YT-1300” use them."
    return listed, [private(call.viewer, Card("Stock ships", (names, how * call.viewer.is_gm)))]


def _told(call: TurnCall, ship: ShipView, note: str = "") -> Answer:
    """An edited ship's card, with all that would show that the command was misread."""
    card, place = ship_card(call.turn, ship), ship["location"]
    text = sentences(
        note,
        f"It has the sheet of {ship['like']}." if "like" in ship else "",
        "The players crew it." if ship["party"] else "",
        "It is hidden from other crews." if ship["party"] and ship["hidden"] else "",
        f"{place['name']} has no square on the map." if place and not place["grid"] else "",
        card.text,
    )
    return ship, [private(call.viewer, card._replace(text=text))]


SHEET = "{ship:new_ship+} at|to|in|on|beside {location:place_or_ship}? like {like:model}?"

VERBS = (
    Verb(
        "ship",
        SHEET,
        "Ghost at Lothal x2 party",
        "Add a ship, or change it.",
        edit,
        edit_ship,
        aliases=("set", "edit", "change", "edit ship"),
        after_ship=("is", "has", "gets"),
        for_group=groups.EDIT,
        gm_only=True,
    ),
    Verb(
        "add",
        SHEET,
        "Talon at Hoth x1",
        "Add a ship, even with a name much like another's.",
        edit,
        edit_ship,
        aliases=(
            "add ship",
            "new ship",
            "add ships",
            "create ship",
            "make ship",
            "add ship called",
            "add ship named",
            "new ship called",
            "create",
            "spawn",
        ),
        instead=fleets.group_last("include", "to", "in", "into"),
        gm_only=True,
    ),
    Verb(
        "move",
        "{ship:own+} [to|at|in|on|beside|->|→] {location:place_or_ship}",
        "Falcon to Naboo",
        "Put a ship somewhere at once, with no jump.",
        change,
        edit_ship,
        aliases=("put", "place", "teleport"),
        for_group=groups.MOVE,
        gm_only=True,
    ),
    Verb(
        "hide",
        "{name:ship_or_place+}",
        "Slave I",
        "Hide a ship, a system or a lane from the players.",
        hide,
        gm_only=True,
        fixed={"hidden": True},
        for_group=groups.HIDE,
        words=groups.FROM_PLAYERS,
    ),
    Verb(
        "reveal",
        "{name:ship_or_place+}",
        "Slave I",
        "Stop hiding it.",
        hide,
        aliases=("unhide",),
        gm_only=True,
        fixed={"hidden": False},
        for_group=groups.REVEAL,
        words=groups.TO_PLAYERS,
    ),
    Verb(
        "rename",
        "{name:ship_or_place} to|as {rename:rename}",
        "Latecomer to Early Bird",
        "Give a ship, a system or a lane another name.",
        rename,
        aliases=("rename ship", "rename system", "rename lane"),
        gm_only=True,
    ),
    Verb(
        "damage",
        "{ship:own+}",
        "Falcon drive",
        "Damage a ship, or one of its drives.",
        damage,
        edit_ship,
        after_ship=("takes",),
        gm_only=True,
        words={
            "hull": {},
            **{word: {"part": "main"} for word in ("drive", "hyperdrive", "main drive")},
            "backup drive": {"part": "backup"},
        },
    ),
    Verb(
        "mend",
        "{ship:own+}",
        "Falcon",
        "Make a ship whole at once, or only its “hull” or “drive”.",
        mend,
        gm_only=True,
        words={"hull": {"hull": True}, "drive": {"drive": True}, "drives": {"drive": True}},
    ),
    Verb(
        "delete",
        "{ship:ship+}",
        "Slave II",
        "Delete a ship.",
        delete,
        aliases=("remove", "delete ship", "remove ship"),
        for_group=groups.DELETE,
        instead=fleets.group_last("exclude", "from"),
        gm_only=True,
    ),
    Verb(
        "models",
        "",
        "",
        "List the stock ships.",
        models,
        aliases=("stock ships",),
        turn="discard",
    ),
)
