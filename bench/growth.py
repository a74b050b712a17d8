"""Every route and command, on ten times the riders, notes, charts and entries.

It runs in one process without Redis, and compares CPU time. `-v` lists the worst calls, and the
names of rule sets choose among them.
"""

import re
import sys
from copy import copy
from statistics import median
from time import process_time
from typing import NamedTuple
from urllib.parse import quote

from astrogate.bootstrap import tune_garbage_collector
from astrogate.common.pacing import set_pause
from astrogate.engine.engine import Engine
from astrogate.rules import RULE_SETS
from bench.common import Row, say, show
from service.api.routing import ROUTES
from service.chat.commands.table import GRAMMAR
from tests.support.in_memory import InMemory
from tests.support.random_player import MAP, NAMES, PLAYED, RandomPlayer, Request
from tests.support.table import Table

SIZES = (10, 100)
PODS = 9
"""Docked in each ship of the convoy."""
STEPS = 40
TRIES = 2
ROUNDS = 2
LISTED = 20
LEFT_OUT = ("/v1/campaign/export",)
"""It is streamed, and must grow with what it holds."""


class Cost(NamedTuple):
    seconds: float
    stretch: float
    """The longest time between two pauses or trips to the store, in which no other request runs."""
    status: int


class TimedService(InMemory):
    def __init__(self):
        super().__init__(quota_bytes=0)
        call = self.link.call

        def untimed_call(command):
            """The stand-in's own work is Redis's, so it is left out."""
            self.pause()
            reply = call(command)
            self.since = process_time()
            return reply

        self.link.call = untimed_call

    def pause(self):
        now = process_time()
        self.stretches.append(now - self.since)
        self.since = now

    def __call__(self, *request):
        set_pause(self.pause)
        self.stretches, self.since = [], process_time()
        reply = super().__call__(*request)
        self.pause()
        self.cost = Cost(sum(self.stretches), max(self.stretches), reply.status)
        return reply

    def cost_of(self, request, client):
        """The campaign is left as it was."""
        stores = (self.link.hashes, self.link.sets, self.link.due)
        saved = [{key: copy(value) for key, value in store.items()} for store in stores]
        request.send(client)
        for store, before in zip(stores, saved, strict=True):
            store.clear()
            store.update(before)
        # An engine may remember its last commit, which has just been taken back.
        self.engine = Engine(self.engine.store, self.engine.quota_bytes)
        self.services = self.services._replace(engine=self.engine)
        return self.cost


