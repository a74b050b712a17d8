"""The console's page of webhooks, with a real sender."""

import json

from playwright.sync_api import expect

from tests.support.stack import Api, RedisServer, Worker, eventually
from tests.support.table import Table, over_http
from tests.webhooks.hooks import Hook, tick
from tests.webhooks.receiver import ALLOW, Receiver, answer


def reject_the_clock(handler):
    answer(400 if json.loads(handler.body)["type"] == "clock.changed" else 200)(handler)


def test_a_failed_test_and_a_rejected_event_are_shown_and_put_right(visit):
    with (
        RedisServer(durable=True) as redis,
        Worker(redis.url, "sender", **ALLOW),
        Api(redis.url, **ALLOW) as api,
        Receiver(500, then=reject_the_clock) as bot,
    ):
        table = Table(over_http(api.url))
        Hook(table, bot)
        gm = visit(api.url, table.gm.token)
        gm.press("Setup")
        gm.open_tab("Webhooks")
        card = gm.dialog.locator("section.card")
        gm.press("Test")
        expect(card.locator(".chip")).to_have_text("Failing")
        expect(card).to_contain_text("The last test failed. It answered 500")

        rejected = tick(table)
        table.gm.post("/v1/undo")
        expect(card).to_contain_text("The subscriber rejected 1 event.")
        expect(card.get_by_role("row").nth(1)).to_contain_text("clock.changedPassed over")
        expect(card.locator(".chip")).to_have_text("Active")

        bot.then, before = 200, len(bot.posts)
        gm.press("Send rejected events again")
        expect(card).not_to_contain_text("rejected")
        bot.got(before + 1)
        assert bot.ids[before:] == rejected
        gm.page.close()


def test_a_failing_webhook_shows_on_the_page_and_a_new_secret_is_asked_about(visit):
    with (
        RedisServer(durable=True) as redis,
        Worker(redis.url, "sender", **ALLOW),
        Api(redis.url, **ALLOW) as api,
        Receiver(500, then=500) as bot,
    ):
        table = Table(over_http(api.url))
        Hook(table, bot)
        tick(table)
        tick(table)
        eventually(lambda: table.gm.items("/v1/webhooks")[0]["failures"])
        gm = visit(api.url, table.gm.token)
        expect(gm.page.locator(".alerts")).to_contain_text("2 events are waiting.")
        gm.press("See why")
        gm.press("New secret")
        expect(gm.dialog).to_contain_text("A new secret for")
        gm.press("Make a new secret")
        expect(gm.field("Signing secret")).to_be_visible()
        gm.page.close()
