"""A seeded player that makes up requests for every route that changes a campaign.

It finds the routes and their fields by itself, and fills in flags, choices and numbers from their
schemas. For a new kind of order, add what it cannot guess to the tables here.
"""

import re
from functools import cache
from random import Random
from typing import Any, NamedTuple
from urllib.parse import quote

from marshmallow.fields import Nested

import service.app  # noqa: F401 (it registers the routes)
from astrogate.campaign.records.viewer import GM
from service.api.group_names import SHIP_LISTS
from service.api.routing import ROUTES, File
from service.chat.commands.table import GRAMMAR
from tests.support.random_play import OFF_THE_MAP, SHEETS
from tests.support.table import DAY, HOUR

NOT_PLAYED = re.compile(r"/v1/(webhooks|cards/claims|pairing-codes)")
"""These change nothing in the game. Neither do the admin's routes."""
LEFT_OUT = {"button", "fields", "sheet"}
"""Fields that only carry the others in from a tabletop."""

UNKNOWN = object()

MAP = b"""name,grid,sector,region
Coruscant,L-9,Corusca,Core
Corellia,M-11,Corellian,Core
Kuat,M-10,Kuat,Core
Duro,M-11,Corellian,Core
Naboo,O-17,Chommell,Mid Rim
Tatooine,R-16,Arkanis,Outer Rim
"""
SHIPS = ["Falcon", "Ghost", "Hound", "Moth", "Mynock", "Envoy"]
NAMES = {
    "ships": lambda p: p.ship() if p.often() else p.any(*p.ship_names),
    "systems": lambda p: p.system() if p.often() else p.any("Haven", "Kuat", "Refuge"),
    "charts": lambda p: p.system(),
    "tables": lambda p: p.any(*p.table_names),
    "sectors": lambda p: p.any("Corusca", "Corellian", "Kuat"),
}
"""For a `{name}` in a path, where not any name will do. An `{id}` is taken from its list."""

DURATIONS = "by", "in", "every", "duration", "consumables", "supplies_seconds", "ask_timeout"
VALUES = {
    **dict.fromkeys(("ship", "carrier"), lambda p: p.ship()),
    **dict.fromkeys(("quarry", "follow"), lambda p: p.other_ship()),
    **dict.fromkeys(SHIP_LISTS, lambda p: [p.ship()]),
    **dict.fromkeys(("to", "from", "location", "place"), lambda p: p.place()),
    **dict.fromkeys(("via", "avoid", "private_charts"), lambda p: [p.system()]),
    **dict.fromkeys(DURATIONS, lambda p: p.any("1h", "9h", "2d", "9d")),
    **dict.fromkeys(("at", "until", "arrive_by", "arrives_at"), lambda p: p.later()),
    **dict.fromkeys(("hyperdrive", "backup_hyperdrive"), lambda p: p.any(0.5, 1, 4)),
    **dict.fromkeys(("name", "label", "note"), lambda p: p.any("Market day", "Kuat or bust")),
    "trace_lifetime": lambda p: p.any("2d", "90d"),
    "calendar": lambda p: "Day 120, 2 ABY",
    "regions": lambda p: {"Mid Rim": p.any(0, 50)},
    "like": lambda p: p.any("YT-1300", {"ship": p.ship()}),
    "neighbours": lambda p: {p.system(): p.any("adjacent_system", None)},
    "count": lambda p: 2,
    "rename": lambda p: p.free_name(),
    "systems": lambda p: p.dice.sample(p.systems(), min(3, len(p.systems()))),
    "grid": lambda p: p.any("L-9", "L-10", "M-10", "M-11"),
    "region": lambda p: p.any("Core", "Mid Rim"),
    "sector": NAMES["sectors"],
    "adjacent": lambda p: [NAMES["sectors"](p)],
    "roll": lambda p: p.any(3, 20, 60),
    "rolls": lambda p: {"astrogation": p.any(3, 20, 60)},
    "rate": lambda p: p.any(0, 3600),
    "next": lambda p: True,
    "jump": lambda p: p.body("POST /v1/jumps"),
    "voyage": lambda p: p.body("POST /v1/voyages"),
    "text": lambda p: p.command(),
}
"""For a field whose schema does not say what would make sense, by its name."""


