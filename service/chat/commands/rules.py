"""`rule`: the house rules."""

from typing import Any

from astrogate.campaign.core.turn import Turn
from astrogate.common.dates import write_date
from astrogate.common.durations import spoken_duration
from astrogate.common.text import spoken
from astrogate.schemas.campaigns import house_rules_form
from astrogate.schemas.fields import Strict
from astrogate.views.cards.card import Card, private
from service.chat.calls import Answer, TurnCall
from service.chat.parsing import values
from service.chat.parsing.grammar import Command, Verb
from service.routes.campaigns import edit_campaign, get_campaign


def rule(call: TurnCall, command: Command) -> Answer:
    """Shows those that it changes, or else all. Each is written as it would be typed."""
    shown = call.send(get_campaign)
    changes = {
        # A row is added to the rule's table, which the route would replace.
        name: shown["house_rules"].get(name, {}) | value if value and type(value) is dict else value
        for name, value in command.fields.items()
    }
    if changes:
        shown = call.send(edit_campaign, {"house_rules": changes})
    fields = house_rules_form(call.rules).fields
    facts = tuple(
        (spoken(name).capitalize(), _written(call.turn, fields[name], value))
        for name, value in shown["house_rules"].items()
        if name in changes or not changes
    )
    return shown, [private(call.viewer, Card("House rules", "", facts))]


def _written(turn: Turn, field: Any, value: Any) -> str:
    assert isinstance(field, Strict)
    if isinstance(value, bool):
        return "on" if value else "off"
    if value is None or value == {}:
        return "none"
    if value is turn.house.calendar:
        return write_date(0, turn.house.calendar)
    if isinstance(value, dict):
        return ", ".join(f"{key} {spoken(str(each))}" for key, each in value.items())
    if values.is_time(field):
        return spoken_duration(value)
    return f"{value * 100:g}%" if values.is_chance(field) else spoken(str(value))


VERBS = (
    Verb(
        "rule",
        "",
        "crew rolls ask",
        "Alone, it shows the house rules. The GM can change them.",
        rule,
        aliases=("rules", "house rule", "house rules"),
        form=house_rules_form,
    ),
)
