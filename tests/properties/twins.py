"""Two campaigns that get the same orders, while ships in one of them also do things in secret."""

import json
import re
from random import Random
from unittest.mock import patch

from astrogate import limits
from astrogate.campaign.activities import voyages
from astrogate.campaign.core import quota, settling
from astrogate.campaign.core.handlers import fire
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.gm import advancing
from astrogate.campaign.jumps import landings
from astrogate.campaign.records.agenda import AgendaEntry
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.record import KINDS, decode
from astrogate.campaign.records.viewer import Viewer
from astrogate.campaign.world import visibility
from astrogate.campaign.world.visibility import has_crew
from astrogate.store import keys
from astrogate.store.packing import unpack
from service.api.routing import ROUTES
from tests.support.in_memory import InMemory
from tests.support.random_player import PLAYED, RandomPlayer, Request
from tests.support.references import dangling_references
from tests.support.table import Table

IDS_AND_REAL_TIMES = re.compile(r"(?<![.\d])\b[0-9a-f]{16,}\b|20[0-9-]{8}T[0-9:.]+Z")
UNDO = "POST /v1/undo"
TRIES = 3
IN_SECRET = (
    "/v1/(jumps|ships/|voyages|pursuits|agenda|repairs|surveys|dock|beacons|interdict"
    "|restocks|notes|tables|rolls|sublight|charts|cached-jumps)"
)
STOWAWAY = "Secret Stowaway"
HOUSES = [{}, {"crew_rolls": "ask", "ask_timeout": "9d", "follow_misjumps": True}]
LOOKS = sorted(
    path
    for (method, path), route in ROUTES.items()
    if method == "GET" and route.role == "player" and "{" not in path
)


class SecretPlayer(RandomPlayer):
    """Gives orders to hidden ships, of the kinds that need touch no crew."""

    routes = tuple(name for name in PLAYED if re.match(IN_SECRET, name.split()[1]))
    ship_names = ("Secret A", "Secret B", "Secret C")
    table_names = ("Secret Plots", "Secret Spies")
    never = ("posted", "party", "hidden", "spares", "audience", "note", "tail")

    def set_up(self):
        system = {"grid": "L-10", "region": "Core", "hidden": True}
        self.table.gm.put("/v1/systems/Secret Lair", system)
        self.table.gm.put("/v1/lanes/Secret Way", {"systems": self.systems()[:3], "private": True})
        for name in self.ship_names:
            self.table.add_ship(name, hidden=True, **self.sheet())
        self.table.add_ship(STOWAWAY, hidden=True, consumables="1d")
        self.table.gm.post("/v1/dockings", {"ship": STOWAWAY, "carrier": "Falcon"})
        return self

    def is_mine(self, name):
        return name.startswith("Secret") and name != STOWAWAY

    def may_chase(self, name):
        return True

    def other_ship(self):
        return self.any(*[each["name"] for each in self.listed("ships")] or self.ship_names)

    def place(self):
        return "Secret Lair" if self.dice.random() < 0.2 else super().place()

    def thing(self):
        """The clock stops for a note about hyperspace."""
        return thing if (thing := super().thing()) != "hyperspace" else {"system": "Secret Lair"}

    def prose(self):
        return f"Secret {super().prose()}"

    def body(self, route, field=None):
        body = super().body(route, field)
        if route == "POST /v1/agenda" and "note" in body:
            # The clock stops for the GM's own notes.
            return self.body(route)
        kept_secret = {
            "PUT /v1/ships/{name}": lambda: {"hidden": True},
            "POST /v1/interdictions": lambda: {"targets": [self.ship()]},
        }
        return body | kept_secret[route]() if route in kept_secret else body


