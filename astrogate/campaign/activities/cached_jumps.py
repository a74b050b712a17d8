"""Working a jump out ahead, beside whatever else the ship does."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.jumps import plotting
from astrogate.campaign.order_types import JumpOrder
from astrogate.campaign.records.cached_jump import CachedJump
from astrogate.campaign.records.jump import PlottedCourse
from astrogate.campaign.records.record import position
from astrogate.campaign.records.ship import PARTY_BY_CACHED_JUMP, Ship
from astrogate.campaign.records.viewer import Viewer, crew_feeds
from astrogate.campaign.world.charts import cached_jumps_of
from astrogate.campaign.world.convoys import with_drive
from astrogate.campaign.world.preconditions import check_has_drive, check_not_destroyed
from astrogate.campaign.world.visibility import crewed_ship, has_crew, own_ships
from astrogate.common.text import count
from astrogate.errors import Conflict, Fix, Invalid, NotFound, listed_at
from astrogate.rules import lacking
from astrogate.rules.contract import Caching


def check_can_cache(turn: Turn, ship: Ship) -> Caching:
    if not (caching := turn.rules.caching):
        raise lacking(turn.rules, "Cached jumps", lambda rules: rules.caching)
    check_not_destroyed(turn, ship)
    check_has_drive(ship, "backup" if ship.vessel.backup.rating else "main")
    return caching


def cache_jump(turn: Turn, viewer: Viewer, order: JumpOrder) -> CachedJump:
    ship = crewed_ship(turn, viewer, order.ship)
    caching = check_can_cache(turn, ship)
    course = _worked_out(turn, viewer, ship, order, caching)
    held, most = cached_jumps_of(turn, ship), caching.capacity(ship.vessel)
    if (course.origin.key, course.to.key) in (each.way for each in held):
        raise Conflict(f"{ship.name} has that jump cached already.", code="already_exists")
    if len(held) >= most:
        raise Conflict(
            f"{ship.name} has room for {count(most, 'cached jump')}.",
            fix=Fix(
                "Forget one with DELETE /v1/cached-jumps/{id}.",
                f"Forget one: “uncache {ship.name} to PLACE”.",
                "Forget one first.",
            ),
            code="limit_reached",
        )
    ready_at = turn.now + course.plot.calculation_seconds
    cached = CachedJump(
        serial=turn.next_serial(),
        ship=ship.name,
        ship_id=ship.ship_id,
        origin=course.origin,
        to=course.to,
        started_at=turn.now,
        ready_at=ready_at,
        due=turn.timer(ready_at),
    )
    turn.undo_label = f"caching {ship.name}'s jump"
    turn.put(replace(ship, cached_jumps=(*ship.cached_jumps, cached.serial)))
    turn.emit("cached_jump.started", cached, crew_feeds(ship))
    return turn.add(cached)


def _worked_out(
    turn: Turn, viewer: Viewer, ship: Ship, order: JumpOrder, caching: Caching
) -> PlottedCourse:
    """The usual calculation, of a jump that the rules would also let the ship load."""
    if order.start:
        ship = plotting.as_if_at(turn, viewer, ship, order)
    if not ship.location:
        raise Invalid("from", f"{ship.name} is in hyperspace. Say where the jump starts: `from`.")
    assert order.to
    goal = plotting.destination(turn, viewer, ship, order.to, order)
    order = with_drive(order, "main" if ship.vessel.main.rating else "backup")
    try:
        _, usual = (
            plotting.towards(turn, viewer, ship, ship.location, goal, replace(order, given=given))
            for given in (order.given | caching.loading, order.given | caching.working_out)
        )
    except Invalid as refusal:
        raise refusal.of_field("to") from None
    return usual


def on_due(turn: Turn, cached: CachedJump) -> None:
    ready = turn.put(replace(cached, due=None))
    turn.emit("cached_jump.ready", ready, crew_feeds(turn.ship_called(cached.ship)))


def is_secret(turn: Turn, cached: CachedJump) -> bool:
    return not has_crew(turn, turn.ship_called(cached.ship))


def visible(
    turn: Turn, viewer: Viewer, ship: str | None, after: int, page: int
) -> Iterator[CachedJump]:
    """The oldest first. A player gets no more than the page."""
    if viewer.is_gm and not ship:
        return turn.scan(CachedJump, CachedJump.prefix, position(after), page=page)
    if viewer.crews_the_party and not ship:
        listings = turn.listings(Ship, PARTY_BY_CACHED_JUMP, position(after), False, page)
        holders = {address for _, address in islice(listings, page)}
        ships = [turn.need(Ship, address) for address in holders]
    else:
        ships = [crewed_ship(turn, viewer, ship)] if ship else list(own_ships(turn, viewer))
    serials = sorted(it for each in ships for it in each.cached_jumps if it > after)[:page]
    turn.prefetch(map(CachedJump.address_for, serials))
    return (turn.need(CachedJump, CachedJump.address_for(each)) for each in serials)


def forget(turn: Turn, viewer: Viewer, identifier: str) -> CachedJump:
    cached = turn.get(CachedJump, turn.number_of(CachedJump, identifier) or 0)
    ship = turn.ship_called(cached.ship) if cached else None
    if not cached or not ship or not viewer.crews(ship):
        raise NotFound(
            "There is no cached jump with that id.",
            fix=listed_at("/v1/cached-jumps", "cached"),
            code="no_such_id",
        )
    turn.undo_label = f"forgetting {ship.name}'s cached jump"
    kept = tuple(serial for serial in ship.cached_jumps if serial != cached.serial)
    turn.put(replace(ship, cached_jumps=kept))
    turn.delete(cached)
    turn.emit("cached_jump.deleted", cached, crew_feeds(ship))
    return cached
