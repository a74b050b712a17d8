"""What damage does to a ship and its hyperdrive."""

from enum import IntEnum
from functools import reduce
from typing import NamedTuple

from msgspec.structs import replace

from astrogate.common.types import Json
from astrogate.rules.vessel import DriveState, Vessel


class DamageLevel(IntEnum):
    """A damage roll's result. All but `ionized` also stay on the ship as its damage level."""

    none = 0
    ionized = 1
    light = 2
    heavy = 3
    severe = 4
    destroyed = 5


LEVELS = tuple(harm.name for harm in DamageLevel if harm is not DamageLevel.ionized)

# The least that the damage roll must beat the hull roll by.
DAMAGE_CHART = {
    DamageLevel.destroyed: 16,
    DamageLevel.severe: 13,
    DamageLevel.heavy: 9,
    DamageLevel.light: 4,
    DamageLevel.ionized: 0,
}

# The face of the system die that is the hyperdrive, and the state in which that leaves it.
HYPERDRIVE_HITS: dict[DamageLevel, tuple[int, DriveState]] = {
    DamageLevel.light: (4, "light_damage"),
    DamageLevel.heavy: (4, "heavy_damage"),
    DamageLevel.severe: (3, "disabled"),
}
BREAKS_UP = (DamageLevel.severe, 6)

WORKING: tuple[DriveState, ...] = ("ok", "light_damage", "heavy_damage")
BEST_TO_WORST: tuple[DriveState, ...] = (*WORKING, "disabled", "burnt_out", "overloaded")
HEAVILY_DAMAGED_DRIVE = +10
LIGHTLY_DAMAGED_DRIVE_TIMES = 2


class Damage(NamedTuple):
    dice: int | None = 0
    """Damage dice rolled against the hull. None is as many as the hull has."""
    at_least: tuple[DamageLevel, ...] = ()
    """What the ship suffers instead, if that is worse."""


def damage_result(margin: int) -> DamageLevel:
    return next((harm for harm, least in DAMAGE_CHART.items() if margin >= least), DamageLevel.none)


def stacked(level: DamageLevel, harm: DamageLevel) -> DamageLevel:
    if harm < DamageLevel.light:
        return level
    if level >= DamageLevel.heavy:
        return max(harm, DamageLevel(min(level + 1, DamageLevel.destroyed)))
    return max(level, harm)


def whichever_is_worse(
    level: DamageLevel, rolled: DamageLevel, damage_dealt: Damage
) -> tuple[DamageLevel, DamageLevel]:
    """The damage roll's result, and the level at which it leaves the ship."""
    result = max(rolled, reduce(stacked, damage_dealt.at_least, DamageLevel.none))
    return result, max(stacked(level, rolled), reduce(stacked, damage_dealt.at_least, level))


def system_hit(
    result: DamageLevel, face: int, level: DamageLevel
) -> tuple[DamageLevel, DriveState | None]:
    """The ship's level after the system die, and what became of the hyperdrive if it was hit."""
    if (result, face) == BREAKS_UP:
        return DamageLevel.destroyed, None
    hyperdrive, state = HYPERDRIVE_HITS[result]
    return level, state if face == hyperdrive else None


def level_of(vessel: Vessel) -> DamageLevel:
    return DamageLevel[vessel.sheet.get("damage", "none")]


def apply_effect(vessel: Vessel, effect: Json) -> Vessel:
    """Apply a beat's harm. It only ever worsens a ship, which the GM may have edited in flight."""
    if DamageLevel[effect.get("damage", "none")] > level_of(vessel):
        vessel = replace(vessel, sheet=vessel.sheet | {"damage": effect["damage"]})
    for name, state in effect.get("drives", {}).items():
        drive = vessel.drive(name)
        if drive.rating and BEST_TO_WORST.index(state) > BEST_TO_WORST.index(drive.state):
            vessel = vessel.with_drive(name, state=state, successes=0)
    if effect.get("lost"):
        vessel = replace(vessel, notes=vessel.notes | {"lost": True})
    return vessel
