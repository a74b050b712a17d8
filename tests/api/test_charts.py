"""Charts as possessions, and the discoveries that the GM names."""

import pytest

from tests.archive.games import exported, imported
from tests.commands.chat import command

BASE = {"grid": "L-10", "sector": "Corusca", "region": "Core", "hidden": True}
LOOKUPS = (
    "/v1/galaxy/drawing",
    "/v1/systems",
    "/v1/systems?q=hav",
    "/v1/systems/Coruscant",
    "/v1/lanes",
    "/v1/sectors/Corusca",
    "/v1/charts",
    "/v1/cached-jumps",
    "/v1/events",
    "/v1/overview",
    "/v1/recap",
)
ASKED = (
    "lanes",
    "charts",
    "where is Haven",
    "nearby Coruscant",
    "sector Corusca",
    "quote to Havem",
)
BESIDE_A_BROWN_DWARF = {
    "astrogation": 1,
    "mishap_row": 12,
    "piloting": 30,
    "truncated": 3,
    "hazard_charted": 100,
    "bounty": 4,
}


@pytest.fixture(params=["saga", "d6"])
def game(request, new_table):
    """The party's Mynock and a rival's Shrike, with the hidden Haven on the private Ghost Run."""
    table = new_table(request.param)
    table.gm.put("/v1/systems/Haven", BASE)
    table.gm.put(
        "/v1/lanes/Ghost Run", {"systems": ["Coruscant", "Haven", "Kuat"], "private": True}
    )
    table.add_ship("Mynock", party=True)
    table.add_ship("Shrike", "Hoth")
    table.rival = table.crew_of("Shrike")
    return table


@pytest.fixture
def adrift(d6):
    d6.add_ship("Mynock", "Tatooine", party=True)
    d6.gm.jump("Mynock", "Naboo", rolls=BESIDE_A_BROWN_DWARF)
    d6.advance("1 year")
    return d6


def give(client, ship, *names, status=200, **fields):
    return client.post("/v1/charts", {"ship": ship, "charts": list(names), **fields}, status)


def charts(client, **query):
    return {each["name"]: each["kind"] for each in client.items("/v1/charts", **query)}


def go(table, client, ship, to):
    client.jump(ship, to, roll=500)
    table.advance("1 year")
    return client.ship(ship)["location"]


def all_it_sees(client):
    said = [client.request("POST", "/v1/commands", {"text": text}).json for text in ASKED]
    return [client.request("GET", path).json for path in LOOKUPS] + said


def test_a_crew_can_return_to_the_base_that_it_left(game):
    game.add_ship("Skiff", "Haven", party=True)
    game.add_ship("Guard", "Haven")
    go(game, game.player, "Skiff", "Coruscant")
    assert charts(game.player) == {"Haven": "system"}
    assert go(game, game.player, "Skiff", "Haven")["grid"] == "L-10"
    game.player.ship("Guard")


def test_a_lanes_chart_puts_it_and_its_hidden_stop_on_the_crews_map(game):
    before = game.player.get("/v1/overview")["map_version"]
    command(game.gm, "give Mynock chart Ghost Run")
    [told] = [each for each in game.player.events() if each["type"] == "chart.gained"]
    assert told["data"]["charts"] == ["Ghost Run", "Haven"]
    assert game.player.get("/v1/overview")["map_version"] != before
    assert game.player.get("/v1/lanes/Ghost Run")["systems"] == ["Coruscant", "Haven", "Kuat"]
    assert "Haven" in game.player.get("/v1/galaxy/drawing")["names"]
    assert game.player.get("/v1/systems", q="hav")["items"][0]["name"] == "Haven"
    for text in ("lanes", "charts", "where is Haven"):
        assert "Ghost Run" in command(game.player, text)["messages"][0]["content"]
    assert game.player.quote("Mynock", "Havem", 422)["suggestions"] == ["Haven"]
    assert game.player.post("/v1/plans", {"ship": "Mynock", "to": "Haven"})["legs"]


@pytest.mark.parametrize("holder", ["Mynock", "Shrike"])
def test_one_crews_charts_show_in_nothing_that_another_gets(game, holder):
    other = game.rival if holder == "Mynock" else game.player
    watchers = [other, game.gm.post("/v1/tokens", {"role": "player", "spectator": True})]
    watchers[1] = type(other)(game.send, watchers[1]["token"])
    before = list(map(all_it_sees, watchers))
    give(game.gm, holder, "Ghost Run")
    game.gm.request("POST", "/v1/cached-jumps", {"ship": holder, "to": "Haven"})
    assert list(map(all_it_sees, watchers)) == before


