"""What one row says: a world, a lane, a sector's borders, or a reason that it cannot be used."""

import re
from collections.abc import Sequence
from functools import lru_cache
from sys import intern
from textwrap import wrap
from typing import NamedTuple

from astrogate.common.text import fold, one_line, series
from astrogate.galaxy.files import cells as cell
from astrogate.galaxy.files import secrecy
from astrogate.galaxy.files.bands import Bands
from astrogate.galaxy.files.cells import Unusable, quoted
from astrogate.galaxy.files.columns import Columns
from astrogate.galaxy.files.export import ONCE
from astrogate.galaxy.files.findings import (
    Findings,
    LaneRow,
    NeighbourRow,
    SectorRow,
    Source,
    WorldRow,
)
from astrogate.galaxy.files.headings import LOCATING, NOTES, SECRECY
from astrogate.galaxy.map_data import (
    BANDS,
    MapNote,
    at_most,
    is_placeholder,
    parse_band,
    region_name,
    sector_name,
)
from astrogate.limits import GM_NOTE_LENGTH, NAME_LENGTH, NEIGHBOURS, NOTES_A_THING
from astrogate.rules.places import DEVELOPMENTS, Place, parse_development, parse_region

_STARRED = re.compile(r"(?<=[a-z]{2})[*†‡]+$")
"""A footnote's mark after a name. A superscript is none, since `Saloch²` is a world."""


class Line(NamedTuple):
    source: Source
    cells: Sequence[str]
    columns: Columns
    bands: Bands
    on_secret_sheet: bool

    def __call__(self, role: str) -> str:
        columns = self.columns
        return columns.first(self.cells, role) if columns.at[role] else ""

    @property
    def square(self) -> str:
        if len(self.columns.at["grid"]) < 2:
            return "" if is_placeholder(square := self("grid")) else square
        parts = self.columns.all(self.cells, "grid")
        return "-".join([part for part in parts if not is_placeholder(part)])

    @property
    def secret(self) -> bool | None:
        """Whether the row is marked secret, or plainly public. One mark that hides is enough."""
        columns, cells, secret = self.columns, self.cells, None
        for index, role in columns.of_secrets:
            said = secrecy.hides(cells[index] if index < len(cells) else "", role)
            if said or (said is None and index in columns.ticked):
                return True
            if said is False and index not in columns.only_hides:
                secret = False
        for index in columns.marks_secrets if self.source.row in columns.suspects else ():
            if index < len(cells) and secrecy.has_mark(cells[index]):
                return True
        return self.bands.secret or (self.on_secret_sheet and secret is None) or secret

    @property
    def overflow(self) -> list[str]:
        return [text for text in self.cells[self.columns.width :] if text.strip()]


def is_sector(line: Line) -> bool:
    return bool(line("adjacent")) and not (line("name") and line("sector"))


def is_lane(line: Line, on_sheet_of_lanes: bool) -> bool:
    if line("lane") and not line.columns.has(*LOCATING):
        return True
    stops, name = line("stops"), line("name")
    if line("from") and line("to"):
        return on_sheet_of_lanes or not (name and (line("sector") or line("region")))
    if not stops or on_sheet_of_lanes:
        return bool(stops)
    names_a_lane = line("lane") not in ("", stops) or (name and not line("region"))
    return bool(names_a_lane) and not line("sector")


def read_lane(line: Line) -> LaneRow:
    name = line("lane") if line("from") and line("lane") else line("name") or line("lane")
    lists = line.columns.all(line.cells, "stops")
    if name in lists and name == line("lane"):
        lists.remove(name)  # A column headed `route` may hold the name or the stops.
    stops = [stop for text in lists + line.overflow for stop in cell.split_list(text)]
    if line("from") and line("to"):
        ends = cell.tidy(line("from")), cell.tidy(line("to"))
        stops = [ends[0], *(stops if lists else ()), ends[1]]
        # In order of name, so that a pair that is listed both ways round is one lane.
        name = name or " - ".join(sorted(ends, key=fold))
    elif not lists:
        # One stop a row. A `name` beside the lane's is then the world's.
        stops, name = [cell.tidy(line("planet") or line("system") or line("name"))], line("lane")
    if not (name := cell.read_name(name)):
        raise Unusable("It is a lane with no name.")
    if not any(stops):
        raise Unusable(f"The lane {quoted(name)} has no worlds along it.")
    position = cell.read_number(line("order")) or 0
    discount = cell.read_discount(line("discount"))
    bare = secrecy.without_mark(name) if line.source.row in line.columns.suspects else name
    return LaneRow(line.source, bare, stops, position, discount, bare != name or line.secret)


