"""Mending what a power cut leaves at the end of Redis's append-only file."""

import os
import shutil
import time
from pathlib import Path

import click

from astrogate.limits import KIB

BLOCK = 64 * KIB
SNAPSHOT_MARKS = (b"REDIS", b"VALKE")


def mend_zero_tails(redis_folder: Path) -> None:
    """Removes the zeros that end a file which grew before its data reached the disk.

    They stand for a write that was never synced, and so never acknowledged. Redis refuses them,
    but itself drops the half-written command that may come before them.
    """
    for path in redis_folder.glob("**/*.aof"):
        size, length = path.stat().st_size, _length_without_zeros(path)
        if length == size:
            continue
        copy = redis_folder / f"{path.name}.{time.strftime('%Y%m%d-%H%M%S')}.damaged"
        try:
            shutil.copyfile(path, copy)
        except OSError as error:
            copy.unlink(missing_ok=True)
            raise click.ClickException(
                f"{path} needs mending after a power cut, but no copy of it could be kept first: "
                f"{error.strerror}. Free {size // KIB + 1:,} KiB on that disk, and start again."
            ) from None
        os.truncate(path, length)
        click.echo(
            f"The game's data ended in {size - length:,} empty bytes, as a power cut leaves it. "
            f"Astrogate has removed them, and kept the file as it was in {copy}.",
            err=True,
        )


def _length_without_zeros(path: Path) -> int:
    with path.open("rb") as file:
        is_snapshot = file.read(5) in SNAPSHOT_MARKS
        end = file.seek(0, os.SEEK_END)
        # A restored backup ends in a checksum, whose last byte may well be zero.
        while end and not is_snapshot:
            start = file.seek(max(0, end - BLOCK))
            if data := file.read(end - start).rstrip(b"\0"):
                return start + len(data)
            end = start
    return end
