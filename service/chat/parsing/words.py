"""A command's text as words, with the quoting and the suggestions that work on them."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from astrogate import limits
from astrogate.common.commands import Action
from astrogate.common.text import fold
from astrogate.errors import Fix, Unprocessable

MOST_WORDS_IN_A_NAME = 16
STOPS = ".!?"
CLOSING_QUOTES = {**dict.fromkeys('"“„«', '"”“»'), **dict.fromkeys("'‘", "'’")}

# Commas, semicolons, colons and equals signs part words as spaces do, but not within 1,5 or 14:00.
# A number is parted from a word that follows it directly: 13squares.
_WORD = re.compile(
    r"->|→|\+?-?[0-9]+(?=[a-z]{3})|\+?(?:[^ ,;:=→+-]+|-(?!>)|(?<=[0-9])[,:](?=[0-9]))+|\+"
)
_PREFIX = re.compile(r"^(?:[/!]?nav\b:? ?|[/!])", re.IGNORECASE)
_JOINERS = str.maketrans("_-.", "   ")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]")
_PLACEHOLDER = re.compile(r"\b(?:NAME|NUMBER|PLACE|SHIP|SQUARE|TEXT|TIME|VALUE|COMMAND)\b")


class NotUnderstood(Unprocessable):
    """Says what to type. A guess is only ever offered, since carrying it out would throw dice."""

    def __init__(self, what: str, *commands: str) -> None:
        commands = tuple(" ".join(command.split()) for command in commands)
        offer = f"Did you mean: {' — or: '.join(commands)}" if commands else ""
        whole = tuple(Action(each, each) for each in commands if not _PLACEHOLDER.search(each))
        super().__init__(what, fix=Fix(offer, chat=offer, actions=whole))


class Piece(NamedTuple):
    """One word of a name, or a whole name that is known or was quoted."""

    start: int
    end: int
    what: Literal["word", "ship", "place", "quoted"] = "word"
    name: str = ""

    @property
    def whole(self) -> bool:
        return self.what != "word"


Run = list[Piece]
"""The words between one keyword or option and the next."""


class Words:
    """Positions count words. A stretch runs from `start` up to, but not including, `end`."""

    def __init__(self, typed: str) -> None:
        self.text = _PREFIX.sub("", " ".join(_INVISIBLE.sub("", typed).split()))
        found = list(_WORD.finditer(self.text))
        self.count = len(found)
        self.starts = [word.start() for word in found]
        self.ends = [word.end() for word in found]
        self.keys = [_key(word[0]) for word in found]
        """Each word as a keyword or an option is spelt: `(In-Combat)` is `in combat`."""
        self._possible: dict[int, list[tuple[str, int]]] = {}

    def key(self, at: int) -> str | None:
        return self.keys[at] if at < self.count else None

    def typed(self, start: int, end: int) -> str:
        return self.text[self.starts[start] : self.ends[end - 1]] if start < end else ""

    def possible_names(self, at: int) -> list[tuple[str, int]]:
        """Whatever could be a name that begins there, and its end, the longest first."""
        if at not in self._possible:
            found = self._possible[at] = []
            for end in range(min(at + MOST_WORDS_IN_A_NAME, self.count), at, -1):
                typed = self.text[self.starts[at] : self.ends[end - 1]]
                if len(typed) <= limits.NAME_LENGTH + len('"".'):
                    found.append((typed, end))
                    if not typed[-1].isalnum() and (bare := unquoted(typed)) != typed:
                        found.append((bare, end))
        return self._possible[at]

    def check_name_length(self, start: int, end: int) -> None:
        """A stretch may hold two names. Looking for slips in a longer one would only cost time."""
        if end - start > 2 * MOST_WORDS_IN_A_NAME:
            raise NotUnderstood(f"A name has at most {limits.NAME_LENGTH} characters.")

    def gap_before(self, at: int) -> str:
        return self.text[self.ends[at - 1] : self.starts[at]] if at < self.count else ""

    def follows_comma(self, at: int) -> bool:
        gap = self.gap_before(at)
        return "," in gap or ";" in gap

    def has_quoted(self, name: str) -> bool:
        return any(f"{mark}{name}" in self.text for mark in CLOSING_QUOTES)

    def replaced(self, start: int, end: int, new: str) -> str:
        """The whole command, with that stretch written anew."""
        before = self.text[: self.starts[start]] if start < self.count else self.text
        return f"{before} {new} {self.typed(end, self.count)}"

    def with_word(self, word: str) -> str:
        # In `cached no`, the answer would be read as belonging to the word after it.
        comma = "," if self.keys[-1] in ("no", "on") else ""
        return f"{self.text}{comma} {word}"

    def longest(self, at: int, most: int, read: Callable[[str], Any]) -> tuple[Any, int] | None:
        """The value and the end of the longest stretch from here that `read` makes sense of."""
        for end in range(min(at + most, self.count), at, -1):
            value = read(self.typed(at, end).lstrip("(").rstrip(f"{STOPS})"))
            if value is not None:
                return value, end
        return None

    def end_of_quote(self, at: int) -> int:
        """Where a quoted name that opens here ends, or 0. It may hold quotes: "The "Tin" Dame"."""
        closers = CLOSING_QUOTES.get(self.text[self.starts[at]])
        if not closers:
            return 0
        openers = "".join(mark for mark, closing in CLOSING_QUOTES.items() if closing == closers)
        depth = first = 0
        for end in range(at + 1, self.count + 1):
            word = self.typed(end - 1, end).rstrip(STOPS)
            if end == at + 1:
                depth, word = 1, word[1:]
            inner = word.rstrip(closers)
            depth += len(inner) - len(inner.lstrip(openers)) - (len(word) - len(inner))
            if depth <= 0:
                return end
            first = first or (end if inner != word else 0)
        return first


@lru_cache(maxsize=4096)
def _key(word: str) -> str:
    return fold(word).strip("().!?-").translate(_JOINERS)


def unquoted(typed: str) -> str:
    """Without the quotes round it, or a full stop after it."""
    bare = typed.rstrip(STOPS)
    if len(bare) > 1 and bare[-1] in CLOSING_QUOTES.get(bare[0], ""):
        return bare[1:-1].strip()
    return bare
