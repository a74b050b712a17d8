import json

import pytest
import requests
from playwright.sync_api import expect

from tests.clients.seats import HOSTILE, Foundry
from tests.support.stack import free_port
from tests.support.table import DAY

pytestmark = pytest.mark.xdist_group("tabletops")
SLOW_FIRST_COMMAND = """() => {
  const plain = window.fetch;
  window.fetch = async (address, options) => {
    if (options?.body?.includes("jump Hunter")) await new Promise((go) => setTimeout(go, 500));
    return plain(address, options);
  };
}"""


@pytest.fixture
def join(tabs, site):
    return lambda user, **options: Foundry(tabs, site.url, user, **options)


def test_a_jump_and_its_arrival_are_told_once_to_each_audience(table, join):
    table.add_ship(party=True, astrogation=-30)
    gm = join("gm1", dice=1).connect(table.gm).follows()
    other_gm = join("gm2", dice=1).connect(table.gm)
    player = join("player1", version=14, dice=1).connect(table.player)

    player.type("/nav jump falcon to Tatooine")
    other_gm.sees("falls short", kind=".whisper")
    player.sees("Coruscant → Tatooine")
    assert "falls short" not in player.readable_by_players()

    gm.reload()
    gm.sees("falls short", kind=".whisper")
    other_gm.type("/nav advance")
    player.sees("falls short")
    gm.leave()
    table.gm.jump("Falcon", "Naboo", drive="main", squares=1, roll=30)
    player.sees("→ Naboo")
    player.sees("", 3)  # Two jumps, and coming out.
    other_gm.sees("", 4)

    world = player.shared()
    assert not any(client.token in json.dumps(world) for client in (table.gm, table.player))
    check, overstress = table.gm.items("/v1/jumps")[0]["rolls"]
    thrown = [json.loads(each) for key, each in world.items() if key.startswith("world:dice:")]
    (d20,), (tens, units) = sorted(thrown, key=len)
    assert (d20["type"], d20["result"]) == ("d20", check["faces"][0])
    assert tens["resultLabel"] + units["result"] == overstress["total"] % 100


def test_with_no_gm_there_a_card_comes_at_once_and_is_not_told_again(table, join):
    table.add_ship(party=True)
    gm = join("gm1").connect(table.gm).follows()
    player = join("player1").connect(table.player)
    gm.page.evaluate("localStorage.removeItem('world:active:gm1')")
    player.page.wait_for_function("!game.users.activeGM")
    player.type("/nav jump to Tatooine roll 2")
    player.sees("Coruscant → Tatooine")
    gm.reload()
    gm.sees("falls short", kind=".whisper")
    player.sees("", 1)


def test_typed_commands_keep_their_order_when_the_first_is_slow(table, join):
    table.add_ship("Hunter", "Hoth")
    gm = join("gm1").connect(table.gm)
    gm.page.evaluate(SLOW_FIRST_COMMAND)
    gm.type("/nav jump Hunter to Dagobah")
    gm.type("/nav status Hunter")
    gm.sees("Dagobah", 2)


def test_secrets_and_hostile_names_and_a_player_who_tries_the_gms_command(table, join):
    table.add_ship("Hunter", "Hoth")
    table.add_ship(HOSTILE, party=True)
    gm = join("gm1", version=14).connect(table.gm).follows()
    player = join("player1").connect(table.player)
    for text in ("quote Hunter to Dagobah", "jump Hunter to Dagobah unposted", "status Hunter"):
        gm.type(f"/nav {text}")
    gm.sees("Dagobah", 3)
    gm.type(f"/nav jump {HOSTILE} to Naboo")
    player.sees(f"{HOSTILE}: into hyperspace")
    player.type("/nav advance 30 days")
    player.sees("Only the GM", kind=".whisper")
    player.type("/navy")
    player.sees("/navy")
    assert table.gm.get("/v1/clock")["now"] == 0
    assert not any(word in player.readable_by_players() for word in ("Hunter", "Dagobah"))
    assert player.page.locator("img, .rich").count() == gm.page.locator("img, .rich").count() == 0


