"""Spreadsheets: xlsx, and also ods and xls.

They are opened in a process of their own, under a ceiling. A workbook of a few kilobytes with one
cell far from the rest makes the reader ask for gigabytes, and then end the process it is in.
"""

import re
import subprocess
import sys
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from msgspec import Raw, msgpack

from astrogate import limits
from astrogate.common.pacing import paced
from astrogate.errors import TooLarge, Unprocessable
from astrogate.galaxy.files.cells import as_text
from astrogate.galaxy.files.table import Row, Table, filled, tables_in
from astrogate.galaxy.map_data import at_most
from astrogate.limits import MIB

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
SETTINGS = "xl/workbook.xml"
TOO_LARGE, UNREADABLE, MERGED_IN_ODS, UNCALCULATED = 1, 3, 4, 5
NO_WORKBOOK = (
    "This file is damaged, locked with a password, or not a spreadsheet. "
    "Save the map as xlsx or CSV and send that."
)
REASONS = {
    UNREADABLE: NO_WORKBOOK,
    MERGED_IN_ODS: "This ods file has merged cells, which can be read only from xlsx. Save it so.",
    UNCALCULATED: "This workbook has a formula that was never calculated, so its value is "
    "not known. Open it in a spreadsheet program, recalculate it, and save it.",
}
# A formula that did give an empty text has `t="str"`.
_NO_VALUE = re.compile(rb'<c (?![^<>]*t="str")[^<>]*><f[^<>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_ANY_FORMULA = re.compile(rb"</f>")

Sheet = tuple[str, bool, list[Raw]]
"""Its name, whether it is hidden, and its rows, which are unpacked one at a time."""
_ROW = msgpack.Decoder(Row)


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLE))


def workbook_tables(data: bytes) -> list[Table]:
    if data.startswith(ZIP):
        _check_archive(data)
    too_large = TooLarge(
        f"This workbook spans more than {limits.ROWS:,} rows or {limits.CELLS:,} cells, or is too "
        "heavy to open. Delete what lies outside the map, or save it as CSV.",
        code="too_large",
    )
    command = [sys.executable, "-P", "-m", __name__]
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, timeout=limits.WORKBOOK_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise too_large from None
    if done.returncode:
        raise (
            Unprocessable(REASONS[done.returncode], code="unreadable_map")
            if done.returncode in REASONS
            else too_large
        )
    return [
        table._replace(hidden=hidden)
        for name, hidden, rows in msgpack.decode(done.stdout, type=list[Sheet])
        for table in tables_in([_ROW.decode(row) for row in paced(rows)], name)
    ]


def _check_archive(data: bytes) -> None:
    try:
        archive = ZipFile(BytesIO(data))
    except (BadZipFile, NotImplementedError, ValueError):
        raise Unprocessable(NO_WORKBOOK, code="unreadable_map") from None
    size = sum(member.file_size for member in archive.infolist())
    at_most(limits.UNPACKED_BYTES // MIB, -(-size // MIB), "MiB when it is unpacked")
    names = archive.namelist()
    if "word/document.xml" in names:
        raise Unprocessable(
            "This is a Word document. Copy its table into a spreadsheet.", code="unreadable_map"
        )
    if any(name.endswith((".csv", ".xlsx", "json")) for name in names):
        raise Unprocessable(
            "This is a zip of other files. Unpack it, and send the map alone.",
            code="unreadable_map",
        )


def _read_sheets(data: bytes) -> bytes:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(BytesIO(data))
    is_ods = _check_ods(data)
    _check_formulas(data)
    sheets = []
    cells = 0
    for about in book.sheets_metadata:
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=not is_ods)
        last_row, last_column = sheet.end or (0, 0)
        cells += (last_row + 1) * (last_column + 1)
        at_most(limits.CELLS, cells, "cells")
        values = [list(map(as_text, row)) for row in sheet.to_python(skip_empty_area=False)]
        for (top, column), (bottom, _) in () if is_ods else sheet.merged_cell_ranges:
            # Only downwards: a cell that is merged across is a title.
            for row in values[top + 1 : bottom + 1] if column <= last_column else ():
                row[column] = values[top][column]
        if rows := list(filled(values)):
            sheets.append((about.name, about.visible != SheetVisibleEnum.Visible, rows))
    at_most(limits.ROWS, sum(len(rows) for _, _, rows in sheets), "rows")
    packed = msgpack.encode(sheets)
    at_most(limits.UNPACKED_BYTES, len(packed), "bytes")
    return packed


def _check_ods(data: bytes) -> bool:
    """Whether the file is ods. Exits at merged cells, which the library does not give for ods."""
    if not data.startswith(ZIP) or "content.xml" not in (book := ZipFile(BytesIO(data))).namelist():
        return False
    if re.search(rb'number-rows-spanned="(?!1")', book.read("content.xml")):
        sys.exit(MERGED_IN_ODS)
    return True


def _check_formulas(data: bytes) -> None:
    """Exit at a formula that was never calculated. Its blank under `Hidden` would show a secret."""
    if not data.startswith(ZIP) or SETTINGS not in (book := ZipFile(BytesIO(data))).namelist():
        return
    uncalculated = _ANY_FORMULA if b'fullCalcOnLoad="1"' in book.read(SETTINGS) else _NO_VALUE
    sheets = (name for name in book.namelist() if name.startswith("xl/worksheets/"))
    if any(uncalculated.search(book.read(name)) for name in sheets):
        sys.exit(UNCALCULATED)


def _main() -> None:
    from python_calamine import CalamineError

    if sys.platform == "linux":
        from resource import RLIMIT_AS, RLIMIT_CORE, setrlimit

        setrlimit(RLIMIT_AS, (limits.WORKBOOK_MEMORY, limits.WORKBOOK_MEMORY))
        setrlimit(RLIMIT_CORE, (0, 0))
    try:
        sys.stdout.buffer.write(_read_sheets(sys.stdin.buffer.read()))
    except CalamineError as error:
        sys.exit(TOO_LARGE if "limit exceeded" in str(error) else UNREADABLE)


if __name__ == "__main__":
    _main()
