"""What the Discord bot remembers. The bot seals its tokens before they come here."""

from collections.abc import Sequence
from secrets import token_hex

from astrogate.store.link import Link, Script

WRITE = Script("discord")
KEPT_SECONDS = 90 * 86_400
"""For a button, and for posts that nobody takes."""
MOST_KEPT_POSTS = 1000
MS_A_LOGIN, LOGINS_AT_ONCE = 180_000, 10
"""At most 490 a day, where Discord resets a token at 1,000."""
REFUSED_SECONDS = 3600


class Logins:
    """The logins of one bot token, by all copies and across restarts."""

    def __init__(self, link: Link, token_digest: str) -> None:
        self._link, self._key = link, f"astrogate:discord:logins:{token_digest}"

    def seconds_to_wait(self, and_count: bool) -> float:
        command = WRITE([self._key], "log_in", MS_A_LOGIN, LOGINS_AT_ONCE, int(and_count))
        return int(self._link.call(command)) / 1000

    def note_refusal(self) -> None:
        self._link.call(("SET", f"{self._key}:refused", 1, "EX", REFUSED_SECONDS))

    def was_refused(self) -> bool:
        return bool(self._link.call(("EXISTS", f"{self._key}:refused")))


class BotStore:
    """One Discord application's ties, outboxes and buttons."""

    def __init__(self, link: Link, application: int) -> None:
        self._link, self._application = link, application

    def _key(self, *parts: str) -> str:
        return ":".join(("astrogate:discord", str(self._application), *parts))

    def version(self) -> bytes | None:
        """A value that changes whenever a tie does."""
        version: bytes | None = self._link.call(("GET", self._key("version")))
        return version

    def ties(self) -> list[bytes]:
        return list(self._link.call(("HGETALL", self._key("ties")))[1::2])

    def save_tie(self, campaign: str, old: bytes, new: bytes) -> bool:
        """Replace a tie, unless it has changed since it was read. Empty bytes are no tie."""
        keys = self._key("ties"), self._key("version")
        return bool(self._link.call(WRITE(keys, "save", campaign, old, new, token_hex(8))))

    def lead(self, copy: str, seconds: float) -> bool:
        """Take or renew the right to post, which one copy has at a time. 0 gives it up."""
        return bool(
            self._link.call(WRITE([self._key("leader")], "lead", copy, int(seconds * 1000)))
        )

    def cursor(self, campaign: str) -> str:
        return str((self._link.call(("GET", self._key(campaign, "cursor"))) or b"").decode())

    def queue(self, campaign: str, old: str, new: str, posts: Sequence[tuple[str, bytes]]) -> None:
        """Move the cursor and put posts in their outboxes, unless it has moved meanwhile."""
        keys = [self._key(campaign, "cursor"), *(self._outbox(campaign, it) for it, _ in posts)]
        kept = MOST_KEPT_POSTS, KEPT_SECONDS
        self._link.call(WRITE(keys, "queue", old, new, *kept, *(post for _, post in posts)))

    def first_posts(self, campaign: str, outbox: str, most: int) -> list[bytes]:
        return list(self._link.call(("LRANGE", self._outbox(campaign, outbox), 0, most - 1)))

    def remove_post(self, campaign: str, outbox: str, post: bytes) -> None:
        self._link.call(("LREM", self._outbox(campaign, outbox), 1, post))

    def forget(self, campaign: str, outboxes: Sequence[str], and_cursor: bool = False) -> None:
        keys = [self._outbox(campaign, each) for each in outboxes]
        troubles = self._key(campaign, "troubles")
        keys += [self._key(campaign, "cursor"), troubles] if and_cursor else []
        self._link.call_all([("UNLINK", *keys), ("HDEL", troubles, *outboxes)])

    def _outbox(self, campaign: str, name: str) -> str:
        return self._key(campaign, "outbox", name)

    def troubles(self, campaign: str) -> dict[str, str]:
        flat = [
            each.decode() for each in self._link.call(("HGETALL", self._key(campaign, "troubles")))
        ]
        return dict(zip(flat[::2], flat[1::2], strict=True))

    def note_trouble(self, campaign: str, where: str, text: str | None) -> None:
        key = self._key(campaign, "troubles")
        self._link.call(("HSET", key, where, text) if text else ("HDEL", key, where))

    def remember(self, notes: dict[str, bytes]) -> None:
        """Keep what a button does, or that it has been used."""
        self._link.call_with_one_sync(
            [
                ("SET", self._key("button", name), it, "EX", KEPT_SECONDS)
                for name, it in notes.items()
            ]
        )

    def recall(self, *names: str) -> list[bytes | None]:
        return self._link.call_all([("GET", self._key("button", name)) for name in names])
