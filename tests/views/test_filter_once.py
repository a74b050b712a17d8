"""What words a jump, an event or a card is given only what its viewer knows."""

import ast
import tomllib
from importlib import import_module
from inspect import getmembers, isfunction
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints, is_typeddict

import pytest

from astrogate.campaign.records.jump import PlottedCourse
from astrogate.campaign.records.record import KINDS, Stored
from astrogate.common.types import Value
from astrogate.rules.contract import Beat, Ending, Flight, Plot
from astrogate.views import known

ROOT = Path(__file__).parents[2]
SECRET_TYPES = (Stored, PlottedCourse, Plot, Flight, Beat, Ending)
HARMLESS_OF_A_TURN = {"now", "date", "rules", "house", "campaign", "real_ms"}
ADDRESSES_CARDS = "astrogate/views/cards/card.py"


def contract():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
    return next(it for it in contracts["contracts"] if it["name"].startswith("Words are made"))


def wording_files():
    for module in contract()["source_modules"]:
        path = ROOT / module.replace(".", "/")
        files = sorted(path.glob("*.py")) if path.is_dir() else [path.with_suffix(".py")]
        yield from (str(each.relative_to(ROOT)) for each in files)


def types_within(hint, seen):
    if hint in seen:
        return
    seen.append(hint)
    yield hint
    is_struct = isinstance(hint, type) and not get_origin(hint) and issubclass(hint, Value)
    parts = get_type_hints(hint).values() if is_struct or is_typeddict(hint) else get_args(hint)
    for part in parts:
        yield from types_within(part, seen)


def test_nothing_that_is_known_holds_a_record_or_a_jumps_future():
    structs = [it for it in vars(known).values() if getattr(it, "__module__", "") == known.__name__]
    assert known.KnownEvent in structs
    within = [each for struct in structs for each in types_within(struct, [])]
    classes = [it for it in within if isinstance(it, type) and not get_origin(it)]
    assert [each for each in classes if issubclass(each, SECRET_TYPES)] == []


def test_the_contract_forbids_every_kind_of_record():
    allowed = {each.partition(" -> ")[2] for each in contract()["ignored_imports"]}
    open_kinds = {kind.__name__ for kind in KINDS.values() if kind.__module__ in allowed}
    assert "astrogate.campaign.records" in contract()["forbidden_modules"]
    assert open_kinds <= {"Viewer", "Webhook"}


@pytest.mark.parametrize("file", list(wording_files()))
def test_wording_neither_asks_who_is_looking_nor_reads_the_campaign(file):
    used = [
        (node.value.id, node.attr)
        for node in ast.walk(ast.parse((ROOT / file).read_text()))
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name)
    ]
    assert {name for owner, name in used if owner == "turn"} <= HARMLESS_OF_A_TURN
    assert file == ADDRESSES_CARDS or not [name for owner, name in used if owner == "viewer"]


@pytest.mark.parametrize("file", [each for each in wording_files() if "/cards/" in each])
def test_a_card_takes_a_typed_reply(file):
    module = import_module(file.removesuffix(".py").replace("/", "."))
    untyped = [
        f"{name}({parameter})"
        for name, function in getmembers(module, isfunction)
        if function.__module__ == module.__name__
        for parameter, hint in get_type_hints(function).items()
        # A request's `body` is what its form loaded, which depends on the rule set.
        if parameter != "body" and _has_any(hint)
    ]
    assert untyped == []


def _has_any(hint):
    return hint is Any or any(map(_has_any, get_args(hint)))
