"""What marks a secret: in a heading, a title or a cell. A mark that is in doubt hides."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from astrogate.common.pacing import paced
from astrogate.common.text import fold
from astrogate.galaxy.files.cells import yes_or_no
from astrogate.galaxy.files.headings import WORLD_WORDS, words

HIDING = frozenset(
    (
        *("hidden", "hide", "secret", "secrets", "secrecy", "private", "spoiler", "spoilers"),
        *("classified", "confidential", "concealed", "redacted", "undiscovered", "unrevealed"),
        *("geheim", "versteckt", "secreto", "oculto", "segreto"),
    )
)
SHOWING = frozenset(("discovered", "revealed", "reveal", "visible", "unlocked", "declassified"))
# These have other uses, as in `Unknown Regions` and `Known for`.
MAY_HIDE = frozenset(("unknown", "restricted", "locked", "gm", "dm", "gms", "referee"))
MAY_SHOW = frozenset(
    (
        *("known", "know", "knows", "public", "show", "shown", "see", "seen", "found", "shared"),
        *("aware", "access", "audience"),
    )
)
PLAYERS = frozenset(("player", "players", "party", "pc", "pcs", "crew"))
NEGATIONS = frozenset(("no", "not", "non", "without", "never", "don", "dont", "cannot"))
FILLERS = (
    PLAYERS
    | NEGATIONS
    | WORLD_WORDS
    | frozenset(
        (
            *("is", "it", "to", "by", "from", "the", "of", "for", "can", "do", "must", "has", "be"),
            *("yet", "still", "top", "only", "eyes", "keep", "been", "about", "these", "below"),
            *("y", "n", "s", "t", "yes", "locations", "places", "lanes", "routes", "status"),
        )
    )
)

MARKS = frozenset(
    ("hidden", "secret", "top secret", "classified", "undiscovered", "gm only", "dm only")
)
"""A cell or a tag that says only this hides its world, under any heading."""
BLANKS = frozenset(("", "n/a", "na", "nan", "none", "null", "[]"))
OPEN = frozenset(("public", "visible", "revealed", "not secret", "not hidden", "unclassified"))
SEEN_BY = frozenset(("players", "all", "everyone", "known", "discovered", "shown"))
_PICTURES = str.maketrans(dict.fromkeys("🔒🔐🤫🙈", " secret ") | {"👁": " visible "})
_OF_LORE = re.compile(r"(?i)(also )?(known|discovered|found)\W?(for|by|as)\W*")
_YES_OR_NO = re.compile(r"(?i)\by(es)? ?/ ?no?\b")
_MARKED_NAME = re.compile(rf"(?i)(.+?) ?[(\[](?:{'|'.join(sorted(MARKS))})[)\]]")

Role = Literal["hidden", "visible"]


class Hint(NamedTuple):
    """What a heading or a title suggests about secrets."""

    role: Role
    whole: bool
    """It speaks of nothing else, as `Classified` does and `Secret base` does not."""
    strong: bool
    """Its word has no other use."""


def hint_in(title: str | None) -> Hint | None:
    text = (title or "")[:80]
    if _OF_LORE.fullmatch(text):
        return None
    said = words(_YES_OR_NO.sub("", text).translate(_PICTURES))
    for_gm = bool(said & {"gm", "dm", "gms", "referee"} and said & {"only", "eyes"})
    only_players = said <= FILLERS - WORLD_WORDS - {"party", "crew"}
    for_players = bool(said & PLAYERS and (said & {*MAY_SHOW, "map"} or only_players))
    hides, shows = bool(said & HIDING) or for_gm, bool(said & SHOWING) or for_players
    if not (strong := hides or shows):
        hides, shows = bool(said & MAY_HIDE), bool(said & MAY_SHOW)
    if not (hides or shows):
        return None
    # In `Secret: players must not see`, the `not` belongs to the seeing.
    negated = bool(said & NEGATIONS) and not (hides and (said & PLAYERS or shows))
    whole = said <= HIDING | SHOWING | MAY_HIDE | MAY_SHOW | FILLERS
    return Hint("hidden" if hides != negated else "visible", whole, strong)


def says_secret(title: str | None, one_of_several: bool = False) -> bool:
    """Whether a title says so. `GM` or `Restricted` does only where it sets some rows apart."""
    hint = hint_in(title)
    return bool(hint and hint.role == "hidden" and (hint.strong or (hint.whole and one_of_several)))


def has_mark(text: str) -> bool:
    """Whether a cell, or one of the tags that it lists, is one of `MARKS`."""
    text = text.lower()
    is_there = any(mark in text for mark in MARKS)
    return is_there and not MARKS.isdisjoint(tag.strip(" #!.") for tag in paced(text.split(",")))


@lru_cache(maxsize=1024)
def _hides(text: str, role: str) -> bool | None:
    word = fold(text).strip(" -.!")
    if word in BLANKS:
        return None
    if role == "hidden":
        return not (yes_or_no(text) is False or word in OPEN)
    return not (yes_or_no(text) or word in OPEN or word in SEEN_BY)


def hides(text: str, role: str) -> bool | None:
    """Whether a cell of a `hidden` or `visible` column hides its row. None for a blank."""
    return _hides(text[:80], role)


def is_plain(text: str) -> bool:
    """Whether a cell is a yes, a no, or a word such as `secret` or `public`."""
    word = fold(text[:20])
    return yes_or_no(text) is not None or word in MARKS or word in OPEN


def only_ticks(cells: Sequence[str]) -> bool:
    """Whether a `visible` column leaves its noes blank, since it has a yes and never says no."""
    said = set(map(yes_or_no, cells))
    return True in said and False not in said


def without_mark(name: str) -> str:
    """`Haven (secret)` is `Haven`."""
    marked = _MARKED_NAME.fullmatch(name)
    return marked[1] if marked else name
