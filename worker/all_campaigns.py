"""Going through every campaign, a page at a time."""

from collections.abc import Callable
from time import sleep

from astrogate import defaults
from astrogate.store import registry
from astrogate.store.campaigns import Store
from astrogate.store.link import StoreUnavailable
from astrogate.store.snapshot import Snapshot

PAGE = 100


def for_all_campaigns(store: Store, visit: Callable[[list[Snapshot]], None]) -> None:
    """Visit every campaign.

    A page that Redis fails is tried again, so `visit` must be safe to repeat.
    """
    after = ""
    while True:
        try:
            campaign_ids = registry.listed(store.link, after, PAGE)
            if not campaign_ids:
                return
            visit(store.snapshots(campaign_ids))
            after = campaign_ids[-1]
        except StoreUnavailable:
            sleep(defaults.REDIS_RETRY_SECONDS)


def migrate_all(store: Store) -> None:
    """Migrate every campaign, by reading it. One that is wanted sooner migrates then."""
    # Timers that fell due while no worker ran come first.
    sleep(defaults.WARM_UP_AFTER_SECONDS)
    for_all_campaigns(store, lambda snapshots: None)
