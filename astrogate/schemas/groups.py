"""A group of ships, and the orders to all of it."""

from functools import cache

from astrogate import limits
from astrogate.schemas.fields import Fields, names
from astrogate.schemas.forms import Form, form
from astrogate.schemas.jumps import circumstances, risk_fields
from astrogate.schemas.places import off_map_field, place
from astrogate.schemas.plans import wishes
from astrogate.schemas.rule_fields import form_for
from astrogate.schemas.ships import shared_ship_fields
from astrogate.schemas.times import game_time

GROUP_FORM = form(
    "GroupFields",
    {"ships": names("Its ships.", limits.GROUP_SHIPS, required=True)},
    {"name": "The name goes in the path."},
)
FOR_ONE_SHIP = dict.fromkeys(
    ("ship", "with", "follow", "rolls", "redirect"), "That is for an order to one ship."
)


def _sending(more: Fields) -> Fields:
    return {
        "to": place(required=True),
        **off_map_field(),
        "except": names("Ships of the group that stay behind.", limits.GROUP_SHIPS),
        **{key: field for key, field in more.items() if key not in FOR_ONE_SHIP},
        **risk_fields(),
    }


@cache
def group_jump_form(rules: str) -> Form:
    hints = FOR_ONE_SHIP
    return form_for(rules, "GroupJump", lambda rules: _sending(circumstances(rules)), **hints)


@cache
def scattering_form(rules: str) -> Form:
    def members(rules: str) -> Fields:
        doc = "When they are due. Under D6 each takes the safest way that arrives by then."
        return _sending({"arrive_by": game_time(doc), **wishes(rules)})

    return form_for(rules, "Scattering", members, **FOR_ONE_SHIP)


@cache
def group_edit_form(rules: str) -> Form:
    return form_for(rules, "GroupEdit", shared_ship_fields)
