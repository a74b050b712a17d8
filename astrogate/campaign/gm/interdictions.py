"""Raising and lowering interdiction fields."""

from msgspec.structs import replace

from astrogate import limits
from astrogate.campaign.core.turn import CAMPAIGN, Turn
from astrogate.campaign.gm.renames import keep_last_facts
from astrogate.campaign.jumps import ambushes
from astrogate.campaign.jumps.riders import jump_carrying
from astrogate.campaign.order_types import InterdictionOrder
from astrogate.campaign.records.activity import unfinished
from astrogate.campaign.records.head import Campaign
from astrogate.campaign.records.interdiction import Interdiction, InterdictionForecast
from astrogate.campaign.records.jump import Jump, ambushed_by
from astrogate.campaign.records.riders import ShipRef, ref_to
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import GM, Viewer
from astrogate.campaign.world.courses import as_mapped
from astrogate.campaign.world.gravity_wells import (
    all_interdictions,
    fields_raised_by,
    place_for_interdiction,
)
from astrogate.campaign.world.maps import galaxy_for
from astrogate.campaign.world.visibility import seen_ship
from astrogate.common.pacing import paced
from astrogate.common.text import fold
from astrogate.errors import Conflict, Invalid, NotFound, listed_at


def raise_field(turn: Turn, viewer: Viewer, order: InterdictionOrder) -> InterdictionForecast:
    ship = seen_ship(turn, viewer, order.ship)
    place, grid = place_for_interdiction(turn, ship)
    if order.targets and order.spares:
        raise Invalid("spares", "A field with targets spares all other ships. Leave `spares` out.")
    targets = _others(turn, viewer, ship, order.targets, "targets")
    spares = _others(turn, viewer, ship, order.spares, "spares")
    if any((it.targets, it.spares) == (targets, spares) for it in fields_raised_by(turn, ship)):
        raise Conflict(f"{ship.name} has that field up already.", code="already_exists")
    if len(all_interdictions(turn)) >= limits.FIELDS:
        raise Conflict(
            f"A campaign has at most {limits.FIELDS} fields. Lower one first.", code="limit_reached"
        )
    field = Interdiction(turn.next_serial(), ship.name, ship.ship_id, place, grid, targets, spares)
    turn.undo_label = f"{ship.name}'s field"
    _put_up(turn, field)
    raised = forecast(turn, field)
    turn.emit("interdiction.raised", raised)
    return raised


def _put_up(turn: Turn, field: Interdiction) -> None:
    ambushes.note_interdictions(turn, turn.put(field).ship)
    for jump in paced(_jumps_at_risk(turn, field)):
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


def _targets_under_way(turn: Turn, field: Interdiction) -> list[tuple[Ship, Jump]]:
    wanted = {each.ship_id for each in field.targets}
    ships = turn.ships(each.key for each in field.targets)
    jumps = ((ship, jump_carrying(turn, ship)) for ship in ships if ship.ship_id in wanted)
    return [(ship, jump) for ship, jump in jumps if jump]


def _jumps_at_risk(turn: Turn, field: Interdiction) -> list[Jump]:
    if field.targets:
        return list({jump.serial: jump for _, jump in _targets_under_way(turn, field)}.values())
    return list(turn.scan(Jump, unfinished(Jump.prefix), page=limits.PAGE))


def forecast(turn: Turn, field: Interdiction) -> InterdictionForecast:
    """What the field will do to the jumps that are under way."""
    taken = turn.scan(Jump, ambushed_by(field.serial))
    strikes = [
        (jump.ship, jump.plotted_course.departs_at + jump.ambush.after)
        for jump in taken
        if jump.ambush
    ]
    misses = [
        (ship.name, _squares_ahead(turn, jump))
        for ship, jump in _targets_under_way(turn, field)
        if not jump.ambush or jump.ambush.field != field.serial
    ]
    return InterdictionForecast(
        field, tuple(sorted(strikes, key=lambda each: each[1])), tuple(misses)
    )


def _squares_ahead(turn: Turn, jump: Jump) -> tuple[str, ...]:
    since, until = ambushes.seconds_flown(turn, jump), jump.as_it_will_go.flight.stops_after
    return tuple(ambushes.real_progress(turn, jump).squares_between(since, until))


def lower_field(turn: Turn, identifier: str) -> Interdiction:
    field = turn.get(Interdiction, turn.number_of(Interdiction, identifier) or 0)
    if not field:
        raise NotFound(
            "There is no field with that id.", fix=listed_at("/v1/interdictions"), code="no_such_id"
        )
    turn.undo_label = f"lowering {field.ship}'s field"
    ambushes.lower(turn, field)
    return field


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
    for field in all_interdictions(turn):
        place = as_mapped(galaxy, field.place)
        if not place.grid:
            ambushes.lower(turn, field)
        elif place.kind == "system" and place.key not in galaxy.systems:
            keep_last_facts(turn, place)
        elif place.grid != field.grid:
            _put_up(turn, replace(field, place=place, grid=place.grid))
