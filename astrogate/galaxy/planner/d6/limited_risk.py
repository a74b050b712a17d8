"""The quickest path within a limit on risk, or the safest within one on time, found exactly.

Giving risk a weight turns the question into a plain shortest path. Each weight tried gives a
plan that no other beats in both time and risk, and for every node a least time in which the rest
of the trip can be flown within the limit (a Lagrangian bound). An A* search over pairs of time and
risk then needs to look at only the few paths that those bounds leave open.
"""

from collections.abc import Callable
from functools import cache
from heapq import heappop, heappush
from itertools import accumulate, count
from typing import NamedTuple

from astrogate.common.durations import HOUR
from astrogate.galaxy.planner.d6.leg_costs import AddedTime, LegCost
from astrogate.galaxy.planner.d6.ship_legs import ShipLegs
from astrogate.galaxy.planner.d6.shortest_paths import (
    END,
    START,
    UNREACHED,
    Edge,
    Stage,
    Tree,
    Weights,
)
from astrogate.galaxy.planner.trip import Hop

OVERRIDING_WEIGHT = 1 << 70
TIE_MODULUS, RANK_A_STEP = 1_000_000_007, 1 << 42
CLOSE_ENOUGH = 4 * HOUR
"""With bounds this near a known plan, the A* search is quicker than trying another weight."""

Leg = tuple[LegCost, AddedTime] | None
"""None where the ship stays put."""


class Path(NamedTuple):
    """A trip so far: its latest step, and the path before that."""

    cost: int
    """In seconds."""
    risk: int
    rank: int = 0
    """Breaks a tie: fewer legs first, then by a hash, so that the weights tried do not matter."""
    stage: int = 0
    node: int = START
    before: "Path | None" = None
    leg: Leg = None

    def then(self, node: int, leg: Leg) -> "Path":
        seconds, risk = _cost_of(leg)
        stage, node = (self.stage + 1, START) if node == END else (self.stage, node)
        rank = self.rank + RANK_A_STEP + pow(hash((stage, node, seconds)), 3, TIE_MODULUS)
        return Path(self.cost + seconds, self.risk + risk, rank, stage, node, self, leg)


START_OF_TRIP = Path(0, 0)


