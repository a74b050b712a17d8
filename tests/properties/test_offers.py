"""The overview offers an order if and only if the server would take it."""

from typing import get_args

import pytest

from astrogate.campaign.activities.offers import CURED_BY_A_FIELD, OrderName
from tests.support.random_play import OFF_THE_MAP, Play

STEPS = 40
NOT_ABOUT_THE_SHIP = {
    *CURED_BY_A_FIELD,
    "already_exists",
    "already_there",
    "gravity_well",
    "lost_in_deep_space",
    "out_of_sensor_range",
}
ABOUT_THE_QUARRY = {"cold_trail", "no_such_ship", "no_such_trace", "not_a_witness", "not_together"}
# A ship with no drive can still catch a quarry that is beside it.
ABOUT_THE_QUARRY |= {"no_drive", "drive_unusable"}


def ways_to_give(rules, details, other):
    """For each order, the requests of which at least one must be taken."""
    ship = {"ship": details["ship"]["name"]}
    drives = [ship | {"drive": "main"}, ship | {"drive": "backup"}]
    course = {"to": "Nowhere Special", **OFF_THE_MAP[rules]}
    jump = details["carried_on"] or details["activity"] or {"id": "none"}
    return {
        "jump": [("/v1/quotes", each | course) for each in drives],
        "pursue": [("/v1/pursuits", each | {"quarry": other}) for each in drives],
        "redirect": [("/v1/quotes", each | course | {"redirect": True}) for each in drives],
        "interrupt": [(f"/v1/jumps/{jump['id']}/interruption", {})],
        "repair": [("/v1/repairs", each) for each in drives],
        "survey": [("/v1/surveys", ship)],
        "sublight": [("/v1/sublight", ship), ("/v1/sublight", ship | {"hours": 2})],
        "cache": [("/v1/cached-jumps", ship | {"from": "Coruscant", "to": "Corellia"})],
        "discover": [("/v1/systems/Newfound", {"at": ship})],
        "restock": [("/v1/restocks", ship)],
        "launch": [("/v1/dockings", ship | {"carrier": None})],
        "interdict": [("/v1/interdictions", ship)],
    }


def is_taken(table, client, path, body, excused=()):
    """Give the order, and take it back."""
    before = table.send.turn(table).head
    reply = client.request("PUT" if "/systems/" in path else "POST", path, body)
    if table.send.turn(table).head != before:
        table.gm.post("/v1/undo")
    return reply.status < 300 or reply.json["code"] in {*NOT_ABOUT_THE_SHIP, *excused}


def compare(table, client, rules, name, others):
    """Gives each kind of offer, and whether it was made."""
    details = client.get("/v1/overview", ship=name)["details"]
    if not details or "status" not in details["ship"]:
        return
    ways = ways_to_give(rules, details, others[0])
    for order in get_args(OrderName):
        excused = ABOUT_THE_QUARRY if order == "pursue" else ()
        taken = any(is_taken(table, client, *way, excused) for way in ways[order])
        assert taken == (order in details["orders"]), (order, details["ship"])
        yield order, taken
    for other in others:
        with_others = {
            "escorts": [(path, body | {"with": [other]}) for path, body in ways["jump"]],
            "carriers": [("/v1/dockings", {"ship": name, "carrier": other})],
            "launches": [("/v1/dockings", {"ship": other, "carrier": None})]
            * (other in details["ship"]["carrying"]),
        }
        for kind, requests in with_others.items():
            taken = any(is_taken(table, client, *way) for way in requests)
            assert taken == (other in details[kind]), (kind, other, details["ship"])
            yield kind, taken


@pytest.mark.parametrize("rules", ["saga", "d6"])
def test_an_order_is_offered_exactly_when_it_is_not_refused(new_table, rules):
    table = new_table(rules)
    play = Play(table, rules, seed=1)
    clients = [table.gm, table.player, table.crew_of("Ghost", "Hound")]
    for step in range(STEPS):
        play.step()
        name, *others = play.dice.sample(play.ships, len(play.ships))
        list(compare(table, clients[step % 3], rules, name, others))


def test_every_kind_of_offer_is_both_made_and_withheld(d6):
    ships = Play(d6, "d6", seed=1).ships
    d6.edit_ship("Ghost", drives={"main": "disabled"})
    d6.gm.post("/v1/dockings", {"ship": "Falcon", "carrier": "Ghost"})
    d6.gm.jump("Moth", "Tatooine", roll=500)
    d6.advance("2 hours")
    d6.add_ship("Drifter", "F-16")
    d6.add_ship("Hulk", damage="destroyed")
    ships = [*ships, "Drifter", "Hulk"]
    seen = {
        offer
        for client in (d6.gm, d6.player)
        for name in ships
        for offer in compare(d6, client, "d6", name, [it for it in ships if it != name])
    }
    kinds = [*get_args(OrderName), "escorts", "carriers", "launches"]
    assert seen == {(kind, is_made) for kind in kinds for is_made in (True, False)}


@pytest.mark.parametrize("rules", ["saga", "d6"])
def test_a_secret_field_changes_no_offer(new_table, rules):
    table = new_table(rules)
    table.add_ship(party=True)
    table.add_ship("Lurker", hidden=True)
    before = table.player.get("/v1/overview")
    table.gm.post("/v1/interdictions", {"ship": "Lurker"})
    assert table.player.get("/v1/overview") == before
    assert "jump" in before["details"]["orders"]
