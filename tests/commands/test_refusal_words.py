"""A refusal says its fix in the words of the channel that asked."""

import ast
import re
from pathlib import Path

import pytest
from marshmallow.fields import Nested

from astrogate.errors import FieldError, Fix, Refusal
from astrogate.rules import RULE_SETS
from astrogate.schemas.forms import Form
from astrogate.views.cards.refusals import refusal_card
from service.api.console_words import HEADER, label, worded
from service.routes.index import ROUTES
from tests.commands.chat import cards, command

ROOT = Path(__file__).parents[2]
FOLDERS = ("campaign", "rules", "common", "galaxy/planner", "schemas")
REFUSALS = {"OffTheMap", "Refusal", "Invalid", *(it.__name__ for it in Refusal.__subclasses__())}
FOR_PROGRAMMERS = re.compile(r"/v1/|`|\b[a-z]+_[a-z_]+\b|[{}]")
OF_JSON = re.compile(r"P3D|\bnull\b|whole seconds|from 0 to 1\b(?!,)|leave it out|an object")


def text_of(node):
    """A literal text, with `thing` for whatever an f-string puts into it."""
    if isinstance(node, ast.JoinedStr):
        return "".join(text_of(part) or "thing" for part in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def refusals_in_the_source():
    """Each cause, and each fix, that is written out where it is made."""
    for path in (each for name in FOLDERS for each in (ROOT / "astrogate" / name).rglob("*.py")):
        for call in ast.walk(ast.parse(path.read_text())):
            name = getattr(getattr(call, "func", None), "id", None)
            if name == "Fix":
                named = {each.arg: text_of(each.value) for each in call.keywords}
                fix = Fix(*(text_of(each) or "" for each in call.args), **named)
                yield path.name, Refusal("It cannot be done.", fix=fix, code="busy")
            elif name in REFUSALS:
                texts = call.args[name in ("Invalid", "OffTheMap") :]
                yield from (
                    (path.name, Refusal(text, code="busy")) for text in map(text_of, texts) if text
                )


def test_no_refusal_names_a_route_or_a_field_in_chat_or_in_the_console():
    found = list(refusals_in_the_source())
    assert sum(bool(FOR_PROGRAMMERS.search(refusal.detail)) for _, refusal in found) > 60
    worded = [
        (file, text)
        for file, refusal in found
        for text in (refusal_card(refusal).text, refusal.in_words_of("console", label))
    ]
    assert [each for each in worded if FOR_PROGRAMMERS.search(each[1]) or not each[1]] == []


@pytest.fixture
def in_console(table, app):
    def send(path, body):
        def with_header(method, target, headers, data):
            return table.send(method, target, headers | {HEADER: "console"}, data)

        return type(table.gm)(with_header, table.gm.token).request("POST", path, body).json

    return send


def test_each_channel_is_told_its_own_way_to_repair(table, in_console):
    table.add_ship(party=True, drives={"main": "stressed"})
    order = {"ship": "Falcon", "to": "Naboo"}
    assert "POST /v1/repairs" in table.gm.post("/v1/jumps", order, 409)["detail"]
    assert in_console("/v1/jumps", order)["detail"].endswith("is stressed. Repair it.")
    refused = command(table.gm, "jump to Naboo", 409)
    assert cards(refused, "gm").endswith("Type “repair Falcon”.")
    [repair] = refused["messages"][0]["actions"]
    assert command(table.player, repair["text"])["data"]["status"] == "under_way"


def test_the_console_gets_a_fields_error_in_its_own_words_too(table, in_console):
    table.add_ship()
    problem = in_console("/v1/jumps", {"ship": "Falcon", "to": "Verge"})
    assert problem["errors"][-1] == {"pointer": "/squares", "detail": "Fill in the distance."}


def test_what_chat_says_to_add_for_a_place_off_the_map_works(table, d6):
    for game in (table, d6):
        game.add_ship(party=True, **({"long_range_sensors": True} if game is d6 else {}))
        advice = cards(command(game.gm, "quote to Verge", 422), "gm")
        command(game.gm, f"quote to Verge, {re.findall('“(.*?)”', advice)[-1]}")


def test_no_field_tells_the_console_what_json_it_takes():
    def strict_fields(form):
        for field in form.fields.values():
            yield from strict_fields(field.schema) if isinstance(field, Nested) else [field]

    bodies = [route.body for route in ROUTES if not route.path.startswith("/v1/commands")]
    forms = [it(rules) if callable(it) else it for it in bodies for rules in RULE_SETS]
    fields = {it for form in forms if isinstance(form, Form) for it in strict_fields(form)}
    errors = [FieldError("", "", *it.make_error("null").messages) for it in fields]
    said = {worded(error) for error in errors}
    assert len(said) > 40 and any("P3D" in error.detail for error in errors)
    assert [text for text in said if FOR_PROGRAMMERS.search(text) or OF_JSON.search(text)] == []


def test_the_console_clears_a_field_where_the_api_leaves_it_out():
    said = [worded(refusal) for _, refusal in refusals_in_the_source()]
    assert sum("lear it" in text for text in said) > 3
    assert [text for text in said if re.search(r"[Ll]eave [^.]* out\b", text)] == []


def test_only_a_program_is_told_the_mark_of_a_point_in_deep_space(table, in_console):
    table.add_ship()
    table.add_ship("Mule")
    table.gm.post(
        "/v1/agenda", {"in": "20d", "jump": {"ship": "Mule", "to": "Hoth", "with": ["Falcon"]}}
    )
    table.gm.jump("Falcon", "Tatooine", roll=6)
    [failed] = [it for it in table.advance("30d")["events"] if it["type"] == "agenda.failed"]
    order, point = {"ship": "Falcon", "carrier": "Mule"}, table.gm.ship("Falcon")["location"]
    assert point["name"] in table.gm.post("/v1/dockings", order, 409)["detail"]
    for text in (failed["summary"], in_console("/v1/dockings", order)["detail"]):
        assert "deep space" in text and point["name"] not in text
