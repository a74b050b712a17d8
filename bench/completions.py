"""Completions in a large campaign: `python -m bench.completions`."""

from urllib.parse import quote

from astrogate import limits
from bench.common import FULL_MAP, Row, new_campaigns, show, skipped, stack
from bench.maps import Timed, p95, tenfold
from bench.plans import cpu_ms

TYPED = (
    "jump Raider 17 3 to Nal Hutta unposted",
    "quote falcon to tatoine via Naboo, Kessel",
    "on day 20 voyage Raider 4 2 to Ord Mantell",
    "where is Corellia",
    "system Keep at R-16 sector Arkanis secret",
)
"""Each is asked for letter by letter."""
WING = limits.SHIPS_AT_ONCE
ROUNDS = 3


def completions(api, gm):
    paths = [f"/v1/completions?text={quote(it[:n])}" for it in TYPED for n in range(len(it) + 1)]
    for path in paths:
        gm("GET", path)
    before = cpu_ms(api)
    times = [gm("GET", path) for path in paths * ROUNDS]
    cpu = (cpu_ms(api) - before) / len(times)
    return f"p95 {p95(times):.1f} ms, mean CPU {cpu:.1f} ms"


def measure():
    if not FULL_MAP.exists():
        return [skipped("Completions", FULL_MAP)]
    with stack(processes=1, ASTROGATE_RATE_LIMIT="0", ASTROGATE_QUOTA_BYTES="0") as ours:
        gm = Timed(ours.api, *new_campaigns(ours.port, 1))
        gm("PUT", "/v1/galaxy", tenfold(FULL_MAP.read_bytes()))
        gm("PUT", "/v1/ships/Falcon", {"location": "Coruscant", "party": True})
        for wing in range(1, limits.SHIPS // WING + 1):
            fleet = {"name": f"Raider {wing}", "count": WING - (wing == 2), "location": "Hoth"}
            gm("POST", "/v1/ships", fleet)
        return [
            Row("A completion, with 10,000 ships and 67,570 systems", completions(ours.api, gm))
        ]


if __name__ == "__main__":
    show(measure())
