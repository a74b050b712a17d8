"""A random player mixes every kind of order, edit, rename and undo. `twins.py` has the checks.

After each step: no crew's ship has started a leg above the risk that was accepted, every reference
resolves, a twin campaign with secrets looks the same to the crews, and no player's order has taken
the campaign past the players' share. Set GAMES=100 to play more.
"""

import os

import pytest

from astrogate.campaign.world import risk
from tests.archive.games import exported, imported
from tests.properties.twins import LOOKS, Campaign, Twins, allow_for_rulings
from tests.support.in_memory import TimerFailed
from tests.support.random_player import PLAYED, form_fields
from tests.support.table import HOUR

RULES = ("saga", "d6")
SEEDS = range(int(os.environ.get("GAMES", 2)))
QUOTA = 1_000_000


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", RULES)
def test_whatever_is_played_a_twin_with_secrets_looks_the_same(monkeypatch, rules, seed):
    allow_for_rulings(monkeypatch)
    twins = Twins(rules, seed)
    try:
        for _ in range(100):
            twins.step()
    finally:
        print(*twins.log, sep="\n")
    twins.look_everywhere()
    assert twins.secretive.head.events > twins.plain.head.events > 20
    assert_it_goes_through_a_file(twins.secretive.table)


def assert_it_goes_through_a_file(table):
    whole, brief = (imported(table.send, exported(table, history=it)) for it in ("true", "false"))
    for path in set(LOOKS) - {"/v1/campaign", "/v1/overview", "/v1/agenda"}:
        assert whole.gm.get(path) == table.gm.get(path), path
    for each in (table, whole, brief):
        each.advance("30d")
    assert whole.gm.get("/v1/ships") == brief.gm.get("/v1/ships") == table.gm.get("/v1/ships")


@pytest.mark.parametrize("rules", RULES)
def test_players_fill_their_share_of_a_small_quota_and_no_more(rules):
    campaign = Campaign(rules, 0, quota_bytes=QUOTA)
    note = {"in": "1h", "every": "1h", "until": 450 * HOUR, "note": "星" * 500}
    campaign.table.gm.post("/v1/agenda", note)
    campaign.table.advance(450 * HOUR)
    assert 0.75 < campaign.head.used_bytes / QUOTA < 0.85
    theirs = [name for name, route in PLAYED.items() if route.role == "player"]
    for step in range(5000):
        route = campaign.player.route()
        if route in theirs:
            reply = campaign.send(campaign.player.request(route), crew=step % 2)
            if reply.status == 413:
                break
        elif route == "POST /v1/clock/advance":
            campaign.attempt(route)
    assert reply.json["code"] == "kept_for_gm"
    for step in range(300):
        campaign.attempt(campaign.player.any(*theirs), crew=step % 2)
    campaign.table.advance("1000d")
    campaign.table.add_ship("The GM plays on")


TRAVEL = ["POST /v1/" + each for each in ("jumps", "voyages", "pursuits", "agenda", "beacons")]
TRAVEL += ["POST /v1/clock/advance", "PATCH /v1/pursuits/{id}", "PATCH /v1/agenda/{id}"]


def play_with_frail_ships(seed):
    """Two crews with poor navigators, and ships that can outrun them. Gives the reasons told."""
    campaign = Campaign("d6", 2 * seed)
    table, player = campaign.table, campaign.player
    for step in range(300):
        if step % 25 == 0:
            place = player.system()
            for name, skill in ("Falcon", "3D"), ("Ghost", "4D"), ("Hound", "25D"), ("Moth", "5D"):
                sound = {"damage": "none", "drives": {"main": "ok"}, "hull": "2D"}
                table.edit_ship(name, location=place, astrogation=skill, **sound)
        campaign.attempt(player.any(*TRAVEL))
    return {each["type"] for each in table.gm.events() if each["data"].get("risk")}


def test_frail_crews_are_stopped_before_each_kind_of_risky_leg():
    kinds, told = {"agenda.failed", "pursuit.waiting", "voyage.halted"}, set()
    for seed in range(40):
        if (told := told | play_with_frail_ships(seed)) >= kinds:
            break
    assert told >= kinds


def test_the_check_of_risk_notices_a_leg_that_is_not_judged(monkeypatch):
    monkeypatch.setattr(risk, "judge", lambda order, *_, **__: order.accept_risk)
    with pytest.raises(TimerFailed) as failure:
        list(map(play_with_frail_ships, range(20)))
    assert "too risky" in str(failure.value.__cause__)


def test_it_plays_every_route_and_every_field():
    """If this fails for a new kind of order, teach it to tests/support/random_player.py."""
    routes_with = {}
    for rules in RULES:
        for route in PLAYED:
            for field in form_fields(route, rules):
                routes_with.setdefault(field, {}).setdefault(rules, []).append(route)
    routes, fields = set(PLAYED), set(routes_with)

    def attempt(campaign, route, field=None):
        if request := campaign.attempt(route, field):
            routes.discard(route)
            fields.difference_update(request.body if isinstance(request.body, dict) else ())

    for step in range(4000):
        if step % 200 == 0:
            campaigns = [Campaign(rules, step + 1) for rules in RULES]
        campaign = campaigns[step % 2]
        player = campaign.player
        attempt(campaign, player.route())
        for route in player.dice.sample(sorted(routes), min(3, len(routes))):
            attempt(campaign, route)
        if wanted := sorted(each for each in fields if player.rules in routes_with[each]):
            field = player.any(*wanted)
            attempt(campaign, player.any(*routes_with[field][player.rules]), field)
        if not routes | fields:
            break
    assert routes | fields == set()
