import pytest

from tests.commands.chat import audiences, cards, command

SHEET = {"astrogation": "6D", "piloting": "5D", "hull": "4D"}
ORDER = "jump Falcon to Alderaan"


@pytest.fixture
def game(d6):
    d6.add_ship(location="Tatooine", party=True, **SHEET)
    d6.add_ship("Raider", "Tatooine", **SHEET)
    return d6


def actions(reply):
    return {each["label"]: each["text"] for each in reply["messages"][0]["actions"]}


def test_a_deadly_jump_is_refused_with_its_risk_and_a_safer_way(game):
    risk = game.gm.quote("Falcon", "Alderaan")["odds"]["destroyed"]
    plan = game.gm.post("/v1/plans", {"ship": "Falcon", "to": "Alderaan", "posted": False})
    before = game.gm.get("/v1/clock")
    reply = command(game.player, f"{ORDER} unposted", 409)
    card = cards(reply, "sender")
    assert risk > 0.1 and audiences(reply) == ["sender"]
    assert f"voyage of {len(plan['legs'])} jump" in card and "“anyway”" in card
    assert f"is {risk:.1%}." in cards(command(game.gm, ORDER, 409), "gm")
    assert (game.gm.events(), game.gm.get("/v1/clock")) == ([], before)
    assert command(game.player, actions(reply)["Jump anyway"])["data"]["posted"] is False
    command(game.gm, "undo")
    voyage = command(game.player, actions(reply)["Fly the safe way"])["data"]
    assert voyage["chance"] == plan["chance"]


def test_asking_throws_no_dice(game, new_table):
    twin = new_table("d6")
    twin.add_ship(location="Tatooine", party=True, **SHEET)
    twin.add_ship("Raider", "Tatooine", **SHEET)
    command(game.gm, ORDER, 409, key="same")
    jump = command(game.gm, f"{ORDER} anyway", key="same")["data"]
    assert jump["rolls"] == twin.gm.jump("Falcon", "Alderaan")["rolls"]


def test_only_a_crews_ship_above_the_house_rule_is_asked_about(game):
    command(game.gm, "jump Raider to Alderaan")
    command(game.gm, "undo")
    command(game.crew_of("Raider"), "jump Alderaan", 409)
    risk = game.gm.quote("Falcon", "Alderaan")["odds"]["destroyed"]
    game.gm.patch("/v1/campaign", {"house_rules": {"confirm_above": risk - 0.001}})
    command(game.gm, ORDER, 409)
    game.gm.patch("/v1/campaign", {"house_rules": {"confirm_above": risk}})
    command(game.gm, ORDER)


def test_the_house_rule_is_typed_as_a_percentage(game):
    assert "Confirm above: 10%" in cards(command(game.player, "rules"), "sender")
    assert "Confirm above: 25%" in cards(command(game.gm, "rule confirm above 25%"), "gm")
    assert game.gm.get("/v1/campaign")["house_rules"]["confirm_above"] == 0.25


@pytest.mark.parametrize("text", ["follow Raider", "pursue Raider 3 legs", "voyage Alderaan 1%"])
def test_follows_pursuits_and_voyages_ask_too(game, text):
    game.gm.jump("Raider", "Alderaan", roll=200)
    game.advance()
    command(game.gm, "rule confirm above 0.1%")
    (again,) = actions(command(game.player, text, 409)).values()
    assert game.gm.ship("Falcon")["status"] == "idle"
    command(game.player, again)
    assert game.gm.ship("Falcon")["status"] != "idle"


def test_an_unposted_course_is_not_given_away_by_the_question(game):
    game.gm.jump("Raider", "Alderaan", roll=200, posted=False)
    game.advance(next="any")
    asked = command(game.player, "follow Raider", 409)
    assert "easiest" in asked["detail"] and "Alderaan" not in str(asked)
    assert "Alderaan" not in cards(command(game.player, "follow Raider anyway"), "players")


def test_a_dialogs_order_is_asked_about_and_saves_no_sheet(game):
    order = {"fields": {"ship": "Falcon", "to": "Alderaan"}, "sheet": {"astrogation": "2D"}}
    assert actions(command(game.gm, "jump", 409, **order)) == {}
    assert game.gm.ship("Falcon")["astrogation"] == "6D"
    command(game.gm, "jump anyway", **order)
    assert game.gm.ship("Falcon")["astrogation"] == "2D"


def test_saga_loses_no_ships_and_still_takes_the_word(table):
    table.add_ship(party=True)
    command(table.gm, "rule confirm above 0")
    command(table.gm, "jump Tatooine")
    command(table.gm, "undo")
    command(table.gm, "jump Tatooine anyway")


def test_a_convoy_is_asked_about_for_any_crew_in_it(game):
    assert "losing a ship of Raider's convoy" in cards(
        command(game.gm, "jump Raider with Falcon to Alderaan", 409), "gm"
    )
    command(game.gm, "jump Raider with Falcon to Alderaan anyway")
    assert game.gm.ship("Falcon")["status"] != "idle"


