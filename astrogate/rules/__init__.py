"""Fan homebrew hyperspace rules as pure functions and tables. Each folder is one rule set."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from astrogate.common.text import series
from astrogate.errors import Unprocessable
from astrogate.rules.contract import RuleSet

RULE_SETS = tuple(module.name for module in iter_modules(__path__) if module.ispkg)


@cache
def rule_set(name: str) -> RuleSet:
    rules: RuleSet = import_module(f"{__name__}.{name}").RULES
    return rules


def lacking(played: RuleSet, things: str, part: Callable[[RuleSet], object]) -> Unprocessable:
    """The refusal of an order that needs a part which this rule set lacks."""
    having = series([name.title() for name in RULE_SETS if part(rule_set(name))])
    return Unprocessable(
        f"{things} belong to the {having} rules, and this campaign plays {played.name.title()}.",
        code="not_in_these_rules",
    )
