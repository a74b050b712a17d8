"""One version of a campaign, read from Redis as it is needed."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from astrogate.campaign.core.changes import Interrupted
from astrogate.campaign.core.index_changes import Listing
from astrogate.campaign.records.record import Read, Record, decode
from astrogate.store.keys import campaign_keys
from astrogate.store.link import Command, Link, Script
from astrogate.store.packing import unpack

READ = Script("read")
RECORDS_A_TRIP = 1000
PAGES_A_TRIP = 50
SEPARATOR = "\x1f"
PAST_SEPARATOR = "\x20"


class Stale(Interrupted):
    """The campaign has changed since the snapshot was taken."""


class Gone(Interrupted):
    """The campaign, or the token, does not exist."""


class Page(NamedTuple):
    name: str
    size: int
    after: str = ""
    reverse: bool = False
    last: Listing | None = None

    def bounds(self) -> tuple[str, str, int]:
        start = self.name + SEPARATOR
        resume = self.last and f"({start}{self.last[0]}{SEPARATOR}{self.last[1]}"
        if self.reverse:
            first = f"({start}{self.after}" if self.after else f"({self.name}{PAST_SEPARATOR}"
            return resume or first, f"[{start}", -self.size
        first = f"[{start}{self.after}{PAST_SEPARATOR}" if self.after else f"[{start}"
        return resume or first, f"({self.name}{PAST_SEPARATOR}", self.size


class Scan:
    """As much of an index as has been read."""

    def __init__(self) -> None:
        self.listings: list[Listing] = []
        self.complete = False


def read_command(
    campaign_id: str,
    addresses: Sequence[str],
    page: Page | None = None,
    token: str = "",
    rate_limit: int = 0,
    reserver: str = "",
) -> Command:
    bounds = page.bounds() if page else ("", "", 0)
    return READ(campaign_keys(campaign_id), token, rate_limit, reserver, *bounds, *addresses)


class Snapshot:
    def __init__(self, link: Link, campaign_id: str, version: bytes, real_us: int) -> None:
        self._link = link
        self.campaign_id = campaign_id
        self.version = version
        self.real_us = real_us
        self.asked: Sequence[str] = ()
        """The addresses that it was taken with."""
        self.stored: dict[str, bytes | None] = {}
        self._records: dict[str, Record | None] = {}
        self._scans: dict[str, dict[tuple[str, bool], Scan]] = {}

    @property
    def real_ms(self) -> int:
        return self.real_us // 1000

    def record(self, address: str) -> Record | None:
        if address not in self._records:
            if address not in self.stored:
                self._read([address])
            stored = self.stored[address]
            self._records[address] = decode(address, unpack(stored)) if stored else None
        return self._records[address]

    def prefetch(self, addresses: Iterable[str]) -> None:
        for part in self.unread(addresses):
            self._read(*part)

    def unread(self, reads: Iterable[Read]) -> Iterator[tuple[Sequence[str], Page | None]]:
        """What is still to be read of these, in parts that each fit one command."""
        missing: list[str] = []
        pages: dict[str, Page] = {}
        for read in dict.fromkeys(reads):
            if isinstance(read, str):
                if read not in self.stored:
                    missing.append(read)
            elif read.name not in self._scans and len(pages) < PAGES_A_TRIP:
                pages[read.name] = Page(*read)
        while missing or pages:
            yield missing[:RECORDS_A_TRIP], pages.popitem()[1] if pages else None
            del missing[:RECORDS_A_TRIP]

    def listings(
        self, kind: type[Record], index: str, after: str, reverse: bool, page: int
    ) -> Iterator[Listing]:
        scan = self._scan(index, after, reverse)
        given = 0
        while given < len(scan.listings) or not scan.complete:
            if given == len(scan.listings):
                size = min(RECORDS_A_TRIP, max(page, 3 * given))
                last = scan.listings[-1] if given else None
                self._read((), Page(index, size, after, reverse, last))
            fresh = scan.listings[given:]
            given += len(fresh)
            yield from fresh

    def add_reply(self, reply: list[Any], addresses: Sequence[str], page: Page | None) -> None:
        _, _, _, values, entries, listed = reply
        self.stored.update(zip(addresses, values, strict=True))
        if page:
            scan = self._scan(page.name, page.after, page.reverse)
            scan.complete = len(entries) < page.size
            for entry, stored in zip(entries, listed, strict=True):
                _, position, address = entry.decode().split(SEPARATOR)
                scan.listings.append((position, address))
                self.stored[address] = stored

    def move_to(
        self,
        version: bytes,
        real_us: int,
        records: dict[str, Record | None],
        stored: dict[str, bytes | None],
        indexes: Iterable[str],
    ) -> None:
        """Become the version that our own commit has made."""
        self.version, self.real_us = version, real_us
        self._records.update(records)
        self.stored.update(stored)
        for index in indexes:
            self._scans.pop(index, None)

    def emptied(self) -> "Snapshot":
        """The same version, with nothing of it read."""
        return Snapshot(self._link, self.campaign_id, self.version, self.real_us)

    def _scan(self, index: str, after: str, reverse: bool) -> Scan:
        return self._scans.setdefault(index, {}).setdefault((after, reverse), Scan())

    def _read(self, addresses: Sequence[str], page: Page | None = None) -> None:
        reply = self._link.call(read_command(self.campaign_id, addresses, page))
        if reply is None:
            raise Gone
        if reply[0] != self.version:
            raise Stale
        self.add_reply(reply, addresses, page)
