"""Running the application under gunicorn's gevent worker."""

import gc
from contextlib import suppress

from flask import Flask
from gunicorn.app.base import BaseApplication

from astrogate.bootstrap import start_engine
from astrogate.discovery import import_all
from astrogate.observe import start_logging
from astrogate.settings import Misconfigured, Settings
from astrogate.store.link import StoreAway
from service.app import create_app


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, options: dict[str, object]) -> None:
        self._settings = settings
        self._options = options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        app = create_app(self._settings)
        gc.freeze()
        return app


def serve(settings: Settings, host: str, port: int, processes: int) -> None:
    if not settings.admin_token:
        raise Misconfigured("Set ASTROGATE_ADMIN_TOKEN to a long random text.")
    start_logging()
    with suppress(StoreAway):
        start_engine(settings).store.link.call(("PING",))
    # Imported before the fork, so that the processes share it and start sooner.
    import_all("service.routes")
    options = {
        "bind": f"[{host}]:{port}" if ":" in host else f"{host}:{port}",
        "workers": processes,
        "worker_class": "gevent",
        "worker_connections": 2000,
        "keepalive": 75,
        "graceful_timeout": 10,
        "control_socket_disable": True,
        "loglevel": "warning",
    }
    Server(settings, options).run()
