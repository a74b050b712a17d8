"""Finding names from their first letters, or from a misspelling. Everything here is folded."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from operator import itemgetter

OPENING = 3
PAST_EVERY_LETTER = chr(0x10FFFF)


class Names:
    def __init__(self, keys: Sequence[str]) -> None:
        self.keys = keys
        """In order."""

    def beginning(self, typed: str) -> Sequence[str]:
        keys = self.keys
        return keys[bisect_left(keys, typed) : bisect_left(keys, typed + PAST_EVERY_LETTER)]

    def best_matches(self, typed: str, most: int) -> list[str]:
        """Those that begin so, then a word that does, then near misses, then any part."""
        found: dict[str, None] = {}
        for key in chain(
            self.beginning(typed),
            self._containing(f" {typed}"),
            self._first_words(typed),
            _misspelt(self._opening_nearly(typed), typed, most),
            self._containing(typed),
        ):
            found[key] = None
            if len(found) == most:
                break
        # Two slips in the first letters are rare, and only they need every name to be compared.
        return list(found or dict.fromkeys(_misspelt(iter(self.keys), typed, most)))[:most]

    @cached_property
    def _lines(self) -> str:
        return "\n".join([*self.keys, ""])

    @cached_property
    def _openings(self) -> list[str]:
        return list(dict.fromkeys(key[:OPENING] for key in self.keys))

    def _containing(self, part: str) -> Iterator[str]:
        lines, end = self._lines, 0
        while part and (at := lines.find(part, end)) >= 0:
            end = lines.find("\n", at)
            yield lines[lines.rfind("\n", 0, at) + 1 : end]

    def _first_words(self, typed: str) -> Iterator[str]:
        """`Yavin IV` and `Yavin system` lead to `Yavin`."""
        while typed := typed.rpartition(" ")[0]:
            if typed in self.beginning(typed)[:1]:
                yield typed

    def _opening_nearly(self, typed: str) -> Iterator[str]:
        """The names whose first letters are at most one slip from those typed."""
        near = {
            self._openings[index]
            for length in (OPENING - 1, OPENING, OPENING + 1)
            for _, index in _within(1, typed[:length], self._openings, None)
        }
        for opening in sorted(near):
            keys = self.beginning(opening)
            yield from keys if len(opening) == OPENING else keys[:1]


def _misspelt(candidates: Iterator[str], typed: str, most: int) -> Iterator[str]:
    """The fewest typos first, and a whole name before the beginning of one."""
    length = len(typed)
    if length < OPENING:
        return
    keys = list(candidates)
    # Many names begin nearly alike, so a beginning is forgiven less than a whole name.
    near = _within(min(3, length // 3), typed, keys, most)
    near += _within(min(2, length // 4), typed, [key[:length] for key in keys], most)
    yield from (keys[index] for _, index in sorted(near, key=itemgetter(0)))


def _within(typos: int, typed: str, keys: Sequence[str], most: int | None) -> list[tuple[int, int]]:
    """The typos and the index of each key that is near enough, the nearest first."""
    # Imported here, so that a command that names its worlds rightly starts without it.
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    near = extract(typed, keys, scorer=OSA.distance, score_cutoff=typos, limit=most)
    return [(distance, index) for _, distance, index in near]
