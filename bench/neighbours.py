"""What 1,000 stored neighbours and a crew's own charts add to a D6 plan on the 6,757-row map.

Run `python -m bench.neighbours`. The same trips are planned on each map in turn, in this process,
and timed by the least CPU time of three tries.
The neighbours either crowd the 50 largest sectors, or are scattered over all of them.
"""

import sys
from fractions import Fraction
from random import Random
from statistics import mean, median
from time import process_time

from astrogate.campaign.activities import plans
from astrogate.campaign.order_types import PlanOrder
from astrogate.campaign.records.viewer import GM
from astrogate.engine.resolution import add_ship, scratch_turn
from astrogate.galaxy.files.importing import import_map
from astrogate.galaxy.galaxy import Galaxy
from astrogate.galaxy.map_data import BANDS, Lane, Neighbours
from astrogate.galaxy.planner.effort import Effort
from astrogate.rules.contract import HouseRules
from bench.common import FULL_MAP
from bench.plans import PLANS, SEED, SHEETS

TRIES = 3
PAIRS, HIDDEN, CHARTED = 1000, 40, 20


def with_secrets(galaxy, pairs_a_sector, random):
    """The map with neighbours and secrets, and the names of the crew's charts."""
    sectors = [keys for keys in galaxy.keys_by_sector.values() if len(keys) > 1]
    sectors.sort(key=len, reverse=True)
    pairs = {}
    while len(pairs) < PAIRS:
        keys = random.choice(sectors[: PAIRS // pairs_a_sector])
        pairs[*sorted(random.sample(keys, 2))] = random.choice(BANDS[1:4])
    neighbours = [Neighbours(*pair, band) for pair, band in pairs.items()]
    hidden = random.sample(galaxy.keys, HIDDEN)
    lanes = [*galaxy.lanes.values(), Lane("Ghost Run", tuple(hidden[:5]), private=True)]
    made = Galaxy(galaxy.systems, lanes, hidden=hidden, neighbours=neighbours)
    return made, ["Ghost Run", *hidden[:CHARTED]]


def plan_ms(galaxy, charts, origin, to, sheet):
    turn = scratch_turn("d6", HouseRules(), galaxy)
    ship = add_ship(turn, GM, {"from": origin, "private_charts": charts, **sheet})
    start = process_time()
    plans.work_out(plans.plan_inputs(turn, GM, PlanOrder.of({"ship": ship, "to": to})), Effort())
    return 1000 * (process_time() - start)


def main():
    if not FULL_MAP.exists():
        sys.exit("Skipped: ../shared/galaxy is absent.")
    random, plain = Random(SEED), import_map(FULL_MAP.read_bytes()).galaxy
    maps = {
        "none": (plain, []),
        "in 50 sectors": with_secrets(plain, 20, random),
        "scattered": with_secrets(plain, 1, random),
    }
    hidden = {key for galaxy, _ in maps.values() for key in galaxy.hidden}
    worlds = [key for key in plain.keys if key not in hidden]
    times = {name: [] for name in maps}
    for _ in range(PLANS + 1):
        (origin, to), sheet = random.sample(worlds, 2), SHEETS["d6"](random)
        sheet["hyperdrive"] = Fraction(sheet["hyperdrive"])
        for name, (galaxy, charts) in maps.items():
            tries = TRIES if times[name] else 1
            times[name].append(
                min(plan_ms(galaxy, charts, origin, to, sheet) for _ in range(tries))
            )
    print(f"{'neighbours':<16}{'first ms':>10}{'median ms':>11}{'mean ms':>9}{'against none':>14}")
    for name, (first, *rest) in times.items():
        ratio = mean(rest) / mean(times["none"][1:])
        print(f"{name:<16}{first:>10.0f}{median(rest):>11.1f}{mean(rest):>9.1f}{ratio:>13.2f}x")


if __name__ == "__main__":
    main()
