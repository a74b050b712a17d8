"""What an import did, or would do, and how it read the file."""

from collections.abc import Sequence
from typing import Annotated, NotRequired, TypedDict

from astrogate.campaign.notes.writing import NotesChanged
from astrogate.common.pacing import paced
from astrogate.common.text import count, series
from astrogate.common.types import doc, one_of
from astrogate.galaxy.files.changes import (
    Change,
    Fact,
    How,
    What,
    changes,
    differences,
    made_hidden,
    made_public,
)
from astrogate.galaxy.files.findings import Findings, Remark, TableRead
from astrogate.galaxy.files.headings import ROLES
from astrogate.galaxy.files.importing import Imported
from astrogate.galaxy.galaxy import Galaxy

NAMES_SHOWN = 20
NAMES_IN_SUMMARY = 5
TABLES_SHOWN = 50
WOULD = {"added": "adds", "changed": "changes", "removed": "removes"}

Sheet = Annotated[str, doc("The sheet, or the JSON key, that it is under.")]
RowNumber = Annotated[int, doc("As a spreadsheet numbers it, or the position in a JSON list.")]


class RowRemarkView(TypedDict):
    row: RowNumber
    reason: str
    sheet: NotRequired[Sheet]


class MapDifferenceView(TypedDict):
    name: str
    field: str
    before: str | None
    after: str | None


class MapChangeView(TypedDict):
    what: What
    how: How
    count: int
    names: Annotated[list[str], doc(f"The first {NAMES_SHOWN}.")]
    differences: Annotated[list[MapDifferenceView], doc("What changes in each of `names`.")]


class FileColumnView(TypedDict):
    heading: Annotated[str, doc("What to call it in `columns`.")]
    role: Annotated[str, one_of(ROLES)]
    guessed: Annotated[bool, doc("Its heading is not a usual one for that role.")]
    in_doubt: Annotated[bool, doc("It may mark secrets, and `columns` must give it a role.")]


class FileRowView(TypedDict):
    row: RowNumber
    cells: list[str]


class FileTableView(TypedDict):
    sheet: Sheet | None
    read: Annotated[bool, doc("If not, `sheets` can ask for it.")]
    columns: list[FileColumnView]
    rows: Annotated[list[FileRowView], doc("The first few, and a few more that have accents.")]


Tables = Annotated[list[FileTableView], doc("How the map's file was read.")]
Altogether = Annotated[int, doc("Systems, lanes and sectors together. `changes` names them.")]


class ImportedMapView(TypedDict):
    summary: str
    preview: Annotated[bool, doc("Nothing was changed.")]
    systems: Annotated[int, doc("How many the map has afterwards.")]
    lanes: Annotated[int, doc("How many the map has afterwards.")]
    sectors: Annotated[int, doc("How many have borders of their own afterwards.")]
    added: Altogether
    changed: Altogether
    removed: Altogether
    notes_added: Annotated[int, doc("Notes about worlds, from a column such as `Notes`.")]
    notes_removed: Annotated[int, doc("Those of an earlier import that the file replaces.")]
    changes: list[MapChangeView]
    made_hidden: Annotated[list[str], doc("Every system and lane that becomes a secret.")]
    made_public: Annotated[list[str], doc("Every secret system and lane that players then see.")]
    rows: Annotated[int, doc("Of the sheets that are read. Each was used or is in `skipped`.")]
    skipped: list[RowRemarkView]
    notes: Annotated[list[RowRemarkView], doc("Every guess, and rows not used just as written.")]
    unread_columns: Annotated[list[str], doc("Headings of the columns that were not used.")]
    unread_sheets: Annotated[list[str], doc("The sheets that were passed over.")]
    tables: Tables


