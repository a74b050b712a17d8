import pytest

from astrogate.settings import Settings
from service.app import create_app
from tests.support.stack import ADMIN_TOKEN, RedisServer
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
    return in_process(create_app(Settings(own_redis.url, ADMIN_TOKEN, rate_limit=100_000)))
