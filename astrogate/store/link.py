"""One connection that a whole process shares. Commands that are waiting go in one trip."""

import sys
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from hashlib import sha1
from importlib.resources import files
from itertools import chain, islice
from time import monotonic, sleep
from typing import Any, cast

import hiredis
from redis import Redis, RedisError, exceptions
from redis.connection import Connection

from astrogate import defaults
from astrogate.common.batching import Batcher
from astrogate.common.machine import has_slept
from astrogate.store import permissions, redis_checks
from astrogate.store.failures import (
    LinkFailure,
    StoreRefuses,
    Unreachable,
    Unreplicated,
    as_link_failure,
    as_misconfigured,
)
from astrogate.store.failures import StoreUnavailable as StoreUnavailable
from astrogate.store.format import FORMAT_VERSION
from astrogate.telemetry import metrics
from astrogate.telemetry.logs import log

Command = tuple[str | bytes | int, ...]
# WAIT covers only a connection's own writes. A message travels to the replicas behind all that
# came before it, costs no sync, and is taken by a full Redis.
FENCE: Command = ("PUBLISH", "astrogate:fence", "")
# Under gevent this lets every request that is ready join the trip. Between threads it only delays.
GATHER = partial(sleep, 0) if "gevent.monkey" in sys.modules else None
_SOURCES: dict[str, str] = {}
# Its stub says that a command has one word.
pack_command = cast(Callable[[Command], bytes], hiredis.pack_command)


class Script:
    """Lua files beside this one, joined in order."""

    def __init__(self, *names: str) -> None:
        source = "".join(files(__package__).joinpath(f"{name}.lua").read_text() for name in names)
        # An older release stops when it finds its scripts flushed. Ours must not stand in for them.
        source += f"-- format {FORMAT_VERSION}\n"
        self.sha = sha1(source.encode()).hexdigest()
        _SOURCES[self.sha] = source

    def __call__(self, keys: Sequence[str], *arguments: str | bytes | int) -> Command:
        return ("EVALSHA", self.sha, len(keys), *keys, *arguments)


