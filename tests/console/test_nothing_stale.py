"""What the page shows is still true, and what was typed is not lost."""

import re

from playwright.sync_api import expect

from tests.console.tab import PHONE


def test_a_silent_connection_is_noticed(campaign):
    table = campaign()
    crew = table.open(table.player)
    crew.page.clock.install()
    crew.page.reload()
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
