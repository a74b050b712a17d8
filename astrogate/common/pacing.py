"""Long work lets other requests in. They share its thread, and run only while it pauses."""

import threading
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")
ITEMS_BETWEEN_PAUSES = 100

_pause: Callable[[], None] | None = None
_locks: "WeakValueDictionary[Hashable, threading.Lock]" = WeakValueDictionary()


def set_pause(pause: Callable[[], None]) -> None:
    """Set how long work pauses.

    The server says how to pause. In any other program, work goes straight on.
    """
    global _pause
    _pause = pause


def give_way() -> None:
    """Let other requests in, if a time slice is up. Cheap enough to call every few microseconds."""
    if _pause:
        _pause()


def paced(items: Iterable[T]) -> Iterator[T]:
    """The same items, with pauses between them. It reads ahead, and nothing may change them."""
    return chain.from_iterable(_batches(iter(items)))


def lock_for(key: Hashable) -> "threading.Lock":
    """A lock to hold while making something for a cache, so that others do not repeat it."""
    # Looked up now, since gevent replaces `threading.Lock` after this module is imported.
    return _locks.setdefault(key, threading.Lock())


def _batches(items: Iterator[T]) -> Iterator[list[T]]:
    while batch := list(islice(items, ITEMS_BETWEEN_PAUSES)):
        yield batch
        if len(batch) == ITEMS_BETWEEN_PAUSES:
            give_way()
