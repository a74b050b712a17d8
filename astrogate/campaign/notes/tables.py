"""Saving and deleting the GM's tables."""

from functools import cache
from itertools import accumulate, pairwise

from astrogate import limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.notes.dice_codes import parse_dice
from astrogate.campaign.notes.rolling import (
    DICE,
    all_tables,
    check_marks,
    likely_tables,
    tables_named,
)
from astrogate.campaign.notes.table_text import TableText, dice_for
from astrogate.campaign.records.agenda import AGENDA, AgendaEntry
from astrogate.campaign.records.note import Listed, Notes, Row, Table, TableList, notes_rolling
from astrogate.common.text import fold, one_line
from astrogate.common.types import Json
from astrogate.errors import Conflict, Invalid, NotFound, Unprocessable, listed_at


def find(turn: Turn, name: str) -> Table:
    if table := turn.get(Table, fold(name)):
        return table
    slip = likely_tables(turn, name)
    fix = None if slip.suggestions else listed_at("/v1/tables", "tables")
    raise NotFound(f"There is no table named {name}.", fix=fix, slip=slip, code="no_such_table")


def save(turn: Turn, name: str, given: TableText, field: str) -> tuple[Table, bool]:
    """Make the table or replace it, and say whether it is new. `field` is blamed for its rows."""
    key, listed = fold(name), all_tables(turn)
    if parse_dice(name) or {"[", "]"} & set(name):
        cause = f"{name} could not be rolled as [[{name}]]. Use a name without brackets or dice."
        raise Unprocessable(cause, code="invalid_path")
    if key not in listed and len(listed) >= limits.TABLES:
        cause = f"A campaign has at most {limits.TABLES} tables. Delete one first."
        raise Conflict(cause, code="limit_reached")
    table = _table(name, given, field)
    texts = [row.text for row in table.rows]
    for text in () if given.imported else texts:
        check_marks(turn, text, field, by_gm=True, also=(key,))
    in_brief = Listed(name, len(texts), table.dice, tables_named(texts))
    _check_nesting(listed | {key: in_brief}, field)
    turn.undo_label = f"{'changing' if key in listed else 'adding'} the table {name}"
    turn.put(TableList(listed | {key: in_brief}))
    return turn.put(table), key not in listed


def delete(turn: Turn, name: str) -> Table:
    table = find(turn, name)
    if user := _rolled_by(turn, table.key):
        raise Conflict(f"{user} rolls {table.name}. Change that first.", code="table_in_use")
    turn.undo_label = f"deleting the table {table.name}"
    turn.put(TableList({key: it for key, it in all_tables(turn).items() if key != table.key}))
    turn.delete(table)
    return table


def _rolled_by(turn: Turn, key: str) -> str | None:
    """Something that names the table, and would show its name in place of a roll."""
    if other := next((it for it in all_tables(turn).values() if key in it.tables), None):
        return f"The table {other.name}"
    if notes := turn.first(Notes, notes_rolling(key)):
        return f"A note about {notes.name}"
    for entry in turn.scan(AgendaEntry, AGENDA, page=limits.PAGE):
        if not entry.author and key in tables_named([entry.note or ""]):
            return f"The reminder for {turn.date(entry.at)}"
    return None


def _table(name: str, given: TableText, field: str) -> Table:
    if not 0 < len(given.rows) <= limits.TABLE_ROWS:
        cause = f"A table has from 1 to {limits.TABLE_ROWS:,} rows. This has {len(given.rows):,}."
        raise Invalid(field, cause, code="limit_reached" if given.rows else "invalid_field")
    texts = [_row_text(row, number, field) for number, row in enumerate(given.rows, 1)]
    if sum(map(len, texts)) > limits.TABLE_LENGTH:
        cause = f"A table has at most {limits.TABLE_LENGTH:,} characters. Split it."
        raise Invalid(field, cause, code="limit_reached")
    if not given.dice and not any(row.keys() & {"from", "to"} for row in given.rows):
        weights = [row.get("weight", 1) for row in given.rows]
        if not all(weights):
            raise Invalid(field, "A row's weight is at least 1. Leave that row out.")
        ends = pairwise(accumulate(weights, initial=0))
        rows = [Row(text, low + 1, high) for text, (low, high) in zip(texts, ends, strict=True)]
        return Table(name, tuple(rows))
    rows = [_ranged(text, row, field) for text, row in zip(texts, given.rows, strict=True)]
    rows.sort(key=lambda row: row.lowest)
    return Table(name, tuple(rows), _dice(rows, given, field))


def _row_text(row: Json, number: int, field: str) -> str:
    text = one_line(row["text"])
    if not text or len(text) > limits.ROW_LENGTH:
        cause = f"Row {number} needs text of 1 to {limits.ROW_LENGTH:,} printable characters."
        raise Invalid(field, cause)
    return text


def _ranged(text: str, row: Json, field: str) -> Row:
    lowest = row.get("from")
    highest = lowest if row.get("to") is None else row["to"]
    if lowest is None or highest is None or "weight" in row:
        cause = f"With dice, each row has a range and no weight. Give one to “{text[:40]}”."
        raise Invalid(field, cause)
    if not -limits.TABLE_TOTALS <= lowest <= highest <= limits.TABLE_TOTALS:
        raise Invalid(field, f"“{text[:40]}” runs from {lowest} to {highest}. Correct its range.")
    return Row(text, lowest, highest)


def _dice(rows: list[Row], given: TableText, field: str) -> str:
    """The dice that were given, or that the ranges call for. Each total must have one row."""
    lowest, highest = rows[0].lowest, max(row.highest for row in rows)
    has_gaps = any(after.lowest > row.highest + 1 for row, after in pairwise(rows))
    code = parse_dice(given.dice or dice_for(lowest, highest, has_gaps) or "")
    if not code or code.spread > limits.TABLE_TOTALS:
        what = f"{given.dice[:40]} cannot be rolled" if given.dice else "No usual dice fit"
        cause = f"{what} for rows from {lowest} to {highest}. Give the table's `dice`: {DICE}."
        raise Invalid(field, cause)
    if given.imported:
        return str(code)
    for row, after in pairwise(rows):
        if after.lowest <= row.highest:
            raise Invalid(field, f"Two rows have {after.lowest}. Give each total one row.")
    unused, totals = iter(rows), code.totals()
    row = next(unused)
    for total in totals:
        while total > row.highest and (after := next(unused, row)) is not row:
            row = after
        if not row.lowest <= total <= row.highest:
            raise Invalid(
                field, f"No row has {total}, which {code} can roll. Add “{total} nothing”."
            )
    if lowest < totals[0] or highest > totals[-1]:
        cause = (
            f"{code} rolls {totals[0]} to {totals[-1]}, and the rows go from {lowest} to {highest}."
        )
        raise Invalid(field, f"{cause} Correct one or the other.")
    return str(code)


def _check_nesting(listed: dict[str, Listed], field: str) -> None:
    path: list[str] = []

    @cache
    def depth(key: str) -> int:
        if key in path:
            ring = " → ".join(listed[each].name for each in (*path[path.index(key) :], key))
            raise Invalid(field, f"Tables cannot roll each other in a ring: {ring}.")
        path.append(key)
        deepest = 1 + max((depth(it) for it in listed[key].tables if it in listed), default=0)
        path.pop()
        return deepest

    for key, table in listed.items():
        if depth(key) > limits.TABLE_DEPTH:
            cause = f"Tables nest at most {limits.TABLE_DEPTH} deep, and {table.name} would not."
            raise Invalid(field, cause, code="limit_reached")
