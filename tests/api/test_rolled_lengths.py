"""Dice as a length of time."""

import pytest

from tests.commands.chat import cards, command
from tests.support.table import DAY, HOUR


def total(shown, dice, unit):
    (roll,) = shown["rolled"]
    assert (roll["dice"], roll["name"]) == (dice, unit)
    return roll["total"]


def test_an_advance_is_rolled_each_time_and_a_repeat_is_not(table):
    now, totals = 0, set()
    for key in "abcdefgh":
        shown = table.gm.post("/v1/clock/advance", {"by": "2d6 days"}, 200, key=key)
        assert table.gm.post("/v1/clock/advance", {"by": "2d6 days"}, 200, key=key) == shown
        totals.add(days := total(shown, "2d6", "days"))
        assert days == sum(shown["rolled"][0]["faces"])
        assert shown["now"] == (now := now + days * DAY)
    assert len(totals) > 2


def test_every_length_that_can_be_rolled_shows_its_roll(d6):
    ship = d6.add_ship(location="R-15", consumables="1D6+1 Weeks")
    assert ship["consumables"] == total(ship, "1d6+1", "weeks") * 7 * DAY
    ship = d6.edit_ship("Falcon", supplies_seconds="d4 days")
    assert ship["supplies_seconds"] == total(ship, "1d4", "days") * DAY
    entry = d6.gm.post("/v1/agenda", {"in": "3D hours", "note": "Patrol"})
    assert entry["at"] == total(entry, "3d6", "hours") * HOUR
    survey = d6.gm.post("/v1/surveys", {"ship": "Falcon", "duration": "2d6hours"})
    assert survey["duration"] == total(survey, "2d6", "hours") * HOUR
    assert "rolled" not in d6.gm.ship("Falcon")


@pytest.mark.parametrize(
    "fields",
    [
        {"in": "1 day", "every": "2d6 days"},
        {"at": "2d6 days"},
        {"in": "1 week 2d6 days"},
        {"in": "2d6"},
        {"in": "1d6-3 days"},
        {"in": "99d6 days"},
    ],
)
def test_what_cannot_be_rolled_is_refused(table, fields):
    table.gm.post("/v1/agenda", {"note": "Patrol", **fields}, 422)


@pytest.mark.parametrize("written", ["2d6h", "2d 6h", "2d6hrs", "2d 6 hours", "P2DT6H"])
def test_days_and_hours_are_no_dice(table, written):
    assert table.advance(written)["now"] == 2 * DAY + 6 * HOUR


def test_chat_shows_the_roll_to_its_sender(table):
    reply = command(table.gm, "advance 2d6 days")
    assert f"2d6 days: {reply['data']['now'] // DAY} (" in cards(reply, "gm")
    assert "1d4+1 hours: " in cards(command(table.gm, "remind in 1d4+1 hours patrol"), "gm")
    command(table.gm, "every 2d6 days remind patrol", 422)
