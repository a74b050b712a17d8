"""Where a system lies: its square, its sector and its region."""

from astrogate.common.commands import quoted
from astrogate.rules.places import parse_region, parse_square
from service.chat.parsing import slips
from service.chat.parsing.cursor import Cursor, Finder, Read
from service.chat.parsing.names import Names
from service.chat.parsing.words import NotUnderstood, Run, two_readings

FINDERS: dict[str, Finder] = {"region": Names.region, "sector": Names.sector}


def square(cursor: Cursor, at: int) -> Read:
    """A ship stands for where it is. Anything else is given as typed, for the route to refuse."""
    at += cursor.words.keys[at] in ("grid", "square") and at + 1 < cursor.words.count
    if found := cursor.words.longest(at, 3, parse_square):
        return Read(str(found[0]), found[1])
    run = cursor.run(cursor.piece(at, True, None))
    if ship := cursor.names.complete(cursor.text_of(run), whole_words=True):
        return Read({"ship": ship}, run[-1].end, "at")
    return Read(cursor.text_of(run), run[-1].end)


def sector(cursor: Cursor, at: int) -> Read:
    return _named(cursor, at, "sector")


def region(cursor: Cursor, at: int) -> Read:
    return _named(cursor, at, "region")


def begins(cursor: Cursor, at: int) -> bool:
    """Whether the words are known to be a square, a sector or a region, or say that they are."""
    words = cursor.words
    run = _run(cursor, at, _any)
    is_square = words.longest(at, 3, parse_square)
    return bool(is_square or run[0].what == "place" or words.key(run[-1].end) in FINDERS)


def area(cursor: Cursor, at: int) -> Read:
    """`in S-17`, `in the Outer Rim`, `in Tamber sector`."""
    words = cursor.words
    if words.keys[at] in FINDERS and at + 1 < words.count:
        return _named(cursor, at + 1, words.keys[at])
    if found := words.longest(at, 3, parse_square):
        return Read(str(found[0]), found[1], "grid")
    run = _run(cursor, at, _any)
    name, end = cursor.text_of(run), run[-1].end
    after = words.key(end) if not words.follows_comma(end) else None
    known = [field for field, find in FINDERS.items() if find(cursor.names, name)]
    if after in FINDERS and (after in known or not known or end + 1 == words.count):
        return _named(cursor, at, str(after))._replace(end=end + 1)
    if run[0].what == "place":
        return _named(cursor, at, "region" if parse_region(run[0].name) else "sector")
    raise NotUnderstood(
        f"The map has no {name}. Say whether it is a sector or a region.",
        *(words.replaced(at, end, f"{field} {name}") for field in ("sector", "region")),
        code="two_readings",
    )


def _any(names: Names, typed: str) -> str | None:
    return names.region(typed) or names.sector(typed)


def _run(cursor: Cursor, at: int, find: Finder) -> Run:
    piece = cursor.piece(at, False, find)
    if not piece.whole and cursor.words.keys[at] == "the" and at + 1 < cursor.words.count:
        piece = cursor.piece(at + 1, False, find)
    return cursor.run(piece)


def _named(cursor: Cursor, at: int, field: str) -> Read:
    """A name that begins as a known one does, or as an option does, needs quotes to be new."""
    words, run = cursor.words, _run(cursor, at, FINDERS[field])
    first, end = run[0], run[-1].end
    if first.whole and len(run) == 1:
        return Read(first.name, end, field)
    slips.refuse_mistyped_option(cursor, run)
    as_name = words.replaced(first.start, end, quoted(cursor.text_of(run)))
    if first.whole:
        shorter = words.replaced(first.start, end, first.name)
        raise two_readings(words.typed(first.end, end), f"part of the {field}", as_name, shorter)
    for at in range(first.end, end) if field == "sector" else ():
        if cursor.names.region(region := words.typed(at, end)):
            parted = words.replaced(at, at, "region")
            raise two_readings(region, "part of the sector", as_name, parted)
    if option := cursor.option(first.start):
        raise two_readings(words.typed(first.start, option.end), f"part of the {field}", as_name)
    return Read(cursor.text_of(run), end, field)
