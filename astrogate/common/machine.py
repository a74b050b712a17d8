"""What a process asks of its machine: whether it has slept, and how many files it may open."""

import resource
import time
from contextlib import suppress

from astrogate import defaults


def sleep_mark() -> float:
    """A number that is the same in every process, until the machine sleeps or its clock is set."""
    return time.time() - time.monotonic()


def has_slept(mark: float) -> bool:
    return abs(sleep_mark() - mark) > defaults.SHORTEST_SLEEP_SECONDS


def raise_open_file_limit() -> int:
    """Raise the limit, and give the new one. Many shells start at 1,024 or 256."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS may refuse, although it calls the hard limit infinite.
    with suppress(ValueError):
        wanted = defaults.OPEN_FILES if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
