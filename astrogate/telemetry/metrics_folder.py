"""The folder through which the processes of one server add up their metrics.

prometheus_client's own way of sharing maps files into memory, and so kills a process with SIGBUS
when their disk fills. Here each process saves a plain file, and a failure costs only fresh counts.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from secrets import token_hex
from shutil import rmtree
from tempfile import mkdtemp

FOLDER_VARIABLE = "ASTROGATE_METRICS_FOLDER"


@contextmanager
def shared_counts() -> Iterator[None]:
    """Gives the processes started inside it a folder for their counts, which outlive them."""
    if FOLDER_VARIABLE in os.environ:
        yield
        return
    owner = os.getpid()
    os.environ[FOLDER_VARIABLE] = folder = mkdtemp(prefix="astrogate-counts-")
    try:
        yield
    finally:
        # A forked process leaves by this way too.
        if os.getpid() == owner:
            del os.environ[FOLDER_VARIABLE]
            rmtree(folder, ignore_errors=True)


def save(counts: bytes) -> None:
    if own := _own_file(os.getpid()):
        with suppress(OSError):
            draft = own.with_suffix(".new")
            draft.write_bytes(counts)
            draft.replace(own)


def saved_by_others() -> list[bytes]:
    own = _own_file(os.getpid())
    return [each.read_bytes() for each in own.parent.glob("*.json") if each != own] if own else []


@cache
def _own_file(process: int) -> Path | None:
    # A later process may get the same number, and must not replace these counts.
    folder = os.environ.get(FOLDER_VARIABLE)
    return Path(folder, f"{process}-{token_hex(4)}.json") if folder else None
