"""Cards as a table meets them in an evening: short, said once, with buttons that work."""

import re

import pytest

from tests.commands.chat import audiences, cards, command


def labels(reply):
    return [each["label"] for card in reply["messages"] for each in card["actions"]]


def test_a_quote_with_a_deadline_and_supplies_keeps_the_bad_news_within_45_words(d6):
    d6.add_ship(party=True, astrogation="4D", consumables="10 days")
    command(d6.gm, "deadline Falcon at Tatooine by day 10 for the delivery")
    command(d6.gm, "share delivery")
    card = cards(command(d6.player, "quote Tatooine"), "players")
    assert len(card.split()) <= 45
    assert card.endswith("It is 3 days 18 hours late for “The delivery”. Supplies run out.")
    assert "3 days 17 hours short" in cards(command(d6.player, "why Falcon to Tatooine"), "players")


@pytest.mark.parametrize("verb", ["quote", "plan"])
def test_a_secret_deadline_is_added_for_the_gm_to_a_public_card(table, verb):
    table.add_ship(party=True, astrogation=20)
    before = command(table.gm, f"{verb} Tatooine")
    command(table.gm, "deadline Falcon at Tatooine by day 30 for the delivery")
    reply = command(table.gm, f"{verb} Tatooine")
    assert reply["messages"][0] == before["messages"][0]
    assert cards(reply, "gm").splitlines()[1:] == [
        "It arrives Day 13, 17 days early for “The delivery”."
    ]


def test_the_gms_recap_leaves_out_what_the_players_one_says_of_the_same_day(table):
    table.add_ship(party=True, astrogation=30)
    command(table.gm, "jump Falcon to Naboo")
    table.gm.post("/v1/agenda", {"in": "1h", "note": "A spy is aboard"})
    table.advance("2h")
    reply = command(table.gm, "recap")
    assert "Falcon" in cards(reply, "players") and "Falcon" not in cards(reply, "gm")
    assert "Day 0: A spy is aboard." in cards(reply, "gm")


def test_an_advance_that_goes_nowhere_is_one_card_for_the_gm(table):
    reply = command(table.gm, "advance")
    assert audiences(reply) == ["gm"] and "It is Day 0. Nothing is due." in cards(reply, "gm")


def test_a_timetable_with_nowhere_to_go_is_told_once_and_never_stops_the_table(table):
    table.add_ship(party=True)
    table.add_ship("Packet", "Naboo", astrogation=30)
    command(table.gm, "every 10 days voyage Packet to Tatooine")
    command(table.gm, "advance 15 days")
    command(table.gm, "advance", 409)
    told = cards(command(table.gm, "advance 1 year"), "gm")
    assert told.count("Packet is at Tatooine already") == 1 and "again on Day 390" in told


def test_a_pursuit_that_ends_at_once_is_one_card(table):
    table.add_ship(party=True)
    table.add_ship("Slave I")
    assert audiences(command(table.gm, "pursue Falcon with Slave I")) == ["players"]


def test_the_gms_addition_follows_the_public_card(table):
    table.add_ship("Relentless")
    table.add_ship("TIE Alpha")
    table.add_ship(party=True)
    command(table.gm, "dock TIE Alpha, Falcon in Relentless")
    assert audiences(command(table.gm, "launch from Relentless")) == ["players", "gm"]


@pytest.mark.parametrize("is_theirs", [True, False])
def test_launch_is_offered_only_to_a_crew_that_can(table, is_theirs):
    table.add_ship(party=True)
    table.add_ship("Relentless", party=is_theirs)
    command(table.gm, "dock Falcon in Relentless")
    assert labels(command(table.player, "jump Falcon to Naboo", 409)) == ["Launch"] * is_theirs


@pytest.mark.parametrize("words", ["x0", "no hyperdrive", "without a hyperdrive", "class 0"])
def test_a_fighter_has_no_drive_however_that_is_said(table, words):
    reply = command(table.gm, f"ship TIE Alpha at Hoth {words}")
    assert reply["data"]["hyperdrive"] is None and "Main drive: Not fitted" in cards(reply, "gm")


def test_a_wreck_is_not_told_to_survey(d6):
    d6.add_ship(party=True, hull="20D", piloting="20D")
    rolls = {"mishap_row": 12, "piloting": 30, "truncated": 7, "distance": 10}
    d6.gm.jump("Falcon", "Corellia", roll=2, rolls=rolls)
    d6.advance("60d")
    assert d6.edit_ship("Falcon", damage="destroyed")["lost"]
    for text in ("status", "status Falcon"):
        told = cards(command(d6.player, text), "players").lower()
        assert "destroyed" in told and "lost" not in told


def test_lists_name_a_ship_once_in_a_line(table):
    table.add_ship("Grappler")
    table.add_ship("Gundark")
    command(table.gm, "interdict with Grappler")
    command(table.gm, "beacon on Gundark for Grappler")
    for text in ("fields", "beacons"):
        assert cards(command(table.gm, text), "gm").count("Grappler") == 1


def test_no_command_names_deep_space_by_its_mark(table):
    table.add_ship(party=True, astrogation=30)
    table.gm.jump("Falcon", "Tatooine")
    table.advance("5d")
    evening = (
        "pull out Falcon, mend Falcon, nearby, where is Falcon, ship Scout at Falcon, "
        "interdict with Scout, fields, lower Scout, beacon on Falcon for Scout, beacons, "
        "deadline Scout at Falcon by day 90, agenda, quote Naboo, plan Naboo, jump Naboo, "
        "witness Scout for Falcon, why Falcon, traces, status, recap"
    )
    for text in evening.split(", "):
        for card in command(table.gm, text)["messages"]:
            assert not re.search("[0-9A-F]{8}", card["content"]), text


def test_a_wrong_choice_is_answered_with_the_right_ones(table):
    told = cards(command(table.gm, "rule crew rolls maybe", 422), "gm")
    assert told.endswith("After “crew rolls”, give auto or ask.")
