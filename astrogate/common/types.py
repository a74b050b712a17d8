"""The kinds of value that every layer passes around."""

from collections.abc import Iterable
from typing import Any

from msgspec import Meta, Struct

Json = dict[str, Any]


class Value(Struct, frozen=True, omit_defaults=True, gc=False):
    """A struct that is immutable, and stored without its defaults."""


def doc(description: str) -> Meta:
    """Describes a reply's field in the OpenAPI document: `Annotated[int, doc("...")]`."""
    return Meta(description=description)


def one_of(choices: Iterable[str]) -> Meta:
    """List the values of a reply's field, where a table has them and not a `Literal`."""
    return Meta(extra_json_schema={"enum": list(choices)})
