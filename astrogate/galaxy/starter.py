"""The map that every campaign begins with."""

from functools import cache

from astrogate.galaxy.galaxy import Galaxy
from astrogate.rules.places import Place


@cache
def starter_galaxy() -> Galaxy:
    return Galaxy(
        [
            Place("Coruscant", "L-9", sector="Corusca", region="Core Worlds"),
            Place("Tatooine", "R-16", sector="Arkanis", region="Outer Rim Territories"),
        ]
    )
