"""The cards of a quote, a plan and a jump's figures. Each is made from one viewer's view."""

from collections.abc import Iterable, Sequence
from itertools import islice

from astrogate.campaign.core.turn import Turn
from astrogate.common.commands import Action, trip_command
from astrogate.common.text import count, percent, series, spoken
from astrogate.common.types import Json
from astrogate.rules.places import Place
from astrogate.views.cards.card import Card, Fact
from astrogate.views.common import PlaceView, RollView, place_of
from astrogate.views.courses import CourseView, OddsView, QuoteView
from astrogate.views.jumps import JumpView
from astrogate.views.narrator import GRAVITY_WELL, UNKNOWN_ODDS
from astrogate.views.plans import LegView, PlanView, time_added
from astrogate.views.repairs import RepairView, repair_sentences
from astrogate.views.timing import TimingView, margin
from astrogate.views.words import (
    Sentences,
    Text,
    capitalised,
    each_sentence,
    rough_date,
    rough_duration,
    spoken_claims,
    spoken_place,
    spoken_risks,
)

QUOTE_WORDS = 45
MOST_LEGS = 12
MOST_ROLLS = 20


def quote_card(turn: Turn, quote: QuoteView, body: Json) -> Card:
    """A quote's card. `body` is what was asked, from which the commands to fly it are made."""
    facts: list[Fact] = [("Route", route(turn, quote))]
    if quote["arrives_at"] is not None:
        facts.append(("Arrives", arrival(turn, quote["arrives_at"])))
    facts += dc_fact(quote)
    if odds := quote["odds"]:
        facts += [("Chance", percent(odds["success"])), *_risk(odds, quote["with"])]
    origin = None if body.get("redirect") else quote["from"]["name"]
    actions = [Action("Jump", trip_command("jump", body, origin))]
    if "to" in body and origin:
        actions.append(Action("Fly the safe way", trip_command("voyage", body, origin)))
    well = GRAVITY_WELL if quote["gravity_well"] else ""
    card = Card(
        f"{ships_of(quote['ship'], quote['with'])}: quote",
        each_sentence(well, _timing(quote)) if odds else UNKNOWN_ODDS,
        tuple(facts),
        actions=() if "from" in body else tuple(actions),
        working=tuple(quote["working"]),
        why=trip_command("why", body),
    )
    if not odds or card.words <= QUOTE_WORDS:
        return card
    working = each_sentence(card.working, _timing(quote))
    return card._replace(text=each_sentence(well, *_warnings(quote)), working=working)


def _risk(odds: OddsView, others: Sequence[str]) -> list[Fact]:
    risks = spoken_risks(odds, bool(others))
    return [("Risk", risks)] if risks else []


def _warnings(quote: QuoteView) -> list[str]:
    """The bad news of a quote's timing, for a card that has no room for the rest."""
    late = [each for each in quote["deadlines"] if each["spare_seconds"] < 0]
    missed = len(late) + len(quote["missed_elsewhere"])
    deadlines = f"It misses {count(missed, 'deadline')}." if missed else ""
    if late and missed == 1:
        deadlines = f"It is {margin(late[0]['note'], late[0]['spare_seconds'])}."
    return [deadlines, "Supplies run out." * (quote.get("supplies_spare_seconds", 0) < 0)]


def plan_card(turn: Turn, plan: PlanView, body: Json) -> Card:
    legs = plan["legs"]
    facts: list[Fact] = [
        ("Route", f"{way(turn, plan['from'], plan['to'])}, in {count(len(legs), 'jump')}"),
        ("Arrives", arrival(turn, turn.now + plan["total_seconds"])),
        ("Chance", percent(plan["chance"])),
        *_risk(plan["odds"], plan["with"]),
        *((f"Leg {number}", _leg(turn, leg)) for number, leg in enumerate(legs[:MOST_LEGS], 1)),
    ]
    unlisted = len(legs) - MOST_LEGS
    fly = Action("Fly this plan", trip_command("voyage", body, plan["from"]["name"]))
    return Card(
        f"{ships_of(plan['ship'], plan['with'])}: plan",
        each_sentence(
            f"Then come {count(unlisted, 'more jump')}." * (unlisted > 0),
            plan["caveat"],
            _timing(plan),
        ),
        tuple(facts),
        actions=(fly,) if plan["chance"] and "from" not in body else (),
    )


