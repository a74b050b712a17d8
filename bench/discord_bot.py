"""The Discord bot's time to answer, and its memory, with 200 campaigns.

Discord is the tests' stand-in on loopback. An answer is timed from when the Gateway sends the
interaction until the card arrives, so it includes the acknowledgement, Redis and the API.
"""

import psutil

from bench.common import Row, percentile, show, stack
from tests.discord_bot.games import Bot, Game
from tests.discord_bot.stand_in import Discord
from tests.support.table import Table, over_http

CAMPAIGNS = 200


def measure():
    with (
        stack() as running,
        Discord() as discord,
        Bot(discord, running.redis.url, running.api.url, AT_REAL_SPEED="1") as bot,
    ):
        games = []
        for _ in range(CAMPAIGNS):
            table = Table(over_http(running.api.url))
            table.add_ship(party=True)
            game = Game(discord, table)
            games.append((game, game.add()))
        times = {"quote Falcon to Kuat": [], "jump Falcon to Kuat, roll 40": []}
        for text, taken in times.items():
            for game, player in games:
                sent = game.nav(player, text)
                taken.append(1000 * (sent.messages[0].at - sent.sent_at))
        for game, _ in games:
            game.post_with("into hyperspace")
        megabytes = psutil.Process(bot.popen.pid).memory_info().rss / 1e6
    p95 = "; ".join(f"{percentile(taken, 0.95):.0f} ms" for taken in times.values())
    return [
        Row("The Discord bot's answer to a quote; to a jump, p95", p95),
        Row(f"Its memory, with {CAMPAIGNS} campaigns", f"{megabytes:.0f} MB"),
    ]


if __name__ == "__main__":
    show(measure())
