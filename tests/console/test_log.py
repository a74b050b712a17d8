"""The log's chips for dice."""

import re

from playwright.sync_api import expect


def test_only_a_roll_that_the_table_made_is_called_the_tables(campaign):
    table = campaign("d6")
    table.add_ship(party=True, hull="30D")
    table.gm.jump("Falcon", "Corellia", roll=2, rolls={"mishap_row": 20})
    table.advance("2d")
    chips = table.open(table.player).page.locator("details.aside .chip")
    expect(chips.filter(has_text="Astrogation 2 ").first).to_have_text(
        "Astrogation 2 (the table's)"
    )
    expect(chips.filter(has_text=re.compile(r"^Damage \d")).first).to_have_text(
        re.compile(r"^Damage \d+$")
    )


def test_the_recap_is_read_from_the_start_a_page_at_a_time(campaign):
    table = campaign()
    for day in range(1, 46):
        table.gm.post(
            "/v1/agenda", {"at": f"Day {day}", "note": f"News {day}", "audience": "players"}
        )
    table.advance("50d")
    crew = table.open(table.player)
    crew.open_tab("Agenda")
    crew.press("Recap")
    expect(crew.dialog).to_contain_text("News 45.")
    crew.press("From the start")
    expect(crew.dialog).to_contain_text("Day 1. News 1.")
    expect(crew.dialog).not_to_contain_text("News 41.")
    crew.press("Read on")
    expect(crew.dialog).to_contain_text("News 41.")
    expect(crew.dialog.get_by_role("button", name="Read on")).to_have_count(0)
