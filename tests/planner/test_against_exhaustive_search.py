"""On small generated maps, a plan is as good as the best of every way there is."""

from fractions import Fraction
from functools import cache
from itertools import pairwise, product
from math import prod
from random import Random

import pytest
from msgspec.structs import replace

from astrogate.campaign.activities import plans
from astrogate.campaign.agenda.deadlines import commitments
from astrogate.campaign.jumps import plotting
from astrogate.campaign.order_types import Departure, PlanOrder
from astrogate.campaign.records.ship import RemainingCourse
from astrogate.campaign.records.viewer import GM
from astrogate.engine.resolution import add_ship, scratch_turn
from astrogate.errors import Refusal
from astrogate.galaxy.galaxy import Galaxy
from astrogate.galaxy.map_data import BANDS, Lane, Neighbours, Sector
from astrogate.galaxy.planner.effort import Effort
from astrogate.rules.contract import HouseRules
from astrogate.rules.places import DEVELOPMENTS, REGIONS, Place, Square
from astrogate.views.plans import plan_view

CHANCES = (0, 0.3, 0.6, 0.8, 0.9, 0.9, 0.99, 1)
SECTORS = ("Ash", "Ash (Inner)", "Birch", "Cedar", "Dawn")
ROUNDING = 1e-10


def generated_map(dice, worlds, across):
    def world(number):
        return Place(
            f"W{number}",
            str(Square(dice.randrange(across), 1 + dice.randrange(across))),
            sector=dice.choice((*SECTORS, None, None)),
            region=dice.choice(REGIONS),
            development=dice.choice(DEVELOPMENTS) if dice.random() < 0.2 else None,
        )

    systems = [world(number) for number in range(worlds - 1)]
    systems.append(replace(dice.choice(systems), name="Twin"))
    odd = dice.randrange(worlds * 3)
    if odd < worlds:
        systems[odd] = replace(systems[odd], **{dice.choice(("grid", "region")): None})
    names = [system.name for system in systems]
    lanes = [
        Lane(f"L{number}", tuple(dice.sample(names, 3)), dice.choice((None, 10, 20)))
        for number in range(dice.randrange(3))
    ]
    borders = [Sector.bordering(a, [b]) for a, b in pairwise(SECTORS) if dice.random() < 0.3]
    return Galaxy(systems, lanes, borders)


def some(dice, chance, **fields):
    return {field: value for field, value in fields.items() if dice.random() < chance}


def setting(dice, rules, galaxy, house, sheet, circumstances):
    origin, to, via, avoided = dice.sample(sorted(galaxy.systems), 4)
    turn = scratch_turn(rules, HouseRules(own=house), galaxy)
    order = {"ship": add_ship(turn, GM, {"from": origin, **sheet}), "to": to, **circumstances}
    order |= {"min_chance": dice.choice(CHANCES), **some(dice, 0.25, via=[via], avoid=[avoided])}
    return turn, plans.plan_inputs(turn, GM, PlanOrder.of(order)), order


def shown(turn, plan, order):
    return plan_view(plan, order, commitments(turn, GM, plan.inputs.ship, ()))


def unbeaten(ways):
    """Of pairs of a cost and a chance."""
    kept = []
    for cost, chance in sorted(ways, key=lambda way: (way[0], -way[1])):
        if not kept or chance > kept[-1][1] * (1 + ROUNDING / 100):
            kept.append((cost, chance))
    return kept


def by_the_ruling(ways, min_chance):
    least = min_chance * (1 - ROUNDING * (min_chance < 1))
    return next((way for way in ways if way[1] and way[1] >= least), ways[-1])


