"""Every tab, as every kind of token, on campaigns that the random player has left behind.

Set GAMES=20 to look at more of them.
"""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.console.tab import PHONE
from tests.properties.twins import Campaign
from tests.support.stack import ADMIN_TOKEN
from tests.support.table import Client, over_http

VISIT = Path(__file__).with_name("every_tab.js").read_text()
NOT_FOR_PEOPLE = re.compile(
    r"\b(null|undefined|NaN|Infinity|true|false|P3D|curl|[a-z]+_[a-z_]+)\b|\[object|/v1/|[`{}]"
    r"|\([0-9A-F]{8}\)|[Ll]eave it out|Cannot read|Failed to|is not (a function|iterable)"
)
STEPS = 150


def played(api, rules, seed):
    """Played in memory, which is quicker, and then imported."""
    campaign = Campaign(rules, seed)
    for _ in range(STEPS):
        campaign.attempt(campaign.player.route())
    # So that something is under way.
    for route in ("POST /v1/dockings", "POST /v1/jumps", "POST /v1/pursuits", "POST /v1/jumps"):
        next((it for it in range(10) if campaign.attempt(route)), None)
    file = campaign.table.gm.request("GET", "/v1/campaign/export").content
    return Client(over_http(api.url), ADMIN_TOKEN).post("/v1/campaigns/import", data=file)


@pytest.mark.parametrize("seed", range(int(os.environ.get("GAMES", 1))))
@pytest.mark.parametrize("rules", ["saga", "d6"])
def test_no_page_breaks_or_speaks_as_the_api_does(api, visit, rules, seed):
    made = played(api, rules, seed)
    gm = Client(over_http(api.url), made["gm_token"])
    strangers = [ship["name"] for ship in gm.items("/v1/ships") if not ship["party"]]
    crews = [{"ships": [name]} for name in strangers[:2]] + [{"spectator": True}]
    tokens = [gm.post("/v1/tokens", {"role": "player", **crew})["token"] for crew in crews]
    lines = set()

    def look_at(tab):
        expect(tab.clock).to_be_visible()
        lines.update(tab.page.evaluate(VISIT))

    for token in (made["player_token"], *tokens):
        look_at(tab := visit(api.url, token, size=PHONE))
        tab.page.close()
    look_at(tab := visit(api.url, gm.token))
    tab.press("Hide secrets")
    expect(tab.page.get_by_role("banner")).to_contain_text("Table view")
    look_at(tab)

    assert {"Not now.", "House rules", "Recap"} <= lines
    assert [line for line in lines if line and NOT_FOR_PEOPLE.search(line)] == []
