"""The events about one ship: harm in a convoy, dockings and supplies."""

from typing import Annotated, TypedDict

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.event import Event
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.riders import Docking, MemberHarmed
from astrogate.campaign.records.ship import SupplyReport
from astrogate.campaign.records.viewer import Viewer
from astrogate.common.types import doc
from astrogate.views.common import RollView, event_content
from astrogate.views.jump_filter import whole_beat
from astrogate.views.narrator import about_ships, docking_sentence
from astrogate.views.words import rough_duration

SUPPLIES = {
    "ship.supplies_low": "{ship}'s supplies are running low, with {left} left.",
    "ship.supplies_out": "{ship} has run out of supplies.",
    "ship.restocked": "{ship} restocks, and has supplies for {left}.",
}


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


class SuppliesView(TypedDict):
    ship: str
    consumables: int
    supplies_seconds: int


@event_content.register
def _(report: SupplyReport, event: Event, turn: Turn, viewer: Viewer) -> tuple[str, SuppliesView]:
    summary = SUPPLIES[event.type].format(ship=report.ship, left=rough_duration(report.left))
    return summary, {
        "ship": report.ship,
        "consumables": report.capacity,
        "supplies_seconds": report.left,
    }
