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


@pytest.mark.parametrize(("rules", "skills"), [("table", (25, 30)), ("d6", ("9D", "9D+2"))])
def test_a_groups_best_navigator_leads_unless_a_leader_is_named(request, rules, skills):
    gm = request.getfixturevalue(rules).gm
    for name, skill in zip(("Mule", "Ace"), skills, strict=True):
        command(gm, f"ship {name} at Kuat astrogation {skill}")
    command(gm, "group Reds: Mule, Ace")

    def convoy(text):
        order = command(gm, text)["data"]
        order = gm.items("/v1/jumps")[0] if "members" in order else order
        order = order.get("jump") or order.get("voyage") or order
        if not text.startswith(("plan", "quote")):
            command(gm, "undo")
        return [order["ship"], *order["with"]]

    for text in (
        "jump Reds to Duro",
        "jump Reds to Duro roll 30",
        "jump to Duro with Reds",
        "jump Reds to Corellia via Duro",
        "jump Reds to Duro in 3 days",
        "voyage Reds to Duro",
        "plan Reds to Duro",
        "quote Reds to Duro",
        "quote from Naboo to Duro with Reds",
        "on day 3 jump Reds to Duro",
        "every 9 days voyage Reds to Duro",
        "on day 30 voyage Reds to Kuat",  # They are there now, so it has no odds yet.
    ):
        assert convoy(text) == ["Ace", "Mule"], text
    for ships in ("Mule, Ace to Duro", "Mule, Reds to Duro", "Mule to Duro with Reds"):
        assert convoy(f"voyage {ships}") == ["Mule", "Ace"], ships


@pytest.mark.parametrize("words", ["on backup", "with the backup drive", "except Scout"])
def test_a_groups_jump_is_tracked_whatever_its_options_are_called(rebels, words):
    command(rebels.gm, "ship Rebels backup x12")
    command(rebels.gm, f"jump Rebels to Hoth {words}")
    assert "Hoth" in rebels.gm.get("/v1/groups/Rebels")["summary"]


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


@pytest.mark.parametrize(
    ("name", "model"),
    [
        ("Star Destroyer", "Imperial I Star Destroyer"),
        ("Imperial Star Destroyer", "Imperial I Star Destroyer"),
        ("Nebulon-B frigate", "Nebulon-B"),
    ],
)
def test_a_ship_is_added_by_its_models_usual_name(d6, name, model):
    ship = command(d6.gm, f"add {name} at Hoth")["data"]
    assert (ship["name"], ship["like"]) == (name, model)


def test_ships_are_added_to_a_group_and_taken_out_of_it(table):
    command(table.gm, "ship Red 1-4 at Hoth\ngroup Reds: Red 1")
    assert len(command(table.gm, "add Red 2, Red 3 and Red 4 to Reds")["data"]["ships"]) == 4
    command(table.gm, "remove Red 1, Red 3 from the Reds")
    for text in ("where are the Reds", "who is in Reds"):
        assert command(table.gm, text)["data"]["ships"] == ["Red 2", "Red 4"]
    command(table.gm, "remove Red 1 from Reds", 404)
    command(table.gm, "remove Red 2, Red 4 from Reds", 422)
    assert table.gm.ship("Red 1")


@pytest.mark.parametrize("who", ["Reds", "Red 1, Red 2"])
def test_ships_that_are_hours_apart_at_sublight_jump_apart(table, who):
    command(table.gm, "ship Red 1-2 at Hoth no dice\ngroup Reds: Red 1-2")
    command(table.gm, "fly Red 2 out 6 hours")
    table.advance("6 hours")
    assert "6 sublight hours out" in cards(command(table.gm, "status Reds"), "gm")
    command(table.gm, f"jump {who} to Bespin")
    assert len(table.gm.items("/v1/jumps")) == 2


@pytest.mark.parametrize("text", ["fly Mule in", "fly Mule to port", "sublight Mule to port"])
def test_flying_in_as_people_type_it(table, text):
    command(table.gm, "ship Mule at Hoth")
    assert offers(command(table.gm, "sublight Mule 3", 404)) == []
    command(table.gm, "sublight Mule 3 hours")
    table.advance("3 hours")
    assert command(table.gm, text)["data"]["arrives_at"] == 6 * 3600


def test_a_group_takes_the_tables_roll_and_flies_in_together_after_a_mishap(d6):
    command(d6.gm, "ship Red 1-2 at Kuat party\ngroup Reds: Red 1-2")
    command(d6.gm, "jump Reds to Duro roll 9 mishap row 5 anyway")
    [fly_in] = [it for it in offers(command(d6.gm, "next")) if it.startswith("sublight")]
    command(d6.player, fly_in)
    assert len(d6.gm.items("/v1/sublight")) == 2


def test_a_group_cannot_take_a_systems_name(table):
    command(table.gm, "ship Mule at Kuat")
    assert command(table.gm, "group Hoth: Mule", 409)["code"] == "name_taken"


def test_no_button_drops_the_model_or_the_count_of_new_ships(d6):
    offered = offers(command(d6.gm, "add a Star Destroyer called Avenger at Hoth", 422))
    ship = command(d6.gm, offered[0])["data"]
    assert (ship["name"], ship["like"]) == ("Avenger", "Imperial I Star Destroyer")
    assert offers(command(d6.gm, "add 4 X-wings and 2 Y-wings at Hoth", 422)) == []
