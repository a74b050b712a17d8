"""Crashes, two copies, closed doors, and a Discord or an Astrogate that says no."""

import signal
import subprocess

import pytest
import requests

from astrogate.settings import CONFIGURATION_ERROR
from astrogate.store.discord import LOGINS_AT_ONCE
from tests.cli.served import Served
from tests.discord_bot.games import Game, near
from tests.discord_bot.stand_in import BOT, EPHEMERAL, INVITED, VIEW, Interaction
from tests.support.stack import eventually, free_port

pytestmark = pytest.mark.xdist_group("discord")


def announce(table, *texts, to="players"):
    for text in texts:
        table.gm.post("/v1/commands", {"text": f"remind {to} in 1 hour {text}"})
        table.advance("1 hour")


def told(game, channel=None):
    return [word for text in game.texts(channel) for word in text.split() if "News" in word]


def test_two_copies_and_kills_in_mid_post_give_each_card_once_and_in_order(discord, stack, new_bot):
    with new_bot() as first:
        game = Game(discord, stack.new_table())
        announce(game.table, "News0")
        game.post_with("News0")
        with new_bot() as second:
            game.nav(game.gm, "advance 1 day")
            assert game.table.gm.get("/v1/clock")["now"] == 25 * 3600

            def kill_the_poster(message):
                discord.after_a_post = None
                first.signal(signal.SIGKILL)

            discord.after_a_post, discord.rate_limited = kill_the_poster, 2
            announce(game.table, "News1", "News2", "News3")
            game.post_with("News3")
            assert first.popen.wait() and "Traceback" not in second.log
    assert [word.strip(".") for word in told(game)] == [f"News{n}" for n in range(4)]


def test_an_order_that_discord_has_given_up_on_is_not_carried_out(discord, game, bot):
    bot.signal(signal.SIGSTOP)
    late = discord.late_command(game.gm, game.channel, "advance 1 day")
    bot.signal(signal.SIGCONT)
    eventually(lambda: any(f"token{late.id}/callback" in line for line in discord.requests))
    assert "Day 0" in game.nav(game.gm, "date").text and not late.acknowledged


def test_the_stand_in_shows_everyone_a_private_follow_up_to_a_public_deferral(discord):
    """So the other tests would see a bot that fell into that trap."""
    discord.interactions["t"] = Interaction(1, discord.new_id(), channel := discord.channel())
    api = f"http://{discord.address}/api/v10"
    requests.post(f"{api}/interactions/1/t/callback", json={"type": 5}, timeout=30)
    for text in ("First", "Second"):
        requests.post(
            f"{api}/webhooks/{BOT}/t", json={"content": text, "flags": EPHEMERAL}, timeout=30
        )
    assert [message.content for message in discord.posted(channel)] == ["First"]


def test_news_outlasts_a_redis_that_is_away(discord, stack, game):
    stack.redis.client.save()
    stack.redis.kill()
    try:
        assert "not answering" in game.nav(game.gm, "date").text
    finally:
        stack.redis.start()
    eventually(lambda: game.table.gm.request("GET", "/v1/clock").status == 200)
    announce(game.table, "News1")
    game.post_with("News1")
    assert (len(told(game)), discord.logins) == (1, 1)


def test_a_private_card_that_cannot_be_sent_is_kept_and_the_gm_is_told(discord, game):
    game.table.add_ship("Viper")
    game.add(ship="Viper")
    discord.closed_dms.add(player := discord.new_id())
    assert "Discord refuses the DM" in game.set_up("add", player=player, ship="Falcon")
    game.table.gm.jump("Falcon", "Kuat", roll=40, posted=False)
    game.post_with("are being kept", discord.dm(game.gm))
    assert "Kuat" in game.set_up("cards", player)
    assert "No cards" in game.set_up("cards", player)

    screen = discord.channel(readers={game.gm})
    game.set_up("secrets", channel=screen)
    del discord.channels[screen]
    announce(game.table, "NewsA", "NewsB", to="")
    game.post_with("has been deleted", discord.dm(game.gm))
    date = game.nav(game.gm, "date")
    eventually(lambda: "has been deleted" in date.text)
    game.set_up("secrets")
    game.post_with("NewsB", discord.dm(game.gm))
    assert len(told(game, discord.dm(game.gm))) == 2
    assert "".join(game.texts(discord.dm(game.gm))).count("has been deleted") == 1
    assert not told(game) and "Kuat" not in "".join(game.texts())


