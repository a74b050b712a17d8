"""The bot's session with Discord, and the slash commands that it declares."""

import asyncio
from asyncio import to_thread
from collections.abc import Awaitable, Callable

import discord
from discord import Interaction, app_commands

from astrogate.store.discord import BotStore, Logins
from astrogate.store.link import Link
from worker.discord_bot.api import Api
from worker.discord_bot.delivery import deliver_all
from worker.discord_bot.play import Game
from worker.discord_bot.seating import Seating
from worker.discord_bot.ties import Ties

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True
)


class Bot(discord.Client):
    """One session. discord.py cannot start a client again once it has stopped."""

    def __init__(self, token: str, api: Api, link: Link, logins: Logins) -> None:
        super().__init__(
            intents=discord.Intents.none(),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            guild_ready_timeout=0,
        )
        self._bot_token, self._api, self._link, self._logins = token, api, link, logins
        self._delivery: asyncio.Task[None] | None = None

    @property
    def invitation(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    async def setup_hook(self) -> None:
        ties = Ties(BotStore(self._link, self.application_id or 0), self._bot_token)
        self._game = Game(self._api, ties)
        await _declare_commands(self, self._game).sync()
        self._delivery = asyncio.create_task(deliver_all(self, self._api, ties))

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Count every login, including those that the library makes by itself."""
        while seconds := await to_thread(self._logins.seconds_to_wait, True):
            await asyncio.sleep(seconds)
        await super().before_identify_hook(shard_id, initial=initial)

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.component and interaction.data:
            await self._game.click(interaction, str(interaction.data.get("custom_id")))

    async def close(self) -> None:
        if self._delivery:
            self._delivery.cancel()
            await asyncio.wait([self._delivery])
        await super().close()


def _declare_commands(bot: Bot, game: Game) -> app_commands.CommandTree[Bot]:
    tree = app_commands.CommandTree(bot)
    group = app_commands.Group(name="astrogate", description="Set up a game of Astrogate here.")
    tree.add_command(group)

    async def seat(interaction: Interaction, do: Callable[[Seating], Awaitable[None]]) -> None:
        if await game.acknowledge(interaction):
            async with game.replying(interaction) as reply:
                await do(Seating(game, interaction, reply))

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await game.completions(interaction, typed)

    @tree.command(description="Give Astrogate a command.")
    @app_commands.describe(command="Such as: jump Falcon to Tatooine. Leave it out for help.")
    @app_commands.autocomplete(command=complete)
    async def nav(interaction: Interaction, command: str = "help") -> None:
        await game.nav(interaction, command)

    @group.command(description="GM: tie this channel or thread to a campaign.")
    @app_commands.describe(code="From Astrogate's console, under Setup, Discord.")
    async def link(interaction: Interaction, code: str) -> None:
        await seat(interaction, lambda it: it.link(code))

    @group.command(description="GM: add a player, or change their ship.")
    @app_commands.describe(
        player="Who plays.",
        ship="Their ship, or several with commas. Leave it out for the party's ships.",
        channel="A private channel or thread for that crew's cards. Leave it out for DMs.",
        gm="Make them a GM too.",
    )
    async def add(
        interaction: Interaction,
        player: discord.User,
        ship: str = "",
        channel: app_commands.Transform[int | None, ChannelId] = None,
        gm: bool = False,
    ) -> None:
        await seat(interaction, lambda it: it.add(player, ship, channel, gm))

    @group.command(description="GM: take a player out of the game.")
    @app_commands.describe(player="Who no longer plays.")
    async def remove(interaction: Interaction, player: discord.User) -> None:
        await seat(interaction, lambda it: it.remove(player))

    @group.command(description="GM: choose where your own cards go.")
    @app_commands.describe(channel="A private channel or thread. Leave it out for DMs.")
    async def secrets(
        interaction: Interaction, channel: app_commands.Transform[int | None, ChannelId] = None
    ) -> None:
        await seat(interaction, lambda it: it.secrets(channel))

    @group.command(description="GM: list who plays, and anything that is wrong.")
    async def who(interaction: Interaction) -> None:
        await seat(interaction, Seating.who)

    @group.command(description="Show your private cards that could not be delivered.")
    async def cards(interaction: Interaction) -> None:
        await seat(interaction, Seating.cards)

    @group.command(description="GM: stop playing the campaign here.")
    async def unlink(interaction: Interaction) -> None:
        await seat(interaction, Seating.unlink)

    return tree


class ChannelId(app_commands.Transformer[Bot]):
    """A text channel or thread as its id. With no intents, the library has none in its cache."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = discord.ChannelType
        return [kinds.text, kinds.private_thread]

    async def transform(self, interaction: Interaction, value: discord.Object, /) -> int:
        return value.id
