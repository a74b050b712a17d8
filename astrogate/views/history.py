"""The events that a recap is made from, as one viewer knows them."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.event import Event
from astrogate.campaign.records.event_types import EVENT_TYPES
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.note import ShownNote
from astrogate.campaign.records.record import Record, index
from astrogate.campaign.records.riders import MemberHarmed
from astrogate.campaign.records.ship import SupplyReport
from astrogate.campaign.records.viewer import Viewer, crew_feed
from astrogate.campaign.records.voyage import Voyage
from astrogate.campaign.world.feed import subject_of
from astrogate.campaign.world.recap import History
from astrogate.common.text import fold
from astrogate.views.events import known_event
from astrogate.views.known import ENDINGS, KnownEvent, Leg
from astrogate.views.voyages import leg_of

# Of the routine events only these are told, and of the others all but those.
ROUTINE_BUT_TOLD = (
    "jump.departed",
    "pursuit.started",
    "ship.moved",
    "ship.restocked",
    "chart.gained",
)
UNTOLD = (
    "check.needed",
    "jump.voided",
    "jump.amended",
    "jump.off_map",
    "voyage.completed",
    "cached_jump.ready",
    "agenda.failed",
    "clock.changed",
    "campaign.undone",
)


def known_history(
    turn: Turn, viewer: Viewer, past: History, events: Iterable[Event], ship: str | None
) -> Iterator[KnownEvent]:
    """Those of the history's events that a recap tells."""
    for event in events:
        is_routine = EVENT_TYPES[event.type].routine and event.type not in ROUTINE_BUT_TOLD
        if is_routine or event.type in UNTOLD:
            continue
        subject = subject_of(turn, event)
        if isinstance(subject, ShownNote) and not subject.is_news:
            continue
        is_own = any(feed in event.crew for feed in past.own_feeds)
        if ship and not _is_about(ship, subject, viewer, is_own and past.is_of_one_ship):
            continue
        if _was_voided(turn, subject):
            continue
        known = known_event(event, subject, turn, viewer, past.own_feeds)
        if isinstance(subject, Jump) and event.type in ("jump.departed", *ENDINGS):
            known = replace(known, leg=_leg(turn, viewer, subject))
        yield known


def _was_voided(turn: Turn, subject: Record) -> bool:
    """Whether it is, or happened during, a jump that has since been taken back."""
    address = subject.during if isinstance(subject, SupplyReport) else None
    if isinstance(subject, Jump) and not subject.is_over:
        address = subject.address
    elif isinstance(subject, MemberHarmed):
        address = Jump.address_for(subject.jump)
    jump = turn.record(address) if address else None
    return isinstance(jump, Jump) and jump.status == "void"


def _is_about(ship: str, subject: Record, viewer: Viewer, is_aboard: bool) -> bool:
    names = [getattr(subject, "ship", None), getattr(subject, "quarry", None)]
    if isinstance(subject, Jump):
        names = [each.ship for each in subject.ships_seen_by(viewer)]
    return is_aboard or fold(ship) in [fold(name) for name in names if name]


def _leg(turn: Turn, viewer: Viewer, jump: Jump) -> Leg | None:
    if not viewer.crews(jump):
        return None
    its_ships = turn.scan(
        Voyage, index(Voyage.prefix, crew_feed(jump.ship_id)), reverse=True, page=4
    )
    voyage = next((each for each in its_ships if each.serial < jump.serial), None)
    return leg_of(voyage, jump, turn, viewer) if voyage else None
