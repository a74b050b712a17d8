"""Reading one version of a whole campaign, a page at a time. It needs no room in Redis."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from secrets import token_hex
from time import monotonic, sleep
from typing import NamedTuple, cast

from astrogate import defaults
from astrogate.campaign.core.turn import HEAD
from astrogate.campaign.records.event import Event
from astrogate.campaign.records.head import Head
from astrogate.campaign.records.record import KINDS, decode
from astrogate.errors import Unavailable
from astrogate.store import keys
from astrogate.store.campaigns import RELEASE
from astrogate.store.link import Link, StoreUnavailable
from astrogate.store.packing import unpack
from astrogate.store.snapshot import Gone, Stale, read_command

PAGE = 500


class PackedRecords(Mapping[str, bytes]):
    """Records by address, each unpacked only as it is asked for."""

    def __init__(self, packed: dict[bytes, bytes]) -> None:
        self._packed = packed

    def __getitem__(self, address: str) -> bytes:
        return unpack(self._packed[address.encode()])

    def __iter__(self) -> Iterator[str]:
        return map(bytes.decode, sorted(self._packed))

    def __len__(self) -> int:
        return len(self._packed)


class WholeCampaign(NamedTuple):
    head: Head
    records: PackedRecords
    """All but the head and the events."""
    events: Iterator[tuple[str, bytes]]
    """They never change, so they are read only as they are wanted."""
    real_ms: int


def read_whole(link: Link, campaign_id: str) -> WholeCampaign:
    """Read all of a campaign. Commits to this campaign wait while its records are read."""
    reserver, deadline = token_hex(6), monotonic() + defaults.EXPORT_DEADLINE_SECONDS
    try:
        while monotonic() < deadline:
            with suppress(Stale):
                return _read_reserved(link, campaign_id, reserver)
            sleep(defaults.EXPORT_RETRY_SECONDS)
    finally:
        # A reservation that is not released expires.
        with suppress(StoreUnavailable):
            link.call(RELEASE([keys.campaign_keys(campaign_id).next_writer], reserver))
    raise Unavailable(
        "The campaign is too busy to be exported. Repeat the request.", code="campaign_busy"
    )


def _read_reserved(link: Link, campaign_id: str, reserver: str) -> WholeCampaign:
    key = keys.campaign_keys(campaign_id).records
    reservation = read_command(campaign_id, [HEAD], reserver=reserver)
    first, size = link.call_all([reservation, ("HLEN", key)])
    if first is None:
        raise Gone
    version, real_us, wait_ms, *found_records = first
    if wait_ms:
        raise Stale
    head = cast(Head, decode(HEAD, found_records[0][0]))
    if head.undoing:
        raise Unavailable(
            "A large undo is being carried out. Repeat the request.", code="campaign_busy"
        )
    found: dict[bytes, bytes] = {}
    for pattern in _all_but_events():
        cursor = None
        while cursor != b"0":
            scan = ("HSCAN", key, cursor or 0, "MATCH", pattern, "COUNT", PAGE)
            (cursor, page), renewed = link.call_all([scan, reservation])
            if renewed is None or renewed[0] != version:
                raise Stale
            found.update(zip(page[::2], page[1::2], strict=True))
    # A cursor means nothing to a Redis that has restarted or taken over meanwhile.
    if len(found) + head.events != size:
        raise Stale
    del found[HEAD.encode()], found[keys.VERSION_FIELD.encode()]
    events = _events(link, key, head.events)
    return WholeCampaign(head, PackedRecords(found), events, real_us // 1000)


def _all_but_events() -> list[str]:
    alike = [prefix for prefix in KINDS if prefix[0] == Event.prefix != prefix]
    return [f"[^{Event.prefix}]*", *(f"{prefix}:*" for prefix in alike)]


def _events(link: Link, key: str, count: int) -> Iterator[tuple[str, bytes]]:
    for first in range(1, count + 1, PAGE):
        addresses = [Event.address_for(n) for n in range(first, min(first + PAGE, count + 1))]
        stored = link.call(("HMGET", key, *addresses))
        if None in stored:
            raise Gone
        yield from zip(addresses, map(unpack, stored), strict=True)
