"""Adding, changing and deleting notes, one at a time or with a map."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from astrogate import limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.notes import lookup, showing
from astrogate.campaign.notes.lookup import Found
from astrogate.campaign.notes.rolling import check_marks, tables_named
from astrogate.campaign.order_types import NoteOrder
from astrogate.campaign.records.note import Audience, Note, Notes
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import GM, Viewer, crew_feeds
from astrogate.common.pacing import paced
from astrogate.errors import Conflict, Forbidden, Invalid
from astrogate.galaxy.map_data import MapNote
from astrogate.rules.places import Place


def add(turn: Turn, viewer: Viewer, order: NoteOrder) -> Found:
    if viewer.spectator:
        raise Forbidden("This token only watches. Ask the GM for one that plays.", code="spectator")
    for field in ("about", "text"):
        if not getattr(order, field):
            raise Invalid(field, f"A note needs `{field}`.")
    crew = () if viewer.is_gm else _crew_of(turn, viewer)
    blank = Note(turn.next_serial(), "", "crew" if crew else "gm", crew)
    found = _put(turn, viewer, None, _changed(turn, viewer, blank, order), order)
    turn.undo_label = f"the note about {found.on.name}"
    return found


def edit(turn: Turn, viewer: Viewer, identifier: str, order: NoteOrder) -> Found:
    on, note = _own_note(turn, viewer, identifier)
    turn.undo_label = f"changing a note about {on.name}"
    return _put(turn, viewer, on, _changed(turn, viewer, note, order), order)


def delete(turn: Turn, viewer: Viewer, identifier: str) -> Found:
    on, note = _own_note(turn, viewer, identifier)
    turn.undo_label = f"deleting a note about {on.name}"
    store(turn, on, [each for each in on.notes if each != note])
    return Found(on, note)


def _own_note(turn: Turn, viewer: Viewer, identifier: str) -> Found:
    found = lookup.seen_note(turn, viewer, identifier)
    if not found.note.is_changeable_by(viewer):
        raise Forbidden("Only whoever wrote that note may change it.", code="not_your_entry")
    return found


def _crew_of(turn: Turn, viewer: Viewer) -> tuple[str, ...]:
    """The feeds of every token that crews one of this token's ships."""
    shared = (feed for it in turn.named_ships() if viewer.crews(it) for feed in crew_feeds(it))
    return tuple(dict.fromkeys((*viewer.own_feeds, *shared)))


def _changed(turn: Turn, viewer: Viewer, note: Note, order: NoteOrder) -> Note:
    if order.audience == ("gm" if note.crew else "crew"):
        whose, choice = ("A crew's", "crew") if note.crew else ("The GM's", "gm")
        raise Invalid(
            "audience", f"{whose} note is for `{choice}` or `players`. Give one of those."
        )
    if order.text and order.text != note.text:
        if note.crew and len(order.text) > limits.NOTE_LENGTH:
            cause = f"A crew's note has at most {limits.NOTE_LENGTH} characters. Split it."
            raise Invalid("text", cause, code="limit_reached")
        check_marks(turn, order.text, "text", by_gm=not note.crew, also=note.tables)
        note = replace(note, text=order.text, tables=tables_named([order.text]))
    if order.once is not None:
        note = replace(note, once=order.once, shown=False)
    return replace(note, audience=order.audience or note.audience, imported=False)


def _put(turn: Turn, viewer: Viewer, old: Notes | None, note: Note, order: NoteOrder) -> Found:
    thing = lookup.thing_meant(turn, viewer, order.about, "about") if order.about else old
    assert thing
    if old and old.key != thing.key:
        store(turn, old, [each for each in old.notes if each.serial != note.serial])
    on = turn.get(Notes, thing.key) or thing
    notes = [note, *(each for each in on.notes if each.serial != note.serial)]
    # A player is refused only for notes that it can read.
    _check_room(on, [it for it in notes if bool(it.crew) == bool(note.crew)], viewer)
    return Found(store(turn, on, notes), note)


def _check_room(on: Notes, notes: Sequence[Note], viewer: Viewer | None = None) -> None:
    """Refuse too many notes about one thing. They are all the GM's, or all by crews."""
    by_crews = any(each.crew for each in notes)
    most = limits.CREW_NOTES_A_THING if by_crews else limits.NOTES_A_THING
    if sum(not viewer or viewer.hears(each.feeds) for each in notes) > most:
        cause = f"{'A crew' if by_crews else 'The GM'} has at most {most} notes about {on.name}."
        raise Conflict(f"{cause} Delete one first.", code="limit_reached")


