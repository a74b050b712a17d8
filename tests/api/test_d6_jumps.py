"""D6 through the routes, the clock and the worker. The rules have their own tests."""

import pytest

from tests.support.table import DAY, HOUR

CORE_TO_MID_RIM = {
    "proximity": "adjacent_sector",
    "origin": {"region": "Core", "development": "industrial"},
    "destination": {"region": "Mid Rim", "development": "developing"},
}
CALCULATION = 1800
TRAVEL = 81_000


def jump(client, roll, status=None, **rolls):
    return client.jump("Falcon", "Far", status, roll, rolls=rolls, **CORE_TO_MID_RIM)


def test_a_jump_is_calculated_then_flown(d6):
    d6.add_ship(location="Near", party=True, astrogation="4D+2")
    ordered = jump(d6.player, 21)
    assert (ordered["status"], ordered["dc"], ordered["check"]) == ("calculating", 21, None)
    assert (ordered["departs_at"], ordered["arrives_at"]) == (CALCULATION, CALCULATION + TRAVEL)
    assert d6.player.ship("Falcon")["status"] == "calculating"
    assert d6.player.items("/v1/traces") == []
    events = d6.advance("2d")["events"]
    assert [(event["type"], event["at"]) for event in events] == [
        ("jump.departed", CALCULATION),
        ("jump.arrived", CALCULATION + TRAVEL),
    ]
    assert d6.player.happenings()[0] == "jump.ordered"


def test_coruscant_to_tatooine_is_dc_51(d6):
    d6.add_ship()
    quote = d6.gm.quote("Falcon", "Tatooine")
    assert quote["dc"] == 51
    assert sum(quote["odds"]["mishaps"].values()) == pytest.approx(1 - quote["odds"]["success"])
    assert "The chance of losing the ship is 99.8%." in quote["summary"]


def test_a_field_of_the_other_rule_set_is_named_as_such(d6, table):
    for campaign, field, theirs in ((d6, "squares", "Saga"), (table, "sectors", "D6")):
        campaign.add_ship()
        (error,) = campaign.gm.jump("Falcon", "Tatooine", 422, **{field: 3})["errors"]
        assert error["pointer"] == f"/{field}"
        assert f"a {theirs} field" in error["detail"]
    assert "D6" in table.gm.jump("Falcon", "Tatooine", 422, rolls={"mishap": 7})["detail"]
    assert "D6" in table.gm.post("/v1/surveys", {"ship": "Falcon"}, 422)["detail"]


