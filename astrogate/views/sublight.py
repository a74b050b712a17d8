"""Flights at sublight."""

from typing import Annotated, Literal, TypedDict

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.activity import Sublight
from astrogate.campaign.records.viewer import Viewer
from astrogate.common.text import count
from astrogate.common.types import doc
from astrogate.views.common import PlaceView, Summary, place_view, view
from astrogate.views.words import spoken_place


class SublightView(TypedDict):
    id: str
    ship: str
    status: Literal["under_way", "completed", "called_off"]
    place: PlaceView
    hours: Annotated[int, doc("How long the whole flight takes.")]
    sublight_hours: Annotated[int, doc("How far out it ends. 0 is in port.")]
    to: Annotated[str | None, doc("The order's label, or the ship that it flies to.")]
    started_at: int
    arrives_at: Annotated[int, doc("Or when it was called off.")]
    summary: Summary


@view.register
def sublight_view(flight: Sublight, turn: Turn, viewer: Viewer) -> SublightView:
    return {
        "id": turn.public_id(Sublight, flight.serial),
        "ship": flight.ship,
        "status": flight.status,
        "place": place_view(flight.place),
        "hours": flight.start.hours + flight.goal.hours,
        "sublight_hours": flight.hours_out_at(flight.ends_at),
        "to": flight.target or flight.goal.label,
        "started_at": flight.started_at,
        "arrives_at": flight.ends_at,
        "summary": sublight_sentence(turn, flight),
    }


def sublight_sentence(turn: Turn, flight: Sublight) -> str:
    ship, place = flight.ship, spoken_place(turn, flight.place)
    to, hours = flight.target or flight.goal.label, flight.hours_out_at(flight.ends_at)
    out = f"{count(hours, 'sublight hour')} out from {place}"
    if flight.status == "called_off":
        return f"{ship} stops {out}." if hours else f"{ship} stays at {place}."
    if flight.status == "under_way":
        way = f"to {to}" if to else f"out from {place}" if hours else f"in to {place}"
        length = count(flight.start.hours + flight.goal.hours, "hour")
        return f"{ship} flies {way} at sublight, which takes {length}."
    if not hours:
        return f"{ship} comes in to {place}."
    return f"{ship} reaches {to}, {out}." if to else f"{ship} is {out}."
