"""What marks a secret: in a heading, a title or a cell. A mark that is in doubt hides."""

import re
from bisect import bisect_right
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Literal, NamedTuple

from astrogate.common.matching import within_typos
from astrogate.common.pacing import paced
from astrogate.common.text import fold
from astrogate.galaxy.files.cells import yes_or_no
from astrogate.galaxy.files.headings import WORLD_WORDS, words

HIDING = frozenset(
    (
        *("hidden", "hide", "secret", "secrets", "secrecy", "private", "spoiler", "spoilers"),
        *("classified", "confidential", "concealed", "redacted", "undiscovered", "unrevealed"),
        *("invisible", "topsecret", "geheim", "versteckt", "secreto", "oculto", "segreto"),
    )
)
SHOWING = frozenset(("discovered", "revealed", "reveal", "visible", "unlocked", "declassified"))
FOR_GM = frozenset(("gm", "dm", "gms", "referee"))
# These have other uses, as in `Unknown Regions` and `Known for`.
MAY_HIDE = frozenset(("unknown", "restricted", "locked", "privacy", *FOR_GM))
MAY_SHOW = frozenset(
    (
        *("known", "know", "knows", "public", "show", "shown", "see", "seen", "found", "shared"),
        *("aware", "access", "audience"),
    )
)
PLAYERS = frozenset(("player", "players", "party", "pc", "pcs", "crew"))
FORBIDDING = frozenset(("not", "never", "don", "dont", "cannot", "stop"))
NEGATIONS = FORBIDDING | {"no", "non", "without"}
FILLERS = (
    PLAYERS
    | NEGATIONS
    | WORLD_WORDS
    | frozenset(
        (
            *("is", "it", "to", "by", "from", "the", "of", "for", "can", "do", "must", "has", "be"),
            *("yet", "still", "top", "only", "eyes", "keep", "been", "about", "these", "below"),
            *("y", "n", "s", "t", "yes", "locations", "places", "lanes", "routes", "status"),
            *("who", "my", "fog", "war", "tell", "later", "facing"),
        )
    )
)

MARKS = frozenset(
    ("hidden", "secret", "top secret", "classified", "undiscovered", "gm only", "dm only")
)
"""A tag that says only this hides its world, under any heading."""
BLANKS = frozenset(("", "n/a", "na", "nan", "none", "null", "[]"))
OPEN = frozenset(("public", "visible", "revealed", "not secret", "not hidden", "unclassified"))
SEEN_BY = frozenset(("players", "all", "everyone", "known", "discovered", "shown"))
_PHRASES = ({"eyes", "only"}, {"my", "eyes"}, {"fog", "war"})
_PICTURES = str.maketrans(dict.fromkeys("🔒🔐🤫🙈", " secret ") | {"👁": " visible "})
_OF_LORE = re.compile(r"(?i)(also )?(known|discovered|found)\W?(for|by|as)\W*")
_YES_OR_NO = re.compile(r"(?i)\by(es)? ?/ ?no?\b")
_BETWEEN_TAGS = re.compile(r'[,;|#()\[\]"]')
_END_OF_LABEL = re.compile(r"[:.!] | [-–—] ")
_BESIDE_NAME = re.compile(
    r"[(\[]([^()\[\]]+)[)\]]|<!--(.+?)-->|%%(.+?)%%|(#\w+|[🔒🔐🤫🙈])|^([^:]+):| [-–—] (.+)$"
)
_STEMS = (*HIDING, *FOR_GM, "eyes", "player", "not ", "to be", "later", "🔒", "🔐", "🤫", "🙈")
"""A mark has one of these in it."""
_ANY_STEM = re.compile("|".join(_STEMS))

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
    for_gm = bool(said & FOR_GM and said & {"only", "eyes"}) or any(map(said.issuperset, _PHRASES))
    only_players = said <= FILLERS - WORLD_WORDS - {"party", "crew"}
    for_players = bool(said & PLAYERS and (said & {*MAY_SHOW, "map"} or only_players))
    for_players |= "players" in said and bool(said & FORBIDDING)
    hides, shows = bool(said & HIDING) or for_gm, bool(said & SHOWING) or for_players
    if not (strong := hides or shows):
        hides, shows = bool(said & MAY_HIDE), bool(said & MAY_SHOW)
    if not (hides or shows):
        return None
    # In `Secret: players must not see`, the `not` belongs to the seeing.
    negated = bool(said & NEGATIONS) and not (hides and (said & PLAYERS or shows))
    # `To be revealed`, `Reveal later` and `Keep from players` say no without the word.
    negated |= not hides and (
        {"to", "be"} <= said or "later" in said or {"from", "players"} <= said
    )
    whole = said <= HIDING | SHOWING | MAY_HIDE | MAY_SHOW | FILLERS
    return Hint("hidden" if hides != negated else "visible", whole, strong)


