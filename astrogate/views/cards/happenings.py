"""One thing that happens as one card, though the feed may have several events for it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from astrogate import defaults
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.event_types import EVENT_TYPES
from astrogate.common.pacing import paced
from astrogate.common.text import count
from astrogate.views import narrator
from astrogate.views.cards.card import Card
from astrogate.views.cards.courses import ships_of
from astrogate.views.cards.jumps import crew_card, departure_card
from astrogate.views.known import ENDINGS, KnownEvent, KnownJump, Sighting
from astrogate.views.repeats import Repeats, how_often, is_story
from astrogate.views.words import Sentences, each_sentence, not_said, rough_date, some_of

BEGINNINGS = ("jump.ordered", "jump.departed", "repair.started", "survey.started")
PROGRESS = {"repair.checked", "check.passed"}
TRAFFIC = ("docking", "moved", "supplies")
"""Kinds of event that are traffic, besides those of activities."""
GRAVEST_FIRST = ("bad", "warning", "good", "neutral", "quiet")

Group = list[KnownEvent]


class Happening(NamedTuple):
    events: tuple[KnownEvent, ...]
    card: Card
    summary: Sentences
    """All of it in sentences, for a digest."""
    is_addition: bool = False
    """It is only what the GM knows beyond the players' card of the same thing."""

    @property
    def ship(self) -> str | None:
        return _actor(self.events[0])

    @property
    def is_far_traffic(self) -> bool:
        """Whether it is only another ship's coming or going, out of the crews' sight."""
        return not self.is_trouble and all(
            event.is_far and (event.is_activity or event.kind in TRAFFIC) for event in self.events
        )

    @property
    def is_routine(self) -> bool:
        return all(EVENT_TYPES[event.type].routine for event in self.events)

    @property
    def is_trouble(self) -> bool:
        return any(
            EVENT_TYPES[event.type].tone in ("bad", "warning")
            or (event.jump and event.jump.company.lurking)
            for event in self.events
        )


def happenings(turn: Turn, events: Sequence[KnownEvent]) -> list[Happening]:
    groups = _without_overtaken(list(_grouped(_without_echoes(_without_repeats(events)))))
    ended = {event.serial for event in events if event.type in (*ENDINGS, "jump.voided")}
    return [_told(turn, each, ended) for each in paced(groups)]


def _actor(event: KnownEvent) -> str | None:
    return event.ship if event.is_activity or event.type == "note.shown" else None


def _without_repeats(events: Sequence[KnownEvent]) -> Group:
    """Tells a scheduled order that keeps failing for one reason only the last time."""
    failed = [event for event in events if event.type == "agenda.failed"]
    latest = {(event.serial, event.failure): event.number for event in failed}
    earlier = {event.number for event in failed} - set(latest.values())
    return [event for event in events if event.number not in earlier]


def _without_echoes(events: Group) -> Iterator[KnownEvent]:
    """Drops the harm to a convoy's ships where the jump's own event tells of it."""
    told = {(event.serial, event.at) for event in events if event.beats}
    return (it for it in events if it.kind != "harmed" or (it.serial, it.at) not in told)


def _grouped(events: Iterable[KnownEvent]) -> Iterator[Group]:
    """One ship's events of one moment, until it begins something new."""

    def moment(event: KnownEvent) -> object:
        hangar = ("hangar", event.carrier) if event.kind == "docking" else None
        return (_actor(event) or hangar or event.number, event.at, event.real_ms)

    for _, run in groupby(events, moment):
        group: Group = []
        for event in run:
            is_news = any(not EVENT_TYPES[each.type].routine for each in group)
            if is_news and event.type in BEGINNINGS:
                yield group
                group = []
            group.append(event)
        yield group


def _without_overtaken(groups: list[Group]) -> list[Group]:
    """Drops a repair's earlier checks, since its latest card has the tally."""
    latest = {it.serial: group for group in groups for it in group if it.kind == "repair"}

    def is_overtaken(group: Group) -> bool:
        return all(
            event.kind == "repair" and event.type in PROGRESS and latest[event.serial] is not group
            for event in group
        )

    return [group for group in groups if not is_overtaken(group)]


def _told(turn: Turn, group: Group, ended: set[int]) -> Happening:
    card = Card("")
    summary: Sentences = ()
    for _, events in groupby(group, lambda event: (event.kind, event.serial)):
        more, said = _of_one_record(turn, list(events), ended)
        summary += not_said(said, summary)
        card = Card(
            card.title or more.title,
            each_sentence(card.text, not_said(more.text, card.text)),
            card.facts + more.facts,
            card.rolls + more.rolls,
            card.actions + more.actions,
            working=card.working + more.working,
            why=card.why or more.why,
        )
    heading = EVENT_TYPES[min(group, key=_gravity).type].title
    title = f"{card.title}: {heading[0].lower()}{heading[1:]}" if card.title else heading
    card = card._replace(title=title, date=rough_date(turn, group[0].at))
    return Happening(tuple(group), card, summary)


