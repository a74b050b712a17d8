"""The schemas, and what they miss."""

import re
import shutil
from urllib.parse import urlsplit

import kubernetes_validate
import pytest

from astrogate import defaults, limits
from astrogate.cli.main import main
from tests.deploy.containers import SECRET
from tests.deploy.files import (
    ROOT,
    VARIANTS,
    container_of,
    environment_of,
    named,
    pods,
    rendered,
)

pytestmark = pytest.mark.xdist_group("manifests")
each_variant = pytest.mark.parametrize("variant", VARIANTS)
POD_NAME = "statefulset.kubernetes.io/pod-name"
PRIVATE_PATHS = {"/metrics", "/healthz", "/readyz"}
READ_BY_THE_CODE = set(re.findall(r'"([A-Z_]+)"', (ROOT / "astrogate/settings.py").read_text()))


def test_every_resource_fits_the_kubernetes_schema():
    distinct = {repr(each): each for variant in VARIANTS for each in rendered(variant)}
    for resource in distinct.values():
        kubernetes_validate.validate(resource, "1.34", strict=True)


def selects(selector, pod):
    labels = pod["metadata"]["labels"]
    return selector.get("matchLabels", {}).items() <= labels.items() and all(
        labels[rule["key"]] in rule["values"] for rule in selector.get("matchExpressions", [])
    )


def selected(variant, selector):
    return [name for name, pod in pods(variant).items() if selects(selector, pod)]


@each_variant
def test_each_selector_picks_its_own_component_and_no_other(variant):
    selecting = named(variant, "Deployment", "StatefulSet").items()
    for name, resource in [*selecting, *named(variant, "PodDisruptionBudget").items()]:
        assert selected(variant, resource["spec"]["selector"]) == [name.removeprefix("astrogate-")]
    for name, pod in pods(variant).items():
        for spread in pod["spec"].get("topologySpreadConstraints", []):
            assert selected(variant, spread["labelSelector"]) == [name]
    for name, service in named(variant, "Service").items():
        if POD_NAME in service["spec"]["selector"]:
            continue
        [component] = selected(variant, {"matchLabels": service["spec"]["selector"]})
        port = container_of(pods(variant)[component])["ports"][0]
        assert (name, service["spec"]["ports"][0]["targetPort"]) == (
            f"astrogate-{component}",
            port["name"],
        )
    for each in named(variant, "StatefulSet").values():
        assert named(variant, "Service")[each["spec"]["serviceName"]]["spec"]["clusterIP"] == "None"
    scalers = named(variant, "HorizontalPodAutoscaler").values()
    deployments = named(variant, "Deployment")
    assert {each["spec"]["scaleTargetRef"]["name"] for each in scalers} == set(deployments)
    assert not any("replicas" in each["spec"] for each in deployments.values())


@each_variant
def test_every_pod_is_restricted_bounded_and_probed(variant):
    for pod in pods(variant).values():
        spec, container = pod["spec"], container_of(pod)
        assert spec["securityContext"]["runAsNonRoot"] and spec["securityContext"]["runAsUser"]
        assert spec["securityContext"]["seccompProfile"] == {"type": "RuntimeDefault"}
        assert spec["automountServiceAccountToken"] is False
        assert container["securityContext"] == {
            "allowPrivilegeEscalation": False,
            "readOnlyRootFilesystem": True,
            "capabilities": {"drop": ["ALL"]},
        }
        assert container["resources"]["requests"].keys() == {"cpu", "memory"}
        assert "memory" in container["resources"]["limits"]
        assert {"livenessProbe", "readinessProbe"} <= container.keys()
    assert not named(variant, "Secret")


