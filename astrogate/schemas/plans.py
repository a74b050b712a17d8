"""Asking for a plan or a voyage."""

from functools import cache

from astrogate.schemas.fields import Fields, name, names, number
from astrogate.schemas.forms import Form
from astrogate.schemas.jumps import circumstances, destination, ship_field
from astrogate.schemas.rule_fields import form_for
from astrogate.schemas.ships import sheet_fields

MOST_WAYPOINTS = 10
MOST_AVOIDED = 200
NEEDS_A_TABLE = ("rolls", "blind", "redirect")


def _wishes(rules: str) -> Fields:
    return {
        "min_chance": number("The least chance that every leg goes well. Default 0.9.", 0, 1),
        "via": names("Places to call at, in order.", MOST_WAYPOINTS),
        "avoid": names("Systems, squares, sectors or regions not to stop in.", MOST_AVOIDED),
        **circumstances(rules),
    }


@cache
def plan_form(rules: str) -> Form:
    def members(rules: str) -> Fields:
        return {**ship_field(), "to": destination(required=True), **_wishes(rules)}

    hints = {
        "follow": "A plan needs `to`. To follow a ship leg after leg, use POST /v1/pursuits.",
        "from": "A plan starts where the ship is. Leave it out.",
    }
    return form_for(rules, "PlanOrder", members, **hints)


@cache
def shipless_plan_form(rules: str) -> Form:
    """For the terminal, where no ship is stored and nothing is rolled."""

    def members(rules: str) -> Fields:
        return {
            "from": name("Where the ship is.", required=True),
            "to": name("Where it is going.", required=True),
            "name": name("What to call the ship."),
            **sheet_fields(rules),
            **{key: field for key, field in _wishes(rules).items() if key not in NEEDS_A_TABLE},
        }

    return form_for(rules, "ShiplessPlan", members)
