"""Following each campaign's feed, and posting its cards once and in order.

The cursor moves in the same write that puts the cards in their outboxes, and a card leaves its
outbox only when Discord has it. One copy of the bot does this at a time.
"""

import asyncio
from asyncio import to_thread
from collections.abc import Sequence
from contextlib import suppress
from secrets import token_hex
from time import monotonic

import aiohttp
import discord
from msgspec import json

from astrogate.store.link import StoreUnavailable
from astrogate.telemetry.logs import log
from worker.discord_bot import news
from worker.discord_bot.api import WAIT_SECONDS, Api, Down, Json, Refused
from worker.discord_bot.posts import Post, message_of, notice, plain
from worker.discord_bot.ties import CHANNEL, Access, Member, Tie, Ties

LEASE_SECONDS = 10.0
TICKS_A_LEASE = 10
EVENTS_A_ROUND = 100
LONGEST_PAUSE_SECONDS = 30
RETRY_REFUSED_SECONDS = 600
"""Discord bans an address for many refused requests, so a closed channel is tried seldom."""

UNKNOWN_MESSAGE = 10008
BAD_CONTENT = (50035, 200000, 240000)
"""Discord's codes for a malformed message, and for two kinds that a server's filters block."""
ACCESS = "access"
BLOCKED = "Discord or its AutoMod refused a card, so it was passed over. The console has the news."
LINK_AGAIN = (
    "Astrogate no longer lets this bot into the campaign, so no news will come. The GM can get a "
    "new code in the console and use `/astrogate link`, or end this with `/astrogate unlink`."
)


async def deliver_all(client: discord.Client, api: Api, ties: Ties) -> None:
    """Keep a courier running for each tie, for as long as this copy holds the lease."""
    copy, running = token_hex(8), dict[Tie, asyncio.Task[None]]()
    outage = Outage()
    try:
        while True:
            wanted: set[Tie] = set()
            try:
                if await to_thread(ties.store.lead, copy, LEASE_SECONDS):
                    await ties.refresh()
                    wanted = set(ties.by_campaign.values())
            except StoreUnavailable:
                pass
            except Exception:
                log.exception("The bot could not read its ties.")
            for tie in [it for it, task in running.items() if it not in wanted or task.done()]:
                running.pop(tie).cancel()
            for tie in wanted - running.keys():
                running[tie] = asyncio.create_task(Courier(client, api, ties, tie, outage).run())
            await asyncio.sleep(LEASE_SECONDS / TICKS_A_LEASE)
    finally:
        for task in running.values():
            task.cancel()
        with suppress(StoreUnavailable):
            await to_thread(ties.store.lead, copy, 0)


class Outage:
    """Logs once that Astrogate is down, however many campaigns find it so."""

    def __init__(self) -> None:
        self._is_down = False

    def note(self, error: Down | None) -> None:
        if error and not self._is_down:
            log.warning("Astrogate does not answer. Its news will follow.", cause=str(error))
        self._is_down = bool(error)


