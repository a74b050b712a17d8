"""Lists of ships, and several lines in one command."""

import pytest

from astrogate import limits
from tests.commands.chat import audiences, cards, command, offers


@pytest.fixture
def game(table):
    table.add_ship("Falcon", party=True, astrogation=40)
    command(table.gm, "ship Red 1-3 at Hoth skill 40")
    return table


def where(game):
    ships = game.gm.items("/v1/ships")
    return {ship["name"]: ship["location"] and ship["location"]["name"] for ship in ships}


@pytest.mark.parametrize(
    "ships", ["Red 1, Red 2 and Red 3", "red 1-3", "all at Hoth", '"Red 1", "Red 2", "Red 3"']
)
def test_an_order_is_given_to_each_ship_of_a_list_in_one_step(game, ships):
    before = where(game)
    command(game.gm, f"move {ships} to Naboo")
    assert where(game) == {"Falcon": "Coruscant"} | {f"Red {n}": "Naboo" for n in (1, 2, 3)}
    command(game.gm, "undo")
    assert where(game) == before


def test_a_list_is_refused_whole(game):
    before = where(game)
    for text, status in [("move Red 1, Blue 9 to Naboo", 404), ("delete all", 422)]:
        assert offers(command(game.gm, text, status)) == []
    command(game.player, "jump all at Hoth to Naboo", 409)
    assert where(game) == before


def test_ships_that_are_together_jump_as_a_convoy_and_stop_as_one(game):
    command(game.gm, "jump Red 2, Falcon, Red 1 to Naboo")
    jumps = [(jump["ship"], jump["with"]) for jump in game.gm.items("/v1/jumps")]
    assert jumps == [("Red 2", ["Red 1"]), ("Falcon", [])]
    game.advance("1d")
    command(game.gm, "pull out Red 1, Red 2")
    assert where(game)["Red 1"] == where(game)["Red 2"] is not None


def test_lists_in_other_commands(game):
    command(game.gm, "hide Red 1, Red 2, Hoth")
    assert [it["hidden"] for it in game.gm.items("/v1/ships")] == [False, True, True, False]
    assert game.gm.get("/v1/systems/Hoth")["hidden"]
    command(game.gm, "deadline Red 1, Red 2 at Naboo by day 140")
    command(game.gm, "on day 3 voyage the party, Red 3 to Naboo")
    entries = game.gm.items("/v1/agenda", entries_only="true")
    assert sorted(entry["ship"] for entry in entries) == ["Falcon", "Red 1", "Red 2", "Red 3"]
    assert len(command(game.gm, "voyage Falcon, Red 1 to Bespin")["data"]["items"]) == 2


def test_a_long_list_gives_one_card(game):
    reply = command(game.gm, "ship Barge 1-30 at Naboo hidden")
    assert audiences(reply) == ["gm"] and len(where(game)) == 34


PREPARATION = """
# The base
- system Keep at K-17 secret
- ship Warden at Keep skill 40

/nav voyage Warden to Naboo unposted
jump Red 1 to Bespin
status Red 1
remind day 30 the garrison is relieved
"""


def test_pasted_lines_are_one_step_with_one_card(game):
    before = where(game)
    reply = command(game.gm, PREPARATION, key="a")
    assert audiences(reply) == ["gm"] and "The garrison is relieved" in cards(reply, "gm")
    assert where(game) == before | {"Warden": None, "Red 1": None}
    assert command(game.gm, PREPARATION, key="a") == reply
    command(game.gm, "undo")
    assert where(game) == before and game.gm.items("/v1/agenda") == []
    game.gm.get("/v1/systems/Keep", 404)


@pytest.mark.parametrize(
    ("line", "status", "code"),
    [
        ("jump Warden to Tatoine", 422, "not_on_map"),
        ("jmup Warden to Hoth", 422, "unknown_command"),
        *((line, 409, "not_with_others") for line in ("advance 1 day", "undo", "clock 60")),
    ],
)
def test_a_refused_line_is_named_and_nothing_changes(game, line, status, code):
    before = where(game)
    reply = command(game.gm, f"ship Warden at Hoth\n\n{line}\njump Red 1 to Naboo", status)
    assert reply["code"] == code and f"line 3, “{line}”" in cards(reply, "gm")
    assert offers(reply) == [] and where(game) == before


def test_each_line_has_only_its_senders_rights(game):
    command(game.player, "jump to Naboo\nmove Falcon to Hoth", 403)
    assert audiences(command(game.player, "status\njump to Naboo")) == ["sender"]


def test_the_most_lines_give_a_short_digest_and_more_are_refused(table):
    pairs = range(limits.COMMAND_LINES // 2)
    lines = [line for n in pairs for line in (f'ship "B{n}" at Hoth', f'jump "B{n}" to Naboo')]
    command(table.gm, "\n".join([*lines, "date"]), 422)
    assert len(cards(command(table.gm, "\n".join(lines)), "gm")) < 200
    assert len(table.gm.items("/v1/jumps")) == len(pairs)
