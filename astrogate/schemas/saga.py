"""The fields of the Saga rule set."""

from astrogate.limits import BONUS, DISTANCE
from astrogate.schemas import shown
from astrogate.schemas.fields import choice, flag, whole
from astrogate.schemas.rule_fields import RuleFields

MOST_HELPERS = 1000
MOST_SLOWED_DAYS = 10_000

FIELDS = RuleFields(
    title="Saga",
    house_rules={
        "diagonals": choice("What a diagonal step costs. Default `double`.", ("double", "single")),
    },
    ship={
        "astrogation": whole("The skill bonus for jumps. Default 0.", -BONUS, BONUS),
        "mechanics": whole("The skill bonus for repairs. Default 0.", -BONUS, BONUS),
        "trained_pilot": flag("Can read an unposted course. Default true."),
    },
    jump={
        "squares": whole("The distance, in place of the map's.", 1, DISTANCE),
        "stop_after": whole("Plot only this many squares of the way.", 1, DISTANCE),
        "in_combat": flag("Shots are being fired: -5."),
        "moving": flag("The ship moved during the steps: -5."),
        "rushed": whole("Steps folded into another round: -5 each.", 0, 2),
        "slowed_days": whole("Days added: +1 each to the roll and the DC.", 0, MOST_SLOWED_DAYS),
    },
    repair={
        "docked": flag("Default true at a system. In open space: -10, and a week a check."),
        "rushed": flag("Half the time for each check: -5."),
        "unskilled_aid": whole("Untrained hands: +1 each.", 0, MOST_HELPERS),
        "trained_aid": whole("Helpers who made their aid check: +2 each.", 0, MOST_HELPERS),
    },
    plot_reply={
        "squares": shown.integer("The distance plotted.", null=True),
        "rounds": shown.integer("Full rounds that the steps take at the table."),
    },
    outcome_reply={
        "engine_stressed": shown.boolean(),
        "squares_covered": shown.integer(null=True),
        "squares_remaining": shown.integer(null=True),
    },
    odds_reply={"engine_stressed": shown.number("The chance of failing and stressing the drive.")},
)
