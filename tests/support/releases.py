"""What each release shipped. `python -m tests.support.releases COMMIT` prints a new row."""

import sys
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from astrogate import __version__
from astrogate.store.format import FORMAT_VERSION

ROOT = Path(__file__).parents[2]


class Release(NamedTuple):
    commit: str
    format: int
    clients: str
    """The digest of `clients/`."""
    fixtures: str
    """The digest of its format's folder in `tests/archive/`."""


RELEASES = {
    "0.1.0": Release("9267ea9", 1, "3d868a566f6c1b9d", "ef15389817d86ced"),
    "0.2.0": Release("946da55", 2, "3638ff468dd1fbd2", "6eb0877bb8b732a1"),
}
RELEASED_FORMATS = sorted({release.format for release in RELEASES.values()})


def fixtures_of(stored_format):
    return ROOT / "tests" / "archive" / f"format-{stored_format}"


def digest(folder):
    """Of the files' names and contents, whatever line endings a checkout has given them."""
    total = sha256()
    for file in sorted(folder.rglob("[!.]*")):
        if file.is_file():
            content = file.read_bytes().replace(b"\r\n", b"\n")
            total.update(sha256(file.relative_to(folder).as_posix().encode() + content).digest())
    return total.hexdigest()[:16]


def this_release(commit):
    clients, fixtures = digest(ROOT / "clients"), digest(fixtures_of(FORMAT_VERSION))
    return Release(commit, FORMAT_VERSION, clients, fixtures)


if __name__ == "__main__":
    print(f'"{__version__}": {this_release(sys.argv[1])},')
