"""Finding names from their first letters, or from a misspelling. Everything here is folded."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from heapq import merge
from itertools import chain
from operator import itemgetter

from astrogate.common.matching import within_typos
from astrogate.common.pacing import paced

OPENING = 3
LONG_NAME = 8
"""From this many letters, two typos still make a slip and not another name."""
_WITH_A_SUFFIX = re.compile(r"(.+) (?:system|orbit|[0-9]+|[ivx]+)")
MOST_UNINDEXED = 100
PAST_EVERY_LETTER = chr(0x10FFFF)


class Index:
    """Look-up tables over many names. Each part is made when first needed."""

    def __init__(self, keys: Sequence[str]) -> None:
        self.keys = keys

    def containing(self, part: str) -> Iterator[str]:
        lines, end = self._lines, 0
        while part and (at := lines.find(part, end)) >= 0:
            end = lines.find("\n", at)
            yield lines[lines.rfind("\n", 0, at) + 1 : end]

    def openings_like(self, typed: str) -> list[str]:
        """Openings of names, including every one that is at most one slip from those letters."""
        rests = _less_one(typed) & self._openings.keys() if self.keys else ()
        return [opening for rest in rests for opening in self._openings[rest]]

    @cached_property
    def _lines(self) -> str:
        return "\n".join([*self.keys, ""])

    @cached_property
    def _openings(self) -> dict[str, list[str]]:
        openings = defaultdict(list)
        for opening in paced({key[:OPENING] for key in paced(self.keys)}):
            for rest in _less_one(opening):
                openings[rest].append(opening)
        return openings


class Names:
    def __init__(
        self, keys: Sequence[str], index: Index | None = None, unindexed: Sequence[str] = ()
    ) -> None:
        self.keys = keys
        """In order."""
        self._index, self._recent = index or Index(keys), Index(unindexed)

    def changed(self, keys: Sequence[str], added: Iterable[str]) -> "Names":
        """The names after an edit. They share this index, which may list names that are gone."""
        unindexed = sorted({*self._recent.keys, *added})
        return (
            Names(keys) if len(unindexed) > MOST_UNINDEXED else Names(keys, self._index, unindexed)
        )

    def __contains__(self, key: str) -> bool:
        at = bisect_left(self.keys, key)
        return key in self.keys[at : at + 1]

    def beginning(self, typed: str) -> Sequence[str]:
        keys = self.keys
        return keys[bisect_left(keys, typed) : bisect_left(keys, typed + PAST_EVERY_LETTER)]

    def best_matches(self, typed: str, most: int) -> list[str]:
        """The names that begin so, then with a word that does, then near misses, then any part."""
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

    def likely_meant(self, typed: str, most: int) -> list[str]:
        """The names of which this may be a slip of the finger, or the beginning."""
        near = list(self._opening_nearly(typed)) if len(typed) > OPENING else []
        slips = [
            near[index]
            for typos, index in within_typos(2, typed, near, None)
            if typos == 1 or max(len(typed), len(near[index])) >= LONG_NAME
        ]
        stem = _WITH_A_SUFFIX.fullmatch(typed)
        numbered = [stem[1]] if stem and stem[1] in self else []
        return list(dict.fromkeys([*numbered, *slips, *self.beginning(typed)[:most]]))[:most]

    def _containing(self, part: str) -> Iterator[str]:
        found = merge(self._index.containing(part), self._recent.containing(part))
        yield from filter(self.__contains__, found)

    def _first_words(self, typed: str) -> Iterator[str]:
        """The names that the text begins with, as `Yavin IV` does with `Yavin`."""
        while typed := typed.rpartition(" ")[0]:
            if typed in self:
                yield typed

    def _opening_nearly(self, typed: str) -> Iterator[str]:
        """The names whose first letters are at most one slip from those typed."""
        near = set()
        for length in (OPENING - 1, OPENING, OPENING + 1):
            start = typed[:length]
            alike = list({*self._index.openings_like(start), *self._recent.openings_like(start)})
            near |= {alike[index] for _, index in within_typos(1, start, alike, None)}
        for opening in sorted(near):
            if len(opening) == OPENING:
                yield from self.beginning(opening)
            elif opening in self:
                yield opening


def _less_one(letters: str) -> set[str]:
    """The text whole, and without each letter in turn. Texts one slip apart share one of these."""
    return {letters[:at] + letters[at + 1 :] for at in range(len(letters) + 1)}


def _misspelt(candidates: Iterator[str], typed: str, most: int) -> Iterator[str]:
    """The near misses: the fewest typos first, and a whole name before the beginning of one."""
    length = len(typed)
    if length < OPENING:
        return
    keys = list(candidates)
    # Many names begin nearly alike, so a beginning is forgiven less than a whole name.
    near = within_typos(min(3, length // 3), typed, keys, most)
    near += within_typos(min(2, length // 4), typed, [key[:length] for key in paced(keys)], most)
    yield from (keys[index] for _, index in sorted(near, key=itemgetter(0)))
