"""The deployment files, as Docker and Kubernetes would read them."""

import os
import re
import subprocess
from functools import cache
from pathlib import Path

import pytest
import yaml

from tests.support.programs import program

ROOT = Path(__file__).parents[2]
VARIANTS = ("k8s", "k8s/overlays/managed-redis", "k8s/overlays/sentinel")
COMPOSE = (ROOT / "docker-compose.yml").read_text()
DOCKERFILE = (ROOT / "Dockerfile").read_text()
OPERATIONS = (ROOT / "docs/operations.md").read_text()
VARIABLE = re.compile(r"\$\{(\w+):([-?])([^}]*)\}")


def has_kustomize_5():
    check = ["sh", "-c", ". scripts/install.sh && has_kustomize_5"]
    return subprocess.run(check, cwd=ROOT, env=os.environ | {"ROOT": str(ROOT)}).returncode == 0


@cache
def rendered(variant):
    if not (has_kustomize_5() or os.environ.get("CI")):
        pytest.skip("Rendering the manifests needs kubectl 1.27 or later, which scripts/test gets")
    command = [program("kubectl"), "kustomize", ROOT / variant]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, ""), "A field is wrong, or deprecated"
    return list(yaml.load_all(done.stdout, yaml.CSafeLoader))


def named(variant, *kinds):
    return {each["metadata"]["name"]: each for each in rendered(variant) if each["kind"] in kinds}


def pods(variant):
    """Each workload's pod template, by component."""
    workloads = named(variant, "Deployment", "StatefulSet")
    return {name.removeprefix("astrogate-"): w["spec"]["template"] for name, w in workloads.items()}


def container_of(pod):
    [container] = pod["spec"]["containers"]
    return container


def expanded(text, env):
    return re.sub(r"\$\((\w+)\)", lambda found: env[found[1]], text)


def environment_of(variant, component, secret, ordinal=0):
    container, env = container_of(pods(variant)[component]), {}
    for source in container.get("envFrom", []):
        env |= named(variant, "ConfigMap")[source["configMapRef"]["name"]]["data"]
    for variable in container["env"]:
        match variable:
            case {"value": value}:
                env[variable["name"]] = expanded(value, env)
            case {"valueFrom": {"secretKeyRef": {"name": "astrogate", "key": key}}}:
                env[variable["name"]] = secret[key]
            case {"valueFrom": {"fieldRef": {"fieldPath": "metadata.name"}}}:
                env[variable["name"]] = f"astrogate-{component}-{ordinal}"
            case _:
                pytest.fail(f"{variable} has no source")
    return env


def compose_services(**variables):
    def interpolated(node):
        if isinstance(node, dict):
            return {key: interpolated(value) for key, value in node.items()}
        if isinstance(node, list):
            return [interpolated(each) for each in node]
        return VARIABLE.sub(value_of, node) if isinstance(node, str) else node

    def value_of(found):
        return variables[found[1]] if found[2] == "?" else variables.get(found[1], found[3])

    return interpolated(yaml.safe_load(COMPOSE)["services"])


def instruction(name):
    """The last one of that name in the Dockerfile."""
    return re.findall(rf"(?m)^{name} (.*)$", DOCKERFILE)[-1]
