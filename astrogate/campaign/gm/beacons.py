"""Planting and removing homing beacons."""

from msgspec.structs import replace

from astrogate import limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.order_types import BeaconOrder
from astrogate.campaign.records.beacon import Beacon
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import GM, Viewer
from astrogate.campaign.world.beacons import beacon_between, tell_tracker, visible_beacons
from astrogate.campaign.world.standing_orders import wake
from astrogate.campaign.world.visibility import seen_ship
from astrogate.errors import Conflict, Invalid, NotFound, listed_at


def plant(turn: Turn, viewer: Viewer, order: BeaconOrder) -> Beacon:
    tracker, quarry = seen_ship(turn, viewer, order.ship), seen_ship(turn, viewer, order.quarry)
    if tracker.ship_id == quarry.ship_id:
        raise Invalid("quarry", f"{tracker.name} cannot track itself. Name another ship.")
    if beacon_between(turn, tracker, quarry):
        raise Conflict(
            f"{tracker.name} already has a beacon on {quarry.name}.", code="already_exists"
        )
    if len(visible_beacons(turn, GM)) >= limits.BEACONS:
        raise Conflict(
            f"A campaign has at most {limits.BEACONS} beacons. Remove one first.",
            code="limit_reached",
        )
    beacon = Beacon(
        turn.next_serial(),
        tracker.name,
        tracker.ship_id,
        quarry.name,
        quarry.ship_id,
        signal=quarry.location,
        signal_at=turn.now if quarry.location else None,
    )
    turn.undo_label = f"the beacon on {quarry.name}"
    turn.put(replace(quarry, bugged=True))
    tell_tracker(turn, "beacon.planted", turn.add(beacon))
    wake(turn, turn.need(Ship, quarry.address))
    return beacon


def remove(turn: Turn, identifier: str) -> Beacon:
    beacon = turn.get(Beacon, turn.number_of(Beacon, identifier) or 0)
    if not beacon:
        raise NotFound(
            "There is no beacon with that id.", fix=listed_at("/v1/beacons"), code="no_such_id"
        )
    turn.undo_label = f"removing the beacon on {beacon.quarry}"
    take_off(turn, beacon)
    return beacon


def take_off(turn: Turn, beacon: Beacon) -> None:
    turn.delete(beacon)
    tell_tracker(turn, "beacon.removed", beacon)
    wake(turn, turn.ship_called(beacon.quarry))
