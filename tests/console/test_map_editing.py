"""The two steps of an import, and the map editor."""

import json

from playwright.sync_api import expect

from tests.console.tab import PHONE
from tests.galaxy.files import feature, workbook

FILE = "Body,Kind,Grid,Hidden\nTemerancé,Moon,A-1,\nHaven,Base,A-2,no\nHoth,Ice,K-19,\nLost,,,\n"


def map_tab(table, **options):
    gm = table.open(table.gm, **options)
    if options:
        gm.press("Clock, log")
    gm.press("Setup")
    gm.open_tab("Map")
    return gm


def choose(gm, **files):
    gm.field("Map file").set_input_files(
        [
            {"name": name.replace("_", "."), "mimeType": "text/plain", "buffer": text.encode()}
            for name, text in files.items()
        ]
    )


def test_an_import_shows_what_it_will_do_then_does_it_and_offers_undo(campaign):
    table = campaign()
    table.gm.put("/v1/systems/Haven", {"grid": "A-2", "hidden": True})
    gm = map_tab(table)
    choose(gm, map_csv=FILE)
    for text in (
        "Body (a guess)",
        "Temerancé",
        "Will be added: 1 system",
        "Row 5: It gives “Lost” no",
    ):
        expect(gm.dialog).to_contain_text(text)
    expect(gm.dialog).to_contain_text("Will be made public: 1 secretHaven")
    gm.fill({"Read Hidden as": "Not read"})
    expect(gm.dialog).not_to_contain_text("Will be made public")
    gm.fill({"What to do with the file": "Replace the map with it"})
    expect(gm.dialog).to_contain_text("Will be removed: 106 systems")
    table.gm.get("/v1/systems/Coruscant")
    gm.press("Replace the map")
    expect(gm.dialog).to_contain_text("The map now has 3 systems and 0 lanes")
    assert table.gm.get("/v1/systems/Haven")["hidden"]
    gm.press("Undo the import")
    expect(gm.toast).to_have_text("Took back importing a map.")
    expect(gm.dialog).to_contain_text("Lanes (5)")
    table.gm.get("/v1/systems/Coruscant")


def test_the_preview_names_the_secrets_and_the_gm_answers_its_questions(campaign):
    table = campaign()
    gm = map_tab(table)
    worlds = [["Planet", "Grid", "Secret lore"], ["Haven", "Z-99", "A base"], ["Hoth", "K-19"]]
    file = workbook(Planets=worlds, Moons=[["Name", "Grid"], ["Ansel", "A-1"]])
    gm.field("Map file").set_input_files({"name": "a.xlsx", "mimeType": "x/y", "buffer": file})
    expect(gm.dialog).to_contain_text("say which worlds players may know of? Choose below")
    gm.fill({"Read Secret lore as": "Hidden if marked"})
    expect(gm.dialog).to_contain_text("Haven at Z-99 (row 2) is far outside")
    gm.dialog.get_by_label("Keep far squares").check()
    for text in ("hidden: 1 secretHaven", "Not read: 1 sheetMoons", "Hoth: square K-18 → K-19"):
        expect(gm.dialog).to_contain_text(text)
    gm.dialog.get_by_label("Read Moons").check()
    expect(gm.dialog).to_contain_text("Will be added: 2 systems")
    gm.press("Add to the map")
    gm.press("Done")
    assert [table.gm.get(f"/v1/systems/{it}")["hidden"] for it in ("Haven", "Ansel")] == [
        True,
        False,
    ]


def test_the_gm_says_which_column_is_which_on_a_phone(campaign):
    table = campaign()
    gm = map_tab(table, size=PHONE)
    choose(gm, karte_csv="Welt;Feld\n<b>Ansel;L9")
    expect(gm.dialog).to_contain_text("choose below which column")
    expect(gm.dialog.get_by_role("button", name="Add to the map")).to_be_disabled()
    gm.fill({"Read Feld as": "Name"})
    gm.fill({"Read Welt as": "Name"})
    gm.fill({"Read Feld as": "Grid square"})
    expect(gm.dialog).to_contain_text("Will be added: 1 system<b>Ansel")
    assert gm.dialog.evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")
    gm.press("Add to the map")
    gm.press("Done")
    assert table.gm.get("/v1/systems/<b>Ansel")["grid"] == "L-9"


def test_a_saved_campaign_and_lines_alone_are_told_what_to_do(campaign):
    table = campaign()
    gm = map_tab(table)
    choose(gm, saved_json=table.gm.request("GET", "/v1/campaign/export").content.decode())
    expect(gm.dialog).to_contain_text("saved campaign, not a map. To restore it, open the admin's")
    gm.press("Cancel")
    points = [feature({"name": it, "grid": "A1"}, "Point", [n, 0]) for n, it in enumerate("AB")]
    line = [feature({"name": "Run"}, "LineString", [[0, 0], [1, 0]])]
    worlds, lanes = (json.dumps({"features": features}) for features in (points, line))
    choose(gm, lanes_geojson=lanes)
    expect(gm.dialog).to_contain_text("Choose or drop both files at once.")
    gm.press("Cancel")
    choose(gm, lanes_geojson=lanes, worlds_geojson=worlds)
    expect(gm.dialog).to_contain_text("adds 2 systems and 1 lane")


def test_a_slip_opens_no_new_system_and_a_rename_is_confirmed(campaign):
    table = campaign()
    gm = map_tab(table)
    gm.fill({"System or lane": "Tatoine"})
    gm.press("Edit")
    expect(gm.dialog).to_contain_text("Tatoine is not on the map.")
    gm.press("Edit Tatooine")
    expect(gm.dialog).to_have_accessible_name("Edit Tatooine")
    gm.complete({"Name": "Dune", "Hidden from players": True}, "Save")
    expect(gm.toast).to_have_text("Saved Dune.")
    expect(gm.toast).to_be_visible()
    expect(gm.dialog.get_by_role("list", name="Hidden systems")).to_contain_text("DuneR-16")
    gm.press("New system")
    gm.fill({"Name": "hoth"})
    gm.press("Add")
    expect(gm.error_beside("Name")).to_contain_text("Hoth is already on the map")
    gm.complete({"Name": "Verge", "Grid square": "F-16"}, "Add")
    expect(gm.toast).to_have_text("Added Verge.")


def test_a_deletion_says_what_goes_with_it(campaign):
    table = campaign()
    table.gm.put("/v1/lanes/Back Way", {"systems": ["Corellia", "Hoth"], "private": True})
    gm = map_tab(table)
    lanes = gm.page.get_by_role("list", name="Lanes")
    expect(lanes).to_contain_text("Back Way hiddenCorellia → Hoth")
    gm.fill({"System or lane": "corellia"})
    gm.press("Edit")
    gm.press("Delete")
    expect(gm.dialog).to_contain_text("taken off Corellian Run and Corellian Trade Spine")
    expect(gm.dialog).to_contain_text("also deletes Back Way")
    gm.press("Delete it")
    expect(lanes).not_to_contain_text("Back Way")
    expect(gm.toast).to_have_text("Deleted Corellia.")


def test_a_sectors_borders_are_edited_by_its_name(campaign):
    table = campaign()
    gm = map_tab(table)
    gm.press("Sector borders")
    gm.complete({"Sector": "arkanis"}, "Edit its borders")
    expect(gm.dialog).to_have_accessible_name("Edit the borders of Arkanis")
    gm.complete({"Adjacent sectors": "Chommell"}, "Save")
    assert table.gm.get("/v1/sectors/Chommell")["adjacent"] == ["Arkanis"]
