"""Jump orders a second, beside the two baseline apps, in alternating runs on one Redis.

Names choose among the runs, as in `python -m bench.orders pasted with_fastapi`.
"""

import sys
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import median

import requests

from bench.common import (
    WORLDS,
    Row,
    add_ships,
    more_tokens,
    new_campaigns,
    say,
    show,
    stack,
)
from bench.load import request, send_all
from tests.support.stack import Process, eventually, free_port

BASELINES = Path(__file__).parent / "baselines"
ORDERS = 4000
ROUNDS = 5
PASTED = 100


class Baseline(Process):
    def __init__(self, redis_url, *command):
        self.port = free_port()
        words = [word.format(port=self.port) for word in command]
        env = {"REDIS_URL": redis_url, "PYTHONPATH": str(BASELINES)}
        super().__init__([sys.executable, "-m", *words], env)

    def is_ready(self):
        return bool(requests.get(f"http://127.0.0.1:{self.port}/", timeout=30).status_code)


def baselines(redis_url):
    flask = "gunicorn -w 2 --threads 4 --no-control-socket -b 127.0.0.1:{port} with_flask:app"
    fastapi = "uvicorn --workers 2 --no-access-log --port {port} with_fastapi:app"
    commands = {"with_flask": flask, "with_fastapi": fastapi}
    return {name: Baseline(redis_url, *command.split()) for name, command in commands.items()}


def saga_order(dice, ship):
    """A body that Astrogate and both baselines take."""
    flags = {flag: dice.random() < 0.3 for flag in ("in_combat", "moving")}
    course = {"to": dice.choice(WORLDS), "squares": dice.randint(1, 12)}
    return {"ship": ship, **course, "posted": dice.random() < 0.8, **flags}


def off_map_order(dice, ship):
    return saga_order(dice, ship) | {"to": f"Outpost {dice.randint(1, 999)}"}


def d6_order(dice, ship):
    """Half of them miss the DC, by anything from 1 to 15."""
    sectors, posted = dice.randint(1, 4), dice.random() < 0.8
    dc = 16 + 5 * sectors + 10 * (not posted)
    course = {"to": dice.choice(WORLDS), "sectors": sectors, "trade_route": False}
    rolls = {"astrogation": dc + dice.randint(-15, 14)}
    return {"ship": ship, **course, "posted": posted, "rolls": rolls}


def command(dice, ship):
    extra = dice.choice(["", "", " unposted", " in combat", " moving"])
    return {"text": f"jump {ship} to {dice.choice(WORLDS)}{extra}", "format": "foundry"}


def fleet(port, campaigns, rules="saga", ships=ORDERS):
    """An idle ship for every order, spread over new campaigns."""
    tokens = new_campaigns(port, campaigns, rules)
    if campaigns == 1:
        tokens = more_tokens(port, tokens[0], 20)
    owners = [(tokens[number % len(tokens)], f"Ship-{number}") for number in range(ships)]
    sheet = {"astrogation": 8} if rules == "saga" else {"astrogation": "4D+2", "hull": "4D"}
    add_ships(port, owners, hyperdrive=2, party=True, **sheet)
    return owners


def with_clocks_running(port, owners):
    """At a game minute a second, so that the worker has timers to watch."""
    tokens = dict(owners)
    send_all(port, [request("PATCH", "/v1/clock", token, {"rate": 60}) for token in tokens])
    return owners


def pasted_rate(port, dice):
    """Jumps a second, where each request is one campaign's pasted lines."""
    lines = defaultdict(list)
    for token, ship in fleet(port, ORDERS // PASTED):
        lines[token].append(command(dice, ship)["text"])
    pasted = [
        request("POST", "/v1/commands", token, {"text": "\n".join(own), "format": "foundry"})
        for token, own in lines.items()
    ]
    return send_all(port, pasted).rate * PASTED


def rate(port, owners, dice, make=saga_order, path="/v1/jumps", keyed=False):
    orders = [
        request("POST", path, token, make(dice, ship), ship if keyed else None)
        for token, ship in owners
    ]
    return send_all(port, orders).rate


def on_empty_redis(redis, run):
    """On an empty Redis, so that no run pays for rewriting the log of all that came before it."""
    redis.client.flushall()
    eventually(lambda: not redis.client.info("persistence")["aof_rewrite_in_progress"])
    redis.client.bgrewriteaof()
    eventually(lambda: not redis.client.info("persistence")["aof_rewrite_in_progress"])
    return run()


def measure():
    dice = Random()
    with stack() as ours, ExitStack() as running:
        port = ours.port
        nobody = [("none", f"Ship-{number}") for number in range(ORDERS)]
        runs = {
            "saga": lambda: rate(port, fleet(port, 100), dice),
            "one": lambda: rate(port, fleet(port, 1), dice),
            "d6": lambda: rate(port, fleet(port, 100, "d6"), dice, d6_order),
            "keyed": lambda: rate(port, fleet(port, 100), dice, keyed=True),
            "chat": lambda: rate(port, fleet(port, 100), dice, command, "/v1/commands"),
            "off_map": lambda: rate(
                port, with_clocks_running(port, fleet(port, 100)), dice, off_map_order
            ),
            "pasted": lambda: pasted_rate(port, dice),
        }
        others = baselines(ours.redis.url)
        for name, app in others.items():
            running.enter_context(app)
            rate(app.port, nobody[:500], dice)
            runs[name] = lambda app=app: rate(app.port, nobody, dice)
        runs = {name: run for name, run in runs.items() if name in sys.argv[1:]} or runs
        rate(port, fleet(port, 10, ships=500), dice)
        rounds = []
        for number in range(1, ROUNDS + 1):
            rounds.append({name: on_empty_redis(ours.redis, run) for name, run in runs.items()})
            rates = ", ".join(f"{name} {value:,.0f}" for name, value in rounds[-1].items())
            say(f"Orders a second, round {number} of {ROUNDS}: {rates}")
    return list(rows(rounds, [name for name in others if name in runs]))


def rows(rounds, others):
    def typical(name):
        return median(each[name] for each in rounds)

    def ratio(name, other):
        return median(each[name] / each[other] for each in rounds)

    for name, what in (
        ("pasted", f"Jumps a second, pasted {PASTED} to a command, against single orders"),
        ("off_map", "Saga orders a second, to places off the map, with clocks running"),
        ("saga", "Saga orders a second, 100 campaigns"),
    ):
        if name in rounds[0]:
            theirs = [f"{ratio(name, it):.2f}x {it} ({typical(it):,.0f})" for it in others]
            yield Row(what, "; ".join([f"{typical(name):,.0f}", *theirs]))
    for name, what in (
        ("one", "The same on one campaign"),
        ("d6", "The same under D6, half of them mishaps"),
        ("keyed", "The same with an Idempotency-Key"),
        ("chat", "The same as chat commands"),
    ):
        if name in rounds[0] and "saga" in rounds[0]:
            yield Row(what, f"{typical(name):,.0f}: {ratio(name, 'saga'):.0%} of that rate")


if __name__ == "__main__":
    show(measure())
