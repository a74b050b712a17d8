"""Putting an entry on the agenda, changing it and cancelling it."""

from fractions import Fraction

from msgspec.structs import replace

from astrogate import limits
from astrogate.campaign.agenda import entries
from astrogate.campaign.agenda.trial import check_possible, with_risk_judged
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.notes.rolling import check_marks
from astrogate.campaign.order_types import AgendaOrder
from astrogate.campaign.records.agenda import PLAYERS_ENTRIES, AgendaEntry, Author, EntryKind
from astrogate.campaign.records.viewer import Viewer
from astrogate.campaign.world.places import place_meant
from astrogate.campaign.world.visibility import crewed_ship, has_crew
from astrogate.common.durations import DAY, spoken_duration
from astrogate.common.types import Json
from astrogate.errors import Conflict, Forbidden, Invalid

NOTE_FIELDS = ("note", "audience", "ship", "place")
CHANGE_THE_RISK = {"jump", "voyage", "every", "until"}


def schedule(turn: Turn, viewer: Viewer, order: AgendaOrder) -> AgendaEntry:
    if viewer.spectator:
        raise Forbidden("This token only watches. Ask the GM for one that plays.", code="spectator")
    if not (order.at or order.after):
        raise Invalid("at", "Give `at`, a date such as `Day 30`, or `in`, such as `3 days`.")
    if not (order.note or order.jump or order.voyage):
        raise Invalid("note", "Give a `note`, a `jump` or a `voyage`.")
    author = Author(viewer.serial, viewer.label, viewer.ships, viewer.ship_ids)
    blank = AgendaEntry(
        serial=turn.next_serial(),
        kind="note",
        at=turn.now,
        author=None if viewer.is_gm else author,
        audience="gm" if viewer.is_gm else "players",
    )
    entry = entries.add(turn, _changed(turn, viewer, blank, order))
    turn.undo_label = f"scheduling {label(entry)}"
    return entry


def edit(turn: Turn, viewer: Viewer, identifier: str, order: AgendaOrder) -> AgendaEntry:
    entry = entries.own_entry(turn, viewer, identifier)
    turn.undo_label = f"changing {label(entry)} on the agenda"
    return turn.put(_changed(turn, viewer, entry, order))


def cancel(turn: Turn, viewer: Viewer, identifier: str) -> AgendaEntry:
    entry = entries.own_entry(turn, viewer, identifier)
    turn.undo_label = f"taking {label(entry)} off the agenda"
    entries.remove(turn, entry)
    return entry


def follow_the_calendar(turn: Turn) -> None:
    """Count again the repeats that were given in weeks, months or years, whose lengths changed."""
    for entry in entries.all_entries(turn):
        if not entry.period or not entry.every:
            continue
        every = max(limits.QUICKEST_REPEAT, entry.period.seconds(turn.house))
        if every != entry.every and entry.at != entry.first_at and not entry.held:
            at = max(turn.now + 1, entry.at - entry.every + every)
            entry = replace(entry, at=at, due=turn.timer(at))
        turn.put(replace(entry, every=every))


def label(entry: AgendaEntry) -> str:
    return f"{entry.ship}'s {entry.kind}" if entry.ship else "a note"


def _changed(turn: Turn, viewer: Viewer, entry: AgendaEntry, order: AgendaOrder) -> AgendaEntry:
    entry = _with_times(turn, entry, order)
    of_a_note = [field for field in NOTE_FIELDS if field in order.given]
    if order.jump and order.voyage:
        raise Invalid("voyage", "Give either `jump` or `voyage`.")
    if order.jump or order.voyage:
        if of_a_note or entry.note:
            raise Invalid(
                of_a_note[0] if of_a_note else "jump" if order.jump else "voyage",
                "An entry is either a note or an order. Make one entry for each.",
            )
        kind: EntryKind = "jump" if order.jump else "voyage"
        entry = _with_order(turn, entry, kind, order.jump or order.voyage or {})
    elif of_a_note and entry.is_order:
        raise Invalid(of_a_note[0], f"That entry is an order. To change it, give `{entry.kind}`.")
    elif of_a_note:
        entry = _with_note(turn, viewer, entry, order)
    if "arrive_by" in entry.order and (entry.every or entry.order["arrive_by"] <= entry.at):
        raise Invalid(
            "voyage/arrive_by",
            "A voyage can have `arrive_by` only if it leaves once, and before that time.",
        )
    if not viewer.is_gm:
        _check_players_share(turn, entry)
    if order.accept_risk is not None:
        if not entry.is_order:
            raise Invalid("accept_risk", "Only a jump or a voyage has a risk. Leave it out.")
        entry = replace(entry, order=entry.order | {"accept_risk": order.accept_risk})
    if entry.is_order and order.given.keys() & CHANGE_THE_RISK:
        entry = with_risk_judged(turn, entry)
    return entry