@each_variant
@pytest.mark.parametrize("component", ["api", "worker"])
def test_commands_variables_and_ports_are_the_codes(variant, component):
    pod = pods(variant)[component]
    container, env = container_of(pod), environment_of(variant, component, SECRET)
    name, *arguments = container["args"]
    options = main.get_command(None, name).make_context(name, arguments).params
    if name == "api":
        ports = {"http": options["port"], "metrics": options["metrics_port"]}
    else:
        ports = {"metrics": int(env["ASTROGATE_PROBE_PORT"])}
    scraped = ports["metrics"]
    assert env.keys() <= READ_BY_THE_CODE
    assert {port["name"]: port["containerPort"] for port in container["ports"]} == ports
    assert pod["metadata"]["annotations"]["prometheus.io/port"] == str(scraped)
    assert not opens(variant, "ingress", component, None, scraped)
    assert container["livenessProbe"]["httpGet"]["path"] == "/healthz"
    assert container["readinessProbe"]["httpGet"]["path"] == "/readyz"
    assert [mount["mountPath"] for mount in container["volumeMounts"]] == ["/tmp"]
    assert pod["spec"]["terminationGracePeriodSeconds"] > defaults.API_GRACE_SECONDS + 5


def test_the_ingress_exposes_every_path_but_metrics_and_probes(app):
    ingress = named("k8s", "Ingress")["astrogate"]
    paths = ingress["spec"]["rules"][0]["http"]["paths"]

    def exposed(path):
        return any(
            path == each["path"] or (each["pathType"] != "Exact" and path.startswith(each["path"]))
            for each in paths
        )

    served = {rule.rule for rule in app.url_map.iter_rules()}
    assert {path for path in served if not exposed(path)} == PRIVATE_PATHS
    backend = {"service": {"name": "astrogate-api", "port": {"name": "http"}}}
    assert all(each["backend"] == backend for each in paths)
    nginx = {
        key.partition("/")[2]: value for key, value in ingress["metadata"]["annotations"].items()
    }
    assert int(nginx["proxy-read-timeout"]) > limits.WAIT_SECONDS
    assert nginx["proxy-body-size"] == f"{limits.IMPORT_BYTES // limits.MIB}m"


def turn_on(component, folder):
    shutil.copytree(ROOT / "k8s", folder / "k8s")
    switch = folder / "k8s/app/kustomization.yaml"
    switch.write_text(switch.read_text().replace(f"# - ../{component}", f"- ../{component}"))


@each_variant
def test_the_discord_bot_is_an_option_that_reaches_the_api_and_redis(variant, tmp_path):
    assert "discord" not in pods(variant)
    turn_on("discord", tmp_path)
    variant = tmp_path / variant
    for kind in ("Deployment", "NetworkPolicy"):
        kubernetes_validate.validate(named(variant, kind)["astrogate-discord"], "1.34", strict=True)
    test_every_pod_is_restricted_bounded_and_probed(variant)
    env = environment_of(variant, "discord", SECRET | {"discord-token": "a token"})
    assert env.keys() <= READ_BY_THE_CODE and "ASTROGATE_ADMIN_TOKEN" not in env
    assert (
        container_of(pods(variant)["discord"])["image"]
        == container_of(pods(variant)["api"])["image"]
    )
    api = urlsplit(env["ASTROGATE_URL"])
    assert named(variant, "Service")[api.hostname]["spec"]["ports"][0]["port"] == api.port
    for peer, port in (("api", 8420), ("redis", 6379), ("sentinel", 26379)):
        if peer in pods(variant):
            assert opens(variant, "egress", "discord", peer, port)
            assert opens(variant, "ingress", peer, "discord", port)


def test_prometheus_operator_is_told_of_every_port_that_an_annotation_names(tmp_path):
    turn_on("prometheus-operator", tmp_path)
    monitor = named(tmp_path / "k8s", "PodMonitor")["astrogate"]["spec"]
    [endpoint] = monitor["podMetricsEndpoints"]
    monitored = {
        name: str(port["containerPort"])
        for name in selected("k8s", monitor["selector"])
        for port in container_of(pods("k8s")[name])["ports"]
        if port["name"] == endpoint["port"]
    }
    annotated = {
        name: pod["metadata"]["annotations"]["prometheus.io/port"]
        for name, pod in pods("k8s").items()
        if "annotations" in pod["metadata"]
    }
    assert monitored == annotated and {"api", "worker"} <= monitored.keys()


