"""What a note is about, a table's name, and telling these from the commands that begin alike."""

import re
from collections.abc import Iterator

from astrogate.campaign.notes.dice_codes import parse_dice
from astrogate.campaign.notes.lookup import About, region_key, regions_of
from astrogate.campaign.notes.rolling import all_tables, likely_tables
from astrogate.common.matching import alike
from astrogate.common.text import fold
from astrogate.errors import NotFound, Slip
from astrogate.galaxy.map_data import sector_key
from service.chat.parsing import times
from service.chat.parsing.cursor import FILLERS, Cursor, Read
from service.chat.parsing.names import Names
from service.chat.parsing.options import LEAD_INS
from service.chat.parsing.words import NotUnderstood, Words, unquoted

LONGEST_OPTION = 3
"""In words."""

_TOPIC_FIRST = re.compile("(?i)(system|sector|region|ship) (.+)")
_TOPIC_LAST = re.compile("(?i)(?:the )?(.+) (system|sector|region)")


def _readings(names: Names, typed: str) -> Iterator[tuple[str, str]]:
    """Each topic under which the name is known, with the name as the campaign spells it."""
    galaxy = names.galaxy
    if ship := names.ship(typed):
        yield "ship", ship.name
    if system := galaxy.find(typed):
        yield "system", system.name
    elif names.is_occupied(typed):
        yield "system", typed
    # A map's cell may say `Mid Rim, The Slice`, but here more than the name is the note's text.
    if re.search("[,:;]", typed):
        return
    if region := regions_of(galaxy).get(region_key(typed)):
        yield "region", region
    if sector := galaxy.all_sector_names.get(sector_key(typed)):
        yield "sector", sector


def _known(names: Names, typed: str) -> list[About]:
    """A system comes before the sector that is named after it. `Kuat sector` is the other."""
    if fold(typed) == "hyperspace":
        return ["hyperspace"]
    found = list(_readings(names, typed))
    if first := _TOPIC_FIRST.fullmatch(typed):
        found = found or [it for it in _readings(names, first[2]) if it[0] == first[1].lower()]
    if last := _TOPIC_LAST.fullmatch(typed):
        found = found or [it for it in _readings(names, last[1]) if it[0] == last[2].lower()]
    is_doubtful = [topic for topic, _ in found[:2]] == ["ship", "system"]
    return [{topic: name} for topic, name in found[: 1 + is_doubtful]]


def meant(names: Names, typed: str) -> About:
    found = _known(names, typed)
    if found[1:]:
        raise NotUnderstood(
            f"{typed} is a ship and a system. Say “ship {typed}” or “system {typed}”.",
            code="two_readings",
        )
    if found:
        return found[0]
    if fold(typed) == "here":
        return {"system": names.here().name}
    if ship := names.complete(typed, whole_words=True):
        return {"ship": ship}
    galaxy = names.galaxy
    galaxy.refuse_ambiguous(typed)
    sectors = (f"{name} sector" for name in galaxy.all_sector_names.values())
    areas = alike(typed, [*sectors, *regions_of(galaxy).values(), "hyperspace"], at_least=0.75)
    close = [*names.ships_like(typed), *areas, *galaxy.suggest(typed)][:3]
    cause = f"There is no ship, system, sector or region named {typed}."
    raise NotFound(cause, slip=Slip(typed, close), code="not_on_map")


def _colon(words: Words, at: int) -> int:
    """The first word after a colon, or the end."""
    return next((it for it in range(at + 1, words.count) if words.follows_colon(it)), words.count)


def _unknown(cursor: Cursor, at: int, colon: int) -> Read:
    """A name that the campaign lacks: all up to the first option, or that colon."""
    options = (it for it in range(at + 1, colon) if (match := cursor.option(it)) and match.path)
    end = next(options, colon)
    cursor.words.check_name_length(at, end)
    return Read(unquoted(cursor.words.typed(at, end)), end)


def thing(cursor: Cursor, at: int) -> Read:
    """The longest known name that begins there, or else an unknown one."""
    words = cursor.words
    for name, end in words.possible_names(at):
        is_whole = end == words.count or words.follows_colon(end) or cursor.option(end)
        if is_whole and _known(cursor.names, name):
            return Read(name, end)
    return _unknown(cursor, at, _colon(words, at))


