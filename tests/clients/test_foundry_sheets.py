"""The jump dialog, filled in from the selected tokens."""

import pytest
from playwright.sync_api import expect

from tests.clients import sheets
from tests.clients.seats import Foundry

pytestmark = pytest.mark.xdist_group("tabletops")
API = "game.modules.get('astrogate').api"
GHOST = sheets.saga_edition_ship("Ghost", "12", "2", spare="0.5")
ENEMY = sheets.saga_edition_character("Agent Kallus", 19, owned=False)


@pytest.fixture
def open_dialog(tabs, site):
    def opened(table, *actors, **given):
        gm = Foundry(tabs, site.url, "gm1").connect(table.gm).follows()
        tokens = [{"actor": actor} for actor in actors]
        gm.page.evaluate("tokens => { canvas.tokens.controlled = tokens; }", tokens)
        gm.page.evaluate(f"given => void {API}.dialog(given)", given)
        return gm, gm.page.get_by_role("form", name="Hyperspace jump")

    return opened


def jump(form):
    # By the keyboard, since a quote that is on its way moves the button.
    form.get_by_role("button", name="Jump").press("Enter")
    expect(form).to_have_count(0)


@pytest.mark.parametrize(
    "actors",
    [
        (GHOST, sheets.saga_edition_character("Hera", 12)),
        (sheets.swse_character("Hera", 12), sheets.swse_ship("Ghost", "2", "12")),
    ],
)
def test_the_dialog_takes_the_sheet_and_shows_the_odds_before_it_jumps(table, open_dialog, actors):
    _, form = open_dialog(table, *actors)
    form.get_by_label("Is at").fill("Coruscant")
    form.get_by_label("Destination").fill("tato")
    expect(form.locator("option[value=Tatooine]")).to_be_attached()
    form.get_by_label("Destination").fill("Tatooine")
    expect(form.locator("output")).to_contain_text("35%")
    form.get_by_label("In combat").check()
    expect(form.locator("output")).to_contain_text("10%")
    assert table.gm.items("/v1/ships") == []
    jump(form)
    ship = table.player.ship("Ghost")
    assert (ship["hyperdrive"], ship["backup_hyperdrive"], ship["astrogation"]) == (2, 12, 12)


def test_a_d6_sheet_is_read_from_its_pips_and_macros_have_an_api(d6, open_dialog):
    d6.add_ship(party=True)
    actors = sheets.od6s_ship("Falcon", 2, 12), sheets.od6s_character("Han", 9, 5)
    gm, form = open_dialog(d6, *actors, to="Corellia")
    form.get_by_label("Proximity").select_option("same_sector")
    jump(form)
    ship = gm.page.evaluate(f"{API}.command('status', {{ship: 'Falcon'}})")
    assert (ship["astrogation"], ship["hull"], ship["hyperdrive"]) == ("4D+2", "4D", 2)
    assert gm.page.evaluate(f"{API}.jump({{to: 'Naboo'}})") is None
    gm.sees("already calculating")


@pytest.mark.parametrize(
    ("actors", "given", "typed", "note"),
    [
        ([ENEMY], {}, None, "Select the ship's token too"),
        ([ENEMY, sheets.saga_edition_ship("Falcon")], {}, None, "belongs to a player"),
        ([GHOST, sheets.saga_edition_character("Hera", 12)], {"ship": "Falcon"}, None, ""),
        ([ENEMY, sheets.saga_edition_ship("TIE", owned=False)], {}, "Falcon", ""),
    ],
)
def test_a_sheet_is_never_saved_to_another_ship(table, open_dialog, actors, given, typed, note):
    table.add_ship(party=True, astrogation=7, hyperdrive=1)
    _, form = open_dialog(table, *actors, to="Corellia", **given)
    expect(form).to_contain_text(note)
    if typed:
        form.get_by_label("Ship", exact=True).fill(typed)
    jump(form)
    ship = table.gm.ship("Falcon")
    assert (ship["astrogation"], ship["hyperdrive"], ship["status"]) == (7, 1, "in_hyperspace")


@pytest.mark.parametrize(
    "ship",
    [
        sheets.swse_ship("Falcon", "1", condition=2),
        sheets.saga_edition_ship("Falcon", "1", use_computer=3),
    ],
)
def test_a_vehicles_own_use_computer_is_not_its_crews_skill(table, open_dialog, ship):
    table.add_ship(party=True, astrogation=14, hyperdrive=2)
    _, form = open_dialog(table, ship, to="Corellia")
    jump(form)
    stored = table.gm.ship("Falcon")
    assert (stored["astrogation"], stored["hyperdrive"]) == (14, 1)


def test_the_dialog_states_the_risk_and_asks_before_a_deadly_jump(d6, open_dialog):
    d6.add_ship(party=True)
    gm, form = open_dialog(d6, to="Tatooine")
    expect(form.locator("output")).to_contain_text("% of losing the ship")
    for answer, jumps in (("No", 0), ("Yes", 1)):
        form.get_by_role("button", name="Jump").click()
        expect(gm.page.locator(".dialog")).to_contain_text("The risk of losing Falcon is")
        gm.page.get_by_role("button", name=answer, exact=True).click()
        expect(form).to_have_count(1 - jumps)
        assert len(d6.gm.items("/v1/jumps")) == jumps


def test_further_selected_ships_jump_in_convoy(table, open_dialog):
    for name in ("Mule", "Ox", "Yak"):
        table.add_ship(name)
    _, form = open_dialog(
        table, *(sheets.swse_ship(it, "1") for it in ("Mule", "Ox", "Yak")), to="Kuat"
    )
    form.get_by_label("With Ox").uncheck()
    jump(form)
    assert table.gm.items("/v1/jumps")[0]["with"] == ["Yak"]
