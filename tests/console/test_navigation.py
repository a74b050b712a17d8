"""Sublight, neighbours, charts, discoveries and cached jumps in the console."""

from playwright.sync_api import expect


def test_a_crew_flies_out_and_in_and_caches_its_getaway(campaign):
    table = campaign("d6")
    table.add_ship(party=True)
    tab = table.open(table.player)
    tab.open_tab("Cache")
    tab.fill({"Destination": "Corellia"})
    tab.press("Cache the jump")
    cached = tab.ship.get_by_role("region", name="Cached jumps")
    expect(cached).to_contain_text("Coruscant → Corellia, ready")
    tab.open_tab("Sublight")
    tab.fill({"Hours out": 6, "Towards": "the belt"})
    tab.press("Fly")
    expect(tab.ship).to_contain_text("Falcon flies to the belt")
    table.advance("6h")
    expect(tab.ship).to_contain_text("6 hours out")
    tab.press("Fly in")
    expect(tab.ship).to_contain_text("Falcon flies in to Coruscant")
    tab.press("Call off the flight at sublight")
    tab.press("Forget")
    expect(cached).to_be_hidden()


def test_the_gm_names_a_place_and_its_finders_hand_the_chart_on(campaign):
    table = campaign("d6")
    table.add_ship(location="F-16", party=True)
    table.add_ship("Fence", "Hoth")
    gm = table.open(table.gm)
    gm.press("Name this place")
    gm.complete({"Name": "Rest"}, "Add to the map")
    table.edit_ship("Falcon", location="Hoth")

    crew = table.open(table.player)
    crew.press("Charts")
    expect(crew.dialog).to_contain_text("Rest (secret system)")
    crew.complete({"Charts to give": "Rest", "Copy them to": "Fence"}, "Give")
    assert [each["name"] for each in table.gm.items("/v1/charts", ship="Fence")] == ["Rest"]

    gm.press("Charts")
    gm.press("Take away")
    expect(gm.dialog).not_to_contain_text("Rest")
    assert table.player.items("/v1/charts") == []


def test_the_gm_adds_and_removes_a_neighbour(campaign):
    table = campaign("d6")
    table.gm.put("/v1/systems/Hoth", {"neighbours": {"Endor": "same_sector"}})
    gm = table.open(table.gm)
    gm.press("Setup")
    gm.open_tab("Map")
    gm.fill({"System or lane": "Hoth"})
    gm.press("Edit")
    gm.press("Remove")
    gm.press("Add one")
    gm.page.keyboard.type("Bespin")
    gm.complete({}, "Save")
    assert table.gm.get("/v1/systems/Hoth")["neighbours"] == {"Bespin": "adjacent_system"}


def test_a_refusal_names_a_control_that_the_form_has(campaign):
    table = campaign("d6")
    table.add_ship(party=True)
    gm = table.open(table.gm)
    gm.open_tab("Sublight")
    gm.press("Fly")
    expect(gm.ship).to_contain_text("To fly out, give “Hours out”.")

    gm.press("Charts")
    expect(gm.field("Charts to give")).to_be_focused()
    gm.fill({"Charts to give": "Ilun"})
    gm.press("Give")
    expect(gm.dialog).to_contain_text("give “Off the map”")
    gm.complete({"Off the map": True}, "Give")
    assert [each["name"] for each in table.gm.items("/v1/charts", ship="Falcon")] == ["Ilun"]


def test_a_small_phone_shows_every_tab_of_orders(campaign):
    table = campaign("d6")
    table.add_ship(party=True, drives={"main": "heavy_damage"})
    crew = table.open(table.player, size={"width": 360, "height": 600})
    tabs = crew.ship.get_by_role("tab")
    expect(tabs).to_have_count(7)
    for tab in tabs.all():
        expect(tab).to_be_in_viewport(ratio=1)
