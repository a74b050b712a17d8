"""Repairs and surveys."""

from typing import Annotated, Literal, NotRequired, TypedDict

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.activity import Repair, Survey
from astrogate.campaign.records.event import Event
from astrogate.campaign.records.viewer import Viewer
from astrogate.common.text import count, spoken
from astrogate.common.types import doc
from astrogate.rules.contract import Check, Modifier
from astrogate.rules.vessel import DriveName
from astrogate.views.common import (
    AwaitedRollView,
    CheckView,
    Claims,
    ModifierView,
    PlaceView,
    Rolled,
    RollView,
    Summary,
    awaited_roll_view,
    check_view,
    event_content,
    modifier_view,
    place_view,
    roll_view,
    view,
)
from astrogate.views.words import (
    Sentences,
    Text,
    each_sentence,
    rough_duration,
    sentences,
    spoken_check,
    spoken_claims,
    spoken_modifiers,
    spoken_place,
    waiting_for,
)


class RepairView(TypedDict):
    id: str
    ship: str
    status: Literal["under_way", "waiting", "completed", "called_off", "given_up"]
    drive: DriveName
    dc: int
    modifiers: list[ModifierView]
    successes_needed: int
    successes: int
    tries: int
    seconds_per_check: int
    started_at: int
    next_check_at: int | None
    waiting_for: AwaitedRollView | None
    check: Annotated[CheckView | None, doc("The latest.")]
    rolls: Annotated[list[RollView], doc("Of the latest check.")]
    claims: NotRequired[Claims]
    summary: Summary


class RepairQuoteView(TypedDict):
    ship: str
    drive: DriveName
    dc: int
    modifiers: list[ModifierView]
    successes_needed: int
    successes: Annotated[int, doc("Those kept from an earlier repair.")]
    seconds_per_check: int
    chance: Annotated[float, doc("That one check succeeds.")]
    expected_seconds: Annotated[int | None, doc("How long the whole repair takes on average.")]


class SurveyView(Rolled):
    id: str
    ship: str
    status: Literal["under_way", "completed", "called_off"]
    place: PlaceView
    duration: int
    bounty: Annotated[int | None, doc("Credits for the scan of a hazard that is there.")]
    started_at: int
    ends_at: int
    summary: Summary


@view.register
def repair_view(repair: Repair, turn: Turn, viewer: Viewer) -> RepairView:
    terms = repair.terms
    under_way = repair.status == "under_way"
    shown: RepairView = {
        "id": turn.public_id(Repair, repair.serial),
        "ship": repair.ship,
        "status": repair.status,
        "drive": terms.drive,
        "dc": terms.dc,
        "modifiers": [modifier_view(modifier) for modifier in terms.modifiers],
        "successes_needed": terms.successes_needed,
        "successes": repair.successes,
        "tries": repair.tries,
        "seconds_per_check": terms.seconds_per_check,
        "started_at": repair.started_at,
        "next_check_at": repair.due.at if repair.due and under_way else None,
        "waiting_for": awaited_roll_view(repair.waiting_for),
        "check": check_view(repair.check),
        "rolls": [roll_view(roll) for roll in repair.rolls],
        "summary": "",
    }
    if viewer.is_gm and repair.claims:
        shown["claims"] = repair.claims
    return shown | {"summary": sentences(repair_sentences(turn, shown))}


def repair_quote_view(repair: Repair, turn: Turn) -> RepairQuoteView:
    terms = repair.terms
    chance = turn.rules.repairs.chance(terms, turn.ship_of(repair).vessel, turn.house)
    seconds_if_all_pass = (
        max(1, terms.successes_needed - repair.successes) * terms.seconds_per_check
    )
    return {
        "ship": repair.ship,
        "drive": terms.drive,
        "dc": terms.dc,
        "modifiers": [modifier_view(modifier) for modifier in terms.modifiers],
        "successes_needed": terms.successes_needed,
        "successes": repair.successes,
        "seconds_per_check": terms.seconds_per_check,
        "chance": chance,
        "expected_seconds": round(seconds_if_all_pass / chance) if chance else None,
    }


def repair_sentences(turn: Turn, repair: RepairView) -> Sentences:
    needed = count(repair["successes_needed"], "success", "successes")
    modifiers = (Modifier(it["name"], it["value"], it["applies_to"]) for it in repair["modifiers"])
    return each_sentence(
        f"Repairing {repair['ship']}'s {repair['drive']} drive takes {needed} against DC "
        f"{repair['dc']}, with {rough_duration(repair['seconds_per_check'])} for each check.",
        *spoken_modifiers(turn, modifiers),
        spoken_claims(repair.get("claims", {})),
        _last_check(turn, repair),
        _state(repair),
    )


def _last_check(turn: Turn, repair: RepairView) -> str:
    check, successes, needed = repair["check"], repair["successes"], repair["successes_needed"]
    if not check or repair["status"] == "waiting":
        return ""
    tally = f"That makes {successes} of the {needed} successes needed."
    told = spoken_check(turn.rules.repair_roll, Check(**check), repair["dc"])
    return sentences(told, tally if needed > max(1, successes) else "")


def _state(repair: RepairView) -> str:
    ship, tries = repair["ship"], repair["tries"]
    if repair["waiting_for"]:
        return f"{ship} is {waiting_for(**repair['waiting_for'])}."
    return {
        "completed": f"{ship}'s {repair['drive']} drive is working again"
        + (f", after {tries:,} checks." if tries > 1 else "."),
        "called_off": f"{ship}'s repair is called off.",
        "given_up": f"The crew gives up after {count(tries, 'try', 'tries')}.",
    }.get(repair["status"], "")


@event_content.register
def _(repair: Repair, event: Event, turn: Turn, viewer: Viewer) -> tuple[Text, RepairView]:
    shown = repair_view(repair, turn, viewer)
    told: Text = _state(shown)
    if event.type == "repair.started":
        told = repair_sentences(turn, shown)
    elif event.type == "check.passed":
        told = f"{repair.ship} passes its {spoken(repair.terms.roll)} roll."
    elif event.type == "repair.checked":
        work = f"{repair.ship}'s crew works on the {repair.terms.drive} drive."
        given_up = told if repair.status == "given_up" else ""
        told = each_sentence(work, _last_check(turn, shown), given_up)
    return told, shown


@view.register
def survey_view(survey: Survey, turn: Turn, viewer: Viewer) -> SurveyView:
    ship, place = survey.ship, spoken_place(turn, survey.place)
    worth = f" The scan is worth {survey.bounty:,} credits." if survey.bounty else ""
    length = survey.ends_at - survey.started_at
    return {
        "id": turn.public_id(Survey, survey.serial),
        "ship": ship,
        "status": survey.status,
        "place": place_view(survey.place),
        "duration": length,
        "bounty": survey.bounty,
        "started_at": survey.started_at,
        "ends_at": survey.ends_at,
        "summary": {
            "under_way": f"{ship} surveys {place}, which takes {rough_duration(length)}.",
            "completed": f"{ship} has charted {place}.{worth}",
            "called_off": f"{ship}'s survey of {place} is called off.",
        }[survey.status],
    }
