"""What homing beacons tell their trackers."""

from msgspec.structs import replace

from astrogate import limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.beacon import Beacon, beacons_on
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import Viewer, crew_feeds
from astrogate.common.text import key_of


def beacons_planted_on(turn: Turn, quarry: Ship) -> list[Beacon]:
    return list(turn.scan(Beacon, beacons_on(quarry.ship_id))) if quarry.bugged else []


def beacon_between(turn: Turn, tracker: Ship, quarry: Ship) -> Beacon | None:
    planted = beacons_planted_on(turn, quarry)
    return next((each for each in planted if each.ship_id == tracker.ship_id), None)


def tracker_of(turn: Turn, beacon: Beacon) -> Ship:
    return turn.ship_called(beacon.ship)


def visible_beacons(turn: Turn, viewer: Viewer) -> list[Beacon]:
    beacons = list(turn.scan(Beacon, Beacon.prefix, page=limits.BEACONS + 1))
    turn.ships(key_of(each.ship) for each in beacons)
    return [each for each in beacons if viewer.crews(tracker_of(turn, each))]


def tell_tracker(turn: Turn, event_type: str, beacon: Beacon) -> None:
    turn.emit(event_type, beacon, crew_feeds(tracker_of(turn, beacon)))


def send_signals(turn: Turn, quarry: Ship) -> None:
    """Tell its trackers where a ship has just come to."""
    for beacon in beacons_planted_on(turn, quarry):
        signalled = turn.put(replace(beacon, signal=quarry.location, signal_at=turn.now))
        tell_tracker(turn, "beacon.signal", signalled)
