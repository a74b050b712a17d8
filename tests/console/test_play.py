"""Orders, checks and the GM's corrections, from the page."""

from playwright.sync_api import expect

from tests.console.tab import PHONE
from tests.support.stack import eventually
from tests.support.table import DAY

ONTO_THE_NAME = 30


def test_the_quote_follows_the_options_and_a_jump_needs_only_the_keyboard(campaign):
    table = campaign()
    table.add_ship(party=True, astrogation=8)
    tab = table.open(table.player)
    keys = tab.page.keyboard

    tab.field("Destination").focus()
    keys.insert_text("tatoin")
    expect(tab.page.get_by_role("option", name="Tatooine")).to_be_visible()
    # A list that comes after the arrow key leaves the choice as it is.
    late = []
    tab.page.route("**/v1/systems?*", lambda route: late.append(route), times=1)
    keys.insert_text("e")
    eventually(lambda: tab.page.wait_for_timeout(1) or late)
    keys.press("ArrowDown")
    with tab.page.expect_request_finished():
        late[0].continue_()
    tab.page.wait_for_timeout(100)
    keys.press("Enter")
    expect(tab.figure("Odds")).to_have_text("80%")
    expect(tab.figure("Time")).to_have_text("13d")
    keys.press("Tab")
    keys.press("Space")
    expect(tab.figure("Odds")).to_have_text("30%")
    keys.press("Enter")

    expect(tab.ship).to_contain_text("Coruscant → Tatooine")
    assert [jump["posted"] for jump in table.gm.items("/v1/jumps")] == [False]


def test_the_gm_corrects_mistakes(campaign):
    table = campaign()
    table.add_ship(party=True)
    table.gm.jump("Falcon", "Tatooine", roll=20)
    gm = table.open(table.gm)

    gm.fill({"Advance by": "30 weeks"})
    gm.press("Advance")
    expect(gm.clock).to_have_text("Day 210 00:00")
    gm.press("Undo")
    expect(gm.clock).to_have_text("Day 0 00:00")

    gm.press("Amend")
    gm.complete({"Destination": "Naboo", "Arrives at": "4d 6h"}, "Amend")
    gm.fill({"Stop for party": True})
    gm.press("Advance")
    expect(gm.clock).to_have_text("Day 4 06:00")
    expect(gm.ship).to_contain_text("Naboo · O-17")
    gm.press("Undo")
    expect(gm.ship).to_contain_text("Coruscant → Naboo")

    gm.press("Move")
    gm.complete({"Location": "Hoth"}, "Move")
    assert table.gm.ship("Falcon")["location"]["name"] == "Hoth"

    table.gm.jump("Falcon", "Bespin", roll=20)
    gm.press("Setup")
    gm.open_tab("House rules")
    gm.fill({"Pause a running clock when something happens to the party": True})
    gm.press("Save")
    expect(gm.dialog).to_contain_text("Saved.")
    gm.press("Close")
    gm.fill({"The clock's pace": "A day a second"})
    expect(gm.field("The clock's pace")).to_have_value("Paused")
    expect(gm.log).to_contain_text("Falcon drops out of hyperspace at Bespin")
    assert table.gm.get("/v1/clock")["rate"] == 0


def test_a_witness_follows_and_the_gm_voids_its_jump_or_pulls_it_out(campaign):
    table = campaign()
    table.add_ship("Wraith")
    table.add_ship(location="Corellia", party=True)
    table.gm.jump("Wraith", "Hoth", roll=40, posted=False)
    table.edit_ship("Falcon", location="Coruscant")
    assert table.player.items("/v1/traces") == []
    gm = table.open(table.gm)

    gm.open_tab("Traces")
    gm.press("Witnesses")
    gm.complete({"Other witnesses": "Falcon"}, "Save")
    assert [trace["ship"] for trace in table.player.items("/v1/traces")] == ["Wraith"]

    gm.select("Falcon")
    gm.open_tab("Follow")
    gm.fill({"Astrogation roll": 40})
    gm.press("Follow")
    expect(gm.ship).to_contain_text("Coruscant → Hoth")
    gm.press("Void")
    expect(gm.ship).to_contain_text("Coruscant · L-9")
    assert [jump["status"] for jump in table.gm.items("/v1/jumps", ship="Falcon")] == ["void"]

    table.advance("2d")
    gm.select("Wraith")
    gm.press("Pull out")
    gm.complete({}, "Pull out")
    assert table.gm.ship("Wraith")["location"]["kind"] == "deep_space"