def store(turn: Turn, on: Notes, notes: Iterable[Note]) -> Notes:
    """Give a thing those notes in place of its own."""
    new = replace(on, notes=tuple(sorted(notes, key=lambda note: note.serial)))
    _count(turn, [on], [new])
    _write(turn, new)
    if on.ship and bool(new.notes) != (ship := turn.ship_called(on.ship)).noted:
        turn.put(replace(ship, noted=bool(new.notes)))
        noted_ships = turn.campaign.noted_ships + (1 if new.notes else -1)
        turn.put(replace(turn.campaign, noted_ships=noted_ships))
    if on.topic == "hyperspace" and bool(new.notes) != turn.campaign.noted_hyperspace:
        turn.put(replace(turn.campaign, noted_hyperspace=bool(new.notes)))
        showing.time_all_jumps(turn)
    return new


def forget(turn: Turn, on: Notes, ship: Ship) -> None:
    """Delete the notes about a ship that is being deleted."""
    store(turn, on, ())


def _write(turn: Turn, on: Notes) -> None:
    turn.write(on.address, turn.record(on.address), on if on.notes else None)


def _count(turn: Turn, old: Sequence[Notes], new: Sequence[Notes]) -> None:
    """Keep the campaign's counts, or refuse. The players' share is apart from the GM's."""

    def gained(by_crews: bool) -> int:
        had, has = (
            sum(bool(it.crew) == by_crews for on in records for it in on.notes)
            for records in (old, new)
        )
        return has - had

    campaign, gms, crews = turn.campaign, gained(False), gained(True)
    if gms > 0 and campaign.notes - campaign.crews_notes + gms > limits.NOTES:
        cause = f"The GM has at most {limits.NOTES:,} notes. Delete some first."
        raise Conflict(cause, code="limit_reached")
    if crews > 0 and campaign.crews_notes + crews > limits.CREWS_NOTES:
        cause = f"The players have at most {limits.CREWS_NOTES:,} notes. Delete one first."
        raise Conflict(cause, code="limit_reached")
    if gms or crews:
        total = campaign.notes + gms + crews
        turn.put(replace(campaign, notes=total, crews_notes=campaign.crews_notes + crews))


class NotesChanged(NamedTuple):
    added: int = 0
    removed: int = 0
    for_players: int = 0
    """Of those that were added."""


def import_notes(turn: Turn, by_system: dict[Place, list[MapNote]]) -> NotesChanged:
    """Replace the notes that earlier imports gave these systems. Those written by hand stay."""
    things = list(map(lookup.about_system, paced(by_system)))
    turn.prefetch(each.address for each in things)
    first, old, new = turn.head.serial + 1, [], []
    serials = count(first)
    for thing, given in paced(zip(things, by_system.values(), strict=True)):
        on = turn.get(Notes, thing.key) or thing
        wanted = {(it.text, it.for_players): it for it in given}
        notes = [it for it in on.notes if not it.imported or _as_given(it) in wanted]
        for each in notes:
            # A note that the GM has since made secret, or shared, stays so.
            for is_public in () if each.crew else (False, True):
                wanted.pop((each.text, is_public), None)
        notes += [_imported(next(serials), each) for each in wanted.values()]
        if tuple(notes) != on.notes:
            _check_room(on, [each for each in notes if not each.crew])
            old.append(on)
            new.append(replace(on, notes=tuple(notes)))
    _count(turn, old, new)
    turn.update_head(serial=next(serials) - 1)
    for on in paced(new):
        _write(turn, on)
    added = [note for on in new for note in on.notes if note.serial >= first]
    removed = sum(len(on.notes) for on in old) + len(added) - sum(len(on.notes) for on in new)
    return NotesChanged(len(added), removed, sum(it.audience == "players" for it in added))


def _as_given(note: Note) -> tuple[str, bool]:
    return note.text, note.audience == "players"


def _imported(serial: int, given: MapNote) -> Note:
    audience: Audience = "players" if given.for_players else "gm"
    tables = tables_named([given.text])
    return Note(serial, given.text, audience, tables=tables, once=given.once, imported=True)


def notes_for_export(turn: Turn) -> dict[str, list[MapNote]]:
    """The GM's notes on systems, by the system's key."""
    notes: dict[str, list[MapNote]] = {}
    for on, note in paced(lookup.notes_after(turn, GM, 0, limits.PAGE)):
        if on.place and not note.crew:
            notes.setdefault(on.place.key, []).append(MapNote(*_as_given(note), note.once))
    return notes
