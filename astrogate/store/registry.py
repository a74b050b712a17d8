"""Which campaigns there are: making, listing and deleting them."""

from secrets import token_hex

from astrogate.campaign.turn import Turn
from astrogate.store import keys
from astrogate.store.campaigns import Store
from astrogate.store.link import Script
from astrogate.store.snapshot import Snapshot

REGISTER = Script("register")


def new_campaign_id() -> str:
    return token_hex(8)


def create(
    store: Store, campaign_id: str, turn: Turn, request: tuple[str, str] | None = None
) -> str | None:
    """Store a campaign's first turn.

    `request` is the digest of an idempotency key and the request's fingerprint. If that key has
    been used, nothing is made and the earlier fingerprint is the answer.
    """
    digest, fingerprint = request or ("", "")
    earlier = store.link.call(
        REGISTER([keys.CAMPAIGNS, keys.admin_request(digest)], campaign_id, fingerprint)
    )
    if earlier:
        return str(earlier.decode())
    store.commit_all([store.prepare(Snapshot(store.link, campaign_id, b"", 0), turn)])
    return None


def listed(store: Store, after: str, most: int) -> list[str]:
    found = store.link.call(("ZRANGEBYLEX", keys.CAMPAIGNS, f"({after}", "+", "LIMIT", 0, most))
    return [campaign_id.decode() for campaign_id in found]


def delete(store: Store, campaign_id: str) -> None:
    store.link.call_all(
        [
            ("UNLINK", *keys.campaign_keys(campaign_id)),
            *(("ZREM", key, campaign_id) for key in (keys.DUE, keys.OUTBOX, keys.CAMPAIGNS)),
            ("PUBLISH", keys.news_channel(campaign_id), ""),
        ]
    )
