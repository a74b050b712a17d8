"""The slots that take a stock model or a group."""

from collections.abc import Callable

from astrogate.rules.models import model_called
from service.chat.parsing.cursor import Cursor, Read
from service.chat.parsing.names import Names
from service.chat.parsing.words import MOST_WORDS_IN_A_NAME, Words

ARTICLES = ("a", "an", "the")


def _known_model(cursor: Cursor, at: int) -> Read | None:
    """The longest name of a model or a ship that begins there, with or without an article."""
    words = cursor.words
    for start in (at, at + 1) if words.key(at) in ARTICLES else (at,):
        for name, end in words.possible_names(start):
            if model := model_called(name):
                return Read(model.name, end)
            if ship := cursor.names.ship(name):
                return Read({"ship": ship.name}, end)
    return None


def begins_a_model(cursor: Cursor, at: int) -> bool:
    return bool(_known_model(cursor, at))


def model(cursor: Cursor, at: int) -> Read:
    """A name that is neither is passed on, for the route to refuse with the likely ones."""
    if known := _known_model(cursor, at):
        return known
    run = cursor.run(cursor.piece(at, False, None))
    typed = cursor.text_of(run)
    ship = cursor.names.complete(typed, whole_words=True)
    return Read({"ship": ship} if ship else typed, run[-1].end)


def group_last(verb: str, *keywords: str) -> Callable[[Names, Words, int], str | None]:
    """Gives that verb where the text ends in a keyword and a group: `add Ox to Rebels`."""

    def instead(names: Names, words: Words, at: int) -> str | None:
        starts = range(max(at + 1, words.count - MOST_WORDS_IN_A_NAME), words.count - 1)
        found = (names.group_at(words, it + 1) for it in starts if words.keys[it] in keywords)
        return verb if any(each and each[1] == words.count for each in found) else None

    return instead


def group(cursor: Cursor, at: int) -> Read:
    if found := cursor.names.group_at(cursor.words, at):
        return Read(found[0].name, found[1])
    run = cursor.run(cursor.piece(at, False, None))
    return Read(cursor.text_of(run), run[-1].end)
