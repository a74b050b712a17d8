"""What all records share: an address, index entries and a stored form."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, ClassVar, Literal, NamedTuple, Self, TypeVar

from msgspec import json

from astrogate.common.types import Value

KINDS: dict[str, type["Record"]] = {}
TIMERS = "t"
HELD = "t!"

Entry = tuple[str, str]
"""The name of an index, and the record's position in it."""


class FirstIn(NamedTuple):
    """The first records of an index."""

    name: str
    size: int


Read = str | FirstIn
"""Something to read before it is needed, which saves a trip: an address, or a page."""


STORED_NAMES = {
    "ship_id": "hull",
    "ship_ids": "hulls",
    "quarry_id": "quarry_hull",
    "arrived_seq": "since",
    "departed_seq": "left",
    "plotted_course": "plan",
    "remaining_courses": "bearings",
    "standing_order": "standing",
    "request": "errand",
    "interdiction": "field",
}
"""Fields whose key in Redis and in exports is not their name in the code."""


class Stored(Value, frozen=True, rename=STORED_NAMES):
    """A record, or a part of one."""


class Record(Stored, frozen=True):
    prefix: ClassVar[str]
    undoable: ClassVar[bool] = True
    counts_to_quota: ClassVar[bool] = True
    follows_renames: ClassVar[bool] = True
    """Its fields say what they refer to, with the types of `common/references.py`."""

    def __init_subclass__(cls) -> None:
        if "prefix" in cls.__dict__:
            assert cls.prefix not in KINDS, f"Two kinds of record have the prefix {cls.prefix}"
            KINDS[cls.prefix] = cls

    @property
    def key(self) -> str:
        return ""

    @property
    def address(self) -> str:
        return f"{self.prefix}:{self.key}"

    @classmethod
    def address_for(cls, key: str | int = "") -> str:
        return f"{cls.prefix}:{key}"

    def entries(self) -> Iterable[Entry]:
        """Its places in the indexes.

        Indexes follow from the records, so undo and import need not know of them.
        """
        return ()

    @property
    def is_history(self) -> bool:
        """Whether it only tells of the past, so that an export without history leaves it out."""
        return False

    @property
    def told_to(self) -> Literal["gm", "crews", "players"]:
        """The widest audience for the names in it. `crews` are those of the ships that it names."""
        return "players"

    @property
    def only_for(self) -> str | None:
        """The ship whose crew are the only players to read of the places in it, if there is one."""
        return None

    def joined_with(self, other: Self) -> Self:
        """The record to store when a rename brings this one to the address of another."""
        raise NotImplementedError(self.prefix)

    def refers_to(self) -> Iterable[str]:
        """The addresses of the records that it cannot do without, though they may be history."""
        return ()

    def reads_next(self) -> Iterable[Read]:
        """What a timer that has read this record will likely read after it."""
        return ()


R = TypeVar("R", bound=Record)


class Subject(Record, frozen=True):
    """What an event tells of, where that is no stored record. It exists only inside the event."""

    follows_renames: ClassVar[bool] = False


class Due(NamedTuple):
    """A timer. Of two at one second, the one set first fires first."""

    at: int
    sequence: int


class Timed(Record, frozen=True, kw_only=True):
    """A record that may have a timer. `campaign/wiring.py` says what runs when it is due."""

    due: Due | None = None
    held: bool = False
    """It is due as soon as time moves again, at the second at which the clock stopped."""

    def entries(self) -> list[Entry]:
        entries = (
            [(TIMERS, position(self.due.at) + position(self.due.sequence))] if self.due else []
        )
        return [*entries, (HELD, "")] if self.held else entries

    def reads_when_due(self) -> Iterable[Read]:
        """What is worth reading beforehand, in one trip with that of other timers."""
        return ()


def index(*parts: str) -> str:
    """An index's name. Folded names hold no control characters, so none can forge another's."""
    return "\x1e".join(parts)


@lru_cache(maxsize=1024)
def position(number: int) -> str:
    """A number as text that sorts as the number does."""
    digits = f"{number:x}"
    return f"{len(digits):x}{digits}"


def just_before(name: str) -> str:
    """The position to read on from, for the names that begin like this."""
    return name[:-1] + chr(ord(name[-1]) - 1) + "\U0010ffff" if name else ""


@lru_cache(maxsize=4096)
def _fraction(_: type, text: str) -> Fraction:
    # Not Fraction(text), which an imported `1e999999999` would keep busy for ever.
    return Fraction(*map(int, text.split("/")))


encode = json.Encoder(enc_hook=str).encode


@cache
def _decoder(prefix: str) -> json.Decoder[Any]:
    return json.Decoder(KINDS[prefix], dec_hook=_fraction)


def decode(address: str, stored: Any) -> Record:
    record: Record = _decoder(address.partition(":")[0]).decode(stored)
    return record
