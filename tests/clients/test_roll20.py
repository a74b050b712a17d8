import json
import re

import pytest
import requests

from tests.clients.seats import HOSTILE, Roll20
from tests.support.table import Client

pytestmark = pytest.mark.xdist_group("tabletops")


@pytest.fixture
def join(tabs, site, api):
    def seat(user, server=api):
        return Roll20(tabs, site.url, user, server if user.endswith("(GM)") else None)

    return seat


def macros(url, **answers):
    """Each macro as Roll20 sends it, once its questions are answered or left as they are."""

    def answer(query):
        question, *choices = query[1].split("|")
        values = dict((*choice.split(","), choice)[:2] for choice in choices or [""])
        given = answers.get(question)
        return values.get(given, given) if given else next(iter(values.values()))

    text = requests.get(f"{url}/clients/roll20/macros.txt", timeout=30).text
    found = re.findall(r"^(\S+)\n(/w gm NAV .*)", text, re.MULTILINE)
    return {name: re.sub(r"\?\{(.*?)}", answer, action) for name, action in found}


def test_a_jump_and_its_arrival_happen_once_with_two_gms_and_a_reload(table, join, api):
    table.add_ship(party=True)
    gm, other_gm = join("Ann (GM)").connect(table), join("Bo (GM)").connect(table)
    player = join("Cy")
    ready = macros(api.url, Destination="Nal Hutta", **{"In combat": "Yes"})
    player.type(ready["Jump-with-sheet-roll"])
    player.sees("14 minus 5 makes 9")
    player.sees("falls short", 0)

    gm.type("/w gm NAV advance 1 day")
    player.sees("It is Day 1.")
    gm.reload()
    assert gm.entries("NAV jump").count() == 1
    gm.page.wait_for_timeout(100)
    assert gm.page.evaluate("window.commandsSent") is None
    other_gm.type(ready["Advance"])
    player.sees("falls short")
    player.sees("", 4)  # Its own whisper, the jump, the clock and coming out.
    assert len(table.gm.items("/v1/jumps")) == 1
    log = json.dumps(player.shared())
    assert table.gm.token not in log and table.player.token not in log


def test_the_feed_is_posted_once_with_two_gms_and_never_as_an_npc(table, join):
    table.add_ship(party=True)
    gm = join("Ann (GM)").connect(table)
    second_token = table.gm.post("/v1/tokens", {"role": "gm"})["token"]
    other_gm = join("Bo (GM)").connect(table, Client(table.send, second_token))
    player = join("Cy")
    for each in (gm, other_gm):
        each.page.select_option("#speakingas", label="Jabba")
    table.gm.jump("Falcon", "Corellia", roll=30)
    player.sees("Corellia")
    gm.reload()
    table.advance()
    player.sees("Corellia", 2)
    other_gm.page.goto(gm.tabs.empty)
    table.gm.jump("Falcon", "Naboo", roll=30)
    player.sees("Naboo")
    player.sees("", 3)
    gm.sees("Jabba", 0)


def test_the_bridge_gives_the_gm_their_speaker_back(table, join):
    gm = join("Ann (GM)").connect(table)
    gm.page.select_option("#speakingas", label="Jabba")
    player = join("Cy")
    player.type("/w gm NAV status")
    player.sees("(From Ann (GM))")
    assert gm.page.input_value("#speakingas") == "character|-b"


def test_a_chat_that_is_popped_out_and_back_misses_nothing(table, join):
    table.add_ship(party=True)
    gm, player = join("Ann (GM)").connect(table), join("Cy")
    with gm.popped_out() as game:
        # The GM's keys now reach only the chat's window.
        game.evaluate("Object.defineProperty(navigator, 'userActivation', {value: {}})")
        player.type("/w gm NAV jump to Corellia roll 30")
        player.sees("into hyperspace", kind=".general")
        gm.type("/w gm A note.\n/w gm NAV advance 30 days")
        player.sees("Arrival", kind=".general")
        gm.sees("not connected", 0)
    table.gm.jump("Falcon", "Naboo", roll=30)
    player.sees("into hyperspace", 2, kind=".general")


def test_a_bridge_that_cannot_post_leaves_the_cards_to_one_that_can(table, join):
    table.add_ship(party=True)
    gm, player = join("Ann (GM)").connect(table), join("Cy")
    gm.sees("Connected to")
    gm.page.evaluate("removeInput()")
    with gm.page.expect_response(lambda response: "/v1/cards?" in response.url):
        table.gm.jump("Falcon", "Corellia", roll=30)
    player.type("/w gm NAV undo")
    gm.sees("NAV undo")
    [card] = table.player.get("/v1/cards")["items"]
    claim = {"chat": "roll20 7", "cards": [f"{card['event']} players"]}
    assert table.gm.post("/v1/cards/claims", claim)["cards"] == claim["cards"]

    table.advance()
    gm.page.evaluate("replaceChat()")
    player.sees("Arrival", kind=".general")
    player.sees("Only the GM")
    player.type("/w gm NAV jump to Naboo roll 30")
    player.sees("Naboo", kind=".general")
    player.sees("", 2, kind=".general")
    assert gm.page.evaluate("window.commandsSent") == 2


