"""When a system or a lane is renamed, the ships that know it learn its new name."""

from msgspec.structs import replace

from astrogate.campaign.agenda.entries import rename_place
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.ship import SHIPS, Ship
from astrogate.campaign.records.voyage import Voyage
from astrogate.campaign.world.charts import charts_of
from astrogate.common.pacing import paced
from astrogate.common.text import key_of
from astrogate.errors import Conflict
from astrogate.rules.places import Place

SHIPS_A_READ = 500


def rename_for_ships(turn: Turn, old: Place, new: Place, is_system: bool) -> None:
    """A lane is given as a place of its name."""
    if old.key == new.key:
        return
    ships = list(paced(turn.scan(Ship, SHIPS, page=SHIPS_A_READ)))
    if is_system:
        rename_place(turn, old, new)
        turn.prefetch([it for ship in ships for it in (ship.activity, ship.standing_order) if it])
    for ship in paced(ships):
        changed = ship
        if is_system:
            _check_not_bound_for(turn, ship, old)
            ways = {
                new.key if at == old.key else at: it for at, it in ship.remaining_courses.items()
            }
            location = new if ship.is_at(old) else ship.location
            changed = replace(ship, location=location, remaining_courses=ways)
        if old.key in charts_of(turn.campaign.rules, ship):
            charts = (new.name if key_of(it) == old.key else it for it in ship.vessel.charts)
            changed = replace(changed, vessel=ship.vessel.with_charts(charts))
        if changed != ship:
            turn.put(changed)


def _check_not_bound_for(turn: Turn, ship: Ship, system: Place) -> None:
    """A jump and its trace keep the names that they were ordered with."""
    places = [ship.location] if ship.standing_order or ship.chased else []
    if isinstance(jump := turn.activity_of(ship), Jump):
        course = jump.plotted_course
        places += [course.origin, course.to, course.towards]
    if ship.standing_order and isinstance(voyage := turn.record(ship.standing_order), Voyage):
        places += [voyage.request.to, *voyage.request.via]
    if any(place and place.key == system.key for place in places):
        raise Conflict(
            f"{ship.name} is on its way to or from {system.name}, or in a chase there. "
            "Rename the system once that is over.",
            code="system_in_use",
        )
