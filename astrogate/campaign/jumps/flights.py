"""A jump from its order to its end: departing, each beat in its time, and waiting for rolls."""

from itertools import takewhile

from msgspec.structs import replace

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.jumps import riders
from astrogate.campaign.jumps.ambushes import lower_interdictions_of, pulled_out, with_ambush
from astrogate.campaign.jumps.events import emit_jump_event, tell_the_gm
from astrogate.campaign.jumps.landings import come_out, with_landing
from astrogate.campaign.jumps.replays import fly, played_out
from astrogate.campaign.jumps.voiding import void
from astrogate.campaign.order_types import Departure
from astrogate.campaign.records.activity import StandingOrder
from astrogate.campaign.records.jump import Jump, PlottedCourse, Replay
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import EVERYONE
from astrogate.campaign.world.convoys import escorts
from astrogate.campaign.world.courses import as_announced
from astrogate.campaign.world.gravity_wells import is_in_gravity_well
from astrogate.campaign.world.preconditions import has_working_drive
from astrogate.campaign.world.standing_orders import halt_voyage, wake_left_behind
from astrogate.campaign.world.visibility import carries_a_crew, has_crew, onlookers_of_any
from astrogate.common.types import Json
from astrogate.rules.contract import EarlyExit

NOT_KEPT = ("ship", "to", "follow", "quarry", "rolls", "with", "accept_risk", "if_risky")


def launch(turn: Turn, ship: Ship, plotted: PlottedCourse, order: Departure) -> Jump:
    """Throw a plotted jump's dice and set it going."""
    house = turn.house
    asks = house.crew_rolls == "ask" and has_crew(turn, ship)
    circumstances = {key: value for key, value in order.given.items() if key not in NOT_KEPT}
    replay = Replay(
        ship.vessel,
        turn.next_throw(),
        house,
        order.rolls,
        asks,
        order=circumstances,
        convoy=escorts(turn, plotted.convoy),
    )
    flying = None if ship.location else turn.need(Jump, ship.activity)
    jump = Jump(
        **turn.ownership(ship),
        plotted_course=plotted,
        flight=fly(turn, plotted, replay),
        status="calculating",
        replay=replay,
        blind=house.blind or order.blind,
        redirects=flying.serial if flying else None,
        unseen=ship.hidden,
    )
    jump = turn.add(with_landing(turn, riders.with_riders(turn, jump, ship)))
    if (plotted.towards or plotted.to).apart:
        tell_the_gm(turn, "jump.off_map", jump)
    if plotted.departs_at <= turn.now and not flying:
        return _depart(turn, ship, jump)
    jump = turn.put(replace(with_ambush(turn, jump), due=turn.timer(plotted.departs_at)))
    if flying:
        turn.put(replace(flying, redirected_by=jump.serial))
    else:
        turn.put(replace(ship, activity=jump.address))
        riders.keep_members_busy(turn, jump)
    emit_jump_event(turn, "jump.ordered", jump)
    return jump


def launch_leg(
    turn: Turn, standing_order: StandingOrder, ship: Ship, plotted: PlottedCourse, order: Departure
) -> None:
    # Stored first, since a leg that ends at once wakes the standing order or ends it.
    turn.put(standing_order)
    leg = launch(turn, ship, plotted, order)
    standing_order = turn.need(StandingOrder, standing_order.address)
    turn.put(replace(standing_order, legs=(*standing_order.legs, leg.serial)))


def fly_to_the_end(turn: Turn, jump: Jump) -> Jump:
    """Run a jump's timers to its end, in a campaign that holds nothing else."""
    while jump.due:
        turn.update_head(now=jump.due.at)
        on_due(turn, jump)
        jump = turn.need(Jump, jump.address)
    return jump


def cut(turn: Turn, jump: Jump) -> None:
    """Leave hyperspace now."""
    if jump.status == "waiting" and jump.flight.ask:
        how = EarlyExit(jump.flight.ask.after, instead_of_rolling=True)
    else:
        how = EarlyExit(
            min(turn.now, jump.plotted_course.arrives_at) - jump.plotted_course.departs_at
        )
    go_on(turn, played_out(turn, replace(jump, ambush=None), how))


def answer(turn: Turn, jump: Jump, total: int | None, timed_out: bool = False) -> None:
    assert jump.replay and jump.flight.ask
    name, supplied = jump.flight.ask.roll, jump.replay.supplied
    replay = replace(jump.replay, supplied=supplied | {name: [*supplied.get(name, []), total]})
    ask, jump = jump.flight.ask, played_out(turn, replace(jump, replay=replay))
    rolls = (roll for beat in jump.flight.beats[jump.played :][:1] for roll in beat.rolls)
    if any(roll.name == name and roll.total >= ask.dc for roll in rolls):
        jump = replace(jump, status="in_hyperspace", played=jump.played + 1)
        jump = emit_jump_event(turn, "check.passed", jump, until=jump.played)
    further = jump.flight.ask
    if timed_out and further and further.would_shut_off and further.after == ask.after:
        cut(turn, replace(jump, status="waiting"))
    else:
        go_on(turn, with_ambush(turn, jump, since=ask.after))


def _time_out(turn: Turn, jump: Jump) -> None:
    """The table has not answered, so the crew does what it would do if it were never asked."""
    # Played again, since format 2 stored less about the check.
    ask = played_out(turn, jump).flight.ask
    if ask and ask.would_shut_off:
        cut(turn, jump)
    else:
        answer(turn, jump, None, timed_out=True)