class Campaign:
    """A table with two crews, which checks what must hold of any campaign after each request."""

    def __init__(self, rules, seed, **settings):
        self.table = table = Table(InMemory(**settings), rules, str(seed), **HOUSES[seed % 2])
        self.player = RandomPlayer(table, rules, seed).set_up()
        self.crews = [table.player, table.crew_of("Ghost", "Hound")]
        self.cursors = {}
        self.deleted_systems = set()

    @property
    def head(self):
        return self.table.send.turn(self.table).head

    def stored(self):
        return dict(self.table.send.link.hashes[keys.campaign_keys(self.table.id).records])

    def systems(self):
        return {each["name"] for each in self.table.gm.items("/v1/systems")}

    def send(self, request, crew=None):
        before, may_delete = self.stored(), request.route.endswith(("/commands", "/galaxy"))
        may_delete |= request.route == "DELETE /v1/systems/{name}"
        systems = self.systems() if may_delete else set()
        used = self.head.used_bytes
        with patch.object(settling, "fire", fire_and_check_risk):
            reply = request.send(self.table.gm if crew is None else self.crews[crew])
            if reply.status >= 400:
                assert self.stored() == before, "A refusal changed something."
                return reply
            if request.route == "PATCH /v1/clock":
                self.table.send.pass_real_time(30)
                self.table.gm.patch("/v1/clock", {"rate": 0})
        if crew is not None:
            share = limits.QUOTA_FOR_PLAYERS + quota.SLACK * request.route.startswith("DELETE")
            assert self.head.used_bytes <= max(used, share * self.table.send.engine.quota_bytes)
        self.deleted_systems |= systems and systems - self.systems()
        assert dangling_references(self.table, self.deleted_systems) == []
        return reply

    def attempt(self, route, field=None, crew=None):
        """The request, if it was taken."""
        request = self.player.request(route, field)
        return request if self.send(request, crew).status < 300 else None

    def can_go_back_to(self, step):
        return self.head.undo_top - step <= len(self.head.undo_parts)

    def go_back_to(self, step):
        while self.head.undo_top > step:
            assert self.send(Request(UNDO, "/v1/undo", None)).status == 200

    def seen(self, crew, *paths):
        """Its page, what is new in its feed, and those lists."""
        client = self.crews[crew]
        seen = {path: client.get(path) for path in ("/v1/overview", *paths)}
        for path in ("/v1/events", "/v1/cards"):
            page = client.get(path, after=self.cursors.get((crew, path), "0"), limit=1000)
            self.cursors[crew, path], seen[f"new in {path}"] = page["next"], page["items"]
        return seen


def undoable(stored):
    kinds = tuple(f"{prefix}:" for prefix, kind in KINDS.items() if kind.undoable)
    return {key: decode(key, unpack(stored[key])) for key in stored if key.startswith(kinds)}


def fire_and_check_risk(turn, timer):
    """A leg that a timer starts has nobody to ask, so its order must have accepted its risk."""
    fire(turn, timer)
    for address, leg in turn.after.items():
        if not isinstance(leg, Jump) or turn.before[address] or not leg.replay:
            continue
        course, ship = leg.plotted_course, turn.ship_of(leg)
        crew = Viewer("player", ships=(ship.name,), ship_ids=(ship.ship_id,))
        is_crewed = any(has_crew(turn, each) for each in (ship, *course.convoy))
        # A course that the crew does not know is judged as the easiest, and may be worse.
        if is_crewed and course.known_to(crew) and not course.sure:
            odds = turn.rules.odds(course.plot, leg.replay.vessel, turn.house, leg.replay.convoy)
            is_entry = isinstance(timer, AgendaEntry)
            given = timer.order.get("accept_risk") if is_entry else timer.accept_risk
            accepted = turn.house.confirm_above if given is None else given
            assert odds.get("destroyed", 0) <= accepted, f"{ship.name}'s leg is too risky."


def assert_alike(plain, secretive):
    texts = [IDS_AND_REAL_TIMES.sub("", json.dumps(each)) for each in (plain, secretive)]
    if texts[0] != texts[1]:
        lines = [json.dumps(json.loads(each), indent=1).splitlines() for each in texts]
        assert lines[1] == lines[0], "A crew can tell that there is a secret."