@each_variant
def test_the_gateway_route_replaces_the_ingress_and_exposes_the_same(variant, app, tmp_path):
    turn_on("gateway", tmp_path)
    assert not named(tmp_path / variant, "Ingress")
    [rule] = named(tmp_path / variant, "HTTPRoute")["astrogate"]["spec"]["rules"]

    def exposed(path):
        return any(
            path == each["value"]
            or (each["type"] == "PathPrefix" and path.startswith(each["value"] + "/"))
            for each in (match["path"] for match in rule["matches"])
        )

    assert {
        each.rule for each in app.url_map.iter_rules() if not exposed(each.rule)
    } == PRIVATE_PATHS
    [backend] = rule["backendRefs"]
    assert backend["port"] == named(variant, "Service")[backend["name"]]["spec"]["ports"][0]["port"]
    assert int(rule["timeouts"]["request"].removesuffix("s")) > limits.WAIT_SECONDS


@pytest.mark.parametrize(
    ("component", "listed_in"), [("redis", "NODES"), ("sentinel", "SENTINELS")]
)
def test_each_pod_of_the_sentinel_overlay_goes_by_a_name_that_outlives_it(component, listed_in):
    variant, names = "k8s/overlays/sentinel", []
    for ordinal in range(3):
        env = environment_of(variant, component, SECRET, ordinal)
        host, port = env["SELF"].split(":")
        service = named(variant, "Service")[host]["spec"]
        assert "clusterIP" not in service and service["publishNotReadyAddresses"]
        assert service["selector"] == {POD_NAME: env["POD"]}
        assert service["ports"] == [{"name": component, "port": int(port), "targetPort": component}]
        names.append(env["SELF"])
    assert env[listed_in].split() == names
    if component == "sentinel":
        assert environment_of(variant, "api", SECRET)["REDIS_SENTINELS"].split(",") == names


def opens(variant, direction, own, peer, port):
    """Whether the policies on one pod let it talk with another pod, or with an outsider (None)."""
    all_pods = pods(variant)

    def admits(rule):
        peers = rule.get("to" if direction == "egress" else "from")
        selectors = [each["podSelector"] for each in peers or () if "podSelector" in each]
        is_peer = peers is None or (
            peer and any(selects(each, all_pods[peer]) for each in selectors)
        )
        return is_peer and any(each["port"] == port for each in rule["ports"])

    policies = [each["spec"] for each in named(variant, "NetworkPolicy").values()]
    policies = [each for each in policies if selects(each["podSelector"], all_pods[own])]
    assert any(direction.capitalize() in each["policyTypes"] for each in policies)
    return any(admits(rule) for each in policies for rule in each.get(direction, []))


@each_variant
def test_the_network_lets_through_what_is_needed_and_no_stranger(variant):
    stores = {
        name: port for name, port in (("redis", 6379), ("sentinel", 26379)) if name in pods(variant)
    }
    for store, port in stores.items():
        assert not opens(variant, "ingress", store, None, port)
        for client in pods(variant) if len(stores) > 1 else ("api", "worker"):
            assert opens(variant, "egress", client, store, port)
            assert opens(variant, "ingress", store, client, port)
    # A cloud load balancer is in no namespace.
    assert opens(variant, "ingress", "api", None, 8420)
    for component in ("api", "worker"):
        assert opens(variant, "egress", component, None, 53)
        if not stores:
            url = urlsplit(environment_of(variant, component, SECRET)["REDIS_URL"])
            assert url.scheme == "rediss" and opens(variant, "egress", component, None, url.port)