def grown(rules, size):
    """A random game, with a carrier, a convoy of carriers in flight, notes, charts and entries.

    The random player leaves what is named Secret alone, so it plays alike at every size.
    """
    table = Table(TimedService(), rules, confirm_above=1)
    player, gm = RandomPlayer(table, rules, seed=1).set_up(), table.gm
    for _ in range(STEPS):
        player.request(player.route()).send(gm)
    gm.put("/v1/galaxy", data=MAP)
    for field in gm.items("/v1/interdictions"):
        gm.request("DELETE", f"/v1/interdictions/{field['id']}")
    sheet = player.sheet() | {"party": True, "location": "Coruscant", "consumables": None}
    systems = [f"Secret world {number}" for number in range(9 * size)]
    rows = (f"{name},L-{1 + at % 20},Corusca,Core,yes" for at, name in enumerate(systems))
    gm.put("/v1/galaxy", data="\n".join(["name,grid,sector,region,hidden", *rows]), merge="true")
    fighters = [f"Secret fighter {number}" for number in range(2 * size - 1)]
    escorts = [f"Secret escort {number}" for number in range(size)]
    for name in ("Falcon", "Ghost"):
        gm.request("DELETE", f"/v1/ships/{name}")
        gm.put(f"/v1/ships/{name}", sheet | {"private_charts": systems})
    for name in (*fighters, *escorts):
        gm.put(f"/v1/ships/{quote(name)}", sheet)
    for name in fighters:
        gm.post("/v1/dockings", {"ship": name, "carrier": "Falcon"})
    for carrier in escorts:
        for name in (f"{carrier} pod {number}" for number in range(PODS)):
            gm.put(f"/v1/ships/{quote(name)}", sheet)
            gm.post("/v1/dockings", {"ship": name, "carrier": carrier})
    for place in ("Corellia", "Coruscant"):
        gm.jump("Falcon", place, sure=True)
        gm.jump("Ghost", place, sure=True, **{"with": escorts})
        table.advance("60d", stop_for_party=False)
    gm.jump("Ghost", "Tatooine", sure=True, **{"with": escorts})
    gm.put("/v1/ships/Slave%20I", sheet | {"party": False})
    gm.put("/v1/groups/Rebels", {"ships": fighters[:size]})
    for number, name in enumerate(systems):
        about = {"system": "Tatooine" if number < size // 3 else name}
        gm.post("/v1/notes", {"about": about, "text": f"Bribes {number}"})
        entry = {"note": f"Errand {number}", "in": f"{number + 1}d", "audience": "players"}
        gm.post("/v1/agenda", entry)
    crew = table.crew_of("Falcon", "Ghost", *escorts[: size // 3])
    return player, {"GM": gm, "party": table.player, "crew": crew}


def calls(player):
    """Each with a name that is the same at every size."""
    for (method, path), route in sorted(ROUTES.items()):
        if method == "GET" and route.role in ("player", "gm") and path not in LEFT_OUT:
            yield f"GET {path}", Request(f"GET {path}", _filled(player, path), None)
    for route in PLAYED:
        for number in range(TRIES):
            player.dice.seed(f"{route} {number}")
            yield f"{route}, try {number + 1}", player.request(route)
    for verb in GRAMMAR.verbs.values():
        typed = f"{verb.name} {verb.example}".strip()
        for text in dict.fromkeys((typed, typed.replace("Falcon", "Ghost"))):
            yield text, Request("POST /v1/commands", "/v1/commands", {"text": text})


def _filled(player, path):
    kind = path.split("/")[2]
    player.dice.seed(path)
    name = "Falcon" if kind == "ships" else NAMES.get(kind, lambda _: "Spine")(player)
    listed = player.table.gm.request("GET", f"/v1/{kind}").json if "{id}" in path else {}
    last = (listed.get("items") or [{}])[-1]
    return re.sub("{id}", last.get("id", "none"), path.replace("{name}", quote(name)))


def costs(rules, size):
    player, clients = grown(rules, size)
    return {
        f"{name} ({who}, {rules})": min(
            player.table.send.cost_of(request, client) for _ in range(ROUNDS)
        )
        for name, request in list(calls(player))
        for who, client in clients.items()
    }


def measure():
    tune_garbage_collector()
    small, large = {}, {}
    for rules in [each for each in RULE_SETS if each in sys.argv] or RULE_SETS:
        small |= costs(rules, SIZES[0])
        large |= costs(rules, SIZES[1])
    alike = [name for name in large if large[name].status == small[name].status]
    ratios = {name: large[name].seconds / small[name].seconds for name in alike}
    by_ratio = sorted(ratios, key=ratios.get, reverse=True)
    by_stretch = sorted(large, key=lambda name: large[name].stretch, reverse=True)
    for name in (*by_ratio[:LISTED], *by_stretch[:LISTED]) if "-v" in sys.argv else ():
        seconds, stretch, status = large[name]
        times = f"{seconds * 1000:.0f} ms, {stretch * 1000:.0f} ms without a pause"
        say(f"{large[name].seconds / small[name].seconds:5.1f}x, {times}: {status} {name}")
    done = [ratios[name] for name in alike if large[name].status < 300]
    return [
        Row(
            "A call's CPU on ten times the riders, notes, charts and entries",
            f"Median {median(done):.2f}x of {len(done)}, besides {len(alike) - len(done)} refusals."
            f" The worst is {by_ratio[0]}, at {ratios[by_ratio[0]]:.1f}x.",
        ),
        Row(
            "The most CPU that one of them uses without a pause",
            f"{large[by_stretch[0]].stretch * 1000:.0f} ms, in {by_stretch[0]}",
        ),
    ]


if __name__ == "__main__":
    show(measure())
