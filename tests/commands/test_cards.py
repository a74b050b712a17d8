"""What the cards say, and to whom."""

import re

import pytest

from tests.commands.chat import audiences, cards, command
from tests.support.table import DAY

UNREADABLE = re.compile(r"[0-9A-F]{8}|\bseconds?\b|\d:\d\d:\d\d|/v1/|`|[a-z]_[a-z]|None|[{}]")
GOOD_CREW = {"astrogation": "8D", "piloting": "5D", "hull": "9D"}


def actions(reply):
    return {each["label"]: each["text"] for card in reply["messages"] for each in card["actions"]}


def test_a_quote_is_short_and_states_the_risk(table, d6):
    table.add_ship("Millennium Falcon", party=True, hyperdrive=3)
    d6.add_ship("Millennium Falcon", party=True, **GOOD_CREW)
    for game, options in ((table, "in combat unposted +2"), (d6, "unposted hours 3 +2")):
        reply = command(game.player, f"quote to Nal Hutta {options}")
        card = cards(reply, "players")
        assert len(card.split()) <= 45
        labels = [line.partition(":")[0] for line in card.splitlines()[1:]]
        assert labels == ["Route", "Arrives", "DC", "Chance", "Risk"]
        for told in (card, reply["data"]["summary"]):
            assert ("losing the ship" if game is d6 else "overstressing the drive") in told
            assert game is d6 or "losing" not in told


def test_the_working_is_behind_why_and_folded_in_foundry(d6):
    d6.add_ship(party=True, **GOOD_CREW)
    quote = command(d6.player, "quote to Tatooine")
    working = "+35 for the sectors crossed"
    assert working not in cards(quote, "players")
    assert working in cards(command(d6.player, actions(quote)["Why"]), "players")
    shown, _, folded = cards(
        command(d6.player, "quote to Tatooine", format="foundry"), "players"
    ).partition("<details>")
    assert working in folded and working not in shown
    command(d6.player, "why Falcon", 409)
    command(d6.player, "jump to Corellia")
    assert "-5 for the trade route" in cards(command(d6.player, "why Falcon"), "players")


@pytest.mark.parametrize("name", ["Falcon", 'The "Tin" Dame', "Road to Rust", "Hidden, Backup 2"])
@pytest.mark.parametrize(
    ("rules", "options"),
    [
        ("saga", "to Nal Hutta unposted combat rushed, -2 slow 3 roll 17"),
        ("saga", 'to "Moving Rock" 4 squares hop 2 backup'),
        ("d6", "to Corellia hours 1.5 minutes -4 no lane shadow +3"),
        ("d6", 'to "Verge" adjacent system, destination outer rim, destination fringe'),
    ],
)
def test_a_quotes_button_orders_the_jump_that_was_quoted(new_table, name, rules, options):
    table = new_table(rules, confirm_above=1)
    table.add_ship(name, party=True, backup_hyperdrive=2)
    table.add_ship("Other", party=True)
    quote = command(table.player, f'quote "{name}" {options}')
    jump = command(table.player, actions(quote)["Jump"])["data"]
    same = jump.keys() & quote["data"].keys() - {"summary", "to"}
    assert {key: jump[key] for key in same} == {key: quote["data"][key] for key in same}
    assert jump["to"]["grid"] == quote["data"]["to"]["grid"]


def test_a_d6_plan_says_what_each_leg_adds_and_its_button_flies_it(d6):
    d6.add_ship(party=True, **GOOD_CREW)
    plan = command(d6.player, "plan to Naboo 80%")
    legs = [line for line in cards(plan, "players").splitlines() if line.startswith("Leg")]
    added = [
        "calculation_minutes_added" in leg["order"] or "travel_hours_added" in leg["order"]
        for leg in plan["data"]["legs"]
    ]
    assert any(added) and [" more " in line for line in legs] == added
    voyage = command(d6.player, actions(plan)["Fly this plan"])
    assert voyage["data"]["chance"] == plan["data"]["chance"]
    assert audiences(voyage) == ["players"] and "Voyage: To Naboo" in cards(voyage, "players")


def test_the_gms_card_holds_only_what_the_public_one_lacks(table):
    table.add_ship("Dr. Aphra", party=True)
    assert audiences(command(table.gm, "jump to Corellia roll 20")) == ["players"]
    assert audiences(command(table.gm, "advance")) == ["players"]
    reply = command(table.gm, "jump to Tatooine roll 2")
    _, *secret = cards(reply, "gm").splitlines()
    assert [line.partition(":")[0] for line in secret] == ["Still to come on Day 13"]
    assert "Dr. Aphra falls short" in secret[0]


