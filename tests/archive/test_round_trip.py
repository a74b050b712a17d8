"""A campaign that has been through a file plays on as the original does."""

import json
import time

import pytest

from astrogate.archive.contents import Contents
from tests.archive.games import (
    add_webhook,
    all_that_is_seen,
    d6_game,
    exported,
    fleet_game,
    forged,
    imported,
    saga_game,
)
from tests.support.random_play import Play
from tests.support.stack import ADMIN_TOKEN, eventually
from tests.support.table import DAY, Client


@pytest.mark.parametrize("rules", ["saga", "d6"])
def test_a_copy_made_at_any_moment_plays_the_same_game(new_table, rules):
    copy = original = new_table(rules, crew_rolls="ask")
    play = Play(original, rules, seed=2)
    for _ in range(25):
        copy, request = imported(copy.send, exported(copy)), play.request()
        replies = [table.gm.request(*request, wait=30) for table in (original, copy)]
        assert replies[0].status == replies[1].status
    assert all_that_is_seen(copy, timestamps=False) == all_that_is_seen(original, timestamps=False)
    assert len(original.gm.events()) > 10


@pytest.mark.parametrize("game", [saga_game, d6_game])
def test_a_copy_has_the_same_ids_feed_and_undo(send, game):
    original = game(send)
    file = exported(original)
    copy = imported(send, file)
    assert copy.id != original.id
    assert all_that_is_seen(copy) == all_that_is_seen(original)
    while original.gm.get("/v1/clock")["undo"]:
        assert copy.gm.post("/v1/undo") == original.gm.post("/v1/undo")
        assert copy.gm.get("/v1/ships") == original.gm.get("/v1/ships")
    copy.gm.post("/v1/undo", status=409)


@pytest.mark.real_stack
def test_a_running_clock_is_paused_at_the_moment_of_the_export(table):
    table.gm.patch("/v1/clock", {"rate": 86_400})
    before = eventually(lambda: table.gm.get("/v1/clock")["now"])
    file = exported(table)
    after = table.gm.get("/v1/clock")["now"]
    time.sleep(0.02)
    copy = imported(table.send, file)
    clock = copy.gm.get("/v1/clock")
    assert before <= clock["now"] <= after
    assert clock["rate"] == 0
    assert "running at a rate of 86400, and is paused" in copy.made["notes"][1]


@pytest.mark.real_stack
def test_an_advance_that_was_accepted_still_happens(own_send, send):
    with_no_worker = d6_game(own_send)
    with_no_worker.gm.post("/v1/clock/advance", {"by": "300d"}, 202, wait=0)
    copy = imported(send, exported(with_no_worker))
    # Any other request would do the worker's job itself.
    eventually(lambda: json.loads(exported(copy))["records"]["head:"].get("now") == 300 * DAY)
    assert copy.gm.ship("Ghost")["location"]["name"] == "Market"


def test_no_token_travels(table):
    table.add_ship()
    pilot = table.crew_of("Falcon")
    file = exported(table)
    for token in table.gm.items("/v1/tokens"):
        assert token["id"].encode() not in file
    copy = imported(table.send, file)
    assert [token["label"] for token in copy.gm.items("/v1/tokens")] == ["GM", "Players"]
    assert pilot.get("/v1/campaign")["id"] == table.id
    Client(table.send, pilot.token.replace(table.id, copy.id)).get("/v1/campaign", 401)


def test_a_webhook_travels_without_its_address_or_secret(own_send):
    table = d6_game(own_send)
    secret = add_webhook(table)["secret"]
    file = exported(table)
    assert secret.encode() not in file and b"hush" not in file
    records = json.loads(file)["records"]
    webhook = next(record for address, record in records.items() if address.startswith("wh:"))
    webhook.update(url="http://127.0.0.1/smuggled", disabled=None)
    copy = imported(own_send, forged(records))
    [arrived] = copy.gm.items("/v1/webhooks")
    assert (arrived["label"], arrived["enabled"], arrived["url"]) == ("The bot", False, None)
    assert "Give each its `url` again" in copy.made["notes"][1]


@pytest.mark.real_stack
def test_the_gm_exports_and_the_admin_imports(table):
    table.player.get("/v1/campaign/export", 403)
    reply = table.gm.request("GET", "/v1/campaign/export")
    assert reply.headers["Content-Disposition"] == f"attachment; filename=astrogate-{table.id}.json"
    assert int(reply.headers["Content-Length"]) == len(reply.content)
    table.gm.post("/v1/campaigns/import", status=403, data=reply.content)


def test_a_campaign_has_only_so_many_downloads_under_way(app, table):
    headers = {"Authorization": f"Bearer {table.gm.token}"}
    unread = [app.test_client().get("/v1/campaign/export", headers=headers) for _ in range(4)]
    assert [each.status_code for each in unread] == [200, 200, 200, 429]
    for each in unread:
        each.close()
    exported(table)


def test_a_file_past_the_limit_is_refused_unread(app):
    headers = {"Authorization": f"Bearer {ADMIN_TOKEN}"}
    said = {"CONTENT_LENGTH": str(201 * 2**20)}
    reply = app.test_client().post("/v1/campaigns/import", headers=headers, environ_overrides=said)
    assert reply.status_code == 413 and "200 MiB" in reply.json["detail"]


RESAVED = {
    "pretty": lambda text: json.dumps(json.loads(text), indent=4).encode(),
    "sorted": lambda text: json.dumps(json.loads(text), sort_keys=True).encode(),
    "reversed": lambda text: json.dumps(
        json.loads(text, object_pairs_hook=lambda pairs: dict(pairs[::-1]))
    ).encode(),
    "by Notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "by PowerShell": lambda text: text.encode("utf-16"),
}


@pytest.mark.parametrize("game", [saga_game, d6_game])
def test_a_file_that_is_merely_saved_again_imports_the_same(send, game):
    file = exported(game(send))
    expected = json.loads(exported(imported(send, file)))
    for how, save in RESAVED.items():
        assert json.loads(exported(imported(send, save(file.decode())))) == expected, how


def test_javascript_may_drop_the_point_from_a_whole_number():
    exact, rounded = Contents(), Contents()
    exact.add("e:1", b'{"rate":2.0,"at":0.5}')
    rounded.add("e:1", b'{"rate":2,"at":5e-1}')
    assert rounded.difference_from(exact.tallies()) is None


def test_a_convoy_on_a_voyage_is_copied_with_what_it_carries(send):
    table = fleet_game(send)
    table.advance("20d")
    table.gm.delete(f"/v1/interdictions/{table.gm.items('/v1/interdictions')[0]['id']}")
    table.gm.post("/v1/voyages", {"ship": "Mule", "with": ["Ox"], "to": "Naboo"}, 201)
    copy = imported(send, exported(table))
    table.advance("60d"), copy.advance("60d")
    assert all_that_is_seen(copy, timestamps=False) == all_that_is_seen(table, timestamps=False)
    assert copy.gm.ship("Fighter")["location"]["name"] == "Naboo"


def test_a_token_revoked_in_the_original_is_not_taken_for_the_copys_own(table):
    [players] = [each for each in table.gm.items("/v1/tokens") if each["role"] == "player"]
    table.player.post("/v1/agenda", {"in": "1d", "note": "Old"})
    table.gm.delete(f"/v1/tokens/{players['id']}")
    copy = imported(table.send, exported(table))
    copy.player.post("/v1/agenda", {"in": "1d", "note": "New"})
    assert [event["type"] for event in copy.advance("2d")["events"]] == ["agenda.due"]
