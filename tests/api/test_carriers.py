"""Ships aboard other ships."""

import json

import pytest

from tests.support.random_play import everything
from tests.support.table import DAY, assert_refused, ship_path


def dock(client, ship, carrier, status=200):
    return client.post("/v1/dockings", {"ship": ship, "carrier": carrier}, status)


def place(table, name):
    return (table.gm.ship(name)["location"] or {}).get("name")


@pytest.fixture
def fleet(table):
    table.add_ship("Relentless", astrogation=40)
    table.add_ship("Shuttle", mechanics=20)
    table.add_ship("TIE", hyperdrive=None)
    dock(table.gm, "TIE", "Shuttle")
    dock(table.gm, "Shuttle", "Relentless")
    return table


def test_a_ship_is_wherever_its_carrier_is(fleet):
    tie = fleet.gm.ship("TIE")
    assert (tie["status"], tie["aboard"]) == ("aboard", "Shuttle")
    assert fleet.gm.ship("Relentless")["carrying"] == ["Shuttle"]
    assert_refused(fleet.gm.jump("Shuttle", "Naboo", 409), "aboard_carrier", "Launch")
    fleet.gm.jump("Relentless", "Naboo")
    assert place(fleet, "TIE") is None
    assert dock(fleet.gm, "Shuttle", None, 409)["code"] == "in_hyperspace"
    fleet.advance()
    assert dock(fleet.gm, "Shuttle", None)["status"] == "idle"
    assert place(fleet, "TIE") == "Naboo"
    fleet.edit_ship("Shuttle", location="Hoth")
    assert [place(fleet, it) for it in ("TIE", "Relentless")] == ["Hoth", "Naboo"]


def test_a_repair_in_the_hangar_counts_as_docked_even_in_hyperspace(fleet):
    fleet.edit_ship("Shuttle", drives={"main": "stressed"})
    fleet.gm.jump("Relentless", "Tatooine")
    repair = fleet.gm.post("/v1/repairs", {"ship": "Shuttle"}, 201)
    assert (repair["seconds_per_check"], repair["modifiers"]) == (DAY, [])
    fleet.advance("2d")
    shuttle = fleet.gm.ship("Shuttle")
    assert (shuttle["drives"]["main"], shuttle["location"]) == ("ok", None)


def test_docking_in_open_space_improves_a_repair_and_launching_undoes_that(table):
    for name in ("Relentless", "Shuttle"):
        table.add_ship(name, "O-13", mechanics=20, drives={"main": "stressed"})
    path = f"/v1/repairs/{table.gm.post('/v1/repairs', {'ship': 'Shuttle'})['id']}"
    for carrier, days in (("Relentless", 1), (None, 7)):
        dock(table.gm, "Shuttle", carrier)
        assert table.gm.get(path)["seconds_per_check"] == days * DAY


def test_a_hangar_is_a_workshop_and_a_shelter_until_the_carrier_is_wrecked(d6):
    d6.add_ship("Relentless")
    d6.add_ship("Shuttle", drives={"main": "overloaded"}, repair="20D")
    d6.gm.post("/v1/repairs", {"ship": "Shuttle"}, 409)
    dock(d6.gm, "Shuttle", "Relentless")
    d6.gm.post("/v1/repairs", {"ship": "Shuttle"}, 201)
    d6.gm.jump("Relentless", "Corellia", roll=1, rolls={"mishap_row": 20, "damage": 99})
    d6.advance("30d")
    wreck, shuttle = d6.gm.ship("Relentless"), d6.gm.ship("Shuttle")
    assert (wreck["status"], shuttle["status"], shuttle["damage"]) == ("destroyed", "idle", "none")
    assert shuttle["location"] == wreck["location"]


