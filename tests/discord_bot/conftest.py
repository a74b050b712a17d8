from functools import partial

import pytest

from tests.discord_bot.games import Bot, Game
from tests.discord_bot.stand_in import Discord
from tests.support.stack import Api, RedisServer, Worker
from tests.support.table import Table, over_http


class Stack:
    """A Redis and an API of these tests' own, since some stop them or read all that is stored."""

    def __init__(self, redis, api):
        self.redis, self.api = redis, api
        self.new_table = partial(Table, over_http(api.url))


@pytest.fixture(scope="package")
def stack():
    with RedisServer() as redis, Worker(redis.url), Api(redis.url) as api:
        yield Stack(redis, api)


@pytest.fixture
def discord(stack):
    for key in stack.redis.client.scan_iter("astrogate:discord:*"):
        stack.redis.client.delete(key)
    with Discord() as running:
        yield running
    assert running.violations == []


@pytest.fixture
def new_bot(discord, stack):
    return partial(Bot, discord, stack.redis.url, stack.api.url)


@pytest.fixture
def bot(new_bot):
    with new_bot() as running:
        yield running
        assert "Traceback" not in running.log and "tried to reach" not in running.log, running.log


@pytest.fixture
def game(discord, stack, bot):
    table = stack.new_table()
    table.add_ship("Falcon", party=True)
    return Game(discord, table)
