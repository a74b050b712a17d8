"""Flying a D6 jump: the check, its mishaps, and where they leave the ship."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import Literal

from astrogate.common.text import count
from astrogate.common.types import Json
from astrogate.rules.contract import Beat, EarlyExit, Ending, Escort, Flight, HouseRules, Plot
from astrogate.rules.d6.codes import wild_die
from astrogate.rules.d6.damage import level_of
from astrogate.rules.d6.flight_state import END, START, FlightState, WaitingForRoll
from astrogate.rules.d6.mishaps import OPEN_SPACE, Exit, play_mishaps
from astrogate.rules.d6.sheet import code_of, net, skill_check
from astrogate.rules.dice import Dice
from astrogate.rules.vessel import Vessel

ENDS = {"origin": START, "destination": END}


def fly(
    plot: Plot,
    vessel: Vessel,
    house: HouseRules,
    dice: Dice,
    cut: EarlyExit | None = None,
    convoy: Sequence[Escort] = (),
) -> Flight:
    skill, bonus = code_of(vessel, "astrogation"), net(plot.modifiers, "roll")
    check = skill_check(dice, "astrogation", skill, wild_die(house), plot.dc, bonus)
    rolls = dice.take()
    if check.success and not cut:
        facts: Json = {"mishaps": [], "surroundings": None, "damage": level_of(vessel).name}
        return Flight(check, rolls, ending=Ending(plot.travel_seconds, "arrived", facts=facts))
    state = FlightState(plot, vessel, house, dice, cut, convoy)
    try:
        way_out = None if check.success else play_mishaps(state, plot.dc - check.total)
    except WaitingForRoll as waiting:
        return Flight(check, rolls, tuple(state.beats), ask=waiting.ask)
    if not way_out:
        state.fly_on(END)
        way_out = OPEN_SPACE if state.pulled_out else None
    state.drop_out()
    return Flight(check, rolls, tuple(state.beats), _ending(state, way_out))


def _ending(state: FlightState, way_out: Exit | None) -> Ending:
    around = way_out.surroundings if way_out and not state.by_interdiction else None
    facts: Json = {"mishaps": state.mishaps, "surroundings": around, "damage": state.level.name}
    if state.hits:
        facts["hits"] = state.hits
    if not way_out or not around:
        return Ending(state.now, "arrived", text="$Ship stays on course.", facts=facts)
    share, hours_off_course = state.share, way_out.hours_off_course
    if "near" in around:
        share = ENDS[around["near"]]
        facts["sublight_hours"] = around["sublight_hours"]
    there = share == END and not hours_off_course
    result: Literal["arrived", "mishap", "interrupted"] = "mishap"
    if there and not around["sublight_hours"] and not state.destroyed:
        result = "arrived"
    elif state.pulled_out:
        result = "interrupted"
    distance: Json = {"percent_covered": 100 * share.numerator // share.denominator}
    aside = []
    if START < share < END:
        aside.append(f"It got {distance['percent_covered']}% of the way.")
    if hours_off_course:
        distance["hours_off_course"] = hours_off_course
        aside.append(f"It is {count(hours_off_course, 'hour')} of hyperspace off course.")
    return Ending(
        state.now,
        result,
        share=None if share == END else share,
        off_course=bool(hours_off_course),
        aside=" ".join(aside),
        facts=facts,
        distance=distance,
        onward=None if there else _onward(state, END - share, hours_off_course),
    )


def _onward(state: FlightState, left: Fraction, hours_off_course: int) -> Json:
    """The next jump to the same destination has what is left of the way, and the way back to it."""
    plot = state.plot
    proximity = "rest_of_the_way" if left else "back_on_course"
    if left == END and not hours_off_course:
        proximity = plot.distance["proximity"]
    onward = {
        "proximity": proximity,
        "hours": str(left * Fraction(plot.basis["hours"]) + hours_off_course),
        "sectors": ceil(left * plot.distance["sectors"]),
        "region": plot.distance["origin"]["region"] if left == END else state.region,
    }
    if "destination" in plot.basis:
        onward["destination"] = plot.basis["destination"]
    return onward


def for_players(facts: Json) -> Json:
    """An outcome's facts without the rows of the mishap table, which the GM may have forced."""
    if not facts.get("mishaps"):
        return facts
    return facts | {"mishaps": [{"name": mishap["name"]} for mishap in facts["mishaps"]]}


def halted(ending: Ending, played: Sequence[Beat], vessel: Vessel) -> Json:
    struck = sum("jump.mishap" in beat.events for beat in played)
    mishaps = ending.facts["mishaps"][:struck]
    return {"mishaps": mishaps, "surroundings": None, "damage": level_of(vessel).name}
