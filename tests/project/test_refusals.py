"""Every refusal in the source is found here, so a new one cannot forget these rules."""

import ast
import re
from pathlib import Path
from typing import get_args

from astrogate import errors
from astrogate.error_codes import Code

ROOT = Path(__file__).parents[2]
TREES = {
    path.relative_to(ROOT): ast.parse(path.read_text())
    for package in ("astrogate", "service", "worker")
    for path in (ROOT / package).rglob("*.py")
}
REFUSALS = {
    name
    for name, kind in vars(errors).items()
    if isinstance(kind, type) and issubclass(kind, errors.Refusal)
}


def calls_of(names):
    for path, tree in TREES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in names:
                yield f"{path}:{node.lineno}", node


def names_a_route(node):
    return bool(re.search(r"\b(GET|PUT|POST|PATCH|DELETE) [/{]", ast.unparse(node)))


def test_a_cause_names_no_route_since_every_channel_shows_it():
    causes = [(where, call.args[call.func.id == "Invalid"]) for where, call in calls_of(REFUSALS)]
    assert len(causes) > 200
    assert [where for where, cause in causes if names_a_route(cause)] == []


def test_advice_that_names_a_route_has_words_for_chat_and_the_console_too():
    fixes = [(at, fix) for at, fix in calls_of({"Fix"}) if fix.args and names_a_route(fix.args[0])]
    assert len(fixes) > 5
    for where, fix in fixes:
        given = {*errors.Fix._fields[: len(fix.args)], *(word.arg for word in fix.keywords)}
        assert given >= {"chat", "console"}, where


def test_every_code_is_used():
    used = {
        node.value
        for path, tree in TREES.items()
        if path.name != "error_codes.py"
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant)
    }
    assert set(get_args(Code)) - used == set()


def test_a_problem_has_its_code_and_the_names_that_may_have_been_meant(table):
    table.add_ship("Do or Die")
    for problem, code, suggestions in [
        (table.gm.ship("Do ore Die", 404), "no_such_ship", ["Do or Die"]),
        (table.gm.jump("Do or Die", "Tatoine", 422), "not_on_map", ["Tatooine"]),
        (table.gm.jump("Do or Die", "Hoth", 422, rushed=9), "invalid_field", []),
        (table.player.put("/v1/ships/X", {"location": "Hoth"}, 403), "gm_only", []),
    ]:
        assert (problem["code"], problem["suggestions"]) == (code, suggestions)
