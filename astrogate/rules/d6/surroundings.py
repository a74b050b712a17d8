"""The truncated jump table: what is outside when a ship falls out of hyperspace."""

from collections.abc import Callable
from typing import NamedTuple

from astrogate.common.text import count
from astrogate.common.types import Json
from astrogate.rules.d6.codes import SIDES
from astrogate.rules.dice import Dice
from astrogate.rules.places import Region

PERCENTILE = 100
IN_ORBIT_WITHIN_HOURS = 1
BLACK_HOLE_KM = 3

# The highest d100 for each, from the least known to the best.
SYSTEM_STATUS = {"unknown": 10, "uncharted": 55, "uninhabited": 91, "inhabited": 100}
LEAST_STATUS: dict[Region, str] = {
    "inner_core": "uninhabited",
    "core": "uninhabited",
    "colonies": "uninhabited",
    "inner_rim": "uninhabited",
    "expansion_region": "uncharted",
    "mid_rim": "uncharted",
}
STATUS_TEXT = {
    "unknown": "Nobody has ever recorded this system.",
    "uncharted": "The system is known, but has never been charted.",
    "uninhabited": "The system is charted, and nobody lives there.",
    "inhabited": "The system is charted and inhabited.",
}

Surroundings = tuple[Json, list[str]]
"""The facts, and the same in sentences. The first says where the ship is."""


class SurroundingsDice(NamedTuple):
    source: Dice
    region: Region
    closest: bool = False
    """After a direct impact, everything is as near as its dice allow."""

    def d6(self, name: str, dice: int = 1) -> int:
        return self.source.plain(name, dice, SIDES)

    def hours(self, name: str = "sublight", dice: int = 2, sides: int = SIDES) -> int:
        return dice if self.closest else self.source.plain(name, dice, sides)

    def chance(self, name: str, percent: int) -> bool:
        return self.source.plain(name, 1, PERCENTILE) <= percent


def sublight(hours: int) -> str:
    return count(hours, "sublight hour") if hours else "less than a sublight hour"


def _black_hole_or_brown_dwarf(dice: SurroundingsDice, what: str) -> Surroundings:
    hours = dice.hours() - 2
    facts: Json = {"sublight_hours": hours, "in_orbit": hours <= IN_ORBIT_WITHIN_HOURS}
    motion = "in orbit around it"
    if not facts["in_orbit"]:
        facts["drift_speed"] = dice.d6("drift")
        motion = f"which drifts away at space speed {facts['drift_speed']}"
    facts["charted"] = dice.chance("hazard_charted", 90)
    facts["bounty"] = dice.d6("bounty") * (100 if facts["charted"] else 1000)
    records = "has strayed from its charted place" if facts["charted"] else "is on no chart"
    return facts, [
        f"$Ship is {sublight(hours)} from {what}, {motion}.",
        f"The body {records}, and the Empire pays citizens in good standing {facts['bounty']:,} "
        "credits for a long-range scan.",
    ]


def small_black_hole(dice: SurroundingsDice) -> Surroundings:
    facts, text = _black_hole_or_brown_dwarf(dice, f"a black hole {BLACK_HOLE_KM} km wide")
    if not facts["in_orbit"]:
        text.append("Without working sensors, the crew cannot tell what they met.")
    return facts | {"diameter_km": BLACK_HOLE_KM}, text


def brown_dwarf(dice: SurroundingsDice) -> Surroundings:
    facts, text = _black_hole_or_brown_dwarf(dice, "a brown dwarf")
    if not facts["charted"]:
        text.append("A crime syndicate in want of a hideout pays the same.")
    facts["has_planets"] = dice.chance("dwarf_system", 90)
    company = (
        "Small worlds and rubble circle it." if facts["has_planets"] else "Nothing circles it."
    )
    return facts, [*text, company]


def interstellar_debris(dice: SurroundingsDice) -> Surroundings:
    diameter, speed = dice.d6("debris_diameter"), dice.d6("drift") - 1
    motion = f"drifts away at space speed {speed}" if speed else "keeps pace with it"
    return {"diameter_km": diameter, "drift_speed": speed}, [
        f"$Ship is between the stars, beside {diameter} km of ice and rock that {motion}."
    ]


def stellar_debris(dice: SurroundingsDice) -> Surroundings:
    hours = dice.hours()
    return {"sublight_hours": hours}, [
        f"$Ship is by an asteroid in a star system, {sublight(hours)} from the nearest planet."
    ]


