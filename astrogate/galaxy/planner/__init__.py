"""Finding the best way somewhere. Each rule set has a planner, in the module of its name."""

from functools import cache
from importlib import import_module

from astrogate.galaxy.planner.trip import Planner


@cache
def planner_for(rules: str) -> Planner:
    planner: Planner = import_module(f"{__name__}.{rules}").PLANNER
    return planner
