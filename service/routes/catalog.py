"""What this server can play, for clients that build their forms and lists from it."""

from functools import cache
from typing import Annotated, TypedDict

from astrogate.campaign.records.activity import Activity
from astrogate.campaign.records.event_types import EVENT_TYPES, Tone
from astrogate.campaign.records.record import KINDS
from astrogate.common.types import Json, doc
from astrogate.galaxy.planner import planner_for
from astrogate.rules import RULE_SETS, rule_set
from astrogate.rules.places import DEVELOPMENTS
from astrogate.schemas.campaigns import DEFAULT_RULES, house_rules_form
from astrogate.schemas.controls import ServedField, served_fields
from astrogate.schemas.jumps import jump_form, repair_form, risk_fields
from astrogate.schemas.rule_fields import rule_fields
from astrogate.schemas.ships import ship_form
from service.api.calls import Call
from service.api.routing import route


class SheetFieldDescription(TypedDict):
    key: str
    label: str
    condition: Annotated[bool, doc("Play changes it, and a PUT keeps it.")]
    harm: Annotated[bool, doc("Anything but its default is damage.")]
    always_shown: Annotated[bool, doc("Worth showing even at its default.")]
    signed: Annotated[bool, doc("A bonus, written with its sign.")]


class RuleSetDescription(TypedDict):
    title: str
    house_rules: list[ServedField]
    ship: list[ServedField]
    jump: list[ServedField]
    repair: list[ServedField]
    sheet_defaults: Json
    starter_sheet: Annotated[Json, doc("A capable crew's fields, for a first ship.")]
    sheet: Annotated[list[SheetFieldDescription], doc("How to show the rule set's ship fields.")]
    repair_roll: str
    crew_rolls: Annotated[list[str], doc("The crew's checks during a jump.")]
    gm_rolls: list[str]
    chosen_by_plans: Annotated[list[str], doc("Jump fields that a plan sets itself.")]
    plans_to_a_date: Annotated[bool, doc("Whether a plan takes `arrive_by`.")]
    has_surveys: bool


class EventTypeDescription(TypedDict):
    title: str
    tone: Tone
    routine: bool


class ActivityDescription(TypedDict):
    path: Annotated[str, doc("Where they are listed. Add an id to read or end one.")]
    name: Annotated[str, doc("What a sentence calls one.")]
    ship_statuses: list[str]


class Catalog(TypedDict):
    rule_sets: Annotated[dict[str, RuleSetDescription], doc("The default is first.")]
    event_types: dict[str, EventTypeDescription]
    activities: dict[str, ActivityDescription]
    developments: list[str]


def _describe(name: str) -> RuleSetDescription:
    rules = rule_set(name)
    return {
        "title": rule_fields(name).title,
        "house_rules": served_fields(house_rules_form(name)),
        "ship": served_fields(ship_form(name)),
        "jump": served_fields(jump_form(name), skip=("ship", "rolls", *risk_fields())),
        "repair": served_fields(repair_form(name), skip=("ship", "rolls")),
        "sheet_defaults": {key: field.default for key, field in rules.ship_fields.items()},
        "starter_sheet": rules.starter_ship.sheet,
        "sheet": [
            {
                "key": key,
                "label": field.label,
                "condition": field.condition,
                "harm": field.harm,
                "always_shown": field.always_shown,
                "signed": field.signed,
            }
            for key, field in rules.ship_fields.items()
        ],
        "repair_roll": rules.repair_roll,
        "crew_rolls": list(rules.asked_in_flight),
        "gm_rolls": [roll for roll, kind in rules.rolls.items() if not kind.by_crew],
        "chosen_by_plans": list(planner_for(name).chooses),
        "plans_to_a_date": planner_for(name).trades_time_for_safety,
        "has_surveys": bool(rules.surveys),
    }


@cache
def _catalog() -> Catalog:
    return {
        "rule_sets": {name: _describe(name) for name in dict.fromkeys((DEFAULT_RULES, *RULE_SETS))},
        "event_types": {
            name: {"title": kind.title, "tone": kind.tone, "routine": kind.routine}
            for name, kind in EVENT_TYPES.items()
        },
        "activities": {
            kind.noun: {
                "path": kind.path(),
                "name": kind.spoken(),
                "ship_statuses": sorted({*kind.ongoing.values()}),
            }
            for kind in KINDS.values()
            if issubclass(kind, Activity)
        },
        "developments": list(DEVELOPMENTS),
    }


@route("GET", "/v1/catalog", "anyone", {200: Catalog})
def get_catalog(call: Call) -> Catalog:
    """The rule sets with their fields, the types of event and the kinds of activity."""
    return _catalog()
