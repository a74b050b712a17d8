"""One ship's shortest paths through the graph, from each waypoint to the next."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from heapq import heappop, heappush
from operator import itemgetter
from typing import NamedTuple

from astrogate.galaxy.planner.d6.leg_costs import LegCost
from astrogate.galaxy.planner.d6.map_graph import Span
from astrogate.galaxy.planner.d6.ship_legs import ShipLegs
from astrogate.rules.places import Place

UNREACHED = 1 << 200
START, END = -1, -2
STEPS_COUNTED_AT_ONCE = 200

Edge = tuple[LegCost | None, int]
"""A leg, or none where the ship stays put, and the node that it leads to."""


class Weights(dict[LegCost, int]):
    """How much time and risk count. It maps each leg to its least weighted cost."""

    def __init__(self, per_second: int, per_risk: int) -> None:
        self.per_second, self.per_risk = per_second, per_risk
        self._best_option: dict[int, int] = {}

    def of(self, seconds: int, risk: int) -> int:
        return self.per_second * seconds + self.per_risk * risk

    def __missing__(self, leg_cost: LegCost) -> int:
        # Legs of one DC share their options.
        if (options := id(leg_cost.options)) not in self._best_option:
            self._best_option[options] = min(self.of(*it[:2]) for it in leg_cost.options)
        cost = self[leg_cost] = self.per_second * leg_cost.seconds + self._best_option[options]
        return cost


class SpanCosts(dict[Span, int]):
    """The weighted cost of each leg from one kind of space."""

    def __init__(self, ship_legs: ShipLegs, weights: Weights, kind: int) -> None:
        self._ship_legs, self._weights, self._kind = ship_legs, weights, kind

    def __missing__(self, span: Span) -> int:
        leg_cost = self._ship_legs.between(self._kind, span)
        cost = self[span] = self._weights[leg_cost] if leg_cost else UNREACHED
        return cost


class Tree(NamedTuple):
    """The cheapest ways to a stage's end, at one set of weights."""

    total: int
    """From the stage's start. Nodes that lie on no way as cheap as this were not searched."""
    costs: list[int]
    steps: dict[int, tuple[LegCost | Span | None, int]]
    weights: Weights
    seconds_to: Sequence[int]

    def at_least(self, node: int) -> int:
        if node < 0:
            return self.total if node == START else 0
        unsearched = self.total - self.weights.per_second * self.seconds_to[node]
        return cost if (cost := self.costs[node]) < unsearched else unsearched


