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
