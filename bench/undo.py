"""Undoing an advance of 10,000 D6 ships: how long others wait, and the memory that it takes.

`python -m bench.undo CHECKOUT` measures another checkout, which needs a `.venv` of its own.
"""

import sys
import time

from bench.common import UNLIMITED, Row, add_ships, new_campaigns, say, show, stack
from bench.load import replies, request, send_all
from bench.waits import watched

SHIPS = 10_000
MB = 1_000_000


def launch_fleet(port):
    (token,) = new_campaigns(port, 1, "d6")
    names = [f"Ship-{number}" for number in range(SHIPS)]
    add_ships(port, [(token, name) for name in names], astrogation="8D")
    orders = [{"ship": name, "to": "Corellia"} for name in names]
    send_all(port, [request("POST", "/v1/jumps", token, order) for order in orders])
    return token


def advance(port, token, wait):
    send_all(port, [request("POST", f"/v1/clock/advance?wait={wait}", token, {"by": "60d"})], 1)


def undo(port, token):
    """Gives the seconds until the fleet can be seen as it was."""
    started = time.perf_counter()
    send_all(port, [request("POST", "/v1/undo", token, {})], 1)
    (ship,) = replies(port, [request("GET", "/v1/ships/Ship-0", token)])
    assert ship["status"] == "calculating", ship
    return time.perf_counter() - started


def measure(checkout=None):
    with stack(checkout, processes=1, **UNLIMITED) as ours:
        say(f"  ordering {SHIPS:,} jumps")
        token = launch_fleet(ours.port)
        advance(ours.port, token, 0)
        while ours.redis.client.zcard("astrogate:due"):
            time.sleep(0.2)
        seconds, wait, memory, _ = watched(ours, lambda: undo(ours.port, token))
        advance(ours.port, token, 2)
        try:
            midway = f"{undo(ours.port, token):.1f} s"
        except AssertionError:
            midway = "refused"
    return [
        Row("Undoing an advance of 10,000 D6 ships", f"{seconds:.1f} s"),
        Row("Another campaign's longest wait in the same process", f"{wait * 1000:,.0f} ms"),
        Row("That API process's greatest memory", f"{memory / MB:,.0f} MB"),
        Row("The same undo, 2 s into the advance", midway),
    ]


if __name__ == "__main__":
    show(measure(*sys.argv[1:]))
