import json
from io import BytesIO
from zipfile import ZipFile

import pytest

MANIFEST = "/clients/foundry/module.json"
BRIDGE = "/clients/roll20/astrogate.user.js"
WITH_AN_ADDRESS = (MANIFEST, BRIDGE, "/clients/foundry/macro.js", "/clients/foundry/astrogate.zip")


@pytest.mark.parametrize(
    ("headers", "address"),
    [
        ({"Host": "localhost:8420"}, "http://localhost:8420"),
        ({"Host": "[::1]:8420"}, "http://[::1]:8420"),
        ({"Host": "nav.example", "X-Forwarded-Proto": "https"}, "https://nav.example"),
        (
            {
                "Host": "api:8420",
                "X-Forwarded-Proto": "https, http",
                "X-Forwarded-Host": "games.example:8443, api",
                "X-Forwarded-Prefix": "/nav/",
            },
            "https://games.example:8443/nav",
        ),
    ],
)
def test_the_files_name_the_address_that_the_caller_used(app, headers, address):
    client = app.test_client()
    manifest = client.get(MANIFEST, headers=headers).json
    assert manifest["manifest"] == address + MANIFEST
    packed = client.get(manifest["download"].removeprefix(address), headers=headers)
    archive = ZipFile(BytesIO(packed.data))
    assert json.loads(archive.read("module.json")) == manifest
    assert {*manifest["esmodules"], *manifest["styles"]} < set(archive.namelist())
    bridge = client.get(BRIDGE, headers=headers)
    assert f'const ADDRESS = "{address}";' in bridge.text
    assert "ASTROGATE_" not in bridge.text + json.dumps(manifest)
    assert bridge.headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": 'a";alert(1);"'},
        {"X-Forwarded-Host": "a b"},
        {"X-Forwarded-Host": "a\\u0022"},
        {"X-Forwarded-Host": "*"},
        {"X-Forwarded-Proto": "javascript"},
        {"X-Forwarded-Prefix": "/${alert(1)}"},
    ],
)
def test_a_forged_header_never_becomes_code(app, headers):
    for path in WITH_AN_ADDRESS:
        response = app.test_client().get(path, headers=headers)
        assert response.status_code == 400
        assert "alert" not in response.text
