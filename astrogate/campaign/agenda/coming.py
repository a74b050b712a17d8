"""What is coming, as one list: the agenda, and what the viewer's ships are in the middle of."""

from bisect import insort
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from astrogate import limits
from astrogate.campaign.agenda.entries import may_see
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.activity import PARTY_UNFINISHED, Activity, Repair, Sublight, Survey
from astrogate.campaign.records.agenda import (
    AGENDA_BY_TIME,
    AgendaEntry,
    entries_for,
    entries_naming,
)
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.record import HELD, TIMERS, Timed, position
from astrogate.campaign.records.ship import PARTY_BY_SUPPLIES, Ship
from astrogate.campaign.records.viewer import GM, Viewer
from astrogate.campaign.records.voyage import Voyage
from astrogate.campaign.world.visibility import activities_felt, merged, own_ships
from astrogate.common.pacing import paced
from astrogate.common.text import fold
from astrogate.rules.places import Place

START = (-1, 0)


class Coming(NamedTuple):
    at: int
    serial: int
    subject: AgendaEntry | Jump | Voyage | Repair | Survey | Sublight | Ship
    """A ship stands for its supplies running out."""


def coming(
    turn: Turn,
    viewer: Viewer,
    after: tuple[int, int],
    most: int,
    ship: str | None = None,
    entries_only: bool = False,
) -> list[Coming]:
    """The soonest that come after that time and serial."""
    entries = (
        Coming(entry.at, entry.serial, entry)
        for entry in entries_after(turn, after, most, ship, viewer)
        if may_see(turn, viewer, entry)
    )
    found = list(islice(entries, most))
    if not entries_only and viewer.is_gm and ship is None:
        _add_all_ships(turn, found, after, most)
    elif not entries_only:
        for record in paced(_own_records(turn, viewer, after, most, ship)):
            found += _expected(turn, viewer, record)
    unique = {each[:2]: each for each in found if each[:2] > after}
    return [unique[key] for key in sorted(unique)[:most]]


def entries_after(
    turn: Turn, after: tuple[int, int], page: int, ship: str | None = None, viewer: Viewer = GM
) -> Iterable[AgendaEntry]:
    """In the order of their times. Among them are all that the viewer may see."""
    if not turn.campaign.agenda:
        return ()
    if ship is not None or viewer.is_gm:
        indexes = [AGENDA_BY_TIME if ship is None else entries_naming(ship)]
    else:
        indexes = [*map(entries_for, ("players", "crew") if viewer.own_feeds else ("players",))]
    return merged(turn, AgendaEntry, indexes, _position(after), page)


def _position(after: tuple[int, int]) -> str:
    return "" if after == START else "".join(map(position, after))


def _own_records(
    turn: Turn, viewer: Viewer, after: tuple[int, int], most: int, ship: str | None
) -> list[Timed]:
    """The viewer's ships whose supplies may be next to run out, and what its ships are doing."""
    if ship is None and viewer.crews_the_party:
        using = turn.scan(Ship, PARTY_BY_SUPPLIES, _position(after), page=most)
        doing = list(turn.scan(Activity, PARTY_UNFINISHED, page=limits.PAGE))
        turn.prefetch(each.ship_address for each in doing if isinstance(each, Jump | Voyage))
        return [*islice(using, most), *doing]
    ships = own_ships(turn, viewer) if ship is None else turn.ships([fold(ship)])
    own = list(filter(viewer.crews, ships))
    return [*own, *activities_felt(turn, viewer, *own)]


def _add_all_ships(turn: Turn, found: list[Coming], after: tuple[int, int], most: int) -> None:
    """Add what every ship is in the middle of.

    Nothing ends before its timer is due, so a large fleet's later timers need not be read.
    """
    timers = turn.scan(Timed, TIMERS, page=most + 1)
    first = list(islice(timers, most))
    turn.prefetch_activities(turn.ships(fold(it.ship) for it in first if isinstance(it, Jump)))
    for record in chain(turn.scan(Timed, HELD), first, timers):
        if len(found) >= most and record.due and record.due.at > found[most - 1].at:
            break
        for each in _expected(turn, GM, record):
            if len(found) >= most and each[:2] > found[most - 1][:2]:
                # Its voyage ends later still, so its ship need not be read.
                break
            if each[:2] > after:
                insort(found, each, key=lambda it: it[:2])


def _expected(turn: Turn, viewer: Viewer, record: Timed) -> Iterator[Coming]:
    """When the record is expected to end.

    By the plan, and never by the dice: a jump's secret outcome must not show in its time.
    """
    if isinstance(record, Ship) and record.supplies and record.due:
        yield Coming(turn.now + record.supplies.left_at(turn.now), record.ship_id, record)
    elif isinstance(record, Survey | Sublight):
        yield Coming(record.ends_at, record.serial, record)
    elif isinstance(record, Repair) and record.due and not record.waiting_for:
        more_checks = max(0, record.terms.successes_needed - record.successes - 1)
        at = record.due.at + more_checks * record.terms.seconds_per_check
        yield Coming(at, record.serial, record)
    elif isinstance(record, Voyage) and record.held:
        yield from _end_of_voyage(viewer, record, turn.ship_of(record).location, turn.now)
    elif isinstance(record, Jump) and not record.waiting_for and not record.redirected_by:
        yield from _end_of_jump(turn, viewer, record)


def _end_of_jump(turn: Turn, viewer: Viewer, jump: Jump) -> Iterator[Coming]:
    course = jump.plotted_course if viewer.is_gm else jump.known_course
    if viewer.is_gm and jump.ambush:
        yield Coming(course.departs_at + jump.ambush.after, jump.serial, jump)
    elif _knows_the_time(viewer, jump):
        at = max(turn.now, course.arrives_at)
        yield Coming(at, jump.serial, jump)
        standing_order = turn.ship_of(jump).standing_order
        if standing_order and isinstance(voyage := turn.record(standing_order), Voyage):
            yield from _end_of_voyage(viewer, voyage, course.to, at)


def _knows_the_time(viewer: Viewer, jump: Jump) -> bool:
    """Whether the viewer may know when the jump ends.

    The time of a course that the crew does not know would tell how far it leads.
    """
    if not viewer.crews(jump):
        return jump.riders_know
    return bool(jump.departed_seq) or jump.known_course.known_to(viewer)


def _end_of_voyage(
    viewer: Viewer, voyage: Voyage, port: Place | None, leaves_at: int
) -> Iterator[Coming]:
    """When the voyage is expected to end.

    Only while its plan goes on from that port. From anywhere else it is planned again.
    """
    goes_on = port and voyage.ahead and voyage.ahead[0].origin == port.key
    if goes_on and voyage.plan_is_known_to(viewer):
        yield Coming(leaves_at + sum(leg.seconds for leg in voyage.ahead), voyage.serial, voyage)
