"""A name that may be new, and so could be any words.

It never swallows a word that could be an option, a count or a list. Where one could be, the
command is refused with a way to type each reading. A known name and a quoted name are exact.
"""

import re
from collections.abc import Callable
from typing import Any

from astrogate.campaign.gm.likeness import free_names
from astrogate.common.commands import quoted
from astrogate.common.durations import NUMERALS
from astrogate.common.text import fold
from astrogate.errors import Conflict, Fix, NotFound, Slip
from astrogate.rules.models import as_published, model_called
from astrogate.rules.places import parse_square
from service.chat.parsing import slips
from service.chat.parsing.cursor import FILLERS, Cursor, Keyword, Read
from service.chat.parsing.names import check_how_many, numbered, with_stems
from service.chat.parsing.words import (
    MOST_WORDS_IN_A_NAME,
    NotUnderstood,
    Piece,
    two_readings,
    unquoted,
)

ADDING = ("add", "new")
NAMING = ("ship", "called", "named")
"""What comes before them may only describe it: `add a pirate ship called Reaver`."""
Known = Callable[[str], str | None]
"""Gives the name of the thing that is meant, if there is one already."""


def ship(cursor: Cursor, at: int) -> Read:
    words, names = cursor.words, cursor.names
    is_added = cursor.verb.name == "add"
    if at + 1 < words.count and words.typed(at, at + 1) == "add":
        at, is_added = at + 1, True
    if is_added and (squadron := _stock_ships(cursor, at)):
        return squadron
    # Before `at`, as in `ship Party at Hoth`, words for several ships may be a new name.
    several = None if is_added else _several(cursor, at)
    if (
        several
        and "at" not in words.keys[several.end :]
        and cursor.piece(at, True, None) == several
    ):
        return Read(_one_or_all(several.members), several.end)
    name, end, _ = _name(cursor, at, lambda name: it.name if (it := names.ship(name)) else None)
    is_exact = at < words.count and bool(words.end_of_quote(at))
    is_placed = (keyword := _next_slot(cursor, end - 1)) < words.count and words.keys[
        keyword
    ] != "to"
    if is_added and not name:
        raise NotUnderstood("The new ship's name is missing.", form="add NAME at PLACE")
    if not name or is_added or (isinstance(name, str) and names.ship(name)):
        return Read(name, end)
    if isinstance(name, list):
        return Read(name if is_placed or is_exact else list(map(_existing(cursor), name)), end)
    if not is_placed:
        for cut in () if is_exact else range(end, at, -1):
            # What follows a ship's name is then a mistyped option, and is refused as one.
            if found := names.complete(words.typed(at, cut), whole_words=cut < end):
                return Read(found, cut)
        raise NotFound(
            f"There is no ship named {name}.",
            fix=Fix(f"To add it, say where it is: ship {quoted(name)} at PLACE"),
            slip=Slip(name, names.ships_like(name)),
            code="no_such_ship",
        )
    if not is_exact and (alike := names.ships_like(name)):
        raise NotUnderstood(
            f"There is no ship named {name}, but there is {alike[0]}. Quotes add a new ship.",
            *(words.replaced(at, end, quoted(each)) for each in (*alike, name)),
            code="two_readings",
        )
    return Read(name, end)


def _several(cursor: Cursor, at: int) -> Piece | None:
    """`ship all at Hoth` could add a ship called All, and so could `all ships` where none is."""
    words, place = cursor.words, _next_slot(cursor, at)
    try:
        several = cursor.names.several(words, at)
        if not (several and place == at + 1 < several.end):
            return several
    except Conflict:
        pass
    readings = (quoted(words.typed(at, place)), "all ships")
    commands = (words.replaced(at, place, each) for each in readings)
    raise two_readings(words.typed(at, place), "a new ship's name", *commands)


def _stock_ships(cursor: Cursor, at: int) -> Read | None:
    """`4 X-wings` are X-wing 1 to 4, or the next numbers that are free."""
    words = cursor.words
    amount = _count(words.key(at) or "")
    for typed, end in words.possible_names(at + 1) if amount else ():
        is_whole = end == words.count or cursor.marker(end)
        if amount and is_whole and (stem := as_published(typed)):
            check_how_many(amount)
            return Read(_one_or_all(free_names(cursor.names.turn, stem, amount)), end)
    return None


def _existing(cursor: Cursor) -> Callable[[str], str]:
    return lambda typed: cursor.names.complete(typed) or typed


def system(cursor: Cursor, at: int) -> Read:
    return _name(
        cursor, at, lambda name: it.name if (it := cursor.names.galaxy.find(name)) else None
    )


def lane(cursor: Cursor, at: int) -> Read:
    return _name(cursor, at, cursor.names.lane)


