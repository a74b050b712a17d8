"""The one place that decides what a viewer knows of a jump."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec.structs import replace

from astrogate.campaign.agenda.deadlines import commitments
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.jumps.ambushes import real_progress, seconds_flown
from astrogate.campaign.jumps.traces import is_cold
from astrogate.campaign.records.jump import Jump, PlottedCourse
from astrogate.campaign.records.riders import Member
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import Viewer
from astrogate.campaign.world.courses import unmarked
from astrogate.campaign.world.crossings import Progress
from astrogate.campaign.world.risk import accepted_risk, odds_of, risk_in, risk_of
from astrogate.campaign.world.visibility import concerns_a_crew
from astrogate.common.text import fold
from astrogate.common.types import Json
from astrogate.rules.contract import Beat, Ending, Modifier
from astrogate.rules.following import FOLLOWING_UNPOSTED
from astrogate.views.common import place_view, rolls_for, view
from astrogate.views.courses import TraceView
from astrogate.views.jumps import JumpView, jump_view
from astrogate.views.known import (
    ENDINGS,
    Company,
    KnownBeat,
    KnownCourse,
    KnownEnding,
    KnownJump,
    KnownQuote,
    Sighting,
)
from astrogate.views.timing import timing_view

LEADER_LOST = "The leading ship is destroyed."


@view.register
def current_jump_view(jump: Jump, turn: Turn, viewer: Viewer) -> JumpView:
    """The reply for a jump as it is now."""
    known = known_jump(jump, turn, viewer)
    if known.course.to and known.has_departed and not known.is_over:
        way = real_progress(turn, jump) if viewer.is_gm else Progress(jump.known_course)
        known = replace(known, position=way.square_after(seconds_flown(turn, jump)))
    return jump_view(known, turn)


def known_jump(jump: Jump, turn: Turn, viewer: Viewer) -> KnownJump:
    """A jump for the GM, who knows its future, or for a crew that is aboard.

    The leader's crew knows what has happened so far, and one that goes along only what it has felt.
    """
    jump = jump.as_it_will_go if viewer.is_gm else jump
    flight, leads = jump.flight, viewer.crews(jump)
    foresees = viewer.is_gm and jump.status != "void"
    knows_all = foresees or jump.status == "ended"
    knows_check = leads and (knows_all or viewer.is_gm or (jump.departed_seq and not jump.blind))
    known_by = jump.ships_seen_by(viewer)[0]
    leader_is_seen = known_by.ship_id == jump.ship_id
    course = _course_of(jump, turn, viewer, known_by.ship)
    beats = flight.beats if knows_all else flight.beats[: jump.played]
    ending = flight.ending if knows_all else None
    is_hidden_cause = jump.void_because == "hidden_member" and not viewer.is_gm
    return KnownJump(
        id=turn.public_id(Jump, jump.serial),
        status="in_hyperspace" if jump.status == "waiting" and not leads else jump.status,
        course=course,
        leads=leads,
        leader_is_seen=leader_is_seen,
        has_departed=bool(jump.departed_seq),
        blind=jump.blind,
        check=flight.check if knows_check else None,
        rolls=tuple(rolls_for(turn, viewer, flight.rolls)) if knows_check else (),
        beats=tuple(_beat(beat, jump, turn, viewer, leader_is_seen) for beat in beats),
        played=jump.played,
        ending=_ending(ending, jump, turn, viewer, course) if ending else None,
        ask=flight.ask if leads and jump.status == "waiting" else None,
        void_because=None if is_hidden_cause else jump.void_because,
        company=_company(jump, turn, viewer),
    )


def _course_of(jump: Jump, turn: Turn, viewer: Viewer, ship: str) -> KnownCourse:
    """A crew learns of an amendment only as the jump ends, and of an unknown goal by arriving."""
    course = jump.plotted_course
    if jump.unamended and jump.status != "ended" and not viewer.is_gm:
        course = replace(jump.unamended, convoy=course.convoy)
    has_arrived = jump.status == "ended" and not jump.landing
    if viewer.crews(jump):
        knows = course.known_to(viewer) or has_arrived
        return _course(course, turn, viewer, ship, knows, timed=knows or bool(jump.departed_seq))
    knows = (jump.riders_know and course.known_to(viewer)) or has_arrived
    return replace(
        _course(course, turn, viewer, ship, knows, timed=knows),
        towards=course.towards if jump.riders_know else None,
        following=None,
        description=None,
        modifiers=(),
        dc=None,
    )


def _course(
    course: PlottedCourse, turn: Turn, viewer: Viewer, ship: str, knows: bool, timed: bool
) -> KnownCourse:
    """What is known of a course. Without `timed` it has no DC or time, which tell its length."""
    plot = course.plot
    return KnownCourse(
        ship=ship,
        others=names_with(ship, course.convoy, viewer),
        posted=course.posted,
        origin=course.origin,
        to=course.to if knows else None,
        towards=course.towards,
        following=course.quarry,
        drive=plot.drive,
        rating=_rating(course, turn, viewer, ship),
        distance=plot.distance if knows else dict.fromkeys(plot.distance),
        figures=plot.figures,
        description=turn.rules.describe(plot, knows),
        modifiers=_modifiers(course, viewer, knows),
        dc=plot.dc if timed else None,
        calculation_seconds=plot.calculation_seconds,
        travel_seconds=plot.travel_seconds if timed else None,
        departs_at=course.departs_at,
        gravity_well=course.gravity_well,
        claims=course.claims if viewer.is_gm else {},
    )


def _rating(course: PlottedCourse, turn: Turn, viewer: Viewer, leader: str) -> Fraction | None:
    """The rating that sets the pace, unless only a hidden ship has it."""
    slowest = [each for each in course.convoy if each.rating == course.rating]
    if not slowest or any(each.is_seen_by(viewer) for each in slowest):
        return course.rating
    ship = turn.get(Ship, fold(leader))
    own = ship.vessel.drive(course.plot.drive).rating if ship else None
    return own if own == course.rating else None


def _modifiers(course: PlottedCourse, viewer: Viewer, knows: bool) -> tuple[Modifier, ...]:
    modifiers = course.plot.modifiers
    if viewer.is_gm or not course.quarry:
        return modifiers
    if not knows:
        # That the quarry did not post its course is plain to whoever follows it.
        own = (it for it in modifiers if (it.name, it.ship) == (FOLLOWING_UNPOSTED, course.quarry))
        return (*list(own)[-1:], *(modifier for modifier in modifiers if not modifier.ship))
    # Whom the quarry was following is its own secret.
    return tuple(replace(each, ship=course.quarry) if each.ship else each for each in modifiers)


def _beat(beat: Beat, jump: Jump, turn: Turn, viewer: Viewer, leader_is_seen: bool) -> KnownBeat:
    leads = viewer.crews(jump)
    convoy = tuple(
        (member.ship, whole_beat(own, turn, viewer))
        for member, own in zip(jump.plotted_course.convoy, beat.convoy, strict=False)
        if not member.left and (member.is_seen_by(viewer) if leads else viewer.crews(member))
    )
    if leads:
        return replace(whole_beat(beat, turn, viewer), convoy=convoy)
    # The leader's checks and its damage are no business of a crew that only goes along.
    if "ship.destroyed" in beat.events:
        if leader_is_seen:
            return KnownBeat(beat.after, "$Leader is destroyed.", beat.events, convoy=convoy)
        return KnownBeat(beat.after, LEADER_LOST, convoy=convoy)
    if "jump.mishap" in beat.events:
        return KnownBeat(beat.after, beat.text, ("jump.mishap",), convoy=convoy)
    return KnownBeat(beat.after, aftermath=beat.aftermath, convoy=convoy)


def whole_beat(beat: Beat, turn: Turn, viewer: Viewer) -> KnownBeat:
    """A beat for the crew of the ship that it happens to."""
    rolls = tuple(rolls_for(turn, viewer, beat.rolls))
    return KnownBeat(beat.after, beat.text, beat.events, rolls, beat.aftermath, beat.gist)


def _ending(
    ending: Ending, jump: Jump, turn: Turn, viewer: Viewer, course: KnownCourse
) -> KnownEnding:
    facts: Json = ending.facts if viewer.crews(jump) else {}
    distance = ending.distance if course.to else dict.fromkeys(ending.distance)
    by = jump.interdicted_by
    return KnownEnding(
        result=ending.result,
        after=ending.after,
        at=course.departs_at + ending.after if jump.ended_at is None else jump.ended_at,
        place=jump.comes_out,
        text=ending.text,
        aside=ending.aside if course.to else "",
        figures=distance | (facts if viewer.is_gm else turn.rules.outcomes.for_players(facts)),
        by_interdiction=bool(by),
        interdictor=by.ship if by and by.is_seen_by(viewer) else None,
    )


def _company(jump: Jump, turn: Turn, viewer: Viewer) -> Company:
    if not jump.also_here:
        return Company()
    leader = [jump.ship] if jump.unseen else []
    lurking = [*leader, *(each.ship for each in jump.members if each.hidden)]
    return Company(
        tuple(each.ship for each in jump.also_here if not each.hidden),
        tuple(each.ship for each in jump.also_here if each.hidden and viewer.crews(each)),
        concerns_a_crew(turn, jump),
        tuple(lurking) if viewer.is_gm and jump.hidden_beside else (),
        tuple(each.ship for each in jump.hidden_beside) if viewer.is_gm else (),
    )


def names_with(ship: str, convoy: Iterable[Member], viewer: Viewer) -> list[str]:
    """The convoy's other ships, of those that the viewer may see."""
    return [it.ship for it in convoy if not it.left and it.ship != ship and it.is_seen_by(viewer)]


