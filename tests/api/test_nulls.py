"""A null or a gap in any field of any request is taken or refused, and is never a fault."""

import re

import pytest
from marshmallow import fields

from astrogate.rules import RULE_SETS
from service.api.routing import ROUTES, File
from tests.support.in_memory import InMemory
from tests.support.table import Table

# A webhook's address would be looked up, so those forms are only loaded.
WITH_FORMS = sorted(
    key
    for key, route in ROUTES.items()
    if route.body and not isinstance(route.body, File) and "/webhooks" not in route.path
)
NAMES = {"ships": "Falcon", "systems": "Hoth"}


def form_of(route, rules):
    return route.body(rules) if callable(route.body) else route.body


def bodies(form, usual):
    """The usual body with each field in turn null, and left out, at any depth."""
    for name, field in form.fields.items():
        key = field.data_key or name
        yield {**usual, key: None}
        yield {key: None}
        yield {each: value for each, value in usual.items() if each != key}
        if isinstance(field, fields.Nested):
            yield from ({**usual, key: it} for it in bodies(field.schema, usual.get(key, {})))


def in_play(rules):
    table = Table(InMemory(), rules)
    for name in ("Falcon", "Ghost", "Hunter"):
        table.add_ship(name, sure=True, consumables="1 year")
    table.gm.jump("Ghost", "Corellia")
    table.advance("1h")
    table.gm.post("/v1/pursuits", {"ship": "Hunter", "quarry": "Ghost"})
    table.gm.post("/v1/agenda", {"in": "1d", "note": "Due", "ship": "Falcon", "place": "Hoth"})
    return table


def path_in(table, template):
    """The path of the first thing that its list has, or else of one that is not there."""
    listed, _, rest = template.partition("/{")
    if not rest:
        return template
    first = NAMES.get(listed.rpartition("/")[2], "New")
    if rest.startswith("id") and ("GET", listed) in ROUTES and "campaigns" not in listed:
        first = next((it["id"] for it in table.gm.get(listed)["items"] if it["id"]), "0" * 16)
    return re.sub(r"\{\w+\}", first, template)


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize(("method", "template"), WITH_FORMS)
def test_no_null_and_no_gap_is_a_fault(rules, method, template):
    route, table = ROUTES[method, template], in_play(rules)
    client = table.admin if route.role == "admin" else table.gm
    path = path_in(table, template)
    for body in bodies(form_of(route, rules), route.example or {}):
        steps = table.send.turn(table).head.undo_top
        assert client.request(method, path, body).status < 500, body
        if table.send.turn(table).head.undo_top > steps:
            table.gm.post("/v1/undo")


def test_the_webhook_forms_load_every_null_without_a_fault():
    forms = [route.body for route in ROUTES.values() if "/webhooks" in route.path and route.body]
    assert forms
    for form in forms:
        for body in bodies(form, {}):
            assert isinstance(form.validate(body), dict)


def test_a_null_place_is_refused_with_what_to_give(table):
    table.add_ship()
    refused = table.edit_ship("Falcon", 422, location=None)
    assert '{"ship": NAME}, or leave it out' in refused["detail"]
