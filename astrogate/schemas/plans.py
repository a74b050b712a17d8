"""Asking for a plan or a voyage."""

from functools import cache

from astrogate.galaxy.planner import planner_for
from astrogate.schemas.fields import Fields, name, names, number
from astrogate.schemas.forms import Form
from astrogate.schemas.jumps import circumstances, convoy_field, risk_fields, ship_field
from astrogate.schemas.places import from_field, off_map_field, place
from astrogate.schemas.rule_fields import form_for
from astrogate.schemas.ships import sheet_fields
from astrogate.schemas.times import game_time

MOST_WAYPOINTS = 10
MOST_AVOIDED = 200
NO_FOLLOWING = "A plan needs `to`. To follow a ship leg after leg, use POST /v1/pursuits."
NEEDS_A_TABLE = ("rolls", "blind", "redirect")


def wishes(rules: str) -> Fields:
    return {
        "min_chance": number("The least chance that every leg goes well. Default 0.9.", 0, 1),
        "via": names("Places to call at, in order.", MOST_WAYPOINTS),
        "avoid": names("Systems, squares, sectors or regions not to stop in.", MOST_AVOIDED),
        **off_map_field(),
        **circumstances(rules),
    }


def _time_limit(rules: str) -> Fields:
    arrive_by = game_time("Asks for the safest way that arrives by then, whatever `min_chance` is.")
    return {"arrive_by": arrive_by} if planner_for(rules).trades_time_for_safety else {}


def _trip_fields(rules: str) -> Fields:
    return {
        **ship_field(),
        **convoy_field(),
        "to": place(required=True),
        **_time_limit(rules),
        **wishes(rules),
        **risk_fields(),
    }


@cache
def plan_form(rules: str) -> Form:
    return form_for(
        rules,
        "PlanOrder",
        lambda rules: {**_trip_fields(rules), **from_field()},
        follow=NO_FOLLOWING,
    )


@cache
def voyage_form(rules: str) -> Form:
    hints = {"follow": NO_FOLLOWING, "from": "A voyage starts where the ship is. Leave it out."}
    return form_for(rules, "VoyageOrder", _trip_fields, **hints)


@cache
def shipless_plan_form(rules: str) -> Form:
    """A plan's form for the terminal, where no ship is stored and nothing is rolled."""

    def members(rules: str) -> Fields:
        return {
            "from": name("Where the ship is.", required=True),
            "to": name("Where it is going.", required=True),
            "name": name("What to call the ship."),
            **sheet_fields(rules),
            **{key: field for key, field in wishes(rules).items() if key not in NEEDS_A_TABLE},
        }

    return form_for(rules, "ShiplessPlan", members)
