"""Nothing that a player's token can get holds a secret, on any route of the OpenAPI document."""

import json
import re
from urllib.parse import quote

import pytest

from tests.support.contract import specification
from tests.support.random_play import OFF_THE_MAP, PORTS, Play, everything, without
from tests.support.table import Client

HIDDEN_SHIP = "Xebecquill"
FAR_SHIP = "Yawlwraith"
FAR_PLACES = ["Zephyrdeep", "Zymurgia"]
HIDEOUTS = ["Quixothold", "Quagmirek"]
HIDDEN_SYSTEM = "Vortexia"
PRIVATE_LANE = "Wyrmrun"
SEED = "Seedofsecrets"
NOTE = "Notabenedict"
SECRETS = [HIDDEN_SHIP, FAR_SHIP, *FAR_PLACES, *HIDEOUTS, HIDDEN_SYSTEM, PRIVATE_LANE, SEED]
SECRETS.append(NOTE)
NOTHING = "Nonesuchery"
LISTS = ("jumps", "repairs", "surveys", "pursuits", "voyages")


class SecretPlay(Play):
    """The GM's ships slip off to hideouts, and two of them are not known to exist."""

    def __init__(self, table, rules, seed):
        super().__init__(table, rules, seed, ("Falcon", "Ghost", "Hound", HIDDEN_SHIP))
        table.add_ship(FAR_SHIP, FAR_PLACES[0], **self.sheet(FAR_SHIP))
        system = {"grid": "L-10", "region": "Core Worlds", "hidden": True}
        table.gm.put(f"/v1/systems/{HIDDEN_SYSTEM}", system)
        table.gm.put(f"/v1/lanes/{PRIVATE_LANE}", {"systems": PORTS, "private": True})
        deadline = {"note": NOTE, "ship": "Falcon", "place": "Kuat"}
        table.gm.post("/v1/agenda", {"in": "1h", "every": "3 days", **deadline})

    def sheet(self, name):
        return super().sheet(name) | {"hidden": name == HIDDEN_SHIP}

    def course(self, ship):
        if ship != "Falcon" and self.dice.random() < 0.4:
            return super().course(ship) | {"to": self.dice.choice([*HIDEOUTS, HIDDEN_SYSTEM])}
        return super().course(ship)

    def posting(self, ship):
        return {"posted": False} if ship in ("Ghost", "Hound") else {}

    def note(self, ship):
        if ship == "Falcon" and self.dice.random() < 0.5:
            return {"note": "Market day", "audience": "players"}
        return {"note": NOTE}

    def request(self):
        if self.dice.random() < 0.1:
            order = {"to": self.dice.choice(FAR_PLACES), "posted": False}
            return "POST", "/v1/jumps", {"ship": FAR_SHIP, **order, **OFF_THE_MAP[self.rules]}
        return super().request()


def still_secret(table):
    """The party learns of a place by getting there or by a signal, and of a hunter when caught."""
    gm = table.gm
    aboard = {jump["id"] for jump in gm.items("/v1/jumps", ship="Falcon")}
    caught = {pursuit["id"] for pursuit in table.player.items("/v1/pursuits")}
    learnt = []
    for event in gm.events():
        data, is_own = event["data"], event["ship"] == "Falcon"
        if event["type"].startswith("jump.") and data.get("id") in aboard and "posted" in data:
            if event["type"] in ("jump.arrived", "jump.dropped_out"):
                learnt.append(data["outcome"]["location"]["name"])
            # A crew that goes along is told a posted course, but never a hidden system.
            if data["posted"] and not data["following"]:
                learnt += {data["to"]["name"], (data["towards"] or data["to"])["name"]} - {
                    HIDDEN_SYSTEM
                }
            learnt.append(is_own and data["following"])
        elif event["type"].startswith("beacon.") and is_own:
            learnt += [data["quarry"], data["location"] and data["location"]["name"]]
        elif event["type"].startswith("pursuit.") and is_own:
            learnt.append(data["quarry"])
        elif event["type"] == "pursuit.caught" and data["id"] in caught:
            learnt.append(event["ship"])
    return [secret for secret in SECRETS if secret not in learnt]


def operations():
    spec = specification()
    for path, methods in spec["paths"].items():
        for method, operation in methods.items():
            if operation.get("security") != []:
                yield method.upper(), path, operation


def body_fields(operation):
    content = operation.get("requestBody", {}).get("content", {}).get("application/json")
    schema = content["schema"] if content else {}
    forms = schema.get("anyOf", [schema])
    names = [each["$ref"].rpartition("/")[2] for each in forms if "$ref" in each]
    schemas = specification()["components"]["schemas"]
    return {field for name in names for field in schemas[name].get("properties", {})}


