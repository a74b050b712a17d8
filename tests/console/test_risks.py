"""Deadly jumps and misspelt places are asked about."""

from playwright.sync_api import expect

from tests.support.stack import eventually

GOOD_CREW = {"astrogation": "8D", "piloting": "7D", "hull": "6D"}


def test_a_deadly_jump_is_asked_about_only_for_a_crew(campaign):
    table = campaign("d6")
    table.add_ship(location="Tatooine", party=True, **GOOD_CREW)
    table.add_ship("Mule", "Tatooine", **GOOD_CREW)
    risk = f"{table.gm.quote('Falcon', 'Alderaan')['odds']['destroyed']:.1%}"
    gm = table.open(table.gm)

    gm.fill({"Destination": "Alderaan"})
    expect(gm.ship).to_contain_text(f"{risk} to lose the ship")
    gm.press("Jump")
    expect(gm.dialog).to_contain_text(f"The chance that the ship is destroyed is {risk}.")
    assert table.gm.items("/v1/jumps") == []
    gm.press("Plan a safer way")
    expect(gm.ship.get_by_role("region", name="Best plan")).to_be_visible()

    gm.open_tab("Jump")
    gm.press("Jump")
    gm.complete({}, "Jump anyway")
    expect(gm.ship).to_contain_text("Tatooine → Alderaan")
    gm.select("Mule")
    gm.fill({"Destination": "Alderaan"})
    gm.press("Jump")
    expect(gm.ship).to_contain_text("Tatooine → Alderaan")


def test_the_house_rule_sets_when_to_ask_and_a_safe_quote_says_so(campaign):
    table = campaign("d6")
    table.add_ship(location="Tatooine", party=True, **GOOD_CREW)
    gm = table.open(table.gm)
    gm.press("Setup")
    gm.open_tab("House rules")
    gm.dialog.locator("[name='house_rules/confirm_above']").fill("90%")
    gm.press("Save")
    expect(gm.toast).to_have_text("Saved.")
    assert table.gm.get("/v1/campaign")["house_rules"]["confirm_above"] == 0.9
    gm.press("Close")

    gm.fill({"Destination": "Alderaan", "Bonus": 500})
    expect(gm.ship).to_contain_text("No risk of losing the ship")
    gm.fill({"Bonus": 0})
    gm.press("Jump")
    expect(gm.ship).to_contain_text("Tatooine → Alderaan")


def test_a_slip_in_a_place_offers_the_suggestion_or_the_name_as_typed(campaign):
    table = campaign()
    table.add_ship(party=True)
    gm = table.open(table.gm)
    gm.fill({"Destination": "Tatoine"})
    gm.press("Tatooine")
    expect(gm.figure("Time")).to_have_text("13d")

    gm.press("Move")
    gm.fill({"Location": "Tatoine"})
    gm.press("Move")
    gm.press("Off the map")
    gm.complete({}, "Move")
    assert table.gm.ship("Falcon")["location"]["name"] == "Tatoine"


def test_a_convoy_asks_when_its_only_crew_is_one_that_a_token_names(campaign):
    table = campaign("d6")
    table.add_ship("Mule", "Tatooine")
    table.add_ship("Ghost", "Tatooine")
    table.crew_of("Ghost")
    gm = table.open(table.gm)
    gm.select("Mule")
    gm.fill({"Ghost": True, "Destination": "Coruscant"})
    gm.press("Jump")
    expect(gm.dialog).to_contain_text("The chance that any ship is destroyed is")
    assert table.gm.items("/v1/jumps") == []


def test_a_rider_is_offered_no_order_that_would_be_refused(campaign):
    table = campaign()
    table.add_ship("Whale", "K-9", astrogation=60)
    table.add_ship(location="K-9", party=True, consumables="9 days")
    table.advance("1 day")
    crew = table.open(table.player)
    expect(crew.ship).to_contain_text("Supplies for 8d")
    expect(crew.ship.get_by_role("button", name="Restock")).to_have_count(0)

    table.gm.post("/v1/dockings", {"ship": "Falcon", "carrier": "Whale"})
    expect(crew.ship.get_by_role("button")).to_have_text(["Restock", "Charts"])
    table.gm.jump("Whale", "Tatooine", posted=False)
    expect(crew.ship).to_contain_text("The crew does not know when it will come out.")
    expect(crew.ship.get_by_role("button")).to_have_text(["Restock", "Charts"])


def test_a_timetable_with_dice_is_asked_about_for_any_ship(campaign):
    table = campaign("d6")
    table.add_ship("Patrol", "Tatooine", astrogation="4D")
    gm = table.open(table.gm)
    gm.select("Patrol")
    gm.open_tab("Agenda")
    gm.press("Schedule a trip")
    gm.fill({"Destination": "Geonosis", "When": "Day 1", "Every": "10 days"})
    gm.press("Schedule")
    expect(gm.page.get_by_role("dialog", name="Take the risk?")).to_contain_text("within a year")
    assert table.gm.items("/v1/agenda") == []
    gm.press("Schedule it anyway")
    (entry,) = eventually(lambda: table.gm.items("/v1/agenda"))
    assert entry["accept_risk"] > 0.1


def test_a_waiting_roll_in_turbulence_offers_to_shut_the_drive_off(campaign):
    table = campaign("d6", crew_rolls="ask")
    table.add_ship(party=True)
    table.gm.jump("Falcon", "Corellia", roll=1, rolls={"mishap_row": 8})
    table.advance("30d")
    crew = table.open(table.player)
    crew.press("Shut the drive off")
    eventually(lambda: table.gm.ship("Falcon")["location"])
    assert table.gm.ship("Falcon")["damage"] == "none"