def known_quote(
    ship: Ship, course: PlottedCourse, turn: Turn, viewer: Viewer, accept_risk: float | None = None
) -> KnownQuote:
    """A course that is only plotted. One that the crew does not know has no odds and no timing."""
    knows = course.known_to(viewer)
    if not viewer.is_gm:
        # Quoting hops until a mark matched would give away where an unposted course was bound.
        origin = course.origin if ship.location else unmarked(course.origin)
        course = replace(
            course, origin=origin, to=unmarked(course.to) if course.towards else course.to
        )
    known = _course(course, turn, viewer, ship.name, knows, timed=knows)
    odds = timing = None
    if knows:
        odds = odds_of(turn, ship, course)
        timing = timing_view(commitments(turn, viewer, ship, course.convoy), [course])
    risk = risk_in(odds) if odds else risk_of(turn, ship, course, knows_course=False)
    accepted = accepted_risk(turn, ship, course.convoy, accept_risk)
    return KnownQuote(known, odds, timing, risk > accepted)


def sighting(jump: Jump, event_type: str, turn: Turn, viewer: Viewer) -> Sighting:
    """What an onlooker sees of a jump's departure, its voiding or its end."""
    if event_type in ENDINGS:
        # That its departure was announced does not make a hidden leader seen as it arrives.
        jump = replace(jump, plotted_course=replace(jump.plotted_course, announced=False))
    ship = jump.ships_seen_by(viewer)[0].ship
    seen = Sighting(ship=ship, others=names_with(ship, jump.plotted_course.convoy, viewer))
    if event_type in ENDINGS:
        return replace(seen, comes_out=jump.comes_out, company=_company(jump, turn, viewer))
    course = jump.known_course
    return replace(
        seen,
        id=turn.public_id(Jump, jump.serial),
        origin=course.origin,
        to=course.to if course.is_public else None,
        posted=course.posted,
        departed_at=course.departs_at,
    )


def trace_view(jump: Jump, turn: Turn, viewer: Viewer) -> TraceView:
    """A departure, for those who saw it or heard of it."""
    course = jump.known_course
    ship = jump.ships_seen_by(viewer)[0].ship
    has_arrived = jump.status == "ended" and not jump.landing
    knows = course.is_public or (viewer.crews(jump) and (course.known_to(viewer) or has_arrived))
    shown: TraceView = {
        "id": turn.public_id(Jump, jump.serial),
        "ship": ship,
        "with": names_with(ship, jump.plotted_course.convoy, viewer),
        "from": place_view(course.origin),
        "to": place_view(course.to) if knows else None,
        "posted": course.posted,
        "departed_at": course.departs_at,
        "cold": is_cold(turn, jump),
    }
    if viewer.is_gm:
        shown["witnesses"] = [witness.ship for witness in jump.witnesses]
        if jump.plotted_course.to.key != course.to.key:
            shown["amended_to"] = place_view(jump.plotted_course.to)
    return shown
