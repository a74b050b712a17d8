"""Wiring a process together."""

from astrogate.discovery import import_all
from astrogate.engine import Engine
from astrogate.settings import Settings
from astrogate.store.campaigns import Store
from astrogate.store.connection import connect
from astrogate.store.link import Link


def start_engine(settings: Settings) -> Engine:
    """Connects to nothing yet, so that a process can start before Redis does."""
    import_all("astrogate.campaign")
    import_all("astrogate.views")
    return Engine(Store(Link(connect(settings))), settings.quota_bytes)
