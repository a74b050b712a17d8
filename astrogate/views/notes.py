"""Notes, tables and rolls. Players are never told a table's name."""

from typing import Annotated, Literal, NotRequired, TypedDict, cast

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.notes.lookup import Found
from astrogate.campaign.notes.rolling import without_tables
from astrogate.campaign.records.event import Event
from astrogate.campaign.records.note import (
    Audience,
    Listed,
    MadeRoll,
    Notes,
    Row,
    ShownNote,
    Table,
    Topic,
)
from astrogate.campaign.records.viewer import Viewer
from astrogate.common.text import count
from astrogate.common.types import doc
from astrogate.views.common import RollView, Summary, event_content, roll_view, view
from astrogate.views.words import as_sentence, capitalised


class NamedThing(TypedDict, total=False):
    """Exactly one of these."""

    system: str
    sector: str
    region: str
    ship: str


AboutView = NamedThing | Literal["hyperspace"]


class NoteView(TypedDict):
    id: str
    about: AboutView
    text: Annotated[str, doc("As it was written. For players, `…` stands for a table's roll.")]
    audience: Audience
    once: bool
    shown: Annotated[bool, doc("It was for `once`, and has shown.")]
    by: Literal["gm", "crew"]
    editable: Annotated[bool, doc("Whether this token may change it.")]
    summary: Summary


def note_view(found: Found, turn: Turn, viewer: Viewer) -> NoteView:
    on, note = found
    text = note.text if viewer.is_gm or note.crew else without_tables(turn, note.text)
    return {
        "id": turn.public_id(Notes, note.serial),
        "about": _about(on.topic, on.name),
        "text": text,
        "audience": note.audience,
        "once": note.once,
        "shown": note.shown,
        "by": "crew" if note.crew else "gm",
        "editable": note.is_changeable_by(viewer),
        "summary": _summary(on.topic, on.name, text),
    }


def _about(topic: Topic, name: str) -> AboutView:
    return "hyperspace" if topic == "hyperspace" else cast(NamedThing, {topic: name})


def label_of(about: AboutView) -> str:
    """`Dunmoor`, `Arkanis sector` or `Hyperspace`."""
    if isinstance(about, str):
        return "Hyperspace"
    [(topic, name)] = about.items()
    is_bare = topic == "sector" and not str(name).lower().endswith(topic)
    return f"{name} sector" if is_bare else str(name)


def _summary(topic: Topic, name: str, text: str) -> str:
    return f"{capitalised(label_of(_about(topic, name)))}: {as_sentence(text)}"


class ShownNoteView(TypedDict):
    id: Annotated[str, doc("The note's.")]
    about: AboutView
    text: Annotated[str, doc("With its rolls filled in.")]
    ship: Annotated[str | None, doc("The ship on whose jump it shows.")]


@event_content.register
def _(note: ShownNote, event: Event, turn: Turn, viewer: Viewer) -> tuple[str, ShownNoteView]:
    return _summary(note.topic, note.name, note.text), {
        "id": turn.public_id(Notes, note.serial),
        "about": _about(note.topic, note.name),
        "text": note.text,
        "ship": next((each.ship for each in note.ships if each.is_seen_by(viewer)), None),
    }


class TableInBriefView(TypedDict):
    name: str
    dice: Annotated[str | None, doc("Null for a table of weights.")]
    row_count: int


RangeView = TypedDict("RangeView", {"from": int, "to": int}, total=False)


class TableRowView(RangeView):
    text: str
    weight: NotRequired[int]


class TableView(TableInBriefView):
    rows: list[TableRowView]
    text: Annotated[str, doc("The same as lines, to edit and to save again.")]
    summary: Summary


def table_in_brief(listed: Listed) -> TableInBriefView:
    return {"name": listed.name, "dice": listed.dice, "row_count": listed.rows}


@view.register
def table_view(table: Table, turn: Turn, viewer: Viewer) -> TableView:
    rows = [_row_view(row, table) for row in table.rows]
    lines = [f"{row_label(row)} {row['text']}" for row in rows]
    how = f"on {table.dice}" if table.dice else "by weight"
    return {
        "name": table.name,
        "dice": table.dice,
        "row_count": len(rows),
        "rows": rows,
        "text": "\n".join([table.dice, *lines] if table.dice else lines) + "\n",
        "summary": f"{table.name} has {count(len(rows), 'row')}, rolled {how}.",
    }


def _row_view(row: Row, table: Table) -> TableRowView:
    if table.dice:
        return {"text": row.text, "from": row.lowest, "to": row.highest}
    return {"text": row.text, "weight": row.highest - row.lowest + 1}


def row_label(row: TableRowView) -> str:
    """`3x`, `4` or `1-3`."""
    if "weight" in row:
        return f"{row['weight']}x"
    return f"{row['from']}-{row['to']}" if row["from"] != row["to"] else str(row["to"])


class MadeRollView(TypedDict):
    roll: Annotated[str | None, doc("The dice code or the table. For players, null for a table.")]
    total: Annotated[int | None, doc("For players, null for a table.")]
    text: Annotated[str | None, doc("What a table gives, with its own rolls filled in.")]
    rolls: Annotated[list[RollView], doc("The faces of plain dice.")]
    summary: Summary


@view.register
def made_roll_view(made: MadeRoll, turn: Turn, viewer: Viewer) -> MadeRollView:
    if made.text is None:
        faces = [str(face) for roll in made.rolls for face in roll.faces]
        shown = f" ({', '.join(faces)})" if faces[1:] else ""
        summary = f"{made.by or 'The GM'} rolled {made.name}: {made.total:,}{shown}."
    else:
        summary = as_sentence(capitalised(made.text))
    is_known = viewer.is_gm or made.text is None
    return {
        "roll": made.name if is_known else None,
        "total": made.total if is_known else None,
        "text": made.text,
        "rolls": list(map(roll_view, made.rolls)),
        "summary": summary,
    }
