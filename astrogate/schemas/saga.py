"""The fields of the Saga rule set."""

from typing import Annotated, TypedDict

from astrogate.common.types import doc
from astrogate.limits import DISTANCE
from astrogate.schemas.controls import shown_as
from astrogate.schemas.fields import choice, flag, whole
from astrogate.schemas.rule_fields import RuleFields

MOST_HELPERS = 1000
MOST_SLOWED_DAYS = 10_000


class PlotReply(TypedDict):
    squares: Annotated[int | None, doc("The distance plotted.")]
    rounds: Annotated[int, doc("Full rounds that the steps take at the table.")]


class OutcomeReply(TypedDict):
    engine_stressed: bool
    squares_covered: int | None
    squares_remaining: int | None


class OddsReply(TypedDict):
    engine_stressed: Annotated[float, doc("The chance of failing and stressing the drive.")]


FIELDS = RuleFields(
    title="Saga",
    house_rules={
        "diagonals": shown_as(
            choice("What a diagonal step costs. Default `double`.", ("double", "single")),
            "A diagonal step costs",
            choices={"double": "Two squares", "single": "One square"},
        ),
    },
    jump={
        "squares": shown_as(
            whole("The distance, in place of the map's.", 1, DISTANCE, unit="square"),
            blank="From the map",
            section="course",
        ),
        "stop_after": shown_as(
            whole("Plot only this many squares of the way.", 1, DISTANCE, unit="square"),
            "Stop after squares",
            blank="All the way",
            section="course",
        ),
        "in_combat": flag("Shots are being fired: -5."),
        "moving": flag("The ship moved during the steps: -5."),
        "rushed": shown_as(
            whole("Steps folded into another round: -5 each.", 0, 2, unit="step"),
            choices={0: "No", 1: "One step", 2: "Two steps"},
        ),
        "slowed_days": shown_as(
            whole("Days added: +1 each to the roll and the DC.", 0, MOST_SLOWED_DAYS, unit="day"),
            "Days added",
            blank="0",
        ),
    },
    repair={
        "docked": shown_as(
            flag("Default true at a system. In open space: -10, and a week a check."),
            blank="If at a system",
        ),
        "rushed": flag("Half the time for each check: -5."),
        "unskilled_aid": shown_as(
            whole("Untrained hands: +1 each.", 0, MOST_HELPERS, unit="hand"),
            "Untrained hands",
            blank="0",
        ),
        "trained_aid": shown_as(
            whole("Helpers who made their aid check: +2 each.", 0, MOST_HELPERS, unit="helper"),
            "Trained helpers",
            blank="0",
        ),
    },
    shorthands={
        "skill": "astrogation",
        "combat": "in combat",
        "under fire": "in combat",
        "rushed": "rushed 1",
        "rushed twice": "rushed 2",
        "rush": "rushed",
        "slow": "slowed days",
        "slowed": "slowed days",
        "hop": "stop after",
        "open space": "not docked",
        "hands": "unskilled aid",
        "aid": "trained aid",
        **{
            f"drives {drive} {word}": f"drives {drive} stressed"
            for drive in ("main", "backup")
            for word in ("damaged", "overstressed")
        },
    },
    plot_reply=PlotReply,
    outcome_reply=OutcomeReply,
    odds_reply=OddsReply,
)
