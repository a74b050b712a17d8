"""Setting a game up, commands, buttons and completions."""

import pytest

from tests.discord_bot.games import Game
from tests.discord_bot.stand_in import MANAGE_CHANNELS, PRIVATE_THREAD, PUBLIC_THREAD, VIEW
from tests.support.stack import eventually

pytestmark = pytest.mark.xdist_group("discord")


def labels(table):
    return [it["label"] for it in table.gm.items("/v1/tokens") if "Discord" in (it["label"] or "")]


def test_one_crew_plays_in_the_open_and_buttons_have_the_clickers_rights(discord, stack, bot):
    table = stack.new_table(crew_rolls="ask")
    table.add_ship("Falcon", party=True, mechanics=40, drives={"main": "stressed"})
    game = Game(discord, table, type=PUBLIC_THREAD, parent=discord.channel())
    pilot, mate, onlooker = game.add(ship="Falcon"), game.add(ship="Falcon"), discord.new_id()
    assert game.nav(pilot, "repair Falcon").text == "Done."
    game.nav(game.gm, "advance 1 day")
    asked = game.post_with("waiting for")
    assert asked.pinged == {pilot, mate} and asked in discord.seen_by(onlooker)
    assert "not in this game" in discord.click(onlooker, asked, "Roll").text
    assert table.gm.ship("Falcon")["waiting_for"]
    discord.click(mate, asked, "Roll")
    assert not table.gm.ship("Falcon")["waiting_for"]
    assert "Only the GM" in game.nav(pilot, "advance 1 day").text
    assert "jump Falcon" in discord.command(pilot, discord.dm(pilot), "nav").text
    assert "scope=bot+applications.commands&permissions=274877910016" in bot.log


def test_long_answers_fit_and_stay_private_and_names_stay_text(discord, game):
    player = game.add()
    for number in range(14):
        game.table.add_ship(f"@everyone <@{player}> {'*🚀' * 15}{number}", party=True)
        game.table.gm.jump(f"@everyone <@{player}> {'*🚀' * 15}{number}", "Kuat", roll=40)
        game.table.add_ship(f"Shade {'_' * 60}{number}", party=False, hidden=True)
        game.table.gm.jump(f"Shade {'_' * 60}{number}", "Kuat", roll=40)
    status = game.nav(game.gm, "status")
    eventually(lambda: len(status.messages) > 1 and "Shade" in status.messages[-1].content)
    game.nav(game.gm, "advance 30 days")
    eventually(lambda: "".join(game.texts()).count(": arrival") == 14)
    assert "Shade" not in game.all_seen_by(player)
    assert not any(message.pinged for message in discord.messages)


def test_completions_come_from_the_api_with_the_typists_rights(discord, game):
    game.table.gm.put("/v1/systems/Tatoo Base", {"grid": "A-1", "hidden": True})
    game.table.gm.put(f"/v1/systems/Tato{'o' * 76}", {"grid": "A-1"})
    player = game.add()
    typed = "quote Falcon from Coruscant to Tato"
    mine = discord.typing(player, game.channel, typed)
    assert f"{typed}oine" in mine and not any("Base" in line for line in mine)
    assert any("Tatoo Base" in line for line in discord.typing(game.gm, game.channel, typed))
    assert discord.typing(discord.new_id(), game.channel, typed) == []


