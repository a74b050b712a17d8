"""Makes the fixtures of today's format: `python -m tests.archive.make_fixtures`.

Once a format has been released its folder stays as it is, for every later release to open.
"""

import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from astrogate.store.format import FORMAT_VERSION
from tests.archive.games import add_webhook, d6_game, exported, fleet_game, saga_game, serving
from tests.cli.served import Served
from tests.support.releases import RELEASED_FORMATS
from tests.support.stack import RedisServer, Worker, eventually, free_port
from tests.support.table import Client, over_http


def write_exports_and_dump(folder):
    with RedisServer() as redis, Worker(redis.url) as worker:
        send = serving(redis, rate_limit=0)
        tokens = {}
        for name, game in (("saga", saga_game), ("d6", d6_game), ("fleet", fleet_game)):
            table = game(send)
            add_webhook(table)
            (folder / f"{name}.json").write_bytes(exported(table))
            held = {"gm_token": table.gm.token, "player_token": table.player.token}
            tokens[name] = {"id": table.id, **held}
        (folder / "tokens.json").write_text(json.dumps(tokens, indent=2) + "\n")
        worker.kill()
        drop_queue(redis)
        redis.client.save()
        shutil.copyfile(redis.folder / "dump.rdb", folder / "dump.rdb")


def write_data_folder(folder, scratch):
    """The first campaign of `astrogate serve`, with the Ghost an hour into a jump to Hoth."""
    served = Served(data_dir=scratch, port=free_port())
    try:
        gm = Client(over_http(served.url), served.ready().tokens[0])
        gm.put("/v1/ships/Ghost", {"location": "Coruscant"})
        gm.jump("Ghost", "Hoth", roll=40)
        gm.post("/v1/clock/advance", {"by": "1h"}, 200, wait=30)
    finally:
        served.process.terminate()
        served.status()
    # As plain commands, which every version of Redis and Valkey reads.
    options = "--dir", scratch / "redis", "--aof-use-rdb-preamble", "no"
    with RedisServer(*options, durable=True) as redis:
        drop_queue(redis)
        redis.client.bgrewriteaof()
        eventually(lambda: not redis.client.info("persistence")["aof_rewrite_in_progress"])
        eventually(lambda: len(list(scratch.glob("redis/appendonlydir/*"))) == 3)
    shutil.copytree(scratch / "redis/appendonlydir", folder / "redis/appendonlydir")
    for name in ("admin-token", "campaign.json"):
        shutil.copyfile(scratch / name, folder / name)


def drop_queue(redis):
    """RQ's own keys name the machine, and are no part of the format."""
    for key in redis.client.keys("rq:*"):
        redis.client.delete(key)


def main():
    if FORMAT_VERSION in RELEASED_FORMATS:
        sys.exit(f"Format {FORMAT_VERSION} is released, so its fixtures stay as they are.")
    folder = Path(__file__).parent / f"format-{FORMAT_VERSION}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    (folder / ".gitattributes").write_text("* -text\n")
    write_exports_and_dump(folder)
    with TemporaryDirectory() as scratch:
        write_data_folder(folder / "data-folder", Path(scratch))
    print(f"Wrote {folder}")


if __name__ == "__main__":
    main()
