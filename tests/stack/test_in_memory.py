"""The campaigns that most tests play in memory go just as they do on Redis, a worker and Flask."""

import json
import re
import time

import pytest

from tests.archive.games import exported, imported
from tests.properties.twins import LOOKS
from tests.support.in_memory import InMemory
from tests.support.random_player import RandomPlayer
from tests.support.table import Table

REAL_TIMES = re.compile(r'20[0-9-]{8}T[0-9:.]+Z|"(real|played|created)_ms":\d+')
OF_ONE_CAMPAIGN = re.compile(r'agt_\w+|[0-9a-f]{32}|"version":"\w+"|"checksum":"\w+"')


def transcript(send, rules):
    table = Table(send, rules, crew_rolls="ask", ask_timeout="2d")
    player, lines = RandomPlayer(table, rules, seed=0).set_up(), []

    def note(asked, reply):
        # Cards group the events of one millisecond.
        time.sleep(0.001)
        text = OF_ONE_CAMPAIGN.sub("", REAL_TIMES.sub("", reply.content.decode()))
        lines.append(
            (OF_ONE_CAMPAIGN.sub("", str(asked)), reply.status, text.replace(table.id, ""))
        )

    for step in range(250):
        route = player.route()
        # A running clock goes by real time, and a resolution has dice of its own.
        if route not in ("PATCH /v1/clock", "POST /v1/resolutions"):
            request = player.request(route)
            note(request, request.send(table.player if step % 5 == 0 else table.gm))
    for _ in range(2):
        note(
            "repeat", table.gm.request("POST", "/v1/clock/advance", {"by": "3d"}, key="k", wait=30)
        )
    copy = imported(send, exported(table))
    for client in (table.gm, table.player):
        for path in LOOKS:
            note(path, client.request("GET", path))
    for path in ("/v1/events", "/v1/jumps", "/v1/ships"):
        assert copy.gm.items(path, limit=7) == table.gm.items(path, limit=7)
    lines.append(sorted(it for it in json.loads(exported(table))["records"] if it[:2] != "k:"))
    return lines


@pytest.mark.real_stack
@pytest.mark.parametrize("rules", ["saga", "d6"])
def test_a_random_game_gets_the_same_replies_on_both(send, rules):
    real, in_memory = transcript(send, rules), transcript(InMemory(), rules)
    for expected, line in zip(real, in_memory, strict=True):
        assert line == expected
    assert sum(line[1] in (200, 201) for line in real) > 100
