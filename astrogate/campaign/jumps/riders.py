"""What a jump does to the ships that go along on it: its convoy, and whatever is carried."""

from collections.abc import Iterable

from msgspec.structs import replace

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.jumps.remaining_course import known_places_after
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.riders import MemberHarmed, ref_to
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import GM, crew_feeds
from astrogate.campaign.world.carriers import carried, outermost
from astrogate.campaign.world.convoys import members_of
from astrogate.campaign.world.courses import is_hidden
from astrogate.campaign.world.maps import galaxy_for
from astrogate.campaign.world.preconditions import has_working_drive
from astrogate.campaign.world.visibility import has_crew
from astrogate.rules.contract import Beat, Escort


def jump_carrying(turn: Turn, ship: Ship) -> Jump | None:
    """The ship's own jump, its convoy's or its carrier's."""
    activity = turn.activity_of(outermost(turn, ship))
    return activity if isinstance(activity, Jump) else None


def rider_ships(turn: Turn, jump: Jump) -> list[Ship]:
    riders = jump.riders
    return turn.ships(each.key for each in riders) if riders else []


def with_riders(turn: Turn, jump: Jump, leader: Ship) -> Jump:
    """Note who goes along, as those ships are now."""
    convoy = jump.plotted_course.convoy
    if not convoy and not leader.carries and not jump.carried:
        return jump
    ships = {member.ship_id: ship for member, ship in members_of(turn, convoy)}
    convoy = tuple(
        replace(each, ship=ship.name, party=ship.party, hidden=ship.hidden)
        if (ship := ships.get(each.ship_id))
        else each
        for each in convoy
    )
    plotted = jump.known_course
    secret = plotted.copied_from or is_hidden(galaxy_for(turn, GM), plotted.towards or plotted.to)
    return replace(
        jump,
        plotted_course=replace(jump.plotted_course, convoy=convoy),
        riders_know=plotted.is_public or (plotted.posted and not secret),
        carried=tuple(map(ref_to, carried(turn, leader, *ships.values()))),
    )


def with_amendment_revealed(turn: Turn, jump: Jump) -> Jump:
    """The jump as it comes out.

    Those who only go along do not learn of a hidden system that the GM has sent the jump to.
    """
    to = jump.plotted_course.to
    if jump.riders_know and jump.unamended and jump.unamended.to.key != to.key:
        return replace(jump, riders_know=not is_hidden(galaxy_for(turn, GM), to))
    return jump


def keep_members_busy(turn: Turn, jump: Jump) -> None:
    for _, ship in members_of(turn, jump.plotted_course.convoy):
        turn.put(replace(ship, activity=jump.address))


def members_unable_to_depart(turn: Turn, jump: Jump) -> list[Ship]:
    members = members_of(turn, jump.plotted_course.convoy)
    return [ship for member, ship in members if not has_working_drive(turn, ship, member.drive)]


def with_escorts_as_they_are(turn: Turn, jump: Jump) -> Jump:
    assert jump.replay
    convoy = jump.plotted_course.convoy
    if not convoy:
        return jump
    now = {member.ship_id: ship.vessel for member, ship in members_of(turn, convoy)}
    escorts = tuple(
        Escort(now.get(member.ship_id, escort.vessel), escort.drive)
        for member, escort in zip(convoy, jump.replay.convoy, strict=True)
    )
    return replace(jump, replay=replace(jump.replay, convoy=escorts))


def depart(turn: Turn, jump: Jump) -> None:
    for ship in rider_ships(turn, jump):
        activity = ship.activity if ship.aboard else jump.address
        turn.put(replace(ship.leaving(), activity=activity))


def harm_members(turn: Turn, jump: Jump, beats: Iterable[Beat]) -> None:
    for beat in beats:
        for member, own in zip(jump.plotted_course.convoy, beat.convoy, strict=False):
            if own.effect and not member.left:
                (ship,) = turn.ships([member.key])
                turn.put(replace(ship, vessel=turn.rules.apply_effect(ship.vessel, own.effect)))


def tell_of_harm(turn: Turn, jump: Jump, beats: Iterable[Beat]) -> None:
    for beat in beats:
        for member, own in zip(jump.plotted_course.convoy, beat.convoy, strict=False):
            for event_type in () if member.left else own.events:
                harmed = MemberHarmed(member.ship, jump.serial, own)
                turn.emit(event_type, harmed, crew_feeds(member))


def arrive_with(turn: Turn, leader: Ship, riders: Iterable[Ship], jump: Jump | None = None) -> None:
    """Put the riders where the leader has just come to: by that jump, or by the GM's hand."""
    back = jump is not None and leader.is_at(jump.plotted_course.origin)
    for ship in riders:
        vessel = ship.vessel if back else ship.vessel.without_notes()
        if ship.aboard:
            # It knows no better where it has come out than the ship that led.
            vessel = replace(vessel, notes=vessel.notes | leader.vessel.notes)
        arrived = replace(
            ship.leaving().placed(leader.spot),
            vessel=vessel,
            location=leader.location,
            arrived_seq=leader.arrived_seq,
            activity=ship.activity if ship.aboard else None,
            remaining_courses={},
            trail=leader.trail,
        )
        # The rest of the way would tell a stranger's crew where an unposted course was bound.
        if jump and (jump.riders_know or (ship.party and leader.party) or not has_crew(turn, ship)):
            known = known_places_after(turn, ship, jump)
            arrived = replace(
                arrived, remaining_courses=leader.remaining_courses, known_places=known
            )
        turn.put(arrived)


def put_back(turn: Turn, jump: Jump) -> None:
    """Return the riders of a voided jump, without what it has done to them."""
    convoy = jump.plotted_course.convoy
    for number, member in enumerate(convoy):
        harmed = any(
            beat.convoy[number].effect for beat in jump.flight.beats[: jump.played] if beat.convoy
        )
        if harmed and jump.replay and not member.left:
            (ship,) = turn.ships([member.key])
            turn.put(replace(ship, vessel=jump.replay.convoy[number].vessel))
    for ship in rider_ships(turn, jump):
        location = ship.location or jump.plotted_course.origin
        turn.put(replace(ship, location=location, activity=ship.activity if ship.aboard else None))


def without_member(jump: Jump, ship: Ship) -> Jump:
    convoy = tuple(
        replace(each, left=True) if each.ship_id == ship.ship_id else each
        for each in jump.plotted_course.convoy
    )
    return replace(jump, plotted_course=replace(jump.plotted_course, convoy=convoy))
