"""The types with which a stored field says what it refers to.

Renames, deletions and the check of an import find references by these types alone. A `Place`
needs no mark. Any other text or JSON in a record has one of them, and a test holds that.
"""

from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from astrogate.common.types import Json

T = TypeVar("T")


class Refers(NamedTuple):
    to: Literal["ship", "place", "charts"]
    by: Literal["name", "key", "typed", "copy"] = "name"
    needed: bool = False
    """The record cannot go on without it, unless the record is history."""


class WithKeys:
    """Marks a JSON object with the types of those keys that refer to something."""

    def __init__(self, types: dict[str, Any]) -> None:
        self.types = types


NO_REFERENCE = "no reference"

ShipName = Annotated[str, Refers("ship", needed=True)]
"""If the field `X` has a field `X_id` beside it, that tells the ship from its namesakes."""
ShipKey = Annotated[str, Refers("ship", "key", needed=True)]
ShipMention = Annotated[str, Refers("ship")]
"""The name of a ship that may since have been deleted."""
TypedShip = Annotated[str, Refers("ship", "typed")]
"""A name as somebody typed it, which no ship need have."""
TypedPlace = Annotated[str, Refers("place", "typed")]
PlaceKey = Annotated[str, Refers("place", "key")]
KnownSystem = Annotated[str, Refers("charts", "key")]
"""A key among a ship's own knowledge. No index lists it, since a ship may have hundreds."""

Plain = Annotated[T, NO_REFERENCE]
"""A value that names no ship and no place, or that is to stay as it is when they are renamed."""
Text = Plain[str]
PlainJson = Plain[Json]
