"""The table of headline figures: `python -m bench [CHECKOUT]`. Each part also runs alone.

The parts in absolute time also measure CHECKOUT, such as a release, which needs its own `.venv`.
"""

import sys
import time
import traceback
from importlib import import_module

from bench.common import Row, python_of, say, show

PARTS = "orders arrivals latency pursuits followers undo large_maps console convoys timetables"
PARTS += " notes startup completions scale growth discord_bot"
IN_ABSOLUTE_TIME = {"latency", "pursuits", "followers", "undo", "large_maps", "console"}
FAILED = "failed: see the traceback above"


def rows_of(part, *checkout):
    """A part that fails gives one row, which says so."""
    started = time.monotonic()
    try:
        rows = import_module(f"bench.{part}").measure(*checkout)
    except Exception:
        traceback.print_exc()
        rows = [Row(f"bench.{part}", FAILED)]
    for row in rows:
        say(f"  {row.what}: {row.result}")
    say(f"  took {time.monotonic() - started:.0f} s")
    return rows


def main(checkout=None):
    if checkout and not python_of(checkout).exists():
        sys.exit(f"There is no {python_of(checkout)}. Give a checkout that has a .venv.")
    parts, table = PARTS.split(), []
    try:
        for number, part in enumerate(parts, 1):
            say(f"[{number}/{len(parts)}] bench.{part}")
            rows, theirs = rows_of(part), {}
            if checkout and part in IN_ABSOLUTE_TIME:
                say(f"  the same on {checkout}")
                theirs = dict(rows_of(part, checkout))
            for row in rows:
                other = theirs.get(row.what, theirs.get(f"bench.{part}", ""))
                table.append((*row, other) if checkout else row)
    finally:
        # After Ctrl+C too, so that what has been measured is kept.
        show(table, ("What", "Result", "The other checkout") if checkout else ("What", "Result"))
    if any(FAILED in row for row in table):
        sys.exit("Some parts failed.")


if __name__ == "__main__":
    main(*sys.argv[1:])
