"""The random player finds out, on a tiny campaign, how to grow one and how to make every call.

What succeeds is written down as steps, which `bench/replay.py` sends to campaigns of any size.
A name that ends in `No1` stands for a whole series there: `Moth No1`, `Moth No2` and so on.
"""

from collections import Counter
from itertools import product
from urllib.parse import quote

from bench.replay import FIRST, ID, ROLES, Campaign, Scene, Script, Step, command
from service.api.routing import ROUTES
from service.chat.commands.table import GRAMMAR
from tests.support.random_player import PLAYED, UNKNOWN, RandomPlayer

CALLED = {" ".join(key): route for key, route in ROUTES.items() if route.role in ("player", "gm")}
UNDOING = ("POST /v1/undo", "undo")
"""These are timed as they take the other calls back."""
NAMES = [
    *sorted(CALLED, key=lambda it: (it.split("/")[2], "DELETE" in it, "{id}" in it, "GET" in it)),
    *GRAMMAR.verbs,
]
"""In this order, what makes a thing comes shortly before what needs it."""
SHORTLY = 9
STARS = ("Falcon", "Ghost", "Slave I")
"""A carrier in port, the leader of a convoy in flight, and a ship of the GM's."""
PORTS = ("Bespin", "Endor", "Eriadu", "Ithor", "Jakku", "Fondor", "Dantooine", "Felucia")
SCOUTS = [f"{port} scout No1" for port in PORTS]
CREW = [*STARS[:2], *SCOUTS, "Rebel No1", "Mynock No1", "Pod A of Moth No1"]
HIDDEN = [f"Hideout {letter} No1" for letter in "ABCDEFGHI"]
REPEATED = {"POST /v1/notes": 9, "POST /v1/agenda": 9}
"""How many of a route's requests grow the campaign, where that is not 1."""
TRIES = 3
PAGE = 3
"""The `limit` of a list, which even the small campaign fills."""
QUERIES = {"q": "falc", "text": "jump Falcon to Tat", "last": 3, "limit": 1000, "at": "Coruscant"}
"""For a query's field, where the random player has no value for it."""
SCENES = (
    ["jump Slave I to Kuat no dice", "advance 1 hour"],
    ["rule crew rolls ask", "jump Falcon to Kuat", "advance 1 day"],
    ["damage Falcon drive"],
    ["move Falcon to L-11"],
    ["voyage Falcon to Tatooine", "advance 1 hour", "pull out Falcon", "advance 1 hour"],
)
"""What some calls need beforehand, where one other call is not enough."""


def cast(player):
    """The ships that the commands' examples name, and riders and charts for two of them.

    Chance would spread those over all the ships, and seldom put a convoy of carriers in flight.
    """

    def put(kind, name, **body):
        return Step("", "PUT", f"/v1/{kind}/{quote(name)}", body)

    def ship(name, **more):
        return put("ships", name, **sheet | more)

    sheet = player.sheet() | {"location": "Coruscant", "party": True, "consumables": "1 year"}
    sheet |= {"hyperdrive": 0.5, "astrogation": {"saga": 45, "d6": "16D"}[player.rules]}
    for name in HIDDEN:
        yield put("systems", name, grid="L-10", region="Core", sector="Corusca", hidden=True)
    yield from (ship(name, private_charts=HIDDEN) for name in STARS[:2])
    yield from (ship(name, party=False) for name in ("Slave I", "Slave II", "Latecomer"))
    yield from (ship(name, location="Kessel") for name in ("Mule", "Ox", "Yak"))
    yield from (ship(name, location=port) for name, port in zip(SCOUTS, PORTS, strict=True))
    yield command(f"damage {SCOUTS[0]} drive")
    for carrier, pods in ("Moth No1", "ABCDEFGHI"), ("Mynock No1", "ABCD"), ("Rebel No1", "ABCD"):
        yield ship(carrier, private_charts=["Ilum"])
        for pod in (f"Pod {letter} of {carrier}" for letter in pods):
            yield ship(pod)
            yield Step("", "POST", "/v1/dockings", {"ship": pod, "carrier": carrier})
    yield Step("", "POST", "/v1/dockings", {"ship": "Mynock No1", "carrier": "Falcon"})
    yield put("groups", "Rebels", ships=["Rebel No1"])
    for place in ("Corellia", "Coruscant", "Tatooine"):
        order = {"ship": "Ghost", "to": place, "sure": True, "with": ["Moth No1"]}
        yield Step("", "POST", "/v1/jumps", order)
        if place != "Tatooine":
            yield command(f"jump Falcon to {place} no dice")
        by = "1h" if place == "Tatooine" else "7d"
        yield Step(
            "", "POST", "/v1/clock/advance", {"by": by, "stop_for_party": False}, {"wait": 30}
        )


