"""What a campaign leaves behind on its way into a file, and how it arrives."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from astrogate.archive.file import Stored
from astrogate.campaign import clock
from astrogate.campaign.changes import Blank
from astrogate.campaign.records.event import ClockChange, Reply
from astrogate.campaign.records.head import Head
from astrogate.campaign.records.record import KINDS, decode, encode
from astrogate.campaign.records.viewer import Viewer
from astrogate.campaign.turn import HEAD, Turn

# A token names its campaign, and a copy is another campaign.
LEFT_BEHIND = (Viewer, Reply, ClockChange)


def travels(address: str) -> bool:
    kind = KINDS.get(address.partition(":")[0])
    return kind is not None and kind not in LEFT_BEHIND


def leaving(records: Iterable[Stored], real_ms: int) -> Iterator[Stored]:
    for address, stored in records:
        if address == HEAD:
            turn = Turn(Blank(decode(address, stored)), real_ms)
            if not clock.is_behind(turn):
                clock.keep_up(turn)
            yield address, encode(turn.head)
        elif travels(address):
            yield address, stored


def arriving(head: Head) -> tuple[Head, list[str]]:
    """The head to go on from, and what to tell the importer.

    The clock is paused: a file may be weeks old, or a copy of a game that still goes on.
    """
    notes = ["The old tokens do not open this campaign. Hand out new ones."]
    setting = head.clock
    if setting.rate:
        notes.append(
            f"The clock was running at a rate of {setting.rate:g}, and is paused. "
            "PATCH /v1/clock starts it again."
        )
    game_time = setting.advance.to if setting.advance else head.now
    return replace(head, clock=replace(setting, game_time=game_time, rate=0)), notes
