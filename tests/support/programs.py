"""The outside programs that scripts/test installs."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FOLDERS = (Path(sys.executable).parent, ROOT / ".venv/bin", ROOT / "node_modules/.bin")


def program(name):
    """Its path. Without it the test is skipped, or in CI fails."""
    found = shutil.which(name, path=os.pathsep.join(map(str, FOLDERS))) or shutil.which(name)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"scripts/test installs {name}")
    return found


def output_of(name, *arguments, **options):
    """What the program prints. It must succeed."""
    command = [program(name), *arguments]
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
