"""pyproject.toml names all that we import, and what we override in a library is still there."""

import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import grimp
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from service.http.server import JsonLogger, Server
from service.http.worker import DrainingWorker, SharingServer
from worker.jobs import Worker

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
NEEDS = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["discord"]
DECLARED = {canonicalize_name(each.name): each for each in map(Requirement, NEEDS)}
OURS = {"astrogate", "service", "worker"}


def bounds(name):
    return {clause.operator for clause in DECLARED[name].specifier}


def test_each_library_that_we_import_is_declared_with_a_lower_bound():
    graph = grimp.build_graph(*OURS, include_external_packages=True, cache_dir=None)
    imported = {module.partition(".")[0] for module in graph.modules}
    installed = packages_distributions()
    needed = {
        canonicalize_name(installed[module][0])
        for module in imported - OURS - sys.stdlib_module_names
    }
    assert "flask" in needed
    assert needed - DECLARED.keys() == set()
    assert [name for name in DECLARED if ">=" not in bounds(name)] == []


@pytest.mark.parametrize(
    ("subclass", "own_methods"),
    [
        (DrainingWorker, {"_listen", "_close_idle"}),
        (SharingServer, {"_resume"}),
        (Server, set()),
        (JsonLogger, set()),
        (Worker, {"_next_job"}),
    ],
)
def test_a_library_that_we_extend_is_capped_and_has_each_method_that_we_override(
    subclass, own_methods
):
    """If one were renamed, ours would simply never be called."""
    [base] = subclass.__bases__
    assert "<" in bounds(base.__module__.partition(".")[0])
    methods = {name for name, each in vars(subclass).items() if hasattr(each, "__get__")}
    assert {name for name in methods if not hasattr(base, name)} == own_methods
