"""Reaching the Redis that the settings name."""

import sys
from typing import Any, cast

from redis import ConnectionPool, Redis, RedisError
from redis.connection import Connection, parse_url

from astrogate import defaults
from astrogate.settings import Misconfigured, Settings
from astrogate.store.failures import as_misconfigured
from astrogate.store.redis_checks import identify
from astrogate.store.sentinels import Sentinels

WRONG_URL = (
    "REDIS_URL must look like redis://host:6379/0, rediss://host:6380/0 or unix:///path. Put a "
    "password that has punctuation in REDIS_PASSWORD."
)


def connect(settings: Settings) -> Redis:
    """Make a client for that Redis. It opens nothing yet."""
    options: dict[str, Any] = {
        "connection_class": Connection,
        "protocol": 2,
        "socket_timeout": defaults.REDIS_TIMEOUT_SECONDS,
        "socket_connect_timeout": defaults.REDIS_CONNECT_SECONDS,
        # The pool counts every connection ever made for a Link or a Listener.
        "max_connections": sys.maxsize,
    }
    try:
        options |= parse_url(settings.redis_url)
        if settings.redis_password:
            options["password"] = settings.redis_password
        if settings.sentinels:
            sentinels = Sentinels(settings, options)
            options["connection_class"] = sentinels.connection_class(options["connection_class"])
        pool = ConnectionPool(**options)
        pool.make_connection()
    except (ValueError, TypeError, KeyError):
        raise Misconfigured(WRONG_URL) from None
    return Redis(connection_pool=pool)


def check_answers(settings: Settings) -> None:
    """Refuses a Redis that is away. The API and the workers would wait for it for ever."""
    connection = cast(Connection, connect(settings).connection_pool.make_connection())
    try:
        identify(connection)
    except RedisError as error:
        raise as_misconfigured(error) or Misconfigured(
            f"The Redis at REDIS_URL does not answer: {str(error).rstrip('.')}. "
            "Correct it, or unset it to let Astrogate run its own."
        ) from None
    finally:
        connection.disconnect()
