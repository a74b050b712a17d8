"""A ship: its whole sheet for its crew, and its name and place for those beside it."""

from collections.abc import Sequence
from typing import Annotated, Required, TypedDict

from astrogate.campaign.activities.sublight import spot_now
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.activity import Activity, StandingOrder
from astrogate.campaign.records.event import Event
from astrogate.campaign.records.record import KINDS
from astrogate.campaign.records.ship import Ship, ShipMoved
from astrogate.campaign.records.viewer import GM, Viewer
from astrogate.campaign.world.carriers import carriers_of
from astrogate.campaign.world.courses import as_mapped
from astrogate.campaign.world.maps import galaxy_for
from astrogate.common.text import figure, key_of
from astrogate.common.types import doc, one_of
from astrogate.rules.sheet import Audience
from astrogate.rules.vessel import Drive, DriveState
from astrogate.views.common import (
    AwaitedRollView,
    PlaceView,
    Rolled,
    awaited_roll_view,
    event_content,
    place_view,
    rule_set_fields,
    view,
    with_rule_fields,
)
from astrogate.views.words import at_place

DOING = [
    status
    for kind in KINDS.values()
    if issubclass(kind, Activity) and not issubclass(kind, StandingOrder)
    for status in kind.ongoing.values()
]
STATUSES = dict.fromkeys(["idle", "aboard", *DOING, "destroyed"])


class DrivesView(TypedDict):
    main: DriveState
    backup: DriveState | None


class ReferenceView(TypedDict):
    kind: str
    id: str


@with_rule_fields("ship")
class ShipView(Rolled, total=False):
    """All but its name and where it is, is only for the GM and the ship's crew."""

    name: Required[str]
    location: Required[Annotated[PlaceView | None, doc("Null in hyperspace.")]]
    status: Annotated[str, one_of(STATUSES)]
    sublight_hours: Annotated[int, doc("How far out from port it is, if it is not in port.")]
    sublight_label: Annotated[str, doc("For its crew: what the order called that spot.")]
    lost: Annotated[bool, doc("True until it has surveyed where it came out.")]
    hyperdrive: float | None
    backup_hyperdrive: float | None
    drives: DrivesView
    aboard: Annotated[str | None, doc("Its carrier. Null if it has none, or that is hidden.")]
    carrying: Annotated[list[str], doc("The ships that are docked in it.")]
    like: Annotated[str, doc("In the reply to an edit: the model or ship that it copied.")]
    party: bool
    hidden: bool
    consumables: Annotated[int | None, doc("In seconds. Null if supplies are not counted.")]
    supplies_seconds: Annotated[int | None, doc("What is left of them.")]
    waiting_for: AwaitedRollView | None
    activity: Annotated[ReferenceView | None, doc("Its jump, repair, survey or sublight.")]
    standing_order: Annotated[ReferenceView | None, doc("Its pursuit or voyage.")]


def read_ahead(turn: Turn, ships: Sequence[Ship]) -> None:
    """Read in one trip what `ship_view` would read for each of them."""
    keys = [key for it in ships for key in (*it.carries, key_of(it.aboard or "")) if key]
    doing = [address for it in ships for address in it.activity_addresses]
    turn.prefetch([*map(Ship.address_for, keys), *doing])


@view.register
def ship_view(ship: Ship, turn: Turn, viewer: Viewer) -> ShipView:
    location = ship.location and as_mapped(galaxy_for(turn, GM), ship.location)
    seen: ShipView = {"name": ship.name, "location": place_view(location)}
    if location and (spot := spot_now(turn, ship)).hours:
        seen["sublight_hours"] = spot.hours
        if spot.label and viewer.crews(ship):
            seen["sublight_label"] = spot.label
    if not viewer.crews(ship):
        sheet = rule_set_fields(turn.rules.sheet_seen_by("onlookers", ship.vessel))
        return {**seen, **sheet}
    vessel = ship.vessel
    audience: Audience = "gm" if viewer.is_gm else "crew"
    activity = turn.activity_of(ship)
    standing = standing_order_known(turn, ship, viewer)
    shown: ShipView = {
        **seen,
        "status": _status(turn, ship, activity),
        "hyperdrive": _rating(vessel.main),
        "backup_hyperdrive": _rating(vessel.backup),
        "drives": {
            "main": vessel.main.state,
            "backup": vessel.backup.state if vessel.backup.rating else None,
        },
        "aboard": next(iter(_names_seen(carriers_of(turn, ship)[:1], viewer)), None),
        "carrying": _names_seen(turn.ships(ship.carries), viewer) if ship.carries else [],
        "party": ship.party,
        "hidden": ship.hidden,
        "consumables": ship.supplies.capacity if ship.supplies else None,
        "supplies_seconds": ship.supplies.left_at(turn.now) if ship.supplies else None,
        "waiting_for": awaited_roll_view(activity.waiting_for)
        if activity and viewer.crews(activity)
        else None,
        "activity": _reference(turn, ship.activity),
        "standing_order": _reference(turn, standing.address if standing else None),
    }
    if ship.location and turn.rules.must_survey(vessel):
        shown["lost"] = True
    return {**shown, **rule_set_fields(turn.rules.sheet_seen_by(audience, vessel))}


def standing_order_known(turn: Turn, ship: Ship, viewer: Viewer) -> StandingOrder | None:
    """A convoy's voyage is known only to the crew of its leader."""
    order = turn.need(StandingOrder, ship.standing_order) if ship.standing_order else None
    return order if order and viewer.crews(order) else None


def _names_seen(ships: list[Ship], viewer: Viewer) -> list[str]:
    return [ship.name for ship in ships if not ship.hidden or viewer.crews(ship)]


def _rating(drive: Drive) -> int | float | None:
    return figure(drive.rating) if drive.rating else None


def _status(turn: Turn, ship: Ship, activity: Activity | None) -> str:
    if turn.rules.destroyed(ship.vessel):
        return "destroyed"
    return activity.ongoing[activity.status] if activity else "aboard" if ship.aboard else "idle"


class MovedView(TypedDict):
    ship: str
    location: Annotated[PlaceView | None, doc("Null for those who only saw it go.")]


@event_content.register
def _(moved: ShipMoved, event: Event, turn: Turn, viewer: Viewer) -> tuple[str, MovedView]:
    if viewer.hears(moved.seen_arriving):
        summary = f"{moved.ship} is now {at_place(turn, moved.to)}."
        return summary, {"ship": moved.ship, "location": place_view(moved.to)}
    summary = f"{moved.ship} is no longer {at_place(turn, moved.origin)}."
    return summary, {"ship": moved.ship, "location": None}


def _reference(turn: Turn, address: str | None) -> ReferenceView | None:
    if not address:
        return None
    prefix, _, serial = address.partition(":")
    kind = KINDS[prefix]
    assert issubclass(kind, Activity)
    return {"kind": kind.noun, "id": turn.public_id(kind, int(serial))}
