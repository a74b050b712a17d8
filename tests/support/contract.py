"""Holds every reply that a test gets to the OpenAPI document, with no field or value undeclared."""

import json
import re
from functools import cache, lru_cache

import jsonschema_rs
import msgspec
import yaml

from service.api.openapi import document
from service.api.reply_schemas import KNOWN_VALUES, LATER_SHAPE

REFERENCE = re.compile(r'"#/components/schemas/([^"]+)"')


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


@lru_cache(maxsize=4096)
def _template(method, path):
    for pattern, template in _patterns():
        if method in specification()["paths"][template] and pattern.fullmatch(path):
            return template
    return None


@cache
def _component(name):
    """The closed schema, and the names of those that it refers to."""
    schema = _closed(specification()["components"]["schemas"][name])
    return schema, REFERENCE.findall(json.dumps(schema))


@cache
def _compiled(schema_text):
    """It gets only the components that it needs. With all of them it takes ten times as long."""
    schemas, needed = {}, REFERENCE.findall(schema_text)
    while needed:
        if (name := needed.pop()) not in schemas:
            schemas[name], more = _component(name)
            needed += more
    schema = json.loads(schema_text) | {"components": {"schemas": schemas}}
    return jsonschema_rs.Draft202012Validator(schema)


@cache
def _validator(template, method, status):
    spec = specification()
    responses = spec["paths"][template][method]["responses"]
    response = responses.get(str(status)) or responses[f"{status // 100}XX"]
    if "$ref" in response:
        response = spec["components"]["responses"]["Problem"]
    return _compiled(json.dumps(_closed(next(iter(response["content"].values()))["schema"])))


def check_reply(method, path, status, body):
    if template := _template(method.lower(), path):
        _validator(template, method.lower(), status).validate(body)
