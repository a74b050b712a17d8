"""Correcting mistakes: undo, amending a jump, and moving a ship in flight."""

import pytest

from tests.support.table import DAY, assert_refused


@pytest.fixture
def flying(table):
    table.add_ship(party=True)
    table.path = "/v1/jumps/" + table.gm.jump("Falcon", "Tatooine", roll=5)["id"]
    return table


def test_thirty_weeks_for_thirty_days_can_be_put_right(flying):
    slipped = flying.advance("30 weeks")["events"]
    assert flying.gm.get("/v1/clock")["undo"] == "the advance of 210 days"
    undone = flying.gm.post("/v1/undo")
    assert (undone["now"], undone["undone"]) == (0, "the advance of 210 days")
    assert flying.gm.ship("Falcon")["status"] == "in_hyperspace"
    assert flying.player.happenings()[-1] == "campaign.undone"
    assert slipped[0] | {"undone": True} in flying.gm.events()
    assert [event["data"] for event in flying.advance("30d")["events"]] == [
        event["data"] for event in slipped
    ]


def test_undo_goes_twenty_deep_and_pauses_the_clock(table):
    for _ in range(25):
        table.advance(1)
    table.gm.patch("/v1/clock", {"rate": 0.01})
    table.gm.patch("/v1/campaign", {"name": "Renamed"})
    assert table.gm.post("/v1/undo")["rate"] == 0
    for _ in range(19):
        table.gm.post("/v1/undo")
    assert_refused(table.gm.post("/v1/undo", status=409), "nothing_to_undo", "20")
    assert (table.gm.get("/v1/clock")["now"], table.gm.get("/v1/campaign")["name"]) == (7, "Test")


def test_undo_does_not_bring_a_revoked_token_back_or_tell_players_what_it_took(table):
    table.add_ship("Secret Weapon")
    granted = table.gm.post("/v1/tokens", {"role": "player"})
    table.gm.delete(f"/v1/tokens/{granted['id']}")
    table.gm.post("/v1/undo")
    assert len(table.gm.items("/v1/tokens")) == 2
    assert "Secret" not in str(table.player.events())


def test_amending_changes_the_outcome_and_tells_only_the_gm(flying):
    feed = flying.player.events()
    amended = flying.gm.patch(
        flying.path, {"to": "Naboo", "arrives_at": "2d", "rolls": {"astrogation": 20}}
    )
    assert amended["outcome"]["result"] == "arrived"
    assert flying.player.events() == feed
    assert "bound for Naboo, due on Day 2" in flying.gm.events()[-1]["summary"]
    (event,) = flying.advance("30d")["events"]
    assert (event["type"], event["at"]) == ("jump.arrived", 2 * DAY)
    assert flying.gm.ship("Falcon")["location"]["name"] == "Naboo"
    flying.gm.patch(flying.path, {"to": "Hoth"}, 409)


def test_an_amendment_leaves_other_dice_and_the_past_alone(flying):
    before = flying.gm.get(flying.path)["rolls"][1]
    assert flying.gm.patch(flying.path, {"rolls": {"astrogation": 6}})["rolls"][1] == before
    flying.advance("3d")
    flying.gm.patch(flying.path, {"arrives_at": "2d"}, 422)
    flying.player.patch(flying.path, {"arrives_at": "4d"}, 403)


@pytest.mark.parametrize(
    ("place", "event"), [("Tatooine", "jump.arrived"), ("Hoth", "jump.dropped_out")]
)
def test_setting_the_location_in_flight_ends_the_jump_there(flying, place, event):
    flying.advance("1d")
    ship = flying.edit_ship("Falcon", location=place)
    assert (ship["status"], ship["location"]["name"]) == ("idle", place)
    flying.advance("30d")
    assert flying.player.happenings() == ["jump.departed", event]
    assert flying.player.get(flying.path)["outcome"]["at"] == DAY


def test_a_hop_that_is_sent_elsewhere_has_no_way_left(table):
    table.add_ship()
    hop = table.gm.jump("Falcon", "Tatooine", stop_after=5, roll=20)
    amended = table.gm.patch(f"/v1/jumps/{hop['id']}", {"to": "Corellia"})
    assert (amended["towards"], amended["outcome"]["squares_remaining"]) == (None, 0)


def test_a_correction_to_a_drive_that_could_not_have_jumped_is_refused(table):
    table.add_ship()
    path = f"/v1/jumps/{table.gm.jump('Falcon', 'Tatooine', roll=30)['id']}"
    backup = {"correct": True, "drive": "backup"}
    assert_refused(table.gm.patch(path, backup, 409), "no_drive", "backup")
    table.edit_ship("Falcon", backup_hyperdrive=2, drives={"backup": "stressed"})
    assert_refused(table.gm.patch(path, backup, 409), "drive_unusable", "backup", "stressed")
    table.edit_ship("Falcon", drives={"backup": "ok"})
    assert table.gm.patch(path, backup)["dc"] == 26


def test_a_corrected_jumps_older_events_can_be_read_while_it_has_a_roll_to_come(new_table):
    d6 = new_table("d6", crew_rolls="ask")
    d6.add_ship(party=True)
    jump = d6.gm.jump("Falcon", "Tatooine", roll=99)
    d6.advance("1h")
    d6.advance("30d")
    d6.gm.post("/v1/undo")
    rolls = {"astrogation": 3, "mishap_row": 8}
    d6.gm.patch(f"/v1/jumps/{jump['id']}", {"correct": True, "rolls": rolls})
    for client in (d6.gm, d6.player):
        told = {event["type"]: event for event in client.events()}
        assert told["jump.departed"]["data"]["check"]["success"] is False
        assert told["jump.arrived"]["undone"]
        assert told["jump.arrived"]["data"]["outcome"]["result"] == "arrived"
