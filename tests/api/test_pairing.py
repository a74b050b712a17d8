"""A short-lived code that a client trades for a GM's token, and what a bot reads of the feed."""

import pytest

from astrogate import defaults
from tests.support.table import Client


def new_code(client):
    return client.post("/v1/pairing-codes", {}, 201)["code"]


def pair(table, code, status=201):
    return Client(table.send, None).post("/v1/pairings", {"code": code, "label": "Bot"}, status)


def test_a_code_gives_one_gms_token_and_is_in_no_export(table):
    table.player.post("/v1/pairing-codes", {}, 403)
    code = new_code(table.gm)
    assert code[17:].encode() not in table.gm.request("GET", "/v1/campaign/export").content
    Client(table.send, code).get("/v1/campaign", 401)
    granted = pair(table, f" {code.upper()} ")
    assert (granted["role"], granted["label"]) == ("gm", "Bot")
    assert Client(table.send, granted["token"]).get("/v1/campaign")["id"] == table.id
    pair(table, code, 404)


@pytest.mark.real_stack
def test_a_wrong_code_gets_one_answer_whatever_is_wrong_with_it(table):
    code = new_code(table.gm)
    wrong = ("nonsense", f"{table.id}-{'0' * 16}", f"{'0' * 16}{code[16:]}", table.gm.token)
    assert len({pair(table, each, 404)["detail"] for each in wrong}) == 1
    pair(table, code)


def test_a_code_ends_with_its_time_or_with_the_token_that_made_it(table):
    code = new_code(table.gm)
    table.send.pass_real_time(defaults.PAIRING_CODE_SECONDS + 1)
    pair(table, code, 404)
    other = table.gm.post("/v1/tokens", {"role": "gm"})
    code = new_code(Client(table.send, other["token"]))
    table.gm.delete(f"/v1/tokens/{other['id']}")
    pair(table, code, 404)


def test_only_the_card_that_asks_for_a_roll_says_that_it_is_owed(new_table):
    table = new_table(crew_rolls="ask")
    table.add_ship(party=True, drives={"main": "stressed"})
    table.player.post("/v1/repairs", {"ship": "Falcon"})
    begun = table.gm.get("/v1/events", last=0)["next"]
    table.advance("5d")

    def owed(**query):
        return [card["roll_owed"] for card in table.player.get("/v1/cards", **query)["items"]]

    assert (owed(until=begun), owed(after=begun)) == ([False], [True])
    table.player.post("/v1/checks", {"ship": "Falcon"})
    assert not any(owed())


def test_tokens_can_read_the_same_stretch_of_the_feed_without_a_digest(table):
    for number in range(7):
        table.add_ship(f"Ship {number}")
        table.gm.jump(f"Ship {number}", "Kuat", roll=30)
        if number == 5:
            until = table.gm.get("/v1/events", last=0)["next"]
    assert len(table.player.get("/v1/cards")["items"]) == 1
    page = table.player.get("/v1/cards", until=until, digests="false")
    assert len(page["items"]) == 6
    [rest] = table.player.get("/v1/cards", after=page["next"])["items"]
    assert "Ship 6" in rest["content"]
    table.player.get("/v1/cards", 422, until="nonsense")
