"""The OpenAPI document, made from the routes. `python -m service.api.openapi` writes the file."""

import re
import sys
from collections.abc import Iterable
from functools import cache
from http import HTTPStatus
from inspect import cleandoc
from pathlib import Path
from typing import Any

import yaml
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from marshmallow import fields
from msgspec import json

from astrogate import __version__, limits
from astrogate.common.types import Json
from astrogate.rules import RULE_SETS
from astrogate.schemas.fields import NAME_SCHEMA, Strict
from astrogate.schemas.forms import Form
from service.api import problems
from service.api.reply_schemas import components, schema_of
from service.api.routing import SECTIONS, File, Route, Shape
from service.routes.index import ROUTES

DESCRIPTION = """\
A hyperspace companion for Star Wars tabletop games, under fan homebrew rules (Saga and D6).

Send `Authorization: Bearer TOKEN`. A campaign's token identifies the campaign. Game time is \
whole seconds from the campaign's start. Errors are RFC 9457 problems; a 4xx changes nothing, \
and after a 503 or no answer a POST can be repeated with the same `Idempotency-Key`. A later \
release may add fields to a reply, and values to a field, so ignore those that you do not know."""
JSON = "application/json"
BINARY = ("application/octet-stream", "application/zip")
CALLERS = {
    "player": "Takes a GM's or a player's token.",
    "gm": "Takes the GM's token.",
    "admin": "Takes the admin token.",
}
IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "For 24 hours, a repeat with this key gets the first reply.",
    "schema": {"type": "string", "maxLength": limits.IDEMPOTENCY_KEY_LENGTH},
}


def _strict_field(_: Any, field: fields.Field[Any], ret: Json, **__: Any) -> Json:
    if not isinstance(field, Strict):
        return {}
    ret.pop("type", None)
    ret.pop("anyOf", None)
    if not field.allow_none:
        return field.json_schema
    return {"anyOf": [*field.json_schema.get("anyOf", [field.json_schema]), {"type": "null"}]}


def _json_content(shapes: Iterable[Any], media_type: str = JSON, example: Any = None) -> Json:
    """Describes a body that has any one of these schemas."""
    [first, *others] = schemas = list(shapes)
    schema = {"anyOf": schemas} if others else first
    return {media_type: {"schema": schema} | ({"example": example} if example else {})}


def _file_content(file: File) -> Json:
    schema = {"type": "object" if file.media_type in (JSON, "application/yaml") else "string"}
    if file.media_type in BINARY:
        schema["format"] = "binary"
    return {file.media_type: {"schema": schema | {"description": file.description}}}


def _response(status: int, shape: Shape) -> Json:
    response: Json = {"description": HTTPStatus(status).phrase}
    if isinstance(shape, File):
        response["content"] = _file_content(shape)
    elif shape:
        media_type = problems.MEDIA_TYPE if status >= HTTPStatus.BAD_REQUEST else JSON
        response["content"] = _json_content(map(schema_of, _views(shape)), media_type)
    return response


def _views(shape: Shape) -> tuple[Any, ...]:
    if not shape or isinstance(shape, File):
        return ()
    return shape if isinstance(shape, tuple) else (shape,)


def _request_body(route: Route[object]) -> Json:
    body = route.body
    assert body
    if isinstance(body, File):
        return {"required": True, "content": _file_content(body)}
    forms = (body,) if isinstance(body, Form) else tuple(map(body, reversed(RULE_SETS)))
    required = any(field.required for field in forms[0].fields.values())
    content = _json_content(forms, example=route.example)
    return {"required": required, "content": content}


def _operation(route: Route[object]) -> Json:
    summary, _, more = cleandoc(route.handler.__doc__ or "").partition("\n\n")
    parameters: list[Any] = [
        {
            "name": name,
            "in": "path",
            "schema": NAME_SCHEMA if name == "name" else {"type": "string"},
        }
        for name in re.findall(r"\{(\w+)\}", route.path)
    ]
    if route.query:
        parameters.append({"in": "query", "schema": route.query})
    if route.keyed:
        parameters.append("IdempotencyKey")
    responses: Json = {str(code): _response(code, shape) for code, shape in route.replies.items()}
    return {
        "operationId": route.handler.__name__,
        "tags": [route.tag],
        "summary": summary.rstrip("."),
        "description": " ".join([*more.split(), *CALLERS.get(route.role, "").split()]),
        **({"security": []} if route.role == "anyone" else {}),
        "parameters": parameters,
        **({"requestBody": _request_body(route)} if route.body else {}),
        "responses": responses | {"4XX": "Problem", "503": "Problem"},
    }


@cache
def document() -> str:
    plugin = MarshmallowPlugin(lambda schema: getattr(schema, "__name__", type(schema).__name__))
    spec = APISpec(
        "Astrogate",
        __version__,
        "3.1.0",
        [plugin],
        info={"description": DESCRIPTION},
        security=[{"token": []}],
    )
    assert plugin.converter
    plugin.converter.add_attribute_function(_strict_field)
    spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    spec.components.parameter("IdempotencyKey", "header", dict(IDEMPOTENCY_KEY))
    refused = {"content": _json_content([schema_of(problems.Problem)], problems.MEDIA_TYPE)}
    spec.components.response("Problem", {"description": "A refusal, and what to do."} | refused)
    shown = (view for route in ROUTES for shape in route.replies.values() for view in _views(shape))
    for name, schema in components([problems.Problem, *shown]).items():
        spec.components.schema(name, schema)
    for route in sorted(ROUTES, key=lambda route: route.tag):
        spec.path(route.path, operations={route.method.lower(): _operation(route)})
    plain = json.decode(json.encode(spec.to_dict() | SECTIONS))
    plain = {"openapi": plain.pop("openapi"), **plain}
    return yaml.dump(plain, Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True, width=100)


def main() -> None:
    file = Path("openapi.yaml")
    if "--check" not in sys.argv:
        file.write_text(document(), encoding="utf-8")
    elif not file.exists() or file.read_text(encoding="utf-8") != document():
        sys.exit("openapi.yaml has drifted from the code. Run: python -m service.api.openapi")


if __name__ == "__main__":
    main()
