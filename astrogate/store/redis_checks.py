"""Checks that a Redis can be trusted with campaigns. Each connection may reach a new one."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from redis import exceptions
from redis.connection import Connection

from astrogate.settings import Misconfigured
from astrogate.store import keys, permissions
from astrogate.store.format import FORMAT_VERSION, refuse_newer

NOT_A_CLUSTER = (
    "REDIS_URL names a Redis Cluster, which Astrogate cannot use: its scripts and its job queue "
    "need all keys on one node. Use a Redis with cluster mode off, alone or under Sentinel."
)
WAYS_OUT = (
    "If your provider keeps the data safe in its own way, set ASTROGATE_PERSISTENCE=provider. "
    "If losing campaigns is acceptable, set ASTROGATE_PERSISTENCE=accept-loss."
)


class Info(NamedTuple):
    """What INFO says. Unlike CONFIG, it is allowed on managed servers."""

    mode: str
    is_master: bool
    loading: bool
    eviction: str
    persistent: bool
    used_bytes: int
    max_bytes: int
    replicas: int
    """Those that are keeping up."""

    @classmethod
    def parse(cls, reply: bytes) -> "Info":
        text = reply.decode(errors="replace")
        facts = dict(re.findall(r"(?m)^(\w+):(\S*)", text))
        return cls(
            facts.get("redis_mode") or facts.get("server_mode", "standalone"),
            facts.get("role") != "slave",
            facts.get("loading") == "1",
            facts.get("maxmemory_policy", "noeviction"),
            facts.get("aof_enabled") == "1",
            int(facts.get("used_memory", 0)),
            int(facts.get("maxmemory", 0)),
            len(re.findall(r"state=online,offset=\d+,lag=[01]\b", text)),
        )


def check(connection: Connection, persistence: bool) -> Info:
    info = identify(connection)
    if info.loading:
        # Until it is done, it also says that it does not persist.
        raise exceptions.BusyLoadingError("It is loading its data.")
    if not info.is_master:
        raise exceptions.ReadOnlyError("It is a replica, not the master.")
    if info.eviction != "noeviction":
        raise Misconfigured(
            f"This Redis evicts keys when it is full (maxmemory-policy {info.eviction}), which "
            "would damage campaigns. Set maxmemory-policy to noeviction."
        )
    permissions.check(connection)
    if persistence:
        _check_persistence(connection, info)
    _check_format(connection)
    return info


def identify(connection: Connection) -> Info:
    """Connects, and refuses a cluster, a sentinel or a database that is not there."""
    try:
        info = Info.parse(ask(connection, "INFO"))
    except exceptions.ResponseError as error:
        if "not allowed in cluster mode" in str(error):
            raise Misconfigured(NOT_A_CLUSTER) from None
        if "DB index is out of range" not in str(error):
            raise
        # A Valkey cluster says the same, so database 0 is asked what the server is.
        number, connection.db = connection.db, 0
        try:
            identify(connection)
        finally:
            connection.db = number
            connection.disconnect()
        raise Misconfigured("Redis has no database with the number in REDIS_URL.") from None
    if info.mode == "cluster":
        raise Misconfigured(NOT_A_CLUSTER)
    if info.mode == "sentinel":
        raise Misconfigured(
            "REDIS_URL names a sentinel. List the sentinels in REDIS_SENTINELS, and put the "
            "master's name in place of the host in REDIS_URL."
        )
    return info


def check_can_wait(connection: Connection) -> None:
    try:
        ask(connection, "WAIT", 0, 1)
    except exceptions.ResponseError as error:
        if not (permissions.is_forbidden(error) or "unknown command" in str(error)):
            raise
        raise Misconfigured(
            "This Redis refuses WAIT, with which a commit waits for the replicas. Allow that "
            "command, or set ASTROGATE_REPLICAS=0 and accept that a failover may lose orders."
        ) from None


def ask(connection: Connection, *command: str | int) -> Any:
    connection.send_command(*command)
    return connection.read_response()


def _check_format(connection: Connection) -> None:
    stored = ask(connection, "GET", keys.FORMAT)
    stored_format = int(stored or 0)
    refuse_newer(stored_format)
    if stored_format < FORMAT_VERSION:
        # A Redis that takes no writes now is marked by the first migration, or the next connection.
        with suppress(exceptions.ResponseError):
            ask(connection, "SET", keys.FORMAT, FORMAT_VERSION)
            if stored_format:
                # An older release that finds its scripts gone connects afresh, and so stops here.
                ask(connection, "SCRIPT", "FLUSH")


def _check_persistence(connection: Connection, info: Info) -> None:
    if not info.persistent:
        raise Misconfigured(
            "This Redis keeps no append-only file, so a crash would lose campaigns. Set "
            f"`appendonly yes` and `appendfsync always` in its configuration. {WAYS_OUT}"
        )
    if not _syncs_always(connection):
        raise Misconfigured(
            "This Redis syncs late, so a power cut would lose orders that were acknowledged. Set "
            f"`appendfsync always` in its configuration. {WAYS_OUT}"
        )


def _syncs_always(connection: Connection) -> bool:
    """Whether Redis syncs each write. True also where it will not say."""
    try:
        return ask(connection, "CONFIG", "GET", "appendfsync") in ([], [b"appendfsync", b"always"])
    except exceptions.ResponseError:
        return True
