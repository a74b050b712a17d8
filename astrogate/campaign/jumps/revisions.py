"""What the GM's edits do to a jump that is under way."""

from collections.abc import Callable

from msgspec.structs import replace

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.jumps import riders
from astrogate.campaign.jumps.ambushes import reconsider, with_ambush
from astrogate.campaign.jumps.flights import go_on
from astrogate.campaign.jumps.landings import come_out
from astrogate.campaign.jumps.replays import changes_the_past, pinned, played_out
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.world.carriers import carried, move_to_carrier, outermost
from astrogate.campaign.world.visibility import current_activities
from astrogate.rules.contract import EarlyExit, Ending
from astrogate.rules.places import Place
from astrogate.rules.vessel import Vessel


def end_at(turn: Turn, jump: Jump, place: Place) -> None:
    """End a jump at a place of the GM's choosing. What was still to come never happens."""
    elapsed, played = turn.now - jump.plotted_course.departs_at, jump.flight.beats[: jump.played]
    by_the_rules = played_out(
        turn, jump, EarlyExit(min(elapsed, jump.plotted_course.plot.travel_seconds))
    ).flight.ending
    assert by_the_rules
    there = place.key == jump.plotted_course.to.key
    ending = Ending(
        elapsed,
        "arrived" if there else "interrupted",
        facts=turn.rules.outcomes.halted(by_the_rules, played, turn.ship_of(jump).vessel),
        distance=dict.fromkeys(by_the_rules.distance),
    )
    flight = replace(jump.flight, beats=played, ending=ending, ask=None)
    come_out(turn, replace(jump, flight=flight, landing=None if there else place))


def revise(turn: Turn, jump: Jump) -> None:
    """Go on with a jump whose plan, rolls or vessel have been changed."""
    jump = with_ambush(turn, played_out(turn, jump))
    still_waits = (
        jump.status == "waiting" and jump.flight.ask and len(jump.flight.beats) == jump.played
    )
    if jump.status == "calculating" or (still_waits and not jump.ambush):
        turn.put(jump)
    else:
        go_on(turn, jump)


def refit(turn: Turn, jump: Jump, vessel: Vessel) -> None:
    """Play the rest of a jump on the ship as the GM has edited it, if that can be done."""
    assert jump.replay
    refitted = pinned(replace(jump, replay=replace(jump.replay, vessel=vessel)))
    if vessel.drive(jump.plotted_course.plot.drive).rating and not changes_the_past(turn, refitted):
        revise(turn, refitted)


def refit_member(turn: Turn, jump: Jump, ship: Ship, edited: Callable[[Vessel], Vessel]) -> None:
    """The same for another ship of its convoy."""
    assert jump.replay
    convoy = tuple(
        replace(escort, vessel=edited(escort.vessel)) if member.ship_id == ship.ship_id else escort
        for member, escort in zip(jump.plotted_course.convoy, jump.replay.convoy, strict=True)
    )
    if all(each.vessel.drive(each.drive).rating for each in convoy):
        refit(turn, replace(jump, replay=replace(jump.replay, convoy=convoy)), jump.replay.vessel)


def note_riders(turn: Turn, ship: Ship) -> None:
    """Note again who goes along on this ship's jump, and who may see them."""
    for jump in _jumps_with(turn, ship):
        _note_riders(turn, jump)


def take_out(turn: Turn, ship: Ship) -> Ship:
    """Take a ship out of its carrier or its convoy. In hyperspace it is left where it set out."""
    jumps = [jump for jump in _jumps_with(turn, ship) if jump.ship_id != ship.ship_id]
    if ship.aboard:
        ship = move_to_carrier(turn, ship, None)
    elif jumps:
        ship = turn.put(replace(ship, activity=None))
    for jump in jumps:
        _note_riders(turn, riders.without_member(jump, ship))
    if jumps and not ship.location:
        for each in [ship, *carried(turn, ship)]:
            turn.put(replace(each, location=jumps[0].plotted_course.origin))
    return turn.need(Ship, ship.address)


def _jumps_with(turn: Turn, ship: Ship) -> list[Jump]:
    return [it for it in current_activities(turn, outermost(turn, ship)) if isinstance(it, Jump)]


def _note_riders(turn: Turn, jump: Jump) -> None:
    reconsider(turn, turn.put(riders.with_riders(turn, jump, turn.ship_of(jump))))