def test_the_only_gm_is_told_when_a_filter_blocks_their_own_card(discord, game):
    game.set_up("secrets", channel=(screen := discord.channel(readers={game.gm})))
    discord.filtered = "NewsA"
    announce(game.table, "NewsA", to="")
    game.post_with("AutoMod refused a card", screen)


def test_news_for_a_closed_channel_waits_until_the_game_is_moved(discord, game):
    player, old = game.add(), game.channel
    discord.channels[old].bot_may = VIEW
    announce(game.table, "News1")
    game.post_with("It needs View Channel and Send Messages", discord.dm(game.gm))
    announce(game.table, "News2")
    game.channel = discord.channel(bot_may=INVITED)
    game.link()
    game.post_with("News2")
    assert len(told(game)) == 2 and "Falcon" in game.nav(player, "status").text
    assert discord.requests.count(f"POST channels/{old}/messages") <= 2


def test_a_reset_bot_token_needs_only_a_new_code(discord, stack, new_bot):
    with new_bot():
        game = Game(discord, stack.new_table())
        player = game.add()
    discord.token = "another.token.of-the-same-bot"
    with new_bot(discord.token):
        game.post_with("no longer lets this bot")
        announce(game.table, "News1")
        game.link()
        game.post_with("News1")
        assert "Day 0" in game.nav(player, "date").text
    assert len(game.texts()) == 2


def test_while_astrogate_is_down_a_command_is_told_so_and_the_log_says_it_once(
    discord, stack, game, bot
):
    Game(discord, stack.new_table())
    stack.api.kill()
    try:
        assert "Astrogate is not answering" in game.nav(game.gm, "status").text
        assert discord.typing(game.gm, game.channel, "sta") == []
    finally:
        stack.api.start()
    announce(game.table, "News1")
    game.post_with("News1")
    assert (bot.log.count("Astrogate does not answer"), discord.logins) == (1, 1)


def test_a_wrong_token_is_told_in_one_line_and_not_tried_again(discord, new_bot):
    bot = new_bot("a.wrong.token")
    for _ in range(2):
        done = subprocess.run(bot.command, env=bot.env, capture_output=True, text=True, timeout=60)
        assert (done.returncode, done.stdout) == (CONFIGURATION_ERROR, "")
        assert done.stderr.count("\n") == 1 and "Reset Token" in done.stderr
    bot.folder.rmdir()
    assert discord.requests == ["GET users/@me"]


def test_logins_are_rationed_across_restarts(discord, new_bot):
    discord.ends_each_session = True
    for _ in range(2):
        bot = new_bot()
        bot.is_ready = lambda bot=bot: "waits a few minutes" in bot.log
        with bot:
            assert discord.logins == LOGINS_AT_ONCE


@pytest.mark.parametrize("token", ["right", "wrong"])
def test_serve_starts_the_bot_and_plays_on_without_it(discord, tmp_path, token):
    env = near(discord) if token == "right" else near(discord, "a.wrong.token")
    served = Served(data_dir=tmp_path / "data", port=free_port(), env=env)
    try:
        words = "Invite the Discord bot" if token == "right" else "Reset Token"
        eventually(lambda: words in served.ready().output, 60)
        if token == "right":
            eventually(lambda: discord.sessions)
            code = served.call("POST /v1/pairing-codes", {}).json()["code"]
            gm, channel = discord.new_id(), discord.channel()
            assert "is tied" in discord.command(gm, channel, "astrogate link", code=code).text
        else:
            eventually(lambda: not served.part("discord_bot"))
        assert served.answers() and served.output.count(words) == 1
        served.process.terminate()
        assert served.status() == 0 and "restarting" not in served.output
    finally:
        served.kill()
