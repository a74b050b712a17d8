"""Measuring a trip against its ships' deadlines and supplies."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from astrogate.campaign.activities.supplies import is_port
from astrogate.campaign.agenda.entries import as_known_to, may_see
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.notes.lookup import around, region_key
from astrogate.campaign.records.agenda import DEADLINES, AgendaEntry, deadlines_of
from astrogate.campaign.records.jump import PlottedCourse
from astrogate.campaign.records.riders import Member
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import GM, Viewer
from astrogate.campaign.world.maps import galaxy_for
from astrogate.common.dates import Calendar
from astrogate.common.text import fold
from astrogate.galaxy.galaxy import Galaxy
from astrogate.galaxy.map_data import sector_key
from astrogate.rules.places import Place

FEW_SHIPS = 8


class Commitments(NamedTuple):
    """What a trip has to fit, read beforehand since a plan is worked out away from the campaign."""

    now: int
    calendar: Calendar | None
    galaxy: Galaxy
    deadlines: dict[str, AgendaEntry]
    """Those that the viewer may know of, by id, the soonest first."""
    supplies: tuple[int, str] | None
    """The least that any of the ships has left, and that ship."""
    sublight_hours: int
    """How far out from port the ships set off."""


def commitments(turn: Turn, viewer: Viewer, leader: Ship, convoy: Sequence[Member]) -> Commitments:
    ships = [leader, *turn.ships(fold(member.ship) for member in convoy)]
    carried = turn.ships(key for ship in ships for key in ship.carries)
    own = {each.ship_id for each in ships + carried if viewer.crews(each)}
    # Each index is a trip to the store, so for many ships it is quicker to read every deadline.
    indexes = [DEADLINES] if len(own) > FEW_SHIPS else map(deadlines_of, own)
    deadlines = [
        as_known_to(turn, viewer, entry)
        for index in (indexes if turn.campaign.agenda else ())
        for entry in turn.scan(AgendaEntry, index)
        if entry.ship_id in own and may_see(turn, viewer, entry)
    ]
    deadlines.sort(key=lambda entry: (entry.at, entry.serial))
    left = [(ship.supplies.left_at(turn.now), ship.name) for ship in ships if ship.supplies]
    return Commitments(
        turn.now,
        turn.house.calendar,
        galaxy_for(turn, GM),
        {turn.public_id(AgendaEntry, entry.serial): entry for entry in deadlines},
        min(left, default=None),
        leader.sublight_hours if leader.location else 0,
    )


def lies_in(place: Place, goal: Place) -> bool:
    """Whether the place is the goal, or is in the square, sector or region that the goal names."""
    if place.key == goal.key or goal.name == goal.grid == place.grid:
        return True
    areas = {each.area_key for each in around(place) if each.area_key}
    return not goal.grid and bool(areas & {sector_key(goal.name), region_key(goal.name)})


def arrivals(now: int, legs: Sequence[PlottedCourse]) -> Iterator[tuple[PlottedCourse, int]]:
    for leg in legs:
        now += leg.plot.total_seconds
        yield leg, now


def spare_time(now: int, legs: Sequence[PlottedCourse], deadline: AgendaEntry) -> int | None:
    """The seconds to spare at the deadline.

    Negative when the trip is late. None if it does not call at the deadline's place.
    """
    assert deadline.place
    there = (at for leg, at in arrivals(now, legs) if lies_in(leg.to, deadline.place))
    return next((deadline.at - at for at in there), None)


def supplies_used(commitments: Commitments, legs: Sequence[PlottedCourse]) -> int:
    """Calculating costs nothing in port. Nobody restocks on the way unless ordered to."""
    used = 0
    for number, leg in enumerate(legs):
        is_out = not number and commitments.sublight_hours
        in_port = is_port(commitments.galaxy, leg.origin) and not is_out
        used += leg.plot.travel_seconds if in_port else leg.plot.total_seconds
    return used
