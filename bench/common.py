"""What the benchmarks share: the stack, campaigns to measure on, and rows of results."""

import sys
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from bench.load import replies, request, send_all
from tests.support.stack import ADMIN_TOKEN, Api, RedisServer, Worker

SHARED = Path(__file__).resolve().parents[2] / "shared"
FULL_MAP = SHARED / "galaxy" / "systems-semicolon.csv"
WORLDS = ["Corellia", "Naboo", "Tatooine", "Hoth", "Kashyyyk", "Bespin", "Endor", "Kuat", "Ryloth"]
UNLIMITED = {"ASTROGATE_RATE_LIMIT": "0", "ASTROGATE_QUOTA_BYTES": "0"}
ALLOW_LOOPBACK = {"ASTROGATE_WEBHOOK_ALLOW": "127.0.0.1/32"}


class Row(NamedTuple):
    what: str
    result: str


class Stack(NamedTuple):
    redis: RedisServer
    api: Api
    worker: Worker

    @property
    def port(self):
        return self.api.port


@contextmanager
def stack(checkout=None, processes=2, **env):
    """One Redis that syncs every write, the API and a worker, at default settings.

    With a `checkout`, the API and the worker are those installed in its `.venv`.
    """
    with (
        RedisServer(durable=True) as redis,
        of_checkout(checkout, Worker(redis.url, **env)) as worker,
        of_checkout(checkout, Api(redis.url, processes, **env)) as api,
    ):
        yield Stack(redis, api, worker)


def python_of(checkout):
    return Path(checkout).absolute() / ".venv/bin/python"


def of_checkout(checkout, process):
    if checkout:
        process.command[0] = str(python_of(checkout))
    return process


def new_campaigns(port, count, rules="saga"):
    """Their GMs' tokens."""
    body = {"name": "Bench", "rules": rules}
    made = replies(port, [request("POST", "/v1/campaigns", ADMIN_TOKEN, body)] * count)
    return [campaign["gm_token"] for campaign in made]


def more_tokens(port, token, count):
    """So that a busy campaign stays within the default rate limit."""
    made = replies(port, [request("POST", "/v1/tokens", token, {"role": "gm"})] * count)
    return [each["token"] for each in made]


def add_ships(port, owners, **sheet):
    """`owners` are pairs of a token and a ship's name."""
    body = {"location": "Coruscant", **sheet}
    send_all(port, [request("PUT", f"/v1/ships/{name}", token, body) for token, name in owners])


def add_notes(port, tokens):
    """Two tables, and a note that rolls on both for every third of the `WORLDS`."""
    tables = {"Patrols": "1-3 [[1d4]] fighters\n4-6 A cruiser", "Rumours": "1-5 Pirates\n6 Spice"}
    text = "In orbit: [[Patrols]]. In the cantina: [[Rumours]]."
    for method, path, body in (
        *(("PUT", f"/v1/tables/{name}", {"text": rows}) for name, rows in tables.items()),
        *(("POST", "/v1/notes", {"about": {"system": it}, "text": text}) for it in WORLDS[::3]),
    ):
        send_all(port, [request(method, path, token, body) for token in tokens])


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def say(progress):
    print(progress, file=sys.stderr, flush=True)


def skipped(what, path):
    return Row(what, f"skipped: there is no {path.relative_to(SHARED.parent)} beside the checkout")


def show(rows, columns=("What", "Result")):
    """As Markdown, ready for docs/performance.md."""
    print(f"| {' | '.join(columns)} |\n|{'---|' * len(columns)}")
    for row in rows:
        print(f"| {' | '.join(row)} |")
