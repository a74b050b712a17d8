"""The Saga rule set: fan homebrew for Saga Edition, with one d20 against the days of travel."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from astrogate.common.text import count
from astrogate.common.types import Json
from astrogate.rules.contract import SKILL_CHECK, Beat, Ending, Plot, RollKind, RuleSet, StarterShip
from astrogate.rules.saga import astrogation, flight, repair
from astrogate.rules.saga.sheet import SagaSheet
from astrogate.rules.vessel import Vessel

ROLLS = {
    "astrogation": SKILL_CHECK,
    repair.ROLL: SKILL_CHECK,
    "overstress": RollKind(1, flight.PERCENTILE, players_see="die"),
}
HOUSE_DEFAULTS = {"diagonals": astrogation.DIAGONALS}
MODIFIER_REASONS = {
    "in_combat": "being in combat",
    "rushed": "rushing",
    "slowed": "the days added",
    "unposted": "not posting the course",
    "following_unposted": "following an unposted course",
    "open_space": "working in open space",
    "unskilled_aid": "untrained hands",
    "trained_aid": "trained helpers",
}


class Saga(RuleSet):
    name = "saga"
    starter_ship = StarterShip({"astrogation": 10, "mechanics": 8}, first_jump_to="Tatooine")
    rolls = ROLLS
    modifier_reasons = MODIFIER_REASONS
    claims = ("bonus", "squares", "docked", "unskilled_aid", "trained_aid")
    repair_roll = repair.ROLL
    in_hangar = {"docked": True}
    sheet = SagaSheet
    house_defaults = HOUSE_DEFAULTS
    drive_states = ("ok", "stressed")
    destination_fields = astrogation.THE_COURSE

    plot = staticmethod(astrogation.plot)
    odds = staticmethod(flight.odds)
    fly = staticmethod(flight.fly)
    pace = staticmethod(flight.pace)
    apply_effect = staticmethod(flight.apply_effect)
    plan_repair = staticmethod(repair.plan_repair)
    move_repair = staticmethod(repair.move_repair)
    repair_chance = staticmethod(repair.repair_chance)
    try_repair = staticmethod(repair.try_repair)

    def describe(self, plot: Plot, knows_course: bool) -> str:
        rounds = count(plot.figures["rounds"], "round")
        if not knows_course:
            return f"The jump takes {rounds} to set up."
        squares = count(plot.distance["squares"], "square")
        return f"The jump covers {squares} and takes {rounds} to set up."

    def halted(self, ending: Ending, played: Sequence[Beat], vessel: Vessel) -> Json:
        return {"engine_stressed": False}

    def distance(self, plot: Plot) -> int:
        return int(plot.distance["squares"])

    def whole_way(self, plot: Plot) -> Json:
        return {"squares": plot.distance["squares"] + plot.basis.get("beyond", 0)}

    def rest_of(self, onward: Json, share: Fraction) -> Json | None:
        return {"squares": ceil(onward["squares"] * share)}


RULES = Saga()
