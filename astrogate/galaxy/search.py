"""Finding names from their first letters, or from a misspelling. Everything here is folded."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import chain, takewhile
from operator import itemgetter


def best_matches(keys: Sequence[str], typed: str, most: int) -> list[str]:
    """Of sorted `keys`: those that begin so, then a word that does, then near misses."""
    found: dict[str, None] = {}
    for key in chain(
        beginning(keys, typed),
        _containing(keys, f" {typed}"),
        _first_words(keys, typed),
        _misspelt(keys, typed, most),
        _containing(keys, typed),
    ):
        found[key] = None
        if len(found) == most:
            break
    return list(found)


def beginning(keys: Sequence[str], typed: str) -> Iterator[str]:
    onward = (keys[index] for index in range(bisect_left(keys, typed), len(keys)))
    return takewhile(lambda key: key.startswith(typed), onward)


def _containing(keys: Sequence[str], part: str) -> Iterator[str]:
    return (key for key in keys if part in key)


def _first_words(keys: Sequence[str], typed: str) -> Iterator[str]:
    """`Yavin IV` and `Yavin system` lead to `Yavin`."""
    while typed := typed.rpartition(" ")[0]:
        if next(beginning(keys, typed), None) == typed:
            yield typed


def _misspelt(keys: Sequence[str], typed: str, most: int) -> Iterator[str]:
    """The fewest typos first, and a whole name before the beginning of one."""
    # Imported here, so that a command that names its worlds rightly starts without it.
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    length = len(typed)
    beginnings = [key[:length] for key in keys]
    # Many names begin nearly alike, so a beginning is forgiven less than a whole name.
    forgiven = ((keys, min(3, length // 3)), (beginnings, min(2, length // 4)))
    near = [
        (typos, index)
        for choices, allowed in forgiven
        for _, typos, index in extract(
            typed, choices, scorer=OSA.distance, score_cutoff=allowed, limit=most
        )
    ]
    yield from (keys[index] for _, index in sorted(near, key=itemgetter(0)))