def test_slips_in_setting_up_are_refused_and_change_nothing(discord, stack, game):
    game.table.add_ship("Viper")
    player, stranger = discord.new_id(), discord.new_id()
    ours = discord.channel(readers={player})
    game.add(player, ship="Falcon", channel=ours)
    elsewhere, mute = discord.channel(), discord.channel(bot_may=VIEW)
    code = stack.new_table().gm.post("/v1/pairing-codes", {})["code"]
    before = labels(game.table)

    def link(channel, code):
        return discord.command(stranger, channel, "astrogate link", code=code).text

    for answer, words in [
        (link(elsewhere, "nonsense"), "code is wrong"),
        (link(elsewhere, game.table.gm.token), "a token, not a code"),
        (link(game.channel, code), "in use"),
        (link(mute, code), "needs View Channel and Send Messages"),
        (game.nav(stranger, "status", elsewhere).text, "No campaign is tied"),
        (game.set_up("add", player, player=stranger), "Only the GM"),
        (game.set_up("unlink", player), "Only the GM"),
        (game.set_up("add", player=stranger, ship="Falcn"), "Did you mean Falcon?"),
        (game.set_up("add", player=stranger, ship="Viper", channel=ours), "another crew"),
        (game.set_up("add", player=game.gm), "without a GM"),
        (game.set_up("remove", player=game.gm), "only GM"),
        (game.set_up("secrets", channel=game.channel), "no place for secrets"),
        (game.set_up("secrets", channel=elsewhere), "Others can read"),
        (game.set_up("secrets", channel=discord.channel(readers={player})), "Others can read"),
    ]:
        assert words in answer
    assert labels(game.table) == before
    assert "is tied" in link(elsewhere, code)
    thread = discord.channel(type=PRIVATE_THREAD, readers={game.gm}, parent=game.channel)
    assert f"go to <#{thread}>" in game.set_up("secrets", channel=thread)


def test_a_gm_whose_token_was_revoked_is_not_let_back_in_by_a_new_link(discord, game):
    player, usurper, game.gm = game.add(), game.gm, discord.new_id()
    [token] = [it for it in game.table.gm.items("/v1/tokens") if it["label"] == "Discord: the GM"]
    game.table.gm.delete(f"/v1/tokens/{token['id']}")
    assert "is tied" in game.link().text
    assert "not in this game" in game.nav(usurper, "advance 1 day").text
    assert "Day 0" in game.nav(player, "date").text


def test_whoever_changes_crew_takes_no_cards_along_and_the_gm_is_warned(discord, game):
    game.table.add_ship("Viper")
    turncoat, rival = discord.new_id(), discord.new_id()
    ours, theirs = discord.channel(readers={turncoat}), discord.channel(readers={rival})
    game.add(rival, ship="Viper", channel=theirs)
    game.add(turncoat, ship="Falcon", channel=ours)
    discord.channels[ours].bot_may = VIEW
    game.table.gm.jump("Falcon", "Kuat", roll=40, posted=False)
    game.post_with("are being kept", discord.dm(game.gm))
    answer = game.set_up("add", player=turncoat, ship="Viper", channel=theirs)
    assert f"can still read <#{ours}>" in answer
    game.table.gm.jump("Viper", "Hoth", roll=40, posted=False)
    game.post_with("Hoth", theirs)
    assert "Kuat" not in game.all_seen_by(rival)


def test_leaving_revokes_the_tokens_and_a_dump_holds_none(discord, stack, game):
    leaver, revoked = game.add(), game.add()
    game.table.add_ship("Viper")
    other = Game(discord, stack.new_table())
    assert "not in this game" in other.nav(leaver, "status").text
    stack.redis.client.config_set("rdbcompression", "no")
    stack.redis.client.save()
    dump = (stack.redis.folder / "dump.rdb").read_bytes()
    assert (
        b"astrogate:discord" in dump and b"agt_" not in dump and discord.token.encode() not in dump
    )

    game.set_up("remove", player=leaver)
    assert "not in this game" in game.nav(leaver, "status").text
    [token] = [
        it for it in game.table.gm.items("/v1/tokens") if str(revoked % 1000) in str(it["label"])
    ]
    game.table.gm.delete(f"/v1/tokens/{token['id']}")
    assert "no longer knows your access" in game.nav(revoked, "status").text
    assert "revoked in the console" in game.set_up("who")
    assert len(labels(game.table)) == 2
    discord.command(leaver, game.channel, "astrogate unlink", may=MANAGE_CHANNELS)
    assert labels(game.table) == []
    assert not stack.redis.client.keys(f"astrogate:discord:*{game.table.id}*")
