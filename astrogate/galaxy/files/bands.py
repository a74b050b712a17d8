"""Bands: rows across a table, such as `OUTER RIM` or `SECRET`, that count for the rows below."""

import re
from collections.abc import Sequence

from astrogate.galaxy.files import secrecy
from astrogate.galaxy.files.cells import quoted, squares_in, tidy
from astrogate.galaxy.files.columns import Columns
from astrogate.galaxy.files.findings import Findings, Source
from astrogate.galaxy.files.headings import LOCATING, NAMING, SECRECY, WORLD_WORDS, words
from astrogate.rules.places import parse_region

_OF_WORLDS = re.compile(r"(?i) (worlds|planets|systems)$")
_BEGINS_SECRET = re.compile(r"(?i)\W*(secret|hidden|classified)\b(?! of )")
_LEGEND = re.compile(
    r"(?i)^(\*+[^*]+$|[†‡]|\[\^?\w{1,2}\])|\w ?= ?\w"
    r"|\b(red|grey|gray|yellow|bold|italics?|shaded|highlighted|marked|starred)\b"
)


class Bands:
    """What the bands so far say of the next row of one table."""

    def __init__(self, columns: Columns, found: Findings) -> None:
        self.region = self.sector = ""
        self.secret = False
        self._columns, self._found = columns, found
        self._rows_below = 0
        self._is_one_of_many = False
        """The secret band came among bands of places, so the next of those might end it."""
        table = columns.table
        self._possible = table.titles is not None and not columns.is_export
        for number, cells in table.titles or ():
            self._take_title(Source(number, table.sheet), tidy(" ".join(cells)))

    def take(self, source: Source, cells: Sequence[str]) -> bool:
        """Whether the row is a band. If so, it counts from now on."""
        text = self._lone_text(cells) if self._possible and len(set(cells)) <= 3 else ""
        if text and (self._take_place(source, text) or self._take_secrecy(source, text, cells)):
            self._rows_below = 0
            return True
        if source.row in self._columns.suspects and self._possible and not text:
            self._check_name(source, cells)
        self._rows_below += 1
        return False

    def _lone_text(self, cells: Sequence[str]) -> str:
        """The row's first text, unless the row goes on to say something of a world or a lane."""
        said = {cells[at].strip(" -–—") for at in self._columns.in_use if at < len(cells)} - {""}
        if len(said) > 1:
            return ""
        first = next(filter(None, map(str.strip, cells)), "")
        return "" if said - {first.strip(" -–—")} else tidy(first[:200])

    def _check_name(self, source: Source, cells: Sequence[str]) -> None:
        """Ask about a row that is named `SECRET`. It may be a band with more written beside it."""
        for name in (self._columns.first(cells, role) for role in NAMING):
            if secrecy.is_mark(name) and not any(map(squares_in, cells)):
                self._ask_if_band(source, name)

    def _ask_if_band(self, source: Source, text: str) -> None:
        self._found.ask(
            f"Row {source.row}: is {quoted(text)} a world, or are the rows below secret?",
            "Give a world its square. Make a band say only SECRET.",
        )

    def _is_legend(self, source: Source, text: str) -> bool:
        """Ask about the likes of `* = secret`, which marks rows in a way that is not read."""
        is_legend = secrecy.says_secret(text) and bool(_LEGEND.search(text))
        if is_legend and not self._columns.has(*SECRECY):
            self._found.ask(
                f"Row {source.row} says {quoted(text)}, but colours and footnotes are not read.",
                "Mark the secret worlds in a column headed `Hidden`.",
            )
        return is_legend

    def _take_title(self, source: Source, text: str) -> None:
        """Read a row above the header as a band. `Secrets of the Rim` may only be a title."""
        hint = secrecy.hint_in(text)
        if self._take_place(source, text) or not (hint and secrecy.says_secret(text)):
            return
        if self._is_legend(source, text):
            return
        if hint.whole or words(text) & secrecy.PLAYERS or _BEGINS_SECRET.match(text):
            self._hide(source, text)
        else:
            self._found.note(source, f"The title {quoted(text)} hid nothing.")

    def _take_place(self, source: Source, text: str) -> bool:
        text = text.strip("#=-–—*:[]() ")
        if text.isupper():
            text = text.title()
        text = text if parse_region(text[:80]) else _OF_WORLDS.sub("", text)
        if parse_region(text[:80]) and not (self.region and _names_a_sector(text)):
            self.region, self.sector, what = text, "", "region"
        elif _names_a_sector(text) and not secrecy.says_secret(text):
            self.sector, what = text, "sector"
        else:
            return False
        self._found.note(source, f"{quoted(text)} was read as the {what} of the rows below it.")
        if self.secret and self._is_one_of_many and self._rows_below:
            self._found.ask(
                f"Row {source.row}: are the worlds under {quoted(text)} secret, like those above?",
                "Put a row that says only SECRET or PUBLIC above that one.",
            )
        self._is_one_of_many = False
        return True

    def _take_secrecy(self, source: Source, text: str, cells: Sequence[str]) -> bool:
        hint = secrecy.hint_in(text)
        if not hint or squares_in(text) or self._is_legend(source, text):
            return False
        is_a_name = any(self._columns.first(cells, role) for role in (*NAMING, "lane"))
        is_sure = hint.whole or text.isupper() or words(text) & secrecy.PLAYERS or not is_a_name
        if hint.role == "visible" and hint.whole and self.secret:
            self.secret = False
            self._found.note(source, f"{quoted(text)} ends the hidden rows.")
        elif hint.role == "hidden" and (hint.whole or (hint.strong and is_sure)):
            self._hide(source, text)
        else:
            if hint.role == "hidden" and self._columns.has(*LOCATING):
                self._ask_if_band(source, text)
            return False
        return True

    def _hide(self, source: Source, text: str) -> None:
        self.secret = True
        self._is_one_of_many = bool(self._rows_below and (self.region or self.sector))
        if self._rows_below:
            self.region = self.sector = ""
        self._found.note(source, f"The rows below {quoted(text)} were hidden.")


def _names_a_sector(text: str) -> bool:
    """`Anoat sector` does, and `Planets by sector` does not."""
    is_title = words(text) & {"by", "per", "and", "of", *WORLD_WORDS} or "," in text
    return text.lower().endswith(" sector") and not is_title
