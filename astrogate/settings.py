"""What the environment configures, with every default."""

import os
from typing import NamedTuple

from astrogate.limits import MIB

CONFIGURATION_ERROR = 78


class Misconfigured(Exception):
    """Starting again will not help. The message says what to change."""


class Settings(NamedTuple):
    redis_url: str
    admin_token: str = ""
    rate_limit: int = 1200
    quota_bytes: int = 150 * MIB
    webhook_allow: str = ""

    @classmethod
    def from_environment(cls) -> "Settings":
        if not os.environ.get("REDIS_URL"):
            raise Misconfigured("Set REDIS_URL, for example to redis://localhost:6379/0.")
        defaults = cls._field_defaults
        return cls(
            os.environ["REDIS_URL"],
            os.environ.get("ASTROGATE_ADMIN_TOKEN", "").strip(),
            _whole("ASTROGATE_RATE_LIMIT", defaults["rate_limit"]),
            _whole("ASTROGATE_QUOTA_BYTES", defaults["quota_bytes"]),
            os.environ.get("ASTROGATE_WEBHOOK_ALLOW", ""),
        )


def _whole(variable: str, default: int) -> int:
    text = os.environ.get(variable, "").strip()
    if text and not text.isdecimal():
        raise Misconfigured(f"Set {variable} to a whole number, or to 0 for no limit.")
    return int(text) if text else default
