"""The import contracts refuse what they are there to refuse."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BAD_IMPORTS = [
    ("astrogate.rules.bad_clock", "datetime"),
    ("astrogate.rules.bad_network", "astrogate.outbound"),
    ("astrogate.views.bad_store", "redis"),
    ("astrogate.views.bad_chance", "random"),
    ("astrogate.views.cards.bad_record", "astrogate.campaign.records.jump"),
    ("astrogate.telemetry.bad_layer", "astrogate.store"),
    ("astrogate.campaign.core.bad_layer", "astrogate.campaign.world"),
    ("astrogate.campaign.jumps.bad_layer", "astrogate.campaign.activities"),
    ("astrogate.engine.bad_layer", "service.api"),
    ("service.api.bad_layer", "service.chat"),
    ("service.chat.parsing.bad_layer", "service.chat.commands"),
    ("service.routes.bad_layer", "service.chat"),
    ("service.routes.bad_store", "redis"),
    ("service.routes.bad_matcher", "rapidfuzz"),
    ("service.routes.second_matcher", "difflib"),
]
STRAYS = ["astrogate.stray", "astrogate.campaign.stray", "service.stray", "worker.stray"]


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """What import-linter says of a copy of the project with all of those added."""
    copy = tmp_path_factory.mktemp("project")
    shutil.copy(ROOT / "pyproject.toml", copy)
    for package in ("astrogate", "service", "worker"):
        ignored = shutil.ignore_patterns("__pycache__", "static")
        shutil.copytree(ROOT / package, copy / package, ignore=ignored)
    for module, imported in [*BAD_IMPORTS, *((stray, "math") for stray in STRAYS)]:
        (copy / f"{module.replace('.', '/')}.py").write_text(f"import {imported}\n")
    command = [Path(sys.executable).with_name("lint-imports"), "--no-cache"]
    done = subprocess.run(command, cwd=copy, capture_output=True, text=True)
    assert done.returncode == 1
    return done.stdout.split()


@pytest.mark.parametrize(("module", "imported"), BAD_IMPORTS)
def test_a_bad_import_is_named(report, module, imported):
    assert f"{module} -> {imported} " in " ".join(report)


@pytest.mark.parametrize("stray", STRAYS)
def test_a_module_on_no_layer_is_named(report, stray):
    assert stray in report
