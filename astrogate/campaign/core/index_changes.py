"""What changes that are not yet committed do to the indexes."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterator
from heapq import merge
from itertools import filterfalse

from astrogate.campaign.records.record import Entry, Record
from astrogate.campaign.records.references import index_entries

Listing = tuple[str, str]
"""A position in an index, and the address of the record there."""

_NONE: set[Entry] = set()


class IndexChanges:
    """The changes to the indexes of one kind of record, worked out only when one is read."""

    def __init__(self, kind: type[Record]) -> None:
        self.writes_seen = 0
        self._kind = kind
        # The indexes of references list records of every kind.
        self._entries = index_entries if kind is Record else lambda record: set(record.entries())
        self._latest: dict[str, set[Entry]] = {}
        self._added: dict[str, list[Listing]] = defaultdict(list)
        self._removed: dict[str, set[Listing]] = defaultdict(set)
        """Stored listings that no longer count. One that comes back is among the added."""

    def note(self, address: str, first: Record | None, latest: Record | None) -> None:
        """Take in a record's change. `first` is the record as it was before any of the changes."""
        had = self._latest.get(address)
        if had is None:
            if not isinstance(latest or first, self._kind):
                return
            had = self._entries(first) if first else _NONE
        has = self._latest[address] = self._entries(latest) if latest else _NONE
        for index, position in has - had:
            insort(self._added[index], (position, address))
        for index, position in had - has:
            listing, added = (position, address), self._added[index]
            if (at := bisect_left(added, listing)) < len(added) and added[at] == listing:
                del added[at]
            else:
                self._removed[index].add(listing)

    def laid_over(
        self, listings: Iterator[Listing], index: str, after: str, reverse: bool
    ) -> Iterator[Listing]:
        if removed := self._removed.get(index):
            listings = filterfalse(removed.__contains__, listings)
        if added := self._added.get(index):
            if reverse:
                ours = added[: bisect_left(added, (after,)) if after else None][::-1]
            else:
                ours = added[bisect_left(added, (after + "\0",)) :]
            return merge(listings, ours, reverse=reverse)
        return listings


def entry_changes(old: Record | None, new: Record | None) -> tuple[set[Entry], set[Entry]]:
    """The index entries that are gained, and those that are lost."""
    had = index_entries(old) if old else _NONE
    has = index_entries(new) if new else _NONE
    return (has - had, had - has) if had else (has, had)