def _check_players_share(turn: Turn, entry: AgendaEntry) -> None:
    """Refuse an entry that takes the players past their share.

    The players must leave the GM room on the agenda, and in an advance.
    """
    others = entries.all_entries(turn, PLAYERS_ENTRIES)
    theirs = [entry, *(each for each in others if each.serial != entry.serial)]
    if len(theirs) > limits.PLAYERS_AGENDA:
        raise Conflict(
            f"The players have at most {limits.PLAYERS_AGENDA} entries on the agenda. "
            "Remove one first.",
            code="limit_reached",
        )
    if sum(Fraction(DAY, each.every) for each in theirs if each.every) > limits.PLAYERS_RUNS_A_DAY:
        raise Conflict(
            f"The players' repeats may fall due at most {limits.PLAYERS_RUNS_A_DAY} times a day "
            "in all. Repeat it less often, or remove another.",
            code="limit_reached",
        )


def _with_times(turn: Turn, entry: AgendaEntry, order: AgendaOrder) -> AgendaEntry:
    if order.at and order.after:
        raise Invalid("in", "Give either `at` or `in`.")
    if order.at or order.after:
        at = turn.now + turn.length(order.after) if order.after else 0
        at = turn.game_time(order.at, "at") if order.at else at
        if at <= turn.now:
            raise Invalid("at" if order.at else "in", _too_early(turn, at))
        first_at = None if order.after and order.after == order.every else at
        entry = replace(entry, at=at, first_at=first_at, due=turn.timer(at), held=False)
    if "every" in order.given:
        every = order.every.seconds(turn.house) if order.every else None
        if every is not None and every < limits.QUICKEST_REPEAT:
            quickest = spoken_duration(limits.QUICKEST_REPEAT)
            raise Invalid("every", f"That repeat is too quick. Give {quickest} or more.")
        period = order.every if order.every and order.every.fixed != every else None
        entry = replace(entry, every=every, period=period, until=entry.until if every else None)
        if not (order.at or order.after):
            entry = replace(entry, first_at=entry.at)
    if "until" in order.given:
        entry = replace(entry, until=turn.game_time(order.until, "until") if order.until else None)
    if entry.until is not None and not entry.every:
        raise Invalid("until", "`until` ends a repeat. Give `every` too, or leave `until` out.")
    if entry.until is not None and entry.until < entry.at:
        raise Invalid(
            "until", f"The repeat would end before it begins. Give {turn.date(entry.at)} or later."
        )
    return entry


def _too_early(turn: Turn, at: int) -> str:
    now = turn.date(turn.now)
    if at == turn.now:
        return f"It is {now} already. Give a later time."
    year = ", with its year if that is not this one" if turn.house.calendar else ""
    return f"That time has passed: it is now {now}. Give a later one{year}."


def _with_order(turn: Turn, entry: AgendaEntry, kind: EntryKind, body: Json) -> AgendaEntry:
    ship = crewed_ship(turn, entry.acts_as, body["ship"])
    if "arrive_by" in body:
        body = body | {"arrive_by": turn.game_time(body["arrive_by"], f"{kind}/arrive_by")}
    entry = replace(
        entry,
        kind=kind,
        order=body,
        ship=ship.name,
        ship_id=ship.ship_id,
        audience="crew" if entry.author else "gm",
    )
    check_possible(turn, entry)
    return entry


def _with_note(turn: Turn, viewer: Viewer, entry: AgendaEntry, order: AgendaOrder) -> AgendaEntry:
    if order.audience == "gm" and not viewer.is_gm:
        raise Forbidden(
            "Only the GM keeps notes from the players. Leave `audience` out.", code="gm_only"
        )
    name = order.ship if "ship" in order.given else entry.ship
    ship = crewed_ship(turn, viewer, name) if name else None
    place = entry.place if ship else None
    if order.place:
        place = place_meant(turn, viewer, order.place, "place", order.off_map, ship)
    elif "place" in order.given:
        place = None
    if bool(ship) != bool(place):
        raise Invalid("place" if ship else "ship", "A deadline needs both `ship` and `place`.")
    is_secret = (order.audience or entry.audience) == "gm"
    crew_of = None if order.audience else entry.crew_of
    if isinstance(order.audience, dict):
        crew_of = crewed_ship(turn, viewer, order.audience["ship"]).name
    if ship and crew_of not in (None, ship.name):
        cause = f"{ship.name}'s deadline would tell another crew where it is. Make it a note."
        raise Invalid("audience", cause)
    if order.note and order.note != entry.note:
        check_marks(turn, order.note, "note", by_gm=is_secret or not entry.author)
    # Crews know different things, so where one of them is due is its own business.
    is_a_crews = ship and has_crew(turn, ship)
    return replace(
        entry,
        kind="deadline" if ship else "note",
        note=order.note or entry.note,
        ship=ship.name if ship else None,
        ship_id=ship.ship_id if ship else 0,
        place=place,
        audience="gm" if is_secret else "crew" if is_a_crews or crew_of else "players",
        crew_of=crew_of,
        author=None if is_secret else entry.author,
    )
