"""What must hold of a record beyond its types. A kind with nothing listed here is only shown."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, singledispatch

from msgspec import json, to_builtins

from astrogate import limits
from astrogate.campaign.core.handlers import call_off
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.jumps.replays import played_out
from astrogate.campaign.records.activity import Activity, StandingOrder
from astrogate.campaign.records.agenda import AgendaEntry
from astrogate.campaign.records.event import Event
from astrogate.campaign.records.event_types import EVENT_TYPES
from astrogate.campaign.records.head import Campaign, Head, KeptReplyBytes
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.map import MapEdit, WholeMap, map_id
from astrogate.campaign.records.record import R, Record, Timed
from astrogate.campaign.records.references import references
from astrogate.campaign.records.riders import ShipRef
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import GM, PLAYERS
from astrogate.campaign.records.voyage import Voyage
from astrogate.campaign.world.maps import STARTER, galaxy_for, id_of_map
from astrogate.common.text import key_of
from astrogate.schemas.campaigns import house_rules_form
from astrogate.schemas.forms import load
from astrogate.schemas.ships import ship_form
from astrogate.views.common import LAST_REAL_MS, view

MOST_COUNTED = 1 << 48


class InvalidRecord(Exception):
    pass


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise InvalidRecord(otherwise)


def check(record: Record, turn: Turn) -> None:
    """Raises unless the record fits its campaign and can be shown."""
    for each in () if record.is_history else references(record):
        if each.kind.needed:
            _referred(turn, Ship, Ship.address_for(each.key))
    _check_kind(record, turn)
    if isinstance(record, Timed):
        # A timer that raises is pushed back, and fails no request.
        require(_within(record.due or (), MOST_COUNTED), "its timer is out of range")
    if view.dispatch(type(record)) is not view.dispatch(Record):
        view(record, turn, GM)


@singledispatch
def _check_kind(record: Record, turn: Turn) -> None:
    pass


@_check_kind.register
def _(head: Head, turn: Turn) -> None:
    clock = head.clock
    counts = (head.serial, head.throws, head.events, head.undo_top, clock.real_ms)
    times = (head.now, head.next_due or 0, clock.advance.to if clock.advance else 0)
    require(_within(counts, MOST_COUNTED), "a counter is out of range")
    require(_within(times, MOST_COUNTED), "a time is out of range")
    require(len(head.undo_parts) <= limits.UNDO_DEPTH, "it has too many steps to undo")
    require(not head.undoing, "an undo is half done")
    require(len(head.undo_bytes) == len(head.undo_parts), "a step to undo has no size")
    require(_within(head.undo_bytes, MOST_COUNTED), "a size is wrong")
    require(head.kept == head.gm_kept == KeptReplyBytes(), "a size is wrong")


@_check_kind.register
def _(campaign: Campaign, turn: Turn) -> None:
    house = campaign.house
    common = {"days_per_week": house.days_per_week, "calendar": to_builtins(house.calendar)}
    load(house_rules_form(campaign.rules), house.own | common)
    # Followed to its start, which a process that remembers the map would not do.
    wanted = id_of_map(turn)
    for number in range(campaign.map.get("edits", 0), 0, -1):
        edit = turn.need(MapEdit, MapEdit.address_for(number))
        require(map_id(edit) == wanted, f"edit {number} is not of its map")
        wanted = edit.previous
    whole = turn.get(WholeMap)
    require(wanted == (map_id(whole) if whole else STARTER), "its map is missing")
    galaxy_for(turn, GM)


@_check_kind.register
def _(event: Event, turn: Turn) -> None:
    require(0 < event.number <= turn.head.events, "it is not counted in the head")
    require(_within([event.real_ms], LAST_REAL_MS), "its time is out of range")
    require(event.type in EVENT_TYPES, "there is no such type of event")
    if event.onlookers and not PLAYERS.hears(event.crew):
        view(event, turn, PLAYERS)


@_check_kind.register
def _(ship: Ship, turn: Turn) -> None:
    vessel = ship.vessel
    _check_sheet(turn.campaign.rules, json.encode(vessel.sheet))
    for drive in (vessel.main, vessel.backup):
        require(drive.state in turn.rules.drive_states, "a drive is in another rule set's state")
        require(0 <= (drive.rating or 0) <= limits.SLOWEST_HYPERDRIVE, "a rating is out of range")
    activity = _referred(turn, Activity, ship.activity)
    order = _referred(turn, StandingOrder, ship.standing_order)
    require(ship.location or ship.aboard or isinstance(activity, Jump), "the ship is nowhere")
    for doing in filter(None, (activity, order)):
        require(ship.address in _ships_in(doing), f"{doing.address} is another ship's")
        call_off(turn.branch(), doing)
    _check_docking(ship, turn)


def _ships_in(activity: Activity) -> list[str]:
    others: Sequence[ShipRef] = ()
    if isinstance(activity, Jump):
        others = activity.riders
    elif isinstance(activity, Voyage):
        others = activity.request.convoy
    return [activity.ship_address, *(Ship.address_for(each.key) for each in others)]


def _check_docking(ship: Ship, turn: Turn) -> None:
    for key in ship.carries:
        carried = _referred(turn, Ship, Ship.address_for(key))
        require(carried and key_of(carried.aboard or "") == ship.key, f"{key} is not aboard it")
    for _ in range(limits.CARRIER_DEPTH + 1):
        carrier = ship.aboard and _referred(turn, Ship, Ship.address_for(key_of(ship.aboard)))
        if not carrier:
            return
        require(ship.key in carrier.carries, "its carrier does not carry it")
        ship = carrier
    raise InvalidRecord("its carriers are nested too deep")


@_check_kind.register
def _(entry: AgendaEntry, turn: Turn) -> None:
    require(entry.every is None or entry.every >= limits.QUICKEST_REPEAT, "it repeats too often")


@_check_kind.register
def _(activity: Activity, turn: Turn) -> None:
    require(0 < activity.serial <= turn.head.serial, "it is not counted in the head")
    if not activity.is_over:
        for address in _ships_in(activity):
            _referred(turn, Ship, address)
    if isinstance(activity, Jump) and not activity.is_over:
        for other in filter(None, (activity.redirects, activity.redirected_by)):
            _referred(turn, Jump, Jump.address_for(other))
        played_out(turn, activity)


@lru_cache(maxsize=256)
def _check_sheet(rules: str, sheet: bytes) -> None:
    for field, value in json.decode(sheet).items():
        # Play can make a list longer than a request may.
        for part in [[each] for each in value] if isinstance(value, list) else [value]:
            loaded = load(ship_form(rules), {field: part})
            require(loaded == {field: part}, f"`{field}` is not as the API writes it")


def _referred(turn: Turn, kind: type[R], address: str | None) -> R | None:
    if not address:
        return None
    require(isinstance(turn.record(address), kind), f"it refers to {address}, which is missing")
    return turn.need(kind, address)


def _within(numbers: Iterable[int], most: int) -> bool:
    return all(0 <= number <= most for number in numbers)
