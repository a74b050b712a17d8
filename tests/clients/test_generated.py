"""Clients that real generators make from the OpenAPI document, against the real service."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from service.api.openapi import document
from tests.archive.games import d6_game, fleet_game, saga_game
from tests.support.programs import ROOT, output_of
from tests.support.table import Table, over_http

# It knows only a few media types by itself. Its hooks would only format the code.
PYTHON_SETTINGS = """
post_hooks: []
content_type_overrides: {application/yaml: text/plain, application/zip: application/octet-stream}
"""


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(Path(__file__).parent / "generated", tmp_path, dirs_exist_ok=True)
    (tmp_path / "openapi.yaml").write_text(document(), encoding="utf-8")
    return tmp_path


def test_a_python_client_plays_a_jump_and_reads_each_event_as_what_it_is(api, folder):
    (folder / "settings.yml").write_text(PYTHON_SETTINGS)
    options = "--path openapi.yaml --config settings.yml --output-path client --meta none"
    output_of(
        "openapi-python-client", "generate", *options.split(), "--fail-on-warning", cwd=folder
    )
    send = over_http(api.url)
    games = [play(send) for play in (saga_game, d6_game, fleet_game)]
    for game in games:
        game.advance("60d")
    tokens = [client.token for game in games for client in (game.gm, game.player)]

    command = [sys.executable, "play.py", api.url, Table(send).gm.token, *tokens]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    expected = "AgendaItem Beacon ClockChange Docking Pursuit Repair Survey Trace Voyage"
    assert set(expected.split()) < set(done.stdout.split())


def test_a_typescript_client_compiles_and_plays_a_jump(api, folder):
    (folder / "node_modules").symlink_to(ROOT / "node_modules")
    output_of("openapi-typescript", "openapi.yaml", "--output", "openapi.d.ts", cwd=folder)
    options = "--strict --skipLibCheck --target esnext --module nodenext"
    output_of("tsc", *options.split(), "play.mts", cwd=folder)
    played = output_of("node", "play.mjs", api.url, Table(over_http(api.url)).gm.token, cwd=folder)
    assert json.loads(played) == {"arrivals": ["Corellia"], "cards": 1, "code": "no_such_ship"}
