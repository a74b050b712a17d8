"""Whatever a ship's form accepts is kept, and kept as its declaration says."""

from typing import Annotated

import pytest

from astrogate.rules import RULE_SETS, rule_set
from astrogate.rules.sheet import Notation, Sheet, ShipField, declared_fields
from astrogate.schemas.ships import ship_form

DECLARED = [(rules, name) for rules in RULE_SETS for name in rule_set(rules).ship_fields]
NOT_SHOWN_AS_GIVEN = {"location", "off_map", "drives", "supplies_seconds", "like", "rename"}


def unusual(field):
    match field.accepts:
        case None:
            return ["Hoth"] if field.default == [] else not field.default
        case Notation():
            return field.accepts.example
    return next(value for value in field.accepts if value != field.default)


@pytest.mark.parametrize(("rules", "name"), DECLARED)
def test_a_put_keeps_a_ships_condition_and_resets_the_rest(new_table, rules, name):
    table, field = new_table(rules), rule_set(rules).ship_fields[name]
    assert table.add_ship()[name] == field.default
    assert table.edit_ship("Falcon", **{name: unusual(field)})[name] == unusual(field)
    after = table.gm.put("/v1/ships/Falcon", {})
    assert after[name] == (unusual(field) if field.condition else field.default)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_no_field_of_the_form_is_accepted_and_then_dropped(new_table, rules):
    table = new_table(rules)
    before = table.add_ship()
    others = ship_form(rules).fields.keys() - rule_set(rules).ship_fields - NOT_SHOWN_AS_GIVEN
    assert others
    for name in others:
        assert name in before, f"`{name}` is accepted, but no reply shows it. Declare it."
        value = not before[name] if isinstance(before[name], bool) else 7
        assert table.edit_ship("Falcon", **{name: value})[name] == value


def test_an_attribute_that_is_not_declared_is_an_error():
    class Bare(Sheet, frozen=True):
        fuel: int = 0

    class Unbounded(Sheet, frozen=True):
        fuel: Annotated[int, ShipField("Fuel", "Jumps left.")] = 0

    for sheet in (Bare, Unbounded):
        with pytest.raises(TypeError, match="`fuel`"):
            declared_fields(sheet)


@pytest.mark.parametrize(
    ("seen_by", "audiences"),
    [("gm", ["gm"]), ("crew", ["gm", "crew"]), ("onlookers", ["gm", "crew", "onlookers"])],
)
def test_a_field_says_who_sees_it(seen_by, audiences):
    field = ShipField("Cargo", "", seen_by=seen_by)
    assert [each for each in ("gm", "crew", "onlookers") if field.is_seen_by(each)] == audiences
