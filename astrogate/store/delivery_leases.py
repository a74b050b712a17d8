"""Which sender serves which campaign. One at a time does, which keeps deliveries in order."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain
from time import monotonic
from typing import NamedTuple

from astrogate import defaults
from astrogate.store import keys
from astrogate.store.deliveries import SENDERS, SENDING, LeaseLost
from astrogate.store.link import Link, Script

LEASE = Script("delivery_lease")
RELEASE = Script("delivery_release")
_KEYS = (keys.OUTBOX, SENDING, SENDERS)


class Leased(NamedTuple):
    real_us: int
    wait_seconds: float
    holder: str
    taken: list[str]
    changed: list[str]
    """Campaigns that the sender already holds, and should look at again."""
    lost: list[str]


def take(link: Link, sender: str, number: int, room: int, renew: Mapping[str, str]) -> Leased:
    """Lease campaigns, and `renew` those held. `number` must be new each time."""
    holder = f"{sender} {number}"
    pairs = chain.from_iterable(renew.items())
    real_us, wait_ms, *lists = link.call(
        LEASE(_KEYS, sender, holder, defaults.SENDER_LEASE_SECONDS * 1000, room, *pairs)
    )
    taken, changed, lost = ([each.decode() for each in found] for found in lists)
    return Leased(real_us, wait_ms / 1000, holder, taken, changed, lost)


def release(
    link: Link, campaign_id: str, holder: str, again_ms: int | None, version: bytes = b""
) -> bool:
    """Give up a lease. False if the campaign is no longer at that version."""
    records = keys.campaign_keys(campaign_id).records
    again = "" if again_ms is None else again_ms
    return bool(link.call(RELEASE((*_KEYS, records), campaign_id, holder, again, version)))


@dataclass(slots=True)
class Lease:
    campaign_id: str
    holder: str
    asked_at: float
    """When it was last asked for, by this process's clock."""
    offset_us: int
    """From that clock to Redis's, on which all hosts agree."""
    lag_ms: int
    """The most by which `real_ms` is behind Redis's clock, whose reply took time to arrive."""
    lost: bool = False

    @property
    def real_us(self) -> int:
        return self.offset_us + int(monotonic() * 1_000_000)

    @property
    def real_ms(self) -> int:
        return self.real_us // 1000

    def check(self) -> None:
        if self.lost or monotonic() > self.asked_at + defaults.SENDER_LEASE_SECONDS:
            raise LeaseLost
