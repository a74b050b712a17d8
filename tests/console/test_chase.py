"""A whole chase from an empty server, with the GM's tab and a player's in one browser."""

import pytest
from playwright.sync_api import expect

from tests.console.tab import PHONE
from tests.support.stack import ADMIN_TOKEN, Api, RedisServer, Worker

HIDEOUT, LURKER, SEED = "Zorvath Refuge", "Nightmaw", "the-seed-of-the-chase"
MAP = f"name,grid,hidden\n{HIDEOUT},N-12,yes\n"
AS_A_FILE = """(text) => {
  const dragged = new DataTransfer();
  dragged.items.add(new File([text], "map.csv"));
  return dragged;
}"""


@pytest.fixture
def empty_server():
    with RedisServer() as redis, Worker(redis.url), Api(redis.url) as api:
        yield api


def record_replies(tab):
    """A function that gives every reply that the API has so far sent to this tab."""
    finished, bodies = [], []
    tab.on("requestfinished", lambda request: finished.append(request))

    def heard():
        while finished:
            request = finished.pop()
            if "/v1/" in request.url and request.response().status != 204:
                bodies.append(request.response().text())
        return "\n".join(bodies)

    return heard


def test_a_player_catches_its_quarry_and_is_never_sent_a_secret(empty_server, visit):
    gm = visit(empty_server.url, ADMIN_TOKEN)
    expect(gm.page.get_by_text("None yet.")).to_be_visible()
    gm.page.get_by_text("For replays").click()
    gm.fill({"Name": "The Long Chase", "Seed": SEED})
    gm.press("Create campaign")
    gm.press("Skip")
    gm.press("Open the campaign")
    expect(gm.clock).to_have_text("Day 0 00:00")
    told_the_gm = record_replies(gm)

    gm.press("Setup")
    gm.press("Copy the players' link")
    link = gm.field("The players' link").input_value()
    gm.press("Close")
    dropped = {"dataTransfer": gm.page.evaluate_handle(AS_A_FILE, MAP)}
    gm.page.get_by_role("application").dispatch_event("drop", dropped)
    gm.press("Add to the map")
    expect(gm.dialog).to_contain_text("The map now has")
    gm.press("Close")
    gm.add_ship("Falcon", "Coruscant", {"The party's ship": True, "Hyperdrive": "x2"})
    gm.add_ship(LURKER, "Coruscant", {"Hidden from players": True})
    gm.add_ship("Wraith", "Coruscant", {"Hyperdrive": "x1"})

    player = visit(empty_server.url, "", size=PHONE)
    told_the_player = record_replies(player)
    player.page.goto(link)
    expect(player.ship).to_contain_text("Falcon")

    gm.fill({"Destination": HIDEOUT, "Unposted course": True, "Astrogation roll": 30})
    expect(gm.figure("DC")).to_have_text("5")
    gm.press("Jump")
    expect(gm.ship).to_contain_text(f"Arrives at {HIDEOUT} on Day 5")

    expect(player.page.get_by_role("region", name="News")).to_contain_text("Wraith")
    player.open_tab("Pursue")
    player.fill({"Quarry": "Wraith", "Astrogation roll": 40})
    expect(player.figure("DC")).to_have_text("?")
    player.press("Pursue")
    expect(player.ship).to_contain_text("Coruscant → parts unknown")
    expect(gm.log).to_contain_text("Falcon is on the trail of Wraith")

    gm.fill({"Advance by": "Day 5"})
    gm.press("Advance")
    expect(gm.log).to_contain_text(f"Wraith drops out of hyperspace at {HIDEOUT}")
    expect(player.clock).to_have_text("Day 5 00:00")
    on_the_way = told_the_player() + player.page.content()
    assert "Wraith" in told_the_player() and HIDEOUT not in on_the_way

    gm.press("Next")
    player.press("Log")
    for tab in (gm, player):
        expect(tab.log).to_contain_text("Falcon has caught up with Wraith")
    in_the_end = told_the_player() + player.page.content()
    assert HIDEOUT in told_the_player()
    for secret in (LURKER, SEED):
        assert secret in told_the_gm() and secret not in in_the_end

    tokens = {
        request.headers["authorization"].split()[1]
        for request in gm.requests + player.requests
        if "/v1/" in request.url
    }
    addresses = [request.url for request in gm.requests + player.requests]
    public = " ".join([*addresses, gm.page.url, player.page.url, empty_server.log])
    assert len(tokens) == 3 and not any(token in public for token in tokens)
