"""Which column holds the grid squares, where no heading says `grid`.

An id such as `P12`, a star of class `G2` and a ship's model look like squares, so values alone
count only when they are written as the maps write them, `L-9`.
"""

import re
from collections.abc import Callable, Mapping, Sequence

from astrogate.galaxy.files.cells import squares_in
from astrogate.galaxy.files.headings import words

Samples = Mapping[int, Sequence[str]]
"""Some filled cells of each column that may be the one."""

SAYS_WHERE = frozenset(
    (
        *("grid", "square", "coord", "coords", "coordinate", "coordinates", "koordinaten"),
        *("location", "loc", "position", "pos", "where", "at", "map", "quadrant", "planquadrat"),
    )
)
SAYS_OTHERWISE = frozenset(
    ("id", "key", "class", "type", "spectral", "model", "size", "sub", "subgrid", "subsquare")
)
NUMBER_WORDS = frozenset(("number", "num", "no", "nr"))
PARTNERS = {
    "x": frozenset(("y",)),
    "y": frozenset(("x",)),
    "col": frozenset(("row",)),
    "column": frozenset(("row",)),
    "row": frozenset(("col", "column")),
    "letter": NUMBER_WORDS,
    "grid": NUMBER_WORDS,
}
"""The heading of a column of letters, and those that its column of numbers may have."""
LAST_ROW = 26

LETTER = re.compile("[A-Za-z]")
_NUMBER = re.compile(r"[0-9]{1,2}(\.0)?")


def mostly(looks_right: Callable[[str], object], sample: Sequence[str], share: float = 0.5) -> bool:
    return bool(sample) and sum(bool(looks_right(text)) for text in sample) >= share * len(sample)


def like_squares(header: Sequence[str], samples: Samples) -> list[int]:
    return [
        index
        for index, sample in samples.items()
        if not words(header[index]) & SAYS_OTHERWISE and mostly(squares_in, sample)
    ]


def says_where(heading: str) -> bool:
    return bool(words(heading) & SAYS_WHERE)


def written_as_squares(sample: Sequence[str]) -> bool:
    """Whether the cells have a dash, lie on the grid, and differ in letter as serials do not."""

    def is_on_the_grid(text: str) -> bool:
        squares = squares_in(text)
        return bool(squares) and "-" in text and int(squares[0][2:]) <= LAST_ROW

    several_letters = len(sample) < 3 or len({text[0] for text in sample}) > 1
    return several_letters and mostly(is_on_the_grid, sample, 0.8)


def letter_and_number(header: Sequence[str], samples: Samples) -> list[int]:
    """Two columns headed as a pair, such as `X` and `Y`, or sharing one heading."""
    for letter in (at for at, sample in samples.items() if mostly(LETTER.fullmatch, sample)):
        said = words(header[letter])
        wanted = frozenset().union(*(PARTNERS.get(word, ()) for word in said))
        # The columns after it come first, since a `No.` before it numbers the rows.
        for number in sorted(samples, key=lambda at: (at < letter, at)):
            other = words(header[number])
            is_partner = other & wanted and other <= wanted | SAYS_WHERE | said
            shares_heading = number == letter + 1 and other <= said and said & SAYS_WHERE
            if (is_partner or shares_heading) and mostly(_NUMBER.fullmatch, samples[number]):
                return [letter, number]
    return []
