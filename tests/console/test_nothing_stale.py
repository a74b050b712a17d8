"""What the page shows is still true, and what was typed is not lost."""

import re

from playwright.sync_api import expect

from tests.console.tab import PHONE, Tab


def test_a_silent_connection_is_noticed(campaign, context, api):
    table = campaign()
    # A made-up clock is the whole profile's, and cannot be taken out again.
    context.clock.install()
    crew = Tab(context.new_page(), api.url, table.player.token)
    expect(crew.clock).to_be_visible()
    swallowed = []
    crew.page.route("**/v1/**", lambda route: swallowed.append(route))
    with crew.page.expect_request(re.compile("wait=")):
        table.advance("1d")
    crew.page.clock.fast_forward(31_000)
    expect(crew.page.get_by_role("alert").first).to_contain_text("may be out of date")
    for route in swallowed:
        route.abort()
    crew.page.unroute_all(behavior="ignoreErrors")
    crew.page.clock.fast_forward(31_000)
    expect(crew.page.locator(".page-error")).to_be_hidden()
    assert crew.faults == []


def test_the_recap_drops_the_secrets_with_the_tick(campaign):
    table = campaign()
    table.gm.post("/v1/agenda", {"in": "1d", "note": "Vader lands"})
    table.advance("2d")
    gm = table.open(table.gm)
    gm.open_tab("Agenda")
    gm.press("Recap")
    gm.fill({"With the GM's secrets": True})
    expect(gm.dialog).to_contain_text("Vader lands")
    gm.fill({"With the GM's secrets": False})
    assert "Vader" not in gm.dialog.text_content()
    with gm.page.expect_download() as saved:
        gm.press("Save as Markdown")
    assert "Vader" not in saved.value.path().read_text()


def test_news_reaches_a_phone_on_the_agenda_tab(campaign):
    table = campaign()
    table.add_ship(party=True)
    table.gm.post("/v1/agenda", {"in": "1d", "note": "Market day", "audience": "players"})
    crew = table.open(table.player, size=PHONE)
    crew.press("Log")
    crew.open_tab("Agenda")
    table.advance("2d")
    news = crew.page.get_by_role("region", name="News")
    expect(news).to_contain_text("Market day")
    crew.open_tab("Log")
    expect(news).to_be_hidden()


def test_unsaved_house_rules_are_asked_about(campaign):
    table = campaign()
    gm = table.open(table.gm)
    gm.press("Setup")
    gm.open_tab("House rules")
    field = gm.page.locator("[name='house_rules/confirm_above']")
    field.fill("50%")
    for leave in (
        lambda: gm.open_tab("Links"),
        lambda: gm.press("Close"),
        lambda: gm.page.keyboard.press("Escape"),
    ):
        leave()
        expect(gm.dialog).to_contain_text("Leave without saving?")
        gm.press("Cancel")
        expect(field).to_have_value("50%")
    gm.press("Close")
    gm.press("Discard them")
    expect(gm.page.locator("dialog")).to_have_count(0)


def test_void_on_one_ship_of_a_convoy_asks_first(campaign):
    table = campaign()
    table.add_ship("Whale")
    table.add_ship("Minnow")
    table.gm.jump("Whale", "Hoth", roll=60, **{"with": ["Minnow"]})
    gm = table.open(table.gm)
    gm.select("Minnow")
    gm.press("Void")
    expect(gm.dialog).to_contain_text("That puts back Whale, Minnow")
    assert table.gm.ship("Whale")["status"] == "in_hyperspace"
    gm.press("Void it")
    expect(gm.ship).to_contain_text("Coruscant · L-9")


WAY = """async ([from, to, line]) => {
  const { alongWay, squareOf, columnName, wayBetween } = await import("./console/map/positions.js");
  const corner = (grid) => ({ x: squareOf(grid).x + 0.9, y: squareOf(grid).y + 0.1 });
  const way = wayBetween(corner(from), corner(to), line);
  return [...Array(40).keys()].map((step) => {
    const { x, y } = alongWay(way, (step + 0.31) / 40).point;
    return `${columnName(Math.floor(x))}-${Math.floor(y) + 1}`;
  });
}"""


def test_the_map_draws_a_ship_in_the_square_that_the_rules_have_it_in(campaign):
    table = campaign()
    table.add_ship()
    jump = table.gm.jump("Falcon", "Tatooine", roll=60)
    [shown] = table.gm.get("/v1/overview")["jumps"]
    page, ends = table.open(table.gm).page, [jump["from"]["grid"], jump["to"]["grid"]]
    drawn = page.evaluate(WAY, [*ends, shown["line"]])
    assert page.evaluate(WAY, [*ends, None]) == drawn
    for step, square in enumerate(drawn):
        table.advance(to=round(jump["travel_seconds"] * (step + 0.31) / 40))
        assert table.gm.get(f"/v1/jumps/{jump['id']}")["position"] == square


