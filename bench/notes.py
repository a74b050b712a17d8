"""What 20,000 notes add to a crew's arrival, and the time to import them with a map."""

import time
from statistics import median

from astrogate.bootstrap import start_engine
from astrogate.settings import Settings
from bench.common import Row, say, show
from tests.archive.games import serving
from tests.support.stack import ADMIN_TOKEN, RedisServer
from tests.support.table import Table

NOTES = 20_000
ARRIVALS = 300


def campaign(send, notes_at):
    """A map of twice as many worlds as notes. Its odd worlds have a note each, or none has."""
    rows = (
        f"World {n},{'ABCDEFGH'[n % 8]}-{1 + n // 8 % 8},Sector {n % 500},Mid Rim,"
        + (f"Prefect {n} takes bribes and keeps a garrison" if notes_at and n % 2 else "")
        for n in range(2 * NOTES)
    )
    table, file = Table(send), "\n".join(("name,grid,sector,region,notes", *rows)).encode()
    started = time.perf_counter()
    table.gm.put("/v1/galaxy", data=file)
    seconds = time.perf_counter() - started
    table.add_ship("Falcon", "World 0", party=True, sure=True)
    return table, seconds


def arrival(engine, redis, table, world):
    """The CPU seconds of the worker and of Redis, for one crew's arrival."""

    def cpu():
        used = redis.client.info("cpu")
        return used["used_cpu_user"] + used["used_cpu_sys"]

    table.gm.jump("Falcon", f"World {world}")
    table.gm.post("/v1/clock/advance", {"by": "30d"}, wait="0")
    theirs, ours = cpu(), time.process_time()
    engine.settle([table.id])
    return time.process_time() - ours + cpu() - theirs


def measure():
    with RedisServer(durable=True) as redis:
        send = serving(redis, rate_limit=0, quota_bytes=0)
        engine = start_engine(Settings(redis.url, ADMIN_TOKEN, quota_bytes=0))
        (plain, plain_import), (noted, noted_import) = campaign(send, False), campaign(send, True)
        say("Arrivals with and without notes")
        rounds = [
            [arrival(engine, redis, *case) for case in ((plain, n), (noted, n), (noted, n + 1))]
            for n in range(2, 2 * ARRIVALS, 2)
        ]
        assert noted.gm.happenings().count("note.shown") == len(rounds)
    none, elsewhere, shown = map(median, zip(*rounds, strict=True))
    return [
        Row(
            f"A crew's arrival among {NOTES:,} notes: none there; one shown",
            f"{elsewhere / none:.2f}x; {shown / none:.2f}x the CPU of one with no notes "
            f"({none * 1000:.2f} ms)",
        ),
        Row(
            f"Importing {2 * NOTES:,} worlds with {NOTES:,} notes",
            f"{noted_import:.1f} s ({plain_import:.1f} s without them)",
        ),
    ]


if __name__ == "__main__":
    show(measure())
