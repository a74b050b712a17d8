"""Loading a JSON object through a marshmallow schema, with errors that name field and fix."""

from collections.abc import Iterator, Mapping
from typing import Any

from marshmallow import Schema, ValidationError, fields

from astrogate.common.matching import alike
from astrogate.common.text import did_you_mean, series
from astrogate.common.types import Json
from astrogate.errors import FieldError, Fix, Unprocessable
from astrogate.schemas.fields import Fields

UNKNOWN = "Unknown field."
MOST_ERRORS = 20


class Form(Schema):
    hints: Mapping[str, str] = {}
    """What to say of a field that belongs somewhere else."""

    def handle_error(self, error: ValidationError, data: Any, **kwargs: Any) -> None:
        if isinstance(error.messages, dict):
            for key, messages in list(error.messages.items())[:MOST_ERRORS]:
                if messages == [UNKNOWN]:
                    messages[0] = self.hints.get(key) or self._no_such_field(key)

    def _no_such_field(self, key: str) -> str:
        known = [field.data_key or name for name, field in self.load_fields.items()]
        if close := alike(key[:40], known):
            return "There is no such field." + did_you_mean([f"`{close[0]}`"])
        if not known:
            return "No field is taken here: leave it out."
        return f"There is no such field. Use {series([f'`{name}`' for name in known], 'or')}."


def form(title: str, members: Fields, hints: Mapping[str, str] | None = None) -> Form:
    messages = {"type": "Give a JSON object."}
    attributes = {**members, "hints": hints or {}, "error_messages": messages}
    made: Form = type(title, (Form,), attributes)()
    return made


def group(doc: str, members: Form, **options: Any) -> fields.Nested:
    """An object within a request."""
    messages: Json = {"null": "Give a JSON object, or leave it out."}
    return fields.Nested(members, metadata={"description": doc}, error_messages=messages, **options)


def load(schema: Schema, data: Any) -> Json:
    try:
        loaded: Json = schema.load(data)
    except ValidationError as error:
        errors = list(_pointed(error.messages, ""))[:MOST_ERRORS]
        detail = " ".join(f"`{it.pointer[1:]}`: " * bool(it.pointer) + it.detail for it in errors)
        raise Unprocessable(detail, errors, code="invalid_field") from None
    return loaded


def _pointed(messages: Any, pointer: str) -> Iterator[FieldError]:
    if not isinstance(messages, dict):
        fix = next((each for each in messages if isinstance(each, Fix)), Fix())
        yield FieldError(pointer, " ".join(it for it in messages if isinstance(it, str)), fix)
        return
    for key, inner in messages.items():
        step = str(key)[:80].replace("~", "~0").replace("/", "~1")
        yield from _pointed(inner, pointer if key == "_schema" else f"{pointer}/{step}")
