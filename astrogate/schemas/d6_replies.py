"""What the D6 rule set adds to replies."""

from astrogate.rules.d6.damage import LEVELS, Harm
from astrogate.rules.d6.description import CALCULATIONS, WAYS
from astrogate.rules.d6.surroundings import SYSTEM_STATUS, TRUNCATED_JUMP_TABLE
from astrogate.rules.d6.tables import MISHAP_NAMES
from astrogate.rules.places import (
    DEVELOPMENTS,
    REGIONS,
)
from astrogate.schemas import shown
from astrogate.schemas.fields import Fields

END = shown.shape(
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

PLOT: Fields = {
    "proximity": shown.one_of(WAYS, null=True),
    "sectors": shown.integer("Sectors jumped.", null=True),
    "origin": shown.nested(END, null=True),
    "destination": shown.nested(END, null=True),
    "travel_time": shown.nested(TRAVEL_TIME, "What makes up `travel_seconds`.", null=True),
    "assumed": shown.listing(shown.one_of(ASSUMPTIONS), "What nothing gave.", null=True),
    "calculation": shown.one_of(CALCULATIONS, "How the course is worked out."),
}
OUTCOME: Fields = {
    "mishaps": shown.listing(shown.nested(MISHAP)),
    "surroundings": shown.nested(SURROUNDINGS, "Null after an ordinary arrival.", null=True),
    "damage": shown.one_of(LEVELS, "The ship's damage level as the jump ends."),
    "hits": shown.listing(shown.nested(HIT), "Each blow that the ship took.", always=False),
    "sublight_hours": shown.integer("From the system where the ship is.", always=False),
    "percent_covered": shown.integer(null=True, always=False),
    "hours_off_course": shown.integer("Base hours to get back.", null=True, always=False),
}
ODDS: Fields = {
    "mishaps": shown.mapping(shown.number(), "The chance that each is the first mishap."),
    "destroyed": shown.number("The chance of losing the ship, with a crew left to itself."),
}
