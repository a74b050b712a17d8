"""Which channel is tied to which campaign, and who plays in it."""

from asyncio import to_thread
from base64 import urlsafe_b64encode
from hashlib import blake2b
from secrets import token_hex

from cryptography.fernet import Fernet, InvalidToken
from msgspec import Struct, field, json

from astrogate.store.discord import BotStore

CHANNEL = "channel"
"""The name of the tied channel's outbox. Each member has another."""


class Mistake(Exception):
    """What was asked cannot be done. The message says what to do instead."""


class Access(Struct, frozen=True):
    """One of the campaign's tokens."""

    id: str
    sealed: str


class Member(Struct, frozen=True):
    user: int
    name: str
    access: Access | None = None
    """None for a GM, who uses the tie's."""
    channel: int | None = None
    """Where their private cards go. None for a DM."""
    outbox: str = field(default_factory=lambda: token_hex(8))
    """New with each change of crew, so that the old crew's cards cannot follow them."""

    @property
    def is_gm(self) -> bool:
        return self.access is None


class Tie(Struct, frozen=True):
    campaign: str
    channel: int
    gm: Access
    public: Access
    """Whatever is posted in the channel was read with this token."""
    shows_party: bool = False
    """`public` is the party's token, and not a spectator's."""
    members: tuple[Member, ...] = ()

    def member(self, user: int) -> Member | None:
        return next((each for each in self.members if each.user == user), None)

    def owner_of(self, outbox: str) -> Member | None:
        return next((each for each in self.members if each.outbox == outbox), None)

    def access_of(self, member: Member) -> Access:
        return member.access or self.gm

    @property
    def outboxes(self) -> list[str]:
        return [CHANNEL, *(member.outbox for member in self.members)]

    def sharing_with(self, member: Member) -> list[Member]:
        """Those whose private cards go to the same place, the member included."""
        same = [each for each in self.members if each.channel == member.channel]
        return same if member.channel else [member]


class Ties:
    """Every tie, as Redis last had them."""

    def __init__(self, store: BotStore, bot_token: str) -> None:
        self.store = store
        self.by_campaign: dict[str, Tie] = {}
        self._stored: dict[str, bytes] = {}
        self._version: bytes | None = None
        # The key is made from the bot's own token, which Redis never sees.
        key = blake2b(bot_token.encode(), digest_size=32, person=b"astrogate ties").digest()
        self._fernet = Fernet(urlsafe_b64encode(key))

    def sealed(self, granted: dict[str, str]) -> Access:
        return Access(granted["id"], self._fernet.encrypt(granted["token"].encode()).decode())

    def token(self, access: Access) -> str:
        """Empty once the bot's own token has been reset, and so refused as a revoked one is."""
        try:
            return self._fernet.decrypt(access.sealed).decode()
        except InvalidToken:
            return ""

    async def refresh(self) -> None:
        if (version := await to_thread(self.store.version)) != self._version:
            stored = await to_thread(self.store.ties)
            ties = [json.decode(each, type=Tie) for each in stored]
            self.by_campaign = {tie.campaign: tie for tie in ties}
            self._stored = dict(zip(self.by_campaign, stored, strict=True))
            self._version = version

    async def save(self, old: Tie | None, new: Tie | None) -> None:
        campaign = next(tie.campaign for tie in (old, new) if tie)
        was, now = self._stored.get(campaign, b""), json.encode(new) if new else b""
        is_current = self.by_campaign.get(campaign) == old
        if not (is_current and await to_thread(self.store.save_tie, campaign, was, now)):
            raise Mistake("Another GM changed this game just now. Try again.")
        await self.refresh()

    def in_channel(self, channel: int | None) -> Tie | None:
        """The tie whose channel this is, or that sends private cards here."""
        for tie in self.by_campaign.values() if channel else ():
            if tie.channel == channel or any(each.channel == channel for each in tie.members):
                return tie
        return None

    def of_user(self, user: int) -> list[Tie]:
        return [tie for tie in self.by_campaign.values() if tie.member(user)]
