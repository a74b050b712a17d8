"""What the D6 rules read from a ship's sheet and from an order, and the check that they roll."""

from collections.abc import Iterable
from typing import Annotated, Literal

from astrogate.common.text import key_of, keys_of
from astrogate.common.types import Value
from astrogate.limits import DICE
from astrogate.rules.contract import Check, Modifier
from astrogate.rules.d6.codes import Code, WildDie, parse_code, roll_code
from astrogate.rules.d6.damage import LEVELS
from astrogate.rules.dice import Dice
from astrogate.rules.places import Development, Place
from astrogate.rules.sheet import Notation, Sheet, ShipField
from astrogate.rules.vessel import DriveName, Vessel

Rating = Literal["astrogation", "piloting", "repair", "survival", "hull"]
UNTRAINED = "2D"
DICE_CODE = Notation(
    f"a dice code of 1 to {DICE} dice, such as `4D` or `4D+2`",
    lambda typed: str(code) if (code := parse_code(typed)) else None,
    example="4D+2",
)


class D6Sheet(Sheet, frozen=True):
    astrogation: Annotated[
        str,
        ShipField(
            "Astrogation",
            "For jumps, and for fine-tuning in a resonance.",
            DICE_CODE,
            always_shown=True,
        ),
    ] = UNTRAINED
    piloting: Annotated[
        str, ShipField("Piloting", "For turbulence and mass shadows.", DICE_CODE)
    ] = UNTRAINED
    repair: Annotated[str, ShipField("Repair", "For repairing a drive.", DICE_CODE)] = UNTRAINED
    survival: Annotated[
        str, ShipField("Survival", "For shutting down a damaged drive.", DICE_CODE)
    ] = UNTRAINED
    hull: Annotated[str, ShipField("Hull", "Resists damage.", DICE_CODE)] = UNTRAINED
    nav_computer: Annotated[bool, ShipField("Nav computer", "Has a nav computer.")] = True
    charts: Annotated[bool, ShipField("Star charts", "Carries star charts.")] = True
    long_range_sensors: Annotated[
        bool, ShipField("Long-range sensors", "Can fix places beyond the adjacent systems.")
    ] = False
    jump_memory: Annotated[
        int, ShipField("Jump memory", "How many cached jumps it holds.", range(101))
    ] = 10
    damage: Annotated[
        str, ShipField("Damage", "The ship's damage level.", LEVELS, condition=True, harm=True)
    ] = "none"

    def has_charted(self, place: Place) -> bool:
        return bool(self.private_charts) and key_of(place.name) in keys_of(self.private_charts)


class Facts(Value, frozen=True):
    """What an order says of one end of the jump."""

    region: str | None = None
    development: Development | None = None
    charted: bool | None = None


class Order(Value, frozen=True):
    drive: DriveName = "main"
    posted: bool = True
    bonus: int = 0
    proximity: str | None = None
    sectors: int | None = None
    origin: Facts = Facts()
    destination: Facts = Facts()
    trade_route: bool | None = None
    trade_route_discount: int | None = None
    cached: bool | None = None
    mass_shadow: bool = False
    waive_range: bool = False
    travel_hours_added: int | float = 0
    calculation_minutes_added: int = 0


sheet_of = D6Sheet.of


def code_of(vessel: Vessel, rating: Rating) -> Code:
    code = parse_code(vessel.sheet.get(rating, UNTRAINED))
    assert code is not None
    return code


def itemised(**values: int) -> tuple[Modifier, ...]:
    return tuple([Modifier(name, value, "dc") for name, value in values.items() if value])


def on_the_roll(bonus: int) -> tuple[Modifier, ...]:
    return (Modifier("bonus", bonus),) if bonus else ()


def net(modifiers: Iterable[Modifier], applies_to: Literal["roll", "dc"]) -> int:
    return sum([modifier.value for modifier in modifiers if modifier.applies_to == applies_to])


def skill_check(
    dice: Dice, name: str, skill: Code, wild: WildDie, dc: int, bonus: int = 0
) -> Check:
    roll = roll_code(dice, name, skill, wild).total
    return Check(roll, roll + bonus, roll + bonus >= dc)