def _timing(shown: TimingView) -> Text:
    """What is at stake. Without a deadline it leaves out the date, which the card has already."""
    has_deadlines = shown["deadlines"] or shown["missed_elsewhere"]
    return shown["timing"] if has_deadlines else tuple(shown["timing_notes"])


def _leg(turn: Turn, leg: LegView) -> str:
    time = rough_duration(leg["calculation_seconds"] + leg["travel_seconds"])
    care = time_added(leg["order"])
    return f"{label(turn, leg['to'])}, {time}, DC {leg['dc']}{care}, {percent(leg['chance'])}"


def quote_working_card(turn: Turn, quote: QuoteView) -> Card:
    return _working_card(turn, quote, _timing(quote))


def jump_working_card(turn: Turn, jump: JumpView) -> Card:
    return _working_card(
        turn, jump, spoken_claims(jump.get("claims", {})), spoken_rolls(jump["rolls"])
    )


def _working_card(turn: Turn, course: CourseView, *more: Text) -> Card:
    facts: list[Fact] = [("Route", route(turn, course))]
    facts += [("DC", str(course["dc"]))] if course["dc"] is not None else []
    title = f"{ships_of(course['ship'], course['with'])}: the working"
    return Card(title, each_sentence(*course["working"], *more), tuple(facts))


def repair_working_card(turn: Turn, repair: RepairView) -> Card:
    text = each_sentence(repair_sentences(turn, repair), spoken_rolls(repair["rolls"]))
    return Card(f"{repair['ship']}: the working", text, (("DC", str(repair["dc"])),))


def dc_fact(course: CourseView) -> list[Fact]:
    if course["dc"] is None:
        return []
    change = sum(each["value"] for each in course["modifiers"] if each["applies_to"] == "roll")
    return [("DC", f"{course['dc']}" + f", with {change:+} to the roll" * bool(change))]


def arrival(turn: Turn, time: int, start: int | None = None) -> str:
    left = time - (turn.now if start is None else start)
    return rough_date(turn, time) + (f" (in {rough_duration(left)})" if left > 0 else "")


def route(turn: Turn, course: CourseView) -> str:
    notes = (
        way(turn, course["from"], course["to"]),
        f"towards {label(turn, course['towards'])}" if course["towards"] else "",
        f"after {course['following']}" if course["following"] else "",
        "on the backup drive" if course["drive"] == "backup" else "",
        "" if course["posted"] else "unposted",
    )
    return ", ".join(filter(None, notes))


def way(turn: Turn, origin: Place | PlaceView, to: Place | PlaceView | None) -> str:
    return f"{label(turn, origin)} → {label(turn, to) if to else 'unknown'}"


def label(turn: Turn, place: Place | PlaceView) -> str:
    place = place if isinstance(place, Place) else place_of(place)
    words = spoken_place(turn, place)
    return words if words == place.name else capitalised(words)


def ships_of(ship: str, others: Sequence[str]) -> str:
    named = series(others) if len(others) <= 2 else count(len(others), "other ship")
    return f"{ship} with {named}" if others else ship


def spoken_rolls(rolls: Iterable[RollView]) -> Sentences:
    """Of those rolls whose making the viewer knows of."""
    known = (roll for roll in rolls if roll.keys() & {"faces", "supplied", "sure"})
    return tuple(map(_spoken_roll, islice(known, MOST_ROLLS)))


def _spoken_roll(roll: RollView) -> str:
    whose = f"{roll['ship']}'s" if "ship" in roll else "The"
    opening = f"{whose} {spoken(roll['name'])} roll was {roll['total']}"
    if "faces" not in roll:
        return f"{opening}, {'without dice' if 'sure' in roll else 'rolled at the table'}."
    if list(roll["faces"]) == [roll["total"]]:
        return f"{opening} on {roll['dice']}."
    wild = ", with a complication" if roll.get("complication") else ""
    return f"{opening} on {roll['dice']} ({', '.join(map(str, roll['faces']))}){wild}."
