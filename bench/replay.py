"""Sending the steps that `bench/rehearsal.py` found to a campaign of any size, and timing them."""

import json
import re
from http.client import HTTPConnection
from time import perf_counter, sleep
from typing import Any, NamedTuple
from urllib.parse import urlencode

from astrogate.defaults import ADVANCE_WAIT_SECONDS
from tests.support.table import Reply, Table

FIRST = "No1"
"""Ends the name of the first of a series, as in `Moth No1`."""
ID = re.compile(rb'"(?:id|event)":"(\w+)"')
ROLES = ("GM", "party", "crew", "spectator")


class Step(NamedTuple):
    name: str
    """A route or a command, such as `GET /v1/jumps/{id}` or `pull out`."""
    method: str
    path: str
    body: Any = None
    query: Any = None
    who: str = "GM"
    makes: str | None = None
    """The id that its reply brought up at the rehearsal. Later steps name that."""
    undoes: "Step | None" = None

    def __str__(self):
        if self.undoes:
            return f"undoing {self.undoes}"
        what = f"{self.method} {self.path}?{urlencode(self.query or {})}".rstrip("?")
        if self.path == "/v1/commands" and self.body:
            what = f"“{self.body['text']}”"
        elif isinstance(self.body, dict) and isinstance(ship := self.body.get("ship"), str):
            what += f" for {ship}"
        return f"{what} ({self.who})"


UNDO = Step("POST /v1/undo", "POST", "/v1/undo", {})


def command(text, name=""):
    return Step(name, "POST", "/v1/commands", {"text": text, "format": "foundry"})


class Scene(NamedTuple):
    moves: list[Step]
    """What the GM does first."""
    calls: list[Step]

    def without(self, name):
        return self._replace(calls=[each for each in self.calls if each.name != name])


class Script(NamedTuple):
    rules: str
    growth: list[Step]
    crew: list[str]
    scenes: list[Scene]


class Timing(NamedTuple):
    step: Step
    began: float
    ended: float
    status: int
    size: int

    @property
    def seconds(self):
        return self.ended - self.began


def copies(step, size):
    """The step for each of a series. If it only lists the first, it is one that lists them all."""
    numbers = [f"No{number + 1}" for number in range(size)]
    body = step.body or {}
    lists = {key: it for key, it in body.items() if isinstance(it, list) and FIRST in str(it)}
    if FIRST in f"{step.path} {[body[key] for key in body.keys() - lists]}" or (
        step.name and step.makes and not lists
    ):
        return [Step(*json.loads(json.dumps(step).replace(FIRST, each))) for each in numbers]
    for key, names in lists.items():
        body = body | {key: [*{it.replace(FIRST, each): 0 for it in names for each in numbers}]}
    return [step._replace(body=body)]


class Campaign(Table):
    """A new campaign, whose calls go over one kept connection."""

    def __init__(self, port, rules):
        self.connection = HTTPConnection("127.0.0.1", port, timeout=120)
        super().__init__(self._exchange, rules, confirm_above=1)
        self.tokens = {"GM": self.gm.token, "party": self.player.token}
        self.ids = {}
        """This campaign's id for each of the rehearsal's."""

    def _exchange(self, method, target, headers, data):
        self.connection.request(method, target, data, headers)
        response = self.connection.getresponse()
        return Reply(response.status, response.headers, response.read())

    def take(self, step):
        path = "/".join(self.ids.get(part, part) for part in step.path.split("/"))
        target = f"{path}?{urlencode(step.query)}" if step.query else path
        headers = {"Authorization": f"Bearer {self.tokens[step.who]}"}
        data = step.body if isinstance(step.body, bytes | None) else json.dumps(step.body).encode()
        began = perf_counter()
        self.reply = reply = self.send(step.method, target, headers, data)
        if "advance" in step.name and perf_counter() - began > ADVANCE_WAIT_SECONDS:
            self._await_advance()
        timing = Timing(step, began, perf_counter(), reply.status, len(reply.content))
        assert reply.status < 500, (step, reply.content)
        if step.makes and reply.status < 300 and (found := ID.search(reply.content)):
            self.ids[step.makes] = found[1].decode()
        return timing

    def _await_advance(self):
        """One that outlasts its request is timed until the event that closes it."""
        while self.gm.get("/v1/events", last=1)["items"][0]["type"] != "clock.changed":
            sleep(0.1)

    def grow(self, script, size):
        self.connection.close()
        for step in script.growth:
            # The first of the series comes last, so that its id is the one that is kept.
            for each in reversed(copies(step, size)):
                self.take(each)
        self.add_tokens(script.crew)
        return self

    def add_tokens(self, crew):
        for who, sight in ("crew", {"ships": crew}), ("spectator", {"spectator": True}):
            self.tokens[who] = self.gm.post("/v1/tokens", {"role": "player", **sight})["token"]

    def last_change(self):
        return self.gm.get("/v1/clock")["undo"]

    def back_to(self, change, undo=UNDO):
        """Undo whatever came after that change, and give the timings."""
        timings = []
        while self.last_change() != change:
            timings.append(self.take(undo))
            assert self.reply.status == 200, self.reply.content
        return timings

    def play(self, scenes):
        """For each call, its timing and that of undoing it, by a key that suits any campaign."""
        self.connection.close()
        start = self.last_change()
        for number, (moves, calls) in enumerate(scenes):
            for move in moves:
                self.take(move)
            change = self.last_change()
            for at, call in enumerate(calls):
                timings = {(number, at): self.take(call)}
                if call.method != "GET" and self.reply.status < 300:
                    undo = command("undo", "undo") if call.path == "/v1/commands" else UNDO
                    for each in self.back_to(change, undo._replace(undoes=call)):
                        timings[number, at, "undo"] = each
                yield timings
            self.back_to(start)