def probes(word, ids):
    """Every route, with the word or one of the ids wherever it takes a name or an id."""
    for method, template, operation in operations():
        query = [
            each["name"] for each in operation.get("parameters", []) if each.get("in") == "query"
        ]
        fields = body_fields(operation)
        stays_put = "201" not in operation["responses"]
        usual = {"ship": "Falcon", "carrier": word, "to": "Kuat", "from": "Kuat", "quarry": word}
        usual = {field: value for field, value in usual.items() if field in fields}
        if "{id}" in template:
            for each in ids.get(template.split("/")[2], ["none"]):
                yield method, template.replace("{id}", each), {} if fields else None, {}
            continue
        path = re.sub(r"\{\w+\}", quote(word), template)
        if not fields:
            yield method, path, None, {}
        for name in {"q", "ship", "from", "after"} & set(query):
            yield method, path, None, {name: word}
        for field in sorted({"ship", "quarry", "to", "from"} & fields):
            if stays_put or field != "to":
                yield method, path, usual | {field: word}, {}
        if "follow" in fields:
            yield method, path, {"ship": "Falcon", "follow": word}, {}
        for field in sorted({"via", "avoid", "with"} & fields) if stays_put else ():
            yield method, path, usual | {field: [word]}, {}
        if "note" in fields:
            # None of them can be scheduled, so they change nothing.
            for order in ({"ship": word, "to": "Kuat"}, {"ship": "Falcon", "to": {"ship": word}}):
                yield method, path, {"in": "1d", "jump": order}, {}
            yield method, path, {"in": "1d", "note": "x", "ship": word, "place": "Kuat"}, {}
        if "text" in fields:
            for text in ("agenda", "recap", f"recap {word}", f"forget {word}"):
                yield method, path, {"text": text}, {}
            for text in ("status", "traces", f"status {word}", f"quote Falcon to {word}"):
                yield method, path, {"text": text}, {}


def theirs(gm):
    """The ids of the latest things that ships other than the party's have done."""
    ids = {
        name: [each["id"] for each in gm.items(f"/v1/{name}") if each["ship"] != "Falcon"][-2:]
        for name in LISTS
    }
    entries = gm.items("/v1/agenda", entries_only="true")
    ids["agenda"] = [each["id"] for each in entries if each["audience"] == "gm"][-2:]
    return ids | {"traces": ids["jumps"]}


def replies(client, word, ids):
    for method, path, body, query in probes(word, ids):
        reply = client.request(method, path, body, **query)
        yield (method, path, body, query), reply.status, reply.content.decode()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", ["saga", "d6"])
def test_no_route_gives_a_player_a_secret(new_table, rules, seed):
    table = new_table(rules, seed=SEED)
    play = SecretPlay(table, rules, seed)
    players = [table.player, table.crew_of("Falcon")]
    for step in range(30):
        for _ in range(8):
            if play.step().status < 300:
                break
        secrets, ids = still_secret(table), theirs(table.gm)
        # A slip of one letter, to draw out suggestions without the reply echoing the secret.
        typo = play.dice.choice(secrets)[:-1] + "9"
        for request, _, content in replies(players[step % 2], typo, ids):
            assert not [each for each in secrets if each.lower() in content.lower()], request
    known_to_the_gm = json.dumps([table.gm.events(), table.gm.get("/v1/campaign")])
    assert len([secret for secret in still_secret(table) if secret in known_to_the_gm]) >= 5


@pytest.mark.parametrize("rules", ["saga", "d6"])
@pytest.mark.parametrize("secret", [HIDDEN_SHIP, FAR_SHIP, HIDDEN_SYSTEM, PRIVATE_LANE])
def test_guessing_a_secret_name_gets_the_reply_for_what_does_not_exist(new_table, rules, secret):
    table = new_table(rules)
    SecretPlay(table, rules, 0)
    table.gm.jump(HIDDEN_SHIP, HIDDEN_SYSTEM, posted=False)
    table.advance("1h")
    guessed, made_up = (replies(table.player, word, {}) for word in (secret, NOTHING))
    for (request, *reply), (_, *expected) in zip(guessed, made_up, strict=True):
        assert [reply[0], reply[1].replace(secret, NOTHING)] == expected, request


FATES = {
    "saga": [
        {"astrogation": 99},
        {"astrogation": 3, "overstress": 1},
        {"astrogation": 9, "overstress": 100},
    ],
    "d6": [
        {"astrogation": 99},
        {"astrogation": 3, "mishap_row": 20, "distance": 18},
        {"astrogation": 9, "mishap_row": 4},
    ],
}


@pytest.mark.parametrize("rules", ["saga", "d6"])
def test_campaigns_that_differ_in_a_secret_outcome_look_the_same_until_it_happens(new_table, rules):
    seen, endings = [], []
    for rolls in FATES[rules]:
        table = new_table(rules, blind=True)
        for name in ("Falcon", "Ghost", "Scout"):
            table.add_ship(name, party=name != "Ghost")
        table.gm.jump("Ghost", "Tatooine", rolls=rolls, posted=False)
        jump = table.gm.jump("Falcon", "Tatooine", rolls=rolls)
        table.advance(to=jump["departs_at"] + jump["travel_seconds"] * 4 // 5)
        table.player.jump("Scout", follow="Ghost")
        views = [everything(table.player), table.player.events()]
        for (_, path, *_), _, content in replies(table.player, "Ghost", theirs(table.gm)):
            # A resolution has dice of its own, and the rest differ only in real time and the id.
            if path != "/v1/resolutions":
                views.append(re.sub(rf'{table.id}|"(timestamp|version)":"[^"]*"', "", content))
        seen.append(without(views, "timestamp"))
        table.advance(to=jump["arrives_at"])
        endings.append(table.player.get(f"/v1/jumps/{jump['id']}")["outcome"])
    assert seen[0] == seen[1] == seen[2]
    assert endings[0] != endings[1] != endings[2]


def test_every_route_but_the_public_ones_wants_a_token(table):
    for request, status, _ in replies(Client(table.send, None), "Falcon", {}):
        assert status == 401, request