def read_sector(line: Line) -> SectorRow:
    name = _sector_name(line("sector") or line("name"))
    if not name:
        raise Unusable("It gives borders, but not whose they are.")
    listed = cell.split_list(line("adjacent")) + line.overflow
    return SectorRow(line.source, name, [each for each in map(_sector_name, listed) if each])


def read_worlds(line: Line, square: str, found: Findings) -> None:
    names, squares = _world_names(line, found), cell.squares_in(square)
    grid = squares[0] if squares else None
    sector = _sector_name(line("sector") or line.bands.sector)
    region = _region_name(line("region") or line.bands.region)
    if not grid:
        _check_not_shifted(line, square)
    level, secret = line("development"), line.secret
    is_charted = _charted(line, found) if line.columns.has_charts else None
    if line.source.row in line.columns.suspects:
        names, secret = _without_marks(line, names, found, secret)
    development = parse_development(level[:40]) if level else None
    notes = _read_notes(line, found) if line.columns.has_notes else None
    has_neighbours = bool(line.columns.at["distances"])
    says_more = bool(development or notes or (has_neighbours and line("distances")))
    says_more = says_more or not (is_charted is secret is None)
    # Our export also lists the worlds that the GM added by name alone.
    is_world = grid or sector or region or (line.columns.is_export and (says_more or line("grid")))
    if square and not (grid or sector or region or secret):
        raise Unusable(f"{quoted(square)} is not a grid square such as L-9.")
    if not (is_world or says_more):
        raise Unusable(f"It gives {quoted(names[0])} no square, sector or region.")
    if not (grid or sector or line.columns.is_export) and parse_region(names[0]):
        raise Unusable(f"{quoted(names[0])} is a region, not a world.")
    if square and not grid:
        reason = f"{quoted(square)} is not a grid square such as L-9, so it was left out."
        found.note(line.source, f"{names[0]}: {reason}")
    if len(squares) > 1:
        found.note(line.source, f"{names[0]} is given {series(squares)}, and was put in {grid}.")
    if level and not development and not is_placeholder(level):
        known = series(DEVELOPMENTS, "or")
        found.note(line.source, f"The development {quoted(level)} was left out. Use {known}.")
    if secret and (words := _secret_in_words(line)):
        found.note(line.source, f"{series(names)} was hidden for the mark {quoted(words)}.")
    around = line("surroundings")[: 2 * NAME_LENGTH] or None
    if has_neighbours:
        _read_neighbours(line, names, found)
    for name in names:
        place = Place(name, grid, "system", sector, region, development, is_charted, around)
        (found.worlds if is_world else found.updates).append(
            WorldRow(line.source, place, secret, notes)
        )


def _read_notes(line: Line, found: Findings) -> tuple[MapNote, ...]:
    """A cell is one note, or several if it is long. In our export each of its lines is one."""
    notes, is_export = [], line.columns.is_export
    cells = line.columns.table.bracketed.get(line.source.row, line.cells)
    for role in NOTES:
        for text in line.columns.all(cells, role):
            for each in text.splitlines() if is_export else [text]:
                once = is_export and each.startswith(ONCE)
                pieces = _pieces(each.removeprefix(ONCE) if once else each)
                notes += [MapNote(piece, role == "player_notes", once) for piece in pieces]
    if len(notes) > NOTES_A_THING:
        found.note(line.source, f"Only its first {NOTES_A_THING} notes were read.")
    return tuple(notes[:NOTES_A_THING])


