"""Renaming a ship, a system or a lane, and deleting a system."""

import json

import pytest

from astrogate import limits
from astrogate.campaign.records.record import encode
from tests.archive.games import d6_game, fleet, fleet_game, saga_game
from tests.support.in_memory import InMemory
from tests.support.references import all_records, dangling_references
from tests.support.table import assert_refused

HAVEN = {"grid": "O-13", "region": "Core", "hidden": True}


def test_a_renamed_system_keeps_its_lanes_its_secrecy_its_ships_and_their_charts(d6):
    d6.gm.put("/v1/systems/Havne", HAVEN)
    d6.gm.put("/v1/lanes/Back Way", {"systems": ["Coruscant", "Havne"], "private": True})
    d6.add_ship("Lurker", "Havne")
    d6.add_ship(party=True, private_charts=["havne", "Back Way"])
    d6.add_ship("Stranger")
    stranger = d6.crew_of("Stranger")
    before = d6.player.quote("Falcon", "Havne")
    assert d6.gm.put("/v1/systems/Havne", {"rename": "Haven"}, 200)["hidden"]
    assert d6.gm.put("/v1/lanes/Back Way", {"rename": "Tin Run"}, 200)["systems"][1] == "Haven"
    for gone in ("systems/Havne", "lanes/Back Way"):
        d6.gm.get(f"/v1/{gone}", 404)
    stranger.get("/v1/systems/Haven", 404)
    d6.player.get("/v1/systems/Haven")
    assert d6.gm.ship("Lurker")["location"]["name"] == "Haven"
    assert d6.gm.ship("Falcon")["private_charts"] == ["Haven", "Tin Run"]
    assert d6.player.quote("Falcon", "Haven")["travel_seconds"] == before["travel_seconds"]
    for _ in range(2):
        d6.gm.post("/v1/undo", {})
    assert d6.gm.ship("Lurker")["location"]["name"] == "Havne"
    assert d6.gm.get("/v1/lanes/Back Way")["systems"] == ["Coruscant", "Havne"]


def test_a_rename_takes_no_other_name_and_reaches_ships_on_their_way(table):
    def rename(old, new, status):
        return table.gm.put(f"/v1/systems/{old}", {"rename": new}, status)

    assert_refused(rename("Hoth", "bespin", 422), "name_taken", "Bespin")
    assert rename("Hotth", "Ice", 422)["code"] == "not_on_map"
    table.add_ship()
    table.gm.jump("Falcon", "Hoth", roll=100)
    rename("Hoth", "HOTH", 200)
    rename("Hoth", "Ice", 200)
    assert table.advance()["events"][0]["data"]["to"]["name"] == "Ice"
    assert table.gm.ship("Falcon")["location"]["name"] == "Ice"


def rename_system(table, old="Corellia", new="Five Brothers", **fields):
    table.gm.put(f"/v1/systems/{old}", {"rename": new, **fields}, 200)


def place_of(table, ship):
    return table.gm.ship(ship)["location"]["name"]


def with_a_field(table):
    table.add_ship("Grappler", "Corellia", hidden=True)
    table.add_ship("Held", "Corellia", party=True)
    table.gm.post("/v1/interdictions", {"ship": "Grappler"})


def correct_and_delete(table):
    table.gm.put("/v1/systems/Corellia", {"grid": "N-12"})
    table.gm.delete("/v1/systems/Corellia")


def correct_and_import_another_map(table):
    table.gm.put("/v1/systems/Corellia", {"grid": "N-12"})
    table.gm.put("/v1/galaxy", data=b"name,grid\nCoruscant,L-9\nHoth,K-18\n")


@pytest.mark.parametrize(
    "edit", [rename_system, correct_and_delete, correct_and_import_another_map]
)
def test_a_gravity_well_outlasts_an_edit_of_its_system(table, edit):
    with_a_field(table)
    edit(table)
    assert table.gm.jump("Held", "Coruscant", 409)["code"] == "gravity_well"
    [field] = table.gm.items("/v1/interdictions")
    assert field["location"] == table.gm.ship("Held")["location"]


def test_a_mass_shadow_outlasts_a_rename(d6):
    with_a_field(d6)
    dc = d6.gm.quote("Held", "Coruscant")["dc"]
    rename_system(d6)
    assert d6.gm.quote("Held", "Coruscant")["dc"] == dc == 36


