"""A chat command against the request that it stands for, in a small fleet and a large one.

Run `python -m bench.commands`. The two take turns, one call at a time, timed at the client.
"""

from statistics import median

from bench.maps import Timed
from tests.support.stack import Api, RedisServer
from tests.support.table import Table, over_http

ROUNDS = 80
FLEETS = (20, 200)
ORDER = {"ship": "Millennium Falcon", "to": "Nal Hutta", "posted": False}
CASES = {
    "jump Millennium Falcon to Nal Hutta unposted": ("POST", "/v1/jumps", ORDER),
    "jump nal hutta unposted": ("POST", "/v1/jumps", ORDER),
    "quote Millennium Falcon to Nal Hutta unposted": ("POST", "/v1/quotes", ORDER),
    "quote falcon nal hutta unposted": ("POST", "/v1/quotes", ORDER),
    "plan Millennium Falcon to Nal Hutta unposted": ("POST", "/v1/plans", ORDER),
    "status Millennium Falcon": ("GET", "/v1/ships/Millennium%20Falcon", None),
}


def compare(api, ships):
    table = Table(over_http(api.url))
    gm = Timed(api, table.gm.token)
    table.add_ship(ORDER["ship"], party=True, astrogation=10)
    for number in range(ships - 1):
        gm("PUT", f"/v1/ships/Raider{number}", {"location": "Hoth"})
    for text, request in CASES.items():
        command = ("POST", "/v1/commands", {"text": text, "format": "foundry"})
        times = [], []
        for _ in range(ROUNDS):
            for call, taken in zip((request, command), times, strict=True):
                taken.append(gm(*call))
                if text.startswith("jump"):
                    gm("POST", "/v1/undo", {})
        route, typed = map(median, times)
        print(
            f"{ships:>5} {text:<46} {route:>8.2f} {typed:>10.2f} {typed / route:>6.2f}", flush=True
        )


if __name__ == "__main__":
    with RedisServer(durable=True) as redis, Api(redis.url, ASTROGATE_RATE_LIMIT="0") as running:
        print(f"ships {'':<46} route ms command ms  ratio")
        for size in FLEETS:
            compare(running, size)
