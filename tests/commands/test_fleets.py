"""Stock ships and groups in chat."""

import pytest

from astrogate.common.commands import quoted
from astrogate.rules.models import stock
from tests.commands.chat import audiences, cards, command, offers
from tests.support.random_play import everything


@pytest.fixture
def rebels(table):
    lines = """
        ship Home One like MC80 at Kuat skill 30
        ship Redemption at Kuat like a Nebulon-B skill 60 hidden
        ship Scout at Duro like Home One
        add a TIE fighter at Kuat
        dock TIE fighter 1 in Home One
        group Rebels: Home One, Redemption
        group Rebels: Rebels, Scout and TIE fighter 1
    """
    command(table.gm, lines)
    assert len(table.gm.get("/v1/groups/Rebels")["ships"]) == 4
    return table


def test_every_name_of_every_model_can_be_typed(d6):
    command(d6.gm, "ship Envoy at Kuat")
    for model in stock().models:
        for name in (model.name, *model.other_names):
            assert command(d6.gm, f"ship Envoy like {name} party")["data"]["like"] == model.name
            added = command(d6.gm, f"add 2 {name}s at Kuat")["data"]["items"]
            assert [ship["like"] for ship in added] == [model.name] * 2, name
            command(d6.gm, "undo")
        assert "has the sheet of" in cards(
            command(d6.gm, f"add {quoted(model.name)} at Hoth"), "gm"
        )


def test_stock_ships_take_the_next_numbers_and_are_one_step(table):
    command(table.gm, "add 2 x-wings at Yavin")
    before = everything(table.gm)
    added = command(table.gm, "add two X-wings at Yavin hidden")["data"]["items"]
    assert [(it["name"], it["hidden"]) for it in added] == [("X-wing 3", True), ("X-wing 4", True)]
    command(table.gm, "undo")
    assert everything(table.gm) == before
    assert command(table.gm, "add TIE fighter at Kuat")["data"]["hyperdrive"] is None
    assert (
        command(table.gm, "ship Fly Like the Wind at Duro")["data"]["name"] == "Fly Like the Wind"
    )
    assert offers(command(table.gm, "ship X-wing 1 like Nebulan", 422)) == [
        "ship X-wing 1 like Nebulon-B"
    ]


@pytest.mark.parametrize(
    "text",
    [
        "jump Rebels to Naboo",
        "scatter the Rebels to Naboo by day 140 except Scout",
        "reveal Rebels to the players",
        "move Rebels to Hoth",
        "ship Rebels skill 9",
        "on day 9 jump Rebels to Naboo",
        "ship Scout x3\nscatter Rebels to Naboo",
    ],
)
def test_an_order_to_a_group_is_one_step_and_never_names_it_to_players(rebels, text):
    before = everything(rebels.gm)
    reply = command(rebels.gm, text)
    assert everything(rebels.gm) != before and "Rebels" not in cards(reply, "players")
    undone = command(rebels.gm, "undo")
    assert everything(rebels.gm) == before and "Rebels" not in cards(undone, "players")


def test_the_status_says_who_is_overdue(rebels):
    command(rebels.gm, "scatter Rebels to Naboo by day 40")
    command(rebels.gm, "move Scout to Hoth")
    rebels.advance("43 days")
    command(rebels.gm, "move Home One to Kuat")
    reply = command(rebels.gm, "status Rebels")
    assert audiences(reply) == ["gm"]
    assert cards(reply, "gm").splitlines()[1:] == [
        "Scout: Stopped at Hoth, 3 days overdue",
        "Home One and TIE fighter 1: Arrived, and now at Kuat",
        "Redemption: Arrived, hidden",
        "3 of 4 ships have arrived at Naboo. Scout is overdue.",
    ]


def test_to_a_player_a_groups_name_is_like_any_unknown_one(rebels):
    rebels.add_ship(location="Kuat", party=True)
    for text in ("status {}", "jump {} to Hoth", "jump Falcon to Hoth with {}", "where is {}"):
        known, unknown = (
            rebels.player.request("POST", "/v1/commands", {"text": text.format(name)}).content
            for name in ("Rebels", "Rubles")
        )
        assert known.replace(b"Rebels", b"Rubles") == unknown
    assert rebels.player.get("/v1/completions", text="status Reb")["items"] == []
    assert (
        rebels.gm.get("/v1/completions", text="status Reb")["items"][0]["text"] == "status Rebels"
    )


def test_deleting_a_group_never_deletes_its_ships(rebels):
    command(rebels.gm, "delete Rebels", 422)
    command(rebels.gm, "delete group Rebels")
    assert (rebels.gm.items("/v1/groups"), len(rebels.gm.items("/v1/ships"))) == ([], 4)


def test_a_group_with_a_crew_asks_before_a_deadly_jump(d6):
    command(d6.gm, "add Mule at Tatooine\nadd Falcon at Tatooine party\ngroup Both: Mule, Falcon")
    [anyway] = offers(command(d6.gm, "jump Both to Coruscant", 409))
    assert d6.gm.items("/v1/jumps") == []
    command(d6.gm, anyway)
    assert d6.gm.items("/v1/jumps")[0]["with"] == ["Falcon"]
