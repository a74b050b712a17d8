"""Requests about a campaign as a whole: its settings, tokens and clock."""

from functools import cache
from typing import Any

from astrogate import limits
from astrogate.rules import RULE_SETS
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
)
from astrogate.schemas.forms import Form, form, group
from astrogate.schemas.rule_fields import form_for, rule_fields
from astrogate.schemas.times import calendar, game_time

DEFAULT_RULES = "saga"
SLOWEST_RATE = 0.01


def _house_rules(rules: str) -> Fields:
    return {
        "days_per_week": shown_as(
            whole("Default 7. The galactic calendar has 5.", 1, 30, unit="day"), "Days in a week"
        ),
        "calendar": shown_as(
            calendar(
                "The galactic date on which the campaign starts. Default none: it starts on Day 0.",
                allow_none=True,
            ),
            "The campaign starts on",
            blank="Day 0",
            hint="A galactic date, such as Day 120, 2 ABY.",
        ),
        "blind": shown_as(
            flag("Keep the astrogation check from players until a jump ends. Default false."),
            "Keep the astrogation check secret until the jump ends",
        ),
        "player_rolls": shown_as(
            flag("Players may supply their crew's rolls. Default true."),
            "Players may enter their own rolls",
        ),
        "crew_rolls": shown_as(
            choice(
                "With `ask`, a party ship's later checks wait for the table. Default `auto`.",
                ("auto", "ask"),
            ),
            "Checks in flight and in repairs",
            choices={"auto": "Are thrown", "ask": "Wait for the party's roll"},
        ),
        "ask_timeout": shown_as(
            duration("When a waiting check is thrown. Default never.", allow_none=True),
            "Throw a waiting check after",
            blank="Never",
        ),
        "trace_lifetime": shown_as(
            duration("When an unposted trace goes cold. Default never.", allow_none=True),
            "Unposted traces go cold after",
            blank="Never",
        ),
        "follow_misjumps": shown_as(
            flag("A follower comes out where its quarry did. Default false."),
            "A follower comes out where its quarry misjumped",
        ),
        "pause_for_party": shown_as(
            flag("A running clock pauses when something happens to a party ship."),
            "Pause a running clock when something happens to the party",
        ),
        "confirm_above": shown_as(
            number(
                "Chat, the console and Foundry ask before an order that has a greater chance than "
                "this of losing a crew's ship. Default 0.1. With 1 they never ask.",
                0,
                1,
            ),
            "Ask first when the risk of losing a crew's ship is above",
        ),
        **rule_fields(rules).house_rules,
    }


@cache
def house_rules_form(rules: str) -> Form:
    return form_for(rules, "HouseRules", _house_rules)


def _read_seed(value: Any) -> str | None:
    seed = str(value)
    return seed if type(value) in (int, str) and 0 < len(seed) <= 200 else None


@cache
def new_campaign_form(rules: str) -> Form:
    seed = Strict(
        "Fixes the dice, for replays. Otherwise random. Never shown to players.",
        "a whole number, or text of up to 200 characters",
        {"anyOf": [{"type": "integer"}, {"type": "string", "minLength": 1, "maxLength": 200}]},
        _read_seed,
    )
    members = {
        "name": name("What the table calls it.", required=True),
        "rules": choice(f"The rule set. Default `{DEFAULT_RULES}`.", RULE_SETS),
        "house_rules": group("Any that differ from the defaults.", house_rules_form(rules)),
        "seed": seed,
    }
    return form(f"New{rule_fields(rules).title}Campaign", members)


@cache
def campaign_edit_form(rules: str) -> Form:
    members = {
        "name": name("What the table calls it."),
        "house_rules": group("Those to change.", house_rules_form(rules)),
    }
    fixed = "That is fixed when a campaign is made. Make a new campaign."
    return form(f"{rule_fields(rules).title}CampaignEdit", members, {"rules": fixed, "seed": fixed})


_TOKEN = {
    "ships": names("The ships that it crews. Default: the party's.", limits.SHIPS_A_TOKEN),
    "spectator": flag("It crews no ship, and sees only what every crew is told. Default false."),
    "label": name("Whose it is."),
}
TOKEN_FORM = form(
    "NewToken", {"role": choice("Its role.", ("gm", "player"), required=True), **_TOKEN}
)
RECOVERY_FORM = form("RecoveryToken", {"role": choice("Default `gm`.", ("gm", "player")), **_TOKEN})


def _rate() -> Strict:
    rate = number("Game seconds a real second. 0 pauses.", 0, limits.CLOCK_RATE, required=True)
    in_range = rate.read
    rate.read = lambda value: None if in_range(value) and value < SLOWEST_RATE else in_range(value)
    rate.expected = f"0 to pause, or a number from {SLOWEST_RATE} to {limits.CLOCK_RATE:,}"
    return rate


CLOCK_FORM = form(
    "ClockEdit", {"rate": _rate()}, {"now": "To move the clock, use POST /v1/clock/advance."}
)
ADVANCE_FORM = form(
    "Advance",
    {
        "by": duration("How much time passes.", rolled=True),
        "to": game_time("The game time to go to. A past one changes nothing."),
        "next": Strict(
            "Go to the next thing that is no secret, stopping early where something happens to a "
            'crew. With `"any"`, secret things count too.',
            'true, or `"any"`',
            {"anyOf": [{"type": "boolean"}, {"type": "string", "enum": ["any"]}]},
            lambda value: value if isinstance(value, bool) or value == "any" else None,
            plainly="yes or no",
        ),
        "stop_for_party": flag("Stop early where something happens to a crew."),
    },
)
NOTHING = form("Nothing", {})