class Link:
    """The process's connection to Redis.

    Commands are sent again after a lost reply, so each must be safe to repeat.

    With `replicas`, a call returns only once they have all that it wrote and all that it read,
    since a read may find a write that was never acknowledged. None waits for any that there are.
    """

    def __init__(
        self,
        redis: Redis,
        replicas: int | None = 0,
        checks_persistence: bool = False,
        sleep_mark: float | None = None,
    ) -> None:
        self.redis = redis
        self._checks_persistence = checks_persistence
        self._sleep_mark = sleep_mark
        self._fewest_replicas = replicas
        self._replicas = replicas or 0
        self._batcher = Batcher(self._send_batch, most=256, gather=GATHER)
        self._checked = False
        self._recent_failure: tuple[LinkFailure, float] | None = None
        self._next_log_at: dict[str, float] = {}

    def call(self, command: Command) -> Any:
        return self.call_all([command])[0]

    def call_all(self, commands: Sequence[Command]) -> list[Any]:
        try:
            return self._batcher.run(commands)
        except LinkFailure as failure:
            self._report(failure)
            raise

    def call_with_one_sync(self, commands: Sequence[Command]) -> list[Any]:
        """Send writes as one transaction.

        Outside a transaction, Redis syncs after each few kilobytes that it has read.

        It is for writes only, since a full Redis refuses all of a transaction.
        """
        if len(commands) > 1:
            replies: list[Any] = self.call_all([("MULTI",), *commands, ("EXEC",)])[-1]
            if not any(isinstance(reply, Exception) for reply in replies):
                return replies
        return self.call_all(commands)

    def check_reachable(self) -> None:
        """Raise unless Redis answers.

        Not by PING, which a Redis with a full disk refuses although it still serves reads.
        """
        self.call(("ECHO", ""))

    def new_connection(self) -> Connection:
        return cast(Connection, self.redis.connection_pool.make_connection())

    def disconnect(self) -> None:
        """Close the connection. The next call connects again."""
        self._connection.disconnect()
        self._checked = False

    @cached_property
    def _connection(self) -> Connection:
        return self.new_connection()

    def _send_batch(self, groups: list[Sequence[Command]]) -> list[list[Any] | BaseException]:
        replies = iter(self._send_until_answered(list(chain.from_iterable(groups))))
        answers: list[list[Any] | BaseException] = []
        for group in groups:
            own = list(islice(replies, len(group)))
            error = next((reply for reply in own if isinstance(reply, Exception)), None)
            answers.append(as_link_failure(error) if error else own)
        return answers

    def _send_until_answered(self, commands: list[Command]) -> list[Any]:
        # Those who queued behind a call that timed out need not each wait as long again.
        if self._recent_failure and monotonic() < self._recent_failure[1]:
            raise type(self._recent_failure[0])(*self._recent_failure[0].args)
        pauses, started = iter(defaults.REDIS_RETRY_PAUSES), monotonic()
        while True:
            try:
                return self._send(commands)
            except BaseException as error:
                # Replies left unread would be taken for the answers to later commands.
                self.disconnect()
                if not isinstance(error, RedisError | LinkFailure):
                    raise
                if misconfigured := as_misconfigured(error):
                    raise misconfigured from None
                failure = error if isinstance(error, LinkFailure) else Unreachable(str(error))
            if monotonic() - started > defaults.REDIS_GIVE_UP_SECONDS:
                self._recent_failure = failure, monotonic() + defaults.REDIS_FAIL_FAST_SECONDS
                raise failure
            if (pause := next(pauses, None)) is None:
                raise failure
            sleep(pause)

    def _send(self, commands: list[Command]) -> list[Any]:
        if self._sleep_mark is not None and has_slept(self._sleep_mark):
            # Running clocks would catch up. `serve` is about to reset them, and restart us.
            raise Unreachable("The machine has slept.")
        if not self._checked:
            self._prepare()
        if self._replicas:
            commands = [*commands, FENCE, ("WAIT", self._replicas, defaults.REPLICATION_MS)]
        self._connection.send_packed_command([b"".join(map(pack_command, commands))], False)
        replies = [self._reply() for _ in commands]
        if self._replicas:
            confirmed, fenced = replies.pop(), replies.pop()
            self._check_replicated(fenced, confirmed)
        return replies

    def _prepare(self) -> None:
        info = redis_checks.check(self._connection, self._checks_persistence)
        for source in _SOURCES.values():
            redis_checks.ask(self._connection, "SCRIPT", "LOAD", source)
        if self._fewest_replicas != 0:
            # Any replica that keeps up may be the next master, so all of them are waited for.
            self._replicas = max(self._fewest_replicas or 0, info.replicas)
        if self._replicas:
            redis_checks.check_can_wait(self._connection)
        self._checked = True

    def _check_replicated(self, fenced: int | Exception, confirmed: int | Exception) -> None:
        if isinstance(fenced, Exception) or isinstance(confirmed, Exception):
            raise StoreRefuses(f"PUBLISH gave {fenced}, and WAIT gave {confirmed}")
        if confirmed < self._replicas:
            raise Unreplicated(f"{confirmed} of {self._replicas} replicas answered")
        self._replicas = confirmed

    def _reply(self) -> Any:
        try:
            return self._connection.read_response()
        except (exceptions.NoScriptError, exceptions.ReadOnlyError):
            # Connecting again cures either.
            raise
        except exceptions.ResponseError as error:
            if permissions.is_forbidden(error):
                # The user's rights have changed. Connecting again finds out what is missing.
                raise StoreRefuses(str(error)) from None
            return error

    def _report(self, failure: LinkFailure) -> None:
        metrics.store_failure(failure.cause)
        if monotonic() >= self._next_log_at.get(failure.cause, 0):
            self._next_log_at[failure.cause] = monotonic() + defaults.REPEAT_LOG_SECONDS
            log.warning(failure.detail, cause=failure.cause, error=failure.args[0])
