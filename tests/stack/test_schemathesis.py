"""The running service against its own OpenAPI document, with seeded generated requests."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.support.contract import specification
from tests.support.table import Table, over_http

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
# Generated addresses must never be contacted; the webhook tests cover these with their own.
OPERATIONS = [
    (method.upper(), path)
    for path, methods in specification()["paths"].items()
    for method in methods
    if not (path.startswith("/v1/webhooks") and method in ("post", "patch", "put"))
]
REAL = {"ship": "Falcon", "to": "Tatooine", "from": "Kuat", "location": "Naboo", "quarry": "Ghost"}


@pytest.fixture(scope="module")
def schema():
    return schemathesis.openapi.from_dict(specification())


def campaign(api, rules):
    table = Table(over_http(api.url), rules)
    table.add_ship(
        party=True,
        backup_hyperdrive=8,
        drives={"backup": "stressed" if rules == "saga" else "disabled"},
    )
    table.add_ship("Ghost")
    table.jump_id = table.gm.jump("Ghost", "Naboo")["id"]
    table.advance("1h")
    return table


@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_no_request_gets_a_500_or_a_reply_outside_the_document(api, schema, method, path):
    operation = schema[path][method]
    takes_input = bool(operation.body or operation.query)
    tables = [campaign(api, rules) for rules in ("saga", "d6")[: 1 + takes_input]]
    modes = [GenerationMode.POSITIVE] + [GenerationMode.NEGATIVE] * takes_input
    cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in modes])

    @settings(
        max_examples=12 if operation.body else 3,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
    )
    @given(cases, st.booleans())
    def holds(case, with_real_names):
        if with_real_names and isinstance(case.body, dict):
            case.body |= {field: name for field, name in REAL.items() if field in case.body}
        if "wait" in (case.query or {}):
            case.query["wait"] = 0
        for table in tables:
            if with_real_names and path.startswith(("/v1/jumps/", "/v1/traces/")):
                case.path_parameters["id"] = table.jump_id
            token = (table.admin if path.startswith("/v1/campaigns") else table.gm).token
            headers = {"Authorization": f"Bearer {token}"}
            case.call_and_validate(base_url=api.url, headers=headers, checks=CHECKS)

    holds()
