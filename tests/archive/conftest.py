import pytest

from tests.archive.games import serving
from tests.support.stack import RedisServer
from tests.support.table import in_process


@pytest.fixture
def send(app):
    return in_process(app)


@pytest.fixture
def own_redis():
    """For a test that looks at every key, or fills Redis up. No worker runs on it."""
    with RedisServer() as server:
        yield server


@pytest.fixture
def own_send(own_redis):
    return serving(own_redis)
