"""Which code runs when a record is due, or loses its ship."""

from astrogate.campaign.activities import (
    cached_jumps,
    pursuits,
    repairs,
    sublight,
    supplies,
    surveys,
    voyages,
)
from astrogate.campaign.agenda import entries, running
from astrogate.campaign.core.handlers import AFTER_CHANGES, HANDLERS, ON_SHIP_DELETED, Handlers
from astrogate.campaign.gm import beacons, groups, interdictions, tokens
from astrogate.campaign.jumps import flights, voiding
from astrogate.campaign.notes import showing, writing
from astrogate.campaign.records.activity import Pursuit, Repair, Sublight, Survey
from astrogate.campaign.records.agenda import AgendaEntry
from astrogate.campaign.records.beacon import Beacon
from astrogate.campaign.records.cached_jump import CachedJump
from astrogate.campaign.records.group import Group
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.note import HalfWay, Notes
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.voyage import Voyage
from astrogate.campaign.world.visibility import is_secret


def wire_handlers() -> None:
    HANDLERS.update(
        {
            Jump: Handlers(
                flights.on_due,
                voiding.void,
                flights.answer,
                is_secret=is_secret,
                reads=showing.reads_on_arrival,
            ),
            Repair: Handlers(repairs.on_due, repairs.call_off, repairs.check, is_secret=is_secret),
            Survey: Handlers(surveys.on_due, surveys.call_off, is_secret=is_secret),
            Sublight: Handlers(sublight.on_due, sublight.call_off, is_secret=is_secret),
            CachedJump: Handlers(cached_jumps.on_due, is_secret=cached_jumps.is_secret),
            Pursuit: Handlers(pursuits.on_due, pursuits.call_off, is_secret=is_secret),
            Voyage: Handlers(voyages.on_due, voyages.call_off, is_secret=is_secret),
            AgendaEntry: Handlers(running.on_due, is_secret=running.is_secret),
            HalfWay: Handlers(showing.on_due, is_secret=lambda turn, timer: True),
            Ship: Handlers(supplies.on_due, is_secret=supplies.is_secret),
        }
    )
    ON_SHIP_DELETED.update(
        {
            AgendaEntry: lambda turn, entry, ship: entries.remove(turn, entry),
            Notes: writing.forget,
            Beacon: lambda turn, beacon, ship: beacons.take_off(turn, beacon),
            Group: groups.drop_member,
        }
    )
    AFTER_CHANGES[:] = [
        showing.keep_timers,
        tokens.follow_renames,
        supplies.keep_count,
        interdictions.follow_the_map,
    ]
