"""Consumables: when they are used, the warnings, and restocking."""

import pytest

from tests.support.table import DAY, assert_refused


def left(table, name="Falcon"):
    return table.gm.ship(name)["supplies_seconds"] / DAY


def warnings(client):
    return [
        (each["at"] / DAY, each["type"]) for each in client.events() if "supplies" in each["type"]
    ]


def test_supplies_are_used_only_away_from_port(table):
    assert table.add_ship(party=True, consumables="1 month")["consumables"] == 30 * DAY
    table.advance("9d")
    assert left(table) == 30
    table.gm.jump("Falcon", "Tatooine", roll=99)
    table.advance("3d")
    assert left(table) == 27
    table.advance("30d")
    assert left(table) == 17
    table.edit_ship("Falcon", location="R-17")
    table.advance("2d")
    assert left(table) == 15
    table.gm.post("/v1/undo")
    assert left(table) == 17


def test_there_is_one_warning_at_a_fifth_and_one_at_none(table):
    table.add_ship(location="Hideout", party=True, consumables="10 days")
    table.add_ship("Stranger", "Hideout", consumables="5 days")
    assert table.advance()["now"] == 8 * DAY
    assert table.advance("30d", stop_for_party=True)["now"] == 10 * DAY
    table.edit_ship("Falcon", hyperdrive=2)
    table.advance("30d")
    assert warnings(table.player) == [(8, "ship.supplies_low"), (10, "ship.supplies_out")]
    assert (left(table), len(warnings(table.gm))) == (0, 4)
    assert "supplies_seconds" not in table.player.ship("Stranger")


def test_a_crew_restocks_in_port_and_is_warned_afresh(table):
    table.add_ship(party=True, consumables="15 days")
    table.gm.jump("Falcon", "Tatooine", roll=99)
    refused = table.player.post("/v1/restocks", {"ship": "Falcon"}, 409)
    assert refused["code"] == "not_in_port"
    table.advance("13d")
    assert (
        table.player.post("/v1/restocks", {"ship": "Falcon"}, 200)["supplies_seconds"] == 15 * DAY
    )
    table.gm.jump("Falcon", "Coruscant", roll=99)
    table.advance("20d")
    assert warnings(table.player) == [(12, "ship.supplies_low"), (25, "ship.supplies_low")]


def test_restocking_a_full_ship_is_no_event(table):
    table.add_ship(party=True, consumables="15 days")
    table.player.post("/v1/restocks", {"ship": "Falcon"}, 200)
    assert table.gm.events() == []


def test_only_a_crew_with_consumables_restocks(table):
    table.add_ship(party=True)
    table.add_ship("Stranger", consumables="1w")
    assert_refused(
        table.player.post("/v1/restocks", {"ship": "Falcon"}, 409),
        "supplies_not_counted",
        "`consumables`",
    )
    table.player.post("/v1/restocks", {"ship": "Stranger"}, 403)


def test_saving_the_sheet_again_refills_nothing(table):
    table.add_ship(location="Hideout", consumables="10d")
    table.advance("3d")
    table.gm.put("/v1/ships/Falcon", {"consumables": "20d"}, 200)
    table.advance("1d")
    assert left(table) == 6
    table.edit_ship("Falcon", supplies_seconds="19d")
    table.advance("16d")
    assert warnings(table.gm) == [(19, "ship.supplies_low")]
    assert table.edit_ship("Falcon", consumables=None)["supplies_seconds"] is None
    table.advance("16d")
    assert len(warnings(table.gm)) == 1


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({"supplies_seconds": 5}, "`consumables` as well"),
        ({"consumables": "1d", "supplies_seconds": "2d"}, "holds 1 day"),
        ({"consumables": 0}, "or null"),
    ],
)
def test_supplies_that_make_no_sense_are_refused(table, fields, says):
    table.add_ship()
    assert says in table.edit_ship("Falcon", 422, **fields)["detail"]


def test_quotes_and_plans_say_what_would_be_left(table):
    table.add_ship(party=True, consumables="10 days", astrogation=8)
    table.add_ship("Uncounted")
    quote = table.player.quote("Falcon", "Tatooine")
    assert quote["supplies_spare_seconds"] == -3 * DAY
    assert "Falcon's supplies run out 3 days short." in quote["summary"]
    plan = table.player.post("/v1/plans", {"ship": "Falcon", "to": "Tatooine"})
    assert plan["supplies_spare_seconds"] == 10 * DAY - plan["total_seconds"]
    assert "supplies_spare_seconds" not in table.gm.quote("Uncounted", "Tatooine")


@pytest.mark.parametrize("origin", ["Coruscant", "L-10"])
def test_a_d6_quote_foretells_what_is_really_left(d6, origin):
    d6.add_ship(location=origin, consumables="1 year")
    spare = d6.gm.quote("Falcon", "Corellia")["supplies_spare_seconds"]
    d6.gm.jump("Falcon", "Corellia", roll=99)
    d6.advance("200d")
    assert d6.gm.ship("Falcon")["supplies_seconds"] == spare


def test_a_place_that_is_put_on_the_map_is_a_port_from_then_on(table):
    table.add_ship(location="Hideout", consumables="10d")
    table.advance("2d")
    table.gm.put("/v1/systems/Hideout", {"grid": "C-3"})
    table.advance("3d")
    table.gm.delete("/v1/systems/Hideout")
    table.advance("1d")
    assert left(table) == 7


def test_a_ship_aboard_a_carrier_uses_none_and_can_restock(table):
    table.add_ship("Carrier", consumables="30d")
    table.add_ship(party=True, consumables="10d", supplies_seconds="5d")
    table.gm.post("/v1/dockings", {"ship": "Falcon", "carrier": "Carrier"})
    table.gm.jump("Carrier", "R-17", roll=99)
    table.advance("4d")
    assert (left(table), left(table, "Carrier")) == (5, 26)
    table.player.post("/v1/restocks", {"ship": "Falcon"}, 200)
    table.advance("20d")
    table.gm.post("/v1/dockings", {"ship": "Falcon", "carrier": None})
    table.advance("1d")
    assert left(table) == 9


def test_a_convoy_is_quoted_by_the_ship_with_the_least(table):
    table.add_ship(consumables="30d")
    table.add_ship("Ox", consumables="14d")
    order = {"ship": "Falcon", "to": "Tatooine", "with": ["Ox"]}
    assert "leaves Ox only 1 day" in table.gm.post("/v1/quotes", order)["summary"]
    table.gm.post("/v1/agenda", {"in": "1d", "jump": order | {"rolls": {"astrogation": 99}}})
    table.advance("30d")
    assert (left(table), left(table, "Ox")) == (17, 1)
