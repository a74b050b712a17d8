"""The GM puts a ship somewhere, by no rule."""

from msgspec.structs import replace

from astrogate.campaign.activities import repairs
from astrogate.campaign.core.handlers import call_off
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.jumps import revisions, riders
from astrogate.campaign.jumps.ambushes import lower_interdictions_of
from astrogate.campaign.jumps.catches import after_arriving
from astrogate.campaign.records.activity import Repair
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.ship import Ship, ShipMoved, Stay
from astrogate.campaign.records.viewer import crew_feeds
from astrogate.campaign.world.carriers import carried
from astrogate.campaign.world.standing_orders import halt_voyage
from astrogate.campaign.world.visibility import onlookers
from astrogate.rules.places import Place


def move_ship(turn: Turn, ship: Ship, place: Place) -> None:
    if ship.is_at(place):
        return
    left_from = ship.location
    ship = revisions.take_out(turn, ship)
    activity = turn.activity_of(ship)
    if isinstance(activity, Jump) and not ship.location:
        revisions.end_at(turn, activity, place)
    else:
        if activity and not isinstance(activity, Repair):
            call_off(turn, activity)
        lower_interdictions_of(turn, ship)
        _move_at_rest(turn, turn.need(Ship, ship.address), left_from, place)
        repairs.follow_ship(turn, turn.need(Ship, ship.address))
    halt_voyage(turn, turn.need(Ship, ship.address), "moved")


def _move_at_rest(turn: Turn, ship: Ship, left_from: Place | None, place: Place) -> None:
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
        ship,
        vessel=ship.vessel.without_notes(),
        location=place,
        arrived_seq=moment,
        remaining_courses={},
        trail=None,
        sublight_hours=0,
    )
    riders.arrive_with(turn, turn.put(ship), carried(turn, ship))
    for each in [ship, *carried(turn, ship)]:
        after_arriving(turn, each)
