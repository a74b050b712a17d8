"""The page shows what is so, as soon as it is so."""

import re

from playwright.sync_api import expect

from tests.console.tab import PHONE

# Well under the time after which a waiting request looks again by itself.
PUSHED = {"timeout": 8000}
MARKER = """async (name) => {
  const module = (path) => import(`./console/${path}.js`);
  const get = async (path) => {
    const token = JSON.parse(sessionStorage.getItem("astrogate token"));
    return (await fetch(`v1/${path}`, { headers: { Authorization: `Bearer ${token}` } })).json();
  };
  const [overview, drawing] = [await get("overview"), await get("galaxy/drawing")];
  const game = { ...overview, ships: overview.page.items, isGm: true };
  const positions = new (await module("map/positions")).Positions(drawing);
  const painter = new (await module("map/painter")).Painter(document.createElement("canvas"));
  Object.assign(painter, { unit: 1, width: 999 });
  const chart = positions.chart(({ x, y }) => ({ x: x * 26, y: y * 26 }));
  const { drawShips, markersOf } = await module("map/ships");
  const drawn = drawShips(painter, game, markersOf(game, overview.clock.now, chart));
  const { x, y } = drawn.find((marker) => marker.name === name).point;
  return `${String.fromCharCode(65 + Math.floor(x / 26))}-${Math.floor(y / 26) + 1}`;
}"""


def test_undone_events_are_struck_for_the_gm_and_gone_for_the_players(campaign):
    table = campaign()
    table.add_ship(party=True)
    table.gm.jump("Falcon", "Hoth", roll=40)
    table.advance()
    gm, crew = table.open(table.gm), table.open(table.player)
    arrival = "Falcon drops out of hyperspace at Hoth"
    expect(crew.log).to_contain_text(arrival)

    gm.press("Undo")
    expect(gm.log.locator("s", has_text=arrival)).to_have_count(1)
    expect(gm.log.locator("s", has_text="Falcon jumps")).to_have_count(0)
    expect(crew.log).not_to_contain_text(arrival)
    expect(crew.log).to_contain_text("The clock goes back")


def test_edits_are_pushed_to_a_page_and_secrets_do_not_wake_it(campaign):
    table = campaign()
    table.add_ship(party=True)
    crew = table.open(table.player)
    expect(crew.ship).to_contain_text("Falcon")
    answers = []
    crew.on("response", lambda answer: "/v1/" in answer.url and answers.append(answer.url))

    table.add_ship("Nightmaw", hidden=True)
    table.gm.jump("Nightmaw", "Hoth")
    table.gm.put("/v1/systems/Refuge", {"grid": "F-16", "hidden": True})
    crew.page.wait_for_timeout(1000)
    assert answers == []

    table.add_ship("Mule")
    expect(crew.fleet).to_contain_text("Mule", **PUSHED)
    with crew.page.expect_response("**/galaxy/drawing", **PUSHED) as drawing:
        table.gm.put("/v1/systems/Verge", {"grid": "F-15"})
    assert "Verge" in drawing.value.json()["names"]
    for _ in range(20):
        table.advance("1d")
    expect(crew.clock).to_have_text("Day 20 00:00", **PUSHED)
    expect(crew.log.get_by_role("listitem")).to_have_count(20)


def test_a_phone_tells_the_crew_who_has_fled_and_that_it_is_caught(campaign):
    table = campaign()
    table.add_ship(party=True, hyperdrive=2)
    table.add_ship("Mule")
    table.add_ship("Hunter")
    table.add_ship("Far", "Hoth")
    crew = table.open(table.player, size=PHONE)
    news = crew.page.get_by_role("region", name="News")
    expect(crew.ship).to_contain_text("Falcon")

    table.gm.jump("Far", "Bespin", roll=40)
    table.gm.jump("Mule", "Naboo", roll=60, posted=False)
    expect(news).to_contain_text("Mule jumps to hyperspace from Coruscant")
    expect(news).not_to_contain_text("Far")
    crew.press("Dismiss the news")
    expect(news).to_be_hidden()

    table.gm.jump("Falcon", "Corellia", roll=40)
    order = {"ship": "Hunter", "quarry": "Falcon", "rolls": {"astrogation": 40}}
    table.gm.post("/v1/pursuits", order)
    table.advance("8d")
    crew.page.reload()
    expect(news).to_contain_text(re.compile("Hunter.*caught"))
    expect(news).to_be_in_viewport()
    crew.press("Log")
    expect(news).to_be_hidden()


def test_a_ship_that_waits_for_a_roll_is_drawn_on_the_way_and_next_says_why(campaign):
    table = campaign("d6", crew_rolls="ask")
    table.add_ship(party=True)
    table.gm.jump("Falcon", "Tatooine", roll=2, rolls={"mishap_row": 15, "distance": 10})
    table.advance("300d")
    gm = table.open(table.gm)
    gm.press("Next")
    expect(gm.toast).to_contain_text("Falcon is waiting for a roll.")
    assert gm.page.evaluate(MARKER, "Falcon") in ("O-12", "O-13")


