"""Renaming a system or a lane."""

from tests.support.table import assert_refused

HAVEN = {"grid": "O-13", "region": "Core", "hidden": True}


def test_a_renamed_system_keeps_its_lanes_its_secrecy_its_ships_and_their_charts(d6):
    d6.gm.put("/v1/systems/Havne", HAVEN)
    d6.gm.put("/v1/lanes/Back Way", {"systems": ["Coruscant", "Havne"], "private": True})
    d6.add_ship("Lurker", "Havne")
    d6.add_ship(party=True, private_charts=["havne", "Back Way"])
    before = d6.player.quote("Falcon", "Havne")
    assert d6.gm.put("/v1/systems/Havne", {"rename": "Haven"}, 200)["hidden"]
    assert d6.gm.put("/v1/lanes/Back Way", {"rename": "Tin Run"}, 200)["systems"][1] == "Haven"
    for gone in ("systems/Havne", "lanes/Back Way"):
        d6.gm.get(f"/v1/{gone}", 404)
    d6.player.get("/v1/systems/Haven", 404)
    assert d6.gm.ship("Lurker")["location"]["name"] == "Haven"
    assert d6.gm.ship("Falcon")["private_charts"] == ["Haven", "Tin Run"]
    assert d6.player.quote("Falcon", "Haven")["travel_seconds"] == before["travel_seconds"]
    for _ in range(2):
        d6.gm.post("/v1/undo", {})
    assert d6.gm.ship("Lurker")["location"]["name"] == "Havne"
    assert d6.gm.get("/v1/lanes/Back Way")["systems"] == ["Coruscant", "Havne"]


def test_a_rename_takes_no_other_name_and_waits_for_ships_on_their_way(table):
    def rename(old, new, status):
        return table.gm.put(f"/v1/systems/{old}", {"rename": new}, status)

    assert_refused(rename("Hoth", "bespin", 422), "name_taken", "Bespin")
    assert rename("Hotth", "Ice", 422)["code"] == "not_on_map"
    table.add_ship()
    table.gm.jump("Falcon", "Hoth", roll=100)
    assert_refused(rename("Hoth", "Ice", 409), "system_in_use", "Falcon")
    rename("Hoth", "HOTH", 200)
    table.advance()
    rename("Hoth", "Ice", 200)
    assert table.gm.ship("Falcon")["location"]["name"] == "Ice"
