"""The API on gunicorn: `python -m service --port 8420 --processes 2`."""

import gc

from gevent import monkey

gc.disable()  # Until `run`. Imports make no garbage, and looking for it slows the start.
monkey.patch_all()

from argparse import ArgumentParser  # noqa: E402

from astrogate.bootstrap import run  # noqa: E402
from astrogate.settings import Settings, check_admin_token  # noqa: E402
from astrogate.telemetry.metrics_folder import shared_counts  # noqa: E402
from service.app import create_app  # noqa: E402
from service.http.server import serve  # noqa: E402

parser = ArgumentParser()
parser.add_argument("--host", default="127.0.0.1")
parser.add_argument("--port", type=int, default=8420)
parser.add_argument("--processes", type=int, default=2)
parser.add_argument("--metrics-host", default="127.0.0.1")
parser.add_argument("--metrics-port", type=int)
options = parser.parse_args()


def main(settings: Settings) -> None:
    check_admin_token(settings.admin_token, "ASTROGATE_ADMIN_TOKEN")
    addresses = [(options.host, options.port)]
    if options.metrics_port:
        addresses.append((options.metrics_host, options.metrics_port))
    log_requests = settings.log_level in ("debug", "info")
    with shared_counts():
        serve(
            lambda: create_app(settings, log_requests, options.metrics_port),
            addresses,
            options.processes,
            settings.keep_alive_seconds,
        )


run(main)
