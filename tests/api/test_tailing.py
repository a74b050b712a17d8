"""A pursuit that stays with its quarry, and does not catch it."""

import pytest

from tests.commands.chat import audiences, cards, command
from tests.support.random_play import everything, without


def hunt(new_table, rules="saga", **hunter):
    table = new_table(rules)
    table.add_ship(party=True, sure=True)
    table.add_ship("Slave I", sure=True, **{"hidden": True, **hunter})
    return table


def status(table):
    return table.gm.items("/v1/pursuits")[-1]["status"]


def buttons(reply):
    return {each["label"]: each["text"] for card in reply["messages"] for each in card["actions"]}


@pytest.mark.parametrize("rules", ["saga", "d6"])
@pytest.mark.parametrize("hyperdrive", [0.5, 1, 2])
def test_a_hidden_hunter_tails_a_voyage_and_its_quarry_knows_nothing(new_table, rules, hyperdrive):
    seen = []
    for hunts in (False, True):
        table = hunt(new_table, rules, hyperdrive=hyperdrive)
        if hunts:
            assert audiences(command(table.gm, "pursue Falcon with Slave I")) == ["gm"]
            assert status(table) == "tailing"
        table.gm.post("/v1/voyages", {"ship": "Falcon", "to": "Kuat", "via": ["Corellia"]})
        table.advance("90d")
        known = [everything(table.player), table.player.events()]
        seen.append(without(known, "id", "legs", "timestamp"))
    assert seen[0] == seen[1]
    assert status(table) == "tailing" and table.gm.ship("Slave I")["location"]["name"] == "Kuat"
    assert table.gm.items("/v1/voyages")[0]["status"] == "completed"


def test_the_gm_is_told_once_at_each_place_and_the_clock_stops(new_table):
    table = hunt(new_table, hyperdrive=2)
    command(table.gm, "tail Falcon with Slave I")
    table.edit_ship("Slave I", mechanics=3)
    table.gm.jump("Falcon", "Corellia")
    assert status(table) == "following"
    table.advance()
    reply = command(table.gm, "advance 90 days stop for party")
    assert reply["data"]["now"] == table.gm.items("/v1/jumps")[-1]["arrives_at"]
    assert "Slave I is tailing Falcon" in cards(reply, "gm") and "Spring the trap" in buttons(reply)
    table.advance("9d")
    assert table.gm.happenings().count("pursuit.tailing") == 2
    assert "Slave I is tailing Falcon" in table.gm.get("/v1/recap")["markdown"]


@pytest.mark.parametrize("hidden", [True, False])
def test_the_gms_button_springs_the_trap_in_one_step(new_table, hidden):
    table = hunt(new_table, hidden=hidden)
    spring = buttons(command(table.gm, "tail Falcon with Slave I"))["Spring the trap"]
    assert "Slave I has caught up with Falcon." in cards(command(table.gm, spring), "players")
    assert table.player.ship("Slave I")["location"]["name"] == "Coruscant"
    assert command(table.gm, spring, 409)["code"] == "already_over"
    table.gm.post("/v1/undo")
    assert (status(table), table.gm.ship("Slave I")["hidden"]) == ("tailing", hidden)


@pytest.mark.parametrize("order", ["tail", "pursue"])
def test_revealing_it_beside_its_quarry_is_the_catch(new_table, order):
    table = hunt(new_table)
    command(table.gm, f"{order} Falcon with Slave I")
    reply = command(table.gm, "reveal Slave I")
    assert status(table) == "caught" and "pursuit.caught" in table.player.happenings()
    assert "Slave I has caught up with Falcon." in cards(reply, "players")


@pytest.mark.parametrize(("order", "ends"), [("tail", "tailing"), ("pursue", "caught")])
def test_revealing_it_on_the_way_springs_nothing_yet(new_table, order, ends):
    table = hunt(new_table)
    command(table.gm, f"{order} Falcon with Slave I")
    table.gm.jump("Falcon", "Corellia")
    assert command(table.gm, "spring Slave I", 409)["code"] == "not_together"
    table.edit_ship("Slave I", hidden=False)
    assert status(table) == "following"
    table.advance("30d")
    assert status(table) == ends


def test_a_hidden_hunter_catches_when_it_is_told_not_to_tail(new_table):
    table = hunt(new_table)
    order = {"ship": "Slave I", "quarry": "Falcon", "tail": False}
    assert table.gm.post("/v1/pursuits", order)["status"] == "caught"


def test_a_crew_can_tail_and_spring_too(new_table):
    table = hunt(new_table, hidden=False)
    command(table.player, "tail Slave I")
    table.gm.jump("Slave I", "Corellia")
    reply = command(table.gm, "advance 30 days stop for party")
    assert "Falcon is tailing Slave I" in cards(reply, "players")
    command(table.player, buttons(reply)["Spring the trap"])
    assert status(table) == "caught"


def test_a_tail_is_lost_when_the_gm_moves_the_quarry_away(new_table):
    table = hunt(new_table)
    pursuit = command(table.gm, "tail Falcon with Slave I")["data"]
    assert table.gm.patch(f"/v1/pursuits/{pursuit['id']}", {}, 422)["code"] == "invalid_field"
    table.edit_ship("Falcon", location="Hoth")
    assert status(table) == "lost" and "Slave" not in str(table.player.events())


def test_the_gms_cards_of_the_hunter_follow_the_partys_arrival(new_table):
    table = hunt(new_table)
    command(table.gm, "tail Falcon with Slave I")
    table.gm.post("/v1/voyages", {"ship": "Falcon", "to": "Corellia"})
    told = [each["content"] for each in command(table.gm, "next")["messages"]]
    assert "Falcon has reached Corellia" in told[0] and "is tailing Falcon" in told[-1]
