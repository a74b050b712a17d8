"""Entries on the agenda, and the other things that are coming, in one shape."""

from typing import Annotated, Literal, TypedDict

from msgspec.structs import replace

from astrogate.campaign.agenda.coming import Coming
from astrogate.campaign.agenda.entries import as_known_to, may_change
from astrogate.campaign.agenda.running import next_time
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.activity import Repair, Sublight
from astrogate.campaign.records.agenda import AgendaEntry
from astrogate.campaign.records.event import Event
from astrogate.campaign.records.jump import Jump
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import Viewer
from astrogate.campaign.records.voyage import Voyage
from astrogate.common.durations import spoken_duration
from astrogate.common.text import count, percent, series
from astrogate.common.types import Json, doc
from astrogate.views import narrator
from astrogate.views.common import Rolled, Summary, event_content, view
from astrogate.views.jump_filter import known_jump
from astrogate.views.sublight import sublight_sentence
from astrogate.views.words import (
    Text,
    as_sentence,
    at_place,
    each_sentence,
    sentences,
    without_marks,
)

Kind = Literal[
    "note", "deadline", "jump", "voyage", "arrival", "repair", "survey", "sublight", "supplies"
]
NAMED_ON_DELETING = 5


class ComingView(TypedDict):
    kind: Annotated[Kind, doc("The first four are entries. The rest follow from what ships do.")]
    id: Annotated[str | None, doc("An entry's. Null for the rest.")]
    at: Annotated[int, doc("When it is next due.")]
    date: str
    ship: str | None
    summary: Summary


class OneCrew(TypedDict):
    ship: str


class EntryFields(TypedDict, total=False):
    every: Annotated[int | None, doc("In seconds.")]
    until: int | None
    audience: Annotated[
        Literal["gm", "players"] | OneCrew,
        doc("Of the players, only its crew sees a crewed ship's entry."),
    ]
    note: str | None
    place: str | None
    jump: Json | None
    voyage: Json | None
    editable: Annotated[bool, doc("Whether this token may change it.")]
    by: Annotated[str | None, doc("For the GM: the label of the player's token that made it.")]
    met: Annotated[bool, doc("In `agenda.due`: whether a deadline's ship is at its place.")]
    reason: Annotated[str, doc("In `agenda.failed`: why.")]
    risk: Annotated[float, doc("In `agenda.failed`, if it was too risky: the chance of a loss.")]
    abridged: Annotated[bool, doc("In `agenda.failed`: the order's longest fields are left out.")]
    accept_risk: Annotated[float | None, doc("Null leaves it to the house rule `confirm_above`.")]


class AgendaItemView(ComingView, EntryFields, Rolled):
    """The optional fields are those of an entry."""


class RemovedView(TypedDict):
    agenda: Annotated[list[AgendaItemView], doc("The entries that went with the ship.")]
    summary: Summary


@view.register
def entry_view(entry: AgendaEntry, turn: Turn, viewer: Viewer) -> AgendaItemView:
    entry = as_known_to(turn, viewer, entry)
    shown: AgendaItemView = {
        "kind": entry.kind,
        "id": turn.public_id(AgendaEntry, entry.serial),
        "at": entry.at,
        "date": turn.date(entry.at),
        "ship": entry.ship,
        "every": entry.every,
        "until": entry.until,
        "audience": "gm" if entry.audience == "gm" else "players",
        "note": entry.note,
        "place": entry.place.name if entry.place else None,
        "jump": entry.order if entry.kind == "jump" else None,
        "voyage": entry.order if entry.kind == "voyage" else None,
        "accept_risk": entry.order.get("accept_risk"),
        "editable": may_change(viewer, entry),
        "summary": sentences(_whom(entry), what(entry, turn), _repeat(entry, turn)),
    }
    if entry.crew_of:
        shown["audience"] = {"ship": entry.crew_of}
    if viewer.is_gm:
        shown["by"] = (entry.author.label or "A player") if entry.author else None
    return shown


def _whom(entry: AgendaEntry) -> str:
    return f"For {entry.crew_of}:" if entry.crew_of and not entry.place else ""


