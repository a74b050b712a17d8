"""Dates, the agenda, supplies and the recap in the console."""

from random import Random

from playwright.sync_api import expect

from astrogate.common.dates import Calendar, write_date
from tests.support.table import DAY

WRITE_DATES = """async (cases) => {
  const main = document.querySelector("script[type=module]").src;
  const { exactDate, useCalendar } = await import(new URL("dates.js", main));
  return cases.map(([time, calendar]) => (useCalendar(calendar), exactDate(time)));
}"""


def test_the_page_writes_dates_as_the_server_does(campaign):
    table, dice = campaign(), Random(0)
    starts = [None, *({"year": year, "era": "BBY", "day": 368} for year in (1, 3956))]
    starts.append({"year": 2, "era": "ABY", "day": 120})
    cases = [
        (dice.randrange(2000) * DAY + dice.choice((0, 60, 1)) * dice.randrange(1440), start)
        for start in starts * 50
    ]
    written = table.open(table.gm).page.evaluate(WRITE_DATES, cases)
    assert written == [write_date(time, start and Calendar(**start)) for time, start in cases]


def test_a_new_calendar_dates_all_that_is_shown(campaign):
    table = campaign()
    table.add_ship(party=True)
    table.gm.jump("Falcon", "Tatooine", roll=99)
    tab = table.open(table.player)
    expect(tab.ship).to_contain_text("Day 13")
    table.gm.patch("/v1/campaign", {"house_rules": {"calendar": "Day 360, 1 BBY"}})
    expect(tab.clock).to_have_text("Day 360, 1 BBY 00:00")
    expect(tab.ship).to_contain_text("Day 5, 0 ABY")
    expect(tab.log).to_contain_text("Day 360, 1 BBY")


def test_a_gm_keeps_the_agenda(campaign):
    table = campaign()
    table.add_ship(party=True, consumables="20 days")
    gm, player = table.open(table.gm), table.open(table.player)
    coming = [tab.page.get_by_role("list", name="What is coming") for tab in (gm, player)]
    for tab in (gm, player):
        tab.open_tab("Agenda")
    gm.press("Add a note")
    gm.fill({"Note": "<b>Spice</b>", "When": "Day 0"})
    gm.press("Add")
    expect(gm.error_beside("When")).to_contain_text("Give a later time")
    gm.dialog.get_by_text("Make it a deadline").click()
    gm.complete({"When": "in 10 days", "Ship": "Falcon", "Due at": "Tatooine"}, "Add")
    expect(coming[0]).to_contain_text("Day 10 · GM only<b>Spice</b>. Falcon is due at Tatooine.")
    gm.fill({"Destination": "Tatooine"})
    expect(gm.ship).to_contain_text("It arrives Day 13, 3 days late for “<b>Spice</b>”.")
    expect(coming[1]).to_have_text("Nothing is coming.")
    coming[0].get_by_role("button", name="Edit").click()
    gm.complete({"When": "Day 14", "Tell the players": True}, "Save")
    expect(coming[1]).to_contain_text("Day 14<b>Spice</b>")

    player.press("Schedule a trip")
    player.fill({"Destination": "Tatoine", "When": "Day 1"})
    player.press("Schedule")
    expect(player.error_beside("Destination")).to_contain_text("Did you mean Tatooine?")
    player.complete({"Destination": "Tatooine"}, "Schedule")
    expect(coming[0]).to_contain_text("Falcon jumps to Tatooine.")

    gm.ship.get_by_role("button", name="Edit").click()
    gm.press("Delete")
    gm.press("Delete it")
    expect(gm.toast).to_contain_text("That takes 2 entries off the agenda.")


def test_a_crew_restocks_and_the_gm_reads_out_a_recap_without_secrets(campaign):
    table = campaign()
    table.add_ship(party=True, consumables="15 days")
    table.gm.post("/v1/agenda", {"at": "Day 2", "note": "A spy is aboard"})
    table.gm.jump("Falcon", "Tatooine", roll=99)
    table.advance("13d")
    gm = table.open(table.gm)
    expect(gm.ship).to_contain_text("Supplies for 2d")
    gm.press("Restock")
    expect(gm.ship).to_contain_text("Supplies for 15d")
    gm.open_tab("Agenda")
    gm.press("Recap")
    expect(gm.dialog).to_contain_text("Day 13. Falcon arrives at Tatooine.")
    expect(gm.dialog).not_to_contain_text("spy")
    gm.fill({"Since": "Day 1", "With the GM's secrets": True})
    gm.press("Show")
    expect(gm.dialog).to_contain_text("Day 2. A spy is aboard.")
    expect(gm.dialog).not_to_contain_text("leaves Coruscant")


def test_a_d6_crew_asks_for_the_safest_way_in_time(campaign):
    table = campaign("d6")
    table.add_ship(party=True, astrogation="6D")
    tab = table.open(table.player)
    tab.open_tab("Plan")
    tab.fill({"Destination": "Corellia", "Or the safest way that arrives by": "Day 2"})
    tab.press("Compare plans")
    expect(tab.ship.get_by_role("heading", name="The safest by Day 2")).to_be_visible()
    tab.press("Fly this plan")
    expect(tab.ship).to_contain_text("Voyage")


def test_a_deadly_trip_is_asked_about_when_it_is_scheduled(campaign):
    table = campaign("d6")
    table.add_ship(party=True)
    tab = table.open(table.player)
    tab.open_tab("Agenda")
    tab.press("Schedule a trip")
    tab.fill({"Destination": "Tatooine", "When": "3 days"})
    tab.press("Schedule")
    expect(tab.dialog).to_contain_text("The risk of losing Falcon is")
    assert table.gm.items("/v1/agenda") == []
    tab.press("Schedule it anyway")
    expect(tab.page.get_by_role("list", name="What is coming")).to_contain_text("Day 3")
