"""The API on gunicorn: `python -m service --port 8420 --processes 2`."""

from gevent import monkey

monkey.patch_all()

import sys  # noqa: E402
from argparse import ArgumentParser  # noqa: E402

from astrogate.settings import CONFIGURATION_ERROR, Misconfigured, Settings  # noqa: E402
from service.server import serve  # noqa: E402

parser = ArgumentParser()
parser.add_argument("--host", default="127.0.0.1")
parser.add_argument("--port", type=int, default=8420)
parser.add_argument("--processes", type=int, default=2)
options = parser.parse_args()
try:
    serve(Settings.from_environment(), options.host, options.port, options.processes)
except Misconfigured as error:
    print(error, file=sys.stderr)
    sys.exit(CONFIGURATION_ERROR)