def rename(cursor: Cursor, at: int) -> Read:
    """The name that a thing is to have instead."""
    words = cursor.words
    at += words.keys[at] in ("to", "as") and at + 1 < words.count
    if end := words.end_of_quote(at):
        return Read(unquoted(words.typed(at, end)) or None, end)
    later = (it for it in range(at + 1, words.count) if isinstance(cursor.marker(it), Keyword))
    limit = next(later, words.count)
    if limit < words.count and not words.follows_comma(limit):
        as_name = words.replaced(at, words.count, quoted(words.rest(at)))
        parted = words.replaced(at, limit, quoted(words.typed(at, limit)))
        raise two_readings(words.rest(limit), "part of the name", as_name, parted)
    end = _end_of_new_name(cursor, at, at + 1, limit)
    return Read(unquoted(words.typed(at, end)) or None, end)


def _one_or_all(names: Any) -> Any:
    return list(names) if len(names) > 1 else names[0] if names else None


def _name(cursor: Cursor, at: int, known: Known) -> Read:
    """The name or the names before the next slot, and where they end."""
    words = cursor.words
    exact, end = _exact_names(cursor, at, known)
    limit = _next_slot(cursor, at)
    if limit < end:
        limit = max(end, _next_slot(cursor, end))
    is_placed = limit < words.count
    if exact and (words.end_of_quote(at) or _is_options(cursor, end, limit)):
        return Read(_one_or_all([name for name in exact if name]), end)
    if not is_placed:
        # Nothing is added without a place, so this is the name of something that is there.
        later = range(max(at + 1, end), limit)
        end = at if _is_options(cursor, at, limit) else next(filter(cursor.marker, later), limit)
        return Read(_one_or_all(_listed(cursor, at, end)), end)
    words.check_name_length(at, limit)
    if run := _numbered(cursor, at, limit):
        return run
    end = _end_of_new_name(cursor, at, at, limit)
    if end > at:
        _refuse_several(cursor, at, end)
    return Read(unquoted(words.typed(at, end)) or None, end)


def _exact_names(cursor: Cursor, at: int, known: Known) -> tuple[list[str], int]:
    """A list of names that are each known or in quotes, and its end."""
    words, end = cursor.words, at
    found: list[str] = []
    start: int | None = at
    while start is not None and (not found or not cursor.marker(start)):
        possible = words.possible_names(start)
        name, stop = next(((it, end) for typed, end in possible if (it := known(typed))), ("", 0))
        if (closed := words.end_of_quote(start)) > stop:
            name, stop = unquoted(words.typed(start, closed)), closed
        if not stop:
            break
        run = numbered(f"{name} {words.key(stop) and words.typed(stop, stop + 1)}")
        if run and closed == stop:
            found, end = found + run, stop + 1
        else:
            found, end = [*found, name], stop
        start = words.after_separator(end)
    return found, end


def _numbered(cursor: Cursor, at: int, limit: int) -> Read | None:
    """`Red 1-4`. A range that begins elsewhere, as in `Unit 7-11`, may be a name."""
    words = cursor.words
    end = next(end for end in range(at, limit + 1) if _is_options(cursor, end, limit))
    run = numbered(words.typed(at, end))
    if not run:
        return None
    if run[0].endswith(" 1") and not any(map(cursor.option, range(at, end))):
        return Read(run, end)
    stem = quoted(words.typed(at, end - 1))
    raise two_readings(
        words.typed(end - 1, end),
        "part of the name",
        words.replaced(at, end, quoted(words.typed(at, end))),
        words.replaced(at, end - 1, stem),
    )


def _next_slot(cursor: Cursor, start: int) -> int:
    """Where the slot after the name begins, or the end of the text.

    That is its last keyword, so that `Road to Rust` and `At Dawn` are names.
    """
    words, slot = cursor.words, cursor.verb.slots[1]
    found = [
        at
        for at in range(start, words.count - 1)
        if words.keys[at] == slot.keywords[0] and words.keys[at - 3 : at] != ["at", "deep", "space"]
    ]
    for at in range(start + 1, words.count - 1) if "from" in slot.keywords else ():
        if words.keys[at] == "from" and cursor.value_at(slot, at + 1).what == "place":
            return min([at, *found])
    for at in found[-MOST_WORDS_IN_A_NAME:]:
        if (place := cursor.value_at(slot, at + 1)).whole and place.end > found[-1]:
            return at
    if not found and slot.kind == "square":
        squares = (it for it in range(start + 1, words.count) if parse_square(words.keys[it]))
        found = [it - isinstance(cursor.marker(it - 1), Keyword) for it in squares][:1]
    if not found:
        last = min(start + 2 * MOST_WORDS_IN_A_NAME, words.count)
        others = (it for it in range(start + 1, last) if words.keys[it] in slot.keywords)
        found = [it for it in others if cursor.value_at(slot, it + 1).what == "place"][-1:]
    return found[-1] if found else words.count


def _is_options(cursor: Cursor, start: int, end: int) -> bool:
    while start < end and (option := cursor.option(start)):
        start = option.end
    return start == end or (start + 1 == end and cursor.words.keys[start] in FILLERS - {"now"})


def _end_of_new_name(cursor: Cursor, at: int, least: int, limit: int) -> int:
    """Where the name ends and options begin, before `limit`. It asks unless that is plain."""
    first = next((it for it in range(least, limit) if _could_be_more(cursor, it)), limit)
    if first < limit and not _stands_apart(cursor, at, first, limit):
        raise _name_or_option(cursor, at, first, limit)
    slips.refuse_mistyped_option(
        cursor, [Piece(it, it + 1) for it in range(at, max(first, at + 1))]
    )
    return first