def test_a_mishap_is_one_dated_card_with_no_table_dice(d6):
    d6.add_ship(party=True, **GOOD_CREW)
    d6.gm.jump("Falcon", "Corellia", roll=2, rolls={"mishap_row": 17, "truncated": 3})
    _, message = command(d6.gm, "advance")["messages"]
    assert len(d6.gm.happenings()) > 4
    title, story = message["content"].splitlines()
    assert re.fullmatch(r"Falcon: hyperspace mishap \(Day 0, \d\d:\d\d\)", title)
    assert "overloads" in story and "brown dwarf" in story and message["dice"] == []
    assert d6.gm.get(f"/v1/cards/{message['event']}")["messages"] == [message]


def test_a_repair_is_one_card_to_begin_and_one_to_end(table):
    table.add_ship(party=True, hyperdrive=4, mechanics=10)
    table.gm.jump("Falcon", "Corellia", roll=1, rolls={"overstress": 1})
    begun = command(table.player, actions(command(table.gm, "advance"))["Repair"])
    ended, clock = command(table.gm, "advance 100 days")["messages"]
    assert table.gm.happenings().count("repair.checked") >= 4
    assert audiences(begun) == ["players"] and "working again" in ended["content"]
    assert clock["content"].startswith("Clock")


def test_a_long_advance_is_a_digest_that_keeps_the_roll_that_is_wanted(new_table):
    table = new_table("d6", crew_rolls="ask")
    table.add_ship(party=True, **GOOD_CREW)
    table.gm.jump("Falcon", "Corellia", roll=2, rolls={"mishap_row": 8})
    table.add_ship("Watcher", party=True)
    for number in range(20):
        table.add_ship(f"Hauler {number}", **GOOD_CREW)
        table.gm.jump(f"Hauler {number}", "Corellia", roll=40, calculation_minutes_added=600)
    reply = command(table.gm, "advance 2 days")
    assert audiences(reply) == ["players", "gm", "players"]
    assert "turbulence" in cards(reply, "players")
    command(table.player, actions(reply)["Falcon: Roll"])


@pytest.mark.parametrize("button", ["Follow", "Pursue"])
def test_a_departure_offers_to_follow_and_to_pursue(table, button):
    table.add_ship(party=True, astrogation=40)
    table.add_ship("Slave I", astrogation=40)
    text = actions(command(table.gm, "jump Slave I to Naboo"))[button]
    fleeing = command(table.player, text)
    assert "after Slave I" in cards(fleeing, "players")
    command(table.gm, "undo")
    command(table.gm, "undo")
    text = actions(command(table.gm, "jump Falcon to Naboo"))[f"{button} with Slave I"]
    command(table.player, text, 404)
    command(table.gm, text)


def test_a_large_party_does_not_hide_the_ship_that_could_follow(table):
    for number in range(15):
        table.add_ship(f"Blue {number}", party=True)
    table.add_ship("Slave I")
    assert "Slave I could follow." in cards(command(table.gm, "jump Blue 1 to Naboo"), "gm")


def test_status_says_where_a_ship_is_bound_and_that_it_is_lost(d6):
    d6.add_ship(party=True, **GOOD_CREW)
    rolls = {"mishap_row": 12, "piloting": 30, "truncated": 7, "distance": 10}
    d6.gm.jump("Falcon", "Corellia", roll=2, rolls=rolls)
    d6.advance("1 hour")
    assert "bound for Corellia, due Day 0, 15:48" in cards(command(d6.player, "status"), "players")
    flying = cards(command(d6.player, "status Falcon"), "players")
    assert all(line in flying for line in ("Square: L-9", "→ Corellia", "Due: Day 0, 15:48"))
    d6.advance(DAY)
    lost = command(d6.player, "status Falcon")
    assert "Place: Deep space near " in cards(lost, "players") and "lost" in cards(lost, "players")
    command(d6.player, actions(lost)["Survey"])


def test_what_a_player_claims_is_marked_for_the_gm_alone(table, d6):
    d6.add_ship(party=True, **GOOD_CREW)
    d6.player.jump("Falcon", "Corellia", bonus=4, cached=True, trade_route=True)
    table.add_ship(party=True, drives={"main": "stressed"})
    table.player.post("/v1/repairs", {"ship": "Falcon", "docked": True})
    for game, claim in ((d6, "bonus +4, trade route, cached"), (table, "docked")):
        feed = {"messages": game.gm.get("/v1/cards")["items"]}
        assert f"The player claims: {claim}." in cards(feed, "gm")
        assert "claim" not in cards(feed, "players") + str(game.player.events())
    d6.add_ship("Hunter")
    assert "claims" not in d6.gm.jump("Hunter", "Corellia", bonus=4)


