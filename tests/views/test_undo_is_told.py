"""Players hear of an undo only if it takes back something that they knew, or moves the clock."""

import pytest

from tests.commands.chat import audiences, command

SECRET = {
    "a hidden ship's jump": lambda t: t.gm.jump("Shade", "Kuat"),
    "a far ship's unposted jump": lambda t: t.gm.jump("Far", "Kuat", posted=False),
    "a far ship's sheet": lambda t: t.edit_ship("Far", hyperdrive=3),
    "the sheet of a ship beside them": lambda t: t.edit_ship("Near", hyperdrive=3),
    "a hidden ship beside them": lambda t: t.add_ship("Lurker", hidden=True),
    "a beacon on them": lambda t: t.gm.post("/v1/beacons", {"ship": "Shade", "quarry": "Falcon"}),
    "a stowaway": lambda t: t.gm.post("/v1/dockings", {"ship": "Shade", "carrier": "Falcon"}),
    "a field far away": lambda t: t.gm.post("/v1/interdictions", {"ship": "Far"}),
    "the GM's note": lambda t: t.gm.post("/v1/agenda", {"in": "1d", "note": "Ambush"}),
    "a hidden system": lambda t: t.gm.put("/v1/systems/Haven", {"grid": "L-10", "hidden": True}),
    "their ship being sure": lambda t: t.edit_ship("Falcon", sure=True),
}
THE_PARTYS = {
    "their jump": lambda t: t.gm.jump("Falcon", "Kuat", posted=False),
    "their sheet": lambda t: t.edit_ship("Falcon", hyperdrive=3),
    "their own note": lambda t: t.player.post(
        "/v1/agenda", {"in": "1d", "jump": {"ship": "Falcon", "to": "Kuat"}}
    ),
    "a ship beside them": lambda t: t.add_ship("Newcomer"),
    "hiding a ship beside them": lambda t: t.edit_ship("Near", hidden=True),
    "renaming a ship beside them": lambda t: t.edit_ship("Near", rename="Nigh"),
    "a departure that they saw": lambda t: t.gm.jump("Near", "Kuat", posted=False),
}
PUBLIC = {
    "an advance": lambda t: t.advance("1h"),
    "a posted jump": lambda t: t.gm.jump("Far", "Kuat"),
    "a system": lambda t: t.gm.put("/v1/systems/Haven", {"grid": "L-10"}),
    "a house rule": lambda t: t.gm.patch("/v1/campaign", {"house_rules": {"blind": True}}),
    "a note for all": lambda t: t.gm.post(
        "/v1/agenda", {"in": "1d", "note": "Market", "audience": "players"}
    ),
}


@pytest.fixture
def game(table):
    table.add_ship(party=True)
    table.add_ship("Near")
    table.add_ship("Shade", hidden=True)
    table.add_ship("Far", "Hoth")
    table.add_ship("Rival", "Naboo")
    table.rival = table.crew_of("Rival")
    return table


@pytest.mark.parametrize("step", [*SECRET, *THE_PARTYS, *PUBLIC])
def test_an_undo_is_told_to_those_who_knew(game, step):
    (SECRET | THE_PARTYS | PUBLIC)[step](game)
    assert audiences(command(game.gm, "undo"))[0] == ("gm" if step in SECRET else "players")
    heard = ["campaign.undone" in each.happenings() for each in (game.gm, game.player, game.rival)]
    assert heard == [True, step not in SECRET, step in PUBLIC]


def test_a_secret_step_stays_secret_behind_a_public_one_that_was_undone(game):
    game.gm.jump("Shade", "Kuat")
    game.gm.jump("Far", "Kuat")
    assert [audiences(command(game.gm, "undo"))[0] for _ in range(2)] == ["players", "gm"]


def test_an_undo_that_pauses_the_clock_is_told_to_all(game):
    game.gm.patch("/v1/clock", {"rate": 60})
    game.gm.jump("Shade", "Kuat")
    command(game.gm, "undo")
    assert "campaign.undone" in game.rival.happenings()