def test_a_server_that_never_answers_holds_up_no_later_command(table, join):
    table.add_ship(party=True)
    gm = join("Ann (GM)").connect(table)
    gm.page.evaluate(
        """() => {
          const [send, wait] = [GM_xmlhttpRequest, setTimeout];
          const isLost = ({ data }) => data?.includes("Naboo");
          window.GM_xmlhttpRequest = (call) => (isLost(call) ? { abort() {} } : send(call));
          window.setTimeout = (action, ms) => wait(action, ms === 20_000 ? 1000 : ms);
        }"""
    )
    player = join("Cy")
    player.type("/w gm NAV jump to Naboo\n/w gm NAV status")
    player.sees("No answer from")
    player.sees("Coruscant")


def test_the_script_matches_each_form_of_a_games_address(api):
    script = requests.get(f"{api.url}/clients/roll20/astrogate.user.js", timeout=30).text
    patterns = re.findall(r"@match +(\S+)", script)
    for ending in ("", "/", "?viewas=-abc", "/?viewas=-abc"):
        address = f"https://app.roll20.net/editor{ending}"
        assert any(re.fullmatch(re.escape(it).replace(r"\*", ".*"), address) for it in patterns)


def test_what_was_whispered_before_the_bridge_was_there_is_left_alone(table, join):
    table.add_ship(party=True)
    gm = join("Ann (GM)").connect(table)
    url = gm.page.url
    gm.page.goto(gm.tabs.empty)
    player = join("Cy")
    player.type("/w gm NAV jump to Naboo")
    gm.page.goto(url)
    gm.sees("NAV jump to Naboo")
    player.type("/w gm NAV status")
    player.sees("Coruscant (L-9)")


def test_only_the_gm_has_the_gms_rights_and_names_stay_text(table, join):
    table.add_ship("Hunter", "Hoth")
    table.add_ship(HOSTILE, party=True)
    gm = join("Ann (GM)")
    gm.give_tokens(table.gm, table.gm)
    gm.sees("not the players' token")
    gm.connect(table)
    player, impostor = join("Cy"), join("(To GM)")
    gm.type("/w gm NAV jump Hunter to Dagobah unposted")
    gm.sees("Hoth → Dagobah", kind=".private")
    gm.page.fill("textarea", "half a thought")
    player.type("/w gm NAV advance 30 days\n/w gm NAV undo")
    player.sees("Only the GM", 2, kind=".private")
    impostor.type("/w gm NAV advance 30 days")
    gm.sees("Only the GM", 3)
    player.type("/w gm NAV jump to Naboo")
    player.sees(f"{HOSTILE}: into hyperspace", kind=".general")
    assert gm.page.input_value("textarea") == "half a thought"
    # A whisper that runs on from the GM's own, though nobody has touched the GM's page.
    gm.page.evaluate("Object.defineProperty(navigator, 'userActivation', {value: {}})")
    gm.type("/w gm A note.\n/w gm NAV advance 30 days")
    gm.sees("Only the GM", 4)
    assert table.gm.get("/v1/clock")["now"] == 0
    assert gm.page.locator("img, .inlinerollresult").count() == 0
    player.sees(re.compile("Hunter|Dagobah"), 0)


def test_with_the_server_down_the_sender_is_told(table, join, mortal_api):
    join("Ann (GM)", mortal_api).connect(table)
    player = join("Cy")
    mortal_api.kill()
    player.type("/w gm NAV status")
    player.sees(f"No answer from {mortal_api.url}", kind=".private")


def test_every_macro_is_a_command_that_the_server_understands(new_table, api):
    ready = macros(api.url, Destination="Nal Hutta", Quarry="Slave I", Course="Unposted")
    assert len(ready) == 10
    for name, action in ready.items():
        table = new_table("d6" if "D6" in name else "saga", confirm_above=1)
        table.add_ship(party=True)
        table.add_ship("Slave I")
        table.gm.jump("Slave I", "Naboo")
        text = re.sub(r"\[\[.*]]", "14", action.removeprefix("/w gm "))
        reply = table.gm.request("POST", "/v1/commands", {"text": text})
        assert reply.status == (409 if name == "Roll" else 200), (text, reply.json)
        if name.startswith("Jump"):
            assert reply.json["data"]["posted"] is False
