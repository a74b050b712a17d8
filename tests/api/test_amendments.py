"""Changing where a jump goes: in secret, or as a correction that everyone sees."""

import json

import pytest

from tests.support.random_play import without
from tests.support.table import DAY, assert_refused


@pytest.fixture
def mistaken(table):
    table.add_ship(party=True)
    table.add_ship("Hound", astrogation=40)
    table.jump = table.gm.jump("Falcon", "Corellia", roll=20, in_combat=True)
    table.path = f"/v1/jumps/{table.jump['id']}"
    return table


def bound_for(client):
    return [trace["to"]["name"] for trace in client.items("/v1/traces")]


def test_a_jump_that_is_sent_elsewhere_and_fails_is_measured_from_where_it_ends(table):
    table.add_ship()
    jump = table.gm.jump("Falcon", "Corellia", roll=2, rolls={"overstress": 100})
    amended = table.gm.patch(f"/v1/jumps/{jump['id']}", {"to": "Tatooine"})
    assert amended["outcome"]["squares_remaining"] is None
    table.advance()
    assert table.gm.ship("Falcon")["location"]["grid"] == "P-14"
    assert table.gm.quote("Falcon", "Tatooine")["squares"] == 4


def test_the_gm_sees_a_secret_amendment_and_the_players_do_not(mistaken):
    mistaken.gm.patch(mistaken.path, {"to": "Naboo"})
    assert bound_for(mistaken.gm) == bound_for(mistaken.player) == ["Corellia"]
    assert mistaken.gm.items("/v1/traces")[0]["amended_to"]["name"] == "Naboo"
    assert mistaken.gm.events()[-1]["data"]["to"]["name"] == "Naboo"
    assert "Naboo" not in json.dumps(mistaken.player.events())


def test_a_correction_is_as_if_the_jump_had_been_ordered_so(mistaken, new_table):
    mistaken.advance("1d")
    corrected = mistaken.gm.patch(mistaken.path, {"to": "Tatooine", "correct": True})
    other = new_table()
    other.add_ship(party=True)
    other.add_ship("Hound")
    ordered = other.gm.jump("Falcon", "Tatooine", roll=20, in_combat=True)
    other.advance("1d")
    assert corrected == other.gm.get(f"/v1/jumps/{ordered['id']}")
    assert bound_for(mistaken.player) == ["Tatooine"]
    for client, theirs in ((mistaken.gm, other.gm), (mistaken.player, other.player)):
        assert client.events()[0]["data"] == theirs.events()[0]["data"]
        assert "Corellia" not in json.dumps(client.events())
    assert mistaken.advance()["now"] == 13 * DAY


def test_undoing_a_correction_brings_the_old_entries_back(mistaken):
    before = mistaken.player.events()[0]
    mistaken.gm.patch(mistaken.path, {"to": "Tatooine", "correct": True})
    mistaken.gm.post("/v1/undo")
    assert mistaken.player.events()[0] == before


def test_a_correction_takes_the_followers_along(mistaken):
    pursuit = mistaken.gm.post("/v1/pursuits", {"ship": "Hound", "quarry": "Falcon"})
    mistaken.gm.patch(mistaken.path, {"to": "Tatooine", "correct": True})
    assert bound_for(mistaken.player) == ["Tatooine", "Tatooine"]
    mistaken.advance("30d")
    assert mistaken.gm.get(f"/v1/pursuits/{pursuit['id']}")["status"] == "caught"


def test_circumstances_change_only_in_a_correction(mistaken):
    refused = mistaken.gm.patch(mistaken.path, {"in_combat": False}, 422)
    assert_refused(refused, "needs_correction", "correct")
    corrected = mistaken.gm.patch(mistaken.path, {"in_combat": False, "correct": True})
    assert (corrected["modifiers"], corrected["to"]["name"]) == ([], "Corellia")
    far = mistaken.gm.patch(mistaken.path, {"to": "Verge", "squares": 9, "correct": True})
    assert far["dc"] == 9


def test_a_d6_correction_while_calculating_moves_the_departure(d6):
    d6.add_ship()
    jump = d6.gm.jump("Falcon", "Corellia", roll=99)
    change = {"calculation_minutes_added": 60, "correct": True}
    assert d6.gm.patch(f"/v1/jumps/{jump['id']}", change)["departs_at"] == jump["departs_at"] + 3600
    departure = d6.advance()["events"][0]
    assert (departure["type"], departure["at"]) == ("jump.departed", jump["departs_at"] + 3600)


@pytest.mark.parametrize("called_off", [False, True])
def test_a_follower_learns_nothing_of_an_unposted_course_before_it_leaves(new_table, called_off):
    seen = []
    for to in ("Corellia", "Tatooine"):
        table = new_table("d6")
        table.add_ship(party=True)
        table.add_ship("Ghost")
        table.gm.jump("Ghost", to, roll=99, posted=False)
        table.advance("30m")
        replies = [table.player.jump("Falcon", follow="Ghost")]
        if called_off:
            replies.append(table.player.post(f"/v1/jumps/{replies[0]['id']}/interruption"))
        for text in ("status Falcon", "status"):
            replies.append(table.player.post("/v1/commands", {"text": text}))
        replies += [table.player.items("/v1/jumps"), without(table.player.events(), "timestamp")]
        seen.append(replies)
    assert seen[0] == seen[1]
