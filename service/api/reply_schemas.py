"""The JSON Schemas of replies, made from the views' `TypedDict`s.

A client that is generated from them must read the replies of later releases too. So no enumeration
is closed, and an event's data may have a shape that is not listed.
"""

import re
from collections.abc import Iterable
from itertools import product
from typing import Any, get_args, get_type_hints, is_typeddict

from msgspec.json import schema_components

from astrogate.common.types import Json
from astrogate.rules import RULE_SETS
from astrogate.schemas.fields import Strict
from astrogate.schemas.rule_fields import rule_fields
from astrogate.schemas.ships import declared_ship_fields
from astrogate.views.common import RULE_PARTS, RulePart, event_content, view
from astrogate.views.events import EventView

REFERENCE = "#/components/schemas/{name}"
KNOWN_VALUES = "x-extensible-enum"
LATER_SHAPE = {"type": "object", "description": "The data of a type that is added later."}


def schema_of(reply: Any) -> Json:
    [schema], _ = schema_components([reply], ref_template=REFERENCE)
    return {"$ref": _public_name(schema["$ref"])}


def components(replies: Iterable[Any]) -> dict[str, Json]:
    """The schemas that `schema_of` refers to, by name."""
    shapes = _event_data_shapes()
    found = _components([*replies, *shapes])
    views = [schema["properties"] for schema in found.values()]
    for marked, part in RULE_PARTS.items():
        # A `TypedDict` does not remember its bases, so they are known by their fields.
        base = _components([marked])[marked.__name__]["properties"]
        owners = [own for own in views if all(own.get(name) == base[name] for name in base)]
        for rules in RULE_SETS:
            fields, further = _fields_of(rules, part)
            found |= further
            for own, (name, schema) in product(owners, fields.items()):
                differs = own.setdefault(name, schema) != schema
                own[name] = {"anyOf": [own[name], schema]} if differs else schema
    # A generated client takes the first shape whose required fields are there.
    shapes.sort(key=lambda shape: (-len(shape.__required_keys__), shape.__name__))
    data = found[EventView.__name__]["properties"]["data"]
    del data["type"]
    data["anyOf"] = [*map(schema_of, shapes), LATER_SHAPE]
    return {_public_name(name): _tidy(schema) for name, schema in sorted(found.items())}


def _event_data_shapes() -> list[Any]:
    """What an event's `data` may be, by the return types of the functions that make it."""
    shapes: set[Any] = set()
    for function in event_content.registry.values():
        if function is not event_content.registry[object]:
            _, data = get_args(get_type_hints(function)["return"])
            if not all(map(is_typeddict, named := get_args(data) or [data])):
                raise TypeError(f"Give each event's data in {function.__module__} a TypedDict.")
            shapes.update(named)
    # Any other subject is shown by its view. One that requires no field would match all data.
    for subject in view.registry.keys() - event_content.registry.keys():
        shown = get_type_hints(view.registry[subject])["return"]
        if shown is not EventView and shown.__required_keys__:
            shapes.add(shown)
    return list(shapes)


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
    return _opened(tidied) if isinstance(node.get("enum"), list) else tidied


def _opened(enumeration: Json) -> Json:
    """Lists the values without closing the list. A client would fail a whole page on a new one."""
    values = enumeration.pop("enum")
    today = f"Today one of: {', '.join(values)}."
    description = f"{enumeration.get('description', '')} {today}".lstrip()
    return enumeration | {"type": "string", "description": description, KNOWN_VALUES: values}