VALUES_OF = {
    "notes": {"about": lambda p: p.thing(), "text": lambda p: p.prose()},
    "tables": {
        "text": lambda p: p.any("patrol, 2x nothing", "1-3 [[1d4]] pirates\n4-6 nothing"),
        "rows": lambda p: [{"text": p.prose(), "from": 1, "to": 6}],
        "dice": lambda p: "1d6",
    },
    "charts": {"charts": lambda p: [p.system()]},
    "rolls": {"roll": lambda p: p.any("2d6", NAMES["tables"](p))},
}
"""The same by the kind in the route's path, where a name means something else there."""


def _trip(p):
    return {"ship": p.ship(lambda ship: ship["status"] == "idle"), "to": p.place()}


def _jump(p):
    return p.any(
        lambda: _trip(p),
        lambda: _trip(p),
        lambda: _chase(p, "follow"),
        lambda: p.fields("ship") | {"to": "Far Side", **OFF_THE_MAP[p.rules]},
        lambda: p.fields("to") | dict(zip(("ship", "with"), p.together(), strict=True)),
    )()


def _chase(p, field):
    """Usually of a ship that has lately left the place where the chaser is."""
    traces = [each for each in p.listed("traces") if p.may_chase(each["ship"])][-3:]
    if not (traces and p.often()):
        return p.fields("ship", field)
    trace = p.any(*traces)
    start = trace["from"]["name"]
    chaser = p.ship(lambda ship: ship["location"] and ship["location"]["name"] == start)
    return {"ship": chaser, field: trace["ship"]}


def _docking(p):
    ship, [carrier] = p.together()
    return {"ship": ship, "carrier": carrier if p.often() else None}


def _entry(p):
    what = p.any(["note"], ["note", "ship", "place"], ["jump"], ["voyage"])
    return p.fields("in", *what) | p.any({}, {"every": "3d", "until": p.later()})


USUAL = {
    "POST /v1/jumps": _jump,
    "POST /v1/quotes": _jump,
    "POST /v1/voyages": lambda p: _trip(p) | {"min_chance": 0.3},
    "POST /v1/pursuits": lambda p: _chase(p, "quarry") | {"max_legs": 6},
    "POST /v1/dockings": _docking,
    "POST /v1/repairs": lambda p: {"ship": p.ship(lambda it: it["drives"]["main"] != "ok")},
    "POST /v1/checks": lambda p: {"ship": p.ship(lambda it: it["activity"])} | p.fields("roll"),
    "POST /v1/agenda": _entry,
    "POST /v1/clock/advance": lambda p: p.fields(p.any("by", "by", "next")),
    "PUT /v1/ships/{name}": lambda p: p.fields("location") | p.sheet(),
    "PATCH /v1/ships/{name}": lambda p: p.any(
        lambda: p.fields("location"),
        lambda: p.fields("rename"),
        lambda: {"drives": {"main": p.any("ok", {"saga": "stressed", "d6": "disabled"}[p.rules])}},
        dict,
    )(),
    "PUT /v1/systems/{name}": lambda p: p.fields(*p.any(["rename"], ["grid", "region"])),
    "PUT /v1/lanes/{name}": lambda p: p.fields("systems"),
    "PUT /v1/galaxy": lambda p: MAP,
    "POST /v1/notes": lambda p: {"about": p.thing(), "text": p.prose()},
    "PUT /v1/tables/{name}": lambda p: {(it := p.any("text", "rows")): VALUES_OF["tables"][it](p)},
    "POST /v1/tokens": lambda p: {"role": "player"},
}
"""A route's body, where its required fields are not enough. Other fields are added at random."""

