"""What the commands that need no server share: a map from a file, and ways to answer."""

import json
import re
import shutil
import textwrap
from collections.abc import Iterable
from pathlib import Path

import click

from astrogate.cli.rules_command import FieldOption
from astrogate.common.text import count
from astrogate.errors import Refusal
from astrogate.galaxy.galaxy import Galaxy
from astrogate.limits import MAP_BYTES

WIDEST = 100


class Refused(click.ClickException):
    """A refusal that names options where the API would name fields."""

    exit_code = 2

    def __init__(self, refusal: Refusal, options: Iterable[FieldOption]) -> None:
        words = {"/".join(option.path): option.opts[0] for option in options}
        words |= {"from": "FROM", "to": "TO"}

        def reworded(field: re.Match[str]) -> str:
            if field[1].startswith("rolls/"):
                return f"--roll {field[1].removeprefix('rolls/')}"
            return words.get(field[1], field[0])

        super().__init__(plain(re.sub(r"`([\w/]+)`", reworded, refusal.detail)))


def plain(text: str) -> str:
    """Escapes control characters, so that users' text cannot move the cursor or change colours."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def wrapped(text: str) -> str:
    width = min(shutil.get_terminal_size().columns, WIDEST)
    return textwrap.fill(text, width, break_on_hyphens=False)


def print_json(reply: object) -> None:
    click.echo(json.dumps(reply, indent=2))


def load_map(file: Path) -> Galaxy:
    from astrogate.galaxy.files.importing import import_map

    with file.open("rb") as opened:
        # One byte past the limit is enough to be refused.
        galaxy, findings = import_map(opened.read(MAP_BYTES + 1), far_squares=True)
    if findings.skipped:
        (row, _), reason = findings.skipped[0]
        skipped = count(len(findings.skipped), "row")
        click.echo(plain(f"Skipped {skipped} of the map. Row {row}: {reason}"), err=True)
    return galaxy
