"""Secrets and stops that depend on two features at once, such as a convoy and an amendment."""

import json

import pytest

from tests.support.random_play import everything
from tests.support.table import DAY, assert_refused


def add_lair(table):
    table.gm.put("/v1/systems/Lair", {"grid": "P-14", "region": "Mid Rim", "hidden": True})


def all_it_sees(client):
    pages = [client.get(path) for path in ("/v1/overview", "/v1/cards")]
    return json.dumps([everything(client), client.events(), pages])


def coming(client, **query):
    return [(each["at"], each["summary"]) for each in client.items("/v1/agenda", **query)]


def ride(table, how, leader="Mule", **order):
    """The party's Falcon goes along on a jump of a ship that is not theirs."""
    table.add_ship(party=True)
    if how == "aboard":
        table.gm.post("/v1/dockings", {"ship": "Falcon", "carrier": leader})
    else:
        order["with"] = ["Falcon"]
    return f"/v1/jumps/{table.gm.jump(leader, 'Tatooine', roll=99, **order)['id']}"


def test_neither_the_agenda_nor_the_recap_tells_the_gms_plan_for_a_crews_voyage(table):
    add_lair(table)
    table.add_ship(party=True, astrogation=4)
    table.gm.post("/v1/voyages", {"ship": "Falcon", "to": "Lair"})
    assert coming(table.player) == [(4 * DAY, "Falcon is expected at Loronar.")]
    assert coming(table.gm)[-1] == (9 * DAY, "Falcon's voyage is expected to end at Lair.")
    assert "Lair" not in all_it_sees(table.player)
    table.advance("9d")
    assert "sets out from Coruscant for Lair" in table.player.get("/v1/recap")["markdown"]


def test_what_is_coming_has_no_time_for_a_copied_course_until_the_ship_leaves(d6):
    d6.add_ship(party=True)
    d6.add_ship("Ghost")
    d6.gm.jump("Ghost", "Tatooine", roll=99, posted=False)
    d6.advance("1h")
    jump = d6.gm.jump("Falcon", follow="Ghost", roll=999)
    assert coming(d6.player) == []
    d6.advance(to=jump["departs_at"])
    assert coming(d6.player) == [(jump["arrives_at"], "Falcon is expected out of hyperspace.")]


@pytest.mark.parametrize("how", ["aboard", "convoy"])
@pytest.mark.parametrize("posted", [True, False])
def test_a_crew_that_goes_along_expects_the_arrival_of_a_posted_course(table, how, posted):
    table.add_ship("Boss", hidden=True)
    ride(table, how, "Boss", **({} if posted else {"posted": False}))
    expected = [(13 * DAY, "Falcon is expected at Tatooine.")]
    assert coming(table.player) == expected * posted
    assert [at for at, _ in coming(table.gm, ship="Falcon")] == [13 * DAY]


def test_a_voyage_that_waits_in_port_is_still_coming(table):
    table.add_ship(party=True, astrogation=4)
    table.player.post("/v1/voyages", {"ship": "Falcon", "to": "Tatooine"})
    table.advance()
    expected = [(13 * DAY, "Falcon's voyage is expected to end at Tatooine.")]
    assert coming(table.player) == coming(table.gm) == expected


def test_only_the_gm_sees_an_ambush_coming(table):
    table.add_ship(party=True)
    table.add_ship("Grappler", "O-13", hidden=True)
    table.gm.jump("Falcon", "Tatooine", roll=99)
    table.gm.post("/v1/interdictions", {"ship": "Grappler"})
    assert coming(table.gm) == [(6.5 * DAY, "Grappler's field pulls Falcon out at O-13.")]
    assert coming(table.player) == [(13 * DAY, "Falcon is expected at Tatooine.")]


@pytest.mark.parametrize("how", ["aboard", "convoy"])
def test_a_crew_that_goes_along_with_a_hidden_ship_sees_no_amendment(table, how):
    table.add_ship("Boss", hidden=True)
    jump = ride(table, how, "Boss")
    table.advance("3d")
    before = all_it_sees(table.player)
    table.gm.patch(jump, {"to": "Hoth", "arrives_at": 20 * DAY})
    assert all_it_sees(table.player) == before


@pytest.mark.parametrize("how", ["aboard", "convoy"])
def test_a_correction_tells_no_hidden_system_to_a_crew_that_goes_along(table, how):
    add_lair(table)
    table.add_ship("Mule")
    jump = ride(table, how)
    table.gm.patch(jump, {"to": "Lair", "correct": True})
    assert "Lair" not in all_it_sees(table.player)
    table.gm.patch(jump, {"to": "Naboo", "correct": True})
    assert table.player.get(jump)["to"]["name"] == "Naboo"


