"""The fields of the D6 rule set."""

from typing import Any, get_args

from astrogate.limits import DICE, DISTANCE
from astrogate.rules.d6.codes import WildDie, parse_code
from astrogate.rules.d6.damage import LEVELS, Harm
from astrogate.rules.d6.description import CALCULATIONS, WAYS
from astrogate.rules.d6.surroundings import SYSTEM_STATUS, TRUNCATED_JUMP_TABLE
from astrogate.rules.d6.tables import MISHAP_NAMES
from astrogate.rules.d6.travel import PROXIMITIES
from astrogate.rules.places import (
    DEVELOPMENTS,
    REGIONS,
    parse_development,
    parse_region,
    plain_name,
)
from astrogate.rules.vessel import Json
from astrogate.rules.words import series
from astrogate.schemas import shown
from astrogate.schemas.fields import (
    Strict,
    choice,
    flag,
    names,
    number,
    read_name,
    text,
    whole,
    whole_number,
)
from astrogate.schemas.forms import form, group
from astrogate.schemas.rule_fields import RuleFields

MOST_PRIVATE_CHARTS = 1000
MOST_REGIONS = 100
MOST_PERCENT_ADDED = 1000
MOST_HOURS = 100_000
MOST_MINUTES = 1_000_000

A_REGION = series([f"`{region}`" for region in REGIONS], "or")


def dice_code(doc: str) -> Strict:
    def parse(value: str) -> str | None:
        code = parse_code(value)
        return str(code) if code else None

    expected = f"a dice code of 1 to {DICE} dice, such as `4D` or `4D+2`"
    return text(f"{doc} Default `2D`.", expected, parse, {"examples": ["4D+2"]})


def _read_region(value: str) -> str | None:
    # Kept as it was named, so that a house rule about Hutt Space still applies.
    return plain_name(value).replace(" ", "_") if parse_region(value) else None


def _read_regions(value: Any) -> Json | None:
    if not isinstance(value, dict) or len(value) > MOST_REGIONS:
        return None
    ruled: Json = {}
    for name, ruling in value.items():
        if not read_name(name):
            return None
        if isinstance(ruling, str):
            ruled[plain_name(name)] = read_name(ruling) and parse_region(ruling)
        else:
            ruled[plain_name(name)] = whole_number(ruling, 0, MOST_PERCENT_ADDED)
    return None if None in ruled.values() else ruled


REGIONS_RULE = Strict(
    "For a region as the map names it: the region it counts as, or the percentage it adds to "
    'travel time. Example: `{"Hutt Space": "mid_rim", "Inner Rim": 50}`.',
    f"an object of up to {MOST_REGIONS} region names, each with a whole percentage from 0 to "
    f"{MOST_PERCENT_ADDED:,} or one of {A_REGION}",
    {
        "type": "object",
        "maxProperties": MOST_REGIONS,
        "additionalProperties": {
            "anyOf": [
                {"type": "string", "enum": list(REGIONS)},
                {"type": "integer", "minimum": 0, "maximum": MOST_PERCENT_ADDED},
            ]
        },
    },
    _read_regions,
)
END = form(
    "D6EndFacts",
    {
        "region": text(
            "Also read as people write it: `Mid Rim`, `Hutt Space`.",
            A_REGION,
            _read_region,
            {"enum": list(REGIONS)},
        ),
        "development": text(
            "Assumed from the region when nothing gives it.",
            series([f"`{development}`" for development in DEVELOPMENTS], "or"),
            parse_development,
            {"enum": list(DEVELOPMENTS)},
        ),
        "charted": flag("Whether this ship has the place charted."),
    },
)

END_SHOWN = shown.shape(
    "D6End",
    {
        "region": shown.one_of(REGIONS),
        "development": shown.one_of(DEVELOPMENTS),
        "charted": shown.boolean(),
    },
)
TRAVEL_TIME = shown.shape(
    "D6TravelTime",
    {
        "base_hours": shown.number("The hours for the proximity."),
        "region": shown.number("The factor for the worse region, off a trade route.", always=False),
        "trade_route": shown.number("The factor for a trade route.", always=False),
        "origin": shown.number("The factor for the origin's development."),
        "destination": shown.number("The factor for the destination's development."),
        "hyperdrive": shown.number(),
        "hours_added": shown.number("Added after the factors. Negative is a cut."),
    },
)
MISHAP = shown.shape(
    "D6Mishap",
    {"row": shown.integer("26 stands for 26 or more."), "name": shown.one_of(MISHAP_NAMES)},
)
HIT = shown.shape(
    "D6Hit",
    {
        "result": shown.one_of([harm.name for harm in Harm]),
        "system_hit": shown.integer("The system die, for the GM to read.", always=False),
        "drive": shown.one_of(("main", "backup"), "The hyperdrive that was hit.", always=False),
        "crew_damage": shown.integer("The damage roll against everyone aboard.", always=False),
    },
)
KINDS = [result.__name__ for result in TRUNCATED_JUMP_TABLE.values()]
SURROUNDINGS = shown.shape(
    "D6Surroundings",
    {
        "kind": shown.one_of([*KINDS, "open_space", "celestial_object"]),
        "near": shown.one_of(("origin", "destination"), "The end it is by.", always=False),
        "sublight_hours": shown.integer("From `near`, or else from what is there.", always=False),
        "in_orbit": shown.boolean(always=False),
        "drift_speed": shown.integer("The space speed at which it moves off.", always=False),
        "diameter_km": shown.integer(always=False),
        "charted": shown.boolean("Whether the hazard is on the charts.", always=False),
        "bounty": shown.integer("Credits for a scan.", always=False),
        "has_planets": shown.boolean("Whether anything circles the brown dwarf.", always=False),
        "radiation": shown.one_of(("none", "possible", "dangerous"), always=False),
        "system_hours": shown.integer("Sublight hours to the dwarf planet's star.", always=False),
        "planets": shown.listing(shown.integer(), "Sublight hours to each.", always=False),
        "system_status": shown.one_of(SYSTEM_STATUS, always=False),
        "lost": shown.boolean("The ship is lost in deep space.", always=False),
    },
)
ASSUMPTIONS = ["proximity"] + [
    f"{side}_{fact}" for side in ("origin", "destination") for fact in ("region", "development")
]

