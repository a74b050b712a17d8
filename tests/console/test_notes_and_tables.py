"""Notes, tables and rolls in the console."""

import json

from playwright.sync_api import expect

from tests.notes.test_tables import export, result

MARKUP = "<img src=x onerror=alert(1)> takes bribes"


def test_the_gm_writes_a_table_and_a_note_and_a_crew_reads_only_its_share(campaign, tmp_path):
    table = campaign()
    table.add_ship(party=True)
    gm, player = table.open(table.gm), table.open(table.player)
    gm.open_tab("Notes")
    gm.press("Tables")
    gm.press("New table")
    gm.fill({"Name": "Encounters", "Rows": "1-3 pirates\n5-6 pirates"})
    gm.press("Add")
    expect(gm.error_beside("Rows")).to_contain_text("No row has 4")
    gm.complete({"Rows": "1-3 pirates\n4-6 pirates"}, "Add")
    gm.press("Roll Encounters")
    expect(gm.dialog.locator(".rolled")).to_have_text("Encounters: pirates")
    file = tmp_path / "fvtt-RollTable-x.json"
    file.write_text(json.dumps(export(result(1, 6, type=0, text="dust"))))
    gm.field("From Foundry").set_input_files(file)
    expect(gm.dialog.get_by_role("listitem")).to_have_count(2)
    gm.press("Close")

    gm.press("New note")
    gm.complete({"Text": "Secretly [[Encounters]]"}, "Add")
    gm.press("New note")
    gm.complete(
        {"About": "A region", "Its name": "Core", "Text": MARKUP, "For": "All the players"}, "Add"
    )
    expect(gm.ship.get_by_text("Notes (2)")).to_be_visible()
    expect(player.ship.get_by_text("Notes (1)")).to_be_visible()

    player.field("Find a system").fill("Coruscant")
    player.page.keyboard.press("Enter")
    card = player.page.locator(".card.place")
    expect(card.get_by_role("listitem").locator("p")).to_have_text([MARKUP])
    player.press("Note")
    player.complete({"Text": "We owe Prell"}, "Add")
    expect(card.get_by_role("listitem")).to_have_count(2)
    assert "Secretly" not in player.page.content()

    gm.page.get_by_role("tabpanel").get_by_label("Edit the note about Core").click()
    gm.press("Delete")
    gm.complete({}, "Delete it")
    expect(card.get_by_role("listitem").locator("p")).to_have_text(["We owe Prell"])


def test_a_player_rolls_and_the_gm_sends_one_crew_a_message(campaign):
    table = campaign()
    table.add_ship(party=True)
    player = table.open(table.player)
    player.open_tab("Notes")
    player.press("Roll")
    player.complete({"Dice": "3d1"}, "Roll")
    expect(player.toast).to_contain_text("rolled 3d1: 3")

    gm = table.open(table.gm)
    gm.open_tab("Agenda")
    gm.press("Add a note")
    gm.dialog.get_by_text("For one crew alone").click()
    gm.complete({"Note": "The fleet is found", "When": "3 days", "The crew of": "Falcon"}, "Add")
    assert table.gm.items("/v1/agenda")[0]["audience"] == {"ship": "Falcon"}