@pytest.mark.parametrize("rules", ["saga", "d6"])
def test_players_cannot_tell_that_the_gm_supplied_the_rolls(new_table, rules):
    def played(seed, rolls):
        table = new_table(rules, seed)
        table.add_ship(party=True)
        jump = table.gm.jump("Falcon", "Corellia", roll=1, rolls=rolls)
        table.advance(30 * DAY)
        seen = [(each["summary"], each["data"]) for each in table.player.events()]
        told = [command(table.player, "why")["messages"], table.player.get("/v1/cards")["items"]]
        return jump, (seen, told, table.player.items("/v1/jumps"))

    for seed in "abc":
        jump, thrown = played(seed, {})
        rolls = {}
        for roll in jump["rolls"]:
            if roll["name"] not in ("astrogation", "piloting", "fine_tune", "survival", "mishap"):
                rolls.setdefault(roll["name"], []).append(roll["total"])
        if rules == "d6":
            rolls["mishap_row"] = [each["row"] for each in jump["outcome"]["mishaps"]]
        assert rolls and played(seed, rolls)[1] == thrown


def test_no_card_tells_of_what_was_undone(table):
    table.add_ship(party=True)
    table.gm.jump("Falcon", "Corellia", roll=20)
    [arrival] = command(table.gm, "advance")["messages"]
    command(table.gm, "undo")
    assert "drops out" not in str(table.player.get("/v1/cards"))
    table.gm.get(f"/v1/cards/{arrival['event']}", 404)


def test_following_an_unposted_course_shows_no_figure_before_it_leaves(d6):
    d6.add_ship(party=True, **GOOD_CREW)
    d6.add_ship("Hunter")
    d6.gm.jump("Hunter", "Corellia", roll=60, posted=False)
    d6.advance("1 hour")
    ordered = command(d6.player, "follow Hunter")
    told = cards(ordered, "players") + cards(command(d6.player, "status Falcon"), "players")
    told += cards(command(d6.player, "why Falcon"), "players")
    assert not re.search(r"DC:|DC \d|Arrives|Due|hours", told)
    stopped = command(d6.player, "stop")["data"]
    for jump in (ordered["data"], stopped):
        assert [jump[key] for key in ("dc", "travel_seconds", "arrives_at", "eta")] == [None] * 4


@pytest.mark.parametrize("rules", ["saga", "d6"])
def test_every_card_of_many_failed_jumps_can_be_read_aloud(new_table, rules):
    table = new_table(rules, confirm_above=1)
    told = []
    for row in range(2, 27, 2):
        name, rolls = f"Ship {row}", {"mishap_row": row} if rules == "d6" else {}
        table.add_ship(name, party=True, hyperdrive=0.7, **(GOOD_CREW if rolls else {}))
        table.gm.jump(name, "Naboo", roll=2, rolls=rolls)
        for text in ("advance 60 days", f"status {name}", f"why {name}", f"quote {name} to Naboo"):
            reply = table.gm.request("POST", "/v1/commands", {"text": text}).json
            told += [message["content"] for message in reply["messages"]]
    told += [cards(command(table.gm, text), "players") for text in ("status", "traces")]
    assert [card for card in told if UNREADABLE.search(card)] == []


def test_a_halted_voyage_offers_to_resume(table):
    table.add_ship(party=True, astrogation=40)
    command(table.player, "voyage to Tatooine")
    table.advance(DAY)
    halted = command(table.gm, "pull out Falcon overstress roll 99")
    assert audiences(halted) == ["players"]
    assert command(table.player, actions(halted)["Resume"])["data"]["status"] == "under_way"


def test_an_old_card_offers_nothing_for_a_ship_that_has_left_the_party(table):
    table.add_ship(party=True)
    table.gm.jump("Falcon", "Corellia", roll=20)
    table.advance()
    table.edit_ship("Falcon", party=False, drives={"main": "stressed"})
    assert "Repair" not in actions({"messages": table.player.get("/v1/cards")["items"]})


def test_the_gm_gets_no_forecast_of_what_the_same_advance_has_told(d6):
    d6.add_ship(party=True, astrogation="12D")
    d6.add_ship("Grappler", "Corellia", hidden=True)
    d6.gm.post("/v1/interdictions", {"ship": "Grappler"})
    order = {"ship": "Falcon", "to": "Corellia", "via": ["Kuat"]}
    d6.gm.post("/v1/voyages", order)
    messages = d6.gm.post("/v1/commands", {"text": "advance 30 days"})["messages"]
    own = " ".join(each["content"] for each in messages if each["audience"] == "gm")
    assert "Grappler's field pulls Falcon" in own
    assert "Still to come" not in own and "astrogation check" not in own


def test_a_digests_buttons_do_not_name_the_hidden_leader_of_a_convoy(table):
    table.add_ship(party=True)
    table.add_ship("Shade", hidden=True)
    for name in ("Ox", *(f"Mule {number}" for number in range(12))):
        table.add_ship(name)
    for number in range(12):
        table.gm.jump(f"Mule {number}", "Kuat", roll=30)
    table.gm.jump("Shade", "Naboo", roll=30, **{"with": ["Ox"]})
    (digest,) = table.player.get("/v1/cards")["items"]
    assert "Ox: Pursue" in [action["label"] for action in digest["actions"]]
    assert "Shade" not in str(digest)
