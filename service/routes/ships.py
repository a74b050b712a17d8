"""Ships."""

from collections.abc import Sequence
from itertools import islice, takewhile
from typing import Annotated, TypedDict

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.gm import likeness, ships
from astrogate.campaign.records.record import just_before
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import GM, Viewer
from astrogate.campaign.world import visibility
from astrogate.common.text import fold
from astrogate.common.types import Json, doc
from astrogate.rules.models import stock
from astrogate.schemas.fields import flag, read_name, text
from astrogate.schemas.ships import several_ships_form, ship_form
from astrogate.views.agenda import RemovedView, removed_view
from astrogate.views.common import take_rolled
from astrogate.views.ships import ShipView, read_ahead, ship_view
from service.api.calls import Call
from service.api.listing import (
    Page,
    key_after,
    key_cursor,
    limit_of,
    list_query,
    page,
)
from service.api.routing import named_ship, route


def _start(typed: str) -> str | None:
    return fold(typed) if read_name(typed) or not typed.strip() else None


PATH = "/v1/ships/{name}"
USUAL_MATCHES = 10
"""A search reads this many ships first, and more only if they all match."""
QUERY = list_query(
    "ShipListQuery",
    q=text("Only names that begin with this.", "the start of a name", _start),
    party=flag("Only the party's ships, or for a player those that it crews."),
)


@route("GET", "/v1/ships", "player", {200: Page[ShipView]}, query=QUERY)
def list_ships(call: Call) -> Page[ShipView]:
    """List the ships, by name.

    A player sees its own, and the name and place of others that are beside them.
    """
    return call.read(lambda turn: page_of_ships(call, turn, call.viewer))


def page_of_ships(call: Call, turn: Turn, viewer: Viewer) -> Page[ShipView]:
    after = key_after(call)
    size, start = limit_of(call) + 1, call.query.get("q", "")
    find = visibility.own_ships if call.query.get("party") else visibility.visible_ships
    first_read = min(size, USUAL_MATCHES) if start else size
    listed = find(turn, viewer, max(after, just_before(start)), first_read)
    found = list(islice(takewhile(lambda ship: ship.key.startswith(start), listed), size))
    read_ahead(turn, found[: size - 1])
    return page(
        call,
        iter(found),
        lambda ship: ship_view(ship, turn, viewer),
        lambda ship: key_cursor(ship.key),
    )


@route(
    "PUT",
    PATH,
    "gm",
    {201: ShipView, 200: ShipView},
    body=ship_form,
    keyed=True,
    prefetch=named_ship,
    example={"location": "Coruscant", "hyperdrive": "x1", "astrogation": 8, "party": True},
)
def put_ship(call: Call) -> tuple[ShipView, int]:
    """Add a ship, or replace its sheet.

    Fields left out take their defaults. An existing ship keeps its place, drive states, damage,
    `party` and `hidden` unless they are given. A ship that is named after a stock model, as
    `X-wing 3` is, takes that model's fields as its defaults.
    """

    def decide(turn: Turn) -> tuple[ShipView, int]:
        edit, like = likeness.with_likeness(turn, call.body, call.path["name"])
        ship, new = ships.put_ship(turn, call.viewer, call.path["name"], edit)
        return _saved(turn, ship, like), 201 if new else 200

    shown, status = call.act(decide)
    return shown, status


@route("GET", PATH, "player", {200: ShipView}, prefetch=named_ship)
def get_ship(call: Call) -> ShipView:
    """One ship."""
    viewer, name = call.viewer, call.path["name"]
    return call.read(lambda turn: ship_view(visibility.seen_ship(turn, viewer, name), turn, viewer))


@route(
    "PATCH",
    PATH,
    "gm",
    {200: ShipView},
    body=ship_form,
    keyed=True,
    prefetch=named_ship,
    example={"location": "Tatooine"},
)
def edit_ship(call: Call) -> ShipView:
    """Change some of a ship's fields."""

    def decide(turn: Turn) -> ShipView:
        edit, like = likeness.with_likeness(turn, call.body)
        return _saved(turn, ships.patch_ship(turn, call.viewer, call.path["name"], edit), like)

    return call.act(decide)


def _saved(turn: Turn, ship: Ship, like: str | None) -> ShipView:
    shown: ShipView = {**ship_view(ship, turn, GM), **take_rolled(turn)}
    return shown | {"like": like} if like else shown


@route(
    "POST",
    "/v1/ships",
    "gm",
    {201: Page[ShipView]},
    body=several_ships_form,
    example={"name": "Red", "count": 4, "like": "X-wing", "location": "Coruscant"},
)
def add_ships(call: Call) -> Page[ShipView]:
    """Add several ships of one kind.

    They are numbered from 1, passing over names that are taken, and are one step to undo.
    """
    fields = dict(call.body)
    name, amount = fields.pop("name"), fields.pop("count")

    def decide(turn: Turn) -> Page[ShipView]:
        edit, like = likeness.with_likeness(turn, fields, name)
        added = likeness.add_ships(turn, name, amount, edit)
        return {"items": [_saved(turn, ship, like) for ship in added], "next": None}

    return call.act(decide)


class ModelView(TypedDict):
    name: str
    other_names: Sequence[str]
    fields: Annotated[Json, doc("What `like` gives a ship under the campaign's rules.")]


class ModelList(Page[ModelView]):
    credit: str


@route("GET", "/v1/models", "player", {200: ModelList})
def list_models(call: Call) -> ModelList:
    """List the stock ships. They are all on one page."""
    items: list[ModelView] = [
        {"name": it.name, "other_names": it.other_names, "fields": it.fields(call.rules)}
        for it in stock().models
    ]
    return {"items": items, "next": None, "credit": stock().credit}


@route("DELETE", PATH, "gm", {204: None, 200: RemovedView}, prefetch=named_ship, keyed=True)
def delete_ship(call: Call) -> tuple[RemovedView | None, int]:
    """Delete a ship.

    A jump under way is voided, and pursuits by it or of it end. Its finished jumps stay.
    If that takes anything off the agenda, the reply is 200 and lists it.
    """

    def decide(turn: Turn) -> RemovedView | None:
        removed = ships.delete_ship(turn, call.viewer, call.path["name"])
        return removed_view(removed, turn, call.viewer) if removed else None

    shown = call.act(decide)
    return shown, 200 if shown else 204