FIELDS = RuleFields(
    title="D6",
    house_rules={
        "wild_die": choice("What the wild die does. Default `explode`.", get_args(WildDie)),
        "regions": REGIONS_RULE,
    },
    ship={
        "astrogation": dice_code("For jumps, and for fine-tuning in a resonance."),
        "piloting": dice_code("For turbulence and mass shadows."),
        "repair": dice_code("For repairing a drive."),
        "survival": dice_code("For shutting down a damaged drive."),
        "hull": dice_code("Resists damage."),
        "nav_computer": flag("Default true."),
        "charts": flag("Carries star charts. Default true."),
        "long_range_sensors": flag("Can fix places beyond the adjacent systems. Default false."),
        "private_charts": names("Places that this ship has charted.", MOST_PRIVATE_CHARTS),
        "damage": choice("The ship's damage level. Default `none`.", LEVELS),
    },
    jump={
        "proximity": choice("The distance, in place of the map's.", PROXIMITIES),
        "sectors": whole("The distance in sectors: +5 each.", 1, DISTANCE),
        "origin": group("Facts about the origin, over the map's.", END),
        "destination": group("Facts about the destination, over the map's.", END),
        "trade_route": flag("-5, and no regional factor. Default: both ends are on one lane."),
        "trade_route_discount": whole("The percentage that the route saves. Default 15.", 10, 20),
        "cached": flag("The coordinates are precomputed: 1 minute to calculate."),
        "mass_shadow": flag("The ship is in a mass shadow: +15."),
        "redirect": flag("Jump anew from within hyperspace: +30."),
        "waive_range": flag("GM: reach past the adjacent systems without long-range sensors."),
        "travel_hours_added": number(
            "-1 for each 2 hours, down to -10. Negative cuts: +2 an hour, or +4 on a trade route.",
            -MOST_HOURS,
            MOST_HOURS,
        ),
        "calculation_minutes_added": whole(
            "With a nav computer and a charted destination, -1 an hour down to -10, and a cut is "
            "+1 for each 2 minutes. Otherwise a cut is +1 an hour.",
            -MOST_MINUTES,
            MOST_MINUTES,
        ),
    },
    repair={"facilities": flag("A workshop and materials, which an overloaded drive needs.")},
    plot_reply={
        "proximity": shown.one_of(WAYS, null=True),
        "sectors": shown.integer("Sectors jumped.", null=True),
        "origin": shown.nested(END_SHOWN, null=True),
        "destination": shown.nested(END_SHOWN, null=True),
        "travel_time": shown.nested(TRAVEL_TIME, "What makes up `travel_seconds`.", null=True),
        "assumed": shown.listing(shown.one_of(ASSUMPTIONS), "What nothing gave.", null=True),
        "calculation": shown.one_of(CALCULATIONS, "How the course is worked out."),
    },
    outcome_reply={
        "mishaps": shown.listing(shown.nested(MISHAP)),
        "surroundings": shown.nested(SURROUNDINGS, "Null after an ordinary arrival.", null=True),
        "damage": shown.one_of(LEVELS, "The ship's damage level as the jump ends."),
        "hits": shown.listing(shown.nested(HIT), "Each blow that the ship took.", always=False),
        "sublight_hours": shown.integer("From the system where the ship is.", always=False),
        "percent_covered": shown.integer(null=True, always=False),
        "hours_off_course": shown.integer("Base hours to get back.", null=True, always=False),
    },
    odds_reply={
        "mishaps": shown.mapping(shown.number(), "The chance that each is the first mishap."),
        "destroyed": shown.number("The chance of losing the ship, with a crew left to itself."),
    },
)
