"""Reading and committing campaigns."""

from collections.abc import Iterable, Sequence
from itertools import count
from math import ceil
from secrets import token_hex
from time import sleep
from typing import Any

from astrogate.campaign.core.turn import CAMPAIGN, HEAD, Turn
from astrogate.campaign.records.record import Read
from astrogate.errors import TooManyRequests
from astrogate.store import keys
from astrogate.store.commits import Commit, prepare
from astrogate.store.link import Command, Link, Script
from astrogate.store.migration import in_todays_format
from astrogate.store.snapshot import RECORDS_A_TRIP, Gone, Page, Snapshot, Stale, read_command

RELEASE = Script("release")


class Store:
    def __init__(self, link: Link) -> None:
        self.link = link
        self._writer = token_hex(8)
        self._commits = count()

    def snapshot(
        self, campaign_id: str, reads: Sequence[Read] = (), token: str = "", rate_limit: int = 0
    ) -> Snapshot:
        """Read a campaign, with some addresses and at most one page.

        Counts as a request by the token at that address, if there is a rate limit.
        """
        wanted = (HEAD, CAMPAIGN, *(read for read in reads if isinstance(read, str)))
        page = next((Page(*read) for read in reads if not isinstance(read, str)), None)
        command = read_command(campaign_id, wanted, page, token if rate_limit else "", rate_limit)
        reply = self._read(campaign_id, command)
        if wait_ms := reply[2]:
            seconds = ceil(wait_ms / 1000)
            detail = f"A token may make {rate_limit:,} requests a minute. Wait {seconds} s."
            raise TooManyRequests(detail, seconds, code="rate_limited")
        return self._snapshot_from(campaign_id, reply, wanted, page)

    def snapshots(self, campaign_ids: Sequence[str], page: Page | None = None) -> list[Snapshot]:
        """Read those of the campaigns that exist, in one trip."""
        wanted = (HEAD, CAMPAIGN)
        reads = [read_command(each, wanted, page) for each in campaign_ids]
        found = zip(campaign_ids, reads, self.link.call_all(reads), strict=True)
        return [
            self._snapshot_from(each, reply, wanted, page)
            for each, read, first_reply in found
            if (reply := in_todays_format(self.link, each, read, first_reply))
        ]

    def prefetch_all(self, wants: Iterable[tuple[Snapshot, Iterable[Read]]]) -> None:
        """Read ahead for several campaigns in one trip. One that has changed finds out later."""
        parts = [(snapshot, *part) for snapshot, reads in wants for part in snapshot.unread(reads)]
        commands = [read_command(each.campaign_id, wanted, page) for each, wanted, page in parts]
        replies = self.link.call_all(commands) if commands else []
        for (snapshot, wanted, page), reply in zip(parts, replies, strict=True):
            if reply and reply[0] == snapshot.version:
                snapshot.add_reply(reply, wanted, page)

    def reserved_snapshot(self, campaign_id: str, addresses: Sequence[str]) -> Snapshot:
        """A snapshot that no other process commits over for a moment, so that none starves."""
        wanted = (HEAD, CAMPAIGN, *addresses[:RECORDS_A_TRIP])
        reply = self._read(campaign_id, read_command(campaign_id, wanted, reserver=self._writer))
        if wait_ms := reply[2]:
            sleep(wait_ms / 1000)
            raise Stale
        return self._snapshot_from(campaign_id, reply, wanted)

    def release_reservation(self, campaign_id: str) -> None:
        self.link.call(RELEASE([keys.campaign_keys(campaign_id).next_writer], self._writer))

    def prepare(self, snapshot: Snapshot, turn: Turn) -> Commit:
        return prepare(snapshot, turn, self._writer, next(self._commits))

    def commit_all(self, commits: Sequence[Commit]) -> list[bool]:
        """Commit, and say which were stored. Those snapshots move on to the new version."""
        replies = self.link.call_with_one_sync([commit.command for commit in commits])
        for commit, real_us in zip(commits, replies, strict=True):
            if real_us:
                commit.snapshot.move_to(
                    commit.version, real_us, commit.records, commit.stored, commit.indexes
                )
        return [bool(reply) for reply in replies]

    def _read(self, campaign_id: str, read: Command) -> Any:
        reply = in_todays_format(self.link, campaign_id, read, self.link.call(read))
        if reply is None:
            raise Gone
        return reply

    def _snapshot_from(
        self, campaign_id: str, reply: list[Any], wanted: Sequence[str], page: Page | None = None
    ) -> Snapshot:
        snapshot = Snapshot(self.link, campaign_id, reply[0], reply[1])
        snapshot.asked = wanted
        snapshot.add_reply(reply, wanted, page)
        return snapshot
