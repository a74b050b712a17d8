"""Interdiction fields, which only the GM sees, and beacons, which their trackers see too."""

from typing import Annotated, TypedDict

from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.beacon import Beacon
from astrogate.campaign.records.event import Event
from astrogate.campaign.records.interdiction import GravityWell, Interdiction, InterdictionForecast
from astrogate.campaign.records.viewer import Viewer
from astrogate.common.text import count, series
from astrogate.common.types import doc
from astrogate.views.common import PlaceView, Summary, event_content, place_view, view
from astrogate.views.words import at_place, rough_date, sentences, some_of

STRIKES_READ_OUT = 3


class StrikeView(TypedDict):
    ship: Annotated[str, doc("The ship that leads the jump.")]
    at: Annotated[int, doc("The game time at which it will be pulled out.")]


class MissView(TypedDict):
    ship: str
    squares: Annotated[list[str], doc("The squares that it will really cross from now on.")]


class InterdictionView(TypedDict):
    id: str
    ship: str
    location: PlaceView
    grid: str
    targets: Annotated[list[str], doc("With none, it takes every ship but its `spares`.")]
    spares: list[str]
    strikes: Annotated[list[StrikeView], doc("The jumps under way that it will end.")]
    misses: Annotated[list[MissView], doc("Its targets under way that it will not take.")]
    summary: Summary


@view.register
def interdiction_view(
    forecast: InterdictionForecast, turn: Turn, viewer: Viewer
) -> InterdictionView:
    interdiction = forecast.interdiction
    return {
        "id": turn.public_id(Interdiction, interdiction.serial),
        "ship": interdiction.ship,
        "location": place_view(interdiction.place),
        "grid": interdiction.grid,
        "targets": [each.ship for each in interdiction.targets],
        "spares": [each.ship for each in interdiction.spares],
        "strikes": [{"ship": ship, "at": at} for ship, at in forecast.strikes],
        "misses": [{"ship": ship, "squares": list(squares)} for ship, squares in forecast.misses],
        "summary": sentences(
            _describe(interdiction),
            *(f"Also, {_describe(each)}" for each in forecast.others),
            *_outlook(turn, forecast),
        ),
    }


def _describe(interdiction: Interdiction) -> str:
    ship, grid = interdiction.ship, interdiction.grid
    return f"{ship} has a field up in square {grid}, for {_whom(interdiction)}."


def _whom(interdiction: Interdiction) -> str:
    if interdiction.targets:
        return f"{some_of([each.ship for each in interdiction.targets])} alone"
    spared = some_of([each.ship for each in interdiction.spares]) if interdiction.spares else ""
    return f"every ship but {spared}" if spared else "every ship"


def _outlook(turn: Turn, forecast: InterdictionForecast) -> list[str]:
    told = [
        f"It pulls {ship} out on {rough_date(turn, at)}."
        for ship, at in forecast.strikes[:STRIKES_READ_OUT]
    ]
    if more := len(forecast.strikes) - len(told):
        told.append(f"It ends {count(more, 'more jump')} after that.")
    for ship, squares in forecast.misses[:STRIKES_READ_OUT]:
        way = f"crosses {series(squares)}" if squares else "crosses no square of the map"
        told.append(f"It misses {ship}, which from now on {way}.")
    return told


@event_content.register
def _(
    interdiction: Interdiction, event: Event, turn: Turn, viewer: Viewer
) -> tuple[str, InterdictionView]:
    shown = lowered_view(interdiction, turn, viewer)
    return shown["summary"], shown


def lowered_view(interdiction: Interdiction, turn: Turn, viewer: Viewer) -> InterdictionView:
    summary = f"{interdiction.ship}'s field in square {interdiction.grid} is down."
    return interdiction_view(InterdictionForecast(interdiction), turn, viewer) | {
        "summary": summary
    }


class GravityWellView(TypedDict):
    location: PlaceView


@event_content.register
def _(well: GravityWell, event: Event, turn: Turn, viewer: Viewer) -> tuple[str, GravityWellView]:
    summary = f"The gravity well {at_place(turn, well.place)} is gone."
    return summary, {"location": place_view(well.place)}


class BeaconView(TypedDict):
    id: str
    ship: Annotated[str, doc("The tracker.")]
    quarry: str
    location: Annotated[PlaceView | None, doc("Where the latest signal came from.")]
    signal_at: Annotated[int | None, doc("The game time of that signal.")]
    summary: Summary


@view.register
def beacon_view(beacon: Beacon, turn: Turn, viewer: Viewer) -> BeaconView:
    signal = "It has not signalled yet."
    if beacon.signal:
        signal = f"It last signalled {at_place(turn, beacon.signal)}."
    return {
        "id": turn.public_id(Beacon, beacon.serial),
        "ship": beacon.ship,
        "quarry": beacon.quarry,
        "location": place_view(beacon.signal),
        "signal_at": beacon.signal_at,
        "summary": f"{beacon.ship} has a beacon on {beacon.quarry}. {signal}",
    }


@event_content.register
def _(beacon: Beacon, event: Event, turn: Turn, viewer: Viewer) -> tuple[str, BeaconView]:
    shown = beacon_view(beacon, turn, viewer)
    if event.type == "beacon.removed":
        shown = removed_view(beacon, turn, viewer)
    elif event.type == "beacon.signal" and beacon.signal:
        where = at_place(turn, beacon.signal)
        return f"{beacon.ship}'s beacon shows {beacon.quarry} {where}.", shown
    return shown["summary"], shown


def removed_view(beacon: Beacon, turn: Turn, viewer: Viewer) -> BeaconView:
    summary = f"{beacon.ship}'s beacon on {beacon.quarry} has gone silent."
    return beacon_view(beacon, turn, viewer) | {"summary": summary}