def what(entry: AgendaEntry, turn: Turn) -> Text:
    if entry.is_order:
        verb = "jumps" if entry.kind == "jump" else "starts a voyage"
        return f"{entry.ship} {verb} {_way(entry)}."
    due = f"{entry.ship} is due {at_place(turn, entry.place)}." if entry.place else ""
    return each_sentence(as_sentence(entry.note or ""), due)


def _way(entry: AgendaEntry) -> str:
    order = entry.order
    to = order.get("to")
    way = f"to {to['ship'] if type(to) is dict else to}" if to else f"after {order['follow']}"
    return way + _how(entry)


def _how(entry: AgendaEntry) -> str:
    order = entry.order
    company = f", with {series(order['with'])}" if order.get("with") else ""
    how = ", unposted" * (order.get("posted") is False) + ", without dice" * bool(order.get("sure"))
    risk = order.get("accept_risk")
    return company + how + (f", at a risk of up to {percent(risk)}" if risk else "")


def _repeat(entry: AgendaEntry, turn: Turn) -> str:
    if not entry.every:
        return ""
    until = "" if entry.until is None else f", until {turn.date(entry.until)}"
    return f"This repeats every {spoken_duration(entry.every)}{until}."


def coming_view(item: Coming, turn: Turn, viewer: Viewer) -> AgendaItemView:
    subject = item.subject
    if isinstance(subject, AgendaEntry):
        return entry_view(subject, turn, viewer)
    kind: Kind = "arrival"
    ship = subject.name if isinstance(subject, Ship) else subject.ship
    if isinstance(subject, Ship):
        kind, summary = "supplies", f"{ship}'s supplies run out, unless it has made port."
    elif isinstance(subject, Jump):
        jump = known_jump(subject, turn, viewer)
        ship, summary = jump.ship, narrator.expected(turn, jump)
    elif isinstance(subject, Voyage):
        summary = f"{ship}'s voyage is expected to end {at_place(turn, subject.request.to)}."
    elif isinstance(subject, Repair):
        kind, summary = "repair", f"{ship}'s {subject.terms.drive} drive is repaired, at best."
    elif isinstance(subject, Sublight):
        done = replace(subject, status="completed")
        kind, summary = "sublight", sublight_sentence(turn, done)
    else:
        kind, summary = "survey", f"{ship} finishes its survey."
    date = turn.date(item.at)
    return {"kind": kind, "id": None, "at": item.at, "date": date, "ship": ship, "summary": summary}


def removed_view(removed: list[AgendaEntry], turn: Turn, viewer: Viewer) -> RemovedView:
    shown = [entry_view(entry, turn, viewer) for entry in sorted(removed, key=lambda it: it.at)]
    named = [f"{each['date']}: {each['summary']}" for each in shown[:NAMED_ON_DELETING]]
    taken = f"That takes {count(len(shown), 'entry', 'entries')} off the agenda."
    return {"agenda": shown, "summary": sentences(taken, *named)}


@event_content.register
def _(entry: AgendaEntry, event: Event, turn: Turn, viewer: Viewer) -> tuple[Text, AgendaItemView]:
    entry = as_known_to(turn, viewer, entry)
    shown = entry_view(entry, turn, viewer)
    if entry.failure:
        shown["reason"] = entry.failure
        if entry.is_abridged:
            shown["abridged"] = True
        if entry.risk is not None:
            shown["risk"] = entry.risk
        again = next_time(entry)
        pause = "," if entry.is_order and _how(entry) else ""
        return sentences(
            f"{entry.ship}'s scheduled {entry.kind} {_way(entry)}{pause} does not happen."
            if entry.is_order
            else f"“{entry.note}” is off the agenda.",
            without_marks(entry.failure),
            f"It is tried again on {turn.date(again)}." if again else "",
        ), shown
    # Players who are told of another ship's deadline are not told where that ship is.
    if entry.place and (viewer.is_gm or viewer.hears(event.crew)):
        shown["met"] = bool(entry.ship_is_there)
        how = "and is there" if entry.ship_is_there else "but is not there"
        where = f"{entry.ship} is due {at_place(turn, entry.place)}, {how}."
        return each_sentence(as_sentence(entry.note or ""), where), shown
    return sentences(_whom(entry), what(entry, turn)), shown
