"""What comes from the campaign's secret seed: dice keys, and ids that count nothing."""

import re
from collections.abc import Callable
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


@lru_cache(maxsize=4096)
def _masks(seed: str, kind: str) -> Callable[[int, int], int]:
    start = blake2b(f"id {kind}".encode(), key=_secret(seed), digest_size=_HALF // 8)

    def mask(round_number: int, half: int) -> int:
        state = start.copy()
        state.update(b" %d %d" % (round_number, half))
        return int.from_bytes(state.digest())

    return mask


@lru_cache(maxsize=256)
def public_id(seed: str, kind: str, number: int) -> str:
    """Shuffle a serial number (a Feistel network), since gaps would betray secret doings."""
    mask = _masks(seed, kind)
    left, right = divmod(number, 1 << _HALF)
    for round_number in _ROUNDS:
        left, right = right, left ^ mask(round_number, right)
    return f"{left:08x}{right:08x}"


def number_of(seed: str, kind: str, identifier: str) -> int | None:
    if not _ID.fullmatch(identifier):
        return None
    mask = _masks(seed, kind)
    left, right = divmod(int(identifier, 16), 1 << _HALF)
    for round_number in reversed(_ROUNDS):
        left, right = right ^ mask(round_number, left), left
    return (left << _HALF) + right
