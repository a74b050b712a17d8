"""Every kind of button, in both tabletops: with the clicker's rights, once, and as text."""

import pytest
from playwright.sync_api import expect

from tests.clients.seats import HOSTILE, Foundry, Roll20
from tests.support.stack import eventually

pytestmark = pytest.mark.xdist_group("tabletops")
SHIP = f"{HOSTILE})"


class Room:
    """A GM, and a player whose token crews only the Barge."""

    def __init__(self, kind, tabs, site, api, table):
        table.add_ship(SHIP, party=True, astrogation=30, mechanics=20, hyperdrive=2)
        table.add_ship("Barge")
        self.table, table.player = table, table.crew_of("Barge")
        if kind is Foundry:
            self.gm = Foundry(tabs, site.url, "gm1").connect(table.gm).follows()
            self.player = Foundry(tabs, site.url, "player1").connect(table.player)
        else:
            self.gm = Roll20(tabs, site.url, "Ann (GM)", api).connect(table)
            self.player = Roll20(tabs, site.url, "Cy")

    def check(self, label, path):
        """The button adds an item to that list, or changes one."""
        gm, before = self.table.gm, self.table.gm.items(path)
        refusals = self.player.entries("does not crew").count()
        self.player.button(label).click()
        self.player.sees("does not crew", refusals + 1)
        assert gm.items(path) == before

        cards = self.gm.entries(kind=self.gm.PUBLIC).count()
        self.gm.button(label).click()
        expect(self.gm.entries(kind=self.gm.PUBLIC)).not_to_have_count(cards)
        # That card may be a late one from the feed, and not the answer to the click.
        eventually(lambda: gm.items(path) != before)

        gm.post("/v1/undo")
        used = self.gm.entries("has been used").count()
        self.gm.button(label).click()
        self.gm.sees("has been used", used + 1)
        assert gm.items(path) == before
        for seat in (self.gm, self.player):
            assert seat.page.locator("img, .rich, .inlinerollresult").count() == 0


@pytest.fixture(params=[Foundry, Roll20])
def room(request, tabs, site, api, new_table):
    return Room(request.param, tabs, site, api, new_table(crew_rolls="ask"))


def test_jump_and_fly_the_safe_way_on_a_quote(room):
    room.gm.command("quote to Tatooine")
    room.check("Jump", "/v1/jumps")
    room.check("Fly the safe way", "/v1/voyages")


def test_follow_and_pursue_on_a_departure(room):
    room.table.add_ship("Slave I")
    room.table.gm.jump("Slave I", "Naboo")
    room.check("Follow", "/v1/jumps")
    room.check("Pursue", "/v1/pursuits")


def test_repair_on_a_dead_drive_and_roll_on_a_waiting_check(room):
    room.table.gm.jump(SHIP, "Corellia", roll=0, rolls={"overstress": 1})
    room.table.advance()
    room.check("Repair", "/v1/repairs")
    room.table.gm.post("/v1/repairs", {"ship": SHIP})
    room.table.advance()
    room.check("Roll", "/v1/repairs")


def test_in_foundry_the_gm_reads_a_players_button_before_it_runs(table, tabs, site):
    table.add_ship(party=True)
    gm = Foundry(tabs, site.url, "gm1").connect(table.gm).follows()
    player = Foundry(tabs, site.url, "player1").connect(table.player)
    player.command("quote to Naboo")
    gm.button("Jump").click()
    expect(gm.page.locator(".dialog")).to_contain_text(
        '/nav jump "Falcon" from "Coruscant" to Naboo'
    )
    gm.page.get_by_role("button", name="No", exact=True).click()
    player.button("Jump").click()
    player.sees("into hyperspace")
    assert len(table.gm.items("/v1/jumps")) == 1
