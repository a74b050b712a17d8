"""`/astrogate`: tying a channel to a campaign, and saying who plays."""

from asyncio import to_thread
from collections.abc import Iterable, Sequence
from contextlib import suppress
from urllib.parse import quote

import discord
from discord import Interaction
from msgspec import json
from msgspec.structs import replace

from astrogate import limits
from astrogate.common.text import fold, series
from worker.discord_bot.api import Json, Refused
from worker.discord_bot.delivery import ACCESS, LINK_AGAIN, destination, why_not
from worker.discord_bot.play import Game, Reply
from worker.discord_bot.posts import Post, cut, notice, plain
from worker.discord_bot.ties import Access, Member, Mistake, Tie

Person = discord.User | discord.Member
KEPT_SHOWN = 20


class Seating:
    """One `/astrogate` command. Each method is one of its subcommands."""

    def __init__(self, game: Game, interaction: Interaction, reply: Reply) -> None:
        self._game, self._interaction, self._reply = game, interaction, reply
        self._api, self._ties, self._store = game.api, game.ties, game.ties.store

    async def link(self, code: str) -> None:
        here, user = self._interaction.channel_id, self._interaction.user
        if "agt_" in code:
            raise Mistake(
                "That is a token, not a code. Revoke it in the console, as Discord saw it."
            )
        if not (here and self._interaction.guild_id):
            raise Mistake("Use this in the channel or thread where the game is to be played.")
        self._check_may_post()
        await self._ties.refresh()
        other = self._ties.in_channel(here)
        if other and (other.channel != here or not code.strip().lower().startswith(other.campaign)):
            raise Mistake("This channel is in use for a game. `/astrogate unlink` ends that.")
        body = {"code": code, "label": "Discord: the GM"}
        granted = await self._api.call("POST", None, "pairings", body)
        gm = self._ties.sealed(granted)
        campaign = await self._api.get(granted["token"], "campaign")
        old = self._ties.by_campaign.get(campaign["id"])
        tie = Tie(campaign["id"], here, gm, gm)
        members = await self._granted_anew(tie, old) if old else []
        if not any(each.user == user.id and each.is_gm for each in members):
            members = [*(it for it in members if it.user != user.id), Member(user.id, user.name)]
        if not old:
            now = (await self._api.get(granted["token"], "events", last=0))["next"]
            was = await to_thread(self._store.cursor, tie.campaign)
            await to_thread(self._store.queue, tie.campaign, was, now, [])
        tie = await self._save(old, replace(tie, members=tuple(members)))
        await to_thread(self._store.note_trouble, tie.campaign, ACCESS, None)
        name = plain(campaign["name"])
        await self._reply.say(
            f"This channel is tied to {name}, and you are its GM. Add each player with "
            f"`/astrogate add`. {await self._greet(tie, user.id)}"
        )

    async def add(self, user: Person, ships: str, channel: int | None, as_gm: bool) -> None:
        tie = await self._gms_tie()
        if user.bot or (as_gm and ships):
            raise Mistake("A bot cannot play." if user.bot else "A GM commands every ship.")
        before = tie.member(user.id)
        others = tuple(each for each in tie.members if each != before)
        if not (as_gm or any(each.is_gm for each in others)):
            raise Mistake("That would leave the game without a GM. Add another GM first.")
        crew = None if as_gm else await self._ships_meant(tie, ships)
        crews = await self._crews(tie)
        if channel:
            await self._check_private(tie, channel, crew, user.id)
        access = None if crew is None else await self._grant(tie, user.name, ships=crew)
        member = Member(user.id, user.name, access, channel)
        if before and user.id in crews and crews[user.id] == crew:
            member = replace(member, outbox=before.outbox)
        members = [member if each == before else each for each in tie.members]
        tie = await self._save(tie, replace(tie, members=(*members, *([] if before else [member]))))
        still = _still_reads(before) if before and before.channel != channel else ""
        await self._reply.say(
            f"{plain(user.name)} {_role(crew)}.{still} {await self._greet(tie, user.id)} "
            f"{_who_hears(tie)}"
        )

    async def remove(self, user: Person) -> None:
        tie = await self._gms_tie()
        if not (member := tie.member(user.id)):
            raise Mistake(f"{plain(user.name)} is not in this game.")
        others = tuple(each for each in tie.members if each != member)
        if not any(each.is_gm for each in others):
            raise Mistake("That is the only GM. `/astrogate unlink` ends the game here.")
        tie = await self._save(tie, replace(tie, members=others))
        still = _still_reads(member)
        await self._reply.say(f"{plain(user.name)} is out of the game.{still} {_who_hears(tie)}")

    async def secrets(self, channel: int | None) -> None:
        tie, user = await self._gms_tie(), self._interaction.user.id
        if channel:
            await self._check_private(tie, channel, None, user)
        members = (replace(it, channel=channel) if it.user == user else it for it in tie.members)
        await self._ties.save(tie, tie := replace(tie, members=tuple(members)))
        await self._reply.say(await self._greet(tie, user))

    async def who(self) -> None:
        tie = await self._gms_tie()
        crews = await self._crews(tie)
        lines = [
            f"{plain(it.name)} {_role(crews[it.user])}, with private cards {_where(it)}."
            if it.user in crews
            else f"{plain(it.name)} has had their access revoked in the console."
            for it in tie.members
        ]
        troubles = await to_thread(self._store.troubles, tie.campaign)
        await self._reply.show(map(notice, [*lines, _who_hears(tie), *troubles.values()]))

    async def cards(self) -> None:
        """Show the private cards that could not be delivered."""
        tie, member = await self._game.player_here(self._interaction)
        await self._api.get(self._ties.token(tie.access_of(member)), "campaign")
        troubles = await to_thread(self._store.troubles, tie.campaign)
        for outbox in (it.outbox for it in tie.sharing_with(member) if it.outbox in troubles):
            if kept := await to_thread(
                self._store.first_posts, tie.campaign, outbox, KEPT_SHOWN + 1
            ):
                posts = [replace(json.decode(it, type=Post), mentions=()) for it in kept]
                await self._reply.show(posts[:KEPT_SHOWN], tie.campaign)
                # What a crew shares stays for the others, until it can be posted.
                is_shared = len(tie.sharing_with(member)) > 1
                for each in [] if is_shared else kept[:KEPT_SHOWN]:
                    await to_thread(self._store.remove_post, tie.campaign, outbox, each)
                if len(kept) > KEPT_SHOWN:
                    await self._reply.say("There are more.")
                return
        await self._reply.say("No cards are being kept for you.")

    async def unlink(self) -> None:
        tie = await self._game.tie_here(self._interaction)
        member = tie.member(self._interaction.user.id)
        manages = self._interaction.permissions.manage_channels
        if not (
            (member and member.is_gm) or (manages and self._interaction.channel_id == tie.channel)
        ):
            raise Mistake("Only the GM, or someone who manages this channel, may do that.")
        await self._ties.save(tie, None)
        await to_thread(self._store.forget, tie.campaign, tie.outboxes, True)
        await self._revoke(tie, _accesses(tie))
        await self._reply.say(
            "The game is no longer played here. The campaign itself is untouched."
        )

    async def _gms_tie(self) -> Tie:
        tie, member = await self._game.player_here(self._interaction)
        if not member.is_gm:
            raise Mistake("Only the GM may do that.")
        return tie

    def _check_may_post(self) -> None:
        may, channel = self._interaction.app_permissions, self._interaction.channel
        in_thread = isinstance(channel, discord.Thread)
        if not (
            may.view_channel and (may.send_messages_in_threads if in_thread else may.send_messages)
        ):
            needed = "Send Messages in Threads" if in_thread else "Send Messages"
            raise Mistake(f"The bot needs View Channel and {needed} here. The code is still good.")

    async def _check_private(
        self, tie: Tie, channel: int, crew: list[str] | None, user: int
    ) -> None:
        """Refuse a place for private cards that the server, or another crew, is known to read."""
        crews, used_by = await self._crews(tie), self._ties.in_channel(channel)
        client = self._interaction.client
        there = [it for it in tie.members if it.channel == channel and it.user != user]
        if channel == tie.channel or used_by not in (None, tie):
            raise Mistake(f"<#{channel}> is no place for secrets, since a game is played there.")
        if any(crews.get(each.user, crew) != crew for each in there):
            raise Mistake(f"<#{channel}> already gets the cards of another crew, or of the GM.")
        try:
            place, table = [await client.fetch_channel(it) for it in (channel, tie.channel)]
        except (discord.Forbidden, discord.NotFound) as error:
            raise Mistake(why_not(channel, error)) from None
        others = [it for it in crews if crews[it] not in (None, crew) and it != user]
        holds_the_table = getattr(table, "parent_id", None) == channel
        if holds_the_table or not _is_closed(place, others):
            raise Mistake(
                f"Others can read <#{channel}>. Choose a private channel or a private thread, "
                "with the bot in it and no other crew."
            )

    async def _greet(self, tie: Tie, user: int) -> str:
        """Try the place for a member's private cards, since only sending shows whether it works."""
        member = tie.member(user)
        assert member
        try:
            place = await destination(self._interaction.client, tie, member)
            await place.send(
                f"{plain(member.name)}'s private cards for <#{tie.channel}> come here."
            )
        except discord.HTTPException as error:
            return f"{why_not(member.channel, error)} Private cards are kept until then."
        other = " `/astrogate secrets` changes that." if user == self._interaction.user.id else ""
        return f"Private cards go {_where(member)}.{other}"

    async def _ships_meant(self, tie: Tie, typed: str) -> list[str]:
        """The ships as the campaign spells them. A comma parts them, unless it is in a name."""

        async def found(names: Iterable[str]) -> list[str]:
            return sorted({(await self._ship(tie, name))["name"] for name in names if name.strip()})

        with suppress(Refused):
            return await found([typed])
        return await found(typed.split(","))

    async def _ship(self, tie: Tie, name: str) -> Json:
        if not (name := name.strip()).strip("."):
            raise Mistake("That is no ship's name.")
        return await self._api.get(self._ties.token(tie.gm), f"ships/{quote(name, safe='')}")

    async def _crews(self, tie: Tie, gm: Access | None = None) -> dict[int, list[str] | None]:
        """Each member's ships now, or None for a GM. Those with a revoked token are left out."""
        try:
            page = await self._api.get(self._ties.token(gm or tie.gm), "tokens", limit=limits.PAGE)
        except Refused as refusal:
            raise Mistake(LINK_AGAIN) from refusal
        ships = {token["id"]: sorted(token["ships"]) for token in page["items"]}
        return {
            it.user: ships[it.access.id] if it.access else None
            for it in tie.members
            if tie.access_of(it).id in ships
        }

    async def _grant(self, tie: Tie, name: str, **fields: object) -> Access:
        body = {"role": "player", "label": cut(f"Discord: {name}", limits.NAME_LENGTH), **fields}
        token = self._ties.token(tie.gm)
        return self._ties.sealed(await self._api.call("POST", token, "tokens", body))

    async def _granted_anew(self, tie: Tie, old: Tie) -> list[Member]:
        """The members of a game that is linked again, with tokens that this bot can read.

        Whoever has had their token revoked stays out, a GM included.
        """
        crews, kept = await self._crews(old, tie.gm), []
        for member in (it for it in old.members if it.user in crews):
            if member.access and not self._ties.token(member.access):
                access = await self._grant(tie, member.name, ships=crews[member.user])
                member = replace(member, access=access)
            kept.append(member)
        return kept

    async def _save(self, old: Tie | None, tie: Tie) -> Tie:
        """Store a tie with the right token for its channel, and revoke those that it dropped."""
        shows_party = await self._is_one_party(tie)
        if tie.public == tie.gm or shows_party != tie.shows_party:
            public = await self._grant(tie, "the channel", spectator=not shows_party)
            tie = replace(tie, public=public, shows_party=shows_party)
        await self._ties.save(old, tie)
        if left := [it for it in (old.outboxes if old else ()) if it not in tie.outboxes]:
            await to_thread(self._store.forget, tie.campaign, left)
        await self._revoke(tie, [it for it in _accesses(old) if it not in _accesses(tie)])
        return tie

    async def _is_one_party(self, tie: Tie) -> bool:
        """Whether all the players are one crew, and of the party, with no secrets among them."""
        crews = {tuple(it) for it in (await self._crews(tie)).values() if it is not None}
        if len({tuple(map(fold, crew)) for crew in crews}) != 1:
            return False
        with suppress(Refused):
            return all([(await self._ship(tie, name))["party"] for name in crews.pop()])
        return False

    async def _revoke(self, tie: Tie, accesses: Iterable[Access]) -> None:
        for access in accesses:
            with suppress(Refused):
                await self._api.call("DELETE", self._ties.token(tie.gm), f"tokens/{access.id}")