WEIGHTS = {
    "POST /v1/jumps": 12,
    "POST /v1/clock/advance": 10,
    "PATCH /v1/ships/{name}": 6,
    **dict.fromkeys(("POST /v1/undo", "POST /v1/agenda", "POST /v1/pursuits"), 4),
    **dict.fromkeys(("POST /v1/voyages", "POST /v1/dockings", "POST /v1/commands"), 3),
    **dict.fromkeys(("PUT /v1/ships/{name}", "PUT /v1/systems/{name}"), 3),
    **dict.fromkeys(
        ("DELETE /v1/systems/{name}", "DELETE /v1/ships/{name}", "POST /v1/ships"), 0.5
    ),
}
"""How often, where that is not 1."""

PLAYED = {
    f"{method} {path}": route
    for (method, path), route in sorted(ROUTES.items())
    if method != "GET" and route.role in ("player", "gm") and not NOT_PLAYED.match(path)
}


@cache
def form_fields(name, rules):
    form = PLAYED[name].body
    if not form or isinstance(form, File):
        return {}
    fields = (form(rules) if callable(form) else form).fields
    return {key: field for key, field in fields.items() if key not in LEFT_OUT}


class Request(NamedTuple):
    route: str
    """As in `POST /v1/jumps/{id}/interruption`."""
    path: str
    body: Any
    query: Any = None

    def send(self, client):
        method = self.route.split()[0]
        if isinstance(self.body, bytes):
            return client.request(method, self.path, data=self.body, merge="true")
        return client.request(method, self.path, self.body, **self.query or {})


