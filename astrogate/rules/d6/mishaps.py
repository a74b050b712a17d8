"""Each mishap, played out."""

from collections.abc import Callable
from fractions import Fraction
from string import Template
from typing import Literal, NamedTuple

from astrogate.common.types import Json
from astrogate.rules.contract import Beat
from astrogate.rules.d6 import tables
from astrogate.rules.d6.codes import SIDES
from astrogate.rules.d6.flight_state import END, START, FlightState
from astrogate.rules.d6.surroundings import SurroundingsDice, sublight, surroundings
from astrogate.rules.d6.tables import Mishap
from astrogate.rules.dice import Die, Roll

NEAR_MISS_SUBLIGHT_HOURS = 1

LOST_TEXT = "Without long-range sensors, the crew must survey before it can jump far."


class Exit(NamedTuple):
    """Where a mishap leaves the ship. Surroundings with `near` put it at that end of the jump."""

    surroundings: Json
    hours_off_course: int = 0


MishapResult = Exit | Literal["flies_on", "another_mishap"]
OPEN_SPACE = Exit({"kind": "open_space"})


def play_mishaps(state: FlightState, missed_by: int) -> Exit | None:
    """Play a failed jump's mishaps to its ending. None means that the ship rode them out."""
    for _ in range(tables.MOST_MISHAPS):
        row = _row(state, missed_by)
        mishap = tables.MISHAP_TABLE[row]
        if mishap.strikes == "at_the_end":
            state.fly_on(END)
        elif mishap.strikes == "on_the_way" and not state.mishaps:
            pips = state.dice.plain("distance", 3, SIDES)
            state.fly_on(Fraction(pips * tables.PERCENT_OF_THE_WAY_A_PIP, 100))
        state.mishaps.append({"row": row, "name": mishap.name})
        play, opening = MISHAP_HANDLERS[mishap]
        state.add_beat(opening, ("jump.mishap",))
        result = play(state, mishap)
        if result != "another_mishap":
            return None if result == "flies_on" else result
    return _leave(state, OPEN_SPACE, "At last the drive cuts out by itself.")


def _row(state: FlightState, missed_by: int) -> int:
    def unless_forced(die: Die) -> Roll:
        return Roll("mishap_row", state.dice.plain("mishap", 2, SIDES) + missed_by)

    return min(state.dice.roll("mishap_row", unless_forced).total, tables.LAST_ROW)


def _leave(state: FlightState, way_out: Exit, text: str) -> Exit:
    state.drop_out()
    if state.by_interdiction:
        state.dice.take()
        return OPEN_SPACE
    lost = way_out.surroundings.get("lost")
    advice = f" {LOST_TEXT}" if lost and not state.destroyed else ""
    effect = {"lost": True} if lost else {}
    convoy = [Beat(state.now, effect=effect)] * len(state.convoy) if lost else []
    state.add_beat(text + advice, effect=effect, convoy=convoy)
    return way_out


def _truncated(state: FlightState, closest: bool = False, hours_off_course: int = 0) -> Exit:
    facts, text = surroundings(
        SurroundingsDice(state.dice, state.region, closest), bool(hours_off_course)
    )
    if state.destroyed:
        # Only where it is: the rest is advice for a crew that is alive.
        text = [Template(text[0]).substitute(Ship="The wreck", ship="the wreck")]
    return _leave(state, Exit(facts, hours_off_course), " ".join(text))


def _near_destination(state: FlightState, kind: str, beside: str, hours: int | None = None) -> Exit:
    if state.pulled_out:
        return Exit({"kind": kind})
    hours = hours or state.dice.plain("sublight", 2, SIDES)
    way_out = Exit({"kind": kind, "near": "destination", "sublight_hours": hours})
    return _leave(
        state, way_out, f"The jump ends {beside}, {sublight(hours)} from the destination."
    )


def missed_jump(state: FlightState, mishap: Mishap) -> MishapResult:
    return _near_destination(state, "open_space", "in open space")


def burnout(state: FlightState, mishap: Mishap) -> MishapResult:
    effect = {"drives": {state.plot.drive: "burnt_out"}}
    state.add_beat(
        f"The {state.plot.drive} drive is dead until it is repaired.", ("ship.damaged",), effect
    )
    if state.share != START:
        return OPEN_SPACE
    hours = state.dice.plain("sublight", 2, SIDES)
    way_out = Exit({"kind": "open_space", "near": "origin", "sublight_hours": hours})
    return _leave(state, way_out, f"$Ship is stranded {sublight(hours)} from where it set out.")


