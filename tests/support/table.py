"""Playing a campaign through the API, in this process or over HTTP."""

import json
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

import msgspec
import requests

from tests.support.contract import check_reply
from tests.support.stack import ADMIN_TOKEN

DAY = 86_400
HOUR = 3600


class Reply(NamedTuple):
    status: int
    headers: Any
    content: bytes

    @property
    def json(self):
        return msgspec.json.decode(self.content) if self.content else None


def in_process(app):
    def send(method, target, headers, data):
        response = app.test_client().open(target, method=method, headers=headers, data=data)
        return Reply(response.status_code, response.headers, response.data)

    return send


def over_http(url):
    def send(method, target, headers, data):
        response = requests.request(method, url + target, headers=headers, data=data, timeout=60)
        return Reply(response.status_code, response.headers, response.content)

    return send


class Client:
    """One token's calls. Each verb asserts success, or the `status` given, and gives the JSON."""

    def __init__(self, send, token):
        self.send = send
        self.token = token

    def request(self, method, path, body=None, *, key=None, data=None, **query):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        if key:
            headers["Idempotency-Key"] = key
        if body is not None:
            data, headers["Content-Type"] = json.dumps(body), "application/json"
        target = f"{path}?{urlencode(query)}" if query else path
        reply = self.send(method, target, headers, data)
        assert reply.status != 500, reply.content
        if "json" in reply.headers.get("Content-Type", ""):
            check_reply(method, path, reply.status, reply.json)
        return reply

    def call(self, method, path, body=None, status=None, **options):
        reply = self.request(method, path, body, **options)
        assert reply.status == status if status else reply.status < 300, reply.content
        return reply.json

    def get(self, path, status=None, **options):
        return self.call("GET", path, None, status, **options)

    def post(self, path, body=None, status=None, **options):
        return self.call("POST", path, body, status, **options)

    def put(self, path, body=None, status=None, **options):
        return self.call("PUT", path, body, status, **options)

    def patch(self, path, body=None, status=None, **options):
        return self.call("PATCH", path, body, status, **options)

    def delete(self, path, status=None, **options):
        return self.call("DELETE", path, None, status, **options)

    def items(self, path, **query):
        """Every page of a list."""
        items = []
        while True:
            page = self.get(path, **query)
            items += page["items"]
            if not page["next"] or not page["items"]:
                return items
            query["after"] = page["next"]

    def ship(self, name, status=None):
        return self.get(ship_path(name), status)

    def jump(self, ship, to=None, status=None, roll=None, **fields):
        """`roll` is the astrogation check as the sheet showed it."""
        return self.post("/v1/jumps", _order(ship, to, roll, fields), status or 201)

    def quote(self, ship, to=None, status=None, **fields):
        return self.post("/v1/quotes", _order(ship, to, None, fields), status or 200)

    def events(self):
        return self.items("/v1/events", limit=1000)

    def happenings(self):
        """The feed's types, without the clock's."""
        return [event["type"] for event in self.events() if event["type"] != "clock.changed"]


def _order(ship, to, roll, fields):
    if roll is not None:
        fields["rolls"] = {"astrogation": roll, **fields.get("rolls", {})}
    return {"ship": ship, **({"to": to} if to else {}), **fields}


def assert_refused(problem, code, *named):
    """Its words are free to change, but for the figures, names and fixes that the user needs."""
    assert problem["code"] == code, problem
    assert [each for each in named if each not in problem["detail"]] == [], problem


def ship_path(name):
    return f"/v1/ships/{quote(name, safe='')}"


class Table:
    """A new campaign, with its GM and its players."""

    def __init__(self, send, rules="saga", seed="tests", **house_rules):
        self.send = send
        self.admin = Client(send, ADMIN_TOKEN)
        body = {"name": "Test", "rules": rules, "seed": seed, "house_rules": house_rules}
        made = self.admin.post("/v1/campaigns", body, 201)
        self.id = made["id"]
        self.gm = Client(send, made["gm_token"])
        self.player = Client(send, made["player_token"])

    def add_ship(self, name="Falcon", location="Coruscant", **fields):
        return self.gm.put(ship_path(name), {"location": location, **fields}, 201)

    def edit_ship(self, name, status=None, **fields):
        return self.gm.patch(ship_path(name), fields, status)

    def crew_of(self, *ships):
        granted = self.gm.post("/v1/tokens", {"role": "player", "ships": list(ships)}, 201)
        return Client(self.send, granted["token"])

    def advance(self, by=None, **fields):
        """By that much, or else to the next thing that happens."""
        body = fields if "to" in fields else {"next": True} if by is None else {"by": by}
        return self.gm.post("/v1/clock/advance", body | fields, 200, wait=30)
