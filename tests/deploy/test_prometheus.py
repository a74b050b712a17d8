"""The metrics and the alert rules, as Prometheus's own promtool reads them."""

import re

import pytest
import yaml

from tests.deploy.files import ROOT
from tests.support.programs import output_of

ALERTS = ROOT / "k8s/alerts.yml"
[GROUP] = yaml.safe_load(ALERTS.read_text())["groups"]
SLOW = {'le="0.5"': "0x60", 'le="2.5"': "0x60", 'le="5"': "0+10x60", 'le="+Inf"': "0+10x60"}
QUICK = dict.fromkeys(SLOW, "0+10x60")


def histogram(name, labels, buckets):
    return {f"{name}_bucket{{{labels}{le}}}": values for le, values in buckets.items()}


# An hour of each series, a minute apart, in promtool's notation: start+stepxtimes.
HEALTHY = {
    "redis_up": "1x60",
    'store_failures_total{cause="full"}': "0x60",
    "redis_used_bytes": "10x60",
    "redis_max_bytes": "100x60",
    "redis_persistent": "1x60",
    "redis_replicas": "2x60",
    'requests_total{route="/v1/jumps",status="201"}': "0+100x60",
    'requests_total{route="/v1/jumps",status="503"}': "0+1x60",
    "commit_conflicts_total": "0+60x60",
    'backlog_seconds{queue="timers"}': "0x60",
    "records_pushed_back_total": "0x60",
    'deliveries_total{result="failed"}': "0+5x60",
    'deliveries_total{result="delivered"}': "0+1x60",
    **histogram("request_seconds", 'route="/v1/jumps",', QUICK),
    **histogram("timer_lateness_seconds", "", QUICK),
}
TROUBLES = {
    "AstrogateNotScraped": {"redis_up": "1x20"},
    "AstrogateRedisAway": {"redis_up": "0x60"},
    "AstrogateRedisRefusesWrites": {'store_failures_total{cause="full"}': "0+1x60"},
    "AstrogateRedisFillingUp": {"redis_used_bytes": "81x60"},
    "AstrogateRedisNotPersistent": {"redis_persistent": "0x60"},
    "AstrogateReplicaLost": {"redis_replicas": "2x20 1x40"},
    "AstrogateRequestsFailing": {'requests_total{route="/v1/jumps",status="503"}': "0+5x60"},
    "AstrogateOrdersSlow": histogram("request_seconds", 'route="/v1/jumps",', SLOW),
    "AstrogateCommitsConflicting": {"commit_conflicts_total": "0+6000x60"},
    "AstrogateTimersLate": histogram("timer_lateness_seconds", "", SLOW),
    "AstrogateBacklog": {'backlog_seconds{queue="timers"}': "0+60x60"},
    "AstrogateRecordsPushedBack": {"records_pushed_back_total": "0x50 1x10"},
    "AstrogateDeliveriesFailing": {'deliveries_total{result="delivered"}': "0x60"},
}


@pytest.fixture
def page(app, table):
    table.add_ship()
    table.gm.jump("Falcon", "Hoth")
    return table.admin.request("GET", "/metrics").content.decode()


def test_promtool_finds_no_fault_in_the_metrics_or_the_rules(page):
    output_of("promtool", "check", "metrics", input=page)
    output_of("promtool", "check", "rules", "--lint-fatal", ALERTS)


def test_each_alert_fires_in_its_own_trouble_and_in_no_other(tmp_path):
    def case(series, *firing):
        samples = [{"labels": f'{{alertname="{name}"}}', "value": 1} for name in firing]
        query = 'count by (alertname) (ALERTS{alertstate="firing"})'
        return {
            "interval": "1m",
            "input_series": [{"series": f"astrogate_{k}", "values": v} for k, v in series.items()],
            "promql_expr_test": [{"expr": query, "eval_time": "1h", "exp_samples": samples}],
        }

    names = [rule["alert"] for rule in GROUP["rules"]]
    cases = [case(HEALTHY), *(case(HEALTHY | TROUBLES[name], name) for name in names)]
    (tmp_path / "cases.yml").write_text(yaml.dump({"rule_files": [str(ALERTS)], "tests": cases}))
    output_of("promtool", "test", "rules", tmp_path / "cases.yml")


def test_alerts_name_only_metrics_labels_and_routes_that_exist(page):
    expressions = " ".join(rule["expr"] for rule in GROUP["rules"])
    for metric, matchers in re.findall(r"(astrogate_\w+)(\{.*?\})?", expressions):
        samples = "\n".join(re.findall(rf"(?m)^{metric}\b.*", page))
        assert samples, metric
        for label, operator, value in re.findall(r'(\w+)(!=|=~|=)"(.*?)"', matchers):
            assert (f'{label}="' if operator == "=~" else f'{label}="{value}"') in samples
