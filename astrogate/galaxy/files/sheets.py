"""Which sheets of a workbook are the map. JSON's keys and Markdown's tables count as sheets.

The map is the sheet that is most plainly of worlds, those with the same headings, and those that
say that they hold lanes, borders or secret worlds.
"""

import re
from collections.abc import Sequence

from astrogate.common.text import fold
from astrogate.galaxy.files import secrecy
from astrogate.galaxy.files.columns import Columns
from astrogate.galaxy.files.grid_columns import mostly
from astrogate.galaxy.files.headings import (
    BORDER_WORDS,
    LANE_WORDS,
    LOCATING,
    LOG_WORDS,
    NAMING,
    NOTES,
    SECRECY,
    WORLD_WORDS,
    letters,
    roles,
    words,
)

_UNTITLED = re.compile(r"(?i)data|\w+ ?[0-9]+")
_MAP_WORDS = frozenset(("map", "galaxy", "atlas", "gazetteer"))
_OF_THE_MAP = _MAP_WORDS | {"data", "the", "my", "our", "star", "main", "master", "list"}
NO_WORLDS_HERE = "This sheet is read for its lanes and borders only."


def sheets_to_read(sheets: Sequence[Columns], asked: Sequence[str]) -> dict[Columns, str | None]:
    """The sheets to read, each with the reason why no row of it is a world, if there is one."""
    if asked:
        names = set(map(fold, asked))
        picked = [it for it in sheets if it.table.sheet is None or fold(it.table.sheet) in names]
        return {it: _why_no_worlds(it, asked_for=True) for it in picked}
    if len(sheets) == 1:
        return {sheets[0]: _why_no_worlds(sheets[0])}
    links = [it for it in sheets if _holds_lanes(it) or _holds_borders(it)]
    candidates = [it for it in sheets if _may_hold_worlds(it, beside_others=bool(links))]
    best = max(candidates, key=lambda it: _plainness(it, it is sheets[0]), default=None)
    read: dict[Columns, str | None] = dict.fromkeys(links, NO_WORLDS_HERE)
    for sheet in sheets:
        is_like_best = best and (sheet is best or _has_headings_of(best, sheet))
        if is_like_best or sheet.table.sheet is None or sheet.is_chosen or _lists_secrets(sheet):
            read[sheet] = _why_no_worlds(sheet)
    if not read and sheets:
        # Its rows then say why the file is no map.
        best = max(sheets, key=_plainness)
        read[best] = _why_no_worlds(best)
    return read


def _may_hold_worlds(sheet: Columns, beside_others: bool) -> bool:
    if _why_no_worlds(sheet) or not sheet.gives_places:
        return False
    is_plain = sheet.is_about(*NAMING) or _title_says_worlds(sheet) or sheet.has("grid")
    return is_plain or not beside_others


def _plainness(sheet: Columns, is_first: bool = False) -> tuple[int, int]:
    """Points for each sign that a sheet is the map. The longer sheet wins a tie."""
    names = sheet.names
    signs = (
        (4, sheet.is_about(*NAMING)),
        (2, _title_says_worlds(sheet)),
        (2, sheet.is_of_worlds),
        (2, sheet.has("grid")),
        (1, any(index not in sheet.guesses for index in sheet.at["grid"])),
        (1, sheet.has("sector")),
        (1, sheet.has("region")),
        (1, sheet.has(*SECRECY, "development")),
        (1, len(set(names)) > 0.9 * len(names)),
        (2, sum(map(sheet.has, LOCATING)) > 1 and all(map(roles, _headings(sheet)))),
        (2, is_first),
        (-2, not (_title_says_worlds(sheet) or _UNTITLED.fullmatch(sheet.table.sheet or ""))),
        (-4, sheet.table.hidden or secrecy.says_secret(sheet.table.sheet)),
    )
    return sum(points for points, is_there in signs if is_there), len(sheet.table.rows)


