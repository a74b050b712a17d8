"""Three days of a game by post."""

import pytest

from tests.discord_bot.games import Game

pytestmark = pytest.mark.xdist_group("discord")


def test_rival_crews_play_across_a_kill_and_no_secret_reaches_the_wrong_person(
    discord, stack, new_bot
):
    table = stack.new_table(crew_rolls="ask")
    table.gm.put("/v1/systems/Quarrel", {"grid": "M-11", "hidden": True})
    for ship in ("Falcon", "Viper"):
        table.add_ship(ship, party=True)
    table.add_ship("Tug", "Hoth", party=True, mechanics=40, drives={"main": "stressed"})
    table.add_ship("Shade", "Kuat", party=False, hidden=True)
    with new_bot() as bot:
        game = Game(discord, table)
        gm, onlooker = game.gm, discord.new_id()
        pilot, gunner, rival = (discord.new_id() for _ in range(3))
        cockpit = discord.channel(readers={pilot, gunner})
        screen = discord.channel(readers={gm})
        for player in (pilot, gunner):
            game.add(player, ship="falcon", channel=cockpit)
        game.add(rival, ship="Viper, Tug")
        assert f"<#{screen}>" in game.set_up("secrets", channel=screen)

        # The first day. Each sets out in secret, and the rival's repair comes to wait for a roll.
        assert "not in this game" in game.nav(onlooker, "jump Falcon to Hoth").text
        assert "Route" not in game.nav(rival, "jump Falcon to Kuat, roll 30").text
        assert "Corellia" in game.nav(pilot, "jump Falcon to Corellia unposted, roll 40").text
        game.nav(gm, "jump Shade to Quarrel, roll 40")
        game.nav(rival, "jump Viper to Alderaan unposted, roll 40")
        game.nav(rival, "repair Tug")
        game.nav(gm, "advance 1 day")
        asked = game.post_with("waiting for", discord.dm(rival))
        assert asked.pinged == {rival}
        game.post_with("Quarrel", screen)

        # The second day passes in the console, while the bot is dead.
        bot.kill()
        table.gm.post("/v1/commands", {"text": "remind players in 1 day The docks close"})
        table.gm.post("/v1/commands", {"text": "remind in 1 day The spy defects"})
        table.advance("1 day")
        bot.start()
        game.post_with("The docks close")
        game.post_with("The spy defects", screen)

        # The third day. The button outlived the bot.
        discord.click(rival, asked, "Roll")
        assert not table.gm.ship("Tug")["waiting_for"]
        assert "has been used" in discord.click(rival, asked, "Roll").text
        game.nav(gm, "advance 60 days")
        game.nav(gm, "remind players in 1 hour That is all")
        game.nav(gm, "advance 1 hour")
        game.post_with("That is all")
        game.post_with("Falcon: arrival", cockpit)
        game.post_with("Shade: arrival", screen)
        game.post_with("Viper: arrival", discord.dm(rival))
        assert "Traceback" not in bot.log

    may_know = {
        "Corellia": {gm, pilot, gunner},
        "Alderaan": {gm, rival},
        "waiting for": {gm, rival},
        "Quarrel": {gm},
        "Shade": {gm},
        "The spy defects": {gm},
        "The docks close": {gm, pilot, gunner, rival, onlooker},
    }
    for secret, people in may_know.items():
        everyone = (gm, pilot, gunner, rival, onlooker)
        assert {it for it in everyone if secret in game.all_seen_by(it)} == people, secret
    assert [message for message in discord.messages if message.pinged] == [asked]
    spectator = table.gm.post("/v1/tokens", {"role": "player", "spectator": True})["token"]
    table.player.token = spectator
    cards = table.player.get("/v1/cards", format="discord", digests="false")["items"]
    assert "\n\n".join(game.texts()) == "\n\n".join(card["content"] for card in cards)