def off_course(state: FlightState, mishap: Mishap) -> MishapResult:
    way_out = OPEN_SPACE._replace(hours_off_course=state.dice.plain("off_course", 1, SIDES))
    return _leave(state, way_out, "No chart shows this stretch of space.")


def badly_off_course(state: FlightState, mishap: Mishap) -> MishapResult:
    return _truncated(state, hours_off_course=state.dice.plain("off_course", 2, SIDES))


def round_by_round(state: FlightState, mishap: Mishap) -> MishapResult:
    """Turbulence and resonance."""
    assert mishap.crew_check
    failures = 0
    while not state.shuts_off(mishap.crew_check, failures):
        if state.passes(mishap.crew_check, failures):
            return "flies_on"
        failures += 1
        state.take_damage(mishap.damage_dealt, mishap.crew_damage_dice)
        if state.destroyed:
            return OPEN_SPACE
        if state.drive_state != "ok":
            state.add_beat("The damaged drive drops $ship into real space.")
            return _truncated(state)
    state.add_beat("The crew shuts the hyperdrive off.")
    return _truncated(state)


def truncated_jump(state: FlightState, mishap: Mishap) -> MishapResult:
    assert mishap.crew_check
    if not state.passes(mishap.crew_check):
        state.take_damage(mishap.damage_dealt)
    return _truncated(state)


def _passes_mass_shadow(state: FlightState, mishap: Mishap) -> bool:
    assert mishap.crew_check
    passed = state.passes(mishap.crew_check)
    state.take_damage(mishap.damage_if_passed if passed else mishap.damage_dealt)
    if not passed and not state.destroyed:
        state.add_beat("$Ship tumbles into real space.")
    return passed and not state.destroyed


def near_miss(state: FlightState, mishap: Mishap) -> MishapResult:
    if not _passes_mass_shadow(state, mishap):
        return OPEN_SPACE
    if state.drive_state == "ok":
        return "flies_on"
    return OPEN_SPACE if state.passes(tables.SHUTTING_DOWN) else "another_mishap"


def near_miss_near_destination(state: FlightState, mishap: Mishap) -> MishapResult:
    if not _passes_mass_shadow(state, mishap):
        return OPEN_SPACE
    state.fly_on(END)
    return _near_destination(state, "open_space", "in open space", NEAR_MISS_SUBLIGHT_HOURS)


def overload(state: FlightState, mishap: Mishap) -> MishapResult:
    drive = state.plot.drive
    text = f"Only a workshop can rebuild the {drive} drive."
    state.add_beat(text, effect={"drives": {drive: "overloaded"}})
    state.take_damage(mishap.damage_dealt, drive="backup" if drive == "main" else "main")
    return _truncated(state)


def collision(state: FlightState, mishap: Mishap) -> MishapResult:
    state.take_damage(mishap.damage_dealt)
    return _truncated(state)


def collision_near_destination(state: FlightState, mishap: Mishap) -> MishapResult:
    state.take_damage(mishap.damage_dealt)
    return _near_destination(state, "celestial_object", "beside the body that was struck")


def direct_impact(state: FlightState, mishap: Mishap) -> MishapResult:
    state.take_damage(mishap.damage_dealt)
    return _truncated(state, closest=True)


MISHAP_HANDLERS: dict[Mishap, tuple[Callable[[FlightState, Mishap], MishapResult], str]] = {
    tables.MISSED_JUMP: (missed_jump, "$Ship misses its mark."),
    tables.BURNOUT: (burnout, "$Leader's hyperdrive burns out."),
    tables.OFF_COURSE: (off_course, "$Ship comes out light years off course."),
    tables.BADLY_OFF_COURSE: (badly_off_course, "$Ship comes out badly off course."),
    tables.TURBULENCE: (round_by_round, "Hyperspace turbulence throws $ship about."),
    tables.RESONANCE: (round_by_round, "A hyperspace resonance warps the space inside $ship."),
    tables.TRUNCATED_JUMP: (
        truncated_jump,
        "A mass shadow looms ahead of $ship, and the safeties cut in.",
    ),
    tables.NEAR_MISS: (near_miss, "$Ship grazes a mass shadow."),
    tables.NEAR_MISS_NEAR_DESTINATION: (
        near_miss_near_destination,
        "$Ship grazes a mass shadow.",
    ),
    tables.OVERLOAD: (overload, "$Leader's hyperdrive overloads and blows apart."),
    tables.COLLISION: (collision, "$Ship hits a mass shadow and is flung into real space."),
    tables.COLLISION_NEAR_DESTINATION: (
        collision_near_destination,
        "$Ship hits a mass shadow as the jump ends.",
    ),
    tables.DIRECT_IMPACT: (direct_impact, "$Ship flies straight into a mass shadow."),
}
