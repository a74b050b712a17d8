"""Where the clock stops, with ships that the players cannot see."""

import pytest

from tests.commands.chat import cards, command
from tests.support.table import DAY, HOUR


@pytest.fixture(params=["saga", "d6"])
def game(new_table, request):
    table = new_table(request.param)
    table.add_ship(location="Corellia", party=True)
    table.add_ship("Probe", hidden=True, sure=True)
    return table


@pytest.mark.parametrize("how", ["advance 90 days stop for party", "next"])
def test_a_hidden_ship_that_calls_where_a_crew_is_stops_the_clock(game, how):
    order = {"ship": "Probe", "to": "Kuat", "via": ["Corellia"]}
    game.gm.post("/v1/voyages", order)
    reply = command(game.gm, how)
    assert "Probe is hidden beside Falcon." in cards(reply, "gm")
    assert "Probe" not in cards(reply, "players") + str(game.player.events())
    assert game.gm.ship("Probe")["location"]["name"] == "Corellia"
    game.advance("90d", stop_for_party=True)
    assert game.gm.ship("Probe")["location"]["name"] == "Kuat"


def test_a_hidden_ship_that_comes_out_elsewhere_stops_nothing(game):
    game.gm.jump("Probe", "Kuat")
    assert game.advance("90d", stop_for_party=True)["now"] == 90 * DAY


def fails_on_the_way(table, jump):
    table.gm.patch(f"/v1/jumps/{jump}", {"rolls": {"astrogation": 2, "mishap_row": 12}})


def is_pulled_out(table, jump):
    table.gm.post(f"/v1/jumps/{jump}/interruption", {})


def is_late(table, jump):
    table.gm.patch(f"/v1/jumps/{jump}", {"arrives_at": 80 * DAY})


def is_ambushed(table, jump):
    table.add_ship("Grappler", "Tatooine", hidden=True)
    table.gm.post("/v1/interdictions", {"ship": "Grappler"})


@pytest.mark.parametrize("fate", [fails_on_the_way, is_pulled_out, is_late, is_ambushed])
@pytest.mark.parametrize("share_passed", [0, 0.97])
def test_next_goes_to_a_posted_jumps_plotted_arrival_however_it_ends(d6, fate, share_passed):
    d6.add_ship(location="Corellia", party=True)
    d6.add_ship("Mule", hull="30D")
    jump = d6.gm.jump("Mule", "Tatooine", roll=99)
    d6.advance(to=jump["departs_at"] + HOUR)
    fate(d6, jump["id"])
    d6.advance(to=jump["departs_at"] + round(share_passed * jump["travel_seconds"]))
    assert d6.advance()["now"] == jump["arrives_at"]


def test_next_does_not_wait_for_a_ship_that_the_crew_has_seen_come_out(table):
    table.add_ship(location="Corellia", party=True)
    table.add_ship("Mule")
    table.gm.jump("Mule", "Tatooine", roll=99)
    table.edit_ship("Mule", location="Corellia")
    assert table.advance()["now"] == 0


def test_next_passes_over_the_repair_that_a_far_voyage_begins(table):
    table.add_ship(location="Corellia", party=True)
    table.add_ship("Mule", hyperdrive=3, astrogation=30)
    rolls = {"astrogation": 1, "overstress": 1}
    table.gm.post("/v1/voyages", {"ship": "Mule", "to": "Kuat", "rolls": rolls})
    table.advance()
    assert table.gm.ship("Mule")["status"] == "repairing"
    assert table.gm.post("/v1/clock/advance", {"next": True}, 409)["code"] == "only_secrets_due"


@pytest.mark.parametrize(
    ("ship", "course"),
    [("Mule", {"to": {"ship": "Base"}}), ("Mule", {"follow": "Base"}), ("Inbound", {"to": "Kuat"})],
)
def test_next_passes_over_a_scheduled_jump_that_will_be_secret(table, ship, course):
    table.gm.put("/v1/systems/Haven", {"grid": "L-10", "hidden": True})
    table.add_ship(party=True)
    for name, place in (("Mule", "Kuat"), ("Base", "Haven"), ("Inbound", "Kuat")):
        table.add_ship(name, place)
    table.gm.jump("Inbound", "Haven", roll=99)
    table.gm.post("/v1/agenda", {"at": 20 * DAY, "jump": {"ship": ship, **course}})
    table.gm.post("/v1/agenda", {"at": 30 * DAY, "note": "Market day"})
    assert table.advance()["now"] == 30 * DAY


@pytest.mark.parametrize("crew", [{"party": True}, {}])
def test_next_goes_on_past_a_departure(d6, crew):
    d6.add_ship(**crew)
    d6.add_ship("Watcher", "Hoth", party=True)
    jump = d6.gm.jump("Falcon", "Corellia", roll=99)
    assert jump["status"] == "calculating" and d6.advance()["now"] == jump["arrives_at"]
