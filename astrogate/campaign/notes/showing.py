"""Notes that show by themselves: when a crew comes out, and half way through its jump."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from astrogate import limits
from astrogate.campaign.core import quota
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.notes import lookup
from astrogate.campaign.notes.lookup import HYPERSPACE, Found
from astrogate.campaign.notes.rolling import filled_in
from astrogate.campaign.records.activity import unfinished
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.note import HalfWay, Notes, ShownNote
from astrogate.campaign.records.record import FirstIn, Read
from astrogate.campaign.records.riders import ShipRef
from astrogate.campaign.records.ship import Ship, noted_at
from astrogate.campaign.records.viewer import BEHIND_THE_SCENES, GM, crew_feeds
from astrogate.campaign.world.courses import as_mapped
from astrogate.campaign.world.maps import galaxy_for
from astrogate.campaign.world.visibility import has_crew
from astrogate.rules.places import Place

CREWS_NAMED = 5


def on_arrival(turn: Turn, jump: Jump, place: Place) -> None:
    """Show the notes about the place and the ships there, if the jump has a crew aboard."""
    if not turn.campaign.notes or not (crews := _crews(turn, jump)):
        return
    own = set(jump.ship_ids)
    there = turn.scan(Ship, noted_at(place)) if turn.campaign.noted_ships else ()
    ships = list(islice((each for each in there if each.ship_id not in own), limits.NOTES_SHOWN))
    things = [
        *lookup.around(as_mapped(galaxy_for(turn, GM), place)),
        *map(lookup.about_ship, ships),
    ]
    if noted := lookup.stored(turn, things):
        _show(turn, jump, crews, noted, {each.ship_id for each in ships if each.unseen})


def reads_on_arrival(turn: Turn, jump: Jump) -> Iterator[Read]:
    """What is worth reading before the jump's timer."""
    campaign = turn.campaign
    if campaign.noted_hyperspace:
        yield HalfWay.address_for(jump.serial)
    if campaign.notes and _crews(turn, jump):
        yield from (each.address for each in lookup.around(jump.comes_out))
        if campaign.noted_ships:
            yield FirstIn(noted_at(jump.comes_out), limits.NOTES_SHOWN)


def on_due(turn: Turn, timer: HalfWay) -> None:
    turn.put(replace(timer, due=None))
    jump = turn.need(Jump, Jump.address_for(timer.jump))
    if crews := _crews(turn, jump):
        _show(turn, jump, crews, lookup.stored(turn, [HYPERSPACE]))


def keep_timers(turn: Turn) -> None:
    """Give each crew's jump that has changed its timer, while hyperspace has notes."""
    if turn.campaign.noted_hyperspace and not turn.head.undoing:
        _time(turn, [each for each in turn.after.values() if type(each) is Jump])


def time_all_jumps(turn: Turn) -> None:
    """Set or clear the timers of the jumps under way, as hyperspace gains or loses its notes."""
    _time(turn, list(turn.scan(Jump, unfinished(Jump.prefix), page=limits.PAGE)))


def _time(turn: Turn, jumps: Sequence[Jump]) -> None:
    turn.prefetch(HalfWay.address_for(each.serial) for each in jumps)
    for jump in jumps:
        timer, course = turn.get(HalfWay, jump.serial), jump.known_course
        at = course.departs_at + course.plot.travel_seconds // 2
        is_flying = jump.departed_seq and not jump.is_over
        if not (is_flying and turn.campaign.noted_hyperspace and _crews(turn, jump)):
            if timer:
                turn.delete(timer)
        elif (timer.due and timer.due.at != max(at, turn.now)) if timer else at > turn.now:
            turn.put(HalfWay(jump=jump.serial, due=turn.timer(at)))


def _crews(turn: Turn, jump: Jump) -> list[ShipRef]:
    """The ships of a jump that have a crew."""
    ships = [ShipRef(jump.ship, jump.ship_id, jump.party), *jump.riders]
    return [each for each in ships if has_crew(turn, each)]


def _show(
    turn: Turn,
    jump: Jump,
    crews: list[ShipRef],
    things: Iterable[Notes],
    hidden_ships: Iterable[int] = (),
) -> None:
    aboard = _feeds(crews)
    # Each note is listed in each feed, and a convoy's hangars may hold thousands of ships.
    named = (each for each in crews if each.key in turn.head.named_ships)
    logs = _feeds([*crews[: limits.LOGS_A_NOTE], *named, *[it for it in crews if it.party][:1]])
    ships = tuple(dict.fromkeys((*jump.ships_seen_by(GM)[:1], *crews[:CREWS_NAMED])))
    for on, note in _waiting(turn, things, aboard):
        is_withheld = on.ship_id in hidden_ships
        if is_withheld and note.crew:
            continue
        occasion = f"{on.topic} {on.name} {jump.ship} {turn.now}"
        if (text := filled_in(turn, note.text, occasion, by_gm=not note.crew)) is None:
            continue
        told = logs if note.audience == "players" else [it for it in aboard if it in note.feeds]
        is_news = note.once or text != note.text or on.topic == "hyperspace"
        shown = ShownNote(note.serial, on.topic, on.name, text, ships, is_news)
        feeds = () if is_withheld else tuple(told)
        turn.emit("note.shown", shown, feeds, (BEHIND_THE_SCENES,) if is_news and not feeds else ())
        turn.happened_to_crew = True
        if note.once and not (is_withheld and told):
            on = turn.need(Notes, on.address)
            notes = (replace(it, shown=True) if it == note else it for it in on.notes)
            turn.put(replace(on, notes=tuple(notes)))


def _feeds(ships: list[ShipRef]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(feed for ship in ships for feed in crew_feeds(ship)))


def _waiting(turn: Turn, things: Iterable[Notes], aboard: tuple[str, ...]) -> list[Found]:
    """The notes that are to show. Each kind has its own limit, so none crowds another out."""
    found = [Found(on, note) for on in things for note in on.notes if not note.shown]
    secret, public = (
        [each for each in found if not each.note.crew and each.note.audience == audience]
        for audience in ("gm", "players")
    )
    by_crews = [
        each
        for each in (() if quota.is_kept_for_gm(turn.head) else found)
        if each.note.crew and (each.note.audience == "players" or set(aboard) & set(each.note.crew))
    ]
    most = limits.NOTES_SHOWN
    return [*public[:most], *by_crews[: limits.CREW_NOTES_A_THING], *secret[:most]]
