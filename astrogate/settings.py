"""What the environment configures, with every default."""

import os
from itertools import pairwise
from typing import NamedTuple, TypeVar
from urllib.parse import urlsplit

from astrogate.limits import MIB

CONFIGURATION_ERROR = 78
LOG_LEVELS = ("debug", "info", "warning", "error")
PERSISTENCE = ("check", "provider", "accept-loss")
SENTINEL_PORT = 26379
SLEEP_MARK_VARIABLE = "ASTROGATE_SLEEP_MARK"
DISCORD_TOKEN_VARIABLE = "ASTROGATE_DISCORD_TOKEN"
LAST_PORT = 65535
SHORTEST_ADMIN_TOKEN = 20

Address = tuple[str, int]
Default = TypeVar("Default")


class Misconfigured(Exception):
    """Starting again will not help. The message says what to change."""


class Settings(NamedTuple):
    redis_url: str
    admin_token: str = ""
    rate_limit: int = 1200
    quota_bytes: int = 128 * MIB
    webhook_allow: str = ""
    redis_password: str = ""
    sentinels: tuple[Address, ...] = ()
    sentinel_password: str = ""
    replicas: int | None = None
    """The fewest that must have a commit before it is acknowledged. None for any that there are."""
    keep_alive_seconds: int = 620
    """How long the API keeps an idle connection. Google's load balancer keeps one for 600 s."""
    probe_port: int = 0
    log_level: str = "info"
    checks_persistence: bool = False
    """Whether to refuse a Redis that may lose writes. True unless the environment says not to."""
    sleep_mark: float | None = None
    """Set by `serve` for its parts, which leave Redis alone once the machine has slept."""

    discord_token: str = ""
    api_url: str = "http://127.0.0.1:8420"
    """Where the Discord bot finds the API."""

    @classmethod
    def from_environment(cls) -> "Settings":
        if not _text("REDIS_URL"):
            raise Misconfigured("Set REDIS_URL, for example to redis://localhost:6379/0.")
        defaults = cls._field_defaults
        sentinels = _addresses("REDIS_SENTINELS")
        return cls(
            redis_url=_text("REDIS_URL"),
            admin_token=_text("ASTROGATE_ADMIN_TOKEN"),
            rate_limit=_whole("ASTROGATE_RATE_LIMIT", defaults["rate_limit"]),
            quota_bytes=_whole("ASTROGATE_QUOTA_BYTES", defaults["quota_bytes"]),
            webhook_allow=_text("ASTROGATE_WEBHOOK_ALLOW"),
            redis_password=_text("REDIS_PASSWORD"),
            sentinels=sentinels,
            sentinel_password=_text("REDIS_SENTINEL_PASSWORD"),
            replicas=_whole("ASTROGATE_REPLICAS", 1 if sentinels else None),
            keep_alive_seconds=_whole(
                "ASTROGATE_KEEP_ALIVE_SECONDS", defaults["keep_alive_seconds"]
            ),
            probe_port=_port("ASTROGATE_PROBE_PORT"),
            log_level=_choice("ASTROGATE_LOG_LEVEL", LOG_LEVELS, defaults["log_level"]),
            checks_persistence=_choice("ASTROGATE_PERSISTENCE", PERSISTENCE, "check") == "check",
            sleep_mark=float(mark) if (mark := _text(SLEEP_MARK_VARIABLE)) else None,
            discord_token=_text(DISCORD_TOKEN_VARIABLE),
            api_url=_url("ASTROGATE_URL", defaults["api_url"]),
        )


def check_admin_token(token: str, source: str) -> None:
    """Refuse one that can be guessed: a short one, a repeated word, or a run such as `abcdef`."""
    pairs = set(pairwise(token))
    strides = {ord(second) - ord(first) for first, second in pairs}
    if len(token) < SHORTEST_ADMIN_TOKEN or len(pairs) < 12 or len(strides) < 6:
        raise Misconfigured(
            f"Set {source} to a random text of at least {SHORTEST_ADMIN_TOKEN} characters, such as "
            "`openssl rand -hex 32` prints. Whoever guesses it can delete every campaign."
        )


def _text(variable: str) -> str:
    return os.environ.get(variable, "").strip()


def _whole(variable: str, default: Default) -> int | Default:
    text = _text(variable)
    if text and not text.isdecimal():
        raise Misconfigured(f"Set {variable} to a whole number. 0 turns it off.")
    return int(text) if text else default


def _url(variable: str, default: str) -> str:
    if not (url := _text(variable) or default).startswith(("http://", "https://")):
        raise Misconfigured(f"Set {variable} to the API's address, such as {default}.")
    return url


def _port(variable: str) -> int:
    if (port := _whole(variable, 0)) > LAST_PORT:
        raise Misconfigured(f"Set {variable} to a port, from 1 to {LAST_PORT}.")
    return port


def _choice(variable: str, choices: tuple[str, ...], default: str) -> str:
    if (chosen := _text(variable).lower() or default) not in choices:
        raise Misconfigured(f"Set {variable} to one of {', '.join(choices)}.")
    return chosen


def _addresses(variable: str) -> tuple[Address, ...]:
    try:
        return tuple(map(_address, _text(variable).replace(",", " ").split()))
    except ValueError:
        raise Misconfigured(
            f"Set {variable} to hosts and ports, as in one:{SENTINEL_PORT},two:{SENTINEL_PORT}."
        ) from None


def _address(text: str) -> Address:
    parts = urlsplit(f"//{text}")
    if not parts.hostname or parts.netloc != text or "@" in text:
        raise ValueError
    return parts.hostname, parts.port or SENTINEL_PORT
