"""Each route on a campaign of 10,000 ships, 100,000 events and the full map, against a small one.

Memory is measured here too, since this is where the large campaign is.
"""

import time
from functools import partial
from random import Random

import psutil

from bench.common import FULL_MAP, Row, say, show, skipped
from bench.growth import ENV, compare, rows, stage
from bench.history import fly_rounds
from bench.load import replies, request, send_all
from bench.maps import Timed
from bench.rehearsal import Rehearsal
from bench.replay import Campaign
from bench.waits import watched
from tests.support.stack import ADMIN_TOKEN, Worker

SHIPS, ROUNDS_OF_HISTORY = 9890, 5
READS = 72_000
"""What one token may make in an hour at the default rate limit."""
MB = 1_000_000


def resident(process):
    family = psutil.Process(process.popen.pid)
    return [each.memory_info().rss for each in (family, *family.children())]


def redis_bytes(ours):
    time.sleep(1)
    memory = ours.redis.client.info("memory")
    return (
        memory["used_memory"] - memory["mem_not_counted_for_evict"] - memory["mem_clients_normal"]
    )


def archive_waits(ours, token):
    gm = Timed(ours.api, token)
    exporting = watched(ours, partial(gm, "GET", "/v1/campaign/export"))
    gm("GET", "/v1/campaign/export?history=false")
    admin = Timed(ours.api, ADMIN_TOKEN)
    importing = watched(ours, partial(admin, "POST", "/v1/campaigns/import", gm.content))
    return Row(
        "The same during its export; its import without history",
        "; ".join(f"{each.longest_wait * 1000:.0f} ms" for each in (exporting, importing)),
    )


def growth_over_reads(ours, token, ships):
    dice = Random()

    def read(count):
        paths = [
            dice.choice(
                [
                    f"/v1/ships/{ship}",
                    f"/v1/jumps?ship={ship}",
                    f"/v1/systems?q={ship[-3:]}&limit=5",
                    "/v1/events?last=5",
                ]
            )
            for ship in dice.choices(ships, k=count)
        ]
        send_all(ours.port, [request("GET", path, token) for path in paths])
        return max(resident(ours.api))

    say(f"Making {READS:,} reads")
    before = read(READS // 10)
    return read(READS) - before


def measure():
    if not FULL_MAP.exists():
        return [skipped("The large campaign against the small, and memory", FULL_MAP)]
    with stage() as (ours, receiver), Worker(ours.redis.url, "sender", **ENV) as sender:
        script = Rehearsal(ours.port, "saga", receiver).script()
        port, small, large = ours.port, Campaign(ours.port, "saga"), Campaign(ours.port, "saga")
        token = large.gm.token
        large.gm.put("/v1/galaxy", data=FULL_MAP.read_bytes())
        fly_rounds(port, small.gm.token, 5, ROUNDS_OF_HISTORY)
        fly_rounds(port, token, SHIPS, 0)
        before = redis_bytes(ours)
        ships = fly_rounds(port, token, SHIPS, ROUNDS_OF_HISTORY)
        # Twenty small steps push the large ones out of undo, which is no part of a finished jump.
        renames = ({"name": f"Bench {number}"} for number in range(21))
        replies(port, [request("PATCH", "/v1/campaign", token, each) for each in renames])
        each_jump = (redis_bytes(ours) - before) / (SHIPS * ROUNDS_OF_HISTORY)
        scenes = [it.without("GET /v1/campaign/export") for it in script.scenes]
        calls = compare(
            ours, script._replace(scenes=scenes), *(it.grow(script, 1) for it in (small, large))
        )
        compared = rows(
            "on the large campaign against the small", calls, lambda it: it.reply_ratio > 2
        )
        growth = growth_over_reads(ours, token, ships) / MB
        parts = (ours.api, ours.worker, sender)
        largest = max(size for part in parts for size in resident(part)) / MB
        compared.append(archive_waits(ours, token))
    return [
        *compared,
        Row("Memory of the largest process, with the full map", f"{largest:.0f} MB"),
        Row("Redis memory for a finished jump", f"{each_jump:,.0f} bytes"),
        Row(f"Growth over an hour's reads ({READS:,})", f"{growth:+.1f} MB"),
    ]


if __name__ == "__main__":
    show(measure())
