"""Through the agenda, a player's token moves only ships that it crews, and only while it lives."""

from random import Random

import pytest

from tests.support.random_play import PORTS
from tests.support.table import Client

SHIPS = ["Falcon", "Ghost", "Hound", "Moth"]


@pytest.mark.parametrize("seed", range(12))
def test_a_token_never_acts_beyond_its_rights(table, seed):
    dice, gm = Random(seed), table.gm
    for name in SHIPS:
        table.add_ship(name, party=name == "Falcon", hyperdrive=0.1, astrogation=30)
    tokens, scheduled, moved = {}, set(), 0

    def grant():
        ships = dice.sample(SHIPS, dice.randrange(2))
        made = gm.post("/v1/tokens", {"role": "player", "ships": ships})
        tokens[made["id"]] = Client(table.send, made["token"]), ships

    def revoke():
        gone = dice.choice(list(tokens))
        gm.delete(f"/v1/tokens/{gone}")
        del tokens[gone]
        grant()

    def schedule():
        token, ship = dice.choice(list(tokens)), dice.choice(SHIPS)
        order = {dice.choice(["jump", "voyage"]): {"ship": ship, "to": dice.choice(PORTS)}}
        entries = gm.items("/v1/agenda", entries_only="true")
        # It may also try to turn somebody else's entry to its own ends.
        path = f"/v1/agenda/{dice.choice(entries)['id']}" if entries and dice.random() < 0.3 else ""
        body = order if path else {"in": "1h", "every": "1d", **order}
        reply = tokens[token][0].request("PATCH" if path else "POST", path or "/v1/agenda", body)
        if reply.status < 300:
            scheduled.add((token, ship))

    def change_the_party():
        table.edit_ship(dice.choice(SHIPS), party=dice.random() < 0.5)

    def undo():
        gm.request("POST", "/v1/undo")

    for _ in range(3):
        grant()
    for _ in range(25):
        for step in dice.choices([schedule, change_the_party, revoke, undo], [8, 2, 2, 1], k=4):
            step()
        party = [ship["name"] for ship in gm.items("/v1/ships", party="true")]
        allowed = {
            ship
            for token, ship in scheduled
            if token in tokens and ship in (tokens[token][1] or party)
        }
        left = {each["ship"] for each in table.advance("1d")["events"] if "jump." in each["type"]}
        assert left <= allowed
        moved += len(left)
    assert moved > 5
    assert any("revoked" in event["summary"] for event in gm.events())
