"""Which sheets of a workbook are the map. JSON's keys and Markdown's tables count as sheets.

The map is the sheet that is most plainly of worlds, those with the same headings, and those that
say that they hold lanes, borders or secret worlds.
"""

import re
from collections.abc import Sequence

from astrogate.common.text import fold
from astrogate.galaxy.files import secrecy
from astrogate.galaxy.files.columns import Columns
from astrogate.galaxy.files.headings import (
    BORDER_WORDS,
    LANE_WORDS,
    LOCATING,
    NAMING,
    SECRECY,
    WORLD_WORDS,
    letters,
    words,
)

_UNTITLED = re.compile(r"(?i)data|\w+ ?[0-9]+")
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
        (2, is_first),
        (-2, not (_title_says_worlds(sheet) or _UNTITLED.fullmatch(sheet.table.sheet or ""))),
        (-4, sheet.table.hidden or secrecy.says_secret(sheet.table.sheet)),
    )
    return sum(points for points, is_there in signs if is_there), len(sheet.table.rows)


def _has_headings_of(best: Columns, sheet: Columns) -> bool:
    return _headings(sheet) == _headings(best) and not _why_no_worlds(sheet)


def _headings(sheet: Columns) -> set[str]:
    """Only some sheets may need a column for secrets, so those do not count."""
    of_secrets = dict(sheet.of_secrets)
    header = sheet.table.header
    return {letters(text) for index, text in enumerate(header) if index not in of_secrets} - {""}


def _title_says_worlds(sheet: Columns) -> bool:
    """`Planets` and `Outer Rim worlds` do, and `Planet notes` does not."""
    said = words(sheet.table.sheet)
    return any(word.endswith("s") for word in said & WORLD_WORDS) or said in ({"map"}, {"galaxy"})


def _lists_secrets(sheet: Columns) -> bool:
    """Whether it is titled like `Secret worlds`, or has only worlds' names and yes or no."""
    if not sheet.is_about(*NAMING) or sheet.why_not_worlds():
        return False
    is_bare = len(_headings(sheet)) == 1
    marks = [text for index, _ in sheet.of_secrets for text in sheet.sample(index)]
    if is_bare and not all(map(secrecy.is_plain, marks)):
        return False
    hint = secrecy.hint_in(sheet.table.sheet)
    if hint and secrecy.says_secret(sheet.table.sheet) and hint.whole:
        return is_bare or _title_says_worlds(sheet) or (sheet.is_of_worlds and sheet.gives_places)
    return is_bare and bool(marks) and sheet.is_of_worlds


def _holds_lanes(sheet: Columns) -> bool:
    """From and To alone do not say so, since a log of trips has them too."""
    said = words(sheet.table.sheet)
    if _headings(sheet) & {"date", "session"} and len(said) != 1:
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
