"""`/nav`, its completions, and the buttons under a card."""

import asyncio
from asyncio import to_thread
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

import discord
from discord import Interaction, app_commands
from msgspec import json

from astrogate.store.link import StoreUnavailable
from astrogate.telemetry.logs import log
from worker.discord_bot.api import Api, Down, Json, Refused
from worker.discord_bot.posts import Post, length, message_of, notice, packed, plain, posts_of
from worker.discord_bot.ties import Member, Mistake, Tie, Ties

CHOICES, CHOICE_LENGTH = 25, 100
COMPLETION_SECONDS = 2
"""Completions cannot be deferred, and Discord waits for 3."""
ANSWERED_ALREADY = (40060, 10062)

IS_DOWN = "Astrogate is not answering. When it is back, check with `/nav status` before you repeat."
NOT_TIED = (
    "No campaign is tied to this channel. The GM gets a code in Astrogate's console, under Setup, "
    "Discord, and uses `/astrogate link` here."
)
NOT_ADDED = "You are not in this game. The GM can add you with `/astrogate add`."
REVOKED = "Astrogate no longer knows your access. The GM can add you again, or link the game anew."


class Reply:
    """The answer to one interaction, which only its user sees."""

    def __init__(self, interaction: Interaction, ties: Ties) -> None:
        self._interaction, self._ties = interaction, ties
        self._has_begun = False

    async def say(self, text: str) -> None:
        await self.show([notice(text)])

    async def show(self, posts: Iterable[Post], campaign: str = "") -> None:
        for post in packed(posts):
            message = await message_of(post, campaign, self._ties.store)
            if self._has_begun:
                await self._interaction.followup.send(ephemeral=True, **message)
            else:
                # A first follow-up would only edit the placeholder, whatever its own flags.
                await self._interaction.edit_original_response(**message)
            self._has_begun = True


class Player(NamedTuple):
    tie: Tie
    member: Member


class Game:
    """What every interaction needs: the API, the ties, and who is asking."""

    def __init__(self, api: Api, ties: Ties) -> None:
        self.api, self.ties = api, ties

    async def acknowledge(self, interaction: Interaction) -> bool:
        """Whether this copy of the bot was the first to. Only that one goes on."""
        try:
            # In private, since a public answer would show everyone what was typed.
            await interaction.response.defer(ephemeral=True, thinking=True)
        except discord.HTTPException as error:
            if error.code not in ANSWERED_ALREADY:
                raise
            return False
        return True

    @asynccontextmanager
    async def replying(self, interaction: Interaction) -> AsyncIterator[Reply]:
        """For an interaction that has been acknowledged. Whatever goes wrong is its answer."""
        reply = Reply(interaction, self.ties)
        try:
            yield reply
        except Mistake as mistake:
            await reply.say(str(mistake))
        except Refused as refusal:
            await reply.say(REVOKED if refusal.status == 401 else plain(str(refusal)))
        except (Down, StoreUnavailable):
            await reply.say(IS_DOWN)
        except Exception:
            log.exception("An interaction failed.")
            await reply.say("The bot has failed at that. Its log has the cause.")

    async def tie_here(self, interaction: Interaction) -> Tie:
        """The game of this channel, of the channel that this thread is in, or of this DM."""
        await self.ties.refresh()
        parent = getattr(interaction.channel, "parent_id", None)
        if tie := self.ties.in_channel(interaction.channel_id) or self.ties.in_channel(parent):
            return tie
        games = [] if interaction.guild_id else self.ties.of_user(interaction.user.id)
        if len(games) > 1:
            raise Mistake("You are in several games, so type this in that game's channel.")
        if not games:
            raise Mistake(NOT_TIED)
        return games[0]

    async def player_here(self, interaction: Interaction) -> Player:
        return _player(await self.tie_here(interaction), interaction)

    async def nav(self, interaction: Interaction, text: str) -> None:
        if await self.acknowledge(interaction):
            async with self.replying(interaction) as reply:
                await self._run(interaction, await self.player_here(interaction), reply, text)

    async def click(self, interaction: Interaction, button: str) -> None:
        if not (interaction.message and await self.acknowledge(interaction)):
            return
        async with self.replying(interaction) as reply:
            store, this_one = self.ties.store, f"{interaction.message.id} {button}"
            kept, used = await to_thread(store.recall, button, this_one)
            if not kept or used:
                why = "has been used" if used else "is too old"
                raise Mistake(f"That button {why}. Type the command with `/nav`.")
            campaign, text = json.decode(kept, type=tuple[str, str])
            await self.ties.refresh()
            player = _player(self.ties.by_campaign.get(campaign), interaction)
            # Astrogate remembers a used button for a day, and a game by post is slower than that.
            if await self._run(interaction, player, reply, text, button=this_one):
                await to_thread(store.remember, {this_one: b"used"})

    async def _run(
        self, interaction: Interaction, player: Player, reply: Reply, text: str, **more: str
    ) -> bool:
        """Send a command and show its cards. True if something happened in the game."""
        tie, member = player
        body = {"text": text, "format": "discord", **more}
        token = self.ties.token(tie.access_of(member))
        try:
            answer = await self.api.command(token, body, f"discord {interaction.id}")
        except Refused as refusal:
            if "messages" not in refusal.problem:
                raise
            answer = refusal.problem
        cards: list[Json] = answer["messages"]
        is_own_place = interaction.channel_id == member.channel or not (
            interaction.guild_id or member.channel
        )

        def comes_as_news(card: Json) -> bool:
            is_public = tie.shows_party and card["audience"] == "players"
            return bool(card["event"]) and (is_public or is_own_place)

        own = [card for card in cards if not comes_as_news(card)]
        posts = [post for card in own for post in posts_of(card, interaction.id)]
        await reply.show(posts or [notice("Done.")], tie.campaign)
        troubles = await to_thread(self.ties.store.troubles, tie.campaign)
        theirs = {each.outbox for each in tie.sharing_with(member)}
        await reply.show(notice(it) for at, it in troubles.items() if member.is_gm or at in theirs)
        return any(card["event"] for card in cards)

    async def completions(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        lines: list[str] = []
        with suppress(Mistake, Refused, Down, StoreUnavailable, TimeoutError):
            async with asyncio.timeout(COMPLETION_SECONDS):
                tie, member = await self.player_here(interaction)
                token = self.ties.token(tie.access_of(member))
                page = await self.api.get(token, "completions", text=typed)
                lines = [item["text"].strip() for item in page["items"]]
        # Discord puts a choice's name in the box, so the name must be the whole line.
        fitting = [line for line in dict.fromkeys(lines) if 0 < length(line) <= CHOICE_LENGTH]
        return [app_commands.Choice(name=line, value=line) for line in fitting[:CHOICES]]


def _player(tie: Tie | None, interaction: Interaction) -> Player:
    if not (tie and (member := tie.member(interaction.user.id))):
        raise Mistake(NOT_ADDED)
    return Player(tie, member)
