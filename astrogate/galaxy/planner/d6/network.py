"""One ship's ways through the atlas, from each waypoint to the next."""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from astrogate.galaxy.planner.d6.fares import Fare
from astrogate.galaxy.planner.d6.tariff import Tariff
from astrogate.rules.places import Place

FAR = 1 << 200
START, END = -1, -2

Step = tuple[Fare | None, int]
"""A leg, or none where the ship stays put, and the node that it leads to."""


class Prices(dict[Fare, int]):
    """Each fare at its best, when time and risk are weighed together as one number."""

    def __init__(self, a_second: int, a_risk: int) -> None:
        self.a_second, self.a_risk = a_second, a_risk

    def of(self, seconds: int, risk: int) -> int:
        return self.a_second * seconds + self.a_risk * risk

    def __missing__(self, fare: Fare) -> int:
        a_second, a_risk = self.a_second, self.a_risk
        care = min([a_second * seconds + a_risk * risk for seconds, risk, _ in fare.cares])
        price = self[fare] = a_second * fare.seconds + care
        return price


class Tree(NamedTuple):
    """The cheapest ways to a stage's end, at one set of prices."""

    total: int
    """From the stage's start. Nodes that are further than this were not searched."""
    costs: list[int]
    steps: dict[int, Step]

    def at_least(self, node: int) -> int:
        return self.total if node == START else min(self.total, self.costs[node])


class Stage:
    """Its nodes are the groups, then each gate as it is entered, then each as it is left."""

    def __init__(self, tariff: Tariff, number: int) -> None:
        self._tariff, self._atlas = tariff, tariff.atlas
        self.end = tariff.trip.waypoints[number + 1]
        self.stops: list[Place | None] = tariff.stops(number)
        """The world to stop at in each group, if it has one that will do."""
        self._direct = tariff.direct(number)
        self._first = tariff.first_legs(number, self.stops)
        self._last = tariff.last_legs(number)
        self._entered = len(self.stops)
        self._left = self._entered + len(self._atlas.gates)

    def onward(self, node: int) -> Iterator[Step]:
        atlas = self._atlas
        if node == START:
            yield from ((fare, END) for fare in self._direct)
            yield from ((fare, group) for group, fares in self._first.items() for fare in fares)
        elif node < self._entered:
            yield from ((None, self._left + gate) for gate in atlas.gates_of[node])
        elif node < self._left:
            groups = atlas.groups_at[node - self._entered]
            yield from ((None, group) for group in groups if self.stops[group])
        else:
            gate = node - self._left
            yield from ((fare, END) for fare in self._last.get(gate, ()))
            for fare, others in self._tariff.legs(gate)[0]:
                yield from ((fare, self._entered + other) for other in others)

    def tree(self, prices: Prices) -> Tree:
        """Dijkstra's search, backwards. Between stops, a leg costs the same in both directions."""
        atlas, legs, spend = self._atlas, self._tariff.legs, self._tariff.effort.spend
        entered, left, stops, first = self._entered, self._left, self.stops, self._first
        at_group, entering = [FAR] * entered, [FAR] * len(atlas.gates)
        leaving = entering.copy()
        steps: dict[int, Step] = {}
        total = FAR
        for fare in self._direct:
            if prices[fare] < total:
                total, steps[START] = prices[fare], (fare, END)
        for gate, fares in self._last.items():
            fare = min(fares, key=prices.__getitem__)
            leaving[gate], steps[left + gate] = prices[fare], (fare, END)
        heap = [(leaving[gate], gate) for gate in self._last]
        heapify(heap)
        spend(len(heap) + entered // 50)
        while heap and heap[0][0] < total:
            cost, gate = heappop(heap)
            if cost > leaving[gate]:
                continue
            work = 1
            for group in atlas.groups_at[gate]:
                if at_group[group] is not FAR or not stops[group]:
                    continue
                at_group[group], steps[group] = cost, (None, left + gate)
                work += 1
                for fare in first.get(group, ()):
                    if cost + prices[fare] < total:
                        total, steps[START] = cost + prices[fare], (fare, group)
                for door in atlas.gates_of[group]:
                    if entering[door] is not FAR:
                        continue
                    entering[door], steps[entered + door] = cost, (None, group)
                    links, weight = legs(door)
                    work += weight
                    for fare, others in links:
                        if (dearer := cost + prices[fare]) < total:
                            for other in others:
                                if dearer < leaving[other]:
                                    leaving[other] = dearer
                                    steps[left + other] = fare, entered + door
                                    heappush(heap, (dearer, other))
            spend(work)
        return Tree(total, at_group + entering + leaving, steps)
