"""Two rival crews see the same random campaign whether or not the GM has laid secrets over it."""

import json
import re

import pytest

from tests.support.random_play import PORTS, Play, everything

IDS_AND_REAL_TIMES = re.compile(r"\b[0-9a-f]{16,}\b|20[0-9-]{8}T[0-9:.]+Z")


class RivalPlay(Play):
    def kinds(self):
        trips = [self.jump] * 3 + [self.convoy] * 4 + [self.voyage, self.follow, self.pursue]
        others = [self.dock, self.dock, self.schedule, self.repair]
        return trips + others + [self.advance, self.advance_for_the_party] * 3

    def advance_for_the_party(self, ship):
        return "POST", "/v1/clock/advance", {"by": "6d", "stop_for_party": True}


def lay_secrets(table):
    gm = table.gm
    table.add_ship("Stowaway", hidden=True, consumables="1d")
    gm.post("/v1/dockings", {"ship": "Stowaway", "carrier": "Falcon"})
    table.add_ship("Spy", "Corellia", hidden=True)
    table.add_ship("Courier", "Hoth", hidden=True)
    gm.post("/v1/interdictions", {"ship": "Spy", "targets": ["Courier"]})
    for quarry in ("Falcon", "Ghost"):
        gm.post("/v1/beacons", {"ship": "Spy", "quarry": quarry})
    deadline = {"note": "A report is due", "ship": "Spy", "place": "Kuat"}
    gm.post("/v1/agenda", {"in": "5h", "every": "2d", **deadline})
    gm.put("/v1/systems/Lair", {"grid": "L-10", "region": "Core Worlds", "hidden": True})
    gm.put("/v1/lanes/Back way", {"systems": PORTS, "private": True})


def what_the_crews_see(table, rules, seed, with_secrets):
    play = RivalPlay(table, rules, seed)
    crews = {"Falcon": table.player, "Ghost": table.crew_of("Ghost")}
    if with_secrets:
        lay_secrets(table)
    seen = []
    for step in range(70):
        method, path, body = play.request()
        if step % 2 and (crew := crews.get(body.get("ship"))):
            seen.append(crew.request(method, path, body).json)
        else:
            table.gm.request(method, path, body, wait=30)
    for ship, crew in crews.items():
        seen += [everything(crew), crew.events(), crew.get("/v1/overview", ship=ship)]
        seen.append(crew.get("/v1/cards", limit=1000))
    return IDS_AND_REAL_TIMES.sub("", json.dumps(seen, indent=1)).splitlines()


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("rules", ["saga", "d6"])
def test_secrets_that_touch_no_crew_change_nothing_that_it_sees(new_table, rules, seed):
    plain, secretive = (new_table(rules, seed=seed) for _ in range(2))
    expected = what_the_crews_see(plain, rules, seed, with_secrets=False)
    assert what_the_crews_see(secretive, rules, seed, with_secrets=True) == expected
    assert {"beacon.signal", "agenda.due"} <= set(secretive.gm.happenings())
