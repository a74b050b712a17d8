"""Files that are often sent in place of a map, and what to say about each."""

import re

from astrogate.errors import Fix, Unprocessable

FORMATS = "A map is CSV, TSV, xlsx, JSON or GeoJSON."
OPENING = 4000
RESTORE = Fix(
    "POST /v1/campaigns/import restores it as a new campaign, as does “Restore from a file” on the "
    "admin's page.",
    chat="",
    console="To restore it, open the admin's link and press “Restore from a file”.",
)
SHAPEFILE = "part of a shapefile. Export its layer as GeoJSON or CSV"
_DBASE = re.compile(rb"(?s)[\x03\x04\x30\x31\x83\x8b\xf5].[\x01-\x0c][\x01-\x1f]...\x00")
"""A version, the date of its last change, and the number of its rows."""
BY_FIRST_BYTES = {
    (b"%PDF",): "a PDF",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"): "a picture",
    (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!"): "compressed. Unpack it first",
    (b"\x00\x00\x27\x0a",): SHAPEFILE,
    (b"SQLite format", b"PAR1"): "a database. Export its table of worlds",
    (b"{\\rtf",): "rich text. Save it as plain text",
}
BY_OPENING = {
    r"(?m)^(```|~~~)\w*\s+[\[{]": (
        "This is JSON inside a Markdown fence. Delete the fence, and all that is outside it."
    ),
    r"(?i)\A\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body|table)\b": (
        "This is a web page. From GitHub download the raw file, and from an online spreadsheet "
        "download it as CSV or xlsx."
    ),
    r"(?m)^\{\|": "This is a wiki's source. Copy the table as the page shows it, and save that.",
    r"\A[^\n]*\x00": f"This is a binary file. {FORMATS}",
    r"\A\s*<(\?xml|kml|svg)\b": f"This is XML. {FORMATS}",
    r"\Aversion https://git-lfs": (
        "This is a Git LFS pointer, which only says where the real file is. Download that."
    ),
    r"(?m)^(export +)?((const|let|var) +\w+[^=\n]{0,80}=|default|module\.exports *=)\s*[\[{]": (
        "This is JavaScript. Save the list in it as JSON, with quotes round each key."
    ),
    r"\A\s*(/\*|//[^\n]*\n)[^\"]{0,500}?[\[{]\s*[\"{]": (
        "This is JSON with a comment before it. Delete the comments."
    ),
    r"(?im)^(create table|insert into) ": f"This is SQL. {FORMATS}",
    r"\A(?:---|#[^\n]*+|\s)*+(\w+:\s+)?- +\w+: ": f"This is YAML. {FORMATS}",
    r"\A\s*(\d{3}: [A-Z][\w ]+|https?://\S+)\s*\Z": (
        "This is only a link or an error message. Download the map's file, and send that."
    ),
}


def check_bytes(data: bytes) -> None:
    if _DBASE.match(data):
        raise Unprocessable(f"This is a dBase (dbf) table, {SHAPEFILE}.", code="unreadable_map")
    for signatures, what in BY_FIRST_BYTES.items():
        if data.startswith(signatures):
            raise Unprocessable(f"This file is {what}. {FORMATS}", code="unreadable_map")


def check_text(text: str) -> None:
    if re.search(r'"astrogate"\s*:\s*"campaign"', text):
        raise Unprocessable(
            "This is a saved campaign, not a map.", fix=RESTORE, code="unreadable_map"
        )
    for pattern, message in BY_OPENING.items():
        if re.search(pattern, text[:OPENING]):
            raise Unprocessable(message, code="unreadable_map")
