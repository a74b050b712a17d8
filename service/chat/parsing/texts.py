"""Free text, such as a note. It never swallows an option or a part of the time."""

from astrogate.common.commands import quoted
from service.chat.parsing import times
from service.chat.parsing.cursor import Cursor, Keyword, Read
from service.chat.parsing.options import Match
from service.chat.parsing.words import two_readings, unquoted

LONGEST_TAIL = 16
"""The words at a text's end among which options are looked for."""
WHEN = frozenset(("at", "every"))


def text(cursor: Cursor, at: int) -> Read:
    """The rest of the line as typed, less what plainly belongs to the command."""
    words = cursor.words
    if (end := words.end_of_quote(at)) and _is_tail(cursor, end):
        return Read(unquoted(words.typed(at, end)) or None, end)
    option = cursor.option(at)
    after_keyword = words.follows_colon(at) or words.keys[at - 1] in cursor.verb.by_keyword
    if option and option.end < words.count and cursor.is_changed_by(option) and not after_keyword:
        raise two_readings(
            words.typed(at, option.end),
            "part of the text",
            *(words.replaced(it, words.count, quoted(words.rest(it))) for it in (at, option.end)),
        )
    for start in range(max(at + 1, words.count - LONGEST_TAIL), words.count):
        if _is_tail(cursor, start) or _is_hour(cursor, start):
            return _before_a_tail(cursor, at, start)
    return Read(words.rest(at), words.count)


def _before_a_tail(cursor: Cursor, at: int, start: int) -> Read:
    words, option = cursor.words, cursor.option(start)
    head, tail = words.typed(at, start), words.rest(start)
    is_hour = not _is_tail(cursor, start)
    lacks_a_time = WHEN.isdisjoint(cursor.fields | cursor.outer) and not option
    if not is_hour and (words.follows_comma(start) or lacks_a_time):
        return Read(head, start)
    if option and option.end == words.count and not cursor.is_changed_by(option):
        return Read(words.rest(at), words.count)
    whole = words.replaced(at, words.count, quoted(words.rest(at)))
    if is_hour:
        time_ends = cursor.ends["at"]
        timed = f"{tail} {words.typed(time_ends, at)} {quoted(head)}"
        as_time = words.replaced(time_ends, words.count, timed)
        raise two_readings(tail, "part of the time", whole, as_time)
    raise two_readings(tail, "part of the text", whole, words.replaced(at, start, quoted(head)))


def _is_tail(cursor: Cursor, at: int) -> bool:
    """Whether all from there on can be read as options, and as times that the command lacks."""
    words, taken = cursor.words, set(cursor.outer)
    while at < words.count:
        marker = cursor.marker(at)
        if isinstance(marker, Match):
            at = marker.end
            continue
        slots = [marker.slot] if marker else [slot for slot in cursor.open if slot.positional]
        at = marker.end if isinstance(marker, Keyword) else at
        slot = next((it for it in slots if cursor.kinds[it.kind].placeholder == "TIME"), None)
        if not slot or slot.field in taken or at == words.count:
            return False
        found = times.period_at(words, at) if slot.kind == "period" else times.time_at(words, at)
        if not found or not (marker or times.stands_alone(found[0])):
            return False
        at = found[1]
        taken.add(slot.field)
    return True


def _is_hour(cursor: Cursor, at: int) -> bool:
    """Whether the text ends in an hour, as `meet at noon` does, where the time has none."""
    words = cursor.words
    time = words.keys[at] == "at" and "at" in cursor.ends and times.spoken_time(words.rest(at))
    if not time or time != times.Time(hour=time.hour):
        return False
    given = times.spoken_time(cursor.fields["at"])
    return bool(given and given.hour is None)