class Bound:
    """What the rest of the trip costs at least, at one set of weights."""

    def __init__(self, weights: Weights, trees: list[Tree]) -> None:
        self.weights, self.trees = weights, trees
        self._later = [*accumulate((tree.total for tree in reversed(trees)), initial=0)][::-1]

    def after(self, stage: int) -> int:
        return self._later[stage + 1]

    def rest(self, stage: int, node: int) -> int:
        if node == START:
            return self._later[stage]
        return self.trees[stage].at_least(node) + self._later[stage + 1]

    def least_seconds(self, path: Path, most_risk: int) -> int:
        spare = self.weights.per_risk * (most_risk - path.risk) - self.rest(path.stage, path.node)
        return path.cost + max(0, -(spare // self.weights.per_second))

    def least_risk(self, path: Path, most_seconds: int) -> int:
        spare = self.weights.per_second * (most_seconds - path.cost)
        spare -= self.rest(path.stage, path.node)
        return path.risk + max(0, -(spare // self.weights.per_risk))


class Search:
    def __init__(self, ship_legs: ShipLegs) -> None:
        self._effort = ship_legs.effort
        self._stages = [Stage(ship_legs, number) for number in range(len(ship_legs.trip.stages))]
        self._bounds: list[Bound] = []
        self.known: list[Path] = []
        """Whole trips."""

    def safest(self) -> Path | None:
        return self._cheapest(Weights(1, OVERRIDING_WEIGHT))

    def best_known(self, most_risk: int) -> Path | None:
        """The quickest within the limit, or else the safest."""
        return min(self.known, key=lambda it: (max(it.risk, most_risk), *it[:2]), default=None)

    def tighten_bounds(self, most_risk: int, most_tries: int = 100) -> None:
        """Try the weights at which the plans on either side of the limit cost the same."""
        for _ in range(most_tries):
            safe = self.best_known(most_risk)
            assert safe
            least = max(bound.least_seconds(START_OF_TRIP, most_risk) for bound in self._bounds)
            if safe.cost - least <= CLOSE_ENOUGH:
                return
            bolder = (path for path in self.known if path.risk > most_risk)
            if not (bold := min(bolder, key=lambda path: path.risk, default=None)):
                self._cheapest(Weights(OVERRIDING_WEIGHT, 1))
                continue
            if not self._find_between(safe, bold):
                return

    def safest_in_time(self, most_seconds: int) -> Path | None:
        """The safest path within that time. None if even the quickest takes longer."""
        safe = self.safest()
        if not safe or safe.cost <= most_seconds:
            return safe
        bold = self._cheapest(Weights(OVERRIDING_WEIGHT, 1))
        if not bold or bold.cost > most_seconds:
            return None
        while found := self._find_between(safe, bold):
            safe, bold = (safe, found) if found.cost <= most_seconds else (found, bold)

        def safest_first(path: Path, least_seconds: int) -> tuple[int, int]:
            return max([each.least_risk(path, most_seconds) for each in self._bounds]), path.cost

        return self._a_star(most_seconds, bold.risk, safest_first)

    def quickest(self, most_risk: int) -> Path:
        """Of equally quick plans, the safest. One within the limit must be known."""
        best = self.best_known(most_risk)
        assert best
        return self._a_star(best.cost, most_risk, lambda path, least: (least, path.risk))

    def _find_between(self, safe: Path, bold: Path) -> Path | None:
        """A path that beats both, at the weights at which they cost the same."""
        weights = Weights(bold.risk - safe.risk, safe.cost - bold.cost)
        found = self._cheapest(weights)
        is_better = found and weights.of(found.cost, found.risk) < weights.of(safe.cost, safe.risk)
        return found if is_better else None

    def _a_star(
        self, most_seconds: int, most_risk: int, priority: Callable[[Path, int], tuple[int, int]]
    ) -> Path:
        """The first by priority of the paths within both limits, of which one must be known."""
        start = START_OF_TRIP
        bounds = sorted(self._bounds, key=lambda each: -each.least_seconds(start, most_risk))
        tightest, weights = bounds[0], bounds[0].weights
        most_cost = weights.of(most_seconds, most_risk)

        @cache
        def steps_from(stage: int, node: int) -> list[tuple[int, Edge]]:
            tree = tightest.trees[stage]
            so_far = weights.per_second * tree.seconds_to[node] if node != START else 0
            return self._stages[stage].steps_within(tree, node, most_cost - so_far)

        @cache
        def bounds_at(stage: int, node: int) -> list[tuple[int, int, int]]:
            return [
                (it.weights.per_second, it.weights.per_risk, it.rest(stage, node)) for it in bounds
            ]

        reached: dict[tuple[int, int], list[Path]] = {}
        heap, order = [(0, 0, 0, 0, start)], count(1)
        while (path := heappop(heap)[-1]).stage < len(self._stages):
            earlier = reached.setdefault((path.stage, path.node), [])
            work = 2 + len(earlier) // 4
            if not any(each.cost <= path.cost and each.risk <= path.risk for each in earlier):
                earlier.append(path)
                room = most_cost - weights.of(path.cost, path.risk) - tightest.after(path.stage)
                for least_cost, (leg_cost, node) in steps_from(path.stage, path.node):
                    if least_cost > room:
                        break
                    for leg in _options_within(leg_cost, weights, room - least_cost):
                        work += len(bounds)
                        seconds, risk = _cost_of(leg)
                        spare_risk = most_risk - path.risk - risk
                        rest = [
                            (per_risk * spare_risk - cost) // per_second
                            for per_second, per_risk, cost in bounds_at(path.stage, node)
                        ]
                        least = path.cost + seconds - min(0, *rest)
                        if least <= most_seconds and spare_risk >= 0:
                            longer = path.then(node, leg)
                            first = priority(longer, least)
                            heappush(heap, (*first, longer.rank, next(order), longer))
            self._effort.spend(work)
        self.known.insert(0, path)
        return path

    def hops(self, path: Path) -> list[Hop]:
        hops, to = [], None
        while path.before:
            stage = self._stages[path.before.stage]
            if path.node < len(stage.stops):
                to = stage.end if path.node == START else stage.stops[path.node]
            if path.leg:
                leg_cost, added_time = path.leg
                assert to
                hops.append(Hop(leg_cost.to or to, leg_cost.fields | added_time.fields))
            path = path.before
        return hops[::-1]

    def _cheapest(self, weights: Weights) -> Path | None:
        trees = [stage.tree(weights) for stage in self._stages]
        if any(tree.total is UNREACHED for tree in trees):
            return None
        self._bounds.append(Bound(weights, trees))
        path = START_OF_TRIP
        for stage, tree in zip(self._stages, trees, strict=True):
            for leg_cost, node in stage.way(tree):
                path = path.then(node, _options_within(leg_cost, weights, 0)[-1])
        self.known.append(path)
        return path


def _cost_of(leg: Leg) -> tuple[int, int]:
    return (leg[0].seconds + leg[1].seconds, leg[1].risk) if leg else (0, 0)


def _options_within(leg_cost: LegCost | None, weights: Weights, spare: int) -> list[Leg]:
    """The ways to add time to a leg that cost at most that much more than the cheapest."""
    if not leg_cost:
        return [None]
    most = weights[leg_cost] + spare - weights.per_second * leg_cost.seconds
    return [(leg_cost, it) for it in leg_cost.options if weights.of(it.seconds, it.risk) <= most]
