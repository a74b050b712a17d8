"""The name in a command that adds a thing or changes it, where any words may be a new name.

The name is all that comes before the last keyword, as in `ship Road to Rust at Hoth`. Where
some of it could be an option instead, the command is refused with both ways to type it.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

from astrogate.common.commands import quoted
from astrogate.common.text import did_you_mean, fold
from astrogate.errors import NotFound
from service.chat.parsing import slips
from service.chat.parsing.words import NotUnderstood, Piece, unquoted

if TYPE_CHECKING:
    from service.chat.parsing.parser import Parser

ADDING = ("add", "new")
ARTICLES = frozenset(("of", "the"))


def ship(parser: "Parser", at: int) -> tuple[str | None, int]:
    words, names = parser.words, parser.names
    is_added = parser.verb.name == "add"
    if at + 1 < words.count and words.typed(at, at + 1) == "add":
        at, is_added = at + 1, True
    name, end = _name(parser, at, lambda name: bool(names.ship(name)), ADDING)
    is_placed = any(key == "at" for key in words.keys[end:])
    if is_added and not name:
        raise NotUnderstood("The new ship's name is missing.", "add NAME at PLACE")
    if not name or names.ship(name) or is_added:
        return name, end
    if not is_placed and (found := names.complete(name)):
        return found, end
    for cut in range(end - 1, at, -1) if not is_placed else ():
        # What follows a ship's name is then a mistyped option, and is refused as one.
        if found := names.complete(words.typed(at, cut), whole_words=True):
            return found, cut
    if not is_placed:
        close = did_you_mean(names.ships_like(name))
        fix = f"To add it, say where it is: ship {quoted(name)} at PLACE"
        raise NotFound(f"There is no ship named {name}.{close} {fix}")
    if not words.end_of_quote(at) and (alike := names.ships_like(name)):
        raise NotUnderstood(
            f"There is no ship named {name}, but there is {alike[0]}. Quotes add a new ship.",
            *(words.replaced(at, end, each) for each in (*alike, quoted(name))),
        )
    return name, end


def system(parser: "Parser", at: int) -> tuple[str | None, int]:
    return _name(parser, at, lambda name: bool(parser.names.galaxy.find(name)))


def lane(parser: "Parser", at: int) -> tuple[str | None, int]:
    return _name(parser, at, lambda name: fold(name) in parser.names.galaxy.lanes)


def _name(
    parser: "Parser", at: int, exists: Callable[[str], bool], doubtful: tuple[str, ...] = ()
) -> tuple[str | None, int]:
    """The name and its end. A `doubtful` first word may not be meant as part of a new name."""
    words = parser.words
    keyword = _last_keyword(parser, at)
    known = next(
        (end for end in range(words.count, at, -1) if exists(unquoted(words.typed(at, end)))), 0
    )
    if end := words.end_of_quote(at):
        end = max(end, known)
        return unquoted(words.typed(at, end)) or None, end
    if keyword < known:
        keyword = words.count if known == words.count else max(known, _last_keyword(parser, known))
    is_placed = keyword < words.count
    words.check_name_length(at, keyword if is_placed else at)
    end = next(
        end for end in range(max(at, known), keyword + 1) if _is_options(parser, end, keyword)
    )
    if not is_placed:
        end = next((later for later in range(max(at + 1, known), end) if parser.marker(later)), end)
    name = words.typed(at, end) if exists(words.typed(at, end)) else unquoted(words.typed(at, end))
    is_new = end != known
    whole = words.replaced(at, keyword, quoted(words.typed(at, keyword)))
    if is_placed and end < keyword and not _stands_apart(parser, end, keyword, is_new):
        raise _two_ways(parser, end, keyword, whole, quoted(name) if name else "", at, keyword)
    if is_placed and is_new and name:
        as_name = words.replaced(at, end, quoted(name))
        if (option := parser.option(at)) and option.end < end:
            rest = quoted(words.typed(option.end, end))
            raise _two_ways(parser, at, option.end, as_name, rest, at, end)
        if words.keys[at] in doubtful and at + 1 < end:
            without = words.replaced(at, end, quoted(words.typed(at + 1, end)))
            raise NotUnderstood(_question(words.typed(at, at + 1)), as_name, without)
        for inner in range(at + 1, end):
            if _is_doubtful(parser, inner):
                raise NotUnderstood(_question(words.typed(inner, end)), as_name)
        slips.refuse_mistyped_option(parser, [Piece(each, each + 1) for each in range(at, end)])
    return name or None, end


def _last_keyword(parser: "Parser", start: int) -> int:
    """Where the slot after the name begins, or the end of the text."""
    words, slot = parser.words, parser.verb.slots[1]
    found = [
        at
        for at in range(start, words.count - 1)
        if words.keys[at] == slot.keywords[0] and words.keys[at - 3 : at] != ["at", "deep", "space"]
    ]
    for at in found:
        if (place := parser.value_at(slot, at + 1)).whole and place.end > found[-1]:
            return at
    return found[-1] if found else words.count


def _is_options(parser: "Parser", start: int, end: int) -> bool:
    if start < end and _has_article(parser, start):
        return False
    while start < end and (option := parser.option(start)):
        start = option.end
    return start == end


def _stands_apart(parser: "Parser", start: int, end: int, is_new: bool) -> bool:
    """Whether the options before the keyword are plainly no part of the name."""
    words, first = parser.words, parser.option(start)
    assert first
    typed = words.typed(start, first.end)
    is_capitalized = any(word[0].isupper() for word in words.typed(start, end).split())
    is_plain = not is_capitalized and (not is_new or any(map(str.isdigit, typed)))
    return is_plain or (start > 0 and words.follows_comma(start))


def _is_doubtful(parser: "Parser", at: int) -> bool:
    """An option, or the keyword of a later slot, in the middle of a new name."""
    keywords = (keyword for slot in parser.verb.slots[2:] for keyword in slot.keywords)
    is_marker = parser.option(at) or parser.words.keys[at] in keywords
    return bool(is_marker) and not _has_article(parser, at)


def _has_article(parser: "Parser", at: int) -> bool:
    """In `Life of the Party`, the party is no option."""
    return not ARTICLES.isdisjoint(parser.words.keys[at - 1 : at + 1])


def _two_ways(
    parser: "Parser", start: int, end: int, as_name: str, name: str, first: int, last: int
) -> NotUnderstood:
    """The words from `start` to `end` are either part of the name, or options for the end."""
    doubtful = parser.words.typed(start, end)
    as_option = f"{parser.words.replaced(first, last, name)} {doubtful.lower()}"
    return NotUnderstood(_question(doubtful), as_name, as_option)


def _question(doubtful: str) -> str:
    return f"It is not clear whether “{doubtful}” is part of the name."