def test_a_plan_follows_the_clock(campaign):
    table = campaign()
    table.add_ship(party=True, astrogation=40)
    deadline = {"at": "Day 17", "note": "Pay", "ship": "Falcon", "place": "Tatooine"}
    table.gm.post("/v1/agenda", deadline | {"audience": "players"})
    crew = table.open(table.player)
    crew.open_tab("Plan")
    crew.fill({"Destination": "Tatooine"})
    crew.press("Compare plans")
    best = crew.ship.get_by_role("region", name="Best plan")
    expect(best).to_contain_text("4 days early")
    table.advance("10d")
    expect(best).to_contain_text("6 days late")


def test_a_quote_follows_a_running_clock_and_a_secret_field(campaign):
    table = campaign("d6")
    table.add_ship(party=True)
    table.add_ship("Lurker", hidden=True)
    crew = table.open(table.player)
    crew.fill({"Destination": "Corellia"})
    expect(crew.figure("DC")).to_have_text("21")
    table.gm.post("/v1/interdictions", {"ship": "Lurker"})
    expect(crew.figure("DC")).to_have_text("36")
    table.gm.patch("/v1/clock", {"rate": 86_400})
    expect(crew.ship).to_contain_text(re.compile(r"It arrives Day ([4-9]|\d\d)"))
    table.gm.patch("/v1/clock", {"rate": 0})


def test_follow_lets_go_of_a_trace_that_is_undone(campaign):
    table = campaign()
    for name in ("Falcon", "Mule", "Wraith"):
        table.add_ship(name, party=name == "Falcon")
    table.gm.jump("Mule", "Hoth", roll=60)
    table.gm.jump("Wraith", "Naboo", roll=60, posted=False)
    crew = table.open(table.player)
    crew.open_tab("Follow")
    expect(crew.ship).to_contain_text("Following unposted −20")
    table.gm.post("/v1/undo")
    expect(crew.field("Trace")).to_have_value("That trail is gone. Choose another.")
    expect(crew.ship).not_to_contain_text("Wraith")


def test_a_safer_way_is_planned_for_the_same_order(campaign):
    table = campaign("d6")
    for name in ("Falcon", "Mule"):
        table.add_ship(name, "Tatooine", party=True, astrogation="8D", piloting="7D", hull="6D")
    gm = table.open(table.gm)
    order = {"Mule": True, "Unposted course": True, "In a mass shadow": True}
    gm.fill({**order, "Destination": "Alderaan"})
    gm.press("Jump")
    with gm.page.expect_request("**/v1/plans") as asked:
        gm.press("Plan a safer way")
    wanted = {"with": ["Mule"], "posted": False, "mass_shadow": True}
    assert asked.value.post_data_json == {"ship": "Falcon", "to": "Alderaan", **wanted}
    expect(gm.field("Unposted course")).to_be_visible()
    asks = table.gm.post("/v1/plans", asked.value.post_data_json)["needs_confirmation"]
    with gm.page.expect_response("**/v1/voyages"):
        gm.ship.get_by_role("button", name="Fly this plan").first.click()
        if asks:
            gm.press("Jump anyway")
    [jump] = table.gm.items("/v1/jumps")
    assert (jump["with"], jump["posted"]) == (["Mule"], False)
    assert "mass_shadow" in [modifier["name"] for modifier in jump["modifiers"]]


def test_a_trip_that_is_not_risked_keeps_what_was_typed_and_can_take_a_convoy(campaign):
    table = campaign("d6")
    table.add_ship(location="Tatooine", party=True)
    table.add_ship("Mule", "Tatooine")
    gm = table.open(table.gm)
    gm.open_tab("Agenda")
    gm.press("Schedule a trip")
    gm.fill({"Destination": "Coruscant", "When": "Day 9", "Mule": True})
    gm.press("Schedule")
    gm.press("Cancel")
    expect(gm.field("When")).to_have_value("Day 9")
    gm.press("Schedule")
    gm.press("Schedule it anyway")
    expect(gm.page.locator("dialog")).to_have_count(0)
    assert table.gm.items("/v1/agenda")[0]["jump"]["with"] == ["Mule"]


def test_a_riders_panel_tells_of_its_last_arrival_and_names_the_place_plainly(campaign):
    table = campaign()
    table.add_ship("Whale")
    table.add_ship(party=True)
    table.gm.post("/v1/dockings", {"ship": "Falcon", "carrier": "Whale"})
    table.gm.jump("Whale", "Tatooine", roll=6)
    table.advance("30d")
    place = table.gm.ship("Falcon")["location"]
    crew = table.open(table.player)
    expect(crew.ship.locator(".latest")).to_contain_text("Whale falls short")
    expect(crew.ship.locator("header small")).to_have_text(
        re.compile(rf"Deep space (near|\d squares from) .+ · {place['grid']}$")
    )
    assert place["name"] not in crew.page.content() and place["label"] in crew.page.content()
