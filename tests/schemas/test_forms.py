"""Our fields and forms are marshmallow's, so all that its manual describes works on them."""

import pytest
from marshmallow import ValidationError, post_load, validates_schema
from marshmallow.validate import Equal

from astrogate.errors import Unprocessable
from astrogate.schemas.fields import flag, many, whole
from astrogate.schemas.forms import Form, form, group, load


def errors_of(schema, data):
    with pytest.raises(Unprocessable) as refusal:
        load(schema, data)
    return [(error.pointer, error.detail) for error in refusal.value.errors]


def test_a_validator_runs_on_a_field_in_a_form_a_group_or_a_list():
    def one():
        return whole("", 0, 9, validate=Equal(1))

    inner = form("Inner", {"n": one()})
    schema = form("Outer", {"n": one(), "group": group("", inner), "list": many("", one(), 3)})
    good = {"n": 1, "group": {"n": 1}, "list": [1, 1]}
    assert load(schema, good) == good
    assert errors_of(schema, {"n": 5, "group": {"n": 5}, "list": [1, 5]}) == [
        (pointer, "Must be equal to 1.") for pointer in ("/n", "/group/n", "/list/1")
    ]


def test_a_default_fills_only_a_field_that_is_left_out():
    schema = form("Order", {"posted": flag("", load_default=True), "bonus": whole("", 0, 9)})
    assert load(schema, {"bonus": 2}) == {"posted": True, "bonus": 2}
    assert load(schema, {"posted": False}) == {"posted": False}


def test_a_field_may_have_another_name_in_the_request():
    schema = form("Order", {"origin": whole("", 0, 9, data_key="from")})
    assert load(schema, {"from": 3}) == {"origin": 3}
    assert errors_of(schema, {"origin": 3}) == [("/origin", "There is no such field. Use `from`.")]


def test_the_hooks_of_a_form_run():
    class Span(Form):
        low = whole("", 0, 9)
        high = whole("", 0, 9)

        @validates_schema
        def check_order(self, data, **_):
            if data["low"] > data["high"]:
                raise ValidationError("Give at least `low`.", "high")

        @post_load
        def make_range(self, data, **_):
            return range(data["low"], data["high"])

    assert load(Span(), {"low": 1, "high": 3}) == range(1, 3)
    assert errors_of(Span(), {"low": 3, "high": 1}) == [("/high", "Give at least `low`.")]