def _rollable(names: Names, words: Words, at: int) -> Read | None:
    """A dice code or, for the GM, a table's name that begins there."""
    tables = all_tables(names.turn) if names.viewer.is_gm else {}
    for name, end in words.possible_names(at):
        name = name.removeprefix("[[").removesuffix("]]")
        if parse_dice(name) or fold(name) in tables:
            return Read(name, end)
    return None


def table(cursor: Cursor, at: int) -> Read:
    """A known name or dice code that only an option or a colon follows, or else an unknown one."""
    words, found = cursor.words, _rollable(cursor.names, cursor.words, at)
    if found and (found.end == words.count or cursor.option(found.end)):
        return found
    if found and words.follows_colon(found.end):
        return found
    return _unknown(cursor, at, _colon(words, at))


def verbatim(cursor: Cursor, at: int) -> Read:
    """The rest of the line. It asks about last words that may have been meant as an option."""
    words = cursor.words
    starts = range(max(at + 1, words.count - LONGEST_OPTION), words.count)
    for start in starts if words.text.rstrip()[-1].isalnum() else ():
        match = cursor.option(start)
        if match and match.end == words.count and cursor.is_changed_by(match):
            option, head = words.rest(start), words.text[: words.ends[at - 1]]
            raise NotUnderstood(
                f"Is “{option}” part of the text? If so, end with a full stop. If not, put it "
                "before the colon.",
                f"{words.text.rstrip()}.",
                f"{head} {option}: {words.typed(at, start)}",
                code="two_readings",
            )
    return Read(words.rest(at), words.count)


def crew(cursor: Cursor, at: int) -> Read:
    at += cursor.words.keys[at] == "the" and not cursor.piece(at, True, None).whole
    piece = cursor.piece(min(at, cursor.words.count - 1), True, None)
    name = piece.name or cursor.words.typed(at, piece.end)
    return Read({"ship": cursor.names.complete(name) or name}, piece.end)


def a_reminder(names: Names, words: Words, at: int) -> str | None:
    """`note` with a time, or without a colon, puts a note on the agenda."""
    colon = _colon(words, at)
    named = (name for it in range(at, colon) for name, _ in words.possible_names(it))
    is_scheduled = at > 1 + (words.keys[0] in ("add", "new"))
    if is_scheduled or (colon == words.count and not words.text.endswith(":")):
        return "remind"
    has_time = any(times.time_at(words, it) for it in range(at, min(colon, at + 16)))
    return "remind" if has_time and not any(_known(names, it) for it in named) else None


def a_message(names: Names, words: Words, at: int) -> str | None:
    """`remind` with a ship before its time is for that crew alone."""
    firsts = range(at, min(words.count, at + 1 + (words.key(at) == "the")))
    for name, end in (each for first in firsts for each in words.possible_names(first)):
        starts = (it for it in (end, end + 1) if it == end or words.key(end) in ("in", "on", "at"))
        is_timed = any(times.time_at(words, it) for it in starts if it < words.count)
        if (is_timed or words.key(end) == "every") and names.ship(name):
            return "message"
    return None


def a_flight(names: Names, words: Words, at: int) -> str | None:
    """`fly Falcon in`, `fly Falcon to port` and `fly Falcon out 6 hours` are no jumps."""
    keys = words.keys[at:]
    is_inward = keys[-1:] == ["in"] or (keys[-2:] == ["to", "port"] and not names.is_place("port"))
    is_outward = {"out", "hours"} <= set(keys) and not any(map(names.is_place, keys))
    return "sublight" if words.keys[at - 1] == "fly" and (is_inward or is_outward) else None


def a_plain_roll(names: Names, words: Words, at: int) -> str | None:
    """`roll` with dice or a table answers no check. Nor does a word that is like no ship's name."""
    if at == words.count or any(names.ship(name) for name, _ in words.possible_names(at)):
        return None
    typed = words.rest(at)
    of_a_check = {"roll", "check", "for", *names.turn.rules.rolls, *LEAD_INS, *FILLERS}
    is_unknown = not (
        of_a_check & set(words.keys[at:]) or names.complete(typed) or names.ships_like(typed)
    )
    is_slip = is_unknown or (names.viewer.is_gm and likely_tables(names.turn, typed).suggestions)
    is_a_total = any(key and key.lstrip("+-").isdigit() for key in words.keys[at:])
    return "dice" if _rollable(names, words, at) or (is_slip and not is_a_total) else None