class Courier:
    """Carries one campaign's news. A change to the tie makes a new one."""

    def __init__(
        self, client: discord.Client, api: Api, ties: Ties, tie: Tie, outage: Outage
    ) -> None:
        self._client, self._api, self._ties, self._tie = client, api, ties, tie
        self._store, self._campaign, self._outage = ties.store, tie.campaign, outage
        self._due = dict.fromkeys(tie.outboxes, 0.0)
        """When to try each outbox that may hold posts."""
        self._troubles: dict[str, str] = {}

    async def run(self) -> None:
        failures = 0
        while True:
            try:
                await self._round()
                failures = 0
                continue
            except Down as error:
                self._outage.note(error)
            except (StoreUnavailable, aiohttp.ClientError, OSError, discord.DiscordServerError):
                pass
            except Exception:
                log.exception("Posting a campaign's news failed.", campaign=self._campaign)
            failures += 1
            await asyncio.sleep(min(LONGEST_PAUSE_SECONDS, 0.25 * 2 ** min(failures, 10)))

    async def _round(self) -> None:
        self._troubles = await to_thread(self._store.troubles, self._campaign)
        while due := [outbox for outbox, at in self._due.items() if at <= monotonic()]:
            emptying = map(self._empty, due)
            for result in await asyncio.gather(*emptying, return_exceptions=True):
                if isinstance(result, BaseException):
                    self._due = dict.fromkeys(due, 0.0) | self._due
                    raise result
        try:
            await self._queue_news()
        except Refused as refusal:
            if refusal.status != 401:
                raise
            await self._stop_if_replaced()
            if ACCESS in self._troubles:
                await asyncio.sleep(RETRY_REFUSED_SECONDS)
            await self._report(ACCESS, LINK_AGAIN, [CHANNEL])

    async def _stop_if_replaced(self) -> None:
        """Give way to the next courier. During a wait a rival may join, or the game be untied."""
        await self._ties.refresh()
        if self._ties.by_campaign.get(self._campaign) != self._tie:
            raise asyncio.CancelledError

    async def _queue_news(self) -> None:
        tie, gm = self._tie, self._ties.token(self._tie.gm)
        after = await to_thread(self._store.cursor, self._campaign)
        try:
            query: Json = {"after": after, "limit": EVENTS_A_ROUND, "wait": WAIT_SECONDS}
            until = (await self._api.get(gm, "events", **query))["next"]
        except Refused as refusal:
            if refusal.status != 422:
                raise
            # Astrogate has lost that place, as after a restore from an older copy.
            return await self._queue(after, (await self._api.get(gm, "events", last=0))["next"], [])
        self._outage.note(None)
        if until == after:
            return None
        await self._stop_if_replaced()
        public = await self._cards(tie.public, after, until)
        own = {member: await self._cards_of(member, after, until) for member in tie.members}
        await self._queue(after, until, news.addressed(tie, public, own))
        return await self._clear(ACCESS)

    async def _cards(self, access: Access, after: str, until: str) -> list[Json]:
        query: Json = {"after": after, "until": until, "limit": EVENTS_A_ROUND, "digests": "false"}
        page = await self._api.get(self._ties.token(access), "cards", format="discord", **query)
        return list(page["items"])

    async def _cards_of(self, member: Member, after: str, until: str) -> list[Json]:
        """A member's cards. There are none for a player whose token the GM has revoked."""
        try:
            return await self._cards(self._tie.access_of(member), after, until)
        except Refused as refusal:
            if refusal.status != 401 or member.is_gm:
                raise
            return []

    async def _queue(self, after: str, until: str, posts: Sequence[tuple[str, Post]]) -> None:
        stored = [(outbox, json.encode(post)) for outbox, post in posts]
        try:
            await to_thread(self._store.queue, self._campaign, after, until, stored)
        finally:
            # The write may have succeeded although its answer was lost.
            self._due = dict.fromkeys((outbox for outbox, _ in posts), 0.0) | self._due

    async def _empty(self, outbox: str) -> None:
        member = self._tie.owner_of(outbox)
        # Taken off first, so that a post that is queued meanwhile puts it back.
        del self._due[outbox]
        while first := await to_thread(self._store.first_posts, self._campaign, outbox, 1):
            post = json.decode(first[0], type=Post)
            try:
                await self._send(member, post)
            except discord.HTTPException as error:
                if error.status >= 500 or error.status in (401, 429):
                    raise
                if error.code in BAD_CONTENT:
                    log.warning("Discord refused a card, which is passed over.", code=error.code)
                    await self._tell([] if post.content == BLOCKED else self._gms(), BLOCKED)
                # Unknown is the earlier message with this nonce, which somebody has deleted.
                elif error.code != UNKNOWN_MESSAGE:
                    self._due[outbox] = monotonic() + RETRY_REFUSED_SECONDS
                    why = _why_kept(self._tie, member, error)
                    return await self._report(outbox, why, self._gms(but=outbox))
            await to_thread(self._store.remove_post, self._campaign, outbox, first[0])
        return await self._clear(outbox)

    async def _send(self, member: Member | None, post: Post) -> None:
        channel = await destination(self._client, self._tie, member)
        await channel.send(nonce=post.nonce, **await message_of(post, self._campaign, self._store))

    def _gms(self, but: str = "") -> list[str]:
        gms = (self._tie.sharing_with(it)[0].outbox for it in self._tie.members if it.is_gm)
        return [outbox for outbox in dict.fromkeys(gms) if outbox != but]

    async def _report(self, where: str, text: str, outboxes: list[str]) -> None:
        """Tell of a trouble once. It also shows in the GM's replies for as long as it lasts."""
        if self._troubles.get(where) == text:
            return
        self._troubles[where] = text
        log.warning(text, campaign=self._campaign)
        await self._tell(outboxes, text)
        await to_thread(self._store.note_trouble, self._campaign, where, text)
        # A GM whose own channel has failed can still be told by DM.
        member = self._tie.owner_of(where)
        if member and member.is_gm and member.channel:
            with suppress(discord.HTTPException):
                await (await self._client.create_dm(discord.Object(member.user))).send(text)

    async def _tell(self, outboxes: list[str], text: str) -> None:
        cursor = await to_thread(self._store.cursor, self._campaign)
        await self._queue(cursor, cursor, [(outbox, notice(text)) for outbox in outboxes])

    async def _clear(self, where: str) -> None:
        if self._troubles.pop(where, None):
            await to_thread(self._store.note_trouble, self._campaign, where, None)


async def destination(
    client: discord.Client, tie: Tie, member: Member | None
) -> discord.abc.Messageable:
    """Where a member's private cards go, or with None the tied channel."""
    if member and not member.channel:
        return await client.create_dm(discord.Object(member.user))
    return client.get_partial_messageable((member and member.channel) or tie.channel)


def why_not(channel: int | None, error: discord.HTTPException) -> str:
    """Why Discord refused a post in a channel, or with None a DM, and what to do."""
    if not channel:
        return "Discord refuses the DM. Allow direct messages from this server, or use a channel."
    if error.status == 404:
        return "The channel has been deleted. Choose another."
    return (
        f"The bot may not post in <#{channel}>. It needs View Channel and Send Messages, "
        "or in a thread that is not locked, Send Messages in Threads."
    )


def _why_kept(tie: Tie, member: Member | None, error: discord.HTTPException) -> str:
    if not member:
        why = why_not(tie.channel, error)
        return f"The campaign's news is being kept. {why} `/astrogate link` moves the game."
    return (
        f"Private cards for {plain(member.name)} are being kept. {why_not(member.channel, error)} "
        "`/astrogate cards` shows them to their owner."
    )