def says_secret(title: str | None, one_of_several: bool = False) -> bool:
    """Whether a title says so. `GM` or `Restricted` does only where it sets some rows apart."""
    hint = hint_in(title)
    return bool(hint and hint.role == "hidden" and (hint.strong or (hint.whole and one_of_several)))


def is_misspelt_hint(heading: str) -> bool:
    return bool(within_typos(1, fold(heading[:20]), ("secret", "hidden", "classified")))


def may_have_marks(texts: Sequence[str]) -> list[int]:
    """Which of many texts are worth a closer look. This is quick, and most maps have none."""
    lowered = [text.lower() for text in paced(texts)]
    everything, ends = "".join(lowered), list(accumulate(map(len, lowered)))
    stems = [stem for stem in paced(_STEMS) if stem in everything]
    places = (found.start() for stem in stems for found in re.finditer(stem, everything))
    return sorted({bisect_right(ends, place) for place in paced(places)})


@lru_cache(maxsize=1024)
def is_mark(text: str) -> bool:
    """Whether it says that something is secret and nothing else, as `Not yet revealed` does."""
    is_near = len(text) <= 80 and _ANY_STEM.search(text.lower())
    return bool(is_near) and hint_in(text) == Hint("hidden", whole=True, strong=True)


def has_mark(text: str) -> bool:
    """Whether a cell hides its row under any heading. `Private` may only describe a port."""
    tags = paced(_BETWEEN_TAGS.split(text.lower()))
    if not MARKS.isdisjoint(tag.strip(" !.") for tag in tags):
        return True
    return is_mark(text) and bool(words(text.translate(_PICTURES)) & (MARKS | FOR_GM))


def begins_with_mark(text: str) -> bool:
    """`Secret: a Rebel base` may say that the world is a secret, or only that it has one."""
    return is_mark(_END_OF_LABEL.split(text[:80], 1)[0])


def may_say_who_knows(cells: Collection[str]) -> bool:
    """Whether a column has only the likes of `Known` and `Unknown`, which are no plain marks."""
    if not all(map(_audience, cells)):
        return False
    return {_audience(text) for text in cells if not has_mark(text)} == {"hidden", "visible"}


def _audience(text: str) -> Role | None:
    hint = Hint("visible", True, True) if fold(text[:20]) in OPEN | SEEN_BY else hint_in(text)
    return hint.role if hint and hint.whole else None


@lru_cache(maxsize=1024)
def _hides(text: str, role: str) -> bool | None:
    if fold(text).strip(" -") in BLANKS:
        return None
    word = fold(text).strip(" -.!")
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


def leaves_noes_blank(cells: Collection[str]) -> bool:
    """Whether a blank in a `visible` column is a no, since nothing else in it says no."""
    said = set(map(yes_or_no, cells))
    names_its_noes = True not in said and any(_audience(text) == "hidden" for text in cells)
    return bool(cells) and not (False in said or names_its_noes)


def without_mark(name: str) -> str:
    """`Haven (secret)`, `Haven 🔒` and `SECRET: Haven` are all `Haven`."""

    def unless_marked(beside: re.Match[str]) -> str:
        text = beside[beside.lastindex or 0]
        in_brackets = beside.lastindex == 1 and (says_secret(text) or fold(text) in FOR_GM)
        return "" if in_brackets or is_mark(text) else beside[0]

    return " ".join(_BESIDE_NAME.sub(unless_marked, name).split()) or name