def _gravity(event: KnownEvent) -> tuple[bool, bool, int]:
    kind = EVENT_TYPES[event.type]
    return event.type != "ship.destroyed", kind.routine, GRAVEST_FIRST.index(kind.tone)


def _of_one_record(turn: Turn, events: Group, ended: set[int]) -> tuple[Card, Sentences]:
    """A card whose title is only the ship's name, and the same in sentences."""
    first = events[0]
    if aboard := [(each, each.jump) for each in events if isinstance(each.jump, KnownJump)]:
        return crew_card(turn, aboard, ended)
    if first.kind == "repair" and events[1:]:
        events = [each for each in events if each.type != "check.passed"]
    if first.kind == "pursuit":
        events = events[-1:]
    summary = each_sentence(*(narrator.tell(turn, each) for each in events))
    if isinstance(first.jump, Sighting) and first.type == "jump.departed" and not events[1:]:
        return departure_card(turn, first, first.jump), summary
    if first.kind == "docking" and events[1:]:
        ships = [each.ship for each in events if each.ship]
        summary = (narrator.docking_sentence(first.type, ships, first.carrier),)
        return Card(first.carrier or "", summary), summary
    rolls = tuple(roll for each in events for roll in each.rolls)
    if not first.ship:
        return Card("", summary, rolls=rolls), summary
    return Card(
        ships_of(first.ship, first.others),
        summary,
        rolls=rolls,
        actions=tuple(way for each in events for way in each.ways_on),
    ), summary


def in_short(turn: Turn, listed: list[Happening], for_the_gm: bool) -> list[Happening]:
    """Many happenings without the far traffic, and as one digest if they are still many.

    The GM runs the far ships, and so hears of a few of their doings, or else whose they were.
    """
    if len(listed) <= defaults.CARDS_BEFORE_A_DIGEST:
        return listed
    far = [each for each in listed if each.is_far_traffic]
    if not for_the_gm or len(far) > defaults.DIGEST_LINES:
        listed = [each for each in listed if not each.is_far_traffic]
        listed += [_elsewhere(far)] if for_the_gm else []
    if len(listed) <= defaults.CARDS_BEFORE_A_DIGEST:
        return listed
    listed.sort(key=lambda each: each.events[0].number)
    card = digest(turn, listed)
    return [listed[-1]._replace(card=card)] if card.facts else []


def _elsewhere(far: list[Happening]) -> Happening:
    ships = list(dict.fromkeys(each.events[0].ship or "" for each in far))
    entries = count(len(far), "entry", "entries")
    told = (f"Far from the crews, the log has {entries} on {some_of(ships)}.",)
    return Happening(far[-1].events, Card("Elsewhere", told, date=far[-1].card.date), told)


def _folded(turn: Turn, listed: list[Happening]) -> list[Happening]:
    """Tells what repeats once, and drops the plotting of a course that the ship then flies."""
    events = (event for each in listed for event in each.events)
    flown = {event.serial for event in events if event.type == "jump.departed"}
    repeats: Repeats[tuple[Happening, Sentences]] = Repeats()
    for each in listed:
        first = each.events[0]
        if all(it.type == "jump.ordered" and it.serial in flown for it in each.events):
            continue
        gist = each_sentence(*(narrator.tell(turn, it, briefly=True) for it in each.events))
        is_unique = not gist or (each.is_trouble and (first.is_activity or each.is_addition))
        repeats.add((each, gist), first.at, first.number if is_unique else gist, is_story(first))
    return [
        each._replace(summary=(*gist, often)) if (often := how_often(turn, times)) else each
        for (each, gist), times in repeats
        # The players' line already says how often, and the GM's would add only the dice.
        if not (each.is_addition and times[1:])
    ]


def digest(turn: Turn, whole: list[Happening]) -> Card:
    """A line for each. Where there are too many, routine ones go first and trouble last."""
    listed = sorted(_folded(turn, whole), key=lambda each: each.events[0].number)
    by_weight = sorted(listed, key=lambda each: (not each.is_routine, each.is_trouble))
    kept = sorted(by_weight[-defaults.DIGEST_LINES :], key=lambda each: each.events[0].number)
    left_out = len(listed) - len(kept)
    latest = {each.ship: each for each in listed if each.ship}
    actions = [
        action._replace(label=f"{ship}: {action.label}")
        for ship, each in sorted(latest.items(), key=lambda pair: pair[1].is_trouble)
        for action in each.card.actions
    ]
    first, last = whole[0].card.date, whole[-1].card.date
    return Card(
        "What happened",
        f"The log has {count(left_out, 'more entry', 'more entries')}." if left_out else "",
        tuple((each.card.date, each.summary) for each in kept if each.summary),
        actions=tuple(actions[-defaults.DIGEST_ACTIONS :]),
        date=first if first == last else f"{first} to {last}",
    )