def on_due(turn: Turn, jump: Jump) -> None:
    if jump.status == "waiting" and jump.ambush:
        go_on(turn, jump)
    elif jump.status == "waiting":
        _time_out(turn, jump)
    elif jump.status == "in_hyperspace":
        # Where the quarry comes out may have changed since this jump was ordered.
        may_differ = jump.plotted_course.lead and turn.house.follow_misjumps
        go_on(turn, played_out(turn, jump) if may_differ else jump)
    elif jump.redirects:
        _change_course(turn, jump)
    else:
        _depart_if_able(turn, jump)


def _change_course(turn: Turn, jump: Jump) -> None:
    old = turn.need(Jump, Jump.address_for(jump.redirects or 0))
    played = old.played
    cut(turn, replace(old, redirected_by=None))
    old, ship = turn.need(Jump, old.address), turn.ship_of(jump)
    jump = replace(jump, redirects=None)
    # A mishap that strikes now leaves the ship somewhere that the new course was not plotted from.
    struck = any(beat.events for beat in old.flight.beats[played:])
    if ship.location and not struck:
        unamended = jump.unamended and replace(jump.unamended, origin=ship.location)
        moved = replace(
            jump,
            plotted_course=replace(jump.plotted_course, origin=ship.location),
            unamended=unamended,
        )
        _depart_if_able(turn, moved)
    else:
        void(turn, jump, "mishap")


def _depart_if_able(turn: Turn, jump: Jump) -> None:
    ship = turn.ship_of(jump)
    able = has_working_drive(turn, ship, jump.plotted_course.plot.drive)
    plotted = jump.plotted_course
    if not plotted.gravity_well and is_in_gravity_well(turn, ship, plotted.convoy):
        void(turn, jump, "gravity_well")
    elif not able or turn.rules.destroyed(ship.vessel):
        void(turn, jump, "drive")
    elif stuck := riders.members_unable_to_depart(turn, jump):
        void(turn, jump, "hidden_member" if all(each.hidden for each in stuck) else "member")
    else:
        # The ship may have been damaged, or hidden, while it was calculating.
        jump = riders.with_escorts_as_they_are(turn, jump)
        assert jump.replay
        jump = replace(
            jump,
            plotted_course=as_announced(turn, ship, jump.plotted_course),
            replay=replace(jump.replay, vessel=ship.vessel),
            unamended=jump.unamended and as_announced(turn, ship, jump.unamended),
        )
        _depart(turn, ship, played_out(turn, jump))


def _depart(turn: Turn, ship: Ship, jump: Jump) -> Jump:
    jump, plotted = riders.with_riders(turn, jump, ship), jump.known_course
    ships = [ship, *riders.rider_ships(turn, jump)]
    watching = onlookers_of_any(turn, ships, plotted.origin)
    seen_by = (EVERYONE,) if plotted.announced else watching
    jump = replace(
        jump,
        status="in_hyperspace",
        arrived_seq=ship.arrived_seq,
        departed_seq=turn.next_serial(),
        seen_by=seen_by,
        unseen=ship.hidden,
    )
    jump = with_ambush(turn, jump, since=0)
    turn.put(replace(turn.ship_of(jump).leaving(), activity=jump.address))
    riders.depart(turn, jump)
    for each in ships:
        lower_interdictions_of(turn, each)
        wake_left_behind(turn, each)
    # Listing those who watch it go tells their own news from far traffic.
    emit_jump_event(turn, "jump.departed", jump, tuple(dict.fromkeys(seen_by + watching)))
    return go_on(turn, jump)


def go_on(turn: Turn, jump: Jump) -> Jump:
    """Play what has come due, and wait for the next thing."""
    flight, departed = jump.flight, jump.plotted_course.departs_at
    elapsed = turn.now - departed
    if jump.ambush and jump.ambush.after <= elapsed:
        return _spring_ambush(turn, jump)
    if flight.ending and flight.ending.after <= elapsed:
        return come_out(turn, jump)
    jump = replace(jump, status="in_hyperspace")
    events: list[str] = []
    beats = list(takewhile(lambda beat: beat.after <= elapsed, flight.beats[jump.played :]))
    for beat in beats:
        jump = replace(_apply_effect(turn, jump, beat.effect), played=jump.played + 1)
        events += beat.events
    for event_type in events:
        jump = emit_jump_event(turn, event_type, jump, until=jump.played)
    riders.harm_members(turn, jump, beats)
    riders.tell_of_harm(turn, jump, beats)
    if jump.next_moment > elapsed:
        return turn.put(replace(jump, due=turn.timer(departed + jump.next_moment)))
    jump = replace(jump, status="waiting", due=turn.ask_timer())
    return turn.put(emit_jump_event(turn, "check.needed", jump, until=jump.played))


def _spring_ambush(turn: Turn, jump: Jump) -> Jump:
    """Pull the jump out.

    It happens to the interdictor's crew as well, if they can see what they have caught.
    """
    assert jump.ambush
    interdictor = turn.ships([jump.ambush.by.key])
    jump = come_out(turn, pulled_out(turn, jump))
    caught = [turn.ship_of(jump), *riders.rider_ships(turn, jump)]
    if carries_a_crew(turn, interdictor) and not all(each.unseen for each in caught):
        turn.happened_to_crew = True
    halt_voyage(turn, caught[0], "interdicted")
    return jump


def _apply_effect(turn: Turn, jump: Jump, effect: Json) -> Jump:
    if not effect:
        return jump
    assert jump.replay
    ship = turn.ship_of(jump)
    turn.put(replace(ship, vessel=turn.rules.apply_effect(ship.vessel, effect)))
    return replace(jump, replay=replace(jump.replay, unharmed=jump.replay.unharmed or ship.vessel))
