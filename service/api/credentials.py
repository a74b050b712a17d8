"""Tokens as their holders have them."""

import re
from hashlib import blake2b
from secrets import token_hex

_TOKEN = re.compile(r"agt_([0-9a-f]{16})_[0-9a-f]{40}")
_CODE = re.compile(r"([0-9a-f]{16})-[0-9a-f]{16}")


def new_token(campaign_id: str) -> str:
    return f"agt_{campaign_id}_{token_hex(20)}"


def campaign_of(token: str) -> str | None:
    found = _TOKEN.fullmatch(token)
    return found[1] if found else None


def new_code(campaign_id: str) -> str:
    return f"{campaign_id}-{token_hex(8)}"


def campaign_of_code(code: str) -> str | None:
    found = _CODE.fullmatch(code)
    return found[1] if found else None


def digest(text: str | bytes) -> str:
    """A token's id is its digest. It has 160 random bits, so a fast hash is enough."""
    return blake2b(text.encode() if isinstance(text, str) else text, digest_size=16).hexdigest()
