"""A convoy's odds are for the group, and agree with flying it."""

from fractions import Fraction
from math import sqrt

import pytest

from astrogate.rules import d6, saga
from astrogate.rules.contract import Escort, HouseRules, Plot
from astrogate.rules.dice import Dice
from tests.rules.d6.table import USUAL, plot, ship

RUNS = 4000


def test_saga_gives_the_chance_that_any_drive_is_stressed():
    convoy = [Escort(ship(3), "main"), Escort(ship(1, backup=5), "backup")]
    odds = saga.RULES.odds(Plot(16, 1), ship(1), HouseRules(), convoy)
    none_stressed = Fraction(91 * 71 * 51, 100**3)
    assert odds == {"success": 0.25, "engine_stressed": float(Fraction(3, 4) * (1 - none_stressed))}


@pytest.mark.parametrize(
    ("leader", "others"),
    [
        (ship(astrogation="4D+2", piloting="4D", hull="12D"), [ship(hull="3D"), ship(hull="5D")]),
        # Long turbulence that the leader's hull shrugs off.
        (ship(astrogation="4D", piloting="1D", hull="20D"), [ship(hull="9D", damage="heavy")] * 3),
        # One near miss after another, each of them light damage to a ship that can take little.
        (
            ship(state="light_damage", astrogation="1D+9", piloting="12D", hull="20D"),
            [ship(hull="20D", damage="heavy")],
        ),
    ],
)
def test_d6_gives_the_chance_that_any_ship_is_lost(leader, others):
    plotted, convoy = plot(leader), [Escort(each, "main") for each in others]
    lost = 0
    for run in range(RUNS):
        flight = d6.RULES.fly(plotted, leader, USUAL, Dice(b"%d" % run, {}), None, convoy)
        beats = [each for beat in flight.beats for each in (beat, *beat.convoy)]
        lost += any("ship.destroyed" in beat.events for beat in beats)
    chance = d6.RULES.odds(plotted, leader, USUAL, convoy)["destroyed"]
    margin = 4 * sqrt(RUNS * chance * (1 - chance))
    assert abs(lost - chance * RUNS) <= margin
    assert (chance - d6.RULES.odds(plotted, leader, USUAL)["destroyed"]) * RUNS > margin
