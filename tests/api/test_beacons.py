"""Homing beacons, and the pursuits that use them."""

import pytest

from tests.support.table import ship_path


def plant(table, status=201, ship="Talon", quarry="Gundark"):
    return table.gm.post("/v1/beacons", {"ship": ship, "quarry": quarry}, status)


def signals(client):
    events = client.events()
    return [it["data"]["location"]["name"] for it in events if it["type"] == "beacon.signal"]


@pytest.fixture(params=["saga", "d6"])
def hunt(new_table, request):
    table = new_table(request.param)
    skill = 40 if request.param == "saga" else "25D"
    table.add_ship("Talon", "Hoth", party=True, astrogation=skill)
    table.add_ship("Gundark", astrogation=skill)
    return table


def test_the_tracker_learns_where_the_quarry_comes_out_and_the_quarry_nothing(hunt):
    quarrys_crew = hunt.crew_of("Gundark")
    beacon = plant(hunt)
    assert hunt.player.items("/v1/beacons") == [beacon]
    hunt.gm.jump("Gundark", "Naboo", roll=200, posted=False)
    assert signals(hunt.player) == []
    hunt.advance("90d")
    hunt.edit_ship("Gundark", location="Kuat")
    assert signals(hunt.player) == ["Naboo", "Kuat"]
    assert quarrys_crew.items("/v1/beacons") == []
    assert not [it for it in quarrys_crew.happenings() if it.startswith("beacon")]
    hunt.player.delete(f"/v1/beacons/{beacon['id']}", 403)
    hunt.gm.delete(f"/v1/beacons/{beacon['id']}")
    hunt.edit_ship("Gundark", location="Corellia")
    assert len(signals(hunt.player)) == 2


def test_a_pursuit_with_a_beacon_needs_no_trace_and_survives_a_misjump(hunt):
    order = {"ship": "Talon", "quarry": "Gundark"}
    hunt.player.post("/v1/pursuits", order, 404)
    plant(hunt)
    is_saga = hunt.gm.get("/v1/campaign")["rules"] == "saga"
    rolls = {"overstress": 100} if is_saga else {"mishap_row": 4}
    hunt.gm.jump("Gundark", "Tatooine", roll=16, rolls=rolls, posted=False)
    pursuit = hunt.player.post("/v1/pursuits", order, 201)
    hunt.advance("300d")
    assert hunt.player.get(f"/v1/pursuits/{pursuit['id']}")["status"] == "caught"
    assert hunt.gm.ship("Talon")["location"]["kind"] == "deep_space"


def test_a_pursuit_is_lost_with_its_beacon(hunt):
    beacon = plant(hunt)
    pursuit = hunt.player.post("/v1/pursuits", {"ship": "Talon", "quarry": "Gundark"}, 201)
    hunt.gm.delete(f"/v1/beacons/{beacon['id']}")
    hunt.edit_ship("Gundark", location="Naboo")
    hunt.advance("300d")
    assert hunt.player.get(f"/v1/pursuits/{pursuit['id']}")["reason"] == "beacon_removed"


@pytest.mark.parametrize("ship", ["Talon", "Gundark"])
def test_a_beacon_goes_with_either_ship(table, ship):
    for name in ("Talon", "Gundark"):
        table.add_ship(name)
    plant(table)
    assert plant(table, 409)["code"] == "already_exists"
    assert "itself" in plant(table, 422, quarry="Talon")["detail"]
    table.gm.delete(ship_path(ship))
    assert table.gm.items("/v1/beacons") == []
