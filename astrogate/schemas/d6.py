"""The fields of the D6 rule set."""

from typing import Any, get_args

from astrogate.common.text import series, spoken
from astrogate.common.types import Json
from astrogate.limits import DISTANCE
from astrogate.rules.d6.codes import WildDie
from astrogate.rules.d6.tables import MISHAP_TABLE
from astrogate.rules.d6.travel import PROXIMITIES
from astrogate.rules.places import (
    DEVELOPMENTS,
    REGIONS,
    parse_development,
    parse_region,
    plain_name,
)
from astrogate.schemas import d6_replies
from astrogate.schemas.controls import shown_as
from astrogate.schemas.fields import (
    Strict,
    choice,
    flag,
    number,
    read_name,
    text,
    whole,
    whole_number,
)
from astrogate.schemas.forms import form, group
from astrogate.schemas.rule_fields import RuleFields

MOST_REGIONS = 100
MOST_PERCENT_ADDED = 1000
MOST_HOURS = 100_000
MOST_MINUTES = 1_000_000

MAPPED = "From the map"
TO_CUT = "0, or −2 to cut"
WILD_DIE_LABELS = {
    "explode": "Explodes on a 6",
    "drop": "Explodes, and a 1 drops dice",
    "off": "Is a plain die",
}
REGION_LABELS = {region: spoken(region).title() for region in REGIONS}
A_REGION = series([f"`{region}`" for region in REGIONS], "or")
DAMAGED = {"lightly": "light", "heavily": "heavy", "severely": "severe"}
DRIVE_WORDS = {
    **dict.fromkeys(("damaged", "light", "lightly", "lightly damaged"), "light damage"),
    **dict.fromkeys(("heavy", "heavily", "heavily damaged"), "heavy damage"),
    "burned out": "burnt out",
}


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
    plainly=f"up to {MOST_REGIONS} regions, each with the region that it counts as, or a whole "
    f"percentage from 0 to {MOST_PERCENT_ADDED:,}",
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

FIELDS = RuleFields(
    title="D6",
    house_rules={
        "wild_die": shown_as(
            choice("What the wild die does. Default `explode`.", get_args(WildDie)),
            "The wild die",
            choices=WILD_DIE_LABELS,
        ),
        "regions": shown_as(
            REGIONS_RULE,
            "Regions that count differently",
            choices=REGION_LABELS,
            blank="Adds travel time (%)",
        ),
    },
    jump={
        "proximity": shown_as(
            choice("The distance, in place of the map's.", PROXIMITIES),
            blank=MAPPED,
            section="course",
        ),
        "sectors": shown_as(
            whole("The distance in sectors: +5 each.", 1, DISTANCE, unit="sector"),
            blank=MAPPED,
            section="course",
        ),
        "origin": shown_as(
            group("Facts about the origin, over the map's.", END), blank=MAPPED, section="course"
        ),
        "destination": shown_as(
            group("Facts about the destination, over the map's.", END),
            blank=MAPPED,
            section="course",
        ),
        "trade_route": shown_as(
            flag("-5, and no regional factor. Default: both ends are on one lane."),
            blank=MAPPED,
            section="course",
        ),
        "trade_route_discount": shown_as(
            whole("The percentage that the route saves. Default 15.", 10, 20),
            "Route saves (%)",
            blank=MAPPED,
            section="course",
        ),
        "cached": shown_as(
            flag("1 minute to calculate. Default: the ship has cached this jump."),
            "Cached coordinates",
        ),
        "mass_shadow": shown_as(flag("The ship is in a mass shadow: +15."), "In a mass shadow"),
        "redirect": flag("Jump anew from within hyperspace: +30."),
        "waive_range": shown_as(
            flag("GM: reach past the adjacent systems without long-range sensors."),
            "Waive sensor range",
            section="course",
            gm_only=True,
        ),
        "travel_hours_added": shown_as(
            number(
                "-1 for each 2 hours, down to -10. Negative cuts: +2 an hour, or +4 on a "
                "trade route.",
                -MOST_HOURS,
                MOST_HOURS,
                unit="hour",
            ),
            blank=TO_CUT,
        ),
        "calculation_minutes_added": shown_as(
            whole(
                "With a nav computer and a charted destination, -1 an hour down to -10, and a cut "
                "is +1 for each 2 minutes. Otherwise a cut is +1 an hour.",
                -MOST_MINUTES,
                MOST_MINUTES,
                unit="minute",
            ),
            blank=TO_CUT,
        ),
    },
    repair={
        "facilities": shown_as(
            flag("A workshop and materials, which an overloaded drive needs."),
            "Workshop and materials",
        )
    },
    shorthands={
        "skill": "astrogation",
        "shadow": "mass shadow",
        "lane": "trade route",
        "uncharted": "destination uncharted",
        "hours": "travel hours added",
        "minutes": "calculation minutes added",
        "destroyed": "damage destroyed",
        "sensors": "long range sensors",
        "mishap row": "mishap row roll",
        **{
            f"mishap {spoken(mishap.name)}": f"mishap row roll {row}"
            for row, mishap in reversed(MISHAP_TABLE.items())
        },
        **{f"{adverb} damaged": f"damage {level}" for adverb, level in DAMAGED.items()},
        **{adverb: f"damage {level}" for adverb, level in DAMAGED.items()},
        **{
            f"drives {drive} {words}": f"drives {drive} {state}"
            for drive in ("main", "backup")
            for words, state in DRIVE_WORDS.items()
        },
    },
    plot_reply=d6_replies.PlotReply,
    outcome_reply=d6_replies.OutcomeReply,
    odds_reply=d6_replies.OddsReply,
)
