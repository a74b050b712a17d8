"""Who is told of an undo: those who knew of something that it takes back."""

from collections.abc import Iterator
from functools import singledispatch

from astrogate import limits
from astrogate.campaign.agenda.entries import readers_of
from astrogate.campaign.core import undo
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.notes.lookup import Sight
from astrogate.campaign.records.agenda import AgendaEntry
from astrogate.campaign.records.head import Campaign
from astrogate.campaign.records.note import Note, Notes
from astrogate.campaign.records.record import Record
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import (
    EVERYONE,
    PARTY,
    PLAYERS,
    Viewer,
    crew_feed,
    crew_feeds,
)
from astrogate.campaign.world import feed
from astrogate.campaign.world.visibility import onlookers
from astrogate.common.pacing import paced
from astrogate.views.ships import read_ahead, ship_view
from astrogate.views.words import public_map

Listeners = dict[str, Viewer]
"""A viewer for each feed that some player reads."""


def feeds_to_tell(turn: Turn) -> tuple[str, ...]:
    """The feeds that hear of undoing the latest step. All do if that changes the clock."""
    step = undo.latest_step(turn)
    if not step or step.events is None or step.now != turn.now or turn.head.clock.rate:
        return (EVERYONE,)
    listeners = {EVERYONE: Viewer("player", spectator=True), PARTY: PLAYERS}
    for ship in turn.named_ships():
        crew = Viewer("player", ships=(ship.name,), ship_ids=(ship.ship_id,))
        listeners[crew_feed(ship.ship_id)] = crew
    knew: set[str] = set()
    for feeds in _who_knew(turn, step.events, listeners):
        if EVERYONE in feeds:
            return (EVERYONE,)
        knew |= feeds
    return tuple(sorted(knew))


def _who_knew(turn: Turn, after: int, listeners: Listeners) -> Iterator[set[str]]:
    """The feeds that heard the step's events, then those that saw each record change."""
    yield _heard_events(turn, after) & listeners.keys()
    earlier = undo.before_latest_step(turn)
    read_ahead(turn, [each for each in earlier.after.values() if isinstance(each, Ship)])
    for address, old in paced(earlier.after.items()):
        new = turn.record(address)
        was = seen_of(old, earlier, listeners) if old else {}
        now = seen_of(new, turn, listeners) if new else {}
        yield {each for each in was.keys() | now.keys() if was.get(each) != now.get(each)}


def _heard_events(turn: Turn, after: int) -> set[str]:
    feeds: set[str] = set()
    for first in range(after + 1, turn.head.events + 1, limits.PAGE):
        numbers = range(first, min(first + limits.PAGE, turn.head.events + 1))
        for event in paced(feed.numbered(turn, numbers)):
            if event.type != "campaign.undone" and not feed.is_undone(turn, event):
                feeds.update(event.crew, event.onlookers)
    return feeds


@singledispatch
def seen_of(record: Record, turn: Turn, listeners: Listeners) -> dict[str, object]:
    """What each feed sees of a kind of record that can change without an event."""
    return {}


@seen_of.register
def _(ship: Ship, turn: Turn, listeners: Listeners) -> dict[str, object]:
    feeds = (*crew_feeds(ship), *(onlookers(turn, ship, ship.location) if ship.location else ()))
    return {each: ship_view(ship, turn, listeners[each]) for each in feeds if each in listeners}


@seen_of.register
def _(entry: AgendaEntry, turn: Turn, listeners: Listeners) -> dict[str, object]:
    return {each: entry for each in readers_of(turn, entry) if each in listeners}


@seen_of.register
def _(campaign: Campaign, turn: Turn, listeners: Listeners) -> dict[str, object]:
    galaxy = public_map(turn)
    return {EVERYONE: (campaign.name, campaign.house, galaxy.systems, galaxy.lanes, galaxy.sectors)}


@seen_of.register
def _(on: Notes, turn: Turn, listeners: Listeners) -> dict[str, object]:
    return {name: seen for name, it in listeners.items() if (seen := _readable(turn, it, on))}


def _readable(turn: Turn, viewer: Viewer, on: Notes) -> list[Note]:
    notes = [note for note in on.notes if viewer.hears(note.feeds)]
    return notes if notes and Sight(turn, viewer).has(on) else []
