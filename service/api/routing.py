"""Declaring a route once, for Flask, for the OpenAPI document and for the chat commands."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import (
    TYPE_CHECKING,
    Any,
    Generic,
    Literal,
    NamedTuple,
    TypedDict,
    TypeVar,
    Unpack,
    overload,
)

from astrogate import limits
from astrogate.campaign.records.record import FirstIn, Read
from astrogate.campaign.records.ship import Ship, ships_at
from astrogate.common.text import fold
from astrogate.galaxy.starter import starter_galaxy
from astrogate.rules.places import Place
from astrogate.schemas.forms import Form

if TYPE_CHECKING:
    from service.api.calls import Call

Role = Literal["anyone", "player", "gm", "admin"]
"""The least that a caller must be. The admin's token works on the admin's routes only."""

Handler = Callable[["Call"], Any]
"""Gives JSON, None, a pair of JSON and a status, or a Flask response."""

Prefetch = Callable[[Any, Mapping[str, str]], Iterable[Read]]
"""What to read along with the token, from the unchecked body and the path."""


class File(NamedTuple):
    """A body or reply that is not one of our JSON objects."""

    media_type: str
    description: str
    most_bytes: int = limits.BODY_BYTES
    quotas: float = 0
    """How many times the quota it may be, where that is more."""


Shape = Any
"""A view's `TypedDict`, a tuple of those that it may be, a `File`, or None for no body."""


R = TypeVar("R", covariant=True)


@dataclass(frozen=True, slots=True, eq=False)
class Route(Generic[R]):
    """One call of the API. `R` is its reply, which `Call.send` gives back."""

    method: str
    path: str
    handler: Handler
    role: Role
    tag: str
    replies: Mapping[int, Shape]
    """The first is the usual one."""
    body: Form | Callable[[str], Form] | File | None
    query: Form | None
    prefetch: Prefetch | None
    example: Any
    keyed: bool
    """Whether it takes an `Idempotency-Key`. Every POST does."""
    most_bytes: int
    """Of a JSON body. One that may be larger than usual is read only once its sender is known."""


class Details(TypedDict, total=False):
    body: Form | Callable[[str], Form] | File | None
    query: Form | None
    prefetch: Prefetch | None
    example: Any
    keyed: bool
    most_bytes: int


ROUTES: dict[tuple[str, str], Route[Any]] = {}
SECTIONS: dict[str, Any] = {}
"""Further top-level parts of the OpenAPI document, such as `webhooks`."""


@overload
def route(
    method: str, path: str, role: Role, replies: Mapping[int, type[R]], **more: Unpack[Details]
) -> Callable[[Handler], Route[R]]: ...
@overload
def route(
    method: str, path: str, role: Role, replies: Mapping[int, Shape], **more: Unpack[Details]
) -> Callable[[Handler], Route[Any]]: ...
def route(
    method: str, path: str, role: Role, replies: Mapping[int, Shape], **more: Unpack[Details]
) -> Callable[[Handler], Route[Any]]:
    """Declare a route, which takes its handler's name.

    The handler's docstring is the summary and description; its module's name is the tag.
    A `body` that is a function gives the form under each rule set. In a path, `{name}` is any
    name, slashes and all, and anything else in braces is one segment.
    """

    def register(handler: Handler) -> Route[Any]:
        module = handler.__module__.removesuffix(".routes").rpartition(".")[2]
        tag = module.replace("_", " ").capitalize()
        ROUTES[method, path] = Route(
            method,
            path,
            handler,
            role,
            tag,
            replies,
            more.get("body"),
            more.get("query"),
            more.get("prefetch"),
            more.get("example"),
            more.get("keyed", False) or method == "POST",
            more.get("most_bytes", limits.BODY_BYTES),
        )
        return ROUTES[method, path]

    return register


def named_ship(body: Any, path: Mapping[str, str]) -> list[str]:
    name = path.get("name") or (body.get("ship") if isinstance(body, dict) else None)
    return [Ship.address_for(fold(name[: limits.NAME_LENGTH]))] if isinstance(name, str) else []


def ship_and_destination(body: Any, path: Mapping[str, str]) -> list[Read]:
    """A place off the map is known by a ship that is there. Most maps have the starter's worlds."""
    to = body.get("to") if isinstance(body, dict) else None
    place = Place(to[: limits.NAME_LENGTH]) if isinstance(to, str) and to.isprintable() else None
    if not place or place.key in starter_galaxy().systems:
        return [*named_ship(body, path)]
    return [*named_ship(body, path), FirstIn(ships_at(place), 1)]
