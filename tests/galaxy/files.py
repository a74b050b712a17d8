"""Small map files, made for the tests."""

import json
from io import BytesIO

from openpyxl import Workbook

from astrogate.galaxy.files.importing import EMPTY, import_map


def read(file, old=EMPTY, merge=False, columns=None, **options):
    """Bytes, text, or what is to be written as JSON."""
    if not isinstance(file, str | bytes):
        file = json.dumps(file)
    return import_map(
        file if isinstance(file, bytes) else file.encode(), old, merge, columns, **options
    )


def names(galaxy):
    return sorted(each.name for each in galaxy.systems.values())


def places(galaxy):
    return {it.name: (it.grid, it.sector, it.region) for it in galaxy.systems.values()}


def notes(found):
    return " ".join(note.reason for note in found.notes)


def workbook(merged=(), hidden=(), **sheets):
    book = Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(file := BytesIO())
    return file.getvalue()


def feature(properties, kind, coordinates):
    geometry = {"type": kind, "coordinates": coordinates}
    return {"type": "Feature", "properties": properties, "geometry": geometry}
