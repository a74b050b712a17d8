"""Charts, and cached jumps."""

from typing import Annotated, Literal, TypedDict

from astrogate.campaign.activities.charts import Chart
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.records.cached_jump import CachedJump
from astrogate.campaign.records.event import Event
from astrogate.campaign.records.ship import ChartsGained
from astrogate.campaign.records.viewer import Viewer
from astrogate.campaign.world.courses import marked_point
from astrogate.common.types import doc
from astrogate.rules.places import Place
from astrogate.views.common import FromPlace, PlaceView, Summary, event_content, place_view, view
from astrogate.views.words import rough_duration, some_of, spoken_place


class ChartView(TypedDict):
    name: str
    kind: Annotated[Literal["system", "lane", "place"], doc("A `place` is off the map.")]
    secret: Annotated[bool, doc("It is not on the public map.")]
    ships: Annotated[list[str], doc("Those that hold it.")]


class ChartsGainedView(TypedDict):
    ship: str
    charts: list[str]
    given_by: Annotated[str | None, doc("The ship that they were copied from, if it is seen.")]


class CachedJumpView(FromPlace):
    id: str
    ship: str
    to: PlaceView
    ready_at: int
    ready: bool
    summary: Summary


def chart_view(chart: Chart) -> ChartView:
    return {"name": chart.name, "kind": chart.kind, "secret": chart.secret, "ships": chart.ships}


def spoken_chart(turn: Turn, name: str) -> str:
    return spoken_place(turn, marked_point(name) or Place(name))


@event_content.register
def _(
    gained: ChartsGained, event: Event, turn: Turn, viewer: Viewer
) -> tuple[str, ChartsGainedView]:
    names = some_of([spoken_chart(turn, name) for name in gained.charts])
    source = f", copied from {gained.giver}" if gained.giver else ""
    shown = ChartsGainedView(ship=gained.ship, charts=list(gained.charts), given_by=gained.giver)
    return f"{gained.ship} now has charts of {names}{source}.", shown


@view.register
def cached_jump_view(cached: CachedJump, turn: Turn, viewer: Viewer) -> CachedJumpView:
    summary = f"{cached.ship} has cached {_way(turn, cached)}."
    if cached.due:
        length = rough_duration(cached.ready_at - cached.started_at)
        summary = f"{cached.ship} works out {_way(turn, cached)}, which takes {length}."
    return {
        "id": turn.public_id(CachedJump, cached.serial),
        "ship": cached.ship,
        "from": place_view(cached.origin),
        "to": place_view(cached.to),
        "ready_at": cached.ready_at,
        "ready": not cached.due,
        "summary": summary,
    }


def _way(turn: Turn, cached: CachedJump) -> str:
    return f"the jump from {spoken_place(turn, cached.origin)} to {spoken_place(turn, cached.to)}"


@event_content.register
def _(cached: CachedJump, event: Event, turn: Turn, viewer: Viewer) -> tuple[str, CachedJumpView]:
    shown = cached_jump_view(cached, turn, viewer)
    if event.type == "cached_jump.deleted":
        shown["summary"] = f"{cached.ship} forgets {_way(turn, cached)}."
    return shown["summary"], shown
