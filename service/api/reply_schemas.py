"""The JSON Schemas of replies, made from the views' `TypedDict`s."""

import re
from collections.abc import Iterable
from itertools import product
from typing import Any

from msgspec.json import schema_components

from astrogate.common.types import Json
from astrogate.rules import RULE_SETS
from astrogate.schemas.fields import Strict
from astrogate.schemas.rule_fields import rule_fields
from astrogate.schemas.ships import declared_ship_fields
from astrogate.views.common import RULE_PARTS, RulePart

REFERENCE = "#/components/schemas/{name}"


def schema_of(reply: Any) -> Json:
    [schema], _ = schema_components([reply], ref_template=REFERENCE)
    return {"$ref": _public_name(schema["$ref"])}


def components(replies: Iterable[Any]) -> dict[str, Json]:
    """The schemas that `schema_of` refers to, by name."""
    found = _components(replies)
    views = [schema["properties"] for schema in found.values()]
    for view, part in RULE_PARTS.items():
        # A `TypedDict` does not remember its bases, so they are known by their fields.
        base = _components([view])[view.__name__]["properties"]
        owners = [own for own in views if all(own.get(name) == base[name] for name in base)]
        for rules in RULE_SETS:
            fields, further = _fields_of(rules, part)
            found |= further
            for own, (name, schema) in product(owners, fields.items()):
                differs = own.setdefault(name, schema) != schema
                own[name] = {"anyOf": [own[name], schema]} if differs else schema
    return {_public_name(name): _tidy(schema) for name, schema in sorted(found.items())}


def _components(replies: Iterable[Any]) -> dict[str, Json]:
    return schema_components(list(replies), ref_template=REFERENCE)[1]


def _fields_of(rules: str, part: RulePart) -> tuple[Json, Json]:
    """The fields that a rule set adds to a view, and the schemas that they refer to."""
    fields = rule_fields(rules)
    if part == "ship":
        return {name: _as_sent(field) for name, field in declared_ship_fields(rules).items()}, {}
    if not (reply := getattr(fields, f"{part}_reply")):
        return {}, {}
    found = _components([reply])
    return found.pop(reply.__name__)["properties"], found


def _as_sent(field: Any) -> Json:
    assert isinstance(field, Strict)
    described = {"description": field.metadata["description"]}
    schema = {"anyOf": [field.json_schema, {"type": "null"}]}
    return (schema if field.allow_none else field.json_schema) | described


def _public_name(name: str) -> str:
    """`JumpView` is `Jump`, and `Page[JumpView]` is `JumpList`."""
    return re.sub(r"Page_(\w+?)(?:View)?_$", r"\1List", name).removesuffix("View")


def _tidy(node: Any) -> Any:
    if isinstance(node, list):
        return [_tidy(each) for each in node]
    if not isinstance(node, dict):
        return node
    tidied = {key: _tidy(value) for key, value in node.items()}
    if "$ref" in node:
        tidied["$ref"] = _public_name(node["$ref"])
    if node.get("type") == "object":
        tidied.pop("title", None)
    # Client generators make an enumeration only where it has a type.
    if "enum" in node and all(isinstance(choice, str) for choice in node["enum"]):
        tidied["type"] = "string"
    return tidied
