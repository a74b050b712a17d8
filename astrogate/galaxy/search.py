"""Finding names from their first letters, or from a misspelling. Everything here is folded."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import chain, takewhile

MOST_TYPOS = 3
LETTERS_A_TYPO = 3


def best_matches(keys: Sequence[str], typed: str, most: int) -> list[str]:
    """Of sorted `keys`: those that begin so, then a word that does, then near misses."""
    found: dict[str, None] = {}
    for key in chain(
        _beginning(keys, typed),
        _containing(keys, f" {typed}"),
        _misspelt(keys, typed, most),
        _first_words(keys, typed),
        _containing(keys, typed),
        _begun_wrongly(keys, typed, most),
    ):
        found[key] = None
        if len(found) == most:
            break
    return list(found)


def _beginning(keys: Sequence[str], typed: str) -> Iterator[str]:
    onward = (keys[index] for index in range(bisect_left(keys, typed), len(keys)))
    return takewhile(lambda key: key.startswith(typed), onward)


def _containing(keys: Sequence[str], part: str) -> Iterator[str]:
    return (key for key in keys if part in key)


def _first_words(keys: Sequence[str], typed: str) -> Iterator[str]:
    """`Yavin IV` and `Yavin system` lead to `Yavin`."""
    while typed := typed.rpartition(" ")[0]:
        if next(_beginning(keys, typed), None) == typed:
            yield typed


def _misspelt(keys: Sequence[str], typed: str, most: int) -> Iterator[str]:
    typos = min(MOST_TYPOS, len(typed) // LETTERS_A_TYPO)
    yield from (keys[index] for index in _nearest(keys, typed, typos, most))


def _begun_wrongly(keys: Sequence[str], typed: str, most: int) -> Iterator[str]:
    # Many names begin nearly alike, so a beginning is forgiven less than a whole name.
    typos = min(MOST_TYPOS - 1, len(typed) // (LETTERS_A_TYPO + 1))
    length = len(typed)
    beginnings = [key[:length] for key in keys]
    yield from (keys[index] for index in _nearest(beginnings, typed, typos, most))


def _nearest(keys: Sequence[str], typed: str, typos: int, most: int) -> list[int]:
    # Imported here, so that a command that names its worlds rightly starts without it.
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    near = extract(typed, keys, scorer=OSA.distance, score_cutoff=typos, limit=most)
    return [index for _, _, index in near]
