"""The ways to go on from a part of a command, and the list of commands."""

from urllib.parse import quote

import pytest

from astrogate import limits
from service.chat.commands.table import GRAMMAR
from tests.commands.chat import command


@pytest.fixture
def game(table):
    table.add_ship("Millennium Falcon", party=True)
    table.add_ship("Slave I")
    return table


def ways(client, text):
    return [item["text"] for item in client.get(f"/v1/completions?text={quote(text)}")["items"]]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("", "jump"),
        ("ju", "jump"),
        ("remind p", "remind players"),
        ("jump ", "jump Millennium Falcon"),
        ("jump fal", "jump Millennium Falcon"),
        ("jump Millennium F", "jump Millennium Falcon"),
        ("jump Slave I ", "jump Slave I to"),
        ("jump falcon to nal h", "jump falcon to Nal Hutta"),
        ("jump tato", "jump Tatooine"),
        ("jump falcon to Tatoin", "jump falcon to Tatooine"),
        ("jump falcon to Hoth unp", "jump falcon to Hoth unposted"),
        ("restock falcon, s", "restock falcon, Slave I"),
        ("advance 3 d", "advance 3 days"),
        ("on day 5 vo", "on day 5 voyage"),
        ("every week jump Slave I to Bes", "every week jump Slave I to Bespin"),
        ("system Keep at R-16 sector Ark", "system Keep at R-16 sector Arkanis"),
        ("help pur", "help pursue"),
    ],
)
def test_the_likeliest_way_comes_first(game, typed, first):
    assert ways(game.gm, typed)[0] == first


def test_a_command_can_be_made_of_completions_alone(game):
    text = ""
    for letters in ("quo", " ", " ", " "):
        text = ways(game.player, text + letters)[0]
    assert command(game.player, text)["data"]["ship"] == "Millennium Falcon"


def test_a_player_is_offered_nothing_that_is_hidden(game):
    def offered():
        begun = (
            f"{verb} {part}" for verb in GRAMMAR.verbs for part in ("", "sh", "Shade ", "to sh")
        )
        return {text: ways(game.player, text) for text in ("", "adv", *begun)}

    before = offered()
    secrets = [
        "system Shade at L-9 secret",
        "lane Shadow Road via Hoth, Naboo secret",
        "ship Shrike at Coruscant secret",
        "ship Shark at Hoth",
    ]
    command(game.gm, "\n".join(secrets))
    assert offered() == before and before["adv"] == []
    found = {"where is Shade", "where is Shadow Road", "where is Shrike", "where is Shark"}
    assert found <= set(ways(game.gm, "where is sh"))


def test_a_large_fleet_is_searched_by_its_first_letters(game):
    for stem in ("Barge", "Tug", "Yawl"):
        command(game.gm, f"ship {stem} 1-80 at Hoth")
    assert len(ways(game.gm, "status t")) == limits.COMPLETIONS
    assert ways(game.gm, "status tug 80")[0] == "status Tug 80"


def test_the_list_of_commands_gives_their_slots_and_options(game):
    listed = {each["name"]: each for each in game.player.get("/v1/commands")["commands"]}
    assert "advance" not in listed
    jump = listed["jump"]
    assert [slot["field"] for slot in jump["slots"]][:2] == ["ship", "to"]
    assert {"phrase": "slowed days", "field": "slowed_days", "takes": "number"} in jump["options"]
    assert {"phrase": "unposted", "field": "posted", "takes": None} in jump["options"]
