"""What the Saga rules read from a ship's sheet, and the check that they roll."""

from collections.abc import Iterable
from typing import Annotated

from astrogate.limits import BONUS
from astrogate.rules.contract import Check, Modifier
from astrogate.rules.dice import Dice
from astrogate.rules.sheet import Sheet, ShipField

D20 = 20
A_BONUS = range(-BONUS, BONUS + 1)


class SagaSheet(Sheet, frozen=True):
    astrogation: Annotated[
        int,
        ShipField(
            "Astrogation",
            "The skill bonus for jumps.",
            A_BONUS,
            always_shown=True,
            signed=True,
        ),
    ] = 0
    mechanics: Annotated[
        int, ShipField("Mechanics", "The skill bonus for repairs.", A_BONUS, signed=True)
    ] = 0
    trained_pilot: Annotated[bool, ShipField("Trained pilot", "Can read an unposted course.")] = (
        True
    )


sheet_of = SagaSheet.of


def itemised(**values: int) -> tuple[Modifier, ...]:
    return tuple(Modifier(name, value) for name, value in values.items() if value)


def net(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)


def passing_faces(skill: int, modifiers: Iterable[Modifier], dc: int) -> int:
    lowest_face = dc - skill - net(modifiers)
    return max(0, min(D20, D20 + 1 - lowest_face))


def skill_check(dice: Dice, name: str, skill: int, modifiers: Iterable[Modifier], dc: int) -> Check:
    roll = dice.plain(name, 1, D20, skill)
    total = roll + net(modifiers)
    return Check(roll, total, total >= dc)
