"""Raising and lowering interdiction fields."""

from itertools import islice

from msgspec.structs import replace

from astrogate import limits
from astrogate.campaign.core.turn import CAMPAIGN, Turn
from astrogate.campaign.gm.renames import keep_last_facts
from astrogate.campaign.jumps import ambushes
from astrogate.campaign.jumps.riders import jump_carrying
from astrogate.campaign.order_types import InterdictionOrder
from astrogate.campaign.records.activity import unfinished
from astrogate.campaign.records.head import Campaign
from astrogate.campaign.records.interdiction import (
    Interdiction,
    InterdictionForecast,
    interdictions_in,
)
from astrogate.campaign.records.jump import Jump, ambushed_by
from astrogate.campaign.records.riders import ShipRef, ref_to
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import GM, Viewer
from astrogate.campaign.world.courses import as_mapped
from astrogate.campaign.world.gravity_wells import (
    all_interdictions,
    interdictions_of,
    place_for_interdiction,
)
from astrogate.campaign.world.maps import galaxy_for
from astrogate.campaign.world.visibility import seen_ship
from astrogate.common.pacing import paced
from astrogate.common.text import fold
from astrogate.errors import Conflict, Invalid, NotFound, listed_at

OVERLAPS_TOLD = 3


def raise_interdiction(
    turn: Turn, viewer: Viewer, order: InterdictionOrder
) -> InterdictionForecast:
    ship = seen_ship(turn, viewer, order.ship)
    place, grid = place_for_interdiction(turn, ship)
    if order.targets and order.spares:
        raise Invalid("spares", "A field with targets spares all other ships. Leave `spares` out.")
    targets = _others(turn, viewer, ship, order.targets, "targets")
    spares = _others(turn, viewer, ship, order.spares, "spares")
    earlier = interdictions_of(turn, ship)
    if any(_whom(it.targets, it.spares) == _whom(targets, spares) for it in earlier):
        raise Conflict(f"{ship.name} has that field up already.", code="already_exists")
    if len(all_interdictions(turn)) >= limits.INTERDICTIONS:
        raise Conflict(
            f"A campaign has at most {limits.INTERDICTIONS} fields. Lower one first.",
            code="limit_reached",
        )
    interdiction = Interdiction(
        turn.next_serial(), ship.name, ship.ship_id, place, grid, targets, spares
    )
    turn.undo_label = f"{ship.name}'s field"
    _put_up(turn, interdiction)
    for each in () if targets else earlier:
        _make_way(turn, each, interdiction)
    raised = replace(forecast(turn, interdiction), others=_overlapping(turn, interdiction))
    turn.emit("interdiction.raised", raised)
    return raised


def _whom(*lists: tuple[ShipRef, ...]) -> list[set[int]]:
    return [{each.ship_id for each in ships} for ships in lists]


def _make_way(turn: Turn, old: Interdiction, new: Interdiction) -> None:
    """Let a ship's new interdiction for all ships replace its last, and free those it spares."""
    [spared] = _whom(new.spares)
    targets = tuple(each for each in old.targets if each.ship_id not in spared)
    if not targets or targets != old.targets:
        if targets:
            _put_up(turn, replace(old, serial=turn.next_serial(), targets=targets))
        ambushes.lower(turn, old)


def _overlapping(turn: Turn, new: Interdiction) -> tuple[Interdiction, ...]:
    def takes_more(other: Interdiction) -> bool:
        if new.targets:
            return not other.targets
        return any(other.takes([each.ship_id], ()) for each in new.spares)

    others = turn.scan(Interdiction, interdictions_in(new.grid))
    return tuple(islice(filter(takes_more, others), OVERLAPS_TOLD))


def _put_up(turn: Turn, interdiction: Interdiction) -> None:
    ambushes.note_interdictions(turn, turn.put(interdiction).ship)
    for jump in paced(_jumps_at_risk(turn, interdiction)):
        ambushes.reconsider(turn, jump)


def _others(
    turn: Turn, viewer: Viewer, own: Ship, names: list[str], field: str
) -> tuple[ShipRef, ...]:
    turn.ships(map(fold, names))
    ships = [seen_ship(turn, viewer, name) for name in names]
    if own in ships:
        raise Invalid(
            f"{field}/{ships.index(own)}", f"{own.name}'s own field never takes it. Leave it out."
        )
    return tuple(dict.fromkeys(map(ref_to, ships)))


def _targets_under_way(turn: Turn, interdiction: Interdiction) -> list[tuple[Ship, Jump]]:
    wanted = {each.ship_id for each in interdiction.targets}
    ships = turn.ships(each.key for each in interdiction.targets)
    jumps = ((ship, jump_carrying(turn, ship)) for ship in ships if ship.ship_id in wanted)
    return [(ship, jump) for ship, jump in jumps if jump]


def _jumps_at_risk(turn: Turn, interdiction: Interdiction) -> list[Jump]:
    if interdiction.targets:
        return list(
            {jump.serial: jump for _, jump in _targets_under_way(turn, interdiction)}.values()
        )
    return list(turn.scan(Jump, unfinished(Jump.prefix), page=limits.PAGE))


def forecast(turn: Turn, interdiction: Interdiction) -> InterdictionForecast:
    """What the interdiction will do to the jumps that are under way."""
    taken = turn.scan(Jump, ambushed_by(interdiction.serial))
    strikes = [
        (jump.ship, jump.plotted_course.departs_at + jump.ambush.after)
        for jump in taken
        if jump.ambush
    ]
    misses = [
        (ship.name, _squares_ahead(turn, jump))
        for ship, jump in _targets_under_way(turn, interdiction)
        if not jump.ambush or jump.ambush.interdiction != interdiction.serial
    ]
    return InterdictionForecast(
        interdiction, tuple(sorted(strikes, key=lambda each: each[1])), tuple(misses)
    )


def _squares_ahead(turn: Turn, jump: Jump) -> tuple[str, ...]:
    since, until = ambushes.seconds_flown(turn, jump), jump.as_it_will_go.flight.stops_after
    return tuple(ambushes.real_progress(turn, jump).squares_between(since, until))


def lower_interdiction(turn: Turn, identifier: str) -> Interdiction:
    interdiction = turn.get(Interdiction, turn.number_of(Interdiction, identifier) or 0)
    if not interdiction:
        raise NotFound(
            "There is no field with that id.", fix=listed_at("/v1/interdictions"), code="no_such_id"
        )
    turn.undo_label = f"lowering {interdiction.ship}'s field"
    ambushes.lower(turn, interdiction)
    return interdiction


def follow_the_map(turn: Turn) -> None:
    """Move or lower the interdictions whose systems the GM has changed."""
    before = turn.before.get(CAMPAIGN)
    if (
        not isinstance(before, Campaign)
        or not before.interdicted
        or before.map == turn.campaign.map
    ):
        return
    galaxy = galaxy_for(turn, GM)
    for interdiction in all_interdictions(turn):
        place = as_mapped(galaxy, interdiction.place)
        if not place.grid:
            ambushes.lower(turn, interdiction)
        elif place.kind == "system" and place.key not in galaxy.systems:
            keep_last_facts(turn, place)
        elif place.grid != interdiction.grid:
            _put_up(turn, replace(interdiction, place=place, grid=place.grid))