class Player(RandomPlayer):
    """Names its `star` wherever a ship is wanted. While it grows a campaign, it orders scouts."""

    star, is_growing = None, True
    table_names = ("Rumours No1",)

    def __init__(self, campaign, rules, receiver):
        super().__init__(campaign, rules, seed=1)
        self.receiver, self.lists = receiver, {}

    def listed(self, kind, **query):
        if kind not in self.lists:
            self.lists[kind] = self.table.gm.get(f"/v1/{kind}", limit=1000, **query)["items"]
        return self.lists[kind]

    def is_mine(self, name):
        return name in (SCOUTS if self.is_growing else CREW)

    def ship(self, suits=lambda ship: True):
        return self.star or super().ship(suits)

    def other_ship(self):
        return self.any(*STARS, *SCOUTS[:2])

    def systems(self):
        return ["Corellia", "Kuat", "Naboo", *HIDDEN[:2]]

    def later(self):
        return self.any("day 30", "day 50")

    def value(self, name, field):
        return "Market No1" if name == "name" else super().value(name, field)

    def name_in(self, kind):
        if self.is_growing:
            return f"New {kind} No1"
        if kind in ("ships", "charts", "systems"):
            return super().name_in(kind)
        return self.any(*[it["name"] for it in self.listed(kind)[-2:]] or ["Spine"])

    def id_in(self, kind):
        """The latest that a reply has brought up, since a replay knows no other."""
        takes = ROUTES["GET", f"/v1/{kind}"].query.fields
        found = self.listed(
            kind, **{it: "true" for it in ("active", "entries_only") if it in takes}
        )
        ships = {it.get("id") or it["event"]: it.get("ship") for it in found}
        known = [each for each in self.table.ids if each in ships]
        stars = [each for each in known if self.star and ships[each] == self.star]
        return (stars or known or ["none"])[-1]

    def steps(self, name):
        """Ways to make that call: with each field of its query, or with more or fewer words."""
        if verb := GRAMMAR.verbs.get(name):
            ship = self.ship()
            example = verb.example.replace("Falcon", ship)
            with_own = example.replace("Slave I", "Rebel No1") if ship == "Falcon" else example
            endings = example, with_own, example.partition(" ")[0], ship, ""
            return [command(f"{name} {each}".strip(), name) for each in dict.fromkeys(endings)]
        route = CALLED[name]
        if name in PLAYED:
            request = self.request(name)
            merges = {"merge": "true"} if isinstance(request.body, bytes) else {}
            return [Step(name, route.method, request.path, request.body, request.query | merges)]
        body = {"url": self.receiver} if "url" in (route.example or ()) else route.example
        step = Step(name, route.method, self.path(name), body)
        fields = route.query.fields if route.query else {}
        page = {"limit": PAGE} if "limit" in fields else {}
        values = {
            key: QUERIES.get(key) or self.value(key, field)
            for key, field in fields.items()
            if key not in ("after", "wait", "until", "version")
        }
        more = [{key: it} for key, it in values.items() if it not in (UNKNOWN, None)]
        return [step._replace(query=page | each) for each in ({}, *more)]


