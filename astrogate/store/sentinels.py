"""Finding the master through Sentinel, and leaving it as soon as it is replaced."""

from _thread import start_new_thread
from collections.abc import Mapping
from contextlib import suppress
from socket import SHUT_RDWR, socket
from threading import Lock
from time import sleep
from typing import Any

from redis import Redis, RedisError, exceptions
from redis.backoff import NoBackoff
from redis.connection import Connection, SSLConnection
from redis.retry import Retry

from astrogate import defaults
from astrogate.settings import Address, Misconfigured, Settings


class Sentinels:
    """Finds the master.

    redis-py's own client believes the first sentinel to answer, and never asks again.
    """

    def __init__(self, settings: Settings, redis_options: Mapping[str, Any]) -> None:
        self._name = redis_options["host"]
        options = {name: value for name, value in redis_options.items() if name.startswith("ssl_")}
        self._clients = [
            Redis(
                *address,
                password=settings.sentinel_password or None,
                ssl=redis_options["connection_class"] is SSLConnection,
                protocol=2,
                socket_timeout=defaults.SENTINEL_TIMEOUT_SECONDS,
                socket_connect_timeout=defaults.SENTINEL_TIMEOUT_SECONDS,
                retry=Retry(NoBackoff(), 0),
                **options,
            )
            for address in settings.sentinels
        ]
        self._sockets: dict[socket, Address] = {}
        self._lock = Lock()

    def connection_class(self, kind: type[Connection]) -> type[Connection]:
        """That kind of connection, made to whichever server is the master at the time."""
        sentinels = self

        class MasterConnection(kind):  # type: ignore[valid-type, misc]
            def _connect(self) -> socket:
                self.host, self.port = master = sentinels.master()
                opened: socket = super()._connect()
                sentinels.watch(opened, master)
                return opened

        return MasterConnection

    def master(self) -> Address:
        reports = self._reports()
        # Until a failover is over, the old master may still have a replica to vouch for a write.
        if any("failover_in_progress" in report["flags"] for report in reports):
            raise exceptions.ConnectionError("A failover is under way.")
        newest = max(reports, key=lambda report: int(report["config-epoch"]))
        return newest["ip"], newest["port"]

    def watch(self, opened: socket, master: Address) -> None:
        with self._lock:
            if not self._sockets:
                # Under gevent it outlives a fork, which a `threading.Thread` does not expect.
                start_new_thread(self._watch, ())
            self._sockets[opened] = master

    def _reports(self) -> list[dict[str, Any]]:
        answers: list[Any] = []
        failure: RedisError | None = None
        for client in self._clients:
            try:
                answers.append(client.sentinel_masters())
            except exceptions.AuthenticationError:
                raise Misconfigured(
                    "A sentinel refused the password. Check REDIS_SENTINEL_PASSWORD."
                ) from None
            except RedisError as error:
                failure = error
        reports = [
            report
            for each in answers
            for name, report in each.items()
            if name.lower() == self._name
        ]
        if reports:
            return reports
        if failure:
            raise exceptions.ConnectionError(f"No sentinel names the master: {failure}")
        raise Misconfigured(
            f"The sentinels monitor no master called {self._name}. With REDIS_SENTINELS, the host "
            "in REDIS_URL is the master's name."
        )

    def _watch(self) -> None:
        """Notice when the master changes.

        A master that has lost power, or been replaced while healthy, closes no connection.
        """
        while True:
            sleep(defaults.SENTINEL_POLL_SECONDS)
            with self._lock:
                self._sockets = {
                    each: at for each, at in self._sockets.items() if each.fileno() >= 0
                }
                if not (watched := dict(self._sockets)):
                    return
            with suppress(RedisError, Misconfigured):
                master = self.master()
                for opened in (each for each, at in watched.items() if at != master):
                    with suppress(OSError):
                        opened.shutdown(SHUT_RDWR)
