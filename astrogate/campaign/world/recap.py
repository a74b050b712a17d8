"""Reading the events of a crew's story, for a recap."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from heapq import merge
from itertools import groupby, islice

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.event import Event, UndoneEvents, agenda_events, events_for
from astrogate.campaign.records.record import position
from astrogate.campaign.records.viewer import Viewer, crew_feed
from astrogate.campaign.world.feed import numbered, undone_span
from astrogate.campaign.world.visibility import merged, story_feeds
from astrogate.common.pacing import give_way
from astrogate.common.text import fold
from astrogate.limits import RECAP_EVENTS

PAGE = 50


class History:
    """What has happened to the viewer's crews and in their sight, and the agenda's news.

    With no crew, or for another's ship, it is all that the viewer has heard. It is read as it is
    needed, and leaves out what was undone.
    """

    def __init__(self, turn: Turn, viewer: Viewer, ship: str | None) -> None:
        self._turn, self._viewer = turn, viewer
        named = [each for each in turn.ships([fold(ship)] if ship else ()) if viewer.crews(each)]
        self.is_of_one_ship = bool(named)
        self.own_feeds = [crew_feed(named[0].ship_id)] if named else story_feeds(turn, viewer)
        self.left_out_from: int | None = None
        """Set once the reading has been cut short: the time from which to read the rest."""
        heard = self.own_feeds if viewer.is_gm else viewer.own_feeds
        notes = agenda_events(only_public=not viewer.is_gm)
        self._streams: list[list[str] | None] = [[*map(events_for, heard)], [notes]]
        if not self.own_feeds or (ship and not named):
            self._streams = [None if viewer.is_gm else [*map(events_for, viewer.feeds)]]

    def newest_first(self) -> Iterator[Event]:
        # Each stream is cut short by itself, so that a repeating note cannot crowd the crews out.
        end = self._turn.head.events + 1
        return _merged((self._cut_short(self._standing(it, end, -1)) for it in self._streams), -1)

    def since(self, time: int) -> Iterator[Event]:
        """The oldest first. It is cut short between two seconds, unless one holds too much."""
        after = self._last_before(time)
        streams = (self._standing(each, after, 1) for each in self._streams)
        previous = time
        for read, event in enumerate(_merged(streams, 1)):
            if event.type == "campaign.undone" or event.at < time:
                continue
            if read >= RECAP_EVENTS * (1 if event.at > previous else 2):
                self.left_out_from = max(event.at, previous + 1)
                return
            previous = event.at
            yield event

    def _standing(self, indexes: list[str] | None, past: int, step: int) -> Iterator[Event]:
        """The events that are not undone. A long run of undone ones is passed over unread."""
        while True:
            for event in self._read(indexes, past, step):
                give_way()
                if not (span := undone_span(self._turn, event)):
                    yield event
                elif span[1] - span[0] > PAGE:
                    past = span[step > 0]
                    break
            else:
                return

    def _read(self, indexes: list[str] | None, past: int, step: int) -> Iterator[Event]:
        """From just past that event, forwards or backwards. None is every event."""
        turn = self._turn
        if indexes is not None:
            yield from merged(turn, Event, indexes, position(past), PAGE, reverse=step < 0)
            return
        numbers = range(past + step, turn.head.events + 1 if step > 0 else 0, step)
        for first in range(0, len(numbers), PAGE):
            yield from numbered(turn, numbers[first : first + PAGE])

    def _cut_short(self, events: Iterator[Event]) -> Iterator[Event]:
        yield from islice(events, RECAP_EVENTS)
        if next(events, None):
            self.left_out_from = 0

    def _last_before(self, time: int) -> int:
        """The number of the last event before a time. Those that stand are in order of time."""
        turn = self._turn
        spans = (turn.get(UndoneEvents) or UndoneEvents()).spans

        def time_from(number: int) -> int:
            for first, last in spans:
                number = last + 1 if first <= number <= last else number
            event = turn.get(Event, number)
            return event.at if event else time

        return bisect_left(range(1, turn.head.events + 1), time, key=time_from) if time else 0


def _merged(streams: Iterable[Iterator[Event]], direction: int) -> Iterator[Event]:
    """The events of several streams in order, each once."""
    events = merge(*streams, key=lambda event: direction * event.number)
    return (next(same) for _, same in groupby(events, key=lambda event: event.number))
