import json
import shutil

import pytest

from tests.archive.games import Opened, imported, serving
from tests.support.stack import RedisServer, Worker


@pytest.fixture
def own_redis():
    """For a test that looks at every key, or fills Redis up. No worker runs on it."""
    with RedisServer() as server:
        yield server


@pytest.fixture
def own_send(own_redis):
    return serving(own_redis)


@pytest.fixture(scope="module")
def restored(folder, tmp_path_factory):
    """A Redis that has loaded the dump in the module's `folder`, and a worker on it."""
    data = tmp_path_factory.mktemp("restored")
    shutil.copy(folder / "dump.rdb", data)
    with RedisServer("--dir", data) as redis, Worker(redis.url):
        yield redis


@pytest.fixture(params=["export", "dump"])
def game(request, folder, restored):
    """Opens one of that folder's campaigns by its name, in each of the two ways."""
    send = serving(restored)

    def open_game(name):
        if request.param == "export":
            return imported(send, (folder / f"{name}.json").read_bytes())
        return Opened(send, json.loads((folder / "tokens.json").read_text())[name])

    return open_game
