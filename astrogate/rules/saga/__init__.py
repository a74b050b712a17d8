"""The Saga rule set: fan homebrew for Saga Edition, with one d20 against the days of travel."""

from astrogate.rules.contract import (
    SKILL_CHECK,
    Distances,
    Outcomes,
    RollKind,
    RuleSet,
    StarterShip,
)
from astrogate.rules.saga import astrogation, flight, repair
from astrogate.rules.saga.sheet import SagaSheet
from astrogate.rules.vessel import Vessel

ROLLS = {
    "astrogation": SKILL_CHECK,
    repair.ROLL: SKILL_CHECK,
    "overstress": RollKind(1, flight.PERCENTILE, players_see="die", harmless=flight.PERCENTILE),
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
    sheet = SagaSheet
    house_defaults = HOUSE_DEFAULTS
    drive_states = ("ok", "stressed")
    destination_fields = astrogation.THE_COURSE

    plot = staticmethod(astrogation.plot)
    odds = staticmethod(flight.odds)
    fly = staticmethod(flight.fly)
    describe = staticmethod(astrogation.describe)
    apply_effect = staticmethod(flight.apply_effect)

    repairs = repair.REPAIRS
    distances = Distances(astrogation.squares_of, astrogation.whole_way, astrogation.rest_of)
    outcomes = Outcomes(halted=lambda *_: {"engine_stressed": False}, pace=flight.pace)

    def navigation_skill(self, vessel: Vessel) -> float:
        return SagaSheet.of(vessel).astrogation


RULES = Saga()