def test_a_mishap_strikes_at_its_moment_and_the_next_jump_has_the_rest(d6):
    d6.add_ship(location="Near", party=True)
    rolls = {"mishap": 8, "distance": 10, "piloting": 5, "damage": 6, "hull": 12, "system_hit": 1}
    ordered = jump(d6.gm, 14, **rolls)
    assert ordered["outcome"]["mishaps"] == [{"row": 15, "name": "mass_shadow_near_miss"}]
    d6.advance(CALCULATION + TRAVEL // 2 - 1)
    seen = d6.player.get(f"/v1/jumps/{ordered['id']}")
    assert (seen["outcome"], [roll["name"] for roll in seen["rolls"]]) == (None, ["astrogation"])
    events = d6.advance(1)["events"]
    assert [event["type"] for event in events] == [
        "jump.mishap",
        "jump.dropped_out",
        "ship.damaged",
    ]
    assert "5 against 21" in events[1]["summary"]
    ship = d6.player.ship("Falcon")
    assert (ship["damage"], ship["location"]["kind"]) == ("light", "deep_space")
    assert d6.player.quote("Falcon", "Far")["travel_seconds"] == 5 * 1.5 * 4 * 1.5 * HOUR


def test_a_burnt_out_drive_is_repaired_an_hour_a_try(d6):
    d6.add_ship(location="Near")
    jump(d6.gm, 1, mishap_row=3)
    d6.advance()
    assert d6.gm.ship("Falcon")["drives"]["main"] == "burnt_out"
    begun = d6.gm.post("/v1/repairs", {"ship": "Falcon", "rolls": {"repair": [10, 11]}})
    assert (begun["dc"], begun["seconds_per_check"]) == (11, HOUR)
    assert d6.advance("1d")["events"][-1]["at"] == CALCULATION + 2 * HOUR
    assert d6.gm.ship("Falcon")["drives"]["main"] == "ok"


def test_a_destroyed_ship_takes_no_orders_until_the_gm_says_otherwise(d6):
    d6.add_ship(location="Near")
    jump(d6.gm, 1, mishap_row=20, damage=60, hull=2)
    assert d6.advance("2d")["events"][-1]["type"] == "ship.destroyed"
    assert d6.gm.ship("Falcon")["status"] == "destroyed"
    assert jump(d6.gm, 30, 409)["code"] == "destroyed"
    assert d6.edit_ship("Falcon", damage="heavy")["status"] == "idle"


@pytest.fixture
def in_turbulence(new_table):
    table = new_table("d6", crew_rolls="ask")
    table.add_ship(location="Near", party=True)
    rolls = {"mishap_row": 8, "distance": 10, "damage": [1] * 5, "hull": [9] * 5, "truncated": 10}
    table.jump = jump(table.gm, 1, **rolls)
    table.advance("3d")
    return table


def test_a_waiting_ship_does_not_arrive_until_the_table_rolls(in_turbulence):
    player = in_turbulence.player
    assert player.happenings()[-2:] == ["jump.mishap", "check.needed"]
    assert player.ship("Falcon")["waiting_for"] == {
        "roll": "piloting",
        "dc": 21,
        "may_shut_off": True,
    }
    assert player.post("/v1/checks", {"ship": "Falcon", "roll": 20})["status"] == "waiting"
    ended = player.post("/v1/checks", {"ship": "Falcon", "roll": 21})
    assert (ended["outcome"]["result"], ended["outcome"]["at"]) == ("arrived", 3 * DAY)
    assert [roll["total"] for roll in ended["rolls"] if roll["name"] == "piloting"] == [20, 21]


def test_the_table_may_shut_the_drive_off_instead_of_rolling(in_turbulence):
    ended = in_turbulence.player.post(f"/v1/jumps/{in_turbulence.jump['id']}/interruption")
    assert ended["outcome"]["surroundings"]["kind"] == "planet"
    assert "piloting" not in [roll["name"] for roll in ended["rolls"]]


def test_a_jump_is_called_off_while_calculating(d6):
    before = d6.add_ship(location="Near", party=True)
    ordered = jump(d6.player, 1)
    void = d6.player.post(f"/v1/jumps/{ordered['id']}/interruption")
    assert (void["status"], void["check"], void["rolls"]) == ("void", None, [])
    assert d6.gm.ship("Falcon") == before


def test_voiding_takes_back_the_harm_done_in_flight(d6):
    d6.add_ship(location="Near")
    ordered = jump(d6.gm, 1, mishap_row=15, distance=10, piloting=30, system_hit=1)
    d6.advance(CALCULATION + TRAVEL // 2)
    assert d6.edit_ship("Falcon", hull="5D")["damage"] == "light"
    d6.gm.delete(f"/v1/jumps/{ordered['id']}")
    ship = d6.gm.ship("Falcon")
    assert (ship["damage"], ship["hull"]) == ("none", "5D")


def redirect(table, **fields):
    order = {"redirect": True, "sectors": 1, "destination": {"region": "core"}}
    return table.gm.jump("Falcon", "Elsewhere", roll=99, **order, **fields)


def test_a_redirect_ends_the_old_jump_when_the_new_one_begins(d6):
    d6.add_ship(location="Near")
    old = jump(d6.gm, 30)
    redirect(d6, status=409)
    d6.advance("5h")
    new = redirect(d6)
    assert {"name": "already_in_hyperspace", "value": 30, "applies_to": "dc"} in new["modifiers"]
    events = d6.advance("30d")["events"]
    assert [(event["type"], event["data"]["id"]) for event in events] == [
        ("jump.dropped_out", old["id"]),
        ("jump.departed", new["id"]),
        ("jump.arrived", new["id"]),
    ]
    assert events[0]["data"]["outcome"]["location"] == events[1]["data"]["from"]
    assert d6.gm.ship("Falcon")["location"]["name"] == "Elsewhere"


def test_a_redirect_is_void_if_the_old_jump_ends_first(d6):
    d6.add_ship(location="Near")
    jump(d6.gm, 30)
    d6.advance(CALCULATION + TRAVEL - 60)
    new = redirect(d6)
    d6.advance("30d")
    assert d6.gm.get(f"/v1/jumps/{new['id']}")["status"] == "void"
    assert d6.gm.ship("Falcon")["location"]["name"] == "Far"


def test_a_ship_lost_in_deep_space_must_survey_first(d6):
    d6.add_ship()
    rolls = {"mishap_row": 12, "piloting": 30, "truncated": 7}
    d6.gm.jump("Falcon", "Tatooine", roll=1, rolls=rolls)
    d6.advance("60d")
    assert d6.gm.request("POST", "/v1/quotes", {"ship": "Falcon", "to": "Tatooine"}).status == 409
    assert d6.gm.post("/v1/surveys", {"ship": "Falcon"}, 201)["duration"] == HOUR
    assert d6.gm.ship("Falcon")["status"] == "surveying"
    assert d6.advance()["events"][0]["type"] == "survey.completed"
    d6.gm.quote("Falcon", "Tatooine")


def test_a_resolution_plays_the_mishap_out_even_where_the_house_asks(new_table, monkeypatch):
    monkeypatch.setattr("astrogate.engine.resolution.token_hex", lambda size: "tests")
    table = new_table("d6", crew_rolls="ask")
    rolls = {"astrogation": 14, "mishap": 8}
    body = {"from": "Near", "to": "Far", "hull": "6D", "rolls": rolls, **CORE_TO_MID_RIM}
    resolved = table.gm.post("/v1/resolutions", body)
    assert (resolved["status"], resolved["outcome"]["mishaps"][0]["row"]) == ("ended", 15)


@pytest.mark.parametrize("waited", [0, CALCULATION])
def test_harm_done_after_the_order_counts_in_the_mishap(d6, waited):
    d6.add_ship(location="Near")
    ordered = jump(d6.gm, None, mishap_row=18, damage=10, hull=10, system_hit=1)
    d6.advance(waited)
    d6.edit_ship("Falcon", damage="heavy", astrogation="30D" if waited else "2D")
    d6.advance("2d")
    ended = d6.gm.get(f"/v1/jumps/{ordered['id']}")
    assert ended["outcome"]["damage"] == d6.gm.ship("Falcon")["damage"] == "severe"
    assert ended["rolls"][0] == ordered["rolls"][0]


def test_a_skill_corrected_while_waiting_is_the_one_thrown(in_turbulence):
    before = in_turbulence.player.post("/v1/checks", {"ship": "Falcon"})["rolls"]
    in_turbulence.edit_ship("Falcon", piloting="20D")
    after = in_turbulence.player.post("/v1/checks", {"ship": "Falcon"})["rolls"]
    assert after[: len(before)] == before
    assert [roll["dice"] for roll in after if roll["name"] == "piloting"] == ["2D", "20D"]


def test_a_redirect_does_not_dodge_going_off_course(d6):
    d6.add_ship(location="Near")
    jump(d6.gm, 1, mishap_row=4)
    d6.advance("5h")
    redirect(d6)
    types = [event["type"] for event in d6.advance("30d")["events"]]
    assert types == ["jump.mishap", "jump.dropped_out", "jump.voided"]


def test_a_ship_that_the_gm_puts_down_keeps_only_the_mishaps_that_struck(in_turbulence):
    in_turbulence.edit_ship("Falcon", location="Naboo")
    outcome = in_turbulence.gm.get(f"/v1/jumps/{in_turbulence.jump['id']}")["outcome"]
    assert [mishap["name"] for mishap in outcome["mishaps"]] == ["hyperspace_turbulence"]
    assert (outcome["surroundings"], outcome["damage"]) == (None, "none")


def test_traces_are_listed_in_the_order_of_leaving(d6):
    for name in ("Slow", "Quick"):
        d6.add_ship(name, nav_computer=name == "Quick")
        d6.gm.jump(name, "Corellia")
    d6.advance("1d")
    assert [trace["ship"] for trace in d6.player.items("/v1/traces", limit=1)] == ["Quick", "Slow"]


def test_a_mishap_that_is_ridden_out_is_told_whole_when_it_strikes(d6):
    d6.add_ship(location="Near")
    jump(d6.gm, 1, mishap_row=8, distance=10, piloting=30)
    _, mishap, arrival = d6.advance("2d")["events"]
    assert "30 against 21" in mishap["summary"]
    assert "30 against 21" not in arrival["summary"]


def test_a_timeout_set_later_releases_a_ship_that_is_waiting(in_turbulence):
    in_turbulence.gm.patch(f"/v1/jumps/{in_turbulence.jump['id']}", {"arrives_at": "9d"}, 409)
    in_turbulence.gm.patch("/v1/campaign", {"house_rules": {"ask_timeout": "1h"}})
    in_turbulence.advance("10d")
    assert in_turbulence.gm.ship("Falcon")["location"]


def test_a_repair_stops_when_the_gm_changes_the_harm(d6):
    d6.add_ship(drives={"main": "light_damage"})
    d6.gm.post("/v1/repairs", {"ship": "Falcon"})
    assert d6.edit_ship("Falcon", drives={"main": "overloaded"})["status"] == "idle"


def test_sublight_hours_are_reported_with_the_ships_place(d6):
    d6.add_ship(location="Near")
    jump(d6.gm, 1, mishap_row=5, sublight=9)
    assert "near Far" in d6.advance("2d")["events"][-1]["summary"]
    assert d6.gm.ship("Falcon")["sublight_hours"] == 9
