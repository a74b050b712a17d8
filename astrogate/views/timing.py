"""What a quote or a plan says of its date, its deadlines and its supplies."""

from collections.abc import Sequence
from typing import Annotated, NotRequired, TypedDict

from astrogate.campaign.activities.plans import Plan
from astrogate.campaign.activities.supplies import LOW_AT_ONE_IN
from astrogate.campaign.agenda.deadlines import Commitments, arrivals, spare_time, supplies_used
from astrogate.campaign.records.jump import PlottedCourse
from astrogate.common.dates import write_date
from astrogate.common.text import count
from astrogate.common.types import doc
from astrogate.galaxy.planner import planner_for
from astrogate.views.words import next_whole_minute, place_on, rough_duration, sentences

DEADLINES_READ_OUT = 3


class DeadlineView(TypedDict):
    id: str
    note: str
    at: int
    spare_seconds: Annotated[int, doc("Negative when the ship is late.")]


class TimingView(TypedDict):
    deadlines: Annotated[list[DeadlineView], doc("Those at the places where the trip calls.")]
    missed_elsewhere: Annotated[list[str], doc("The ids of other deadlines that pass meanwhile.")]
    supplies_spare_seconds: NotRequired[
        Annotated[int, doc("With consumables: what is left at the end. Negative if they run out.")]
    ]
    timing_notes: Annotated[list[str], doc("What `timing` says besides the date and deadlines.")]
    timing: Annotated[str, doc("The date of arrival and the above in words, as in `summary`.")]


NO_TIMING: TimingView = {"deadlines": [], "missed_elsewhere": [], "timing_notes": [], "timing": ""}


def timing_view(commitments: Commitments, legs: Sequence[PlottedCourse]) -> TimingView:
    now, calendar = commitments.now, commitments.calendar
    *_, (_, arrives_at) = arrivals(now, legs)
    deadlines: list[DeadlineView] = []
    said, missed = [], []
    for identifier, entry in commitments.deadlines.items():
        assert entry.place
        spare, place = (
            spare_time(now, legs, entry),
            place_on(commitments.galaxy.public, entry.place),
        )
        if spare is not None:
            note = entry.note or ""
            deadlines.append(
                {"id": identifier, "note": note, "at": entry.at, "spare_seconds": spare}
            )
            said.append(
                margin(note, spare) + ("" if entry.at - spare == arrives_at else f" at {place}")
            )
        elif entry.at < arrives_at:
            missed.append(identifier)
            said.append(f"missing “{entry.note}” at {place} on {write_date(entry.at, calendar)}")
    if len(said) > DEADLINES_READ_OUT:
        more = count(len(said) - DEADLINES_READ_OUT, "more deadline")
        said[DEADLINES_READ_OUT:] = [f"with {more}"]
    date = write_date(next_whole_minute(arrives_at), calendar)
    words = ", ".join([f"It arrives {date}", *said]) + "."
    notes: list[str] = []
    shown: TimingView = {**NO_TIMING, "deadlines": deadlines, "missed_elsewhere": missed}
    if commitments.sublight_hours and legs[0].origin.key == legs[-1].to.key:
        hours = count(commitments.sublight_hours, "hour")
        notes.append(f"Flying in at sublight takes {hours}, and no check.")
    if commitments.supplies:
        left, ship = commitments.supplies
        spare = shown["supplies_spare_seconds"] = left - supplies_used(commitments, legs)
        # A hop that leaves most of them is not worth a word.
        notes += [_supplies(ship, left, spare)] if spare <= left / 2 else []
    return shown | {"timing_notes": notes, "timing": sentences(words, *notes)}


def time_limit_sentence(plan: Plan, commitments: Commitments) -> str:
    """What came of `arrive_by`, or that it is worth asking."""
    now, calendar, limit = commitments.now, commitments.calendar, plan.inputs.most_seconds
    if limit:
        date = write_date(now + limit, calendar)
        if plan.is_late:
            return f"No way arrives by {date}, so this is the usual plan."
        return f"This is the safest way that arrives by {date}."
    if planner_for(plan.inputs.campaign.rules).trades_time_for_safety:
        for each in commitments.deadlines.values():
            is_at_the_end = each.place and each.place.key == plan.inputs.request.to.key
            if is_at_the_end and each.at < now + plan.best.seconds:
                date = write_date(each.at, calendar)
                return f"A bolder way may be in time: ask to arrive by {date}."
    return ""


def margin(note: str, spare: int) -> str:
    how = f"{rough_duration(abs(spare))} {'late' if spare < 0 else 'early'}"
    return f"{how if spare else 'just in time'} for “{note}”"


def _supplies(ship: str, left: int, spare: int) -> str:
    if not left:
        return f"{ship} has no supplies."
    if spare < 0:
        return f"{ship}'s supplies run out {rough_duration(-spare)} short."
    if not spare:
        return f"It takes the last of {ship}'s supplies."
    only = "only " if spare <= left // LOW_AT_ONE_IN else ""
    return f"That leaves {ship} {only}{rough_duration(spare)} of supplies."
