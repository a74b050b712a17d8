"""Changes laid over records that are read lazily. Nothing here touches the store."""

from collections.abc import Iterable, Iterator
from typing import Protocol, cast

from astrogate.campaign.core.index_changes import IndexChanges, Listing
from astrogate.campaign.records.record import R, Record


class Interrupted(Exception):
    """A read failed for a reason that is none of the decision's business. Never catch it."""


class Records(Protocol):
    def record(self, address: str) -> Record | None: ...

    def prefetch(self, addresses: Iterable[str]) -> None:
        """Read these in one trip."""

    def listings(
        self, kind: type[Record], index: str, after: str, reverse: bool, page: int
    ) -> Iterator[Listing]:
        """The index from just past `after` in either direction, `page` to a trip."""


class Blank:
    """A campaign with nothing in it but these."""

    def __init__(self, *records: Record) -> None:
        self._records = {record.address: record for record in records}

    def record(self, address: str) -> Record | None:
        return self._records.get(address)

    def prefetch(self, addresses: Iterable[str]) -> None:
        pass

    def listings(
        self, kind: type[Record], index: str, after: str, reverse: bool, page: int
    ) -> Iterator[Listing]:
        return iter(())


class Changes:
    """Writes that are not yet committed.

    Reads see the writes. `Changes` are `Records` too, so that they can be stacked.
    """

    def __init__(self, base: Records) -> None:
        self.base = base
        self.after: dict[str, Record | None] = {}
        self.before: dict[str, Record | None] = {}
        self.writes: list[str] = []
        """The address of each write, in order."""
        self._indexes: dict[type[Record], IndexChanges] = {}

    def record(self, address: str) -> Record | None:
        return self.after[address] if address in self.after else self.base.record(address)

    def prefetch(self, addresses: Iterable[str]) -> None:
        self.base.prefetch(address for address in addresses if address not in self.after)

    def get(self, kind: type[R], key: str | int = "") -> R | None:
        return cast("R | None", self.record(f"{kind.prefix}:{key}"))

    def need(self, kind: type[R], address: str | None) -> R:
        """A record that another one refers to."""
        record = self.record(address) if address else None
        assert isinstance(record, kind), f"{address} is not a {kind.__name__}"
        return record

    def scan(
        self, kind: type[R], index: str, after: str = "", reverse: bool = False, page: int = 32
    ) -> Iterator[R]:
        for _, address in self.listings(kind, index, after, reverse, page):
            yield self.need(kind, address)

    def first(self, kind: type[R], index: str, after: str = "", reverse: bool = False) -> R | None:
        return next(self.scan(kind, index, after, reverse, page=1), None)

    def put(self, record: R) -> R:
        address = record.address
        self.write(address, self.record(address), record)
        return record

    def add(self, record: R) -> R:
        """Put a record that is known to be new, without looking for an old one."""
        self.write(record.address, None, record)
        return record

    def delete(self, record: Record) -> None:
        self.write(record.address, self.record(record.address), None)

    def write(self, address: str, old: Record | None, new: Record | None) -> None:
        self.before.setdefault(address, old)
        self.writes.append(address)
        self.after[address] = new

    def listings(
        self, kind: type[Record], index: str, after: str, reverse: bool, page: int
    ) -> Iterator[Listing]:
        listings = self.base.listings(kind, index, after, reverse, page)
        if not self.writes:
            return listings
        if not (changes := self._indexes.get(kind)):
            changes = self._indexes[kind] = IndexChanges(kind)
        for address in dict.fromkeys(self.writes[changes.writes_seen :]):
            changes.note(address, self.before[address], self.after[address])
        changes.writes_seen = len(self.writes)
        return changes.laid_over(listings, index, after, reverse)
