"""Holds every reply that a test gets to the OpenAPI document, with no field or value undeclared."""

import re
from functools import cache

import jsonschema_rs
import msgspec
import yaml

from service.api.openapi import document
from service.api.reply_schemas import KNOWN_VALUES, LATER_SHAPE


def _closed(node):
    """Leaves none of the room that the document leaves for later releases."""
    if isinstance(node, list):
        return [_closed(each) for each in node if each != LATER_SHAPE]
    if not isinstance(node, dict):
        return node
    closed = {key: _closed(value) for key, value in node.items()}
    if node.get("type") == "object" and node.get("properties"):
        closed.setdefault("additionalProperties", False)
    if KNOWN_VALUES in node:
        closed["enum"] = node[KNOWN_VALUES]
    return closed


def closed_validator(typed_dict):
    return jsonschema_rs.Draft202012Validator(_closed(msgspec.json.schema(typed_dict)))


@cache
def specification():
    return yaml.load(document(), yaml.CSafeLoader)


@cache
def _patterns():
    def pattern(template):
        return re.sub(r"\{\w+\}", "[^/]+", template.replace("{name}", ".+"))

    templates = sorted(specification()["paths"], key=lambda template: template.count("{"))
    return [(re.compile(pattern(template)), template) for template in templates]


@cache
def _components():
    return _closed(specification()["components"])


@cache
def _validator(template, method, status):
    spec = specification()
    responses = spec["paths"][template][method]["responses"]
    response = responses.get(str(status)) or responses[f"{status // 100}XX"]
    if "$ref" in response:
        response = spec["components"]["responses"]["Problem"]
    schema = next(iter(response["content"].values()))["schema"]
    return jsonschema_rs.Draft202012Validator(_closed(schema) | {"components": _components()})


def check_reply(method, path, status, body):
    for pattern, template in _patterns():
        if pattern.fullmatch(path) and method.lower() in specification()["paths"][template]:
            _validator(template, method.lower(), status).validate(body)
            return
