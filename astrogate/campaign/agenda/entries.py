"""Finding entries on the agenda, who may see them, and taking them off."""

from msgspec.structs import replace

from astrogate import limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.notes.rolling import without_tables
from astrogate.campaign.records.agenda import (
    AGENDA,
    PLAYERS_ENTRIES,
    AgendaEntry,
    Revocation,
)
from astrogate.campaign.records.viewer import (
    EVERYONE,
    Viewer,
    crew_feeds,
)
from astrogate.campaign.world.visibility import in_sight
from astrogate.common.text import fold
from astrogate.errors import Conflict, Fix, Forbidden, NotFound

SOMEONE_ELSES = "Whoever scheduled it is told why."
REVOKED = "The token that scheduled it has been revoked."


def all_entries(turn: Turn, index: str = AGENDA) -> list[AgendaEntry]:
    if not turn.campaign.agenda:
        return []
    return list(turn.scan(AgendaEntry, index, page=limits.AGENDA + 1))


def feeds_of(turn: Turn, entry: AgendaEntry) -> tuple[str, ...]:
    """The players who may know of it."""
    if entry.audience != "crew":
        return (EVERYONE,) if entry.audience == "players" else ()
    return crew_feeds(turn.ship_called(entry.crew_of or entry.ship or ""))


def readers_of(turn: Turn, entry: AgendaEntry) -> tuple[str, ...]:
    """The players who may read it before it is due. A message to a crew is still on its way."""
    is_a_message = entry.crew_of and entry.kind == "note" and not entry.author
    return () if is_a_message else feeds_of(turn, entry)


def as_known_to(turn: Turn, viewer: Viewer, entry: AgendaEntry) -> AgendaEntry:
    """The entry without the GM's tables, or what only the token that scheduled it may know."""
    if entry.note and not (viewer.is_gm or entry.author):
        return replace(entry, note=without_tables(turn, entry.note))
    if viewer.is_gm or not entry.is_order or viewer.own_feeds == entry.acts_as.own_feeds:
        return entry
    order = entry.order
    if "with" in order:
        convoy = turn.ships(map(fold, order["with"]))
        order = order | {"with": [it.name for it in convoy if in_sight(turn, viewer, it)]}
    return replace(entry, order=order, failure=entry.failure and SOMEONE_ELSES)


def is_revoked(turn: Turn, entry: AgendaEntry) -> bool:
    revocation = entry.author and turn.get(Revocation, entry.author.serial)
    return bool(revocation and entry.serial <= revocation.last_entry)


def may_see(turn: Turn, viewer: Viewer, entry: AgendaEntry) -> bool:
    return viewer.is_gm or (viewer.hears(readers_of(turn, entry)) and not is_revoked(turn, entry))


def may_change(viewer: Viewer, entry: AgendaEntry) -> bool:
    return viewer.is_gm or bool(entry.author and entry.author.serial == viewer.serial)


def seen_entry(turn: Turn, viewer: Viewer, identifier: str) -> AgendaEntry:
    serial = turn.number_of(AgendaEntry, identifier)
    entry = turn.get(AgendaEntry, serial) if serial else None
    if entry and may_see(turn, viewer, entry):
        return entry
    lists = Fix("GET /v1/agenda lists them.", "Type “agenda” to list them.", "")
    raise NotFound("There is no such entry on the agenda.", fix=lists, code="no_such_id")


def own_entry(turn: Turn, viewer: Viewer, identifier: str) -> AgendaEntry:
    entry = seen_entry(turn, viewer, identifier)
    if not may_change(viewer, entry):
        raise Forbidden(
            "Only whoever put that on the agenda may change it. Ask the GM.", code="not_your_entry"
        )
    return entry


def add(turn: Turn, entry: AgendaEntry) -> AgendaEntry:
    if turn.campaign.agenda >= limits.AGENDA:
        raise Conflict(
            f"The agenda has at most {limits.AGENDA:,} entries. Remove one first.",
            code="limit_reached",
        )
    turn.put(replace(turn.campaign, agenda=turn.campaign.agenda + 1))
    return turn.add(entry)


def remove(turn: Turn, entry: AgendaEntry) -> None:
    turn.delete(entry)
    turn.put(replace(turn.campaign, agenda=turn.campaign.agenda - 1))


def remove_for_token(turn: Turn, token: Viewer) -> None:
    """Remove the entries of a player's token that is being revoked."""
    if token.is_gm:
        return
    turn.put(Revocation(token.serial, turn.head.serial))
    for entry in all_entries(turn, PLAYERS_ENTRIES):
        if entry.author and entry.author.serial == token.serial:
            remove_revoked(turn, entry)


def remove_revoked(turn: Turn, entry: AgendaEntry) -> None:
    remove(turn, entry)
    turn.emit("agenda.failed", replace(entry, due=None, every=None, failure=REVOKED))
