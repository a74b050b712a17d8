"""Carrying a new name, or a system's last facts, to every record that refers to the ship or place.

No kind of record is named here: each declares its references by the types of its fields. Events
are never rewritten, so the feed tells of things by the names that they had at the time.
"""

from itertools import islice
from typing import Any

from msgspec.structs import replace

from astrogate import limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.record import Record
from astrogate.campaign.records.references import Visit, key_in, references, referring_to, rewritten
from astrogate.campaign.records.ship import SHIPS, Ship
from astrogate.campaign.records.viewer import GM
from astrogate.campaign.world.charts import charts_of, secrets_known
from astrogate.campaign.world.maps import galaxy_for
from astrogate.campaign.world.visibility import current_activities, has_crew
from astrogate.common.pacing import paced
from astrogate.common.references import Refers
from astrogate.common.text import fold, key_of
from astrogate.errors import Invalid
from astrogate.rules.places import Place


def rename_ship(turn: Turn, ship: Ship, name: str) -> Ship:
    """Rename a ship. If players cannot see it, what they knew of it keeps the old name."""
    renamed = replace(ship, name=name)
    if renamed.key != ship.key and (other := turn.get(Ship, renamed.key)):
        raise Invalid(
            "rename",
            f"There is a ship named {other.name}. Use another name.",
            code="already_exists",
        )
    is_secret = ship.unseen and not has_crew(turn, ship)
    records = _with_history(turn, "ship", ship.key)
    turn.delete(ship)
    turn.put(renamed)
    for record in paced(records):
        withheld = is_secret and _players_may_know(turn, record)
        if not (withheld and record.is_history):
            _rewrite(turn, record, renaming_ship(ship, name, typed_too=not withheld))
    return turn.need(Ship, renamed.address)


def renaming_ship(ship: Ship, name: str, typed_too: bool = True) -> Visit:
    def visit(kind: Refers, value: Any, ship_id: int | None) -> Any:
        if not _means(kind, value, "ship", ship.key) or (ship_id and ship_id != ship.ship_id):
            return value
        return {"key": key_of(name), "typed": name if typed_too else value}.get(kind.by, name)

    return visit


def follow_system(
    turn: Turn, old: Place, new: Place, hidden: bool, is_discovery: bool = False
) -> None:
    """Pass on a system's new name, before the edit that leaves it `hidden` or not.

    A hidden system's new name is a secret. What players may know follows it under its old name,
    unless they know the way there. A discovery's copies take its facts as well as its name.
    """
    is_revealed = not hidden and old.key in galaxy_for(turn, GM).hidden
    if old.name == new.name and not (is_revealed or is_discovery):
        return
    records = _with_history(turn, "place", old.key)
    # All are judged first, since the rewriting changes what the ships know.
    secret = [hidden and _would_tell(turn, record, old.key) for record in paced(records)]
    for record, withheld in paced(zip(records, secret, strict=True)):
        _rewrite(turn, record, _renaming_place(old.key, new, withheld, is_discovery))
    rename_charts(turn, old.name, new.name)


def _renaming_place(old_key: str, new: Place, withheld: bool, is_discovery: bool) -> Visit:
    def visit(kind: Refers, value: Any, _: int | None) -> Any:
        if not _means(kind, value, "place", old_key):
            return value
        if kind.by == "copy":
            shown, secret = (value.name, new.name) if withheld else (new.name, None)
            facts = new if is_discovery and not withheld else value
            return replace(facts, name=shown, renamed=secret, apart=False)
        return new.key if kind.by == "key" else value if withheld else new.name

    return visit


def rename_charts(turn: Turn, old: str, new: str) -> None:
    """Rename the charts of a system or a lane, also in the copy of a ship that its jump keeps."""
    old_key = fold(old)

    def visit(kind: Refers, value: Any, _: int | None) -> Any:
        if kind.by == "key":
            return fold(new) if value == old_key else value
        if not value.has_chart(old):
            return value
        return value.with_charts(new if key_of(it) == old_key else it for it in value.charts)

    for ship in paced(list(turn.scan(Ship, SHIPS, page=limits.PAGE)) if old != new else ()):
        if old_key in charts_of(ship) or old_key in ship.visited:
            for record in (ship, *current_activities(turn, ship)):
                _rewrite(turn, record, visit, charts=True)


def keep_last_facts(turn: Turn, system: Place) -> None:
    """Bring up to date the copies of a system that leaves the map."""

    def visit(kind: Refers, value: Any, _: int | None) -> Any:
        if kind.by != "copy" or not _means(kind, value, "place", system.key):
            return value
        return replace(system, name=value.name, renamed=value.renamed)

    for record in paced(records_naming(turn, "place", system.key)):
        _rewrite(turn, record, visit)


def records_naming(turn: Turn, what: str, key: str) -> list[Record]:
    """The records that name it, without history and without tokens, which undo does not touch."""
    found = turn.scan(Record, referring_to(what, key), page=limits.PAGE)
    return [record for record in found if record.undoable]


def _with_history(turn: Turn, what: str, key: str) -> list[Record]:
    """The same with the latest history, and any that is still needed, such as a long trail."""
    records = records_naming(turn, what, key)
    history = turn.scan(Record, referring_to(what, key, True), reverse=True, page=limits.PAGE)
    needed = [address for record in records for address in record.refers_to()]
    turn.prefetch(needed)
    more = [*islice(history, limits.RENAMED_HISTORY), *filter(None, map(turn.record, needed))]
    return list({record.address: record for record in records + more}.values())


def _means(kind: Refers, value: Any, what: str, key: str) -> bool:
    return kind.to == what and key_in(kind, value) == key


def _players_may_know(turn: Turn, record: Record) -> bool:
    if record.told_to != "crews":
        return record.told_to == "players"
    ships = turn.ships({each.key for each in references(record) if each.kind.to == "ship"})
    return any(has_crew(turn, ship) for ship in ships)


def _would_tell(turn: Turn, record: Record, system: str) -> bool:
    """Whether players may read the record who do not know the way to that hidden system."""
    ship = turn.get(Ship, key_of(record.only_for)) if record.only_for else None
    if ship and (ship.party or record.told_to == "crews"):
        known = charts_of(ship) | secrets_known(galaxy_for(turn, GM), ship)
        return system not in known and _players_may_know(turn, record)
    return _players_may_know(turn, record)


def _rewrite(turn: Turn, record: Record, visit: Visit, charts: bool = False) -> None:
    changed = rewritten(record, visit, charts)
    if changed != record:
        if changed.address != record.address:
            turn.delete(record)
            other = turn.record(changed.address)
            changed = changed.joined_with(other) if other else changed
        turn.put(changed)
