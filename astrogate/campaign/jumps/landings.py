"""Coming out of hyperspace: where, in what state, and what the ship remembers of the way."""

from fractions import Fraction
from itertools import islice

from msgspec.structs import replace

from astrogate import limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.jumps import riders
from astrogate.campaign.jumps.catches import after_arriving
from astrogate.campaign.jumps.events import emit_jump_event
from astrogate.campaign.jumps.remaining_course import known_places_after, remaining_courses_after
from astrogate.campaign.jumps.traces import onward_trace, show_to_crew
from astrogate.campaign.jumps.voiding import void_redirect
from astrogate.campaign.notes import showing
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.riders import ShipRef, ref_to
from astrogate.campaign.records.ship import Ship, Spot, Trail, ships_at, unseen_at
from astrogate.campaign.records.viewer import BEHIND_THE_SCENES, crew_feeds
from astrogate.campaign.world.carriers import empty_hangar
from astrogate.campaign.world.courses import along, as_a_system, point_on
from astrogate.campaign.world.off_map import measured_point
from astrogate.campaign.world.visibility import (
    concerns_a_crew,
    crews_at,
    has_crew,
    hides_a_ship,
    onlookers_of_any,
)
from astrogate.rules.contract import Ending
from astrogate.rules.places import Place


def with_landing(turn: Turn, jump: Jump) -> Jump:
    ending, plotted = jump.flight.ending, jump.plotted_course
    landing = None
    if ending and (ending.off_course or (ending.share is not None and ending.share < 1)):
        landing = _short_of_the_end(turn, jump, ending)
        if plotted.rerouted:
            # The plot counted the way to somewhere else, so the map must measure what is left.
            unknown = dict.fromkeys(ending.distance)
            ending = replace(ending, onward=None, beyond=None, aside="", distance=unknown)
            jump = replace(jump, flight=replace(jump.flight, ending=ending))
    elif ending and ending.result == "arrived" and plotted.lead and turn.house.follow_misjumps:
        return _after_the_quarry(turn, jump, ending)
    return jump if landing == jump.landing else replace(jump, landing=landing)


def _short_of_the_end(turn: Turn, jump: Jump, ending: Ending) -> Place:
    plotted = jump.plotted_course
    share = Fraction(1) if ending.share is None else ending.share
    if not share and not ending.off_course:
        return plotted.origin
    stray = str(jump.replay.throw) if ending.off_course and jump.replay else ""
    point = point_on(turn, plotted.line, along(plotted.line, share), stray)
    point = turn.rules.outcomes.as_found(
        measured_point(turn, point, plotted.origin, plotted.plot, share), ending
    )
    return as_a_system(point) if point.kind == "system" else point


def _after_the_quarry(turn: Turn, jump: Jump, ending: Ending) -> Jump:
    lead = turn.get(Jump, jump.plotted_course.lead or 0)
    theirs = lead.flight.ending if lead and lead.is_trace and lead.landing else None
    if not lead or not theirs:
        return jump
    ending = replace(
        ending,
        result=theirs.result,
        text="It stays on the quarry's track, though that went wrong.",
        aside="",
        distance=theirs.distance,
        onward=theirs.onward,
    )
    return replace(jump, flight=replace(jump.flight, ending=ending), landing=lead.landing)


