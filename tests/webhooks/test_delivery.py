"""A real sender with short waits, and real subscribers."""

import time
from functools import partial
from pathlib import Path

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from astrogate.store import deliveries
from astrogate.store.packing import unpack
from tests.support.stack import eventually
from tests.support.table import Client
from tests.webhooks.hooks import Hook, backlog, tick
from tests.webhooks.receiver import answer, endless, hang

pytestmark = pytest.mark.xdist_group("delivery")

HURRIED_FIRST_POST = """
from astrogate.outbound.http_client import HttpClient
defaults.WEBHOOK_DEADLINE_SECONDS, defaults.WEBHOOK_FIRST_RETRY_SECONDS = 1, 0.02
post = HttpClient.post
def post_then_wait_longer(*arguments):
    answer = post(*arguments)
    defaults.WEBHOOK_DEADLINE_SECONDS = 60
    return answer
HttpClient.post = post_then_wait_longer
"""
SLOW_FIRST_LEASE = """
import time
from astrogate.store import delivery_leases
defaults.WEBHOOK_FIRST_RETRY_SECONDS = 0.02
take = delivery_leases.take
def slow_take(*arguments):
    leased = take(*arguments)
    if leased.taken:
        time.sleep(0.3)
        delivery_leases.take = take
    return leased
delivery_leases.take = slow_take
"""


def fly(table, ship="Falcon", **fields):
    table.add_ship(ship, hyperdrive=1, **fields)
    table.gm.jump(ship, "Tatooine", roll=40, posted=False)
    table.advance("30d")


def test_a_subscriber_gets_the_feed_signed_and_in_order_on_one_connection(game, receiver, tls):
    tick(game)
    hook = Hook(game, bot := receiver(tls=tls.context), audience="gm")
    fly(game)
    hook.caught_up()
    verified = [Webhook(hook.secret).verify(post.body, dict(post.headers)) for post in bot.posts]
    assert verified == game.gm.events()[1:]
    assert "jump.arrived" in [event["type"] for event in verified]
    assert len({post.port for post in bot.posts}) == 1
    assert hook.log("event", "outcome", "status") == [(id, "delivered", 200) for id in bot.ids]


def test_by_default_a_subscriber_gets_just_what_the_players_see(game, receiver):
    hooks = [Hook(game, party := receiver()), Hook(game, gm := receiver(), audience="gm")]
    fly(game, "Slave I", hidden=True)
    fly(game, party=True)
    for hook in hooks:
        hook.caught_up()
    assert [post.json for post in party.posts] == game.player.events()
    assert b"Slave I" not in b"".join(post.body for post in party.posts)
    assert [post.json for post in gm.posts] == game.gm.events()


def test_a_filter_takes_types_and_families(game, receiver):
    hook = Hook(game, bot := receiver(), events=["jump.arrived", "campaign.*"])
    fly(game, party=True)
    game.gm.post("/v1/undo")
    hook.caught_up()
    assert [post.json["type"] for post in bot.posts] == ["jump.arrived", "campaign.undone"]


def test_message_ids_differ_between_subscriptions_and_campaigns_with_one_seed(served, receiver):
    bot = receiver()
    for table in (served.table(), served.table()):
        Hook(table, bot), Hook(table, bot)
        tick(table)
    assert len({post.headers["webhook-id"] for post in bot.got(4)}) == 4
    assert len(set(bot.ids)) == 1


def test_a_failing_subscriber_gets_the_same_message_until_it_takes_it(game, receiver):
    hook = Hook(game, bot := receiver(500, 404, 503), enabled=False)
    first, second = tick(game, 2)
    hook.edit(enabled=True)
    assert hook.caught_up()["status"] == "active"
    assert bot.ids == [first] * 4 + [second]
    assert len({post.headers["webhook-id"] for post in bot.posts[:4]}) == 1
    retries = [(1, "retrying"), (2, "retrying"), (3, "retrying")]
    assert hook.log("attempt", "outcome") == [*retries, (4, "delivered"), (1, "delivered")]


def test_retry_after_is_honoured_even_when_more_happens(game, receiver):
    hook = Hook(game, bot := receiver(answer(429, Retry_After=1)))
    tick(game)
    bot.got(1)
    tick(game)
    refused, again, _ = bot.got(3)
    assert again.time - refused.time >= 0.99
    assert hook.log("error")[0] == ("It answered 429 Too Many Requests.",)


def test_a_retry_is_not_early_when_the_sender_was_slow_to_read_its_lease(site, receiver):
    site.start_sender(SLOW_FIRST_LEASE)
    backlog(site.table(), bot := receiver(answer(429, Retry_After=1)), 1)
    refused, again = bot.got(2)
    assert again.time - refused.time >= 0.99


