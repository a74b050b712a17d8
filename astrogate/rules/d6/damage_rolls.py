"""Rolling one blow against one ship."""

from msgspec.structs import replace

from astrogate.common.types import Json
from astrogate.rules.contract import Beat
from astrogate.rules.d6 import damage
from astrogate.rules.d6.codes import SIDES, Code, WildDie, roll_code
from astrogate.rules.d6.damage import Damage, DamageLevel
from astrogate.rules.d6.sheet import code_of
from astrogate.rules.dice import Dice
from astrogate.rules.vessel import DriveName, DriveState, Vessel

DAMAGE_TEXT = {
    DamageLevel.none: "The hull holds.",
    DamageLevel.ionized: "The controls are ionized for a moment.",
    DamageLevel.light: "$Ship takes light damage.",
    DamageLevel.heavy: "$Ship takes heavy damage.",
    DamageLevel.severe: "$Ship takes severe damage.",
    DamageLevel.destroyed: "$Ship is destroyed.",
}
DRIVE_TEXT: dict[DriveState, str] = {
    "light_damage": "takes a light hit",
    "heavy_damage": "takes a heavy hit",
    "disabled": "is knocked out",
}


def roll_damage(
    vessel: Vessel,
    drive: DriveName,
    damage_dealt: Damage,
    crew_damage_dice: int,
    dice: Dice,
    wild: WildDie,
    now: int,
) -> tuple[Beat, Json]:
    """The beat, and the entry for `hits`. `drive` is the one that a hit to the hyperdrive harms."""
    before = damage.level_of(vessel)
    result, level = damage.whichever_is_worse(
        before, _rolled_damage(vessel, damage_dealt, dice, wild), damage_dealt
    )
    hit: Json = {"result": result.name}
    effect: Json = {}
    text, drive_hit = DAMAGE_TEXT[result], ""
    if result in damage.HYPERDRIVE_HITS and level is not DamageLevel.destroyed:
        face = hit["system_hit"] = dice.plain("system_hit", 1, SIDES)
        level, state = damage.system_hit(result, face, level)
        if state and vessel.drive(drive).rating:
            hit["drive"], effect["drives"] = drive, {drive: state}
            drive_hit = f" The {drive} hyperdrive {DRIVE_TEXT[state]}."
            text += drive_hit
        elif not state and level is not DamageLevel.destroyed:
            text += " The hit misses the hyperdrive."
    if level > max(before, result):
        text += (
            " Then it breaks apart."
            if level is DamageLevel.destroyed
            else " That leaves $ship severely damaged."
        )
    if crew_damage_dice:
        code = Code(crew_damage_dice)
        hit["crew_damage"] = roll_code(dice, "crew_damage", code, wild).total
    if crew_damage_dice and level is not DamageLevel.destroyed:
        text += f" Everyone aboard must resist a damage roll of {hit['crew_damage']}."
    if result < DamageLevel.light:
        return Beat(now, text, rolls=dice.take()), hit
    event = "ship.destroyed" if level is DamageLevel.destroyed else "ship.damaged"
    beat = Beat(now, text, (event,), dice.take(), effect | {"damage": level.name})
    gist = DAMAGE_TEXT[level if level > before else result] + drive_hit
    return beat if gist == text else replace(beat, gist=gist), hit


def _rolled_damage(vessel: Vessel, damage_dealt: Damage, dice: Dice, wild: WildDie) -> DamageLevel:
    if damage_dealt.dice == 0:
        return DamageLevel.none
    hull = code_of(vessel, "hull")
    dealt = roll_code(dice, "damage", Code(damage_dealt.dice) if damage_dealt.dice else hull, wild)
    return damage.damage_result(dealt.total - roll_code(dice, "hull", hull, wild).total)
