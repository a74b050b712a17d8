"""Writing an export file, and reading one. docs/storage.md describes it."""

from collections.abc import Iterable, Iterator
from json import detect_encoding
from typing import Any

from msgspec import DecodeError, Raw, Struct, ValidationError, json

from astrogate.archive.contents import Contents, Tally
from astrogate.common.pacing import give_way
from astrogate.errors import Fix, Refusal, Unprocessable
from astrogate.store.format import FORMAT_VERSION

FILE_TYPE = "campaign"

Stored = tuple[str, bytes]
"""A record's address and its JSON."""


class Damaged(Unprocessable):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"The file is damaged or has been edited: {cause}. Nothing was imported. "
            "Import the file as it was exported.",
            code="damaged_file",
        )


class _Label(Struct):
    """What every format has, whatever else it changes."""

    astrogate: Any = None
    format: Any = None


class ExportFile(Struct, forbid_unknown_fields=True):
    astrogate: str
    format: int
    records: dict[str, Raw]
    contents: dict[str, Tally]


def write_export(records: Iterable[Stored]) -> Iterator[bytes]:
    """One record a line."""
    contents, separator = Contents(), b"\n"
    yield f'{{"astrogate":"{FILE_TYPE}","format":{FORMAT_VERSION},"records":{{'.encode()
    for address, stored in records:
        give_way()
        contents.add(address, stored)
        yield b"%b%b:%b" % (separator, json.encode(address), stored)
        separator = b",\n"
    yield b'\n},"contents":%b}\n' % json.encode(contents.tallies())


def read_export(data: bytes) -> ExportFile:
    """Its records are views of the bytes. It is refused unless they are as they were exported."""
    try:
        if (encoding := detect_encoding(data)) != "utf-8":
            data = data.decode(encoding).encode()
        file = _parsed(data)
        contents = Contents()
        for address, stored in file.records.items():
            give_way()
            contents.add(address, stored)
    except ValidationError as error:
        raise Damaged(str(error)[:200]) from None
    except (DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(
            f"The file is not JSON, or is cut short ({error}). Nothing was imported.",
            fix=Fix(
                "Send the whole file as the body, as `curl --data-binary @FILE` does.",
                console="Choose a file that “Download the campaign” saved.",
            ),
            code="not_json",
        ) from None
    if difference := contents.difference_from(file.contents):
        raise Damaged(difference)
    return file


def _parsed(data: bytes) -> ExportFile:
    try:
        file = json.decode(data, type=ExportFile)
    except ValidationError:
        _check_label(json.decode(data, type=_Label | list[Raw]))
        raise
    _check_label(_Label(file.astrogate, file.format))
    return file


def _check_label(label: _Label | list[Raw]) -> None:
    if not isinstance(label, _Label) or label.astrogate != FILE_TYPE:
        raise Unprocessable(
            "That is not a campaign's export.",
            fix=Fix("GET /v1/campaign/export makes one.", "", ""),
            code="not_an_export",
        )
    if type(label.format) is not int or label.format < 1:
        raise Damaged("`format` is not the number of a format")
    if label.format > FORMAT_VERSION:
        raise Unprocessable(
            f"The file is in format {label.format}, from a newer Astrogate, and this one reads "
            f"format {FORMAT_VERSION}. Upgrade Astrogate, and import it again.",
            code="newer_format",
        )
