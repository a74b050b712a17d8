"""Events as cards for each audience, each made from what that audience knows.

A command and the feed make the same ones, so a client can drop doubles.
"""

from collections.abc import Collection, Sequence
from typing import get_args

from msgspec.structs import replace

from astrogate import defaults
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.activity import Activity
from astrogate.campaign.records.event import Event
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.record import Record
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import PLAYERS, Viewer
from astrogate.campaign.records.voyage import Voyage
from astrogate.campaign.world.feed import is_undone, subject_of
from astrogate.campaign.world.visibility import story_feeds
from astrogate.common.commands import Action
from astrogate.common.pacing import paced
from astrogate.common.text import fold, key_of
from astrogate.views import next_steps
from astrogate.views.cards.card import Audience, Message
from astrogate.views.cards.courses import spoken_rolls
from astrogate.views.cards.happenings import Happening, happenings, in_short
from astrogate.views.events import known_event
from astrogate.views.known import LEAVING, KnownEvent, KnownJump, Leg
from astrogate.views.voyages import leg_of
from astrogate.views.words import each_sentence, not_said


def event_messages(
    turn: Turn,
    viewer: Viewer,
    events: Sequence[Event],
    unannounced: Collection[Event] = (),
    digests: bool = True,
) -> list[Message]:
    """One card for each thing that happened, or one digest for an audience that has many.

    The players get no card of the `unannounced` events. Nobody gets one of what was undone, or of
    the clock's ticking.
    """
    told: list[tuple[int, Message]] = []
    for audience, listed in _by_audience(turn, viewer, events, unannounced).items():
        # Counted for each audience apart, so that the players' share says nothing of the GM's.
        listed = in_short(turn, listed, audience == "gm") if digests else listed
        for each in listed:
            event = turn.public_id(Event, each.events[0].number)
            # The GM's goes by its last event, and so comes after the card that it adds to.
            moment = each.events[-1 if audience == "gm" else 0].number
            told.append((moment, Message(audience, each.card, event)))
    return [message for _, message in sorted(told, key=lambda pair: pair[0])]


def _by_audience(
    turn: Turn, viewer: Viewer, events: Sequence[Event], unannounced: Collection[Event]
) -> dict[Audience, list[Happening]]:
    shares: dict[Audience, list[Happening]] = {audience: [] for audience in get_args(Audience)}
    heard = [
        (event, subject_of(turn, event))
        for event in paced(events)
        if event.type != "clock.changed"
        and viewer.hears(event.crew + event.onlookers)
        and not is_undone(turn, event)
    ]
    if heard[1:]:
        names = (it.ship for _, it in heard if isinstance(it, Activity))
        turn.prefetch_activities(turn.ships(set(map(key_of, names))))
    known = public_known = _known_to(turn, viewer, heard)
    if viewer.is_gm or viewer.feeds != PLAYERS.feeds or unannounced:
        public_known = _known_to(turn, PLAYERS, [it for it in heard if it[0] not in unannounced])
    public = _happenings(turn, PLAYERS, public_known)
    if known == public_known:
        return shares | {"players": public}
    own = _happenings(turn, viewer, known)
    public_of = {event.number: each for each in public for event in each.events}
    for each in own:
        theirs = next(filter(None, (public_of.get(event.number) for event in each.events)), None)
        if not viewer.is_gm:
            # A token that crews ships of its own may know less than the players, as well as more.
            same = theirs and theirs.card.says_the_same_as(each.card)
            shares["players" if same else "sender"].append(theirs if theirs and same else each)
            continue
        whole = each.card._replace(working=(*each.card.working, *spoken_rolls(each.card.rolls)))
        if rest := whole.without(theirs.card) if theirs else whole:
            summary = not_said(each.summary, theirs.summary) if theirs else each.summary
            shares["gm"].append(
                each._replace(
                    card=rest, summary=summary or each_sentence(rest.text), is_addition=bool(theirs)
                )
            )
    return shares | {"players": public} if viewer.is_gm else shares


def _known_to(turn: Turn, viewer: Viewer, events: list[tuple[Event, Record]]) -> list[KnownEvent]:
    """What the viewer knows of those that it hears of, each given with its subject."""
    # Only a digest asks what is far, so a single order is spared the reading.
    story = story_feeds(turn, viewer) if len(events) > defaults.CARDS_BEFORE_A_DIGEST else []
    return [
        _known(turn, viewer, event, subject, story)
        for event, subject in paced(events)
        if viewer.hears(event.crew + event.onlookers)
    ]


def _happenings(turn: Turn, viewer: Viewer, known: list[KnownEvent]) -> list[Happening]:
    listed = happenings(turn, known)
    # Only a ship's latest card offers what it could do now.
    latest = {each.ship: place for place, each in enumerate(listed) if each.ship}
    latest = {ship: at for ship, at in latest.items() if listed[at].events[-1].for_the_crew}
    asked = {event.ship for event in known if event.type == "check.needed"}
    for ship, place in latest.items():
        each = listed[place]
        others = next((event.others for event in each.events if event.jump), [])
        actions = each.card.actions + next_steps.for_the_crews(turn, viewer, ship, others)
        if ship not in asked:
            # The ship has begun to wait since, and a later card will ask for the roll.
            actions = tuple(map(Action._make, actions))
        listed[place] = each._replace(card=each.card._replace(actions=actions))
    return listed


def _known(
    turn: Turn, viewer: Viewer, event: Event, subject: Record, story: list[str]
) -> KnownEvent:
    """The event, and for a departure what goes by how things stand now."""
    known = known_event(event, subject, turn, viewer, story)
    if not isinstance(subject, Jump) or event.type not in LEAVING:
        return known
    if isinstance(jump := known.jump, KnownJump):
        # A card leaves an ordinary arrival unsaid, so the GM mostly knows what the players do.
        jump = replace(jump, ending=None) if jump.goes_on_as_plotted else jump
        known = replace(known, jump=jump, leg=_leg_under_way(turn, viewer, subject))
    if event.type == "jump.departed" and (viewer.is_gm or not known.for_the_crew):
        known = replace(known, chase=next_steps.chase(turn, viewer, subject, known.ship or ""))
    return known


def _leg_under_way(turn: Turn, viewer: Viewer, jump: Jump) -> Leg | None:
    ship = turn.get(Ship, fold(jump.ship))
    voyage = turn.record(ship.standing_order) if ship and ship.standing_order else None
    if isinstance(voyage, Voyage) and voyage.legs[-1:] == (jump.serial,):
        return leg_of(voyage, jump, turn, viewer)
    return None
