"""The agenda, supplies and the recap in chat."""

import pytest

from tests.commands.chat import audiences, cards, command
from tests.support.table import DAY, HOUR

PACKET = {"ship": "Packet", "to": "Tatooine"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("remind day 30 Jabba's spice is due", {"at": 30 * DAY, "note": "Jabba's spice is due"}),
        ("remind me in 3 days to call Lando", {"at": 4 * DAY, "note": "Call Lando"}),
        ("remind day 5 players pay up", {"note": "Players pay up", "audience": "gm"}),
        ("remind day 5 Now every man for himself", {"note": "Now every man for himself"}),
        ("remind us on day 4 at 2pm fair", {"at": 4 * DAY + 14 * HOUR, "audience": "players"}),
        ('every week remind "wait until day 9"', {"every": 7 * DAY, "note": "Wait until day 9"}),
        ("on day 20 jump Packet to Tatooine", {"at": 20 * DAY, "jump": PACKET, "every": None}),
        ("in 2 hours jump Packet to Tatooine", {"at": DAY + 2 * HOUR, "jump": PACKET}),
        ("every 10 days voyage Packet to Tatooine", {"at": 11 * DAY, "voyage": PACKET}),
        ("on day 3 every 2 days jump Packet to Tatooine", {"at": 3 * DAY, "every": 2 * DAY}),
        (
            "every 10 days from day 5 jump Packet to Tatooine until day 60",
            {"at": 5 * DAY, "until": 60 * DAY, "jump": PACKET},
        ),
        (
            "deadline Packet at Hoth by day 9 for public works",
            {"place": "Hoth", "note": "Public works", "audience": "gm"},
        ),
        ("deadline Packet at Hoth in 1 week public", {"at": 8 * DAY, "audience": "players"}),
    ],
)
def test_what_a_command_schedules(table, text, expected):
    table.add_ship("Packet")
    table.advance("1d")
    reply = command(table.gm, text)
    (entry,) = table.gm.items("/v1/agenda")
    assert {field: entry[field] for field in expected} == expected
    assert audiences(reply) == [entry["audience"]]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("remind Jabba", "Say when"),
        ("on day 20 repair Packet", "cannot be scheduled"),
        ("on day 3 on day 4 jump Packet to Hoth", "says twice"),
        ("every 2 days until 30 days jump Packet to Hoth", "Give a date"),
        ("every 5 minutes jump Packet to Hoth", "1 hour or more"),
    ],
)
def test_a_slip_schedules_nothing(table, text, says):
    table.add_ship("Packet")
    assert says in cards(command(table.gm, text, 422), "gm")
    assert table.gm.items("/v1/agenda") == []


def test_an_entry_is_found_by_its_words(table):
    for text in ("remind day 3 spice for Jabba", "remind day 30 spice for Lando"):
        command(table.gm, text)
    assert "Several entries" in cards(command(table.gm, "forget spice", 422), "gm")
    command(table.player, "forget jabba", 404)
    assert "Spice for Jabba" in cards(command(table.gm, "share spice day 3"), "players")
    command(table.gm, "reschedule jabba to day 8")
    listed = command(table.gm, "agenda")
    assert cards(listed, "players") == "What is coming\nDay 8: Spice for Jabba."
    assert cards(listed, "gm") == "What is coming\nDay 30: Spice for Lando."
    assert audiences(command(table.gm, "forget lando")) == ["gm"]
    assert len(table.gm.items("/v1/agenda")) == 1


def test_a_deadly_order_is_asked_about_when_it_is_scheduled(d6):
    d6.add_ship(party=True)
    d6.gm.jump("Falcon", "Corellia", roll=99)
    d6.advance("1h")
    (asked,) = command(d6.player, "on day 9 jump to Tatooine", 409)["messages"]
    assert "The risk of losing Falcon" in asked["content"]
    command(d6.player, asked["actions"][0]["text"])
    assert len(d6.gm.items("/v1/agenda", entries_only="true")) == 1


def test_a_plan_by_a_date_can_be_flown_from_its_card(d6):
    d6.add_ship(party=True, astrogation="5D")
    command(d6.gm, "deadline at Tatooine by day 7 public for spice")
    assert "late for “Spice”" in cards(command(d6.player, "plan to Tatooine"), "players")
    plan = command(d6.player, "plan to Tatooine by day 7")
    assert "early for “Spice”" in cards(plan, "players")
    voyage = command(d6.player, plan["messages"][0]["actions"][0]["text"])
    assert voyage["data"]["chance"] == plan["data"]["chance"]


def test_supplies_and_the_recap(table):
    command(table.gm, "ship Falcon at Coruscant party consumables 2 weeks")
    command(table.gm, "remind day 2 a spy is aboard")
    command(table.gm, "jump Falcon to Tatooine roll 40")
    passed = command(table.gm, "advance 13 days")
    assert "running low" in cards(passed, "players") and "spy" not in cards(passed, "players")
    assert "Supplies: 1 day left of 14 days" in cards(
        command(table.player, "status Falcon"), "players"
    )
    assert "supplies for 14 days" in cards(command(table.player, "restock Falcon"), "players")
    assert command(table.gm, "ship Falcon supplies 3 days")["data"]["supplies_seconds"] == 3 * DAY
    recap = command(table.gm, "recap since day 1")
    assert "Falcon arrives at Tatooine" in cards(recap, "players")
    assert "spy" in cards(recap, "gm") and "spy" not in cards(recap, "players")
    assert "spy" not in cards(command(table.gm, "recap last 1 week"), "gm")
    command(table.gm, "on day 20 jump Falcon to Naboo")
    assert "takes 1 entry off the agenda" in cards(command(table.gm, "delete Falcon"), "gm")


def test_a_card_gives_the_game_time_of_each_date_on_it(new_table):
    table = new_table(calendar="Day 120, 2 ABY")
    (message,) = command(table.gm, "remind day 121, 14:00 not Day 5 nor Day 9, 1 BBY")["messages"]
    assert message["dates"] == {"Day 121, 2 ABY, 14:00": DAY + 14 * HOUR}