def allow_for_rulings(monkeypatch):
    """Take out the ways in which a secret may make a difference."""
    # Dice go by the time, or each secret order would give the open ones other dice.
    monkeypatch.setattr(Turn, "next_throw", lambda turn: turn.now)
    # Hidden ships take up room in a hangar, which a crew can tell once it is full.
    monkeypatch.setattr(limits, "CARRIER_DEPTH", 10)
    # With no crew left, the GM is taken to be playing alone, and `next` stops for secrets.
    monkeypatch.setattr(advancing, "crewed_ships", lambda turn, page: [True])
    # The clock stops for the GM when a hidden ship comes out beside a crew.
    for module in (landings, visibility, voyages):
        monkeypatch.setattr(module, "crews_at", lambda turn, place: [])


class Twins:
    def __init__(self, rules, seed):
        self.dice = Random(seed)
        self.both = self.plain, self.secretive = Campaign(rules, seed), Campaign(rules, seed)
        self.secret_player = SecretPlayer(self.secretive.table, rules, seed).set_up()
        self.steps = []
        """For each step that can be undone: what came before it in each twin."""
        self.log = []

    def step(self):
        """Go on until a request is taken, and compare what each crew then sees."""
        is_secret = self.dice.random() < 0.3
        attempt = self.try_in_secret if is_secret else self.try_openly
        while True:
            route = (self.secret_player if is_secret else self.plain.player).route()
            if any(attempt(route) for _ in range(TRIES)):
                break
        crew, path = self.dice.randrange(2), self.dice.choice(LOOKS)
        for each in range(2):
            paths = [path] if each == crew else []
            assert_alike(*(twin.seen(each, *paths) for twin in self.both))

    def look_everywhere(self):
        for crew in range(2):
            assert_alike(*(twin.seen(crew, *LOOKS) for twin in self.both))

    def try_in_secret(self, route):
        request, top = self.secret_player.request(route), self.secretive.head.undo_top
        self.log.append(("In secret", *request))
        reply = self.secretive.send(request)
        if self.dice.random() < 0.1 and self.secretive.head.undo_top > top:
            self.log.append(("In secret", UNDO))
            self.secretive.go_back_to(top)
        return reply.status < 300

    def try_openly(self, route):
        if route == UNDO:
            return self.undo()
        # The twins' ids differ, so each makes the same choices for itself.
        self.secretive.player.dice.setstate(self.plain.player.dice.getstate())
        requests = [twin.player.request(route) for twin in self.both]
        crew = self.dice.choice([None, None, 0, 1]) if PLAYED[route].role == "player" else None
        before = [(twin.head.undo_top, twin.stored()) for twin in self.both]
        self.log.append((f"Crew {crew}" if crew is not None else "GM", *requests[0]))
        replies = [twin.send(it, crew) for twin, it in zip(self.both, requests, strict=True)]
        # A resolution has dice of its own.
        if crew is not None and route != "POST /v1/resolutions":
            assert_alike(*([each.status, each.json] for each in replies))
        if replies[0].status != replies[1].status:
            # A secret may stand in the GM's way, as when a hidden ship is bound for a system.
            for twin, (step, _) in zip(self.both, before, strict=True):
                twin.go_back_to(step)
        if self.plain.head.undo_top > before[0][0]:
            self.steps.append(before)
        return replies[0].status < 300

    def undo(self):
        """Take back the latest open step, and any secret ones that came after it."""
        before = list(zip(self.both, self.steps.pop(), strict=True)) if self.steps else []
        if not before or not all(twin.can_go_back_to(step) for twin, (step, _) in before):
            return False
        self.log.append(("GM", UNDO))
        for twin, (step, stored) in before:
            twin.go_back_to(step)
            assert undoable(twin.stored()) == undoable(stored), "Undo left something changed."
        return True
