"""Cards as Discord messages, within Discord's limits, which discord.py does not check."""

from asyncio import to_thread
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from secrets import token_hex
from typing import Any, NamedTuple

import discord
from msgspec import Struct, json
from msgspec.structs import replace

from astrogate.store.discord import BotStore
from worker.discord_bot.api import Json

CONTENT, LABEL, BUTTONS, NONCE = 2000, 80, 25, 25


class Button(NamedTuple):
    label: str
    command: str


class Post(Struct, frozen=True):
    content: str
    nonce: str
    """Discord drops a second message with the same one, for a few minutes."""
    buttons: tuple[Button, ...] = ()
    mentions: tuple[int, ...] = ()

    @property
    def text(self) -> str:
        return "\n".join(filter(None, (" ".join(f"<@{it}>" for it in self.mentions), self.content)))


def digest(*parts: object) -> str:
    return blake2b(json.encode(parts), digest_size=16).hexdigest()


def length(text: str) -> int:
    """An emoji may count as two."""
    return len(text.encode("utf-16-le")) // 2


def cut(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * most - 2].decode("utf-16-le", "ignore") + "…"


def plain(text: str) -> str:
    """A name or a refusal, so that Discord reads no markup or mention in it."""
    return discord.utils.escape_markdown(text, ignore_links=False).replace("<", "\\<")


def notice(text: str) -> Post:
    return Post(cut(text, CONTENT), token_hex(12))


def posts_of(card: Json, place: object, mentions: Sequence[int] = ()) -> list[Post]:
    """One post, or two where the mentions do not fit. `place` sets its nonce apart."""
    labels = {action["text"]: cut(action["label"], LABEL) for action in card["actions"]}
    buttons = tuple(Button(label, command) for command, label in labels.items())[:BUTTONS]
    nonce = digest(place, card["event"], card["content"])[:NONCE]
    post = Post(cut(card["content"], CONTENT), nonce, buttons, tuple(mentions))
    if length(post.text) <= CONTENT:
        return [post]
    return [replace(post, mentions=()), Post("", digest(nonce)[:NONCE], (), post.mentions)]


def packed(posts: Iterable[Post]) -> Iterator[Post]:
    """The same in fewer messages. Buttons and mentions stay right beside their own card."""
    last = None
    for post in posts:
        if last and not (last.buttons or last.mentions or post.mentions):
            both = replace(post, content=f"{last.content}\n\n{post.content}")
            if length(both.content) <= CONTENT:
                last = both
                continue
        if last:
            yield last
        last = post
    if last:
        yield last


async def message_of(post: Post, campaign: str, store: BotStore) -> dict[str, Any]:
    """The arguments for sending it. A button holds only an id, since a command may be long."""
    users = [discord.Object(user) for user in post.mentions]
    allowed = discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False)
    message: dict[str, Any] = {"content": post.text, "allowed_mentions": allowed}
    if post.buttons:
        view, commands = discord.ui.View(timeout=None), {}
        for label, command in post.buttons:
            commands[name := digest(campaign, command)] = json.encode((campaign, command))
            view.add_item(discord.ui.Button(label=label, custom_id=name))
        # The library then keeps no view in memory, and every click goes to `on_interaction`.
        view.stop()
        await to_thread(store.remember, commands)
        message["view"] = view
    return message
