"""What comes from the campaign's secret seed: dice keys, and ids that count nothing."""

import re
from functools import lru_cache
from hashlib import blake2b

_ID = re.compile("[0-9a-f]{16}")
_ROUNDS = range(4)
_HALF = 32


@lru_cache(maxsize=4096)
def _secret(seed: str) -> bytes:
    return blake2b(seed.encode(), digest_size=32).digest()


def keyed(seed: str, purpose: str, size: int = 32) -> bytes:
    return blake2b(purpose.encode(), key=_secret(seed), digest_size=size).digest()


def _mask(seed: str, kind: str, round_number: int, half: int) -> int:
    return int.from_bytes(keyed(seed, f"id {kind} {round_number} {half}", _HALF // 8))


def public_id(seed: str, kind: str, number: int) -> str:
    """Shuffle a serial number (a Feistel network), since gaps would betray secret doings."""
    left, right = divmod(number, 1 << _HALF)
    for round_number in _ROUNDS:
        left, right = right, left ^ _mask(seed, kind, round_number, right)
    return f"{left:08x}{right:08x}"


def number_of(seed: str, kind: str, identifier: str) -> int | None:
    if not _ID.fullmatch(identifier):
        return None
    left, right = divmod(int(identifier, 16), 1 << _HALF)
    for round_number in reversed(_ROUNDS):
        left, right = right ^ _mask(seed, kind, round_number, left), left
    return (left << _HALF) + right
