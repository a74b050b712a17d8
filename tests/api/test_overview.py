"""The overview: every change that a token may see changes its version, and no other does."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.table import DAY, Client, Table, over_http

PATH = "/v1/overview"
SECRET = {
    "a hidden ship is added": lambda t: t.add_ship("Shade", hidden=True),
    "a hidden ship jumps": lambda t: t.gm.jump("Lurker", "Hoth"),
    "a stranger's sheet is edited": lambda t: t.edit_ship("Mule", astrogation=9),
    "a distant ship leaves unposted": lambda t: t.gm.jump("Far", "Bespin", posted=False),
    "a hidden system is made": lambda t: t.gm.put(
        "/v1/systems/Verge", {"grid": "F-16", "hidden": True}
    ),
    "a secret edit is undone": lambda t: (t.edit_ship("Lurker", hyperdrive=2), t.undo()),
    "a token is made": lambda t: t.crew_of("Far"),
}
SEEN = {
    "a ship is added beside": lambda t: t.add_ship("Ox"),
    "a ship beside is hidden": lambda t: t.edit_ship("Mule", hidden=True),
    "its own sheet is edited": lambda t: t.edit_ship("Falcon", astrogation=9),
    "a system is made": lambda t: t.gm.put("/v1/systems/Verge", {"grid": "F-16"}),
    "a house rule changes": lambda t: t.gm.patch("/v1/campaign", {"house_rules": {"blind": True}}),
    "time passes": lambda t: t.advance("1h"),
}


def populated(table):
    table.add_ship(party=True)
    table.add_ship("Mule")
    table.add_ship("Lurker", hidden=True)
    table.add_ship("Far", "Hoth")
    table.undo = lambda: table.gm.post("/v1/undo")
    return table


@pytest.mark.parametrize("rate", [0, 3600])
@pytest.mark.parametrize("change", SECRET | SEEN)
def test_the_version_follows_what_the_token_may_see(table, change, rate):
    populated(table).gm.patch("/v1/clock", {"rate": rate})
    before = table.player.get(PATH)["version"], table.gm.get(PATH)["version"]
    table.send.pass_real_time(0.01)
    (SECRET | SEEN)[change](table)
    # Any undo pauses a running clock, which everyone sees.
    is_seen = change in SEEN or (rate and "undone" in change)
    assert (table.player.get(PATH)["version"] != before[0]) == bool(is_seen)
    assert table.gm.get(PATH)["version"] != before[1] or "token" in change


def test_a_wait_sleeps_through_secrets_and_ends_at_an_edit(api):
    table = populated(Table(over_http(api.url)))
    version = table.player.get(PATH)["version"]
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(table.player.get, PATH, version=version, wait=25)
        for change in SECRET.values():
            change(table)
        table.edit_ship("Falcon", hyperdrive=3)
        # Well within the time after which a wait looks again by itself.
        assert waiting.result(timeout=8)["details"]["ship"]["hyperdrive"] == 3


def test_a_spectator_sees_only_what_every_crew_is_told(table):
    populated(table)
    made = table.gm.post("/v1/tokens", {"role": "player", "spectator": True})
    spectator = Client(table.send, made["token"])
    table.gm.jump("Falcon", "Naboo", posted=False)
    table.gm.jump("Far", "Bespin")

    shown = spectator.get(PATH)
    assert "Falcon" not in str(shown) and "Naboo" not in str(shown)
    assert [trace["ship"] for trace in shown["traces"]] == ["Far"]
    spectator.ship("Falcon", status=404)
    assert "Falcon" not in str(spectator.post("/v1/commands", {"text": "status"}))
    table.gm.post("/v1/tokens", {"role": "player", "spectator": True, "ships": ["Mule"]}, 422)


def test_a_repair_is_quoted_without_being_begun(table):
    table.add_ship(party=True, hyperdrive=2, mechanics=4, drives={"main": "stressed"})
    before = table.gm.get(PATH)["version"]
    terms = table.player.post("/v1/repair-quotes", {"ship": "Falcon", "trained_aid": 0}, 200)

    assert (terms["dc"], terms["chance"], terms["successes_needed"]) == (15, 0.5, 2)
    assert (terms["seconds_per_check"], terms["expected_seconds"]) == (DAY, 4 * DAY)
    assert table.gm.get(PATH)["version"] == before


def test_a_d6_repair_is_quoted_with_the_wild_die(d6):
    d6.add_ship(repair="4D+2", drives={"main": "disabled"})
    terms = d6.gm.post("/v1/repair-quotes", {"ship": "Falcon", "dc": 16})
    assert terms["chance"] == pytest.approx(4501 / 7776)


def test_undoing_one_advance_needs_no_warning(table):
    table.add_ship(party=True)
    table.gm.jump("Falcon", "Corellia", roll=30)
    table.advance("30d")
    assert "undo_warning" not in table.gm.get("/v1/clock")
