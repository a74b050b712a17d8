"""A card says all that the table needs, and nothing twice."""

import pytest

from astrogate.rules import RULE_SETS, rule_set
from tests.agenda.test_recap import patrol
from tests.commands.chat import cards, command


def labels(card):
    return [line.partition(":")[0] for line in card.splitlines()[1:] if ": " in line[:25]]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_status_shows_the_whole_sheet(new_table, rules):
    table = new_table(rules)
    table.add_ship(party=True, private_charts=["Kessel"])
    reply = command(table.gm, "status Falcon")
    fields = rule_set(rules).ship_fields.values()
    wanted = {each.label for each in fields if not each.harm and each.seen_by != "gm"}
    assert wanted <= set(labels(cards(reply, "players")))
    assert "Private charts: Kessel" in cards(reply, "players") and not cards(reply, "gm")


def test_a_d6_jumps_second_card_says_only_what_is_new(d6):
    d6.add_ship(party=True, astrogation="12D")
    ordered = command(d6.gm, "jump Falcon to Corellia roll 40")
    assert labels(cards(ordered, "players")) == ["Route", "Leaves", "Arrives", "DC"]
    left, arrived = (each["content"].splitlines() for each in command(d6.gm, "next")["messages"])
    assert left[1:] == ["The astrogation check succeeds, with 40 against DC 21."]
    assert arrived[1:] == ["Falcon drops out of hyperspace at Corellia."]


def test_a_follower_of_an_unknown_course_gets_its_time_on_leaving(d6):
    d6.add_ship(party=True)
    d6.add_ship("Hunter")
    d6.advance(to=d6.gm.jump("Hunter", "Corellia", roll=60, posted=False)["departs_at"])
    d6.player.jump("Falcon", follow="Hunter", roll=99)
    assert "Arrives" in labels(cards(command(d6.gm, "advance 1 hour"), "players"))


def test_no_card_promises_the_arrival_of_a_jump_that_is_known_to_fail(table, d6):
    table.add_ship(party=True)
    assert "Arrives" not in str(command(table.gm, "jump Falcon to Tatooine roll 2")["messages"])
    d6.add_ship("Mule")
    d6.gm.jump("Mule", "Corellia", roll=2, rolls={"mishap_row": 3})
    d6.advance("1d")
    told = str(d6.gm.get("/v1/cards")["items"])
    assert "burns out" in told and "Arrives" not in told


def test_a_safe_saga_quote_has_no_line_on_risk(table):
    table.add_ship(party=True, astrogation=40)
    for text in ("quote to Corellia", "plan to Corellia"):
        assert "Risk" not in cards(command(table.player, text), "players")


def test_a_clock_at_its_own_pace_runs_in_real_time(table):
    table.gm.patch("/v1/clock", {"rate": 1})
    assert table.player.events()[-1]["summary"] == "The clock runs in real time."


def test_a_convoys_arrival_names_its_ships(table):
    for name in ("Falcon", "Ox", "Mule", "Yak"):
        table.add_ship(name, party=True)
    table.gm.jump("Falcon", "Corellia", roll=40, **{"with": ["Ox", "Mule", "Yak"]})
    told = cards(command(table.gm, "next"), "players")
    assert "Falcon, with Ox, Mule and Yak, drops out of hyperspace at Corellia." in told


def test_a_digest_leaves_far_traffic_out_and_folds_what_repeats(table):
    table.add_ship(location="Tatooine", party=True)
    patrol(table, "Packet", "Tatooine", "Geonosis")
    for number in range(3):
        patrol(table, f"Mule {number}", "Corellia", "Coruscant")
    table.gm.post("/v1/agenda", {"in": "1d", "every": "1d", "note": "Rent", "audience": "players"})
    reply = command(table.gm, "advance 60 days")
    assert cards(reply, "players").splitlines()[1:] == [
        "Day 52: Packet arrives at Tatooine. That is 6 times since Day 2, every 10 days.",
        "Day 56: Packet leaves Tatooine for Geonosis. That is 6 times since Day 6, every 10 days.",
        "Day 60: Rent. That is 60 times since Day 1, every day.",
    ]
    assert "Far from the crews, the log has 84 entries on " in cards(reply, "gm")
    assert cards(reply, "gm").count("Mule 0") == 1 and "Packet leaves" not in cards(reply, "gm")


def test_the_crews_card_is_not_lost_in_far_traffic(table):
    table.add_ship(location="Tatooine", party=True)
    for number in range(6):
        patrol(table, f"Mule {number}", "Corellia", "Coruscant")
    table.gm.jump("Falcon", "Geonosis", roll=99, squares=3)
    reply = command(table.gm, "advance 3 days")
    assert cards(reply, "players").startswith("Falcon: arrival") and "Mule 5" in cards(reply, "gm")


@pytest.mark.parametrize(("to", "is_told"), [("Corellia", False), ("Tatooine", True)])
def test_only_a_trip_that_uses_much_of_the_supplies_tells_of_them(table, to, is_told):
    table.add_ship(party=True, astrogation=40, consumables="20 days")
    for verb in ("quote", "plan"):
        reply = command(table.player, f"{verb} to {to}")
        assert ("supplies" in cards(reply, "players")) == is_told
        assert reply["data"]["supplies_spare_seconds"] > 0


def test_the_crews_news_is_told_after_more_traffic_than_a_reply_holds(table, monkeypatch):
    table.add_ship(location="Tatooine", party=True)
    patrol(table, "Mule", "Corellia", "Coruscant")
    table.gm.jump("Falcon", "Geonosis", roll=199, squares=90)
    monkeypatch.setattr("astrogate.limits.PAGE", 20)
    reply = command(table.gm, "advance 100 days")
    assert reply["data"]["next"] and "Falcon: arrival" in cards(reply, "players")
