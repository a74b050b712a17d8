"""The fields that a rule set adds to each request and reply."""

from functools import cache
from importlib import import_module
from typing import NamedTuple

from astrogate.schemas.fields import Fields


class RuleFields(NamedTuple):
    """Request fields load JSON values and have no defaults: those belong to the rules."""

    title: str
    house_rules: Fields
    ship: Fields
    jump: Fields
    repair: Fields
    plot_reply: Fields
    """A plot's `distance` and `figures`."""
    outcome_reply: Fields
    """An ending's `distance` and `facts`."""
    odds_reply: Fields


@cache
def rule_fields(rules: str) -> RuleFields:
    found: RuleFields = import_module(f"{__package__}.{rules}").FIELDS
    return found
