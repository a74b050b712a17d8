"""How a jump is told briefly."""

import pytest

from tests.support.table import HOUR


def recap(client):
    return " ".join(day["text"] for day in client.get("/v1/recap")["days"])


def moved(table, jump):
    table.edit_ship("Falcon", location="Kuat")


def pulled_out(table, jump):
    table.gm.post(f"/v1/jumps/{jump['id']}/interruption", {})


def shut_off(table, jump):
    table.player.post(f"/v1/jumps/{jump['id']}/interruption", {})


def redirected(table, jump):
    table.gm.jump("Falcon", "Kuat", roll=200, redirect=True)
    table.advance("60d")


@pytest.mark.parametrize("ends", [moved, pulled_out, shut_off, redirected])
def test_the_recap_calls_no_jump_a_misjump_that_was_ended_on_purpose(d6, ends):
    d6.add_ship(party=True)
    jump = d6.gm.jump("Falcon", "Corellia", roll=99)
    d6.advance(5 * HOUR)
    ends(d6, jump)
    assert "jump.dropped_out" in d6.player.happenings()
    assert "off its mark" not in recap(d6.player) and "Falcon comes out early" in recap(d6.player)
