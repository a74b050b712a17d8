"""The recap: a dated ship's log of what a viewer knows, short enough to read out."""

import re
from collections.abc import Iterable
from itertools import groupby, islice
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


class Line(NamedTuple):
    number: int
    at: int
    text: Sentences


def recap_view(
    turn: Turn, viewer: Viewer, since: int = 0, ship: str | None = None, most: int = LINES
) -> RecapView:
    if since > turn.now:
        raise Invalid("since", f"It is only {turn.date(turn.now)}. Give that or an earlier time.")
    past = History(turn, viewer, since, ship)
    told = (
        Line(event.number, event.at, narrator.tell(turn, event, briefly=True))
        for event in known_history(turn, viewer, past, ship)
    )
    lines = list(islice((line for line in told if line.text), most + 1))
    if ship and not lines:
        seen_ship(turn, viewer, ship)
    kept = sorted(lines[:most])
    days: list[DayView] = [
        _day(turn.date(day * DAY), of_the_day)
        for day, of_the_day in groupby(kept, key=lambda line: line.at // DAY)
    ]
    title = f"{ship or turn.campaign.name}: the log to {turn.date(turn.now - turn.now % DAY)}"
    note = _note(len(lines), len(kept), past.is_whole)
    entries = "\n".join(f"- **{day['date']}.** {as_text(day['text'])}" for day in days)
    markdown = "\n\n".join(filter(None, (f"# {as_text(title)}", entries, note and f"*{note}*")))
    return {"markdown": markdown + "\n", "title": title, "days": days, "note": note}


def as_text(text: str) -> str:
    """For the middle of a line of Markdown."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _note(found: int, kept: int, is_whole: bool) -> str:
    if found > kept:
        return "This leaves out older and lesser news."
    return ("" if found else "Nothing has happened.") if is_whole else "Older news is left out."


def _day(date: str, lines: Iterable[Line]) -> DayView:
    told = each_sentence(*(text for text, _ in groupby(line.text for line in lines)))
    return {"date": date, "text": sentences(told), "lines": list(told)}
