"""Managing webhooks. No sender runs here, and no name is looked up."""

import json
import socket

import pytest

from astrogate.campaign.gm.webhooks import portable
from astrogate.campaign.records.head import Head
from astrogate.campaign.records.record import encode
from astrogate.campaign.records.webhook import OldSecret, Webhook
from astrogate.store.upgrades import upgraded
from tests.support.table import assert_refused

DISCORD = "https://discord.com/api/webhooks/1/token"
BOT = "https://bot.test/hook"
NAMES = {"bot.test": "93.184.216.34", "nas.test": "192.168.1.9", "localhost": "127.0.0.1"}


@pytest.fixture(autouse=True)
def resolver(monkeypatch):
    real = socket.getaddrinfo

    def numbers_only(host, port, family=0, type=0, *_):
        return real(NAMES.get(host, host), port, family, type, flags=socket.AI_NUMERICHOST)

    monkeypatch.setattr(socket, "getaddrinfo", numbers_only)


def subscribe(table, url=BOT, status=201, **fields):
    return table.gm.post("/v1/webhooks", {"url": url, **fields}, status)


def test_a_new_webhook_is_for_the_players_and_shows_its_secret_once(table):
    made = table.gm.post("/v1/webhooks", {"url": BOT}, 201, key="k")
    assert (made["audience"], made["format"], made["events"]) == ("players", "standard", [])
    assert made.pop("secret").startswith("whsec_")
    assert table.gm.items("/v1/webhooks") == [made] == [table.gm.get(f"/v1/webhooks/{made['id']}")]
    table.gm.post("/v1/webhooks", {"url": BOT}, 409, key="k")


def test_only_the_gm_of_its_campaign_gets_at_a_webhook(table, new_table):
    path = f"/v1/webhooks/{subscribe(table)['id']}"
    table.player.get("/v1/webhooks", 403)
    table.player.post("/v1/webhooks", {"url": BOT}, 403)
    for client, status in ((table.player, 403), (new_table().gm, 404)):
        client.get(path, status)
        client.get(f"{path}/deliveries", status)
        client.patch(path, {"enabled": False}, status)
        client.post(f"{path}/replay", {"after": "0"}, status)
        client.post(f"{path}/secret", {}, status)
        client.post(f"{path}/test", {}, status)
        client.delete(path, status)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        (DISCORD, "discord"),
        (f" {DISCORD}?thread_id=7\n", "discord"),
        ("HTTPS://Canary.DiscordApp.com/api/v10/webhooks/1/token", "discord"),
        (f"{DISCORD}/slack", "discord"),
        ("https://hooks.slack.com/services/T0/B0/token", "slack"),
        ("https://discord.com.bot.test/api/webhooks/1/token", "standard"),
        (f"{BOT}?next={DISCORD}", "standard"),
    ],
)
def test_the_format_follows_from_the_url(table, url, expected):
    assert subscribe(table, url)["format"] == expected


def test_a_new_url_brings_its_format_unless_one_is_given(table):
    path = f"/v1/webhooks/{subscribe(table)['id']}"
    assert table.gm.patch(path, {"url": DISCORD})["format"] == "discord"
    assert table.gm.patch(path, {"url": BOT})["format"] == "standard"
    assert table.gm.patch(path, {"url": DISCORD, "format": "slack"})["format"] == "slack"


def test_format_1s_webhooks_to_discords_address_for_slack_become_discords():
    for url, expected in (f"{DISCORD}/slack", "discord"), (f"{BOT}/slack", "slack"):
        assert upgraded(Webhook("id", 1, 0, url, format="slack"), 1).format == expected


def test_private_addresses_are_refused_however_they_are_written(table):
    path = f"/v1/webhooks/{subscribe(table)['id']}"
    hosts = "localhost nas.test 127.1 2130706433 0x7f.0.0.1 0 10.0.0.1 [::1] [::ffff:10.0.0.1]"
    for host in (*hosts.split(), "bot.test@169.254.1.1", "[fd00::1]:8080"):
        assert "ASTROGATE_WEBHOOK_ALLOW" in subscribe(table, f"http://{host}/", 422)["detail"]
        table.gm.patch(path, {"url": f"http://{host}/"}, 422)
    assert [webhook["url"] for webhook in table.gm.items("/v1/webhooks")] == [BOT]


def test_what_is_not_a_web_address_is_refused(table):
    urls = ["", "bot.test/hook", "ftp://bot.test", "file:///etc/passwd", "https://", "http://a..b"]
    urls += [f"{BOT}\r\nX: y", "http://bot.test:99999", f"http://{'a' * 64}.test", BOT * 100, 7]
    for url in (*urls, "https://discord.com/channels/1/2", DISCORD.replace("https", "http")):
        assert subscribe(table, url, 422)["errors"][0]["pointer"] == "/url"


def test_an_unknown_event_type_is_refused(table):
    refused = subscribe(table, status=422, events=["jump.*", "jump.landed"])
    assert refused["errors"][0]["pointer"] == "/events/1"


def test_a_campaign_has_twenty_webhooks_at_most(table):
    made = [subscribe(table)["id"] for _ in range(20)]
    assert_refused(subscribe(table, status=409), "limit_reached", "20")
    assert [webhook["id"] for webhook in table.gm.items("/v1/webhooks", limit=7)] == made
    table.gm.delete(f"/v1/webhooks/{made[0]}", 204)
    subscribe(table)


def test_undo_leaves_webhooks_alone(table):
    table.add_ship()
    subscribe(table)
    table.gm.post("/v1/undo")
    assert len(table.gm.items("/v1/webhooks")) == 1


def test_a_replay_never_skips_what_is_unsent(table):
    table.advance(1)
    path = f"/v1/webhooks/{subscribe(table)['id']}"
    table.advance(1)
    table.advance(1)
    first, _, last = (event["id"] for event in table.gm.events())
    assert table.gm.post(f"{path}/replay", {"from": last})["cursor"] == first
    assert table.gm.post(f"{path}/replay", {"from": first})["cursor"] == "0"
    for wrong in (
        {},
        {"passed_over": False},
        {"from": "nonsense"},
        {"from": first, "after": first},
    ):
        table.gm.post(f"{path}/replay", wrong, 422)


def test_an_exported_webhook_keeps_its_settings_but_cannot_post_or_sign():
    old = (OldSecret("whsec_old", 1),)
    webhook = Webhook("id", 1, 0, DISCORD, "whsec_new", old, "discord", label="Party")
    assert json.loads(encode(portable(webhook, Head(events=9)))) == {
        "id": "id",
        "serial": 1,
        "start": 9,
        "format": "discord",
        "label": "Party",
        "disabled": "imported",
    }
