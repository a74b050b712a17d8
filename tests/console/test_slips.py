"""A refresh or a slip of the hand never makes the page act on the wrong thing."""

import pytest
from playwright.sync_api import expect

from tests.console.tab import PHONE, Tab
from tests.support.stack import eventually
from tests.support.table import DAY


def test_a_departure_changes_neither_the_chosen_quarry_nor_the_ticked_options(campaign):
    table = campaign()
    table.add_ship(party=True)
    for name in ("Ant", "Bee"):
        table.add_ship(name)
    table.gm.jump("Ant", "Hoth", roll=40)
    crew = table.open(table.player)
    crew.open_tab("Pursue")
    crew.fill({"Quarry": "Ant", "Unposted course": True, "Bonus": 3})

    table.gm.jump("Bee", "Naboo", roll=40)
    expect(crew.field("Quarry").get_by_role("option")).to_have_count(2)
    # This rebuilds the form, which gains a choice of drives.
    table.edit_ship("Falcon", backup_hyperdrive=10)
    expect(crew.field("Drive")).to_be_visible()
    expect(crew.field("Bonus")).to_have_value("3")
    crew.press("Pursue")

    expect(crew.ship).to_contain_text("Following Ant")
    assert [jump["posted"] for jump in table.gm.items("/v1/jumps", ship="Falcon")] == [False]


def test_half_a_name_and_the_focus_outlive_the_news(campaign):
    table = campaign()
    table.add_ship(party=True)
    crew = table.open(table.player)
    crew.field("Destination").press_sequentially("Tat")
    table.edit_ship("Falcon", location="Hoth", drives={"main": "ok"}, backup_hyperdrive=10)
    expect(crew.field("Drive")).to_be_visible()
    crew.page.keyboard.type("ooine")
    expect(crew.field("Destination")).to_have_value("Tatooine")


def test_no_other_ship_takes_the_place_of_one_that_has_gone(campaign):
    table = campaign()
    table.add_ship(party=True)
    table.add_ship("Mule")
    gm = table.open(table.gm)
    gm.select("Mule")
    table.gm.delete("/v1/ships/Mule")
    expect(gm.ship).to_contain_text("Mule is no longer in the campaign.")
    expect(gm.field("Destination")).to_have_count(0)
    gm.press("Go to Falcon")
    expect(gm.field("Destination")).to_be_visible()


def slow_double_click(tab, name):
    """Its second half comes after the first has been carried out."""
    box = tab.page.get_by_role("button", name=name, exact=True).bounding_box()
    tab.page.mouse.move(box["x"] + box["width"] - 6, box["y"] + 10)
    for count in (1, 2):
        tab.page.mouse.down(click_count=count)
        tab.page.mouse.up(click_count=count)
        yield


@pytest.mark.parametrize(("name", "days"), [("Advance", 1), ("Next", 5)])
def test_a_double_click_is_one_press(campaign, name, days):
    table = campaign()
    for ship, rating in (("Hare", 1), ("Tortoise", 2)):
        table.add_ship(ship, hyperdrive=rating)
        table.gm.jump(ship, "Hoth", roll=40, squares=5)
    gm = table.open(table.gm)
    expect(gm.clock).to_be_visible()
    for _ in slow_double_click(gm, name):
        expect(gm.clock).to_have_text(f"Day {days} 00:00")
        expect(gm.page.locator("[aria-busy]")).to_have_count(0)
    assert table.gm.get("/v1/clock")["now"] == days * DAY


def test_a_double_click_on_hide_secrets_does_not_show_them(campaign):
    table = campaign()
    gm = table.open(table.gm)
    expect(gm.clock).to_be_visible()
    for _ in slow_double_click(gm, "Hide secrets"):
        expect(gm.page.get_by_role("banner")).to_contain_text("Table view")
    expect(gm.dialog).to_have_count(0)


def test_a_double_tap_is_one_press(campaign, browser, api):
    table = campaign()
    with browser.new_context(has_touch=True) as context:
        gm = Tab(context.new_page(), api.url, table.gm.token, PHONE)
        gm.press("Clock, log")
        box = gm.page.get_by_role("button", name="Advance").bounding_box()
        # The moments are given, so that a slow machine does not pull the taps apart.
        gm.page.evaluate(
            "void Object.defineProperty(Event.prototype, 'timeStamp', { get: () => self.moment })"
        )
        for moment in (0, 200):
            gm.page.evaluate("moment => { self.moment = moment; }", moment)
            gm.page.touchscreen.tap(box["x"] + 9, box["y"] + 9)
            expect(gm.clock).to_have_text("Day 1 00:00")
            expect(gm.page.locator("[aria-busy]")).to_have_count(0)
    assert table.gm.get("/v1/clock")["now"] == DAY


def test_a_time_needs_its_unit_and_may_be_a_date(campaign):
    table = campaign()
    gm = table.open(table.gm)
    gm.fill({"Advance by": "3"})
    gm.press("Advance")
    expect(gm.error_beside("Advance by")).to_contain_text("“3 days” or “3 hours”")
    assert table.gm.get("/v1/clock")["now"] == 0

    gm.fill({"Advance by": "Day 25"})
    gm.press("Advance")
    expect(gm.clock).to_have_text("Day 25 00:00")
    gm.press("Advance")
    expect(gm.error_beside("Advance by")).to_contain_text("Day 25")

    gm.press("Setup")
    gm.open_tab("House rules")
    gm.fill({"Unposted traces go cold after": "5"})
    gm.press("Save")
    expect(gm.error_beside("Unposted traces go cold after")).to_contain_text("Add a unit")


def test_delete_asks_first(campaign):
    table = campaign()
    table.add_ship()
    gm = table.open(table.gm)
    gm.press("Edit")
    gm.press("Delete")
    expect(gm.dialog).to_contain_text("Delete Falcon?")
    gm.page.keyboard.press("Enter")
    expect(gm.dialog).to_contain_text("Edit Falcon")
    table.gm.ship("Falcon")

    gm.press("Delete")
    gm.press("Delete it")
    expect(gm.fleet).to_contain_text("Add the party's ship")
    expect(gm.dialog).to_have_count(0)


def test_undo_says_first_what_a_running_clock_would_lose(campaign):
    table = campaign()
    table.add_ship(party=True)
    table.gm.jump("Falcon", "Hoth", roll=40, squares=6)
    table.gm.patch("/v1/clock", {"rate": DAY})
    table.add_ship("Oops")
    eventually(lambda: table.gm.ship("Falcon")["location"])
    table.gm.patch("/v1/clock", {"rate": 0})
    gm = table.open(table.gm)

    gm.press("Undo")
    expect(gm.dialog).to_contain_text("Take back adding Oops?")
    expect(gm.dialog).to_contain_text("That also turns the clock back")
    expect(gm.dialog).to_contain_text("arrival (Falcon)")
    table.gm.ship("Oops")
    gm.press("Take it all back")
    expect(gm.ship).to_contain_text("Coruscant → Hoth")
