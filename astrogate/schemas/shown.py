"""Fields of replies. They describe what the views make, and load nothing."""

from collections.abc import Collection
from typing import Any

from marshmallow import Schema, fields

from astrogate.schemas.fields import Fields


def _options(doc: str, null: bool, always: bool) -> dict[str, Any]:
    return {"allow_none": null, "required": always, "metadata": {"description": doc} if doc else {}}


def integer(doc: str = "", null: bool = False, always: bool = True) -> fields.Integer:
    return fields.Integer(**_options(doc, null, always))


def number(doc: str = "", null: bool = False, always: bool = True) -> fields.Float:
    return fields.Float(**_options(doc, null, always))


def boolean(doc: str = "", null: bool = False, always: bool = True) -> fields.Boolean:
    return fields.Boolean(**_options(doc, null, always))


def string(doc: str = "", null: bool = False, always: bool = True) -> fields.String:
    return fields.String(**_options(doc, null, always))


def one_of(
    choices: Collection[str], doc: str = "", null: bool = False, always: bool = True
) -> fields.String:
    options = _options(doc, null, always)
    options["metadata"]["enum"] = [*choices, None] if null else list(choices)
    return fields.String(**options)


def listing(
    item: fields.Field[Any], doc: str = "", null: bool = False, always: bool = True
) -> fields.List[Any]:
    return fields.List(item, **_options(doc, null, always))


def mapping(
    value: fields.Field[Any] | None = None, doc: str = "", null: bool = False, always: bool = True
) -> fields.Dict:
    return fields.Dict(values=value, **_options(doc, null, always))


def shape(title: str, members: Fields) -> Schema:
    return Schema.from_dict(dict(members), name=title)()


def nested(schema: Schema, doc: str = "", null: bool = False, always: bool = True) -> fields.Nested:
    return fields.Nested(schema, **_options(doc, null, always))