@pytest.mark.parametrize(
    "slow", [hang, endless(b"HTTP/1.1 200 OK\r\nX: ", b"x", pause=0.05)], ids=["silent", "dripping"]
)
def test_a_slow_answer_is_cut_off_and_the_event_sent_again(site, receiver, slow):
    site.start_sender(HURRIED_FIRST_POST)
    hook, (first, second) = backlog(site.table(), bot := receiver(slow), 2)
    hook.caught_up()
    assert bot.ids == [first, first, second]
    assert hook.log("error")[0] == ("It did not answer in time.",)


def test_a_2xx_stands_though_its_body_drips(game, receiver):
    head = b"HTTP/1.1 200 OK\r\nContent-Length: 9999\r\n\r\n"
    hook = Hook(game, bot := receiver(endless(head, b"x", pause=0.02)))
    sent = tick(game, 2)
    hook.caught_up()
    assert bot.ids == sent


def test_a_redirect_is_a_failure_and_is_not_followed(game, receiver):
    elsewhere = receiver()
    hook = Hook(game, bot := receiver(answer(307, Location=elsewhere.url)))
    sent = tick(game)
    hook.caught_up()
    assert (bot.ids, elsewhere.posts) == (sent * 2, [])
    assert "Redirects are not followed" in hook.log("error")[0][0]


@pytest.mark.parametrize(
    ("status", "format", "reason"),
    [(410, "standard", "gone"), (404, "slack", "gone"), (500, "standard", "kept_failing")],
)
def test_a_disabled_subscription_resumes_with_nothing_lost(game, receiver, status, format, reason):
    hook = Hook(game, bot := receiver(200, then=status), format=format)
    sent = tick(game, 2)
    assert hook.until(enabled=False, disabled_reason=reason)["cursor"] == sent[0]
    tried = len(bot.posts)
    assert (tried == 2) == (reason == "gone")
    sent += tick(game)
    bot.then = 200
    hook.edit(enabled=True)
    hook.caught_up()
    assert len(bot.posts) == tried + 2
    assert [id for id, outcome in hook.log("event", "outcome") if outcome == "delivered"] == sent


@pytest.mark.parametrize("listed", [False, True])
def test_one_that_is_disabled_during_a_read_is_not_shown_with_its_old_cursor(
    game, receiver, monkeypatch, listed
):
    hook = Hook(game, bot := receiver(hang, then=410))
    tick(game, 2)
    read = deliveries.progress

    def read_and_stall(*arguments):
        stored = read(*arguments)
        monkeypatch.setattr(deliveries, "progress", read)
        bot.release.set()
        hook.until(enabled=False)
        return stored

    monkeypatch.setattr(deliveries, "progress", read_and_stall)
    [shown] = game.gm.items("/v1/webhooks") if listed else [game.gm.get(hook.path)]
    assert (shown["enabled"], shown["cursor"]) == (True, "0")


def test_a_new_url_is_tried_at_once_and_gets_the_backlog(game, receiver):
    hook = Hook(game, receiver(answer(503, Retry_After=3600)))
    sent = tick(game, 2)
    assert hook.until(status="failing")["last_error"] == "It answered 503 Service Unavailable."
    hook.edit(url=(moved := receiver()).url)
    hook.caught_up()
    assert moved.ids == sent


def test_narrowing_the_audience_stops_a_backlog_of_secrets(game, receiver, served):
    hook = Hook(game, bot := receiver(hang), audience="gm", enabled=False)
    tick(game)
    fly(game, "Slave I", hidden=True)
    hook.edit(enabled=True)
    bot.got(1)
    hook.edit(audience="players")
    bot.release.set()
    hook.caught_up()
    assert not any(b"Slave I" in post.body for post in bot.posts)


def test_a_replay_sends_again_from_an_event_and_the_log_keeps_the_last_hundred(game, receiver):
    hook = Hook(game, bot := receiver())
    sent = tick(game, 55)
    hook.caught_up()
    hook.post("replay", {"from": sent[1]})
    hook.caught_up()
    assert bot.ids == sent + sent[1:]
    assert bot.posts[1].headers["webhook-id"] == bot.posts[55].headers["webhook-id"]
    assert hook.log("event") == [(id,) for id in bot.ids[-100:]]


def test_after_a_rotation_both_secrets_verify(game, receiver):
    hook, other = Hook(game, bot := receiver()), Hook(game, receiver())
    new = hook.post("secret")["secret"]
    tick(game)
    [post] = bot.got(1)
    assert new != hook.secret
    for secret in (hook.secret, new):
        Webhook(secret).verify(post.body, dict(post.headers))
    with pytest.raises(WebhookVerificationError):
        Webhook(other.secret).verify(post.body, dict(post.headers))


