"""Giving a campaign a fleet and a past, through the API."""

from bench.common import add_ships, say
from bench.load import request, send_all

ENDS = ("Corellia", "Coruscant")


def fly_rounds(port, token, ships, rounds):
    """Every ship shuttles between two worlds. Each jump leaves one trace and two events."""
    names = [f"Ship-{number}" for number in range(ships)]
    add_ships(port, [(token, name) for name in names], astrogation=40, hyperdrive=0.1)
    for number in range(rounds):
        order = {"to": ENDS[number % 2]}
        orders = [{"ship": name, "posted": at % 4 > 0, **order} for at, name in enumerate(names)]
        send_all(port, [request("POST", "/v1/jumps", token, order) for order in orders])
        send_all(port, [request("POST", "/v1/clock/advance?wait=30", token, {"by": "1d"})], 1)
        if ships >= 1000:
            say(f"  history: {(number + 1) * ships:,} of {rounds * ships:,} jumps")
    return names
