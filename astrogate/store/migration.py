"""Bringing a campaign in Redis from an older format to today's, before anything reads it.

The campaign keeps its old version until the last script, so a migration that is killed is simply
done again, and any number of processes may do it at once.
"""

from contextlib import suppress
from secrets import token_hex
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary

from msgspec import DecodeError
from msgspec.structs import replace

from astrogate.campaign.records.head import Head
from astrogate.campaign.records.record import decode, encode
from astrogate.campaign.records.references import index_entries
from astrogate.store import keys
from astrogate.store.commits import member
from astrogate.store.format import (
    FORMAT_VERSION,
    VERSION_PREFIX,
    format_of,
    new_version,
    refuse_newer,
)
from astrogate.store.link import Command, Link, Script
from astrogate.store.packing import pack, unpack
from astrogate.store.snapshot import Stale
from astrogate.store.upgrades import upgraded
from astrogate.telemetry.logs import log

MIGRATE = Script("in_chunks", "migrate")
PAGE = 200

_locks: WeakValueDictionary[str, Lock] = WeakValueDictionary()


def in_todays_format(link: Link, campaign_id: str, read: Command, reply: Any) -> Any:
    """The reply to a read, which is made again if the campaign first had to be migrated."""
    while reply and not reply[0].startswith(VERSION_PREFIX):
        refuse_newer(format_of(reply[0]))
        # Requests that come together wait for one migration.
        lock = _locks.setdefault(campaign_id, Lock())
        with lock, suppress(Stale):
            _Migration(link, campaign_id, reply[0]).run()
        reply = link.call(read)
    return reply


class _Migration:
    def __init__(self, link: Link, campaign_id: str, version: bytes) -> None:
        self._link = link
        self._campaign_id = campaign_id
        self._version = version
        self._own = keys.campaign_keys(campaign_id)
        self._seen = {keys.VERSION_FIELD.encode()}
        self._head = Head()
        self._bytes = self._entry_count = 0

    def run(self) -> None:
        # An empty page locks format 1's writers out before the first record is read.
        self._write([], [])
        cursor = None
        while cursor != b"0":
            cursor, page = self._link.call(("HSCAN", self._own.records, cursor or 0, "COUNT", PAGE))
            self._migrate_page(dict(zip(page[::2], page[1::2], strict=True)))
        # A cursor means nothing to a Redis that has restarted or taken over meanwhile.
        if len(self._seen) != self._link.call(("HLEN", self._own.records)):
            raise Stale
        head = replace(self._head, bytes=self._bytes)
        self._write([head.address, encode(head)], [], new_version(token_hex(8)))
        log.info("campaign migrated", campaign=self._campaign_id, format=FORMAT_VERSION)

    def _migrate_page(self, page: dict[bytes, bytes]) -> None:
        records: list[str | bytes] = []
        entries: list[str] = []
        for field in page.keys() - self._seen:
            self._seen.add(field)
            address, plain = field.decode(), unpack(page[field])
            try:
                old = decode(address, plain)
                record = upgraded(old, format_of(self._version))
            except DecodeError:
                # One damaged record must not lock its table out of all the others.
                log.exception("record not migrated", campaign=self._campaign_id, record=address)
                continue
            if isinstance(record, Head):
                self._head = record
            elif record is not old:
                plain = encode(record)
                records += (address, pack(record, plain))
            self._bytes += len(plain) if record.counts_to_quota else 0
            for entry in index_entries(record):
                entries += ("0", member(entry, address))
        self._entry_count += len(entries) // 2
        self._write(records, entries)

    def _write(self, records: list[str | bytes], entries: list[str], version: bytes = b"") -> None:
        own, more = self._own, keys.migration_keys(self._campaign_id)
        command = MIGRATE(
            (own.records, own.entries, more.rebuilt_entries, more.format_1_lock, keys.FORMAT),
            *(self._version, FORMAT_VERSION, version, self._entry_count, len(records)),
            *(*records, *entries),
        )
        if not self._link.call(command):
            raise Stale
