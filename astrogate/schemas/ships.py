"""A ship's fields."""

from functools import cache

from astrogate import limits
from astrogate.rules import rule_set
from astrogate.rules.models import stock
from astrogate.rules.sheet import Notation, ShipField
from astrogate.schemas.controls import shown_as
from astrogate.schemas.fields import (
    Fields,
    Hyperdrive,
    Strict,
    choice,
    duration,
    flag,
    name,
    names,
    text,
    whole,
)
from astrogate.schemas.forms import Form, form, group
from astrogate.schemas.maps import IN_THE_PATH
from astrogate.schemas.places import name_or_ship, off_map_field, place
from astrogate.schemas.rule_fields import form_for, rule_fields


@cache
def _drives_form(rules: str) -> Form:
    states = rule_set(rules).drive_states
    drives = {
        drive: shown_as(
            choice(f"The {drive} drive's state.", states),
            f"{drive.title()} drive",
            section="condition",
        )
        for drive in ("main", "backup")
    }
    return form(f"{rule_fields(rules).title}Drives", drives)


def declared_ship_fields(rules: str) -> dict[str, Strict]:
    """The request fields for what the rule set's `Sheet` declares."""
    return {
        key: shown_as(
            _accepting(field),
            f"{field.label} bonus" if field.signed else field.label,
            hint=field.hint,
            section="condition" if field.harm else None,
        )
        for key, field in rule_set(rules).ship_fields.items()
    }


def _accepting(field: ShipField) -> Strict:
    if isinstance(field.default, list):
        return names(field.doc, limits.NAMES_ON_A_SHEET)
    default = f"`{field.default}`" if isinstance(field.default, str) else str(field.default).lower()
    doc = f"{field.doc} Default {default}."
    match field.accepts:
        case None:
            return flag(doc)
        case range(start=lowest, stop=stop):
            return whole(doc, lowest, stop - 1)
        case Notation(expected, parse, example):
            return text(doc, expected, parse, {"examples": [example]})
        case choices:
            return choice(doc, choices)


def sheet_fields(rules: str) -> Fields:
    return {
        "hyperdrive": shown_as(Hyperdrive("The main drive's rating. Default 1."), blank="1"),
        "backup_hyperdrive": shown_as(
            Hyperdrive("The backup drive's rating. Default none."), blank="None"
        ),
        "drives": group("The drives' states.", _drives_form(rules)),
        **declared_ship_fields(rules),
    }


def _like() -> Strict:
    doc = (
        "A stock model or another ship, whose sheet is copied once. Fields beside it win. "
        "Default in a PUT: the model that the ship is named after. Null for none."
    )
    field = name_or_ship(doc, "a model", allow_none=True)
    models = {model.name: model.name for model in stock().models}
    return shown_as(field, "Model", blank="None", choices=models)


def _ship_fields(rules: str) -> Fields:
    return {
        "location": place("A place, or a ship to be beside. In flight, it ends the jump there."),
        **off_map_field(),
        "rename": shown_as(name("A new name. Its orders, traces and tokens follow."), "Name"),
        "party": shown_as(flag("The players crew it. Default false."), "The party's ship"),
        "hidden": shown_as(
            flag("Players do not see it, even beside them. Default false."), "Hidden from players"
        ),
        "like": _like(),
        **sheet_fields(rules),
        "consumables": shown_as(
            duration(
                "How long full supplies last. Default: not counted.", rolled=True, allow_none=True
            ),
            blank="Not counted",
            hint="Such as 2 months",
        ),
        "supplies_seconds": shown_as(
            duration("How long what is left lasts.", rolled=True, allow_none=True),
            "Supplies left",
            section="condition",
        ),
    }


@cache
def ship_form(rules: str) -> Form:
    derived = "That follows from what the ship does. Leave it out."
    hints = dict.fromkeys(("status", "waiting_for", "activity", "standing_order"), derived)
    return form_for(rules, "ShipFields", _ship_fields, name=IN_THE_PATH["name"], **hints)


def shared_ship_fields(rules: str) -> Fields:
    """Those that can be given to several ships at once."""
    return {key: field for key, field in _ship_fields(rules).items() if key != "rename"}


@cache
def several_ships_form(rules: str) -> Form:
    def members(rules: str) -> Fields:
        return {
            "name": name("Each gets this name and a number.", required=True),
            "count": whole("How many.", 1, limits.SHIPS_AT_ONCE, required=True),
            **shared_ship_fields(rules),
        }

    return form_for(rules, "SeveralShips", members)
