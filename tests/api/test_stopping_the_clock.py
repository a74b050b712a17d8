"""Where Next and `stop_for_party` stop, and what they leave for later."""

import pytest

from tests.support.table import DAY, assert_refused

ADVANCE = "/v1/clock/advance"


@pytest.fixture
def port(table):
    table.add_ship(party=True, astrogation=30)
    table.add_ship("Ghost", astrogation=40)
    return table


def test_next_names_any_when_only_an_unposted_jump_is_due(port):
    port.gm.jump("Ghost", "Tatooine", posted=False)
    assert_refused(port.gm.post(ADVANCE, {"next": True}, 409), "only_secrets_due", 'next: "any"')
    assert port.gm.get("/v1/clock")["now"] == 0
    assert port.advance(next="any")["now"] == 13 * DAY


@pytest.mark.parametrize("secret", ["unposted", "hidden", "hidden repair", "pursuit"])
def test_secret_things_happen_on_the_way_to_the_next_public_one(port, secret):
    port.gm.jump("Falcon", "Tatooine")
    port.edit_ship("Ghost", hidden="hidden" in secret, hyperdrive=0.5, mechanics=40)
    if secret == "pursuit":
        port.gm.post("/v1/pursuits", {"ship": "Ghost", "quarry": "Falcon"})
    elif secret == "hidden repair":
        port.edit_ship("Ghost", drives={"main": "stressed"})
        port.gm.post("/v1/repairs", {"ship": "Ghost"})
    else:
        port.gm.jump("Ghost", "Corellia", **({"posted": False} if secret == "unposted" else {}))
    advanced = port.advance()
    assert advanced["now"] == 13 * DAY
    assert advanced["events"][0]["ship"] == "Ghost"


def test_next_stops_at_a_posted_arrival_and_at_a_crews_unposted_one(port):
    port.gm.jump("Ghost", "Corellia")
    port.gm.jump("Falcon", "Tatooine", posted=False)
    assert [port.advance()["now"] for _ in range(2)] == [3 * DAY, 13 * DAY]


def test_next_stops_early_when_a_secret_hunter_catches_a_crew(port):
    port.add_ship("Mule", astrogation=40)
    port.edit_ship("Ghost", hyperdrive=2, astrogation=60)
    port.gm.jump("Mule", "Tatooine")
    port.gm.jump("Falcon", "Corellia")
    port.gm.post("/v1/pursuits", {"ship": "Ghost", "quarry": "Falcon", "posted": False})
    port.advance()
    caught = port.advance()
    assert (caught["now"], caught["events"][-1]["type"]) == (6 * DAY, "pursuit.caught")


def test_with_no_crew_nothing_is_secret(table):
    table.add_ship("Ghost", hidden=True)
    table.gm.jump("Ghost", "Tatooine", posted=False)
    assert table.advance()["now"] == 13 * DAY


def test_ships_that_tokens_name_are_crews(new_table):
    table = new_table(crew_rolls="ask")
    for name in ("Red", "Blue"):
        table.add_ship(name, astrogation=40, mechanics=40)
        table.crew_of(name)
    table.gm.jump("Red", "Corellia", posted=False)
    table.gm.jump("Blue", "Tatooine")
    stops = [table.advance("30d", stop_for_party=True)["now"] for _ in range(2)]
    assert stops == [3 * DAY, 13 * DAY]
    table.edit_ship("Red", drives={"main": "stressed"})
    table.gm.post("/v1/repairs", {"ship": "Red"})
    assert table.advance("30d", stop_for_party=True)["now"] == 14 * DAY
    assert table.gm.ship("Red")["waiting_for"]["roll"] == "mechanics"


@pytest.fixture
def in_port(port):
    port.gm.post("/v1/voyages", {"ship": "Falcon", "to": "Tatooine", "via": ["Corellia"]})
    assert port.advance("99d", stop_for_party=True)["now"] == 3 * DAY
    return port


def test_a_stop_for_a_crew_leaves_its_voyage_in_port(in_port):
    in_port.edit_ship("Falcon", astrogation=31)
    ship = in_port.gm.ship("Falcon")
    assert (ship["status"], ship["location"]["name"]) == ("idle", "Corellia")
    assert len(in_port.gm.items("/v1/jumps")) == 1


@pytest.mark.parametrize("how", [{"by": 1}, {"next": True}])
def test_the_next_leg_leaves_at_the_second_of_the_stop_once_time_moves(in_port, how):
    advanced = in_port.gm.post(ADVANCE, how, 200, wait=30)
    leg = in_port.gm.items("/v1/jumps")[1]
    assert (leg["departs_at"], advanced["events"][0]["type"]) == (3 * DAY, "jump.departed")
    assert advanced["now"] == (leg["arrives_at"] if "next" in how else 3 * DAY + 1)
    in_port.gm.post("/v1/undo")
    assert in_port.gm.ship("Falcon")["status"] == "idle"
    in_port.gm.patch("/v1/clock", {"rate": 0.01})
    assert in_port.gm.ship("Falcon")["status"] == "in_hyperspace"
