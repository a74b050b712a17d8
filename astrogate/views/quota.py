"""How much of its quota a campaign uses, which only the GM sees."""

from typing import TypedDict

from astrogate import limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.event import Event, QuotaUse
from astrogate.campaign.records.viewer import Viewer
from astrogate.views.common import event_content


class QuotaUseView(TypedDict):
    bytes: int
    quota_bytes: int


def quota_warning(used_bytes: int, quota_bytes: int) -> str | None:
    if not 0 < quota_bytes * limits.QUOTA_WARNING < used_bytes:
        return None
    state = f"The campaign has used {used_bytes * 100 // quota_bytes}% of its storage"
    if used_bytes > quota_bytes:
        state += ", so it takes no orders and its clock does not run."
    else:
        state += f". The players' orders stop at {limits.QUOTA_FOR_PLAYERS:.0%}, and yours at 100%."
    return f"{state} To make room, download it without history and import that as a new campaign."


@event_content.register
def _(use: QuotaUse, event: Event, turn: Turn, viewer: Viewer) -> tuple[str, QuotaUseView]:
    summary = quota_warning(use.bytes, use.quota_bytes) or ""
    return summary, {"bytes": use.bytes, "quota_bytes": use.quota_bytes}