def test_the_partys_charts_are_not_posted_to_a_chat_that_another_crew_reads(game):
    give(game.gm, "Mynock", "Ghost Run")
    for client in (game.gm, game.player):
        for text in ("lanes", "where is Haven", "where is Coruscant", "nearby Coruscant", "charts"):
            public = [it for it in command(client, text)["messages"] if it["audience"] == "players"]
            assert "Haven" not in str(public) and "Ghost Run" not in str(public), text


def test_a_chart_is_copied_only_to_a_ship_beside_ones_own(game):
    give(game.gm, "Mynock", "Ghost Run")
    give(game.player, "Shrike", "Haven", status=404)
    game.edit_ship("Shrike", location="Coruscant")
    assert give(game.rival, "Mynock", "Haven", status=404)["code"] == "no_such_chart"
    assert command(game.player, "give Shrike chart Haven")["data"].keys() == {"name", "location"}
    assert charts(game.rival) == {"Haven": "system"}
    assert game.rival.events()[-1]["data"]["given_by"] == "Mynock"
    game.rival.get("/v1/lanes/Ghost Run", 404)
    game.gm.post("/v1/undo")
    assert charts(game.rival) == {}


def test_a_ship_without_the_chart_is_told_which_of_the_crews_has_it(game):
    game.add_ship("Skiff", party=True)
    give(game.gm, "Mynock", "Haven")
    refusal = game.player.quote("Skiff", "Haven", 409)
    assert refusal["code"] == "no_such_chart" and "Mynock" in refusal["detail"]


def test_a_copy_of_a_namesakes_chart_opens_no_secret(d6):
    d6.gm.put("/v1/systems/Haven", BASE)
    d6.gm.put("/v1/lanes/Ghost Run", {"systems": ["Coruscant", "Haven"], "private": True})
    for ship in ("Mynock", "Skiff"):
        d6.add_ship(ship, party=True)
    for name in ("Haven", "Ghost Run"):
        way = {"proximity": "adjacent_system", "with": ["Skiff"]}
        d6.player.jump("Mynock", name, roll=500, **way)
        d6.advance("1 month")
        d6.player.post("/v1/surveys", {"ship": "Mynock"})
        d6.advance("1 month")
        give(d6.player, "Skiff", name)
    assert charts(d6.player, ship="Skiff") == {"Ghost Run": "place", "Haven": "place"}
    d6.player.get("/v1/systems/Haven", 404)
    d6.player.get("/v1/lanes/Ghost Run", 404)


def test_the_gm_takes_away_even_the_way_to_where_a_ship_has_been(game):
    game.edit_ship("Mynock", location="Haven")
    assert game.player.happenings()[-1] == "chart.gained"
    command(game.gm, "take Mynock chart Haven", 409)
    game.edit_ship("Mynock", location="Kuat")
    game.player.delete("/v1/charts/Haven", 403, ship="Mynock")
    command(game.gm, "take Mynock chart Haven")
    game.player.get("/v1/systems/Haven", 404)


def test_what_a_ship_knows_follows_a_rename_and_a_late_hiding(game):
    game.edit_ship("Mynock", location="Kuat")
    game.gm.put("/v1/systems/Coruscant", {"hidden": True, "rename": "Centre"})
    assert charts(game.player) == {"Centre": "system"}
    assert charts(game.rival) == {}
    assert game.gm.items("/v1/charts")[0]["ships"] == ["Mynock"]


def test_a_slip_in_a_charts_name_gives_none_of_the_list(game):
    assert give(game.gm, "Mynock", "Haven", "Gost Run", status=404)["suggestions"] == ["Ghost Run"]
    assert charts(game.player) == {}


def test_a_survey_beside_a_hazard_says_once_what_the_scan_is_worth(adrift):
    assert adrift.player.post("/v1/surveys", {"ship": "Mynock"})["bounty"] == 4000
    assert "4,000 credits" in command(adrift.gm, "next")["messages"][0]["content"]
    assert "scan is worth 4,000 credits" in adrift.player.get("/v1/recap")["markdown"]
    assert adrift.gm.post("/v1/surveys", {"ship": "Mynock", "duration": "1h"})["bounty"] is None


