"""Listing fields and beacons, and taking them away by the names of their ships."""

from typing import Any

from astrogate import limits
from astrogate.campaign.records.interdiction import Interdiction
from astrogate.campaign.world.gravity_wells import interdictions_of
from astrogate.campaign.world.visibility import seen_ship
from astrogate.errors import Conflict
from astrogate.views.cards.card import Card, private
from service.api.listing import Page
from service.api.routing import Route
from service.chat import answers
from service.chat.answers import (
    Report,
    Shown,
    for_both,
    told,
)
from service.chat.calls import Answer, TurnCall
from service.chat.parsing.grammar import Command, Verb
from service.routes.ambushes import (
    list_beacons,
    list_fields,
    lower_field,
    plant_beacon,
    raise_field,
    remove_beacon,
)

MOST_LISTED = 20


def fields(call: TurnCall, command: Command) -> Answer:
    page, card = _listed(call, list_fields, "Field", "No field is up.")
    return page, [private(call.viewer, card)]


def beacons(call: TurnCall, command: Command) -> Answer:
    return for_both(
        call, lambda who: _listed(who, list_beacons, "Beacon", "No beacon is in place.")
    )


def _listed(call: TurnCall, route: Route[Page[Any]], noun: str, if_none: str) -> Report:
    page = call.send(route, query={"limit": MOST_LISTED})
    facts = tuple((noun, each["summary"]) for each in page["items"])
    more = f"These are the first {MOST_LISTED}." if page["next"] else ""
    return page, Card(f"{noun}s", more if facts else if_none, facts)


def lower(call: TurnCall, command: Command) -> Answer:
    ship = seen_ship(call.turn, call.viewer, command.fields["ship"])
    raised = interdictions_of(call.turn, ship)
    ids = [call.turn.public_id(Interdiction, each.serial) for each in raised]
    return _delete(call, lower_field, ids, f"{ship.name} has no field up.")


def unplant(call: TurnCall, command: Command) -> Answer:
    """Remove a beacon, or without a tracker named every beacon on the quarry."""
    ships = {key: seen_ship(call.turn, call.viewer, it).name for key, it in command.fields.items()}
    listed = call.send(list_beacons, query={"limit": limits.PAGE})["items"]
    ids = [
        it["id"]
        for it in listed
        if it["quarry"] == ships["quarry"] and ships.get("ship") in (None, it["ship"])
    ]
    return _delete(call, remove_beacon, ids, f"There is no such beacon on {ships['quarry']}.")


def _delete(call: TurnCall, route: Route[Shown], ids: list[str], if_none: str) -> Answer:
    if not ids:
        raise Conflict(if_none, code="already_over")

    def delete_all() -> Shown:
        return [call.send(route, id=each) for each in ids][-1]

    return told(call.turn, call.viewer, delete_all)


VERBS = (
    Verb(
        "interdict",
        "[for] {targets:ships}? with|using|on|from {ship:ship} sparing|except|but {spares:ships}?",
        "Falcon with Slave I",
        "Raise a field for those ships, or without any for all.",
        answers.order,
        raise_field,
        gm_only=True,
        after_ship=("interdicts",),
        aliases=("raise field", "raise interdiction field"),
        words={"all": {}},
    ),
    Verb(
        "lower",
        "[of|on] {ship:interdictor+}",
        "Slave I",
        "Lower a ship's fields.",
        lower,
        gm_only=True,
        aliases=("drop field",),
        words={"field": {}, "fields": {}, "interdiction field": {}},
    ),
    Verb("fields", "", "", "The fields that are up.", fields, turn="discard", gm_only=True),
    Verb(
        "beacon",
        "[on] {quarry:ship+} for|from|by {ship:ship}",
        "on Falcon for Slave I",
        "Plant a homing beacon on one ship, for another to track.",
        answers.order,
        plant_beacon,
        aliases=("plant beacon", "put beacon", "add beacon", "place beacon"),
        gm_only=True,
    ),
    Verb(
        "remove beacon",
        "[on|from] {quarry:ship+} for {ship:ship}?",
        "on Falcon",
        "Remove a beacon.",
        unplant,
        aliases=("delete beacon", "stop beacon"),
        gm_only=True,
    ),
    Verb("beacons", "", "", "The beacons, and their last signals.", beacons, turn="discard"),
)
