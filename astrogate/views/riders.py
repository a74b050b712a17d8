"""The events of ships that go along on a jump: harm to a convoy's member, and dockings."""

from typing import Annotated, TypedDict

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.event import Event
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.riders import Docking, MemberHarmed
from astrogate.campaign.records.viewer import Viewer
from astrogate.common.types import doc
from astrogate.views.common import RollView, event_content
from astrogate.views.jump_filter import whole_beat
from astrogate.views.narrator import about_ships, docking_sentence


class MemberHarmedView(TypedDict):
    id: Annotated[str, doc("The convoy's jump.")]
    ship: str
    rolls: list[RollView]


@event_content.register
def _(harm: MemberHarmed, event: Event, turn: Turn, viewer: Viewer) -> tuple[str, MemberHarmedView]:
    beat = whole_beat(harm.beat, turn, viewer)
    summary, rolls = about_ships([harm.ship], beat.text), list(beat.rolls)
    return summary, {"id": turn.public_id(Jump, harm.jump), "ship": harm.ship, "rolls": rolls}


class DockingView(TypedDict):
    ship: str
    carrier: Annotated[str | None, doc("Null while it is hidden.")]


@event_content.register
def _(docking: Docking, event: Event, turn: Turn, viewer: Viewer) -> tuple[str, DockingView]:
    carrier = docking.carrier.ship if docking.carrier.is_seen_by(viewer) else None
    summary = docking_sentence(event.type, [docking.ship], carrier)
    return summary, {"ship": docking.ship, "carrier": carrier}
