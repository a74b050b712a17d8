"""A refusal for the console, where a field has a label, and is cleared to leave it out."""

import re
from functools import cache

from astrogate.common.text import spoken
from astrogate.errors import FieldError, Refusal, relabelled
from astrogate.rules import RULE_SETS
from astrogate.schemas.campaigns import house_rules_form
from astrogate.schemas.controls import served_fields
from astrogate.schemas.jumps import jump_form, repair_form
from astrogate.schemas.ships import ship_form
from astrogate.views.words import without_marks

HEADER = "Astrogate-Channel"
_LEAVE_OUT = re.compile(
    r"\b([Ll])eave ((?:it|one of them|th(?:e|at) \w+|“[^”]+”)(?: or “[^”]+”)?) out\b"
)


def worded(wrong: Refusal | FieldError) -> str:
    words = without_marks(relabelled(wrong.in_words_of("console", label), label))
    return _LEAVE_OUT.sub(lambda it: f"{'Clear' if it[1] == 'L' else 'clear'} {it[2]}", words)


def label(field: str) -> str:
    return _labels().get(field) or spoken(field.replace("/", " "))


@cache
def _labels() -> dict[str, str]:
    return {
        field["key"]: field["label"]
        for form in (house_rules_form, repair_form, ship_form, jump_form)
        for rules in RULE_SETS
        for field in served_fields(form(rules))
    }
