"""A command's text as words, with the quoting and the suggestions that work on them."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Literal, NamedTuple, Self

from astrogate import limits
from astrogate.common.commands import Action
from astrogate.common.text import fold
from astrogate.error_codes import Code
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
_OPENERS = re.compile(
    r"^(?:(?:i|we|they)(?:['’]ll| will| want to)? |let['’]?s |(?:please|ok|okay|now|then|so),? )+",
    re.IGNORECASE,
)
"""What people say before a command: `I roll 19`, `ok, let's jump`."""


class NotUnderstood(Unprocessable):
    """Says what to type. A guess is only ever offered, since carrying it out would throw dice.

    The `commands` can be sent as they are, and a `form` has a blank to fill in. `otherwise` is
    the advice for when there is neither.
    """

    def __init__(
        self,
        what: str,
        *commands: str,
        form: str = "",
        otherwise: str = "",
        code: Code = "not_understood",
    ) -> None:
        super().__init__(what, code=code)
        self._form, self._otherwise = " ".join(form.split()), otherwise
        self._offer([" ".join(command.split()) for command in commands], True)

    def keeping(self, is_sound: Callable[[str], bool], as_buttons: bool) -> Self:
        """The same refusal, with only those of its commands that pass."""
        self._offer([it.text for it in self.fix.actions if is_sound(it.text)], as_buttons)
        return self

    def _offer(self, commands: list[str], as_buttons: bool) -> None:
        commands = list(dict.fromkeys(commands))
        ways = " — or: ".join(filter(None, (self._form, *commands)))
        offer = f"Did you mean: {ways}" if ways else self._otherwise
        actions = tuple(Action(each, each) for each in commands if as_buttons)
        self.fix = Fix(offer, chat=offer, actions=actions)


def two_readings(doubtful: str, what: str, *commands: str) -> NotUnderstood:
    return NotUnderstood(
        f"It is not clear whether “{doubtful}” is {what}.",
        *commands,
        otherwise="Quotes take words as they are typed.",
        code="two_readings",
    )


class Piece(NamedTuple):
    """One word of a name, or a whole name that is known or was quoted."""

    start: int
    end: int
    what: Literal["word", "ship", "ships", "place", "quoted"] = "word"
    name: str = ""
    members: tuple[str, ...] = ()
    """The ships of a name for several, such as `the party`."""

    @property
    def whole(self) -> bool:
        return self.what != "word"


Run = list[Piece]
"""The words between one keyword or option and the next."""


class Words:
    """Positions count words. A stretch runs from `start` up to, but not including, `end`."""

    def __init__(self, typed: str) -> None:
        line = _PREFIX.sub("", " ".join(_INVISIBLE.sub("", typed).split()))
        self.text = _OPENERS.sub("", line)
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

    def rest(self, start: int) -> str:
        """All from there on, with any mark that ends it."""
        return self.text[self.starts[start] :] if start < self.count else ""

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
                    elif typed.endswith(("'s", "’s")):
                        found.append((typed[:-2], end))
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

    def follows_colon(self, at: int) -> bool:
        return at > 0 and ":" in self.gap_before(at)

    def after_separator(self, at: int) -> int | None:
        """Where a list's next item begins, if a comma or an `and` is there."""
        start = at + (self.key(at) in ("and", "&"))
        return start if start < self.count and (start > at or self.follows_comma(at)) else None

    def has_quoted(self, name: str) -> bool:
        return any(f"{mark}{name}" in self.text for mark in CLOSING_QUOTES)

    def replaced(self, start: int, end: int, new: str) -> str:
        """The whole command, with that stretch written anew."""
        before = self.text[: self.starts[start]] if start < self.count else self.text
        gap = self.gap_before(end) if start < end else ""
        return f"{before.rstrip()} {new}{gap.strip()} {self.rest(end)}".strip()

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
    """The text without the quotes round it, or a full stop after it."""
    bare = typed.rstrip(STOPS)
    if len(bare) > 1 and bare[-1] in CLOSING_QUOTES.get(bare[0], ""):
        return bare[1:-1].strip()
    return bare