def import_view(
    old: Galaxy, imported: Imported, notes: NotesChanged, preview: bool
) -> ImportedMapView:
    new, found = imported
    changed, hidden, public = changes(old, new), made_hidden(old, new), made_public(old, new)

    def total(how: How) -> int:
        return sum(len(each.names) for each in changed if each.how == how)

    return {
        "summary": _summary(changed, hidden, public, found, notes, preview),
        "preview": preview,
        "systems": len(new.systems),
        "lanes": len(new.lanes),
        "sectors": len(new.sectors),
        "added": total("added"),
        "changed": total("changed"),
        "removed": total("removed"),
        "notes_added": notes.added,
        "notes_removed": notes.removed,
        "changes": [_change_view(old, new, each) for each in changed],
        "made_hidden": hidden,
        "made_public": public,
        "rows": found.rows,
        "skipped": [_remark_view(remark) for remark in paced(found.skipped)],
        "notes": [_remark_view(remark) for remark in paced(found.notes)],
        "unread_columns": list(found.unread_columns),
        "unread_sheets": found.unread_sheets,
        "tables": table_views(found.tables),
    }


def table_views(tables: Sequence[TableRead]) -> list[FileTableView]:
    return [
        {
            "sheet": table.sheet,
            "read": table.read,
            "columns": [
                {"heading": heading, "role": role, "guessed": guessed, "in_doubt": in_doubt}
                for heading, role, guessed, in_doubt in table.columns
            ],
            "rows": [{"row": row, "cells": cells} for row, cells in table.first_rows],
        }
        for table in tables[:TABLES_SHOWN]
    ]


def _change_view(old: Galaxy, new: Galaxy, change: Change) -> MapChangeView:
    what, how, names = change
    return {
        "what": what,
        "how": how,
        "count": len(names),
        "names": names[:NAMES_SHOWN],
        "differences": [
            {"name": name, "field": field, "before": _as_text(before), "after": _as_text(after)}
            for name in (names[:NAMES_SHOWN] if how == "changed" else ())
            for field, before, after in differences(old, new, what, name)
        ],
    }


def _as_text(fact: Fact) -> str | None:
    if isinstance(fact, bool):
        return "yes" if fact else "no"
    if isinstance(fact, tuple):
        return ", ".join(fact)
    return None if fact is None else str(fact)


def _summary(
    changed: list[Change],
    hidden: list[str],
    public: list[str],
    found: Findings,
    notes: NotesChanged,
    preview: bool,
) -> str:
    """Secrets first, then what is not read, and then the counts."""

    def tensed(would: str, did: str) -> str:
        return would if preview else did

    parts = []
    for how, would in WOULD.items():
        if some := [count(len(it.names), it.what[:-1]) for it in changed if it.how == how]:
            parts.append(f"{tensed(would, how)} {series(some)}")
    secret = notes.added - notes.for_players
    of_notes = [
        secret and f"{tensed('adds', 'added')} {count(secret, 'secret note')}",
        notes.for_players
        and f"{tensed('shares', 'shared')} {count(notes.for_players, 'note')} with the players",
        notes.removed and f"{tensed('removes', 'removed')} {count(notes.removed, 'older note')}",
    ]
    parts += [each for each in of_notes if each]
    unread = [
        f"the {kind}{'s' if len(names) > 1 else ''} {_some([f'“{it}”' for it in names])}"
        for kind, names in (("sheet", found.unread_sheets), ("column", list(found.unread_columns)))
        if names
    ]
    facts = [
        f"{tensed('hides', 'hid')} {_some(hidden) or 'nothing new'}" if parts else "",
        public
        and f"{tensed('makes', 'made')} {count(len(public), 'secret')} public: {_some(public)}",
        unread and f"{tensed('leaves', 'left')} out {', and '.join(unread)}",
        "; ".join(parts) or f"{tensed('changes', 'changed')} nothing",
        found.skipped and f"{tensed('skips', 'skipped')} {count(len(found.skipped), 'row')}",
    ]
    first, *rest = filter(None, facts)
    return " ".join(
        [f"{tensed('This file', 'The import')} {first}.", *(f"It {it}." for it in rest)]
    )


def _some(names: list[str]) -> str:
    more = len(names) - NAMES_IN_SUMMARY
    return series([*names[:NAMES_IN_SUMMARY], f"{more:,} more"] if more > 1 else names)


def _remark_view(remark: Remark) -> RowRemarkView:
    row, sheet = remark.source
    shown = RowRemarkView(row=row, reason=remark.reason)
    return shown | {"sheet": sheet} if sheet else shown
