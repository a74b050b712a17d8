"""Which campaigns there are: making, listing and deleting them."""

from collections.abc import Iterable
from contextlib import suppress
from secrets import token_hex

from msgspec.structs import replace

from astrogate import defaults
from astrogate.campaign.core.turn import HEAD
from astrogate.campaign.records.head import Head
from astrogate.campaign.records.record import Record, encode
from astrogate.campaign.records.references import index_entries
from astrogate.limits import KIB
from astrogate.store import deliveries, keys
from astrogate.store.commits import member
from astrogate.store.format import new_version
from astrogate.store.link import Link, Script, StoreUnavailable
from astrogate.store.packing import pack

STAGE = Script("in_chunks", "stage")
REGISTER = Script("register")
DELETE = Script("delete")
CHUNK_BYTES = 256 * KIB


def new_campaign_id() -> str:
    return token_hex(8)


def create(
    link: Link,
    campaign_id: str,
    head: Head,
    records: Iterable[tuple[Record, bytes]],
    request: tuple[str, str] | None = None,
) -> str | None:
    """Store a new campaign, whole or not at all. Each record comes with its stored form.

    `request` is the digest of an idempotency key and the request's fingerprint. If that key has
    been used, nothing is made and the earlier fingerprint is the answer.
    """
    staging, made = _Staging(link, campaign_id), False
    try:
        for record, stored in records:
            staging.add(record, stored)
        earlier = staging.register(head, *(request or ("", "")))
        made = not earlier
        return earlier
    finally:
        if not made:
            staging.drop()


class _Staging:
    def __init__(self, link: Link, campaign_id: str) -> None:
        self._link = link
        self._campaign_id = campaign_id
        own = keys.campaign_keys(campaign_id)
        self._keys = (own.records, own.entries)
        self._sets: list[str | bytes] = []
        self._adds: list[str] = []
        self._unsent = self._bytes = self._records = self._entries = 0

    def add(self, record: Record, stored: bytes) -> None:
        address = record.address
        self._sets += (address, pack(record, stored))
        for entry in index_entries(record):
            self._adds += ("0", member(entry, address))
        self._bytes += len(stored) if record.counts_to_quota else 0
        self._unsent += len(stored)
        if self._unsent >= CHUNK_BYTES:
            self._send()

    def register(self, head: Head, digest: str, fingerprint: str) -> str | None:
        self._send()
        lock = keys.migration_keys(self._campaign_id).format_1_lock
        stored_head = encode(replace(head, bytes=self._bytes))
        reply = self._link.call(
            REGISTER(
                (*self._keys, keys.CAMPAIGNS, keys.DUE, keys.admin_request(digest), lock),
                *(self._campaign_id, new_version(token_hex(8)), HEAD, stored_head),
                *(self._records, self._entries),
                "" if head.needs_attention_ms is None else "1",
                fingerprint,
            )
        )
        if reply == 0:
            raise StoreUnavailable("Redis lost part of the campaign before it was complete.")
        return None if reply == 1 else str(reply.decode())

    def drop(self) -> None:
        with suppress(StoreUnavailable):
            self._link.call(STAGE(self._keys, 0, 0))

    def _send(self) -> None:
        keep_ms = defaults.STAGED_SECONDS * 1000
        self._link.call(STAGE(self._keys, keep_ms, len(self._sets), *self._sets, *self._adds))
        self._records += len(self._sets) // 2
        self._entries += len(self._adds) // 2
        self._sets, self._adds, self._unsent = [], [], 0


def listed(link: Link, after: str, most: int) -> list[str]:
    found = link.call(("ZRANGEBYLEX", keys.CAMPAIGNS, f"({after}", "+", "LIMIT", 0, most))
    return [campaign_id.decode() for campaign_id in found]


def delete(link: Link, campaign_id: str) -> None:
    sets = (keys.DUE, keys.OUTBOX, keys.CAMPAIGNS)
    own = (*keys.campaign_keys(campaign_id), *keys.migration_keys(campaign_id))
    command = DELETE((*sets, *own), campaign_id, len(sets), keys.changes_channel(campaign_id))
    link.call_all([command, *deliveries.deletion_commands(campaign_id)])
