"""Letting concurrent callers share one piece of slow work, such as a trip to Redis."""

from collections.abc import Callable, Sequence
from threading import Lock
from typing import Generic, TypeVar, cast

Item = TypeVar("Item")
Result = TypeVar("Result")


class _Place(Generic[Item, Result]):
    __slots__ = ("called", "done", "item", "result")

    def __init__(self, item: Item) -> None:
        self.item = item
        self.done = False
        self.result: Result | BaseException | None = None
        self.called = Lock()
        self.called.acquire()


class Batcher(Generic[Item, Result]):
    """One caller at a time does the work, for itself and for all who have queued meanwhile.

    A lone caller waits for nobody. `work` answers each item in order, and an exception among
    the answers is raised to that item's caller.
    """

    def __init__(
        self, work: Callable[[list[Item]], Sequence[Result | BaseException]], most: int
    ) -> None:
        self._work = work
        self._most = most
        self._queue: list[_Place[Item, Result]] = []
        self._guard = Lock()
        self._busy = False

    def run(self, item: Item) -> Result:
        place: _Place[Item, Result] = _Place(item)
        with self._guard:
            self._queue.append(place)
            must_wait, self._busy = self._busy, True
        if must_wait:
            place.called.acquire()
        if not place.done:
            self._lead()
        if isinstance(place.result, BaseException):
            raise place.result
        return cast(Result, place.result)

    def _lead(self) -> None:
        with self._guard:
            batch, self._queue = self._queue[: self._most], self._queue[self._most :]
        try:
            results = self._work([place.item for place in batch])
        except BaseException as error:
            results = [error] * len(batch)
        for place, result in zip(batch, results, strict=True):
            place.result, place.done = result, True
            place.called.release()
        with self._guard:
            self._busy = bool(self._queue)
            if self._busy:
                self._queue[0].called.release()