class Stage:
    """The way to one waypoint. Its nodes are the groups, then the hubs as entered and as left."""

    def __init__(self, ship_legs: ShipLegs, number: int) -> None:
        self._ship_legs, self._graph = ship_legs, ship_legs.graph
        self.end = ship_legs.trip.waypoints[number + 1]
        self.stops: list[Place | None] = ship_legs.stops(number)
        """The world to stop at in each group, if it has one that will do."""
        self._entered = len(self.stops)
        self._left = self._entered + len(self._graph.hubs)
        self._nodes = self._left + len(self._graph.hubs)
        self._ways_found: list[list[LegCost]] = []
        self._direct = ship_legs.direct(number)
        self._first = ship_legs.first_legs(number, self.stops)
        self._last = {self._left + hub: legs for hub, legs in ship_legs.last_legs(number).items()}

    def steps_within(self, tree: Tree, node: int, most: int) -> list[tuple[int, Edge]]:
        """The steps from a node after which the stage may still end for at most that cost.

        Each comes with the least that it and the rest will cost, and the cheapest is first.
        """
        found: list[tuple[int, Edge]] = []
        at_least = tree.at_least
        for leg_cost, offset, others in self._onward(node):
            price = tree.weights[leg_cost] if leg_cost else 0
            if price <= most:
                for other in others:
                    if (least := price + at_least(to := offset + other)) <= most:
                        found.append((least, (leg_cost, to)))
        return sorted(found, key=itemgetter(0))

    def _onward(self, node: int) -> Iterator[tuple[LegCost | None, int, Iterable[int]]]:
        """Each leg from a node, or none for staying put, and where it leads, less an offset."""
        graph = self._graph
        if node == START:
            yield from ((leg_cost, 0, (END,)) for leg_cost in self._direct)
            for group, leg_costs in self._first.items():
                yield from ((leg_cost, 0, (group,)) for leg_cost in leg_costs)
        elif node < self._entered:
            yield None, self._left, graph.hubs_of[node]
        elif node < self._left:
            yield None, 0, filter(self.stops.__getitem__, graph.groups_at[node - self._entered])
        else:
            hub = node - self._left
            yield from ((leg_cost, 0, (END,)) for leg_cost in self._last.get(node, ()))
            for span, others in self._ship_legs.links(hub)[0]:
                if leg_cost := self._ship_legs.between(graph.hubs[hub][1], span):
                    yield leg_cost, self._entered, others

    def tree(self, weights: Weights) -> Tree:
        """The cheapest ways to the end, searched backwards and led by the least time left."""
        known = (1 + sum(map(weights.__getitem__, legs)) for legs in self._ways_found)
        tree = self._search(weights, self._seconds_to, True, min(known, default=UNREACHED))
        if tree.total is not UNREACHED:
            self._ways_found.append([leg for leg, _ in self.way(tree) if leg])
        return tree

    def way(self, tree: Tree) -> Iterator[Edge]:
        """The cheapest, from start to end."""
        node = START
        while node != END:
            leg, node = tree.steps[node]
            if isinstance(leg, Span):
                leg = self._ship_legs.between(self._graph.hubs[node - self._entered][1], leg)
            yield leg, node

    @cached_property
    def _seconds_to(self) -> list[int]:
        """The least time in which each node could be reached from the start."""
        total, costs, *_ = self._search(Weights(1, 0), [0] * self._nodes, False, UNREACHED)
        return [cost if cost < total else total for cost in costs]

    def _search(
        self, weights: Weights, seconds_to: Sequence[int], backwards: bool, total: int
    ) -> Tree:
        """A* from one end, for a way that costs less than `total`. A leg costs the same both ways.

        It comes to a *near* hub by a leg, goes through a group to a *far* hub, and leaves that by
        the next leg. This loop is most of a plan's time, which is why it is all in one piece.
        """
        graph, ship_legs, stops = self._graph, self._ship_legs, self.stops
        near, far = (self._left, self._entered) if backwards else (self._entered, self._left)
        sources, targets = (self._last, self._first) if backwards else (self._first, self._last)
        span_costs = [SpanCosts(ship_legs, weights, kind) for kind in range(len(graph.kinds))]
        per_second, costs = weights.per_second, [UNREACHED] * self._nodes
        steps: dict[int, tuple[LegCost | Span | None, int]] = {}
        heap: list[tuple[int, int, int]] = []
        work = len(sources) + self._nodes // 100

        def arrive(leg_costs: Sequence[LegCost], node: int, cost: int) -> None:
            nonlocal total
            for leg_cost in leg_costs:
                if cost + weights[leg_cost] < total:
                    total, steps[START] = cost + weights[leg_cost], (leg_cost, node)

        arrive(self._direct, END, 0)
        for node, leg_costs in sources.items():
            leg_cost = min(leg_costs, key=weights.__getitem__)
            cost = costs[node] = weights[leg_cost]
            steps[node] = leg_cost, END
            heappush(heap, (cost + per_second * seconds_to[node], node, cost))
        while heap and heap[0][0] < total:
            _, node, cost = heappop(heap)
            if cost > costs[node]:
                continue
            if work > STEPS_COUNTED_AT_ONCE:
                ship_legs.effort.spend(work)
                work = 0
            if far <= node < far + len(graph.hubs):
                if node in targets:
                    arrive(targets[node], node, cost)
                links, size = ship_legs.links(node - far)
                cost_of, work = span_costs[graph.hubs[node - far][1]], work + size
                for span, others in links:
                    if (onward := cost + cost_of[span]) < total:
                        for other in others:
                            if onward < costs[to := near + other]:
                                costs[to] = onward
                                if (least := onward + per_second * seconds_to[to]) < total:
                                    steps[to] = span, node
                                    heappush(heap, (least, to, onward))
                continue
            groups = graph.groups_at[node - near] if node >= self._entered else (node,)
            work += 2 + len(groups) // 8
            for group in groups:
                if not (stops[group] and (cost < costs[group] or group == node)):
                    continue
                if group != node:
                    costs[group], steps[group] = cost, (None, node)
                if group in targets:
                    arrive(targets[group], group, cost)
                for hub in graph.hubs_of[group]:
                    if cost < costs[to := far + hub]:
                        costs[to], steps[to] = cost, (None, group)
                        heappush(heap, (cost + per_second * seconds_to[to], to, cost))
        ship_legs.effort.spend(work)
        return Tree(total, costs, steps, weights, seconds_to)
