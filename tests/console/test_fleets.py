"""Stock ships and groups."""

from playwright.sync_api import expect


def test_a_model_fills_the_form_in_and_makes_several_ships(campaign):
    table = campaign("d6")
    table.add_ship(party=True)
    gm = table.open(table.gm)
    gm.press("Add ship")
    gm.fill({"Model": "TIE/ln"})
    expect(gm.field("Name")).to_have_value("TIE/ln")
    expect(gm.field("Hyperdrive")).to_have_value("None")
    expect(gm.field("Nav computer")).not_to_be_checked()
    gm.complete({"How many": 2, "Location": "Kuat", "Nav computer": True}, "Add")
    expect(gm.ship).to_contain_text("No hyperdrive")
    second = table.gm.ship("TIE/ln 2")
    assert (second["hyperdrive"], second["nav_computer"], second["party"]) == (None, True, False)

    gm.add_ship("Star Destroyer", "Kuat", {})
    expect(gm.toast).to_have_text("Star Destroyer has the sheet of Imperial I Star Destroyer.")


def test_the_first_ship_is_the_partys_and_an_emptied_drive_is_asked_about(campaign):
    table = campaign()
    gm = table.open(table.gm)
    gm.add_ship("Envoy", "Corellia", {"Model": "YT-1300"})
    assert table.player.ship("Envoy")["hyperdrive"] == 2

    gm.press("Edit")
    gm.fill({"Hyperdrive": "", "Name": "Stellar Envoy"})
    gm.press("Save")
    expect(gm.dialog).to_contain_text("Remove Envoy's hyperdrive?")
    gm.press("Cancel")
    gm.complete({"Hyperdrive": "1"}, "Save")
    expect(gm.ship.get_by_role("heading", level=2)).to_have_text("Stellar Envoy")
    expect(gm.ship).to_contain_text("Drive ×1")


def test_a_group_is_made_sent_watched_and_revealed(campaign):
    table = campaign()
    squadron = {"name": "Red", "count": 3, "location": "Kuat", "hidden": True, "astrogation": 60}
    table.gm.post("/v1/ships", squadron)
    table.edit_ship("Red 3", drives={"main": "stressed"})
    gm = table.open(table.gm)
    gm.open_tab("Groups")
    gm.press("New group")
    gm.complete({"Name": "Rebels"}, "Make the group")
    group = gm.page.get_by_role("region", name="Rebels")
    expect(group).to_contain_text("3 ships.")

    gm.press("Send")
    gm.fill({"Destination": "Naboo", "How": "Scattered, each on a voyage", "Due by": "Day 40"})
    gm.press("Send")
    expect(gm.dialog).to_contain_text("Red 3's main drive is stressed. No ship was sent.")
    gm.dialog.get_by_text("Leave behind", exact=True).click()
    gm.complete({"Red 3": True}, "Send")
    expect(group).to_contain_text("On the way, in hyperspace, due Day 40")
    table.edit_ship("Red 2", location="Hoth")
    table.advance(to="Day 42")
    expect(group).to_contain_text("1 of 2 ships has arrived at Naboo. Red 2 is overdue.")
    gm.press("Reveal all")
    expect(group.get_by_role("button", name="Hide all")).to_be_visible()
    assert not any(ship["hidden"] for ship in table.gm.items("/v1/ships"))
    expect(table.open(table.player).page.get_by_role("tab")).to_have_text(
        ["Log", "Agenda", "Traces", "Notes"]
    )