def _could_be_more(cursor: Cursor, at: int) -> bool:
    """Whether an option begins there, or a later slot such as a system's sector."""
    slot = cursor.slot_named(at)
    is_later = slot and slot in cursor.verb.slots[2:] and cursor.begins(slot, at + 1)
    return bool(cursor.option(at) or is_later)


def _stands_apart(cursor: Cursor, at: int, start: int, limit: int) -> bool:
    """Whether those words are plainly no part of the name: after a comma, or with a figure."""
    words, option = cursor.words, cursor.option(start)
    slot = cursor.slot_named(start)
    if start > at and (words.follows_comma(start) or (slot and slot.kind == "model")):
        return True
    has_figure = option and any(map(str.isdigit, words.typed(start, option.end)))
    return bool(has_figure) and _is_options(cursor, start, limit)


def _name_or_option(cursor: Cursor, at: int, start: int, limit: int) -> NotUnderstood:
    words, option = cursor.words, cursor.option(start)
    end = option.end if option and option.end <= limit else limit
    end = limit if _is_options(cursor, end, limit) else end
    # Options with figures, as in `War Party x2`, are options in both readings.
    last = next(
        (it for it in range(start + 1, limit) if _stands_apart(cursor, at, it, limit)), limit
    )
    doubtful = words.typed(start, end)
    rest = f"{words.typed(at, start)} {words.typed(end, limit)}".strip()
    as_name = words.replaced(at, last, quoted(words.typed(at, last)))
    moved = doubtful.lower() if option else doubtful
    as_option = f"{words.replaced(at, limit, rest and quoted(rest))} {moved}"
    return two_readings(words.typed(start, min(end, last)), "part of the name", as_name, as_option)


def _listed(cursor: Cursor, at: int, end: int) -> list[str]:
    """The names that commas and `and` part."""
    words, start = cursor.words, at
    found: list[str] = []
    for each in range(at + 1, end):
        if each > start and (following := words.after_separator(each)) and following < end:
            found, start = [*found, words.typed(start, each)], following
    names = [unquoted(name) for name in (*found, words.typed(start, end)) if name]
    return with_stems([each for name in names for each in numbered(name) or [name]])


def _refuse_several(cursor: Cursor, at: int, end: int) -> None:
    """Ask about a new name that could be a list, a count, or a part of the command."""
    words, first = cursor.words, cursor.words.keys[at]
    typed, rest = unquoted(words.typed(at, end)), unquoted(words.typed(at + 1, end))
    readings, is_ship = [], cursor.verb.slots[0].kind == "new_ship"
    count = _count(first) if is_ship else None
    naming = [it for it in range(at, end - 1) if words.keys[it] in NAMING]
    if len(names := _listed(cursor, at, end)) > 1:
        readings = _several_or_described(cursor, names)
        what, doubtful = "one name or several", typed
    elif rest and count and not (naming and count == 1):
        stem = quoted(re.sub("(?<!s)s$", "", rest))
        readings = [f"{stem} 1-{count}" if count > 1 else quoted(rest)]
        what, doubtful = "a number of ships or part of the name", words.typed(at, at + 1)
    elif naming:
        model = model_called(re.sub("(?i)^an? ", "", words.typed(at, naming[-1])))
        like = f" like {model.name}" if model and is_ship else ""
        readings = [quoted(unquoted(words.typed(naming[-1] + 1, end))) + like]
        what, doubtful = "part of the name", words.typed(at, naming[-1] + 1)
    elif rest and first in ADDING:
        readings = [quoted(typed), quoted(rest)]
        what, doubtful = "part of the name", words.typed(at, at + 1)
    commands = [words.replaced(at, end, each) for each in (*readings, quoted(typed))]
    if not readings and rest and f"{words.keys[at - 1]} {first}" in cursor.grammar.by_word:
        what, doubtful = "part of the name", words.typed(at, at + 1)
        commands.insert(0, words.replaced(at, at + 1, first))
    if commands[1:] or names[1:]:
        raise two_readings(doubtful, what, *commands)


def _several_or_described(cursor: Cursor, names: list[str]) -> list[str]:
    """After a name, `a YT-1300` says what it is, and is no second name."""
    counted = (it.partition(" ") for it in names)
    if any(_count(first) not in (None, 1) and as_published(rest) for first, _, rest in counted):
        raise NotUnderstood("Add each model with a command of its own. They may be sent together.")
    described = re.sub("(?i)^an? ", "", names[1])
    model = model_called(described) if cursor.verb.slots[0].kind == "new_ship" else None
    like = [f"{quoted(names[0])} like {model.name}"] if model and len(names) == 2 else []
    return like if described != names[1] else [*like, ", ".join(map(quoted, names))]


def _count(word: str) -> int | None:
    figures = re.fullmatch("([0-9]{1,3})x?", fold(word))
    return int(figures[1]) if figures else 1 if word in ("a", "an") else NUMERALS.get(word)