def test_a_pursuit_with_a_beacon_is_judged_by_the_way_that_it_plans(game):
    game.gm.jump("Raider", "Alderaan", roll=200)
    game.advance("100d")
    command(game.player, "pursue Raider", 409)
    game.gm.post("/v1/beacons", {"ship": "Falcon", "quarry": "Raider"})
    command(game.player, "pursue Raider")
    game.gm.post("/v1/undo")
    game.gm.patch("/v1/campaign", {"house_rules": {"confirm_above": 0}})
    assert "The risk of losing Falcon" in command(game.player, "pursue Raider", 409)["detail"]


def offered(reply):
    return {it["label"]: it["text"] for each in reply["messages"] for it in each["actions"]}


@pytest.mark.parametrize(
    "order", ["on day 2 jump Falcon to Geonosis", "on day 2 voyage Falcon to Geonosis 1%"]
)
def test_a_scheduled_trip_that_has_become_too_risky_offers_ways_on_that_work(game, order):
    command(game.player, order)
    command(game.gm, "move Falcon to Alderaan\nrule confirm above 0.1%")
    told = command(game.gm, "next")
    assert "The risk of losing Falcon is" in cards(told, "players")
    assert command(game.player, offered(told)["Plan a safer way"])["data"]["chance"] > 0.5
    command(game.player, offered(told)["Go anyway"])
    assert game.gm.ship("Falcon")["status"] == "calculating"


def test_a_pursuit_that_is_too_risky_goes_on_only_with_anyway(game):
    command(game.gm, "ship Raider x0.5 no dice\njump Raider to Geonosis")
    command(game.gm, "advance 1 hour")
    command(game.player, "pursue Raider roll 99")
    game.advance(to=game.gm.items("/v1/jumps")[0]["arrives_at"])
    command(game.gm, "jump Raider to Alderaan")
    ways = offered(command(game.gm, "advance 100 days"))
    way = {label.rpartition(": ")[2]: text for label, text in ways.items()}
    assert command(game.player, way["Plan a safer way"])["data"]["to"]["name"] == "Alderaan"
    assert command(game.player, "resume", 409)["code"] == "too_risky"
    assert command(game.player, way["Go anyway"])["data"]["status"] == "following"


def test_a_timetable_offers_no_dice_and_a_voyage(game):
    asked = command(game.gm, "every 10 days jump Raider to Alderaan", 409)
    assert "within a year" in asked["detail"]
    assert list(offered(asked)) == ["As a voyage", "Without dice", "Schedule it anyway"]
    assert command(game.gm, offered(asked)["Without dice"])["data"]["jump"]["sure"]
    assert command(game.gm, offered(asked)["Schedule it anyway"])["data"]["accept_risk"] > 0.9
    assert offered(asked)["As a voyage"] == "every 10 days voyage Raider to Alderaan"


def test_a_waiting_roll_in_turbulence_offers_to_shut_the_drive_off(game):
    command(game.gm, "rule crew rolls ask")
    game.gm.jump("Falcon", "Geonosis", roll=1, rolls={"mishap_row": 8})
    command(game.player, offered(command(game.gm, "next"))["Shut the drive off"])
    ship = game.gm.ship("Falcon")
    assert ship["location"] and ship["damage"] == "none"


def test_the_gm_gets_the_ways_on_of_a_voyage_that_the_gm_ordered_for_the_party(game):
    command(game.gm, "voyage Falcon to Naboo via Geonosis roll 99")
    command(game.gm, "next")
    command(game.gm, "rule confirm above 0")
    halted = command(game.gm, "next")
    assert "too risky" in cards(halted, "players") and "Only the GM" in cards(halted, "gm")
    assert list(offered(halted)) == ["Go anyway", "Plan a safer way"]
    command(game.gm, offered(halted)["Go anyway"])
    game.advance("1d")
    assert list(offered(command(game.gm, "pull out Falcon"))) == ["Resume"]


@pytest.mark.parametrize("first", [5, 15])
@pytest.mark.parametrize("way", ["Take that one off", "No dice for the ship"])
def test_a_timetables_way_back_is_asked_about_though_it_was_entered_first(game, first, way):
    command(game.gm, f"every 10 days from day {first} jump Raider to Tatooine")
    way_out = "every 10 days jump Raider to Alderaan no dice"
    asked = command(game.gm, way_out, 409)
    assert asked["code"] == "too_risky" and asked["risk"] > 0.9
    assert f"Day {first}" in asked["detail"] and len(game.gm.items("/v1/agenda")) == 1
    command(game.gm, offered(asked)["Schedule it anyway"])
    command(game.gm, "undo")
    command(game.gm, offered(asked)[way])
    command(game.gm, way_out)