def test_a_ship_is_drawn_in_its_own_square(campaign):
    table = campaign()
    table.add_ship(party=True)
    table.add_ship("Mule", "F-16")
    table.gm.jump("Falcon", "Tatooine", roll=6)
    table.advance()
    gm = table.open(table.gm)
    for name in ("Falcon", "Mule"):
        assert gm.page.evaluate(MARKER, name) == table.gm.ship(name)["location"]["grid"]


def test_sublight_hours_and_being_lost_are_shown_with_the_place(campaign):
    table = campaign("d6")
    for name, rolls in (
        ("Near", {"mishap_row": 2, "sublight": 7}),
        ("Lost", {"mishap_row": 11, "truncated": 7}),
    ):
        table.add_ship(name, party=True)
        table.gm.jump(name, "Corellia", roll=2, rolls=rolls)
    table.advance("30d")
    hours = table.gm.ship("Near")["sublight_hours"]
    crew = table.open(table.player)
    for name, note in (("Near", f"{hours} hours out at sublight"), ("Lost", "· lost")):
        crew.select(name)
        expect(crew.fleet.get_by_role("button", name=name).first).to_contain_text(note)
        expect(crew.ship.locator("header")).to_contain_text(note)


def test_a_repair_shows_its_terms_before_the_order(campaign):
    table = campaign()
    table.add_ship(party=True, hyperdrive=2, mechanics=4, drives={"main": "stressed"})
    crew = table.open(table.player)
    crew.open_tab("Repair")
    for label, value in (("DC", "15"), ("A check", "1d"), ("Odds", "50%")):
        expect(crew.figure(label)).to_have_text(value)
    expect(crew.ship).to_contain_text("needs 2 good checks · 4d on average")
    crew.fill({"Rushed": True})
    expect(crew.figure("Odds")).to_have_text("25%")
    assert table.gm.items("/v1/repairs") == []


def test_follow_offers_no_trace_that_is_cold_or_was_not_seen(campaign):
    table = campaign(trace_lifetime="2d")
    for name in ("Unseen", "Cold", "Warm"):
        table.add_ship(name)
    table.gm.jump("Unseen", "Hoth", roll=40)
    table.add_ship(party=True)
    table.gm.jump("Cold", "Hoth", roll=40, posted=False)
    table.advance("3d")
    gm = table.open(table.gm)
    gm.open_tab("Follow")
    expect(gm.ship.get_by_text("has seen no ship leave here")).to_be_visible()
    table.gm.jump("Warm", "Hoth", roll=40, posted=False)
    expect(gm.field("Trace").get_by_role("option")).to_have_text([re.compile("^Warm → Hoth")])
    expect(gm.figure("DC")).to_be_visible()


def test_redirect_is_offered_only_where_it_can_be_ordered(campaign):
    table = campaign("d6")
    table.add_ship("Wraith")
    for name in ("Falcon", "Shadow"):
        table.add_ship(name, party=True)
    table.gm.jump("Wraith", "Tatooine", roll=200, posted=False)
    table.gm.jump("Falcon", "Tatooine", roll=200)
    table.advance("1d")
    table.gm.jump("Shadow", follow="Wraith", roll=200)
    table.advance("1d")
    crew = table.open(table.player)
    redirect = crew.page.get_by_role("tab", name="Redirect")
    expect(redirect).to_be_visible()
    table.gm.jump("Falcon", "Naboo", roll=200, redirect=True)
    expect(redirect).to_have_count(0)
    crew.select("Shadow")
    expect(crew.ship).to_contain_text("parts unknown")
    expect(redirect).to_have_count(0)


def test_no_answer_is_said_only_while_it_is_so(campaign):
    table = campaign()
    table.add_ship(party=True)
    crew = table.open(table.player)
    expect(crew.ship).to_contain_text("Falcon")
    no_answer = crew.page.get_by_text("The server does not answer")

    crew.page.route("**/v1/**", lambda route: route.abort())
    crew.fill({"Destination": "Hoth"})
    expect(no_answer).to_have_count(2)
    crew.page.unroute("**/v1/**")
    expect(no_answer).to_have_count(0, **PUSHED)
    expect(crew.figure("DC")).to_be_visible()


def test_a_reload_keeps_the_selected_ship(campaign):
    table = campaign()
    table.add_ship(party=True)
    table.add_ship("Mule")
    gm = table.open(table.gm)
    gm.select("Mule")
    gm.page.reload()
    expect(gm.ship.get_by_role("heading", level=2)).to_have_text("Mule")