def come_out(turn: Turn, jump: Jump) -> Jump:
    jump = riders.with_amendment_revealed(turn, jump)
    flight, rules = jump.flight, turn.rules
    assert flight.ending
    ship = turn.ship_of(jump)
    place = jump.comes_out.on_arrival
    back = place.key == jump.plotted_course.origin.key
    vessel = ship.vessel if back else ship.vessel.without_notes()
    events = []
    for number, beat in enumerate(flight.beats[jump.played :], jump.played):
        vessel = rules.apply_effect(vessel, beat.effect) if beat.effect else vessel
        events += [(event_type, number) for event_type in beat.events]
    to_come, others = flight.beats[jump.played :], riders.rider_ships(turn, jump)
    seen_by = onlookers_of_any(turn, [ship, *others], place)
    also_here = ships_found_at(turn, place)
    lurks = hides_a_ship(turn, jump) and not concerns_a_crew(turn, jump)
    beside = tuple(map(ref_to, crews_at(turn, place))) if lurks else ()
    if beside:
        turn.happened_to_crew = True
        seen_by += (BEHIND_THE_SCENES,)
    ship = replace(
        ship.placed(_spot_on_coming_out(turn, ship, jump, back)),
        vessel=vessel,
        location=place,
        arrived_seq=turn.next_serial(),
        activity=None,
        remaining_courses=remaining_courses_after(turn, ship, jump),
        known_places=known_places_after(turn, ship, jump),
        trail=_trail(turn, ship, jump, back),
    )
    turn.put(ship)
    riders.arrive_with(turn, ship, others, jump)
    riders.harm_members(turn, jump, to_come)
    void_redirect(turn, jump)
    over = replace(jump, status="ended", due=None, replay=None, redirected_by=None, ambush=None)
    jump = replace(over, played=len(flight.beats), ended_at=turn.now)
    for event_type, number in events:
        if event_type.startswith("jump."):
            jump = emit_jump_event(turn, event_type, jump, until=number + 1)
    end = "jump.arrived" if flight.ending.result == "arrived" else "jump.dropped_out"
    arriving = replace(jump, also_here=also_here, hidden_beside=beside, unseen=ship.hidden)
    jump = turn.put(
        replace(jump, told=emit_jump_event(turn, end, arriving, seen_by, jump.played).told)
    )
    for event_type, _ in events:
        if event_type.startswith("ship."):
            emit_jump_event(turn, event_type, jump)
    showing.on_arrival(turn, jump, place)
    riders.tell_of_harm(turn, jump, to_come)
    for each in [ship, *riders.rider_ships(turn, jump)]:
        if each.carries and rules.destroyed(each.vessel):
            empty_hangar(turn, each)
        pick_up_trail(turn, each)
        after_arriving(turn, each)
    return jump


def _spot_on_coming_out(turn: Turn, ship: Ship, jump: Jump, back: bool) -> Spot:
    ending = jump.flight.ending
    assert ending
    if jump.interdicted_by:
        return turn.ship_called(jump.interdicted_by.ship).spot
    got_nowhere = back and ending.share == 0 and not ending.sublight_hours
    return ship.spot if got_nowhere else Spot(ending.sublight_hours)


def pick_up_trail(turn: Turn, ship: Ship) -> None:
    """Let the crew see where the quarry went from here."""
    if ship.trail and has_crew(turn, ship) and (trace := onward_trace(turn, ship)):
        show_to_crew(turn, trace, crew_feeds(ship))


def _trail(turn: Turn, ship: Ship, jump: Jump, back: bool) -> Trail | None:
    lead = turn.get(Jump, jump.plotted_course.lead) if jump.plotted_course.lead else None
    if lead and (not jump.landing or (jump.flight.check.success and jump.landing == lead.landing)):
        return Trail(jump.plotted_course.quarry_id or lead.ship_id, lead.departed_seq)
    return ship.trail if back else None


def ships_found_at(turn: Turn, place: Place) -> tuple[ShipRef, ...]:
    """Hidden ships are counted apart, so that their number does not show in a crew's list."""
    seen: list[Ship] = []
    unseen: list[Ship] = []
    for ship in turn.scan(Ship, ships_at(place), page=limits.ALSO_HERE + 1):
        (unseen if ship.unseen else seen).append(ship)
        if len(seen) == limits.ALSO_HERE:
            hidden = turn.scan(Ship, unseen_at(place), page=limits.ALSO_HERE)
            unseen = list(islice(hidden, limits.ALSO_HERE))
            break
    return tuple(map(ref_to, seen + unseen[: limits.ALSO_HERE]))
