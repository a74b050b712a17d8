"""The one RQ job. It carries only ids, so one that is lost or doubled does no harm."""

from functools import cache

from astrogate.bootstrap import start_engine
from astrogate.engine import Engine
from astrogate.settings import Settings


@cache
def engine() -> Engine:
    return start_engine(Settings.from_environment())


def settle_campaigns(campaign_ids: list[str]) -> None:
    engine().settle(campaign_ids)
