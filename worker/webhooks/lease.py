"""A sender's hold on one campaign."""

from dataclasses import dataclass
from time import monotonic

from astrogate.store.deliveries import Lapsed
from astrogate.store.delivery_leases import LEASE_SECONDS

RETRY_SECONDS = 0.2
"""While Redis is away."""


@dataclass(slots=True)
class Lease:
    campaign_id: str
    holder: str
    asked_at: float
    """When it was last asked for, by this process's clock."""
    offset_us: int
    """From that clock to Redis's, on which all hosts agree."""
    lost: bool = False

    @property
    def real_us(self) -> int:
        return self.offset_us + int(monotonic() * 1_000_000)

    @property
    def real_ms(self) -> int:
        return self.real_us // 1000

    def check(self) -> None:
        if self.lost or monotonic() > self.asked_at + LEASE_SECONDS:
            raise Lapsed