def every_d6_way(turn, inputs):
    """Each order is plotted as a real jump, with every useful amount of each kind of time."""
    galaxy, request, fields = inputs.galaxy, inputs.request, inputs.request.fields
    waypoints = [inputs.ship.location, *request.via, request.to]
    success = cache(
        lambda plot: turn.rules.odds(plots[plot], inputs.ship.vessel, turn.house)["success"]
    )
    plots = {}

    def jumps(origin, to, first, last, is_stop):
        order = {key: fields[key] for key in ("bonus", "posted", "trade_route") if key in fields}
        order |= {key: fields[key] for key in ("mass_shadow", "origin") if first and key in fields}
        order |= {key: fields[key] for key in ("destination",) if last and key in fields}
        ship = inputs.ship if first else replace(inputs.ship, remaining_courses={})
        for minutes, hours in [
            *product(range(0, 600, 60), [0]),
            *product((0, 600), range(0, 23, 2)),
        ]:
            added = {"calculation_minutes_added": minutes, "travel_hours_added": hours}
            try:
                plot = plotting.towards(
                    turn, GM, ship, origin, to, Departure.of(order | added)
                ).plot
            except Refusal:
                return
            if not is_stop or plot.distance["destination"]["charted"]:
                plots.setdefault(plot.dc, plot)
                yield plot.calculation_seconds + plot.travel_seconds, success(plot.dc)

    legs = cache(lambda *leg: unbeaten(jumps(*leg)))
    ways = [(0, 1.0)]
    for stage, (start, end) in enumerate(pairwise(waypoints)):
        stops = [
            it
            for key, it in galaxy.systems.items()
            if it not in (start, end) and key not in request.avoid
        ]
        reached, fresh = {}, {start: ways}
        while fresh:
            here, before = fresh.popitem()
            for there in (it for it in (*stops, end) if it != here):
                first, last = stage == 0 and here == start, there == end == request.to
                options = legs(here, there, first, last, there != end)
                old = reached.get(there, [])
                longer = [(a + b, p * q) for a, p in before for b, q in options]
                reached[there] = unbeaten(old + longer)
                if there != end and (new := set(reached[there]) - set(old)):
                    fresh[there] = [*fresh.get(there, ()), *new]
        ways = reached[end]
    return ways


def with_neighbours(galaxy, dice):
    """With fewer sectors too, so that many pairs are within one."""
    systems = [replace(it, sector=dice.choice(SECTORS[2:4])) for it in galaxy.systems.values()]
    pairs = [Neighbours(*dice.sample(galaxy.keys, 2), dice.choice(BANDS)) for _ in range(8)]
    return Galaxy(systems, galaxy.lanes.values(), galaxy.sectors.values(), neighbours=pairs)


def d6_case(seed, neighbours=False):
    dice = Random(seed)
    galaxy = generated_map(dice, 6, dice.choice((4, 6, 8)))
    galaxy = with_neighbours(galaxy, dice) if neighbours else galaxy
    house = {"wild_die": dice.choice(("explode", "explode", "drop", "off"))}
    house |= some(dice, 0.2, regions={"core": 120})
    sheet = {
        "astrogation": dice.choice(("2D", "3D+1", "4D", "5D+2", "7D")),
        "hyperdrive": Fraction(dice.choice((1, 2, 2, 4, 15)), dice.choice((2, 3))),
        **some(dice, 0.3, nav_computer=False, long_range_sensors=True),
        **some(dice, 0.3, private_charts=dice.sample(sorted(galaxy.systems), 3)),
        **some(dice, 0.1, drives={"main": dice.choice(("light_damage", "heavy_damage"))}),
    }
    facts = {"development": dice.choice(DEVELOPMENTS)}
    fields = some(dice, 0.15, mass_shadow=True, bonus=5, posted=False, trade_route=False)
    fields |= some(dice, 0.15, origin=facts, destination=facts)
    turn, inputs, order = setting(dice, "d6", galaxy, house, sheet, fields)
    if dice.random() < 0.3:
        sectors = dice.randrange(4)
        left = {
            "proximity": "rest_of_the_way",
            "hours": "9/2",
            "sectors": sectors,
            "region": "core",
        }
        remaining_courses = {dice.choice(sorted(galaxy.systems)): RemainingCourse(left)}
        inputs = inputs._replace(ship=replace(inputs.ship, remaining_courses=remaining_courses))
    return turn, inputs, order


def check_d6(seed, neighbours=False):
    turn, inputs, order = d6_case(seed, neighbours)
    ways = every_d6_way(turn, inputs)
    if not ways:
        with pytest.raises(Refusal):
            plans.work_out(inputs, Effort())
        return 0
    plan = shown(turn, plans.work_out(inputs, Effort()), order)
    seconds, chance = by_the_ruling(ways, order["min_chance"])
    assert plan["exhaustive"] and plan["chance"] == pytest.approx(chance, rel=ROUNDING), seed
    if chance:
        assert plan["total_seconds"] == seconds, seed
    assert plan["meets_min_chance"] == (0 < chance >= order["min_chance"]), seed
    for other in plan["alternatives"]:
        assert other["total_seconds"] == by_the_ruling(ways, other["chance"])[0], seed
    return len(plan["legs"])


def test_a_d6_plan_is_the_quickest_that_reaches_the_chance():
    legs = [check_d6(seed) for seed in range(80)]
    assert sum(count > 2 for count in legs) >= 10


def test_a_d6_plan_goes_by_stored_neighbours_whether_they_are_nearer_or_further():
    legs = [check_d6(seed, neighbours=True) for seed in range(60)]
    assert sum(count > 1 for count in legs) >= 10


