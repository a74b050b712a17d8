"""The D6 rule set: fan homebrew for the D6 game, with dice codes, sectors and a mishap table."""

from astrogate.common.types import Json
from astrogate.rules.contract import (
    SKILL_CHECK,
    Caching,
    Distances,
    Outcomes,
    RollKind,
    RuleSet,
    StarterShip,
    Surveys,
)
from astrogate.rules.d6 import astrogation, damage, description, flight, found_places, odds, repair
from astrogate.rules.d6.codes import SIDES, WILD_DIE
from astrogate.rules.d6.endpoints import on_public_charts
from astrogate.rules.d6.sheet import D6Sheet, code_of
from astrogate.rules.d6.surroundings import PERCENTILE
from astrogate.rules.vessel import Vessel

ONE_DIE = RollKind(1, SIDES)
TWO_DICE = RollKind(2, 2 * SIDES)
D100 = RollKind(1, PERCENTILE)
OPEN_ENDED = RollKind(0, 1000)

ROLLS = {
    "astrogation": SKILL_CHECK,
    "piloting": SKILL_CHECK,
    "fine_tune": SKILL_CHECK,
    "survival": SKILL_CHECK,
    repair.ROLL: SKILL_CHECK,
    "mishap": TWO_DICE._replace(players_see="nothing"),
    "mishap_row": RollKind(2, 1000, players_see="nothing"),
    "distance": RollKind(3, 3 * SIDES),
    "damage": OPEN_ENDED,
    "hull": OPEN_ENDED,
    "crew_damage": OPEN_ENDED,
    "system_hit": ONE_DIE,
    "sublight": TWO_DICE,
    "off_course": RollKind(1, 2 * SIDES),
    "truncated": TWO_DICE,
    "drift": ONE_DIE,
    "hazard_charted": D100,
    "bounty": ONE_DIE,
    "dwarf_system": D100,
    "debris_diameter": ONE_DIE,
    "dwarf_diameter": TWO_DICE,
    "dwarf_distance": RollKind(1, 2),
    "dwarf_has_star": D100,
    "system_distance": RollKind(5, 5 * SIDES),
    "planets": ONE_DIE,
    "system_status": D100,
    "other_ship": D100,
}
HOUSE_DEFAULTS: Json = {"wild_die": WILD_DIE, "regions": {}}
MODIFIER_REASONS = {
    "trade_route": "the trade route",
    "sectors": "the sectors crossed",
    "same_system": "staying within the system",
    "from_uncharted": "starting somewhere uncharted",
    "to_uncharted": "the uncharted destination",
    "travel_time_added": "the hours added to the trip",
    "travel_time_cut": "the hours cut from the trip",
    "calculation_time_added": "the longer calculation",
    "calculation_time_cut": "the hurried calculation",
    "mass_shadow": "the mass shadow",
    "already_in_hyperspace": "being in hyperspace already",
    "damaged_drive": "the damaged drive",
    "unposted": "not posting the course",
    "following_unposted": "following an unposted course",
}
CLAIMS = ("bonus", *astrogation.THE_COURSE, "cached", "facilities")


class D6(RuleSet):
    name = "d6"
    # A direct jump to Tatooine would probably wreck the ship.
    starter_ship = StarterShip(
        {"astrogation": "8D", "piloting": "7D", "repair": "5D", "hull": "6D"},
        first_jump_to="Corellia",
    )
    rolls = ROLLS
    modifier_reasons = MODIFIER_REASONS
    claims = CLAIMS
    repair_roll = repair.ROLL
    sheet = D6Sheet
    house_defaults = HOUSE_DEFAULTS
    needs_regions = True
    drive_states = damage.BEST_TO_WORST
    working_drive_states = damage.WORKING
    wrecked_by = ("damage", damage.DamageLevel.destroyed.name)
    asked_in_flight = ("piloting", "fine_tune", "survival")
    in_gravity_well = {"mass_shadow": True}
    destination_fields = (*(set(astrogation.THE_COURSE) - {"origin"}), "cached")

    plot = staticmethod(astrogation.plot)
    odds = staticmethod(odds.odds)
    fly = staticmethod(flight.fly)
    describe = staticmethod(description.describe)
    apply_effect = staticmethod(damage.apply_effect)

    repairs = repair.REPAIRS
    distances = Distances(
        of=lambda plot: int(plot.distance["sectors"]),
        whole_way=found_places.whole_way,
        as_plotted=found_places.as_plotted,
        easiest=astrogation.on_easiest_course,
    )
    outcomes = Outcomes(flight.for_players, flight.halted, as_found=found_places.as_found)
    surveys = Surveys(found_places.survey_seconds, astrogation.is_lost, on_public_charts)
    caching = Caching(
        capacity=lambda vessel: D6Sheet.of(vessel).jump_memory,
        working_out={"cached": False},
        loading={"cached": True},
    )

    def navigation_skill(self, vessel: Vessel) -> float:
        dice, pips = code_of(vessel, "astrogation")
        return dice * (SIDES + 1) / 2 + pips


RULES = D6()