class Rehearsal:
    def __init__(self, port, rules, receiver):
        """`receiver` is a URL that takes webhooks."""
        self.campaign = Campaign(port, rules)
        self.player = Player(self.campaign, rules, receiver)
        self.tried, self.done = set(), set()
        """Pairs of a call's name and who made it."""

    def script(self):
        growth = self.growth()
        self.campaign.add_tokens(CREW)
        self.player.is_growing = False
        scenes = [*self.scenes([], NAMES, (*STARS, *[None] * TRIES), everything=True)]
        for lines in SCENES:
            scenes += self.scenes([*map(move, lines)], NAMES, (STARS[0], None) * TRIES)
        return Script(self.player.rules, growth, CREW, [each for each in scenes if each.calls])

    def take(self, step):
        """The step as it is written down, if it succeeds."""
        campaign = self.campaign
        if campaign.take(step).status >= 300:
            return None
        found = ID.search(campaign.reply.content)
        is_news = step.method != "GET" or "/cards" in step.path
        if not (found and is_news) or (made := found[1].decode()) in campaign.ids:
            return step
        campaign.ids[made] = made
        return step._replace(makes=made)

    def growth(self):
        """The cast, and those requests of the random player's that make more when repeated."""
        campaign, steps, kept = self.campaign, [], Counter()
        for step in cast(self.player):
            taken = self.take(step)
            assert taken, (step, campaign.reply.content)
            steps.append(taken)
        making = [name for name in PLAYED if name.startswith(("POST", "PUT"))]
        for _, name in product(range(15), making):
            if name in UNDOING or kept[name] == REPEATED.get(name, 1):
                continue
            change = campaign.last_change()
            if not (step := self.take(self.player.steps(name)[0])):
                continue
            is_new = campaign.reply.status == 201
            if is_new or (FIRST in str(step.body) and campaign.last_change() != change):
                steps.append(step)
                kept[name] += 1
                self.player.lists.clear()
            else:
                campaign.back_to(change)
        # No call is undone by this label, so it marks how far back to go.
        return [*steps, self.take(command("sector Arkanis borders Kuat"))]

    def scenes(self, moves, names, stars, everything=False):
        """The calls after those moves. Then those still wanted, after each call shortly before."""
        calls, leads = self.calls(moves, names, stars, everything)
        yield Scene(moves, calls)
        for lead in leads:
            after = NAMES.index(lead.name) + 1
            if wanted := [name for name in NAMES[after : after + SHORTLY] if self.wanted(name)]:
                yield from self.scenes([*moves, lead], wanted, (STARS[0], None))

    def calls(self, moves, names, stars, everything):
        """Those that succeed, and each one's first refusal. Then those that changed something."""
        campaign, player = self.campaign, self.player
        start = campaign.last_change()
        moves[:] = filter(None, (self.take(it._replace(makes=None)) for it in moves))
        change, calls, leads, sent = campaign.last_change(), [], {}, set()
        player.lists.clear()
        for name, player.star in product(names, stars):
            roles = ROLES if everything and player.star else self.wanted(name)
            for step, who in product(
                player.steps(name) if name not in UNDOING and roles else (), roles
            ):
                step = step._replace(who=who)
                if repr(step) in sent:
                    continue
                sent.add(repr(step))
                if done := self.take(step):
                    self.done.add((name, who))
                    if step.method != "GET" and campaign.back_to(change):
                        leads.setdefault((name, who), done)
                    elif step.method != "GET":
                        player.lists.pop(step.path.split("/")[2], None)
                if done or (name, who) not in self.tried:
                    calls.append(done or step)
                self.tried.add((name, who))
        campaign.back_to(start)
        return calls, leads.values()

    def wanted(self, name):
        """Those whose role allows the call, and who have not yet succeeded in it."""
        return [who for who in allowed(name) if (name, who) not in self.done]


def move(line):
    """The crew gives its own ship's orders, since it may not take up the GM's."""
    return command(line)._replace(who="crew" if line.startswith("voyage") else "GM")


def allowed(name):
    """A spectator, who crews no ship, is only sure to be allowed a list."""
    verb = GRAMMAR.verbs.get(name)
    is_gms = verb.gm_only if verb else CALLED[name].role == "gm"
    return ROLES[: 1 if is_gms else 3]
