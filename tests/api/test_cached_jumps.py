"""Jumps that are worked out ahead, under the D6 rules."""

import pytest

from tests.commands.chat import command
from tests.support.table import DAY

MINUTE = 60


@pytest.fixture
def game(d6):
    d6.add_ship(party=True, astrogation="9D")
    return d6


def cache(client, to="Corellia", status=201, **fields):
    return client.post("/v1/cached-jumps", {"ship": "Falcon", "to": to, **fields}, status)


def calculation(table, to="Corellia", **fields):
    return table.player.quote("Falcon", to, **fields)["calculation_seconds"]


def test_it_takes_the_usual_time_beside_other_work_and_then_loads_in_a_minute(game):
    game.gm.post("/v1/surveys", {"ship": "Falcon", "duration": "1w"})
    assert cache(game.player)["ready_at"] == 30 * MINUTE
    assert calculation(game, **{"from": "Coruscant"}) == 30 * MINUTE
    assert game.advance()["now"] == 30 * MINUTE
    assert game.player.happenings()[-1] == "cached_jump.ready"
    assert calculation(game, **{"from": "Coruscant"}) == MINUTE


def test_it_is_used_only_where_it_fits_and_is_kept(game):
    cache(game.player)
    game.advance()
    assert calculation(game, "Kuat") == calculation(game, cached=False) == 30 * MINUTE
    assert calculation(game, "Coruscant", **{"from": "Corellia"}) == 30 * MINUTE
    assert calculation(game, calculation_minutes_added=60) == 90 * MINUTE
    jump = game.player.jump("Falcon", "Corellia", roll=99)
    assert (jump["calculation"], "claims" in game.gm.get(f"/v1/jumps/{jump['id']}")) == (
        "cached",
        False,
    )
    game.advance("1 month")
    assert [each["ready"] for each in game.player.items("/v1/cached-jumps")] == [True]


def test_the_way_back_can_be_cached_in_hyperspace(game):
    game.player.jump("Falcon", "Corellia", roll=99)
    game.advance("1h")
    cache(game.player, "Coruscant", 422)
    cache(game.player, "Coruscant", **{"from": "Corellia"})
    game.advance("1 month")
    assert calculation(game, "Coruscant") == MINUTE


def test_a_plan_counts_on_it(game):
    game.edit_ship("Falcon", nav_computer=False)
    order = {"ship": "Falcon", "to": "Kuat", "min_chance": 0.5}
    before = game.player.post("/v1/plans", order)
    assert cache(game.player, before["legs"][0]["to"]["name"])["ready_at"] == DAY
    game.advance()
    assert (
        game.player.post("/v1/plans", order)["total_seconds"] <= before["total_seconds"] - DAY + 60
    )


def test_a_correction_does_not_use_one_that_came_later(game):
    cache(game.player)
    game.advance("10m")
    jump = game.gm.jump("Falcon", "Corellia", roll=99)
    game.advance("25m")
    corrected = game.gm.patch(f"/v1/jumps/{jump['id']}", {"correct": True, "bonus": 1})
    assert corrected["departs_at"] == jump["departs_at"]


def test_the_memory_is_limited_and_forgetting_makes_room(game):
    game.add_ship("Other")
    game.edit_ship("Falcon", jump_memory=1)
    first = cache(game.player)
    assert cache(game.player, status=409)["code"] == "already_exists"
    assert cache(game.player, "Kuat", 409)["code"] == "limit_reached"
    game.crew_of("Other").delete(f"/v1/cached-jumps/{first['id']}", 404)
    game.player.delete(f"/v1/cached-jumps/{first['id']}")
    cache(game.player, "Kuat")
    for _ in range(2):
        game.gm.post("/v1/undo")
    assert game.gm.items("/v1/cached-jumps") == [first]


def test_it_needs_a_charted_destination_and_the_d6_rules(game, table):
    game.edit_ship("Falcon", long_range_sensors=True)
    game.gm.put("/v1/systems/Corellia", {"charted": False})
    assert cache(game.player, status=422)["errors"][0]["pointer"] == "/to"
    assert game.gm.items("/v1/cached-jumps") == []
    table.add_ship(party=True)
    assert cache(table.player, status=422)["code"] == "not_in_these_rules"


def test_it_follows_renames_and_goes_with_its_ship(game):
    cache(game.player)
    game.gm.put("/v1/systems/Corellia", {"rename": "Home"})
    game.advance()
    assert calculation(game, "Home") == MINUTE
    game.edit_ship("Falcon", rename="Hawk")
    assert [each["ship"] for each in game.player.items("/v1/cached-jumps")] == ["Hawk"]
    game.gm.delete("/v1/ships/Hawk")
    assert game.gm.items("/v1/cached-jumps") == []


def test_chat_caches_lists_and_forgets(game):
    assert command(game.player, "cache Falcon to Yavin")["data"]["to"]["name"].startswith("Yavin")
    assert "Yavin" in command(game.player, "cached")["messages"][0]["content"]
    command(game.player, "uncache Falcon to Kuat", 404)
    command(game.player, "uncache Falcon to Yavin")
    assert game.gm.items("/v1/cached-jumps") == []