class RandomPlayer:
    """Chooses from what the GM can see, leaving out whatever `is_mine` does not count."""

    routes = tuple(PLAYED)
    ship_names = SHIPS
    table_names = ("Trouble", "Rumours")
    never = ()
    """Fields that it adds to no request."""

    def __init__(self, table, rules, seed):
        self.table, self.rules, self.dice = table, rules, Random(seed)
        self._lists, self._route = {}, ""

    def set_up(self):
        self.table.gm.put("/v1/galaxy", data=MAP)
        for name in SHIPS[:4]:
            self.table.add_ship(name, party=name in ("Falcon", "Moth"), **self.sheet())
        return self

    def route(self):
        return self.dice.choices(self.routes, [WEIGHTS.get(it, 1) for it in self.routes])[0]

    def request(self, route, field=None):
        """With that field, if one is named."""
        path = self.path(route)
        asked = PLAYED[route].query.fields if PLAYED[route].query else {}
        query = {name: self.value(name, it) for name, it in asked.items() if it.required}
        query |= {"wait": 30} if "wait" in asked else {}
        return Request(route, path, self.body(route, field), query)

    def path(self, route):
        """Begins a request, so it forgets what it had listed."""
        self._lists, self._route = {}, route
        template = route.split()[1]
        kind = template.split("/")[2]
        path = re.sub("{name}", lambda _: quote(self.name_in(kind)), template)
        return re.sub("{id}", lambda _: self.id_in(kind), path)

    def body(self, route, field=None):
        form = form_fields(route, self.rules)
        body = USUAL[route](self) if route in USUAL else {}
        if not form:
            return body or None
        optional = [name for name in form if name not in body and name not in self.never]
        wanted = [name for name in optional if form[name].required or name == field]
        extra = self.any(0, 0, 1, 2) or (not body and not wanted)
        wanted += self.dice.sample(optional, min(extra, len(optional)))
        values = {name: self.value(name, form[name]) for name in wanted}
        return body | {name: value for name, value in values.items() if value is not UNKNOWN}

    def value(self, name, field):
        if field.allow_none and self.dice.random() < 0.1:
            return None
        if name == "to" and self._route == "POST /v1/clock/advance":
            return self.later()
        if own := VALUES_OF.get(self._route.split("/")[2], {}).get(name):
            return own(self)
        if name == "audience" and "agenda" in self._route:
            return self.any("gm", "players", {"ship": self.ship()})
        if name in VALUES:
            return VALUES[name](self)
        if isinstance(field, Nested):
            inner = self.any(*(it for it in field.schema.fields if it not in self.never))
            value = self.value(inner, field.schema.fields[inner])
            return {} if value is UNKNOWN else {inner: value}
        schema = field.json_schema
        if "enum" in schema:
            return self.any(*schema["enum"])
        if schema.get("type") == "boolean":
            return self.often()
        if schema.get("maximum") == 1:
            return self.any(0.05, 0.3, 0.9)
        if schema.get("type") in ("integer", "number"):
            least = max(schema.get("minimum", -3), -3)
            return self.dice.randint(least, min(schema.get("maximum", least + 9), least + 9))
        return self.any(*schema.get("examples", [UNKNOWN]))

    def fields(self, *names):
        return {name: VALUES[name](self) for name in names}

    def any(self, *choices):
        return self.dice.choice(choices)

    def often(self):
        return self.dice.random() < 0.75

    def is_mine(self, name):
        return not name.startswith("Secret")

    def may_chase(self, name):
        return self.is_mine(name)

    def listed(self, kind, **query):
        if kind not in self._lists:
            self._lists[kind] = self.table.gm.items(f"/v1/{kind}", limit=1000, **query)
        return self._lists[kind]

    def mine(self, kind, **query):
        def owner(item):
            return item.get("ship") or item.get("name") or item.get("note") or item.get("text", "")

        return [each for each in self.listed(kind, **query) if self.is_mine(owner(each))]

    def name_in(self, kind):
        return NAMES[kind](self) if kind in NAMES else self.any("Spine", "Run")

    def id_in(self, kind):
        takes = ROUTES["GET", f"/v1/{kind}"].query.fields
        found = self.mine(kind, **{it: "true" for it in ("active", "entries_only") if it in takes})
        if kind == "tokens":
            found = [each for each in found if each["role"] == "player"][2:]
        return self.any(*found[-4:])["id"] if found else "none"

    def ship(self, suits=lambda ship: True):
        """Usually one that suits the order, if there is one."""
        ships = self.mine("ships")
        ships = (self.often() and list(filter(suits, ships))) or ships
        return self.any(*[each["name"] for each in ships] or self.ship_names)

    def other_ship(self):
        return self.ship()

    def together(self):
        """A ship and a list of another, which are at one place if any two are."""
        ships = [each for each in self.mine("ships") if each["location"]]
        pairs = [
            (one["name"], [other["name"]])
            for one in ships
            for other in ships
            if one is not other and one["location"]["name"] == other["location"]["name"]
        ]
        return self.any(*pairs) if pairs else (self.ship(), [self.ship()])

    def systems(self):
        names = [each["name"] for each in self.listed("systems")]
        return [name for name in names if not name.startswith("Secret")] or ["Kuat"]

    def system(self):
        return self.any(*self.systems())

    def place(self):
        return self.system() if self.dice.random() < 0.9 else {"ship": self.other_ship()}

    def thing(self):
        named = {"system": self.system(), "sector": "Kuat", "region": "Core", "ship": self.ship()}
        return self.any("hyperspace", *({topic: name} for topic, name in named.items()))

    def prose(self):
        return self.any("Quiet", "[[2d6]] guards", f"[[{self.any(*self.table_names)}]]")

    def free_name(self):
        if "ships" in self._route:
            return self.any(*self.ship_names)
        return self.any("Haven", "Refuge", "Corellia", "Spine")

    def later(self):
        return self.table.gm.get("/v1/clock")["now"] + self.any(HOUR, 2 * DAY, 12 * DAY)

    def sheet(self):
        drives = {"hyperdrive": self.any(0.5, 1, 4), "backup_hyperdrive": 6}
        sheet = drives | {"consumables": self.any("12 days", None)} | SHEETS[self.rules](self.dice)
        return sheet | ({"hull": self.any("3D", "9D")} if "hull" in sheet else {})

    def command(self):
        """One of the examples that `help` gives. Undo and the clock have routes of their own."""
        verbs = {verb.name: verb for verb in GRAMMAR.allowed(GM)}
        name = self.any(*sorted(verbs.keys() - {"undo", "clock"}))
        return f"{name} {verbs[name].example}".strip()
