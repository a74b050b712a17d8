"""Wiring a process together."""

import gc
import sys
from collections.abc import Callable
from contextlib import suppress

from astrogate.campaign.wiring import wire_handlers
from astrogate.engine.engine import Engine
from astrogate.settings import CONFIGURATION_ERROR, Misconfigured, Settings
from astrogate.store.campaigns import Store
from astrogate.store.connection import connect
from astrogate.store.link import Link, StoreUnavailable
from astrogate.telemetry.logs import log, start_logging
from astrogate.telemetry.metrics_page import share_counts


def run(main: Callable[[Settings], None]) -> None:
    """Runs a process. It starts while Redis is away, but exits, saying why, if Redis is unfit."""
    tune_garbage_collector()
    try:
        settings = Settings.from_environment()
        start_logging(settings)
        _check_redis(settings)
        main(settings)
    except Misconfigured as error:
        print(error, file=sys.stderr)
        sys.exit(CONFIGURATION_ERROR)
    except Exception:
        log.exception("process failed")
        sys.exit(1)


def tune_garbage_collector() -> None:
    """Collect less often, once all is loaded. Requests make many objects, and few cycles."""
    gc.freeze()
    gc.set_threshold(20_000)
    gc.enable()


def start_engine(settings: Settings) -> Engine:
    """Connects to nothing yet, so that a process can start before Redis does."""
    wire_handlers()
    share_counts()
    return Engine(Store(new_link(settings, settings.replicas)), settings.quota_bytes)


def new_link(settings: Settings, replicas: int | None = 0) -> Link:
    return Link(connect(settings), replicas, settings.checks_persistence, settings.sleep_mark)


def _check_redis(settings: Settings) -> None:
    link = new_link(settings, settings.replicas)
    with suppress(StoreUnavailable):
        link.check_reachable()
    link.disconnect()
