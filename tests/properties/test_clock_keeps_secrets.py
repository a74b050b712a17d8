"""The times at which the clock stops tell the players nothing of what ships do in secret."""

from random import Random

import pytest

from tests.support.random_play import PORTS

FAR = ["Tatooine", "Hoth", "Naboo", "Bespin", "Kessel"]
SURE = {"rolls": {"astrogation": 999}}


def secret_doings(table, dice):
    """None of them reaches a crew. Their dice are supplied, so the public ones stay the same."""
    for ship, fields in (("Ghost", {"posted": False}), ("Shade", {})):
        table.gm.request(
            "POST", "/v1/jumps", {"ship": ship, "to": dice.choice(FAR), **fields, **SURE}
        )
    table.gm.request("POST", "/v1/pursuits", {"ship": "Hound", "quarry": "Ghost", "posted": False})
    table.edit_ship("Hulk", drives={"main": dice.choice(["ok", table.broken])})
    table.gm.request("POST", "/v1/repairs", {"ship": "Hulk"})


def stops(table, public, secret):
    for ship in ("Falcon", "Rival", "Mule", "Ghost", "Shade", "Hound", "Hulk"):
        flags = {"party": ship == "Falcon", "hidden": ship in ("Shade", "Hulk")}
        table.add_ship(
            ship, "Coruscant" if ship in ("Falcon", "Rival", "Mule") else "Dagobah", **flags
        )
    table.crew_of("Rival")
    times = []
    for _ in range(12):
        if secret:
            secret_doings(table, secret)
        order = {"ship": public.choice(["Falcon", "Rival", "Mule"]), "to": public.choice(PORTS)}
        table.gm.request("POST", "/v1/jumps", order | SURE)
        how = public.choice([{"next": True}, {"next": True}, {"by": "9d", "stop_for_party": True}])
        table.gm.request("POST", "/v1/clock/advance", how, wait=30)
        times.append(table.player.get("/v1/clock")["now"])
    told = [each["summary"] for each in table.player.events() if each["type"] == "clock.changed"]
    return times, told


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(("rules", "broken"), [("saga", "stressed"), ("d6", "disabled")])
def test_the_clock_stops_at_the_same_times_whatever_goes_on_in_secret(
    new_table, rules, broken, seed
):
    seen = []
    for secret in (None, Random(seed + 100), Random(seed + 200)):
        table = new_table(rules)
        table.broken = broken
        seen.append(stops(table, Random(seed), secret))
    assert seen[0] == seen[1] == seen[2]
    assert len(set(seen[0][0])) > 6
    assert {"Ghost", "Shade", "Hound", "Hulk"} <= {each["ship"] for each in table.gm.events()}
