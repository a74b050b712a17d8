"""A new GM's first minutes."""

import pytest
from playwright.sync_api import expect

from tests.support.stack import ADMIN_TOKEN

SMALL_PHONE = {"width": 360, "height": 600}


def test_from_the_printed_link_to_a_d6_jump_on_a_players_phone(visit, api):
    gm = visit(api.url, ADMIN_TOKEN)
    gm.fill({"Name": "Smugglers", "Rules": "D6"})
    gm.press("Create campaign")
    gm.fill({"Ship's name": "Envoy", "Model": "Ghtroc 720", "It starts at": "Coruscnt"})
    gm.press("Add the ship")
    gm.press("Coruscant")
    gm.press("Add the ship")
    link = gm.field("The players' link").input_value()
    gm.press("Open the campaign")
    expect(gm.ship).to_contain_text("Hull 3D+2")

    crew = visit(api.url, link.partition("#token=")[2], size=SMALL_PHONE)
    crew.fill({"Destination": "Corellia"})
    expect(crew.figure("DC")).to_have_text("21")
    crew.press("Jump")
    expect(gm.ship).to_contain_text("Coruscant → Corellia")


@pytest.mark.parametrize("rules", ["Saga", "D6"])
def test_the_sample_has_a_chase_under_way(visit, api, rules):
    gm = visit(api.url, ADMIN_TOKEN)
    gm.fill({"Rules": rules})
    gm.press("Look round a sample")
    expect(gm.page.get_by_role("banner")).to_contain_text(f"Sample: a chase{rules}")
    expect(gm.ship).to_contain_text("Tatooine → Alderaan")
    gm.select("Relentless")
    expect(gm.ship).to_contain_text("Following Wayward Son")


def test_on_a_small_phone_the_quote_does_not_cover_the_destination(campaign):
    table = campaign("d6")
    table.add_ship(party=True, like="YT-1300", astrogation="5D", piloting="5D", repair="4D")
    table.add_ship("Mule")
    table.gm.post("/v1/agenda", {"in": "1d", "note": "Pay", "ship": "Falcon", "place": "Kuat"})
    gm = table.open(table.gm, size=SMALL_PHONE)
    gm.fill({"Destination": "Tatooine"})
    expect(gm.figure("DC")).to_be_visible()
    gm.ship.evaluate("panel => panel.scrollTo(0, 0)")
    field, quote = gm.field("Destination").bounding_box(), gm.ship.locator("footer").bounding_box()
    assert field["y"] + field["height"] <= quote["y"]
