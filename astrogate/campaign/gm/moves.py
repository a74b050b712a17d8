"""The GM puts a ship somewhere, by no rule."""

from msgspec.structs import replace

from astrogate.campaign.activities import repairs, sublight
from astrogate.campaign.core.handlers import call_off
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.jumps import revisions, riders
from astrogate.campaign.jumps.ambushes import lower_interdictions_of
from astrogate.campaign.jumps.catches import after_arriving
from astrogate.campaign.order_types import Destination
from astrogate.campaign.records.activity import Repair
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.ship import IN_PORT, Ship, ShipMoved, Spot, Stay
from astrogate.campaign.records.viewer import crew_feeds
from astrogate.campaign.world.carriers import carried
from astrogate.campaign.world.standing_orders import halt_voyage
from astrogate.campaign.world.visibility import onlookers
from astrogate.rules.places import Place


def spot_meant(turn: Turn, location: Destination) -> Spot:
    """The spot that a move leads to: in port, or beside a ship that is out at sublight."""
    if isinstance(location, str):
        return IN_PORT
    return sublight.spot_now(turn, turn.ship_called(location["ship"]))


def move_ship(turn: Turn, ship: Ship, place: Place, spot: Spot = IN_PORT) -> None:
    if not ship.is_at(place):
        _move_to_system(turn, ship, place, spot)
    elif ship.spot != spot or sublight.flight_of(turn, ship):
        _move_within_system(turn, ship, place, spot)


def _move_within_system(turn: Turn, ship: Ship, place: Place, spot: Spot) -> None:
    ship = revisions.take_out(turn, ship)
    if flight := sublight.flight_of(turn, ship):
        call_off(turn, flight)
    crew = crew_feeds(ship)
    turn.emit("ship.moved", ShipMoved(ship.name, place, place, crew), crew)
    sublight.put_at(turn, turn.need(Ship, ship.address), spot)


def _move_to_system(turn: Turn, ship: Ship, place: Place, spot: Spot) -> None:
    left_from = ship.location
    ship = revisions.take_out(turn, ship)
    activity = turn.activity_of(ship)
    if isinstance(activity, Jump) and not ship.location:
        revisions.end_at(turn, activity, place)
        if spot != IN_PORT:
            sublight.put_at(turn, turn.need(Ship, ship.address), spot)
    else:
        if activity and not isinstance(activity, Repair):
            call_off(turn, activity)
        lower_interdictions_of(turn, ship)
        _move_at_rest(turn, turn.need(Ship, ship.address), left_from, place, spot)
        repairs.follow_ship(turn, turn.need(Ship, ship.address))
    halt_voyage(turn, turn.need(Ship, ship.address), "moved")


def _move_at_rest(
    turn: Turn, ship: Ship, left_from: Place | None, place: Place, spot: Spot
) -> None:
    """Move a ship that is in real space.

    A ship that is taken off another's jump is seen to leave from nowhere.
    """
    assert ship.location
    moment = turn.next_serial()
    turn.add(Stay(ship.ship_id, ship.location, ship.arrived_seq, moment))
    crew, there = crew_feeds(ship), onlookers(turn, ship, place)
    seen_by = {*(onlookers(turn, ship, left_from) if left_from else ()), *there} - {*crew}
    moved = ShipMoved(ship.name, ship.location, place, crew + there)
    turn.emit("ship.moved", moved, crew, tuple(sorted(seen_by)))
    ship = replace(
        ship.leaving().placed(spot),
        vessel=ship.vessel.without_notes(),
        location=place,
        arrived_seq=moment,
        remaining_courses={},
        trail=None,
    )
    riders.arrive_with(turn, turn.put(ship), carried(turn, ship))
    for each in [ship, *carried(turn, ship)]:
        after_arriving(turn, each)