def test_a_ship_is_pulled_out_at_the_renamed_system_and_its_voyage_resumes(table):
    with_a_field(table)
    table.add_ship(astrogation=40)
    table.gm.post("/v1/voyages", {"ship": "Falcon", "to": "Naboo", "via": ["Corellia"]})
    rename_system(table)
    table.advance("30d")
    assert place_of(table, "Falcon") == "Five Brothers"
    rename_system(table, "Naboo", "Theed")
    table.edit_ship("Falcon", rename="Envoy")
    table.gm.delete("/v1/ships/Grappler")
    [voyage] = table.gm.items("/v1/voyages")
    table.gm.post("/v1/voyages", voyage["resume"], 201)
    table.advance("60d")
    assert place_of(table, "Envoy") == "Theed"


def test_a_beacon_leads_to_the_renamed_system(table):
    table.add_ship("Falcon", "Corellia")
    table.add_ship("Hunter", astrogation=40)
    table.gm.post("/v1/beacons", {"ship": "Hunter", "quarry": "Falcon"})
    rename_system(table)
    table.gm.post("/v1/pursuits", {"ship": "Hunter", "quarry": "Falcon"})
    table.advance("30d")
    assert table.gm.items("/v1/pursuits")[0]["status"] == "caught"


def test_an_old_trace_can_be_followed_after_renames(table):
    table.add_ship()
    table.add_ship("Hunter", astrogation=40)
    table.gm.jump("Falcon", "Corellia", roll=40)
    table.advance("30d")
    rename_system(table)
    rename_system(table, "Coruscant", "Imperial Center")
    table.edit_ship("Falcon", rename="Envoy")
    table.gm.post("/v1/pursuits", {"ship": "Hunter", "quarry": "Envoy"})
    table.advance("30d")
    assert place_of(table, "Hunter") == "Five Brothers"


def seen_by_players(table):
    lists = ("agenda", "jumps", "traces", "voyages", "pursuits", "beacons", "events", "ships")
    seen = [table.player.items(f"/v1/{name}") for name in lists]
    return json.dumps([seen, table.player.get("/v1/overview"), table.player.get("/v1/recap")])


@pytest.mark.parametrize("at_once", [True, False])
def test_players_never_see_the_new_name_of_a_hidden_system(table, at_once):
    table.add_ship(party=True)
    table.add_ship("Trader", astrogation=40)
    table.gm.jump("Trader", "Kuat")
    due = {"note": "Deliver", "ship": "Falcon", "place": "Kuat", "in": "40d"}
    table.player.post("/v1/agenda", due)
    table.player.post("/v1/agenda", {"in": "90d", "jump": {"ship": "Falcon", "to": "Kuat"}})
    if not at_once:
        table.gm.put("/v1/systems/Kuat", {"hidden": True})
    rename_system(table, "Kuat", "Black Yards", hidden=True)
    assert not dangling_references(table)
    assert "Kuat" in seen_by_players(table) and "Black" not in seen_by_players(table)
    table.advance("30d")
    assert "Black" not in seen_by_players(table)
    assert place_of(table, "Trader") == "Black Yards"
    table.edit_ship("Falcon", location="Black Yards")
    [reminder] = [it for it in table.advance("10d")["events"] if it["type"] == "agenda.due"]
    assert reminder["data"]["met"]


def test_revealing_a_system_gives_players_its_new_name(table):
    table.add_ship(party=True)
    table.player.post("/v1/agenda", {"note": "Go", "ship": "Falcon", "place": "Kuat", "in": "40d"})
    rename_system(table, "Kuat", "Black Yards", hidden=True)
    table.gm.put("/v1/systems/Black Yards", {"hidden": False})
    assert table.player.items("/v1/agenda")[0]["place"] == "Black Yards"


def test_players_keep_the_old_name_of_a_ship_that_was_renamed_in_hiding(table):
    table.add_ship(party=True)
    table.add_ship("Slave I", astrogation=40)
    table.gm.jump("Slave I", "Corellia")
    table.player.post("/v1/agenda", {"in": "90d", "jump": {"ship": "Falcon", "follow": "Slave I"}})
    table.advance("30d")
    table.edit_ship("Slave I", hidden=True, rename="Honest Trader")
    assert "Slave I" in seen_by_players(table) and "Honest" not in seen_by_players(table)


