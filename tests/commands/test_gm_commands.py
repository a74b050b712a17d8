"""The commands with which a GM corrects the game, edits the map and runs the clock."""

import pytest

from tests.commands.chat import audiences, cards, command
from tests.support.table import DAY


@pytest.fixture
def game(table):
    table.add_ship("Millennium Falcon", party=True, astrogation=30, backup_hyperdrive=12)
    table.add_ship("Slave I", astrogation=30)
    return table


def data(table, text):
    return command(table.gm, text)["data"]


def test_a_ship_is_moved_hidden_and_deleted(game):
    assert data(game, "move falcon to Naboo")["location"]["name"] == "Naboo"
    assert data(game, "move slave i beside falcon")["location"]["name"] == "Naboo"
    assert audiences(command(game.gm, "hide slave i")) == ["gm"]
    game.player.ship("Slave I", 404)
    command(game.gm, "reveal slave i")
    game.player.ship("Slave I")
    command(game.gm, "move Ghost to Naboo", 404)
    command(game.gm, "delete", 422)
    command(game.gm, "delete Slave I")
    game.gm.ship("Slave I", 404)


def test_a_hull_and_a_drive_are_mended_apart_or_together(d6):
    d6.add_ship(party=True)
    for part, mended in [("'s hull", ("none", "burnt_out")), (" drive", ("heavy", "ok"))]:
        command(d6.gm, "ship Falcon heavy damage, drive burnt out")
        ship = data(d6, f"mend Falcon{part}")
        assert (ship["damage"], ship["drives"]["main"]) == mended
    assert data(d6, "mend")["damage"] == "none"


def test_a_jump_is_amended_in_secret_corrected_for_all_and_voided(game):
    command(game.gm, "amend falcon to Hoth", 409)
    command(game.gm, "jump slave i to Naboo")
    assert set(audiences(command(game.gm, "amend slave i to Hoth arrives day 3"))) == {"gm"}
    (jump,) = game.gm.items("/v1/jumps")
    assert (jump["to"]["name"], jump["arrives_at"]) == ("Hoth", 3 * DAY)
    assert game.player.items("/v1/traces")[0]["to"]["name"] == "Naboo"
    command(game.gm, "correct slave i to Bespin")
    assert game.player.items("/v1/traces")[0]["to"]["name"] == "Bespin"
    command(game.gm, "amend slave i", 422)
    command(game.gm, "void slave i")
    assert game.gm.ship("Slave I")["location"]["name"] == "Coruscant"


def test_pulling_out_ends_the_leg_of_a_voyage_at_once(game):
    command(game.gm, "voyage falcon to Tatooine")
    command(game.gm, "advance 2 days")
    assert data(game, "pull falcon out")["outcome"]["result"] == "interrupted"
    assert game.gm.ship("Millennium Falcon")["status"] == "idle"
    voyage = data(game, "resume falcon")
    assert (voyage["status"], voyage["to"]["name"]) == ("under_way", "Tatooine")
    command(game.gm, "resume slave i", 409)


def test_a_repair_is_quoted_without_being_begun(game):
    command(game.gm, "ship falcon drive stressed mechanics 4")
    quote = command(game.player, "quote repair falcon 2 hands")
    body = {"ship": "Millennium Falcon", "unskilled_aid": 2}
    assert quote["data"] == game.player.post("/v1/repair-quotes", body)
    assert "DC: 15" in cards(quote, "players") and "60%" in cards(quote, "players")
    assert game.gm.ship("Millennium Falcon")["status"] == "idle"


def test_witnesses_are_added_to_those_named_before(game):
    game.add_ship("Latecomer", "Hoth")
    game.add_ship("Straggler", "Hoth")
    command(game.gm, "witness Latecomer for slave i", 409)
    command(game.gm, "jump slave i to Naboo unposted")
    command(game.gm, "witness Latecomer for slave i")
    assert data(game, "witness straggler for slave i")["witnesses"] == ["Latecomer", "Straggler"]


def test_charts_are_given_and_taken(d6, game):
    d6.add_ship("Lantern", party=True, private_charts=["Hoth"])
    command(d6.gm, "system Verge at F-16 hidden")
    command(d6.gm, "lane Old Road via Naboo, Verge private")
    given = data(d6, "give Lantern chart verge, old road")["private_charts"]
    assert sorted(given) == ["Hoth", "Old Road", "Verge"]
    assert "Verge" in cards(command(d6.gm, "give Lantern chart Verj", 404), "gm")
    assert data(d6, "take Lantern charts Hoth and Old Road")["private_charts"] == ["Verge"]
    assert data(game, "give falcon chart Hoth")["private_charts"] == ["Hoth"]


