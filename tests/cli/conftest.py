import pytest

from tests.cli.served import Served
from tests.support.stack import free_port


@pytest.fixture
def serve(tmp_path):
    """Starts `astrogate serve`, by default always on the same folder and port."""
    started = []
    defaults = {"data_dir": tmp_path / "game", "port": free_port()}

    def start(*options, **overrides):
        started.append(Served(*options, **defaults | overrides))
        return started[-1]

    yield start
    for served in started:
        served.kill()
