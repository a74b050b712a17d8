"""`Astrogate-View`: a GM's token that is answered as a player's."""

import pytest

from tests.support.random_play import Play, everything
from tests.support.table import Client


def viewing(client, view):
    def send(method, target, headers, data):
        return client.send(method, target, headers | {"Astrogate-View": view}, data)

    return Client(send, client.token)


@pytest.mark.parametrize("rules", ["saga", "d6"])
def test_each_view_is_what_that_players_token_sees(new_table, rules):
    table = new_table(rules)
    play = Play(table, rules, seed=3)
    grant = table.gm.post
    crew = grant("/v1/tokens", {"role": "player", "ships": ["Ghost"]})
    spectator = grant("/v1/tokens", {"role": "player", "spectator": True})
    for _ in range(40):
        play.step()
    tokens = {
        "party": table.player.token,
        "everyone": spectator["token"],
        crew["id"]: crew["token"],
    }
    for view, token in tokens.items():
        own, seen = Client(table.send, token), viewing(table.gm, view)
        assert everything(seen) == everything(own)
        assert seen.get("/v1/overview") == own.get("/v1/overview")
        assert seen.get("/v1/overview", version="old", wait=1) == own.get("/v1/overview")


def test_it_has_only_a_players_rights_and_only_a_gm_may_ask_for_it(table):
    gm_id = table.gm.items("/v1/tokens")[0]["id"]
    assert viewing(table.gm, "party").post("/v1/undo", status=403)["code"] == "gm_only"
    assert viewing(table.player, "party").get("/v1/clock", 403)["code"] == "gm_only"
    for view in (gm_id, "nobody"):
        assert viewing(table.gm, view).get("/v1/clock", 404)["code"] == "no_such_id"