@pytest.mark.parametrize(
    ("ship", "carrier", "status", "code", "named"),
    [
        ("Relentless", "TIE", 409, "carrier_ring", ["Launch TIE"]),
        ("TIE", "TIE", 422, "invalid_field", ["itself"]),
        ("TIE", "Shuttle", 409, "already_aboard", []),
        ("Relentless", None, 409, "not_aboard", []),
        ("Far", "Relentless", 409, "not_together", ["Far", "Hoth"]),
        ("Pod", "TIE", 409, "limit_reached", ["3 deep"]),
    ],
)
def test_a_docking_that_cannot_be_is_refused(fleet, ship, carrier, status, code, named):
    for name, where in (("Far", "Hoth"), ("Pod", "Coruscant"), ("Probe", "Coruscant")):
        fleet.add_ship(name, where)
    dock(fleet.gm, "Probe", "Pod")
    before = everything(fleet.gm)
    assert_refused(dock(fleet.gm, ship, carrier, status), code, *named)
    assert everything(fleet.gm) == before


def test_it_takes_the_crew_of_both_ships(fleet):
    fleet.add_ship(party=True)
    dock(fleet.player, "Falcon", "Relentless", 403)
    dock(fleet.gm, "Falcon", "Relentless")
    dock(fleet.player, "Falcon", None, 403)


def test_a_captive_crew_feels_the_jump_and_the_clock_stops_for_it(fleet):
    fleet.add_ship(party=True)
    dock(fleet.gm, "Falcon", "Relentless")
    fleet.gm.jump("Relentless", "Tatooine", posted=False)
    assert "Tatooine" not in json.dumps([everything(fleet.player), fleet.player.events()])
    assert fleet.advance("30d", stop_for_party=True)["now"] == 13 * DAY
    assert fleet.player.happenings() == ["ship.docked", "jump.departed", "jump.arrived"]
    assert fleet.player.ship("Falcon")["location"]["name"] == "Tatooine"


def test_the_ships_in_a_hidden_carrier_do_not_give_it_away(fleet):
    fleet.add_ship(party=True)
    fleet.edit_ship("Relentless", hidden=True)
    assert [ship["name"] for ship in fleet.player.items("/v1/ships")] == ["Falcon"]
    dock(fleet.gm, "Shuttle", None)
    assert len(fleet.player.items("/v1/ships")) == 3


def test_deleting_or_moving_in_flight_leaves_no_ship_nowhere(fleet):
    fleet.add_ship("Pod")
    dock(fleet.gm, "Pod", "Relentless")
    fleet.gm.jump("Relentless", "Tatooine")
    fleet.edit_ship("Pod", location="Hoth")
    fleet.gm.delete(ship_path("Shuttle"))
    assert fleet.gm.ship("TIE")["aboard"] == "Relentless"
    fleet.advance()
    assert [place(fleet, it) for it in ("Pod", "TIE")] == ["Hoth", "Tatooine"]
    fleet.gm.jump("Relentless", "Naboo")
    fleet.gm.delete(ship_path("Relentless"))
    assert (place(fleet, "TIE"), fleet.gm.ship("TIE")["status"]) == ("Tatooine", "idle")


def test_a_pursuit_follows_its_quarry_into_a_carrier(fleet):
    fleet.add_ship("Hound", astrogation=99)
    fleet.gm.post("/v1/voyages", {"ship": "Relentless", "via": ["Kuat"], "to": "Naboo"}, 201)
    fleet.gm.post("/v1/pursuits", {"ship": "Hound", "quarry": "TIE"}, 201)
    fleet.advance("60d")
    assert {place(fleet, name) for name in ("Hound", "Relentless", "TIE")} == {"Kuat"}


def test_a_ship_is_as_lost_as_its_carrier(d6):
    d6.add_ship("Relentless", long_range_sensors=True)
    d6.add_ship("Shuttle")
    dock(d6.gm, "Shuttle", "Relentless")
    d6.gm.jump("Relentless", "Naboo", roll=3, rolls={"mishap_row": 12, "truncated": 7})
    d6.advance("40d")
    dock(d6.gm, "Shuttle", None)
    assert d6.gm.quote("Shuttle", "Naboo", 409)["code"] == "lost_in_deep_space"
    d6.edit_ship("Shuttle", location="Kuat")
    assert "lost" not in d6.gm.ship("Shuttle")
