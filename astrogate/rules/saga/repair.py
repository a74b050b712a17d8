"""Repairing an overstressed engine."""

from math import ceil

from msgspec import convert
from msgspec.structs import replace

from astrogate.common.durations import DAY
from astrogate.common.text import series
from astrogate.common.types import Json, Value
from astrogate.errors import Conflict
from astrogate.rules.contract import Check, HouseRules, Repairs, RepairTerms
from astrogate.rules.dice import Dice
from astrogate.rules.places import Place
from astrogate.rules.saga.sheet import D20, itemised, net, passing_faces, sheet_of, skill_check
from astrogate.rules.vessel import DriveName, Vessel

ROLL = "mechanics"
OPEN_SPACE = -10
RUSHED = -5
UNSKILLED_AID = +1
TRAINED_AID = +2
DC_WHEN_THE_GM_SET_THE_STRESS = 15


class Order(Value, frozen=True):
    dc: int | None = None
    bonus: int = 0
    docked: bool | None = None
    rushed: bool = False
    unskilled_aid: int = 0
    trained_aid: int = 0


def seconds_per_check(docked: bool, rushed: bool, days_per_week: int) -> int:
    seconds = DAY if docked else days_per_week * DAY
    return seconds // 2 if rushed else seconds


def plan_repair(
    order: Json, vessel: Vessel, drive: DriveName, place: Place, house: HouseRules
) -> RepairTerms:
    work = convert(order, Order)
    engine = vessel.drive(drive)
    assert engine.rating is not None
    docked = place.kind == "system" if work.docked is None else work.docked
    dc = work.dc or engine.repair_dc or DC_WHEN_THE_GM_SET_THE_STRESS
    modifiers = itemised(
        open_space=OPEN_SPACE * (not docked),
        rushed=RUSHED * work.rushed,
        unskilled_aid=UNSKILLED_AID * work.unskilled_aid,
        trained_aid=TRAINED_AID * work.trained_aid,
        bonus=work.bonus,
    )
    best = D20 + sheet_of(vessel).mechanics + net(modifiers)
    if best < dc:
        raise Conflict(
            f"Even a 20 makes only {best} against DC {dc}. Find {dc - best} more from "
            f"{_what_would_help(docked, work.rushed)}.",
            code="check_impossible",
        )
    seconds = seconds_per_check(docked, work.rushed, house.days_per_week)
    return RepairTerms(drive, ROLL, dc, ceil(engine.rating), seconds, modifiers)


def move_repair(terms: RepairTerms, vessel: Vessel, place: Place, house: HouseRules) -> RepairTerms:
    """The same hands at the same pace. Only the new place says whether the ship is docked."""
    had = {modifier.name: modifier.value for modifier in terms.modifiers}
    order = {
        "dc": terms.dc,
        "bonus": had.get("bonus", 0),
        "rushed": "rushed" in had,
        "unskilled_aid": had.get("unskilled_aid", 0) // UNSKILLED_AID,
        "trained_aid": had.get("trained_aid", 0) // TRAINED_AID,
    }
    moved = plan_repair(order, vessel, terms.drive, place, house)
    return replace(moved, successes_needed=terms.successes_needed)


def _what_would_help(docked: bool, rushed: bool) -> str:
    helps = [] if docked else [f"being `docked` ({-OPEN_SPACE:+})"]
    if rushed:
        helps.append(f"not being `rushed` ({-RUSHED:+})")
    helps += [f"`trained_aid` ({TRAINED_AID:+} each)", f"`unskilled_aid` ({UNSKILLED_AID:+} each)"]
    return series([*helps, "a `bonus`"], "or")


def repair_chance(terms: RepairTerms, vessel: Vessel, house: HouseRules) -> float:
    return passing_faces(sheet_of(vessel).mechanics, terms.modifiers, terms.dc) / D20


def try_repair(terms: RepairTerms, vessel: Vessel, house: HouseRules, dice: Dice) -> Check:
    return skill_check(dice, terms.roll, sheet_of(vessel).mechanics, terms.modifiers, terms.dc)


REPAIRS = Repairs(plan_repair, repair_chance, try_repair, move_repair, in_hangar={"docked": True})
