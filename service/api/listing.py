"""What the routes of all records share: showing one, and listing them a page at a time."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Annotated, Any, Generic, NamedTuple, TypedDict, TypeVar

from astrogate import defaults, limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.activity import Activity
from astrogate.campaign.records.beacon import Beacon
from astrogate.campaign.records.interdiction import Interdiction
from astrogate.campaign.records.record import Record
from astrogate.campaign.records.viewer import Viewer
from astrogate.campaign.records.webhook import Webhook
from astrogate.campaign.world.visibility import (
    seen_activity,
    unfinished_activities,
    visible_activities,
)
from astrogate.common.pacing import paced
from astrogate.common.types import Json, doc
from astrogate.errors import Invalid
from astrogate.schemas.fields import Strict, flag, name, text, whole
from astrogate.schemas.forms import Form, form
from astrogate.views.common import take_rolled, view
from service.api.calls import Call
from service.api.routing import Handler, Route, route

T = TypeVar("T")
Shown = TypeVar("Shown")
N = TypeVar("N", Beacon, Interdiction, Viewer, Webhook)
BAD_CURSOR = "Give the `next` of an earlier page, or leave it out to start at the beginning."


class Page(TypedDict, Generic[Shown]):
    items: list[Shown]
    next: Annotated[str | None, doc("Pass as `after` to read on. Null at the end.")]


def list_query(title: str, **more: Strict) -> Form:
    members = {
        "after": text("The `next` of the page before.", "a cursor", str, longest=2000),
        "limit": whole(f"Default {defaults.PAGE_ITEMS}.", 1, limits.PAGE),
    }
    return form(title, members | more)


LIST_QUERY = list_query("ListQuery")
SHIP_QUERY = list_query(
    "ShipQuery", ship=name("Only this ship's."), active=flag("Only those that are not over.")
)


def limit_of(call: Call) -> int:
    return int(call.query.get("limit", defaults.PAGE_ITEMS))


def page(
    call: Call, found: Iterator[T], show: Callable[[T], Shown], cursor: Callable[[T], str]
) -> Page[Shown]:
    limit = limit_of(call)
    items = list(islice(found, limit + 1))
    more = cursor(items[limit - 1]) if len(items) > limit else None
    return {"items": [show(item) for item in paced(items[:limit])], "next": more}


def key_cursor(key: str) -> str:
    """The cursor of a list that is in the order of names."""
    return urlsafe_b64encode(key.encode()).decode().rstrip("=")


def key_after(call: Call) -> str:
    try:
        return urlsafe_b64decode(call.query.get("after", "") + "==").decode()
    except ValueError:
        raise Invalid("after", BAD_CURSOR) from None


def serial_after(call: Call, turn: Turn, kind: type[Record]) -> int:
    after = call.query.get("after", "")
    number = 0 if after in ("", "0") else turn.number_of(kind, after)
    if number is None:
        raise Invalid("after", BAD_CURSOR)
    return number


def page_by_serial(
    call: Call, kind: type[N], find: Callable[[Turn], list[N]], show: Callable[[N, Turn], Shown]
) -> Page[Shown]:
    """A page of a kind of record of which a campaign has so few that `find` can read them all."""

    def look(turn: Turn) -> Page[Shown]:
        after = serial_after(call, turn, kind)
        later = (each for each in find(turn) if each.serial > after)
        return page(
            call, later, lambda each: show(each, turn), lambda it: turn.public_id(kind, it.serial)
        )

    return call.read(look)


def act_and_show(call: Call, decide: Callable[..., Record], *arguments: object) -> Json:
    """Commit `decide(turn, viewer, *arguments)` and show the record that it gives."""
    viewer = call.viewer

    def shown(turn: Turn) -> Json:
        return {**view(decide(turn, viewer, *arguments), turn, viewer), **take_rolled(turn)}

    return call.act(shown)


class ActivityRoutes(NamedTuple, Generic[Shown]):
    page: Route[Page[Shown]]
    one: Route[Shown]
    call_off: Route[Shown] | None


ACTIVITY_ROUTES: dict[str, ActivityRoutes[Any]] = {}
"""By the activity's noun, which is the `kind` in a reference to one."""


def activity_routes(
    kind: type[Activity],
    shown: type[Shown],
    module: str,
    call_off: tuple[Callable[[Turn, Viewer, str], Activity], str] | None = None,
) -> ActivityRoutes[Shown]:
    """Declare the routes that list an activity, get one, and call one off.

    `shown` is its view's type, `module` the caller's `__name__`, and `call_off` the decision with
    the description of its route.
    """
    noun, path = kind.noun, kind.path()

    def list_all(call: Call) -> Page[Json]:
        def look(turn: Turn) -> Page[Json]:
            after, size = serial_after(call, turn, kind), limit_of(call) + 1
            find = unfinished_activities if call.query.get("active") else visible_activities
            return page(
                call,
                find(turn, call.viewer, kind, after, size, call.query.get("ship")),
                lambda activity: view(activity, turn, call.viewer),
                lambda activity: turn.public_id(kind, activity.serial),
            )

        return call.read(look)

    def get_one(call: Call) -> Any:
        viewer, wanted = call.viewer, call.path["id"]
        return call.read(lambda turn: view(seen_activity(turn, viewer, kind, wanted), turn, viewer))

    def named(handler: Handler, name: str, about: str) -> Handler:
        handler.__name__, handler.__doc__, handler.__module__ = name, about, module
        return handler

    listed = route("GET", path, "player", {200: Page[shown]}, query=SHIP_QUERY)  # type: ignore[valid-type]
    got = route("GET", path + "/{id}", "player", {200: shown})
    routes = ActivityRoutes[Shown](
        listed(
            named(list_all, f"list_{path[4:]}", f"List each {kind.spoken()}, the oldest first.")
        ),
        got(named(get_one, f"get_{noun}", f"One {kind.spoken()}.")),
        None,
    )
    if call_off:
        stop, about = call_off
        handler = named(
            lambda call: act_and_show(call, stop, call.path["id"]), f"call_off_{noun}", about
        )
        deleted = route("DELETE", path + "/{id}", "player", {200: shown})
        routes = routes._replace(call_off=deleted(handler))
    ACTIVITY_ROUTES[noun] = routes
    return routes
