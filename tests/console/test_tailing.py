"""Setting a hidden ship on the party's tail, and springing the trap."""

from playwright.sync_api import expect


def test_the_gm_tails_a_ship_beside_the_hunter_and_springs_the_trap(campaign):
    table = campaign()
    table.add_ship(party=True)
    table.add_ship("Hunter", hidden=True)
    gm = table.open(table.gm)
    gm.select("Hunter")
    gm.open_tab("Pursue")
    gm.fill({"Quarry": "Falcon", "Tail it, and do not catch it": "Yes"})
    gm.press("Pursue")
    expect(gm.ship).to_contain_text("Hunter is tailing Falcon")
    assert table.gm.items("/v1/pursuits")[0]["tail"] and not table.player.items("/v1/pursuits")
    gm.press("Spring the trap")
    expect(gm.log).to_contain_text("Hunter has caught up with Falcon")
    assert table.player.ship("Hunter")