@pytest.mark.parametrize("how", ["aboard", "convoy"])
def test_a_timetable_waits_while_the_clock_is_stopped_for_a_crew_that_goes_along(table, how):
    table.add_ship("Mule")
    ride(table, how)
    order = {"ship": "Mule", "to": "Naboo", **({"with": ["Falcon"]} if how == "convoy" else {})}
    table.gm.post("/v1/agenda", {"at": "Day 13", "jump": order})
    table.advance()
    assert table.player.ship("Falcon")["location"]["name"] == "Tatooine"
    table.advance("1h")
    assert table.player.ship("Falcon")["location"] is None


def test_next_does_not_stop_for_a_repair_inside_a_hidden_carrier(table):
    table.add_ship(party=True)
    table.add_ship("Base", "Hoth", hidden=True)
    table.add_ship("Fighter", "Hoth", drives={"main": "stressed"})
    table.gm.post("/v1/dockings", {"ship": "Fighter", "carrier": "Base"})
    table.gm.post("/v1/repairs", {"ship": "Fighter"})
    table.gm.post("/v1/clock/advance", {"next": True}, 409)


@pytest.mark.parametrize("name", ["Lair", "Nonesuch"])
def test_supplies_do_not_tell_a_hidden_systems_name_from_one_that_is_made_up(table, name):
    add_lair(table)
    table.add_ship(party=True, consumables="5d", astrogation=30)
    assert table.player.quote("Falcon", name, squares=1)["supplies_spare_seconds"] == 4 * DAY
    table.player.jump("Falcon", name, squares=1)
    table.advance("3d")
    assert table.player.ship("Falcon")["supplies_seconds"] == 2 * DAY
    table.player.post("/v1/restocks", {"ship": "Falcon"}, 409)


def test_a_correction_does_not_give_an_earlier_amendment_away_by_accident(table):
    table.add_ship(party=True)
    jump = f"/v1/jumps/{table.gm.jump('Falcon', 'Tatooine', roll=30)['id']}"
    table.gm.patch(jump, {"to": "Hoth"})
    correction = {"correct": True, "in_combat": True}
    assert_refused(table.gm.patch(jump, correction, 409), "secret_destination", "Tatooine or Hoth")
    table.gm.patch(jump, correction | {"to": "Tatooine"})
    assert "Hoth" not in all_it_sees(table.player)


def test_next_does_not_stop_for_a_repair_on_an_unposted_voyage(table):
    table.add_ship(party=True)
    table.add_ship("Mule")
    order = {"ship": "Mule", "to": "Tatooine", "posted": False, "min_chance": 0}
    voyage = table.gm.post("/v1/voyages", order | {"rolls": {"astrogation": 1, "overstress": 1}})
    table.advance(to=table.gm.get(f"/v1/jumps/{voyage['legs'][0]}")["arrives_at"])
    assert table.gm.ship("Mule")["status"] == "repairing"
    table.gm.post("/v1/clock/advance", {"next": True}, 409)


@pytest.mark.parametrize("hidden", [False, True])
def test_the_clock_stops_when_a_crews_own_field_pulls_a_ship_out_beside_it(table, hidden):
    table.add_ship("Falcon", "O-13", party=True)
    table.add_ship("Mule", hidden=hidden)
    table.gm.post("/v1/interdictions", {"ship": "Falcon"})
    table.gm.jump("Mule", "Tatooine", roll=99, posted=False)
    assert table.advance("20d", stop_for_party=True)["now"] == 6.5 * DAY
    assert ("Mule" in str(table.player.events())) != hidden


@pytest.mark.parametrize("how", ["aboard", "convoy"])
def test_a_crew_that_goes_along_learns_no_hidden_system_that_it_never_reaches(table, how):
    add_lair(table)
    table.add_ship("Mule")
    jump = ride(table, how)
    table.gm.patch(jump, {"to": "Lair"})
    table.advance("3d")
    table.gm.post(f"{jump}/interruption", {})
    assert "Lair" not in all_it_sees(table.player)


def test_a_hidden_leaders_burnout_is_not_told_as_that_of_the_crews_own_drive(d6):
    d6.add_ship("Boss", hidden=True)
    d6.add_ship(party=True)
    d6.gm.jump("Boss", "Naboo", roll=3, rolls={"mishap_row": 3}, **{"with": ["Falcon"]})
    d6.advance("1d")
    told = [each["summary"] for each in d6.player.events() if each["type"] == "jump.mishap"]
    assert told == ["On Falcon's jump, the leading ship's hyperdrive burns out."]
    assert told[0] in d6.player.get("/v1/recap")["markdown"]


def test_a_convoys_voyage_does_not_say_that_its_leader_is_gone_when_a_member_is(table):
    table.add_ship(party=True)
    table.add_ship("Ox")
    voyage = table.gm.post("/v1/voyages", {"ship": "Falcon", "to": "Naboo", "with": ["Ox"]})
    table.gm.delete("/v1/ships/Ox")
    summary = table.player.get(f"/v1/voyages/{voyage['id']}")["summary"]
    assert summary == "Falcon's voyage to Naboo is called off: Ox is gone."
