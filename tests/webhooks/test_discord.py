"""A real sender, and a stand-in for Discord."""

import json

import pytest

from astrogate.outbound.discord import combined
from tests.webhooks.discord import PATH, Channel
from tests.webhooks.hooks import Hook, tick
from tests.webhooks.receiver import answer

pytestmark = pytest.mark.xdist_group("discord")


@pytest.fixture
def subscribe(game, receiver):
    def to(channel, *script, end="", format="discord", **fields):
        server = receiver(*script, then=channel)
        url = f"http://127.0.0.1:{server.server_port}{PATH}{end}"
        return Hook(game, server, url=url, format=format, **fields), server

    return to


def test_a_429_on_a_url_as_the_app_copies_it_is_waited_out_in_seconds(game, subscribe):
    hook, server = subscribe(
        channel := Channel(threads=["7"], busy=0.5), end="?thread_id=7&wait=false"
    )
    tick(game)
    hook.caught_up()
    assert (channel.limited, len(channel.cards)) == (1, 1)
    assert server.posts[-1].path == "/api/v10/webhooks/1/s3cr3t-token?thread_id=7&wait=true"


def test_a_long_advance_goes_several_cards_to_a_message_within_the_limit(game, subscribe):
    for number in range(24):
        game.add_ship(f"X-wing {number}", party=True, like=None)
        game.gm.jump(f"X-wing {number}", "Naboo", roll=40)
    # The senders of these tests pause for 0.2 s.
    hook, _ = subscribe(channel := Channel(gap=0.19), events=["jump.arrived"], enabled=False)
    game.advance("60d")
    hook.edit(enabled=True)
    hook.caught_up()
    assert [len(message["embeds"]) for message in channel.messages] == [10, 10, 4]
    assert all(
        f"X-wing {n} drops out" in card["description"] for n, card in enumerate(channel.cards)
    )
    assert channel.limited == 0
    assert hook.log("events") == [(10,), (10,), (4,)]


def test_long_cards_stay_within_what_one_message_may_hold():
    body = json.dumps({"embeds": [{"description": "x" * 2500}]}).encode()
    count, message = combined([body] * 3)
    assert count == len(json.loads(message)["embeds"]) == 2


def test_discords_own_rate_headers_are_kept(game, subscribe):
    spent = answer(200, X_RateLimit_Remaining=0, X_RateLimit_Reset_After=0.8)
    _, server = subscribe(Channel(), spent)
    tick(game)
    server.got(1)
    tick(game)
    first, second = server.got(2)
    assert second.time - first.time >= 0.79


def test_after_a_rejection_the_cards_go_one_by_one(game, subscribe):
    hook, _ = subscribe(channel := Channel(), 400, enabled=False)
    tick(game, 3)
    hook.edit(enabled=True)
    hook.caught_up()
    assert [len(message["embeds"]) for message in channel.messages] == [1, 2]


def test_what_was_undone_before_it_was_sent_gets_no_card(game, subscribe):
    hook, _ = subscribe(channel := Channel(), enabled=False)
    tick(game)
    game.gm.post("/v1/undo")
    hook.edit(enabled=True)
    hook.caught_up()
    assert [card["title"] for card in channel.cards] == ["Taken back"]


def test_a_forum_channel_is_disabled_and_told_to_add_a_thread(game, subscribe):
    hook, _ = subscribe(channel := Channel(forum=True, threads=["7"]))
    assert "?thread_id=" in hook.post("test")["error"]
    tick(game, 2)
    shown = hook.until(status="disabled", disabled_reason="needs_thread")
    assert "?thread_id=" in shown["summary"]
    hook.edit(url=f"{shown['url']}?thread_id=8")
    assert "Check the thread_id" in hook.until(status="disabled")["summary"]
    hook.edit(url=f"{shown['url']}?thread_id=7")
    assert hook.caught_up()["status"] == "active"
    assert len(channel.cards) == 2


def test_discords_address_for_slack_is_treated_as_discord(game, subscribe):
    hook, server = subscribe(channel := Channel(), end="/slack", format="slack")
    game.add_ship("*Star* _Skipper_", party=True)
    game.gm.jump("*Star* _Skipper_", "Naboo", roll=40)
    assert hook.caught_up()["format"] == "discord"
    assert r"\*Star\* \_Skipper\_" in channel.cards[0]["description"]
    assert server.posts[0].path == "/api/v10/webhooks/1/s3cr3t-token?wait=true"
    channel.deleted = True
    tick(game)
    hook.until(disabled_reason="gone")
