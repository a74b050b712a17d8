"""The limit on a process's open files, which counts each of its connections."""

import resource
from contextlib import suppress

from astrogate import defaults


def raise_open_file_limit() -> int:
    """Raise the limit, and give the new one. Many shells start at 1,024 or 256."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS may refuse, although it calls the hard limit infinite.
    with suppress(ValueError):
        wanted = defaults.OPEN_FILES if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