def _has_headings_of(best: Columns, sheet: Columns) -> bool:
    """A fuller copy of the map counts too if it marks secrets, which would otherwise be lost."""
    if _why_no_worlds(sheet) or not _headings(sheet) >= _headings(best):
        return False
    is_copy = sheet.is_about(*NAMING) and mostly(set(sheet.names).__contains__, best.names, 0.9)
    return _headings(sheet) == _headings(best) or (is_copy and _has_plain_marks(sheet))


def _has_plain_marks(sheet: Columns) -> bool:
    marks = [text for index, _ in sheet.of_secrets for text in sheet.sample(index)]
    return mostly(secrecy.is_plain, marks, 1)


def _headings(sheet: Columns) -> set[str]:
    """Only some sheets may need a column for secrets or notes, so those do not count."""
    optional = {index for role in (*SECRECY, *NOTES) for index in sheet.at[role]}
    header = sheet.table.header
    return {letters(text) for index, text in enumerate(header) if index not in optional} - {""}


def _title_says_worlds(sheet: Columns) -> bool:
    """`Planets` and `Outer Rim worlds` do, and `Planet notes` does not."""
    said = words(sheet.table.sheet)
    is_map = bool(said & _MAP_WORDS) and said <= _OF_THE_MAP
    return is_map or any(word.endswith("s") for word in said & WORLD_WORDS)


def _lists_secrets(sheet: Columns) -> bool:
    """Whether it is titled like `Secret worlds`, or has only worlds' names and yes or no."""
    if not sheet.is_about(*NAMING) or sheet.why_not_worlds():
        return False
    is_bare, is_marked = len(_headings(sheet)) == 1, _has_plain_marks(sheet)
    if is_bare and not is_marked and any(sheet.sample(index) for index, _ in sheet.of_secrets):
        return False
    if not secrecy.is_mark(sheet.table.sheet or ""):
        return is_bare and is_marked and sheet.is_of_worlds
    if _title_says_worlds(sheet) or (sheet.is_of_worlds and sheet.gives_places):
        return True
    # A sheet of `Secrets` may tell what is secret about worlds that everyone knows.
    if words(sheet.table.sheet) & {"secrets", "spoilers"}:
        return is_bare and (is_marked or not sheet.has(*NOTES))
    return len(_headings(sheet)) <= 2


def _holds_lanes(sheet: Columns) -> bool:
    """From and To alone do not say so, since a log of trips has them too."""
    said = words(sheet.table.sheet)
    dated = [letters(text) in ("date", "session") for text in sheet.table.header]
    if said & LOG_WORDS or any(dated if len(said) != 1 else dated[:1]):
        return False
    if said & LANE_WORDS:
        return len(said) == 1 or sheet.is_about("lane", "name", "from", "stops")
    if sheet.is_about("lane"):
        return sheet.has("stops", "from", *NAMING)
    if sheet.is_about("from"):
        return sheet.has("discount") or any("lane" in each for each in _headings(sheet))
    return sheet.is_about("name") and "stops" in _headings(sheet)


def _holds_borders(sheet: Columns) -> bool:
    says_so = (
        (sheet.has("sector") and not sheet.has(*NAMING))
        or sheet.is_about("sector")
        or words(sheet.table.sheet) & BORDER_WORDS
    )
    return sheet.has("adjacent") and bool(says_so)


def _why_no_worlds(sheet: Columns, asked_for: bool = False) -> str | None:
    """Why no row is a world. A lane or a sector may have a name and a region, as a world does."""
    of_links = words(sheet.table.sheet) & (LANE_WORDS | BORDER_WORDS)
    of_worlds = _title_says_worlds(sheet) or sheet.is_of_worlds or sheet.has("grid")
    if of_links and not (of_worlds and sheet.has(*LOCATING)):
        return NO_WORLDS_HERE
    return sheet.why_not_worlds(asked_for)