@pytest.mark.parametrize("game", [saga_game, d6_game, fleet_game])
def test_a_game_in_which_everything_is_renamed_goes_as_it_would_have(game):
    table, twin = game(InMemory()), game(InMemory())
    for each in (table, twin):
        each.gm.post("/v1/tokens", {"role": "player", "ships": list(fleet(each))})
    ships = list(fleet(table))
    named = json.dumps(
        [table.gm.items(f"/v1/{it}") for it in ("ships", "jumps", "voyages", "agenda")]
    )
    systems = [it["name"] for it in table.gm.items("/v1/systems") if f'"{it["name"]}"' in named]
    for name in ships:
        table.edit_ship(name, rename=name[::-1])
    for name in systems:
        rename_system(table, name, name[::-1])
    assert not dangling_references(table)
    stored = b"".join(encode(it) for it in all_records(table) if it.follows_renames).decode()
    stored = stored.replace('"sector":"Kuat"', "")
    assert [name for name in ships + systems if f'"{name.lower()}"' in stored.lower()] == []

    for each in (table, twin):
        each.advance("60d")
    assert table.gm.happenings() == twin.gm.happenings()
    backwards = {name[::-1]: (state, at[::-1]) for name, (state, at) in fleet(twin).items()}
    assert fleet(table) == backwards


def test_a_token_keeps_its_ship_through_a_rename_and_its_undo(table):
    table.add_ship()
    crew = table.crew_of("Falcon")
    table.gm.jump("Falcon", "Hoth", roll=100)
    assert table.edit_ship("falcon", rename="Envoy")["name"] == "Envoy"
    table.gm.ship("Falcon", 404)
    table.add_ship("Falcon")
    assert [ship["name"] for ship in crew.items("/v1/ships")] == ["Envoy"]
    assert table.gm.items("/v1/tokens")[-1]["ships"] == ["Envoy"]
    table.gm.post("/v1/undo")
    assert table.gm.post("/v1/undo")["undone"] == "renaming Falcon to Envoy"
    assert crew.ship("Falcon")["status"] == "in_hyperspace"
    assert table.advance("90d", stop_for_party=True)["events"][0]["type"] == "jump.arrived"
    crew.jump("Falcon", "Bespin")


def test_a_ship_takes_no_name_that_is_in_use(table):
    for name in ("Falcon", "Ghost", "Wreck"):
        table.add_ship(name)
    table.crew_of("Wreck")
    table.gm.delete("/v1/ships/Wreck")
    for name in ("ghost", "Wreck"):
        assert table.edit_ship("Falcon", 422, rename=name)["code"] == "already_exists"
    table.gm.put("/v1/ships/Flacon", {"location": "Hoth", "rename": "Envoy"}, 404)
    assert table.edit_ship("Falcon", rename="FALCON")["name"] == "FALCON"


def test_a_rename_leaves_a_deleted_namesake_and_the_oldest_history_alone(table, monkeypatch):
    monkeypatch.setattr(limits, "RENAMED_HISTORY", 2)
    for stops in (["Hoth"], ["Kuat", "Naboo", "Bespin"]):
        table.gm.request("DELETE", "/v1/ships/Falcon")
        table.add_ship(astrogation=100)
        for stop in stops:
            table.gm.jump("Falcon", stop)
            table.advance()
    table.edit_ship("Falcon", rename="Envoy")
    names = [jump["ship"] for jump in table.gm.items("/v1/jumps")]
    assert names == ["Falcon", "Falcon", "Envoy", "Envoy"]
    monkeypatch.undo()
    table.edit_ship("Envoy", rename="Falcon")
    table.edit_ship("Falcon", rename="Envoy")
    assert [jump["ship"] for jump in table.gm.items("/v1/jumps")] == ["Falcon", *["Envoy"] * 3]


@pytest.mark.parametrize("is_party", [True, False])
def test_a_crew_that_knows_the_way_keeps_its_orders_for_a_renamed_hidden_system(d6, is_party):
    d6.gm.put("/v1/systems/Haven", HAVEN)
    d6.add_ship(party=is_party, private_charts=["Haven"], sure=True)
    d6.add_ship("Ghost")
    crew, others = d6.player if is_party else d6.crew_of("Falcon"), d6.crew_of("Ghost")
    trip = {"ship": "Falcon", "to": "Haven"}
    crew.post("/v1/agenda", {"in": "400d", "jump": trip})
    crew.post("/v1/cached-jumps", trip)
    [leg] = crew.post("/v1/voyages", trip)["legs"]
    d6.advance("2h")
    d6.gm.post(f"/v1/jumps/{leg}/interruption")
    d6.gm.put("/v1/systems/Haven", {"rename": "Refuge"})
    assert crew.items("/v1/cached-jumps")[0]["to"]["name"] == "Refuge"
    assert crew.items("/v1/voyages")[0]["resume"]["to"] == "Refuge"
    d6.advance("500d")
    assert crew.ship("Falcon")["location"]["name"] == "Refuge"
    lists = ("events", "agenda", "traces", "jumps", "voyages")
    assert "Refuge" not in str([others.items(f"/v1/{each}") for each in lists])