def test_the_gm_names_a_discovery_and_its_finders_can_go_back(adrift):
    point = adrift.gm.ship("Mynock")["location"]
    adrift.player.post("/v1/surveys", {"ship": "Mynock"})
    adrift.advance()
    said = command(adrift.gm, "system Smuggler's Rest at Mynock")
    made, (own, public) = said["data"], said["messages"]
    assert "Know the way: Mynock" in own["content"] and public["audience"] == "players"
    assert (made["hidden"], made["grid"]) == (True, point["grid"])
    assert made["surroundings"] == point["surroundings"] == "near a brown dwarf"
    assert adrift.player.happenings()[-1] == "chart.gained"
    assert adrift.player.ship("Mynock")["private_charts"] == ["Smuggler's Rest"]
    go(adrift, adrift.player, "Mynock", "Naboo")
    assert adrift.player.quote("Mynock", "smuggler's rest")["destination"]["charted"]
    back = go(adrift, adrift.player, "Mynock", "Smuggler's Rest")
    assert (back["name"], back["surroundings"]) == ("Smuggler's Rest", "near a brown dwarf")
    assert "near a brown dwarf" in adrift.gm.request("GET", "/v1/galaxy").content.decode()


def test_a_discovery_can_be_public_and_can_be_undone(adrift):
    adrift.add_ship("Barge")
    before = adrift.gm.ship("Mynock")
    adrift.gm.put("/v1/systems/Rest", {"at": {"ship": "Mynock"}, "hidden": False}, 201)
    adrift.crew_of("Barge").get("/v1/systems/Rest")
    adrift.gm.post("/v1/undo")
    assert adrift.gm.ship("Mynock") == before


def test_a_discovery_needs_a_new_name_and_a_ship_that_is_off_the_map(adrift):
    adrift.add_ship("Barge", "Hoth")
    for name, ship, status in (
        ("Naboo", "Mynock", 422),
        ("Rest", "Barge", 409),
        ("Rest", "Z", 404),
    ):
        adrift.gm.put(f"/v1/systems/{name}", {"at": {"ship": ship}}, status)
    adrift.gm.get("/v1/systems/Rest", 404)


def test_a_survey_that_would_add_nothing_is_refused(d6):
    order = {"ship": "Falcon"}
    d6.add_ship(party=True)
    assert d6.player.post("/v1/surveys", order, 409)["code"] == "already_charted"
    d6.gm.put("/v1/systems/Coruscant", {"charted": False})
    d6.player.post("/v1/surveys", order)
    d6.advance()
    assert d6.player.post("/v1/surveys", order, 409)["code"] == "already_charted"


def test_charts_cached_jumps_and_flights_come_back_from_an_export(d6):
    d6.gm.put("/v1/systems/Haven", BASE | {"neighbours": {"Coruscant": "adjacent_system"}})
    d6.add_ship("Mynock", "Haven", party=True)
    go(d6, d6.player, "Mynock", "Coruscant")
    d6.player.post("/v1/cached-jumps", {"ship": "Mynock", "to": "Haven"})
    d6.player.post("/v1/sublight", {"ship": "Mynock", "hours": 3, "to": "the belt"})
    copy = imported(d6.send, exported(d6))
    for table in (d6, copy):
        table.advance("1 day")
        quote = table.player.quote("Mynock", "Haven")
        assert (quote["calculation"], quote["proximity"]) == ("cached", "adjacent_system")
        assert table.player.ship("Mynock")["sublight_label"] == "the belt"


@pytest.mark.parametrize("place", ["F-16", "The Maw", "Haven"])
def test_every_ship_at_a_discovery_knows_the_way_without_a_survey(game, place):
    way = {"squares": 1} if game.gm.get("/v1/campaign")["rules"] == "saga" else {"sectors": 1}
    game.edit_ship("Mynock", **({} if "squares" in way else {"long_range_sensors": True}))
    game.player.jump("Mynock", place, roll=500, **({} if place == "F-16" else way))
    game.advance("1 year")
    game.gm.put("/v1/systems/Rest", {"at": {"ship": "Mynock"}, "grid": "F-16"})
    go(game, game.player, "Mynock", "Hoth")
    assert charts(game.player) == {"Rest": "system"}
    assert "Rest" not in str(all_it_sees(game.rival))


def test_a_surveyed_point_is_revisited_by_the_name_that_charts_gives(adrift):
    point = adrift.gm.ship("Mynock")["location"]["name"]
    adrift.player.post("/v1/surveys", {"ship": "Mynock"})
    adrift.advance()
    go(adrift, adrift.player, "Mynock", "Naboo")
    assert f"“{point}”" in command(adrift.player, "charts")["messages"][0]["content"]
    quote = command(adrift.player, f"quote to {point}")["data"]
    assert (quote["to"]["name"], quote["destination"]["charted"]) == (point, True)