def test_the_map_is_edited(game):
    verge = data(game, "system Verge at f16 hidden sector Far Reach region Wild Space")
    assert verge == game.gm.get("/v1/systems/Verge")
    assert (verge["grid"], verge["sector"], verge["hidden"]) == ("F-16", "Far Reach", True)
    assert data(game, "reveal verge") == verge | {"hidden": False}
    assert "Tatooine" in cards(command(game.gm, "system Tatoine hidden", 404), "gm")
    assert data(game, "lane Road to Verge via Hoth, Verge discount 20")["discount"] == 20
    assert "Road to Verge: Hoth to Verge" in cards(command(game.player, "lanes"), "players")
    assert data(game, "sector Far Reach borders Anoat")["adjacent"] == ["Anoat"]
    assert data(game, "system Hoth rename to Ice")["name"] == "Ice"
    assert data(game, "lane Hydian Way rename Long Way")["name"] == "Long Way"
    command(game.gm, "delete lane road to verge")
    command(game.gm, "delete system Verge")
    game.gm.get("/v1/lanes/Road%20to%20Verge", 404)
    game.gm.get("/v1/systems/Verge", 404)


def test_looking_at_the_map_shows_the_players_only_what_they_may_find(game):
    command(game.gm, "system Verge at L-9 hidden")
    game.add_ship("Lurker", "Tatooine")
    game.add_ship("Shadow", hidden=True)
    for text in ("nearby", "nearby Coruscant", "where is Tatooine?", "where is coruscant"):
        told = command(game.gm, text)
        assert cards(told, "players") == cards(command(game.player, text), "players"), text
        assert not any(name in cards(told, "players") for name in ("Verge", "Lurker", "Shadow"))
    assert "Verge: L-9" in cards(command(game.gm, "nearby"), "gm")
    assert "R-16" in cards(command(game.player, "where is Tatooine"), "players")
    assert audiences(command(game.gm, "where is Verge")) == ["gm"]
    assert audiences(command(game.gm, "nearby Verge")) == ["gm"]
    assert "Verge?" not in cards(command(game.player, "where is Verg", 404), "sender")


def test_house_rules_are_shown_as_they_are_typed(game):
    typed = "crew rolls ask, blind on, trace lifetime 3 days, calendar Day 120, 2 ABY"
    rules = data(game, f"rule {typed}")["house_rules"]
    assert (rules["crew_rolls"], rules["blind"], rules["trace_lifetime"]) == ("ask", True, 3 * DAY)
    for line in cards(command(game.gm, "rules"), "gm").splitlines()[1:]:
        assert data(game, f"rule {line}")["house_rules"] == rules, line
    command(game.gm, "rule trace lifetime 3", 422)


def test_a_house_rule_that_is_a_table_is_set_row_by_row(d6):
    command(d6.gm, "rule regions Hutt Space mid rim")
    ruled = data(d6, "rule regions Inner Rim 50%, wild die off")["house_rules"]
    assert ruled["regions"] == {"hutt space": "mid_rim", "inner rim": 50}
    assert data(d6, "rule regions none")["house_rules"]["regions"] == {}


def test_the_clock_is_run_and_undo_asks_before_it_turns_it_back(game):
    assert data(game, "clock 1 hour a minute")["rate"] == 60
    assert data(game, "clock a week per hour")["rate"] == 7 * 24
    assert data(game, "run the clock at x86400")["rate"] == 86_400
    command(game.gm, "ship Oops at Hoth")
    game.send.pass_real_time(1)
    asked = command(game.gm, "undo", 409)
    assert "adding Oops" in cards(asked, "gm") and "turns the clock back" in cards(asked, "gm")
    game.gm.ship("Oops")
    command(game.gm, asked["messages"][0]["actions"][0]["text"])
    game.gm.ship("Oops", 404)
    command(game.gm, "clock 60")
    assert data(game, "pause")["rate"] == 0


def test_a_player_has_none_of_these(game):
    for text in ("move to Hoth", "hide Hoth", "mend", "delete falcon", "rule blind", "pause"):
        command(game.player, text, 403)
