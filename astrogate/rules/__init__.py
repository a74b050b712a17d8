"""Fan homebrew hyperspace rules as pure functions and tables. Each folder is one rule set."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from astrogate.rules.contract import RuleSet

RULE_SETS = tuple(module.name for module in iter_modules(__path__) if module.ispkg)


@cache
def rule_set(name: str) -> RuleSet:
    rules: RuleSet = import_module(f"{__name__}.{name}").RULES
    return rules
