"""Keeping a campaign within its bytes, and keeping the last of them for the GM.

A quota of 0 is no limit.
"""

from msgspec.structs import replace

from astrogate import limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.event import QuotaUse, Reply
from astrogate.campaign.records.head import Head
from astrogate.campaign.records.record import encode
from astrogate.errors import Fix, TooLarge

WARNINGS = (
    (limits.QUOTA_WARNING, "campaign.nearly_full"),
    (limits.QUOTA_FOR_PLAYERS, "campaign.nearly_full"),
    (1.0, "campaign.full"),
)
SLACK = 0.05
"""A warning is given again only once the campaign has been this far below its mark."""
REPLY_OVERHEAD_BYTES = 200
BYTES_A_TIMER = 8 * limits.KIB
"""A timer that writes more counts as several. The longest note or an ordinary arrival does not."""

_MAKE_ROOM = "import that file as a new campaign, or ask the server's operator for a larger quota."
MAKE_ROOM = Fix(
    f"Export it with GET /v1/campaign/export?history=false and {_MAKE_ROOM}",
    chat=f"In the console, download it without its history and {_MAKE_ROOM}",
    console=f"Download it without its history and {_MAKE_ROOM}",
)


def is_past(head: Head, quota_bytes: int, share: float = 1) -> bool:
    return 0 < quota_bytes * share < head.used_bytes


def is_kept_for_gm(head: Head) -> bool:
    """Whether the players have used their share.

    For timers, which know the quota only by the warnings that have been given.
    """
    return any(share >= limits.QUOTA_FOR_PLAYERS for share, _ in WARNINGS[: head.quota_warnings])


def timers_that_fit(head: Head, quota_bytes: int, most: int) -> int:
    """How many timers the next batch may run.

    The marks are looked at between batches, so the batches shrink as one comes near.
    """
    rooms = (int(quota_bytes * share) - head.used_bytes for share, _ in WARNINGS)
    return min([most, *(1 + room // BYTES_A_TIMER for room in rooms if room >= 0)])


def bytes_added(turn: Turn, branch: Turn) -> int:
    """What a timer's branch adds to the campaign, before it is merged into the turn.

    A changed record costs its new size, since undo keeps the old one. That is so once in a commit.
    """
    new = (record for address, record in branch.after.items() if address not in turn.after)
    return sum(len(encode(record)) for record in new if record)


def has_room_for_answers(head: Head, real_ms: int, quota_bytes: int, by_gm: bool) -> bool:
    """Whether to keep the reply to a request that changes nothing.

    Replies to requests that change nothing leave half of the allowance for those to orders.
    """
    kept = head.gm_kept if by_gm else head.kept
    return not 0 < quota_bytes < 2 * kept.recent(real_ms)


class Budget:
    """Checks the steps of one commit, whose bytes the head does not count until it is made."""

    def __init__(self, quota_bytes: int) -> None:
        self._quota_bytes = quota_bytes
        self._added_by_players = 0

    def check_room(self, head: Head, by_gm: bool) -> None:
        if is_past(head, self._quota_bytes):
            raise self._full() if by_gm else self._kept_for_gm()

    def charge(self, turn: Turn, start: Head, by_gm: bool, frees_room: bool) -> None:
        """Count a step that has changed something against the quota.

        Deleting and the like add history too, so they go on only a little past the limit.
        """
        if not by_gm:
            share = limits.QUOTA_FOR_PLAYERS + (SLACK if frees_room else 0)
            self._charge_player(turn, start, share)
        elif turn.undo_label and is_past(start, self._quota_bytes, limits.QUOTA_GRACE):
            raise self._full()
        self._charge_replies(turn, by_gm, limits.QUOTA_GRACE if frees_room else 1)

    def _charge_player(self, turn: Turn, start: Head, share: float) -> None:
        changed = (each for each in turn.after.values() if each and not isinstance(each, Reply))
        if size := sum(len(encode(record)) for record in changed):
            if 0 < self._quota_bytes * share < start.used_bytes + self._added_by_players + size:
                raise self._kept_for_gm()
            self._added_by_players += size

    def _charge_replies(self, turn: Turn, by_gm: bool, share: float) -> None:
        """Count the replies that are kept.

        The GM and the players each have an allowance, as large as the quota, for these.
        """
        replies = (each for each in turn.after.values() if isinstance(each, Reply))
        if size := sum(len(reply.result) + REPLY_OVERHEAD_BYTES for reply in replies):
            field = "gm_kept" if by_gm else "kept"
            kept = getattr(turn.head, field).plus(size, turn.real_ms)
            if 0 < self._quota_bytes * share < kept.recent(turn.real_ms) and not turn.rewound:
                raise TooLarge(
                    f"The replies kept for {'the GM' if by_gm else 'the players'} have reached "
                    f"the quota of {self._quota_bytes:,} bytes. They count until the end of the "
                    "next day, UTC.",
                    fix=Fix("Until then, leave the Idempotency-Key out.", chat="", console=""),
                    code="quota_reached",
                )
            turn.update_head(**{field: kept})

    def _full(self) -> TooLarge:
        cause = f"The campaign has reached its quota of {self._quota_bytes:,} bytes."
        return TooLarge(cause, fix=MAKE_ROOM, code="quota_reached")

    def _kept_for_gm(self) -> TooLarge:
        return TooLarge(
            f"The campaign is close to its quota of {self._quota_bytes:,} bytes, and what is left "
            "is kept for the GM. Ask the GM to give this order, or to make room.",
            code="kept_for_gm",
        )


def warn_if_due(turn: Turn, quota_bytes: int) -> None:
    """Tell the GM when the campaign has passed a mark of its quota."""
    head = turn.head
    passed = sum(is_past(head, quota_bytes, share) for share, _ in WARNINGS)
    if passed > head.quota_warnings:
        turn.update_head(quota_warnings=passed)
        turn.emit(WARNINGS[passed - 1][1], QuotaUse(head.used_bytes, quota_bytes))
    elif passed < head.quota_warnings:
        near = sum(is_past(head, quota_bytes, share - SLACK) for share, _ in WARNINGS)
        turn.update_head(quota_warnings=min(near, head.quota_warnings))


def stop_clock_if_full(turn: Turn, quota_bytes: int) -> None:
    """Stop the clock of a campaign that is past its quota.

    Repairs and standing orders would go on writing history by themselves.
    """
    clock = turn.head.clock
    if (clock.rate or clock.advance) and is_past(turn.head, quota_bytes):
        turn.update_head(clock=replace(clock, stopping=True))
