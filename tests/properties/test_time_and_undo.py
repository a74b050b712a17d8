"""Seeded random campaigns, played through the API."""

from collections import Counter

import pytest

from tests.support.random_play import Play, everything, without
from tests.support.table import DAY

HOUSES = [{}, {"crew_rolls": "ask", "ask_timeout": "5h", "follow_misjumps": True}]
GAMES = [(rules, seed) for rules in ("saga", "d6") for seed in range(2)]
ENDINGS = ("jump.arrived", "jump.dropped_out", "jump.voided")


def begin(new_table, rules, seed):
    return Play(new_table(rules, seed=seed, **HOUSES[seed % 2]), rules, seed)


def story(table):
    events = [event for event in table.gm.events() if event["type"] != "clock.changed"]
    return [without(event, "timestamp") | {"id": None} for event in events]


@pytest.mark.parametrize(("rules", "seed"), GAMES)
def test_one_long_advance_tells_the_same_story_as_many_short_ones(new_table, rules, seed):
    long, short = begin(new_table, rules, seed), begin(new_table, rules, seed)
    for _ in range(3):
        for play in (long, short):
            for _ in range(15):
                if (request := play.request())[1] != "/v1/clock/advance":
                    play.table.gm.request(*request)
        long.table.advance(12 * DAY)
        for _ in range(24):
            short.table.advance(DAY // 2)
    assert len(story(long.table)) > 10
    assert story(long.table) == story(short.table)
    assert everything(long.table.gm) == everything(short.table.gm)


@pytest.mark.parametrize(("rules", "seed"), GAMES)
def test_undo_restores_the_campaign_and_the_same_order_gets_the_same_dice(new_table, rules, seed):
    assert len(list(begin(new_table, rules, seed).states_with_undo_checked(60))) > 15


@pytest.mark.parametrize(("rules", "seed"), GAMES)
def test_every_jump_ends_exactly_once_and_everything_comes_to_rest(new_table, rules, seed):
    play = begin(new_table, rules, seed + 10)
    gm = play.table.gm
    for _ in range(250):
        play.step()
    play.table.advance("3000d")
    events, jumps = gm.events(), gm.items("/v1/jumps")
    endings = Counter(event["data"]["id"] for event in events if event["type"] in ENDINGS)
    assert len(jumps) > 5
    assert endings == Counter(jump["id"] for jump in jumps)
    assert [event["at"] for event in events] == sorted(event["at"] for event in events)
    for ship in gm.items("/v1/ships"):
        assert ship["location"] and not ship["activity"] and not ship["standing_order"]
