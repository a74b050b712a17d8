"""The distances that the GM stores between two systems."""

import pytest

from tests.commands.chat import command
from tests.support.table import HOUR

WORLDS = ("Harrow", "Brine", "Kolt")
HOURS = {
    "same_system": 1,
    "adjacent_system": 2,
    "same_sector": 4,
    "across_sector": 6,
    "border_world": 7,
    "adjacent_sector": 10,
}


@pytest.fixture
def home(d6):
    for name in WORLDS:
        facts = {"grid": "F-16", "sector": "Tamber", "region": "Core", "development": "industrial"}
        d6.gm.put(f"/v1/systems/{name}", facts)
    d6.add_ship("Mynock", "Harrow", party=True, astrogation="9D")
    return d6


def store(table, name, status=200, **neighbours):
    return table.gm.put(f"/v1/systems/{name}", {"neighbours": neighbours}, status)


def neighbours(client, name):
    return client.get(f"/v1/systems/{name}")["neighbours"]


@pytest.mark.parametrize("band", HOURS)
def test_a_band_holds_both_ways_and_is_no_estimate(home, band):
    store(home, "Brine", Harrow=band)
    there = home.player.quote("Mynock", "Brine")
    back = home.player.quote("Mynock", "Harrow", **{"from": "Brine"})
    for quote in (there, back):
        assert (quote["travel_seconds"], quote["assumed"]) == (HOURS[band] * HOUR, [])


def test_null_removes_one_and_undo_brings_it_back(home):
    store(home, "Harrow", brine="adjacent_system", Kolt="across_sector")
    assert store(home, "Brine", Harrow=None)["neighbours"] == {}
    assert neighbours(home.player, "Harrow") == {"Kolt": "across_sector"}
    home.gm.post("/v1/undo")
    assert neighbours(home.player, "Brine") == {"Harrow": "adjacent_system"}


def test_a_plan_goes_round_by_near_neighbours(home):
    store(home, "Brine", Harrow="adjacent_system", Kolt="adjacent_system")
    store(home, "Harrow", Kolt="across_sector")
    plan = home.player.post("/v1/plans", {"ship": "Mynock", "to": "Kolt"})
    assert [leg["to"]["name"] for leg in plan["legs"]] == ["Brine", "Kolt"]


def test_they_follow_a_rename_and_go_with_a_deletion(home):
    store(home, "Harrow", Brine="adjacent_system")
    home.gm.put("/v1/systems/Brine", {"rename": "Salt"})
    assert neighbours(home.gm, "Harrow") == {"Salt": "adjacent_system"}
    home.gm.delete("/v1/systems/Salt")
    for name in ("Salt", "Brine"):
        assert home.gm.put(f"/v1/systems/{name}", {"grid": "F-16"})["neighbours"] == {}


def test_a_hidden_neighbour_shows_in_nothing_that_players_get(home):
    home.gm.put("/v1/systems/Kolt", {"hidden": True})
    paths = ("/v1/systems/Harrow", "/v1/sectors/Tamber", "/v1/overview")
    before = [home.player.get(path) for path in paths]
    store(home, "Harrow", Kolt="adjacent_system")
    assert [home.player.get(path) for path in paths] == before
    assert before[1]["systems"] == ["Brine", "Harrow"]


@pytest.mark.parametrize(
    "given",
    [{"Brin": "adjacent_system"}, {"Harrow": "same_sector"}, {"Brine": "near"}, {"Brine": []}],
)
def test_a_bad_neighbour_changes_nothing(home, given):
    store(home, "Harrow", 422, Kolt="same_sector", **given)
    assert neighbours(home.gm, "Harrow") == {}


def test_they_are_kept_through_the_maps_export_and_import(home, new_table):
    home.gm.put("/v1/systems/Dock: 7", {"grid": "F-16", "neighbours": {"Brine": "same_system"}})
    store(home, "Harrow", Brine="adjacent_system", Kolt="across_sector")
    file = home.gm.request("GET", "/v1/galaxy").content
    other = new_table("d6")
    report = other.gm.put("/v1/galaxy", data=file)
    assert (report["skipped"], report["unread_columns"]) == ([], [])
    for name in (*WORLDS, "Dock: 7"):
        assert neighbours(other.gm, name) == neighbours(home.gm, name) != {}


def test_a_file_replaces_them_only_if_it_has_their_column(home):
    store(home, "Harrow", Brine="across_sector")
    home.gm.put("/v1/galaxy", data="name,grid\nHarrow,F-16\nBrine,F-16\nKolt,F-16")
    assert neighbours(home.gm, "Harrow") == {"Brine": "across_sector"}
    file = "name,grid,distances\nHarrow,F-16,Kolt | Nowhere | Brine: far\nBrine,F-16,\nKolt,F-16,"
    report = home.gm.put("/v1/galaxy", data=file)
    assert neighbours(home.gm, "Harrow") == {"Kolt": "adjacent_system"}
    assert (report["changed"], len(report["notes"])) == (3, 2)


def test_a_new_system_gets_its_sectors_region_if_all_agree(home):
    new = home.gm.put("/v1/systems/Vesk", {"sector": "tamber"})
    assert (new["region"], new["region_assumed"]) == ("Core", True)
    home.gm.put("/v1/systems/Kolt", {"region": "Colonies"})
    assert home.gm.put("/v1/systems/Osk", {"sector": "Tamber"})["region"] is None


def test_chat_stores_and_lists_them(home):
    said = command(home.gm, "system Harrow adjacent Brine, Kolt")
    assert said["data"]["neighbours"] == dict.fromkeys(("Brine", "Kolt"), "adjacent_system")
    assert "Adjacent system: Brine and Kolt" in said["messages"][0]["content"]
    changed = command(home.gm, "system Harrow across Kolt estimate Brine")
    assert changed["data"]["neighbours"] == {"Kolt": "across_sector"}
    [card] = command(home.player, "sector Tamber")["messages"]
    assert "Brine, Harrow and Kolt" in card["content"]
    command(home.player, "sector Tamber borders Arkanis", 403)


def test_worlds_without_a_region_are_named_with_the_command_that_gives_one(d6):
    for name in ("Harrow", "Brine"):
        [card] = command(d6.gm, f"system {name} at S-17 sector Tamber")["messages"]
        assert f"system {name} region" in card["content"]
    d6.add_ship("Mynock", "Harrow", party=True)
    [refusal] = command(d6.player, "quote to Brine", 422)["messages"]
    assert "Harrow or Brine" in refusal["content"] and "system Brine region" in refusal["content"]
    command(d6.gm, "system Brine region Outer Rim")
    command(d6.player, "quote to Brine")
