"""The console names a field by the label of its control."""

from functools import cache

from astrogate.common.text import spoken
from astrogate.rules import RULE_SETS
from astrogate.schemas.campaigns import house_rules_form
from astrogate.schemas.controls import served_fields
from astrogate.schemas.jumps import jump_form, repair_form
from astrogate.schemas.ships import ship_form

HEADER = "Astrogate-Channel"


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
