"""Places, times, chances and checks in words that can be read aloud."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.viewer import PLAYERS
from astrogate.campaign.world.maps import DamagedMap, galaxy_for
from astrogate.common.commands import spoken_options
from astrogate.common.durations import DAY, HOUR, MINUTE, spoken_duration
from astrogate.common.text import percent, series, spoken
from astrogate.common.types import Json
from astrogate.galaxy.galaxy import Galaxy
from astrogate.galaxy.nearest import nearest_system
from astrogate.rules.contract import Check, Modifier
from astrogate.rules.places import Place

NAMES_READ_OUT = 4
DANGERS = {"destroyed": "losing {} ship", "engine_stressed": "overstressing {} drive"}
NAMELESS = re.compile(r"(Deep space|Unnamed system)(?: at [A-Z]-[0-9]+)?(?: \([0-9A-F]{8}\))?")
"""The name of a place that has none of its own."""


Sentences = tuple[str, ...]
Text = str | Sentences
"""One thing that is said, or several. They stay apart until the end, so none has to be parsed."""


def each_sentence(*texts: Text) -> Sentences:
    """The texts' parts in order, without the empty ones."""
    parts: list[str] = []
    for text in texts:
        parts += [text] if isinstance(text, str) else text
    return tuple(filter(None, parts))


def sentences(*texts: Text) -> str:
    return " ".join(each_sentence(*texts))


def not_said(text: Text, said: Text) -> Sentences:
    known = set(each_sentence(said))
    return tuple(part for part in each_sentence(text) if part not in known)


def some_of(names: Sequence[str]) -> str:
    more = len(names) - NAMES_READ_OUT
    return series([*names[:NAMES_READ_OUT], f"{more} more"] if more > 1 else names)


def with_convoy(ship: str, others: Sequence[str]) -> str:
    """A ship and its convoy, as the subject of a sentence."""
    return f"{ship}, with {some_of(others)}," if others else ship


def as_sentence(note: str) -> str:
    return note if note.rstrip("\"'”’)").endswith((".", "!", "?", "…")) else f"{note}."


def capitalised(text: str) -> str:
    """Raises the first letter. Unlike `str.capitalize`, it leaves the rest alone."""
    return text[:1].upper() + text[1:]


def without_marks(text: str) -> str:
    """For a refusal, which names a point in deep space as a program would have to type it."""
    plain = NAMELESS.sub(lambda place: place[1].lower(), text)
    return capitalised(plain) if NAMELESS.match(text) else plain


def spoken_place(turn: Turn, place: Place) -> str:
    """A place's name, or if it has none its bearing from a system that the players know of."""
    return place_on(public_map(turn), place) if NAMELESS.fullmatch(place.name) else place.name


def at_place(turn: Turn, place: Place) -> str:
    return f"{'in' if NAMELESS.fullmatch(place.name) else 'at'} {spoken_place(turn, place)}"


def place_on(galaxy: Galaxy, place: Place) -> str:
    if not NAMELESS.fullmatch(place.name):
        return place.name
    what = "deep space" if place.kind == "deep_space" else "an unnamed system"
    return sentences(what, bearing(galaxy, place))


def bearing(galaxy: Galaxy, place: Place) -> str:
    """`near Naboo`, `3 squares from Naboo`, or nothing for a place with no square."""
    if not place.square:
        return ""
    if not (nearest := nearest_system(galaxy, place.square)):
        return f"in square {place.grid}"
    system, squares = nearest
    return f"near {system.name}" if squares <= 1 else f"{squares} squares from {system.name}"


def public_map(turn: Turn) -> Galaxy:
    """The players' map, or an empty one if it is damaged, so that the feed stays readable."""
    try:
        return galaxy_for(turn, PLAYERS)
    except DamagedMap:
        return Galaxy(())


def rough_duration(seconds: int) -> str:
    """To the nearest minute, or from a day up to the nearest hour."""
    if seconds < MINUTE:
        return "under a minute"
    unit = HOUR if seconds >= DAY else MINUTE
    return spoken_duration((seconds + unit // 2) // unit * unit)


def next_whole_minute(time: int) -> int:
    return time + -time % MINUTE


def rough_date(turn: Turn, time: int) -> str:
    """Up to the next whole minute, so that an advance to the date gets there."""
    return turn.date(next_whole_minute(time))


def _dangers(odds: Mapping[str, Any], convoy: bool) -> dict[str, float]:
    """The chance of each. That of a loss is kept at 0 too, under rules that can lose a ship."""
    return {
        what.format("any" if convoy else "the"): odds[name]
        for name, what in DANGERS.items()
        if odds.get(name) or (name == "destroyed" and name in odds)
    }


def spoken_risks(odds: Mapping[str, Any], convoy: bool = False) -> str:
    dangers = _dangers(odds, convoy).items()
    return ", ".join(f"{percent(chance)} of {what}" for what, chance in dangers)


def risk_sentences(odds: Mapping[str, Any], convoy: bool = False) -> str:
    return " ".join(
        f"The chance of {what} is {percent(chance)}." if chance else f"There is no risk of {what}."
        for what, chance in _dangers(odds, convoy).items()
    )


def spoken_modifiers(turn: Turn, modifiers: Iterable[Modifier]) -> list[str]:
    """A sentence for those that change the DC, and one for those that change the roll."""
    terms: dict[str, list[str]] = {"dc": [], "roll": []}
    for each in modifiers:
        inherited = f" (inherited from {each.ship})" if each.ship else ""
        reason = turn.rules.modifier_reasons.get(each.name) or spoken(each.name)
        why = "as a bonus" if each.name == "bonus" else f"for {reason}"
        terms[each.applies_to].append(f"{each.value:+} {why}{inherited}")
    openings = {"dc": "The DC includes", "roll": "The roll takes"}
    return [f"{openings[what]} {series(listed)}." for what, listed in terms.items() if listed]


def spoken_check(name: str, check: Check, dc: int) -> str:
    opening = f"The {spoken(name)} check {'succeeds' if check.success else 'fails'}"
    if not (change := check.total - check.roll):
        return f"{opening}, with {check.total} against DC {dc}."
    sum_ = f"{check.roll} {'plus' if change > 0 else 'minus'} {abs(change)} makes {check.total}"
    return f"{opening}: {sum_}, against DC {dc}."


def waiting_for(roll: str, dc: int, may_shut_off: bool = False) -> str:
    instead = ", unless it shuts the drive off" if may_shut_off else ""
    return f"waiting for its {spoken(roll)} roll, against DC {dc}{instead}"


def spoken_claims(claims: Json) -> str:
    """What the server took a player's word for, as the GM is told it."""
    return f"The player claims: {', '.join(spoken_options(claims))}." if claims else ""