def stellar_body(dice: SurroundingsDice) -> Surroundings:
    hours = dice.hours() - 2
    radiation, warning = "none", []
    if hours <= 1:
        radiation, warning = "dangerous", ["Its radiation is a danger this close."]
    elif hours == 2:
        radiation, warning = "possible", ["Heat, flares or radiation may yet be a problem."]
    return {"sublight_hours": hours, "in_orbit": True, "radiation": radiation}, [
        f"$Ship is in orbit of a star, or the remains of one, {sublight(hours)} out.",
        *warning,
    ]


def deep_space(dice: SurroundingsDice) -> Surroundings:
    return {"lost": True}, ["There is nothing around $ship for light years."]


def uncharted_dwarf_planet(dice: SurroundingsDice) -> Surroundings:
    diameter, hours = dice.d6("dwarf_diameter", 2) * 100, dice.hours("dwarf_distance", 1, 2) - 1
    facts: Json = {"diameter_km": diameter, "sublight_hours": hours}
    facts["lost"] = not dice.chance("dwarf_has_star", 50)
    whereabouts = "It belongs to no star."
    if not facts["lost"]:
        facts["system_hours"] = dice.hours("system_distance", 5)
        whereabouts = f"Its star system lies {sublight(facts['system_hours'])} away."
    facts["bounty"] = dice.d6("bounty") * 100
    return facts, [
        f"$Ship is {sublight(hours)} from an uncharted dwarf planet {diameter:,} km wide.",
        whereabouts,
        "Nothing suggests life or anything worth mining, but the Empire pays citizens in good "
        f"standing {facts['bounty']} credits for a scan.",
    ]


def _in_a_system(dice: SurroundingsDice, facts: Json, *text: str) -> Surroundings:
    least = SYSTEM_STATUS[LEAST_STATUS.get(dice.region, "unknown")]
    rolled = max(least, dice.source.plain("system_status", 1, PERCENTILE))
    status = next(status for status, highest in SYSTEM_STATUS.items() if rolled <= highest)
    return facts | {"system_status": status}, [*text, STATUS_TEXT[status]]


def mid_system(dice: SurroundingsDice) -> Surroundings:
    planets = [dice.hours() - 2 for _ in range(dice.d6("planets"))]
    nearest, furthest = sublight(min(planets)), sublight(max(planets))
    away = f"The nearest is {nearest} away, and the furthest {furthest}."
    if nearest == furthest:
        away = f"{'Each' if planets[1:] else 'The planet'} is {nearest} away."
    worlds = count(len(planets), "planet")
    text = f"$Ship is in the middle of a star system with {worlds}."
    return _in_a_system(dice, {"planets": planets}, text, away)


def planet(dice: SurroundingsDice) -> Surroundings:
    return _in_a_system(dice, {"in_orbit": True}, "$Ship is in orbit of a planet.")


def moon(dice: SurroundingsDice) -> Surroundings:
    return _in_a_system(dice, {"in_orbit": True}, "$Ship is in orbit of a moon.")


def other_ship(dice: SurroundingsDice) -> Surroundings:
    near = "destination" if dice.chance("other_ship", 90) else "origin"
    hours = dice.hours() - 2
    where = "the destination" if near == "destination" else "where it set out"
    return {"near": near, "sublight_hours": hours}, [
        f"$Ship is beside a vessel that it nearly rammed, {sublight(hours)} from {where}."
    ]


def passing_ship(dice: SurroundingsDice) -> Surroundings:
    """The same result for a ship that is far off course, and so near neither end."""
    return {}, ["$Ship is beside a vessel that it nearly rammed."]


TRUNCATED_JUMP_TABLE: dict[int, Callable[[SurroundingsDice], Surroundings]] = {
    2: small_black_hole,
    3: brown_dwarf,
    4: interstellar_debris,
    5: stellar_debris,
    6: stellar_body,
    7: deep_space,
    8: uncharted_dwarf_planet,
    9: mid_system,
    10: planet,
    11: moon,
    12: other_ship,
}


def surroundings(dice: SurroundingsDice, off_course: bool = False) -> Surroundings:
    result = TRUNCATED_JUMP_TABLE[dice.d6("truncated", 2)]
    facts, text = (passing_ship if off_course and result is other_ship else result)(dice)
    return {"kind": result.__name__} | facts, text
