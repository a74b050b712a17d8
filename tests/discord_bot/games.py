"""The real bot as a process, and a game that is played through it."""

import sys
from pathlib import Path

from tests.discord_bot.stand_in import TOKEN
from tests.support.stack import Process, environment, eventually

ON_LOOPBACK = str(Path(__file__).with_name("on_loopback"))


def near(discord, token=TOKEN):
    """The variables that give a bot its token, and keep it to the stand-in."""
    address = {"PYTHONPATH": ON_LOOPBACK, "STAND_IN_FOR_DISCORD": discord.address}
    return {"ASTROGATE_DISCORD_TOKEN": token, **address}


class Bot(Process):
    def __init__(self, discord, redis_url, api_url, token=TOKEN, **env):
        self._discord, self._earlier = discord, []
        env = environment(redis_url, ASTROGATE_URL=api_url, **near(discord, token), **env)
        super().__init__([sys.executable, "-P", "-m", "astrogate.cli", "discord"], env)

    def start(self):
        self._earlier = list(self._discord.sessions)
        return super().start()

    def is_ready(self):
        return any(all(it is not old for old in self._earlier) for it in self._discord.sessions)


class Game:
    """A campaign that is tied to a new channel."""

    def __init__(self, discord, table, **channel):
        self.discord, self.table = discord, table
        self.gm, self.channel = discord.new_id(), discord.channel(**channel)
        assert "is tied to Test" in self.link().text

    def link(self, user=None):
        code = self.table.gm.post("/v1/pairing-codes", {})["code"]
        return self.discord.command(user or self.gm, self.channel, "astrogate link", code=code)

    def set_up(self, subcommand, user=None, **options):
        return self.discord.command(
            user or self.gm, self.channel, f"astrogate {subcommand}", **options
        ).text

    def add(self, player=None, **options):
        player = player or self.discord.new_id()
        answer = self.set_up("add", player=player, **options)
        assert " crews " in answer or " is a GM" in answer, answer
        return player

    def nav(self, user, text, channel=None):
        return self.discord.command(user, channel or self.channel, "nav", command=text)

    def post_with(self, words, channel=None):
        """Waits for it."""

        def find():
            posted = self.discord.posted(channel or self.channel)
            return next((it for it in posted if words in it.content), None)

        return eventually(find, 30, f"a post with {words!r}")

    def texts(self, channel=None):
        return [message.content for message in self.discord.posted(channel or self.channel)]

    def all_seen_by(self, user):
        seen = self.discord.seen_by(user)
        return "\n".join(" ".join((it.content, *it.buttons)) for it in seen)
