"""Shared code names no field that belongs to one rule set's ships."""

import ast
import re
from pathlib import Path

from astrogate.rules import RULE_SETS, rule_set
from astrogate.rules.sheet import Sheet

ROOT = Path(__file__).parents[2]
OWN_FIELDS = {name for rules in RULE_SETS for name in rule_set(rules).ship_fields}.difference(
    Sheet.__struct_fields__
)
HOLDS_A_SHEET = re.compile("ship|sheet|given|shown")


def shared(pattern):
    for package in ("astrogate", "service", "worker"):
        for path in (ROOT / package).rglob(pattern):
            if not {*RULE_SETS} & {path.stem.partition("_")[0], *path.parts}:
                yield path


def fields_read(source):
    """Each `ship["damage"]`, `sheet.get("damage")` and `"damage" in given`."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case (
                ast.Subscript(holder, ast.Constant(key))
                | ast.Call(ast.Attribute(holder, "get"), [ast.Constant(key), *_])
                | ast.Compare(ast.Constant(key), [ast.In() | ast.NotIn()], [holder])
            ) if key in OWN_FIELDS and HOLDS_A_SHEET.search(ast.unparse(holder)):
                yield key


def test_the_search_finds_each_way_of_reading_a_field():
    source = 'ship["hull"], vessel.sheet.get("damage", 0), "mechanics" in edit.given'
    assert sorted(fields_read(source)) == ["damage", "hull", "mechanics"]


def test_shared_python_reads_no_rule_sets_field():
    found = {
        str(path): keys for path in shared("*.py") if (keys := [*fields_read(path.read_text())])
    }
    assert found == {}


def test_the_console_reads_no_rule_sets_field():
    names = "|".join(OWN_FIELDS)
    reading = re.compile(rf'\bship\??\.(?:{names})\b|"(?:{names})" in ship')
    found = {
        str(path): keys for path in shared("*.js") if (keys := reading.findall(path.read_text()))
    }
    assert found == {}
