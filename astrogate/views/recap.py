"""The recap: a dated ship's log of what a viewer knows, short enough to read out."""

import re
from collections.abc import Iterable
from itertools import groupby, takewhile
from typing import Annotated, NamedTuple, TypedDict

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.viewer import Viewer
from astrogate.campaign.world.recap import History
from astrogate.campaign.world.visibility import seen_ship
from astrogate.common.durations import DAY
from astrogate.common.types import doc
from astrogate.errors import Invalid
from astrogate.views import narrator
from astrogate.views.history import known_history
from astrogate.views.known import KnownEvent
from astrogate.views.repeats import Repeats, how_often, is_story
from astrogate.views.words import Sentences, each_sentence, sentences

LINES = 40
# The marks that start any markup in the middle of a line, and those that make a link of bare text.
_MARKUP = re.compile(r"[\\`*_~\[\]<>&|#$@]|:(?=[^\s\d])|(?<=www)\.", re.IGNORECASE)


class DayView(TypedDict):
    date: str
    text: Annotated[str, doc("Plain text.")]
    lines: Annotated[list[str], doc("The same, one thing at a time.")]


class RecapView(TypedDict):
    markdown: str
    title: str
    days: Annotated[list[DayView], doc("The same log without markup, the oldest first.")]
    note: Annotated[str, doc("Says what is left out, or that there is nothing to tell.")]
    next: Annotated[int | None, doc("If it leaves news out: the `since` with which to read that.")]


class Line(NamedTuple):
    number: int
    at: int
    text: Sentences


def recap_view(
    turn: Turn,
    viewer: Viewer,
    since: int | None = None,
    until: int | None = None,
    ship: str | None = None,
    most: int = LINES,
) -> RecapView:
    """The latest news, or with `since` or `until` a page of the news from then on."""
    if since is not None and since > turn.now:
        raise Invalid("since", f"It is only {turn.date(turn.now)}. Give that or an earlier time.")
    if since is not None and until is not None and until < since:
        raise Invalid("until", f"The log begins on {turn.date(since)}. Give that or a later time.")
    past = History(turn, viewer, ship)
    is_page = since is not None or until is not None
    end = turn.now if until is None else min(until, turn.now)
    events = past.since(since or 0) if is_page else past.newest_first()
    wanted = takewhile(lambda event: event.at <= end, events) if is_page else events
    lines, rest = _lines(turn, known_history(turn, viewer, past, wanted, ship), most, is_page)
    if ship and not lines:
        seen_ship(turn, viewer, ship)
    rest = past.left_out_from if rest is None else rest
    days = [
        _day(turn.date(day * DAY), of_the_day)
        for day, of_the_day in groupby(sorted(lines), key=lambda line: line.at // DAY)
    ]
    note = "" if lines else "Nothing has happened."
    if rest is not None and is_page:
        note, end = f"The log goes on from {turn.date(rest)}.", rest
    elif rest is not None:
        note = "Older news is left out."
    title = f"{ship or turn.campaign.name}: the log to {turn.date(end - end % DAY)}"
    entries = "\n".join(f"- **{day['date']}.** {as_text(day['text'])}" for day in days)
    markdown = "\n\n".join(filter(None, (f"# {as_text(title)}", entries, note and f"*{note}*")))
    return {"markdown": markdown + "\n", "title": title, "days": days, "note": note, "next": rest}


def _lines(
    turn: Turn, events: Iterable[KnownEvent], most: int, is_page: bool
) -> tuple[list[Line], int | None]:
    """The events as lines with repeats folded, and the time from which any are left out.

    A page ends between two seconds, so that the next can begin with a time.
    """
    repeats: Repeats[Line] = Repeats()
    rest = previous = None
    for event in events:
        if not (text := narrator.tell(turn, event, briefly=True)):
            continue
        if len(repeats) >= most and not (is_page and event.at == previous):
            rest = event.at if is_page else 0
            break
        previous = event.at
        repeats.add(Line(event.number, event.at, text), event.at, text, is_story(event))
    lines = [it._replace(text=each_sentence(it.text, how_often(turn, at))) for it, at in repeats]
    return lines, rest


def as_text(text: str) -> str:
    """Escape a text for the middle of a line of Markdown."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _day(date: str, lines: Iterable[Line]) -> DayView:
    told = each_sentence(*(text for text, _ in groupby(line.text for line in lines)))
    return {"date": date, "text": sentences(told), "lines": list(told)}
