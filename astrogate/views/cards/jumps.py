"""A jump's events as a card: for those aboard, and for those who saw it leave."""

from collections.abc import Container, Sequence

from msgspec.structs import replace

from astrogate.campaign.core.turn import Turn
from astrogate.common.commands import order_to
from astrogate.common.text import percent, series
from astrogate.views import narrator
from astrogate.views.cards.card import Card, Fact
from astrogate.views.cards.courses import arrival, dc_fact, label, route, ships_of, way
from astrogate.views.common import RollView
from astrogate.views.courses import course_view
from astrogate.views.known import ENDINGS, LEAVING, KnownEvent, KnownJump, Leg, Sighting
from astrogate.views.words import Sentences, each_sentence, rough_date, spoken_claims

Part = tuple[KnownEvent, KnownJump]


def crew_card(turn: Turn, parts: Sequence[Part], ended: Container[int]) -> tuple[Card, Sentences]:
    """The card, and the same in sentences. The GM needs no forecast of the `ended` jumps."""
    leaving = [part for part in parts if part[0].type in LEAVING]
    later = [event for event, _ in parts if event.type not in LEAVING]
    news = narrator.tell(turn, _as_one(later)) if later else ()
    rolls = tuple(roll for part in parts for roll in _rolls_of(*part))
    event, jump = (leaving or parts)[0]
    course, title = jump.course, ships_of(jump.ship, jump.course.others)
    if not leaving:
        return Card(title, news, rolls=rolls), news
    shown = course_view(course, turn)
    departs = event.type == "jump.departed"
    is_first = not (departs and course.calculation_seconds)
    facts: list[Fact] = [("Route", route(turn, shown))] if is_first else []
    if not departs:
        facts.append(("Leaves", rough_date(turn, course.departs_at)))
    # A crew that follows an unknown course learns its time only on leaving.
    if (is_first or not course.to) and not later:
        facts += _arrival(turn, jump, is_first)
    facts += [*dc_fact(shown), *_voyage(turn, event.leg)] if is_first else []
    foresees = is_first and event.serial not in ended
    text = each_sentence(
        spoken_claims(course.claims) if is_first else "",
        narrator.check_made(jump) if departs or foresees else "",
        news,
        narrator.still_to_come(turn, parts[-1][1]) if foresees else "",
        f"{series(event.chase.ships)} could follow." if event.chase.ships else "",
    )
    if not (facts or text):
        text = (f"{jump.ship} leaves as plotted.",)
    why = order_to(jump.ship, "why").text if jump.leads else ""
    actions, working = event.chase.actions, tuple(shown["working"])
    card = Card(title, text, tuple(facts), rolls, actions, working=working, why=why)
    return card, each_sentence(narrator.tell(turn, event), news)


def _arrival(turn: Turn, jump: KnownJump, from_its_order: bool) -> list[Fact]:
    """The plotted time. It promises no arrival to someone who knows better."""
    course = jump.course
    if course.arrives_at is None:
        return []
    start = course.departs_at - (course.calculation_seconds if from_its_order else 0)
    when = arrival(turn, course.arrives_at, start)
    if jump.check and not jump.check.success and jump.has_departed and not jump.blind:
        return [("Due", when)]
    return [] if jump.ending and jump.ending.result != "arrived" else [("Arrives", when)]


def departure_card(turn: Turn, event: KnownEvent, seen: Sighting) -> Card:
    assert seen.origin
    bound = way(turn, seen.origin, seen.to)
    facts = (("Route", bound if seen.posted else f"{bound}, unposted"),)
    return Card(ships_of(seen.ship, seen.others), facts=facts, actions=event.chase.actions)


def _as_one(events: list[KnownEvent]) -> KnownEvent:
    """The event that closes them, made to tell the beats of all."""
    closing = (*ENDINGS, "check.needed", "jump.voided")
    event = next((each for each in events if each.type in closing), events[-1])
    told = [each.beats for each in events if each.beats]
    return replace(event, beats=(told[0][0], told[-1][1])) if told else event


def _rolls_of(event: KnownEvent, jump: KnownJump) -> list[RollView]:
    """The rolls whose moment the event is."""
    checked = event.type in ENDINGS if jump.blind else event.type == "jump.departed"
    later = [roll for beat in narrator.beats_of(event, jump) for roll in beat.rolls]
    return [*jump.rolls, *later] if checked else later


def _voyage(turn: Turn, leg: Leg | None) -> list[Fact]:
    if not leg:
        return []
    which = f"To {label(turn, leg.goal) if leg.goal else 'parts unknown'}, jump {leg.number}"
    if leg.ahead is None or leg.chance is None:
        return [("Voyage", which)]
    plan = f"on a plan with a chance of {percent(leg.chance)}"
    return [("Voyage", f"{which} of {leg.number + leg.ahead}, {plan}")]
