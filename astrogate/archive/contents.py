"""How many records of each kind a file has, and a checksum that re-saving does not change."""

from hashlib import sha256
from typing import Any

from msgspec import Raw, Struct, json

from astrogate.campaign.records.record import KINDS

MODULUS = 1 << 256


def _number(text: str) -> int | float:
    """JavaScript saves 2.0 as 2."""
    number = float(text)
    return int(number) if number.is_integer() else number


_plain = json.Decoder(float_hook=_number).decode
_canonical = json.Encoder(order="sorted").encode


class Tally(Struct, frozen=True, forbid_unknown_fields=True):
    records: int = 0
    checksum: str = ""


class Contents:
    """A checksum is a sum of hashes, so the order of the records does not matter."""

    def __init__(self) -> None:
        self._kinds: dict[str, tuple[int, int]] = {}

    def add(self, address: str, stored: bytes | Raw) -> None:
        value: Any = _plain(stored)
        digest = int.from_bytes(sha256(_canonical([address, value])).digest())
        prefix = address.partition(":")[0]
        count, total = self._kinds.get(prefix, (0, 0))
        self._kinds[prefix] = count + 1, (total + digest) % MODULUS

    def tallies(self) -> dict[str, Tally]:
        kinds = sorted(self._kinds.items())
        return {prefix: Tally(count, f"{total:064x}") for prefix, (count, total) in kinds}

    def difference_from(self, listed: dict[str, Tally]) -> str | None:
        found = self.tallies()
        for prefix in sorted(found.keys() | listed.keys()):
            has, had = found.get(prefix, Tally()), listed.get(prefix, Tally())
            kind = KINDS[prefix].__name__.lower() if prefix in KINDS else f"`{prefix[:40]}`"
            if has.records != had.records:
                return f"it has {has.records:,} {kind} records, and lists {had.records:,}"
            if has.checksum != had.checksum:
                return f"its {kind} records do not match their checksum"
        return None
