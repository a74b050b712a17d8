"""A pursuit catches or tails its quarry the moment that both are in real space at one place."""

from msgspec.structs import replace

from astrogate.campaign.core.handlers import call_off
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.activity import Pursuit
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.record import index
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import BEHIND_THE_SCENES, crew_feed, crew_feeds
from astrogate.campaign.records.voyage import Voyage
from astrogate.campaign.world.beacons import send_signals
from astrogate.campaign.world.carriers import carried, outermost
from astrogate.campaign.world.charts import tell_of_new_system
from astrogate.campaign.world.standing_orders import (
    because_of,
    cancel_pending_leg,
    finish,
    pursuers,
    wake,
)
from astrogate.campaign.world.visibility import has_crew
from astrogate.common.text import fold


def after_arriving(turn: Turn, ship: Ship) -> None:
    """Let beacons and pursuits react to a ship that has just come to a place."""
    send_signals(turn, ship)
    tell_of_new_system(turn, ship)
    look_for_catches(turn, ship)


def look_for_catches(turn: Turn, ship: Ship) -> None:
    if ship.standing_order:
        # A catch of another ship of its convoy may have ended its voyage.
        ship = turn.need(Ship, ship.address)
    if not ship.chased and not ship.standing_order:
        return
    own = turn.record(ship.standing_order) if ship.standing_order else None
    for pursuit in [*pursuers(turn, ship), own]:
        if isinstance(pursuit, Pursuit):
            catch(turn, turn.need(Pursuit, pursuit.address))
    wake(turn, turn.need(Ship, ship.address))


def catch(turn: Turn, pursuit: Pursuit) -> bool:
    """Catch the quarry, or stay on its tail. Says whether the pursuer is beside it."""
    pursuer = turn.ship_of(pursuit)
    quarry = turn.ship_called(pursuit.quarry)
    if not pursuer.is_with(quarry) or turn.rules.destroyed(pursuer.vessel):
        return False
    ships = _ships_with(turn, quarry)
    if pursuer.hidden if pursuit.tail is None else pursuit.tail:
        _tail(turn, pursuit, pursuer, any(has_crew(turn, ship) for ship in ships))
        return True
    # The event names the quarry, so the others hear of it only if they may see that ship.
    told = [quarry] if quarry.hidden else ships
    feeds = dict.fromkeys(feed for ship in told for feed in crew_feeds(ship))
    finish(turn, pursuit, "caught", caught=tuple(feeds))
    turn.happened_to_crew |= any(has_crew(turn, ship) for ship in ships)
    cancel_pending_leg(turn, pursuit)
    theirs = turn.record(ships[0].standing_order) if ships[0].standing_order else None
    if isinstance(theirs, Voyage):
        call_off(turn, because_of(theirs, quarry), "caught")
    return True


def _tail(turn: Turn, pursuit: Pursuit, pursuer: Ship, of_a_crew: bool) -> None:
    """Wait beside the quarry. Only the GM and the pursuer's crew are told, once at each place."""
    assert pursuer.location
    place, is_told = pursuer.location.key, pursuit.tailing_at == pursuer.location.key
    found = pursuit.found_seq or turn.next_serial()
    pursuit = turn.put(replace(pursuit, status="tailing", found_seq=found, tailing_at=place))
    if not is_told:
        in_the_story = (BEHIND_THE_SCENES,) if of_a_crew else ()
        turn.emit("pursuit.tailing", pursuit, crew_feeds(pursuit), in_the_story)
        turn.happened_to_crew |= of_a_crew
    cancel_pending_leg(turn, pursuit)


def spring_trap(turn: Turn, ship: Ship) -> None:
    """Have a ship that is tailing another, and is beside it, catch it."""
    pursuit = turn.record(ship.standing_order) if ship.standing_order else None
    if isinstance(pursuit, Pursuit) and pursuit.status == "tailing":
        catch(turn, turn.put(replace(pursuit, tail=False)))


def _ships_with(turn: Turn, quarry: Ship) -> list[Ship]:
    """The ships that are caught with the quarry.

    Its outermost carrier first, then its convoy, and all that those carry.
    """
    ships = [outermost(turn, quarry)]
    latest = turn.first(Jump, index(Jump.prefix, crew_feed(ships[0].ship_id)), reverse=True)
    if latest and latest.plotted_course.convoy:
        convoy = turn.ships([fold(latest.ship), *(each.key for each in latest.members)])
        ships += [it for it in convoy if it.is_with(quarry) and it.key != ships[0].key]
    return ships + carried(turn, *ships)
