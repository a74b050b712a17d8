"""One connection that a whole process shares. Commands that wait together travel together."""

from collections.abc import Callable, Sequence
from functools import cached_property
from hashlib import sha1
from importlib.resources import files
from itertools import chain, islice
from time import sleep
from typing import Any, cast

import hiredis
from redis import Redis, exceptions
from redis.connection import Connection

from astrogate.batching import Batcher
from astrogate.campaign.changes import Interrupted
from astrogate.store.connection import check

Command = tuple[str | bytes | int, ...]
PAUSES = (0, 0.05, 0.2)
_SOURCES: dict[str, str] = {}
# Its stub says that a command has one word.
pack_command = cast(Callable[[Command], bytes], hiredis.pack_command)


class StoreAway(Interrupted):
    """Redis cannot do it now. A commit that was under way may or may not stand."""


class Script:
    """A Lua file beside this one."""

    def __init__(self, name: str) -> None:
        source = files(__package__).joinpath(f"{name}.lua").read_text()
        self.sha = sha1(source.encode()).hexdigest()
        _SOURCES[self.sha] = source

    def __call__(self, keys: Sequence[str], *arguments: str | bytes | int) -> Command:
        return ("EVALSHA", self.sha, len(keys), *keys, *arguments)


class Link:
    """Commands are sent again after a lost reply, so each must be safe to repeat."""

    def __init__(self, redis: Redis) -> None:
        self.redis = redis
        self._batcher = Batcher(self._exchange, most=256)
        self._checked = False

    def call(self, command: Command) -> Any:
        return self.call_all([command])[0]

    def call_all(self, commands: Sequence[Command]) -> list[Any]:
        return self._batcher.run(commands)

    def new_connection(self) -> Connection:
        return cast(Connection, self.redis.connection_pool.make_connection())

    @cached_property
    def _connection(self) -> Connection:
        return self.new_connection()

    def _exchange(self, groups: list[Sequence[Command]]) -> list[list[Any] | BaseException]:
        replies = iter(self._send_until_answered(list(chain.from_iterable(groups))))
        answers: list[list[Any] | BaseException] = []
        for group in groups:
            own = list(islice(replies, len(group)))
            error = next((reply for reply in own if isinstance(reply, Exception)), None)
            answers.append(_explained(error) if error else own)
        return answers

    def _send_until_answered(self, commands: list[Command]) -> list[Any]:
        for pause in (*PAUSES, None):
            try:
                return self._send(commands)
            except (exceptions.ConnectionError, exceptions.TimeoutError) as error:
                self._connection.disconnect()
                self._checked = False
                if pause is None or isinstance(error, exceptions.TimeoutError):
                    break
                sleep(pause)
        raise StoreAway("Redis cannot be reached.")

    def _send(self, commands: list[Command]) -> list[Any]:
        connection = self._connection
        if not self._checked:
            check(connection)
            for source in _SOURCES.values():
                connection.send_command("SCRIPT", "LOAD", source)
                connection.read_response()
            self._checked = True
        connection.send_packed_command([b"".join(map(pack_command, commands))], False)
        return [self._reply() for _ in commands]

    def _reply(self) -> Any:
        try:
            return self._connection.read_response()
        except (exceptions.NoScriptError, exceptions.ReadOnlyError) as error:
            # Either is mended by connecting afresh.
            raise exceptions.ConnectionError(str(error)) from error
        except exceptions.ResponseError as error:
            return error


def _explained(error: Exception) -> Exception:
    if isinstance(error, exceptions.OutOfMemoryError) or "OOM " in str(error):
        return StoreAway("Redis is full, so nothing can be stored. Tell the server's operator.")
    if any(code in str(error) for code in ("BUSY", "MISCONF", "NOREPLICAS", "MASTERDOWN")):
        return StoreAway("Redis is not taking writes.")
    return error