def test_a_d6_plan_with_a_time_limit_is_the_safest_that_is_in_time():
    compromises = 0
    for seed in range(40):
        turn, inputs, order = d6_case(seed)
        ways = [way for way in every_d6_way(turn, inputs) if way[1]]
        for seconds, _ in Random(seed).sample(ways, min(3, len(ways))):
            for limit in (seconds, seconds - 1):
                in_time = [way for way in ways if way[0] <= limit]
                best = in_time[-1] if in_time else by_the_ruling(ways, order["min_chance"])
                plan = plans.work_out(inputs._replace(most_seconds=limit), Effort())
                assert plan.exhaustive, seed
                assert plan.best.seconds == best[0], seed
                assert plan.best.chance == pytest.approx(best[1], rel=ROUNDING), seed
                compromises += best not in (ways[0], ways[-1])
    assert compromises > 100


def every_saga_way(turn, inputs):
    """The jumps, chance and stops at systems of each way to cut the trip into hops."""
    request, ship = inputs.request, inputs.ship
    waypoints = [ship.location, *request.via, request.to]

    def plot(origin, to, **fields):
        return plotting.towards(turn, GM, ship, origin, to, Departure.of(fields)).plot

    @cache
    def between(origin, to):
        return plot(origin, to).distance["squares"] if origin.grid and to.grid else 1000

    @cache
    def success(squares, first):
        fields = {k: v for k, v in request.fields.items() if first or k in ("bonus", "slowed_days")}
        plotted = plot(ship.location, request.to, squares=squares, **fields)
        return Fraction(str(turn.rules.odds(plotted, ship.vessel, turn.house)["success"]))

    def cuts(anchor, gone, end):
        """From `gone` squares past the last system."""
        left = between(anchor, end) - gone
        yield (left,), 0
        for hop in range(1, left):
            for rest, systems in cuts(anchor, gone + hop, end):
                yield (hop, *rest), systems
            for key, system in inputs.galaxy.systems.items():
                on_the_way = (
                    between(anchor, system) == gone + hop and between(system, end) == left - hop
                )
                if on_the_way and key not in request.avoid:
                    yield from (((hop, *rest), n + 1) for rest, n in cuts(system, 0, end))

    for stages in product(*(set(cuts(start, 0, end)) for start, end in pairwise(waypoints))):
        hops = [hop for cut, _ in stages for hop in cut]
        chance = prod(success(hop, number == 0) for number, hop in enumerate(hops))
        yield len(hops), chance, sum(systems for _, systems in stages) + len(stages)


def check_saga(seed):
    dice = Random(seed)
    galaxy = generated_map(dice, 12, 5)
    house = {"diagonals": dice.choice(("double", "double", "single"))}
    sheet = {"astrogation": dice.randrange(-2, 9), "hyperdrive": Fraction(dice.randrange(3, 16), 3)}
    fields = some(dice, 0.2, in_combat=True, moving=True, rushed=1, bonus=2, slowed_days=3)
    turn, inputs, order = setting(dice, "saga", galaxy, house, sheet, fields)
    if not all(
        place.grid for place in (inputs.ship.location, *inputs.request.via, inputs.request.to)
    ):
        with pytest.raises(Refusal, match="no square"):
            plans.work_out(inputs, Effort())
        return 0
    ways = list(every_saga_way(turn, inputs))
    jumps, chance = by_the_ruling(unbeaten(way[:2] for way in ways), order["min_chance"])
    legs = (plan := plans.work_out(inputs, Effort()).best).legs
    assert (len(legs), plan.chance) == (jumps, pytest.approx(float(chance))), seed
    if chance:
        most_systems = max(way[2] for way in ways if way[:2] == (jumps, chance))
        assert sum(leg.course.to.kind == "system" for leg in legs) == most_systems, seed
    return len(legs)


def test_a_saga_plan_has_the_fewest_jumps_then_the_best_chance_then_the_most_systems():
    legs = [check_saga(seed) for seed in range(120)]
    assert sum(count > 2 for count in legs) >= 20


def test_a_search_that_is_cut_short_still_gives_a_plan_and_says_so():
    turn = scratch_turn("d6", HouseRules(), None)
    order = {"ship": add_ship(turn, GM, {"from": "Coruscant", "astrogation": "4D"}), "to": "Hoth"}
    inputs = plans.plan_inputs(turn, GM, PlanOrder.of(order))
    whole = Effort()
    assert plans.work_out(inputs, whole, alternatives=False).exhaustive
    cut_short = shown(turn, plans.work_out(inputs, Effort(whole.spent - 1), False), order)
    assert not cut_short["exhaustive"] and "cut short" in cut_short["summary"]
    assert cut_short["meets_min_chance"]