def test_a_d6_crew_repairs_and_answers_its_check_on_a_phone(campaign):
    table = campaign("d6", crew_rolls="ask")
    table.add_ship(party=True, drives={"main": "disabled"})
    crew = table.open(table.player, size=PHONE)

    expect(crew.ship).to_contain_text("Drive ×1, disabled")
    expect(crew.ship.get_by_role("tab")).to_have_text(["Repair", "Pursue", "Sublight", "Cache"])
    crew.press("Repair")
    expect(crew.figure("Successes")).to_have_text("0 of 1")
    table.advance()
    expect(crew.page.get_by_text("Falcon needs a repair roll against DC 11")).to_be_visible()
    crew.fill({"Your roll": 14})
    crew.press("Answer")

    crew.open_tab("Jump")
    crew.fill({"Destination": "Corellia"})
    dc = table.gm.quote("Falcon", "Corellia")["dc"]
    expect(crew.figure("DC")).to_have_text(str(dc))
    crew.fill({"In a mass shadow": True})
    expect(crew.figure("DC")).to_have_text(str(dc + 15))
    assert crew.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_an_advance_whose_answer_is_lost_happens_once(campaign):
    table = campaign()
    gm = table.open(table.gm)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    gm.page.route("**/v1/clock/advance", lose_the_answer, times=1)
    with gm.page.expect_response("**/v1/clock/advance"):
        gm.press("Advance")
    assert table.gm.get("/v1/clock")["now"] == DAY


def test_a_system_that_is_found_on_the_map_becomes_the_destination(campaign):
    table = campaign()
    table.add_ship(party=True)
    tab = table.open(table.player)

    tab.field("Find a system").fill("kesel")
    tab.page.keyboard.press("Enter")
    expect(tab.page.locator(".place")).to_contain_text("Kessel")
    tab.press("Close")
    chart = tab.page.get_by_role("application")
    chart.press("ArrowLeft")
    middle = {
        axis: chart.bounding_box()[size] / 2 for axis, size in (("x", "width"), ("y", "height"))
    }
    chart.click(position=middle | {"x": middle["x"] + 80 + ONTO_THE_NAME})
    tab.press("Plot a course")

    expect(tab.field("Destination")).to_have_value("Kessel")
    expect(tab.figure("DC")).to_have_text(str(table.player.quote("Falcon", "Kessel")["dc"]))


def test_plans_are_compared_and_the_chosen_one_is_flown(campaign):
    table = campaign()
    table.add_ship(party=True, astrogation=5)
    other = table.player.post("/v1/plans", {"ship": "Falcon", "to": "Tatooine"})["alternatives"][0]
    tab = table.open(table.player)

    tab.open_tab("Plan")
    tab.fill({"Destination": "Tatooine"})
    tab.press("Compare plans")
    card = tab.ship.get_by_role("region", name="Alternative 1")
    expect(card.get_by_role("listitem")).to_have_count(len(other["legs"]))
    card.get_by_role("button", name="Fly this plan").click()

    tab.press("Call off the voyage")
    expect(tab.ship.get_by_role("region", name="Voyage")).to_have_count(0)
    assert [jump["to"] for jump in table.gm.items("/v1/jumps")] == [other["legs"][0]["to"]]


def test_a_mistaken_destination_is_corrected_for_all_and_a_ship_is_moved_beside_another(campaign):
    table = campaign()
    table.add_ship(party=True)
    table.add_ship("Mule", "Bespin")
    table.gm.jump("Falcon", "Hoth", roll=40)
    gm, crew = table.open(table.gm), table.open(table.player)
    expect(crew.log).to_contain_text("Hoth")

    gm.press("Amend")
    gm.complete(
        {"Destination": "Naboo", "It was a mistake: correct it for everyone, now": True}, "Amend"
    )
    expect(crew.log).to_contain_text("Naboo")
    expect(crew.log).not_to_contain_text("Hoth")
    gm.press("Move")
    gm.complete({"Or beside a ship": "Mule"}, "Move")
    expect(crew.fleet).to_contain_text("MuleBespin")


def test_a_halted_voyage_is_resumed_with_one_press(campaign):
    table = campaign()
    table.add_ship(party=True, astrogation=30, consumables="2 months")
    table.player.post("/v1/voyages", {"ship": "Falcon", "to": "Tatooine"})
    table.advance("1d")
    crew = table.open(table.player)
    expect(crew.ship).to_contain_text("Supplies for 59d")
    expect(crew.ship).not_to_contain_text("Restock")

    table.edit_ship("Falcon", location="Corellia")
    crew.press("Resume the voyage")
    expect(crew.ship).to_contain_text("Corellia → Tatooine")
    table.advance("30d")
    expect(crew.ship).to_contain_text("Tatooine · R-16")
    expect(crew.ship).not_to_contain_text("Halted voyage")
