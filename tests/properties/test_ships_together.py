"""Seeded random campaigns that are mostly convoys, carriers, fields and beacons."""

import json
import re

import pytest

from tests.properties.test_secrets import HIDDEN_SHIP, SecretPlay, replies, still_secret, theirs
from tests.support.random_play import Play, everything
from tests.support.table import DAY, Client

GAMES = [("saga", 0), ("saga", 1), ("d6", 0), ("d6", 1)]
HOUSES = [{}, {"crew_rolls": "ask", "ask_timeout": "5h", "follow_misjumps": True}]


class Together:
    def kinds(self):
        together = [self.convoy] * 4 + [self.dock] * 3 + [self.interdict] * 2 + [self.beacon]
        others = [
            self.jump,
            self.pursue,
            self.repair,
            self.check,
            self.meddle,
            self.edit,
            self.lift,
        ]
        return together + others + [self.advance] * 4


class FleetPlay(Together, Play):
    pass


class SecretFleetPlay(Together, SecretPlay):
    pass


def begin(new_table, rules, seed):
    table = new_table(rules, seed=seed, **HOUSES[seed % 2])
    # On the way from Coruscant to Corellia, and never given an order of its own.
    table.add_ship("Picket", "M-10")
    table.gm.post("/v1/interdictions", {"ship": "Picket"})
    return FleetPlay(table, rules, seed, ("Falcon", "Ghost", "Hound", "Moth", "Newt"))


def check_together(state):
    ships = {ship["name"]: ship for ship in state["ships"]}
    flying = {it["id"]: it for it in state["jumps"] if it["status"] not in ("ended", "void")}
    for name, ship in ships.items():
        if ship["aboard"]:
            carrier = ships[ship["aboard"]]
            assert name in carrier["carrying"] and carrier["location"] == ship["location"]
        elif not ship["location"]:
            jump = flying[ship["activity"]["id"]]
            assert name in (jump["ship"], *jump["with"])
    for jump in flying.values():
        assert len({json.dumps(ships[it]["location"]) for it in (jump["ship"], *jump["with"])}) == 1
    for field in state["interdictions"]:
        assert ships[field["ship"]]["location"] == field["location"]


@pytest.mark.parametrize(("rules", "seed"), GAMES)
def test_ships_stay_together_and_undo_restores_everything(new_table, rules, seed):
    for state in begin(new_table, rules, seed).states_with_undo_checked(60):
        check_together(state)
    assert any(jump["with"] for jump in state["jumps"])


@pytest.mark.parametrize(("rules", "seed"), GAMES)
def test_an_imported_copy_in_short_advances_goes_as_the_original_in_long_ones(
    new_table, rules, seed
):
    play = begin(new_table, rules, seed + 20)
    table = play.table
    for _ in range(4):
        for _ in range(15):
            if (request := play.request())[1] != "/v1/clock/advance":
                table.gm.request(*request)
        exported = table.gm.request("GET", "/v1/campaign/export").content
        copy = Client(
            table.send, table.admin.post("/v1/campaigns/import", data=exported)["gm_token"]
        )
        assert everything(copy) == everything(table.gm)
        table.advance(6 * DAY)
        for _ in range(12):
            copy.post("/v1/clock/advance", {"by": DAY // 2}, wait=30)
        assert everything(copy) == everything(table.gm)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("rules", ["saga", "d6"])
def test_no_player_learns_a_secret_by_going_along(new_table, rules, seed):
    table = new_table(rules, seed=seed)
    play = SecretFleetPlay(table, rules, seed)
    for _ in range(60):
        if play.step().status >= 300:
            continue
        seen = [everything(table.player), table.player.events(), table.player.get("/v1/overview")]
        seen += [table.player.get("/v1/cards", limit=1000)]
        seen += [
            table.player.post("/v1/commands", {"text": "status Falcon"})
            if table.player.items("/v1/ships")
            else ""
        ]
        text = json.dumps(seen)
        assert not [text[: text.index(it) + 20][-600:] for it in still_secret(table) if it in text]
    assert HIDDEN_SHIP in json.dumps(table.gm.events())


@pytest.mark.parametrize("rules", ["saga", "d6"])
def test_a_field_or_a_beacon_does_not_show_to_its_victim_until_it_strikes(new_table, rules):
    traps = [
        None,
        ("/v1/interdictions", {"ship": "Grappler"}),
        ("/v1/beacons", {"ship": "Grappler", "quarry": "Falcon"}),
    ]
    seen, endings = [], []
    for trap in traps:
        table = new_table(rules)
        table.add_ship("Falcon", party=True)
        table.add_ship("Scout", party=True)
        table.add_ship("Grappler", "O-13", hidden=True)
        if trap:
            table.gm.post(*trap)
        views = [table.player.quote("Scout", "Tatooine", **{"from": "O-13"})]
        views += [table.player.post("/v1/plans", {"ship": "Scout", "to": "Tatooine"})]
        jump = table.player.jump("Falcon", "Tatooine", roll=99)
        table.advance(to=jump["departs_at"] + jump["travel_seconds"] // 2 - 1)
        views += [jump, everything(table.player), table.player.events()]
        views += [
            it
            for (_, path, *_), *it in replies(table.player, "Grappler", theirs(table.gm))
            if path != "/v1/resolutions"
        ]
        # Ids are opaque, and the rest is real time.
        seen.append(
            re.sub(
                r"\b[0-9a-f]{16,}\b|20[0-9-]{8}T[0-9:.]+Z",
                "",
                json.dumps(views).replace(table.id, ""),
            )
        )
        table.advance(to=jump["arrives_at"])
        endings.append(table.player.get(f"/v1/jumps/{jump['id']}")["outcome"]["result"])
    assert seen[0] == seen[1] == seen[2]
    assert endings == ["arrived", "interrupted", "arrived"]
