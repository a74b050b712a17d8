"""Notes, the GM's tables, and rolls."""

from astrogate import limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.notes import lookup, rolling, tables, writing
from astrogate.campaign.notes.table_text import TableText, read_table
from astrogate.campaign.order_types import NoteOrder
from astrogate.campaign.records.note import Notes
from astrogate.campaign.world.places import known_place
from astrogate.common.types import Json
from astrogate.errors import Invalid
from astrogate.schemas.fields import flag, name
from astrogate.schemas.notes import NOTE_FORM, ROLL_FORM, TABLE_FORM, TOPICS
from astrogate.views.notes import (
    MadeRollView,
    NoteView,
    TableInBriefView,
    TableView,
    note_view,
    table_in_brief,
    table_view,
)
from service.api.calls import Call
from service.api.listing import (
    LIST_QUERY,
    Page,
    act_and_show,
    limit_of,
    list_query,
    page,
    serial_after,
)
from service.api.map_lookups import page_by_name
from service.api.routing import route

NOTE = "/v1/notes/{id}"
TABLE = "/v1/tables/{name}"
QUERY = list_query(
    "NoteQuery",
    **{topic: name(f"Only those about this {topic}.") for topic in TOPICS},
    hyperspace=flag("Only those about hyperspace."),
    at=name("Only those that show at this place: its own, its sector's and its region's."),
)


@route(
    "POST",
    "/v1/notes",
    "player",
    {201: NoteView},
    body=NOTE_FORM,
    example={"about": {"system": "Tatooine"}, "text": "[[2d6]] Jawas meet the ship."},
)
def add_note(call: Call) -> NoteView:
    """Add a note about a system, a sector, a region, a ship or hyperspace.

    It shows as `note.shown` when a crew comes out there, or half way through a crew's jump.
    """
    viewer, order = call.viewer, NoteOrder.of(call.body)
    return call.act(lambda turn: note_view(writing.add(turn, viewer, order), turn, viewer))


@route("GET", "/v1/notes", "player", {200: Page[NoteView]}, query=QUERY)
def list_notes(call: Call) -> Page[NoteView]:
    """List notes, the oldest first. Nothing is rolled.

    Players get their crew's and the shared ones, about the things that they may see. Several
    filters give the notes of each.
    """
    viewer, query = call.viewer, call.query

    def look(turn: Turn) -> Page[NoteView]:
        after = serial_after(call, turn, Notes)
        things = [
            lookup.thing_meant(turn, viewer, {it: query[it]}, it) for it in TOPICS if it in query
        ]
        things += [lookup.HYPERSPACE] if query.get("hyperspace") else []
        things += (
            lookup.around(known_place(turn, viewer, query["at"], "at")) if "at" in query else []
        )
        chosen = {each.note.serial: each for each in lookup.notes_on(turn, viewer, things)}
        found = (chosen[serial] for serial in sorted(chosen) if serial > after)
        return page(
            call,
            found if things else lookup.notes_after(turn, viewer, after, limit_of(call) + 1),
            lambda each: note_view(each, turn, viewer),
            lambda each: turn.public_id(Notes, each.note.serial),
        )

    return call.read(look)


@route("GET", NOTE, "player", {200: NoteView})
def get_note(call: Call) -> NoteView:
    """One note."""
    viewer, wanted = call.viewer, call.path["id"]
    return call.read(lambda turn: note_view(lookup.seen_note(turn, viewer, wanted), turn, viewer))


@route("PATCH", NOTE, "player", {200: NoteView}, body=NOTE_FORM, keyed=True, example={"once": True})
def edit_note(call: Call) -> NoteView:
    """Change some of a note's fields. A player may change only its crew's notes."""
    viewer, wanted, order = call.viewer, call.path["id"], NoteOrder.of(call.body)
    return call.act(lambda turn: note_view(writing.edit(turn, viewer, wanted, order), turn, viewer))


@route("DELETE", NOTE, "player", {200: NoteView}, keyed=True)
def delete_note(call: Call) -> NoteView:
    """Delete a note."""
    viewer, wanted = call.viewer, call.path["id"]
    return call.act(lambda turn: note_view(writing.delete(turn, viewer, wanted), turn, viewer))


@route("GET", "/v1/tables", "gm", {200: Page[TableInBriefView]}, query=LIST_QUERY)
def list_tables(call: Call) -> Page[TableInBriefView]:
    """List the tables by name, without their rows."""
    listed = call.read(rolling.all_tables)
    return page_by_name(call, sorted(listed), lambda key: table_in_brief(listed[key]))


@route(
    "PUT",
    TABLE,
    "gm",
    {201: TableView, 200: TableView},
    body=TABLE_FORM,
    most_bytes=limits.TABLE_BYTES,
    keyed=True,
    example={"rows": [{"text": "pirates"}, {"text": "nothing", "weight": 3}]},
)
def put_table(call: Call) -> tuple[TableView, int]:
    """Add a table, or replace it.

    The body may also be Foundry's export of a roll table, as it is.
    """
    body = call.body
    if ("rows" in body) == ("text" in body):
        raise Invalid("rows", "Give either `rows` or `text`.")
    field = "rows" if "rows" in body else "text"
    dice = body.get("dice")
    given = TableText(body["rows"], dice) if "rows" in body else read_table(body["text"], dice)

    def decide(turn: Turn) -> tuple[TableView, int]:
        table, is_new = tables.save(turn, call.path["name"], given, field)
        return table_view(table, turn, call.viewer), 201 if is_new else 200

    shown, status = call.act(decide)
    return shown, status


@route("GET", TABLE, "gm", {200: TableView})
def get_table(call: Call) -> TableView:
    """One table, with its rows."""
    return call.read(
        lambda turn: table_view(tables.find(turn, call.path["name"]), turn, call.viewer)
    )


@route("DELETE", TABLE, "gm", {204: None}, keyed=True)
def delete_table(call: Call) -> None:
    """Delete a table that no note, reminder or other table rolls."""

    def decide(turn: Turn) -> None:
        tables.delete(turn, call.path["name"])

    call.act(decide)


@route("POST", "/v1/rolls", "player", {200: MadeRollView}, body=ROLL_FORM, example={"roll": "2d6"})
def make_roll(call: Call) -> Json:
    """Roll dice, or for the GM a table. Its audience gets `roll.made`."""
    return act_and_show(call, rolling.roll, call.body["roll"], call.body.get("audience"))
