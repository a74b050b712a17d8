"""The legs that one ship can fly over the graph, and the worlds at which it may stop."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count, takewhile

from msgspec.structs import replace

from astrogate.common.pacing import paced
from astrogate.common.text import fold
from astrogate.galaxy.map_data import USUAL_DISCOUNT
from astrogate.galaxy.planner.d6.leg_costs import TIME_ADDED, LegCost, plot_leg
from astrogate.galaxy.planner.d6.map_graph import STOP_NAME, Hubs, Links, Span, graph_of, span_of
from astrogate.galaxy.planner.effort import Effort
from astrogate.galaxy.planner.trip import Planner, Trip, without
from astrogate.rules.contract import Route
from astrogate.rules.d6.sheet import sheet_of
from astrogate.rules.places import Place

STEPS_TO_PLOT = 60
STEPS_TO_FIND_LINKS = 15
ANY_STOP = Place(STOP_NAME, region="core", charted=True)


def _with_and_without_cache(route: Route) -> list[Route]:
    """Cached coordinates leave no room for a careful calculation."""
    return [route, route._replace(cached=False)] if route.cached else [route]


class ShipLegs:
    """It leaves out every leg that would by itself be more than `most_risk`."""

    def __init__(self, planner: Planner, trip: Trip, most_risk: int, effort: Effort) -> None:
        self.trip, self.effort = trip, effort
        self.graph = graph_of(trip.galaxy, trip.house)
        self._planner, self._most_risk = planner, most_risk
        self._private = frozenset(map(fold, sheet_of(trip.vessel).private_charts))
        self._between: dict[tuple[int, Span], LegCost | None] = {}
        self._links: dict[int, tuple[Links, int]] = {}
        self._reach = {on_lane: self._furthest(on_lane) for on_lane in (False, True)}

    def links(self, hub: int) -> tuple[Links, int]:
        """The hubs within the ship's reach, and the steps that it takes to go through them."""
        if hub not in self._links:
            cell, _ = self.graph.hubs[hub]
            links = self.graph.links(cell, self._reach[bool(cell.lane)])
            self._links[hub] = links, 2 + 2 * len(links)
            self.effort.spend(STEPS_TO_FIND_LINKS)
        return self._links[hub]

    def between(self, kind: int, span: Span) -> LegCost | None:
        """The leg from a stop in that kind of space to another stop."""
        if (kind, span) not in self._between:
            kinds, back = self.graph.kinds, span_of(span.sectors, span.discount, kind, span.band)
            leg_cost = self._plot(kinds[kind], kinds[span.kind], span)
            self._between[kind, span] = self._between[span.kind, back] = leg_cost
        return self._between[kind, span]

    def stops(self, stage: int) -> list[Place | None]:
        graph, trip = self.graph, self.trip
        barred = trip.avoid | {place.key for place in trip.stages[stage]}
        remembered = {} if stage else trip.remembered
        special = {
            graph.group_of.get(key)
            for key in paced((*barred, *self._private, *self._known_ways(stage)))
        }
        groups = sorted(group for group in special if group is not None)
        stops = graph.usual_stops.copy()
        # A sector in which this trip has something special is like no other, and no stand-in.
        places = (*trip.stages[stage], *(graph.worlds[group][0] for group in groups))
        for sector in {fold(place.sector or "") for place in paced(places)}:
            for each in (sector, *graph.stands_in_for.get(sector, ())):
                for group in graph.groups_in.get(each, ()):
                    stops[group] = graph.public_stop(group)
        for group in groups:
            usable = [world for world in graph.worlds[group] if self._may_stop(world, barred)]
            # The map's distance does not hold for a world that the ship remembers the way to.
            stops[group] = min(usable, key=lambda it: it.key in remembered, default=None)
            self.effort.spend(len(graph.worlds[group]))
        return stops

    def direct(self, stage: int) -> list[LegCost]:
        trip, first = self.trip, stage == 0
        route = trip.route(stage, trip.waypoints[stage + 1])
        fields = self._planner.fields(trip.order, first, self._is_last(stage))
        choices = [fields]
        for own in (TIME_ADDED, ("cached",)):
            if any(map(fields.get, own)):
                choices.append(without(choices[-1], own))
        leg_costs = (
            plot_leg(trip, way, each, first, False, self._most_risk)
            for way in _with_and_without_cache(route)
            for each in choices
        )
        return list(filter(None, leg_costs))

    def first_legs(self, stage: int, stops: list[Place | None]) -> dict[int, list[LegCost]]:
        graph, trip = self.graph, self.trip
        start, first = trip.waypoints[stage], stage == 0
        remembered = trip.remembered if first else {}
        legs = defaultdict(list)
        for span, hubs in self._around(start):
            if found := self._plot(start, graph.kinds[span.kind], span, first=first):
                for group in (group for hub in hubs for group in graph.groups_at[hub]):
                    if (stop := stops[group]) and not (remembered and stop.key in remembered):
                        legs[group].append(found)
        barred = trip.avoid | {place.key for place in trip.stages[stage]}
        fields = self._planner.fields(trip.order, first, last=False)
        for world in filter(None, map(trip.galaxy.systems.get, self._known_ways(stage))):
            for route in _with_and_without_cache(trip.route(stage, world)):
                found = plot_leg(trip, route, fields, first, True, self._most_risk)
                if found and self._may_stop(world, barred):
                    found.to = world
                    legs[graph.group_of[world.key]].append(found)
        return legs

    def last_legs(self, stage: int) -> dict[int, list[LegCost]]:
        end, legs = self.trip.waypoints[stage + 1], defaultdict(list)
        for span, hubs in self._around(end):
            if found := self._plot(
                self.graph.kinds[span.kind], end, span, last=self._is_last(stage)
            ):
                for hub in hubs:
                    legs[hub].append(found)
        return legs

    def _known_ways(self, stage: int) -> list[str]:
        """The keys of the places that the ship remembers or has cached a jump to from there."""
        start = self.trip.waypoints[stage].key
        cached = sorted(to for origin, to in self.trip.cached if origin == start)
        return list(dict.fromkeys((*(() if stage else self.trip.remembered), *cached)))

    def _is_last(self, stage: int) -> bool:
        return stage == len(self.trip.waypoints) - 2

    def _may_stop(self, world: Place, barred: frozenset[str]) -> bool:
        key = world.key
        public = self.graph.on_public_charts[self.graph.group_of[key]]
        return key not in barred and (public or key in self._private)

    def _around(self, place: Place) -> Iterator[tuple[Span, Hubs]]:
        for cell in self.graph.cells_of(place):
            for span, hubs in self.graph.links(cell, self._reach[bool(cell.lane)]):
                self.effort.spend(len(hubs))
                yield span, hubs

    def _furthest(self, on_lane: bool) -> int:
        """The most sectors that a leg can cross. None is easier than one between two stops."""

        def is_in_reach(sectors: int) -> bool:
            span = span_of(sectors, USUAL_DISCOUNT * on_lane, 0, None)
            return sectors <= self.graph.extent and bool(self._plot(ANY_STOP, ANY_STOP, span))

        return max(takewhile(is_in_reach, count(1)), default=0)

    def _plot(
        self, start: Place, end: Place, span: Span, first: bool = False, last: bool = False
    ) -> LegCost | None:
        self.effort.spend(STEPS_TO_PLOT)
        if start.name == STOP_NAME:
            start = replace(start, name=f"{STOP_NAME} before")
        lane = "lane" if span.discount else None
        route = Route(start, end, lane, span.discount or None, span.sectors, band=span.band)
        fields = self._planner.fields(self.trip.order, first, last)
        return plot_leg(self.trip, route, fields, first, end.name == STOP_NAME, self._most_risk)
