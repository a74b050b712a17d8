"""Named rolls, thrown from a keyed hash or supplied by the table."""

from collections.abc import Callable, Collection, Mapping, Sequence
from hashlib import blake2b

from msgspec import Struct

Supplied = Mapping[str, Sequence[int | None]]
"""Each roll's totals in the order they are needed. None stands for "throw this one"."""

Die = Callable[[int], int]
"""Throws one die with that many sides."""


class Roll(Struct, frozen=True, omit_defaults=True, gc=False):
    name: str
    total: int
    dice: str | None = None
    faces: tuple[int, ...] = ()
    supplied: bool = False
    complication: bool = False
    sure: bool = False
    """No dice were thrown for it."""


class Dice:
    """The dice of one order.

    A face depends only on the key, the roll's name and how often that name has come up. So
    playing an order again gives the same story, and supplying one roll disturbs no other.
    """

    def __init__(
        self,
        key: bytes,
        supplied: Supplied,
        asked: Collection[str] = (),
        sure: Mapping[str, int] | None = None,
    ) -> None:
        """`sure` has the totals that stand in for dice, where the table supplies none."""
        self._key = key
        self._supplied = supplied
        self._asked = asked
        self._sure = sure or {}
        self._made: dict[str, int] = {}
        self._rolls: list[Roll] = []

    def asks(self, name: str) -> bool:
        """Whether rolls of this name fall to the table."""
        return name in self._asked

    def awaits(self, name: str) -> bool:
        """Whether the next roll of this name must wait for the table."""
        return self.asks(name) and self._made.get(name, 0) >= len(self._supplied.get(name, ()))

    def roll(self, name: str, throw: Callable[[Die], Roll]) -> Roll:
        """The table's next total of this name, or else what `throw` makes of real dice."""
        made = self._made.get(name, 0)
        self._made[name] = made + 1
        totals = self._supplied.get(name, ())
        total = totals[made] if made < len(totals) else None
        if total is not None:
            roll = Roll(name, total, supplied=True)
        elif name in self._sure:
            roll = Roll(name, self._sure[name], sure=True)
        else:
            roll = throw(self._die(name, made))
        self._rolls.append(roll)
        return roll

    def plain(self, name: str, count: int, sides: int, plus: int = 0) -> int:
        def throw(die: Die) -> Roll:
            faces = tuple(die(sides) for _ in range(count))
            code = f"{count}d{sides}{plus:+}" if plus else f"{count}d{sides}"
            return Roll(name, sum(faces) + plus, code, faces)

        return self.roll(name, throw).total

    def take(self) -> tuple[Roll, ...]:
        """The rolls made since the last call."""
        rolls, self._rolls = self._rolls, []
        return tuple(rolls)

    def _die(self, name: str, made: int) -> Die:
        stream = blake2b(f"{name} {made}".encode(), key=self._key, digest_size=16)

        def die(sides: int) -> int:
            stream.update(b".")
            return int.from_bytes(stream.digest()) % sides + 1

        return die
