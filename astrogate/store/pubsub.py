"""One pub/sub listener for a whole process, however many are waiting."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import inf
from threading import Event, Lock, Thread
from time import monotonic, sleep

from redis import RedisError

from astrogate import defaults
from astrogate.store.link import Link


class Channel:
    def __init__(self) -> None:
        self.wakeups: set[Event] = set()
        self.woken_at = inf


class Listener:
    """Wakes those who wait on a channel.

    A wakeup only says "look again". It is also set whenever a message may have been missed.
    """

    def __init__(self, link: Link) -> None:
        self._link = link
        self._channels: dict[bytes, Channel] = {}
        self._lock = Lock()
        self._connection = link.new_connection()
        self._listening = False
        self._started = False
        self.closed = False

    @contextmanager
    def subscribe(self, channel: str, looked_at: float = 0) -> Iterator[Event]:
        """Listen on a channel.

        `looked_at` is a `monotonic()` from before the caller's last look, if it has had one.
        """
        name, wakeup = channel.encode(), Event()
        with self._lock:
            if not self._started:
                self._started = True
                Thread(target=self._listen, daemon=True).start()
            if name not in self._channels:
                self._channels[name] = Channel()
                self._send("SUBSCRIBE", name)
            elif self._channels[name].woken_at >= looked_at:
                wakeup.set()
            wakeups = self._channels[name].wakeups
            wakeups.add(wakeup)
        try:
            yield wakeup
        finally:
            wakeups.discard(wakeup)

    def close(self) -> None:
        """Tell all who wait to stop."""
        self.closed = True
        for channel in list(self._channels):
            self._wake(channel)

    def _send(self, *command: str | bytes) -> None:
        if self._listening:
            try:
                self._connection.send_command(*command)
            except RedisError:
                # Another send would reconnect by itself, without the other subscriptions.
                self._listening = False

    def _wake(self, name: bytes) -> None:
        with self._lock:
            if channel := self._channels.get(name):
                channel.woken_at = monotonic()
                for wakeup in list(channel.wakeups):
                    wakeup.set()

    def _drop_unused(self) -> None:
        """Unsubscribe from the channels that nobody waits on.

        Not as the last waiter leaves, since a long poll comes straight back.
        """
        with self._lock:
            for name in [name for name, each in self._channels.items() if not each.wakeups]:
                del self._channels[name]
                self._send("UNSUBSCRIBE", name)

    def _listen(self) -> None:
        while not self.closed:
            # A socket that a failed send has closed under the reader can raise anything.
            with suppress(Exception):
                self._subscribe_and_relay()
            with self._lock:
                self._listening = False
                self._connection.disconnect()
            sleep(defaults.REDIS_RETRY_SECONDS)

    def _subscribe_and_relay(self) -> None:
        connection = self._link.new_connection()
        connection.connect()
        with self._lock:
            self._connection, self._listening = connection, True
            if self._channels:
                self._send("SUBSCRIBE", *self._channels)
        next_drop = 0.0
        while self._listening and not self.closed:
            if monotonic() > next_drop:
                next_drop = monotonic() + defaults.PUBSUB_PING_SECONDS
                self._drop_unused()
            if not connection.can_read(defaults.PUBSUB_PING_SECONDS):
                with self._lock:
                    self._send("PING")
            message = connection.read_response()
            if message[0] in (b"message", b"subscribe"):
                self._wake(message[1])
