"""Reaching Redis, and checking that what it holds can be used."""

from redis import Redis
from redis.connection import Connection

from astrogate.settings import Misconfigured, Settings
from astrogate.store import keys

FORMAT_VERSION = 1
TIMEOUT_SECONDS = 5


def connect(settings: Settings) -> Redis:
    try:
        return Redis.from_url(
            settings.redis_url,
            protocol=2,
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=1,
        )
    except ValueError:
        raise Misconfigured("REDIS_URL must start with redis://, rediss:// or unix://.") from None


def check(connection: Connection) -> None:
    """Run on each new connection, since Redis may have been replaced meanwhile."""
    connection.send_command("GET", keys.FORMAT)
    stored = connection.read_response()
    if stored is None:
        connection.send_command("SETNX", keys.FORMAT, FORMAT_VERSION)
        connection.read_response()
    elif stored != str(FORMAT_VERSION).encode():
        raise Misconfigured(
            f"This Redis holds data in format {stored.decode()}, and this Astrogate reads format "
            f"{FORMAT_VERSION}. Upgrade Astrogate."
        )