def _pieces(text: str) -> list[str]:
    text = cell.tidy(text)[: (NOTES_A_THING + 1) * GM_NOTE_LENGTH]
    text = one_line(text) or one_line("".join(filter(str.isprintable, text))) or ""
    if is_placeholder(text):
        return []
    return [text] if len(text) <= GM_NOTE_LENGTH else wrap(text, GM_NOTE_LENGTH)


def _read_neighbours(line: Line, names: list[str], found: Findings) -> None:
    """`Brine | Kolt: across sector`. A name without a band is an adjacent system."""
    rows = found.neighbours = found.neighbours or []
    for entry in cell.split_list(line("distances")):
        other, typed = entry.rsplit(":", 1) if ":" in entry else (entry, "adjacent system")
        if band := parse_band(typed):
            rows += [NeighbourRow(line.source, name, other.strip(), band) for name in names]
        else:
            found.note(line.source, f"{quoted(entry)} was left out. Use {series(BANDS, 'or')}.")
    at_most(2 * NEIGHBOURS, len(rows), "neighbours")


def _without_marks(
    line: Line, names: list[str], found: Findings, secret: bool | None
) -> tuple[list[str], bool | None]:
    bare = list(map(secrecy.without_mark, names))
    if bare != names:
        found.note(line.source, f"{quoted(names[0])} was read as a hidden {bare[0]}.")
    return bare, bare != names or secret


def _secret_in_words(line: Line) -> str | None:
    """A mark that hid the row although it is no plain yes."""
    marks = ((text, role) for role in SECRECY for text in line.columns.all(line.cells, role))
    return next(
        (it for it, role in marks if secrecy.hides(it, role) and not secrecy.is_plain(it)), None
    )


def _charted(line: Line, found: Findings) -> bool | None:
    for role in ("charted", "uncharted"):
        if (text := line(role)) and not is_placeholder(text):
            if (said := cell.yes_or_no(text)) is not None:
                return said == (role == "charted")
            found.note(
                line.source,
                f"{quoted(text)} under `{role}` is neither yes nor no, and was left out.",
            )
    return None


def _check_not_shifted(line: Line, square: str) -> None:
    """Refuse a row whose cells a comma too many or too few has put under the wrong headings."""
    cells, width = line.cells, len(line.columns.table.header)
    if any(cells[width:]) or (square and cell.squares_in(line("sector") or line("region"))):
        raise Unusable("It has more cells than the header. Put quotes round a name with a comma.")
    if square and len(cells) < width and parse_region(line("sector")[:80]):
        raise Unusable(f"{quoted(square)} is not a grid square such as L-9, and a cell is missing.")


def _world_names(line: Line, found: Findings) -> list[str]:
    if name := line("name"):
        names = [name]
    else:
        planet, system = line("planet"), line("system")
        role, name = ("planet", planet)
        if not planet or (system and is_placeholder(planet)):
            role, name = "system", cell.tidy(system).removesuffix(" system").removesuffix(" System")
        names = cell.split_list(name) if _may_list_worlds(line.columns, role, name) else [name]
        if len(names) > 1:
            found.note(line.source, f"{quoted(name)} was read as {len(names)} worlds.")
    if name[-1:] in "*†‡" and not line.columns.is_export:
        names = [_STARRED.sub("", each) for each in names]
    names = list(filter(None, map(cell.read_name, names)))
    if not names:
        raise Unusable("It has no name.")
    return names


def _may_list_worlds(columns: Columns, role: str, text: str) -> bool:
    """Whether a cell may hold several names. Under `planet` alone, `Daan, Melida` is one name."""
    if text.startswith('["') or (role == "planet" and columns.has("system")):
        return True
    return bool(text) and role in columns.in_the_plural


@lru_cache(maxsize=4096)
def _sector_name(text: str) -> str | None:
    name = sector_name(cell.tidy(text))
    return None if is_placeholder(name) else intern(cell.read_name(name))


@lru_cache(maxsize=256)
def _region_name(text: str) -> str | None:
    return None if is_placeholder(text) else intern(cell.read_name(region_name(cell.tidy(text))))
