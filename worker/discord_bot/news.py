"""Who gets which of a campaign's cards. Each reader's cards were read with its own token."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from worker.discord_bot.api import Json
from worker.discord_bot.posts import Post, packed, posts_of
from worker.discord_bot.ties import CHANNEL, Member, Tie

MOST_POSTED_SINGLY = 5
"""Discord takes about that many messages at once in a channel."""


def addressed(
    tie: Tie, public: Sequence[Json], own: Mapping[Member, Sequence[Json]]
) -> list[tuple[str, Post]]:
    """Each post with its outbox. Nobody gets in private what the channel gets."""
    cards: dict[str, dict[tuple[str, str], Json]] = defaultdict(dict)
    cards[CHANNEL] = {_identity(card): card for card in public}
    mentions: dict[tuple[str, tuple[str, str]], list[int]] = defaultdict(list)
    owed_by_players = {
        card["event"] for it in own if not it.is_gm for card in own[it] if card["roll_owed"]
    }
    for member, theirs in own.items():
        private = tie.sharing_with(member)[0].outbox
        for card in theirs:
            outbox = CHANNEL if _identity(card) in cards[CHANNEL] else private
            cards[outbox].setdefault(_identity(card), card)
            if card["roll_owed"] and not (member.is_gm and card["event"] in owed_by_players):
                mentions[outbox, _identity(card)].append(member.user)
    addressed: list[tuple[str, Post]] = []
    for outbox, listed in cards.items():
        posts = [
            post
            for identity, card in listed.items()
            for post in posts_of(card, (tie.campaign, outbox), mentions[outbox, identity])
        ]
        fewer = packed(posts) if len(posts) > MOST_POSTED_SINGLY else posts
        addressed += ((outbox, post) for post in fewer)
    return addressed


def _identity(card: Json) -> tuple[str, str]:
    return card["event"], card["content"]
