"""Orders to ships: jumps, pursuits, repairs and surveys."""

from functools import cache
from typing import Any

from astrogate import limits
from astrogate.common.text import spoken
from astrogate.rules import rule_set
from astrogate.rules.contract import SKILL_CHECK, RollKind
from astrogate.schemas.controls import shown_as
from astrogate.schemas.fields import (
    Fields,
    Strict,
    choice,
    duration,
    flag,
    name,
    names,
    number,
    whole,
    whole_number,
)
from astrogate.schemas.forms import Form, form, group
from astrogate.schemas.places import from_field, off_map_field, place
from astrogate.schemas.rule_fields import form_for, rule_fields
from astrogate.schemas.ships import sheet_fields
from astrogate.schemas.times import game_time


def _totals(roll: str, kind: RollKind) -> Strict:
    def read(value: Any) -> list[int | None] | None:
        given = value if isinstance(value, list) else [value]
        totals = [whole_number(total, kind.lowest, kind.highest) for total in given]
        return None if None in totals or len(totals) > limits.REPAIR_TRIES else totals

    one = {"type": "integer", "minimum": kind.lowest, "maximum": kind.highest}
    return Strict(
        f"The {spoken(roll)} roll." + ("" if kind.by_crew else " GM only."),
        f"a total from {kind.lowest} to {kind.highest}, or a list of up to 1,000 of them",
        {"anyOf": [one, {"type": "array", "items": one, "maxItems": limits.REPAIR_TRIES}]},
        read,
    )


@cache
def _rolls_form(rules: str) -> Form:
    def members(rules: str) -> Fields:
        return {roll: _totals(roll, kind) for roll, kind in rule_set(rules).rolls.items()}

    return form_for(rules, "Rolls", members)


def rolls_field(rules: str) -> Fields:
    doc = "What the table rolled: dice plus skill for a check, the sum for a table."
    return {"rolls": group(doc, _rolls_form(rules))}


def ship_field() -> Fields:
    return {"ship": name("The ship that does it.", required=True)}


def convoy_field() -> Fields:
    doc = "Further ships at the same place, which jump on this one's check and come out with it."
    return {"with": shown_as(names(doc, limits.CONVOY), "In convoy with")}


def _drive(doc: str) -> Strict:
    return choice(doc, ("main", "backup"))


def _bonus() -> Strict:
    doc = "Added to the check: gear, a Force Point."
    return shown_as(whole(doc, -limits.BONUS, limits.BONUS), blank="0")


def _sure() -> Fields:
    doc = "GM only: its checks pass without dice. Default: the ship's `sure`."
    return {"sure": shown_as(flag(doc), "No dice", gm_only=True)}


def circumstances(rules: str) -> Fields:
    """The fields of a jump, other than who jumps and where to."""
    return {
        "posted": flag("Whether the course is posted for all to see. Default true."),
        "drive": _drive("Default `main`."),
        "bonus": _bonus(),
        "blind": shown_as(flag("Keep the check from players until the jump ends."), "Blind check"),
        **_sure(),
        **rolls_field(rules),
        **rule_fields(rules).jump,
    }


def risk_fields() -> Fields:
    if_risky = (
        "What to do if the order needs confirmation: `ask` refuses it with `too_risky`, and "
        "`accept` makes its risk the `accept_risk`. Left out, its first leg is flown regardless."
    )
    return {**accept_risk_field(), "if_risky": choice(if_risky, ("ask", "accept"))}


def accept_risk_field() -> Fields:
    doc = (
        "No leg that is rolled later is started with a greater risk of losing a ship. "
        "Default: the house rule `confirm_above`, for a crew's ship."
    )
    return {"accept_risk": number(doc, 0, 1)}


def _jump_fields(rules: str) -> Fields:
    follow = name("A trace's id, or a ship's name for its latest departure from here.")
    course = {"to": place(), **off_map_field(), "follow": follow}
    return {**ship_field(), **convoy_field(), **course, **circumstances(rules), **risk_fields()}


@cache
def jump_form(rules: str) -> Form:
    hint = "A ship jumps from where it is. Only a quote or a plan takes `from`."
    return form_for(rules, "JumpOrder", _jump_fields, **{"from": hint})


@cache
def quote_form(rules: str) -> Form:
    return form_for(rules, "QuoteOrder", lambda rules: {**_jump_fields(rules), **from_field()})


@cache
def resolution_form(rules: str) -> Form:
    def members(rules: str) -> Fields:
        return {
            "from": name("Where the ship is.", required=True),
            "to": name("Where it is going.", required=True),
            **off_map_field(),
            "name": name("What to call the ship in the summary."),
            **sheet_fields(rules),
            **{key: field for key, field in circumstances(rules).items() if key != "redirect"},
        }

    hint = "A resolution takes `from` and a ship's fields. For a stored ship, use POST /v1/jumps."
    return form_for(rules, "Resolution", members, ship=hint, follow=hint, redirect=hint)


@cache
def interruption_form(rules: str) -> Form:
    return form_for(rules, "Interruption", rolls_field)


@cache
def amendment_form(rules: str) -> Form:
    def members(rules: str) -> Fields:
        correct = (
            "As if it had been ordered so: it is plotted again, and its trace and events change "
            "for everyone. Only then may the circumstances be given."
        )
        fixed = ("redirect", "posted", "blind")
        return {
            "to": place(),
            **off_map_field(),
            "arrives_at": game_time("When the travel time is up."),
            "correct": flag(correct),
            **{key: field for key, field in circumstances(rules).items() if key not in fixed},
        }

    return form_for(rules, "Amendment", members)


@cache
def pursuit_form(rules: str) -> Form:
    def members(rules: str) -> Fields:
        return {
            **ship_field(),
            "quarry": name("The ship to pursue.", required=True),
            "max_legs": whole("When to give up. Default 20.", 1, limits.LEGS, unit="leg"),
            "tail": flag("Stay with the quarry, and do not catch it. Default: while hidden."),
            **circumstances(rules),
            **risk_fields(),
        }

    return form_for(rules, "PursuitOrder", members)


@cache
def repair_form(rules: str) -> Form:
    def members(rules: str) -> Fields:
        return {
            **ship_field(),
            "drive": shown_as(
                _drive("Default: the one that needs it, the main drive first."),
                blank="Whichever needs it",
            ),
            "bonus": _bonus(),
            "dc": shown_as(
                whole("GM only: in place of the DC that the rules give.", 1, 1_000_000),
                "DC",
                blank="By the rules",
                gm_only=True,
            ),
            **_sure(),
            **rolls_field(rules),
            **rule_fields(rules).repair,
        }

    return form_for(rules, "RepairOrder", members)


PURSUIT_EDIT_FORM = form(
    "PursuitEdit", {**accept_risk_field(), "tail": flag("False springs the trap.")}
)
SURVEY_FORM = form(
    "SurveyOrder",
    {**ship_field(), "duration": duration("GM only: how long it takes.", rolled=True)},
)
CHECK_FORM = form(
    "CheckAnswer",
    {
        **ship_field(),
        "roll": whole(
            "Dice plus skill. Without it, the roll is thrown.",
            SKILL_CHECK.lowest,
            SKILL_CHECK.highest,
        ),
    },
)
WITNESSES_FORM = form(
    "Witnesses",
    {
        "witnesses": names(
            "Ships that count as having seen it go, besides those that were there.",
            limits.WITNESSES,
            required=True,
        )
    },
)