def _is_closed(place: object, users: Sequence[int]) -> bool:
    """Whether it is private and lets none of these users in by name. Roles cannot be seen."""
    if not isinstance(place, discord.TextChannel):
        return isinstance(place, discord.Thread) and place.is_private()
    may_view = {target.id: rights.view_channel for target, rights in place.overwrites.items()}
    # The role of everyone has the server's own id.
    return may_view.get(place.guild.id) is False and not any(map(may_view.get, users))


def _accesses(tie: Tie | None) -> list[Access]:
    """The GM's comes last, since it revokes the others."""
    return [*(it.access for it in tie.members if it.access), tie.public, tie.gm] if tie else []


def _role(crew: list[str] | None) -> str:
    if crew is None:
        return "is a GM"
    return f"crews {plain(series(crew))}" if crew else "crews the party's ships"


def _still_reads(member: Member) -> str:
    if not member.channel:
        return ""
    return f" They can still read <#{member.channel}> until you take them out of it."


def _where(member: Member) -> str:
    return f"to <#{member.channel}>" if member.channel else "by DM"


def _who_hears(tie: Tie) -> str:
    if tie.shows_party:
        return "The players are one crew, so the channel gets all of the party's news."
    return (
        "The channel gets only what every crew knows, and each crew gets its own in private. "
        "To play in the open, put the ships in the party, and add every player without a ship."
    )