def test_the_connection_test_names_the_cause(table, join, site, tabs, api):
    gm = join("gm1")
    for token, address, cause in [
        ("agt_wrong", None, "token is not known"),
        (table.player.token, None, "That is a player token"),
        (table.gm.token, f"127.0.0.1:{free_port()}", "No answer from"),
        (table.gm.token, site.url, "not as Astrogate does"),
        (table.gm.token, "ftp://localhost", "not an address"),
    ]:
        expect(gm.try_connection(token, address)).to_contain_text(cause)
    assert gm.page.evaluate("sessionStorage.length") == 0
    gm.connect(table.gm, f" {api.url}/clients/foundry/module.json ")
    expect(gm.try_connection("", site.url)).to_contain_text("Paste the token for this address")

    def from_the_folder(route):
        route.fulfill(path=site.folder / route.request.url.split("/", 3)[3].partition("?")[0])

    tabs.context.route("https://localhost/**", from_the_folder)
    hosted = Foundry(tabs, "https://localhost", "gm1")
    expect(hosted.try_connection("any", "http://home.invalid")).to_contain_text("https address")
    tabs.context.unroute_all()


def test_the_worlds_time_drives_the_clock_and_a_long_step_is_asked_about(table, join):
    gm = join("gm1").connect(table.gm)
    other_gm = join("gm2").connect(table.gm)

    def clock_comes_to(days):
        clock = "game.modules.get('astrogate').api.request('GET', '/v1/clock')"
        while gm.page.evaluate(clock)["now"] < days * DAY:
            gm.page.wait_for_timeout(20)
        assert table.gm.get("/v1/clock")["now"] == days * DAY

    def offset_is(seconds):
        stored = "game.settings.get('astrogate', 'timeOffset').seconds"
        gm.page.wait_for_function(f"{stored} === {seconds}")

    def step(days):
        other_gm.page.evaluate(f"game.time.advance({days * DAY})")

    gm.page.evaluate("game.settings.set('astrogate', 'worldTime', true)")
    offset_is(-1_000_000)
    for days in (3, -2, 3):
        step(days)
    clock_comes_to(4)
    step(400)
    gm.page.get_by_role("button", name="No").click()
    offset_is(-1_000_000 - 400 * DAY)
    step(31)
    gm.page.get_by_role("button", name="Yes").click()
    clock_comes_to(35)


def test_with_the_server_down_it_says_so_and_catches_up_afterwards(table, join, mortal_api):
    table.add_ship(party=True)
    gm = join("gm1").connect(table.gm, mortal_api.url).follows()
    mortal_api.kill()
    gm.type("/nav jump to Naboo")
    # Once for the feed, and once for the command.
    expect(gm.page.get_by_text(f"No answer from {mortal_api.url}")).to_have_count(2)
    table.gm.jump("Falcon", "Hoth")
    mortal_api.start()
    gm.sees("→ Hoth", kind=".public")
    gm.sees("Naboo", 0)


def test_the_macro_works_without_the_module_and_holds_no_token(table, join, api):
    table.add_ship(party=True)
    gm = join("gm1", bare=1)
    macro = requests.get(f"{api.url}/clients/foundry/macro.js", timeout=30).text

    def run(*answers):
        gm.page.add_script_tag(content=macro)
        for answer in answers:
            gm.page.locator("[name=answer]").fill(answer)
            gm.page.get_by_role("button", name="OK").click()

    run(table.gm.token, "jump to Naboo roll 2")
    expect(gm.page.locator(".dialog")).to_contain_text("falls short")
    gm.page.get_by_role("button", name="OK").click()
    assert "falls short" not in gm.readable_by_players()
    run("advance")
    gm.sees("falls short", kind=".public")
    assert table.gm.token not in gm.readable_by_players()


def test_the_paragraphs_and_line_breaks_of_an_entry_stay_lines(join):
    read = """async (entry) =>
        (await import("./modules/astrogate/scripts/commands.js")).commandIn(entry)"""
    entry = "<p>/nav ship Ox at Hoth<br>hide Ox</p><p>jump Ox to Naboo</p>"
    text = join("gm1", version=14).page.evaluate(read, entry)
    assert text.splitlines() == ["ship Ox at Hoth", "hide Ox", "jump Ox to Naboo"]
