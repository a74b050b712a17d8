"""The fields that a rule set adds to each request and reply."""

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from typing import NamedTuple

from astrogate.rules import RULE_SETS
from astrogate.schemas.fields import Fields
from astrogate.schemas.forms import Form, form


class RuleFields(NamedTuple):
    """A rule set's request fields. Their defaults, and a ship's fields, are in the rules."""

    title: str
    house_rules: Fields = {}
    jump: Fields = {}
    repair: Fields = {}
    shorthands: Mapping[str, str] = {}
    """Words for chat. Each stands for an option as it is spoken, or for one and its number."""
    plot_reply: type | None = None
    """A `TypedDict` of a plot's `distance` and `figures`."""
    outcome_reply: type | None = None
    """An ending's `distance` and `facts`."""
    odds_reply: type | None = None


@cache
def rule_fields(rules: str) -> RuleFields:
    found: RuleFields = import_module(f"{__package__}.{rules}").FIELDS
    return found


def form_for(rules: str, title: str, members: Callable[[str], Fields], **hints: str) -> Form:
    """A form under one rule set, which says so when it is given another's field."""
    own = rule_fields(rules).title
    for other in RULE_SETS:
        theirs = rule_fields(other).title
        foreign = f"That is a {theirs} field, and this campaign plays {own}. Leave it out."
        hints = dict.fromkeys(members(other), foreign) | hints
    return form(own + title, members(rules), hints)
