"""Finding the names that a mistyped one is most like.

rapidfuzz is imported on first use, so that a command with no slip in it starts without it.
"""

from collections.abc import Iterable, Sequence

from astrogate.common.text import fold


def alike(
    typed: str, names: Iterable[str], most: int = 1, at_least: float = 0.6, *, parts: bool = False
) -> list[str]:
    """The nearest names first, of those whose likeness, from 0 to 1, is `at_least`.

    With `parts`, a name is also like one or two of its words.
    """
    from rapidfuzz import fuzz, process

    scorer = fuzz.WRatio if parts else fuzz.ratio
    found = process.extract(
        typed, list(names), scorer=scorer, processor=fold, limit=most, score_cutoff=100 * at_least
    )
    return [name for name, _, _ in found]


def within_typos(
    typos: int, typed: str, keys: Sequence[str], most: int | None = None
) -> list[tuple[int, int]]:
    """The typos and the index of each key that is near enough, the nearest first."""
    if not keys:
        return []
    from rapidfuzz import distance, process

    near = process.extract(
        typed, keys, scorer=distance.OSA.distance, score_cutoff=typos, limit=most
    )
    return [(count, index) for _, count, index in near]
