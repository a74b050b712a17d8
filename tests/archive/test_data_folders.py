"""`scripts/serve` takes up the game in a data folder that any release has left."""

import json
import shutil

import pytest

from tests.cli.served import ASTROGATE, Served
from tests.support.releases import RELEASED_FORMATS, ROOT, fixtures_of
from tests.support.stack import free_port
from tests.support.table import Client, over_http


@pytest.fixture
def script(tmp_path):
    """In a checkout whose `.venv` has our `astrogate`, and a pip that has nothing to do."""
    checkout = tmp_path / "checkout"
    for folder in ("scripts", "requirements"):
        shutil.copytree(ROOT / folder, checkout / folder)
    shutil.copy(ROOT / "pyproject.toml", checkout)
    programs = checkout / ".venv/bin"
    programs.mkdir(parents=True)
    (programs / "astrogate").symlink_to(ASTROGATE)
    (programs / "python").symlink_to(shutil.which("true"))
    return checkout / "scripts/serve"


@pytest.mark.parametrize("stored_format", RELEASED_FORMATS)
def test_a_jump_is_played_to_its_arrival(script, tmp_path, stored_format):
    folder = shutil.copytree(fixtures_of(stored_format) / "data-folder", tmp_path / "game")
    old_token = json.loads((folder / "campaign.json").read_text())["gm_token"]
    served = Served(data_dir=folder, port=free_port(), program=[script])
    try:
        assert served.ready().tokens[0] == old_token
        gm = Client(over_http(served.url), old_token)
        assert gm.ship("Ghost")["status"] == "in_hyperspace"
        assert gm.post("/v1/undo")["undone"] == "the advance of 1 hour"
        gm.jump("Falcon", "Tatooine", roll=40)
        events = gm.post("/v1/clock/advance", {"by": "60d"}, 200, wait=30)["events"]
        arrived = {event["ship"] for event in events if event["type"] == "jump.arrived"}
        assert arrived == {"Falcon", "Ghost"}
        assert [ship["location"]["name"] for ship in gm.items("/v1/ships")] == ["Tatooine", "Hoth"]
    finally:
        served.kill()
