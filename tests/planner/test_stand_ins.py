"""Leaving out the sectors that have a stand-in changes no plan."""

from random import Random

from msgspec.structs import replace

from astrogate.campaign.activities import plans
from astrogate.galaxy.galaxy import Galaxy
from astrogate.galaxy.map_data import BANDS, Lane, Neighbours
from astrogate.galaxy.planner.d6 import map_graph
from astrogate.galaxy.planner.effort import Effort
from astrogate.rules.places import Place, Square
from tests.planner.test_against_exhaustive_search import setting, some


def crowded_map(dice):
    """Many small sectors along one row, so that most have a stand-in."""
    systems = []
    for sector in range(30):
        column = dice.randrange(8)
        for _ in range(dice.randint(1, 3)):
            grid = str(Square(column + dice.randrange(2), 1))
            region, charted = dice.choice(("core", "outer_rim")), dice.random() < 0.9
            systems.append(
                Place(f"W{len(systems)}x", grid, "system", f"S{sector}", region, None, charted)
            )
    names = [system.name for system in systems]
    return Galaxy(systems, [Lane("Run", tuple(dice.sample(names, 4)))], (), dice.sample(names, 5))


def with_neighbours(galaxy, dice):
    """Fewer and wider sectors, in which a hop between neighbours is often worth making."""
    systems = [
        replace(it, sector=f"S{it.square.column // 2}{dice.choice('ab')}")
        for it in galaxy.systems.values()
    ]
    plain = Galaxy(systems)
    among = [*(keys for keys in plain.keys_by_sector.values() if keys[1:]), plain.keys]
    bands = ("adjacent_system", "across_sector", *BANDS)
    pairs = [Neighbours(*dice.sample(dice.choice(among), 2), dice.choice(bands)) for _ in range(40)]
    return Galaxy(systems, galaxy.lanes.values(), (), galaxy.hidden, neighbours=pairs)


def planned(seed):
    dice = Random(seed)
    galaxy = crowded_map(dice)
    galaxy = with_neighbours(galaxy, dice) if seed >= 80 else galaxy
    sheet = {"astrogation": dice.choice(("2D", "4D")), "long_range_sensors": True}
    sheet |= some(dice, 0.3, private_charts=dice.sample(sorted(galaxy.systems), 5))
    _, inputs, _ = setting(dice, "d6", galaxy, {}, sheet, some(dice, 0.3, mass_shadow=True))
    avoid = set(dice.sample(sorted(galaxy.systems), 12)) if seed % 2 else set()
    avoid -= {place.key for place in (inputs.request.to, *inputs.request.via)}
    inputs = inputs._replace(request=replace(inputs.request, avoid=tuple(sorted(avoid))))
    best = plans.work_out(inputs, Effort(), alternatives=False).best
    plots = [leg.course.plot for leg in best.legs]
    return sum(it.calculation_seconds + it.travel_seconds for it in plots), round(best.chance, 10)


def test_plans_are_as_good_as_with_every_sector(monkeypatch):
    left_out, stand_ins = [], map_graph.stand_ins

    def counted(sectors, offers):
        kept = stand_ins(sectors, offers)
        left_out.append(len(sectors) - len(kept))
        return kept

    monkeypatch.setattr(map_graph, "stand_ins", counted)
    with_stand_ins = [planned(seed) for seed in range(160)]
    assert sum(left_out) > 5 * 80
    monkeypatch.setattr(map_graph, "stand_ins", lambda sectors, offers: {})
    monkeypatch.setattr(map_graph.MapGraph, "_with_a_better_twin", lambda graph: ())
    assert with_stand_ins == [planned(seed) for seed in range(160)]