def test_a_test_is_sent_once_and_says_how_it_went(game, receiver):
    hook = Hook(game, bot := receiver(204, answer(410, b"No /hook/s3cr3t-path here")))
    good = hook.post("test", key="k")
    assert (good["outcome"], good["status"]) == ("delivered", 204)
    assert hook.post("test", key="k") == good
    [post] = bot.posts
    assert Webhook(hook.secret).verify(post.body, dict(post.headers))["type"] == "webhook.test"
    hook.post("test")
    assert hook.log("outcome", "error") == [
        ("delivered", None),
        ("failed", "It answered 410 Gone."),
    ]
    assert hook.caught_up()["enabled"]


def test_deliveries_leave_the_campaigns_version_alone(game, receiver, served):
    hook = Hook(game, bot := receiver(hang, 500))
    tick(game, 2)
    records = served.redis.client.hgetall(f"astrogate:c:{game.id}:records")
    bot.release.set()
    hook.caught_up()
    assert records and served.redis.client.hgetall(f"astrogate:c:{game.id}:records") == records


@pytest.mark.parametrize("what", ["webhook", "campaign"])
def test_deleting_in_mid_delivery_stops_it_and_leaves_nothing(game, receiver, served, what):
    redis = served.redis.client
    hook = Hook(game, bot := receiver(200, hang), enabled=False)
    tick(game, 3)
    hook.edit(enabled=True)
    bot.got(2)
    assert redis.exists(f"astrogate:c:{game.id}:progress", f"astrogate:c:{game.id}:attempts") == 2
    if what == "webhook":
        game.gm.delete(hook.path)
    else:
        game.admin.delete(f"/v1/campaigns/{game.id}")
    bot.release.set()
    eventually(lambda: redis.zscore("astrogate:sending", game.id) is None)
    time.sleep(0.1)
    assert len(bot.posts) == 2
    assert not redis.exists(f"astrogate:c:{game.id}:progress", f"astrogate:c:{game.id}:attempts")
    assert not redis.hexists("astrogate:senders", game.id)


def test_an_event_that_cannot_be_shown_holds_up_only_those_who_want_it(served, receiver):
    table, redis = served.table(), served.redis.client
    stuck = Hook(table, receiver(), enabled=False)
    other = Hook(table, bot := receiver(), enabled=False, events=["campaign.undone"])
    tick(table)
    table.gm.post("/v1/undo")
    records = f"astrogate:c:{table.id}:records"
    redis.hset(records, "e:1", unpack(redis.hget(records, "e:1")).replace(b'"rate"', b'"damaged"'))
    stuck.edit(enabled=True), other.edit(enabled=True)
    bot.got(1)
    eventually(lambda: "pushed back" in served.sender.log)
    assert stuck.until(cursor="0")
    table.admin.delete(f"/v1/campaigns/{table.id}")


def test_an_imported_copy_is_silent_until_it_is_given_an_address(game, receiver, served):
    Hook(game, old := receiver(), label="Party")
    tick(game)
    file = game.gm.request("GET", "/v1/campaign/export").content
    assert b"s3cr3t" not in file and b"whsec_" not in file
    gm = Client(served.send, game.admin.post("/v1/campaigns/import", data=file)["gm_token"])
    gm.post("/v1/clock/advance", {"by": 5}, wait=30)
    [copy] = gm.items("/v1/webhooks")
    assert (copy["label"], copy["url"], copy["disabled_reason"]) == ("Party", None, "imported")
    path = f"/v1/webhooks/{copy['id']}"
    gm.patch(path, {"enabled": True}, 409)
    gm.post(f"{path}/test", {}, 409)
    secret = gm.patch(path, {"url": (new := receiver()).url})["secret"]
    [post] = new.got(1)
    assert Webhook(secret).verify(post.body, dict(post.headers)) == gm.events()[-1]
    assert len(old.got(1)) == 1


def test_the_receiver_in_the_docs_takes_what_is_signed_and_nothing_else(
    game, receiver, monkeypatch, capsys
):
    hook = Hook(game, bot := receiver())
    tick(game)
    [post] = bot.got(1)
    page = (Path(__file__).parents[2] / "docs" / "webhooks.md").read_text(encoding="utf-8")
    monkeypatch.setenv("SECRET", hook.secret)
    exec(page.split("```python")[1].split("```")[0], names := {"__name__": "example"})
    send = partial(names["app"].test_client().post, "/astrogate", headers=dict(post.headers))
    assert send(data=post.body).status_code == 204
    assert f"clock.changed {post.json['summary']}" in capsys.readouterr().out
    assert send(data=post.body + b" ").status_code >= 400
