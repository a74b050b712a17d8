"""Repairing a damaged, burnt-out or overloaded drive."""

from msgspec import convert

from astrogate.common.durations import DAY, HOUR
from astrogate.common.types import Json, Value
from astrogate.errors import Conflict, Fix
from astrogate.rules.contract import Check, HouseRules, Repairs, RepairTerms
from astrogate.rules.d6.chances import chance_of_at_least
from astrogate.rules.d6.codes import MODERATE, SIDES, VERY_DIFFICULT, wild_die
from astrogate.rules.d6.sheet import code_of, net, on_the_roll, skill_check
from astrogate.rules.dice import Dice
from astrogate.rules.places import Place
from astrogate.rules.vessel import DriveName, Vessel

ROLL = "repair"
# The DC, and the time for each try.
REPAIR = (MODERATE, HOUR)
REBUILD = (VERY_DIFFICULT, DAY)


class Order(Value, frozen=True):
    dc: int | None = None
    bonus: int = 0
    facilities: bool = False


def plan_repair(
    order: Json, vessel: Vessel, drive: DriveName, place: Place, house: HouseRules
) -> RepairTerms:
    work = convert(order, Order)
    overloaded = vessel.drive(drive).state == "overloaded"
    if overloaded and not work.facilities:
        raise Conflict(
            f"The {drive} drive overloaded, and rebuilding it takes a workshop and materials.",
            fix=Fix(
                "Give `facilities: true` once the ship has them.",
                "Add “facilities” to the command once the ship has them.",
            ),
            code="needs_facilities",
        )
    usual_dc, seconds = REBUILD if overloaded else REPAIR
    dc = usual_dc if work.dc is None else work.dc
    skill = code_of(vessel, "repair")
    best = skill.dice * SIDES + skill.pips + work.bonus
    if wild_die(house) == "off" and best < dc:
        raise Conflict(
            f"Without a wild die, {skill} makes at most {best} against DC {dc}. "
            f"Find a `bonus` of {dc - best} more, or a better mechanic.",
            code="check_impossible",
        )
    return RepairTerms(drive, ROLL, dc, 1, seconds, on_the_roll(work.bonus))


def repair_chance(terms: RepairTerms, vessel: Vessel, house: HouseRules) -> float:
    needed = terms.dc - net(terms.modifiers, "roll")
    return chance_of_at_least(needed, code_of(vessel, "repair"), wild_die(house))


def try_repair(terms: RepairTerms, vessel: Vessel, house: HouseRules, dice: Dice) -> Check:
    skill, bonus = code_of(vessel, "repair"), net(terms.modifiers, "roll")
    return skill_check(dice, terms.roll, skill, wild_die(house), terms.dc, bonus)


REPAIRS = Repairs(plan_repair, repair_chance, try_repair, in_hangar={"facilities": True})
